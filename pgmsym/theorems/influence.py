"""Causes that act separately: the noisy-or, and linear Gaussians."""

from collections.abc import Iterator
from itertools import product

from pgmsym.checking import Status
from pgmsym.examples import cancelling_gaussian, noisy_or_causes
from pgmsym.examples.networks import coin
from pgmsym.models import (
    BayesianNetwork,
    DeterministicCPD,
    GaussianNetwork,
    LinearGaussianCPD,
    NoisyOrCPD,
    TableCPD,
)
from pgmsym.models.networks.assembly import graph_of
from pgmsym.notation import Graph, Independence
from pgmsym.theorems.theorem import Case, Theorem, only, sizes

REFUTED = Status.REFUTED
EXPLAINED = "P(A=1 | C=1, B=1) <= P(A=1 | C=1)"


def _gates(k: int) -> Iterator[Case]:
    causes = [f"X{i}" for i in range(1, k + 1)]
    cpds = [TableCPD(f"Z{x}", x, {0: [1, 0], 1: coin(x.lower())}) for x in causes]
    gates = ["Leak", *(cpd.child for cpd in cpds)]
    every = [*cpds, TableCPD("Leak", [], coin("leak")), DeterministicCPD("Y", gates, max)]
    by_gates = BayesianNetwork(graph_of(every), cpds=every)
    whole = NoisyOrCPD("Y", causes, [x.lower() for x in causes], "leak")
    for model in (by_gates, BayesianNetwork(Graph(arrows=product(causes, "Y")), cpds=[whole])):
        off = "*".join(f"(1 - {x.lower()}*{x})" for x in causes)
        yield Case(f"P(Y=0 | {', '.join(causes)}) = (1 - leak)*{off}", model)


def _explaining_away() -> Iterator[Case]:
    fair = [TableCPD(name, [], coin("1/2")) for name in "AB"]
    either = BayesianNetwork("A -> C <- B", cpds=[*fair, DeterministicCPD("C", ["A", "B"], max)])
    yield Case("P(A=1 | C=1) = 2/3", either)
    yield Case("P(A=1 | C=1, B=1) = 1/2", either)
    yield Case(EXPLAINED, noisy_or_causes())
    yield Case("A _|_ B | C=0", noisy_or_causes())
    yield Case("A _|_ B | C=1", noisy_or_causes(), predicted=REFUTED)
    # They are independent given C=1 just when this determinant is 0.
    cross = "P(A=0, B=1, C=1) P(A=1, B=0, C=1) - P(A=0, B=0, C=1) P(A=1, B=1, C=1)"
    yield Case(f"{cross} = (1 - leak)*a*b * P(A=0) P(A=1) P(B=0) P(B=1)", noisy_or_causes())


def _cancellation() -> Iterator[Case]:
    y = LinearGaussianCPD("Y", "X", ["a"], intercept="c", variance="u")
    z = LinearGaussianCPD("Z", ["X", "Y"], ["-a*b", "b"], intercept="d", variance="w")
    yield Case(Independence("X", "Z"), GaussianNetwork("X -> Y -> Z <- X", [y, z]))


THEOREMS = (
    Theorem(
        "noisy-or-gates",
        r"""
        Let $X_1, \dots, X_k$ be bits. Give each a gate $Z_i$, which is 0 if $X_i = 0$, and
        otherwise is 1 with probability $\lambda_i$. Let the leak $Z_0$ be 1 with probability
        $\lambda_0$. Let all these act independently, and let $Y = 1$ if and only if some $Z_i$ is
        1. Then $Y$ has the noisy-or CPD:

        $$P(Y{=}0 \mid x) = (1 - \lambda_0) \prod_{i=1}^k (1 - \lambda_i)^{x_i}.$$
        """,
        _gates,
        sizes("2 to {} binary causes, with any strengths", 4, ("other numbers of causes",)),
    ),
    Theorem(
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
        _explaining_away,
        sharpness=only(
            Case(
                EXPLAINED,
                BayesianNetwork("A -> C <- B"),
                predicted=REFUTED,
                note="With other CPDs than a noisy-or, one cause may make the other more likely.",
            )
        ),
        covers="The independence and the inequality were proved for every noisy-or of two binary "
        "causes. For the dependence, the run checked one example, and a formula that is 0 "
        "just when the causes are independent given C=1.",
        unchecked=("that this formula is not 0 under the stated conditions",),
    ),
    Theorem(
        "gaussian-cancellation",
        r"""
        Let $X$, $U$ and $W$ be independent and normal, where $U$ and $W$ have mean 0 and variances
        $u$ and $w$. Take the Gaussian network in which

        $$Y = c + aX + U,$$

        $$Z = d + bY - abX + W.$$

        Then $X \perp Z$, whatever the mean $m(X)$, the variance $v(X)$ and the other numbers are.
        """,
        _cancellation,
        sharpness=only(
            Case(
                "X _|_ Z | Y",
                cancelling_gaussian(),
                predicted=REFUTED,
                note="The two effects no longer cancel once Y is given.",
            )
        ),
    ),
)
