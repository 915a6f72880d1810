"""The same distribution in other forms."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from math import prod

import sympy

from pgmsym.analysis.independences import model_of, variables_in
from pgmsym.analysis.maps import require_positive
from pgmsym.display import html
from pgmsym.display.parts import Part
from pgmsym.errors import InputError
from pgmsym.graphs import draw, induced_subgraph, minimal_imap, moralize
from pgmsym.logic.names import Names, ordered_names, spell_all, spell_event
from pgmsym.models import (
    BayesianNetwork,
    Factor,
    GaussianMarkovNetwork,
    GaussianNetwork,
    MarkovNetwork,
    Model,
    TableCPD,
)
from pgmsym.models.core.entries import Entry
from pgmsym.models.core.factor import Assignment
from pgmsym.models.core.inference import CELLS, to_sympy, too_large
from pgmsym.models.core.model import kind_of, lowered, own_labels
from pgmsym.models.core.states import all_rows
from pgmsym.models.networks.conditional import Conditional
from pgmsym.models.networks.log_linear import numbered
from pgmsym.notation import Graph
from pgmsym.notation.graph import GraphLike
from pgmsym.semantics.evaluate import ExactEvaluator
from pgmsym.work import Work

Network = BayesianNetwork | MarkovNetwork
MOST_CANONICAL = 10  # Variables. There is a factor for each set of them.


def _network(model: "Model | GraphLike") -> Network:
    if not isinstance(network := model_of(model), Network):
        raise InputError(f"This needs a Bayesian or a Markov network, not {kind_of(network)}.")
    return network


def parameter_count(model: "Model | GraphLike") -> int:
    """Count the independent parameters of the family that a model belongs to.

    Parameters
    ----------
    model : Model, Graph or str
        A graph stands for the network on it in which every table is free.

    Returns
    -------
    int
        The dimension of all distributions on a network's graph, or else of all joints.

    Raises
    ------
    InputError
        If the model is conditional.

    Examples
    --------
    >>> from pgmsym.examples import student
    >>> parameter_count(student()), parameter_count(student().marginal(["D", "I", "G", "S", "L"]))
    (15, 47)
    """
    own = model_of(model)
    if isinstance(own, GaussianNetwork):
        shapes = {cpd: (len(cpd.children), len(cpd.parents)) for cpd in own.cpds.values()}
        return sum(n * (1 + k) + n * (n + 1) // 2 for n, k in shapes.values())
    if isinstance(own, GaussianMarkovNetwork):
        return 2 * len(own.graph.nodes) + len(own.graph.lines)
    if isinstance(own, Conditional):
        raise InputError(
            "A conditional model leaves its inputs open, so it is no family of joints."
        )
    sizes = {name: len(states) for name, states in own.states.items()}
    if isinstance(own, BayesianNetwork):
        return sum((sizes[v] - 1) * prod(sizes[p] for p in own.graph.parents(v)) for v in sizes)
    if not isinstance(own, MarkovNetwork):
        return prod(sizes.values()) - 1

    @cache
    def extending(candidates: frozenset[str]) -> int:
        """The sum, over the cliques among the candidates, of the product of (states - 1)."""
        near = own.graph.neighbours
        later = ((v, frozenset(u for u in candidates & near(v) if u > v)) for v in candidates)
        return 1 + sum((sizes[v] - 1) * extending(rest) for v, rest in later)

    return extending(frozenset(sizes)) - 1


def to_markov(model: "Model | GraphLike") -> MarkovNetwork:
    """Convert a Bayesian network to a Markov network on its moral graph.

    Parameters
    ----------
    model : BayesianNetwork, MarkovNetwork, Graph or str
        A graph stands for the network on it in which every table is free.

    Returns
    -------
    MarkovNetwork
        Each CPD is a factor, so Z is 1. A Markov network is returned as it is.

    Examples
    --------
    >>> print(to_markov("A -> C <- B").graph)
    A -- B; A -- C; B -- C
    """
    network = _network(model)
    if isinstance(network, MarkovNetwork):
        return network
    factors = []
    for name, cpd in network.cpds.items():
        own = list(enumerate(network.states[name]))
        table = {(*given, s): row[i] for given, row in cpd.rows.items() for i, s in own}
        factors.append(Factor([*cpd.parents, name], table))
    return MarkovNetwork(moralize(network.graph), network.states, factors)


def to_bayesian(model: "Model | GraphLike", order: Names) -> BayesianNetwork:
    """Convert a network to a Bayesian network with the same distribution.

    Parameters
    ----------
    model : BayesianNetwork, MarkovNetwork, Graph or str
        A graph stands for the network on it in which every table is free.
    order : list of str
        The variables, parents first.

    Returns
    -------
    BayesianNetwork
        On the minimal I-map of the network's graph for this order. A row whose parents' states are
        impossible may be anything, and is made uniform.

    Examples
    --------
    >>> import pgmsym as pg
    >>> print(to_bayesian(pg.examples.misconception(), ["A", "B", "C", "D"]).graph)
    A -> B; A -> C; A -> D; B -> C; C -> D
    """
    network = _network(model)
    dag = minimal_imap(network.graph, variables_in(network, ordered_names(order, "the order")))
    cpds = []
    for name in dag.nodes:
        parents, own = sorted(dag.parents(name)), network.states[name]
        family = network.prob(spell_all([*parents, name])).table
        rows = {}
        for given in all_rows(parents, network.states):
            weights = [family[(*given, state)] for state in own]
            if all(weight == 0 for weight in weights):
                weights = [sympy.S.One] * len(own)
            rows[given] = [sympy.factor(weight / sympy.Add(*weights)) for weight in weights]
        cpds.append(TableCPD(name, parents, rows))
    return BayesianNetwork(dag, {name: network.states[name] for name in dag.nodes}, cpds)


def reduced(model: "Model | GraphLike", context: Assignment) -> MarkovNetwork:
    """Reduce a network to a context: fix it in every factor, and delete its nodes.

    Parameters
    ----------
    model : BayesianNetwork, MarkovNetwork, Graph or str
        A graph stands for the network on it in which every table is free.
    context : str or mapping
        An assignment to some variables, such as ``"A=1"``.

    Returns
    -------
    MarkovNetwork
        The distribution given the context. Factors that become constant stay.

    Raises
    ------
    InputError
        If the context has probability 0.

    Examples
    --------
    >>> print(reduced("A -- U -- B -- C", "U=1").graph)
    B -- C; A
    """
    network = to_markov(model)
    labels = own_labels(context, network.states)
    states = {name: each for name, each in network.states.items() if name not in labels}
    factors = [f.reduce({v: s for v, s in labels.items() if v in f.scope}) for f in network.factors]
    try:
        return MarkovNetwork(induced_subgraph(network.graph, list(states)), states, factors)
    except InputError as error:
        raise InputError(
            f"The network cannot be reduced to {spell_event(labels.items())}. {error}"
        ) from None


def partition_function(model: "Model | GraphLike") -> Entry:
    """Compute Z: the sum, over all assignments, of the product of the factors.

    Parameters
    ----------
    model : BayesianNetwork, MarkovNetwork, Graph or str
        A graph stands for the network on it in which every table is free.

    Returns
    -------
    sympy.Expr

    Raises
    ------
    InputError
        If it is too large to work out exactly.

    Examples
    --------
    >>> import pgmsym as pg
    >>> partition_function(pg.examples.misconception())
    7201840
    """
    form = lowered(to_markov(model))
    with too_large("The partition function is too large to work out exactly."):
        return to_sympy(ExactEvaluator(form.exact, Work(CELLS // 10)).total(0), form)


@dataclass(frozen=True)
class FactorGraph:
    """A factor graph: a bipartite graph that joins each factor to its scope.

    Attributes
    ----------
    graph : Graph
        On the variables and the factors' nodes.
    factors : mapping of str to Factor
        The factor at each of those nodes.

    Examples
    --------
    >>> factor_graph("A -> B").factors["f2"].scope
    ('A', 'B')
    """

    graph: Graph
    factors: Mapping[str, Factor]

    def __str__(self) -> str:
        return str(self.graph)

    def _repr_parts_(self) -> list[Part]:
        return [draw(self.graph, factors=list(self.factors))]

    def _repr_html_(self) -> str:
        return html.page(self._repr_parts_())


def factor_graph(model: "Model | GraphLike") -> FactorGraph:
    """Build the factor graph of a network.

    Parameters
    ----------
    model : BayesianNetwork, MarkovNetwork, Graph or str
        A graph stands for the network on it in which every table is free.

    Returns
    -------
    FactorGraph
        Its factors are named f1, f2 and so on.

    Examples
    --------
    >>> print(factor_graph("A -> B"))
    A -- f1; A -- f2; B -- f2
    """
    network = to_markov(model)
    names = numbered("f", len(network.factors), network.states)
    factors = dict(zip(names, network.factors, strict=True))
    lines = [(name, v) for name, factor in factors.items() for v in factor.scope]
    return FactorGraph(Graph(nodes=[*network.states, *factors], lines=lines), factors)


def canonical_factors(
    model: "Model | GraphLike", reference: Assignment | None = None
) -> dict[tuple[str, ...], Factor]:
    """Compute the canonical parameterization of a positive distribution.

    The product of its factors is the joint. Each is 1 wherever a variable is at its reference
    state, and is 1 everywhere unless its set is a clique. An energy is -log of a factor.

    Parameters
    ----------
    model : Model, Graph or str
        A graph stands for the network on it in which every table is free.
    reference : str or mapping, optional
        The reference assignment. A variable that it leaves out has its first state.

    Returns
    -------
    dict of tuple to Factor
        A factor for each set of variables.

    Raises
    ------
    InputError
        If the distribution has a zero, or more than 10 variables.

    Examples
    --------
    >>> from pgmsym.examples import misconception
    >>> factors = canonical_factors(misconception())
    >>> factors["A", "B"][1, 1], factors["A", "C"][1, 1]
    (60, 1)
    """
    own = model_of(model)
    lowered(own)  # Refuses continuous variables.
    names, labels = variables_in(own, None), own_labels(reference or {}, own.states)
    if len(names) > MOST_CANONICAL:
        raise InputError(
            f"The canonical parameterization is limited to {MOST_CANONICAL} variables."
        )
    require_positive(own, names, "The canonical parameterization")
    base = {v: labels.get(v, own.states[v][0]) for v in names}
    table = dict(own.prob(spell_all(names)).table)
    for i, state in enumerate(base.values()):  # Möbius inversion, one variable at a time.
        table = {
            row: x if row[i] == state else x / table[(*row[:i], state, *row[i + 1 :])]
            for row, x in table.items()
        }
    found = {}
    for scope in (each for size in range(len(names) + 1) for each in combinations(names, size)):
        entries = {}
        for row in all_rows(scope, own.states):
            cell = base | dict(zip(scope, row, strict=True))
            all_differ = all(cell[v] != base[v] for v in scope)
            entries[row] = table[tuple(cell.values())] if all_differ else 1
        found[scope] = Factor(scope, entries, {v: own.states[v] for v in scope})
    return found
