"""Conditional probability distributions: the base of every family, tables, and functions."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping
from copy import copy
from types import MappingProxyType
from typing import Any, Self

from pgmsym.display.parts import Cell, Part, Table, cut_table
from pgmsym.errors import InputError
from pgmsym.models.core.entries import ONE, ZERO, Entry, Symbols, show, substitute, symbols_of
from pgmsym.models.core.form import Block, Inner, Piece
from pgmsym.models.core.labels import call_on_states
from pgmsym.models.core.showing import Frozen, Shown, entry_cell, formula
from pgmsym.models.core.states import (
    Lookup,
    Row,
    State,
    States,
    StatesLike,
    all_rows,
    as_row,
    read_states,
)
from pgmsym.models.cpds.contexts import Branch, reads
from pgmsym.models.cpds.rows import Distribution, in_order, read_row, row_name, values_of
from pgmsym.notation.names import (
    Names,
    as_names,
    ordered_names,
    spell,
    spell_all,
    spell_event,
    spell_label,
)


class CPD(Frozen, Shown, ABC):
    """P(child | parents). It is frozen, and learns its variables' states from a network."""

    child: str
    parents: tuple[str, ...]
    _declared: Symbols  # The symbols given as sympy objects, not as text.
    _states: States | None
    _generated: Mapping[str, str] = MappingProxyType(
        {}
    )  # Symbols that it named, and after which child.

    def __init__(self, child: str, parents: Names, *, by_name: bool = False) -> None:
        """With ``by_name``, no argument goes by the parents' order, so they may be a set."""
        if not isinstance(child, str):
            raise InputError(f"The child of a CPD is a name, not {child!r}.")
        names = (as_names if by_name else ordered_names)(parents, f"the parents of {spell(child)}")
        if child in names:
            raise InputError(f"{spell(child)} -> {spell(child)} is a cycle: it is its own parent.")
        vars(self).update(child=child, parents=names, _declared={}, _states=None)

    @property
    @abstractmethod
    def rows(self) -> Mapping[Row, Distribution]:
        """For each tuple of the parents' states, the child's probabilities."""

    @abstractmethod
    def within(self, states: States, symbols: Mapping[str, Entry]) -> CPD:
        """The CPD on a network's own states, with each named symbol replaced."""

    def blocks(self, hidden: Inner) -> list[Block]:
        """The blocks of a CPD that is in a network. The child's own comes last."""
        lookup = Lookup(self.parents, self.states, self.name)
        cells = {
            (*cell, i): entry
            for given, row in self.rows.items()
            for cell in [lookup.cell(given)]
            for i, entry in enumerate(row)
        }
        return [Block((self.child,), (Piece((*self.parents, self.child), cells),))]

    @property
    def states(self) -> States:
        if self._states is None:
            raise InputError(f"{self.name} has no states until it is put in a BayesianNetwork.")
        return self._states

    @property
    def name(self) -> str:
        return f"P({spell(self.child)}{' | ' if self.parents else ''}{spell_all(self.parents)})"

    def _row_name(self, given: Row) -> str:
        return row_name(self.child, zip(self.parents, given, strict=True))

    def with_states(self, states: States, **fields: Any) -> Self:
        placed = copy(self)
        vars(placed).update(fields, _states={v: states[v] for v in (*self.parents, self.child)})
        return placed

    def rename(self, names: Mapping[str, str]) -> Self:
        """A copy on other variables, no two of which are the same."""
        copied = copy(self)
        states = self._states and {names[v]: each for v, each in self._states.items()}
        parents = tuple(names[v] for v in self.parents)
        copied._set(child=names[self.child], parents=parents, _states=states)
        return copied

    def contexts(self) -> list[tuple[Branch, Distribution]]:
        """Assignments to some parents, each with its row. Any full one matches exactly one."""
        return [(tuple(zip(self.parents, g, strict=True)), row) for g, row in self.rows.items()]

    def depends_on(self, parent: str, context: Mapping[str, State]) -> bool:
        """Can changing this parent alone change a row that agrees with the context?"""
        return reads(self.contexts(), parent, context)

    @property
    def is_deterministic(self) -> bool:
        return all(x in (ZERO, ONE) for _, row in self.contexts() for x in row)

    def display_table(self) -> Table:
        rows = self.rows
        keys: Iterable[list[Cell]] = ([*map(spell_label, given)] for given in rows)
        return self._tabled([formula(spell(name)) for name in self.parents], keys, rows.values())

    def _tabled(
        self, header: list[Cell], keys: Iterable[list[Cell]], rows: Collection[Distribution]
    ) -> Table:
        """Outside a network, the states are the rows' own labels, or else 0, 1 and so on."""
        own = self._states[self.child] if self._states else _labels_in(rows)
        labels = own or range(max(map(len, rows), default=0))
        columns: list[Cell] = [formula(spell_event([(self.child, str(s))])) for s in labels]
        named = {str(state) for row in rows if isinstance(row, Mapping) for state in row}
        if unplaced := not own and named - set(map(str, labels)):  # Their order is not known yet.
            columns = [f"column {i + 1}" for i in range(len(labels))]

        def cells(row: Distribution) -> list[Cell]:
            if isinstance(row, Mapping):
                by_label = {str(state): entry for state, entry in row.items()}
                if unplaced:
                    pairs = [f"{spell_label(s)}: {show(x)}" for s, x in row.items()]
                    return [*pairs, *[""] * (len(columns) - len(row))]
                return [entry_cell(by_label[s]) if s in by_label else "" for s in map(str, labels)]
            return [*map(entry_cell, row), *[""] * (len(columns) - len(row))]

        lines = ([*key, *cells(row)] for key, row in zip(keys, rows, strict=True))
        return cut_table(formula(self.name), [*header, *columns], lines, len(rows), len(header))

    def display_parts(self) -> list[Part]:
        if self._states is None:
            return [f"{self.name} has no table until it is put in a BayesianNetwork."]
        return [self.display_table()]

    def _parts(self) -> list[Part]:
        return self.display_parts()

    def _variables(self) -> Collection[str]:
        return (self.child, *self.parents)

    def __str__(self) -> str:
        return repr(self) if self._states is None else str(self.display_table())


def _labels_in(rows: Collection[Distribution]) -> tuple[State, ...]:
    """The child's states, if every row names them."""
    named = [row for row in rows if isinstance(row, Mapping)]
    labels = dict.fromkeys(str(state) for row in named for state in row)
    return tuple(labels) if len(named) == len(rows) else ()


class TableCPD(CPD):
    """A row of probabilities for each tuple of the parents' states.

    Rows are found by label. One parent needs no tuple, and a root may give its bare row.

    >>> TableCPD("S", "I", {0: ["19/20", "1/20"], 1: {1: "s", 0: "1 - s"}})
    TableCPD('S', ['I'], {(0,): ['19/20', '1/20'], (1,): {1: 's', 0: '1 - s'}})
    """

    _rows: dict[Row, Distribution]

    def __init__(self, child: str, parents: Names, rows: Any) -> None:
        super().__init__(child, parents)
        if not self.parents and not (isinstance(rows, Mapping) and () in rows):
            rows = {(): rows}
        if not isinstance(rows, Mapping):
            raise InputError(f"The rows of {self.name} must be a mapping from the parents' states.")
        keyed = {as_row(key, self.parents, self.name): row for key, row in rows.items()}
        if len(keyed) < len(rows):
            raise InputError(f"In {self.name}, a row is given twice.")
        names = {given: self._row_name(given) for given in keyed}
        declared = symbols_of(
            x for given, row in keyed.items() for x in values_of(row, names[given])
        )
        read = {given: read_row(row, declared, names[given]) for given, row in keyed.items()}
        vars(self).update(_rows=read, _declared=declared)

    @property
    def rows(self) -> Mapping[Row, Distribution]:
        return MappingProxyType(self._rows)

    def within(self, states: States, symbols: Mapping[str, Entry]) -> CPD:
        rows: dict[Row, Distribution] = {}
        table = Lookup(self.parents, states, self.name).table(self._rows, complete=True)
        for given, row in table.items():
            rows[given] = bound_row(row, self.child, states, symbols, self._row_name(given))
        declared = symbols_of(x for row in rows.values() for x in row)
        return self.with_states(states, _rows=rows, _declared=declared)

    def display_parts(self) -> list[Part]:
        return [self.display_table()]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, TableCPD):
            return NotImplemented
        return (self.child, self.parents, self._rows) == (other.child, other.parents, other._rows)

    def __hash__(self) -> int:
        return hash((self.child, self.parents))

    def __repr__(self) -> str:
        rows = {given: written(row) for given, row in self._rows.items()}
        return f"TableCPD({self.child!r}, {list(self.parents)!r}, {rows!r})"


def unchecked_table(
    child: str, parents: Names, rows: Mapping[Row, tuple[Entry, ...]], states: States
) -> TableCPD:
    """From a row of fractions that sum to 1 for each of the parents' states, so nothing is read."""
    cpd = object.__new__(TableCPD)
    CPD.__init__(cpd, child, parents)
    return cpd.with_states(states, _rows={g: rows[g] for g in all_rows(cpd.parents, states)})


def as_bound_cpd(cpd: CPD, states: StatesLike) -> CPD:
    """A CPD from a network as it is, or one from outside on these states, by default binary."""
    if not isinstance(cpd, CPD):
        raise InputError(f"This needs a CPD, such as network.cpds['A'], not {type(cpd).__name__}.")
    if cpd._states is not None and states is None:
        return cpd
    return cpd.within(read_states((*cpd.parents, cpd.child), states, cpd._states), {})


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


class DeterministicCPD(CPD):
    """The child is a function of its parents, which takes their states in order.

    >>> from pgmsym import BayesianNetwork
    >>> either = DeterministicCPD("C", ["A", "B"], lambda a, b: a or b)
    >>> BayesianNetwork("A -> C <- B", cpds=[either]).prob("C=1 | A=1")
    1
    """

    function: Callable[..., State]
    values: dict[Row, State]

    def __init__(self, child: str, parents: Names, function: Callable[..., State]) -> None:
        super().__init__(child, parents)
        if not callable(function):
            raise InputError(f"{self.name} needs a function of the parents, not {function!r}.")
        vars(self).update(function=function)

    @property
    def rows(self) -> Mapping[Row, Distribution]:
        states = self.states[self.child]
        rows = self.values.items()
        return {given: tuple(ONE if s == value else ZERO for s in states) for given, value in rows}

    def within(self, states: States, symbols: Mapping[str, Entry]) -> CPD:
        values, labels = {}, {str(state): state for state in states[self.child]}
        for given in all_rows(self.parents, states):
            where = f"The function of {self._row_name(given)}"
            value = call_on_states(self.function, self.parents, given, states, where)
            if str(value) in ("True", "False") and str(value) not in labels:
                value = int(str(value) == "True")  # A comparison gives 1 or 0.
            if str(value) not in labels:
                Lookup([self.child], states, self._row_name(given)).cell((value,))
            values[given] = labels[str(value)]
        return self.with_states(states, values=values)

    def __repr__(self) -> str:
        return f"DeterministicCPD({self.child!r}, {list(self.parents)!r}, {self.function!r})"


class FreeCPD(CPD):
    """Any CPD at all. A network gives one to each node that has no other."""

    _free_piece: Callable[[], Piece] | None = None

    @property
    def rows(self) -> Mapping[Row, Distribution]:
        states = self.states
        cells = (self._free_piece().rows if self._free_piece else None) or {}
        lookup, own = Lookup(self.parents, states, self.name), range(len(states[self.child]))
        return {
            given: tuple(cells[(*lookup.cell(given), i)] for i in own)
            for given in all_rows(self.parents, states)
        }

    def within(self, states: States, symbols: Mapping[str, Entry]) -> CPD:
        return self.with_states(states, _free_piece=None)

    def blocks(self, hidden: Inner) -> list[Block]:
        return [Block((self.child,), (Piece((*self.parents, self.child)),))]

    def depends_on(self, parent: str, context: Mapping[str, State]) -> bool:
        return min(len(self.states[parent]), len(self.states[self.child])) > 1

    @property
    def is_deterministic(self) -> bool:
        return len(self.states[self.child]) == 1

    def __repr__(self) -> str:
        return f"FreeCPD({self.child!r}, {list(self.parents)!r})"
