"""The pieces of a stored value. Each writes plain JSON, and checks what it reads."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from numbers import Integral
from typing import Any

import sympy

from pgmsym.errors import CertificateError, InputError
from pgmsym.jsondata import Unchecked, names, typed
from pgmsym.logic.codec import read_term, write
from pgmsym.logic.terms import symbols_in
from pgmsym.logic.wellformed import require_term
from pgmsym.models.core.encoding import to_term
from pgmsym.models.core.entries import Entry, build, symbols_of


@dataclass
class Store:
    """What one file's values share."""

    symbols: dict[str, sympy.Symbol] = field(default_factory=dict)
    depth: int = 0
    tabled: set[str] = field(default_factory=set)  # Families of CPD that were written as tables.


@dataclass(frozen=True)
class Codec:
    write: Callable[[Any, Store], Unchecked]
    read: Callable[[Unchecked, Store], Any]
    getter: Callable[[Any], Any] | None = None

    def taking(self, getter: Callable[[Any], Any]) -> "Codec":
        """For a part of a value that is not simply the attribute of that name."""
        return Codec(self.write, self.read, getter)


def _plain(kind: type, what: str) -> Codec:
    return Codec(lambda x, _: kind(x), lambda data, _: typed(data, kind, what))


def _write_state(state: object, _: Store) -> Unchecked:
    if isinstance(state, Integral) and abs(int(state)) < 2**53:
        return state if isinstance(state, bool) else int(state)
    return str(state)


def _read_state(data: Unchecked, _: Store) -> object:
    return data if isinstance(data, int) else typed(data, str, "a state")


def _write_entry(entry: Entry, store: Store) -> Unchecked:
    for name, symbol in symbols_of([entry]).items():
        known = store.symbols.setdefault(name, symbol)  # Text takes the symbol that is declared.
        store.symbols[name] = max(known, symbol, key=lambda each: len(each.assumptions0))
    return write(to_term(entry))


@lru_cache(maxsize=2**14)
def _number(text: str) -> Entry:
    return build(read_term(text), {})


def _read_entry(data: Unchecked, store: Store) -> Entry:
    if isinstance(data, str):
        return _number(data)
    expression = read_term(data)
    for name in sorted(symbols_in(expression) - store.symbols.keys()):
        raise CertificateError(f"the symbol {name[:40]!r} is not among the file's symbols")
    require_term(expression, store.symbols)
    return build(expression, store.symbols)


NAME, FLAG, WHOLE = _plain(str, "a name"), _plain(bool, "a flag"), _plain(int, "a number")
NAMES = Codec(lambda x, _: list(x), lambda data, _: names(data, "a list of names"))
STATE, ENTRY = Codec(_write_state, _read_state), Codec(_write_entry, _read_entry)


def listed(item: Codec) -> Codec:
    return Codec(
        lambda values, store: [item.write(x, store) for x in values],
        lambda data, store: tuple([item.read(x, store) for x in typed(data, list, "a list")]),
    )


def pair(first: Codec, second: Codec) -> Codec:
    def read(data: Unchecked, store: Store) -> tuple[Any, Any]:
        if len(typed(data, list, "a pair")) != 2:
            raise CertificateError(f"a pair has {len(data)} items")
        return first.read(data[0], store), second.read(data[1], store)

    def write(both: Any, store: Store) -> Unchecked:
        one, other = both
        return [first.write(one, store), second.write(other, store)]

    return Codec(write, read)


def keyed(key: Codec, value: Codec) -> Codec:
    """A mapping, as a list of pairs, since the keys of a JSON object can only be text."""
    pairs = listed(pair(key, value))

    def read(data: Unchecked, store: Store) -> dict[Any, Any]:
        if len(found := dict(pairs.read(data, store))) < len(data):
            raise InputError("A row, or a state, is given twice.")
        return found

    return Codec(lambda x, store: pairs.write(x.items(), store), read)


def values_of(item: Codec) -> Codec:
    """A mapping whose values know their own keys, as the list of those values."""
    return Codec(lambda x, store: listed(item).write(x.values(), store), listed(item).read)


def by_name(value: Codec) -> Codec:
    return Codec(
        lambda x, store: {name: value.write(each, store) for name, each in x.items()},
        lambda data, store: {
            name: value.read(each, store) for name, each in typed(data, dict, "a mapping").items()
        },
    )


def optional(value: Codec) -> Codec:
    return Codec(
        lambda x, store: None if x is None else value.write(x, store),
        lambda data, store: None if data is None else value.read(data, store),
    )


def entry_or(tag: str, table: Codec) -> Codec:
    """An entry, or else a mapping or a tuple, which is written as ``{tag: ...}``."""

    def write(x: Any, store: Store) -> Unchecked:
        is_many = isinstance(x, Mapping | tuple)
        return {tag: table.write(x, store)} if is_many else ENTRY.write(x, store)

    def read(data: Unchecked, store: Store) -> Any:
        is_table = isinstance(data, dict) and data.keys() == {tag}
        return table.read(data[tag], store) if is_table else ENTRY.read(data, store)

    return Codec(write, read)


ROW, ENTRIES = listed(STATE), listed(ENTRY)
STATES, CELLS = by_name(ROW), keyed(ROW, ENTRY)
MATRIX = Codec(lambda x, store: listed(ENTRIES).write(x.tolist(), store), listed(ENTRIES).read)
