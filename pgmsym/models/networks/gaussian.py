"""A DAG of continuous variables, each of which is linear in its parents, plus normal noise."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from types import MappingProxyType
from typing import Self

import sympy

from pgmsym.display.parts import Heading, Part
from pgmsym.errors import InputError
from pgmsym.graphs.drawing import draw
from pgmsym.graphs.order import topological_order
from pgmsym.logic.names import spell
from pgmsym.models.core.entries import Entry, rounded_as, symbols_of
from pgmsym.models.core.form import Form
from pgmsym.models.core.model import Model, require_apart
from pgmsym.models.core.showing import first_tables
from pgmsym.models.cpds.normals import GaussianCPD, LinearGaussianCPD
from pgmsym.models.networks.assembly import by_child
from pgmsym.models.networks.normal_queries import GaussianModel
from pgmsym.notation.ambiguity.formulas import require_no_products
from pgmsym.notation.graph import Graph, GraphLike, as_graph


class GaussianNetwork(GaussianModel):
    """A linear Gaussian network: each variable is linear in its parents, plus noise.

    Parameters
    ----------
    graph : Graph or str
        The DAG.
    cpds : iterable or mapping of GaussianCPD, optional
        A node Y with none gets an intercept m(Y), a coefficient b(X,Y) for each parent, and a
        positive variance v(Y). The children of one CPD share their parents, and have no edges among
        them.

    Examples
    --------
    >>> print(GaussianNetwork("X -> Y").prob("Y | X=2"))
      | mean             variance
    Y | 2*b(X,Y) + m(Y)  v(Y)
    """

    graph: Graph
    _cpds: tuple[GaussianCPD, ...]

    def __init__(
        self, graph: GraphLike, cpds: Iterable[GaussianCPD] | Mapping[str, GaussianCPD] = ()
    ) -> None:
        dag = as_graph(graph)
        if not dag.nodes:
            raise InputError("A network needs at least one node.")
        each = dict.fromkeys(cpds.values()).keys() if isinstance(cpds, Mapping) else cpds
        order, given = topological_order(dag), by_child(each, dag, GaussianCPD)
        declared = symbols_of({s for cpd in given.values() for s in cpd._declared.values()})
        own = {cpd: cpd._declaring(declared) for cpd in given.values()}
        every = {name for cpd in own.values() for name in cpd._declared}
        require_no_products(every, every - declared.keys())
        tail = "_" * next(i for i in count() if not _starts_any({*dag.nodes, *every}, "_" * i))
        listed = (own[given[v]] if v in given else _free(v, dag, tail) for v in order)
        bound = tuple(dict.fromkeys(listed))
        self._set(graph=dag, _cpds=bound, _form=require_apart(gaussian_form(bound)))
        rounded_as(self, given)

    @property
    def cpds(self) -> Mapping[str, GaussianCPD]:
        """Each node's CPD, parents first.

        Examples
        --------
        >>> print(GaussianNetwork("X -> Y").cpds["Y"])
        p(Y | X)
          | intercept  times X  variance
        Y | m(Y)       b(X,Y)   v(Y)
        """
        return MappingProxyType({name: cpd for cpd in self._cpds for name in cpd.children})

    def generic(self) -> GaussianNetwork:
        """Give each node a free CPD of its own, and keep the graph.

        Returns
        -------
        GaussianNetwork

        Examples
        --------
        >>> list(GaussianNetwork("X", [LinearGaussianCPD("X", [])]).generic().symbols)
        ['m(X)', 'v(X)']
        """
        return GaussianNetwork(self.graph)

    def _substituted(self, values: Mapping[str, Entry]) -> Self:
        return type(self)(self.graph, [cpd._substituted(values) for cpd in self._cpds])

    def _at_witness(self, values: Mapping[str, Entry], witness: Form) -> Model | None:
        return self._substituted(values)

    def _parts(self) -> list[Part]:
        tables = first_tables((cpd._shown() for cpd in self._cpds), len(self._cpds), ".cpds")
        shared = [(a, b) for cpd in self._cpds for a, b in cpd._correlated()]
        graph = Graph(self.graph, lines=shared)
        note = ["A line joins two variables whose noises are correlated."] if shared else []
        return [Heading("Linear Gaussian network"), draw(graph), *note, *tables]

    def __repr__(self) -> str:
        return f"GaussianNetwork({str(self.graph)!r}, {list(self._cpds)!r})"


def _starts_any(names: set[str], tail: str) -> bool:
    return any(name.startswith((f"m{tail}(", f"b{tail}(", f"v{tail}(")) for name in names)


def _free(name: str, dag: Graph, tail: str) -> GaussianCPD:
    parents, own = sorted(dag.parents(name)), spell(name)
    slopes = [sympy.Symbol(f"b{tail}({spell(parent)},{own})") for parent in parents]
    variance = sympy.Symbol(f"v{tail}({own})", positive=True)
    return LinearGaussianCPD(name, parents, slopes, sympy.Symbol(f"m{tail}({own})"), variance)


def gaussian_form(cpds: Sequence[GaussianCPD]) -> Form:
    """Lower CPDs that are listed parents first."""
    return Form({v: () for cpd in cpds for v in cpd.children}, tuple(c._block() for c in cpds))
