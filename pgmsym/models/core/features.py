"""A real function of a few variables."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

import sympy

from pgmsym.errors import InputError
from pgmsym.logic.names import Names, as_names, new_names, ordered_names, spell_all, spell_event
from pgmsym.logic.terms import Symbol, subterms
from pgmsym.models.core.entries import (
    ZERO,
    Entry,
    read_entry,
    rounded_as,
    show,
    substitute,
    symbols_of,
)
from pgmsym.models.core.factor import Assignment, at_row, read_assignment
from pgmsym.models.core.labels import call_on_states
from pgmsym.models.core.showing import Frozen
from pgmsym.models.core.states import Lookup, Row, States, all_rows, as_row
from pgmsym.notation.parser import parse_expression

FeatureLike: TypeAlias = "Feature | str"


class Feature(Frozen):
    """A feature of a log-linear model: a real function of a few variables.

    Where a feature is taken, so is text: a formula in variables alone, such as ``"A*B"``, or an
    assignment, such as ``"A=1, B=0"``, which is 1 where it holds.

    Parameters
    ----------
    scope : str or list of str
        The variables, in order.
    values : str, sympy.Expr, callable or mapping
        A formula in which each variable is its numeric label; a function of the states, in order;
        or a table, in which a tuple that is left out has the value 0.

    Examples
    --------
    >>> agree = Feature(["A", "B"], lambda a, b: a == b)
    >>> agree.table({"A": (0, 1), "B": (0, 1)})
    {(0, 0): 1, (1, 1): 1}
    """

    scope: tuple[str, ...]
    values: Callable[..., Any] | dict[Row, Entry] | Entry

    def __init__(self, scope: Names, values: Any) -> None:
        read = as_names if isinstance(values, str | sympy.Expr) else ordered_names
        self._set(scope=read(new_names(scope, "a feature's scope"), "a feature's scope"))
        where = f"the feature on {spell_all(self.scope)}"
        if isinstance(values, Mapping):
            known = symbols_of(values.values())
            rows = {as_row(key, self.scope, where): x for key, x in values.items()}
            values = {row: _value(x, known, where) for row, x in rows.items()}
        elif not callable(values) or hasattr(values, "free_symbols"):
            values = read_entry(values, symbols_of([values]), where, self.scope)
        self._set(values=values)

    @classmethod
    def indicator(cls, assignment: Assignment) -> Feature:
        """Build the feature that is 1 where an assignment holds, and 0 elsewhere.

        Parameters
        ----------
        assignment : str or mapping
            States of some variables.

        Returns
        -------
        Feature

        Examples
        --------
        >>> print(Feature.indicator({"A": 1, "B": 0}))
        A=1, B=0
        """
        labels = read_assignment(assignment)
        return cls(list(labels), {tuple(labels.values()): 1})

    def table(self, states: States) -> dict[Row, Entry]:
        """Evaluate the feature at each assignment to its scope.

        Parameters
        ----------
        states : mapping
            A tuple of labels for each variable of the scope.

        Returns
        -------
        dict
            The values that are not 0, by tuple of states.

        Examples
        --------
        >>> Feature("A", "A**2").table({"A": (0, 1, 2)})
        {(1,): 1, (2,): 4}
        """
        values, where = self.values, f"the feature on {spell_all(self.scope)}"
        if isinstance(values, dict):
            found = Lookup(self.scope, states, where).table(values, complete=False)
        else:
            found = {row: self._at(row, states, where) for row in all_rows(self.scope, states)}
        return {row: x for row, x in found.items() if x != ZERO}

    def _at(self, row: Row, states: States, where: str) -> Entry:
        values: Any = self.values
        if hasattr(values, "free_symbols"):
            return read_entry(at_row(values, self.scope, row), {}, where)
        caller = f"At {row!r}, the function of {where}"
        return _value(call_on_states(values, self.scope, row, states, caller), {}, where)

    def on(self, scope: Names) -> Feature:
        """Put the same function on other variables, so that a feature can serve as a template.

        Parameters
        ----------
        scope : str or list of str
            A new name for each variable, in order.

        Returns
        -------
        Feature

        Examples
        --------
        >>> print(Feature(["A", "B"], "A*B").on(["C", "D"]))
        C*D
        """
        names, values = ordered_names(scope, "a feature's scope"), self.values
        if len(names) != len(self.scope):
            raise InputError(f"The feature on {spell_all(self.scope)} needs as many variables.")
        if hasattr(values, "free_symbols"):
            pairs = zip(self.scope, names, strict=True)
            values = substitute(values, {old: sympy.Symbol(new) for old, new in pairs})
        return rounded_as(unchecked_feature(names, values), self)

    def __str__(self) -> str:
        values = self.values
        if isinstance(values, dict) and list(values.values()) == [1]:
            return spell_event(zip(self.scope, map(str, *values), strict=True))
        return show(values) if hasattr(values, "free_symbols") else f"f({spell_all(self.scope)})"

    def __repr__(self) -> str:
        values: Any = self.values
        if isinstance(values, dict):
            values = {row: show(x) for row, x in values.items()}
        shown = show(values) if hasattr(values, "free_symbols") else values
        return f"Feature({list(self.scope)!r}, {shown!r})"


def unchecked_feature(scope: tuple[str, ...], values: Any) -> Feature:
    """A feature from values that need no reading."""
    feature = object.__new__(Feature)
    feature._set(scope=scope, values=values)
    return feature


def self_contained(feature: Feature, table: Mapping[Row, Entry]) -> Feature:
    """Keep a formula in the variables alone. Replace any other feature by this table of it."""
    values = feature.values
    plain = hasattr(values, "free_symbols") and symbols_of([values]).keys() <= set(feature.scope)
    return feature if plain else unchecked_feature(feature.scope, dict(table))


def _value(x: Any, symbols: Any, where: str) -> Entry:
    is_truth = str(x) in ("True", "False") and not isinstance(x, str)
    return read_entry(int(bool(x)) if is_truth else x, symbols, where)


def as_feature(feature: FeatureLike) -> Feature:
    if isinstance(feature, Feature):
        return feature
    if not isinstance(feature, str):
        raise InputError(f"A feature is a Feature, or text such as 'A*B', not {feature!r}.")
    if "=" in feature:
        return Feature.indicator(feature)
    names = (part.name for part in subterms(parse_expression(feature)) if isinstance(part, Symbol))
    return Feature(list(dict.fromkeys(names)), feature)
