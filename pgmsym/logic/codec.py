"""Certificates to and from JSON. Reading trusts nothing: it checks every type and every key.

A dataclass is an object with its fields as keys, and a field with a default may be left out.
Terms, factors, models and formulas have the shorter forms that are written out here.
"""

import marshal
import re
from collections.abc import Callable, Mapping
from dataclasses import MISSING, fields
from functools import cache, lru_cache
from operator import call
from types import NoneType, UnionType
from typing import Literal, TypeVar, cast, get_args, get_origin, get_type_hints

from flint import fmpq

from pgmsym.errors import CertificateError, InputError, require
from pgmsym.jsondata import Json, members, names, typed
from pgmsym.logic.certificate import FORMAT, VERSION, Evidence, Excess, Statement, Vacuity
from pgmsym.logic.formulas import (
    STRUCTURES,
    And,
    Formula,
    Implies,
    Independence,
    Not,
    Or,
    Relation,
    Structure,
)
from pgmsym.logic.graph import Edge, MixedGraph
from pgmsym.logic.model import Block, BlockModel, Factor, FreeFactor, NormalFactor, SparseFactor
from pgmsym.logic.steps import Proof, Step, Witness
from pgmsym.logic.terms import (
    NUMBER,
    Apply,
    Assignment,
    Divergence,
    Event,
    EventProbability,
    Extreme,
    FactorEntry,
    FactValue,
    Intervened,
    Is,
    Moment,
    MutualInformation,
    Probability,
    Sum,
    Symbol,
    Term,
    Value,
)
from pgmsym.logic.wellformed import checked_model, require_statement

T = TypeVar("T")
Reader = Callable[[object], object]
MAX_DIGITS = 200_000
# The name of a rule is that of its step, as in "sum_out" for SumOut.
RULES: dict[str, type] = {
    re.sub("(?<=.)([A-Z])", r"_\1", kind.__name__).lower(): kind for kind in get_args(Step)
}
RULE_NAMES = {kind: name for name, kind in RULES.items()}
EVIDENCE = {"proof": Proof, "vacuity": Vacuity, "witness": Witness, "excess": Excess}
_CONNECTIVES = {"not": Not, "and": And, "or": Or, "implies": Implies, "relation": Relation}
# Each of these is a list: its name, and then its fields.
_TERMS: dict[str, type] = {
    "extreme": Extreme,
    "is": Is,
    "do": Intervened,
    "event": EventProbability,
    "moment": Moment,
    "information": MutualInformation,
    "divergence": Divergence,
}
_TERM_NAMES = {kind: name for name, kind in _TERMS.items()}
_Matrix = tuple[tuple[Term, ...], ...]

# Reading


def read_certificate(data: object) -> tuple[Statement, Evidence]:
    """Read a certificate of the current version, and check that its statement is well formed."""
    whole = typed(data, dict, "a certificate")
    require(whole.get("format") == FORMAT, "not a certificate")
    version = typed(whole.get("version"), int, "the version")
    require(version == VERSION, f"this release reads certificates up to version {VERSION}")
    key = next((key for key in EVIDENCE if key in whole), "proof")
    *_, stated, evidence = members(whole, "a certificate", "format", "version", "statement", key)
    statement = read(Statement, stated)
    require_statement(statement)
    return statement, cast("Evidence", _reader(EVIDENCE[key])(evidence))


def read(kind: type[T], data: object) -> T:
    """Read a value of a type of the logic, or raise `CertificateError`."""
    return cast("T", _reader(cast("type", kind))(data))


@cache
def _reader(kind: object) -> Reader:
    origin, args = get_origin(kind), get_args(kind)
    if kind in _OWN_READERS:
        return _OWN_READERS[kind]
    if kind in (str, int, bool):
        return lambda data: typed(data, cast("type", kind), "a value")
    if origin is Literal:
        return lambda data: _one_of(data, args)
    if origin is UnionType:  # A type or None, or else the tag of a token.
        kinds = {each: _reader(each) for each in args if each is not NoneType}
        return lambda data: None if data is None else kinds.get(type(data), kinds[args[0]])(data)
    if origin is Mapping:
        value = _reader(args[1])
        return lambda data: {
            typed(key, str, "a key"): value(x) for key, x in typed(data, dict, "a mapping").items()
        }
    if args[-1:] == (...,):
        item = _reader(args[0])
        return lambda data: tuple([item(each) for each in typed(data, list, "a list")])
    if origin is tuple:
        return lambda data: _read_tuple(args, typed(data, list, "a list"))
    return lambda data: _read_fields(cast("type", kind), data)


def _one_of(data: object, choices: tuple[object, ...]) -> object:
    require(data in choices, f"a value must be one of {', '.join(map(str, choices))}")
    return data


def _read_tuple(kinds: tuple[object, ...], data: list[object]) -> tuple[object, ...]:
    require(len(data) == len(kinds), f"a list must have {len(kinds)} items")
    return tuple(_reader(kind)(each) for kind, each in zip(kinds, data, strict=True))


@cache
def _layout(kind: type) -> tuple[dict[str, Reader], set[str]]:
    """Find the reader of each field of a dataclass, and the fields that have no default."""
    hints, defaults = get_type_hints(kind), _defaults(kind)
    required = {name for name in defaults if defaults[name] is MISSING}
    return {name: _reader(hints[name]) for name in defaults}, required


@cache
def _defaults(kind: type) -> dict[str, object]:
    return {
        each.name: each.default if each.default_factory is MISSING else each.default_factory()
        for each in fields(kind)
    }


def _read_fields(kind: type, data: object, tag: str = "") -> object:
    given, (readers, required) = typed(data, dict, f"the {kind.__name__.lower()}"), _layout(kind)
    keys = given.keys() - {tag} if tag else given.keys()
    if not required <= keys <= readers.keys():
        raise CertificateError(f"the {kind.__name__.lower()} takes the keys {', '.join(readers)}")
    return kind(**{key: readers[key](given[key]) for key in keys})


def _read_step(data: object) -> object:
    rule = typed(typed(data, dict, "a step").get("rule"), str, "a rule")
    require(rule in RULES, f"there is no rule {rule[:40]!r}")
    return _read_fields(RULES[rule], data, "rule")


def _read_number(data: object) -> fmpq:
    text = typed(data, str, "a number")
    require(len(text) <= MAX_DIGITS and NUMBER.fullmatch(text), "a number is malformed")
    return fmpq(text)


def _read_assignment(data: object) -> Assignment:
    return tuple(sorted(cast("dict[str, str]", _reader(Mapping[str, str])(data)).items()))


def read_term(data: object) -> Term:
    """Read a number, written as a string, or a list that starts with the kind of the term."""
    if type(data) is str:
        return _read_number(data)
    match typed(data, list, "an expression"):
        case ["symbol", str(name)]:
            return Symbol(name)
        case ["value", str(name)]:
            return Value(name)
        case ["value", str(name), str(label)]:
            return Value(name, label)
        case ["P", event, condition]:
            return Probability(read(Event, event), read(Event, condition))
        case ["sum", over, body]:
            return Sum(names(over, "a sum"), read_term(body))
        case ["entry", block, factor, cell]:
            return FactorEntry(read(int, block), read(int, factor), _read_assignment(cell))
        case ["fact", number, cell]:
            return FactValue(read(int, number), _read_assignment(cell))
        case [str(name), *parts] if name in _TERMS:
            readers = _layout(_TERMS[name])[0].values()
            require(len(parts) == len(readers), "an expression is malformed")
            return cast("Term", _TERMS[name](*map(call, readers, parts)))
        case [str(op), *operands]:
            return Apply(op, tuple(map(read_term, operands)))
    raise CertificateError("an expression is malformed")


def read_formula(data: object) -> Formula:
    """Read an object whose ``kind`` says which formula it is."""
    kind = typed(typed(data, dict, "a claim").get("kind"), str, "the kind of a claim")
    try:
        if kind == "independence":
            return _read_independence(data)
        if kind in STRUCTURES:
            graph = members(data, "a claim", "kind", "graph")[1]
            nodes, arrows, lines = members(graph, "a graph", "nodes", "arrows", "lines")
            edges = (read(tuple[Edge, ...], each) for each in (arrows, lines))
            found = MixedGraph(listed := names(nodes, "a graph's nodes"), *edges)
            require(len(found.nodes) == len(listed), "an edge must join two nodes")
            return Structure(kind, found)
        require(kind in _CONNECTIVES, "the claim is of an unknown kind")
        return cast("Formula", _read_fields(_CONNECTIVES[kind], data, "kind"))
    except InputError as error:
        raise CertificateError(f"a claim is malformed: {error}") from None


def _read_independence(data: object) -> Independence:
    kind, *sets, context = members(
        data, "an independence", "kind", "left", "right", "given", context={}
    )
    require(kind == "independence", "an independence is needed there")
    left, right, given = (names(each, "an independence") for each in sets)
    try:
        return Independence(left, right, given, () if context == {} else _read_assignment(context))
    except InputError as error:
        raise CertificateError(f"an independence is malformed: {error}") from None


def _read_table(data: object) -> SparseFactor[Term]:
    scope, rows, default = members(data, "a factor", "scope", "rows", "default")
    table = {}
    for row in typed(rows, list, "a factor's rows"):
        require(typed(row, list, "a row"), "a row has the wrong length")
        cell = tuple([typed(i, int, "a state") for i in row[:-1]])
        require(cell not in table, "a cell is listed twice")
        table[cell] = read_term(row[-1])
    return SparseFactor(names(scope, "a scope"), table, read_term(default))


def _read_factor(data: object) -> Factor:
    if "free" not in typed(data, dict, "a factor"):
        return _read_table(data)
    scope, free = members(data, "a factor", "scope", "free")
    require(free is True, "free must be true")
    return FreeFactor(names(scope, "a scope"))


def _read_block(data: object) -> Block[Term]:
    heads, factors = members(data, "a block", "heads", "factors")
    listed = map(_read_factor, typed(factors, list, "a block's factors"))
    return Block(names(heads, "a block's heads"), tuple(listed))


def _read_normal(data: object) -> Block[Term]:
    is_precision = "precision" in typed(data, dict, "a block")
    matrix = "precision" if is_precision else "covariance"
    keys = "heads", "inputs", "coefficients", "intercepts", matrix, "definite"
    heads, inputs, slopes, means, noise, definite = members(data, "a block", *keys)
    own = names(heads, "a block's heads")
    matrices = read(_Matrix, slopes), read(tuple[Term, ...], means), read(_Matrix, noise)
    scope = names(inputs, "a block's inputs") + own
    return Block(own, (NormalFactor(scope, *matrices, read(bool, definite), is_precision),))


def read_model(data: object) -> BlockModel:
    """Read a discrete or a Gaussian model, and check that it is well formed."""
    declared: dict[str, tuple[str | int, ...]] = {}
    if typed(data, dict, "a model").get("kind") == "gaussian":
        (_, symbols, listed), hidden = members(data, "a model", "kind", "symbols", "blocks"), []
        blocks = list(map(_read_normal, typed(listed, list, "the blocks")))
        require(blocks, "a Gaussian model needs a block")
        declared = {name: () for block in blocks for name in block.heads}
    else:
        keys = "kind", "variables", "hidden", "symbols", "blocks"
        kind, variables, hidden, symbols, listed = members(data, "a model", *keys)
        require(kind == "discrete", "the model is of an unknown kind")
        blocks = list(map(_read_block, typed(listed, list, "the blocks")))
        for variable in typed(variables, list, "the variables"):
            name, labels = members(variable, "a variable", "name", "states")
            require(read(str, name) not in declared, f"{name!r} is declared twice")
            own = typed(labels, list, "states")
            declared[name] = tuple(
                [s if type(s) is int and abs(s) < 2**64 else typed(s, str, "a label") for s in own]
            )
    states = {name: tuple(map(str, labels)) for name, labels in declared.items()}
    signs = cast("dict[str, tuple[str, ...]]", _reader(Mapping[str, tuple[str, ...]])(symbols))
    parts = frozenset(names(hidden, "hidden")), signs, dict(enumerate(blocks))
    return checked_model(BlockModel(states, *parts, declared=declared))


def _read_model_cached(data: object) -> BlockModel:
    """Many claims in a row share one model. It is known again by all its bytes, types included."""
    try:
        frozen = marshal.dumps(cast("str", data), 2)
    except ValueError:
        raise CertificateError("a model must be plain data, and not nested too deeply") from None
    return _read_frozen(frozen)


@lru_cache(maxsize=1)
def _read_frozen(frozen: bytes) -> BlockModel:
    return read_model(marshal.loads(frozen))


_OWN_READERS: dict[object, Reader] = {
    fmpq: _read_number,
    Term: read_term,
    Probability: read_term,
    Formula: read_formula,
    Independence: _read_independence,
    SparseFactor[Term]: _read_table,
    BlockModel: _read_model_cached,
    Step: _read_step,
}

# Writing


def write_certificate(statement: Json, evidence: Evidence) -> dict[str, Json]:
    """Put evidence beside a statement that is already written."""
    key = next((key for key, kind in EVIDENCE.items() if kind is type(evidence)), "proof")
    return {"format": FORMAT, "version": VERSION, "statement": statement, key: write(evidence)}


def write(value: object) -> Json:
    """Write any value of the logic as plain JSON data."""
    match value:
        case None | str() | int():
            return value
        case tuple() | list():
            return [each if type(each) is str else write(each) for each in value]
        case fmpq():
            return str(value)
        case frozenset():
            return sorted(map(write, value), key=repr)
        case dict():
            return {key: write(each) for key, each in value.items()}
        case FreeFactor() | SparseFactor() | Block() | BlockModel():
            return _write_model(value)
        case Statement():
            return write(vars(value))
        case Independence(left, right, given, context):
            sets: dict[str, Json] = {"left": [*left], "right": [*right], "given": [*given]}
            return {"kind": "independence", **sets, "context": dict(context)}
    if type(value) in RULE_NAMES:
        return {"rule": RULE_NAMES[type(value)], **_write_fields(value)}
    return _write_term(value) or _write_formula(value)


def _write_fields(value: object) -> dict[str, Json]:
    pairs = _defaults(cast("type", type(value))).items()
    return {name: write(x) for name, default in pairs if (x := getattr(value, name)) != default}


def _write_term(value: object) -> Json:
    match value:
        case Apply(op, operands):
            return [op, *map(write, operands)]
        case Symbol(name):
            return ["symbol", name]
        case Value(name, label):
            return ["value", name] if label is None else ["value", name, label]
        case Probability(event, condition):
            return ["P", write(event), write(condition)]
        case Sum(over, body):
            return ["sum", write(over), write(body)]
        case FactorEntry(block, factor, cell):
            return ["entry", block, factor, dict(cell)]
        case FactValue(fact, cell):
            return ["fact", fact, dict(cell)]
    if (kind := cast("type", type(value))) in _TERM_NAMES:
        return [_TERM_NAMES[kind], *(write(getattr(value, name)) for name in _defaults(kind))]
    return None


def _write_model(value: object) -> Json:
    match value:
        case FreeFactor(scope):
            return {"scope": [*scope], "free": True}
        case SparseFactor(scope, rows, default):
            listed: list[Json] = [[*cell, write(x)] for cell, x in rows.items() if x != default]
            return {"scope": [*scope], "rows": listed, "default": write(default)}
        case Block(heads, (NormalFactor() as normal,)):
            matrices = {key: x for key, x in vars(normal).items() if key != "scope"}
            if matrices.pop("is_precision"):
                matrices["precision"] = matrices.pop("covariance")
            return write({"heads": heads, "inputs": normal.inputs, **matrices})
        case Block(heads, factors):
            return {"heads": [*heads], "factors": [*map(_write_model, factors)]}
        case BlockModel(states, hidden, symbols, blocks):
            rest = {"symbols": write(dict(symbols)), "blocks": write([*blocks.values()])}
            if value.normals:
                return {"kind": "gaussian", **rest}
            labels = {**states, **value.declared}
            variables: Json = [{"name": v, "states": [*labels[v]]} for v in states]
            return {"kind": "discrete", "variables": variables, "hidden": write(hidden), **rest}
    return None


def _write_formula(value: object) -> Json:
    if isinstance(value, Structure):
        parts = {key: getattr(value.graph, key) for key in ("nodes", "arrows", "lines")}
        return {"kind": value.kind, "graph": write(parts)}
    kinds = (name for name, kind in _CONNECTIVES.items() if kind is type(value))
    return dict(zip(["kind"], kinds, strict=False)) | _write_fields(value)
