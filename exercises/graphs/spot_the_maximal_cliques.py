"""Pick out the maximal cliques of an undirected graph."""

from itertools import combinations
from random import Random

from pgmsym import graphs
from pgmsym.grading import Choice, Mistake, Question, draws, exercise

from ..typeset import names, node_set


@exercise("Maximal is not the same as largest", stars=1)
def spot_the_maximal_cliques(random: Random) -> Question | None:
    graph = draws.undirected(random, nodes=7, edges=12)
    cliques = sorted(tuple(sorted(each)) for each in graphs.maximal_cliques(graph))
    by_size = [[x for x in cliques if len(x) == size] for size in (2, 3, 4)]
    if not all(by_size):
        return None
    right = [random.choice(each) for each in by_size]
    small = [tuple(sorted(random.sample(x, len(x) - 1))) for x in right[1:]]
    gaps = {
        x: [pair for pair in combinations(x, 2) if not graph.adjacent(*pair)]
        for x in combinations(graph.nodes, 4)
    }
    near = [x for x, missing in gaps.items() if len(missing) == 1]
    if len(near) < 2:
        return None
    near = random.sample(near, 2)
    options = random.sample(right + small + near, 7)
    notes = dict.fromkeys(
        right, "is a maximal clique: no other node is adjacent to all its members"
    )
    notes |= {x: f"is not a clique: {names(gaps[x][0])} are not adjacent" for x in near}
    for part, whole in zip(small, right[1:], strict=True):
        notes[part] = f"is a clique, but it is contained in the clique {node_set(whole)}"
    kind = Choice([node_set(x) for x in options], [node_set(x) for x in right])
    listed = "\n".join(
        f"- ({kind.letters([node_set(x)])}) {node_set(x)} {notes[x]}." for x in options
    )

    def picked(sets: list[tuple[str, ...]]) -> str:
        return kind.letters([node_set(x) for x in sets])

    return Question(
        """
        A clique is a set of nodes in which every two nodes are adjacent. A clique is maximal if it
        is not contained in a larger clique. Which of the following sets are maximal cliques of this
        graph?
        """,
        kind,
        show=graph,
        hints=[
            "There are two things to check. First, is every pair of nodes in the set adjacent?",
            "Second, is some node outside the set adjacent to all of its members?",
        ],
        solution=picked(right),
        worked=f"""
        For each set, check every pair of its nodes, and then try to add another node.

        {listed}

        So the answer is `{picked(right)}`. Maximal cliques can differ in size: even a single edge
        is a maximal clique if it lies in no triangle.
        """,
        mistakes=[
            Mistake(
                picked(right[2:]), "Maximal means that it cannot grow, not that it is largest."
            ),
            Mistake(picked(right + small), "A clique that lies inside another is not maximal."),
            Mistake(picked(right + near), "In a clique every pair is adjacent, with no exception."),
        ],
    )
