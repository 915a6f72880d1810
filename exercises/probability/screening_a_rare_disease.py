"""Use Bayes' rule to choose the error rates of a test for a rare disease."""

from fractions import Fraction
from random import Random

from pgmsym import BayesianNetwork, TableCPD
from pgmsym.grading import Mistake, Question, Values, exercise

from ..typeset import latex


@exercise("How good must the test be?", stars=1)
def screening_a_rare_disease(random: Random) -> Question | None:
    people = random.choice((20, 25, 40, 50, 100, 200))
    wanted = Fraction(random.choice(("2/3", "3/4", "4/5", "9/10")))
    prior, odds, s = Fraction(1, people), wanted / (1 - wanted), Fraction(9, 10)
    model = BayesianNetwork(
        "D -> T",
        cpds=[
            TableCPD("D", [], [1 - prior, prior]),
            TableCPD("T", "D", {0: ["1 - f", "f"], 1: ["1 - s", "s"]}),
        ],
    )
    ratio = odds * (people - 1)
    return Question(
        rf"""
        One person in {people} has a certain disease ($D{{=}}1$). A test for the disease is positive
        ($T{{=}}1$) with probability $s$ for a person who has it, and with probability $f$ for a
        person who does not.

        Find values of $s$ and $f$, with $s \ge {s}$, such that a person who tests positive has the
        disease with probability exactly ${wanted}$.
        """,
        Values(model, [f"s >= {s}", f"P(D=1 | T=1) = {wanted}"]),
        hints=[
            f"Among {people} people, how many true positives do you expect? How many false ones?",
            r"""
            Use Bayes' rule to write $P(D{=}1 \mid T{=}1)$ in terms of $s$ and $f$. Choose any
            allowed value of $s$, and solve for $f$.
            """,
        ],
        solution={"s": s, "f": s / ratio},
        worked=rf"""
        By Bayes' rule,

        $$P(D{{=}}1 \mid T{{=}}1) = \frac{{{latex(prior)} s}}{{{latex(prior)} s + {latex(1 - prior)}
        f}},$$

        which simplifies to $s/(s + {people - 1} f)$. This equals ${wanted}$ when true positives
        outnumber false positives by {odds} to 1, that is, when $s = {odds} \cdot {people - 1} f$.
        So only the ratio $s/f = {ratio}$ matters. Taking $s = {s}$ gives $f = {s / ratio}$.

        Even a test that never missed a case ($s = 1$) would need a false positive rate as low as
        ${1 / ratio}$, because the healthy are so much more numerous than the sick.
        """,
        mistakes=[
            Mistake(
                {"s": s, "f": s / odds},
                "That ignores the base rate: it treats the sick and the healthy as equally common.",
            ),
            Mistake(
                {"s": s, "f": s / (odds * people)},
                "Only the healthy can give a false positive, and they are not quite everybody.",
            ),
        ],
    )
