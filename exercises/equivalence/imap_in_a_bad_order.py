"""Build the minimal I-map for a given order of the variables."""

from itertools import combinations
from random import Random

from pgmsym import Graph, Independence, graphs
from pgmsym.grading import AnyGraph, Mistake, Question, draws, exercise
from pgmsym.logic.names import spell_all

from ..typeset import bullets, math, names, node_set, route


def _trail(dag: Graph, u: str, v: str, given: set[str]) -> str:
    """An active trail, without the note on what opens its colliders."""
    trail = graphs.separated(dag, u, v, given).trail
    assert trail is not None  # In a minimal I-map, no parent can be separated from its child.
    return math(route(trail))


@exercise("The cost of a bad order", stars=2)
def imap_in_a_bad_order(random: Random) -> Question | None:
    dag, order = draws.dag(random, nodes=5, edges=4), draws.letters(random, 5)
    imap = graphs.minimal_imap(dag, order)
    married = [(a, b) for a, _, b in graphs.immoralities(dag) if imap.adjacent(a, b)]
    if len(imap.arrows) not in (6, 7) or not married:
        return None
    rows = []
    for i, v in enumerate(order[1:], 1):
        parents, rest = imap.parents(v), set(order[:i]) - imap.parents(v)
        dropped = f", since {math(Independence(v, rest, parents))}" if rest else ""
        needs = [
            f" We cannot drop ${u}$, because the trail {_trail(dag, u, v, others)} is active "
            f"{f'given {node_set(others)}' if others else 'when nothing is observed'}."
            for u in sorted(parents)
            if not dag.adjacent(u, v)
            for others in [set(order[:i]) - {u}]
        ]
        found = f"the parent{'s' * (len(parents) > 1)} {names(parents)}"
        rows.append(f"${v}$ has {found if parents else 'no parents'}{dropped}.{''.join(needs)}")
    turned = [(a, b) if order.index(a) < order.index(b) else (b, a) for a, b in dag.arrows]
    return Question(
        f"""
        The DAG shown is a perfect map of a distribution $P$. An engineer who does not know this
        graph builds a Bayesian network for $P$ by adding the variables in the order
        ${spell_all(order)}$. Find the resulting graph: the minimal I-map of $P$ in which every
        arrow points from an earlier variable to a later one.
        """,
        AnyGraph(dag, order=order),
        show=dag,
        hints=[
            "Given its parents, each variable must be independent of the other earlier variables.",
            "An earlier node is not needed as a parent if it is d-separated from the new node "
            "given all the other earlier nodes. Test this in the original graph, not in the one "
            "that you are building.",
        ],
        solution=imap,
        worked=f"""
        The first variable, ${order[0]}$, has no parents. The parents of each later variable are the
        smallest set of earlier variables that d-separates it from the remaining earlier variables
        in the original graph. An earlier variable that is adjacent to it in that graph is always
        needed.

        {bullets(rows)}

        The result has {len(imap.arrows)} arrows, whereas the original graph has {len(dag.arrows)}.
        No arrow can be removed, and yet the graph fails to show some independences of $P$. A
        minimal I-map need not be a perfect map, nor have the fewest possible arrows.
        """,
        mistakes=[
            Mistake(
                Graph(arrows=turned),
                "Turning arrows to fit the order changes the independences. More may be needed.",
            ),
            Mistake(
                Graph(arrows=list(combinations(order, 2))),
                "A complete graph is an I-map of everything, but seldom a minimal one.",
            ),
        ],
    )
