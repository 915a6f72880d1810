"""One row of a CPD: a distribution over the child's states."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import sympy
from flint import fmpq

from pgmsym.errors import CertificateError, InputError
from pgmsym.logic.model import Block, SparseFactor
from pgmsym.logic.names import brief, spell, spell_event
from pgmsym.models.core.entries import (
    ONE,
    Entry,
    EntryLike,
    Symbols,
    is_float,
    read_entry,
    require_nonnegative,
    show,
    substitute,
)
from pgmsym.models.core.form import Form
from pgmsym.models.core.frames import by_label
from pgmsym.models.core.states import BINARY, Lookup, State, States
from pgmsym.semantics.evaluate import ExactEvaluator
from pgmsym.work import Work

Distribution = tuple[Entry, ...] | Mapping[State, Entry]  # In state order, or by state.
FLOAT_SLACK = sympy.Rational(1, 10**9)
SINGLE_SLACK = sympy.Rational(1, 10**5)


def row_name(child: str, given: Iterable[tuple[str, State]]) -> str:
    condition = spell_event((name, str(state)) for name, state in given)
    return f"P({spell(child)}{condition and ' | '}{condition})"


def values_of(row: Any, where: str) -> list[EntryLike]:
    row = by_label(row)
    if isinstance(row, str | set | frozenset) or not isinstance(row, Iterable):
        raise InputError(f"{where} must list a probability for each state, and is {row!r}.")
    return list(row.values() if isinstance(row, Mapping) else row)


def read_row(row: Any, symbols: Symbols, where: str) -> Distribution:
    row = by_label(row)
    entries = read_distribution(values_of(row, where), symbols, where)
    return dict(zip(row, entries, strict=True)) if isinstance(row, Mapping) else entries


def read_distribution(
    values: Sequence[EntryLike], symbols: Symbols, where: str
) -> tuple[Entry, ...]:
    """Entries that are not negative and sum to 1 identically, or as floats nearly so."""
    entries = [read_entry(value, symbols, where) for value in values]
    for entry in entries:
        require_nonnegative(entry, f"An entry of {where}")
    total = sympy.Add(*entries)
    if total == ONE or (not total.is_Rational and _is_one(entries)):
        return tuple(entries)
    slack = SINGLE_SLACK if any(getattr(x, "itemsize", 8) < 8 for x in values) else FLOAT_SLACK
    if total.is_Rational and any(map(is_float, values)) and abs(total - 1) <= slack:
        return tuple(entry / total for entry in entries)
    pairs = zip(values, entries, strict=True)
    written = [str(v) if isinstance(v, str | float) else show(x) for v, x in pairs]
    hint = ""
    if total.is_Rational and abs(total - 1) < sympy.Rational(1, 20):
        hint = ' Write rounded numbers as fractions, such as "1/3".'
    raise InputError(f"{where} sums to {show(total)}, not 1: {brief(written)}.{hint}")


def _is_one(entries: Sequence[Entry]) -> bool:
    total = sympy.Add(*entries)
    model = Form({"": (0,)}, (Block(("",), (SparseFactor((), {}, total),)),)).exact
    evaluator = ExactEvaluator(model, Work(1_000_000))
    try:
        if not evaluator.at(model.blocks[0], model.blocks[0].factors[0], ()) - fmpq(1):
            return True
    except CertificateError as error:
        raise InputError(
            f"The entries {brief([show(x) for x in entries])[:200]}: {error}."
        ) from None
    beyond = any(atom.origin[0] not in ("symbol", "exp") for atom in evaluator.algebra.atoms)
    return beyond and sympy.count_ops(total) < 100 and sympy.simplify(total) == ONE


def in_order(row: Distribution, child: str, states: States, where: str) -> tuple[Entry, ...]:
    """A row by state may leave out the states of probability 0."""
    if isinstance(row, Mapping):
        found = Lookup([child], states, where).by_state(row)
        return tuple(found.get(state, sympy.S.Zero) for state in states[child])
    if len(row) != len(states[child]):
        hint = f" To give it {len(row)}, pass states={{{child!r}: {len(row)}}}."
        raise InputError(
            f"{where} has {len(row)} entries, but {spell(child)} has {len(states[child])} states."
            + (hint if states[child] == BINARY else "")
        )
    return row


def bound_row(
    row: Distribution, child: str, states: States, symbols: Mapping[str, Entry], where: str
) -> Distribution:
    ordered = in_order(row, child, states, where)
    if not symbols or all(entry.is_Rational for entry in ordered):
        return ordered
    replaced = tuple(substitute(entry, symbols) for entry in ordered)
    return ordered if replaced == ordered else read_row(replaced, {}, where)


def written(row: Distribution) -> list[str] | dict[State, str]:
    return (
        {s: show(x) for s, x in row.items()} if isinstance(row, Mapping) else list(map(show, row))
    )
