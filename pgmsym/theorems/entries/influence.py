"""Causes that act separately: the noisy-or, and linear Gaussians."""

from itertools import combinations

from pgmsym import models
from pgmsym.examples import cancelling_gaussian, noisy_or_causes
from pgmsym.examples.networks import coin
from pgmsym.models import BayesianNetwork, DeterministicCPD, LinearGaussianCPD, TableCPD
from pgmsym.models.networks.assembly import graph_of
from pgmsym.notation import Graph, Independence
from pgmsym.theorems.engine import Fails, ForAll, Holds, call, entry, text
from pgmsym.theorems.engine.families import sizes, with_states
from pgmsym.theorems.engine.operators import series
from pgmsym.theorems.entries.vocabulary import K, N, S, bn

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


def any_normal(n: int) -> models.GaussianMarkovNetwork:
    """Normal variables X1, ..., Xn, with a symbol in every entry of the precision matrix."""
    names = [f"X{i}" for i in range(1, n + 1)]
    return models.GaussianMarkovNetwork(Graph(lines=combinations(names, 2)))


def zeros_and_independences(n: int) -> list[str]:
    """For each pair: its precision is 0 if and only if it is independent given all the others."""
    names = [f"X{i}" for i in range(1, n + 1)]
    return [
        f"k({a},{b}) = 0 <=> {Independence(a, b, set(names) - {a, b})}"
        for a, b in combinations(names, 2)
    ]


THREE_NORMALS = call(models.GaussianNetwork, "X -> Y -> Z <- X")
COMPLETE = "Every normal distribution with a density is a Gaussian network on a complete DAG."
ONE_CAUSE = "H -> A; H -> B; H -> C; H -> D"
TETRADS = [f"Cov(A, B) Cov(C, D) = Cov(A, {x}) Cov(B, {y})" for x, y in ("CD", "DC")]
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
    entry(
        "composition-gaussian",
        r"""
        Let $X$, $Y$ and $Z$ be jointly normal, with a density. If $X \perp Y$ and $X \perp Z$, then
        $X \perp Y, Z$.
        """,
        Holds("X _|_ Y, Z", THREE_NORMALS, ["X _|_ Y", "X _|_ Z"]),
        sharpness=Fails("X _|_ Y, Z", None, ["X _|_ Y", "X _|_ Z"], note="Take bits instead."),
        informal=COMPLETE,
    ),
    entry(
        "weak-transitivity-gaussian",
        r"""
        Let $X$, $Y$ and $Z$ be jointly normal, with a density. If $X \perp Y$ and
        $X \perp Y \mid Z$, then $X \perp Z$ or $Y \perp Z$.
        """,
        Holds("X _|_ Z or Y _|_ Z", THREE_NORMALS, ["X _|_ Y", "X _|_ Y | Z"]),
        sharpness=Fails(
            "X _|_ Z, W or Y _|_ Z, W",
            call(models.GaussianNetwork, "X -> Z; Y -> W"),
            ["X _|_ Y", "X _|_ Y | Z, W"],
            note="Z must be a single variable. Put the pair Z, W in its place.",
        ),
        informal=COMPLETE,
    ),
    entry(
        "precision-zeros",
        r"""
        Let $X_1, \dots, X_n$ be jointly normal, with a density and the precision matrix $K$. For
        $i \ne j$, we have $K_{ij} = 0$ if and only if $X_i$ and $X_j$ are independent given all the
        other variables.
        """,
        ForAll(
            N,
            sizes("2 to {} normal variables, with any precision matrix", 4, "more variables"),
            ForAll(S, call(zeros_and_independences, N), Holds(S, call(any_normal, N))),
        ),
        sharpness=Fails(
            "A _|_ C",
            call(models.GaussianMarkovNetwork, "A -- B -- C"),
            note="The others must be given. In this chain, the precision of A and C is 0.",
        ),
    ),
    entry(
        "tetrad-constraints",
        r"""
        In a Gaussian network, let $H$ be the only parent of each of $A$, $B$, $C$ and $D$, and let
        there be no other node. Write $s_{AB}$ for the covariance of $A$ and $B$, and so on. Then

        $$s_{AB}\, s_{CD} = s_{AC}\, s_{BD} = s_{AD}\, s_{BC}.$$
        """,
        Holds(TETRADS, call(models.GaussianNetwork, ONE_CAUSE)),
        sharpness=Fails(
            TETRADS[0],
            call(models.GaussianNetwork, f"{ONE_CAUSE}; A -> B"),
            note="Add an arrow from A to B.",
        ),
    ),
)
