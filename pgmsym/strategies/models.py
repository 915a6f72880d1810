"""Random models. Entries come from small whole weights, so they shrink to simple fractions."""

from collections.abc import Sequence
from fractions import Fraction

from hypothesis import strategies as st

from pgmsym.errors import InputError
from pgmsym.graphs import maximal_cliques
from pgmsym.models import BayesianNetwork, ChainGraphNetwork, Factor, Joint, MarkovNetwork, TableCPD
from pgmsym.models.core.states import all_rows
from pgmsym.notation.graph import Graph, GraphLike, as_graph
from pgmsym.strategies.graphs import chain_graphs, dags, node_names, undirected_graphs

POSITIVE = (1, 2, 3, 4, 5, 7, 9)
WITH_ZEROS = (1, 0, 2, 0, 3, 4, 5, 9)
Graphs = GraphLike | st.SearchStrategy[Graph] | None


def state_counts(min_states: int, max_states: int) -> st.SearchStrategy[int]:
    """The default least, 2, gives way to ``max_states=1``. A larger one never gives way."""
    if min(min_states, max_states) < 1 or min_states > max(max_states, 2):
        raise InputError(
            f"There is no variable with {min_states} to {max_states} states. "
            "Both bounds must be at least 1, and min_states at most max_states."
        )
    return st.integers(min(min_states, max_states), max_states)


def graphs_or(graph: Graphs, default: st.SearchStrategy[Graph]) -> st.SearchStrategy[Graph]:
    if graph is None:
        return default
    return graph if isinstance(graph, st.SearchStrategy) else st.just(as_graph(graph))


def whole_weights(draw: st.DrawFn, count: int, positive: bool) -> list[int]:
    each = st.sampled_from(POSITIVE if positive else WITH_ZEROS)
    return draw(st.lists(each, min_size=count, max_size=count))


def distribution(weights: Sequence[int]) -> list[Fraction]:
    total = sum(weights)
    return [Fraction(w, total) if total else Fraction(1, len(weights)) for w in weights]


def bayesian_networks(
    graph: Graphs = None,
    *,
    min_nodes: int = 1,
    max_nodes: int = 5,
    min_states: int = 2,
    max_states: int = 2,
    positive: bool = False,
    symbolic: bool = False,
) -> st.SearchStrategy[BayesianNetwork]:
    """Draw Bayesian networks of tables, whose entries shrink to simple fractions.

    Parameters
    ----------
    graph : Graph, str or strategy of graphs, optional
        The graph to use. By default one is drawn.
    min_nodes, max_nodes : int
        Bounds on the number of variables.
    min_states, max_states : int
        Bounds on each variable's number of states.
    positive : bool
        Whether to rule out zeros.
    symbolic : bool
        Whether every CPD is free.

    Returns
    -------
    strategy of BayesianNetwork

    Examples
    --------
    >>> from hypothesis import find
    >>> find(bayesian_networks("A -> B"), lambda _: True).prob("B=1")
    1/2
    """
    graphs = graphs_or(graph, dags(min_nodes=min_nodes, max_nodes=max_nodes))
    counts = state_counts(min_states, max_states)

    @st.composite
    def build(draw: st.DrawFn) -> BayesianNetwork:
        dag = draw(graphs)
        states = {node: tuple(range(draw(counts))) for node in dag.nodes}
        cpds = []
        for node in () if symbolic else dag.nodes:
            parents, size = sorted(dag.parents(node)), len(states[node])
            cells = all_rows(parents, states)
            rows = {g: distribution(whole_weights(draw, size, positive)) for g in cells}
            cpds.append(TableCPD(node, parents, rows))
        return BayesianNetwork(dag, states, cpds)

    return build()


def markov_networks(
    graph: Graphs = None,
    *,
    min_nodes: int = 1,
    max_nodes: int = 5,
    min_states: int = 2,
    max_states: int = 2,
    positive: bool = False,
    symbolic: bool = False,
) -> st.SearchStrategy[MarkovNetwork]:
    """Draw Markov networks with a potential on each maximal clique. Z is never 0.

    Parameters
    ----------
    graph : Graph, str or strategy of graphs, optional
        The graph to use. By default one is drawn.
    min_nodes, max_nodes : int
        Bounds on the number of variables.
    min_states, max_states : int
        Bounds on each variable's number of states.
    positive : bool
        Whether to rule out zeros.
    symbolic : bool
        Whether every potential is free.

    Returns
    -------
    strategy of MarkovNetwork

    Examples
    --------
    >>> from hypothesis import find
    >>> find(markov_networks("A -- B"), lambda _: True).prob("B=1")
    1/2
    """
    graphs = graphs_or(graph, undirected_graphs(min_nodes=min_nodes, max_nodes=max_nodes))
    counts = state_counts(min_states, max_states)

    @st.composite
    def build(draw: st.DrawFn) -> MarkovNetwork:
        chosen = draw(graphs)
        states = {node: tuple(range(draw(counts))) for node in chosen.nodes}
        if symbolic:
            return MarkovNetwork(chosen, states)
        possible = {node: draw(st.sampled_from(each)) for node, each in states.items()}
        factors = []
        for clique in maximal_cliques(chosen):
            rows = list(all_rows(clique, states))
            table = dict(zip(rows, whole_weights(draw, len(rows), positive), strict=True))
            kept = tuple(possible[node] for node in clique)
            factors.append(Factor(clique, table | {kept: table[kept] or 1}))
        return MarkovNetwork(chosen, states, factors)

    return build()


def chain_graph_networks(
    graph: Graphs = None,
    *,
    min_nodes: int = 1,
    max_nodes: int = 5,
    min_states: int = 2,
    max_states: int = 2,
    symbolic: bool = False,
) -> st.SearchStrategy[ChainGraphNetwork]:
    """Draw networks on chain graphs, with a positive potential on each maximal clique.

    Parameters
    ----------
    graph : Graph, str or strategy of graphs, optional
        The graph to use. By default one is drawn.
    min_nodes, max_nodes : int
        Bounds on the number of variables.
    min_states, max_states : int
        Bounds on each variable's number of states.
    symbolic : bool
        Whether every potential is free.

    Returns
    -------
    strategy of ChainGraphNetwork

    Examples
    --------
    >>> from hypothesis import find
    >>> find(chain_graph_networks("A -> B -- C"), lambda _: True).prob("C=1")
    1/2
    """
    graphs = graphs_or(graph, chain_graphs(min_nodes=min_nodes, max_nodes=max_nodes))
    counts = state_counts(min_states, max_states)

    @st.composite
    def build(draw: st.DrawFn) -> ChainGraphNetwork:
        chosen = draw(graphs)
        states = {node: tuple(range(draw(counts))) for node in chosen.nodes}
        free, factors = ChainGraphNetwork(chosen, states), []
        for scope in () if symbolic else (factor.scope for factor in free.factors):
            rows = list(all_rows(scope, states))
            weights = whole_weights(draw, len(rows), positive=True)
            factors.append(Factor(scope, dict(zip(rows, weights, strict=True))))
        return free if symbolic else ChainGraphNetwork(chosen, states, factors)

    return build()


def joints(
    names: Sequence[str] | None = None,
    *,
    min_nodes: int = 1,
    max_nodes: int = 4,
    min_states: int = 2,
    max_states: int = 2,
    positive: bool = False,
    symbolic: bool = False,
) -> st.SearchStrategy[Joint]:
    """Draw joint tables.

    Parameters
    ----------
    names : list of str, optional
        The variables, by default A, B, C and so on.
    min_nodes, max_nodes : int
        Bounds on the number of variables.
    min_states, max_states : int
        Bounds on each variable's number of states.
    positive : bool
        Whether to rule out zeros. If not, many are uniform on a few cells, where independences are
        common.
    symbolic : bool
        Whether each cell but the first has a symbol of its own.

    Returns
    -------
    strategy of Joint

    Examples
    --------
    >>> from hypothesis import find
    >>> find(joints(positive=True), lambda _: True)
    Joint(['A'], {(0,): '1/2', (1,): '1/2'})
    """
    given = [names] if isinstance(names, str) else names
    variables = node_names(min_nodes, max_nodes) if given is None else st.just(list(given))
    counts = state_counts(min_states, max_states)

    @st.composite
    def build(draw: st.DrawFn) -> Joint:
        chosen = draw(variables)
        states = {name: tuple(range(draw(counts))) for name in chosen}
        rows = list(all_rows(chosen, states))
        if symbolic:
            cells = [f"p{i}" for i in range(1, len(rows))]
            rest = " - ".join(["1", *cells])
            return Joint(chosen, dict(zip(rows, [rest, *cells], strict=True)), states)
        if not positive and draw(st.booleans()):
            rows = draw(st.lists(st.sampled_from(rows), min_size=1, max_size=8, unique=True))
            return Joint(chosen, dict.fromkeys(rows, Fraction(1, len(rows))), states)
        table = dict(zip(rows, distribution(whole_weights(draw, len(rows), positive)), strict=True))
        return Joint(chosen, table, states)

    return build()
