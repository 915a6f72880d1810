"""The independences that one fact gives at once."""

from collections.abc import Iterator
from itertools import combinations

from pgmsym.errors import InputError
from pgmsym.kernel import Goal
from pgmsym.logic.formulas import Formula, Independence, Relation, Structure
from pgmsym.logic.graph import MixedGraph
from pgmsym.logic.steps import Assumption, Definition, Have, WriteOut
from pgmsym.logic.terms import probabilities_in
from pgmsym.provers.attempts import Steps, kernel_accepts, try_step, unless_refused
from pgmsym.provers.independence.model import by_splitting
from pgmsym.semantics.marginals import MarginalAlgebra, add_up
from pgmsym.semantics.separation import entails
from pgmsym.work import Work


def states_outright(fact: Formula, wanted: Independence, work: Work) -> bool:
    """Say whether a fact gives an independence with the same condition, so by decomposition."""
    if isinstance(fact, Independence):
        is_alike = fact.given == wanted.given and fact.context == wanted.context
        return is_alike and entails(fact, wanted, work)
    return not wanted.context and entails(fact, wanted, work)


def from_one_fact(goal: Goal) -> Steps | None:
    claim, facts = goal.claim_as(Independence), goal.facts
    for i, fact in enumerate(facts):
        if states_outright(fact, claim, goal.work):
            return [Assumption(i)]
    for i, fact in enumerate(facts):
        if isinstance(fact, Structure) and entails(fact, claim, goal.work):
            whole = Independence(claim.left, claim.right, claim.observed)
            return [Have(whole, (Assumption(i),)), Assumption(len(facts))]
        if isinstance(fact, Structure) and (free := try_step(goal, WriteOut(i))):
            if steps := by_splitting(free):
                return [WriteOut(i), *steps]
        elif isinstance(fact, Relation) and kernel_accepts(goal, [Definition(i)]):
            return [Definition(i)]
    return None


def read_definitions(goal: Goal) -> tuple[Goal, Steps]:
    """Add, as a lemma, each independence or factorization that an assumed identity spells out."""
    steps: Steps = []
    for i, fact in enumerate(goal.facts):
        for claim in _spelled(fact, goal) if isinstance(fact, Relation) and fact.op == "=" else ():
            if left := try_step(goal, step := Have(claim, (Definition(i),))):
                if claim not in goal.facts:
                    goal, steps = left, [*steps, step]
                break
    return goal, steps


def _spelled(fact: Relation, goal: Goal) -> Iterator[Formula]:
    algebra = MarginalAlgebra([], False, goal.work)
    terms = unless_refused(lambda: algebra.expand(fact.difference, {})[0])
    if not terms or len(terms) != 2:
        return
    powers = add_up([(terms[0].powers, 1), (terms[1].powers, -1)])
    whole = frozenset().union(*powers)
    context = {name: tag for name, tag in whole if isinstance(tag, str)}
    sign = powers.get(whole, 0)
    sets = [(frozenset(v for v, _ in m) - context.keys(), k * sign) for m, k in powers.items()]
    below = sorted((names for names, k in sets for _ in range(int(-k.p))), key=sorted)
    for a, b in combinations(below, 2) if len(below) == 2 else ():
        if a - b and b - a:
            yield Independence(a - b, b - a, a & b, context)
    conditionals = [p for p in probabilities_in(fact.difference) if len(p.event) == 1]
    arrows = {(parent, p.event[0][0]) for p in conditionals for parent, _ in p.condition}
    try:
        graph = MixedGraph({v for v, _ in whole}, arrows)
    except InputError:  # Two of its conditionals make a cycle.
        return
    yield Structure("factorizes", graph)
