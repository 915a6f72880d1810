"""Cliques of an undirected graph."""

from itertools import islice

from pgmsym.errors import InputError
from pgmsym.logic.names import spell
from pgmsym.notation.graph import Graph, GraphLike, as_graph

MAX_CLIQUES = 100_000


def undirected(graph: GraphLike) -> Graph:
    graph = as_graph(graph)
    if graph.arrows:
        a, b = map(spell, graph.arrows[0])
        raise InputError(f"{a} -> {b} is an arrow, and this needs an undirected graph: {a} -- {b}.")
    return graph


def maximal_cliques(graph: GraphLike) -> list[tuple[str, ...]]:
    """Find the maximal cliques: the sets of pairwise adjacent nodes that no node can be added to.

    Parameters
    ----------
    graph : Graph or str
        An undirected graph.

    Returns
    -------
    list of tuple of str
        The cliques, sorted.

    Raises
    ------
    InputError
        If the graph has an arrow, or more than 100,000 maximal cliques.

    Examples
    --------
    >>> maximal_cliques("A -- B -- C -- A; C -- D; E")
    [('A', 'B', 'C'), ('C', 'D'), ('E',)]
    """
    import networkx

    checked = undirected(graph)
    plain: networkx.Graph[str] = networkx.Graph(checked.lines)
    plain.add_nodes_from(checked.nodes)
    found = list(islice(networkx.find_cliques(plain), MAX_CLIQUES + 1))
    if len(found) > MAX_CLIQUES:
        raise InputError(f"This graph has more than {MAX_CLIQUES:,} maximal cliques, the limit.")
    return sorted(tuple(sorted(clique)) for clique in found)


def perfect_orientation(graph: Graph) -> Graph | None:
    """A DAG on the same edges in which each family is a clique. Only a chordal graph has one.

    Maximum cardinality search: visit next the node with the most visited neighbours.
    """
    score = dict.fromkeys(graph.nodes, 0)
    arrows = []
    while score:
        node = max(score, key=score.__getitem__)
        del score[node]
        parents = graph.neighbours(node) - score.keys()
        if any(not parents - {p} <= graph.neighbours(p) for p in parents):
            return None
        arrows += [(parent, node) for parent in parents]
        for other in graph.neighbours(node) - parents:
            score[other] += 1
    return Graph(nodes=graph.nodes, arrows=arrows)
