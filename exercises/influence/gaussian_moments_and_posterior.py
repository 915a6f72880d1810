"""Compute moments and a posterior in a linear Gaussian network."""

from fractions import Fraction
from random import Random

from pgmsym import GaussianNetwork, LinearGaussianCPD
from pgmsym.grading import Mistake, Question, Table, exercise

from ..typeset import latex
from .linear_equations import bracket, linear_sum, signed


@exercise("Forwards and backwards in a Gaussian", stars=2)
def gaussian_moments_and_posterior(random: Random) -> Question | None:
    a, b, c = (random.choice([-2, -1, 1, 2]) for _ in range(3))
    m, shift, vx, vy, vz = (random.randint(1, 3) for _ in range(5))
    total = a * b + c
    mean, variance = total * m + b * shift, total**2 * vx + b**2 * vy + vz
    covariance, surprise = total * vx, random.choice([-3, -2, 2, 3])
    if total == 0 or variance > 30:
        return None
    seen, gain = mean + surprise, Fraction(covariance, variance)
    cpds = [
        LinearGaussianCPD("X", [], [], m, vx),
        LinearGaussianCPD("Y", "X", [a], shift, vy),
        LinearGaussianCPD("Z", ["X", "Y"], [c, b], 0, vz),
    ]
    network = GaussianNetwork("X -> Y -> Z <- X", cpds)
    after = network.prob(f"X | Z={seen}")
    labels = ["E[Z]", "Var(Z)", "Cov(X, Z)", f"E[X | Z={seen}]", f"Var(X | Z={seen})"]
    moments = [network.mean[2], network.covariance[2, 2], network.covariance[0, 2]]
    key = dict(zip(labels, [*moments, after.mean[0], after.covariance[0, 0]], strict=True))
    apart = c**2 * vx + b**2 * (a**2 * vx + vy) + vz
    bad = Fraction(covariance, apart)
    return Question(
        rf"""
        Consider the linear Gaussian network

        $$X = {m} + U,$$

        $$Y = {signed(f"{shift} + {linear_sum((a, 'X'))}")} + V,$$

        $$Z = {linear_sum((c, "X"), (b, "Y"))} + W,$$

        where the noise terms $U$, $V$ and $W$ are independent and normal, with mean 0 and variances
        {vx}, {vy} and {vz}, respectively.

        Find $\mathrm{{E}}[Z]$, $\mathrm{{Var}}(Z)$ and $\mathrm{{Cov}}(X, Z)$. Then find the
        conditional mean and variance of $X$ given $Z = {seen}$, when $Y$ is not observed.
        """,
        Table(key),
        show=network.graph,
        hints=[
            "By substitution, write $Z$ as a constant plus a linear combination of $U$, $V$ and "
            "$W$.",
            "The variables $X$ and $Z$ are jointly normal. Find the number $k$ for which "
            "$X - kZ$ is uncorrelated with $Z$, and hence independent of it. Observing $Z$ does "
            "not change the distribution of $X - kZ$.",
        ],
        solution=key,
        worked=rf"""
        Substituting for $X$ and $Y$ gives

        $$Z = {signed(f"{mean} + {linear_sum((total, 'U'), (b, 'V'))}")} + W.$$

        The coefficient of $U$ is a sum over the two paths from $X$ to $Z$. The noise terms have
        mean 0, so $\mathrm{{E}}[Z] = {mean}$. They are independent, and $X$ and $Z$ share only $U$,
        so

        $$\mathrm{{Var}}(Z) = {total**2} \cdot {vx} + {b**2} \cdot {vy} + {vz} = {variance},$$

        $$\mathrm{{Cov}}(X, Z) = {total} \cdot {vx} = {covariance}.$$

        Let $k = \mathrm{{Cov}}(X, Z) / \mathrm{{Var}}(Z) = {gain}$. Then $X - kZ$ is independent of
        $Z$. The observed value of $Z$ differs from its mean by ${surprise}$. So the mean of $X$
        shifts by $k$ times this difference, and its variance decreases by
        $k \, \mathrm{{Cov}}(X, Z)$:

        $$\mathrm{{E}}[X \mid Z = {seen}] = {m} + {bracket(gain)} \cdot {bracket(surprise)} =
        {latex(m + gain * surprise)},$$

        $$\mathrm{{Var}}(X \mid Z = {seen}) = {vx} - {latex(gain * covariance)} =
        {latex(vx - gain * covariance)}.$$

        The conditional variance does not depend on the observed value of $Z$.
        """,
        mistakes=[
            Mistake(
                key
                | {
                    labels[1]: apart,
                    labels[3]: m + bad * surprise,
                    labels[4]: vx - bad * covariance,
                },
                "The two parents are correlated, so their variances do not simply add.",
            ),
            Mistake(
                key | {labels[4]: vx},
                "An observation does more than move the mean. It also removes some uncertainty.",
            ),
        ],
    )
