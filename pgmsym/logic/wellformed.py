"""What types do not say: which terms, factors, models and formulas may stand where."""

from collections.abc import Collection
from dataclasses import replace
from math import prod

from flint import fmpq

from pgmsym.errors import CertificateError, require
from pgmsym.logic.certificate import Statement
from pgmsym.logic.formulas import Formula, Relation, Structure, atoms, is_map, mentions
from pgmsym.logic.graph import parents_first
from pgmsym.logic.model import (
    SIGNS,
    Block,
    BlockModel,
    Factor,
    FreeFactor,
    NormalFactor,
    Place,
    SparseFactor,
    States,
)
from pgmsym.logic.terms import ARITY, Apply, Probability, Sum, Symbol, Term, Value

MAX_DEPTH = 100


def require_term(
    term: Term, symbols: Collection[str], kinds: tuple[type, ...] = (), depth: int = 0
) -> None:
    """Allow numbers, operations, these symbols, and terms of these other kinds."""
    if isinstance(term, fmpq):
        return
    require(depth <= MAX_DEPTH, f"an expression is nested more than {MAX_DEPTH} deep")
    match term:
        case Apply(op, operands):
            require(op in ("add", "mul") or ARITY.get(op) == len(operands), "unknown operation")
            for operand in operands:
                require_term(operand, symbols, kinds, depth + 1)
        case Symbol(name):
            require(name in symbols, f"the symbol {name[:40]!r} is undeclared")
        case _:
            require(isinstance(term, kinds), "an expression is of a kind that is not allowed there")
    if isinstance(term, Sum):
        require_distinct(term.over, "a sum")
        require_term(term.body, symbols, kinds, depth + 1)


def require_distinct(names: Collection[str], what: str) -> None:
    """Refuse a list that holds a name twice."""
    if len(set(names)) < len(names):
        raise CertificateError(f"a name is repeated in {what}")


def checked_table(
    table: SparseFactor[Term], states: States, symbols: Collection[str]
) -> SparseFactor[Term]:
    """Check a table's cells and entries. A default that no cell has becomes 0."""
    _require_scope(table.scope, states)
    sizes = [len(states[name]) for name in table.scope]
    require(all(len(cell) == len(sizes) for cell in table.rows), "a row has the wrong length")
    for column, size in zip(zip(*table.rows, strict=True), sizes, strict=False):
        require(min(column) >= 0 and max(column) < size, "a state is out of range")
    for entry in table.entries():
        require(not isinstance(entry, fmpq) or entry >= 0, "an entry is negative")
        require_term(entry, symbols)
    if len(table.rows) == prod(sizes):
        return replace(table, default=fmpq(0))
    return table


def _require_scope(scope: tuple[str, ...], states: States) -> None:
    require_distinct(scope, "a scope")
    require(states.keys() >= {*scope}, "a scope holds an undeclared variable")


def _checked_factor(factor: Factor, place: Place, heads: int, model: BlockModel) -> Factor:
    if isinstance(factor, SparseFactor):
        return checked_table(factor, model.states, model.symbols)
    _require_scope(factor.scope, model.states)
    if isinstance(factor, FreeFactor):
        return FreeFactor(factor.scope, place)
    widths = [list(map(len, each)) for each in (factor.coefficients, factor.covariance)]
    shape = [[len(factor.scope) - heads] * heads, [heads] * heads]
    require(widths == shape and len(factor.intercepts) == heads, "a matrix has the wrong shape")
    transposed = tuple(zip(*factor.covariance, strict=True))
    require(factor.covariance == transposed, "a covariance matrix is not symmetric")
    for entry in factor.entries():
        require_term(entry, model.symbols)
    return factor


def checked_model(model: BlockModel) -> BlockModel:
    """Check that a model's blocks define each variable once, in order, and place free factors."""
    is_gaussian = any(isinstance(factor, NormalFactor) for factor in model.factors())
    for name, labels in model.states.items():
        require(labels or is_gaussian, f"{name!r} has no state")
        require_distinct(labels, "states")
    require(all(a in SIGNS for each in model.symbols.values() for a in each), "unknown assumption")
    require(model.visible, "a model needs a variable that is not hidden")
    require(model.symbols.keys().isdisjoint(model.states), "a symbol has the name of a variable")
    blocks, defined = {}, set[str]()
    for number, block in model.blocks.items():
        require_distinct(block.heads, "a block's heads")
        require(block.heads and defined.isdisjoint(block.heads), "blocks must have their own heads")
        factors = (
            _checked_factor(factor, (number, i), len(block.heads), model)
            for i, factor in enumerate(block.factors)
        )
        blocks[number] = block = Block(block.heads, tuple(factors))
        require(block.inputs <= defined, "a block's inputs must be heads of earlier blocks")
        defined.update(block.heads)
    require(defined == model.states.keys(), "the blocks' heads must be exactly the variables")
    require(defined >= model.hidden, "a hidden variable is not declared")
    return replace(model, blocks=blocks)


def require_formula(formula: Formula, model: BlockModel | None) -> None:
    """Allow a formula about one distribution, in the model's visible variables and its symbols."""
    for atom in atoms(formula):
        require(not is_map(atom), "a map can only be the whole claim, and needs a model")
        if isinstance(atom, Structure):
            graph = atom.graph
            require(graph.nodes, "a graph needs a node")
            require(not (graph.arrows and graph.lines), "a graph must be directed or undirected")
            require(len(parents_first(graph)) == len(graph.nodes), "the graph has a cycle")
        for side in (atom.left, atom.right) if isinstance(atom, Relation) else ():
            require_term(side, model.symbols if model else (), (Value, Probability, Sum))
        if model is None:
            continue
        is_discrete = isinstance(atom, Relation) or getattr(atom, "kind", "") == "factorizes"
        for name, label in mentions(atom):
            require(name in model.visible, f"the model has no variable {name!r}")
            needs_states = is_discrete or label is not None
            require(model.states[name] or not needs_states, "the claim needs discrete variables")
            if label is not None:
                model.cell({name: label})


def require_statement(statement: Statement) -> None:
    """Check that the parts of a statement fit one another."""
    model, claim = statement.model, statement.claim
    require(
        not (model and model.normals and statement.positive), "positivity needs discrete models"
    )
    if statement.any_states:
        require(model and model.is_free, "only free factors can be on any state spaces")
    elif model and isinstance(claim, Structure) and is_map(claim):
        claim = Structure("imap", claim.graph)
    for formula in (claim, *statement.assuming):
        require_formula(formula, model)
