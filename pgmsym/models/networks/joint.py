"""A distribution given cell by cell."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Self

from pgmsym.display.parts import Part, ShownTable
from pgmsym.errors import InputError
from pgmsym.logic.model import Block, SparseFactor
from pgmsym.logic.names import Names, new_names, ordered_names, spell_all
from pgmsym.models.core.entries import (
    ZERO,
    Entry,
    EntryLike,
    read_entry,
    require_nonnegative,
    show,
    substitute,
    symbols_of,
)
from pgmsym.models.core.form import Form
from pgmsym.models.core.model import Model, require_apart
from pgmsym.models.core.showing import entry_table, formula
from pgmsym.models.core.states import (
    BINARY,
    Lookup,
    Row,
    StatesLike,
    as_row,
    read_states,
    states_seen,
)
from pgmsym.models.cpds.rows import read_distribution
from pgmsym.notation.ambiguity.formulas import require_no_products


class Joint(Model):
    """A joint distribution, given as a table.

    Parameters
    ----------
    names : str or list of str
        The variables, in order.
    table : mapping
        A probability for each tuple of states. A tuple that is missing has probability 0.
    states : mapping, optional
        Each variable's labels, or a count. By default it has the states that appear, and both 0 and
        1 if it shows only one of those.

    Raises
    ------
    InputError
        If an entry is negative, or the entries do not sum to 1.

    Examples
    --------
    >>> xor = Joint(["A", "B", "C"], {(a, b, a ^ b): "1/4" for a in (0, 1) for b in (0, 1)})
    >>> xor.prob("A=1 | C=1"), xor.prob("A=1 | B=1, C=1")
    (1/2, 0)
    """

    names: tuple[str, ...]
    _table: dict[Row, Entry]

    def __init__(
        self, names: Names, table: Mapping[Any, EntryLike], states: StatesLike = None
    ) -> None:
        variables = ordered_names(new_names(names, "a joint's names"), "a joint's names")
        where = f"P({spell_all(variables)})"
        if not variables or not isinstance(table, Mapping) or not table:
            raise InputError("A Joint needs names, and a mapping from tuples of states to entries.")
        rows = {as_row(key, variables, where): value for key, value in table.items()}
        known = read_states(variables, states, _default_states(variables, rows))
        lookup, declared = Lookup(variables, known, where), symbols_of(rows.values())
        rows = lookup.table(rows, complete=False)
        for row, value in rows.items():
            cell = f"P({lookup.name(row)})"
            require_nonnegative(read_entry(value, declared, cell), cell)
        entries = zip(rows, read_distribution(list(rows.values()), declared, where), strict=True)
        read = {row: entry for row, entry in entries if entry != ZERO}
        piece = SparseFactor(
            variables, {lookup.cell(row): entry for row, entry in read.items()}, ZERO
        )
        form = require_apart(Form(known, (Block(variables, (piece,)),)))
        require_no_products(form.symbols, form.symbols.keys() - declared.keys())
        self._set(names=variables, _table=read, _form=form)

    @property
    def table(self) -> Mapping[Row, Entry]:
        """The cells whose probability is not 0."""
        return MappingProxyType(self._table)

    def _substituted(self, values: Mapping[str, Entry]) -> Self:
        table = {row: substitute(entry, values) for row, entry in self.table.items()}
        return type(self)(self.names, table, self.states)

    def _shown(self) -> ShownTable:
        return entry_table("", self.names, formula("P"), self.table)

    def _parts(self) -> list[Part]:
        return [self._shown()]

    def __str__(self) -> str:
        return str(self._shown())

    def __repr__(self) -> str:
        table = {row: show(entry) for row, entry in self.table.items()}
        plain = _default_states(self.names, self.table) == dict(self.states)
        states = "" if plain else f", states={ {v: list(s) for v, s in self.states.items()}!r}"
        return f"Joint({list(self.names)!r}, {table!r}{states})"


def _default_states(names: tuple[str, ...], rows: Mapping[Row, Any]) -> dict[str, Row]:
    seen = states_seen(names, rows)
    return {v: BINARY if [*map(str, each)] in (["0"], ["1"]) else each for v, each in seen.items()}
