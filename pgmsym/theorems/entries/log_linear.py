"""Log-linear models, and learning them."""

from fractions import Fraction
from itertools import combinations, product
from math import exp
from typing import Any

import sympy

from pgmsym import learning
from pgmsym.analysis import partition_function
from pgmsym.examples import naive_bayes, naive_markov, naive_markov_crf
from pgmsym.models import Dataset, Feature, LogLinearModel, rbm
from pgmsym.models.core.entries import Entry
from pgmsym.theorems.engine import Fails, ForAll, Holds, Implication, call, entry, text
from pgmsym.theorems.engine.families import fixed, sizes, with_states
from pgmsym.theorems.engine.operators import series
from pgmsym.theorems.engine.terms import Deferred
from pgmsym.theorems.entries.listings import subsets
from pgmsym.theorems.entries.vocabulary import C, K, N, X, fallacy

ANY_FEATURES = with_states(
    sizes(
        "one variable with 2 to {} states, any two real features and any weights",
        4,
        "more outcomes",
        "more features",
    )
)
LOWER_BOUND = "log(P(V)) >= sum(U, P(U | W=0) log(P(V, U) / P(U | W=0)))"
ONE_ROW = "Take one bit Y, with the feature y and the weight w, and the single row of data Y=1."
CELLS = list(product((0, 1), repeat=2))
FEATURE_SETS = (("A",), ("A", "B"), ("A", "1 - A"), ("A", "B", "A*B"), ("A", "1 - A", "A*B"))
SOME_FEATURES = fixed(
    FEATURE_SETS,
    "the features "
    + " or ".join(f"({', '.join(each)})" for each in FEATURE_SETS).replace("*", "")
    + " of two binary variables",
    "the claims about the maximum in other models",
)


def general(n: int) -> LogLinearModel:
    """X has the states 1 to n. The features f and g have symbolic values, and weights u and w."""
    states = range(1, n + 1)
    features = [Feature("X", {x: f"{name}{x}" for x in states}) for name in "fg"]
    return LogLinearModel(features, ["u", "w"], {"X": list(states)})


def slope(model: LogLinearModel, row: str, weight: str) -> Entry:
    """The gradient of the log-likelihood of one row, in one weight."""
    return dict(zip(model.symbols, learning.gradient(model, [row]), strict=True))[weight]


def derivative(model: LogLinearModel, row: str, *weights: str) -> Entry:
    """The log-likelihood of one row, differentiated by each of these weights in turn."""
    return learning.log_likelihood(model, [row]).diff(*(model.symbols[w] for w in weights))


def squared_gaps(n: int) -> str:
    """The sum over pairs of states x and y of P(X=x) P(X=y) (fx - fy)**2."""
    pairs = combinations(range(1, n + 1), 2)
    return " + ".join(f"P(X={x})*P(X={y})*(f{x} - f{y})**2" for x, y in pairs)


def maxima_are_as_stated(features: tuple[str, ...]) -> bool:
    """For each set of rows, there is an exact maximum with the data's means, unique just when no
    mixture of the features is constant, or else a direction in which the likelihood rises."""
    model = LogLinearModel(features, states={"A": 2, "B": 2})
    scores = (-model.energy(dict(zip("AB", cell, strict=True))) for cell in CELLS)
    values = sympy.Matrix([[score.diff(w) for w in model.weights] for score in scores])
    one_only = values.row_join(sympy.ones(4, 1)).rank() > len(features)
    for seen in map(sorted, subsets(range(4))[1:]):
        found = learning.fit(model, Dataset(["A", "B"], [CELLS[i] for i in seen]))
        mean = sympy.ones(1, len(seen)) * values[seen, :] / len(seen)
        if not (_is_maximum(found, values, mean, one_only) or _rises(found, values, seen)):
            return False
    return True


def _direction(found: learning.Fit, size: int) -> Any:
    own = found.direction or {}
    return sympy.Matrix([_fraction(own.get(f"w{i + 1}", 0)) for i in range(size)])


def _fraction(x: float) -> Fraction:
    return Fraction(x).limit_denominator(1000)


def _is_maximum(found: learning.Fit, values: Any, mean: Any, one_only: bool) -> bool:
    """The fit only suggests a distribution of fractions. It is in the model, and has the mean."""
    if not found.exists:
        return False
    scores = [exp(x) for x in values * sympy.Matrix([*found.weights.values()])]
    chances = [sympy.Rational(_fraction(x / sum(scores))) for x in scores]
    ties = values.row_join(sympy.ones(4, 1)).T.nullspace()
    inside = all(chances) and all(sympy.prod(map(pow, chances, tie)) == 1 for tie in ties)
    change = _direction(found, values.cols)
    another = any(change) and len(set(values * change)) == 1
    matches = sum(chances) == 1 and sympy.Matrix([chances]) * values == mean
    return inside and matches and found.unique == one_only != another


def _rises(found: learning.Fit, values: Any, seen: list[int]) -> bool:
    scores = list(values * _direction(found, values.cols))
    return not found.exists and all(scores[i] == max(scores) > min(scores) for i in seen)


def _mean(*features: str) -> Deferred:
    return text("({})", series("*".join(["P(X={i})", *(f + "{i}" for f in features)]), " + ", N))


def _is_slope(weight: str, feature: str) -> Deferred:
    return text("{} = {}{} - {}", call(slope, GENERAL, ROW, weight), feature, X, _mean(feature))


def _is_bend(weight: str, feature: str) -> Deferred:
    bend = call(derivative, GENERAL, "X=1", "u", weight)
    return text("{} = {}*{} - {}", bend, _mean("f"), _mean(feature), _mean("f", feature))


def _on_the_left(name: str) -> list[Deferred]:
    total = call(learning.log_likelihood, BIT, ["Y=1"])
    return [text("The log-likelihood is {}, and its {} is the left side below.", total, name)]


GENERAL, BIT = call(general, N), call(LogLinearModel, ["Y"], ["w"])
FAIR = call(LogLinearModel, ["Y"], [0])
OUTCOMES, ROW, BOTH_STATES = GENERAL.states.get("X"), text("X={}", X), ["Y=0", "Y=1"]
SLOPE = call(sympy.factor, call(derivative, BIT, "Y=1", "w"))
BEND = call(sympy.factor, call(derivative, BIT, "Y=1", "w", "w"))
TOTAL = series("exp(u*f{i} + w*g{i})", " + ", N)
LOG_PROBABILITY = text("log(P(X={0})) = u*f{0} + w*g{0} - log({1})", X, TOTAL)
GRADIENT = [_is_slope("u", "f"), _is_slope("w", "g")]
VARIANCE = text("{} - {}**2 = {}", _mean("f", "f"), _mean("f"), call(squared_gaps, N))
INPUTS = series("X{i}", ", ", K)
LOGISTIC = text("P(Y=1 | {}) = sigmoid(w0 + {})", INPUTS, series("w{i}*X{i}", " + ", K))
RATIO = "(P(X{{i}}={0} | Y=1) / P(X{{i}}={0} | Y=0))"
TERM = f"log{RATIO.format(0)} + X{{i}}*log({RATIO.format(1)} / {RATIO.format(0)})"
LOG_ODDS = text("logit(P(Y=1 | {})) = log(P(Y=1) / P(Y=0)) + {}", INPUTS, series(TERM, " + ", K))
VISIBLE, INTO_H1 = series("V{i}", ", ", N), series("W(V{i},H1)*V{i}", " + ", N)
CONDITIONALS = [
    text("H1 _|_ H2 | {}", VISIBLE),
    text("P(H1=1 | {}) = sigmoid(b(H1) + {})", VISIBLE, INTO_H1),
    "P(V1=1 | H1, H2) = sigmoid(b(V1) + W(V1,H1)*H1 + W(V1,H2)*H2)",
]
UNITS = with_states(
    sizes("2 to {} visible units and two hidden ones, all binary", 4, "other numbers of units")
)
UP_TO_TEN = fixed(range(1, 11), "1 to 10 binary features, with any real weights", "more features")
ROWS_ADD = "The log-likelihood of several rows is the sum of theirs."

THEOREMS = (
    entry(
        "log-linear-log-probability",
        r"""
        Take a log-linear model with features $f$, weights $\theta$ and partition function
        $Z(\theta)$. Then for every outcome $x$,

        $$\log p_{\theta}(x) = \theta \cdot f(x) - \log Z(\theta).$$
        """,
        ForAll(N, ANY_FEATURES, ForAll(X, OUTCOMES, Holds(LOG_PROBABILITY, GENERAL))),
    ),
    fallacy(
        "log-probability-minus-z",
        r"""
        Take a log-linear model with features $f$, weights $\theta$ and partition function
        $Z(\theta)$. Then for every outcome $x$,

        $$\log p_{\theta}(x) = \theta \cdot f(x) - Z(\theta).$$
        """,
        Holds(
            text("log(P(Y=1)) = -{}", call(partition_function, FAIR)),
            FAIR,
            note="Take one bit Y, with the feature y and the weight 0. Then both scores are 0, "
            "and Z = 2. The claim would make the log-probability 0 - Z.",
            shown=[text("In fact Y is a fair coin: P(Y=1) = {}.", FAIR.prob("Y=1"))],
            moral="It is log Z that must be subtracted.",
        ),
    ),
    entry(
        "log-likelihood-gradient",
        r"""
        Take a log-linear model with features $f_k$ and weights $\theta_k$, and write $E_{\theta}$
        for a mean in the model. Then

        $$\frac{\partial \log Z}{\partial \theta_k} = E_{\theta}[f_k].$$

        So if $f_k$ has the mean $\bar{f}_k$ in $N$ rows of data, their log-likelihood $\ell$ has

        $$\frac{\partial \ell}{\partial \theta_k} = N (\bar{f}_k - E_{\theta}[f_k]).$$
        """,
        ForAll(N, ANY_FEATURES, ForAll(X, OUTCOMES, Holds(GRADIENT, GENERAL))),
        informal=["The derivatives are sympy's.", ROWS_ADD],
    ),
    entry(
        "log-likelihood-concave",
        r"""
        Let $\ell(\theta)$ be the log-likelihood of $N$ rows of data, in a log-linear model with the
        features $f$. Then

        $$\frac{\partial^2 \ell}{\partial \theta_j\, \partial \theta_k} = -N\,
        \mathrm{Cov}_{\theta}(f_j, f_k),$$

        and so $\ell$ is concave. The weights that maximize it are exactly those at which each
        feature has the same mean in the model as in the data.

        Such weights exist if and only if some positive distribution gives the features those means.
        They are then unique if and only if there is no vector $v \ne 0$ for which $v \cdot f(x)$ is
        the same for all $x$.
        """,
        ForAll(N, ANY_FEATURES, Holds([_is_bend("u", "f"), _is_bend("w", "g"), VARIANCE], GENERAL)),
        ForAll(C, SOME_FEATURES, call(maxima_are_as_stated, C)),
        informal=[
            "The derivatives are sympy's.",
            ROWS_ADD,
            "Any mixture of features is a feature, so the sign of one variance gives concavity.",
        ],
    ),
    fallacy(
        "log-likelihood-convex",
        r"""
        In a log-linear model, the log-likelihood $\ell(\theta)$ is a convex function of the
        weights.
        """,
        Holds(text("{} >= 0", BEND), BIT, note=ONE_ROW, shown=_on_the_left("second derivative")),
        informal="A convex function has no negative second derivative.",
    ),
    fallacy(
        "likelihood-has-a-maximum",
        r"For any log-linear model and any data, some weights $\theta$ maximize the likelihood.",
        Fails(
            text("{} > 0", SLOPE),
            BIT,
            note=ONE_ROW,
            shown=_on_the_left("slope"),
            moral="So a larger weight is always better, and none is the best.",
        ),
        informal="At a maximum the slope would be 0.",
    ),
    fallacy(
        "likelihood-maximum-unique",
        r"""
        For any log-linear model and any data, at most one choice of the weights $\theta$ maximizes
        the likelihood.
        """,
        Implication(
            Holds("P(Y=0) P(Y=1) <= 1/4", call(LogLinearModel, BOTH_STATES)),
            Fails(
                "P(Y=0) P(Y=1) = 1/4",
                call(LogLinearModel, BOTH_STATES, ["w", "w"]),
                note="Give one bit Y two features, the indicators of Y=0 and of Y=1, and let the "
                "data be one row of each kind.",
                shown=[
                    "The likelihood is P(Y=0) P(Y=1), which is at most 1/4. Let both weights be w."
                ],
                moral="So every pair of equal weights is a maximum.",
            ),
        ),
        informal="If only one choice reached the bound, some pair of equal weights would miss it.",
    ),
    entry(
        "ex-naive-markov-logistic",
        r"""
        Let $Y$ and $X_1, \dots, X_k$ take the states 0 and 1. Take the potential $\exp(w_0 y)$, and
        a potential $\exp(w_i x_i y)$ for each $i$. Then both in their Markov network, and in their
        CRF with the inputs $X_i$,

        $$P(Y{=}1 \mid x) = \operatorname{sigmoid}(w_0 + \sum_i w_i x_i).$$
        """,
        ForAll(
            K,
            with_states(UP_TO_TEN),
            Holds(LOGISTIC, call(naive_markov, K)),
            Holds(LOGISTIC, call(naive_markov_crf, K)),
        ),
    ),
    entry(
        "naive-bayes-logistic",
        r"""
        Take a positive naive Bayes model whose class $Y$ and features $X_1, \dots, X_k$ have the
        states 0 and 1. Then the log odds of $Y = 1$ given $x$ are $w_0 + \sum_i w_i x_i$. The
        weights are

        $$w_i = \log \frac{r_i(1)}{r_i(0)},$$

        $$w_0 = \log \frac{p(Y{=}1)}{p(Y{=}0)} + \sum_i \log r_i(0),$$

        where $r_i(x)$ is the ratio of $p(X_i{=}x \mid Y{=}1)$ to $p(X_i{=}x \mid Y{=}0)$.
        """,
        ForAll(
            K,
            with_states(sizes("2 to {} binary features", 4, "other numbers of features")),
            Holds(LOG_ODDS, call(naive_bayes, K), positive=True),
        ),
    ),
    entry(
        "rbm-conditionals",
        r"""
        Take a restricted Boltzmann machine, with visible units $V_i$ and hidden units $H_j$ that
        are 0 or 1. Its distribution is positive, and has the score

        $$\sum_i a_i v_i + \sum_j b_j h_j + \sum_{i, j} W_{ij} v_i h_j.$$

        Then the hidden units are independent given the visible ones, and

        $$P(H_j{=}1 \mid v) = \operatorname{sigmoid}(b_j + \sum_i W_{ij} v_i).$$

        The same holds with the two layers exchanged.
        """,
        ForAll(N, UNITS, Holds(CONDITIONALS, call(rbm, N, 2))),
        unchecked="the independence of the visible units",
        informal="The units of a layer are alike, so one stands for all.",
    ),
    entry(
        "evidence-lower-bound",
        r"""
        Let $P$ be a positive distribution of visible variables $V$ and hidden variables $U$. For
        every $v$, and every positive distribution $q$ of $U$,

        $$\log p(v) \ge \sum_u q(u) \log \frac{p(v, u)}{q(u)}.$$

        The two sides are equal if $q(u) = p(u \mid v)$ for all $u$.
        """,
        Holds(LOWER_BOUND, positive=True),
        Holds("log(P(V)) = sum(U, P(U | V) log(P(V, U) / P(U | V)))", positive=True),
        informal="Every positive q is P(U | W=0) for some further variable W.",
    ),
)
