"""Powers, exponentials and logarithms, written in atoms.

Each function is right wherever it is defined. Its caller keeps track of where that is.
"""

from collections.abc import Sequence
from typing import Any

from flint import arb, ctx, fmpq, fmpq_mpoly, fmpq_poly, fmpz

from pgmsym.errors import LimitError, require
from pgmsym.logic.terms import RELATIONS
from pgmsym.semantics.algebra import (
    ANY,
    NONNEGATIVE,
    NONZERO,
    ONE,
    POSITIVE,
    PRECISION,
    ZERO,
    Algebra,
    Atom,
    Number,
    Ratio,
    Signs,
)

MAX_POWER = 10_000
MAX_DEGREE = 32  # Of the polynomial of an algebraic number.


def opaque(algebra: Algebra, name: str, *operands: Number, signs: Signs = ANY) -> Number:
    """A function of which only the sign is known, and an enclosure at a constant."""
    key = (name, *map(algebra.key, operands))
    if known := algebra.known(key):
        return known
    balls = [ball for ball in map(algebra.ball, operands) if ball is not None]
    ball = None
    method = {"abs": "__abs__", "pow": "__pow__"}.get(name, name)
    if len(balls) == len(operands) and hasattr(arb, method):
        with ctx.workprec(PRECISION):
            ball = getattr(arb, method)(*balls)
    return algebra.atom(key, Atom((name, *operands), signs, ball))


def power(algebra: Algebra, x: Number, n: int) -> Number:
    """x to an integer power. 0 to the power 0 is 1."""
    if abs(n) > MAX_POWER:
        raise LimitError(f"an exponent is above {MAX_POWER:,}")
    if n == 1:
        return x
    if isinstance(x, fmpq):
        algebra.work.spend(x.height_bits() * abs(n) // 16, "raising a number to a power")
        return x**n
    top, bottom = algebra.split(x)
    bits = max(c.height_bits() for c in top.coeffs() + bottom.coeffs())
    algebra.work.spend(bits * abs(n) // 16, "raising a polynomial to a power")
    result: Number = ONE
    for bit in f"{abs(n):b}":
        result = result * result * x if bit == "1" else result * result
    return result if n >= 0 else ONE / result


def root(algebra: Algebra, x: Number, n: int) -> Number:
    """The nonnegative n-th root of a nonnegative x."""
    if isinstance(x, fmpq) and n <= MAX_POWER:
        top, bottom = x.p.root(n), x.q.root(n)
        if top**n == x.p and bottom**n == x.q:
            return fmpq(top, bottom)
    signs = POSITIVE if algebra.signs(x) == POSITIVE else NONNEGATIVE
    count, found = len(algebra.atoms), opaque(algebra, "pow", x, fmpq(1, n), signs=signs)
    if isinstance(x, fmpq) and n <= MAX_DEGREE and len(algebra.atoms) > count:
        _note_equation(algebra, fmpq_poly([-x, *[0] * (n - 1), 1]))
    return found


def algebraic(algebra: Algebra, low: fmpq, high: fmpq, coefficients: Sequence[fmpq]) -> Number:
    """The one real root of a polynomial between two numbers."""
    key = ("root", low, high, *coefficients)
    if known := algebra.known(key):
        return known
    f = fmpq_poly(list(coefficients))
    require(2 <= f.degree() <= MAX_DEGREE, "the degree of an algebraic number is out of range")
    size = max(c.height_bits() for c in coefficients)
    algebra.work.spend(f.degree() ** 3 * (1 + size // 16) ** 2, "isolating a root")
    require([k for _, k in f.factor()[1]] == [1], "the polynomial of a root is reducible")
    with ctx.workprec(PRECISION):
        near = [x for x in real_roots(f) if not (x < arb(low) or x > arb(high))]
        is_isolated = len(near) == 1 and arb(low) < near[0] < arb(high)
    require(is_isolated, "the interval does not isolate a root")
    found = algebra.atom(key, Atom(key, NONZERO, near[0]))
    _note_equation(algebra, f)
    return found


def real_roots(f: fmpq_poly) -> list[arb]:
    """Enclose each real root of a polynomial."""
    with ctx.workprec(PRECISION):
        roots: list[Any] = f.complex_roots()
        return [z.real for z, _ in roots if z.imag.is_zero()]


def _note_equation(algebra: Algebra, f: fmpq_poly) -> None:
    """Say that the newest atom is a root of f, so that its high powers are reduced."""
    x = algebra.ring.gen(len(algebra.atoms) - 1)
    modulus = sum((c * x**k for k, c in enumerate(f.coeffs())), x * 0)
    algebra.moduli.append(Ratio(algebra, modulus, x**0))


def indicator(algebra: Algebra, op: str, x: Number) -> Number:
    """1 if x stands in a relation to 0, and otherwise 0."""
    signs = algebra.signs(x)
    if signs <= RELATIONS[op] or signs.isdisjoint(RELATIONS[op]):
        return ONE if signs <= RELATIONS[op] else ZERO
    return opaque(algebra, op, x, ZERO, signs=NONNEGATIVE)


def largest(algebra: Algebra, values: Sequence[Number]) -> Number:
    """The maximum of some numbers."""
    algebra.work.spend(len(values), "comparing numbers")
    left: list[Number] = []
    for x in values:
        if not any(algebra.signs(y - x) <= NONNEGATIVE for y in left):
            left = [*(y for y in left if not algebra.signs(x - y) <= NONNEGATIVE), x]
    found, *rest = sorted(left, key=algebra.key) if left[1:] else left
    for x in rest:
        found = opaque(algebra, "max", found, x)
    return found


def exp(algebra: Algebra, x: Number) -> Number:
    """exp(Σ k m) = ∏ exp(m)^k, with one positive atom for each monomial m."""
    top, bottom = algebra.split(x)
    if not bottom.is_one():
        return opaque(algebra, "exp", x, signs=POSITIVE)
    result: Number = ONE
    for powers, k in top.terms():
        key = (powers, k.p, k.q)
        if key not in algebra.exponentials:
            algebra.exponentials[key] = _exp_of_term(algebra, top.context().term(k, powers))
        result *= algebra.exponentials[key]
    return result


def _exp_of_term(algebra: Algebra, term: fmpq_mpoly) -> Number:
    ((k, atoms),) = algebra.terms(term)
    match [(algebra.atoms[i].origin, n) for i, n in atoms]:
        case [(("log", base), 1)] if k.q == 1 and algebra.signs(base) == POSITIVE:
            return power(algebra, base, int(k.p))
    unit = fmpq(1, (k * algebra.root).q * algebra.root)
    if abs(k / unit) > MAX_POWER // 10:
        unit = abs(k)
    atom = opaque(algebra, "exp", algebra.ratio(term * (unit / k)), signs=POSITIVE)
    return power(algebra, atom, int((k / unit).p))


def log(algebra: Algebra, x: Number) -> Number:
    """log(∏ f^k) = Σ k log|f|, over the irreducible factors of a positive x."""
    key = algebra.key(x)
    if key not in algebra.logarithms:
        algebra.logarithms[key] = _log_by_factors(algebra, x)
    return algebra.logarithms[key]


def _log_by_factors(algebra: Algebra, x: Number) -> Number:
    result: Number = ZERO
    for polynomial, side in zip(algebra.split(x), (1, -1), strict=True):
        content, factors = algebra.factors(polynomial)
        algebra.work.spend(content.height_bits() ** 2 // 64, "factoring a number")
        for integer, sign in ((abs(content.p), side), (content.q, -side)):
            for prime, k in fmpz(integer).factor_smooth(15):
                result += fmpq(sign * k) * opaque(algebra, "log", fmpq(prime))
        for factor, k in factors:
            result += fmpq(side * k) * _log_of_factor(algebra, algebra.ratio(factor))
    return result


def _log_of_factor(algebra: Algebra, f: Number) -> Number:
    match algebra.terms(algebra.split(f)[0]):
        case [(c, [(i, 1)])] if c == 1 and algebra.atoms[i].origin[0] == "exp":
            exponent: Number = algebra.atoms[i].origin[1]
            return exponent
    return opaque(algebra, "log", absolute(algebra, f))


def absolute(algebra: Algebra, x: Number) -> Number:
    signs = algebra.signs(x)
    if {-1, 1} <= signs:
        is_flipped = algebra.split(x)[0].leading_coefficient() < 0  # x and -x share an atom.
        return opaque(algebra, "abs", -x if is_flipped else x, signs=NONNEGATIVE)
    return -x if -1 in signs else x
