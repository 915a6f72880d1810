"""Decide statements by separation in an undirected graph."""

from itertools import combinations
from random import Random

from pgmsym import Independence, graphs
from pgmsym.grading import Mistake, Question, Trails, draws, exercise

from ..typeset import listed, math, names, node_set


@exercise("Is there a way round?", stars=1)
def undirected_way_round(random: Random) -> Question | None:
    graph = draws.undirected(random, nodes=8, edges=10)
    apart = [pair for pair in combinations(graph.nodes, 2) if not graph.adjacent(*pair)]
    claims, right, hasty, notes = [], [], [], []
    wanted = random.sample([True, False, False, random.random() < 0.5], 4)
    for (x, y), cut in zip(random.sample(apart, 4), wanted, strict=True):
        options = list(combinations([v for v in graph.nodes if v not in (x, y)], 2))
        direct = graphs.separated(graph, x, y).trail
        for given in random.sample(options, len(options)):
            trail = graphs.separated(graph, x, y, given).trail
            if direct and {*direct.nodes} & {*given} and (trail is None) == cut:
                break
        else:
            return None
        claims.append(claim := Independence(x, y, given))
        right.append(f"no: {trail}" if trail else "yes")
        hasty.append(f"no: {trail or direct}")
        side = [v for v in graph.nodes if v not in (x, *given)]
        side = [x, *(v for v in side if not graphs.separated(graph, x, v, given))]
        found = (
            f"the path {math(trail)} remains, so the statement need not hold."
            if trail
            else f"the component that contains ${x}$ is {node_set(side)}. It does not contain "
            f"${y}$, so the statement holds."
        )
        notes.append(f"{len(claims)}. {math(claim)}. When we delete {names(given)}, {found}")
    verdicts = "\n".join(notes)
    return Question(
        f"""
        Which of the following statements hold in every distribution that factorizes over the Markov
        network shown?

        {listed(claims)}

        In an undirected graph a trail is simply a path. Type a path in the form `X -- Z -- Y`.
        """,
        Trails(graph, claims),
        show=graph,
        hints=[
            "An undirected graph has no colliders. An observed node blocks every path through it.",
            "Delete the observed nodes and their edges. Is there still a path between the two "
            "variables?",
        ],
        solution="\n".join(right),
        worked=f"""
        For each statement, delete the observed nodes and check whether the two variables are still
        connected.

        {verdicts}

        If no path remains, then no factor involves two different components, so the conditional
        distribution is a product over the components. If a path remains, we can make its ends
        dependent by choosing factors that favour agreement along the path, and making all the other
        factors constant.
        """,
        mistakes=[
            Mistake("yes\n" * 4, "Blocking the shortest path is not enough. All must be blocked."),
            Mistake(
                "\n".join(hasty),
                "In an undirected graph, observing a node never opens a path through it.",
            ),
        ],
    )
