"""List the elementary statements in the graphoid closure of some independences."""

from random import Random

from pgmsym import Independence, graphs, parse_claim
from pgmsym.grading import Independences, Mistake, Question, draws, exercise

from ..typeset import bullets, derivation, listed, math
from .derivations import renamed

# Assumptions, and the statements about sets that they combine into.
CLOSURES = (
    (
        ("A _|_ B | C", "A _|_ C | B", "B _|_ D | A, C"),
        (
            "A _|_ B, C  by intersection from 1, 2",
            "B _|_ A, D | C  by contraction from 1, 3",
        ),
    ),
    (
        ("A _|_ B | C", "A _|_ C | B", "B _|_ D | A"),
        (
            "A _|_ B, C  by intersection from 1, 2",
            "A _|_ B  by decomposition from 4",
            "B _|_ A, D  by contraction from 5, 3",
        ),
    ),
    (
        ("A _|_ B | C, D", "A _|_ C | B, D", "B _|_ D | A"),
        (
            "A _|_ B, C | D  by intersection from 1, 2",
            "A _|_ B | D  by decomposition from 4",
            "B _|_ A, D  by intersection from 5, 3",
        ),
    ),
    (
        ("A _|_ B | C, D", "A _|_ C | B, D", "B _|_ D"),
        (
            "A _|_ B, C | D  by intersection from 1, 2",
            "A _|_ B | D  by decomposition from 4",
            "B _|_ A, D  by contraction from 3, 5",
        ),
    ),
)


@exercise("All that follows, when nothing is impossible", stars=2)
def closure_with_intersection(random: Random) -> Question | None:
    letters = draws.letters(random, 4)
    premises, pattern = random.choice(CLOSURES)
    given, steps = renamed(premises, letters), renamed(pattern, letters)

    def single(statements: list[Independence]) -> list[Independence]:
        return [each for each in statements if len(each.left + each.right) == 2]

    found, without = single(graphs.graphoid_closure(given)), graphs.semigraphoid_closure(given)
    large = [each.partition("  by")[0] for each in steps]
    direct = {x for each in large[:1] for x in single(graphs.semigraphoid_closure(each))}
    first = direct | {parse_claim(each) for each in given}
    return Question(
        rf"""
        A distribution over $A$, $B$, $C$ and $D$ is positive, so intersection holds as well as
        symmetry, decomposition, weak union and contraction. Suppose that

        {listed(given)}

        List every statement $X \perp Y \mid Z$ that follows by these five rules, where $X$ and $Y$
        are single variables and $Z$ is a set of variables, possibly empty. Include the three
        statements above. Count $X \perp Y \mid Z$ and $Y \perp X \mid Z$ as the same statement.
        """,
        Independences(given, "elementary", positive=True),
        hints=[
            r"""
            First combine statements into larger ones. By intersection, $X \perp Y \mid Z, W$ and
            $X \perp W \mid Z, Y$ together give $X \perp Y, W \mid Z$. Which two assumptions have
            this form?
            """,
            """
            Break up each larger statement by decomposition and weak union. Then repeat: a new
            statement may combine with an assumption that you have not yet used.
            """,
        ],
        solution=found,
        worked=f"""
        First combine the assumptions into statements about sets of variables.

        {derivation([f"{each}  given" for each in given] + steps)}

        Now break these up. On a side with several variables, keep one, and either drop each of the
        others (decomposition) or move it behind the bar (weak union). Together with the
        assumptions, this gives {len(found)} statements:

        {bullets(map(math, found))}

        Combining any two of these gives nothing new, so the list is complete. Without positivity,
        the other four rules would give only {len(single(without))} of them.
        """,
        mistakes=[
            Mistake(
                single(without), "The distribution is positive, so there is a fifth rule to use."
            ),
            Mistake(
                first, "A closure takes more than one round. What you derive can be used again."
            ),
        ],
    )
