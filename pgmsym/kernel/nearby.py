"""A conditional probability, from only the factors that do not cancel."""

from collections import defaultdict
from collections.abc import Sequence

from pgmsym.kernel.algebra import Number
from pgmsym.kernel.law import Evidence, Law
from pgmsym.kernel.model import Block, Factor
from pgmsym.kernel.syntax import Event
from pgmsym.kernel.tables import Table

Near = tuple[frozenset[str], list[tuple[Block, Factor | None]]]  # None is the block's sum.


class Nearby(Law):
    """It has the value of P(event | condition) wherever that has one, and perhaps elsewhere too.

    So it can show that a claim holds wherever it is defined. It cannot show that one is defined,
    and so must never read an assumption, or judge a counterexample.
    """

    def __init__(self, law: Law) -> None:
        vars(self).update(vars(law), _weights={})  # The two share their atoms and their entries.
        self._near: dict[object, Near] = {}
        self._asked: object = None

    def near(self, event: frozenset[str], given: frozenset[str]) -> Near:
        """What factors join to the event, other than through what is given, and those factors.

        Each other factor, once summed, multiplies P(event, condition) and P(condition) alike.
        """
        pieces: list[tuple[Block, Factor | None]] = []
        holding = defaultdict(list)
        for block in self.model.ancestral(event | given):
            for factor in (*block.factors, *([] if block.is_free_cpd else [None])):
                scope = block.inputs if factor is None else frozenset(factor.scope)
                self.work.spend(1 + len(scope), "finding the factors that matter")
                for v in scope:
                    holding[v].append((len(pieces), scope))
                pieces.append((block, factor))
        found, chosen = set(event - given), set()
        todo = list(found)
        while todo:
            for i, scope in holding[todo.pop()]:
                if i not in chosen:
                    chosen.add(i)
                    todo += scope - given - found
                    found |= scope - given
        return frozenset(found), [pieces[i] for i in sorted(chosen)]

    def quotient(self, event: Event, condition: Event, cell: Evidence) -> tuple[Number, Number]:
        names = frozenset(v for v, _ in event), frozenset(v for v, _ in condition)
        self._asked = names if condition else None
        if condition and names not in self._near:
            self._near[names] = self.near(*names)
        return super().quotient(event, condition, cell)

    def weights(self, keep: Sequence[str], evidence: Evidence) -> tuple[Table, frozenset[int]]:
        if self._asked is None:
            return super().weights(keep, evidence)
        key = (self._asked, tuple(keep), frozenset(evidence.items()))
        if key not in self._weights:
            (variables, pieces), domains = self._near[self._asked], self.domains(evidence)
            tables = [self.table(b, f, domains) for b, f in pieces if f is not None]
            tables += [t for b, f in pieces if f is None for t in self.divisors(b, domains)]
            self._weights[key] = self.contract(tables, variables, keep, domains), frozenset()
        return self._weights[key]
