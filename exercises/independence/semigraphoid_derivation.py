"""Derive an independence from others by the semigraphoid axioms."""

from random import Random

from pgmsym.grading import Mistake, Proof, Question, draws, exercise

from ..typeset import bullets, derivation, math, numbered
from .derivations import RULES, renamed

# Three assumptions, a derivation that ends in the goal, and the idea behind it.
DERIVATIONS = (
    (
        ("A _|_ B, E", "A _|_ C | B", "A _|_ D | B, C"),
        (
            "A _|_ B  by decomposition from 1",
            "A _|_ B, C  by contraction from 4, 2",
            "A _|_ B, C, D  by contraction from 5, 3",
            "A _|_ C, D  by decomposition from 6",
            "A _|_ C | D  by weak union from 7",
        ),
    ),
    (
        ("A _|_ C | B", "A, B _|_ D | C", "A, B, C _|_ E | D"),
        (
            "A _|_ D | B, C  by weak union from 2",
            "A _|_ C, D | B  by contraction from 1, 4",
            "A _|_ E | B, C, D  by weak union from 3",
            "A _|_ C, D, E | B  by contraction from 5, 6",
            "A _|_ E | B  by decomposition from 7",
        ),
    ),
    (
        ("A _|_ B", "A, B _|_ C, E", "A _|_ D | B, C"),
        (
            "A, B _|_ C  by decomposition from 2",
            "A _|_ C | B  by weak union from 4",
            "A _|_ B, C  by contraction from 1, 5",
            "A _|_ B, C, D  by contraction from 6, 3",
            "A _|_ B, D | C  by weak union from 7",
        ),
    ),
)


@exercise("A derivation by the rules", stars=2)
def semigraphoid_derivation(random: Random) -> Question | None:
    letters = draws.letters(random, 5)
    given, steps = (renamed(each, letters) for each in random.choice(DERIVATIONS))
    goal, start = steps[-1].partition("  by")[0], [f"{each}  given" for each in given]
    proof = numbered(start + steps)
    gathered = [each.partition("  by")[0] for each in steps if "contraction" in each]
    return Question(
        f"""
        The following rules hold in every distribution. Here $X$, $Y$, $W$ and $Z$ are disjoint sets
        of variables, and $Z$ may be empty.

        {bullets(RULES)}

        Use these rules to derive {math(goal)} from the assumptions

        {bullets(map(math, given))}

        You may use symmetry without writing a line for it. Do not assume that the distribution is
        positive.
        """,
        Proof(goal, given),
        hints=[
            r"""
            Only contraction combines two statements, and they must match exactly: if the first is
            $X \perp Y \mid Z$, the second must be conditioned on $Y$ and $Z$, and on nothing else.
            """,
            f"""
            Keep ${letters[0]}$ alone on the left. Adjust the assumptions until contraction applies,
            and use it to collect variables on the right. Only then reduce the result to the goal.
            """,
        ],
        solution=proof,
        worked=f"""
        No single assumption implies the goal, so we must combine them, and only contraction does
        that. Read each assumption as a statement about ${letters[0]}$. To make the statements
        match, drop unwanted variables by decomposition, or move them behind the bar by weak union.
        Contraction then gives {math(gathered[0])}, and a second contraction gives
        {math(gathered[1])}. The goal follows from this
        last statement. The full derivation is:

        {derivation(start + steps)}
        """,
        mistakes=[
            Mistake(
                numbered([*start, f"{goal}  by contraction from 1, 3"]),
                "Contraction needs two statements that fit it exactly. Prepare them first.",
            ),
            Mistake(
                proof.replace("weak union", "decomposition"),
                "Decomposition drops a variable altogether. It does not move one behind the bar.",
            ),
        ],
    )
