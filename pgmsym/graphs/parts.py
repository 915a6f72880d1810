"""The parts of a graph, which may have both arrows and lines."""

from collections.abc import Sequence, Set
from itertools import combinations, pairwise

from pgmsym.errors import InputError
from pgmsym.graphs.order import components, descendants, reach, topological_order
from pgmsym.logic.names import Names, as_names, spell
from pgmsym.notation.graph import Graph, GraphLike, as_graph


def nodes_in(graph: Graph, names: Names) -> tuple[str, ...]:
    found = as_names(names, "the nodes")
    for node in found:
        graph.parents(node)  # Refuses a name that is not there.
    return found


def adjacent_nodes(graph: GraphLike, node: str) -> frozenset[str]:
    """Find the nodes that an edge of any kind joins to a node.

    Parameters
    ----------
    graph : Graph or str
        Any graph.
    node : str
        One of its nodes.

    Returns
    -------
    frozenset of str
        Its parents, children and neighbours.

    Examples
    --------
    >>> sorted(adjacent_nodes("A -> B -> C; B -- D", "B"))
    ['A', 'C', 'D']
    """
    checked = as_graph(graph)
    return checked.parents(node) | checked.children(node) | checked.neighbours(node)


def boundary(graph: GraphLike, node: str) -> frozenset[str]:
    """Find the boundary of a node.

    Parameters
    ----------
    graph : Graph or str
        Any graph.
    node : str
        One of its nodes.

    Returns
    -------
    frozenset of str
        Its parents and neighbours.

    Examples
    --------
    >>> sorted(boundary("A -> B -> C; B -- D", "B"))
    ['A', 'D']
    """
    checked = as_graph(graph)
    return checked.parents(node) | checked.neighbours(node)


def degree(graph: GraphLike, node: str | None = None) -> int:
    """Count the edges at a node.

    Parameters
    ----------
    graph : Graph or str
        Any graph.
    node : str, optional
        One of its nodes.

    Returns
    -------
    int
        The degree of the node or, with no node, the largest degree in the graph.

    Examples
    --------
    >>> degree("A -> B -- C", "A"), degree("A -> B -- C")
    (1, 2)
    """
    checked = as_graph(graph)
    nodes = checked.nodes if node is None else [node]
    return max((len(adjacent_nodes(checked, each)) for each in nodes), default=0)


def indegree(graph: GraphLike, node: str) -> int:
    """Count the arrows into a node.

    Parameters
    ----------
    graph : Graph or str
        Any graph.
    node : str
        One of its nodes.

    Returns
    -------
    int
        The number of its parents.

    Examples
    --------
    >>> indegree("A -> B <- C; B -> D", "B")
    2
    """
    return len(as_graph(graph).parents(node))


def leaves(graph: GraphLike) -> frozenset[str]:
    """Find the leaves of a graph.

    Parameters
    ----------
    graph : Graph or str
        Any graph. Directions are ignored.

    Returns
    -------
    frozenset of str
        The nodes with exactly one adjacent node.

    Examples
    --------
    >>> sorted(leaves("A -> B -> C; D"))
    ['A', 'C']
    """
    checked = as_graph(graph)
    return frozenset(node for node in checked.nodes if degree(checked, node) == 1)


def induced_subgraph(graph: GraphLike, nodes: Names) -> Graph:
    """Build the subgraph that some nodes induce.

    Parameters
    ----------
    graph : Graph or str
        Any graph.
    nodes : str or iterable of str
        The nodes to keep.

    Returns
    -------
    Graph
        These nodes, and the edges that have both ends among them.

    Examples
    --------
    >>> induced_subgraph("A -> B -> C -> D", ["A", "B", "D"])
    Graph('A -> B; D')
    """
    checked = as_graph(graph)
    kept = set(nodes_in(checked, nodes))
    arrows, lines = (filter(kept.issuperset, edges) for edges in (checked.arrows, checked.lines))
    return Graph(nodes=kept, arrows=arrows, lines=lines)


def skeleton(graph: GraphLike) -> Graph:
    """Build the skeleton of a graph.

    Parameters
    ----------
    graph : Graph or str
        Any graph.

    Returns
    -------
    Graph
        The same nodes and edges, with no directions.

    Examples
    --------
    >>> skeleton("A -> B <- C")
    Graph('A -- B; B -- C')
    """
    checked = as_graph(graph)
    return Graph(nodes=checked.nodes, lines=checked.arrows + checked.lines)


def is_clique(graph: GraphLike, nodes: Names) -> bool:
    """Test whether some nodes form a clique, maximal or not.

    Parameters
    ----------
    graph : Graph or str
        Any graph. Directions are ignored.
    nodes : str or iterable of str
        Some of its nodes.

    Returns
    -------
    bool
        True if every two of them are adjacent.

    Examples
    --------
    >>> is_clique("A -- B -- C", ["A", "B"]), is_clique("A -- B -- C", ["A", "B", "C"])
    (True, False)
    """
    checked = as_graph(graph)
    return all(checked.adjacent(a, b) for a, b in combinations(nodes_in(checked, nodes), 2))


def is_trail(graph: GraphLike, nodes: Sequence[str]) -> bool:
    """Test whether a sequence of nodes is a trail.

    Parameters
    ----------
    graph : Graph or str
        Any graph.
    nodes : sequence of str
        Some of its nodes, in order.

    Returns
    -------
    bool
        True if each is adjacent to the next, whichever way the edge points.

    Examples
    --------
    >>> is_trail("A -> B <- C", ["A", "B", "C"]), is_trail("A -> B <- C", ["A", "C"])
    (True, False)
    """
    checked = as_graph(graph)
    if isinstance(nodes, Set):
        raise InputError("A set has no order, so cannot give a trail. Write a list.")
    return all(checked.adjacent(a, b) for a, b in pairwise(nodes))


def is_path(graph: GraphLike, nodes: Sequence[str]) -> bool:
    """Test whether a sequence of nodes is a path.

    Parameters
    ----------
    graph : Graph or str
        Any graph.
    nodes : sequence of str
        Some of its nodes, in order.

    Returns
    -------
    bool
        True if it is a trail that never runs against an arrow.

    Examples
    --------
    >>> is_path("A -> B -- C", ["A", "B", "C"]), is_path("A -> B <- C", ["A", "B", "C"])
    (True, False)
    """
    checked = as_graph(graph)
    return is_trail(checked, nodes) and all(b not in checked.parents(a) for a, b in pairwise(nodes))


def upward_closure(graph: GraphLike, nodes: Names) -> frozenset[str]:
    """Find the upward closure of some nodes. In a DAG it is their ancestral set.

    Parameters
    ----------
    graph : Graph or str
        Any graph.
    nodes : str or iterable of str
        Some of its nodes.

    Returns
    -------
    frozenset of str
        The least set that holds these nodes, and the boundary of each of its members.

    Examples
    --------
    >>> sorted(upward_closure("A -> B -- C -> D; E", "C"))
    ['A', 'B', 'C']
    """
    checked = as_graph(graph)
    return frozenset(reach(nodes_in(checked, nodes), lambda node: boundary(checked, node)))


def chain_components(graph: GraphLike) -> list[tuple[str, ...]]:
    """Find the chain components: the sets of nodes that lines connect.

    Parameters
    ----------
    graph : Graph or str
        A chain graph.

    Returns
    -------
    list of tuple of str
        The components, in an order in which every arrow points forward.

    Raises
    ------
    InputError
        If the graph has a cycle.

    Examples
    --------
    >>> chain_components("C -> A -- B; D")
    [('C',), ('A', 'B'), ('D',)]
    """
    checked = as_graph(graph)
    for a, b in checked.arrows:
        if {a, b} <= descendants(checked, b):
            raise InputError(
                f"{spell(a)} -> {spell(b)} lies on a cycle, and a chain graph has none."
            )
    pieces = {piece[0]: piece for piece in components(checked.nodes, checked.neighbours)}
    first = {node: name for name, piece in pieces.items() for node in piece}
    between = Graph(nodes=list(pieces), arrows=[(first[a], first[b]) for a, b in checked.arrows])
    return [pieces[name] for name in topological_order(between)]


def _pieces(graph: Graph) -> list[tuple[str, ...]]:
    return components(graph.nodes, lambda v: adjacent_nodes(graph, v))


def is_connected(graph: GraphLike) -> bool:
    """Test whether a graph is connected.

    Parameters
    ----------
    graph : Graph or str
        Any graph. Directions are ignored.

    Returns
    -------
    bool
        True if a trail joins every two nodes.

    Examples
    --------
    >>> is_connected("A -> B <- C"), is_connected("A -> B; C")
    (True, False)
    """
    return len(_pieces(as_graph(graph))) <= 1


def is_singly_connected(graph: GraphLike) -> bool:
    """Test whether a graph has no loop, which is a closed trail through three or more nodes.

    Parameters
    ----------
    graph : Graph or str
        Any graph. It need not be connected.

    Returns
    -------
    bool
        True if at most one trail that repeats no node joins any two nodes.

    Examples
    --------
    >>> is_singly_connected("A -> B <- C"), is_singly_connected("A -> B <- C <- A")
    (True, False)
    """
    checked = as_graph(graph)
    return len(checked.arrows + checked.lines) == len(checked.nodes) - len(_pieces(checked))


def is_polytree(graph: GraphLike) -> bool:
    """Test whether a graph is a polytree.

    Parameters
    ----------
    graph : Graph or str
        Any graph. It need not be connected.

    Returns
    -------
    bool
        True if it is directed and singly connected.

    Examples
    --------
    >>> is_polytree("A -> B <- C"), is_polytree("A -> B <- C <- A")
    (True, False)
    """
    checked = as_graph(graph)
    return not checked.lines and is_singly_connected(checked)


def is_forest(graph: GraphLike) -> bool:
    """Test whether a graph is a forest.

    Parameters
    ----------
    graph : Graph or str
        Any graph.

    Returns
    -------
    bool
        True if it is undirected with no loop, or a DAG in which each node has at most one parent.

    Examples
    --------
    >>> is_forest("A <- B -> C; D"), is_forest("A -> B <- C")
    (True, False)
    """
    checked = as_graph(graph)
    one_parent = all(len(checked.parents(node)) <= 1 for node in checked.nodes)
    return not (checked.arrows and checked.lines) and one_parent and is_singly_connected(checked)


def is_tree(graph: GraphLike) -> bool:
    """Test whether a graph is a tree.

    Parameters
    ----------
    graph : Graph or str
        Any graph.

    Returns
    -------
    bool
        True if it is a connected forest.

    Examples
    --------
    >>> is_tree("A <- B -> C"), is_tree("A <- B -> C; D")
    (True, False)
    """
    checked = as_graph(graph)
    return is_forest(checked) and is_connected(checked)
