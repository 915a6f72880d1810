"""Unroll a dynamic Bayesian network over three time slices."""

from random import Random

from pgmsym import DynamicBayesianNetwork, Graph
from pgmsym.grading import Figure, Mistake, Question, TheGraph, draws, exercise

from ..typeset import typeset_arrows
from .transitions import unrolled_arrows


@exercise("From two slices to three", stars=1)
def unroll_two_slices(random: Random) -> Question:
    a, b, c = draws.letters(random, 3)
    across = random.choice([(c, a), (b, a)])
    first = Graph(nodes=[a, b, c], arrows=[random.choice([(a, b), (b, a), (c, a), (a, c)])])
    between = [(a, a), (b, b), across, *([(a, b)] if across == (c, a) else [(c, b)])]
    step = Graph(arrows=[*((u, f"{v}'") for u, v in between), (f"{b}'", f"{c}'")])
    ground = DynamicBayesianNetwork(first, step).unroll(2).graph
    start = [(f"{u}(0)", f"{v}(0)") for u, v in first.arrows]
    inside = [(f"{b}({t})", f"{c}({t})") for t in range(3)]
    return Question(
        """
        A dynamic Bayesian network over $A$, $B$ and $C$ has the initial network and the 2-TBN
        shown. In the 2-TBN, $X'$ denotes the variable $X$ one time step later.

        Give the graph of the network unrolled over times 0, 1 and 2. Write `A(0)` for $A$ at time
        0, and so on.
        """,
        TheGraph(ground),
        show=[Figure(first, "The initial network"), Figure(step, "The 2-TBN")],
        hints=[
            "Each node takes its parents from exactly one of the two graphs. Which graph "
            "applies at time 0?",
            "Copy the 2-TBN twice: first with the primed nodes at time 1, and then with the "
            "primed nodes at time 2.",
        ],
        solution=ground,
        worked=rf"""
        The initial network gives the parents at time 0 only. The 2-TBN gives the parents at each
        later time $t$, if we read $X'$ as $X(t)$ and $X$ as $X(t - 1)$. The edges into each time
        slice are as follows.

        - Time 0: {typeset_arrows(start)}.
        - Time 1: {typeset_arrows(unrolled_arrows(step, range(1, 2)))}.
        - Time 2: {typeset_arrows(unrolled_arrows(step, range(2, 3)))}.

        The edge ${b}' \to {c}'$ lies within a slice. It is copied at times 1 and 2, but not at
        time 0.
        """,
        mistakes=[
            Mistake(
                Graph(ground, arrows=inside),
                "No edge of the 2-TBN is copied into time 0, not even one within a slice.",
            ),
            Mistake(
                Graph(arrows=[*start, *(x for x in ground.arrows if x not in inside)]),
                "An arrow between two primed nodes is copied too, into each slice after the first.",
            ),
        ],
    )
