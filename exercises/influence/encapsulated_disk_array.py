"""Sum out the inner variables of an encapsulated CPD."""

from random import Random
from typing import Any

import sympy

from pgmsym import ConditionalBayesianNetwork, DeterministicCPD, Graph, TableCPD
from pgmsym.grading import Figure, Formula, Mistake, Question, exercise

from ..tables import coin
from ..typeset import latex, math, names


@exercise("Several disks behind one CPD", stars=2)
def encapsulated_disk_array(random: Random) -> Question:
    mirrored, heat, wanted = (random.randrange(2) for _ in range(3))
    f0, f1, p, q = sympy.symbols("f0 f1 p q")
    disks = ["D1", "D2", "D3"][: random.choice([2, 3])]
    every = "both disks" if len(disks) == 2 else "all three disks"
    graph = Graph("H -> F; " + "; ".join(f"F -> {disk} -> Y" for disk in disks))
    cpds = [
        TableCPD("F", "H", {0: coin(f0), 1: coin(f1)}),
        *(TableCPD(disk, "F", {0: coin(p), 1: coin(q)}) for disk in disks),
        DeterministicCPD("Y", disks, min if mirrored else max),
    ]
    fan = (f0, f1)[heat]

    def given(fails: Any) -> Any:
        return coin(fails ** len(disks) if mirrored else 1 - (1 - fails) ** len(disks))[wanted]

    answer, average = (1 - fan) * given(p) + fan * given(q), (1 - fan) * p + fan * q
    target = f"P(Y={wanted} | H={heat})"
    return Question(
        f"""
        In a model of a data centre, a storage unit is a single node $Y$ with one parent $H$, where
        $H = 1$ means that the room is hot. The CPD of $Y$ encapsulates the network shown, in which
        the fan $F$ and the disks {names(disks)} are hidden from the rest of the model. All
        variables take the values 0 and 1. For the fan, the disks and the unit, the value 1 means
        failure.

        - The fan fails with probability $f_0$ if $H = 0$, and with probability $f_1$ if $H = 1$.
        - Given $F$, the disks fail independently. Each fails with probability $p$ if $F = 0$, and
          with probability $q$ if $F = 1$.
        - The unit fails if and only if
          {f"{every} fail" if mirrored else "at least one disk fails"}.

        Find {math(target)} in terms of $f_0$, $f_1$, $p$ and $q$. You may not need all four. Type
        $f_0$ as `f0` and $f_1$ as `f1`.
        """,
        Formula(target, ConditionalBayesianNetwork(graph, "H", cpds=cpds)),
        show=Figure(graph, observed="H", deterministic="Y"),
        hints=[
            "You must sum out the hidden nodes. Are the disks independent given $H$ alone?",
            f"Find {math(f'P(Y={wanted} | F=0)')} and {math(f'P(Y={wanted} | F=1)')}, and then "
            "average over $F$.",
        ],
        solution=str(answer),
        worked=rf"""
        The disks are independent only given the fan, so condition on $F$ first. If $F = 0$, then
        {every} {"fail" if mirrored else "survive"} with probability
        {math((p if mirrored else 1 - p) ** len(disks))}. If $F = 1$, the same holds with $q$ in
        place of $p$. Hence

        $$P(Y{{=}}{wanted} \mid F{{=}}0) = {latex(given(p))},$$

        $$P(Y{{=}}{wanted} \mid F{{=}}1) = {latex(given(q))}.$$

        Given $H = {heat}$, the fan fails with probability {math(fan)}. Summing out $F$ shows that
        {math(target)} equals

        $${latex((1 - fan) * given(p))} + {latex(fan * given(q))}.$$

        The outer network needs only this probability and the corresponding one for
        $H = {1 - heat}$. No node outside the unit has a hidden node as a parent, so summing out the
        hidden nodes does not change any query about the outer network.
        """,
        mistakes=[
            Mistake(
                str(given(average)),
                "The disks share a fan, so they are dependent once the fan is summed out.",
            ),
            Mistake(
                str((1 - fan) * coin(p)[wanted] + fan * coin(q)[wanted]),
                "That is the chance for a single disk. The unit has more than one.",
            ),
        ],
    )
