"""Find an ordinary independence by CSI-separation in each state of a switch."""

from itertools import count
from random import Random
from typing import Any

import sympy

from pgmsym import BayesianNetwork, Graph, TreeCPD, graphs
from pgmsym.grading import Mistake, Question, Separator, block, exercise
from pgmsym.logic.names import spell_all

from ..tables import coin
from ..typeset import names, one_per_line, typeset_arrows
from .wording import typeset_trail

RELAYS = Graph("X -> A -> C -> Y; X -> B -> D -> Y; A -> D; B -> C")


def _switched(child: str, reads: list[list[str]]) -> TreeCPD:
    """In each state of S, a free table on the parents that are then read."""
    numbers = count(1)

    def tree(parents: list[str]) -> Any:
        if not parents:
            return coin(sympy.Symbol(f"{child.lower()}{next(numbers)}"))
        return parents[0], {state: tree(parents[1:]) for state in (0, 1)}

    branches = {state: tree(parents) for state, parents in enumerate(reads)}
    return TreeCPD(child, ["S", *sorted(RELAYS.parents(child))], ("S", branches))


@exercise("Separation by cases", stars=3)
def csi_separation_by_cases(random: Random) -> Question | None:
    live = {edge: random.choice([(0,), (1,), (0, 1)]) for edge in sorted(RELAYS.arrows)}
    cases = [Graph(nodes=RELAYS.nodes, arrows=[e for e in live if s in live[e]]) for s in (0, 1)]
    if sum(map(len, live.values())) != 10 or any(graphs.separated(g, "X", "Y") for g in cases):
        return None
    blocks = [[v for v in "ABCD" if graphs.separated(g, "X", "Y", v)] for g in cases]
    common = [v for v in blocks[0] if v in blocks[1]]
    if len(common) != 1:
        return None
    node = common[0]
    reads = {v: [sorted(g.parents(v)) for g in cases] for v in "ABCDY"}
    graph = Graph(RELAYS, arrows=[("S", v) for v in reads])
    network = BayesianNetwork(graph, cpds=[_switched(v, each) for v, each in reads.items()])
    rows = [
        f"{v:<7}{spell_all(low) or 'nothing':<16}{spell_all(high) or 'nothing'}"
        for v, (low, high) in reads.items()
    ]
    steps = [
        f"- If $S = {s}$, the remaining edges are {typeset_arrows(sorted(g.arrows))}. The trail "
        f"{typeset_trail(trail)} is active, but given ${node}$ every trail from $X$ to $Y$ is "
        "blocked."
        for s, g in enumerate(cases)
        if (trail := graphs.separated(g, "X", "Y").trail)
    ]
    layer = "AB" if node in "AB" else "CD"
    return Question(
        rf"""
        A signal $X$ reaches $Y$ through the relays $A$, $B$, $C$ and $D$. All variables take the
        values 0 and 1. The mode $S$ is a parent of $Y$ and of each relay, and each of their tree
        CPDs tests $S$ first. In each mode, a node depends only on the parents listed in the table,
        and it may depend on them in any way.

        {block(["node   when S=0        when S=1", *rows])}

        Find a set $Z$ of at most two variables, other than $X$ and $Y$, such that
        $X \perp Y \mid Z$ holds in every network of this form. This must be an ordinary
        independence, one that holds for every value of $Z$. Neither d-separation nor CSI-separation
        in the empty context will find it.
        """,
        Separator(network, "X", "Y", most=2),
        show=graph,
        hints=[
            "For each mode, draw the graph that remains when the spurious edges are deleted.",
            "An independence given a variable amounts to one independence for each value of "
            "that variable. Find a node that blocks every trail in both graphs. What else did "
            "you assume to be known?",
        ],
        solution={"S", node},
        worked=rf"""
        Every edge is used in at least one mode, so no edge is spurious in the empty context. There
        CSI-separation reduces to d-separation, which needs three nodes, such as
        {names(["S", *layer])}. Instead, consider one mode at a time. Since $S$ is then known, we
        can leave it out of the graph.

        {one_per_line(steps)}

        Hence $X \perp Y \mid {node}, S{{=}}0$ and $X \perp Y \mid {node}, S{{=}}1$. Together, these
        two statements say that

        $$X \perp Y \mid {node}, S.$$

        The set must contain $S$. The node ${node}$ is a collider between $X$ and $S$, so observing
        it alone makes $X$ informative about $S$, on which $Y$ depends.

        This shows that CSI-separation, although sound, is not complete. An independence can hold in
        every context, for a different reason in each, even though no single reduced graph shows it.
        """,
        mistakes=[
            Mistake({node}, "Reasoning by cases assumes that the mode is known."),
            Mistake(
                set(layer),
                "That blocks the directed paths, but opens colliders on trails through the mode.",
            ),
            Mistake(
                {"S", *layer},
                "That is what d-separation needs. Within one mode, some trails are missing.",
            ),
        ],
    )
