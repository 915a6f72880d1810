"""The logarithms of probabilities that the assumptions fix, as those of a table that is given."""

from collections.abc import Iterator, Sequence

from flint import fmpq, fmpq_mat, fmpq_mpoly

from pgmsym.kernel import Goal
from pgmsym.logic.formulas import Relation
from pgmsym.logic.steps import Termwise
from pgmsym.logic.terms import Term, apply
from pgmsym.provers.arithmetic.leaves import Leaf, relation_of
from pgmsym.provers.arithmetic.lemmas import Lemma, proved_by
from pgmsym.provers.arithmetic.splits import under_logarithms
from pgmsym.provers.attempts import Prover, Steps
from pgmsym.semantics.algebra import ZERO, ZERO_ONLY

MOST_LOGARITHMS = 40


def fixed_logarithms(leaf: Leaf, prove: Prover) -> Iterator[Lemma]:
    """Give the value of each logarithm whose operand the linear equations determine."""
    sides = (own.written_difference for x in leaf.lemmas if (own := relation_of(x.claim)))
    operands = [*dict.fromkeys(x for side in sides for x in under_logarithms(leaf.evaluator, side))]
    if not 0 < len(operands) <= MOST_LOGARITHMS:
        return
    values = [pair for x in operands for pair in leaf.value(x) if not isinstance(pair[0], fmpq)]
    split = leaf.evaluator.algebra.split
    equations = [split(x)[0] for _, x, signs in leaf.read if signs == ZERO_ONLY]
    for value, x in values if equations else ():
        if (c := _ratio(*split(value), equations)) is not None and c >= 0:
            yield proved_by(Relation(x, ">" if c else "=", ZERO), prove)
            yield from [_at(x, c, prove)] if c else []


def _ratio(top: fmpq_mpoly, bottom: fmpq_mpoly, equations: Sequence[fmpq_mpoly]) -> fmpq | None:
    """Find the one c for which top - c bottom is a linear combination of the equations."""
    columns = [dict(f.terms()) for f in (*equations, bottom, top)]
    monomials = dict.fromkeys(m for column in columns for m in column)
    reduced, rank = fmpq_mat([[column.get(m, 0) for column in columns] for m in monomials]).rref()
    *before, pivot, last = reduced.tolist()[rank - 1]
    return last if pivot and not any(before) else None


def _at(x: Term, c: fmpq, prove: Prover) -> Lemma:
    def by_operands(goal: Goal) -> Steps | None:
        found = prove(goal.proving(Relation(x, "=", c)))
        return found and [Termwise(), *found]

    return proved_by(Relation(apply("log", x), "=", apply("log", c)), by_operands)
