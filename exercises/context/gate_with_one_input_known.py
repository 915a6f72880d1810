"""Find the context-specific independences that a deterministic gate creates."""

from random import Random

from pgmsym import BayesianNetwork, DeterministicCPD
from pgmsym.grading import Figure, Independences, Mistake, Question, exercise

from ..typeset import math


@exercise("When one input settles it", stars=1)
def gate_with_one_input_known(random: Random) -> Question:
    a, b, rare = (random.randrange(2) for _ in range(3))
    first, second = sorted(random.sample("ABEF", 2))
    word = "and" if rare else "or"
    rule = f"${first} = {a if rare else 1 - a}$ {word} ${second} = {b if rare else 1 - b}$"
    gate = DeterministicCPD("C", [first, second], lambda x, y: ((x, y) == (a, b)) == rare)
    network = BayesianNetwork(f"{first} -> C <- {second}; C -> D", cpds=[gate])
    found = [f"{second} _|_ D | {first}={1 - a}", f"{first} _|_ D | {second}={1 - b}"]
    return Question(
        f"""
        In the network shown, all four variables take the values 0 and 1. The controller $C$ is a
        function of the switches ${first}$ and ${second}$: it equals 1 if
        {rule}{"" if rare else " (or both)"}, and 0 otherwise. The lamp $D$ is a noisy indicator of
        $C$. The CPDs of ${first}$, ${second}$ and $D$ are unknown.

        Find two different independences that hold for every choice of these CPDs but do not follow
        from d-separation. They may be context-specific, and they must not mention $C$.
        """,
        Independences(network, "any", 2, beyond=network.graph, names=[first, second, "D"]),
        show=Figure(network.graph, deterministic="C"),
        hints=[
            "Is there a value of one switch for which $C$ does not depend on the other switch?",
            "In such a context the value of $C$ is known, just as if it were observed. Which "
            "trail does this block?",
        ],
        solution="\n".join(found),
        worked=rf"""
        If ${first} = {1 - a}$, then $C = {1 - rare}$ for both values of ${second}$. The
        distribution of $D$ is then the same row of its CPD in both cases, so {math(found[0])}. In
        the same way, ${second} = {1 - b}$ determines $C$, which gives {math(found[1])}.

        If ${first} = {a}$, however, $C$ changes with ${second}$, so $D$ can carry information about
        ${second}$. The graph does not distinguish between the values of ${first}$, and so
        d-separation must treat the trail ${second} \to C \to D$ as active.
        """,
        mistakes=[
            Mistake(
                f"{second} _|_ D | {first}={a}\n{first} _|_ D | {second}={b}",
                "At those values the output depends on the other switch. Find where it does not.",
            ),
            Mistake(
                f"{second} _|_ D | {first}\n{first} _|_ D | {second}",
                "With no value named, an independence must hold at every value of what is given.",
            ),
        ],
    )
