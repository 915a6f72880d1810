"""Recover a perfect map from a list of elementary independences."""

from itertools import combinations
from random import Random

from pgmsym import Graph, graphs
from pgmsym.grading import AnyGraph, Mistake, Question, draws, exercise
from pgmsym.graphs.statements import elementary_statements

from ..typeset import bullets, math, names, typeset_arrows, typeset_lines
from .compelled_edges import forced_arrows, immoral_arrows


@exercise("Recover the graph", stars=2)
def perfect_map_from_a_list(random: Random) -> Question | None:
    dag = draws.dag(random, nodes=5, edges=6)
    known, reasons = forced_arrows(dag)
    if not reasons:
        return None
    holding = graphs.global_independencies(dag, elementary=True)
    if len(holding) > 10 or known != set(graphs.essential_graph(dag).arrows):
        return None
    failing = [x for x in elementary_statements(dag.nodes) if x not in holding]
    a, b = random.choice(sorted(known - immoral_arrows(graphs.immoralities(dag))))
    if not graphs.is_dag(wrong := graphs.reverse(dag, a, b)):
        return None
    apart = {(*x.left, *x.right): x for x in reversed(holding)}
    tests = [
        f"In ${u} - {c} - {v}$, the node ${c}$ is {'not ' * (c in claim.given)}a collider, "
        f"because it is {'not ' * (c not in claim.given)}in the conditioning set of {math(claim)}."
        for (u, v), claim in sorted(apart.items())
        for c in dag.nodes
        if dag.adjacent(u, c) and dag.adjacent(c, v)
    ]
    pairs = list(combinations(graphs.topological_order(dag), 2))
    extra = [x for x in pairs if not dag.adjacent(*x) and not graphs.separated(dag, *x)]
    return Question(
        f"""
        A distribution over {names(dag.nodes)} has a perfect map that is a DAG. The following list
        contains all of its independences between two single variables, up to symmetry. Every other
        statement of this form is false.

        {bullets(map(math, holding))}

        Find a perfect map of the distribution.
        """,
        AnyGraph(nodes=dag.nodes, separates=holding, connects=failing),
        hints=[
            "Two nodes are adjacent if and only if no conditioning set makes them independent.",
            "Suppose that the skeleton contains $X - Z - Y$, where $X$ and $Y$ are not adjacent. "
            "Is $Z$ in a set that separates $X$ from $Y$? What does that tell you?",
            "Direct the remaining edges without creating a new immorality or a directed cycle.",
        ],
        solution=dag,
        worked=f"""
        Join two variables if no statement in the list makes them independent. This gives the
        skeleton, with the edges {typeset_lines(graphs.skeleton(dag).lines)}.

        Next, consider two nonadjacent nodes and a set that separates them. A common neighbour of
        the two is a collider between them if and only if it is not in that set.

        {bullets(tests)}

        This determines the immoralities, which force further arrows:

        {bullets(reasons)}

        Any remaining edge may be directed either way, provided that no new immorality or directed
        cycle is created. One perfect map has the arrows {typeset_arrows(sorted(dag.arrows))}.
        """,
        mistakes=[
            Mistake(wrong, "An edge outside the immoralities is not always free to turn."),
            *[
                Mistake(
                    Graph(arrows=[*dag.arrows, *extra]),
                    "Dependence alone makes no edge. No set at all may separate its two ends.",
                )
            ]
            * bool(extra),
        ],
    )
