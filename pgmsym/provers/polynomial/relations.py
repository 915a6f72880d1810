"""Prove an identity or a comparison on a model."""

from collections import Counter
from functools import partial
from random import Random
from typing import Literal

from flint import fmpq

from pgmsym.kernel import Goal
from pgmsym.logic.formulas import Relation, mentions
from pgmsym.logic.model import BlockModel
from pgmsym.logic.steps import Generalize, Polynomial
from pgmsym.logic.terms import Event, probabilities_in
from pgmsym.models.core.inference import support
from pgmsym.provers.attempts import (
    Prover,
    Steps,
    by_one_step,
    try_step,
    usable_facts,
    with_budget_fraction,
)
from pgmsym.provers.polynomial.identities import completed
from pgmsym.provers.polynomial.naming import abstract_step
from pgmsym.provers.polynomial.roots import roots_to_try
from pgmsym.provers.polynomial.values import admissible_values
from pgmsym.semantics.evaluate import ExactEvaluator
from pgmsym.semantics.local import LocalConditionals

MOST_JOINT = 8


def is_wide(claim: Relation) -> bool:
    """Say whether it has so many variables that their joint is the last thing to work out."""
    return len({name for name, _ in mentions(claim)}) > MOST_JOINT


def is_irrational(model: BlockModel) -> bool:
    """Say whether it is one distribution, with an entry such as exp(1)."""
    entries = (x for b in model.blocks.values() for table in b.tables for x in table.rows.values())
    is_point = model.is_one_distribution or bool(model.values)
    return is_point and not all(isinstance(x, fmpq) for x in entries)


def by_algebra(goal: Goal) -> Steps | None:
    """If the model's own entries are in the way, try any CPDs in their place."""
    claim, intervals = goal.claim_as(Relation), Polynomial(evaluation="intervals")
    searches: list[Prover] = [_compare] if goal.model.normals else [_compare, _without_what_cancels]
    if claim.op != "=" and is_irrational(goal.model):
        searches.append(partial(by_one_step, lambda _: intervals))
    for search in reversed(searches) if is_wide(claim) else searches:
        found = with_budget_fraction(goal, 2, search)
        if found is not None:
            return found or None
    blocks = goal.model.ancestral(name for name, _ in mentions(claim))
    step = Generalize(tuple(b.heads[0] for b in blocks if len(b.heads) == 1 and b.tables))
    general = try_step(goal, step) if step.variables and goal.model.symbols else None
    found = with_budget_fraction(general, 2, _compare) if general else None
    return [step, *found] if found else None


def _without_what_cancels(goal: Goal) -> Steps | None:
    """These steps would not notice a claim that is defined nowhere, so that is looked for first.

    An empty list means that the two sides differ as fractions, so no other algebra need be tried.
    """
    claim, zeros = goal.claim_as(Relation), ExactEvaluator(support(goal.model), goal.work)
    probabilities = probabilities_in(claim.difference)
    for each in probabilities:
        fixed = tuple((v, label) for v, label in each.condition if label is not None)
        if fixed and not zeros.quotient(fixed, (), {})[0]:
            return None
    if not any(each.condition for each in probabilities):
        return None
    # Of the variables that share a factor, all but one are taken a state at a time.
    general = set(claim.ranging).difference(v for each in probabilities for v, _ in each.event)
    local = LocalConditionals(ExactEvaluator(goal.model, goal.work))
    near = (local.near(_names(each.event), _names(each.condition))[1] for each in probabilities)
    scopes = [set(f.scope) for pieces in near for _, f in pieces if f is not None]
    while crowded := Counter(
        v for s in scopes if len(s & general) > 1 for v in sorted(s & general)
    ):
        general.remove(crowded.most_common(1)[0][0])
    by_names = partial(by_one_step, partial(abstract_step, general=general))
    if is_wide(claim) and (found := with_budget_fraction(goal, 2, by_names)):
        return found
    return _compare(goal, "local") or ([] if claim.op == "=" and is_wide(claim) else None)


def _names(event: Event) -> frozenset[str]:
    return frozenset(name for name, _ in event)


def _compare(goal: Goal, evaluation: Literal["exact", "local"] = "exact") -> Steps | None:
    claim = goal.claim_as(Relation)
    conditioned = any(each.condition for each in probabilities_in(claim.difference))
    inside = _interior_point(goal) if claim.op == "=" and conditioned else {}
    for root in roots_to_try(goal):
        for using in dict.fromkeys([(), usable_facts(goal)]):
            step = Polynomial(using, evaluation=evaluation, root=root, inside=inside)
            if found := completed(goal, step):
                return [found]
    return None


def _interior_point(goal: Goal) -> dict[str, fmpq]:
    """Find values at which no entry is 0, in case a condition beside a zero factor needs them."""
    values = admissible_values(goal.model, True, Random(0), goal.work, plain=True) or {}
    return {name: x for name, x in values.items() if isinstance(x, fmpq)}
