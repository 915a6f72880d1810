"""Hidden states that form a Markov chain, and observations of them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import sympy

from pgmsym.display.parts import Heading, Part
from pgmsym.errors import InputError
from pgmsym.graphs.drawing import draw
from pgmsym.logic.model import SparseFactor
from pgmsym.logic.names import Names, ordered_names, spell, spell_all, state_index
from pgmsym.models.core.entries import Entry
from pgmsym.models.core.factor import Factor, read_assignment
from pgmsym.models.core.quantities import require_event
from pgmsym.models.core.quotients import Quotients, quotients
from pgmsym.models.core.states import StatesLike, require_known
from pgmsym.models.cpds.base import CPD
from pgmsym.models.networks.bayesian import BayesianNetwork, cpd_parts
from pgmsym.models.networks.markov import as_factor
from pgmsym.models.time.dynamic import DynamicBayesianNetwork, TwoSliceNetwork
from pgmsym.models.time.slices import as_observations
from pgmsym.notation.graph import GraphLike
from pgmsym.semantics.algebra import ONE, ZERO, Number
from pgmsym.semantics.tables import Table, marginal, multiply_all, sum_out

Cells = Mapping[tuple[int, ...], Number]


class StateObservationModel(DynamicBayesianNetwork):
    """A dynamic network whose variables are a Markov state, and observations of it.

    Parameters
    ----------
    initial : BayesianNetwork, Graph or str
        The distribution at time 0.
    transition : TwoSliceNetwork, Graph or str
        The distribution of each later slice, given the one before.
    observed : str or list of str
        The observed variables. None has a parent in the slice before, or a child that is not an
        observed variable of its own slice.
    states : mapping, optional
        Each variable's labels, or a count k for 0 to k-1. A variable is binary by default.

    Examples
    --------
    >>> StateObservationModel("X -> O", "X -> X' -> O'", "O").hidden
    ('X',)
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
        names = ordered_names(observed, "the observed variables")
        require_known("variable", names, self.states)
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
        """The variables of the state: those that are not observed.

        Examples
        --------
        >>> StateObservationModel("X -> O", "X -> X' -> O'", observed="O").hidden
        ('X',)
        """
        return tuple(name for name in self.variables if name not in self.observed)

    def forward(self, observations: Iterable[Any]) -> list[Factor]:
        """Filter by the forward algorithm, exactly.

        Parameters
        ----------
        observations : iterable
            For each time from 0, an assignment, or a state if one variable is observed. None is a
            time at which nothing was seen.

        Returns
        -------
        list of Factor
            For each time, P(the state then | the observations up to then).

        Raises
        ------
        InputError
            If the observations have probability 0.

        Examples
        --------
        >>> import pgmsym as pg
        >>> hmm = pg.HiddenMarkovModel([[1, 0], [0, 1]], [[0.5, 0.5], [0, 1]], [0.5, 0.5])
        >>> [belief[1] for belief in hmm.forward([1, None, 1])]
        [2/3, 2/3, 4/5]
        """
        found = []
        with quotients("The filter") as field:
            for t, weights in enumerate(self._recursion(observations, field)):
                if not (total := sum(weights.values(), ZERO)):
                    raise InputError(f"The observations up to time {t} have probability 0.")
                found.append({row: x / total for row, x in weights.items()})
            return [self._as_factor(each, field) for each in reversed(found)][::-1]

    def likelihood(self, observations: Iterable[Any]) -> Entry:
        """Compute the probability of the observations, by the forward algorithm.

        Parameters
        ----------
        observations : iterable
            For each time from 0, an assignment, or a state if one variable is observed. None is a
            time at which nothing was seen.

        Returns
        -------
        sympy.Expr

        Examples
        --------
        >>> import pgmsym as pg
        >>> hmm = pg.HiddenMarkovModel([[1, 0], [0, 1]], [[0.5, 0.5], [0, 1]], [0.5, 0.5])
        >>> hmm.likelihood([1, 1])
        5/8
        """
        with quotients("The likelihood") as field:
            totals = [sum(each.values(), ZERO) for each in self._recursion(observations, field)]
            return field.write(totals[-1] if totals else ONE)

    def forward_weights(self, observations: Iterable[Any]) -> list[Factor]:
        """Compute the forward variables, which are the filter before it is normalized.

        Parameters
        ----------
        observations : iterable
            For each time from 0, an assignment, or a state if one variable is observed. None is a
            time at which nothing was seen.

        Returns
        -------
        list of Factor
            For each time, P(the state then, and the observations up to then).

        Examples
        --------
        >>> import pgmsym as pg
        >>> hmm = pg.HiddenMarkovModel([[1, 0], [0, 1]], [[0.5, 0.5], [0, 1]], [0.5, 0.5])
        >>> [alpha[0] for alpha in hmm.forward_weights([1, 1])]
        [1/4, 1/8]
        """
        with quotients("The filter") as field:
            return [self._as_factor(each, field) for each in self._recursion(observations, field)]

    def _as_factor(self, weights: Cells, field: Quotients) -> Factor:
        rows = {cell: field.write(x) for cell, x in weights.items()}
        return as_factor(SparseFactor(self.hidden, rows, sympy.S.Zero), self.states)

    def _recursion(self, observations: Iterable[Any], field: Quotients) -> Iterator[Cells]:
        """a(x') = P(o' | x') times the sum over x of P(x' | x) a(x)."""
        tables = {name: _table(cpd, field) for name, cpd in self._both.cpds.items()}
        sizes = {name: len(each) for name, each in self._both.states.items()}
        before, work = list[Table](), field.algebra.work
        for t, seen in enumerate(as_observations(observations)):
            tail = "'" if t else ""
            labels = self._labels(seen).items()
            at = {v + tail: state_index(v, self.states[v], label) for v, label in labels}
            own = [_agreeing(tables[name + tail], at) for name in self.variables]
            keep = [name + tail for name in self.hidden]
            left = sum_out([*before, *own], keep, lambda v: range(sizes[v]), work)
            weights = marginal(multiply_all(left, work), keep)
            before = [Table(self.hidden, weights.cells)]
            yield weights.cells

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

    def _identity(self) -> object:
        return self._both, set(self.observed)

    def __repr__(self) -> str:
        return f"StateObservationModel({self.initial!r}, {self.transition!r}, {[*self.observed]!r})"


def _table(cpd: CPD, field: Quotients) -> Table:
    full = cpd._full_table()
    cells = {cell: field.read(entry) for cell, entry in full.rows.items()}
    return Table(full.scope, {cell: x for cell, x in cells.items() if x})


def _agreeing(table: Table, at: Mapping[str, int]) -> Table:
    fixed = [(i, at[name]) for i, name in enumerate(table.scope) if name in at]
    cells = {cell: x for cell, x in table.cells.items() if all(cell[i] == k for i, k in fixed)}
    return Table(table.scope, cells)
