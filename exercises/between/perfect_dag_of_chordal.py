"""Orient a chordal graph as a DAG with the same independences."""

from collections.abc import Sequence
from itertools import combinations
from random import Random

from pgmsym import Graph, graphs
from pgmsym.grading import AnyGraph, Mistake, Question, draws, exercise

from ..typeset import node_set, typeset_arrows
from .conversions import oriented


def _by_most_neighbours(graph: Graph, start: Sequence[str]) -> list[str]:
    """Maximum cardinality search, from a clique. Ties go by the alphabet."""
    order = list(start)
    while rest := [v for v in graph.nodes if v not in order]:
        order.append(max(rest, key=lambda v: len(graph.neighbours(v).intersection(order))))
    return order


@exercise("Arrows that lose nothing", stars=2)
def perfect_dag_of_chordal(random: Random) -> Question | None:
    graph = draws.undirected(random, nodes=6, edges=8)
    if not graphs.is_chordal(graph) or max(map(len, graphs.maximal_cliques(graph))) > 3:
        return None
    a, b = random.sample(random.choice(graph.lines), 2)
    order = _by_most_neighbours(graph, [a, b])
    outward = [a, b]
    for v in outward:
        outward += sorted(graph.neighbours(v).difference(outward))
    dag, spread = oriented(graph, order), oriented(graph, outward)
    if not graphs.immoralities(spread):
        return None
    listed = "\n".join(f"- ${v}$ has the parent set {node_set(dag.parents(v))}." for v in order[2:])
    return Question(
        rf"""
        The undirected graph shown is chordal, so there is a DAG that implies exactly the same
        independences. Find such a DAG that contains the arrow ${a} \to {b}$.
        """,
        AnyGraph(graph, "perfect", has=f"{a} -> {b}"),
        show=graph,
        hints=[
            """
            The DAG must have the given graph as its skeleton. Which pattern of arrows implies
            independences that an undirected graph cannot represent?
            """,
            f"""
            Number the nodes, starting with ${a}$ and ${b}$, so that the earlier neighbours of each
            node form a clique. At each step, choose a node with as many numbered neighbours as
            possible.
            """,
        ],
        solution=dag,
        worked=rf"""
        A DAG implies the same independences as its skeleton if and only if it has no immoralities.
        So we need an ordering in which the earlier neighbours of each node form a clique. In a
        chordal graph, we can find one by always choosing next a node with the largest number of
        neighbours already chosen. Start with ${a} \to {b}$, and continue as follows.

        {listed}

        Each set of parents is a clique, so there are no immoralities. The DAG has the arrows
        {typeset_arrows(dag.arrows)}.

        If the graph had a loop of four or more nodes with no chord, then in any ordering the last
        node of the loop would be the collider of an immorality. This is why an undirected graph
        must be chordal to have an equivalent DAG.
        """,
        mistakes=[
            Mistake(
                spread,
                "Pointing the edges away from the start avoids cycles, but may give a node two "
                "parents that are not joined.",
            ),
            Mistake(
                Graph(arrows=combinations(order, 2)),
                "An I-map is not enough. Each added edge loses an independence.",
            ),
        ],
    )
