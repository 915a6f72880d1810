"""Causes that act separately: the noisy-or, and linear Gaussians."""

from pgmsym import models
from pgmsym.examples import cancelling_gaussian, noisy_or_causes
from pgmsym.examples.networks import coin
from pgmsym.models import BayesianNetwork, DeterministicCPD, LinearGaussianCPD, TableCPD
from pgmsym.models.networks.assembly import graph_of
from pgmsym.theorems.engine import Fails, ForAll, Holds, call, entry, text
from pgmsym.theorems.engine.families import sizes, with_states
from pgmsym.theorems.engine.operators import series
from pgmsym.theorems.entries.vocabulary import K, bn

EXPLAINED = "P(A=1 | C=1, B=1) <= P(A=1 | C=1)"
ACTING = ["a > 0", "b > 0", "leak < 1", *(f"P({v}={x}) > 0" for v in "AB" for x in (0, 1))]


def circuit(k: int) -> BayesianNetwork:
    """Each cause Xi opens its gate with the chance xi. Y is the or of the gates and the leak."""
    cpds = [TableCPD(f"Z{i}", f"X{i}", {0: [1, 0], 1: coin(f"x{i}")}) for i in range(1, k + 1)]
    gates = ["Leak", *(cpd.child for cpd in cpds)]
    every = [*cpds, TableCPD("Leak", [], coin("leak")), DeterministicCPD("Y", gates, max)]
    return BayesianNetwork(graph_of(every), cpds=every)


def noisy_or(k: int) -> BayesianNetwork:
    """Y has one noisy-or CPD, in which the cause Xi has the strength xi."""
    causes = [f"X{i}" for i in range(1, k + 1)]
    cpd = models.NoisyOrCPD("Y", causes, [x.lower() for x in causes], "leak")
    return BayesianNetwork(graph_of([cpd]), cpds=[cpd])


def or_of_fair_coins() -> BayesianNetwork:
    """A and B are fair coins, and C is their or."""
    fair = [TableCPD(name, [], coin("1/2")) for name in "AB"]
    return BayesianNetwork("A -> C <- B", cpds=[*fair, DeterministicCPD("C", ["A", "B"], max)])


def cancelling() -> models.GaussianNetwork:
    """Y = c + a X and Z = d + b Y - a b X, with noises of the variances u and w."""
    y = LinearGaussianCPD("Y", "X", ["a"], intercept="c", variance="u")
    z = LinearGaussianCPD("Z", ["X", "Y"], ["-a*b", "b"], intercept="d", variance="w")
    return models.GaussianNetwork("X -> Y -> Z <- X", [y, z])


CAUSES, ALL_FAIL = series("X{i}", ", ", K), series("(1 - x{i}*X{i})", "*", K)
OFF = text("P(Y=0 | {}) = (1 - leak)*{}", CAUSES, ALL_FAIL)

THEOREMS = (
    entry(
        "noisy-or-gates",
        r"""
        Let $X_1, \dots, X_k$ be bits. Give each a gate $Z_i$, which is 0 if $X_i = 0$, and
        otherwise is 1 with probability $\lambda_i$. Let the leak $Z_0$ be 1 with probability
        $\lambda_0$. Let all these act independently, and let $Y = 1$ if and only if some $Z_i$ is
        1. Then $Y$ has the noisy-or CPD:

        $$P(Y{=}0 \mid x) = (1 - \lambda_0) \prod_{i=1}^k (1 - \lambda_i)^{x_i}.$$
        """,
        ForAll(
            K,
            with_states(
                sizes("2 to {} binary causes, with any strengths", 4, "other numbers of causes")
            ),
            Holds(OFF, call(circuit, K)),
            Holds(OFF, call(noisy_or, K)),
        ),
    ),
    entry(
        "explaining-away",
        r"""
        Let $A$ and $B$ be independent bits, and let $C$ be a noisy-or of them. Then
        $A \perp B \mid C{=}0$, and wherever both sides are defined,

        $$P(A{=}1 \mid C{=}1, B{=}1) \le P(A{=}1 \mid C{=}1).$$

        If neither cause is constant, both strengths are positive and the leak is below 1, then $A$
        and $B$ are dependent given $C = 1$.

        For instance, if $A$ and $B$ are fair and $C$ is their plain or, the left side is $1/2$ and
        the right side is $2/3$.
        """,
        Holds(["A _|_ B | C=0", EXPLAINED], noisy_or_causes),
        Holds("not A _|_ B | C=1", noisy_or_causes, ACTING),
        Holds(["P(A=1 | C=1, B=1) = 1/2", "P(A=1 | C=1) = 2/3"], or_of_fair_coins),
        sharpness=Fails(
            EXPLAINED,
            bn("A -> C <- B"),
            note="With other CPDs than a noisy-or, one cause may make the other more likely.",
        ),
    ),
    entry(
        "gaussian-cancellation",
        r"""
        Let $X$, $U$ and $W$ be independent and normal, where $U$ and $W$ have mean 0 and variances
        $u$ and $w$. Take the Gaussian network in which

        $$Y = c + aX + U,$$

        $$Z = d + bY - abX + W.$$

        Then $X \perp Z$, whatever the mean $m(X)$, the variance $v(X)$ and the other numbers are.
        """,
        Holds("X _|_ Z", cancelling),
        sharpness=Fails(
            "X _|_ Z | Y",
            cancelling_gaussian,
            note="The two effects no longer cancel once Y is given.",
        ),
    ),
)
