"""A table of entries over some variables."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any

import sympy

from pgmsym.display.parts import Cell, Part, ShownTable
from pgmsym.errors import InputError
from pgmsym.logic.names import (
    Names,
    as_names,
    new_names,
    ordered_names,
    spell,
    spell_all,
    spell_label,
)
from pgmsym.logic.terms import NUMBER
from pgmsym.models.core.entries import (
    ZERO,
    Entry,
    EntryLike,
    Symbols,
    read_entry,
    require_nonnegative,
    rounded_as,
    show,
    substitute,
    symbols_of,
)
from pgmsym.models.core.showing import Shown, entry_table
from pgmsym.models.core.states import (
    Lookup,
    Row,
    State,
    States,
    StatesLike,
    all_rows,
    as_row,
    read_states,
    require_known,
    states_seen,
)
from pgmsym.notation.parser import parse_query

Assignment = str | Mapping[str, State]


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Factor(Shown):
    """A factor, or potential: a nonnegative entry for each assignment to some variables.

    ``f * g`` is the factor product, and ``f[0, 1]`` or ``f[{"A": 0, "B": 1}]`` is an entry.

    Parameters
    ----------
    scope : str or list of str
        The variables, in order.
    table : mapping
        A number, an expression or text for each tuple of states. None may be missing.
    states : mapping, optional
        Each variable's labels, or a count. By default they are those in the table.

    Examples
    --------
    >>> f = Factor(["A", "B"], {(0, 0): 30, (0, 1): 5, (1, 0): 1, (1, 1): 10})
    >>> g = Factor("B", {0: 1, 1: "w"})
    >>> print((f * g).marginal("A"))
    A | value
    0 | 5*w + 30
    1 | 10*w + 1
    >>> f.reduce("A=1")[1]
    10
    """

    scope: tuple[str, ...]
    table: Mapping[Row, Entry]
    states: States
    _declared: Symbols = field(repr=False)  # The symbols given as sympy objects, not as text.
    _rounding = 0.0  # The relative error of the floats that it was built from, if any are rounded.
    _formula: Entry | None = field(repr=False)  # If set, the table adapts to a network's states.

    def __init__(
        self, scope: Names, table: Mapping[Any, EntryLike], states: StatesLike = None
    ) -> None:
        names = ordered_names(new_names(scope, "a factor's scope"), "a factor's scope")
        where = f"the factor on {spell_all(names)}"
        if not isinstance(table, Mapping) or not table:
            raise InputError(f"The table of {where} must map tuples of states to entries.")
        rows = {as_row(key, names, where): value for key, value in table.items()}
        known = read_states(names, states, states_seen(names, rows))
        lookup, declared = Lookup(names, known, where), symbols_of(rows.values())
        entries = {}
        for row, value in lookup.table(rows, complete=True).items():
            place = f"{where}, at {lookup.name(row)}"
            entry = read_entry(value, declared, place)
            entries[row] = require_nonnegative(entry, f"In {place}, the entry")
        vars(self).update(vars(tabulated(names, entries, known, declared)))
        rounded_as(self, table)

    @classmethod
    def from_expression(
        cls, scope: Names, expression: EntryLike, states: StatesLike = None
    ) -> Factor:
        """Build a factor from a formula in its variables.

        Parameters
        ----------
        scope : str or list of str
            The variables.
        expression : str or sympy.Expr
            Each variable stands for its numeric label. Other names are symbols.
        states : mapping, optional
            With none, the variables are binary until a network gives them its own states.

        Returns
        -------
        Factor

        Examples
        --------
        >>> Factor.from_expression(["X", "Y"], "exp(w*X*Y)")[1, 1]
        exp(w)
        """
        names = as_names(new_names(scope, "a factor's scope"), "a factor's scope")
        where = f"the factor on {spell_all(names)}"
        declared, known = symbols_of([expression]), read_states(names, states)
        formula = read_entry(expression, declared, where, names)
        entries = {row: at_row(formula, names, row) for row in all_rows(names, known)}
        read = cls(names, entries, known)
        declared = {name: symbol for name, symbol in declared.items() if name not in names}
        vars(read).update(_declared=declared, _formula=formula if states is None else None)
        return rounded_as(read, expression)

    __iter__ = None  # Looking up cells does not make a factor a sequence.

    def __getitem__(self, key: Any) -> Entry:
        """By a tuple of states in the order of the scope, or by a mapping from names."""
        where = f"the factor on {spell_all(self.scope)}"
        if isinstance(key, Mapping):
            key = tuple(key[name] for name in self.scope if name in key)
        row = as_row(key, self.scope, where)
        return self.table[Lookup(self.scope, self.states, where).row(row)]

    def product(self, other: Factor) -> Factor:
        """Compute the factor product: multiply entries that agree on shared variables.

        Parameters
        ----------
        other : Factor
            It must give each shared variable the same states.

        Returns
        -------
        Factor
            On the union of the two scopes.

        Examples
        --------
        >>> Factor("A", {0: 1, 1: 2}).product(Factor("B", {0: 3, 1: "w"}))[1, 1]
        2*w
        """
        for name in self.states.keys() & other.states.keys():
            if set(map(str, self.states[name])) != set(map(str, other.states[name])):
                raise InputError(f"The two factors give {spell(name)} different states.")
        scope = tuple(dict.fromkeys(self.scope + other.scope))
        states = {name: self.states.get(name) or other.states[name] for name in scope}
        declared = symbols_of([*self._declared.values(), *other._declared.values()])
        a, b = (each.within(states, declared) for each in (self, other))
        columns = [scope.index(name) for name in other.scope]
        table = {
            row: a.table[row[: len(a.scope)]] * b.table[tuple(row[i] for i in columns)]
            for row in all_rows(scope, states)
        }
        return rounded_as(tabulated(scope, table, states, declared), self, other)

    def __mul__(self, other: Factor) -> Factor:
        return self.product(other) if isinstance(other, Factor) else NotImplemented

    def marginal(self, names: Names) -> Factor:
        """Sum out all variables but these.

        Parameters
        ----------
        names : str or list of str
            The variables to keep.

        Returns
        -------
        Factor

        Examples
        --------
        >>> Factor.from_expression(["A", "B"], "1 + A*B").marginal("A")
        Factor(['A'], {(0,): '2', (1,): '3'})
        """
        keep = as_names(names, "the variables to keep")
        columns = [self._column(name) for name in keep]
        terms: dict[Row, list[Entry]] = {row: [] for row in all_rows(keep, self.states)}
        for row, entry in self.table.items():
            terms[tuple(row[i] for i in columns)].append(entry)
        table = {row: sympy.Add(*each) for row, each in terms.items()}
        return rounded_as(tabulated(keep, table, self.states, self._declared), self)

    def reduce(self, assignment: Assignment) -> Factor:
        """Reduce the factor to a context: keep the entries that agree with it.

        Parameters
        ----------
        assignment : str or mapping
            States of some of its variables, as in ``"B=1"`` or ``{"B": 1}``.

        Returns
        -------
        Factor
            On the other variables.

        Examples
        --------
        >>> Factor.from_expression(["A", "B"], "1 + A*B").reduce("B=1")
        Factor(['A'], {(0,): '1', (1,): '2'})
        """
        fixed = {self._column(v): (v, s) for v, s in read_assignment(assignment).items()}
        names, labels = [v for v, _ in fixed.values()], tuple(s for _, s in fixed.values())
        wanted = Lookup(names, self.states, "this factor").row(labels)
        kept = ((row, x) for row, x in self.table.items() if tuple(row[i] for i in fixed) == wanted)
        table = {tuple(s for i, s in enumerate(row) if i not in fixed): x for row, x in kept}
        scope = tuple(name for name in self.scope if name not in names)
        return rounded_as(tabulated(scope, table, self.states, self._declared), self)

    def on(self, scope: Names) -> Factor:
        """Put the same table on other variables, so that a factor can serve as a template.

        Parameters
        ----------
        scope : str or list of str
            A new name for each variable, in order.

        Returns
        -------
        Factor

        Examples
        --------
        >>> Factor("A", {0: 1, 1: 2}).on("B")
        Factor(['B'], {(0,): '1', (1,): '2'})
        """
        names = ordered_names(scope, "a factor's scope")
        if len(names) != len(self.scope):
            raise InputError(f"The factor on {spell_all(self.scope)} needs as many variables.")
        states = dict(zip(names, self.states.values(), strict=True))
        return rounded_as(tabulated(names, self.table, states, self._declared), self)

    def normalize(self) -> Factor:
        """Divide each entry by the sum of them all.

        Returns
        -------
        Factor

        Raises
        ------
        InputError
            If that sum is 0.

        Examples
        --------
        >>> Factor("A", {0: 1, 1: 2}).normalize()
        Factor(['A'], {(0,): '1/3', (1,): '2/3'})
        """
        total = sympy.Add(*self.table.values())
        if total == ZERO:
            raise InputError(f"The factor on {spell_all(self.scope)} sums to 0.")
        table = {row: entry / total for row, entry in self.table.items()}
        return rounded_as(tabulated(self.scope, table, self.states, self._declared), self)

    def within(self, states: States, symbols: Mapping[str, Entry]) -> Factor:
        """Bind the factor to a network's states, and replace symbols in its entries.

        Parameters
        ----------
        states : mapping
            A tuple of labels for each variable of the scope.
        symbols : mapping
            A sympy expression for each symbol to replace, by its name.

        Returns
        -------
        Factor

        Examples
        --------
        >>> Factor.from_expression("A", "1 + A").within({"A": (0, 1, 2)}, {})
        Factor(['A'], {(0,): '1', (1,): '2', (2,): '3'})
        """
        own = {name: states[name] for name in self.scope}
        source = self
        if self._formula is not None:
            source = Factor.from_expression(self.scope, self._formula, own)
        table = {row: substitute(entry, symbols) for row, entry in source.table.items()}
        return rounded_as(Factor(self.scope, table, own), self)

    def _column(self, name: str) -> int:
        require_known("variable", [name], self.scope, "this factor")
        return self.scope.index(name)

    def _cells(self) -> dict[frozenset[tuple[str, str]], Entry]:
        rows = self.table.items()
        return {frozenset(zip(self.scope, map(str, row), strict=True)): x for row, x in rows}

    def __eq__(self, other: object) -> bool:
        """The order of the scope does not matter."""
        return self._cells() == other._cells() if isinstance(other, Factor) else NotImplemented

    def __hash__(self) -> int:
        return hash(frozenset(self._cells().items()))

    def __reduce__(self) -> tuple[Any, ...]:
        parts = self.scope, dict(self.table), dict(self.states), self._declared
        return tabulated, parts, {"_rounding": self._rounding, "_formula": self._formula}

    def _parts(self) -> list[Part]:
        return [factor_table(self)]

    def __repr__(self) -> str:
        table = {row: show(entry) for row, entry in self.table.items()}
        return f"Factor({list(self.scope)!r}, {table!r})"


def factor_table(factor: Factor, title: Cell = "") -> ShownTable:
    """Lay a factor out for display, with a line for each entry."""
    return entry_table(title, factor.scope, "value", factor.table)


def tabulated(
    scope: tuple[str, ...], table: Mapping[Row, Entry], states: States, declared: Symbols
) -> Factor:
    """A factor from a complete table of entries that need no reading."""
    factor = object.__new__(Factor)
    own = MappingProxyType({name: states[name] for name in scope})
    vars(factor).update(scope=scope, table=MappingProxyType(dict(table)), states=own)
    vars(factor).update(_declared=declared, _formula=None)
    return factor


def at_row(formula: Entry, scope: tuple[str, ...], row: Row) -> Entry:
    """Give a formula in some variables its value at their states."""
    used, pairs = {symbol.name for symbol in formula.free_symbols}, zip(scope, row, strict=True)
    return substitute(formula, {v: number_of(v, state) for v, state in pairs if v in used})


def number_of(variable: str, state: State) -> Entry:
    if not re.fullmatch(NUMBER, str(state)):
        raise InputError(
            f"The state {spell_label(state)} of {spell(variable)} is not a whole number or a "
            f"fraction, so {spell(variable)} cannot be used in arithmetic."
        )
    return read_entry(str(state), {}, "a state")


def read_assignment(assignment: Assignment) -> dict[str, str]:
    """Read ``"A=1, B=0"`` or a mapping."""
    if isinstance(assignment, Mapping):
        return {name: str(label) for name, label in assignment.items()}
    if isinstance(assignment, str) and not assignment.strip():
        return {}
    query = parse_query(assignment)
    found: dict[str, str] = {}
    for name, label in query.event:
        if label is None or query.condition:
            raise InputError(f"Give each variable a state, as in 'A=1, B=0', not {assignment!r}.")
        if found.setdefault(name, label) != label:
            raise InputError(f"{assignment!r} is impossible: it gives {spell(name)} two states.")
    return found
