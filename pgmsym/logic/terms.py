"""Terms: the two sides of a relation, and the entries of a table. Each prints as it is written."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeAlias

from flint import fmpq

from pgmsym.logic.names import spell, spell_event

Event = tuple[tuple[str, str | None], ...]  # A variable with no label ranges over its states.
Assignment = tuple[tuple[str, str], ...]  # Variables in sorted order, each with a label.

NUMBER = re.compile(r"-?[0-9]+(/[1-9][0-9]*)?")
FUNCTIONS = ("exp", "log", "sqrt", "sigmoid", "logit", "abs", "erf", "sin", "cos", "atan", "tanh")
ARITY = {"pi": 0, "neg": 1, "div": 2, "pow": 2} | dict.fromkeys(FUNCTIONS, 1)


@dataclass(frozen=True, slots=True)
class Symbol:
    """A real parameter of the model."""

    name: str

    def __str__(self) -> str:
        return spell(self.name, in_arithmetic=True)


@dataclass(frozen=True, slots=True)
class Value:
    """The label of a variable's state, read as a number."""

    variable: str

    def __str__(self) -> str:
        return spell(self.variable, in_arithmetic=True)


@dataclass(frozen=True, slots=True)
class Probability:
    """``P(event | condition)``, which is undefined where the condition has probability 0."""

    event: Event
    condition: Event = ()

    def __str__(self) -> str:
        condition = f" | {spell_event(self.condition)}" if self.condition else ""
        return f"P({spell_event(self.event)}{condition})"


@dataclass(frozen=True, slots=True)
class Sum:
    """The sum of the body over every state of some variables."""

    over: tuple[str, ...]
    body: Term

    def __str__(self) -> str:
        over = ", ".join(spell(name, in_arithmetic=True) for name in self.over)
        return f"sum({over}, {self.body})"


@dataclass(frozen=True, slots=True)
class Apply:
    """``add`` or ``mul`` of any number of operands, or an operation that `ARITY` lists."""

    op: str
    operands: tuple[Term, ...]

    def __str__(self) -> str:
        return _show(self)


@dataclass(frozen=True, slots=True)
class FactorEntry:
    """In a proof only: one cell of a factor of the model. It is never negative."""

    block: int
    factor: int
    cell: Assignment


@dataclass(frozen=True, slots=True)
class FactValue:
    """In a proof only: the left side of a fact less its right side, at one cell."""

    fact: int
    cell: Assignment


Term: TypeAlias = fmpq | Symbol | Value | Probability | Sum | Apply | FactorEntry | FactValue


def apply(op: str, *operands: Term) -> Apply:
    """Apply an operation to its operands."""
    return Apply(op, operands)


def subterms(term: Term) -> Iterator[Term]:
    """List the term, and then every term inside it."""
    yield term
    if isinstance(term, Apply | Sum):
        for operand in term.operands if isinstance(term, Apply) else (term.body,):
            yield from subterms(operand)


def substitute(term: Term, leaf: Callable[[Term], Term]) -> Term:
    """Rebuild a term, with `leaf` applied to each part that has no operands."""
    match term:
        case Apply(op, operands):
            return Apply(op, tuple(substitute(each, leaf) for each in operands))
        case Sum(over, body):
            return Sum(over, substitute(body, leaf))
    return leaf(term)


def symbols_in(term: Term) -> set[str]:
    """Find the names of a term's symbols."""
    return {part.name for part in subterms(term) if isinstance(part, Symbol)}


def probabilities_in(term: Term) -> list[Probability]:
    """List the probabilities in a term, from left to right."""
    return [part for part in subterms(term) if isinstance(part, Probability)]


def applications(term: Term, *ops: str) -> list[Apply]:
    """List the places in a term where one of these operations is applied."""
    return [part for part in subterms(term) if isinstance(part, Apply) and part.op in ops]


def free_variables(term: Term) -> set[str]:
    """Find the variables that have no label and are not summed over."""
    match term:
        case Value(name):
            return {name}
        case Probability(event, condition):
            return {name for name, label in event + condition if label is None}
        case Sum(over, body):
            return free_variables(body) - set(over)
        case Apply(_, operands):
            return set[str]().union(*map(free_variables, operands))
    return set()


SUM, PRODUCT, SIGN, POWER, ATOM = range(5)  # How tightly each kind of term binds.


def _level(x: Term) -> int:
    if isinstance(x, fmpq):
        return PRODUCT if x.q > 1 else SIGN if x < 0 else ATOM
    levels = {"add": SUM, "mul": PRODUCT, "div": PRODUCT, "neg": SIGN, "pow": POWER}
    return levels.get(x.op, ATOM) if isinstance(x, Apply) else ATOM


def _wrap(x: Term, least: int) -> str:
    return str(x) if _level(x) >= least else f"({x})"


def _show(x: Apply) -> str:
    match x.op, x.operands:
        case "add" | "mul", ():
            return "0" if x.op == "add" else "1"
        case "add", (first, *rest):
            return _wrap(first, PRODUCT) + "".join(map(_addend, rest))
        case "mul", (first, *rest):
            text = _wrap(first, SIGN)
            for pair in zip(x.operands, rest, strict=False):
                beside = all(isinstance(each, Probability | Sum) for each in pair)
                text += (" " if beside else "*") + _wrap(pair[1], POWER)
            return text
        case "div", (top, bottom):
            return f"{_wrap(top, PRODUCT)}/{_wrap(bottom, POWER)}"
        case "neg", (operand,):
            return f"-{_wrap(operand, SIGN)}"
        case "pow", (base, exponent):
            return f"{_wrap(base, ATOM)}**{_wrap(exponent, SIGN)}"
    return f"{x.op}({', '.join(map(str, x.operands))})"


def _addend(x: Term) -> str:
    if isinstance(x, Apply) and x.op == "neg":
        return f" - {_wrap(x.operands[0], PRODUCT)}"
    if isinstance(x, fmpq) and x < 0:
        return f" - {-x}"
    return f" + {_wrap(x, PRODUCT)}"
