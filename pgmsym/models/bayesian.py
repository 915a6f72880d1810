"""A DAG with a CPD at each node."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import partial
from types import MappingProxyType
from typing import Self

from pgmsym.display.parts import Heading, Part
from pgmsym.errors import InputError
from pgmsym.graphs.drawing import draw
from pgmsym.graphs.order import topological_order
from pgmsym.models.cpds import CPD, DeterministicCPD, FreeCPD, TableCPD
from pgmsym.models.entries import Entry, names_in, symbols_of
from pgmsym.models.form import Form
from pgmsym.models.model import Model, require_apart
from pgmsym.models.showing import first_tables
from pgmsym.models.states import BINARY, States, StatesLike, read_states
from pgmsym.notation.graph import Graph, GraphLike, as_graph
from pgmsym.notation.names import brief, spell, spell_all, unknown


class BayesianNetwork(Model):
    """The joint is the product of the CPDs. A node with no CPD gets a free one.

    ``states`` maps a name to its labels, or to a count k for 0 to k-1. The default is 2.

    >>> wet = TableCPD("Wet", "Rain", {0: [1, 0], 1: ["1 - q", "q"]})
    >>> bn = BayesianNetwork("Rain -> Wet", cpds=[wet])
    >>> bn.prob("Wet=1")
    q*theta_Rain(1)
    >>> bn.subs({"q": "9/10", "theta_Rain(1)": "1/3"}).prob("Rain=1 | Wet=0")
    1/21
    """

    graph: Graph
    _cpds: dict[str, CPD]

    def __init__(
        self,
        graph: GraphLike,
        states: StatesLike = None,
        cpds: Iterable[CPD] | Mapping[str, CPD] = (),
    ) -> None:
        dag = as_graph(graph)
        if not dag.nodes:
            raise InputError("A network needs at least one node.")
        order = topological_order(dag)
        known, given = read_states(order, states), _by_child(cpds, dag)
        declared = symbols_of(s for cpd in given.values() for s in cpd._declared.values())
        free = {v: FreeCPD(v, sorted(dag.parents(v))) for v in order if v not in given}
        placed = {v: (given.get(v) or free[v]).within(known, declared) for v in order}
        form = require_apart(Form(known, tuple(cpd.lower() for cpd in placed.values())))
        for number, cpd in enumerate(placed.values()):
            if isinstance(cpd, FreeCPD):
                vars(cpd).update(_spell=partial(form.spelled, (number, 0)))
        self._set(graph=dag, _cpds=placed, _form=form)

    @property
    def cpds(self) -> Mapping[str, CPD]:
        """Each node's CPD, parents first."""
        return MappingProxyType(self._cpds)

    def generic(self) -> BayesianNetwork:
        """The same graph and states, with every CPD free."""
        return BayesianNetwork(self.graph, self.states)

    def _substituted(self, values: Mapping[str, Entry]) -> Self:
        cpds = list(self._cpds.values())
        for number, _ in self._form.places_of(names_in(values)):
            cpds[number] = TableCPD(cpds[number].child, cpds[number].parents, cpds[number].rows)
        return type(self)(
            self.graph, self.states, [cpd.within(self.states, values) for cpd in cpds]
        )

    def _deterministic(self) -> list[str]:
        return [name for name, cpd in self._cpds.items() if isinstance(cpd, DeterministicCPD)]

    def _parts(self) -> list[Part]:
        free = [spell(name) for name, cpd in self._cpds.items() if isinstance(cpd, FreeCPD)]
        given = [cpd for cpd in self._cpds.values() if not isinstance(cpd, FreeCPD)]
        return [
            Heading("Bayesian network"),
            draw(self.graph, deterministic=self._deterministic()),
            *first_tables((cpd._shown() for cpd in given), len(given), ".cpds"),
            *([f"Free CPDs: {brief(free, 40)}"] if free else []),
        ]

    def __str__(self) -> str:
        free = [name for name, cpd in self._cpds.items() if isinstance(cpd, FreeCPD)]
        parts = [str(cpd) for cpd in self._cpds.values() if not isinstance(cpd, FreeCPD)]
        parts += [f"Free CPDs: {spell_all(free)}"] if free else []
        return "\n\n".join([f"Bayesian network {self.graph}", *parts])

    def __repr__(self) -> str:
        cpds = [cpd for cpd in self._cpds.values() if not isinstance(cpd, FreeCPD)]
        return f"BayesianNetwork({str(self.graph)!r}{states_argument(self.states)}" + (
            f", cpds={cpds!r})" if cpds else ")"
        )


def states_argument(states: States) -> str:
    unusual = {name: list(each) for name, each in states.items() if repr(each) != repr(BINARY)}
    return f", states={unusual!r}" if unusual else ""


def _by_child(cpds: Iterable[CPD] | Mapping[str, CPD], dag: Graph) -> dict[str, CPD]:
    found: dict[str, CPD] = {}
    listed = cpds.values() if isinstance(cpds, Mapping) else cpds
    for cpd in listed if isinstance(listed, Iterable) else [listed]:
        if not isinstance(cpd, CPD):
            raise InputError(f"cpds must hold CPDs, such as a TableCPD, not {cpd!r}.")
        if cpd.child not in dag._around:
            raise unknown("variable", cpd.child, dag.nodes)
        if cpd.child in found:
            raise InputError(f"{spell(cpd.child)} is given two CPDs.")
        if set(cpd.parents) != dag.parents(cpd.child):
            parents = spell_all(sorted(dag.parents(cpd.child))) or "none"
            raise InputError(
                f"{cpd._name} does not fit the graph, in which the parents of "
                f"{spell(cpd.child)} are: {parents}."
            )
        found[cpd.child] = cpd
    return found
