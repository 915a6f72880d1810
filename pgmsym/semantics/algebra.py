"""Exact arithmetic: rational numbers, and ratios of polynomials in *atoms*.

An atom is a real quantity that the algebra does not look into: a symbol, a free entry, exp(w).
What holds for independent atoms holds for their true values, so two numbers that are equal here
are equal. The converse may fail, which is why "not zero" is shown by `Algebra.signs` alone.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from math import prod
from typing import Any, TypeAlias

from flint import arb, ctx, fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from pgmsym.errors import require
from pgmsym.work import Work

Signs = frozenset[int]
ANY, NONNEGATIVE, POSITIVE = frozenset({-1, 0, 1}), frozenset({0, 1}), frozenset({1})
NONZERO, ZERO_ONLY = frozenset({-1, 1}), frozenset({0})
ZERO, ONE = fmpq(0), fmpq(1)
PRECISION = 1024  # Bits, for the balls that show the sign of a constant such as log(2).
HIGH_DEGREE = 128  # From here on, a division is charged as if its quotient were dense.
FIRST_RING = fmpq_mpoly_ctx.get(("x", 8), "deglex")


@dataclass(frozen=True)
class Atom:
    origin: tuple[Any, ...]  # What it stands for: a symbol, an entry, or a function and operands.
    signs: Signs
    ball: arb | None  # An enclosure, if it is a constant.


@dataclass(eq=False, slots=True)
class Ratio:
    """A quotient in lowest terms that is not a rational number. So it is never false."""

    algebra: Algebra
    top: fmpq_mpoly
    bottom: fmpq_mpoly

    def __add__(self, other: Number) -> Number:
        algebra, times = self.algebra, self.algebra.times
        if not other:
            return self
        (a, b), (c, d) = algebra.split(self), algebra.split(other)
        if b == d:
            algebra.work.spend(1 + (len(a) + len(c)) // 16, "adding polynomials")
            return algebra.ratio(a + c, b)
        return algebra.ratio(times(a, d) + times(c, b), times(b, d))

    def __mul__(self, other: Number) -> Number:
        algebra = self.algebra
        if isinstance(other, fmpq) and other in (ZERO, ONE):
            return self if other else ZERO
        (a, b), (c, d) = algebra.split(self), algebra.split(other)
        return algebra.ratio(algebra.times(a, c), b if d.is_one() else algebra.times(b, d))

    def __neg__(self) -> Ratio:
        return Ratio(self.algebra, -self.top, self.bottom)

    def __sub__(self, other: Number) -> Number:
        return self + -other

    def __rsub__(self, other: Number) -> Number:
        return -self + other

    def __truediv__(self, other: Number) -> Number:
        return self * (ONE / other)

    def __rtruediv__(self, other: Number) -> Number:
        lead = self.top.leading_coefficient()
        return Ratio(self.algebra, self.bottom / lead, self.top / lead) * other

    __radd__ = __add__
    __rmul__ = __mul__


Number: TypeAlias = fmpq | Ratio


class Algebra:
    """The atoms met so far, and what is known of them."""

    def __init__(self, work: Work, root: int = 1) -> None:
        self.work = work
        self.root = root  # exp(w) is written as this power of the atom exp(w / root).
        self.atoms: list[Atom] = []
        self.nonzero: list[Number] = []  # Known never to vanish.
        self.assumed: dict[str, Signs] = {}  # What facts say of monic polynomials, by their text.
        self.moduli: list[Number] = []  # The equation of each algebraic atom. Each is 0.
        self.exponentials: dict[Hashable, Number] = {}  # Of the terms met so far.
        self.logarithms: dict[Hashable, Number] = {}
        self._by_key: dict[Hashable, Ratio] = {}
        self.ring = FIRST_RING

    def known(self, key: Hashable) -> Ratio | None:
        return self._by_key.get(key)

    def atom(self, key: Hashable, atom: Atom) -> Ratio:
        if key not in self._by_key:
            self.work.spend(1 + len(self.atoms) // 8, "naming the parameters")
            if len(self.atoms) == self.ring.nvars():
                self.ring = fmpq_mpoly_ctx.get(("x", 2 * len(self.atoms)), "deglex")
            generator = self.ring.gen(len(self.atoms))
            self._by_key[key] = Ratio(self, generator, self.ring.constant(1))
            self.atoms.append(atom)
        return self._by_key[key]

    def generator(self, number: int) -> Number:
        """The atom of this number."""
        return self.ratio(self.ring.gen(number))

    def split(self, x: Number) -> tuple[fmpq_mpoly, fmpq_mpoly]:
        """The numerator and the denominator."""
        if isinstance(x, fmpq):
            return self.ring.constant(x), self.ring.constant(1)
        if x.top.context() is not self.ring:  # The ring has grown. The number stays the same.
            self.work.spend(len(x.top) + len(x.bottom), "multiplying polynomials")
            x.top, x.bottom = (f.project_to_context(self.ring) for f in (x.top, x.bottom))
        return x.top, x.bottom

    def denominator(self, x: Number) -> Number:
        return self.ratio(self.split(x)[1])

    def times(self, a: fmpq_mpoly, b: fmpq_mpoly) -> fmpq_mpoly:
        self.charge(a, b)
        return a * b

    def charge(self, a: fmpq_mpoly, b: fmpq_mpoly) -> None:
        width = 1 + self.ring.nvars() // 64
        if len(a) * len(b) > 64:  # Long coefficients cost more.
            width += (a.coefficient(0).height_bits() + b.coefficient(0).height_bits()) // 256
        self.work.spend(2 + len(a) * len(b) * width // 8, "multiplying polynomials")

    def charge_division(self, top: fmpq_mpoly, bottom: fmpq_mpoly) -> None:
        """A short polynomial of high degree, such as x**n - 1, may have a long quotient."""
        if top.total_degree() >= HIGH_DEGREE:
            pairs = zip(top.degrees(), bottom.degrees(), strict=True)
            size = prod(1 + int(a) for a, b in pairs if a >= HIGH_DEGREE and b > 0)
            self.work.spend(size, "cancelling a fraction")

    def factors(self, f: fmpq_mpoly) -> tuple[fmpq, list[tuple[fmpq_mpoly, int]]]:
        """Find the content of a polynomial, and its irreducible factors with their powers."""
        self.charge(f, f)
        self.work.spend(int(max(f.degrees())) ** 2, "factoring a polynomial")
        return f.factor()

    def ratio(self, top: fmpq_mpoly, bottom: fmpq_mpoly | None = None) -> Number:
        bottom = top.context().constant(1) if bottom is None else bottom
        for modulus in (self.split(each)[0] for each in self.moduli):
            top, bottom = (f.project_to_context(self.ring) for f in (top, bottom))
            self.charge(top + bottom, modulus)
            top, bottom = top % modulus, bottom % modulus
            require(not bottom.is_zero(), "a divisor is 0")
        if top.is_zero():
            return ZERO
        if not bottom.is_one():
            self.charge(top, bottom)
            self.work.spend(int(bottom.total_degree()), "cancelling a fraction")
            self.charge_division(top, bottom)
            common = top.gcd(bottom) * bottom.leading_coefficient()
            top, bottom = top / common, bottom / common
        if bottom.is_one() and top.is_constant():
            return top.leading_coefficient()
        return Ratio(self, top, bottom)

    def signs(self, x: Number, nonzero: Iterable[Number] = ()) -> Signs:
        """The signs that x may have, wherever its denominator and `nonzero` do not vanish."""
        if isinstance(x, fmpq):
            return frozenset({(x > 0) - (x < 0)})
        top, bottom = self.split(x)
        found = frozenset(a * b for a in self._signs(top) for b in self._signs(bottom) - {0})
        if 0 in found and 0 not in self._signs(self.strip_nonzero_factors(x, nonzero)):
            return found - {0}
        return found

    def assume(self, x: Number, signs: Signs) -> None:
        """Note that x has one of these signs."""
        if not isinstance(x, fmpq):
            top, bottom = self.split(x)
            lead, key = self._monic(top)
            own = frozenset(lead * a * b for a in signs for b in self._signs(bottom) - {0})
            self.assumed[key] = own & self.assumed.get(key, ANY)
            self.nonzero += [] if 0 in signs else [x]

    def vanishes(self, x: Number) -> bool:
        """Say whether x is 0, as it stands or by what is assumed."""
        if isinstance(x, fmpq) or not self.assumed:
            return not x
        return self._monic(x.top)[1] in self.assumed and self.signs(x) == ZERO_ONLY

    def _monic(self, f: fmpq_mpoly) -> tuple[int, str]:
        self.work.spend(len(f), "writing a polynomial")
        lead = f.leading_coefficient()
        return 1 if lead > 0 else -1, str(f / lead)

    def strip_nonzero_factors(self, x: Number, nonzero: Iterable[Number] = ()) -> fmpq_mpoly:
        """The numerator of x, without the factors that it shares with something nonzero."""
        f = self.split(x)[0]
        for known in (*nonzero, *self.nonzero):
            g = self.split(known)[0]
            while not (f.is_constant() or g.is_constant()):
                self.charge(f, g)
                self.charge_division(f, g)
                g = f.gcd(g)
                f = f / g
        return f

    def key(self, x: Number) -> tuple[str, ...]:
        """Give a text that two numbers share just when they are equal."""
        texts = tuple(map(str, self.split(x)))
        self.work.spend(sum(map(len, texts)) // 64, "writing a polynomial")
        return texts

    def terms(self, f: fmpq_mpoly) -> list[tuple[fmpq, list[tuple[int, int]]]]:
        """Each coefficient, with the numbers and the powers of its atoms."""
        self.work.spend(len(f) * (1 + self.ring.nvars() // 16), "reading a polynomial")
        return [(c, [(i, int(k)) for i, k in enumerate(powers) if k]) for powers, c in f.terms()]

    def _signs(self, f: fmpq_mpoly) -> Signs:
        if not self.assumed or f.is_constant():
            return self.at_sight(f)
        lead, key = self._monic(f)
        return self.at_sight(f) & {lead * sign for sign in self.assumed.get(key, ANY)}

    def at_sight(self, f: fmpq_mpoly) -> Signs:
        """What shows at sight: an enclosure that avoids 0, or terms that all have one sign."""
        if f.is_constant():
            return self.signs(f.leading_coefficient())
        used = [self.atoms[i] for i, k in enumerate(f.degrees()) if k]
        if all(atom.signs == NONNEGATIVE and atom.ball is None for atom in used):
            self.work.spend(len(f), "reading a polynomial")
            found = frozenset(1 if c > 0 else -1 for c in f.coeffs())
            return found if len(found) == 1 and not any(f.monomial(len(f) - 1)) else found | {0}
        terms = self.terms(f)
        ball = self._enclose(terms)
        if ball is not None and (ball > 0 or ball < 0):
            return frozenset({1 if ball > 0 else -1})
        each = []
        for coefficient, powers in terms:
            signs = {1 if coefficient > 0 else -1}
            for i, k in powers:
                signs = {s * t ** (2 - k % 2) for s in signs for t in self.atoms[i].signs}
            each.append(signs)
        found = frozenset().union(*each)
        if len(each) > 1 and {-1, 1} <= found:
            return ANY
        return found if all(0 in signs for signs in each) else found - {0}

    def _enclose(self, terms: list[tuple[fmpq, list[tuple[int, int]]]]) -> arb | None:
        balls = {i: self.atoms[i].ball for _, powers in terms for i, _ in powers}
        known = {i: ball for i, ball in balls.items() if ball is not None}
        if len(known) < len(balls):
            return None
        with ctx.workprec(PRECISION):
            products = (
                prod((known[i] ** k if k > 1 else known[i] for i, k in p), start=arb(c))
                for c, p in terms
            )
            return sum(products, arb(0))

    def ball(self, x: Number) -> arb | None:
        """An enclosure of x, if x is a constant."""
        top, bottom = (self._enclose(self.terms(f)) for f in self.split(x))
        with ctx.workprec(PRECISION):
            return None if top is None or bottom is None else top / bottom
