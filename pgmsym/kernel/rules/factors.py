"""The rules on a model's factors. Each needs only a local check, so proofs have linear size."""

from collections import Counter
from dataclasses import replace
from math import prod

from pgmsym.errors import CertificateError, require
from pgmsym.jsondata import position
from pgmsym.kernel.goal import CLOSED, Goal, Reduction
from pgmsym.logic.certificate import Statement
from pgmsym.logic.formulas import Independence, Structure, intervenes, mentions, terms_in
from pgmsym.logic.graph import parents_first
from pgmsym.logic.model import Block, BlockModel, FreeFactor, Labels, SparseFactor
from pgmsym.logic.steps import (
    Determine,
    Drop,
    EachState,
    Fix,
    Generalize,
    Regroup,
    Split,
    SumOut,
    WriteOut,
)
from pgmsym.logic.terms import Symbol, Term
from pgmsym.logic.wellformed import require_formula
from pgmsym.semantics.evaluate import ExactEvaluator, pieces_of, scope_of
from pgmsym.semantics.local import components
from pgmsym.semantics.separation import is_clique, maximal_cliques
from pgmsym.semantics.tables import multiply_all


def _named(goal: Goal) -> frozenset[str]:
    """Find the variables of a claim that is read from the goal's own blocks."""
    if isinstance(goal.claim, Independence):
        return goal.claim.variables
    return frozenset(goal.graph_of("factorizes").nodes)


def sum_out(goal: Goal, step: SumOut) -> Reduction:
    named, blocks = _named(goal), dict(goal.blocks)
    fixed = dict(goal.claim.context) if isinstance(goal.claim, Independence) else {}
    goal.work.spend(len(blocks), "summing out")
    uses = Counter(v for block in blocks.values() for v in block.inputs)
    for name in step.variables:
        number, block = goal.block(name)
        require(blocks.pop(number, None), f"the block of {name!r} is summed out twice")
        for head in block.heads:
            if not (head in fixed and len(goal.model.states[head]) == 1):
                require(head not in named, f"{head!r} is in the claim, so cannot be summed out")
                require(not uses[head], f"{head!r} is in another factor, so cannot be summed out")
        for v in block.inputs:
            uses[v] -= 1
    return Reduction(Goal(goal.statement, blocks, goal.work))


def require_cut(goal: Goal, side: frozenset[str]) -> None:
    """Check that no factor joins the side to the rest, other than through what is observed."""
    observed = goal.claim_as(Independence).observed
    require(goal.statement.model, "this rule needs a model")
    require(side.isdisjoint(observed), "a side holds a variable that is observed")
    pieces = pieces_of(goal.blocks.values())
    goal.work.spend(len(pieces), "splitting the factors")
    for scope in map(scope_of, pieces):
        require(scope.isdisjoint(side) or scope - observed <= side, "a factor lies on both sides")


def split(goal: Goal, step: Split) -> Reduction:
    """Both sides of the independence's equation are f g (Σf) (Σg)."""
    (x, y, _), side = goal.claim_as(Independence).sets, frozenset(step.side)
    require((x | y) & side in (x, y), "the sides do not part X from Y")
    require_cut(goal, side)
    return CLOSED


def drop(goal: Goal, step: Drop) -> Reduction:
    _named(goal)
    (number, block), variable, context = goal.block(step.of), step.variable, goal.context
    picked = {position(i, len(block.factors), "a factor") for i in step.factors}
    require(variable not in context, f"{variable!r} is already fixed")
    if block.inputs:  # The block's sum runs over every state of its heads, fixed or not.
        context = {v: i for v, i in context.items() if v not in block.heads}
    evaluator, factors = ExactEvaluator(goal.model, goal.work), list(block.factors)
    tables = (evaluator.table(block, factors[i], evaluator.domains(context)) for i in picked)
    if variable in (table := multiply_all(tables, goal.work)).scope:
        at, size = table.scope.index(variable), len(goal.model.states[variable])
        for cell, x in table.cells.items():  # Zeros are not listed, so go right round the states.
            following = (*cell[:at], (cell[at] + 1) % size, *cell[at + 1 :])
            same = following in table.cells and not table.cells[following] - x
            require(same, f"the table of {step.of!r} depends on {variable!r}")
    for i in picked:
        if not isinstance(factor := factors[i], SparseFactor) or variable not in factor.scope:
            raise CertificateError(f"{variable!r} can only be dropped from a table that holds it")
        at = factor.scope.index(variable)
        rows = {c[:at] + c[at + 1 :]: x for c, x in factor.rows.items() if c[at] == 0}
        factors[i] = SparseFactor(factor.scope[:at] + factor.scope[at + 1 :], rows, factor.default)
    goal.work.spend(len(goal.blocks) // 64, "dropping a variable")
    statement, hidden = goal.statement, goal.model.hidden
    if variable in hidden and not hidden.isdisjoint(goal.context):
        # A zero of the new factor is a zero only in this context, of which positivity says nothing.
        statement = replace(statement, positive=False)
    blocks = {**goal.blocks, number: Block(block.heads, tuple(factors))}
    return Reduction(Goal(statement, blocks, goal.work))


def _observing(goal: Goal, labels: Labels, given: tuple[str, ...] = ()) -> Reduction:
    """Move variables to the context, or to those given. An empty side is independent of all."""
    claim = goal.claim_as(Independence)
    x, y, z = (each.difference(labels, given) for each in claim.sets)
    if not x or not y:
        return CLOSED
    return Reduction(
        goal.claiming(Independence(x, y, z.union(given), {**dict(claim.context), **labels}))
    )


def fix(goal: Goal, step: Fix) -> Reduction:
    states, evaluator = goal.model.states, ExactEvaluator(goal.model, goal.work)
    possible = {name: set(range(len(states.get(name, ())))) for name in step.variables}
    if step.of is not None:
        block = goal.block(step.of)[1]
        factor = block.factors[position(step.factor, len(block.factors), "a factor")]
        table = evaluator.table(block, factor, evaluator.domains(goal.context))
        for i, name in enumerate(table.scope):
            possible[name] = {cell[i] for cell in table.cells}
    for name in step.variables:
        require(len(possible[name]) == 1, f"{name!r} is not shown to have only one state")
    return _observing(goal, {name: states[name][min(possible[name])] for name in step.variables})


def determine(goal: Goal, step: Determine) -> Reduction:
    claim, context, name = goal.claim_as(Independence), goal.context, step.variable
    block = goal.block(name)[1]
    require(block.heads == (name,) and name not in context, f"{name!r} needs a CPD of its own")
    require(block.inputs <= claim.observed, f"a parent of {name!r} is not given")
    evaluator = ExactEvaluator(goal.model, goal.work)
    domains = evaluator.domains(context)
    goal.work.spend(prod(len(domains(v)) for v in block.inputs), "filling a table")
    tables = [evaluator.table(block, factor, domains) for factor in block.factors]
    cells = evaluator.contract(tables, (), [name, *sorted(block.inputs)], domains).cells
    require(len({cell[1:] for cell in cells}) == len(cells), f"{name!r} is not deterministic")
    return _observing(goal, {}, (name,))


def each_state(goal: Goal, step: EachState) -> Reduction:
    goal.require_discrete()
    require(step.variable in goal.claim_as(Independence).given, "cases need a given variable")
    labels = goal.model.states[step.variable]
    require(len(step.proofs) == len(labels), "each state needs its own proof")
    goals = filter(None, (_observing(goal, {step.variable: label}).rest for label in labels))
    return Reduction(None, tuple(zip(goals, step.proofs, strict=True)))


def regroup(goal: Goal, step: Regroup) -> Reduction:
    graph, blocks = goal.graph_of("factorizes"), goal.blocks.values()
    require(goal.statement.model, "this rule needs a model")
    heads = ((graph.adjacency.get(b.heads[0]) if len(b.heads) == 1 else None, b) for b in blocks)
    if not graph.lines and all(near and b.inputs <= near.parents for near, b in heads):
        return CLOSED
    # Summing out the variables outside the graph merges the factors that they join.
    require(not graph.arrows, "the factors do not fit the graph")
    for group in components(pieces_of(blocks), frozenset(graph.nodes)):
        scope = graph.adjacency.keys() & {v for piece in group for v in scope_of(piece)}
        goal.work.spend(len(group) + len(scope) ** 2 // 8, "collecting factors")
        require(is_clique(graph, scope), "the factors do not fit the graph")
    return CLOSED


def write_out(goal: Goal, step: WriteOut) -> Reduction:
    fact = goal.fact(step.fact)
    if not isinstance(fact, Structure) or fact.kind != "factorizes":
        raise CertificateError("the fact must be a factorization")
    require(not intervenes(goal.claim), "an intervention is about the model's own graph")
    graph, blocks = fact.graph, list[Block[Term]]()
    if graph.lines:
        blocks = [Block(graph.nodes, tuple(map(FreeFactor, maximal_cliques(graph, goal.work))))]
    for v in () if graph.lines else parents_first(graph):
        blocks.append(Block((v,), (FreeFactor((*sorted(graph.parents(v)), v)),)))
    states: dict[str, tuple[str, ...]] = dict.fromkeys(
        graph.nodes, ("",)
    )  # No rule can count these.
    for name, label in mentions(goal.claim):
        states |= {name: (*states[name], label)} if name in states and label else {}
    symbols = {x.name: () for x in terms_in(goal.claim) if isinstance(x, Symbol)}
    model = BlockModel(states, frozenset(), symbols, dict(enumerate(blocks)))
    require_formula(goal.claim, model)
    return Reduction(Goal.start(Statement(model, goal.claim, any_states=True), goal.work))


def generalize(goal: Goal, step: Generalize) -> Reduction:
    goal.require_discrete()
    start = goal.proving(goal.claim)
    blocks = dict(start.blocks)
    for number, block in map(start.block, step.variables):
        scope = (*sorted(block.inputs), *block.heads)
        blocks[number] = Block(block.heads, (FreeFactor(scope, (number, 0)),))
    model = replace(goal.model, blocks=blocks)
    return Reduction(Goal.start(replace(goal.statement, model=model), goal.work))
