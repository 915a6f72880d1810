"""Log-linear models, and learning them."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, product
from math import exp
from typing import Any

import sympy

from pgmsym import learning
from pgmsym.analysis import logistic_form, partition_function
from pgmsym.checking import Status
from pgmsym.examples import naive_bayes, naive_markov, naive_markov_crf
from pgmsym.models import Dataset, Feature, LogLinearModel, Model, rbm
from pgmsym.models.core.entries import Entry
from pgmsym.theorems.theorem import AnyCase, Case, Fact, Family, Theorem, relation, sizes

MOST_FEATURES = 10
ANY_FEATURES = sizes(
    "one variable with 2 to {} states, any two real features and any weights",
    4,
    ("more outcomes", "more features"),
)
ONE_ROW = "Take one bit Y, with the feature y and the weight w, and the single row of data Y=1."
CELLS = list(product((0, 1), repeat=2))
FEATURE_SETS = (("A",), ("A", "B"), ("A", "1 - A"), ("A", "B", "A*B"), ("A", "1 - A", "A*B"))


def _feature_counts(nodes: int) -> Sequence[int]:
    return range(1, MOST_FEATURES + 1)


def _describe(counts: Sequence[int]) -> str:
    return f"{min(counts)} to {max(counts)} binary features, with any real weights"


def _logistic(k: int) -> Iterator[Case]:
    features = ", ".join(f"X{i}" for i in range(1, k + 1))
    score = " + ".join(f"w{i}*X{i}" for i in range(1, k + 1))
    for model in (naive_markov(k), naive_markov_crf(k)):
        yield Case(f"P(Y=1 | {features}) = sigmoid(w0 + {score})", model)


def _derived(model: Model, child: str, parents: list[str]) -> Case:
    """The kernel confirms the weights that were worked out."""
    cpd: Any = logistic_form(model, child, parents)
    score = cpd.bias + sympy.Add(*(w * sympy.Symbol(v) for v, w in cpd.weights.items()))
    claim = relation(f"logit(P({child}=1 | {', '.join(parents)}))", "=", score)
    return Case(claim, model, positive=True)


def _machine(n: int) -> Iterator[Case]:
    model, visible = rbm(n, 2), [f"V{i}" for i in range(1, n + 1)]
    yield Case(f"H1 _|_ H2 | {', '.join(visible)}", model)
    yield _derived(model, "H1", visible)
    yield _derived(model, "V1", ["H1", "H2"])


def general(n: int) -> LogLinearModel:
    """Each value of the features f and g is a symbol. Their weights are u and w."""
    features = [Feature("X", {x: f"{name}{x}" for x in range(n)}) for name in "fg"]
    return LogLinearModel(features, ["u", "w"], {"X": n})


def _log_probability(n: int) -> Iterator[Case]:
    total = " + ".join(f"exp(u*f{x} + w*g{x})" for x in range(n))
    for x in range(n):
        yield Case(f"log(P(X={x})) = u*f{x} + w*g{x} - log({total})", general(n))


def _minus_z() -> Iterator[Case]:
    model = LogLinearModel(["Y"], [0])
    z = partition_function(model)
    yield Case(
        relation("log(P(Y=1))", "=", -z),
        model,
        note=f"Take one bit Y, with the feature y and the weight 0. Then both scores are 0, and "
        f"Z = {z}. The claim would make the log-probability 0 - Z.",
        shown=[f"In fact Y is a fair coin: P(Y=1) = {model.prob('Y=1')}."],
        moral="It is log Z that must be subtracted.",
    )


def _mean(n: int, *names: str) -> str:
    terms = ("*".join([f"P(X={x})", *(f"{name}{x}" for name in names)]) for x in range(n))
    return f"({' + '.join(terms)})"


def _gradient(n: int) -> Iterator[Case]:
    """The log-likelihood is a sum over rows, so one row of each kind is enough."""
    model = general(n)
    for x in range(n):
        slopes = dict(zip(model.symbols, learning.gradient(model, [{"X": x}]), strict=True))
        for weight, name in (("u", "f"), ("w", "g")):
            yield Case(relation(slopes[weight], "=", f"{name}{x} - {_mean(n, name)}"), model)


def _curvature(n: int) -> Iterator[Case]:
    model = general(n)
    total = learning.log_likelihood(model, [{"X": 0}])
    for w, g in (("u", "f"), ("w", "g")):
        f, second = "f", total.diff(model.symbols["u"], model.symbols[w])
        yield Case(relation(second, "=", f"{_mean(n, f)}*{_mean(n, g)} - {_mean(n, f, g)}"), model)
    # Any mixture of features is a feature, so the sign of one variance settles every direction.
    pairs = (f"P(X={x})*P(X={y})*(f{x} - f{y})**2" for x, y in combinations(range(n), 2))
    squares = " + ".join(pairs)
    yield Case(f"{_mean(n, 'f', 'f')} - {_mean(n, 'f')}**2 = {squares}", model)


def _maxima(features: tuple[str, ...]) -> Iterator[Fact]:
    """Either exhibit settles both sides: a maximum, which is positive and has the data's mean, or a
    direction along which the likelihood rises and every positive distribution falls short."""
    model = LogLinearModel(features, states={"A": 2, "B": 2})
    values = sympy.Matrix(
        [
            [-model.energy(dict(zip("AB", c, strict=True))).diff(w) for w in model.weights]
            for c in CELLS
        ]
    )
    one_only = values.row_join(sympy.ones(4, 1)).rank() > len(features)
    for seen in (each for size in range(1, 5) for each in combinations(range(4), size)):
        data = Dataset(["A", "B"], [CELLS[i] for i in seen])
        found, mean = (
            learning.fit(model, data),
            sympy.ones(1, len(seen)) * values[seen, :] / len(seen),
        )
        shown = _is_maximum(found, values, mean, one_only) or _rises(found, values, seen)
        yield Fact(f"both conditions hold for {features} and the rows {[*data.counts]}", shown)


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


def _rises(found: learning.Fit, values: Any, seen: tuple[int, ...]) -> bool:
    scores = list(values * _direction(found, values.cols))
    return not found.exists and all(scores[i] == max(scores) > min(scores) for i in seen)


def _concave(member: Any) -> Iterator[AnyCase]:
    return _curvature(member) if isinstance(member, int) else _maxima(member)


def _one_row(order: int) -> tuple[LogLinearModel, Entry, list[str]]:
    """A derivative of the log-likelihood of the row Y=1, and a sentence on that function."""
    model = LogLinearModel(["Y"], ["w"])
    total = learning.log_likelihood(model, ["Y=1"])
    name = "slope" if order == 1 else "second derivative"
    said = f"The log-likelihood is {total}, and its {name} is the left side below."
    return model, sympy.factor(total.diff(model.weights[0], order)), [said]


def _convex() -> Iterator[Case]:
    model, bend, shown = _one_row(2)
    yield Case(
        relation(bend, ">=", "0"),
        model,
        note=ONE_ROW,
        shown=shown,
        moral="A convex function has no negative second derivative.",
    )


def _always_a_maximum() -> Iterator[Case]:
    model, slope, shown = _one_row(1)
    yield Case(
        relation(slope, ">", "0"),
        model,
        predicted=Status.REFUTED,
        note=ONE_ROW,
        shown=shown,
        moral="So a larger weight is always better, and none is the best.",
    )


def _one_maximum() -> Iterator[Case]:
    likelihood, features = "P(Y=0) P(Y=1)", ["Y=0", "Y=1"]
    yield Case(f"{likelihood} <= 1/4", LogLinearModel(features))
    yield Case(
        f"{likelihood} = 1/4",
        LogLinearModel(features, ["w", "w"]),
        predicted=Status.REFUTED,
        note="Give one bit Y two features, the indicators of Y=0 and of Y=1, and let the data be "
        "one row of each kind.",
        shown=[f"The likelihood is {likelihood}, which is at most 1/4. Let both weights be w."],
        moral="So every pair of equal weights is a maximum.",
    )


THEOREMS = (
    Theorem(
        "log-linear-log-probability",
        r"""
        Take a log-linear model with features $f$, weights $\theta$ and partition function
        $Z(\theta)$. Then for every outcome $x$,

        $$\log p_{\theta}(x) = \theta \cdot f(x) - \log Z(\theta).$$
        """,
        _log_probability,
        ANY_FEATURES,
    ),
    Theorem(
        "log-probability-minus-z",
        r"""
        Take a log-linear model with features $f$, weights $\theta$ and partition function
        $Z(\theta)$. Then for every outcome $x$,

        $$\log p_{\theta}(x) = \theta \cdot f(x) - Z(\theta).$$
        """,
        _minus_z,
        true=False,
    ),
    Theorem(
        "log-likelihood-gradient",
        r"""
        Take a log-linear model with features $f_k$ and weights $\theta_k$, and write $E_{\theta}$
        for a mean in the model. Then

        $$\frac{\partial \log Z}{\partial \theta_k} = E_{\theta}[f_k].$$

        So if $f_k$ has the mean $\bar{f}_k$ in $N$ rows of data, their log-likelihood $\ell$ has

        $$\frac{\partial \ell}{\partial \theta_k} = N (\bar{f}_k - E_{\theta}[f_k]).$$
        """,
        _gradient,
        ANY_FEATURES,
        unchecked=("data of several rows",),
    ),
    Theorem(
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
        _concave,
        Family(
            lambda nodes: [*ANY_FEATURES.members(nodes), *FEATURE_SETS],
            lambda members: (
                f"{ANY_FEATURES.describe([x for x in members if isinstance(x, int)])}; and for the "
                f"maximum, on each set of rows of two binary variables, with the features "
                + " or ".join(f"({', '.join(each)})" for each in FEATURE_SETS).replace("*", "")
            ),
            beyond=(*ANY_FEATURES.beyond, "the claims about the maximum in other models"),
        ),
    ),
    Theorem(
        "log-likelihood-convex",
        r"""
        In a log-linear model, the log-likelihood $\ell(\theta)$ is a convex function of the
        weights.
        """,
        _convex,
        true=False,
    ),
    Theorem(
        "likelihood-has-a-maximum",
        r"For any log-linear model and any data, some weights $\theta$ maximize the likelihood.",
        _always_a_maximum,
        true=False,
    ),
    Theorem(
        "likelihood-maximum-unique",
        r"""
        For any log-linear model and any data, at most one choice of the weights $\theta$ maximizes
        the likelihood.
        """,
        _one_maximum,
        true=False,
    ),
    Theorem(
        "ex-naive-markov-logistic",
        r"""
        Let $Y$ and $X_1, \dots, X_k$ take the states 0 and 1. Take the potential $\exp(w_0 y)$, and
        a potential $\exp(w_i x_i y)$ for each $i$. Then both in their Markov network, and in their
        CRF with the inputs $X_i$,

        $$P(Y{=}1 \mid x) = \operatorname{sigmoid}(w_0 + \sum_i w_i x_i).$$
        """,
        _logistic,
        Family(_feature_counts, _describe, beyond=("more features",)),
    ),
    Theorem(
        "naive-bayes-logistic",
        r"""
        Take a positive naive Bayes model whose class $Y$ and features $X_1, \dots, X_k$ have the
        states 0 and 1. Then the log odds of $Y = 1$ given $x$ are $w_0 + \sum_i w_i x_i$. The
        weights are

        $$w_i = \log \frac{r_i(1)}{r_i(0)},$$

        $$w_0 = \log \frac{p(Y{=}1)}{p(Y{=}0)} + \sum_i \log r_i(0),$$

        where $r_i(x)$ is the ratio of $p(X_i{=}x \mid Y{=}1)$ to $p(X_i{=}x \mid Y{=}0)$.
        """,
        lambda k: [_derived(naive_bayes(k), "Y", [f"X{i}" for i in range(1, k + 1)])],
        sizes("2 to {} binary features", 4, ("other numbers of features",)),
        covers="The run worked out weights of its own, and proved that they give the log odds.",
        unchecked=("these formulas for the weights",),
    ),
    Theorem(
        "rbm-conditionals",
        r"""
        Take a restricted Boltzmann machine, with visible units $V_i$ and hidden units $H_j$ that
        are 0 or 1. Its distribution is positive, and has the score

        $$\sum_i a_i v_i + \sum_j b_j h_j + \sum_{i, j} W_{ij} v_i h_j.$$

        Then the hidden units are independent given the visible ones, and

        $$P(H_j{=}1 \mid v) = \operatorname{sigmoid}(b_j + \sum_i W_{ij} v_i).$$

        The same holds with the two layers exchanged.
        """,
        _machine,
        sizes(
            "two hidden units and 2 to {} visible ones, all binary", 4, ("other numbers of units",)
        ),
        covers="The run proved that the hidden units are independent, and that one unit of each "
        "layer has linear log odds.",
        unchecked=("the formula for those log odds", "the independence of the visible units"),
    ),
)
