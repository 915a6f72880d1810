"""Find the cross-ratios and the sums that make the monomials of a `Rewrite` step cancel."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from math import prod

from flint import fmpq

from pgmsym.kernel import Goal
from pgmsym.logic.formulas import Independence
from pgmsym.logic.steps import Instance, Simplification, Summation, Tag, Token
from pgmsym.logic.terms import Sum, Term
from pgmsym.provers.attempts import passes, unless_refused
from pgmsym.provers.linear import solve
from pgmsym.semantics.algebra import ONE
from pgmsym.semantics.marginals import (
    NEW_SUMS,
    Imset,
    Marginal,
    MarginalAlgebra,
    Monomial,
    Support,
    add_up,
    cross_ratio,
    over,
    parents_in,
    renumbered,
)

Instances = tuple[Instance, ...]
# An instance, its cross-ratio, and whether it shows that a new marginal is positive.
Consequence = tuple[Instance, Imset[Token], bool]


@dataclass(frozen=True)
class PartlySummed(Monomial):
    """A monomial, and the sums that have led to it."""

    sums: tuple[Summation, ...] = ()

    def __mul__(self, other: Monomial) -> "PartlySummed":
        return _after(super().__mul__(other), self.sums + getattr(other, "sums", ()))

    __rmul__ = __mul__


def _after(x: Monomial, sums: tuple[Summation, ...]) -> PartlySummed:
    return PartlySummed(x.number, x.powers, x.support, x.summed, x.factors, x.op, sums)


class Planner(MarginalAlgebra):
    """Finds its own simplifications, and keeps them in the order in which the kernel asks."""

    def __init__(self, uses: Sequence[Independence], goal: Goal, hidden: str | None = None) -> None:
        """A `hidden` variable is brought into each monomial in which that lets a sum be done."""
        statement = goal.statement
        super().__init__(uses, statement.positive, goal.work, parents=parents_in(statement.model))
        self.hidden = hidden
        self.planned: list[Simplification] = []
        self._closed: dict[Support, tuple[Support, list[Consequence]]] = {}

    def expand(self, term: Term, indices: Mapping[str, int]) -> tuple[list[Monomial], Support]:
        """Do each sum where it is written, if it can be done there."""
        found, sure = super().expand(term, indices)
        return [self._summed(x) for x in found] if isinstance(term, Sum) else found, sure

    def collect(self, monomials: list[Monomial]) -> list[Monomial]:
        return [x for x, _ in self.terms(monomials)]

    def terms(self, monomials: list[Monomial]) -> list[tuple[Monomial, list[int]]]:
        """Do each sum that can be done, and make the monomials that are equal look the same.

        The result is each term that is left, with the places of its parts in the plan.
        """
        groups = list[tuple[Monomial, list[int]]]()
        for i, done in enumerate(map(self._spread_out, monomials), len(self.planned)):
            x = renumbered(done, self.work)
            self.planned.append(Simplification(getattr(done, "sums", ())))
            for k, (other, places) in enumerate(groups):
                self.work.spend(1, "rewriting")
                there = self._path(x, other, {})
                if there is not None and self._path(other, x, {}) is not None:
                    if len(places) == 1:  # The two supports must grow to the same.
                        self.multiply(places, self._weighted(other.support, {}))
                    self.multiply([i], there)
                    groups[k] = replace(other, number=other.number + x.number), [*places, i]
                    break
            else:
                groups.append((x, [i]))
        return [group for group in groups if group[0].number]

    def multiply(self, places: list[int], instances: Instances) -> None:
        """Add instances to the plans of some monomials."""
        for i in places:
            before = self.planned[i]
            self.planned[i] = replace(before, instances=before.instances + instances)

    def bound(self, large: Monomial, small: Monomial) -> Instances | None:
        """Find what makes the small one the large one times a conditional probability."""
        gap = add_up([(small.powers, 1), (large.powers, -1)]).items()
        tops, bottoms = ([m for m, k in gap if k == sign] or [frozenset()] for sign in (1, -1))
        factors = (over(top, bottom) for top, bottom in product(tops, bottoms) if bottom <= top)
        paths = (self._path(small, large, each) for each in factors)
        fits = abs(small.number) <= abs(large.number)
        return next((each for each in paths if each is not None), None) if fits else None

    def _path(self, a: Monomial, b: Monomial, factor: Imset[Token]) -> Instances | None:
        """Numbers apart, find what makes a into b times these powers, where b is not 0."""
        support = a.support | b.support if self.positive else a.support
        known, found = self._consequences(support)
        if a.shape != b.shape or not self.implies(known, b.support):
            return None
        gap = add_up([(b.powers, 1), (factor, 1), (a.powers, -1)])
        weights = solve([ratio for _, ratio, _ in found], gap, self.work)
        return None if weights is None else self._weighted(support, weights)

    def _weighted(self, support: Support, weights: dict[int, fmpq]) -> Instances:
        """List the consequences of a support that have a weight, or that add to it."""
        return tuple(
            replace(each, power=weights.get(i, each.power))
            for i, (each, _, is_new) in enumerate(self._consequences(support)[1])
            if is_new or i in weights
        )

    def _consequences(self, support: Support) -> tuple[Support, list[Consequence]]:
        """Find the marginals that are then positive too, and the cross-ratios that are 1."""
        if support in self._closed:
            return self._closed[support]
        known, found = support, list[Consequence]()
        waiting = {self.sides(each): each for each in self._instances(support)}
        while True:
            self.work.spend(len(waiting) * len(known) // 8, "rewriting")
            ready = [(x, y, z) for x, y, z in waiting if self.implies(known, [x | z, y | z])]
            if not ready:
                return self._closed.setdefault(support, (known, found))
            for x, y, z in ready:
                is_new = not self.implies(known, [x | y | z])
                found.append((waiting.pop((x, y, z)), cross_ratio(x, y, z), is_new))
                known |= {x | y | z}

    def _instances(self, support: Support) -> Iterator[Instance]:
        """List each use at each choice of the states that a support mentions."""
        tags: dict[str, list[Tag]] = defaultdict(list)
        for name, tag in sorted(Marginal().union(*support), key=repr):
            tags[name].append(tag)
        for number, use in enumerate(self.uses):
            names = use.left + use.right + use.given
            self.work.spend(1 + prod(len(tags[v]) for v in names), "rewriting")
            for chosen in product(*(tags[v] for v in names)):
                pairs = zip(names, chosen, strict=True)
                yield Instance(number, {v: tag for v, tag in pairs if tag is not None})

    def _spread_out(self, x: Monomial) -> Monomial:
        x, name = self._summed(x), self.hidden
        if name is None or name in dict(x.summed):
            return x
        for marginal in sorted(x.powers, key=lambda m: (-len(m), sorted(map(repr, m)))):
            how = Summation((name, NEW_SUMS), into=tuple(sorted(marginal, key=repr)))
            if x.summed and (wider := unless_refused(partial(self.summed, x, how))):
                found = self._summed(_after(wider, (*getattr(x, "sums", ()), how)))
                if len(found.summed) <= len(x.summed):
                    return found
        return x

    def _summed(self, x: Monomial) -> Monomial:
        while x.summed and x.op == "sum" and (how := next(self._summations(x), None)):
            x = _after(self.summed(x, how), (*getattr(x, "sums", ()), how))
        return x

    def _summations(self, x: Monomial) -> Iterator[Summation]:
        """Solve for cross-ratios that leave an index in one marginal, to the power 1."""
        known, found = self._consequences(x.support)
        for index in sorted(t for t in x.summed - x.held if t[1] != NEW_SUMS):
            imsets = x.powers, *(ratio for _, ratio, _ in found)
            own, *columns = ({m: k for m, k in each.items() if index in m} for each in imsets)
            others = frozenset(m - {index} for m in known)
            holders = set(own).union(*columns)
            for last in sorted(holders, key=lambda m: (len(m), sorted(map(repr, m)))):
                weights = solve(columns, add_up([({last: ONE}, 1), (own, -1)]), self.work)
                if weights is not None:
                    regained = self._weighted(others | {last}, {})
                    how = Summation(index, self._weighted(x.support, weights), regained)
                    if passes(partial(self.summed, x, how)):
                        yield how
