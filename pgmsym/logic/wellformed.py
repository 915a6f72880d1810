"""What types do not say: which terms, factors, models and formulas may stand where."""

from collections.abc import Collection
from dataclasses import replace
from math import prod
from typing import get_args

from flint import fmpq

from pgmsym.errors import CertificateError, require
from pgmsym.logic.certificate import Statement
from pgmsym.logic.definitions import MOST_UNFOLDED, unfolded_size
from pgmsym.logic.formulas import (
    Formula,
    Independence,
    Relation,
    Structure,
    atoms,
    is_map,
    mentions,
    terms_in,
)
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
from pgmsym.logic.names import COPY, variable_of
from pgmsym.logic.terms import (
    ARITY,
    CONNECTIVES,
    EXTREMES,
    MOMENTS,
    NUMBER,
    RELATIONS,
    Apply,
    Defined,
    Divergence,
    EventProbability,
    Extreme,
    Intervened,
    Is,
    Moment,
    MutualInformation,
    Probability,
    Sum,
    Symbol,
    Term,
    Value,
    named_by,
    parts_of,
    subterms,
    symbols_in,
)

MAX_DEPTH = 100
IN_CLAIMS = (Value, Probability, Sum, Extreme, Intervened, *get_args(Defined))


def require_term(
    term: Term, symbols: Collection[str], kinds: tuple[type, ...] = (), depth: int = 0
) -> None:
    """Allow numbers, operations, these symbols, and terms of these other kinds."""
    if isinstance(term, fmpq):
        return
    require(depth <= MAX_DEPTH, f"an expression is nested more than {MAX_DEPTH} deep")
    parts, depth = parts_of(term), depth + 1
    match term:
        case Apply("root", operands):
            require(len(operands) > 3 and {*map(type, operands)} == {fmpq}, "a root is malformed")
        case Apply(op, operands) if kinds and (op in RELATIONS or op in EXTREMES):
            require(operands if op in EXTREMES else len(operands) == 2, "unknown operation")
        case Apply(op, operands):
            require(op in ("add", "mul") or ARITY.get(op) == len(operands), "unknown operation")
        case Symbol(name):
            require(name in symbols, f"the symbol {name[:40]!r} is undeclared")
        case _:
            require(isinstance(term, kinds), "an expression is of a kind that is not allowed there")
            _require_shape(term)
    events = 2 if isinstance(term, EventProbability) else isinstance(term, Moment)
    for i, part in enumerate(reversed(parts)):
        (_require_event if i < events else require_term)(part, symbols, kinds, depth)
    if depth == 1 and kinds:
        growth = unfolded_size(term) - sum(1 for _ in subterms(term))
        require(growth <= MOST_UNFOLDED, "a term unfolds to too much")


def _require_event(
    event: Term, symbols: Collection[str], kinds: tuple[type, ...], depth: int
) -> None:
    require(depth <= MAX_DEPTH, f"an event is nested more than {MAX_DEPTH} deep")
    if isinstance(event, Apply) and event.op in CONNECTIVES:
        require(event.op != "not" or len(event.operands) == 1, "an event is malformed")
        for part in event.operands:
            _require_event(part, symbols, kinds, depth + 1)
    else:
        require(isinstance(event, Is) or getattr(event, "op", "") in RELATIONS, "that is no event")
        require_term(event, symbols, (Is,) if isinstance(event, Is) else kinds, depth)


def _require_shape(term: Term) -> None:
    named = named_by(term)
    require(all(s is None or COPY not in v for v, s in named), "a copy cannot have a label")
    require(not any(v.partition(COPY)[2].strip("′") for v, _ in named), "a copy is malformed")
    match term:
        case Sum(over=over) | Extreme(over=over):
            require(getattr(term, "op", "max") in EXTREMES, "unknown operation")
            require_distinct(over, "a sum")
        case Moment(kind, operands):
            require(MOMENTS.get(kind) == len(operands), "a moment is malformed")
        case MutualInformation(left, right, given, context):
            fixed = {variable_of(name) for name, _ in context}
            is_random = all(COPY not in v and v not in fixed for v in left + right + given)
            require(is_random, "an information fixes one of its own variables")
        case Divergence(Probability(first, a), Probability(second, b)):
            names = {variable_of(name) for name, _ in a + b}
            whole = all(s is None and COPY not in v and v not in names for v, s in first)
            require(whole and sorted(first) == sorted(set(first)), "KL needs distributions")
            require({*first} == {*second}, "KL needs two distributions of the same variables")
        case Divergence():
            raise CertificateError("KL needs distributions")
        case Intervened(_, do):
            require_distinct([variable_of(name) for name, _ in do], "an intervention")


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
    is_alone = factor.definite and len(model.blocks) == 1
    require(is_alone or not factor.is_precision, "a precision must be definite, and the only block")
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
        require(COPY not in name, f"the name of a variable cannot hold {COPY}")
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
            require_term(side, model.symbols if model else symbols_in(side), IN_CLAIMS)
        for name, label in mentions(atom):
            require(COPY not in name, "a copy of a variable can only stand in a relation")
            require(not model or name in model.visible, f"the model has no variable {name!r}")
            if model and label is not None and not model.normals:
                model.cell({name: label})
        for part in (each for each in terms_in(atom) if isinstance(each, Intervened)):
            for name in (variable_of(name) for name, _ in part.do):
                has_cpd = model and model.blocks[model.block_of[name]].heads == (name,)
                require(has_cpd, f"do({name}) needs a model in which {name} has a CPD")
        if model and model.normals:
            _require_continuous(atom)


def _require_continuous(atom: Independence | Relation | Structure) -> None:
    is_plain = not getattr(atom, "context", ()) and getattr(atom, "kind", "") != "factorizes"
    require(is_plain, "the claim needs discrete variables")
    require(
        all(s is None or NUMBER.fullmatch(s) for _, s in mentions(atom)), "a value is no number"
    )
    for part in terms_in(atom):
        is_allowed = isinstance(part, fmpq | Apply | Symbol | Value | Moment | Is | Intervened)
        require(is_allowed, "the claim needs discrete variables")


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
