"""Show that a potential is no marginal, by choosing others that outweigh it."""

from fractions import Fraction
from random import Random

from pgmsym import Factor, MarkovNetwork
from pgmsym.grading import Mistake, Question, Values, exercise

from ..tables import PAIRS
from ..typeset import latex
from .gibbs import TRIANGLE


def _agreement(scope: str, weight: int | str) -> Factor:
    return Factor(list(scope), {(a, b): weight if a == b else 1 for a, b in PAIRS})


@exercise("Friends who seldom agree", stars=2)
def overrule_a_potential(random: Random) -> Question | None:
    k = random.randint(2, 6)
    chance = random.choice([Fraction(1, 3), Fraction(1, 4), Fraction(1, 5), Fraction(2, 5)])
    odds = chance / (1 - chance)
    need = odds / k
    x = 2 / need
    y = (need * x - 1) / (x - need)
    network = MarkovNetwork(
        TRIANGLE, factors=[_agreement("AB", k), _agreement("BC", "x"), _agreement("AC", "y")]
    )
    claim = f"P(A=0, B=0) + P(A=1, B=1) = {chance}"
    return Question(
        rf"""
        In the Markov network shown, the factor $\phi_1$ gives {k} times as much weight to $A = B$
        as to $A \ne B$. It is tempting to conclude that $A$ and $B$ usually agree. Show that this
        does not follow, by finding positive values of $x$ and $y$ for which $P(A = B) = {chance}$.
        """,
        Values(network, claim, positive=True),
        show=network,
        hints=[
            "What happens to $A$ and $B$ if one of them tends to agree with $C$, and the other "
            "tends to disagree with $C$?",
            r"""
            Sum out $C$, first for $A = B$ and then for $A \ne B$. This gives the odds of agreement
            in terms of $x$ and $y$. Choose a large value of $x$, and solve for $y$.
            """,
        ],
        solution=f"x = {x}; y = {y}",
        worked=rf"""
        Sum out $C$. If $A = B$, then $C$ agrees with both or with neither, so the weight is
        ${k}(xy + 1)$. If $A \ne B$, then $C$ agrees with exactly one of them, so the weight is
        $x + y$. A probability of ${chance}$ corresponds to odds of ${odds}$. Dividing by {k}, we
        need

        $$\frac{{xy + 1}}{{x + y}} = {latex(need)}.$$

        The left-hand side is less than 1 only if one of $x$ and $y$ is greater than 1 and the other
        is less than 1. Any $x > {1 / need}$ will do. With $x = {x}$, the equation becomes

        $${latex(x)} y + 1 = {latex(need * x)} + {latex(need)} y,$$

        so $y = {y}$. Now $B$ tends to agree with $C$ and $A$ tends to disagree with $C$, and this
        outweighs $\phi_1$. A potential is only one of the influences on its variables. It is not
        their marginal distribution.
        """,
        mistakes=[
            Mistake(
                f"x = {need}; y = {need}",
                "Two variables that both oppose a third are pushed to agree with each other.",
            ),
            Mistake(
                f"x = {need}; y = 1",
                "A constant factor breaks the route through the third variable, so the other "
                "weight on that route has no effect on this pair.",
            ),
        ],
    )
