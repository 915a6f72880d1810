"""From the data of a certificate, which the kernel has accepted, back to what a user writes."""

from collections.abc import Callable

import sympy

from pgmsym.kernel.data import Json
from pgmsym.models.core.encoding import encode
from pgmsym.models.core.entries import Entry
from pgmsym.notation.claims import STRUCTURES, Claim, Dependence, Independence, Relation, Structure
from pgmsym.notation.expressions import Apply, Expression, Name, Number, Probability, Sum
from pgmsym.notation.graph import Graph
from pgmsym.notation.numbers import read_fraction


def claim_from(data: Json) -> Claim:
    match data["kind"]:
        case "relation":
            return Relation(
                expression_from(data["left"]), data["op"], expression_from(data["right"])
            )
        case kind if kind in STRUCTURES:
            return Structure(kind, Graph(**data["graph"]))
        case "dependence":
            return Dependence(independence_from(data))
    return independence_from(data)


def independence_from(data: Json) -> Independence:
    return Independence(data["left"], data["right"], data["given"], data.get("context", {}))


def expression_from(data: Json, leaf: Callable[[Json], Expression] | None = None) -> Expression:
    """`leaf` reads the entries and the facts that only a proof may name."""
    match data:
        case str():
            return Number(read_fraction(data))
        case ["symbol" | "value", name]:
            return Name(name)
        case ["P", event, condition]:
            return Probability(tuple(map(tuple, event)), tuple(map(tuple, condition)))
        case ["sum", over, body]:
            return Sum(tuple(over), expression_from(body, leaf))
        case ["entry" | "fact", *_] if leaf:
            return leaf(data)
        case ["add" | "mul" as op]:
            return expression_from("0" if op == "add" else "1")
    return Apply(data[0], tuple(expression_from(each, leaf) for each in data[1:]))


def expression_of(entry: Entry) -> Expression:
    """A sympy expression as one side of a claim, with its minus signs and its fraction bars."""
    if not entry.is_Add and not entry.is_Number and entry.could_extract_minus_sign():
        return Apply("neg", (expression_of(-entry),))
    top, bottom = sympy.fraction(entry, exact=True) if entry.is_Mul or entry.is_Pow else (entry, 1)
    if bottom != 1:
        return Apply("div", (expression_of(top), expression_of(bottom)))
    if entry.is_Add or entry.is_Mul:
        return Apply("add" if entry.is_Add else "mul", tuple(map(expression_of, entry.args)))
    return expression_from(encode(entry))
