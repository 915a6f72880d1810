"""Plate models: each parent's arguments are among its child's."""

from collections.abc import Iterable

from pgmsym.errors import InputError
from pgmsym.graphs.order import topological_order
from pgmsym.logic.names import as_list, as_names, unknown
from pgmsym.models.core.states import require_known
from pgmsym.models.cpds.base import CPD
from pgmsym.models.relational.directed import Dependency, RelationalModel
from pgmsym.models.relational.schema import Attribute, by_name, classes_of, read_term
from pgmsym.notation.graph import Graph, GraphLike, as_graph


class PlateModel(RelationalModel):
    """A plate model: a relational model in which a parent's arguments are among its child's.

    Parameters
    ----------
    graph : Graph or str
        A DAG on terms, such as ``Grade(s,c)``.
    attributes : iterable of Attribute, optional
        An attribute that is not declared is binary. A logical variable that no declared attribute
        takes is its own class.
    cpds : iterable of CPD, optional
        Each names its variables by their terms. A term with none gets a free one.

    Examples
    --------
    >>> school = PlateModel("D(c) -> G(s,c) <- I(s)")
    >>> print(school.ground({"s": ["ann", "bob"], "c": ["cs"]}).graph)
    D(cs) -> G(ann,cs); D(cs) -> G(bob,cs); I(ann) -> G(ann,cs); I(bob) -> G(bob,cs)
    >>> len(school.symbols)
    6
    """

    _title = "Plate model"
    graph: Graph

    def __init__(
        self, graph: GraphLike, attributes: Iterable[Attribute] = (), cpds: Iterable[CPD] = ()
    ) -> None:
        dag, known = as_graph(graph), by_name(attributes)
        terms = {node: read_term(node) for node in topological_order(dag)}
        names = [term.name for term in terms.values()]
        as_names(names, "the plates, each attribute with its arguments")
        require_known("attribute", sorted(known), names, "the graph")
        classes = classes_of((term for term in terms.values() if term.name in known), known)
        for a, b in dag.arrows:
            for extra in (v for v in terms[a].arguments if v not in terms[b].arguments):
                raise InputError(
                    f"In a plate model a parent's arguments are among its child's, but {a} has "
                    f"{extra} and {b} does not. A RelationalModel can aggregate over it."
                )
        given = {}
        for cpd in as_list(cpds):
            if not isinstance(cpd, CPD):
                raise InputError(f"cpds must hold discrete CPDs, such as a TableCPD, not {cpd!r}.")
            if (child := read_term(cpd.child)) not in terms.values():
                raise unknown("term", cpd.child, dag.nodes)
            if child in given:
                raise InputError(f"{child} is given two CPDs.")
            given[child] = cpd
        super().__init__(
            [
                known.get(t.name) or Attribute(t.name, [classes.get(v, v) for v in t.arguments])
                for t in terms.values()
            ],
            [Dependency(v, sorted(dag.parents(v)), given.get(t)) for v, t in terms.items()],
        )
        self._set(graph=dag)

    def __repr__(self) -> str:
        cpds = [each.cpd for each in self._families]
        return f"PlateModel({str(self.graph)!r}, {list(self.attributes.values())!r}, {cpds!r})"
