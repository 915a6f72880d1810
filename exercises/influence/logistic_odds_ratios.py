"""Compute risks from the odds ratios of a logistic CPD."""

from fractions import Fraction
from random import Random

from pgmsym.grading import Mistake, Question, Table, exercise

from ..typeset import latex
from .chances import to_chance, to_odds


@exercise("An odds ratio is not a risk ratio", stars=1)
def logistic_odds_ratios(random: Random) -> Question | None:
    base = Fraction(1, random.choice([4, 5, 7, 10]))
    smoking, decade = random.randint(3, 6), random.choice([Fraction(3, 2), Fraction(2)])
    if base * smoking >= 1:
        return None
    start, years = to_odds(base), random.choice([2, 3])
    second, third = start * smoking, start * decade**years
    asked = ["P(Y=1 | S=1, D=0)", f"P(Y=1 | S=1, D={years})"]
    older, last = start * decade, second * decade**years
    growth = rf"\left({latex(decade)}\right)" if decade.denominator > 1 else decade
    key = dict(zip(asked, map(to_chance, [second, last]), strict=True))
    return Question(
        rf"""
        The risk of a disease $Y$ is given by the logistic CPD

        $$P(Y{{=}}1 \mid S, D) = \sigma(w_0 + w_1 S + w_2 D),$$

        where $\sigma(t) = 1/(1 + e^{{-t}})$ is the sigmoid. Here $S$ is 1 for a smoker and 0
        otherwise, and $D$ is the patient's age in decades past forty. A study reports that
        $w_1 = \ln {smoking}$ and that

        $$P(Y{{=}}1 \mid S{{=}}0, D{{=}}0) = {latex(base)},$$

        $$P(Y{{=}}1 \mid S{{=}}0, D{{=}}1) = {latex(to_chance(older))}.$$

        Find the risk for a smoker aged forty ($D = 0$) and for a smoker aged
        {"sixty" if years == 2 else "seventy"} ($D = {years}$).
        """,
        Table(key),
        hints=[
            "Convert each probability $p$ to its odds, $p/(1 - p)$. What are the odds when "
            r"$p = \sigma(t)$?",
            "Increasing a parent by 1 multiplies the odds by a fixed factor. Find the factor "
            "for one decade, and convert back to probabilities only at the end.",
        ],
        solution=key,
        worked=rf"""
        The odds corresponding to $\sigma(t)$ are $e^t$. So smoking multiplies the odds by
        $e^{{w_1}} = {smoking}$ at any age, and each decade multiplies them by $e^{{w_2}}$. The two
        reported risks have odds ${start}$ and ${older}$, so $e^{{w_2}} = {decade}$.

        For a smoker with $D = 0$, the odds are

        $${latex(start)} \cdot {smoking} = {latex(second)},$$

        so the risk is ${to_chance(second)}$. For a smoker with $D = {years}$, the odds are

        $${latex(second)} \cdot {growth}^{years} = {latex(last)},$$

        so the risk is ${to_chance(last)}$.

        The odds ratio for smoking is {smoking} at every age. The risk ratio is smaller: it is
        ${to_chance(second) / base}$ at $D = 0$ and ${to_chance(last) / to_chance(third)}$ at
        $D = {years}$.
        """,
        mistakes=[
            Mistake(
                dict(zip(asked, [base * smoking, to_chance(third) * smoking], strict=True)),
                "The exponential of a weight multiplies the odds, not the probability.",
            ),
            Mistake(
                dict(zip(asked, [second, last], strict=True)),
                "Those are odds. Turn them back into probabilities.",
            ),
        ],
    )
