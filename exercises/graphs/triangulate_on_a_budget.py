"""Make a graph chordal with a limited number of fill edges."""

from collections.abc import Iterator
from itertools import combinations
from random import Random

from pgmsym import Graph, graphs
from pgmsym.grading import AnyGraph, Mistake, Question, draws, exercise

from ..typeset import bullets, names


def _chordless_loops(graph: Graph) -> Iterator[tuple[str, ...]]:
    """Those of four or more nodes, once each."""
    todo: list[tuple[str, ...]] = list(graph.lines)
    while todo:
        path = todo.pop()
        for v in sorted(graph.neighbours(path[-1]).difference(path)):
            if v > path[0] and graph.neighbours(v).isdisjoint(path[1:-1]):
                if not graph.adjacent(v, path[0]):
                    todo.append((*path, v))
                elif len(path) > 2 and path[1] < v:
                    yield (*path, v)


@exercise("Four chords", stars=3)
def triangulate_on_a_budget(random: Random) -> Question | None:
    graph, budget = draws.undirected(random, nodes=8, edges=12), 4
    if any(len(graph.neighbours(v)) < 2 for v in graph.nodes):
        return None
    rest, order, steps = graph, [], []
    while len(rest.nodes) > 3:
        gaps = {
            v: [x for x in combinations(sorted(rest.neighbours(v)), 2) if not rest.adjacent(*x)]
            for v in rest.nodes
        }
        order.append(node := min(gaps, key=lambda v: len(gaps[v])))
        edges = [f"{a} -- {b}" for a, b in gaps[node]]
        added = f"the edge{'s' * (len(edges) > 1)} {names(edges)}" if edges else "no edge"
        steps += [
            f"Remove ${node}$, which is adjacent to {names(rest.neighbours(node))}. Add {added}."
        ]
        rest = graphs.induced_subgraph(Graph(rest, lines=gaps[node]), set(rest.nodes) - {node})
    filled = graphs.triangulate(
        graph, [*order, *sorted(rest.nodes, key=lambda v: len(rest.neighbours(v)))]
    )
    if len(filled.lines) != len(graph.lines) + budget:
        return None
    loops, hasty = sorted(_chordless_loops(graph)), graph
    for loop in loops:
        if len(graphs.induced_subgraph(hasty, loop).lines) == len(loop):
            hasty = Graph(hasty, lines=[(loop[0], loop[2])])
    if len(hasty.lines) > len(filled.lines) or graphs.is_chordal(hasty):
        return None
    return Question(
        f"""
        A loop is a closed trail through three or more distinct nodes. A chord of a loop is an edge
        that joins two of its nodes that are not consecutive on the loop. A graph is chordal if
        every loop of four or more nodes has a chord.

        Make this graph chordal by adding at most {budget} edges. Give the whole graph: the
        {len(graph.lines)} original edges as well as your new ones.
        """,
        AnyGraph(
            nodes=graph.nodes, directed=False, has=graph, chordal=True, most_edges=len(filled.lines)
        ),
        show=graph,
        hints=[
            """
            An edge that you add can create a new loop with no chord. But if the neighbours of a
            node are all adjacent to each other, then every loop of four or more nodes through it
            has a chord.
            """,
            """
            Pick a node, join its neighbours to each other, and set the node aside. Repeat on the
            remaining graph, each time choosing a node that needs the fewest new edges.
            """,
        ],
        solution=filled,
        worked=f"""
        Remove the nodes one at a time, always choosing one that needs the fewest new edges. When
        you remove a node, join its remaining neighbours to each other.

        {bullets(steps)}

        Only three nodes remain, so they need no further edges. We have added {budget} edges in all.

        To see that the result is chordal, take any loop of four or more nodes, and consider the
        first of its nodes to be removed. Its two neighbours on the loop were still present at that
        time, so they are joined by an edge, and this edge is a chord. Every order of removal gives
        a chordal graph, but a poor order may add more edges.
        """,
        mistakes=[
            Mistake(
                hasty,
                "One chord in each old loop is not enough. New edges make new loops to check.",
            ),
            Mistake(
                Graph(lines=combinations(graph.nodes, 2)),
                "A complete graph is chordal, but a chordal graph need not be complete.",
            ),
        ],
    )
