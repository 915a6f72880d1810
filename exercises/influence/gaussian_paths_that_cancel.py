"""Choose coefficients that make a linear Gaussian network unfaithful."""

from fractions import Fraction
from random import Random

from pgmsym import GaussianNetwork, LinearGaussianCPD
from pgmsym.grading import Mistake, Question, Values, exercise

from ..typeset import displayed, latex
from .linear_equations import bracket, linear_sum, signed


@exercise("Two edges that hide", stars=3)
def gaussian_paths_that_cancel(random: Random) -> Question | None:
    a, b, d = (random.choice([-3, -2, -1, 1, 2, 3]) for _ in range(3))
    vy, vz = random.sample([1, 2, 3, 4], 2)
    c = Fraction(a * vz, b * vy)
    total = c + a * b
    if c.denominator > 2 or abs(total * d) > 20:
        return None
    cpds = [
        LinearGaussianCPD("X", [], [], 0, 1),
        LinearGaussianCPD("Y", "X", [a], 0, vy),
        LinearGaussianCPD("Z", ["X", "Y"], ["s", b], 0, vz),
        LinearGaussianCPD("W", ["X", "Z"], ["t", d], 0, 1),
    ]
    network = GaussianNetwork("X -> Y -> Z -> W; Z <- X -> W", cpds)
    equations = [
        "X = N_1,",
        f"Y = {linear_sum((a, 'X'))} + N_2,",
        f"Z = {linear_sum(('s', 'X'), (b, 'Y'))} + N_3,",
        f"W = {linear_sum(('t', 'X'), (d, 'Z'))} + N_4,",
    ]
    residuals = {
        vy: linear_sum((1, "Y"), (-a, "X")),
        vz: linear_sum((1, "Z"), ("-s", "X"), (-b, "Y")),
    }
    squares = [rf"\frac{{({x})^2}}{{{v}}}" if v > 1 else f"({x})^2" for v, x in residuals.items()]
    return Question(
        rf"""
        Consider the linear Gaussian network

        {displayed(equations)}

        where the noise terms $N_1, \dots, N_4$ are independent and normal, with mean 0 and
        variances 1, {vy}, {vz} and 1, respectively.

        A structure-learning program deletes the edge between two variables whenever it finds that
        they are independent given some set. Find values of $s$ and $t$ that mislead it twice: both
        $X \perp Y \mid Z$ and $X \perp W$ must hold, even though $X$ is a parent of both $Y$ and
        $W$.
        """,
        Values(network, ["X _|_ Y | Z", "X _|_ W"]),
        show=network.graph,
        hints=[
            "Observing the collider $Z$ creates a second dependence between $X$ and $Y$, which "
            r"can cancel the effect of the edge $X \to Y$. Start with this condition, since it "
            "does not involve $t$.",
            "Write down the logarithm of the joint density of $X$, $Y$ and $Z$. Given $Z$, the "
            "variables $X$ and $Y$ are independent if and only if it has no term in $XY$.",
            "The covariance of $X$ and $W$ is a sum over the directed paths from $X$ to $W$.",
        ],
        solution={"s": c, "t": -d * total},
        worked=rf"""
        The variable $W$ is not observed, so it integrates out. Up to an additive constant, the
        log-density of $X$, $Y$ and $Z$ is $-1/2$ times

        $$X^2 + {squares[0]} + {squares[1]}.$$

        For fixed $Z$, this is the sum of a function of $X$ and a function of $Y$ if and only if the
        coefficient of $XY$ is 0. After dividing by 2, this condition reads

        $${signed(f"{latex(Fraction(-a, vy))} + {linear_sum((Fraction(b, vz), 's'))}")} = 0,$$

        so $s = {c}$. At this value, explaining away exactly cancels the effect of the edge
        $X \to Y$.

        Next, $X$ influences $Z$ both directly and through $Y$, and it influences $W$ both directly
        and through $Z$. Since $\mathrm{{Var}}(X) = 1$,

        $$\mathrm{{Cov}}(X, Z) = {latex(c)} + {bracket(a)} \cdot {bracket(b)} = {latex(total)},$$

        $$\mathrm{{Cov}}(X, W) = t + {bracket(d)} \cdot {bracket(total)}.$$

        Jointly normal variables are independent if and only if their covariance is 0, so
        $t = {-d * total}$.

        No coefficient is 0, yet the distribution has independences that the graph does not imply:
        it is unfaithful to the graph. Each of them holds only along a line in the $(s, t)$ plane,
        so with probability 1, values drawn at random would give neither.
        """,
        mistakes=[
            Mistake(
                {"s": -a * b, "t": 0},
                "Cancelling the paths into the collider makes it independent of the root. That is "
                "not the same as making its parents independent given it.",
            ),
            Mistake(
                {"s": c, "t": -d * c},
                "There are three directed paths from the root to the last node. Count them all.",
            ),
            Mistake(
                {"s": Fraction(a, b), "t": -d * (Fraction(a, b) + a * b)},
                "How strongly a collider links its parents depends on the noise variances too.",
            ),
        ],
    )
