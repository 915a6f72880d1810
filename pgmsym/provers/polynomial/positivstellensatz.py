"""Find a Positivstellensatz certificate: a sum that the constraints make positive, and that is 0.

For each degree in turn, one linear program looks for a product of strict constraints, plus products
of inequalities times monomials, plus multiples of the equations. Every polynomial is first made
homogeneous, by the sum of a joint's cells or else by a new variable that stands for 1.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import chain, combinations, combinations_with_replacement, islice
from math import comb, prod

from flint import fmpq, fmpq_mpoly

from pgmsym.logic.terms import Term
from pgmsym.provers.linear import nonnegative_solution
from pgmsym.provers.polynomial.constraints import Constraint
from pgmsym.provers.polynomial.ideals import Ideal
from pgmsym.provers.polynomial.terms import (
    atom_term,
    factored_term,
    polynomial_term,
    power,
    product,
    total,
)
from pgmsym.semantics.algebra import NONNEGATIVE, NONZERO, ONE, POSITIVE, ZERO_ONLY
from pgmsym.semantics.evaluate import ExactEvaluator
from pgmsym.work import Work

MOST_DEGREE = 9
MOST_FACTORS = 3  # Inequalities in one product.
MOST_STRICT = 250  # Products of strict constraints that are tried as the positive term.
BITS = 4  # A monomial is one integer, with this many bits for each power.
Sparse = dict[int, fmpq]


@dataclass(frozen=True)
class _Column:
    factors: tuple[Constraint, ...]
    monomial: tuple[int, ...] = ()  # Its atoms, each as often as its power.
    sign: int = 1
    is_strict: bool = False


@dataclass
class System:
    """Constraints that may contradict each other."""

    evaluator: ExactEvaluator
    constraints: Sequence[Constraint]
    squares: Sequence[Constraint] = ()  # A product holds at most one of these.

    @cached_property
    def cells(self) -> list[int]:
        """The atoms that are a joint's cells, if any constraint holds one."""
        own = [i for i, x in enumerate(self.evaluator.algebra.atoms) if x.origin[0] == "cell"]
        return own if not self.used.isdisjoint(own) else []

    @cached_property
    def used(self) -> set[int]:
        """The atoms of the constraints."""
        every = (*self.constraints, *self.squares)
        return {i for each in every for i, k in enumerate(each.value.degrees()) if k > 0}

    @cached_property
    def atoms(self) -> list[int]:
        """The variables of the search. With no cells, -1 is the one that stands for 1."""
        return [*(self.cells or [-1]), *sorted(self.used.difference(self.cells))]

    @cached_property
    def _units(self) -> dict[int, int]:
        return {atom: 1 << (BITS * place) for place, atom in enumerate(self.atoms)}

    def size(self, degree: int) -> int:
        """Count the monomials of a degree, which are the rows of its linear program."""
        return comb(len(self.atoms) + degree - 1, degree)

    def _sparse(self, f: fmpq_mpoly, degree: int) -> Sparse:
        """Make a polynomial homogeneous of a degree."""
        ring, units = f.context(), self._units
        self.evaluator.work.spend(20 + len(f) * (4 + ring.nvars() // 4), "listing products")
        if self.cells:
            parts: dict[int, dict[tuple[int, ...], fmpq]] = {}
            for powers, c in f.terms():
                parts.setdefault(int(sum(powers)), {})[powers] = c
            one = sum(map(ring.gen, self.cells), ring.constant(0))
            f = sum((ring.from_dict(g) * one ** (degree - k) for k, g in parts.items()), f * 0)
        return {
            sum(units[i] * int(k) for i, k in enumerate(powers) if k)
            + units.get(-1, 0) * (degree - int(sum(powers))): c
            for powers, c in f.terms()
        }

    def _monomials(self, degree: int, signed: bool) -> list[tuple[int, ...]]:
        """List the monomials of a degree. Those that are `signed` are never negative."""
        atoms = self.evaluator.algebra.atoms
        free = {i for i in self.atoms if i >= 0 and not atoms[i].signs <= NONNEGATIVE}
        every = combinations_with_replacement(self.atoms, degree)
        return [
            m for m in every if not signed or all(m.count(i) % 2 == 0 for i in free.intersection(m))
        ]

    def _products(self, degree: int) -> Iterator[tuple[Constraint, ...]]:
        own = [x for x in self.constraints if x.signs <= NONNEGATIVE and x.signs != ZERO_ONLY]
        own = [x for x in own if not x.is_evident]
        yield from _fitting(own, degree, MOST_FACTORS)
        for rest in _fitting(own, degree - 2, MOST_FACTORS - 1) if self.squares else ():
            yield from ((square, *rest) for square in self.squares)

    @cached_property
    def _positive(self) -> set[int]:
        atoms = self.evaluator.algebra.atoms
        return {i for i in self.atoms if i < 0 or 0 not in atoms[i].signs}

    def _multiples(
        self, products: Iterable[tuple[Constraint, ...]], degree: int
    ) -> Iterator[tuple[_Column, Sparse]]:
        """Multiply each product by each monomial that brings it up to the degree."""
        one, monomials = self.evaluator.algebra.ring.constant(1), cache(self._monomials)
        for factors in (each for each in products if _degree(each) <= degree):
            own = _degree(factors)
            is_equation = any(x.signs == ZERO_ONLY for x in factors)
            is_strict = all(x.signs == POSITIVE for x in factors)
            f = self._sparse(prod((x.value for x in factors), start=one), own)
            listed = monomials(degree - own, not is_equation)
            self.evaluator.work.spend(len(f) * len(listed) // 2, "listing products")
            for monomial in listed:
                shift = sum(self._units[i] for i in monomial)
                column = {m + shift: c for m, c in f.items()}
                yield (
                    _Column(
                        factors, monomial, 1, is_strict and self._positive.issuperset(monomial)
                    ),
                    column,
                )
                if is_equation:
                    yield _Column(factors, monomial, -1), {m: -c for m, c in column.items()}

    def _columns(self, degree: int) -> Iterator[tuple[_Column, Sparse]]:
        one, positive = self.evaluator.algebra.ring.constant(1), self._positive
        equations = [(x,) for x in self.constraints if x.signs == ZERO_ONLY]
        yield from self._multiples([*self._products(degree), *equations], degree)
        if not positive.issuperset(self.cells) or any(x.is_evident for x in self.constraints):
            strict = [x for x in self.constraints if x.signs == POSITIVE]
            for factors in islice(_fitting(strict, degree, degree), MOST_STRICT):
                f = prod((x.value for x in factors), start=one)
                yield _Column(factors, is_strict=True), self._sparse(f, degree)

    def _plain_columns(self, degree: int) -> Iterator[tuple[_Column, Sparse]]:
        """List the constraints as they are, and the monomials in them that are not negative."""
        atoms, met = self.evaluator.algebra.atoms, set[int]()
        for each in self.constraints:
            met.update(f := self._sparse(each.value, degree))
            yield _Column((each,), is_strict=each.signs == POSITIVE), f
            if each.signs == ZERO_ONLY:
                yield _Column((each,), sign=-1), {m: -c for m, c in f.items()}
        yield (
            _Column((), is_strict=True),
            self._sparse(self.evaluator.algebra.ring.constant(1), degree),
        )
        for packed in sorted(met):
            powers = {i: packed // unit % 2**BITS for i, unit in self._units.items()}
            if all(i < 0 or k % 2 == 0 or atoms[i].signs <= NONNEGATIVE for i, k in powers.items()):
                yield (
                    _Column((), tuple(i for i, k in powers.items() for _ in range(k))),
                    {packed: ONE},
                )

    def membership(self, degree: int) -> Term | None:
        """Find multiples of the equations that add up to a product of what is not 0."""
        nonzero = tuple(x for x in self.constraints if x.signs == NONZERO)
        equations = [x for x in self.constraints if x.signs == ZERO_ONLY]
        strict = [x for x in self.constraints if x.signs == POSITIVE]
        one, extras = (
            self.evaluator.algebra.ring.constant(1),
            _fitting(strict, degree - _degree(nonzero), 4),
        )
        products = (nonzero + extra for extra in islice(extras, MOST_STRICT))
        columns = [
            (
                _Column(x, is_strict=True),
                self._sparse(prod((y.value for y in x), start=one), degree),
            )
            for x in products
        ]
        found = self._solved([*columns, *self._multiples([(x,) for x in equations], degree)])
        if found is None:
            return None
        count = len(nonzero)
        times = total(
            product([w, *(y.term for y in x.factors[count:])]) for x, w in found if x.is_strict
        )
        rest = self._term([(x, w) for x, w in found if not x.is_strict])
        return total([product([times, *(x.term for x in nonzero)]), rest])

    def certificate(self, degree: int, is_plain: bool = False) -> Term | None:
        """Find a certificate of one degree. A plain one multiplies the constraints by numbers."""
        found = self._solved((self._plain_columns if is_plain else self._columns)(degree))
        return None if found is None else self._term(found)

    def _solved(
        self, listed: Iterable[tuple[_Column, Sparse]]
    ) -> list[tuple[_Column, fmpq]] | None:
        """Find columns that add up to 0, the first strict one of which has the weight 1."""
        columns, vectors = [], []
        for column, vector in listed:
            columns.append(column)
            vectors.append({**vector, -1: ONE} if column.is_strict else vector)
        self.evaluator.work.spend(2_000 + 4 * len(columns), "a linear program")
        costs = [1.0 + len(column.factors) for column in columns]
        weights = nonnegative_solution(vectors, {-1: ONE}, costs, self.evaluator.work)
        if not weights:
            return None
        unit = next(weight for j, weight in weights.items() if columns[j].is_strict)
        return [(columns[j], weight / unit) for j, weight in weights.items()]

    def _term(self, weighted: Sequence[tuple[_Column, fmpq]]) -> Term:
        """Add up the columns, with one multiplier for each product of constraints."""
        ring, parts = self.evaluator.algebra.ring, []
        groups: dict[tuple[tuple[int, ...], bool], list[tuple[_Column, fmpq]]] = {}
        for column, weight in sorted(weighted, key=lambda pair: not pair[0].is_strict):
            key = tuple(map(id, column.factors)), column.is_strict
            groups.setdefault(key, []).append((column, weight))
        for group in groups.values():
            each = (
                prod(
                    (ring.gen(i) for i in x.monomial if i >= 0),
                    start=ring.constant(x.sign * w),
                )
                for x, w in group
            )
            times = polynomial_term(sum(each, ring.constant(0)), self.evaluator)
            parts.append(product([times, *(x.term for x in group[0][0].factors)]))
        return total(parts)


def _degree(factors: Sequence[Constraint]) -> int:
    return sum(int(each.value.total_degree()) for each in factors)


def _fitting(
    parts: Sequence[Constraint], degree: int, most: int
) -> Iterator[tuple[Constraint, ...]]:
    """List the products of up to so many parts that are within a degree, the shortest first."""
    degrees = [_degree([part]) for part in parts]
    level: list[tuple[tuple[int, ...], int]] = [((), 0)]
    for _ in range(most + 1):
        yield from (tuple(parts[i] for i in chosen) for chosen, _ in level)
        level = [
            ((*chosen, i), own + degrees[i])
            for chosen, own in level
            if own < degree
            for i in range(chosen[-1] if chosen else 0, len(parts))
            if own + degrees[i] <= degree
        ]


def by_programs(system: System, sizes: range) -> Term | None:
    """Try each degree whose count of monomials is in a range. The first degree is always in."""
    inequalities = [_squared(x) if x.signs == NONZERO else x for x in system.constraints]
    system = replace(system, constraints=inequalities)
    highest = max(_degree([each]) for each in inequalities)
    if highest > MOST_DEGREE:
        inequalities = [each for each in inequalities if _degree([each]) <= MOST_DEGREE]
        return (
            by_programs(replace(system, constraints=inequalities), sizes) if inequalities else None
        )
    is_beyond = (
        highest > 1 and system.size(highest) >= sizes.stop and len(system.cells) ** highest < 10**5
    )
    if (
        is_beyond
        and 0 in sizes
        and (found := system.certificate(highest, is_plain=True)) is not None
    ):
        return found
    is_joint = len(system.atoms) == len(system.cells)
    for degree in range(1, 1 + (MOST_DEGREE if is_joint else min(MOST_DEGREE, 2 * highest + 1))):
        size = system.size(degree) if degree > 1 else 0
        if size in sizes and (found := system.certificate(degree)) is not None:
            return found
    return None


def by_membership(system: System, sizes: range) -> Term | None:
    """Try each degree at which some multiples of the equations may add up to what is not 0."""
    least = _degree([x for x in system.constraints if x.signs == NONZERO])
    has_equations = any(x.signs == ZERO_ONLY for x in system.constraints)
    degrees = range(least, min(least + 3, MOST_DEGREE + 1)) if least and has_equations else ()
    found = (system.membership(degree) for degree in degrees if system.size(degree) in sizes)
    return next((each for each in found if each is not None), None)


def _squared(own: Constraint) -> Constraint:
    return Constraint(own.value**2, POSITIVE, power(own.term, 2))


def by_equations(system: System, work: Work) -> Term | None:
    """Write a product of what is not 0 as a sum of multiples of the equations."""
    evaluator, ring = system.evaluator, system.evaluator.algebra.ring
    equations = [x for x in system.constraints if x.signs == ZERO_ONLY]
    nonzero = [x for x in system.constraints if x.signs == NONZERO]
    if not equations or not nonzero:
        return None
    positive = [x for x in system.constraints if x.signs == POSITIVE]
    signed = (i for i in sorted(system.used) if 0 not in evaluator.algebra.atoms[i].signs)
    positive += [Constraint(ring.gen(i), NONZERO, atom_term(i, evaluator)) for i in signed]
    ideal = Ideal([x.value for x in equations])
    if system.cells:
        positive.insert(
            0, Constraint(sum(map(ring.gen, system.cells), ring.constant(0)), POSITIVE, ONE)
        )

    def multipliers(factors: Sequence[Constraint]) -> dict[int, fmpq_mpoly] | None:
        f = ring.constant(1)
        for each in factors:
            work.spend(len(f) * len(each.value) // 4, "multiplying polynomials")
            f *= each.value
        return ideal.solve(f, work)

    few = (extra for count in range(3) for extra in combinations_with_replacement(positive, count))
    tries = ([*nonzero, *extra] for extra in islice(few, MOST_STRICT))
    for factors in chain(tries, [nonzero + positive[:8], nonzero * 2 + positive[:4] * 2]):
        if (found := multipliers(factors)) is not None:
            for i in reversed(range(len(factors))):
                if (fewer := multipliers(shorter := factors[:i] + factors[i + 1 :])) is not None:
                    factors, found = shorter, fewer
            times = (
                product([factored_term(-h, evaluator), equations[i].term])
                for i, h in found.items()
                if h
            )
            return total([product(x.term for x in factors), *times])
    return None


def with_squares(system: System, bases: Sequence[fmpq_mpoly]) -> System:
    """Add the squares of the differences of some polynomials, and those that a quadratic hides."""
    evaluator, ring = system.evaluator, system.evaluator.algebra.ring
    one = sum(map(ring.gen, system.cells), ring.constant(0)) or ring.constant(1)
    own = [*bases, *(ring.gen(i) for i in system.atoms if i >= 0 and i not in system.cells)][:7]
    found = [g for f in own for g in (2 * f - one, f - one)]
    found += [g for f, h in combinations(own, 2) for g in (f - h, f + h - one, f + h)]
    for each in (x for x in system.constraints if x.value.total_degree() == 2):
        found += _completed_squares(-each.value)
    algebra = evaluator.algebra
    mixed = {
        str(g / g.leading_coefficient()): g for g in found if g and {-1, 1} <= algebra.at_sight(g)
    }
    squares = [
        Constraint(g * g, NONNEGATIVE, power(polynomial_term(g, evaluator), 2))
        for g in mixed.values()
    ]
    return replace(system, squares=squares)


def _completed_squares(f: fmpq_mpoly) -> Iterator[fmpq_mpoly]:
    for i in range(len(f.degrees())):
        slope = f.derivative(i)
        if (curve := slope.derivative(i)).leading_coefficient() > 0:
            yield slope
            f -= slope**2 / (2 * curve)
