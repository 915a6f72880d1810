"""The independences that one fact gives at once."""

from collections.abc import Iterator
from itertools import combinations

from pgmsym.kernel.goal import Goal, gives
from pgmsym.kernel.marginals import Marginals, combine
from pgmsym.kernel.statement import Factorizes, IMap, Independence, Relation, Statement
from pgmsym.kernel.structure import free_network
from pgmsym.kernel.syntax import parts
from pgmsym.provers.attempts import Steps, closes, moved, unless_refused
from pgmsym.provers.independence import by_structure
from pgmsym.provers.writing import have, independence_data


def from_one_fact(goal: Goal) -> Steps | None:
    claim, facts = goal.claim(Independence), goal.statement.facts
    for i, fact in enumerate(facts):
        if gives(fact, claim, goal.work):
            named = isinstance(fact, Independence) and fact.variables != claim.variables
            if not named:
                return [{"rule": "assumption", "fact": i}]
            if closes(goal, [step := {"rule": "decomposition", "facts": [i]}]):
                return [step]
    whole = Independence(claim.left, claim.right, claim.given.union(claim.context))
    for i, fact in enumerate(facts):
        if isinstance(fact, IMap) and gives(fact, whole, goal.work):
            lemma = have(whole, [{"rule": "assumption", "fact": i}])
            return [lemma, {"rule": "specialize", "facts": [len(facts)]}]
        if isinstance(fact, Factorizes) and claim.variables <= set(fact.graph.nodes):
            model = free_network(fact.graph, claim.context, goal.work)
            if steps := by_structure(Goal.start(Statement(model, claim, (), False), goal.work)):
                return [{"rule": "write_out", "fact": i, "proof": steps}]
        elif isinstance(fact, Relation) and closes(goal, [{"rule": "definition", "fact": i}]):
            return [{"rule": "definition", "fact": i}]
    return None


def read_definitions(goal: Goal) -> tuple[Goal, Steps]:
    """Add, as a lemma, each independence or factorization that an assumed identity spells out."""
    steps: Steps = []
    for i, fact in enumerate(goal.statement.facts):
        for claim in _spelled(fact, goal) if isinstance(fact, Relation) and fact.op == "=" else ():
            step = {"rule": "have", "claim": claim, "proof": [{"rule": "definition", "fact": i}]}
            if after := moved(goal, step):
                if after.statement.facts[-1] not in goal.statement.facts:
                    goal, steps = after, [*steps, step]
                break
    return goal, steps


def _spelled(fact: Relation, goal: Goal) -> Iterator[object]:
    marginals = Marginals([], False, goal.work)
    terms = unless_refused(lambda: marginals.read(fact.difference, {})[0])
    if not terms or len(terms) != 2:
        return
    powers = combine([(terms[0].powers, 1), (terms[1].powers, -1)])
    whole = frozenset().union(*powers)
    context = {name: tag for name, tag in whole if isinstance(tag, str)}
    sets = [
        (frozenset(v for v, _ in m) - context.keys(), k * powers.get(whole, 0))
        for m, k in powers.items()
    ]
    below = sorted((names for names, k in sets for _ in range(int(-k.p))), key=sorted)
    for a, b in combinations(below, 2) if len(below) == 2 else ():
        if a - b and b - a:
            yield independence_data(Independence(a - b, b - a, a & b, context))
    conditionals = [
        p for side in (fact.left, fact.right) for p in parts(side) if p[0] == "P" and len(p[1]) == 1
    ]
    arrows = sorted({(parent, p[1][0][0]) for p in conditionals for parent, _ in p[2]})
    graph = {"nodes": sorted({v for v, _ in whole}), "arrows": list(map(list, arrows)), "lines": []}
    yield {"kind": "factorizes", "graph": graph}
