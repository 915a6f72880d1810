"""Prove an independence on a model: sum out and split if that will do, and expand only if not."""

from pgmsym.kernel import moves
from pgmsym.kernel.goal import Goal
from pgmsym.kernel.law import Law
from pgmsym.kernel.statement import Independence
from pgmsym.models.core.inference import support
from pgmsym.provers.attempts import Steps, closes, moved, usable, with_share
from pgmsym.provers.gaussian import by_covariance
from pgmsym.provers.moves import component, has_table, is_one_table, local_moves, sum_out_barren
from pgmsym.provers.roots import roots_to_try

MOST_CASES = 12  # States of a variable on which a proof takes cases.
MOST_PRUNED = 30  # Moves in a proof from which the idle ones are taken out.


def by_structure(goal: Goal) -> Steps | None:
    """A proof that multiplies no tables together."""
    claim, states = goal.claim(Independence), goal.model.states
    if len(claim.context) and with_share(goal, 2, _is_impossible):
        return [{"rule": "impossible"}]
    constants = [v for v, each in states.items() if len(each) == 1 and v not in claim.context]
    if constants and not _split(sum_out_barren(goal)[0]):
        step = {"rule": "constant", "variables": constants}
        rest = by_structure(moves.constant(goal, step))
        return rest and [step, *rest]
    goal, first = sum_out_barren(goal)
    if found := _split(goal):
        return first + found
    local = [] if goal.model.normals else local_moves(goal)[1]
    if not local or not _after(goal, local):
        return None
    for step in reversed(local) if len(local) <= MOST_PRUNED else ():
        fewer = [each for each in local if each is not step]
        local = fewer if _after(goal, fewer) else local
    return first + (_after(goal, local) or [])


def _is_impossible(goal: Goal) -> bool:
    context, zeros = goal.context, support(goal.model)
    if not any(block.factors for block in zeros.ancestral(context)):
        return False
    return not Law(zeros, goal.work).weights([], context)[0].cells


def _split(goal: Goal) -> Steps | None:
    claim = goal.claim(Independence)
    side = component(goal, claim.left)
    return [{"rule": "split", "side": sorted(side)}] if side.isdisjoint(claim.right) else None


def _after(goal: Goal, local: Steps) -> Steps | None:
    left: Goal | None = goal
    for step in local:
        left = left and moved(left, step)
    if left is None:
        return None
    left, summed = sum_out_barren(left)
    found = _split(left)
    return found and [*local, *summed, *found]


def by_algebra(goal: Goal) -> Steps | None:
    """Cases if each is plain, else the polynomials of what is left."""
    if goal.model.normals:
        return by_covariance(goal)
    claim, states = goal.claim(Independence), goal.model.states
    steps: Steps = []
    if constants := [v for v, each in states.items() if len(each) == 1 and v not in claim.context]:
        steps.append({"rule": "constant", "variables": constants})
        goal = moves.constant(goal, steps[0])
    goal, first = sum_out_barren(goal)
    if not any(map(has_table, goal.blocks.values())) and not goal.statement.facts:
        return None  # On free factors, what does not split is false.
    if found := with_share(goal, 8, lambda each: _by_cases(each, 0 if is_one_table(each) else 2)):
        return steps + first + found
    goal, local = local_moves(goal)
    goal, second = sum_out_barren(goal)
    found = with_share(goal, 1, _expand)
    return found and steps + first + local + second + found


def _by_cases(goal: Goal, depth: int) -> Steps | None:
    claim = goal.claim(Independence)
    near = component(goal, claim.left)
    blocks = [b for b in goal.blocks.values() if has_table(b) and near & {*b.inputs, *b.heads}]
    tested = {v for block in blocks for v in (*block.inputs, *block.heads)}
    for variable in sorted(claim.given & tested) if depth else ():
        if len(goal.model.states[variable]) <= MOST_CASES:
            proofs = []
            for case in moves.cases(goal, variable):
                proofs.append(by_structure(case) or _by_cases(case, depth - 1))
                if not proofs[-1]:
                    break
            else:
                return [{"rule": "cases", "variable": variable, "proofs": proofs}]
    return None


def _expand(goal: Goal) -> Steps | None:
    claim = goal.claim(Independence)
    side = component(goal, claim.left | claim.right)
    apart = any(
        side.isdisjoint({*b.inputs, *b.heads}) or len(b.heads) > 1 for b in goal.blocks.values()
    )
    sides = [{"side": sorted(side)}, {}] if apart and not is_one_table(goal) else [{}]
    usings = [{}, {"using": usable(goal)}] if usable(goal) else [{}]
    for root in roots_to_try(goal):
        for using in usings:
            for each in sides:
                step = {"rule": "expand", **each, **using, **({"root": root} if root > 1 else {})}
                if closes(goal, [step]):
                    return [step]
    return None
