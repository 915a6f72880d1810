"""Prove that a claim has no case to speak of."""

from contextlib import suppress
from functools import partial

from pgmsym.errors import UndefinedError
from pgmsym.kernel import Goal
from pgmsym.logic.certificate import Vacuity
from pgmsym.logic.formulas import FALSE, Independence, Not, Relation
from pgmsym.logic.model import Labels
from pgmsym.logic.steps import Contradiction, Identity, Impossible, Polynomial, Step, Unfold
from pgmsym.logic.terms import Probability
from pgmsym.models.core.inference import support
from pgmsym.provers.attempts import (
    after,
    kernel_accepts,
    unless_refused,
    usable_facts,
    with_budget_fraction,
)
from pgmsym.provers.polynomial import relations
from pgmsym.provers.polynomial.identities import completed
from pgmsym.provers.proofs import failure_using, proof
from pgmsym.semantics.evaluate import ExactEvaluator
from pgmsym.semantics.tables import all_cells


def vacuity(goal: Goal) -> Vacuity | None:
    """Prove that no point meets the assumptions, or that they make the context impossible."""
    absurd = goal.proving(FALSE)
    has_zeros_to_find = goal.statement.model is not None and goal.statement.positive
    if has_zeros_to_find and (step := with_budget_fraction(absurd, 2, _zero)):
        return Vacuity("assumptions", (step,))
    if goal.facts and (found := null_context(goal, usable_facts(goal))):
        return found
    for i in (i for i, x in enumerate(goal.facts) if goal.statement.model or isinstance(x, Not)):
        with suppress(UndefinedError):  # That is about the fact, which then says nothing.
            if step := with_budget_fraction(absurd, 2, partial(_contradiction, fact=i)):
                return Vacuity("assumptions", (step,))
    return None


def null_context(goal: Goal, using: tuple[int, ...]) -> Vacuity | None:
    """Prove that the context of an independence has probability 0."""
    if not (goal.statement.model and isinstance(goal.claim, Independence) and goal.claim.context):
        return None
    null = after(goal, [Impossible()])
    step = with_budget_fraction(null, 2, lambda each: completed(each, Polynomial(using)))
    return Vacuity("context", (step,)) if step else None


def against_positivity(event: Labels) -> Polynomial:
    """Make the step that proves ``false`` from an event of probability 0, under positivity."""
    return Polynomial(identities=(Identity({}, Probability(tuple(event.items()))),))


def _contradiction(goal: Goal, fact: int) -> Step | None:
    denied, using = goal.fact(fact), tuple(i for i in usable_facts(goal) if i != fact)
    if isinstance(denied, Not):
        steps = proof(goal.proving(denied.denied))
        return Contradiction(fact, tuple(steps)) if steps else None
    if failure := unless_refused(lambda: failure_using(goal, denied, using)):
        return Contradiction(fact, (failure,))
    if not isinstance(denied, Relation) or denied.ranging or denied.op == "!=":
        return None
    steps = relations.by_algebra(goal.proving(denied.opposite))
    step = Contradiction(fact, (Unfold(), *(steps or ())))
    return step if steps and kernel_accepts(goal, [step]) else None


def _zero(goal: Goal) -> Step | None:
    """Find an event that a zero entry makes impossible."""
    model = support(goal.model)
    evaluator = ExactEvaluator(model, goal.work)
    tables = [table for block in model.blocks.values() for table in block.tables]
    for table in (each for each in tables if model.hidden.isdisjoint(each.scope)):
        for cell in all_cells(table.scope, evaluator.domains({}), goal.work):
            if not table.rows.get(cell, table.default):
                return against_positivity(model.labels(dict(zip(table.scope, cell, strict=True))))
    if tables:  # Each has a hidden variable, so only the visible ones' joint can tell.
        names = sorted(model.visible)
        cells = evaluator.weights(names, {})[0].cells
        for cell in all_cells(names, evaluator.domains({}), goal.work):
            if cell not in cells:
                return against_positivity(model.labels(dict(zip(names, cell, strict=True))))
    return None
