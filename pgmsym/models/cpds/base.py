"""Conditional probability distributions: the base of every family, tables, and functions."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping
from copy import copy
from math import prod
from types import MappingProxyType
from typing import Any, ClassVar, Self

from pgmsym.display.parts import Cell, Part, ShownTable, cut_table
from pgmsym.errors import InputError
from pgmsym.logic.model import Block, FreeFactor, SparseFactor
from pgmsym.logic.names import (
    Names,
    as_names,
    ordered_names,
    spell,
    spell_all,
    spell_event,
    spell_label,
)
from pgmsym.models.core.entries import (
    ONE,
    ZERO,
    Entry,
    Symbols,
    read_entry,
    rounded_as,
    show,
    substitute,
    symbols_of,
)
from pgmsym.models.core.form import Inner
from pgmsym.models.core.frames import by_label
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
from pgmsym.models.cpds.parameters import map_parameters, parameter_table, read_parameters
from pgmsym.models.cpds.rows import Distribution, in_order, read_row, row_name, values_of

MOST_CHECKED = 4096  # Rows that are computed and checked only to show or describe a CPD.


class CPD(Frozen, Shown, ABC):
    """A conditional probability distribution P(child | parents), and the base of every family.

    A new family implements `row`, and passes its parameters to this constructor. It may override
    `blocks`, so that no full table is built. Each other method has a default.

    A CPD is frozen, so a subclass sets its own attributes before it calls this constructor. A
    network binds each of its CPDs to its own states, by `within`.

    Parameters
    ----------
    child : str
        The variable whose distribution this gives.
    parents : str or list of str
        The variables that it is conditioned on, in order.
    parameters : mapping, optional
        By name, a number, a sympy expression or text, or a list of those. They are read exactly,
        and kept as sympy expressions in ``self.parameters``, where ``subs`` replaces their symbols.
    by_name : bool
        Whether nothing depends on the order of the parents, so that they may be a set.

    Attributes
    ----------
    trusted_rows : bool
        A family sets this if `row` always gives a tuple of sympy expressions that sum to 1. Then
        its rows are not checked.

    Examples
    --------
    >>> import pgmsym as pg
    >>> class NoisyCopy(pg.CPD):
    ...     def __init__(self, child, parents, error):
    ...         super().__init__(child, parents, {"error": error})
    ...     def row(self, given):
    ...         error = self.parameters["error"]
    ...         return [error, 1 - error] if given == (1,) else [1 - error, error]
    >>> pg.BayesianNetwork("A -> B", cpds=[NoisyCopy("B", "A", "e")]).prob("B=1 | A=1")
    1 - e
    """

    child: str
    parents: tuple[str, ...]
    parameters: Mapping[str, Any]
    trusted_rows: ClassVar[bool] = False
    _declared: Symbols  # Those given as sympy objects, not as text. In a network, all its symbols.
    _states: States | None
    _generated: Mapping[str, str] = MappingProxyType(
        {}
    )  # Symbols that it named, after which child.

    def __init__(
        self,
        child: str,
        parents: Names,
        parameters: Mapping[str, Any] | None = None,
        *,
        by_name: bool = False,
    ) -> None:
        if not isinstance(child, str):
            raise InputError(f"The child of a CPD is a name, not {child!r}.")
        names = (as_names if by_name else ordered_names)(parents, f"the parents of {spell(child)}")
        if child in names:
            raise InputError(f"{spell(child)} -> {spell(child)} is a cycle: it is its own parent.")
        self._set(child=child, parents=names, parameters={}, _declared={}, _states=None)
        if parameters is not None:
            read, declared = read_parameters(parameters, self.name)
            self._set(parameters=read, _declared=declared)

    def __setattr__(self, name: str, value: object) -> None:
        if "child" in vars(self):
            raise AttributeError(
                f"A {type(self).__name__} is frozen. Build a new one. A subclass sets its own "
                "attributes before it calls CPD.__init__."
            )
        self._set(**{name: value})

    @abstractmethod
    def row(self, given: Row) -> Any:
        """Give the child's distribution for one assignment to the parents.

        Parameters
        ----------
        given : tuple
            A state of each parent, in order. They are labels from `states`.

        Returns
        -------
        sequence or mapping
            A probability for each state of the child, in order, or by state.

        Examples
        --------
        >>> import pgmsym as pg
        >>> pg.examples.or_gate().cpds["C"].row((0, 1))
        (0, 1)
        """

    @property
    def rows(self) -> Mapping[Row, Distribution]:
        """The full table: for each tuple of the parents' states, the child's probabilities."""
        row = self.row if self.trusted_rows else self._checked_row
        return {given: row(given) for given in all_rows(self.parents, self.states)}

    def _checked_row(self, given: Row) -> Distribution:
        where = self._row_name(given)
        method = f"{type(self).__name__}.row, for {where},"
        found = call_on_states(
            lambda *each: self.row(each), self.parents, given, self.states, method
        )
        found = by_label(found)
        found = found if isinstance(found, Mapping) else values_of(found, where)
        rounded_as(self, found)
        for value in values_of(found, where):
            for name in symbols_of([read_entry(value, {}, where)]):
                if isinstance(value, str) or name not in self._declared:
                    raise InputError(
                        f"{where} holds the symbol {name}, which subs could not replace. Pass it "
                        "to CPD.__init__ as a parameter, and compute the row from self.parameters."
                    )
        return in_order(read_row(found, {}, where), self.child, self.states, where)

    @property
    def _slow_to_check(self) -> bool:
        sizes = (len(self.states[name]) for name in self.parents)
        return not self.trusted_rows and prod(sizes) > MOST_CHECKED

    def within(self, states: States, symbols: Mapping[str, Entry]) -> CPD:
        """Bind the CPD to a network's states, and replace symbols in its parameters.

        A family overrides this to refuse states that do not suit it.

        Parameters
        ----------
        states : mapping
            A tuple of labels for the child and for each parent.
        symbols : mapping
            A sympy expression for each symbol to replace, by its name.

        Returns
        -------
        CPD
            A copy that has `states` and `rows`.

        Raises
        ------
        InputError
            If the CPD does not fit these states.

        Examples
        --------
        >>> import pgmsym as pg
        >>> pg.NoisyOrCPD("Y", "A", ["p"]).within({"A": (0, 1), "Y": (0, 1)}, {}).rows
        {(0,): (1, 0), (1,): (1 - p, p)}
        """
        changed = map_parameters(self.parameters, lambda _, x: substitute(x, symbols))
        read, declared = read_parameters(changed, self.name)
        return self.with_states(states, parameters=read, _declared=declared)

    def blocks(self, hidden: Inner) -> list[Block[Entry]]:
        """Lower the CPD to blocks of factors, on which queries, proofs and samples work.

        The default is one block with the full table. A compact family may instead add hidden
        variables, and join the blocks of small CPDs on those. Once the hidden variables are summed
        out, the blocks must give `rows`. That is not checked.

        Parameters
        ----------
        hidden : Inner
            ``hidden.add(name, states)`` makes a hidden variable, and returns a name for it that is
            not taken. ``hidden.states`` has the states of all those made so far.

        Returns
        -------
        list of Block
            Each after the blocks of the hidden variables that it reads.

        Examples
        --------
        >>> import pgmsym as pg
        >>> cpd = pg.examples.or_gate().cpds["C"]
        >>> [block.heads for block in cpd.blocks(Inner(set(cpd.states)))]
        [('C',)]
        """
        lookup = Lookup(self.parents, self.states, self.name)
        cells = {
            (*cell, i): entry
            for given, row in self.rows.items()
            for cell in [lookup.cell(given)]
            for i, entry in enumerate(row)
        }
        return [Block((self.child,), (SparseFactor((*self.parents, self.child), cells, ZERO),))]

    @property
    def states(self) -> States:
        """The labels of the child and of each parent. A CPD has none until it is bound."""
        if self._states is None:
            raise InputError(f"{self.name} has no states until it is put in a BayesianNetwork.")
        return self._states

    @property
    def name(self) -> str:
        """The CPD as it is written, such as ``P(Y | A, B)``."""
        return f"P({spell(self.child)}{' | ' if self.parents else ''}{spell_all(self.parents)})"

    def _row_name(self, given: Row) -> str:
        return row_name(self.child, zip(self.parents, given, strict=True))

    def with_states(self, states: States, **fields: Any) -> Self:
        """Copy the CPD onto these states, with no checks. This is a step of `within`.

        Parameters
        ----------
        states : mapping
            A tuple of labels for the child and for each parent.
        **fields
            Attributes that the copy has in place of this CPD's.

        Returns
        -------
        CPD
            Of the same family.

        Examples
        --------
        >>> FreeCPD("Y", []).with_states({"Y": ("no", "yes")}).states
        {'Y': ('no', 'yes')}
        """
        bound = object.__new__(type(self))
        own = {v: states[v] for v in (*self.parents, self.child)}
        vars(bound).update(vars(self), **fields, _states=own)
        return bound

    def rename(self, names: Mapping[str, str]) -> Self:
        """Copy the CPD onto other variables, as a template does for each instance.

        A family overrides this if its own attributes hold the names of variables.

        Parameters
        ----------
        names : mapping
            A distinct new name for the child and for each parent.

        Returns
        -------
        CPD
            Of the same family.

        Examples
        --------
        >>> FreeCPD("Y", "A").rename({"Y": "Y(1)", "A": "A(0)"})
        FreeCPD('Y(1)', ['A(0)'])
        """
        copied = copy(self)
        states = self._states and {names[v]: each for v, each in self._states.items()}
        parents = tuple(names[v] for v in self.parents)
        copied._set(child=names[self.child], parents=parents, _states=states)
        return copied

    def contexts(self) -> list[tuple[Branch, Distribution]]:
        """List contexts on the parents that partition the table, each with its row.

        The default has a context for each row. A tree has one for each leaf.

        Returns
        -------
        list of (tuple, tuple)
            Each context is a tuple of pairs of a parent and its state.

        Examples
        --------
        >>> import pgmsym as pg
        >>> pg.examples.job_tree().cpds["J"].contexts()[0]
        ((('A', 0),), (4/5, 1/5))
        """
        return [(tuple(zip(self.parents, g, strict=True)), row) for g, row in self.rows.items()]

    def depends_on(self, parent: str, context: Mapping[str, State]) -> bool:
        """Say whether changing one parent alone can change a row, in a context.

        Parameters
        ----------
        parent : str
            The parent to change.
        context : mapping
            Labels from `states` for some of the other parents.

        Returns
        -------
        bool
            False only for a context-specific independence. Past 4,096 rows that are not trusted,
            the default does not look, and gives True.

        Examples
        --------
        >>> import pgmsym as pg
        >>> gate = pg.examples.or_gate().cpds["C"]
        >>> gate.depends_on("A", {"B": 0}), gate.depends_on("A", {"B": 1})
        (True, False)
        """
        return self._slow_to_check or reads(self.contexts(), parent, context)

    @property
    def is_deterministic(self) -> bool:
        """Whether the child is known to be a function of its parents."""
        if self._slow_to_check:
            return False
        return all(x in (ZERO, ONE) for _, row in self.contexts() for x in row)

    def display_table(self) -> ShownTable:
        """Lay out the one table that shows the CPD in a network.

        Returns
        -------
        ShownTable
            By default its rows. Past 4,096 rows that are not trusted, its parameters.

        Examples
        --------
        >>> print(TableCPD("A", [], ["1 - p", "p"]).display_table())
        P(A)
        A=0    A=1
        1 - p  p
        """
        if self._slow_to_check:
            return parameter_table(self.parameters, self.name, type(self).__name__)
        rows = self.rows
        keys: Iterable[list[Cell]] = ([*map(spell_label, given)] for given in rows)
        return self._tabled([formula(spell(name)) for name in self.parents], keys, rows.values())

    def _tabled(
        self, header: list[Cell], keys: Iterable[list[Cell]], rows: Collection[Distribution]
    ) -> ShownTable:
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
        """List the tables, pictures and sentences that show the CPD by itself.

        Returns
        -------
        list
            By default `display_table`, or a sentence if the CPD is not bound.

        Examples
        --------
        >>> FreeCPD("Y", "A").display_parts()
        ['P(Y | A) has no table until it is put in a BayesianNetwork.']
        """
        if self._states is None:
            return [f"{self.name} has no table until it is put in a BayesianNetwork."]
        return [self.display_table()]

    def _parts(self) -> list[Part]:
        return self.display_parts()

    def _variables(self) -> Collection[str]:
        return (self.child, *self.parents)

    def __str__(self) -> str:
        return repr(self) if self._states is None else str(self.display_table())

    def __repr__(self) -> str:
        shown = map_parameters(self.parameters, lambda _, x: show(x))
        own = "".join(f", {name}={x!r}" for name, x in shown.items())
        return f"{type(self).__name__}({self.child!r}, {list(self.parents)!r}{own})"


def _labels_in(rows: Collection[Distribution]) -> tuple[State, ...]:
    """The child's states, if every row names them."""
    named = [row for row in rows if isinstance(row, Mapping)]
    labels = dict.fromkeys(str(state) for row in named for state in row)
    return tuple(labels) if len(named) == len(rows) else ()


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
        declared = symbols_of(
            x for given, row in keyed.items() for x in values_of(row, names[given])
        )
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


class FreeCPD(CPD):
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

    trusted_rows = True
    _free_piece: Callable[[], SparseFactor[Entry]] | None = None

    def __init__(self, child: str, parents: Names) -> None:
        super().__init__(child, parents)

    def row(self, given: Row) -> Distribution:
        return self.rows[given]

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
