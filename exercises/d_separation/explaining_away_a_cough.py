"""Compute how one cause of a symptom explains away another."""

from fractions import Fraction
from itertools import product
from random import Random

from pgmsym import BayesianNetwork, TableCPD
from pgmsym.grading import Mistake, Question, Table, exercise

from ..typeset import displayed, latex


@exercise("Two causes, one symptom", stars=2)
def explaining_away_a_cough(random: Random) -> Question | None:
    flu, allergy = (Fraction(1, random.choice([4, 5, 10])) for _ in range(2))
    tenths = (1, random.randint(5, 8), random.randint(5, 8), 9)
    cough = {row: Fraction(n, 10) for row, n in zip(product((0, 1), repeat=2), tenths, strict=True)}
    model = BayesianNetwork(
        "F -> C <- A",
        cpds=[
            TableCPD("F", [], [1 - flu, flu]),
            TableCPD("A", [], [1 - allergy, allergy]),
            TableCPD("C", ["F", "A"], {row: [1 - p, p] for row, p in cough.items()}),
        ],
    )
    chances = {(f, a): ([1 - flu, flu][f], [1 - allergy, allergy][a]) for f, a in cough}
    cell = {(f, a): chances[f, a][0] * chances[f, a][1] * p for (f, a), p in cough.items()}
    with_flu, total = cell[1, 0] + cell[1, 1], sum(cell.values())
    allergic = cell[0, 1] + cell[1, 1]
    alone, both = with_flu / total, cell[1, 1] / allergic
    queries = ["F=1 | A=1", "F=1 | C=1", "F=1 | C=1, A=1"]
    labels = [f"P({each})" for each in queries]
    rows = [
        f"{latex(f'P(F={f}, A={a}, C=1)')} = "
        + r" \cdot ".join(map(latex, (*chances[f, a], p)))
        + f" = {latex(cell[f, a])}"
        for (f, a), p in cough.items()
    ]

    def table(*values: Fraction) -> dict[str, Fraction]:
        return dict(zip(labels, values, strict=True))

    return Question(
        """
        Flu ($F$) and an allergy ($A$) can each cause a cough ($C$). For each variable, 1 means
        present. Find the probability that a patient has flu, given that the patient

        - has the allergy;
        - has a cough;
        - has both a cough and the allergy.

        Before you calculate, guess how the three probabilities compare.
        """,
        Table({label: model.prob(query) for label, query in zip(labels, queries, strict=True)}),
        show=model,
        hints=[
            "One of the three needs no arithmetic. When is the trail from $F$ to $A$ blocked?",
            """
            Compute the four entries of the joint distribution that have $C{=}1$. The other two
            answers are ratios of sums of these entries.
            """,
        ],
        solution=table(flu, alone, both),
        worked=rf"""
        When $C$ is not observed, the only trail between $F$ and $A$ is blocked at this collider. So
        $F \perp A$, and $P(F{{=}}1 \mid A{{=}}1)$ equals the prior probability, ${flu}$.

        For the other two, compute the joint probabilities with $C{{=}}1$:

        {displayed(rows)}

        All four add up to ${total}$, and the two with $F{{=}}1$ add up to ${with_flu}$. So a cough
        raises the probability of flu to

        $$P(F{{=}}1 \mid C{{=}}1) = \frac{{{with_flu}}}{{{total}}} = {latex(alone)},$$

        or about {float(alone):.2f}. The two with $A{{=}}1$ add up to ${allergic}$, so

        $$P(F{{=}}1 \mid C{{=}}1, A{{=}}1) = \frac{{{cell[1, 1]}}}{{{allergic}}} = {latex(both)},$$

        or about {float(both):.2f}. The allergy explains away the cough, although it has no effect
        on flu: observing the collider has made its two causes dependent.
        """,
        mistakes=[
            Mistake(
                table(flu, alone, alone),
                "Independent causes need not stay independent once their effect is seen.",
            ),
            Mistake(
                table(flu, alone, flu),
                "The other cause weakens the evidence, but need not cancel it altogether.",
            ),
        ],
    )
