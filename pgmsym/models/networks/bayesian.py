"""A DAG with a CPD at each node."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Self

from pgmsym.display.parts import Heading, Part
from pgmsym.errors import InputError
from pgmsym.graphs.drawing import draw
from pgmsym.graphs.order import topological_order
from pgmsym.logic.names import brief, spell, spell_all
from pgmsym.models.core.entries import Entry, rounded_as
from pgmsym.models.core.form import Form
from pgmsym.models.core.model import Model
from pgmsym.models.core.showing import first_tables
from pgmsym.models.core.states import BINARY, States, StatesLike, read_states
from pgmsym.models.cpds.base import CPD
from pgmsym.models.cpds.tables import FreeCPD, TableCPD
from pgmsym.models.networks.assembly import CPDs, assemble, at_witness, by_child, substituted
from pgmsym.notation.graph import Graph, GraphLike, as_graph


class BayesianNetwork(Model):
    """A Bayesian network: a DAG, whose joint is the product of a CPD at each node.

    Parameters
    ----------
    graph : Graph or str
        The DAG.
    states : mapping, optional
        Each variable's labels, or a count k for 0 to k-1. A variable is binary by default.
    cpds : iterable or mapping of CPD, optional
        A node with no CPD gets a free one, which has a symbol for each parameter.

    Raises
    ------
    InputError
        If the graph has a cycle, or a CPD does not fit the graph or the states.

    Examples
    --------
    >>> wet = TableCPD("Wet", "Rain", {0: [1, 0], 1: ["1 - q", "q"]})
    >>> bn = BayesianNetwork("Rain -> Wet", cpds=[wet])
    >>> bn.prob("Wet=1")
    q*theta_Rain(1)
    >>> bn.subs({"q": "9/10", "theta_Rain(1)": "1/3"}).prob("Rain=1 | Wet=0")
    1/21
    """

    graph: Graph
    _cpds: dict[str, CPD]

    def __init__(self, graph: GraphLike, states: StatesLike = None, cpds: CPDs = ()) -> None:
        dag = as_graph(graph)
        if not dag.nodes:
            raise InputError("A network needs at least one node.")
        known = read_states(topological_order(dag), states)
        bound, form = assemble(dag, known, by_child(cpds, dag))
        self._set(graph=dag, _cpds=bound, _form=form)
        rounded_as(self, bound)

    @property
    def cpds(self) -> Mapping[str, CPD]:
        """Each node's CPD, parents first.

        Examples
        --------
        >>> [cpd.name for cpd in BayesianNetwork("Rain -> Wet -> Fall").cpds.values()]
        ['P(Rain)', 'P(Wet | Rain)', 'P(Fall | Wet)']
        """
        return MappingProxyType(self._cpds)

    def generic(self) -> BayesianNetwork:
        """Free every CPD, and keep the graph and the states.

        Returns
        -------
        BayesianNetwork

        Examples
        --------
        >>> BayesianNetwork("A", cpds=[TableCPD("A", [], [0, 1])]).generic().prob("A=1")
        theta_A(1)
        """
        return BayesianNetwork(self.graph, self.states)

    def _substituted(self, values: Mapping[str, Entry]) -> Self:
        return type(self)(self.graph, self.states, substituted(self._cpds, self._form, values))

    def _at_witness(self, values: Mapping[str, Entry], witness: Form) -> Model | None:
        if all(isinstance(cpd, TableCPD | FreeCPD) for cpd in self._cpds.values()):
            return None  # Tables hold it as it is.
        cpds = at_witness(self._cpds, self._form, values, witness)
        return None if cpds is None else BayesianNetwork(self.graph, self.states, cpds)

    def deterministic_nodes(self) -> list[str]:
        """List the nodes that are functions of their parents.

        Returns
        -------
        list of str
            Parents first. A node with only one state is left out.

        Examples
        --------
        >>> import pgmsym as pg
        >>> pg.examples.or_gate().deterministic_nodes()
        ['C']
        """
        varying = (v for v, states in self.states.items() if len(states) > 1)
        return [name for name in varying if self._cpds[name].is_deterministic]

    def _parts(self) -> list[Part]:
        picture = draw(self.graph, deterministic=self.deterministic_nodes())
        return [Heading("Bayesian network"), picture, *cpd_parts(self._cpds)]

    def __str__(self) -> str:
        free = [name for name, cpd in self._cpds.items() if isinstance(cpd, FreeCPD)]
        parts = [str(cpd) for cpd in self._cpds.values() if not isinstance(cpd, FreeCPD)]
        parts += [f"Free CPDs: {spell_all(free)}"] if free else []
        return "\n\n".join([f"Bayesian network {self.graph}", *parts])

    def __repr__(self) -> str:
        graph = self.graph if self.graph.latent else str(self.graph)
        return f"BayesianNetwork({graph!r}{keywords(self.states, self._cpds.values())})"


def cpd_parts(cpds: Mapping[str, CPD]) -> list[Part]:
    free = [spell(name) for name, cpd in cpds.items() if isinstance(cpd, FreeCPD)]
    given = [cpd for cpd in cpds.values() if not isinstance(cpd, FreeCPD)]
    tables = first_tables((cpd.display_table() for cpd in given), len(given), ".cpds")
    return [*tables, *([f"Free CPDs: {brief(free, 40)}"] if free else [])]


def keywords(states: States, cpds: Iterable[CPD] = ()) -> str:
    """Write the arguments of a network that are not the defaults, for its repr."""
    unusual = {name: list(each) for name, each in states.items() if repr(each) != repr(BINARY)}
    given = {"states": unusual, "cpds": [cpd for cpd in cpds if not isinstance(cpd, FreeCPD)]}
    return "".join(f", {name}={value!r}" for name, value in given.items() if value)
