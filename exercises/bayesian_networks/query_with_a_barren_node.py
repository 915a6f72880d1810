"""Compute a posterior probability in a network by dropping its barren nodes."""

from fractions import Fraction
from random import Random

from pgmsym import BayesianNetwork, TableCPD
from pgmsym.grading import Mistake, Number, Question, exercise

from ..typeset import displayed, latex, long_product
from .factorization import cpd_terms


@exercise("Sum only what matters", stars=2)
def query_with_a_barren_node(random: Random) -> Question | None:
    def row(least: int, most: int) -> list[Fraction]:
        yes = Fraction(random.randint(least, most), 10)
        return [1 - yes, yes]

    prior, heat, lamp = row(1, 4), [row(1, 3), row(6, 9)], [row(1, 3), row(6, 9)]
    stop = {(0, 0): row(1, 2), (0, 1): row(3, 6), (1, 0): row(3, 6), (1, 1): row(7, 9)}
    model = BayesianNetwork(
        "F -> H -> W; H -> S; F -> N -> S",
        cpds=[
            TableCPD("F", [], prior),
            TableCPD("H", "F", dict(enumerate(heat))),
            TableCPD("N", "F", {0: row(1, 3), 1: row(6, 9)}),
            TableCPD("S", ["H", "N"], stop),
            TableCPD("W", "H", dict(enumerate(lamp))),
        ],
    )
    seen = random.randrange(2)
    light = [lamp[h][seen] for h in (0, 1)]
    likely = [heat[f][0] * light[0] + heat[f][1] * light[1] for f in (0, 1)]
    joint = [prior[f] * likely[f] for f in (0, 1)]
    answer = joint[1] / sum(joint)
    if len({answer, prior[1], likely[1], joint[1], Fraction(1, 2)}) < 5:
        return None
    sums = [
        rf"P(F{{=}}{f}, W{{=}}{seen}) = {latex(prior[f])} \cdot {latex(likely[f])}"
        f" = {latex(joint[f])}"
        for f in (0, 1)
    ]
    inner = [
        rf"P(W{{=}}{seen} \mid F{{=}}{f}) = "
        + " + ".join(rf"{latex(heat[f][h])} \cdot {latex(light[h])}" for h in (0, 1))
        + f" = {latex(likely[f])}"
        for f in (0, 1)
    ]
    return Question(
        rf"""
        A pump may have a faulty bearing ($F$), which tends to make it hot ($H$) and noisy ($N$).
        Heat tends to switch on a warning light ($W$), and both heat and noise affect whether the
        operator stops the pump ($S$). For each variable, 1 means yes.

        You observe only that the light is {"on" if seen else "off"}. Find
        $P(F{{=}}1 \mid W{{=}}{seen})$. The joint table has 32 entries, but only a few
        multiplications are needed.
        """,
        Number(model.prob(f"F=1 | W={seen}")),
        show=model,
        hints=[
            "Write down the product of the five CPDs. What remains when you sum it over $S$?",
            f"""
            Sum out $S$, then $N$, then $H$. This gives $P(F, W{{=}}{seen})$ for both states of $F$.
            """,
        ],
        solution=answer,
        worked=rf"""
        The joint distribution is

        {long_product(cpd_terms(model.graph, "FHWNS"))}

        The variable $S$ appears only in its own CPD, which sums to 1 over $S$. Once that CPD is
        gone, the same is true of $N$. So these two tables are never needed. In general, we can
        delete any node that is not queried, not observed, and not an ancestor of a queried or
        observed node.

        Summing out $H$ leaves $P(F)$ times

        $$P(W{{=}}{seen} \mid F) = \sum_H P(H \mid F)\, P(W{{=}}{seen} \mid H).$$

        For the two states of $F$, this sum is

        {displayed(inner)}

        Multiplying by $P(F)$ gives

        {displayed(sums)}

        These add up to $P(W{{=}}{seen}) = {sum(joint)}$, so

        $$P(F{{=}}1 \mid W{{=}}{seen}) = \frac{{{joint[1]}}}{{{sum(joint)}}} = {latex(answer)}.$$
        """,
        mistakes=[
            Mistake(likely[1], "That is the chance of the evidence given the fault: the reverse."),
            Mistake(joint[1], "That is a joint probability. It has not been normalized."),
            Mistake(prior[1], "That is the prior. Evidence also works against the arrows."),
        ],
    )
