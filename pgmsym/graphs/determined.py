"""What deterministic nodes add to a set that is given."""

from pgmsym.graphs.order import topological_order
from pgmsym.graphs.parts import nodes_in
from pgmsym.notation.graph import GraphLike, as_graph
from pgmsym.notation.names import Names


def determined(dag: GraphLike, deterministic: Names, given: Names = ()) -> tuple[str, ...]:
    """The other nodes that the given ones fix, parents first.

    A deterministic node is fixed once all of its parents are. One with no parent is a constant.

    >>> determined("A -> C <- B; C -> D", ["C", "D"], given=["A", "B"])
    ('C', 'D')
    >>> determined("A -> C <- B; C -> D", ["C", "D"], given="A")
    ()
    """
    graph = as_graph(dag)
    functions, known = set(nodes_in(graph, deterministic)), set(nodes_in(graph, given))
    found = []
    for node in topological_order(graph):
        if node in functions and node not in known and graph.parents(node) <= known:
            known.add(node)
            found.append(node)
    return tuple(found)
