"""The log-likelihood, its derivatives and the moments of the features, as sympy expressions."""

from collections import Counter
from collections.abc import Callable, Sequence

import sympy

from pgmsym.analysis import partition_function
from pgmsym.errors import InputError
from pgmsym.logic.names import spell, spell_event
from pgmsym.logic.terms import Probability
from pgmsym.models import CRF, LogLinearModel, Model
from pgmsym.models.core.datasets import DataLike, as_dataset
from pgmsym.models.core.entries import ZERO, Entry
from pgmsym.models.core.model import answer_query, kind_of, lowered
from pgmsym.models.core.states import Lookup, Row, State, nearest_label, require_known
from pgmsym.models.cpds.normals import Matrix

Rows = list[tuple[dict[str, State], int]]  # Each assignment once, with its count.


def observed(model: Model, data: DataLike) -> Rows:
    """In the model's own labels. A variable that has no column is hidden."""
    own, states = as_dataset(data), lowered(model).states
    if not len(own):
        raise InputError("The data set is empty.")
    require_known("variable", own.names, model.states)
    for name in (v for v in getattr(model, "inputs", ()) if v not in own.names):
        raise InputError(f"The data must have a column for the input {spell(name)}.")
    if set(own.names) <= set(getattr(model, "inputs", ())):
        raise InputError("The data has no column for any variable that the model predicts.")
    lookup, counts = Lookup(own.names, states, "the data"), Counter[Row]()
    labels = [set(map(str, states[name])) for name in own.names]
    for row, count in own.counts.items():
        counts[lookup.row(tuple(map(nearest_label, row, labels)))] += count
    return [(dict(zip(own.names, row, strict=True)), count) for row, count in counts.items()]


def log_likelihood(model: Model, data: DataLike) -> Entry:
    """Compute the log-likelihood of the data, exactly.

    It is the sum of log P(row), or for a conditional model, of log P(row | its inputs). For a
    log-linear model that is the weights times the features' totals, less N log Z.

    Parameters
    ----------
    model : Model
        A discrete model, whose parameters are symbols.
    data : Dataset, DataFrame, mapping of columns, or list of assignments
        The observations. A variable with no column is hidden.

    Returns
    -------
    sympy.Expr

    Raises
    ------
    InputError
        If a row has probability 0.

    Examples
    --------
    >>> log_likelihood(LogLinearModel(["A"], ["w"]), ["A=1", "A=1", "A=0"])
    2*w - 3*log(exp(w) + 1)
    """
    rows, inputs = observed(model, data), getattr(model, "inputs", ())
    network = model.network if isinstance(model, CRF) else model
    terms = []
    if isinstance(network, LogLinearModel) and rows[0][0].keys() == network.states.keys():
        totals = Counter[Row]()
        for at, count in rows:
            terms.append(-count * network.energy(at))
            totals[tuple(at[name] for name in inputs)] += count
        for given, count in totals.items():
            terms.append(-count * sympy.log(_total(model, dict(zip(inputs, given, strict=True)))))
        return sympy.Add(*terms)
    for at, count in rows:
        event = tuple((name, str(state)) for name, state in at.items() if name not in inputs)
        chance = answer_query(model, Probability(event, tuple((v, str(at[v])) for v in inputs)))
        if chance == ZERO:
            raise InputError(f"The row {spell_event(at.items())} has probability 0 in this model.")
        terms.append(count * sympy.log(chance))
    return sympy.Add(*terms)


def _total(model: Model, inputs: dict[str, State]) -> Entry:
    if isinstance(model, CRF):
        return model.partition_function(inputs)
    return partition_function(model)


def gradient(model: Model, data: DataLike) -> Matrix:
    """Compute the gradient of the log-likelihood, exactly.

    Parameters
    ----------
    model : Model
        A discrete model, whose parameters are symbols.
    data : Dataset, DataFrame, mapping of columns, or list of assignments
        The observations. A variable with no column is hidden.

    Returns
    -------
    sympy.ImmutableMatrix
        A column, in the order of the model's symbols.

    Examples
    --------
    >>> gradient(LogLinearModel(["A"], ["w"]), ["A=1", "A=1", "A=0"])
    Matrix([[2 - 3*exp(w)/(exp(w) + 1)]])
    """
    total = log_likelihood(model, data)
    return Matrix([total.diff(symbol) for symbol in model.symbols.values()])


def hessian(model: Model, data: DataLike) -> Matrix:
    """Compute the Hessian of the log-likelihood, exactly.

    Parameters
    ----------
    model : Model
        A discrete model, whose parameters are symbols.
    data : Dataset, DataFrame, mapping of columns, or list of assignments
        The observations. A variable with no column is hidden.

    Returns
    -------
    sympy.ImmutableMatrix
        With rows and columns in the order of the model's symbols.

    Examples
    --------
    >>> hessian(LogLinearModel(["A"], ["w"]), ["A=1"])[0].factor()
    -exp(w)/(exp(w) + 1)**2
    """
    first, symbols = gradient(model, data), list(model.symbols.values())
    return _symmetric(len(symbols), lambda i, j: first[i].diff(symbols[j]))


def _log_linear(model: Model) -> LogLinearModel:
    if not isinstance(model, LogLinearModel):
        raise InputError(f"Only a LogLinearModel has features, and this is {kind_of(model)}.")
    return model


def _feature_at(model: LogLinearModel, i: int, at: dict[str, State]) -> Entry:
    return model.feature_tables[i].get(tuple(at[v] for v in model.features[i].scope), ZERO)


def _symmetric(size: int, entry: Callable[[int, int], Entry]) -> Matrix:
    """Work out each entry once, at or below the diagonal."""
    lower = {(i, j): entry(i, j) for i in range(size) for j in range(i + 1)}
    return Matrix(size, size, lambda i, j: lower[max(i, j), min(i, j)])


def _mean_of_product(model: LogLinearModel, numbers: Sequence[int]) -> Entry:
    scope = tuple(dict.fromkeys(v for i in numbers for v in model.features[i].scope))
    query = Probability(tuple((v, None) for v in scope))
    chances = answer_query(model, query).table if scope else {(): 1}
    terms = []
    for row, chance in chances.items():
        at = dict(zip(scope, row, strict=True))
        terms.append(sympy.Mul(chance, *(_feature_at(model, i, at) for i in numbers)))
    return sympy.together(sympy.Add(*terms))


def expected_features(model: LogLinearModel) -> Matrix:
    """Compute the expectation of each feature in the model, exactly.

    With a free weight for each feature, it equals `empirical_features` at a maximum of the
    likelihood.

    Parameters
    ----------
    model : LogLinearModel
        The model whose features are meant.

    Returns
    -------
    sympy.ImmutableMatrix
        A column, in the order of the features.

    Examples
    --------
    >>> expected_features(LogLinearModel(["A"], ["w"]))
    Matrix([[exp(w)/(exp(w) + 1)]])
    """
    own = _log_linear(model)
    return Matrix([_mean_of_product(own, [i]) for i in range(len(own.features))])


def feature_covariance(model: LogLinearModel) -> Matrix:
    """Compute the covariance matrix of the features in the model, exactly.

    With a free weight for each feature, the Hessian of the log-likelihood is -N times this.

    Parameters
    ----------
    model : LogLinearModel
        The model whose features are meant.

    Returns
    -------
    sympy.ImmutableMatrix
        With rows and columns in the order of the features.

    Examples
    --------
    >>> feature_covariance(LogLinearModel(["A"], [0]))
    Matrix([[1/4]])
    """
    means, n = expected_features(model), len(model.features)
    return _symmetric(n, lambda i, j: _mean_of_product(model, [i, j]) - means[i] * means[j])


def empirical_features(model: LogLinearModel, data: DataLike) -> Matrix:
    """Compute the mean of each feature over the data, exactly.

    Parameters
    ----------
    model : LogLinearModel
        The model whose features are meant.
    data : Dataset, DataFrame, mapping of columns, or list of assignments
        It needs a column for each variable of a feature.

    Returns
    -------
    sympy.ImmutableMatrix
        A column, in the order of the features.

    Examples
    --------
    >>> empirical_features(LogLinearModel(["A"]), ["A=1", "A=1", "A=0"])
    Matrix([[2/3]])
    """
    own = _log_linear(model)
    rows = observed(own, data)
    for name in (v for each in own.features for v in each.scope if v not in rows[0][0]):
        raise InputError(f"The data has no column for {spell(name)}, which a feature needs.")
    numbers = range(len(own.features))
    totals = [sympy.Add(*(n * _feature_at(own, i, at) for at, n in rows)) for i in numbers]
    return Matrix(totals) / sum(count for _, count in rows)
