"""What deterministic nodes add to a set that is given."""

from pgmsym.graphs.order import topological_order
from pgmsym.graphs.parts import nodes_in
from pgmsym.logic.names import Names
from pgmsym.notation.graph import GraphLike, as_graph


def determined(dag: GraphLike, deterministic: Names, given: Names = ()) -> tuple[str, ...]:
    """Find the nodes whose values the given nodes determine.

    A deterministic node is determined once all of its parents are. One with no parent is constant.

    Parameters
    ----------
    dag : Graph or str
        A DAG.
    deterministic : str or iterable of str
        The nodes that are functions of their parents.
    given : str or iterable of str, optional
        The observed nodes.

    Returns
    -------
    tuple of str
        The determined nodes that are not given, in topological order.

    Examples
    --------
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
