"""Fit the weights of a log-linear model or a CRF to data, or to given means."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any

import numpy as np
from scipy import sparse
from scipy.optimize import minimize

from pgmsym.analysis import to_log_linear
from pgmsym.checking.statements import as_model
from pgmsym.errors import InputError, LimitError
from pgmsym.learning import existence
from pgmsym.learning.design import design_of
from pgmsym.learning.fits import Fit, along
from pgmsym.learning.likelihood import observed
from pgmsym.learning.objectives import Assignments, Flips, Inference, Seen
from pgmsym.learning.scaling import Scaled, scaled
from pgmsym.learning.stochastic import ascend
from pgmsym.logic.names import as_list
from pgmsym.models import CRF, LogLinearModel, MarkovNetwork, Model
from pgmsym.models.core.datasets import DataLike
from pgmsym.models.core.entries import read_entry
from pgmsym.models.core.features import FeatureLike
from pgmsym.models.core.model import kind_of, lowered
from pgmsym.models.core.states import StatesLike
from pgmsym.notation.graph import GraphLike
from pgmsym.notation.numbers import whole
from pgmsym.numeric.expressions import Array
from pgmsym.numeric.sampling import generator

METHODS = {
    "likelihood": "maximum likelihood",
    "pseudo": "maximum pseudo-likelihood",
    "stochastic": "stochastic maximum likelihood",
}
Objective = Callable[[Array], tuple[float, Array]]


@dataclass(frozen=True)
class Shape:
    """What is known of the objective before it is climbed."""

    exists: bool | None = None
    rising: Array | None = None
    flat: Array | None = None  # A row for each flat direction.


def fit(
    model: "Model | GraphLike",
    data: DataLike,
    method: str = "likelihood",
    *,
    prior: float | None = None,
    seed: int = 0,
    steps: int = 1000,
    chains: int = 200,
) -> Fit:
    """Fit the weights of a log-linear model to data, and say whether the maximum exists.

    With hidden variables, a maximum is only a local one.

    Parameters
    ----------
    model : LogLinearModel, MarkovNetwork, CRF, Graph or str
        Its symbols are fitted. A Markov network must have free potentials.
    data : Dataset, DataFrame, mapping of columns, or list of assignments
        The observations. A variable with no column is hidden.
    method : str
        ``"likelihood"`` uses exact inference. ``"pseudo"`` maximizes the probability of each
        variable given the others, and needs none. ``"stochastic"`` follows the likelihood's
        gradient, which it estimates from persistent Gibbs chains.
    prior : float, optional
        The standard deviation of a normal prior with mean 0 on each weight.
    seed : int
        For the chains, and for the starting point when variables are hidden.
    steps, chains : int
        How many of each the stochastic method takes.

    Returns
    -------
    Fit

    Raises
    ------
    InputError
        If the weights are not linear in the symbols, or the model is too wide for the method.

    Examples
    --------
    >>> found = fit(LogLinearModel(["A"], ["w"]), ["A=1", "A=1", "A=0"])
    >>> round(found.weights["w"], 6), found.exists, found.unique
    (0.693147, True, True)
    >>> fit(LogLinearModel(["A"], ["w"]), ["A=1"]).exists
    False
    """
    if not isinstance(method, str) or method not in METHODS:
        raise InputError(f"method must be one of {', '.join(METHODS)}, not {method!r}.")
    if prior is not None and not (isinstance(prior, Real) and 1e-100 < prior < 1e100):
        raise InputError(f"prior is a standard deviation, so a positive number, not {prior!r}.")
    own, network = _log_linear(model)
    plain, rows, random = design_of(network), observed(own, data), generator(seed)
    inputs, total = getattr(own, "inputs", ()), sum(count for _, count in rows)
    at = {v: {s: i for i, s in enumerate(states)} for v, states in network.states.items()}
    columns = {v: np.array([at[v][row[v]] for row, _ in rows]) for v in rows[0][0]}
    cases = Assignments(columns, np.array([count / total for _, count in rows]))
    hidden = len(columns) < len(plain.sizes)
    if hidden and method == "pseudo":
        raise InputError("Pseudo-likelihood needs a column for every variable.")
    pull = 0.0 if prior is None else 1 / (total * float(prior) ** 2)
    frame = scaled(plain, pull)
    design = frame.design
    # All weights 0 is a saddle when some variables are hidden.
    start = random.normal(0, 0.1 * hidden, len(design.names))
    title, value = METHODS[method] + " with a prior" * bool(pull), None
    try:
        flips = None if hidden else Flips(design, cases, tuple(v for v in at if v not in inputs))
        exact = Inference(design, cases.on(inputs)[0]) if method == "likelihood" else None
        shape = Shape(True, None, np.zeros((0, len(start)))) if pull and flips else Shape()
        if flips and not pull:
            shape = _pseudo(flips) if method == "pseudo" else _shape(flips, cases, inputs)
        if shape.rising is not None:
            return _report(title, own, frame, shape, None, None)
        if method == "stochastic":
            sizes = whole(steps, "steps", 2), whole(chains, "chains", 1)
            weights = ascend(design, cases, inputs, start, frame.pull, *sizes, random)
        else:
            climbed = (
                flips.value if flips and not exact else _likelihood(Seen(design, cases), exact)
            )
            weights, value = _climb(climbed, start, frame.pull)
    except LimitError as error:
        hint = ' Try method="pseudo" or "stochastic".' * (method == "likelihood" and not hidden)
        raise InputError(f"This cannot be fitted: {error}.{hint}") from None
    shape = replace(shape, exists=shape.exists or pull > 0 or None)
    found = _report(title, own, frame, shape, weights, value)
    if hidden:
        note = "With hidden variables this is at best a local maximum. Another seed may do better."
        unbounded = "" if pull else " Without a prior, weights may grow with no bound."
        return replace(found, note=note + unbounded)
    noisy = (method == "stochastic") * (
        " These weights only estimate it. If some outcomes are rare, or the chains mix slowly, "
        "they may stop far short: see whether more steps move them."
    )
    return replace(found, note=found.note + noisy)


def max_entropy(
    features: Iterable[FeatureLike], means: Sequence[Any], states: StatesLike = None
) -> Fit:
    """Find the maximum-entropy distribution in which each feature has a given mean.

    Parameters
    ----------
    features : list of Feature or str
        As `LogLinearModel` takes them.
    means : list
        A number for each feature.
    states : mapping, optional
        Each variable's labels, or a count k for 0 to k-1. A variable is binary by default.

    Returns
    -------
    Fit
        Its model is log-linear, and its value is minus the entropy.

    Examples
    --------
    >>> die = max_entropy(["X"], [4.5], states={"X": range(1, 7)})
    >>> round(float(die.model.prob("X=6")), 4)
    0.3475
    """
    model = LogLinearModel(features, None, states)
    wanted = [read_entry(x, {}, "the means") for x in as_list(means)]
    if len(wanted) != len(model.features) or not all(x.is_number for x in wanted):
        raise InputError(
            f"Give a number for the mean of each of the {len(model.features)} features."
        )
    design, by_name = design_of(model), dict(zip(map(str, model.weights), wanted, strict=True))
    if set(design.names) != by_name.keys() or not all(f.scope for f in model.features):
        raise InputError("Each feature must be numbers alone, on some variables, and not always 0.")
    frame = scaled(design, 0)
    given = np.array([float(by_name[name]) for name in design.names])
    design, target = frame.design, frame.basis.T @ (given - frame.shift)
    try:
        inference = Inference(design, Assignments({}, np.ones(1)))
        none = sparse.csr_array((0, len(target)))
        rising = existence.rising_likelihood(inference, sparse.csr_array(target[None]), none)
        shape = Shape(rising is None, rising, existence.flat(existence.interactions(inference)))
    except LimitError as error:
        raise InputError(f"This cannot be fitted: {error}.") from None
    if rising is not None:
        note = "No positive distribution has these means: they need zeros, or are impossible."
        return replace(_report("maximum entropy", model, frame, shape, None, None), note=note)

    def dual(weights: Array) -> tuple[float, Array]:
        log_z, chances = inference.moments(design.scores(weights))
        return float(weights @ target) - log_z, target - design.matrix.T @ chances

    return _report("maximum entropy", model, frame, shape, *_climb(dual, target * 0, frame.pull))


def _log_linear(model: "Model | GraphLike") -> tuple[Model, LogLinearModel]:
    own = as_model(model)
    network = own.network if isinstance(own, CRF) else own
    if isinstance(network, MarkovNetwork) and lowered(network).prefixes:
        network = to_log_linear(network)
    if not isinstance(network, LogLinearModel):
        raise InputError(
            "fit takes a log-linear model, a Markov network with free potentials, or a CRF on one "
            f"of those. This is {kind_of(own)} that is none."
        )
    return CRF(network, own.inputs) if isinstance(own, CRF) else network, network


def _likelihood(seen: Seen, inference: Any) -> Objective:
    def value(weights: Array) -> tuple[float, Array]:
        scores = inference.design.scores(weights)
        (own, met), (log_z, expected) = seen.moments(scores), inference.moments(scores)
        return own - log_z, inference.design.matrix.T @ (met - expected)

    return value


def _pseudo(flips: Flips) -> Shape:
    rising = existence.rising(-flips.matrix.sum(axis=0), flips.matrix)
    with suppress(LimitError):
        return Shape(rising is None, rising, existence.flat(flips.matrix))
    return Shape(rising is None, rising)


def _shape(flips: Flips, cases: Assignments, inputs: tuple[str, ...]) -> Shape:
    """If the pseudo-likelihood has one maximum, so has the likelihood. That needs no inference."""
    design, local, (given, which) = flips.design, _pseudo(flips), cases.on(inputs)
    if local.exists and local.flat is not None and not len(local.flat):
        return local
    shares = cases.shares / given.shares[which]
    averaging = sparse.csr_array((shares, (which, np.arange(len(which)))))
    means = averaging @ design.features(cases.columns)
    found = Shape()
    with suppress(LimitError):
        inference = Inference(design, given)
        rising = existence.rising_likelihood(inference, means, flips.matrix)
        found = Shape(rising is None, rising)
        found = replace(found, flat=existence.flat(existence.interactions(inference)))
    return found


def _climb(objective: Objective, start: Array, pull: Any) -> tuple[Array, float]:
    def loss(weights: Array) -> tuple[float, Array]:
        value, slope = objective(weights)
        return float(weights @ (pull @ weights)) / 2 - value, pull @ weights - slope

    options = {"ftol": 0, "gtol": 1e-10, "maxiter": 5000, "maxcor": 30}
    answer = minimize(loss, start, jac=True, method="L-BFGS-B", options=options)
    steepest = np.abs(answer.jac).max()
    if not steepest < 1e-5 * max(1, np.abs(loss(start)[1]).max()):
        raise InputError(
            f"The search stopped while the gradient was still {steepest:.1e}. Rescale the "
            "features, or add a prior."
        )
    return answer.x, objective(answer.x)[0]


def _report(
    title: str,
    model: Model,
    frame: Scaled,
    shape: Shape,
    weights: Array | None,
    value: float | None,
) -> Fit:
    design, weights = frame.design, None if weights is None else frame.basis @ weights
    if shape.flat is not None and len(shape.flat):
        shape = replace(shape, flat=np.linalg.qr(frame.basis @ shape.flat.T)[0].T)

    def named(x: Array) -> dict[str, float]:
        shares = np.round(x / np.abs(x).max(), 9)
        return {name: float(k) for name, k in zip(design.names, shares, strict=True) if k}

    unique, direction = None if shape.flat is None else not len(shape.flat), None
    note = "It is not known whether a maximum exists: the model is too wide to tell."
    if shape.rising is not None:
        unique, direction = None, named(frame.basis @ shape.rising)
        note = (
            f"No maximum exists: the objective keeps rising along ({along(direction)}). The data "
            "lies on the edge of what the model can give. A prior mends that."
        )
    elif shape.flat is not None and len(shape.flat) and weights is not None:
        weights = weights - shape.flat.T @ (shape.flat @ weights)
        projection = shape.flat.T @ shape.flat
        direction = named(projection[np.flatnonzero(projection.diagonal() > 1e-9)[0]])
        note = (
            f"The maximum is not unique: nothing changes along ({along(direction)}), or in "
            f"{len(shape.flat)} independent direction{'s' * (len(shape.flat) > 1)} in all. "
            "These weights are the nearest to 0."
        )
    elif shape.exists:
        note = "The maximum exists, and " + ("is unique." if unique else "may not be unique.")
    own = None if weights is None else dict(zip(design.names, weights.tolist(), strict=True))
    return Fit(title, shape.exists, unique, note, direction, value, own, model)
