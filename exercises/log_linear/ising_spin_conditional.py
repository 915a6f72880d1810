"""Find the distribution of one spin of an Ising model, given all the others."""

from random import Random

import sympy

from pgmsym import ising
from pgmsym.grading import Figure, Formula, Mistake, Question, draws, exercise

from ..typeset import added, latex, names
from .spelling import assignment


@exercise("One spin among its neighbours", stars=1)
def ising_spin_conditional(random: Random) -> Question | None:
    graph = draws.undirected(random, nodes=6, edges=8)
    node, wanted = random.choice(graph.nodes), random.choice([-1, 1])
    spins = {v: random.choice([-1, 1]) for v in graph.nodes if v != node}
    near = [v for v in spins if graph.adjacent(node, v)]
    pull, everyone = sum(spins[v] for v in near), sum(spins.values())
    if len(near) < 3 or pull in (0, everyone):
        return None
    h, j = sympy.symbols("h J")
    field = h + pull * j
    target = f"P({node}={wanted} | {assignment(spins, spins.values())})"
    t, answer = (str(x).replace("*", "") for x in (field, 2 * wanted * field))
    return Question(
        rf"""
        In the Ising model shown, each variable is a spin with value $-1$ or $1$. The probability of
        a configuration $x$ is proportional to

        $$\exp\left(h \sum_i x_i + J \sum_{{i \sim j}} x_i x_j\right),$$

        where the first sum is over the nodes $i$, and the second is over the edges $i \sim j$, each
        counted once. A Gibbs sampler is about to resample ${node}$. Find

        $${latex(target)}$$

        in terms of $h$ and $J$. In your answer you may use `exp`, or `sigmoid` for the function
        $\operatorname{{sigmoid}}(t) = 1/(1 + e^{{-t}})$.
        """,
        Formula(target, ising(graph, "J", "h")),
        show=Figure(graph, observed=list(spins)),
        hints=[
            f"Compare the two configurations that differ only in ${node}$. Which terms cancel?",
            f"Write the remaining terms of the exponent as $t{node}$, where $t$ does not depend on "
            f"${node}$. Then normalize over the two values of ${node}$.",
        ],
        solution=f"sigmoid({2 * wanted * field})",
        worked=rf"""
        The partition function and all the terms that do not involve ${node}$ are the same for both
        values of ${node}$, so they cancel. The neighbours of ${node}$ are {names(near)}, and their
        spins sum to ${added(spins[v] for v in near)} = {pull}$. The remaining part of the exponent
        is therefore $t{node}$, where $t = {t}$.

        So ${node} = 1$ has weight $e^t$, and ${node} = -1$ has weight $e^{{-t}}$. The required
        probability is

        $$\frac{{e^{{{"-" * (wanted < 0)}t}}}}{{e^t + e^{{-t}}}}
        = \operatorname{{sigmoid}}({2 * wanted}t),$$

        which is $\operatorname{{sigmoid}}({answer})$. The factor of 2 arises because the two
        values of a spin, $-1$ and $1$, differ by 2.
        """,
        mistakes=[
            Mistake(
                f"sigmoid({wanted * field})",
                "That suits states 0 and 1. Here the other state is -1, and its weight is not 1.",
            ),
            Mistake(
                f"sigmoid({2 * wanted * (h + everyone * j)})",
                "Only the spins that share an edge with this one are coupled to it.",
            ),
        ],
    )
