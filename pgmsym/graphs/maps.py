"""A graph that asserts nothing false of another graph."""

from collections.abc import Callable, Sequence

from pgmsym.graphs.order import directed_or_undirected
from pgmsym.graphs.parts import nodes_in
from pgmsym.graphs.separation import active_trail
from pgmsym.logic.formulas import Independence
from pgmsym.logic.names import Names, ordered_names
from pgmsym.notation.graph import Graph, GraphLike


def dag_for_order(order: Sequence[str], holds: Callable[[Independence], bool]) -> Graph:
    """Give each node a minimal set of earlier ones that makes it independent of the other earlier.

    By weak union a set that will do stays good when it grows, so one pass of removals is enough,
    zeros or not. With zeros there may be several minimal sets: this drops the earliest nodes first.
    """
    arrows = []
    for i, node in enumerate(order):
        parents = set(order[:i])
        for other in order[:i]:
            if holds(Independence(node, set(order[:i]) - parents | {other}, parents - {other})):
                parents.remove(other)
        arrows += [(parent, node) for parent in parents]
    return Graph(nodes=order, arrows=arrows)


def minimal_imap(graph: GraphLike, order: Names) -> Graph:
    """Build the minimal I-map of a graph's independences for a given order of the nodes.

    Parameters
    ----------
    graph : Graph or str
        A DAG or an undirected graph.
    order : sequence of str
        The nodes of the result. Those that it leaves out are marginalized away.

    Returns
    -------
    Graph
        A DAG whose arrows all point forward in the order.

    Examples
    --------
    >>> print(minimal_imap("A -> C <- B", ["C", "A", "B"]))
    A -> B; C -> A; C -> B
    """
    checked = directed_or_undirected(graph)

    def holds(claim: Independence) -> bool:
        return not active_trail(checked, claim.left, frozenset(claim.right), frozenset(claim.given))

    return dag_for_order(nodes_in(checked, ordered_names(order, "the order")), holds)
