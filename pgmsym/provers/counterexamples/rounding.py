"""Turn a suspicious floating-point draw into fractions, for the kernel to judge."""

from collections.abc import Iterable
from fractions import Fraction
from typing import TYPE_CHECKING

from flint import fmpq

from pgmsym.kernel import Goal
from pgmsym.logic.model import Place, SparseFactor
from pgmsym.logic.steps import Witness
from pgmsym.logic.terms import Term
from pgmsym.provers.counterexamples.points import Point
from pgmsym.provers.counterexamples.witnesses import shrunk, witness_at
from pgmsym.semantics.algebra import ZERO

if TYPE_CHECKING:
    from pgmsym.numeric.trials import Suspect

DENOMINATORS = (5, 20, 1000, 10**9)


def confirm(goal: Goal, suspects: Iterable["Suspect"]) -> Witness | None:
    """The coarsest rounding that is still a counterexample."""
    import numpy as np

    listed = list(suspects)
    for most in DENOMINATORS:

        def near(x: float, most: int = most) -> fmpq:
            found = Fraction(x).limit_denominator(most)
            return fmpq(found.numerator, found.denominator)

        for suspect in listed:
            tables: dict[Place, tuple[SparseFactor[Term], ...]] = {}
            for (number, index), array in suspect.tables.items():
                goal.work.spend(array.size, "rounding a draw")
                weights = np.ceil(array / array.max() * most)
                rows = {cell: fmpq(int(x)) for cell, x in np.ndenumerate(weights)}
                scope = goal.model.blocks[number].factors[index].scope
                tables[number, index] = (SparseFactor(scope, rows, ZERO),)
            point = Point({name: near(x) for name, x in suspect.symbols.items()}, tables)
            if found := witness_at(goal, point):
                return shrunk(goal, point, found)
    return None
