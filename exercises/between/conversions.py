"""Steps in turning a directed graph into an undirected one, and back."""

from collections.abc import Iterable, Sequence

from pgmsym import Graph, graphs


def moral_edges(graph: Graph) -> list[tuple[str, str]]:
    """The edges that moralization adds."""
    return [pair for pair in graphs.moralize(graph).lines if not graph.adjacent(*pair)]


def upward_subgraph(graph: Graph, nodes: Iterable[str]) -> Graph:
    """The subgraph on the upward closure of the nodes. In a DAG, it is their ancestral graph."""
    return graphs.induced_subgraph(graph, graphs.upward_closure(graph, sorted(nodes)))


def oriented(graph: Graph, order: Sequence[str]) -> Graph:
    """Each edge points forward in the order."""
    ends = (sorted(edge, key=order.index) for edge in graph.lines)
    return Graph(arrows=[(a, b) for a, b in ends])
