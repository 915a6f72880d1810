"""The words for the steps that work on a model's factors."""

from pgmsym.explain.format import (
    Item,
    context_of,
    event,
    factors_of,
    joint,
    listed,
    product,
    product_left,
)
from pgmsym.kernel import Goal, TracedStep
from pgmsym.logic import steps
from pgmsym.logic.formulas import Independence
from pgmsym.logic.names import brief, spell, spell_label

EMPTY = "One side of the claim is now empty, and what is known is independent of everything."


def words(traced: TracedStep) -> list[Item]:
    """Say what a step did to the factors."""
    said = _said(traced.step, traced.goal, traced.rest or traced.goal)
    emptied = isinstance(traced.step, steps.Fix | steps.Determine) and traced.rest is None
    return [(text, []) for text in [said, *[EMPTY] * emptied]]


def _said(step: steps.Step, goal: Goal, rest: Goal) -> str:
    match step:
        case steps.SumOut(variables) if any(goal.block(v)[1].heads[1:] for v in variables):
            heads = [x for v in variables for x in goal.block(v)[1].heads]
            return (
                f"Sum out {listed(dict.fromkeys(heads))}. The factors of each chain "
                f"component are a conditional distribution, which sums to 1. That leaves "
                f"{product_left(rest)}."
            )
        case steps.SumOut(variables):
            each = "each is then" if len(variables) > 1 else "it is"
            return (
                f"Sum out {listed(variables)}: {each} only in its own CPD, which sums to 1. That "
                f"leaves {product_left(rest)}."
            )
        case steps.Split(side):
            return _split(goal, set(side))
        case steps.Drop():
            return _drop(rest, step)
        case steps.Fix(variables, str(head)):
            forced = event(variables, context_of(rest))
            return f"The CPD of {spell(head)} allows this context only if {forced}, so fix that."
        case steps.Fix(variables):
            return f"A variable with one state is always in it, so fix {listed(variables)}."
        case steps.Determine(variable):
            return f"{spell(variable)} is a function of what is given, so it is as good as given."
        case steps.WriteOut():
            return f"By the factorization, the joint is {product_left(rest)}."
        case steps.Restrict():
            ranges = (
                f"{spell(name)} over {brief([*map(spell_label, labels)], 8)}"
                for name, labels in rest.model.states.items()
            )
            return f"No other state can occur, so a sum takes {'; '.join(ranges)}."
        case steps.Generalize(variables):
            return (
                f"Put any CPDs in place of those of {listed(variables)}. What holds for all holds "
                "for these."
            )
    return _regroup(goal)


def _regroup(goal: Goal) -> str:
    graph = goal.graph_of("factorizes")
    outside = [v for block in goal.blocks.values() for v in block.heads if v not in graph.adjacency]
    fits = f"lies within one {'family' if graph.arrows else 'clique'} of the graph, as was claimed."
    summed = f"Sum out {listed(outside)}. A sum over a variable merges the factors that hold it."
    return f"{summed} Then each factor {fits}" if outside else f"Each of these factors {fits}"


def _drop(rest: Goal, step: steps.Drop) -> str:
    block, context, variable = rest.block(step.of)[1], context_of(rest), spell(step.variable)
    where = f"With {event(context, context)}, the" if context else "The"
    if len(block.heads) > 1:
        scope = listed(v for i in step.factors[:1] for v in block.factors[i].scope)
        return (
            f"{where} factor on {variable}{scope and ', '}{scope} is the same for each state of "
            f"{variable}, so drop it there."
        )
    return (
        f"{where} CPD of {spell(step.of)} is the same for each state of {variable}, so it is "
        f"{joint([block], context)}."
    )


def _split(goal: Goal, side: set[str]) -> str:
    claim = goal.claim_as(Independence)
    factors = [each for b in goal.blocks.values() for each in factors_of(b, context_of(goal))]
    first = product([name for name, scope in factors if scope & side])
    second = product([name for name, scope in factors if not scope & side])
    shared = f"only what is given ({listed(claim.given)})" if claim.given else "no variable"
    inside, outside = sorted((claim.left, claim.right), key=side.isdisjoint)
    return (
        f"Split this into [{first}] and [{second}]. The first has no {listed(outside)}, the second "
        f"has no {listed(inside)}, and they share {shared}. A product of that shape is an "
        "independence."
    )
