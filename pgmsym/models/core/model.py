"""What every model can do, and joint tables.

The two need each other: a joint is a model, and the marginal of a model is a joint.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import ChainMap
from collections.abc import Collection, Mapping
from copy import copy
from dataclasses import replace
from functools import cached_property
from math import prod
from types import MappingProxyType
from typing import Any, Self, TypeVar, cast

import sympy

from pgmsym.display.parts import Part
from pgmsym.errors import CertificateError, InputError
from pgmsym.logic.formulas import Relation
from pgmsym.logic.model import Block
from pgmsym.logic.names import (
    Names,
    as_names,
    brief,
    new_names,
    ordered_names,
    spell,
    spell_all,
    state_index,
    variable_of,
)
from pgmsym.logic.terms import EventProbability, Probability, Term, symbols_in
from pgmsym.logic.wellformed import require_formula
from pgmsym.models.core.encoding import assumptions_of, to_term
from pgmsym.models.core.entries import (
    ZERO,
    Entry,
    EntryLike,
    Symbols,
    evaluated,
    names_in,
    read_entry,
    require_nonnegative,
    rounded_as,
    show,
    substitute,
    symbols_of,
)
from pgmsym.models.core.factor import Assignment, read_assignment, tabulated
from pgmsym.models.core.form import Form, LazySymbols
from pgmsym.models.core.inference import axes_of, conditioned, require_mass, values_of
from pgmsym.models.core.quantities import require_event, require_fit
from pgmsym.models.core.rows import read_distribution
from pgmsym.models.core.showing import Frozen, Shown, entry_table, formula
from pgmsym.models.core.states import (
    BINARY,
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
from pgmsym.notation.ambiguity.formulas import require_no_products
from pgmsym.notation.graph import Graph
from pgmsym.notation.reading.queries import read_quantity

MOST_PRINTED = 4096
T = TypeVar("T")


class Parametric(Frozen, Shown, ABC):
    """What models and templates share: symbols, which can be given values."""

    @property
    @abstractmethod
    def symbols(self) -> Mapping[str, sympy.Symbol]:
        """Each symbol by its name.

        Examples
        --------
        >>> import pgmsym as pg
        >>> sorted(pg.MarkovChain([["1 - a", "a"], ["b", "1 - b"]], initial=[1, 0]).symbols)
        ['a', 'b']
        """

    def subs(self, values: Mapping[Any, EntryLike]) -> Self:
        """Replace symbols by numbers or expressions, all at once.

        In a template, they are replaced in each network that it makes.

        Parameters
        ----------
        values : mapping
            For each symbol, given by name or as itself, a number or an expression.

        Returns
        -------
        Model or Template
            Of the same family.

        Raises
        ------
        InputError
            If a symbol is not the model's, or its value is seen not to be admissible.

        Examples
        --------
        >>> import pgmsym as pg
        >>> pg.Joint("A", {0: "1 - p", 1: "p"}).subs({"p": "1/3"}).prob("A=0")
        2/3
        >>> pg.MarkovChain([["1 - a", "a"], [1, 0]]).subs({"a": 1}).stationary()
        {0: 1/2, 1: 1/2}
        """
        return rounded_as(self._substituted(_read_values(values, self.symbols)), self, values)

    @abstractmethod
    def _substituted(self, values: Mapping[str, Entry]) -> Self: ...

    @abstractmethod
    def _identity(self) -> object:
        """What two values of one family share just when they are the same."""

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Parametric):
            return NotImplemented
        return type(self) is type(other) and self._identity() == other._identity()


class Model(Parametric):
    """The base of every model: a distribution for each admissible value of its symbols.

    A value is admissible if it meets the symbols' assumptions, and makes each table a valid one. A
    model is frozen.

    Examples
    --------
    >>> import pgmsym as pg
    >>> isinstance(pg.BayesianNetwork("A -> B"), Model)
    True
    """

    _form: Form  # What it lowers to. A family sets this once.

    @property
    def states(self) -> States:
        """Each variable's states.

        Examples
        --------
        >>> import pgmsym as pg
        >>> pg.examples.student().states["G"]
        (1, 2, 3)
        """
        form = self._form
        visible = {v: states for v, states in form.states.items() if v not in form.hidden}
        return MappingProxyType(visible)

    @cached_property
    def symbols(self) -> Mapping[str, sympy.Symbol]:
        """Each symbol by its name. Those of free tables are made only when they are asked for.

        Examples
        --------
        >>> import pgmsym as pg
        >>> list(pg.BayesianNetwork("A -> B").symbols)
        ['theta_A(1)', 'theta_B(1|A=0)', 'theta_B(1|A=1)']
        """
        return LazySymbols(self._form)

    def prob(self, text: str) -> Any:
        """Compute a probability, a conditional probability or another quantity, exactly.

        Parameters
        ----------
        text : str
            A query, such as ``"L=1 | I=1"``. A variable with no state ranges over all of its own.
            Any side of a claim will do too, such as ``"A=1 or B=1"``, ``"E[X | Y]"`` or ``"H(X)"``.

        Returns
        -------
        sympy.Expr, Factor or dict
            If variables range, a probability is a `Factor` over them. Any other quantity is then a
            dict, by their states.

        Raises
        ------
        InputError
            If the condition has probability 0, or the query is too large to work out exactly.

        Examples
        --------
        >>> import pgmsym as pg
        >>> student = pg.examples.student()
        >>> student.prob("S=1 | I=1"), student.prob("S | I=1")
        (4/5, Factor(['S'], {(0,): '1/5', (1,): '4/5'}))
        """
        return self._answer(quantity_in(self, text))

    def _answer(self, query: Term) -> Any:
        ranging = tuple(map(variable_of, axes := axes_of(query)))
        rows = all_rows(ranging, self._form.states)
        values = values_of(self._form, query, axes)
        if not ranging:
            return values[()]
        table = dict(zip(rows, values.values(), strict=True))
        if not isinstance(getattr(query, "body", query), Probability | EventProbability):
            return table
        found = tabulated(ranging, table, self._form.states, symbols_of(table.values()))
        return rounded_as(found, self)

    def marginal(self, names: Names) -> Joint:
        """Compute the marginal distribution of some variables.

        Parameters
        ----------
        names : str or list of str
            The variables to keep.

        Returns
        -------
        Joint
            Its symbols are admissible where they are in this model.

        Examples
        --------
        >>> import pgmsym as pg
        >>> pg.examples.student().marginal("S").table[1,]
        11/40
        """
        keep = as_names(names, "the variables to keep")
        require_known("variable", keep, self.states)
        return rounded_as(FactoredJoint(self._form, keep), self)

    def condition(self, text: Assignment) -> Joint:
        """Compute the distribution of the other variables, given evidence.

        Parameters
        ----------
        text : str or mapping
            The evidence, such as ``"G=1, S=0"``.

        Returns
        -------
        Joint

        Raises
        ------
        InputError
            If the evidence has probability 0.

        Examples
        --------
        >>> import pgmsym as pg
        >>> pg.examples.student().condition("S=1").prob("I=1")
        48/55
        """
        labels = read_assignment(text)
        require_event(tuple(labels.items()), self.states)
        rest = tuple(name for name in self.states if name not in labels)
        return rounded_as(FactoredJoint(conditioned(self._form, labels), rest), self)

    def _variables(self) -> Collection[str]:
        return self.states

    def _at_witness(self, values: Mapping[str, Entry], witness: Form) -> Model | None:
        """A counterexample as a member of this family, if that can hold it."""
        return None

    def _identity(self) -> object:
        form = self._form
        states = {name: list(map(str, each)) for name, each in form.states.items()}
        return states, form.hidden, form.data["symbols"], form.data["blocks"]

    def __hash__(self) -> int:
        return hash(frozenset(self.states))

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "symbols"}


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
        piece = lookup.factor(read, ZERO)
        form = require_apart(Form(known, (Block(variables, (piece,)),)))
        require_no_products(form.symbols, form.symbols.keys() - declared.keys())
        self._set(names=variables, _table=read, _form=form)

    @property
    def table(self) -> Mapping[Row, Entry]:
        """The cells whose probability is not 0.

        Examples
        --------
        >>> dict(Joint(["A", "B"], {(0, 0): "1/3", (0, 1): 0, (1, 1): "2/3"}).table)
        {(0, 0): 1/3, (1, 1): 2/3}
        """
        return MappingProxyType(self._table)

    def _substituted(self, values: Mapping[str, Entry]) -> Self:
        table = {row: substitute(entry, values) for row, entry in self.table.items()}
        return type(self)(self.names, table, self.states)

    def _parts(self) -> list[Part]:
        return [entry_table("", self.names, formula("P"), self.table)]

    def __repr__(self) -> str:
        table = {row: show(entry) for row, entry in self.table.items()}
        plain = _default_states(self.names, self.table) == dict(self.states)
        states = "" if plain else f", states={ {v: list(s) for v, s in self.states.items()}!r}"
        return f"Joint({list(self.names)!r}, {table!r}{states})"


def _default_states(names: tuple[str, ...], rows: Mapping[Row, Any]) -> dict[str, Row]:
    seen = states_seen(names, rows)
    return {v: BINARY if [*map(str, each)] in (["0"], ["1"]) else each for v, each in seen.items()}


class FactoredJoint(Joint):
    """A joint that keeps the blocks it came from, with the other variables hidden.

    So it keeps their limits on its symbols, and a proof can still use their structure.
    """

    def __init__(self, form: Form, names: tuple[str, ...]) -> None:
        if not names:
            raise InputError("No variable would be left.")
        states = {v: form.states[v] for v in (*names, *form.states)}
        hidden = frozenset(form.states).difference(names)
        self._set(names=names, _form=replace(form, states=states, hidden=hidden))

    @cached_property
    def _table(self) -> dict[Row, Entry]:  # type: ignore[override]
        whole = self._answer(Probability(tuple((name, None) for name in self.names)))
        return {row: entry for row, entry in whole.table.items() if entry != ZERO}

    def _substituted(self, values: Mapping[str, Entry]) -> Self:
        def change(entry: Entry) -> Entry:
            where = f"the entry {entry}"
            return require_nonnegative(evaluated(entry, values, where), f"Then {where}")

        form = self._form.with_written_out(self._form.places_of(names_in(values)))
        blocks = tuple(block.map(change) for block in form.blocks)
        form = require_apart(replace(form, blocks=blocks))
        require_mass(form, "With these values Z = 0, or a condition is impossible.")
        return type(self)(form, self.names)

    def _is_plain(self) -> bool:
        small = prod(map(len, self.states.values())) <= MOST_PRINTED
        return small and not self._form.prefixes

    def _parts(self) -> list[Part]:
        names = brief([spell(name) for name in self.names])
        return super()._parts() if self._is_plain() else [f"Joint of {names}, held in factors"]

    def __str__(self) -> str:
        return super().__str__() if self._is_plain() else repr(self)

    def __repr__(self) -> str:
        if self._is_plain() and not self._form.symbols:
            return super().__repr__()
        return f"<Joint of {brief([spell(name) for name in self.names])}, held in factors>"


def lowered(model: Model, *, continuous: bool = False) -> Form:
    if not isinstance(model, Model):
        raise InputError(f"This needs a model, such as a BayesianNetwork, not {kind_of(model)}.")
    if model._form.is_gaussian and not continuous:
        raise InputError("This needs discrete variables, and a Gaussian network's are continuous.")
    return model._form


def quantity_in(model: Model, text: str) -> Term:
    """Read a query against a model, and refuse one that does not fit it."""
    query = read_quantity(text, model.states, model.symbols)
    require_fit([Relation(query, "=", query)], model, model.states)
    try:
        require_formula(
            Relation(query, "=", query), None if symbols_in(query) else model._form.exact
        )
    except CertificateError as error:
        raise InputError(f"{query} has no value: {error}.") from None
    return query


def answer_query(model: Model, query: Probability) -> Any:
    """Evaluate a parsed query, whose names and labels are the model's own, as `Model.prob` does."""
    return model._answer(query)


def model_at_witness(model: Model, values: Mapping[str, Entry], witness: Form) -> Model | None:
    """Build a counterexample in the model's own family, or give None if that cannot hold it."""
    return model._at_witness(values, witness)


def with_graph(model: T, graph: Graph) -> T:
    """Copy a network onto a graph that has the same edges, and other latent nodes."""
    vars(copied := copy(model))["graph"] = graph
    return copied


def kind_of(value: object) -> str:
    """For a message. What must first become a model says how."""
    return f"a {type(value).__name__}{getattr(value, '_advice', '')}"


def own_labels(assignment: Assignment, states: States) -> dict[str, State]:
    """Read an assignment to some of these variables, as their own labels."""
    labels = read_assignment(assignment)
    require_event(tuple(labels.items()), states)
    return {v: states[v][state_index(v, states[v], label)] for v, label in labels.items()}


def require_apart(form: Form) -> Form:
    """A name is a variable or a symbol, never both. Every entry can go in a certificate."""
    for name in form.symbols.keys() & form.states.keys():
        raise InputError(f"{name!r} is both a variable and a symbol of this model. Rename one.")
    for entry in form.symbolic:
        to_term(entry)
    for symbol in form.symbols.values():
        assumptions_of(symbol)
    return form


def _read_values(values: Mapping[Any, EntryLike], symbols: Symbols) -> dict[str, Entry]:
    """The argument of ``subs``, by the symbols' names."""
    if not isinstance(values, Mapping):
        raise InputError(f"subs takes a mapping such as {{'p': '1/3'}}, not {values!r}.")
    known, read = ChainMap[str, Any](symbols_of(values.values()), cast(Any, symbols)), {}
    for key, value in values.items():
        name = key.name if isinstance(key, sympy.Symbol) else str(key)
        require_known("symbol", [name], symbols)
        read[name] = read_entry(value, known, f"the value of {name}")
        _require_fit(symbols[name], read[name])
    return read


def _require_fit(symbol: sympy.Symbol, value: Entry) -> None:
    for each in assumptions_of(symbol):
        if getattr(value, f"is_{each}") is False:
            raise InputError(f"{symbol.name} is {each}, so it cannot be {show(value)}.")
