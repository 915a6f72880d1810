"""Relational Markov networks: one feature or factor for each way to ground a template."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import Any, Self

import sympy

from pgmsym.display.parts import Cell, Heading, Part, cut_table
from pgmsym.errors import InputError
from pgmsym.logic.names import as_list, brief, unused
from pgmsym.models.core.entries import (
    ONE,
    Entry,
    EntryLike,
    apply,
    read_entry,
    substitute,
    symbols_of,
)
from pgmsym.models.core.factor import Factor, tabulated
from pgmsym.models.core.features import (
    Feature,
    FeatureLike,
    as_feature,
    self_contained,
    unchecked_feature,
)
from pgmsym.models.core.form import kept_positive
from pgmsym.models.core.showing import entry_cell, entry_table, formula
from pgmsym.models.core.states import Row, States, all_rows
from pgmsym.models.core.templates import Template, building, require_room
from pgmsym.models.networks.log_linear import LogLinearModel
from pgmsym.models.networks.markov import MarkovNetwork, as_factor
from pgmsym.models.relational.guards import Guard, World, read_guard, require_bound
from pgmsym.models.relational.schema import (
    Attribute,
    AttributeTerm,
    Skeleton,
    applied,
    by_name,
    classes_of,
    read_term,
)
from pgmsym.notation.graph import Graph


@dataclass(frozen=True)
class TemplateFeature:
    """A feature of a relational Markov network, whose groundings share one weight.

    Parameters
    ----------
    feature : Feature or str
        A feature on terms, such as ``"Smokes(a)*Smokes(b)"``.
    weight : number, expression or str, optional
        By default it is a new symbol.
    guard : str or iterable of str, optional
        Relations of the skeleton, and conditions such as ``a != b``.

    Examples
    --------
    >>> TemplateFeature("Smokes(a)*Smokes(b)", "w", guard="Friend(a,b)").weight
    'w'
    """

    feature: FeatureLike
    weight: EntryLike = None
    guard: str | Iterable[str] = ()


@dataclass(frozen=True)
class TemplateFactor:
    """A factor of a relational Markov network, which is put on each of its groundings.

    Parameters
    ----------
    factor : Factor
        A factor on terms.
    guard : str or iterable of str, optional
        Relations of the skeleton, and conditions such as ``a != b``.

    Examples
    --------
    >>> TemplateFactor(Factor("Smokes(a)", {0: 3, 1: 1})).factor.scope
    ('Smokes(a)',)
    """

    factor: Factor
    guard: str | Iterable[str] = ()


@dataclass(frozen=True)
class _Pattern:
    terms: tuple[AttributeTerm, ...]
    table: Mapping[Row, Entry]  # A factor's entries, or a feature's values that are not 0.
    weight: Entry | None
    guard: Guard
    feature: Feature | None = field(compare=False)  # As it was written, unless it is a factor.


class RelationalMarkovNetwork(Template):
    """A relational Markov network: a Markov network for each skeleton.

    Parameters
    ----------
    attributes : iterable of Attribute
        The template variables.
    templates : iterable of TemplateFeature or TemplateFactor
        A bare feature or factor has no guard.

    Examples
    --------
    >>> friends = RelationalMarkovNetwork(
    ...     [Attribute("Smokes", "Person")],
    ...     [TemplateFeature("Smokes(a)*Smokes(b)", "w", guard="Friend(a,b)")],
    ... )
    >>> club = Skeleton({"Person": ["ann", "bob", "cy"]}, {"Friend": [("ann", "bob")]})
    >>> friends.ground(club).prob("Smokes(ann)=1 | Smokes(bob)=1")
    exp(w)/(exp(w) + 1)
    """

    _advice = ": call its .ground(skeleton) first"
    attributes: Mapping[str, Attribute]
    _patterns: tuple[_Pattern, ...]

    def __init__(
        self,
        attributes: Iterable[Attribute],
        templates: Iterable[TemplateFeature | TemplateFactor | FeatureLike | Factor],
    ) -> None:
        known = by_name(attributes)
        read = [_pattern(each, known) for each in as_list(templates)]
        declared = symbols_of(x for _, given in read for x in given)
        patterns = [_changed(pattern, declared) for pattern, _ in read]
        taken = {*known, *symbols_of(x for each in patterns for x in _entries(each))}
        for i, each in enumerate(patterns):
            if each.weight is sympy.nan:
                patterns[i] = replace(each, weight=sympy.Symbol(unused(f"w{i + 1}", taken)))
        self._set(attributes=known, _patterns=tuple(patterns))

    @property
    def symbols(self) -> Mapping[str, sympy.Symbol]:
        return symbols_of(x for each in self._patterns for x in _entries(each))

    @building()
    def ground(self, skeleton: Skeleton | Mapping[str, Any]) -> MarkovNetwork:
        """Build the ground Markov network on a skeleton.

        Where two terms of a template become one variable, only its diagonal is kept.

        Parameters
        ----------
        skeleton : Skeleton or mapping
            The objects and their relations, or only the objects of each class.

        Returns
        -------
        LogLinearModel or MarkovNetwork
            The second if any factor is grounded.

        Examples
        --------
        >>> habit = RelationalMarkovNetwork([Attribute("Smokes", "Person")], ["Smokes(a)"])
        >>> habit.ground({"Person": 2}).weights
        (w1, w1)
        """
        world = World(skeleton, self.attributes)
        found = []
        for pattern in self._patterns:
            world.require_fit(pattern.terms, pattern.guard)
            for scope, table in _groundings(pattern, world):
                found.append((scope, table, pattern.weight))
                require_room(len(found), "factors or more")
        if all(weight is not None for *_, weight in found):
            features = [unchecked_feature(scope, table) for scope, table, _ in found]
            return LogLinearModel(features, [weight for *_, weight in found], world.states)
        factors = [_factor(*each, world.states) for each in found]
        weighted = ((weight, table) for _, table, weight in found if weight is not None)
        terms = (weight * x for weight, table in weighted for x in table.values())
        factors += [as_factor(piece, world.states) for piece in kept_positive(terms)]
        lines = {pair for each in factors for pair in combinations(each.scope, 2)}
        return MarkovNetwork(Graph(nodes=list(world.states), lines=lines), world.states, factors)

    def _substituted(self, values: Mapping[str, Entry]) -> Self:
        return self._with(_patterns=tuple(_changed(each, values) for each in self._patterns))

    def _identity(self) -> object:
        return self.attributes, self._patterns

    def _parts(self) -> list[Part]:
        def where(pattern: _Pattern) -> str:
            return " and ".join(pattern.guard.texts)

        features = [each for each in self._patterns if each.weight is not None]
        lines: Iterable[list[Cell]] = (
            [formula(str(each.feature)), where(each) or "always", entry_cell(each.weight)]
            for each in features
        )
        tables = [cut_table("", ["feature", "where", "weight"], lines, len(features), 2)]
        factors = (
            entry_table(where(f) and f"Where {where(f)}", [*map(str, f.terms)], "value", f.table)
            for f in self._patterns
            if f.weight is None
        )
        return [Heading("Relational Markov network"), *(tables if features else []), *factors]

    def __repr__(self) -> str:
        return f"<RelationalMarkovNetwork of {brief(list(self.attributes))}>"


def templates_of(model: RelationalMarkovNetwork) -> Iterator[TemplateFeature | TemplateFactor]:
    """List the templates that build the model again. None holds a Python function."""
    for each in model._patterns:
        if each.feature is None:
            states = {str(term): model.attributes[term.name].states for term in each.terms}
            yield TemplateFactor(tabulated((*states,), each.table, states, {}), each.guard.texts)
        else:
            feature = self_contained(each.feature, each.table)
            yield TemplateFeature(feature, each.weight, each.guard.texts)


def _entries(pattern: _Pattern) -> list[Entry]:
    return [*pattern.table.values(), *([] if pattern.weight is None else [pattern.weight])]


def _changed(pattern: _Pattern, values: Mapping[str, Entry]) -> _Pattern:
    table = {row: substitute(x, values) for row, x in pattern.table.items()}
    weight = None if pattern.weight is None else substitute(pattern.weight, values)
    return replace(pattern, table=table, weight=weight)


def _pattern(given: Any, attributes: Mapping[str, Attribute]) -> tuple[_Pattern, list[Any]]:
    """With the symbols that it declares. A weight that is still to be named is NaN."""
    if not isinstance(given, TemplateFeature | TemplateFactor):
        given = TemplateFactor(given) if isinstance(given, Factor) else TemplateFeature(given)
    item = given.factor if isinstance(given, TemplateFactor) else as_feature(given.feature)
    if isinstance(given, TemplateFactor) and not isinstance(item, Factor):
        raise InputError(f"A TemplateFactor holds a Factor, not {item!r}.")
    terms, guard = tuple(map(read_term, item.scope)), read_guard(given.guard, attributes)
    classes_of(terms, attributes)
    require_bound(guard, terms)
    for term in guard.terms:
        raise InputError(f"{term} is uncertain, so put it in the feature, and not in the guard.")
    states = {v: attributes[t.name].states for v, t in zip(item.scope, terms, strict=True)}
    if isinstance(item, Factor):
        table = item.within(states, {}).table
        return _Pattern(terms, dict(table), None, guard, None), [*item._declared.values()]
    weight = given.weight
    read = sympy.nan if weight is None else read_entry(weight, symbols_of([weight]), "a weight")
    return _Pattern(terms, item.table(states), read, guard, item), [weight]


def _groundings(
    pattern: _Pattern, world: World
) -> Iterator[tuple[tuple[str, ...], dict[Row, Entry]]]:
    whole = dict(pattern.table)
    for binding in world.bindings(pattern.terms, pattern.guard, {}):
        names = [applied(term.name, term.at(binding)) for term in pattern.terms]
        if len(scope := tuple(dict.fromkeys(names))) == len(names):
            yield scope, whole
            continue
        first = [names.index(name) for name in names]
        diagonal = (row for row in whole if row == tuple(row[i] for i in first))
        yield scope, {tuple(row[names.index(v)] for v in scope): whole[row] for row in diagonal}


def _factor(
    scope: tuple[str, ...], table: Mapping[Row, Entry], weight: Entry | None, states: States
) -> Factor:
    if weight is not None:
        powers = {row: apply("exp", [weight * x]) for row, x in table.items()}
        table = {row: powers.get(row, ONE) for row in all_rows(scope, states)}
    return tabulated(scope, table, states, symbols_of(table.values()))
