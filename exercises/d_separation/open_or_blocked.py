"""Decide statements by d-separation, with an active trail for each that fails."""

from random import Random

from pgmsym import Independence
from pgmsym.grading import Mistake, Question, Trails, draws, exercise
from pgmsym.graphs import JudgedTrail

from ..typeset import bullets, listed, math, route
from .trails import describe_trail, judged_trails


@exercise("Open or blocked?", stars=1)
def open_or_blocked(random: Random) -> Question | None:
    dag = draws.dag(random, nodes=7, edges=7)
    found: dict[str, tuple[Independence, list[JudgedTrail]]] = {}
    for _ in range(40):
        x, y, *given = random.sample(dag.nodes, random.choice([3, 4]))
        x, y = sorted([x, y])
        if dag.adjacent(x, y):
            continue
        trails = judged_trails(dag, x, y, given)
        active = [t for t in trails if t.active]
        if not active:
            shut = any(set(t.blockers) <= set(t.colliders) for t in trails)
            sort = "closed collider" if shut else "given"
        elif all(any(a != b for a, b in t.openers) for t in active):
            sort = "descendant"
        else:
            sort = "second trail" if len(active) < len(trails) else "plain"
        if len(trails) > 1 or sort == "descendant":
            found.setdefault(sort, (Independence(x, y, given), trails))
    sorts = ["closed collider", "descendant", "second trail", "given"]
    if not set(sorts) <= set(found):
        return None
    random.shuffle(sorts)
    cases = [found[sort] for sort in sorts]
    right = [next((f"no: {route(t)}" for t in trails if t.active), "yes") for _, trails in cases]

    def but(sort: str, answer: str) -> str:
        return "\n".join(answer if s == sort else x for s, x in zip(sorts, right, strict=True))

    closed = next(t for t in found["closed collider"][1] if set(t.blockers) <= set(t.colliders))
    verdicts = "\n\n".join(
        f"Statement {i}, {math(claim)}, {'follows' if answer == 'yes' else 'does not follow'}.\n\n"
        + bullets(map(describe_trail, trails))
        for i, ((claim, trails), answer) in enumerate(zip(cases, right, strict=True), 1)
    )
    return Question(
        f"""
        Which of the following statements follow from the graph by d-separation?

        {listed(claim for claim, _ in cases)}
        """,
        Trails(dag, [claim for claim, _ in cases]),
        show=dag,
        hints=[
            "List the trails between the two nodes, ignoring directions. There are only a few.",
            """
            Mark the colliders on each trail. One rule applies to colliders, and another to all
            other nodes.
            """,
            "Before you conclude that a collider blocks a trail, check all of its descendants.",
        ],
        solution="\n".join(right),
        worked=f"""
        Call a node observed if it stands after the bar. A trail is active if every collider on it
        is observed or has an observed descendant, and no other node on it is observed. A statement
        follows by d-separation exactly when every trail between its two nodes is blocked.

        {verdicts}
        """,
        mistakes=[
            Mistake(but("descendant", "yes"), "A given descendant opens a collider too."),
            Mistake(but("second trail", "yes"), "One blocked trail is not enough. All must be."),
            Mistake(
                but("closed collider", f"no: {route(closed)}"),
                "A collider blocks a trail unless it, or a descendant, is given.",
            ),
        ],
    )
