"""Derive a d-separation from the local independences by the semigraphoid axioms."""

from random import Random

from pgmsym import Graph, Independence, graphs
from pgmsym.grading import Figure, Mistake, Proof, Question, draws, exercise

from ..typeset import bullets, derivation, math, numbered


@exercise("Soundness, by hand", stars=3)
def separation_from_local_statements(random: Random) -> Question | None:
    a, b, c, d, e = draws.letters(random, 5)
    top = random.choice([[(a, b), (b, c)], [(b, a), (b, c)]])
    dag = Graph(arrows=[*top, (c, d), (d, e)])
    given = graphs.local_independencies(dag)
    first, second = Independence(d, [a, b], c), Independence(e, [a, b, c], d)
    start = [f"{first}  given", f"{second}  given"]
    middle = [
        f"{Independence(e, [a, b], [c, d])}  by weak union from 2",
        f"{Independence([a, b], [d, e], c)}  by contraction from 1, 3",
    ]
    steps = [*start, *middle]
    if random.randrange(2):
        goal = Independence(a, e, b)
        steps += [
            f"{Independence(a, [d, e], [b, c])}  by weak union from 4",
            f"{Independence(a, c, b)}  given",
            f"{Independence(a, [c, d, e], b)}  by contraction from 5, 6",
            f"{goal}  by decomposition from 7",
        ]
        more = (
            f"Line 4 is conditioned on ${c}$, but the goal is conditioned on ${b}$, so we use the "
            f"same two steps again: move ${b}$ behind the bar, and contract with the local "
            f"independence of ${c}$."
        )
    else:
        goal = Independence(a, e, [b, c])
        steps += [
            f"{Independence(a, [d, e], [b, c])}  by weak union from 4",
            f"{goal}  by decomposition from 5",
        ]
        more = f"Weak union then moves ${b}$ behind the bar as well."

    return Question(
        f"""
        A distribution satisfies the local independences of the graph shown:

        {bullets(map(math, given))}

        By d-separation, {math(goal)} should also hold, but it is not in this list. Prove it without
        using d-separation, since the aim is to confirm that d-separation is sound in this case.
        Symmetry, decomposition, weak union and contraction are enough. Do not assume that the
        distribution is positive.
        """,
        Proof(str(goal), given, barred="separation"),
        show=Figure(dag, observed=goal.given),
        hints=[
            f"""
            The local independence of ${e}$ is conditioned on ${d}$, but the goal is not. Only one
            of the four rules can remove a variable from behind the bar.
            """,
            f"""
            Use weak union to make the local independence of ${e}$ match that of ${d}$, and then
            apply contraction.
            """,
        ],
        solution=numbered(steps),
        worked=f"""
        The local independence of ${e}$ is conditioned on ${d}$, and only contraction can remove
        ${d}$ from behind the bar. Contraction needs two statements whose conditions match, which we
        arrange by weak union in line 3. {more} Finally, decomposition drops the unwanted variables.

        {derivation(steps)}

        In every DAG, every d-separation can be derived from the local independences by these four
        rules. None of them requires positivity, so the soundness of d-separation does not require
        it either.
        """,
        mistakes=[
            Mistake(
                numbered([f"{second}  given", f"{goal}  by decomposition from 1"]),
                "Decomposition drops variables before the bar. It never changes the condition.",
            ),
            Mistake(
                numbered([*start, f"{Independence([a, b], [d, e], c)}  by contraction from 1, 2"]),
                "Contraction needs conditions that match: one is the other plus what was joined.",
            ),
        ],
    )
