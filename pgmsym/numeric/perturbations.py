"""The two sides of an independence's equation, on a model of numbers and on perturbed copies."""

from collections.abc import Mapping
from math import prod

import numpy as np

from pgmsym.logic.formulas import Independence
from pgmsym.logic.model import Block, BlockModel, Factor, Labels
from pgmsym.logic.terms import Term
from pgmsym.numeric.draws import Draws, require_room
from pgmsym.numeric.elimination import Eliminator
from pgmsym.numeric.expressions import Array


class _Perturbed(Draws):
    """The first draw is the model itself. The others scale each entry by a factor near 1."""

    def __init__(self, model: BlockModel, blocks: list[Block[Term]], size: float, copies: int):
        super().__init__(model, 1 + copies, (), {}, np.ones(1 + copies, dtype=bool))
        random, self._tables = np.random.default_rng(0), dict[int, Array]()
        for table in (table for block in blocks for table in block.tables):
            sizes = [len(model.states[v]) for v in table.scope]
            require_room(prod(sizes), self.count)
            array = np.full(sizes, table.default, dtype=float)
            for cell, x in table.rows.items():
                array[cell] = x
            scales = random.uniform(1 - size, 1 + size, (*sizes, self.count))
            scales[..., 0] = 1
            self._tables[id(table)] = array[..., None] * scales

    def table(
        self, block: Block[Term], factor: Factor, evidence: Mapping[str, int], *, logs: bool = False
    ) -> Array:
        return self._tables[id(factor)][tuple(evidence.get(v, slice(None)) for v in factor.scope)]


def perturbed_sides(
    model: BlockModel, claim: Independence, cell: Labels, size: float, copies: int
) -> tuple[Array, Array]:
    """Give P(x, y | z) and P(x | z) P(y | z) at a cell: for the model, and then for each copy.

    Every entry must be rational. A copy has each scaled by a factor within ``size`` of 1.
    """
    x, y = ([v for v in side if v in cell] for side in (claim.left, claim.right))
    at = model.cell({**cell, **dict(claim.context)})
    draws = _Perturbed(model, model.ancestral(claim.variables), size, copies)
    with np.errstate(all="ignore"):
        joint = Eliminator(draws).probability(x + y, {v: at[v] for v in claim.observed}).array

        def total(kept: list[str]) -> Array:
            part = joint[tuple(at[v] if v in kept else slice(None) for v in x + y)]
            return np.asarray(part.reshape(-1, draws.count).sum(axis=0))

        return total(x + y) / total([]), total(x) / total([]) * total(y) / total([])
