"""CPDs with no structure of their own: a table, a function of the parents, and a free CPD."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any

from pgmsym.display.parts import Part
from pgmsym.errors import InputError
from pgmsym.logic.model import Block, FreeFactor, SparseFactor
from pgmsym.logic.names import Names
from pgmsym.models.core.entries import ONE, ZERO, Entry, symbols_of
from pgmsym.models.core.form import Inner
from pgmsym.models.core.labels import call_on_states
from pgmsym.models.core.rows import Distribution, bound_row, read_row, values_of, written
from pgmsym.models.core.states import Lookup, Row, State, States, all_rows, as_row
from pgmsym.models.cpds.base import CPD, WholeTable


class TableCPD(CPD):
    """A conditional probability table, with a row for each assignment to the parents.

    Parameters
    ----------
    child : str
        The variable whose distribution this gives.
    parents : str or list of str
        The variables that it is conditioned on, in order.
    rows : mapping
        For each tuple of the parents' states, the child's probabilities, as a list or by state. One
        parent needs no tuple, and a root may give its bare row.

    Raises
    ------
    InputError
        If a row has a negative entry, or does not sum to 1.

    Examples
    --------
    >>> TableCPD("S", "I", {0: ["19/20", "1/20"], 1: {1: "s", 0: "1 - s"}})
    TableCPD('S', ['I'], {(0,): ['19/20', '1/20'], (1,): {1: 's', 0: '1 - s'}})
    """

    trusted_rows = True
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
        values = (x for given, row in keyed.items() for x in values_of(row, names[given]))
        declared = symbols_of(values)
        read = {given: read_row(row, declared, names[given]) for given, row in keyed.items()}
        vars(self).update(_rows=read, _declared=declared)

    def row(self, given: Row) -> Distribution:
        return self._rows[given]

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
    child: str, parents: Names, rows: Mapping[Row, Distribution], states: States
) -> TableCPD:
    """Build a table from rows of exact entries that are known to sum to 1, so nothing is read."""
    cpd = object.__new__(TableCPD)
    CPD.__init__(cpd, child, parents)
    return cpd.with_states(states, _rows={g: rows[g] for g in all_rows(cpd.parents, states)})


class DeterministicCPD(CPD):
    """A CPD in which the child is a function of its parents.

    Parameters
    ----------
    child : str
        The variable whose distribution this gives.
    parents : str or list of str
        The variables that it is conditioned on, in order.
    function : callable
        It takes a state of each parent, in order, and returns the child's.

    Attributes
    ----------
    values : mapping
        Once the CPD is bound, the child's state for each tuple of the parents' states.

    Examples
    --------
    >>> from pgmsym import BayesianNetwork
    >>> either = DeterministicCPD("C", ["A", "B"], lambda a, b: a or b)
    >>> BayesianNetwork("A -> C <- B", cpds=[either]).prob("C=1 | A=1")
    1
    """

    trusted_rows = True
    function: Callable[..., State]
    values: dict[Row, State]

    def __init__(self, child: str, parents: Names, function: Callable[..., State]) -> None:
        super().__init__(child, parents)
        if not callable(function):
            raise InputError(f"{self.name} needs a function of the parents, not {function!r}.")
        vars(self).update(function=function)

    def row(self, given: Row) -> Distribution:
        return tuple(ONE if s == self.values[given] else ZERO for s in self.states[self.child])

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


class FreeCPD(WholeTable):
    """An arbitrary CPD, with a symbol for each parameter. It is a network's default.

    Parameters
    ----------
    child : str
        The variable whose distribution this gives.
    parents : str or list of str
        The variables that it is conditioned on, in order.

    Examples
    --------
    >>> import pgmsym as pg
    >>> pg.BayesianNetwork("A -> B").cpds["B"].row((0,))
    (1 - theta_B(1|A=0), theta_B(1|A=0))
    """

    _free_piece: Callable[[], SparseFactor[Entry]] | None = None

    def __init__(self, child: str, parents: Names) -> None:
        super().__init__(child, parents)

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

    def blocks(self, hidden: Inner) -> list[Block[Entry]]:
        return [Block((self.child,), (FreeFactor((*self.parents, self.child)),))]

    def depends_on(self, parent: str, context: Mapping[str, State]) -> bool:
        return min(len(self.states[parent]), len(self.states[self.child])) > 1

    @property
    def is_deterministic(self) -> bool:
        return len(self.states[self.child]) == 1
