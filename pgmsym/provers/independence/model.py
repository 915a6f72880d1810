"""Prove an independence on a model: sum out and split if that will do, and expand only if not."""

from functools import partial

from pgmsym import kernel
from pgmsym.kernel import Goal
from pgmsym.logic.formulas import TRUE, Independence
from pgmsym.logic.steps import EachState, Fix, Impossible, Polynomial, Split
from pgmsym.models.core.inference import support
from pgmsym.provers.attempts import (
    Steps,
    after,
    unless_refused,
    usable_facts,
    with_budget_fraction,
)
from pgmsym.provers.independence.factors import (
    is_one_table,
    joined_to,
    local_steps,
    sum_out_barren,
)
from pgmsym.provers.polynomial.identities import completed
from pgmsym.provers.polynomial.roots import roots_to_try
from pgmsym.semantics.evaluate import ExactEvaluator

MOST_CASES = 12  # States of a variable on which a proof takes cases.
MOST_PRUNED = 30  # Steps in a proof from which the idle ones are taken out.


def by_splitting(goal: Goal) -> Steps | None:
    """Sum out what is barren, and split the rest. This looks at no state and no entry."""
    goal, summed = sum_out_barren(goal)
    if goal.claim is TRUE:
        return []
    claim = goal.claim_as(Independence)
    side = joined_to(goal, claim.left)
    return [*summed, Split(tuple(sorted(side)))] if side.isdisjoint(claim.right) else None


def by_structure(goal: Goal) -> Steps | None:
    """Find a proof that multiplies no tables together."""
    has_context = bool(goal.claim_as(Independence).context)
    if has_context and with_budget_fraction(goal, 2, _is_impossible):
        return [Impossible(), Polynomial()]
    if found := by_splitting(goal):
        return found
    if constants := _constants(goal):
        goal = after(goal, constants)
        rest = [] if goal.claim is TRUE else by_structure(goal)
        return None if rest is None else constants + rest
    goal, first = sum_out_barren(goal)
    left, local = (goal, []) if goal.model.normals else local_steps(goal)
    if not local or (last := by_splitting(left)) is None:
        return None
    found = local + last
    for step in reversed(local) if len(local) <= MOST_PRUNED else ():
        fewer = [each for each in local if each is not step]
        if shorter := with_budget_fraction(goal, 1, partial(_splitting_after, local=fewer)):
            local, found = fewer, shorter
    return first + found


def _constants(goal: Goal) -> Steps:
    fixed = goal.context
    names = tuple(v for v, each in goal.model.states.items() if len(each) == 1 and v not in fixed)
    return [Fix(names)] if names else []


def _is_impossible(goal: Goal) -> bool:
    context, zeros = goal.context, support(goal.model)
    if not any(block.factors for block in zeros.ancestral(context)):
        return False
    return not ExactEvaluator(zeros, goal.work).weights([], context)[0].cells


def _splitting_after(goal: Goal, local: Steps) -> Steps | None:
    left = unless_refused(lambda: after(goal, local))
    found = None if left is None else by_splitting(left)
    return None if found is None else local + found


def by_algebra(goal: Goal) -> Steps | None:
    """Take cases if each is plain, and else multiply out what is left."""
    if goal.model.normals:
        return _by_polynomials(goal, [None])
    steps = _constants(goal)
    goal, first = sum_out_barren(after(goal, steps))
    if goal.claim is TRUE:
        return steps
    if not any(block.tables for block in goal.blocks.values()) and not goal.facts:
        return None  # On free factors, what does not split is false.
    depth = 0 if is_one_table(goal) else 2
    if found := with_budget_fraction(goal, 8, lambda each: _by_cases(each, depth)):
        return steps + first + found
    goal, local = local_steps(goal)
    goal, second = sum_out_barren(goal)
    found = [] if goal.claim is TRUE else with_budget_fraction(goal, 1, _expand)
    return None if found is None else steps + first + local + second + found


def _by_cases(goal: Goal, depth: int) -> Steps | None:
    claim = goal.claim_as(Independence)
    sides = (joined_to(goal, side) for side in (claim.left, claim.right))
    near = set[str]().union(*sides)
    blocks = [b for b in goal.blocks.values() if b.tables and near & {*b.inputs, *b.heads}]
    tested = {v for block in blocks for v in (*block.inputs, *block.heads)}
    for variable in sorted(tested.intersection(claim.given)) if depth else ():
        if (count := len(goal.model.states[variable])) <= MOST_CASES:
            proofs = []
            for case, _ in kernel.step(goal, EachState(variable, ((),) * count)).premises:
                if not (proof := by_structure(case) or _by_cases(case, depth - 1)):
                    break
                proofs.append(tuple(proof))
            else:
                return [EachState(variable, tuple(proofs))]
    return None


def _expand(goal: Goal) -> Steps | None:
    claim, blocks = goal.claim_as(Independence), goal.blocks.values()
    side = joined_to(goal, claim.left + claim.right)
    apart = any(side.isdisjoint({*b.inputs, *b.heads}) or len(b.heads) > 1 for b in blocks)
    is_smaller = apart and not is_one_table(goal)
    return _by_polynomials(goal, [tuple(sorted(side)), None] if is_smaller else [None])


def _by_polynomials(goal: Goal, sides: list[tuple[str, ...] | None]) -> Steps | None:
    for root in roots_to_try(goal):
        for using in dict.fromkeys([(), usable_facts(goal)]):
            for side in sides:
                if step := completed(goal, Polynomial(using, side=side, root=root)):
                    return [step]
    return None
