"""List the local Markov independences of an undirected graph."""

from random import Random

from pgmsym import Independence, graphs
from pgmsym.grading import Independences, Mistake, Question, draws, exercise

from ..typeset import math, node_set


@exercise("Only the neighbours matter", stars=1)
def local_markov_undirected(random: Random) -> Question | None:
    graph = draws.undirected(random, nodes=5, edges=6)
    near = {v: sorted(graph.neighbours(v)) for v in graph.nodes}
    far = {v: [u for u in graph.nodes if u != v and u not in near[v]] for v in graph.nodes}
    if not all(far.values()):
        return None
    local = [Independence(v, far[v], near[v]) for v in graph.nodes]
    notes = "\n".join(
        f"- The neighbours of ${v}$ are {node_set(near[v])}, so {math(claim)}."
        for v, claim in zip(graph.nodes, local, strict=True)
    )
    v = next(v for v in graph.nodes if len(far[v]) > 1)
    pair = Independence(v, far[v][0], near[v] + far[v][1:])
    return Question(
        """
        Write down the independences that the local Markov property asserts for the undirected graph
        shown. Give one statement for each node, and make it as strong as the property allows.
        """,
        Independences(graph, "local"),
        show=graph,
        hints=[
            "Which nodes separate a given node from the rest of the graph?",
            "For each node, divide the other four nodes into those that you condition on and "
            "those that are then independent of it.",
        ],
        solution=local,
        worked=f"""
        The local Markov property states that, given its neighbours, a node is independent of the
        set of all remaining nodes.

        {notes}

        Each statement is a separation in the graph, because every path from a node passes through
        one of its neighbours. So the global property implies the local property. By weak union,
        {math(local[graph.nodes.index(v)])} implies {math(pair)}, and the same argument applies to
        every pair of nonadjacent nodes. So the local property implies the pairwise property.
        """,
        mistakes=[
            Mistake(
                graphs.pairwise_independencies(graph),
                "Those are the pairwise statements: two nodes, given all the others.",
            ),
            Mistake(
                [Independence(v, far[v]) for v in graph.nodes],
                "A missing edge does not make nodes independent outright. Something must be given.",
            ),
        ],
    )
