"""A Markov network given by features and their weights."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from functools import cache, cached_property
from itertools import combinations
from typing import Any, Self

import sympy

from pgmsym.display.parts import Heading, Part, cut_table
from pgmsym.errors import InputError
from pgmsym.graphs.drawing import draw
from pgmsym.logic.model import Block
from pgmsym.logic.names import as_list
from pgmsym.models.core.entries import (
    ONE,
    ZERO,
    Entry,
    apply,
    read_entry,
    rounded_as,
    show,
    substitute,
    symbols_of,
)
from pgmsym.models.core.factor import Assignment, Factor
from pgmsym.models.core.features import Feature, FeatureLike, as_feature
from pgmsym.models.core.form import Form, kept_positive
from pgmsym.models.core.frames import by_position
from pgmsym.models.core.model import Model, require_apart
from pgmsym.models.core.showing import Shown, entry_cell, formula
from pgmsym.models.core.states import Lookup, Row, StatesLike, read_states
from pgmsym.models.networks.bayesian import keywords
from pgmsym.models.networks.markov import MarkovNetwork, as_factor, full_assignment
from pgmsym.notation.ambiguity.formulas import require_no_products
from pgmsym.notation.ambiguity.names import require_plain_names
from pgmsym.notation.graph import Graph
from pgmsym.notation.parser import quoted_in


class LogLinearModel(MarkovNetwork):
    """A log-linear model: P(x) = exp(the sum of weight * feature) / Z.

    So the energy is minus that sum.

    Parameters
    ----------
    features : list of Feature or str
        Text is a formula in the variables, such as ``"A*B"``, or an assignment.
    weights : list, optional
        One for each feature, by default w1, w2 and so on. A symbol that is used twice is one shared
        weight.
    states : mapping, optional
        Each variable's labels, or a count, by default 2. It may add variables that no feature has.

    Attributes
    ----------
    feature_tables : tuple of mapping
        Each feature's values that are not 0, by tuple of states.

    Examples
    --------
    >>> LogLinearModel(["A", "A*B"], ["h", "J"]).prob("A=1 | B=1")
    exp(J)*exp(h)/(exp(J)*exp(h) + 1)
    """

    features: tuple[Feature, ...]
    weights: tuple[Entry, ...]
    feature_tables: tuple[Mapping[Row, Entry], ...]  # Each feature's values that are not 0.

    def __init__(
        self,
        features: Iterable[FeatureLike],
        weights: Sequence[Any] | None = None,
        states: StatesLike = None,
    ) -> None:
        if isinstance(features, Mapping | set | frozenset) or isinstance(weights, Mapping | set):
            raise InputError("Give the features as a list, and their weights as a list beside it.")
        written = as_list(features)
        listed = list(map(as_feature, written))
        exact = set(states) if isinstance(states, Mapping) else set()
        nodes = exact.union(*(each.scope for each in listed))
        for text, each in zip(written, listed, strict=True):
            exact.update(quoted_in(text) if isinstance(text, str) else each.scope)
        require_plain_names(nodes, nodes - exact, in_features=True)
        lines = {pair for each in listed for pair in combinations(each.scope, 2)}
        graph = Graph(nodes=nodes, lines=lines)
        if not graph.nodes:
            raise InputError("A model needs at least one variable.")
        known = read_states(graph.nodes, states)
        tables = tuple(each.table(known) for each in listed)
        inside = symbols_of({x for table in tables for x in table.values()})
        given = _weights(weights, len(listed), {*known, *inside})
        declared = symbols_of(x for x in given if isinstance(x, sympy.Expr))
        read = cache(lambda x: read_entry(x, {**inside, **declared}, "a weight"))
        own = tuple(map(read, given))
        pieces, terms = [], list[Entry]()

        @cache
        def potential(weight: Entry, x: Entry) -> Entry:
            terms.append(weight * substitute(x, declared))
            return apply("exp", terms[-1:])

        for each, weight, table in zip(listed, own, tables, strict=True):
            potentials = {row: potential(weight, x) for row, x in table.items()}
            pieces.append(Lookup(each.scope, known, "a feature").factor(potentials, ONE))
        form = require_apart(Form(known, (Block(graph.nodes, (*pieces, *kept_positive(terms))),)))
        # A weight that is one name is that name, as in ["a", "b", "ab"] for A, B and A*B.
        formulas = zip(own, given, strict=True)
        texts = symbols_of(w for w, x in formulas if isinstance(x, str) and not w.is_Symbol)
        texts = {name: x for name, x in texts.items() if x not in own}
        require_no_products(form.symbols, texts.keys() - declared.keys())
        rounded_as(self, listed, given)
        self._set(
            graph=graph, features=tuple(listed), weights=own, feature_tables=tables, _form=form
        )

    @cached_property
    def _factors(self) -> tuple[Factor, ...]:  # type: ignore[override]
        pieces = self._form.blocks[0].tables[: len(self.features)]
        return tuple(as_factor(piece, self._form.states) for piece in pieces)

    def energy(self, assignment: Assignment) -> Entry:
        """Compute the energy of an assignment: minus the sum of weight times feature.

        Parameters
        ----------
        assignment : str or mapping
            A state for every variable.

        Returns
        -------
        sympy.Expr

        Examples
        --------
        >>> LogLinearModel(["A", "A*B"], ["h", "J"]).energy("A=1, B=1")
        -J - h
        """
        at = full_assignment(assignment, self.states)
        terms = zip(self.weights, self.features, self.feature_tables, strict=True)
        return -sympy.Add(*(w * t.get(tuple(at[v] for v in f.scope), ZERO) for w, f, t in terms))

    def _substituted(self, values: Mapping[str, Entry]) -> Self:
        def changed(feature: Feature, table: Mapping[Row, Entry]) -> Feature:
            if all(x.is_number for x in table.values()):
                return feature
            return Feature(feature.scope, {row: substitute(x, values) for row, x in table.items()})

        features = list(map(changed, self.features, self.feature_tables))
        return type(self)(features, [substitute(w, values) for w in self.weights], self.states)

    def _at_witness(self, values: Mapping[str, Entry], witness: Form) -> Model | None:
        return self._substituted(values)

    def _parts(self) -> list[Part]:
        terms = zip(self.features, self.weights, strict=True)
        lines = ([formula(str(feature)), entry_cell(weight)] for feature, weight in terms)
        heading = Heading("Log-linear model", "P is exp(the sum of weight times feature), over Z")
        table = cut_table("", ["feature", "weight"], lines, len(self.features), 1)
        return [heading, draw(self.graph), table]

    __str__ = Shown.__str__

    def __repr__(self) -> str:
        alone = set(self.states).difference(*(each.scope for each in self.features))
        states = f", states={dict(self.states)!r}" if alone else keywords(self.states)
        return f"LogLinearModel({list(self.features)!r}, {[*map(show, self.weights)]!r}{states})"


def numbered(prefix: str, count: int, taken: Collection[str]) -> list[str]:
    """Give names such as w1 and w2, or w_1 and w_2 if any of those is taken."""
    names = [f"{prefix}{i + 1}" for i in range(count)]
    return numbered(f"{prefix}_", count, taken) if any(x in taken for x in names) else names


def _weights(weights: Sequence[Any] | None, count: int, taken: set[str]) -> list[Any]:
    if weights is None:
        return numbered("w", count, taken)
    given = as_list(by_position(weights, "a list of weights"))
    if len(given) != count:
        raise InputError(f"There are {count} features, and {len(given)} weights.")
    for weight in (each for each in given if not isinstance(each, Hashable)):
        raise InputError(f"A weight is a number, a sympy expression or text, not {weight!r}.")
    return given
