"""Chordal graphs. Directions are ignored."""

from dataclasses import dataclass
from itertools import combinations

from pgmsym.errors import InputError
from pgmsym.graphs.parts import nodes_in, skeleton
from pgmsym.graphs.separation import active_trail
from pgmsym.graphs.undirected import perfect_orientation
from pgmsym.notation.graph import Graph, GraphLike
from pgmsym.notation.names import Names, spell


@dataclass(frozen=True)
class Chordality:
    """If true, `dag` has the same edges and no immorality. If not, `loop` has no chord."""

    dag: Graph | None
    loop: tuple[str, ...] | None

    def __bool__(self) -> bool:
        return self.loop is None

    def __str__(self) -> str:
        if self.loop is None:
            return "chordal"
        return f"not chordal: {' -- '.join(map(spell, (*self.loop, self.loop[0])))} has no chord"


def is_chordal(graph: GraphLike) -> Chordality:
    """Does every loop of four or more nodes have an edge across it?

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
    """A chordal graph with all of these edges: remove each node in turn, and join its neighbours.

    With no order, the next node is the one that needs the fewest new edges, so a chordal graph
    gets none. That is a good choice, but not always the best.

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
