"""Find a minimal directed I-map of an undirected graph that is not chordal."""

from random import Random

from pgmsym import graphs
from pgmsym.grading import AnyGraph, Mistake, Question, draws, exercise
from pgmsym.logic.names import spell_all

from ..typeset import math, typeset_arrows, typeset_lines
from .conversions import oriented


@exercise("Arrows for a loop", stars=2)
def directed_map_of_a_loop(random: Random) -> Question | None:
    graph, order = draws.undirected(random, nodes=6, edges=7), draws.letters(random, 6)
    if graphs.is_chordal(graph):
        return None
    dag, plain = graphs.minimal_imap(graph, order), oriented(graph, order)
    added = [pair for pair in dag.arrows if not graph.adjacent(*pair)]
    once = oriented(graphs.moralize(plain), order)
    if len(added) != 3 or once == dag:
        return None  # One added edge must call for another.
    notes = []
    for i, v in enumerate(order[1:], 1):
        routes = [
            f"${u}$ (by {math(graphs.separated(graph, v, u, set(order[:i]) - {u}).trail)})"
            for u in sorted(dag.parents(v))
        ]
        notes.append(f"- From ${v}$ we can reach {', '.join(routes) or 'no earlier node'}.")
    listed = "\n".join(notes)
    return Question(
        f"""
        The undirected graph shown is a perfect map of a distribution $P$. You want to sample the
        variables one at a time, in the order ${spell_all(order)}$. Find the DAG that is a minimal
        I-map of $P$ and in which every arrow points from an earlier variable to a later one. It has
        {len(dag.arrows)} arrows.
        """,
        AnyGraph(graph, "imap", order=order, most_edges=len(dag.arrows)),
        show=graph,
        hints=[
            """
            The parents of a node must separate it from the other earlier nodes. Later nodes are
            not conditioned on, so they do not block any path.
            """,
            "From each node, which earlier nodes can you reach either directly or by passing "
            "through later nodes only?",
        ],
        solution=dag,
        worked=f"""
        An earlier node must be a parent of a node $X$ if and only if the other earlier nodes do not
        separate it from $X$. This happens when it can be reached from $X$ by a single edge, or by a
        path through later nodes only. The first node, ${order[0]}$, has no parents. For the others:

        {listed}

        The nodes reached are the parents, so the DAG has the arrows {typeset_arrows(dag.arrows)}.

        It has three new edges, {typeset_lines(added)}, and no immoralities. In general, a minimal
        directed I-map of an undirected graph has no immoralities, and so is chordal. The given
        graph is not chordal, so every ordering adds edges and loses some independences.
        """,
        mistakes=[
            Mistake(
                plain,
                "Just directing the edges makes immoralities, which assert independences that the "
                "undirected graph does not have.",
            ),
            Mistake(once, "An edge that covers one immorality can make another. Look again."),
        ],
    )
