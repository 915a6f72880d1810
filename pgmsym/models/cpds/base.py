"""The base of every family of conditional probability distributions."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping
from math import prod
from types import MappingProxyType
from typing import Any, ClassVar, Self

from pgmsym.display.parts import Cell, Part, ShownTable, cut_table
from pgmsym.errors import InputError
from pgmsym.logic.model import Block, SparseFactor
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
from pgmsym.models.core.rows import Distribution, in_order, read_row, row_name, values_of
from pgmsym.models.core.showing import Frozen, Shown, entry_cell, formula
from pgmsym.models.core.states import Lookup, Row, State, States, StatesLike, all_rows, read_states
from pgmsym.models.cpds.contexts import Branch, reads
from pgmsym.models.cpds.parameters import map_parameters, parameter_table, read_parameters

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
    # The symbols that it named, each with the child that it is named after.
    _generated: Mapping[str, str] = MappingProxyType({})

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
        """The full table: for each tuple of the parents' states, the child's probabilities.

        Examples
        --------
        >>> import pgmsym as pg
        >>> dict(pg.examples.student().cpds["S"].rows)
        {(0,): (19/20, 1/20), (1,): (1/5, 4/5)}
        """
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
        return [Block((self.child,), (self._full_table(),))]

    def _full_table(self) -> SparseFactor[Entry]:
        lookup = Lookup(self.parents, self.states, self.name)
        rows = ((lookup.cell(given), row) for given, row in self.rows.items())
        cells = {(*cell, i): entry for cell, row in rows for i, entry in enumerate(row)}
        return SparseFactor((*self.parents, self.child), cells, ZERO)

    def _one_block(self, pieces: list[SparseFactor[Entry]]) -> list[Block[Entry]]:
        """A parent that no piece reads gets a factor of ones, so that it stays a parent."""
        read = {name for piece in pieces for name in piece.scope}
        ones = (SparseFactor((name,), {}, ONE) for name in self.parents if name not in read)
        return [Block((self.child,), (*pieces, *ones))]

    @property
    def states(self) -> States:
        """The labels of the child and of each parent. A CPD has none until it is bound.

        Examples
        --------
        >>> import pgmsym as pg
        >>> dict(pg.examples.student().cpds["L"].states)
        {'G': (1, 2, 3), 'L': (0, 1)}
        """
        if self._states is None:
            raise InputError(f"{self.name} has no states until it is put in a BayesianNetwork.")
        return self._states

    @property
    def name(self) -> str:
        """The CPD as it is written, such as ``P(Y | A, B)``.

        Examples
        --------
        >>> import pgmsym as pg
        >>> pg.examples.student().cpds["G"].name
        'P(G | I, D)'
        """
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
        >>> from pgmsym.models import FreeCPD
        >>> FreeCPD("Y", []).with_states({"Y": ("no", "yes")}).states
        {'Y': ('no', 'yes')}
        """
        return self._with(**fields, _states={v: states[v] for v in (*self.parents, self.child)})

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
        >>> from pgmsym.models import FreeCPD
        >>> FreeCPD("Y", "A").rename({"Y": "Y(1)", "A": "A(0)"})
        FreeCPD('Y(1)', ['A(0)'])
        """
        states = self._states and {names[v]: each for v, each in self._states.items()}
        parents = tuple(names[v] for v in self.parents)
        return self._with(child=names[self.child], parents=parents, _states=states)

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
        """Whether the child is known to be a function of its parents.

        Examples
        --------
        >>> import pgmsym as pg
        >>> cpds = pg.examples.or_gate().cpds
        >>> cpds["C"].is_deterministic, cpds["D"].is_deterministic
        (True, False)
        """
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
        >>> import pgmsym as pg
        >>> print(pg.TableCPD("A", [], ["1 - p", "p"]).display_table())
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
        >>> from pgmsym.models import FreeCPD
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


class WholeTable(CPD):
    """A family that gives all of its `rows` at once, and looks one row up in those."""

    trusted_rows = True

    def row(self, given: Row) -> Distribution:
        return self.rows[given]


def _labels_in(rows: Collection[Distribution]) -> tuple[State, ...]:
    """The child's states, if every row names them."""
    named = [row for row in rows if isinstance(row, Mapping)]
    labels = dict.fromkeys(str(state) for row in named for state in row)
    return tuple(labels) if len(named) == len(rows) else ()


def as_bound_cpd(cpd: CPD, states: StatesLike) -> CPD:
    """A CPD from a network as it is, or one from outside on these states, by default binary."""
    if not isinstance(cpd, CPD):
        raise InputError(f"This needs a CPD, such as network.cpds['A'], not {type(cpd).__name__}.")
    if cpd._states is not None and states is None:
        return cpd
    return cpd.within(read_states((*cpd.parents, cpd.child), states, cpd._states), {})
