"""Recover the strengths of a noisy-or CPD, and its fourth row, from three rows."""

from fractions import Fraction
from random import Random

from pgmsym import BayesianNetwork, NoisyOrCPD
from pgmsym.grading import Mistake, Question, Table, exercise

from ..typeset import latex
from .chances import CHANCES


@exercise("Three rows give the fourth", stars=1)
def noisy_or_from_three_rows(random: Random) -> Question | None:
    leak = Fraction(1, random.choice([4, 5, 10]))
    cold, flu = random.sample(CHANCES, 2)
    with_cold, with_flu = (1 - (1 - leak) * (1 - x) for x in (cold, flu))
    if max(with_cold.denominator, with_flu.denominator) > 25:
        return None
    fever = NoisyOrCPD("F", ["C", "I"], [cold, flu], leak)
    both = BayesianNetwork("C -> F <- I", cpds=[fever]).prob("F=1 | C=1, I=1")
    key = {"c": cold, "i": flu, "P(F=1 | C=1, I=1)": both}
    twice = 1 - (1 - with_cold) * (1 - with_flu)
    quiet = (1 - leak) * (1 - cold) * (1 - flu)
    less = [with_cold - leak, with_flu - leak]
    return Question(
        rf"""
        Fever $F$ is a noisy-or of a cold $C$ and influenza $I$. A cold, if present, triggers a
        fever with probability $c$, and influenza, if present, triggers one with probability $i$. A
        leak, which stands for all other causes, can trigger a fever in any patient. The three
        mechanisms act independently, and $F = 1$ if and only if at least one of them triggers a
        fever. A clinic's records give three rows of the CPD:

        $$P(F{{=}}1 \mid C{{=}}0, I{{=}}0) = {latex(leak)}$$

        $$P(F{{=}}1 \mid C{{=}}1, I{{=}}0) = {latex(with_cold)}$$

        $$P(F{{=}}1 \mid C{{=}}0, I{{=}}1) = {latex(with_flu)}$$

        Find the strengths $c$ and $i$, and the missing row $P(F{{=}}1 \mid C{{=}}1, I{{=}}1)$.
        """,
        Table(key),
        show="C -> F <- I",
        hints=[
            "Work with the probability of no fever. Which mechanisms must fail for there to be "
            "no fever?",
            "The first row gives the leak. The leak also acts in the other two rows, so divide "
            "it out.",
        ],
        solution=key,
        worked=rf"""
        There is no fever if and only if the leak fails and every cause that is present fails. By
        the first row, the leak fails with probability ${1 - leak}$. The other two rows then give

        $${latex(1 - with_cold)} = {latex(1 - leak)} (1 - c),$$

        $${latex(1 - with_flu)} = {latex(1 - leak)} (1 - i).$$

        Hence $c = {cold}$ and $i = {flu}$. With both diseases present, the probability of no fever
        is

        $${latex(1 - leak)} \cdot {latex(1 - cold)} \cdot {latex(1 - flu)} = {latex(quiet)},$$

        so $P(F{{=}}1 \mid C{{=}}1, I{{=}}1) = {1 - quiet}$. In general, a noisy-or with $k$ causes
        has $k + 1$ parameters, whereas a full table has $2^k$.
        """,
        mistakes=[
            Mistake(
                dict(zip(key, [with_cold, with_flu, twice], strict=True)),
                "A row with one cause includes the leak. Combining two such rows counts it twice.",
            ),
            Mistake(
                dict(zip(key, [*less, leak + sum(less)], strict=True)),
                "The chances of success do not add, since two causes can succeed at once.",
            ),
        ],
    )
