"""Decide d-separations in an unrolled dynamic network, to see entanglement."""

from itertools import pairwise
from random import Random

from pgmsym import Graph, Independence, graphs
from pgmsym.grading import Mistake, Question, Trails, draws, exercise

from ..typeset import latex, listed, math, names, route
from .transitions import unrolled_arrows


@exercise("Everything gets entangled", stars=2)
def entangled_tanks(random: Random) -> Question:
    order = draws.letters(random, 4)
    step = Graph(arrows=[(u, f"{v}'") for u, v in [*((v, v) for v in order), *pairwise(order)]])
    ground = Graph(arrows=unrolled_arrows(step, range(1, 4)))
    top, bottom = random.choice([(0, 2), (1, 3), (0, 3)])
    x, y, gap = order[top], order[bottom], bottom - top
    start = random.randrange(2)
    u, middle, v = order[start : start + 3]
    now, then = random.choice([2, 3]), random.choice([2, 3])
    early, late = (Independence(f"{x}({t})", f"{y}({t})") for t in (gap - 1, gap))
    between = Independence(f"{u}({now})", f"{v}({now})", f"{middle}({now})")
    shielded = Independence(f"{v}({then})", f"{u}({then})", ground.parents(f"{v}({then})"))
    asked = random.sample([early, late, between, shielded], 4)
    trails = {c: graphs.separated(ground, c.left, c.right, c.given).trail for c in asked}

    reasons = {
        early: "Yes. It is too early for the two variables to have a common ancestor. So every "
        "trail between them contains a collider, and nothing is observed that could open it.",
        late: "No. The two variables have a common ancestor, so this trail is active:",
        between: "No. Observing the tank between the two at this time does not block its earlier "
        "levels, and it opens any collider at the observed node. This trail is active:",
        shielded: f"Yes. The observed nodes, {names(sorted(shielded.given))}, are the parents of "
        f"${v}({then})$, and ${u}({then})$ is not a descendant of ${v}({then})$.",
    }
    steps = "\n".join(
        f"{i}. {math(claim)}: {reasons[claim]}" + (f" $${latex(route(trail))}.$$" if trail else "")
        for i, (claim, trail) in enumerate(trails.items(), 1)
    )

    def answer(missed: Independence | None = None) -> str:
        return "\n".join(f"no: {t}" if t and c != missed else "yes" for c, t in trails.items())

    return Question(
        f"""
        Four tanks stand on a slope, and each leaks into the next one down. Their levels are
        mutually independent at time 0 and then evolve according to the 2-TBN shown, in which $X'$
        denotes $X$ one time step later. Write `A(2)` for the level of tank $A$ at
        time 2, and so on.

        Consider the network unrolled over times 0 to 3. Decide whether each of the following
        statements holds by d-separation.

        {listed(asked)}
        """,
        Trails(ground, asked),
        show=step,
        hints=[
            "Draw the unrolled network, with one row for each tank and one column for each time.",
            "No edge lies within a time slice, so trace both variables back in time. Can you "
            "reach a common ancestor without passing through an observed node?",
        ],
        solution=answer(),
        worked=f"""
        Influence moves down by one tank in each time step, and tank ${y}$ is {gap} places below
        tank ${x}$.

        {steps}

        So even when the 2-TBN is sparse, the variables within a slice become dependent over time.
        This is called entanglement. It is the reason why exact filtering must, in general, maintain
        a joint table over all the tanks.
        """,
        mistakes=[
            Mistake(
                answer(late),
                "Two variables with no arrow between them in the 2-TBN can still come to share "
                "an ancestor, several slices back.",
            ),
            Mistake(
                answer(between),
                "Observing a variable at one time does not block the trails through its past.",
            ),
        ],
    )
