"""Reduce a network's CPDs to evidence, and normalize the resulting Gibbs distribution."""

from random import Random

from pgmsym.grading import Mistake, Question, Table, draws, exercise

from ..typeset import displayed, latex, math


@exercise("Evidence turns CPDs into potentials", stars=1)
def evidence_as_gibbs(random: Random) -> Question | None:
    network = draws.network(random, "A -> B -> D <- C", denominator=5)
    a, d = random.randrange(2), random.randrange(2)
    constant, cells = network.prob(f"A={a}"), [(0, 0), (0, 1), (1, 0), (1, 1)]
    terms = {
        (b, c): (
            network.prob(f"B={b} | A={a}"),
            network.prob(f"C={c}"),
            network.prob(f"D={d} | B={b}, C={c}"),
        )
        for b, c in cells
    }
    weights = {cell: constant * x * y * z for cell, (x, y, z) in terms.items()}
    z, top = sum(weights.values()), weights[1, 0] + weights[1, 1]
    evidence, prior = f"A={a}, D={d}", terms[1, 0][0]
    if network.prob("B=1") == prior:
        return None
    if top / z == prior or weights[0, 0] * weights[1, 1] == weights[0, 1] * weights[1, 0]:
        return None
    query = f"P(B=1 | {evidence})"
    rows = [
        rf"w({b}, {c}) = "
        + r" \cdot ".join(map(latex, (constant, *terms[b, c])))
        + f" = {latex(weights[b, c])}"
        for b, c in cells
    ]
    return Question(
        f"""
        Treat the four CPDs of the Bayesian network shown as factors, and reduce each of them to the
        evidence $A = {a}$, $D = {d}$. Keep all four reduced factors, including the one that becomes
        a constant, and do not rescale them. They define a Gibbs distribution over $B$ and $C$.

        Find the partition function $Z$ of this distribution, and use it to find {math(query)}.
        """,
        Table({"Z": network.prob(evidence), query: network.prob(query[2:-1])}),
        show=network,
        hints=[
            "Substitute the observed values into each CPD. Which variables does it still involve?",
            "For each assignment to $B$ and $C$, multiply the four reduced factors. Then add the "
            "products.",
        ],
        solution={"Z": z, query: top / z},
        worked=rf"""
        The reduced factors are the constant $P(A{{=}}{a})$, the factor $P(B \mid A{{=}}{a})$ on
        $B$, the factor $P(C)$ on $C$, and the factor $P(D{{=}}{d} \mid B, C)$ on $B$ and $C$. Let
        $w(b, c)$ be their product at $B = b$, $C = c$. Then

        {displayed(rows)}

        These weights sum to $Z = {z}$. Since $w(b, c) = P(A{{=}}{a}, B{{=}}b, C{{=}}c, D{{=}}{d})$,
        the partition function is the probability of the evidence. The two weights with $B = 1$ sum
        to ${top}$, so

        $${latex(query)} = \frac{{{top}}}{{{z}}} = {latex(top / z)}.$$

        The last of the reduced factors is no longer a probability distribution. It is a potential
        on the edge $B - C$, and it makes the two parents of $D$ dependent.
        """,
        mistakes=[
            Mistake(
                {"Z": 1, query: top},
                "A product of CPDs sums to 1 only before any evidence is put into it.",
            ),
            Mistake(
                {"Z": z / constant, query: top / z},
                "A constant factor cancels from the conditional, but it is still a part of Z.",
            ),
            Mistake(
                {"Z": constant, query: prior},
                "The CPD of an observed node does not drop out. It is a factor on its parents.",
            ),
        ],
    )
