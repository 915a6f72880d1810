"""With one unknown left, list the values at which some expressions vanish or change sign."""

from collections.abc import Iterable
from itertools import pairwise
from typing import cast

from flint import acb, arb, fmpq, fmpq_poly

from pgmsym.logic.terms import Term, apply
from pgmsym.semantics.algebra import Algebra, Number

MOST_DEGREE = 40


def special_values(numbers: Iterable[Number], algebra: Algebra) -> list[Term]:
    """The rational roots, and a simple fraction in each gap between real roots.

    The unknown may stand alone, or inside one exponential.
    """
    polynomials = [f for x in numbers for f in algebra.split(x) if not f.is_constant()]
    atoms = {i for f in polynomials for i, k in enumerate(f.degrees()) if k > 0}
    if len(atoms) != 1:
        return []
    (atom,) = atoms
    exact: set[fmpq] = set()
    near: set[fmpq] = {fmpq(0)}
    for f in {str(f): f for f in polynomials if f.total_degree() <= MOST_DEGREE}.values():
        algebra.work.spend(20 * int(f.total_degree()) ** 2, "finding roots")
        by_power = {int(powers[atom]): c for powers, c in f.terms()}
        _, factors = fmpq_poly([by_power.get(k, 0) for k in range(max(by_power) + 1)]).factor()
        for factor, _ in factors:
            if factor.degree() == 1:
                exact.add(-factor[0] / factor[1])
            else:
                roots = cast("list[tuple[acb, int]]", factor.complex_roots())
                near.update(_fraction(z.real) for z, _ in roots if z.imag == 0)
    marks = sorted(exact | near)
    gaps = [simplest(a, b) for a, b in pairwise([marks[0] - 2, *marks, marks[-1] + 2])]
    values = sorted({*exact, *gaps}, key=lambda x: (x.height_bits(), x < 0, abs(x)))
    match algebra.atoms[atom].origin:
        case ("symbol", _):
            return list(values)
        case ("exp", exponent) if not isinstance(exponent, fmpq):
            top, bottom = algebra.split(exponent)
            if bottom.is_one() and top.total_degree() == 1:
                return [logarithm(x, 1 / top.leading_coefficient()) for x in values if x > 0]
    return []


def logarithm(x: fmpq, times: fmpq) -> Term:
    if x == 1:
        return fmpq(0)
    return apply("log", x) if times == 1 else apply("mul", times, apply("log", x))


def _fraction(ball: arb) -> fmpq:
    mantissa, exponent = ball.mid().man_exp()
    return fmpq(mantissa) * fmpq(2) ** int(exponent)


def simplest(low: fmpq, high: fmpq) -> fmpq:
    """The fraction with the least denominator strictly between two others.

    >>> simplest(fmpq(3, 10), fmpq(2, 5))
    1/3
    """
    if high <= 0:
        return -simplest(-high, -low)
    if low < 0:
        return fmpq(0)
    terms = []
    while (whole := low.floor()) + 1 >= high:  # Both start their continued fractions alike.
        terms.append(whole)
        least = 1 / (high - whole)
        low, high = least, 1 / (low - whole) if low != whole else least + 2
    x = fmpq(whole + 1)
    for term in reversed(terms):
        x = term + 1 / x
    return x
