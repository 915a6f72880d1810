"""A network for the first slice of time, and one for each slice given the one before."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import Self

import sympy

from pgmsym.display.parts import Heading, Part
from pgmsym.errors import InputError
from pgmsym.graphs.drawing import draw
from pgmsym.logic.graph import Edge
from pgmsym.logic.names import spell, spell_all
from pgmsym.models.core.entries import Entry, symbols_of
from pgmsym.models.core.model import Model
from pgmsym.models.core.states import Row, States, StatesLike, read_states
from pgmsym.models.core.templates import building
from pgmsym.models.cpds.base import CPD
from pgmsym.models.cpds.tables import FreeCPD
from pgmsym.models.networks.assembly import CPDs, expand_free_cpd, graph_of
from pgmsym.models.networks.bayesian import BayesianNetwork, cpd_parts, keywords
from pgmsym.models.networks.conditional import ConditionalBayesianNetwork
from pgmsym.models.time.slices import Process, at, times
from pgmsym.notation.graph import Graph, GraphLike, as_graph


class TwoSliceNetwork(ConditionalBayesianNetwork):
    """A two-slice Bayesian network (2-TBN): the next slice, given the one before.

    Parameters
    ----------
    graph : Graph or str
        A DAG in which X is in the earlier slice, and X' in the next. Each arrow ends at a node with
        a prime.
    states : mapping, optional
        Labels or a count, by the names without the prime. A variable is binary by default.
    cpds : iterable or mapping of CPD, optional
        For nodes with a prime. One with no CPD gets a free one.

    Examples
    --------
    >>> step = TwoSliceNetwork("W -> W'; W -> V'; V -> V'; V' -> O'")
    >>> step.interface, step.persistence_edges
    (('V', 'W'), (('V', "V'"), ('W', "W'")))
    """

    variables: tuple[str, ...]

    def __init__(self, graph: GraphLike, states: StatesLike = None, cpds: CPDs = ()) -> None:
        dag = as_graph(graph)
        names = tuple(v[:-1] for v in dag.nodes if v.endswith("'"))
        for name in (v for v in names if v.endswith("'")):
            raise InputError(f"{spell(name + chr(39))} is two steps ahead. A 2-TBN has one step.")
        for name in (v for v in dag.nodes if not v.endswith("'")):
            if dag.parents(name):
                raise InputError(
                    f"{spell(min(dag.parents(name)))} -> {spell(name)} points into the earlier "
                    "slice. In a 2-TBN each arrow ends at a node with a prime."
                )
            if name not in names:
                raise InputError(f"{spell(name)} is in the earlier slice, so {name}' must be too.")
        own = read_states(names, states)
        every = {v: own[v.removesuffix("'")] for v in dag.nodes}
        super().__init__(dag, [v for v in dag.nodes if not v.endswith("'")], every, cpds)
        self._set(variables=names)

    @property
    def interface(self) -> tuple[str, ...]:
        """The variables that act on the next slice.

        Examples
        --------
        >>> TwoSliceNetwork("W -> W'; W -> V'; V' -> O'").interface
        ('W',)
        """
        return tuple(name for name in self.inputs if self.graph.children(name))

    @property
    def inter_slice_edges(self) -> tuple[Edge, ...]:
        """The arrows from the earlier slice to the next.

        Examples
        --------
        >>> TwoSliceNetwork("W -> W'; W -> V'; V' -> O'").inter_slice_edges
        (('W', "V'"), ('W', "W'"))
        """
        return tuple((a, b) for a, b in self.graph.arrows if not a.endswith("'"))

    @property
    def intra_slice_edges(self) -> tuple[Edge, ...]:
        """The arrows inside the next slice.

        Examples
        --------
        >>> TwoSliceNetwork("W -> W'; W -> V'; V' -> O'").intra_slice_edges
        (("V'", "O'"),)
        """
        return tuple((a, b) for a, b in self.graph.arrows if a.endswith("'"))

    @property
    def persistence_edges(self) -> tuple[Edge, ...]:
        """The arrows X -> X', from a variable to its own next value.

        Examples
        --------
        >>> TwoSliceNetwork("W -> W'; W -> V'; V' -> O'").persistence_edges
        (('W', "W'"),)
        """
        return tuple((a, b) for a, b in self.graph.arrows if b == f"{a}'")

    @property
    def slice_states(self) -> States:
        """Each variable's states, by its name without the prime.

        Examples
        --------
        >>> TwoSliceNetwork("X -> X' -> O'", {"X": ["dry", "wet"]}).slice_states
        {'O': (0, 1), 'X': ('dry', 'wet')}
        """
        return {name: self.states[f"{name}'"] for name in self.variables}

    def _like(self, cpds: CPDs) -> Self:
        return type(self)(self.graph, self.slice_states, cpds)

    def __repr__(self) -> str:
        arguments = keywords(self.slice_states, self.cpds.values())
        return f"TwoSliceNetwork({str(self.graph)!r}{arguments})"


class DynamicBayesianNetwork(Process):
    """A dynamic Bayesian network: a first slice, and a 2-TBN for each later one.

    A free CPD's symbols are shared by every slice. A claim or a query names times, as in ``X(2)``.

    Parameters
    ----------
    initial : BayesianNetwork, Graph or str
        The distribution at time 0.
    transition : TwoSliceNetwork, Graph or str
        The distribution of each later slice, given the one before.
    states : mapping, optional
        Each variable's labels, or a count k for 0 to k-1. A variable is binary by default.

    Examples
    --------
    >>> from pgmsym import check
    >>> walk = DynamicBayesianNetwork("X -> O", "X -> X' -> O'")
    >>> print(walk.unroll(1).graph)
    X(0) -> O(0); X(0) -> X(1); X(1) -> O(1)
    >>> check("O(0) _|_ O(5) | X(3)", walk)
    <Verdict proved: O(0) _|_ O(5) | X(3)>
    """

    _both: BayesianNetwork  # On the times 0 and 1, written X and X'. No CPD of it is free.

    def __init__(
        self,
        initial: BayesianNetwork | GraphLike,
        transition: TwoSliceNetwork | GraphLike,
        states: StatesLike = None,
    ) -> None:
        if not isinstance(states, Mapping | None):
            raise InputError(f"states must map names to states, not be {states!r}.")
        known = {**(initial.states if isinstance(initial, Model) else {}), **(states or {})}
        if isinstance(transition, Model) and not isinstance(transition, TwoSliceNetwork):
            raise InputError("The transition must be a TwoSliceNetwork, or the graph of one.")
        if isinstance(initial, Model) and not isinstance(initial, BayesianNetwork):
            raise InputError("The first slice must be a BayesianNetwork, or the graph of one.")
        if not isinstance(step := transition, TwoSliceNetwork):
            step = TwoSliceNetwork(step, known)
        first = initial.graph if isinstance(initial, BayesianNetwork) else as_graph(initial)
        if set(first.nodes) != set(step.variables):
            raise InputError(
                f"The first slice has {spell_all(first.nodes)}, and later ones have "
                f"{spell_all(step.variables)}. They must have the same variables."
            )
        for name, own in read_states(step.variables, known, step.slice_states).items():
            if list(map(str, own)) != list(map(str, step.slice_states[name])):
                raise InputError(f"{spell(name)} must have the same states in every slice.")
        cpds = [*getattr(initial, "cpds", {}).values(), *step.cpds.values()]
        graph = Graph(first, nodes=step.graph.nodes, arrows=step.graph.arrows)
        twice = {v + tail: own for v, own in step.slice_states.items() for tail in ("", "'")}
        both = BayesianNetwork(graph, twice, _read_together(cpds))
        shared = BayesianNetwork(both.graph, both.states, map(expand_free_cpd, both.cpds.values()))
        self._set(variables=step.variables, _both=shared)

    @property
    def states(self) -> States:
        """The states of each variable of a slice.

        Examples
        --------
        >>> DynamicBayesianNetwork("X -> O", "X -> X' -> O'", states={"X": ["dry", "wet"]}).states
        {'O': (0, 1), 'X': ('dry', 'wet')}
        """
        return {name: self._both.states[name] for name in self.variables}

    @property
    def symbols(self) -> Mapping[str, sympy.Symbol]:
        return self._both.symbols

    @cached_property
    def initial(self) -> BayesianNetwork:
        """The Bayesian network of time 0.

        Examples
        --------
        >>> DynamicBayesianNetwork("X -> O", "X -> X' -> O'").initial.graph
        Graph('X -> O')
        """
        cpds = [self._both.cpds[name] for name in self.variables]
        return BayesianNetwork(graph_of(cpds), self.states, cpds)

    @cached_property
    def transition(self) -> TwoSliceNetwork:
        """The 2-TBN of each later slice.

        Examples
        --------
        >>> DynamicBayesianNetwork("X -> O", "X -> X' -> O'").transition.graph
        Graph("X -> X'; X' -> O'")
        """
        cpds = [self._both.cpds[f"{name}'"] for name in self.variables]
        return TwoSliceNetwork(graph_of(cpds), self.states, cpds)

    @building()
    def unroll(self, steps: int) -> BayesianNetwork:
        """Unroll the model into a network with a copy of each variable for each time.

        Parameters
        ----------
        steps : int
            The last time. The first is 0.

        Returns
        -------
        BayesianNetwork

        Examples
        --------
        >>> print(DynamicBayesianNetwork("X", "X -> X'").unroll(2).graph)
        X(0) -> X(1); X(1) -> X(2)
        """
        cpds, states, own = [], dict[str, Row](), self.states
        for t in times(steps, self.variables):
            tail = "'" if t else ""
            names = {v: at(v, t - 1) for v in own} | {v + tail: at(v, t) for v in own}
            cpds += [self._both._cpds[v + tail].rename(names) for v in own]
            states |= {at(v, t): each for v, each in own.items()}
        return BayesianNetwork(graph_of(cpds), states, cpds)

    def _substituted(self, values: Mapping[str, Entry]) -> Self:
        copied = object.__new__(type(self))
        kept = {k: x for k, x in vars(self).items() if k not in ("initial", "transition")}
        copied._set(**kept | {"_both": self._both._substituted(values)})
        return copied

    def _identity(self) -> object:
        return self._both

    def _parts(self) -> list[Part]:
        heading = Heading("Dynamic Bayesian network", "the first slice, and then each later one")
        return [heading, draw(self._both.graph), *cpd_parts(self._both.cpds)]

    def __repr__(self) -> str:
        return f"DynamicBayesianNetwork({self.initial!r}, {self.transition!r})"


def _read_together(cpds: list[CPD]) -> list[CPD]:
    """A symbol that one network has as text, and the other declares, is one symbol."""
    every = (symbol for cpd in cpds for symbol in cpd._declared.values())
    declared = symbols_of(symbol for symbol in every if symbol != sympy.Symbol(symbol.name))
    return [cpd.within(cpd.states, declared) for cpd in cpds if not isinstance(cpd, FreeCPD)]
