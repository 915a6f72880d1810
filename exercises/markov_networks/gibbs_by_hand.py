"""Compute the partition function and a marginal of a Gibbs distribution."""

from fractions import Fraction
from itertools import product
from math import prod
from random import Random

from pgmsym import Factor, MarkovNetwork, analysis
from pgmsym.grading import Mistake, Question, Table, block, exercise

from ..tables import PAIRS
from ..typeset import latex, math
from .gibbs import TRIANGLE


@exercise("From scores to probabilities", stars=1)
def gibbs_by_hand(random: Random) -> Question | None:
    ab, bc, ac = ({cell: random.randint(1, 4) for cell in PAIRS} for _ in range(3))
    factors = [Factor(list(scope), f) for scope, f in (("AB", ab), ("BC", bc), ("AC", ac))]
    network = MarkovNetwork(TRIANGLE, factors=factors)
    terms = {(a, b, c): (ab[a, b], bc[b, c], ac[a, c]) for a, b, c in product((0, 1), repeat=3)}
    a, b = random.choice(PAIRS)
    event, z = f"P(A={a}, B={b})", sum(map(prod, terms.values()))
    low, high = prod(terms[a, b, 0]), prod(terms[a, b, 1])
    alone = Fraction(ab[a, b], sum(ab.values()))
    apart = prod(sum(f.values()) for f in (ab, bc, ac))
    if alone == Fraction(low + high, z) or any(len({*f.values()}) < 3 for f in (ab, bc, ac)):
        return None
    rows = [
        f"{' '.join(map(str, x))}   {x3[0]} · {x3[1]} · {x3[2]} = {prod(x3)}"
        for x, x3 in terms.items()
    ]
    return Question(
        rf"""
        Three friends vote on a proposal. Their votes $A$, $B$ and $C$ are each 0 or 1, and have the
        joint distribution

        $$P(A, B, C) = \frac{{1}}{{Z}} \phi_1(A, B) \, \phi_2(B, C) \, \phi_3(A, C),$$

        with the factors shown. Find the partition function $Z$ and the probability {math(event)}.
        """,
        Table({"Z": analysis.partition_function(network), event: network.prob(event[2:-1])}),
        show=network,
        hints=[
            "There are eight assignments to $(A, B, C)$. Each selects one entry from each factor.",
            "The weight of an assignment is the product of its three entries, and $Z$ is the sum "
            "of the eight weights.",
        ],
        solution={"Z": z, event: Fraction(low + high, z)},
        worked=rf"""
        The weight of an assignment is the product of the three entries that it selects:

        {block(["A B C   weight", *rows])}

        The weights sum to $Z = {z}$. Two of the assignments have $A = {a}$ and $B = {b}$, so

        $${latex(event)} = \frac{{{low} + {high}}}{{{z}}} = {latex(Fraction(low + high, z))}.$$

        Normalizing $\phi_1$ alone would give ${alone}$, which ignores the influence that $A$ and
        $B$ have on each other through $C$.
        """,
        mistakes=[
            Mistake(
                {"Z": z, event: alone},
                "A factor is not a marginal, even when normalized. The other factors count too.",
            ),
            Mistake(
                {"Z": apart, event: Fraction(low + high, apart)},
                "Factors that share variables cannot be summed one by one. Multiply, then sum.",
            ),
        ],
    )
