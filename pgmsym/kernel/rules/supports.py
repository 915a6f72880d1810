"""The rule that leaves out the states that cannot occur, so that the rest can be counted."""

from pgmsym.errors import require
from pgmsym.kernel.goal import Goal, Reduction
from pgmsym.logic.certificate import Statement
from pgmsym.logic.formulas import (
    ignores_null_states,
    named_states,
    supported_on,
    terms_in,
)
from pgmsym.logic.model import Block, BlockModel, FreeFactor
from pgmsym.logic.steps import Restrict
from pgmsym.logic.terms import Symbol, Term
from pgmsym.logic.wellformed import checked_model


def restrict(goal: Goal, step: Restrict) -> Reduction:
    require(goal.statement.model is None, "this rule is for a claim with no model")
    facts = tuple(map(goal.fact, step.using))
    every = (goal.claim, *facts)
    goal.work.spend(sum(1 for each in every for _ in terms_in(each)), "listing states")
    require(all(map(ignores_null_states, every)), "a state that cannot occur may matter")
    states, each_fact = named_states(every), (named_states([fact]).items() for fact in facts)
    pairs = zip(facts, each_fact, strict=True)
    closed = {v for fact, own in pairs for v, labels in own if fact == supported_on(v, labels)}
    require(closed == states.keys(), "a variable may have other states")
    names = tuple(states)
    goal.work.spend(len(names) ** 2, "listing states")
    blocks = (Block[Term]((v,), (FreeFactor(names[: i + 1]),)) for i, v in enumerate(names))
    symbols = {x.name: () for each in every for x in terms_in(each) if isinstance(x, Symbol)}
    model = checked_model(BlockModel(states, frozenset(), symbols, dict(enumerate(blocks))))
    return Reduction(Goal.start(Statement(model, goal.claim, facts), goal.work))
