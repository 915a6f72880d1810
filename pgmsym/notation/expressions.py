"""The two sides of an identity, as frozen values."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from math import prod

from pgmsym.errors import InputError
from pgmsym.notation.names import spell, spell_event
from pgmsym.notation.numbers import MAX_BITS, MAX_EXPONENT, bits, number_text

MAX_DEPTH = 60
Event = tuple[tuple[str, str | None], ...]  # A variable with no label ranges over its states.


@dataclass(frozen=True, slots=True)
class Number:
    value: Fraction

    def __str__(self) -> str:
        return number_text(self.value)


@dataclass(frozen=True, slots=True)
class Name:
    """A symbol of the model, or a variable, which stands for its numeric label."""

    name: str

    def __str__(self) -> str:
        return spell(self.name, in_arithmetic=True)


@dataclass(frozen=True, slots=True)
class Probability:
    event: Event
    condition: Event = ()

    def __str__(self) -> str:
        condition = f" | {spell_event(self.condition)}" if self.condition else ""
        return f"P({spell_event(self.event)}{condition})"


@dataclass(frozen=True, slots=True)
class Sum:
    over: tuple[str, ...]
    body: Expression

    def __str__(self) -> str:
        over = ", ".join(spell(name, in_arithmetic=True) for name in self.over)
        return f"sum({over}, {self.body})"


@dataclass(frozen=True, slots=True)
class Apply:
    """``add``, ``neg``, ``mul``, ``div``, ``pow`` or a function. One too large cannot be built."""

    op: str
    operands: tuple[Expression, ...]
    depth: int = field(init=False, compare=False, repr=False)
    constant: Fraction | None = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "depth", 1 + max(map(_depth, self.operands), default=0))
        if self.depth > MAX_DEPTH:
            raise InputError(f"The expression is nested more than {MAX_DEPTH} deep.")
        object.__setattr__(self, "constant", _fold(self))

    def __str__(self) -> str:
        return _show(self)


Expression = Number | Name | Probability | Sum | Apply


def walk(expression: Expression) -> Iterator[Expression]:
    yield expression
    match expression:
        case Sum(_, body):
            yield from walk(body)
        case Apply(_, operands):
            for operand in operands:
                yield from walk(operand)


def _depth(x: Expression) -> int:
    return x.depth if isinstance(x, Apply) else 1 + _depth(x.body) if isinstance(x, Sum) else 0


def _fold(x: Apply) -> Fraction | None:
    """The value of plain arithmetic, worked out only to refuse what is too large."""
    known = [
        each.value
        if isinstance(each, Number)
        else each.constant
        if isinstance(each, Apply)
        else None
        for each in x.operands
    ]
    if x.op == "pow" and known[1] is not None and abs(known[1]) > MAX_EXPONENT:
        raise InputError(f"In {str(x)[:80]}, the exponent is above the limit of {MAX_EXPONENT:,}.")
    values = [value for value in known if value is not None]
    size = sum(map(bits, values))
    if x.op == "pow" and len(values) == 2:
        size = bits(values[0]) * int(abs(values[1]))
    if size > 2 * MAX_BITS:
        raise InputError(f"The number {str(x)[:80]} has too many digits.")
    match x.op, values if len(values) == len(known) else None:
        case "add", [*terms]:
            return sum(terms, Fraction(0))
        case "mul", [*factors]:
            return prod(factors, start=Fraction(1))
        case "neg", [a]:
            return -a
        case "div", [a, b] if b:
            return a / b
        case "pow", [a, b] if b.denominator == 1 and (a or b >= 0):
            return a**b.numerator
    return None


SUM, PRODUCT, SIGN, POWER, ATOM = range(5)


def _level(x: Expression) -> int:
    if isinstance(x, Number):
        return PRODUCT if x.value.denominator > 1 else SIGN if x.value < 0 else ATOM
    levels = {"add": SUM, "mul": PRODUCT, "div": PRODUCT, "neg": SIGN, "pow": POWER}
    return levels.get(x.op, ATOM) if isinstance(x, Apply) else ATOM


def _wrap(x: Expression, least: int) -> str:
    return str(x) if _level(x) >= least else f"({x})"


def _show(x: Apply) -> str:
    match x.op, x.operands:
        case "add", (first, *rest):
            return _wrap(first, PRODUCT) + "".join(map(_term, rest))
        case "mul", (first, *rest):
            text = _wrap(first, SIGN)
            for before, each in zip(x.operands, rest, strict=False):
                beside = isinstance(before, Probability | Sum) and isinstance(
                    each, Probability | Sum
                )
                text += (" " if beside else "*") + _wrap(each, POWER)
            return text
        case "div", (top, bottom):
            return f"{_wrap(top, PRODUCT)}/{_wrap(bottom, POWER)}"
        case "neg", (operand,):
            return f"-{_wrap(operand, SIGN)}"
        case "pow", (base, exponent):
            return f"{_wrap(base, ATOM)}**{_wrap(exponent, SIGN)}"
    return f"{x.op}({', '.join(map(str, x.operands))})"


def _term(x: Expression) -> str:
    if isinstance(x, Apply) and x.op == "neg":
        return f" - {_wrap(x.operands[0], PRODUCT)}"
    if isinstance(x, Number) and x.value < 0:
        return f" - {Number(-x.value)}"
    return f" + {_wrap(x, PRODUCT)}"
