"""Delete the edges that are spurious in a context, given two tree CPDs."""

from collections.abc import Iterable
from fractions import Fraction
from random import Random
from typing import Any

from pgmsym import BayesianNetwork, Graph, TreeCPD, analysis
from pgmsym.grading import Mistake, Question, TheGraph, exercise

from ..tables import coin
from ..typeset import bullets, names, one_per_line, typeset_arrows
from .wording import typeset_rule


def _leaves(cpd: TreeCPD) -> str:
    rules = (typeset_rule(branch, cpd.child, row[1]) for branch, row in cpd.leaves.items())
    return bullets(rules)


def _edges(arrows: Iterable[tuple[str, str]]) -> str:
    return "; ".join(f"{a} -> {b}" for a, b in sorted(arrows))


@exercise("Edges that a context cuts", stars=1)
def spurious_edges_of_two_trees(random: Random) -> Question | None:
    def tree(child: str, parents: list[str]) -> TreeCPD:
        """Five leaves, with three tests on the longest branches."""
        root, left, right, deep = parents
        chances = iter(random.sample(range(1, 10), 5))

        def leaf() -> list[Fraction]:
            return coin(Fraction(next(chances), 10))

        def test(name: str, *branches: Any) -> Any:
            return name, dict(enumerate(random.sample(branches, 2)))

        long = test(right, leaf(), test(deep, leaf(), leaf()))
        return TreeCPD(child, sorted(parents), test(root, test(left, leaf(), leaf()), long))

    above = random.sample("ABCD", 4)
    below = random.sample([*random.sample("ABCD", 3), "X"], 4)
    cpds = [tree("X", above), tree("Y", below)]
    name, state = random.choice("ABCD"), random.randrange(2)
    if {above.index(name), below.index(name) if name in below else 3} != {0, 2}:
        return None  # It is at the root of one tree, and halfway down the other.
    graph = Graph(arrows=[(v, cpd.child) for cpd in cpds for v in cpd.parents])
    spurious = analysis.spurious_edges(BayesianNetwork(graph, cpds=cpds), f"{name}={state}")
    kept = {edge for edge in graph.arrows if edge[0] != name and edge not in spurious}
    if _edges(kept) in str(graph):
        return None  # The answer could be copied in one piece from the list of edges.
    steps, hasty = [], set(kept)
    for cpd, order in zip(cpds, (above, below), strict=True):
        read = [v for v in cpd.parents if (v, cpd.child) in kept]
        cut = [v for v in cpd.parents if v not in (name, *read)]
        steps.append(
            f"- In the tree for ${cpd.child}$, the remaining branches test {names(read)}. "
            + (f"The edges from {names(cut)} are spurious." if cut[1:] else "")
            + (f"The edge from ${cut[0]}$ is spurious." if len(cut) == 1 else "")
            + ("" if cut else "None of the other edges is spurious.")
        )
        hasty -= {(order[1], cpd.child)} if order[2] == name else set()
    return Question(
        f"""
        In the network shown, all variables take the values 0 and 1, and $X$ and $Y$ have tree CPDs.
        Each line below describes one leaf, with the tests on its branch in order from the root. The
        tree for $X$ is:

        {_leaves(cpds[0])}

        The tree for $Y$ is:

        {_leaves(cpds[1])}

        An edge is spurious in a context if, whenever the child's parents agree with the context,
        changing only the parent on that edge leaves the child's distribution unchanged.

        Consider the context ${name} = {state}$. Delete the edges out of ${name}$ and all other
        edges that are spurious in this context. Give the graph that remains.
        """,
        TheGraph(Graph(nodes=graph.nodes, arrows=kept)),
        show=graph,
        hints=[
            "In each tree, cross out the leaves whose branch contradicts the context.",
            f"A branch that never tests ${name}$ agrees with the context. Which parents are "
            "tested on the remaining branches?",
        ],
        solution=_edges(kept),
        worked=f"""
        Cross out the leaves whose branch has ${name} = {1 - state}$. Keep all the others, including
        those whose branch never tests ${name}$. No two leaves of a tree are equal, so the child
        depends on a parent if and only if one of the remaining branches tests that parent.

        {one_per_line(steps)}

        The remaining edges are {typeset_arrows(sorted(kept))}. Every d-separation in this smaller
        graph gives an independence that holds in the context ${name} = {state}$. This criterion is
        called CSI-separation.
        """,
        mistakes=[
            Mistake(
                _edges(hasty),
                "A branch that does not test the context's variable can still be reached.",
            ),
            Mistake(
                _edges(edge for edge in graph.arrows if edge[0] != name),
                "A context does more than fix its own variable: it cuts off whole branches.",
            ),
        ],
    )
