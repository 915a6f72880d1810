"""Simplify the list of factors by moves that each need only a local check."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from pgmsym.graphs.order import reach
from pgmsym.kernel.data import Json
from pgmsym.kernel.goal import Goal
from pgmsym.kernel.model import Block, Sparse
from pgmsym.kernel.statement import Factorizes, Independence
from pgmsym.provers.attempts import Steps, moved, with_share


def sum_out_barren(goal: Goal) -> tuple[Goal, Steps]:
    """Sum out, leaves first, each block that neither the claim nor another block mentions."""
    claim, states = goal.statement.claim, goal.model.states
    named = (
        set(claim.graph.nodes)
        if isinstance(claim, Factorizes)
        else goal.claim(Independence).variables
    )
    constants = {v for v in goal.context if len(states[v]) == 1}
    uses = Counter(v for block in goal.blocks.values() for v in block.inputs)
    heads = []
    for block in reversed(list(goal.blocks.values())):
        if all(v in constants or not (v in named or uses[v]) for v in block.heads):
            heads.append(block.heads[0])
            for v in block.inputs:
                uses[v] -= 1
    step = {"rule": "sum_out", "variables": heads}
    after = moved(goal, step) if heads else None
    return (after, [step]) if after else (goal, [])


def known(goal: Goal) -> frozenset[str]:
    claim = goal.statement.claim
    return claim.given.union(claim.context) if isinstance(claim, Independence) else frozenset()


def component(goal: Goal, start: Iterable[str]) -> set[str]:
    """What the factors join to the start, other than through what is given or fixed."""
    fixed = known(goal)
    scopes = dict(enumerate(scope - fixed for scope in goal.pieces()))
    holding = defaultdict(list)
    for i, scope in scopes.items():
        for v in scope:
            holding[v].append(i)
    return reach(start, lambda v: [u for i in holding[v] for u in scopes.pop(i, ())])


def has_table(block: Block) -> bool:
    return any(isinstance(factor, Sparse) for factor in block.factors)


def is_one_table(goal: Goal) -> bool:
    """A joint given cell by cell has no structure to use."""
    return [(len(b.heads) > 1, len(b.factors)) for b in goal.blocks.values()] == [(True, 1)]


def local_moves(goal: Goal) -> tuple[Goal, Steps]:
    """Every drop and determination that the kernel allows, once hidden variables are forced."""
    steps: Steps = []
    if is_one_table(goal):
        return goal, steps
    hidden = goal.model.hidden if goal.context else frozenset()
    for block in reversed([b for b in goal.blocks.values() if hidden & b.inputs and has_table(b)]):
        for name in sorted(hidden & block.inputs) if block.heads[0] in goal.context else ():
            step = {"rule": "forced", "of": block.heads[0], "factor": 0, "variable": name}
            if after := moved(goal, step):
                goal = after
                steps.append(step)
    for number in [n for n, block in goal.blocks.items() if has_table(block)]:  # Parents first.
        for step in _candidates(goal, goal.blocks[number]):
            after = with_share(goal, 8, lambda each, step=step: moved(each, step))  # type: ignore[misc]
            if after is not None:
                goal = Goal(after.statement, after.blocks, goal.work)
                steps.append(step)
    return goal, steps


def _candidates(goal: Goal, block: Block) -> Iterator[Json]:
    fixed, head = known(goal), block.heads[0]
    holding = defaultdict(list)
    for i, factor in enumerate(block.factors):
        for v in factor.scope:
            if v not in fixed and (v,) != block.heads and isinstance(factor, Sparse):
                holding[v].append(i)
    for v, chosen in holding.items():
        for factors in [chosen] if len(block.heads) == 1 else [[i] for i in chosen]:
            yield {"rule": "drop", "of": head, "factors": factors, "variable": v}
    if (
        len(block.heads) == 1
        and head not in fixed
        and isinstance(goal.statement.claim, Independence)
    ):
        yield {"rule": "determine", "variable": head}
