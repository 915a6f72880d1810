"""Solve a few polynomial equations exactly: in fractions, or else in one algebraic number."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from math import prod
from typing import cast

from flint import arb, ctx, fmpq, fmpq_mpoly, fmpq_poly

from pgmsym.logic.terms import Apply, Term, apply
from pgmsym.provers.polynomial.terms import power, product, total
from pgmsym.semantics.algebra import PRECISION, Algebra
from pgmsym.semantics.functions import real_roots
from pgmsym.work import Work

MOST_DEGREE = 8
MOST_TERMS = 300


@dataclass(frozen=True)
class Solution:
    """A value for each unknown, as a polynomial in a real root of `modulus`, if there is one."""

    values: Mapping[int, fmpq_poly]
    modulus: fmpq_poly | None = None
    root: arb | None = None

    def at(self, f: fmpq_mpoly) -> fmpq_poly:
        """Evaluate a polynomial in the unknowns."""
        if self.modulus is None:
            return fmpq_poly(
                [f(*(self.values.get(i, fmpq_poly())[0] for i in range(f.context().nvars())))]
            )
        each = (
            prod(
                (self.values[i] ** int(k) for i, k in enumerate(powers) if k), start=fmpq_poly([c])
            )
            for powers, c in f.terms()
        )
        return sum(each, fmpq_poly()) % self.modulus

    def quotient(self, top: fmpq_poly, bottom: fmpq_poly) -> fmpq_poly:
        """Divide one value by another, which is not 0."""
        if self.modulus is None:
            return top / bottom[0]
        return top * bottom.xgcd(self.modulus)[1] % self.modulus

    def sign(self, x: fmpq_poly) -> int:
        """Find the sign of a value."""
        with ctx.workprec(PRECISION):
            powers = (c * cast("arb", self.root) ** k for k, c in enumerate(x.coeffs()))
            number = x[0] if x.degree() < 1 else sum(powers, arb(0))
        return int(number > 0) - int(number < 0)

    def term(self, x: fmpq_poly) -> Term:
        """Write a value. One that is quadratic is written with a square root."""
        if x.degree() < 1 or self.modulus is None or self.root is None:
            return x[0]
        if self.modulus.degree() == 2:
            c, b, a = self.modulus.numer().coeffs()
            side = self.sign(fmpq_poly([b, 2 * a]))
            primes = (b * b - 4 * a * c).factor_smooth(15)
            outside = fmpq(prod(p ** (k // 2) for p, k in primes))
            radical = apply("sqrt", fmpq(prod(p for p, k in primes if k % 2)))
            return apply(
                "add",
                x[0] - x[1] * b / (2 * a),
                product([x[1] * side * outside / (2 * a), radical]),
            )
        root = self._isolated(self.modulus, self.root)
        return total(
            product([c, power(root, k)] if k else [c]) for k, c in enumerate(x.coeffs()) if c
        )

    @staticmethod
    def _isolated(f: fmpq_poly, root: arb) -> Term:
        others, size = [float(x) for x in real_roots(f) if not x.overlaps(root)], 10
        while any(abs(x - float(root)) < 2 / size for x in others):
            size *= 10
        low = fmpq(int(float(root) * size // 1), size)
        return Apply("root", (low, low + fmpq(1, size), *map(fmpq, f.numer().coeffs())))


def with_values(f: fmpq_mpoly, values: Mapping[int, fmpq]) -> fmpq_mpoly:
    """Put numbers in place of some of a polynomial's variables."""
    return f.subs(cast("dict[str | int, fmpq]", values)) if values else f


def _unknowns(f: fmpq_mpoly) -> list[int]:
    return [i for i, k in enumerate(f.degrees()) if k > 0]


def solutions(
    equations: Sequence[fmpq_mpoly], guesses: Mapping[int, fmpq], work: Work
) -> Iterator[Solution]:
    """List solutions. An unknown that the equations leave open takes its guess."""
    left = [f for f in equations if not f.is_zero()]
    work.spend(4 + sum(map(len, left)), "solving equations")
    if not left:
        yield Solution({i: fmpq_poly([x]) for i, x in guesses.items()})
        return
    if any(f.is_constant() or len(f) > MOST_TERMS for f in left):
        return
    first = min(left, key=lambda f: (1 not in f.degrees(), f.total_degree(), len(f)))
    others = [f for f in left if f is not first]
    factors = [(first, 1)] if first.total_degree() == 1 else Algebra(work).factors(first)[1]
    for f, _ in factors:
        linear = [i for i, k in enumerate(f.degrees()) if k == 1]
        if linear:
            yield from _by_substitution(
                f, min(linear, key=lambda i: len(f.derivative(i))), others, guesses, work
            )
        elif len(own := {i for g in (f, *others) for i in _unknowns(g)}) > 1:
            fixed = {max(own): guesses[max(own)]}
            yield from solutions([with_values(g, fixed) for g in (f, *others)], guesses, work)
        elif f.total_degree() <= MOST_DEGREE and all((g % f).is_zero() for g in others):
            i = min(own)
            by_power = {int(powers[i]): c for powers, c in f.terms()}
            modulus = fmpq_poly([by_power.get(k, 0) for k in range(1 + max(by_power))])
            values = {j: fmpq_poly([x]) for j, x in guesses.items()} | {i: fmpq_poly([0, 1])}
            yield from (Solution(values, modulus, root) for root in real_roots(modulus))


def _by_substitution(
    f: fmpq_mpoly, i: int, others: Sequence[fmpq_mpoly], guesses: Mapping[int, fmpq], work: Work
) -> Iterator[Solution]:
    """Solve f = a x + b for x, and put that into the other equations."""
    a, b = f.derivative(i), f.subs({i: 0})

    def without(g: fmpq_mpoly) -> fmpq_mpoly:
        work.spend(len(f) * len(g) // 4, "solving equations")
        return f.resultant(g, i) if g.degrees()[i] > 0 else g

    for own in solutions(list(map(without, others)), guesses, work):
        if not (slope := own.at(a)).is_zero():
            yield replace(own, values={**own.values, i: own.quotient(-own.at(b), slope)})
