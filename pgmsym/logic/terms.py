"""Terms: the two sides of a relation, and the entries of a table. Each prints as it is written.

A variable with no label *ranges* over its states. A *copy* of a variable ranges over the same
states on its own, as x' does beside x. The terms in `Defined` stand for others, by `definitions`.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TypeAlias

from flint import fmpq

from pgmsym.logic.names import spell, spell_event, spell_label, spell_value, variable_of

Event = tuple[tuple[str, str | None], ...]  # A variable with no label ranges over its states.
Assignment = tuple[tuple[str, str], ...]  # Variables in sorted order, each with a label.

NUMBER = re.compile(r"-?[0-9]+(/[1-9][0-9]*)?")
FUNCTIONS = ("exp", "log", "sqrt", "sigmoid", "logit", "abs", "erf", "sin", "cos", "atan", "tanh")
INCREASING = ("exp", "log", "sqrt", "sigmoid", "logit", "erf", "atan", "tanh")
ARITY = {"pi": 0, "neg": 1, "div": 2, "pow": 2} | dict.fromkeys(FUNCTIONS, 1)
# The signs of left - right that satisfy each relation.
RELATIONS = {
    "=": frozenset({0}),
    "!=": frozenset({-1, 1}),
    "<": frozenset({-1}),
    "<=": frozenset({-1, 0}),
    ">": frozenset({1}),
    ">=": frozenset({0, 1}),
}
EXTREMES = ("max", "min")
CONNECTIVES = ("and", "or", "not")  # Of events.
MOMENTS = {"E": 1, "Var": 1, "Cov": 2}  # With the number of operands.


@dataclass(frozen=True, slots=True)
class Symbol:
    """A real parameter of the model, or with no model, any real number."""

    name: str

    def __str__(self) -> str:
        return spell(self.name, in_arithmetic=True)


@dataclass(frozen=True, slots=True)
class Value:
    """The label of a variable's state, read as a number."""

    variable: str
    label: str | None = None  # In a proof only: a state that has a name, and an unknown value.

    def __str__(self) -> str:
        return spell(self.variable if self.label is None else self.label, in_arithmetic=True)


@dataclass(frozen=True, slots=True)
class Probability:
    """``P(event | condition)``, which is undefined where the condition has probability 0."""

    event: Event
    condition: Event = ()

    def __str__(self) -> str:
        return _show_given(self)


@dataclass(frozen=True, slots=True)
class Sum:
    """The sum of the body over every state of some variables."""

    over: tuple[str, ...]
    body: Term

    def __str__(self) -> str:
        return _show_binder("sum", self)


@dataclass(frozen=True, slots=True)
class Extreme:
    """The ``max`` or the ``min`` of the body over every state of some variables."""

    op: str
    over: tuple[str, ...]
    body: Term

    def __str__(self) -> str:
        return _show_binder(self.op, self)


@dataclass(frozen=True, slots=True)
class Apply:
    """An operation on terms.

    ``add``, ``mul``, ``max`` and ``min`` take any number, and `ARITY` lists the others. A relation
    is 1 where it holds and 0 elsewhere. ``root`` is an algebraic number: its operands are the ends
    of an interval, and then the coefficients, lowest first, of a polynomial with one root there.
    """

    op: str
    operands: tuple[Term, ...]

    def __str__(self) -> str:
        return _show(self)


@dataclass(frozen=True, slots=True)
class Is:
    """In an event only: a variable is at a state. Events also hold relations and `CONNECTIVES`."""

    variable: str
    label: str | None = None

    def __str__(self) -> str:
        return spell_event([(self.variable, self.label)])


SURE = Apply("and", ())


@dataclass(frozen=True, slots=True)
class EventProbability:
    """The probability of any event, given another. Each variable in a relation there is random."""

    event: Term
    condition: Term = SURE

    def __str__(self) -> str:
        return _show_given(self)


@dataclass(frozen=True, slots=True)
class Moment:
    """``E``, ``Var`` or ``Cov``, given an event. Each variable in the operands is random."""

    kind: str
    operands: tuple[Term, ...]
    condition: Term = SURE

    def __str__(self) -> str:
        return _show_given(self)


@dataclass(frozen=True, slots=True)
class MutualInformation:
    """``I(left; right | given, context)``, in nats. With equal sides it is the entropy ``H``."""

    left: tuple[str, ...]
    right: tuple[str, ...]
    given: tuple[str, ...] = ()
    context: Event = ()

    def __str__(self) -> str:
        return _show_given(self)


@dataclass(frozen=True, slots=True)
class Divergence:
    """``KL(first, second)``, in nats, of two distributions of the same variables."""

    first: Probability
    second: Probability

    def __str__(self) -> str:
        return f"KL({self.first}, {self.second})"


@dataclass(frozen=True, slots=True)
class Intervened:
    """The body, in the network in which the CPDs of some variables just set their states."""

    body: Term
    do: Event

    def __str__(self) -> str:
        return _show_given(self.body, f"do({spell_event(self.do)})")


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
    cell: Assignment = ()


Defined: TypeAlias = EventProbability | Moment | MutualInformation | Divergence
Term: TypeAlias = (
    (fmpq | Symbol | Value | Probability | Sum | Extreme | Apply | Is | Intervened)
    | Defined
    | (FactorEntry | FactValue)
)


def apply(op: str, *operands: Term) -> Apply:
    """Apply an operation to its operands."""
    return Apply(op, operands)


def minus(left: Term, right: Term) -> Apply:
    """Subtract one term from another."""
    return apply("add", left, apply("neg", right))


def as_event(pairs: Event) -> Term:
    """Write the event that each of these variables is at its state."""
    return Apply("and", tuple(Is(*pair) for pair in pairs))


def as_pairs(event: Term) -> Event | None:
    """Undo `as_event`. Give None for an event of any other form."""
    parts = event.operands if isinstance(event, Apply) and event.op == "and" else (event,)
    pairs = tuple((each.variable, each.label) for each in parts if isinstance(each, Is))
    return pairs if len(pairs) == len(parts) else None


def parts_of(term: Term) -> tuple[Term, ...]:
    """List the terms and the events directly inside a term."""
    match term:
        case Apply(_, operands):
            return operands
        case Sum(body=body) | Extreme(body=body) | Intervened(body=body):
            return (body,)
        case Moment(_, operands, condition):
            return (*operands, condition)
        case EventProbability(first, second) | Divergence(first, second):
            return first, second
    return ()


def with_parts(term: Term, change: Callable[[Term], Term]) -> Term:
    """Rebuild a term, with each of its `parts_of` changed."""
    parts = tuple(map(change, parts_of(term)))
    match term, parts:
        case Apply(op), _:
            return Apply(op, parts)
        case Sum() | Extreme() | Intervened() as own, _:
            return replace(own, body=parts[0])
        case Moment(kind), _:
            return Moment(kind, parts[:-1], parts[-1])
        case EventProbability(), _:
            return EventProbability(*parts)
        case Divergence(), (Probability() as first, Probability() as second):
            return Divergence(first, second)
    return term


def subterms(term: Term) -> Iterator[Term]:
    """List the term, and then every term inside it."""
    yield term
    for part in () if type(term) is fmpq else parts_of(term):
        yield from subterms(part)


def substitute(term: Term, leaf: Callable[[Term], Term]) -> Term:
    """Rebuild a term, with `leaf` applied to each part that has no parts."""
    if isinstance(term, Apply) or parts_of(term):
        return with_parts(term, lambda part: substitute(part, leaf))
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


def named_by(term: Term) -> Event:
    """List the variables and copies that a term names, apart from those of its parts."""
    match term:
        case Probability(event, condition):
            return event + condition
        case Value(name, label) | Is(name, label):
            return ((name, label),)
        case Sum(over=over) | Extreme(over=over):
            return tuple((name, None) for name in over)
        case MutualInformation(left, right, given, context):
            return (*((name, None) for name in left + right + given), *context)
        case Intervened(_, do):
            return do
    return ()


def _ranging(pairs: Event) -> set[str]:
    return {name for name, label in pairs if label is None}


def _ranging_in(event: Term) -> set[str]:
    if isinstance(event, Apply) and event.op in CONNECTIVES:
        return set[str]().union(*map(_ranging_in, event.operands))
    return free_variables(event) if isinstance(event, Is) else set()


def free_variables(term: Term) -> set[str]:
    """Find the variables and copies that have no label, and that nothing sums or averages over."""
    inside = set[str]().union(*map(free_variables, parts_of(term)))
    match term:
        case Sum(over=over) | Extreme(over=over):
            return inside - set(over)
        case Moment() | EventProbability():
            copies = {name for name in inside if name != variable_of(name)}
            return copies.union(*map(_ranging_in, parts_of(term)))
        case MutualInformation(context=context):
            return _ranging(context)
        case Divergence(first):
            return inside - _ranging(first.event)
    return inside | _ranging(named_by(term))


def at_cell(term: Term, cell: Mapping[str, str]) -> Term:
    """Give labels to some of a term's `free_variables`."""

    def fixed(pairs: Event) -> Event:
        return tuple(
            (variable_of(v), cell[v]) if s is None and v in cell else (v, s) for v, s in pairs
        )

    def in_event(event: Term) -> Term:
        if isinstance(event, Apply) and event.op in CONNECTIVES:
            return with_parts(event, in_event)
        copies = {name: label for name, label in cell.items() if name != variable_of(name)}
        return at_cell(event, cell if isinstance(event, Is) else copies)

    bound: tuple[str, ...] = ()
    match term:
        case Value(name, None) if name in cell:
            label = cell[name]
            return fmpq(label) if NUMBER.fullmatch(label) else Value(variable_of(name), label)
        case Is():
            return Is(*fixed(named_by(term))[0])
        case Probability(event, condition):
            return Probability(fixed(event), fixed(condition))
        case MutualInformation(context=context):
            return replace(term, context=fixed(context))
        case Intervened(body, do):
            return Intervened(at_cell(body, cell), fixed(do))
        case Moment() | EventProbability():
            return with_parts(term, in_event)
        case Sum(over=bound) | Extreme(over=bound):
            pass
        case Divergence(first):
            bound = tuple(_ranging(first.event))
    outer = {name: label for name, label in cell.items() if name not in bound}
    return with_parts(term, lambda part: at_cell(part, outer)) if outer else term


# Printing

SUM, PRODUCT, SIGN, POWER, ATOM = range(5)  # How tightly each kind of term binds.
_BESIDE = Probability | Sum | Intervened | Defined  # These multiply with no sign between them.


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
                beside = all(isinstance(each, _BESIDE) for each in pair)
                text += (" " if beside else "*") + _wrap(pair[1], POWER)
            return text
        case "div", (top, bottom):
            return f"{_wrap(top, PRODUCT)}/{_wrap(bottom, POWER)}"
        case "neg", (operand,):
            return f"-{_wrap(operand, SIGN)}"
        case "pow", (base, exponent):
            return f"{_wrap(base, ATOM)}**{_wrap(exponent, SIGN)}"
        case op, _ if op in RELATIONS or op in CONNECTIVES:
            return f"[{_show_event(x)}]"
    return f"{x.op}({', '.join(map(str, x.operands))})"


def _addend(x: Term) -> str:
    if isinstance(x, Apply) and x.op == "neg":
        return f" - {_wrap(x.operands[0], PRODUCT)}"
    if isinstance(x, fmpq) and x < 0:
        return f" - {-x}"
    return f" + {_wrap(x, PRODUCT)}"


def _show_binder(name: str, x: Sum | Extreme) -> str:
    return f"{name}({', '.join(spell(v, in_arithmetic=True) for v in x.over)}, {x.body})"


def _show_event(x: Term, joint: str = ", ") -> str:
    def inner(part: Term) -> str:
        is_list = isinstance(part, Apply) and part.op in ("and", "or")
        return f"({_show_event(part, ' and ')})" if is_list else _show_event(part)

    match x:
        case Apply("not", (Is(name, str(label)),)):
            return f"{spell(name)}!={spell_label(label)}"
        case Apply("not", (denied,)):
            return f"not {inner(denied)}"
        case Apply("and", (only,)):
            return _show_event(only, joint)
        case Apply("and" | "or", parts):
            return (joint if x.op == "and" else " or ").join(map(inner, parts))
        case Apply(op, (left, right)):
            return f"{left} {op} {right}"
    return str(x)


def _show_function(name: str, given: Event | None) -> str:
    """Any function f(Y) is held as E[F | Y], where the variable F is named f(Y)."""
    head = name.partition("(")[0]
    if not given or name != f"{head}({','.join(variable_of(v) for v, _ in given)})":
        return ""
    return f"{head}({','.join(spell(v) if s is None else spell_event([(v, s)]) for v, s in given)})"


def _show_given(x: Term, *do: str) -> str:
    """Write a term that has a bar."""
    match x:
        case Probability(event, condition):
            start, given = f"P({spell_event(event)}", [spell_event(condition)]
        case EventProbability(event, condition):
            start, given = f"P({_show_event(event)}", [_show_event(condition)]
        case Moment("E", (Value(name) | Symbol(name),), condition) if not do and (
            own := _show_function(name, as_pairs(condition))
        ):
            return own
        case Moment(kind, operands, condition):
            start = f"{kind}{'[' if kind == 'E' else '('}{', '.join(map(str, operands))}"
            given = [_show_event(condition)]
        case MutualInformation(left, right, averaged, context):
            sides = (", ".join(map(spell, side)) for side in dict.fromkeys([left, right]))
            start, given = f"{'H' if left == right else 'I'}({'; '.join(sides)}", []
            given += map(spell, averaged)
            given += (spell_event([(v, s)]) if s else spell_value(v) for v, s in context)
        case _:
            start, given = f"({x}", []
    bar = ", ".join(filter(None, [*do, *given]))
    return f"{start}{bar and ' | '}{bar}{']' if start.startswith('E[') else ')'}"
