"""Chordal graphs. Directions are ignored."""

from dataclasses import dataclass
from itertools import combinations

from pgmsym.errors import InputError
from pgmsym.graphs.parts import nodes_in, skeleton
from pgmsym.graphs.separation import active_trail
from pgmsym.graphs.undirected import perfect_orientation
from pgmsym.logic.names import Names, spell
from pgmsym.notation.graph import Graph, GraphLike


@dataclass(frozen=True)
class Chordality:
    """The result of `is_chordal`: true if the graph is chordal, with a witness either way.

    Attributes
    ----------
    dag : Graph or None
        If it is chordal, a DAG with the same skeleton and no immorality.
    loop : tuple of str or None
        If it is not, the nodes of a chordless cycle, in order.

    Examples
    --------
    >>> is_chordal("A -- B -- C -- D -- A").loop
    ('A', 'B', 'C', 'D')
    >>> is_chordal("A -- B -- C").dag
    Graph('A -> B; B -> C')
    """

    dag: Graph | None
    loop: tuple[str, ...] | None

    def __bool__(self) -> bool:
        return self.loop is None

    def __str__(self) -> str:
        if self.loop is None:
            return "chordal"
        return f"not chordal: {' -- '.join(map(spell, (*self.loop, self.loop[0])))} has no chord"


def is_chordal(graph: GraphLike) -> Chordality:
    """Test whether every loop of four or more nodes has a chord.

    Parameters
    ----------
    graph : Graph or str
        Any graph. Directions are ignored.

    Returns
    -------
    Chordality
        True if it is chordal. Otherwise it holds a loop with no chord.

    Examples
    --------
    >>> print(is_chordal("A -- B -- C -- D -- A"))
    not chordal: A -- B -- C -- D -- A has no chord
    >>> bool(is_chordal("A -- B -- C -- D -- A -- C"))
    True
    """
    plain = skeleton(graph)
    if (dag := perfect_orientation(plain)) is not None:
        return Chordality(dag, None)
    # Close a loop from one neighbour of a node to another, by a shortest way round the others.
    ways = (
        (node, active_trail(plain, (a,), frozenset({b}), plain.neighbours(node) - {a, b} | {node}))
        for node in plain.nodes
        for a, b in combinations(sorted(plain.neighbours(node)), 2)
        if not plain.adjacent(a, b)
    )
    return Chordality(None, next((node, *way.nodes) for node, way in ways if way))


def triangulate(graph: GraphLike, order: Names | None = None) -> Graph:
    """Make a graph chordal by eliminating each node in turn and joining its neighbours.

    Parameters
    ----------
    graph : Graph or str
        Any graph. Directions are ignored.
    order : sequence of str, optional
        The elimination order, with every node. By default the min-fill heuristic chooses it. That
        adds no edge to a chordal graph, but does not always add the fewest.

    Returns
    -------
    Graph
        The undirected graph with the original edges and the fill edges.

    Examples
    --------
    >>> print(triangulate("A -- B -- C -- D -- A"))
    A -- B; A -- D; B -- C; B -- D; C -- D
    """
    plain = skeleton(graph)
    chosen = None if order is None else nodes_in(plain, order)
    if chosen is not None and len(chosen) < len(plain.nodes):
        raise InputError(f"The order leaves out {spell(min(set(plain.nodes) - set(chosen)))}.")
    near, lines = {node: set(plain.neighbours(node)) for node in plain.nodes}, list(plain.lines)

    def missing(node: str) -> list[tuple[str, str]]:
        return [(a, b) for a, b in combinations(near[node], 2) if b not in near[a]]

    needs = {node: len(missing(node)) for node in near}
    for i in range(len(near)):
        node = min(needs, key=needs.__getitem__) if chosen is None else chosen[i]
        lines += missing(node)
        others, _ = near.pop(node), needs.pop(node)
        for other in others:
            near[other] = (near[other] | others) - {other, node}
        needs.update({v: len(missing(v)) for v in others.union(*(near[u] for u in others))})
    return Graph(nodes=plain.nodes, lines=lines)
