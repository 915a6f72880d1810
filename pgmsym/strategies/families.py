"""Random log-linear models, CRFs and Gaussian networks."""

from hypothesis import strategies as st

from pgmsym.errors import InputError
from pgmsym.models import (
    CRF,
    Feature,
    GaussianMarkovNetwork,
    GaussianNetwork,
    LinearGaussianCPD,
    LogLinearModel,
)
from pgmsym.models.core.states import all_rows
from pgmsym.strategies.graphs import dags, node_names, undirected_graphs
from pgmsym.strategies.local import Entries
from pgmsym.strategies.models import Graphs, graphs_or, state_counts


def log_linear_models(
    *,
    min_nodes: int = 1,
    max_nodes: int = 4,
    min_states: int = 2,
    max_states: int = 2,
    max_features: int = 5,
    max_scope: int = 3,
    symbolic: bool = False,
) -> st.SearchStrategy[LogLinearModel]:
    """Draw log-linear models, whose features take small whole values.

    Parameters
    ----------
    min_nodes, max_nodes : int
        Bounds on the number of variables.
    min_states, max_states : int
        Bounds on each variable's number of states.
    max_features : int
        The most features.
    max_scope : int
        The most variables of a feature. With 2 the models are pairwise.
    symbolic : bool
        Whether the parameters are symbols, and not numbers.

    Returns
    -------
    strategy of LogLinearModel

    Examples
    --------
    >>> from hypothesis import find
    >>> find(log_linear_models(symbolic=True), lambda _: True).weights
    (w1,)
    """
    names, counts = node_names(min_nodes, max_nodes), state_counts(min_states, max_states)
    if min(max_features, max_scope) < 1:
        raise InputError("There must be room for one feature, on one variable.")

    @st.composite
    def build(draw: st.DrawFn) -> LogLinearModel:
        states = {name: tuple(range(draw(counts))) for name in draw(names)}
        variables = st.sampled_from(list(states))
        scopes = st.lists(variables, min_size=1, max_size=max_scope, unique=True)
        features, entries = [], Entries(draw, True, symbolic)
        for scope in draw(st.lists(scopes, min_size=1, max_size=max_features)):
            *rows, last = all_rows(scope, states)
            values = {row: draw(st.sampled_from((0, 0, 1, -1, 2))) for row in rows}
            features.append(Feature(scope, values | {last: 1}))
        return LogLinearModel(features, [entries.weight() for _ in features], states)

    return build()


def crfs(
    *, max_nodes: int = 4, max_states: int = 2, max_features: int = 5, symbolic: bool = False
) -> st.SearchStrategy[CRF]:
    """Draw CRFs: log-linear models whose first few variables are inputs.

    Parameters
    ----------
    max_nodes : int
        The most variables.
    max_states : int
        The most states of a variable.
    max_features : int
        The most features.
    symbolic : bool
        Whether the parameters are symbols, and not numbers.

    Returns
    -------
    strategy of CRF

    Examples
    --------
    >>> from hypothesis import find
    >>> find(crfs(max_nodes=2, max_features=1), lambda _: True).inputs
    ('A',)
    """
    models = log_linear_models(
        min_nodes=2,
        max_nodes=max_nodes,
        max_states=max_states,
        max_features=max_features,
        symbolic=symbolic,
    )

    @st.composite
    def build(draw: st.DrawFn) -> CRF:
        names = list((model := draw(models)).states)
        return CRF(model, names[: draw(st.integers(1, len(names) - 1))])

    return build()


def gaussian_networks(
    graph: Graphs = None, *, min_nodes: int = 1, max_nodes: int = 5, symbolic: bool = False
) -> st.SearchStrategy[GaussianNetwork]:
    """Draw linear Gaussian networks, with coefficients so small that paths often cancel.

    Parameters
    ----------
    graph : Graph, str or strategy of graphs, optional
        The graph to use. By default one is drawn.
    min_nodes, max_nodes : int
        Bounds on the number of variables.
    symbolic : bool
        Whether the parameters are symbols, and not numbers.

    Returns
    -------
    strategy of GaussianNetwork

    Examples
    --------
    >>> from hypothesis import find
    >>> find(gaussian_networks("A -> B"), lambda _: True).covariance
    Matrix([
    [1, 1],
    [1, 2]])
    """
    graphs = graphs_or(graph, dags(min_nodes=min_nodes, max_nodes=max_nodes))

    @st.composite
    def build(draw: st.DrawFn) -> GaussianNetwork:
        dag, entries, made = draw(graphs), Entries(draw, True, False), []
        for node in () if symbolic else dag.nodes:
            slopes = {parent: entries.real() for parent in sorted(dag.parents(node))}
            intercept, variance = entries.real(), entries.variance()
            made.append(LinearGaussianCPD(node, list(slopes), slopes, intercept, variance))
        return GaussianNetwork(dag, made)

    return build()


def gaussian_markov_networks(
    graph: Graphs = None, *, min_nodes: int = 1, max_nodes: int = 5, symbolic: bool = False
) -> st.SearchStrategy[GaussianMarkovNetwork]:
    """Draw undirected Gaussian models, whose precision is small, whole and diagonally dominant.

    Parameters
    ----------
    graph : Graph, str or strategy of graphs, optional
        The graph to use. By default one is drawn.
    min_nodes, max_nodes : int
        Bounds on the number of variables.
    symbolic : bool
        Whether the parameters are symbols, and not numbers.

    Returns
    -------
    strategy of GaussianMarkovNetwork

    Examples
    --------
    >>> from hypothesis import find
    >>> find(gaussian_markov_networks("A -- B"), lambda _: True).precision.tolist()
    [[2, 1], [1, 2]]
    """
    graphs = graphs_or(graph, undirected_graphs(min_nodes=min_nodes, max_nodes=max_nodes))

    @st.composite
    def build(draw: st.DrawFn) -> GaussianMarkovNetwork:
        chosen = draw(graphs)
        if symbolic:
            return GaussianMarkovNetwork(chosen)
        edges = {
            frozenset(line): draw(st.sampled_from((1, -1, 2, -2))) for line in sorted(chosen.lines)
        }
        rows = [[edges.get(frozenset((a, b)), 0) for b in chosen.nodes] for a in chosen.nodes]
        for i, row in enumerate(rows):
            row[i] = sum(map(abs, row)) + draw(st.integers(1, 3))
        return GaussianMarkovNetwork(chosen, rows, [draw(st.integers(-2, 2)) for _ in rows])

    return build()
