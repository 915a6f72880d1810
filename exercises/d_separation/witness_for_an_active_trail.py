"""Construct a distribution in which an active trail carries a dependence."""

from collections.abc import Callable
from itertools import product
from random import Random

from pgmsym import Graph, Independence
from pgmsym.grading import Counterexample, Figure, Mistake, Question, draws, exercise

from ..typeset import math


@exercise("Make the trail carry something", stars=3)
def witness_for_an_active_trail(random: Random) -> Question | None:
    x, y, collider, seen, relay = draws.letters(random, 5)
    near = random.choice([(x, relay), (relay, x)])
    trail = [near, (relay, collider), (y, collider), (collider, seen)]
    dag = Graph(arrows=[*trail, random.choice([(x, seen), (relay, seen)])])
    claim = Independence(x, y, seen)

    def cells(rule: Callable[[int, int], int]) -> list[str]:
        rows = [
            {x: a, relay: a, y: b, collider: rule(a, b), seen: rule(a, b)}
            for a, b in product((0, 1), repeat=2)
        ]
        return sorted("".join(str(row[v]) for v in dag.nodes) for row in rows)

    answer = cells(lambda a, b: a ^ b)
    route = f"{x} {'->' if near[0] == x else '<-'} {relay} -> {collider} <- {y}"
    return Question(
        f"""
        In this graph, ${x}$ and ${y}$ are not d-separated given ${seen}$. By the completeness of
        d-separation, they are dependent given ${seen}$ in some distribution that factorizes over
        the graph. Construct such a distribution. Probabilities of 0 and 1 are allowed, and a CPD
        may ignore a parent.
        """,
        Counterexample([f"factorizes({dag})"], claim, names=dag.nodes),
        show=Figure(dag, observed=seen),
        hints=[
            "If you choose CPDs and multiply them, the distribution is sure to factorize.",
            "Pick one active trail. To keep the table small, let most nodes copy a parent.",
            """
            The collider must depend on both of its parents, and the observed node must carry
            information about the collider.
            """,
        ],
        solution=f"uniform: {', '.join(answer)}",
        worked=f"""
        The trail {math(route)} is active, because the collider ${collider}$ has the observed
        descendant ${seen}$. Choose CPDs that pass information along this trail and down to
        ${seen}$, and that ignore the remaining arrow.

        - Let ${near[0]}$ and ${y}$ be independent fair coins, and let ${near[1]}$ be a copy of
          ${near[0]}$.
        - Let ${collider}$ be 1 if ${relay}$ and ${y}$ differ, and 0 otherwise.
        - Let ${seen}$ be a copy of ${collider}$, ignoring its other parent.

        Each node depends only on its parents, so the joint distribution factorizes over the graph.
        The two coins give four equally likely joint states. With the variables in alphabetical
        order, these are {", ".join(f"`{cell}`" for cell in answer)}. Given ${seen}{{=}}0$, the
        variable ${y}$ is still a fair coin, but it always equals ${x}$. So {math(claim)} fails.

        The general proof uses the same idea: copy values along the trail, combine them at each
        collider, copy the result down to an observed node, and ignore every other arrow.
        """,
        mistakes=[
            Mistake(
                "uniform: 00000, 11111",
                "If all variables are copies, roots are dependent. It must come from CPDs.",
            ),
            Mistake(
                f"uniform: {', '.join(cells(lambda a, _: a))}",
                "A collider that listens to only one parent passes nothing between them.",
            ),
        ],
    )
