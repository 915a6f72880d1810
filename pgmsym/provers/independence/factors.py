"""Simplify the list of factors by steps that each need only a local check."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from pgmsym.graphs.order import reach
from pgmsym.kernel import Goal
from pgmsym.logic.formulas import TRUE, Independence, mentions
from pgmsym.logic.model import Block, SparseFactor
from pgmsym.logic.steps import Determine, Drop, Fix, Step, SumOut
from pgmsym.logic.terms import Term
from pgmsym.provers.attempts import Steps, try_step, with_budget_fraction
from pgmsym.semantics.evaluate import pieces_of, scope_of


def sum_out_barren(goal: Goal) -> tuple[Goal, Steps]:
    """Sum out, leaves first, each block that neither the claim nor another block mentions."""
    if goal.claim is TRUE:
        return goal, []
    named = dict(mentions(goal.claim))
    states = {} if goal.statement.any_states else goal.model.states
    fixed = (v for v, label in named.items() if label is not None)
    constants = {v for v in fixed if len(states.get(v, ())) == 1}
    uses = Counter(v for block in goal.blocks.values() for v in block.inputs)
    heads = []
    for block in reversed(list(goal.blocks.values())):
        if all(v in constants or not (v in named or uses[v]) for v in block.heads):
            heads.append(block.heads[0])
            for v in block.inputs:
                uses[v] -= 1
    step = SumOut(tuple(heads))
    left = try_step(goal, step) if heads else None
    return (left, [step]) if left else (goal, [])


def observed(goal: Goal) -> frozenset[str]:
    return goal.claim.observed if isinstance(goal.claim, Independence) else frozenset()


def joined_to(goal: Goal, start: Iterable[str]) -> set[str]:
    """Find what the factors join to the start, other than through what is observed."""
    fixed = observed(goal)
    scopes = dict(enumerate(scope_of(each) - fixed for each in pieces_of(goal.blocks.values())))
    holding = defaultdict(list)
    for i, scope in scopes.items():
        for v in scope:
            holding[v].append(i)
    return reach(start, lambda v: [u for i in holding[v] for u in scopes.pop(i, ())])


def is_one_table(goal: Goal) -> bool:
    """A joint given cell by cell has no structure to use."""
    return [(len(b.heads) > 1, len(b.factors)) for b in goal.blocks.values()] == [(True, 1)]


def local_steps(goal: Goal) -> tuple[Goal, Steps]:
    """Take every drop and determination that the kernel allows, once hidden variables are fixed."""
    steps: Steps = []
    if is_one_table(goal):
        return goal, steps
    hidden = goal.model.hidden if goal.context else frozenset()
    for block in reversed([b for b in goal.blocks.values() if hidden & b.inputs and b.tables]):
        for name in sorted(hidden & block.inputs) if block.heads[0] in goal.context else ():
            step: Step = Fix((name,), block.heads[0])
            if name not in goal.context and (left := try_step(goal, step)):
                goal = left
                steps.append(step)
    for number in [n for n, block in goal.blocks.items() if block.tables]:  # Parents first.
        for step in _candidates(goal, goal.blocks[number]):
            if left := with_budget_fraction(goal, 8, partial(try_step, step=step)):
                goal = replace(left, work=goal.work)
                steps.append(step)
            if goal.claim is TRUE:
                return goal, steps
    return goal, steps


def _candidates(goal: Goal, block: Block[Term]) -> Iterator[Step]:
    fixed, head = observed(goal), block.heads[0]
    holding = defaultdict(list)
    for i, factor in enumerate(block.factors):
        for v in factor.scope:
            if v not in fixed and (v,) != block.heads and isinstance(factor, SparseFactor):
                holding[v].append(i)
    for v, chosen in holding.items():
        for factors in [chosen] if len(block.heads) == 1 else [[i] for i in chosen]:
            yield Drop(head, tuple(factors), v)
    if len(block.heads) == 1 and head not in fixed and isinstance(goal.claim, Independence):
        yield Determine(head)
