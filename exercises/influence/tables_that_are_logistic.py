"""Pick out the tables that a logistic CPD can represent."""

from collections.abc import Iterable
from fractions import Fraction
from random import Random

from pgmsym.grading import Choice, Mistake, Question, exercise

from ..typeset import one_per_line
from .chances import CHANCES, to_chance, to_odds


def _row(entries: Iterable[Fraction]) -> str:
    return "$(" + r",\; ".join(map(str, entries)) + ")$"


@exercise("What a logistic CPD cannot say", stars=2)
def tables_that_are_logistic(random: Random) -> Question | None:
    def logistic(falling: bool) -> list[Fraction]:
        start, (u, v) = Fraction(1, random.randint(1, 4)), random.sample([2, 3, 4], 2)
        step = Fraction(1, u) if falling else Fraction(u)
        return [to_chance(start * x) for x in (1, step, v, step * v)]

    low, high = sorted(random.sample(CHANCES, 2))
    a, b = random.sample(CHANCES[:5], 2)
    base, (u, v) = Fraction(1, 10), random.sample([Fraction(k, 10) for k in (1, 2, 3, 5)], 2)
    leak = Fraction(1, random.choice([2, 4]))
    tables = {
        "rising": logistic(False),
        "falling": logistic(True),
        "xor": [low, high, high, low],
        "noisy-or": [1 - (1 - leak) * x for x in (1, 1 - a, 1 - b, (1 - a) * (1 - b))],
        "additive": [base, base + u, base + v, base + u + v],
        "deaf": [low, low, high, high] if random.randrange(2) else [high, low, high, low],
    }
    del tables[random.choice(["rising", "falling", "deaf", "xor"])]
    order = random.sample(list(tables), len(tables))
    texts = {name: _row(tables[name]) for name in order}
    odds = {name: [to_odds(p) for p in tables[name]] for name in order}
    right = [name for name, x in odds.items() if x[1] / x[0] == x[3] / x[2]]
    if "additive" in right or "noisy-or" in right or len({*texts.values()}) < len(texts):
        return None
    kind = Choice([*texts.values()], [texts[name] for name in right])
    lines = [
        f"- In ({kind.letters([texts[name]])}) the odds are {_row(x)}. The factor is "
        f"${x[1] / x[0]}$ when $A = 0$ and ${x[3] / x[2]}$ when $A = 1$, so this CPD is "
        f"{'logistic' if name in right else 'not logistic'}."
        for name, x in odds.items()
    ]
    return Question(
        r"""
        The variables $A$, $B$ and $Y$ take the values 0 and 1. Each option below lists
        $P(Y{=}1 \mid A, B)$ for $(A, B) = (0, 0)$, $(0, 1)$, $(1, 0)$ and $(1, 1)$, in that order.
        Which of these CPDs can be written exactly as

        $$P(Y{=}1 \mid A, B) = \sigma(w_0 + w_1 A + w_2 B)$$

        for some real weights $w_0$, $w_1$ and $w_2$? The weights may be negative or zero, and
        $\sigma(t) = 1/(1 + e^{-t})$ is the sigmoid.
        """,
        kind,
        hints=[
            "There are four probabilities but only three weights, so the probabilities must "
            "satisfy one equation.",
            "Convert the probabilities to odds. Compare the effect of $B$ on the odds when "
            "$A = 0$ and when $A = 1$.",
        ],
        solution=kind.letters([texts[name] for name in right]),
        worked=f"""
        In a logistic CPD, changing $B$ from 0 to 1 multiplies the odds by the same factor,
        $e^{{w_2}}$, for both values of $A$. This condition is also sufficient: the first three
        probabilities determine the three weights, and the condition makes the fourth agree with
        them.

        {one_per_line(lines)}

        It is not enough that each parent always moves the probability in the same direction. Option
        ({kind.letters([texts["noisy-or"]])}) is a noisy-or, and in option
        ({kind.letters([texts["additive"]])}) the effects on the probability are additive. Each
        would need an interaction term $w_3 A B$.
        """,
        mistakes=[
            Mistake(
                kind.letters([texts[name] for name in order if name != "xor"]),
                "It is not enough that each parent always pushes the same way. By how much?",
            ),
            Mistake(
                kind.letters([texts["additive"]]),
                "The effects add in the logarithm of the odds, not in the probability.",
            ),
        ],
    )
