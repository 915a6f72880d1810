"""One discrete state that moves by a transition matrix, seen directly or through noise."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from numbers import Integral
from typing import Any

from flint import fmpq

from pgmsym.display.parts import Heading, Part
from pgmsym.display.picture import Edge, Node, Picture
from pgmsym.errors import InputError
from pgmsym.graphs.order import reach
from pgmsym.logic.names import brief, spell_label
from pgmsym.models.core.entries import ZERO, Entry, show
from pgmsym.models.core.frames import by_label
from pgmsym.models.core.quotients import quotients
from pgmsym.models.core.states import Row, State, read_states
from pgmsym.models.cpds.normals import Matrix
from pgmsym.models.cpds.tables import TableCPD
from pgmsym.models.networks.bayesian import BayesianNetwork, cpd_parts
from pgmsym.models.time.dynamic import DynamicBayesianNetwork, TwoSliceNetwork
from pgmsym.models.time.filtering import StateObservationModel
from pgmsym.semantics.algebra import Number


def _rows(
    given: Any, labels: Any, what: str, square: bool = True
) -> tuple[Row, dict[State, Any] | None]:
    """The states of X, and a row for each. A count k stands for k states with free rows."""
    given = by_label(given)
    given = given.tolist() if hasattr(given, "tolist") else given
    if isinstance(given, Integral):
        states, rows = read_states("X", {"X": int(given) if labels is None else labels})["X"], None
    elif isinstance(given, Mapping):
        states = read_states("X", {"X": list(given) if labels is None else labels})["X"]
        keys, own = [*map(str, given)], [*map(str, states)]
        listed = not all(isinstance(by_label(row), Mapping) for row in given.values())
        if square and listed and keys != own and sorted(keys) == sorted(own):
            raise InputError(
                f"{what} has its rows in another order than the states, so its columns may be in "
                "either. Put the rows in that order, or map states to entries in each row."
            )
        return states, dict(given)
    elif isinstance(given, Iterable) and not isinstance(given, str | set | frozenset):
        rows = list(given)
        states = read_states("X", {"X": len(rows) if labels is None else labels})["X"]
    else:
        raise InputError(f"{what} is a list of rows, a mapping or a count, not {given!r}.")
    if (count := int(given) if rows is None else len(rows)) != len(states):
        raise InputError(f"{what} has {count} rows, and there are {len(states)} states.")
    return states, None if rows is None else dict(zip(states, rows, strict=True))


def _balanced(moves: list[list[Number]]) -> list[Number]:
    """Stationary weights of an irreducible chain. Each state in turn, from the last, is skipped:
    what went to it goes where it would go next. So each divisor is a sum of chances."""
    for k in range(len(moves) - 1, 0, -1):
        leaving = sum(moves[k][1:k], moves[k][0])
        for row in (row for row in moves[:k] if row[k]):
            row[k] /= leaving
            row[:k] = [x + row[k] * y for x, y in zip(row[:k], moves[k], strict=False)]
    weights: list[Number] = [fmpq(1)]
    for k in range(1, len(moves)):
        weights.append(sum((x * moves[i][k] for i, x in enumerate(weights)), fmpq(0)))
    return weights


class _Chain(DynamicBayesianNetwork):
    _title: str

    @property
    def transition_matrix(self) -> Matrix:
        """The transition matrix: a row for each state now, and a column for each state next.

        Examples
        --------
        >>> MarkovChain([["9/10", "1/10"], ["1/2", "1/2"]]).transition_matrix.tolist()
        [[9/10, 1/10], [1/2, 1/2]]
        """
        return Matrix(list(self._both.cpds["X'"].rows.values()))

    def transition_graph(self) -> Picture:
        """Draw the state transition diagram, which is not a Bayesian network.

        Returns
        -------
        Picture
            A node for each state, and an arc for each move that is possible.

        Examples
        --------
        >>> print(MarkovChain([[0, 1], [1, 0]]).transition_graph())
        0 -> 1: 1; 1 -> 0: 1
        """
        labels, matrix = [str(s) for s in self.states["X"]], self.transition_matrix
        arcs = [(i, j, show(x)) for (i, j), x in sorted(matrix.todok().items())]
        said = (f"{spell_label(labels[i])} -> {spell_label(labels[j])}: {x}" for i, j, x in arcs)
        edges = tuple(Edge(i, j, arrow=True, label=x) for i, j, x in arcs)
        return Picture(tuple(map(Node, labels)), edges, "; ".join(said))

    def stationary(self) -> dict[State, Entry]:
        """Compute the stationary distribution of X, exactly.

        Returns
        -------
        dict
            A probability for each state. With symbols, it is right wherever its denominators are
            not 0.

        Raises
        ------
        InputError
            If there is more than one stationary distribution.

        Examples
        --------
        >>> MarkovChain([[0, 1], ["1/2", "1/2"]]).stationary()
        {0: 1/3, 1: 2/3}
        """
        own, matrix = self.states["X"], self.transition_matrix
        moves = {str(s): [str(t) for t, x in zip(own, matrix[i, :], strict=True) if x != ZERO]
                 for i, s in enumerate(own)}  # fmt: skip
        ahead = {state: frozenset(reach([state], moves.__getitem__)) for state in moves}
        closed = dict.fromkeys(x for s, x in ahead.items() if all(s in ahead[t] for t in x))
        if len(closed) > 1:
            listed = ["{" + brief(sorted(map(spell_label, each))) + "}" for each in closed]
            raise InputError(
                f"There is more than one stationary law: the chain never leaves {brief(listed)}."
            )
        (kept,) = closed
        places = [i for i, s in enumerate(own) if str(s) in kept]
        with quotients("The stationary law") as field:
            weights = _balanced([[field.read(matrix[i, j]) for j in places] for i in places])
            total = sum(weights[1:], weights[0])
            law = {own[i]: field.write(x / total) for i, x in zip(places, weights, strict=True)}
        return {state: law.get(state, ZERO) for state in own}

    def _parts(self) -> list[Part]:
        cpds = {name: cpd for name, cpd in self._both.cpds.items() if name != "O'"}
        return [Heading(self._title, "its moves"), self.transition_graph(), *cpd_parts(cpds)]

    def _written(self, name: str) -> list[list[str]]:
        return [list(map(show, row)) for row in self._both.cpds[name].rows.values()]


class MarkovChain(_Chain):
    """A homogeneous Markov chain on one discrete variable, X.

    Parameters
    ----------
    transition : matrix, mapping or int
        A row for each state, or a number of states whose rows are free.
    initial : list or mapping, optional
        The distribution of X(0). By default it is free.
    states : list, optional
        The labels of X. By default they are the keys of a mapping, or else 0, 1 and so on.

    Examples
    --------
    >>> flip = MarkovChain([["1 - a", "a"], ["b", "1 - b"]])
    >>> flip.stationary()
    {0: b/(a + b), 1: a/(a + b)}
    >>> flip.prob("X(2)=1 | X(0)=0")
    a*(-a - b + 2)
    """

    _title = "Markov chain"

    def __init__(self, transition: Any, initial: Any = None, states: Any = None) -> None:
        own, rows = _rows(transition, states, "The transition matrix")
        first = [] if initial is None else [TableCPD("X", [], initial)]
        step = [] if rows is None else [TableCPD("X'", "X", rows)]
        start = BayesianNetwork("X", {"X": own}, first)
        super().__init__(start, TwoSliceNetwork("X -> X'", {"X": own}, step))

    def __repr__(self) -> str:
        rows, (first,) = self._written("X'"), self._written("X")
        return f"MarkovChain({rows!r}, {first!r}, states={list(self.states['X'])!r})"


class HiddenMarkovModel(_Chain, StateObservationModel):
    """A hidden Markov model: a chain X, and an observation O at each time from 0.

    Parameters
    ----------
    transition : matrix, mapping or int
        A row for each state of X, or a number of states whose rows are free.
    emission : matrix, mapping or int
        A row for each state of X, or a number of states of O, for free rows.
    initial : list or mapping, optional
        The distribution of X(0). By default it is free.
    states, observations : list, optional
        The labels of X and of O. By default they are those in the rows, or else 0, 1 and so on.

    Examples
    --------
    >>> hmm = HiddenMarkovModel([[0.7, 0.3], [0.3, 0.7]], [[0.8, 0.2], [0.1, 0.9]], [0.5, 0.5])
    >>> [belief[1] for belief in hmm.forward([1, 1])]
    [9/11, 621/703]
    """

    _title = "Hidden Markov model"

    def __init__(
        self,
        transition: Any,
        emission: Any,
        initial: Any = None,
        states: Any = None,
        observations: Any = None,
    ) -> None:
        own, rows = _rows(transition, states, "The transition matrix")
        cpds = [] if initial is None else [TableCPD("X", [], initial)]
        cpds += [] if rows is None else [TableCPD("X'", "X", rows)]
        if not isinstance(emission, Integral):
            _, emitted = _rows(emission, own, "The emission matrix", square=False)
            cpds.append(TableCPD("O", "X", emitted))
            each = list(cpds[-1].rows.values())
            named = [label for row in each if isinstance(row, Mapping) for label in row]
            emission = list(dict.fromkeys(named)) or len(each[0])
        known = {"X": own, "O": emission if observations is None else observations}
        read = BayesianNetwork("O <- X -> X'", {**known, "X'": own}, cpds).cpds
        seen = TableCPD("O", "X", read["O"].rows)
        first, step = (TableCPD(v, read[v].parents, read[v].rows) for v in ("X", "X'"))
        start = BayesianNetwork("X -> O", known, [first, seen])
        later = TwoSliceNetwork("X -> X' -> O'", known, [step, TableCPD("O'", "X'", seen.rows)])
        StateObservationModel.__init__(self, start, later, "O")

    def __repr__(self) -> str:
        step, seen, (first,) = map(self._written, ("X'", "O", "X"))
        labels = f"states={list(self.states['X'])!r}, observations={list(self.states['O'])!r}"
        return f"HiddenMarkovModel({step!r}, {seen!r}, {first!r}, {labels})"
