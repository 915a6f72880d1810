"""Make a Bayesian network unfaithful, by choosing a CPD in which two paths cancel."""

from fractions import Fraction
from random import Random

from pgmsym import BayesianNetwork, TableCPD
from pgmsym.grading import Mistake, Question, Values, exercise

from ..typeset import latex


@exercise("When two paths cancel", stars=2)
def paths_that_cancel(random: Random) -> Question | None:
    low, high = Fraction(random.randint(1, 3), 10), Fraction(random.randint(5, 8), 10)
    calm, fast = Fraction(random.randint(2, 4), 10), Fraction(random.randint(5, 8), 10)
    rate = (1 - low) * calm + low * fast
    p = rate - high * (gap := Fraction(1, 5))
    q = p + gap
    if not (0 < p < calm and q < fast):
        return None
    model = BayesianNetwork(
        "B -> S -> C <- B",
        cpds=[
            TableCPD("B", [], ["1/2", "1/2"]),
            TableCPD("S", "B", {0: [1 - low, low], 1: [1 - high, high]}),
            TableCPD(
                "C",
                ["B", "S"],
                {
                    (0, 0): [1 - calm, calm],
                    (0, 1): [1 - fast, fast],
                    (1, 0): ["1 - p", "p"],
                    (1, 1): ["1 - q", "q"],
                },
            ),
        ],
    )
    return Question(
        r"""
        Better brakes ($B{=}1$) change the probability of a crash ($C{=}1$) at any given speed, but
        they also tempt a driver to speed ($S{=}1$). An insurer finds that crashes are exactly as
        frequent with the better brakes as without them, and concludes that the brakes have no
        effect.

        Show that this conclusion does not follow. Choose the entries $p$ and $q$ in the CPD of $C$
        so that $B \perp C$, even though the graph has an arrow from $B$ to $C$. All probabilities
        must be positive, and speeding must still increase the risk when the car has the better
        brakes: $p < q$.
        """,
        Values(model, ["B _|_ C", "p < q"], positive=True),
        show=model,
        hints=[
            "Sum out $S$ to find the probability of a crash without the better brakes.",
            """
            Do the same with the better brakes, and set the two probabilities equal. This gives one
            equation in two unknowns.
            """,
        ],
        solution=f"p = {p}; q = {q}",
        worked=rf"""
        Summing out $S$ gives

        $$P(C{{=}}1 \mid B{{=}}0) = {latex(1 - low)} \cdot {latex(calm)} + {latex(low)} \cdot
        {latex(fast)} = {latex(rate)},$$

        $$P(C{{=}}1 \mid B{{=}}1) = {latex(1 - high)} p + {latex(high)} q.$$

        The independence $B \perp C$ holds exactly when these are equal. Try $q = p + {gap}$. The
        equation becomes $p + {high * gap} = {rate}$, so $p = {p}$ and $q = {q}$. The brakes lower
        the risk from ${calm}$ to ${p}$ at normal speed, and from ${fast}$ to ${q}$ when speeding.
        The extra speeding cancels this gain exactly.

        The distribution factorizes over the graph, but is not faithful to it. All such pairs
        $(p, q)$ lie on one line in the unit square. A line has zero area, so for a pair chosen
        uniformly at random, the two effects cancel with probability 0.
        """,
        mistakes=[
            Mistake(
                f"p = {calm}; q = {fast}",
                "That switches off the direct arrow, and leaves the other path at work.",
            ),
            Mistake(
                f"p = {rate}; q = {rate}",
                "The paths must cancel while speed still matters, not because it is ignored.",
            ),
        ],
    )
