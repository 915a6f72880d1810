"""Expressions, as certificates write them.

A number is a string, such as ``"-3/4"``. Anything else is a list that starts with its kind:
``["symbol", name]``, ``["value", variable]``, ``["P", event, condition]``,
``["sum", variables, body]``, or an operation and its operands. Proofs may also name
``["entry", block, factor, cell]`` and ``["fact", number, assignment]``.
"""

import re
from collections.abc import Iterator
from typing import Any, TypeAlias

from flint import fmpq

from pgmsym.errors import CertificateError
from pgmsym.kernel.data import Json, assignment, names, typed
from pgmsym.kernel.work import require

Expr: TypeAlias = fmpq | tuple[Any, ...]
Event = tuple[tuple[str, str | None], ...]  # A variable with no label ranges over its states.

MAX_DEPTH = 100
MAX_DIGITS = 200_000
NUMBER = re.compile(r"-?[0-9]+(/[1-9][0-9]*)?")
FUNCTIONS = ("exp", "log", "sqrt", "sigmoid", "logit", "abs", "erf", "sin", "cos", "atan", "tanh")
ARITY = {"pi": 0, "neg": 1, "div": 2, "pow": 2} | dict.fromkeys(FUNCTIONS, 1)
LEAVES = ("symbol", "value", "P", "entry", "fact")

IN_VALUES: frozenset[str] = frozenset()
IN_ENTRIES = frozenset({"symbol"})
IN_CLAIMS = IN_ENTRIES | {"value", "P", "sum"}
IN_PROOFS = IN_CLAIMS | {"entry", "fact"}


def read_expression(data: Json, allowed: frozenset[str], depth: int = 0) -> Expr:
    if type(data) is str:
        require(len(data) <= MAX_DIGITS and NUMBER.fullmatch(data), "a number is malformed")
        return fmpq(data)
    require(depth <= MAX_DEPTH, f"an expression is nested more than {MAX_DEPTH} deep")
    match typed(data, list, "an expression"):
        case ["symbol" | "value" as kind, str(name)] if kind in allowed:
            return (kind, name)
        case ["P", event, condition] if "P" in allowed:
            return ("P", _event(event), _event(condition))
        case ["sum", over, body] if "sum" in allowed:
            return ("sum", names(over, "a sum"), read_expression(body, allowed, depth + 1))
        case ["entry", int(block), int(factor), cell] if "entry" in allowed:
            return ("entry", block, factor, tuple(assignment(cell, "a cell").items()))
        case ["fact", int(number), cell] if "fact" in allowed:
            return ("fact", number, tuple(assignment(cell, "a cell").items()))
        case [str(op), *operands] if op in ("add", "mul") or ARITY.get(op) == len(operands):
            return (op, *(read_expression(each, allowed, depth + 1) for each in operands))
    raise CertificateError("an expression is malformed, or of a kind that is not allowed there")


def _event(data: Json) -> Event:
    for pair in typed(data, list, "an event"):
        match pair:
            case [str(), str() | None]:
                continue
        raise CertificateError("an event must list variables, each with a label or null")
    return tuple((name, label) for name, label in data)


def parts(expr: Expr) -> Iterator[tuple[Any, ...]]:
    """The expression and everything inside it, numbers apart."""
    if isinstance(expr, tuple):
        yield expr
        if expr[0] not in LEAVES:
            for operand in expr[2:] if expr[0] == "sum" else expr[1:]:
                yield from parts(operand)


def symbols_in(expr: Expr) -> set[str]:
    return {part[1] for part in parts(expr) if part[0] == "symbol"}


def ranging(expr: Expr) -> set[str]:
    """The variables that have no value and are not summed over."""
    match expr:
        case ("value", name):
            return {name}
        case ("P", event, condition):
            return {name for name, label in event + condition if label is None}
        case ("sum", over, body):
            return ranging(body) - set(over)
        case (op, *operands) if op not in LEAVES:
            return set().union(*map(ranging, operands))
    return set()
