"""The two sides of an independence's equation, quickly, on a model of numbers or a perturbed copy.

Exact fractions grow long as tables are multiplied. Here the entries are balls of a fixed length,
which neither underflow nor hide the error of their own arithmetic.
"""

from collections import defaultdict
from random import Random

from flint import arb

from pgmsym.logic.formulas import Independence
from pgmsym.logic.model import Block, BlockModel, Factor, Labels
from pgmsym.logic.terms import Term
from pgmsym.semantics.evaluate import ExactEvaluator
from pgmsym.semantics.tables import Domains, Table, marginal
from pgmsym.work import Work


class PerturbedEvaluator(ExactEvaluator):
    """Scales each entry, which must be rational, by a factor within `size` of 1.

    Equal entries stay equal. With a size of 0, this evaluates the model itself.
    """

    def __init__(self, model: BlockModel, work: Work, size: float = 0, seed: int = 0) -> None:
        super().__init__(model, work)
        self.size, random = size, Random(seed)
        self._scales = defaultdict[str, arb](lambda: 1 + arb(random.uniform(-size, size)))

    def table(self, block: Block[Term], factor: Factor, domains: Domains) -> Table:
        table = super().table(block, factor, domains)
        cells = {cell: self._scales[repr(x)] * x for cell, x in table.cells.items()}
        return Table(table.scope, cells)

    def sums_to_one(self, block: Block[Term]) -> bool:
        """Perturbed rows have to be divided by their sums."""
        return not self.size and super().sums_to_one(block)

    def sides(self, claim: Independence, cell: Labels) -> tuple[arb, arb]:
        """Give P(x, y | z) and P(x | z) P(y | z) at a cell, at the current precision of balls."""
        x, y = ([v for v in side if v in cell] for side in (claim.left, claim.right))
        at = self.model.cell({**cell, **dict(claim.context)})
        joint = self.weights(x + y, {v: at[v] for v in claim.observed})[0]
        both, first, second, total = (
            arb(marginal(joint, kept).cells.get(tuple(at[v] for v in kept), 0))
            for kept in (x + y, x, y, [])
        )
        return both / total, first * second / total**2
