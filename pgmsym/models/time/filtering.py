"""Hidden states that form a Markov chain, and observations of them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

import sympy

from pgmsym.display.parts import Heading, Part
from pgmsym.errors import InputError
from pgmsym.graphs.drawing import draw
from pgmsym.models.bayesian import BayesianNetwork, cpd_parts
from pgmsym.models.entries import ZERO, Entry, symbols_of
from pgmsym.models.factor import Factor, read_assignment, tabulated
from pgmsym.models.model import require_event
from pgmsym.models.states import StatesLike
from pgmsym.models.time.dynamic import DynamicBayesianNetwork, TwoSliceNetwork
from pgmsym.notation.graph import GraphLike
from pgmsym.notation.names import Names, as_names, spell, spell_all


class StateObservationModel(DynamicBayesianNetwork):
    """Given the state of its own slice, an observation is independent of every other slice.

    So an observed variable has no parent in the slice before, and no child that is not an
    observed variable of its own slice.
    """

    observed: tuple[str, ...]

    def __init__(
        self,
        initial: BayesianNetwork | GraphLike,
        transition: TwoSliceNetwork | GraphLike,
        observed: Names,
        states: StatesLike = None,
    ) -> None:
        super().__init__(initial, transition, states)
        names = as_names(observed, "the observed variables")
        require_event(tuple((name, None) for name in names), self.states)
        if not 0 < len(names) < len(self.variables):
            raise InputError("A state-observation model needs a state, and an observation of it.")
        for a, b in self._both.graph.arrows:
            sees, is_seen = (v.removesuffix("'") in names for v in (a, b))
            across = a.endswith("'") != b.endswith("'")
            if (sees and not is_seen) or (across and is_seen):
                raise InputError(
                    f"With {spell(a)} -> {spell(b)}, this is no state-observation model: an "
                    "observation depends only on its own slice, and no state depends on it."
                )
        self._set(observed=names)

    @property
    def hidden(self) -> tuple[str, ...]:
        return tuple(name for name in self.variables if name not in self.observed)

    def forward(self, observations: Iterable[Any]) -> list[Factor]:
        """For each time from 0, P(the state then | the observations up to then).

        Each observation is an assignment, or a state if one variable is observed. None is a time
        at which nothing was seen.
        """
        found = []
        for t, weights in enumerate(self._weights(observations)):
            total = sympy.Add(*weights.table.values())
            if sympy.cancel(total) == ZERO:
                raise InputError(f"The observations up to time {t} have probability 0.")
            found.append(_mapped(weights, lambda x, total=total: sympy.factor(x / total)))  # type: ignore[misc]
        return found

    def likelihood(self, observations: Iterable[Any]) -> Entry:
        """The probability of the observations, by the same recursion."""
        totals = [sympy.Add(*each.table.values()) for each in self._weights(observations)]
        return sympy.factor(totals[-1]) if totals else sympy.S.One

    def _weights(self, observations: Iterable[Any]) -> Iterator[Factor]:
        """a(x') = P(o' | x') times the sum over x of P(x' | x) a(x)."""
        if isinstance(observations, str | Mapping) or not isinstance(observations, Iterable):
            raise InputError(
                f"Give a list with an observation for each time, not {observations!r}."
            )
        tables = {name: _factor(self._both, name) for name in self._both.cpds}
        weights = Factor([], {(): 1})
        for t, seen in enumerate(observations):
            tail = "'" if t else ""
            labels = {name + tail: label for name, label in self._labels(seen).items()}
            for table in (tables[name + tail] for name in self.variables):
                weights *= table.reduce({v: s for v, s in labels.items() if v in table.scope})
            summed = weights.marginal([name + tail for name in self.hidden])
            weights = _mapped(summed.on(self.hidden), sympy.expand)
            yield weights

    def _labels(self, seen: Any) -> dict[str, str]:
        name, *others = self.observed
        if seen is None:
            return {}
        bare = not others and not isinstance(seen, Mapping)
        if bare and ("=" not in str(seen) or str(seen) in map(str, self.states[name])):
            seen = {name: seen}
        labels = read_assignment(seen)
        for other in sorted(labels.keys() - set(self.observed)):
            raise InputError(f"{spell(other)} is not observed. {spell_all(self.observed)} can be.")
        require_event(tuple(labels.items()), self.states)
        return labels

    def _parts(self) -> list[Part]:
        shaded = [name + tail for name in self.observed for tail in ("", "'")]
        picture = draw(self._both.graph, observed=shaded)
        return [Heading("State-observation model"), picture, *cpd_parts(self._both.cpds)]

    def __repr__(self) -> str:
        return f"StateObservationModel({self.initial!r}, {self.transition!r}, {[*self.observed]!r})"


def _factor(network: BayesianNetwork, name: str) -> Factor:
    cpd = network.cpds[name]
    table = {
        (*given, state): entry
        for given, row in cpd.rows.items()
        for state, entry in zip(network.states[name], row, strict=True)
    }
    return tabulated((*cpd.parents, name), table, network.states, symbols_of(table.values()))


def _mapped(factor: Factor, change: Callable[[Entry], Entry]) -> Factor:
    table = {row: change(entry) for row, entry in factor.table.items()}
    return tabulated(factor.scope, table, factor.states, factor._declared)
