"""From arrows to lines: the moral graph, Markov blankets, and separation in a chain graph."""

from collections.abc import Collection
from itertools import combinations

from pgmsym.graphs.order import directed_or_undirected
from pgmsym.graphs.parts import adjacent_nodes, chain_components, induced_subgraph, upward_closure
from pgmsym.graphs.separation import Separation, separated
from pgmsym.logic.names import Names, disjoint_names
from pgmsym.notation.graph import Graph, GraphLike, as_graph


def moralize(graph: GraphLike) -> Graph:
    """Build the moral graph: join any two parents of a node, and drop the directions.

    Parameters
    ----------
    graph : Graph or str
        A DAG, an undirected graph, or a chain graph. In the last, any two parents of a chain
        component are joined.

    Returns
    -------
    Graph
        An undirected graph on the same nodes.

    Examples
    --------
    >>> print(moralize("D -> G <- I -> S"))
    D -- G; D -- I; G -- I; I -- S
    """
    checked = as_graph(graph)
    lines = [*checked.arrows, *checked.lines]
    if checked.arrows and checked.lines:
        pieces = chain_components(checked)
    else:
        pieces = [(v,) for v in directed_or_undirected(checked).nodes]
    for piece in pieces:
        lines += combinations(frozenset[str]().union(*map(checked.parents, piece)), 2)
    return Graph(nodes=checked.nodes, lines=lines)


def markov_blanket(graph: GraphLike, node: str) -> frozenset[str]:
    """Find the Markov blanket of a node: the least set that separates it from all the others.

    With latent nodes, it is the least observable set that separates it from the observable rest.

    Parameters
    ----------
    graph : Graph or str
        A DAG or an undirected graph.
    node : str
        One of its nodes.

    Returns
    -------
    frozenset of str
        In a DAG, its parents, its children and their other parents. Otherwise its neighbours.

    Examples
    --------
    >>> sorted(markov_blanket("D -> G <- I -> S; G -> L", "D"))
    ['G', 'I']
    """
    checked = directed_or_undirected(graph)
    near = adjacent_nodes(checked, node).union(*map(checked.parents, checked.children(node)))
    if near.isdisjoint(checked.latent):
        return near - {node}
    ancestral = induced_subgraph(checked, upward_closure(checked, {node, *checked.observable}))
    return eliminate(moralize(ancestral), set(checked.latent) - {node}).neighbours(node)


def eliminate(graph: Graph, nodes: Collection[str]) -> Graph:
    """Take nodes out of an undirected graph, and join each pair that a path through them joined."""
    if not (gone := sorted(set(nodes).intersection(graph.nodes))):
        return graph
    near = {node: set(graph.neighbours(node)) for node in graph.nodes}
    for node in gone:
        for other in (around := near.pop(node)):
            near[other] = (near[other] | around) - {node, other}
    return Graph(nodes=list(near), lines=[(a, b) for a in near for b in near[a]])


def chain_separated(graph: GraphLike, x: Names, y: Names, given: Names = ()) -> Separation:
    """Test c-separation in a chain graph, by the rule of Lauritzen, Wermuth and Frydenberg.

    It is separation in the moral graph of the upward closure of the three sets. On a DAG it agrees
    with d-separation.

    Parameters
    ----------
    graph : Graph or str
        A chain graph.
    x, y, given : str or iterable of str
        The two sides and the observed nodes. The three sets are disjoint.

    Returns
    -------
    Separation
        True if they are separated. Otherwise it holds a trail in that moral graph.

    Examples
    --------
    >>> graph = "A -> C -- D <- B"
    >>> bool(chain_separated(graph, "A", "B")), bool(chain_separated(graph, "A", "B", ["C", "D"]))
    (True, False)
    """
    checked = as_graph(graph)
    chain_components(checked)  # Refuses a cycle.
    left, right, known = disjoint_names(left_side=x, right_side=y, given_set=given)
    above = induced_subgraph(checked, upward_closure(checked, left + right + known))
    return separated(moralize(above), left, right, known)
