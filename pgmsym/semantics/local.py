"""A conditional probability, from only the factors that do not cancel."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from pgmsym.logic.terms import Event
from pgmsym.semantics.algebra import Number
from pgmsym.semantics.evaluate import ExactEvaluator, Piece, Positions, pieces_of, scope_of
from pgmsym.semantics.tables import Table

Component = tuple[frozenset[str], list[Piece]]


def components(pieces: Sequence[Piece], given: frozenset[str]) -> list[list[Piece]]:
    """Group the pieces that are joined other than through what is given. Each keeps its order."""
    scopes, holding = [scope_of(piece) - given for piece in pieces], defaultdict(list)
    for i, scope in enumerate(scopes):
        for v in scope:
            holding[v].append(i)
    groups, seen = [], set()
    for first in range(len(pieces)):
        group = [] if first in seen else [first]
        seen.add(first)
        for i in group:
            joined = {j for v in scopes[i] for j in holding.pop(v, ())} - seen
            group += joined
            seen |= joined
        groups += [[pieces[i] for i in sorted(group)]] if group else []
    return groups


def component(pieces: Sequence[Piece], start: Iterable[str], given: frozenset[str]) -> Component:
    """Find what is joined to the start, other than through what is given, and by which pieces."""
    found, chosen = set(start) - given, list[Piece]()
    for group in components(pieces, given):
        if not found.isdisjoint(scope := {v for piece in group for v in scope_of(piece)} - given):
            found, chosen = found | scope, chosen + group
    return frozenset(found), chosen


class LocalConditionals(ExactEvaluator):
    """It has the value of P(event | condition) wherever that has one, and perhaps elsewhere too.

    So it can show that a claim holds wherever it is defined. It cannot show that one is defined,
    and the kernel gives it nothing but the goal of a `Polynomial` or an `Abstract` step.
    """

    def __init__(self, exact: ExactEvaluator) -> None:
        super().__init__(exact.model, exact.work, exact.positive, exact.entries)
        self._near: dict[object, Component] = {}
        self._asked: object = None

    def near(self, event: frozenset[str], given: frozenset[str]) -> Component:
        """Find the part that matters. The rest multiplies P(event, given) and P(given) alike."""
        pieces = pieces_of(self.model.ancestral(event | given))
        self.work.spend(sum(1 + len(f.scope) for _, f in pieces if f), "finding the factors")
        return component(pieces, event, given)

    def quotient(self, event: Event, condition: Event, cell: Positions) -> tuple[Number, Number]:
        names = frozenset(v for v, _ in event), frozenset(v for v, _ in condition)
        self._asked = names if condition else None
        if condition and names not in self._near:
            self._near[names] = self.near(*names)
        return super().quotient(event, condition, cell)

    def weights(self, keep: Sequence[str], fixed: Positions) -> tuple[Table, frozenset[int]]:
        if self._asked is None:
            return super().weights(keep, fixed)
        key = (self._asked, tuple(keep), frozenset(fixed.items()))
        if key not in self._weights:
            (variables, pieces), domains = self._near[self._asked], self.domains(fixed)
            table = self.contract(self.tables(pieces, domains), variables, keep, domains)
            self._weights[key] = table, frozenset()
        return self._weights[key]
