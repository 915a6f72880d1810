"""With no model, find a small joint in which the assumptions hold and the claim fails."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import combinations, islice
from math import prod
from random import Random

from flint import fmpq

from pgmsym.errors import UndefinedError
from pgmsym.graphs.order import topological_order
from pgmsym.graphs.semigraphoids import Triple, mask_of, triple
from pgmsym.kernel.arithmetic import Place
from pgmsym.kernel.data import Json
from pgmsym.kernel.facts import cells_of
from pgmsym.kernel.goal import Goal
from pgmsym.kernel.law import Law
from pgmsym.kernel.model import read_model
from pgmsym.kernel.statement import (
    Claim,
    Dependence,
    Factorizes,
    IMap,
    Independence,
    Relation,
    mentions,
)
from pgmsym.kernel.witness import instantiate
from pgmsym.notation.graph import Graph
from pgmsym.provers import witnesses
from pgmsym.provers.attempts import unless_refused, with_share
from pgmsym.provers.failures import separations_to_try
from pgmsym.provers.implications import require_few, variables_of
from pgmsym.provers.paths import graphs_against
from pgmsym.provers.points import Point
from pgmsym.provers.premises import read_definitions

Cells = Mapping[tuple[int, ...], fmpq | int]
MOST_TRIED = 40  # Candidates of one kind that go to the kernel.
MOST_CELLS = 256  # A counterexample that is larger stays a network.
SUPPORTS = 150


def _labels(goal: Goal, sizes: Iterable[int]) -> dict[str, list[int | str]]:
    """Each variable's states: the labels that the statement names, and whole numbers besides."""
    claims = (goal.statement.claim, *goal.statement.facts)
    named = [pair for claim in claims for pair in mentions(claim)]
    found = {}
    for name, size in zip(variables_of(goal.statement), sizes, strict=False):
        own = {label for v, label in named if v == name and label is not None}
        spare = [str(i) for i in range(max(size, 2) + len(own)) if str(i) not in own]
        labels = sorted(own.union(spare[: max(0, max(size, 2) - len(own))]))
        found[name] = [
            int(s) if s.isascii() and s.isdigit() and str(int(s[:9])) == s else s for s in labels
        ]
    return found


def _model_data(states: Mapping[str, list[int | str]], blocks: list[Json]) -> Json:
    variables = [{"name": name, "states": labels} for name, labels in states.items()]
    return {
        "kind": "discrete",
        "variables": variables,
        "hidden": [],
        "symbols": {},
        "blocks": blocks,
    }


def _with_model(goal: Goal, data: Json) -> Goal:
    return Goal.start(replace(goal.statement, model=read_model(data, goal.work)), goal.work)


def _try_joint(
    goal: Goal, cells: Cells, states: Mapping[str, list[int | str]] | None = None
) -> Json | None:
    states = states or _labels(goal, (1 + max(column) for column in zip(*cells, strict=True)))
    total = sum(cells.values(), fmpq(0))
    rows = [[*cell, str(weight / total)] for cell, weight in sorted(cells.items())]
    factor = {"scope": list(states), "rows": rows, "default": "0"}
    data = _model_data(states, [{"heads": list(states), "factors": [factor]}])
    found = witnesses.witness_at(_with_model(goal, data), Point())
    return found and {"model": data, **found}


def _independences(claim: Claim, goal: Goal) -> list[Independence]:
    """Those that the claim implies. It fails if one of them does."""
    match claim:
        case Independence():
            return [claim]
        case Factorizes(graph) | IMap(graph):
            return list(separations_to_try(graph, goal.work))
    return []


def _holding(goal: Goal) -> list[Independence]:
    claim = goal.statement.claim
    facts = [
        *read_definitions(goal)[0].statement.facts,
        *([claim.denied] if isinstance(claim, Dependence) else []),
    ]
    return [each for fact in facts for each in _independences(fact, goal)]


def from_the_stock(goal: Goal) -> Json | None:
    from pgmsym.provers import stock

    statement, variables = goal.statement, variables_of(goal.statement)
    require_few(variables)
    if not variables:
        return _try_joint(goal, {(0,): 1, (1,): 1}, {"A": [0, 1]})

    def encode(claims: Iterable[Independence]) -> list[Triple]:
        sets = ((s.left, s.right, s.given.union(s.context)) for s in claims)
        return [triple(*(mask_of(names, variables) for names in each)) for each in sets]

    failing = [encode([fact.denied]) for fact in statement.facts if isinstance(fact, Dependence)]
    if not isinstance(statement.claim, Dependence | Relation):
        failing.append(encode(_independences(statement.claim, goal)))
    holding = encode(each for each in _holding(goal) if not each.context)
    found = stock.candidates(len(variables), statement.positive, holding, failing)
    return next(
        filter(None, (_try_joint(goal, cells) for cells in islice(found, MOST_TRIED))), None
    )


def _network(states: Mapping[str, list[int | str]], graph: Graph) -> Json:
    if graph.lines:
        factors = [{"scope": list(line), "free": True} for line in graph.lines]
        return _model_data(states, [{"heads": list(states), "factors": factors}])
    scopes = ([*sorted(graph.parents(v)), v] for v in topological_order(graph))
    return _model_data(
        states, [{"heads": s[-1:], "factors": [{"scope": s, "free": True}]} for s in scopes]
    )


def _as_joint(goal: Goal, data: Json, witness: Json) -> Json:
    """The same counterexample cell by cell, if that is small."""
    states = {each["name"]: each["states"] for each in data["variables"]}
    if prod(map(len, states.values())) <= MOST_CELLS:
        model = instantiate(read_model(data, goal.work), {}, witness.get("tables", []), goal.work)
        if found := _try_joint(
            goal, Law(model, goal.work).weights(list(states), {})[0].cells, states
        ):
            return found
    return {"model": data, **witness}


def along_a_path(goal: Goal) -> Json | None:
    variables, holding = variables_of(goal.statement), _holding(goal)
    require_few(variables)
    states = _labels(goal, [2] * len(variables))
    claims = _independences(goal.statement.claim, goal)
    graphs = (
        graph for claim in claims for graph in graphs_against(claim, holding, variables, goal.work)
    )
    for graph in islice(graphs, MOST_TRIED):
        data = _network(states, graph)
        if found := witnesses.on_a_trail(_with_model(goal, data), seed=0):
            return _as_joint(goal, data, found)
    return None


def at_random(goal: Goal, seed: int) -> Json | None:
    """Joints on a few cells, and networks with small fractions, with two states and then three."""
    variables, random = variables_of(goal.statement), Random(seed)
    require_few(variables)
    claims = (goal.statement.claim, *goal.statement.facts)
    plain = all(isinstance(each, Independence) and not each.context for each in claims)
    if plain and len(variables) <= 4 and not goal.statement.positive:
        return None  # The stock has every structure on four variables.
    for size in (2, 3) if variables else ():
        states = _labels(goal, [size] * len(variables))
        for search in (_on_networks, _on_supports):
            if found := with_share(goal, 3, lambda each, s=search, st=states: s(each, st, random)):  # type: ignore[misc]
                return found
    return None


def require_meaning(goal: Goal) -> None:
    """What has no value on a free joint with states to spare has none on any joint."""
    claim, variables = goal.statement.claim, variables_of(goal.statement)
    if isinstance(claim, Relation) and len(variables) <= 3:
        labels = {label for _, label in mentions(claim) if label is not None}
        states = _labels(goal, [len(labels) + 2] * len(variables))
        arrows = list(combinations(variables, 2))
        law = Law(
            read_model(_network(states, Graph(nodes=variables, arrows=arrows)), goal.work),
            goal.work,
        )
        values = (
            law.reading().value(claim.difference, Place(cell)) for cell in cells_of(claim, law)
        )
        if unless_refused(lambda: all(value is None for value in values)):
            raise UndefinedError("the claim is defined nowhere")


def _on_supports(goal: Goal, states: Mapping[str, list[int | str]], random: Random) -> Json | None:
    for attempt in range(0 if goal.statement.positive else SUPPORTS):
        cells = (
            tuple(random.randrange(len(each)) for each in states.values())
            for _ in range(2 + attempt % 7)
        )
        if found := _try_joint(goal, dict.fromkeys(cells, 1), states):
            return found
    return None


def _on_networks(goal: Goal, states: Mapping[str, list[int | str]], random: Random) -> Json | None:
    """An edge joins two variables unless an assumption parts them."""
    apart = {
        frozenset((a, b)) for s in _holding(goal) if not s.context for a in s.left for b in s.right
    }
    for _ in range(6):
        order = random.sample(list(states), len(states))
        arrows = [
            (a, b) for i, b in enumerate(order) for a in order[:i] if frozenset((a, b)) not in apart
        ]
        data = _network(states, Graph(nodes=order, arrows=arrows))
        if found := witnesses.at_small_fractions(
            _with_model(goal, data), random.getrandbits(32), range(1, 9)
        ):
            return _as_joint(goal, data, found)
    return None
