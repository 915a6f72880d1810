"""What every model can do."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import ChainMap
from collections.abc import Collection, Iterator, Mapping
from copy import copy
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar, cast

import sympy

from pgmsym.errors import InputError
from pgmsym.logic.names import Names, as_names, state_index, unknown
from pgmsym.logic.terms import Event, Probability
from pgmsym.models.core.encoding import assumptions_of, to_term
from pgmsym.models.core.entries import (
    Entry,
    EntryLike,
    Symbols,
    read_entry,
    rounded_as,
    show,
    symbols_of,
)
from pgmsym.models.core.factor import Assignment, read_assignment, tabulated
from pgmsym.models.core.form import Form
from pgmsym.models.core.inference import conditionals
from pgmsym.models.core.showing import Frozen, Shown
from pgmsym.models.core.states import States, all_rows
from pgmsym.notation.graph import Graph
from pgmsym.notation.parser import parse_query

if TYPE_CHECKING:
    from pgmsym.models.core.derived import FactoredJoint
    from pgmsym.models.networks.joint import Joint

T = TypeVar("T")


class Model(Frozen, Shown, ABC):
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
    # A marginal is itself a model, so its class can only be given once this one exists.
    _joint_class: ClassVar[type[FactoredJoint]]

    @property
    def states(self) -> States:
        """Each variable's states."""
        form = self._form
        visible = {v: states for v, states in form.states.items() if v not in form.hidden}
        return MappingProxyType(visible)

    @cached_property
    def symbols(self) -> Mapping[str, sympy.Symbol]:
        """Each symbol by its name. Those of free tables are made only when they are asked for."""
        return LazySymbols(self._form)

    def prob(self, text: str) -> Any:
        """Compute a probability or a conditional probability, exactly.

        Parameters
        ----------
        text : str
            A query, such as ``"L=1 | I=1"``. A variable with no state ranges over all of its own.

        Returns
        -------
        sympy.Expr or Factor
            A `Factor` over the variables that range, if any do.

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
        query = parse_query(text)
        require_event(query.event + query.condition, self.states)
        return self._answer(query)

    def _answer(self, query: Probability) -> Any:
        pairs = query.event + query.condition
        ranging = tuple(dict.fromkeys(name for name, label in pairs if label is None))
        rows = all_rows(ranging, self._form.states)
        values = conditionals(self._form, query, ranging)
        if not ranging:
            return values[()]
        table = dict(zip(rows, values.values(), strict=True))
        found = tabulated(ranging, table, self._form.states, symbols_of(table.values()))
        return rounded_as(found, self)

    def subs(self, values: Mapping[Any, EntryLike]) -> Self:
        """Replace symbols by numbers or expressions, all at once.

        Parameters
        ----------
        values : mapping
            For each symbol, given by name or as itself, a number or an expression.

        Returns
        -------
        Model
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
        """
        return rounded_as(self._substituted(read_values(values, self.symbols)), self, values)

    @abstractmethod
    def _substituted(self, values: Mapping[str, Entry]) -> Self: ...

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
        require_event(tuple((name, None) for name in keep), self.states)
        return rounded_as(self._joint_class(self._form, keep), self)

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
        return rounded_as(self._joint_class._conditioned(self._form, labels), self)

    def _variables(self) -> Collection[str]:
        return self.states

    def _at_witness(self, values: Mapping[str, Entry], witness: Form) -> Model | None:
        """A counterexample as a member of this family, if that can hold it."""
        return None

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Model):
            return NotImplemented
        return type(self) is type(other) and _plain(self._form) == _plain(other._form)

    def __hash__(self) -> int:
        return hash(frozenset(self.states))

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "symbols"}


def _plain(form: Form) -> object:
    states = {name: list(map(str, each)) for name, each in form.states.items()}
    return states, form.hidden, form.data["symbols"], form.data["blocks"]


def lowered(model: Model, *, continuous: bool = False) -> Form:
    if not isinstance(model, Model):
        raise InputError(f"This needs a model, such as a BayesianNetwork, not {kind_of(model)}.")
    if model._form.normals and not continuous:
        raise InputError("This needs discrete variables, and a Gaussian network's are continuous.")
    return model._form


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


def require_event(event: Event, states: States) -> None:
    """Each name is a variable, and each label one of its states."""
    for name, label in event:
        if name not in states:
            raise unknown("variable", name, states)
        if label is not None and not states[name]:
            raise InputError(f"{name} is continuous, so it has no state {label!r} to be fixed at.")
        if label is not None:
            state_index(name, states[name], label)


def require_apart(form: Form) -> Form:
    """A name is a variable or a symbol, never both. Every entry can go in a certificate."""
    for name in form.symbols.keys() & form.states.keys():
        raise InputError(f"{name!r} is both a variable and a symbol of this model. Rename one.")
    for entry in form.symbolic:
        to_term(entry)
    for symbol in form.symbols.values():
        assumptions_of(symbol)
    return form


def read_values(values: Mapping[Any, EntryLike], symbols: Symbols) -> dict[str, Entry]:
    """The argument of ``subs``, by the symbols' names."""
    if not isinstance(values, Mapping):
        raise InputError(f"subs takes a mapping such as {{'p': '1/3'}}, not {values!r}.")
    known, read = ChainMap[str, Any](symbols_of(values.values()), cast(Any, symbols)), {}
    for key, value in values.items():
        name = key.name if isinstance(key, sympy.Symbol) else str(key)
        if name not in symbols:
            raise unknown("symbol", name, symbols)
        read[name] = read_entry(value, known, f"the value of {name}")
        _require_fit(symbols[name], read[name])
    return read


def _require_fit(symbol: sympy.Symbol, value: Entry) -> None:
    for each in assumptions_of(symbol):
        if getattr(value, f"is_{each}") is False:
            raise InputError(f"{symbol.name} is {each}, so it cannot be {show(value)}.")


class LazySymbols(Mapping[str, sympy.Symbol]):
    """Those of a free piece are made when one of them is asked for."""

    def __init__(self, form: Form, without: Collection[tuple[int, int]] = ()) -> None:
        self._form = form
        self._places = dict.fromkeys(place for place in form.prefixes if place not in without)
        self._free: dict[tuple[int, int], dict[str, sympy.Symbol]] = {}

    def _of(self, place: tuple[int, int]) -> dict[str, sympy.Symbol]:
        if place not in self._free:
            entries = self._form.written_out(place).entries()
            self._free[place] = {x.name: x for x in entries if x.is_Symbol}
        return self._free[place]

    def __getitem__(self, name: str) -> sympy.Symbol:
        if name in self._form.symbols:
            return self._form.symbols[name]
        for place in self._form.places_of([name] if isinstance(name, str) else []):
            if place in self._places:
                return self._of(place)[name]
        raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        yield from self._form.symbols
        for place in self._places:
            yield from self._of(place)

    def __len__(self) -> int:
        form = self._form
        return len(form.symbols) + sum(form.count(place) for place in self._places)

    def __repr__(self) -> str:
        return repr(dict(self))
