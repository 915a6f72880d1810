"""With no model, find a small joint in which the assumptions hold and the claim fails."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import combinations, islice
from math import prod
from random import Random

from flint import fmpq

from pgmsym.errors import UndefinedError
from pgmsym.graphs.order import topological_order
from pgmsym.graphs.semigraphoids import Triple, mask_of, triple
from pgmsym.kernel import Goal
from pgmsym.logic.formulas import (
    Formula,
    Independence,
    Not,
    Or,
    Relation,
    Structure,
    mentions,
    terms_in,
)
from pgmsym.logic.model import Block, BlockModel, FreeFactor, SparseFactor
from pgmsym.logic.names import variable_of
from pgmsym.logic.steps import Witness
from pgmsym.logic.terms import CONNECTIVES, RELATIONS, Apply, Term, Value, parts_of, subterms
from pgmsym.logic.wellformed import checked_model
from pgmsym.models.core.quantities import symbols_named
from pgmsym.notation.graph import Graph
from pgmsym.provers.attempts import unless_refused, with_budget_fraction
from pgmsym.provers.counterexamples import witnesses
from pgmsym.provers.counterexamples.paths import graphs_against
from pgmsym.provers.counterexamples.points import Point
from pgmsym.provers.independence.implications import require_few, variables_of
from pgmsym.provers.independence.premises import read_definitions
from pgmsym.provers.independence.structure import separations_to_try
from pgmsym.semantics.differences import differences
from pgmsym.semantics.evaluate import ExactEvaluator

Declared = Mapping[str, tuple[int | str, ...]]
Cells = Mapping[tuple[int, ...], fmpq | int]
MOST_TRIED = 40  # Candidates of one kind that go to the kernel.
MOST_CELLS = 256  # A counterexample that is larger stays a network.
SUPPORTS = 150


def _labels(goal: Goal, sizes: Iterable[int]) -> Declared:
    """Each variable's states: the labels that the statement names, and whole numbers besides."""
    claims = (goal.claim, *goal.facts)
    named = [pair for claim in claims for pair in mentions(claim)]
    found = {}
    for name, size in zip(variables_of(goal.statement), sizes, strict=False):
        own = {label for v, label in named if v == name and label is not None}
        spare = [str(i) for i in range(max(size, 2) + len(own)) if str(i) not in own]
        labels = sorted(own.union(spare[: max(0, max(size, 2) - len(own))]))
        found[name] = tuple(
            int(s) if s.isascii() and s.isdigit() and str(int(s[:9])) == s else s for s in labels
        )
    return found


def state_spaces(goal: Goal, thorough: bool) -> Iterator[Declared]:
    """List small state spaces. A variable whose value matters is tried at other numbers too."""
    names = variables_of(goal.statement)
    sizes = [[2] * len(names)]
    if thorough:
        sizes += [[2 + (v == wider) for v in names] for wider in names[::-1]] + [[3] * len(names)]
    spaces = [own for each in sizes for own in _with_values(goal, _labels(goal, each))]
    yield from (own for i, own in enumerate(spaces) if own not in spaces[:i])


def _with_values(goal: Goal, states: Declared) -> Iterator[Declared]:
    claims = (goal.claim, *goal.facts)
    parts = [x for claim in claims for x in terms_in(claim)]
    numeric = sorted({variable_of(x.variable) for x in parts if isinstance(x, Value)})
    named = {pair for claim in claims for pair in mentions(claim)}
    edges = [
        int(x.floor())
        for own in parts
        if getattr(own, "op", "") in RELATIONS
        for x in parts_of(own)
        if isinstance(x, fmpq)
    ]
    pools: list[list[int | str]] = [[-1, 1, 0], [1, 2, 4], [0, 3, -2], ["1/2", 0, "-1/2"]]
    pools += ([x + 1, x - 1, x] for x in edges[:2])
    yield states
    for turn in range(len(pools)) if numeric else ():
        found = dict(states)
        for i, name in enumerate(numeric):
            kept = [s for s in states[name] if (name, str(s)) in named]
            pool = pools[(turn + i * (turn == 2)) % len(pools)]
            spare = [x for x in pool if fmpq(str(x)) not in {fmpq(str(s)) for s in kept}]
            found[name] = tuple(
                sorted([*kept, *spare[: len(states[name]) - len(kept)]], key=lambda s: fmpq(str(s)))
            )
        yield found


def _model(goal: Goal, states: Declared, blocks: Iterable[Block[Term]]) -> BlockModel:
    labels = {name: tuple(map(str, own)) for name, own in states.items()}
    symbols = dict.fromkeys(sorted(symbols_named((goal.claim, *goal.facts))), ())
    return checked_model(
        BlockModel(labels, frozenset(), symbols, dict(enumerate(blocks)), {}, states)
    )


def free_joint(goal: Goal, states: Declared) -> BlockModel:
    """Make the model of every distribution on some states."""
    return _model(goal, states, [Block(tuple(states), (FreeFactor(tuple(states)),))])


def with_model(goal: Goal, model: BlockModel) -> Goal:
    """Give a model to a goal that has none."""
    return Goal.start(replace(goal.statement, model=model), goal.work)


def at_joint(
    goal: Goal, rows: Mapping[tuple[int, ...], Term], states: Declared, values: Mapping[str, Term]
) -> Witness | None:
    """Give the witness, if this table is one. A symbol that has no value is 2."""
    goal.work.spend(len(rows), "reading a table")
    table = SparseFactor(tuple(states), rows, fmpq(0))
    model = _model(goal, states, [Block(tuple(states), (table,))])
    point = Point({name: values.get(name, fmpq(2)) for name in model.symbols})
    found = witnesses.witness_at(with_model(goal, model), point)
    return found and replace(found, model=model)


def _try_joint(
    goal: Goal,
    cells: Cells,
    states: Declared | None = None,
    values: Mapping[str, Term] | None = None,
) -> Witness | None:
    states = states or _labels(goal, (1 + max(column) for column in zip(*cells, strict=True)))
    total = sum(cells.values(), fmpq(0))
    rows = {cell: fmpq(weight) / total for cell, weight in sorted(cells.items())}
    return at_joint(goal, rows, states, values or {})


def _independences(claim: Formula, goal: Goal) -> list[Independence]:
    """Those that the claim implies. It fails if one of them does."""
    match claim:
        case Independence():
            return [claim]
        case Structure(_, graph):
            return list(separations_to_try(graph, goal.work))
    return []


def _holding(goal: Goal) -> list[Independence]:
    claim = goal.claim
    facts = [*read_definitions(goal)[0].facts]
    facts += [claim.denied] if isinstance(claim, Not) else []
    return [each for fact in facts for each in _independences(fact, goal)]


def among_known(goal: Goal) -> Witness | None:
    from pgmsym.provers.counterexamples import known

    statement, variables = goal.statement, variables_of(goal.statement)
    require_few(variables)
    if not variables:
        return _try_joint(goal, {(0,): 1, (1,): 1}, {"A": (0, 1)})

    def encode(claims: Iterable[Independence]) -> list[Triple]:
        sets = ((s.left, s.right, s.observed) for s in claims)
        return [triple(*(mask_of(names, variables) for names in each)) for each in sets]

    denied = [x.denied for x in goal.facts if isinstance(x, Not)]
    denied += statement.claim.parts if isinstance(statement.claim, Or) else ()
    failing = [own for x in denied if (own := encode(_independences(x, goal)))]
    if isinstance(statement.claim, Independence | Structure):
        failing.append(encode(_independences(statement.claim, goal)))
    holding = encode(each for each in _holding(goal) if not each.context)
    found = known.candidates(len(variables), statement.positive, holding, failing)
    tried = (_try_joint(goal, cells) for cells in islice(found, MOST_TRIED))
    return next(filter(None, tried), None)


def _network(goal: Goal, states: Declared, graph: Graph) -> BlockModel:
    if graph.lines:
        return _model(goal, states, [Block(tuple(states), tuple(map(FreeFactor, graph.lines)))])
    scopes = ((*sorted(graph.parents(v)), v) for v in topological_order(graph))
    return _model(goal, states, (Block(scope[-1:], (FreeFactor(scope),)) for scope in scopes))


def _as_joint(goal: Goal, network: BlockModel, witness: Witness) -> Witness:
    """Give the same counterexample cell by cell, if that is small and there is work left for it."""

    def by_cells(goal: Goal) -> Witness | None:
        model = Point(witness.values, {(t.block, t.factor): t.by for t in witness.tables}).of(
            network
        )
        cells = ExactEvaluator(model, goal.work).weights(list(model.states), {})[0].cells
        return _try_joint(goal, cells, network.declared, witness.values)

    is_small = prod(map(len, network.states.values())) <= MOST_CELLS
    return (is_small and with_budget_fraction(goal, 1, by_cells)) or replace(witness, model=network)


def along_a_path(goal: Goal) -> Witness | None:
    variables, holding = variables_of(goal.statement), _holding(goal)
    require_few(variables)
    states = _labels(goal, [2] * len(variables))
    claims = _independences(goal.claim, goal)
    graphs = (x for claim in claims for x in graphs_against(claim, holding, variables, goal.work))
    for graph in islice(graphs, MOST_TRIED):
        network = _network(goal, states, graph)
        if found := witnesses.on_a_trail(with_model(goal, network), seed=0):
            return _as_joint(goal, network, found)
    return None


def at_random(goal: Goal, seed: int) -> Witness | None:
    """Joints on a few cells, and networks with small fractions, with two states and then three."""
    variables, random = variables_of(goal.statement), Random(seed)
    require_few(variables)
    claims = (goal.claim, *goal.facts)
    plain = all(isinstance(each, Independence) and not each.context for each in claims)
    if plain and len(variables) <= 4 and not goal.statement.positive:
        return None  # Those that are known have every structure on four variables.
    spaces = (_labels(goal, [size] * len(variables)) for size in ((2, 3) if variables else ()))
    for states in (own for each in spaces for own in _with_values(goal, each)):
        for search in (_on_networks, _on_supports):
            attempt = partial(search, states=states, random=random)
            if found := with_budget_fraction(goal, 3, attempt):
                return found
    return None


def require_meaning(goal: Goal) -> None:
    """What has no value on a free joint with states to spare has none on any joint."""
    claim, model = goal.claim, goal.statement.model
    variables = variables_of(goal.statement)
    if model is None and len(variables) <= 3 and not any(map(_turns_on_values, terms_in(claim))):
        labels = {label for _, label in mentions(claim) if label is not None}
        states = _labels(goal, [len(labels) + 2] * len(variables))
        arrows = list(combinations(variables, 2))
        model = _network(goal, states, Graph(nodes=variables, arrows=arrows))
    if isinstance(claim, Relation) and model is not None:
        found = differences(ExactEvaluator(model, goal.work), claim)
        if unless_refused(lambda: all(each.value is None for each in found)):
            raise UndefinedError("the claim is defined nowhere")


def _turns_on_values(term: Term) -> bool:
    """Say whether a term may be undefined, or an event null, for only some real values."""
    if not isinstance(term, Apply) or term.op in ("add", "mul", "neg", *CONNECTIVES):
        return False
    parts = (x for each in term.operands[term.op == "div" :] for x in subterms(each))
    return any(isinstance(x, Value) for x in parts)


def _on_supports(goal: Goal, states: Declared, random: Random) -> Witness | None:
    for attempt in range(0 if goal.statement.positive else SUPPORTS):
        sizes = [len(each) for each in states.values()]
        cells = (tuple(map(random.randrange, sizes)) for _ in range(2 + attempt % 7))
        if found := _try_joint(goal, dict.fromkeys(cells, 1), states):
            return found
    return None


def _on_networks(goal: Goal, states: Declared, random: Random) -> Witness | None:
    """An edge joins two variables unless an assumption parts them."""
    holding = (each for each in _holding(goal) if not each.context)
    apart = {frozenset((a, b)) for each in holding for a in each.left for b in each.right}
    for _ in range(6):
        order = random.sample(list(states), len(states))
        arrows = [pair for pair in combinations(order, 2) if frozenset(pair) not in apart]
        network = _network(goal, states, Graph(nodes=order, arrows=arrows))
        start, seed = with_model(goal, network), random.getrandbits(32)
        if found := witnesses.at_small_fractions(start, seed, range(1, 9)):
            return _as_joint(goal, network, found)
    return None
