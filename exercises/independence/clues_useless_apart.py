"""Refute the composition rule with a positive distribution."""

from fractions import Fraction
from itertools import product
from random import Random

from pgmsym.grading import Counterexample, Mistake, Question, draws, exercise

from ..tables import TRIPLES, Weights, weight_rows
from ..typeset import latex


@exercise("Two useless clues", stars=2)
def clues_useless_apart(random: Random) -> Question | None:
    chance = draws.chance(random, (3, 4, 5, 8, 10))
    b, c = random.randrange(2), random.randrange(2)
    if chance == Fraction(1, 2):
        return None
    high, whole = chance.numerator, chance.denominator
    same = "agree" if b == c else "differ"
    target = f"P(A=1 | B={b}, C={c}) = {chance}"

    def table(ones: dict[tuple[int, ...], int]) -> Weights:
        return {x: ones[x[1:]] if x[0] else whole - ones[x[1:]] for x in TRIPLES}

    pairs = list(product((0, 1), repeat=2))
    parity = table({x: high if x[0] ^ x[1] == b ^ c else whole - high for x in pairs})
    return Question(
        rf"""
        A detective reasons: "Clue $B$ tells me nothing about $A$, and clue $C$ tells me nothing
        about $A$. So the two together tell me nothing about $A$." This supposed rule is called
        composition.

        Show that it can fail even when no probability is 0. Give a distribution over three binary
        variables in which all eight joint states have positive probability, $A \perp B$ and
        $A \perp C$ both hold, and $P(A{{=}}1) = 1/2$, but

        $${latex(target)}.$$
        """,
        Counterexample(
            ["A _|_ B", "A _|_ C", "P(A=1) = 1/2", target], "A _|_ B, C", True, most_states=2
        ),
        hints=[
            """
            Let $B$ and $C$ be independent fair coins. What can the two reveal together that neither
            reveals alone?
            """,
            r"""
            Write $P(A{=}1 \mid B, C)$ as a $2 \times 2$ table. You are given one entry. What must
            the average of each row and of each column be?
            """,
        ],
        solution=weight_rows(parity),
        worked=rf"""
        Let $B$ and $C$ be independent fair coins, and write $P(A{{=}}1 \mid B, C)$ as a
        $2 \times 2$ table. Then $A \perp B$ and $A \perp C$ require each row and each column to
        have average $1/2$. One entry is ${chance}$, so the other entries in its row and column are
        ${1 - chance}$, and the fourth is ${chance}$ again.

        Thus $A{{=}}1$ has probability ${chance}$ when the coins {same}, and ${1 - chance}$
        otherwise. Neither coin alone says anything about whether they {same}, but the two together
        settle it. Each state of the two
        coins has probability $1/4$, so every joint probability is ${chance / 4}$ or
        ${(1 - chance) / 4}$. None of them is 0.

        By decomposition, $A \perp B, C$ implies both $A \perp B$ and $A \perp C$. This example
        shows that the converse is false.
        """,
        mistakes=[
            Mistake(
                "uniform: 000, 011, 101, 110",
                "An exact parity breaks the rule, but it has zeros. They are not allowed here.",
            ),
            Mistake(
                weight_rows(table({x: high if x[0] == b else whole - high for x in pairs})),
                "If the chance of A follows one clue, then that clue is of use on its own.",
            ),
        ],
    )
