"""Variable elimination on every draw at once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import prod

import numpy as np

from pgmsym.elimination import eliminate
from pgmsym.logic.model import Block, SparseFactor
from pgmsym.logic.terms import Apply, Term
from pgmsym.numeric.buckets import aligned
from pgmsym.numeric.draws import Draws, require_room
from pgmsym.numeric.expressions import Array
from pgmsym.work import Work


@dataclass(frozen=True)
class Tensor:
    """Its value is `array` times exp(`log`), so that a long product does not underflow."""

    scope: tuple[str, ...]
    array: Array
    log: Array


def _rescaled(scope: Sequence[str], array: Array, log: Array) -> Tensor:
    top = array.reshape(-1, array.shape[-1]).max(axis=0)
    top = np.where(top > 0, top, 1)
    return Tensor(tuple(scope), array / top, log + np.log(top))


def _is_exponential(x: Term) -> bool:
    if not isinstance(x, Apply):
        return False
    return x.op == "exp" or (x.op == "mul" and any(map(_is_exponential, x.operands)))


class Eliminator:
    def __init__(self, draws: Draws) -> None:
        self.draws, self.model = draws, draws.model
        self._seen: dict[object, Tensor] = {}

    def intervened(self, cell: Mapping[str, int]) -> "Eliminator":
        """Keep the draws, and set some variables in place of their CPDs."""
        other = Eliminator(self.draws)
        other.model = self.model.intervened(cell)
        return other

    def probability(self, keep: Sequence[str], evidence: Mapping[str, int]) -> Tensor:
        """P(keep, evidence)."""
        key = (tuple(keep), frozenset(evidence.items()))
        if key not in self._seen:
            blocks = self.model.ancestral([*keep, *evidence])
            tensors = [t for block in blocks for t in self._factors(block, evidence)]
            tensors += [t for block in blocks for t in self._divisors(block, evidence)]
            heads = [v for block in blocks for v in block.heads if v not in evidence]
            self._seen[key] = self._product(self._sum_out(tensors, heads, keep), keep)
        return self._seen[key]

    def _factors(self, block: Block[Term], evidence: Mapping[str, int]) -> list[Tensor]:
        """Tables of exponentials on one scope are added as logarithms: each alone may overflow."""
        found, logs = [], dict[tuple[str, ...], Array]()
        for factor in block.factors:
            scope = tuple(v for v in factor.scope if v not in evidence)
            if isinstance(factor, SparseFactor) and any(map(_is_exponential, factor.rows.values())):
                table = self.draws.table(block, factor, evidence, logs=True)
                logs[scope] = logs.get(scope, 0) + table
            else:  # The entries of a free CPD are neither large nor very small.
                scaled = Tensor if block.is_free_cpd else _rescaled
                found.append(scaled(scope, self.draws.table(block, factor, evidence), np.zeros(1)))
        for scope, table in logs.items():
            top = np.nan_to_num(table.reshape(-1, table.shape[-1]).max(axis=0), neginf=0)
            found.append(Tensor(scope, np.exp(table - top), top))
        return found

    def _divisors(self, block: Block[Term], evidence: Mapping[str, int]) -> list[Tensor]:
        if block.is_free_cpd:
            return []
        inputs = {v: i for v, i in evidence.items() if v in block.inputs}
        sums = self._sum_out(self._factors(block, inputs), block.heads, sorted(block.inputs))
        return [Tensor(t.scope, 1 / np.where(t.array > 0, t.array, np.nan), -t.log) for t in sums]

    def _sum_out(
        self, tensors: list[Tensor], variables: Sequence[str], keep: Sequence[str]
    ) -> list[Tensor]:
        states = self.model.states
        missing = sorted(set(variables).difference(*(t.scope for t in tensors)))
        ones = [Tensor((v,), np.ones((len(states[v]), 1)), np.zeros(1)) for v in missing]
        tensors = tensors + ones

        def message(v: str, bucket: list[Tensor]) -> Tensor:
            rest = sorted({u for t in bucket for u in t.scope} - {v})
            joined = self._product(bucket, [v, *rest])
            return _rescaled(rest, joined.array.sum(axis=0), joined.log)

        return eliminate(tensors, keep, lambda v: len(states[v]), Work(10**8), message)

    def _product(self, tensors: list[Tensor], scope: Sequence[str]) -> Tensor:
        sizes = [len(self.model.states[v]) for v in scope]
        require_room(prod(sizes) if len(scope) < 60 else 2**60, self.draws.count)
        array, log = np.ones((*[1] * len(scope), 1)), np.zeros(1)
        for i, tensor in enumerate(sorted(tensors, key=lambda t: t.array.size), 1):
            table = aligned(tensor.array, tensor.scope, scope)
            array = array * table if i > 1 else table
            log = log + tensor.log
            if i % 16 == 0:
                rescaled = _rescaled(scope, array, log)
                array, log = rescaled.array, rescaled.log
        return Tensor(tuple(scope), np.broadcast_to(array, (*sizes, array.shape[-1])), log)
