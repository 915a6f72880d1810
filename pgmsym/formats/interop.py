"""To and from the objects of networkx, pgmpy and pyAgrum. Neither of the last two is required."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Sequence
from importlib import import_module
from itertools import combinations
from typing import Any

from pgmsym.errors import InputError
from pgmsym.formats.decimals import Rounding, rounding_note
from pgmsym.formats.plain import plain_tables, require_numbers
from pgmsym.logic.names import brief, spell
from pgmsym.models import (
    CPD,
    BayesianNetwork,
    Factor,
    GaussianNetwork,
    LinearGaussianCPD,
    MarkovNetwork,
    Model,
    TableCPD,
)
from pgmsym.models.core.entries import Entry, from_float, read_entry, rounded_as
from pgmsym.models.core.model import kind_of
from pgmsym.models.core.rows import FLOAT_SLACK, row_name
from pgmsym.models.core.states import States, all_rows, read_states
from pgmsym.models.networks.markov import given_factors
from pgmsym.notation.graph import Graph, GraphLike, as_graph
from pgmsym.notation.numbers import number_text

Dense = tuple[Sequence[str], Any]  # A scope, and an array with an axis for each of its variables.


def _module(name: str) -> Any:
    try:
        return import_module(name)
    except ImportError:
        package = name.partition(".")[0]
        raise InputError(f"This needs {package}. Run pip install {package}.") from None


def _classes_of(value: object, package: str) -> set[str]:
    """Name the value's class and its bases, if one of them is of this package."""
    kinds = type(value).__mro__
    is_from = any(kind.__module__.lower().split(".")[0] == package for kind in kinds)
    return {kind.__name__ for kind in kinds if is_from}


def _warn(notes: Iterable[str]) -> None:
    if message := " ".join(notes):
        warnings.warn(message, stacklevel=3)


def from_peer(value: object) -> Model | Graph | None:
    """None if it is no model of pgmpy or pyAgrum."""
    if _classes_of(value, "pgmpy"):
        return from_pgmpy(value)
    return from_pyagrum(value) if _classes_of(value, "pyagrum") else None


# Tables of floats


def _floats(array: Any) -> Any:
    """Narrow an array to single precision if that loses nothing, as when pyAgrum read a file.

    Each number then prints as the decimal that it was read from.
    """
    import numpy

    with numpy.errstate(over="ignore"):
        single = (double := numpy.asarray(array, dtype=float)).astype(numpy.float32)
    short = all(float(f"{x:.11e}") == x for x in double.flat)  # Such as 2**-12, which is exact.
    return single if (single == double).all() and not short else double


def _bayesian(graph: Graph, states: States, tables: Iterable[Dense]) -> tuple[Model, list[str]]:
    """The child is last in each scope."""
    known, rounding, cpds = read_states(graph.nodes, states), Rounding(), list[CPD]()
    for (*parents, child), array in tables:
        rows, lines = {}, _floats(array).reshape(-1, len(known[child]))
        for given, line in zip(all_rows(parents, known), lines, strict=True):
            line = [float(str(x)) for x in line]
            name = row_name(child, zip(parents, given, strict=True))
            exact = [str(x) if x != x or abs(x) > 2 else number_text(from_float(x)) for x in line]
            rows[given] = rounding.row(exact, name.__str__)
        cpds.append(rounded_as(TableCPD(child, parents, rows), lines))
    rounded = [each for each in rounding.rows if abs(each.total - 1) > FLOAT_SLACK]
    notes = [rounding_note(rounded)] if rounded else []
    if free := sorted(set(graph.nodes) - {cpd.child for cpd in cpds}):
        notes.append(f"There is no CPD for {brief([*map(spell, free)])}. Each gets a free one.")
    return BayesianNetwork(graph, known, cpds), notes


def _markov(graph: Graph, states: States, tables: Iterable[Dense]) -> MarkovNetwork:
    known = read_states(graph.nodes, states)
    factors = [
        Factor(scope, dict(zip(all_rows(scope, known), _floats(array).ravel(), strict=True)))
        for scope, array in tables
    ]
    return MarkovNetwork(graph, known, factors)


def _array(scope: Sequence[str], entries: Iterable[Entry], states: States) -> Any:
    import numpy

    return numpy.array([*map(float, entries)]).reshape([len(states[v]) for v in scope])


def _dense(model: Model, holder: str) -> tuple[list[Dense], list[str]]:
    plain, lost = plain_tables(model, holder)
    tables = [(scope, [x for row in rows for x in row]) for scope, rows in plain if scope]
    lost += _inexact({x for _, entries in tables for x in entries})
    return [(scope, _array(scope, entries, model.states)) for scope, entries in tables], lost


def _inexact(entries: Iterable[Entry]) -> list[str]:
    """Those that would come back from a float as another number."""
    count = sum(read_entry(float(x), {}, "a table") != x for x in entries)
    return [f"{count:,} of the numbers are rounded to floats."] * bool(count)


# pgmpy


def from_pgmpy(model: Any) -> Model | Graph:
    """Convert a model of pgmpy.

    Parameters
    ----------
    model : object
        A discrete or linear Gaussian Bayesian network, a Markov network, a factor graph, or a
        graph.

    Returns
    -------
    Model or Graph
        A `Graph` if there are no CPDs or factors. Names become text, and states stay as they are.

    Examples
    --------
    >>> from pgmpy.base import DAG  # doctest: +SKIP
    >>> graph = from_pgmpy(DAG([("Rain", "Wet")]))  # doctest: +SKIP
    """
    known = _classes_of(model, "pgmpy")
    others = {"DynamicBayesianNetwork", "FunctionalBayesianNetwork", "ClusterGraph", "SEM"}
    if known & {"ADMG", "MAG"}:
        return as_graph(model)  # It is refused there, with the mend.
    if known & others or known.isdisjoint({"DAG", "PDAG", "UndirectedGraph"}):
        raise InputError(f"from_pgmpy takes a network or a graph of pgmpy, not {kind_of(model)}.")
    given = [*getattr(model, "cpds", ()), *getattr(model, "factors", ())]
    scopes = [[str(v) for v in each.variables] for each in given]
    if "FactorGraph" in known:
        nodes = {*map(str, model.get_variable_nodes())}
        graph = Graph(nodes=nodes, lines=[x for scope in scopes for x in combinations(scope, 2)])
    else:
        graph = Graph(model)
    if not given:
        return graph
    if "LinearGaussianBayesianNetwork" in known:
        return GaussianNetwork(graph, [_normal(cpd) for cpd in given])
    states: dict[str, Any] = {}
    for each in given:
        for name in each.variables:
            own = tuple(each.state_names[name])
            if states.setdefault(str(name), own) != own:
                raise InputError(f"Two tables give {name} different states, or another order.")
    if "DAG" not in known:
        return _markov(graph, states, zip(scopes, (f.values for f in given), strict=True))
    moved = (((*s[1:], s[0]), cpd.get_values().T) for s, cpd in zip(scopes, given, strict=True))
    network, notes = _bayesian(graph, states, moved)
    _warn(notes)
    return network


def _normal(cpd: Any) -> LinearGaussianCPD:
    (intercept, *weights), deviation = map(float, cpd.beta), float(cpd.std)
    exact, squared = from_float(deviation) ** 2, from_float(deviation**2)
    variance = min(exact, squared, key=lambda x: x.denominator)  # The root may be irrational.
    parents = [*map(str, cpd.evidence)]
    found = LinearGaussianCPD(str(cpd.variable), parents, weights, intercept, variance)
    return rounded_as(found, deviation)


def to_pgmpy(model: Model) -> Any:
    """Convert a model to pgmpy, in floats. A warning says what is lost.

    Parameters
    ----------
    model : Model
        A discrete or linear Gaussian Bayesian network, or a Markov network.

    Returns
    -------
    object
        The pgmpy network of the same kind.

    Raises
    ------
    InputError
        If the model has symbols, or pgmpy is not installed.

    Examples
    --------
    >>> import pgmsym as pg
    >>> network = to_pgmpy(pg.examples.student())  # doctest: +SKIP
    """
    classes, discrete = _module("pgmpy.models"), _module("pgmpy.factors.discrete")
    if isinstance(model, GaussianNetwork):
        network, lost = _gaussian_to_pgmpy(model, classes.LinearGaussianBayesianNetwork())
        _warn(lost)
        return network
    (tables, lost), states = _dense(model, "pgmpy"), model.states
    directed = isinstance(model, BayesianNetwork)
    network = classes.DiscreteBayesianNetwork() if directed else classes.DiscreteMarkovNetwork()
    network.add_nodes_from(states)
    for scope, array in tables:
        names, sizes = {v: list(states[v]) for v in scope}, list(array.shape)
        if directed:
            *parents, child = scope
            network.add_edges_from([(parent, child) for parent in parents])
            columns = array.reshape(-1, sizes[-1]).T
            cards = sizes[:-1] or None
            tabular = discrete.TabularCPD(child, sizes[-1], columns, parents or None, cards, names)
            network.add_cpds(tabular)
        else:
            network.add_edges_from(list(combinations(scope, 2)))
            network.add_factors(discrete.DiscreteFactor(list(scope), sizes, array, names))
    _warn(lost)
    return network


def _gaussian_to_pgmpy(model: GaussianNetwork, network: Any) -> tuple[Any, list[str]]:
    require_numbers(model, "pgmpy")
    make = _module("pgmpy.factors.continuous").LinearGaussianCPD
    network.add_nodes_from(model.variables)
    network.add_edges_from(model.graph.arrows)
    for name, cpd in model.cpds.items():
        if len(cpd.children) > 1:
            raise InputError(f"pgmpy has no CPD with several children, such as {cpd.name}.")
        beta = [float(x) for x in (*cpd.intercepts, *cpd.coefficients)]
        network.add_cpds(make(name, beta, float(cpd.covariance[0]) ** 0.5, list(cpd.parents)))
    rows = ((*c.coefficients, *c.intercepts, *c.covariance) for c in model.cpds.values())
    return network, _inexact({x for row in rows for x in row})


# pyAgrum


def from_pyagrum(model: Any) -> Model:
    """Convert a model of pyAgrum.

    Parameters
    ----------
    model : BayesNet or MarkovRandomField
        Its labels, which are text, become the states.

    Returns
    -------
    BayesianNetwork or MarkovNetwork

    Examples
    --------
    >>> import pyagrum  # doctest: +SKIP
    >>> network = from_pyagrum(pyagrum.fastBN("Rain->Wet"))  # doctest: +SKIP
    """
    kinds = _classes_of(model, "pyagrum")
    if kinds.isdisjoint({"BayesNet", "MarkovRandomField"}):
        raise InputError(
            f"from_pyagrum takes a BayesNet or a MarkovRandomField, not {kind_of(model)}."
        )
    names = {node: model.variable(node).name() for node in model.nodes()}
    states = {name: model.variable(node).labels() for node, name in names.items()}

    def dense(tensor: Any) -> Dense:  # Its first variable is the last axis of its array.
        return [tensor.variable(i).name() for i in range(tensor.nbrDim())][::-1], tensor.toarray()

    if "MarkovRandomField" in kinds:
        graph = Graph(nodes=states, lines=[(names[a], names[b]) for a, b in model.edges()])
        scopes = sorted(model.factors(), key=sorted)
        return _markov(graph, states, (dense(model.factor(x)) for x in scopes))
    graph = Graph(nodes=states, arrows=[(names[a], names[b]) for a, b in model.arcs()])
    network, notes = _bayesian(graph, states, (dense(model.cpt(node)) for node in names))
    _warn(notes)
    return network


def to_pyagrum(model: Model) -> Any:
    """Convert a model to pyAgrum, in floats. A warning says what is lost.

    Parameters
    ----------
    model : Model
        A discrete Bayesian or Markov network. Its states become text.

    Returns
    -------
    BayesNet or MarkovRandomField

    Raises
    ------
    InputError
        If the model has symbols, or pyAgrum is not installed.

    Examples
    --------
    >>> import pgmsym as pg
    >>> network = to_pyagrum(pg.examples.student())  # doctest: +SKIP
    """
    gum, (tables, lost) = _module("pyagrum"), _dense(model, "pyAgrum")
    directed = isinstance(model, BayesianNetwork)
    network = gum.BayesNet() if directed else gum.MarkovRandomField()
    placed: dict[frozenset[str], Any] = {}
    for name, states in model.states.items():
        network.add(gum.LabelizedVariable(name, name, [str(state) for state in states]))
    for scope, array in tables:
        for parent in scope[:-1] if directed else ():
            network.addArc(parent, scope[-1])
        if (key := frozenset(scope)) not in placed:  # It has one factor at most on each scope.
            placed[key] = network.cpt(scope[-1]) if directed else network.addFactor(list(scope))
            placed[key].fillWith(1)
        tensor = placed[key]
        axes = [scope.index(tensor.variable(i).name()) for i in reversed(range(len(scope)))]
        tensor.fillWith((tensor.toarray() * array.transpose(axes)).ravel().tolist())
    _warn(lost)
    return network


# networkx


def to_networkx(model: Model | GraphLike) -> Any:
    """Convert a graph or a network to networkx.

    Parameters
    ----------
    model : Graph, str or network
        A network's nodes get the attributes ``states`` and ``cpd``, and its graph gets ``factors``,
        where it has those.

    Returns
    -------
    networkx.DiGraph or networkx.Graph
        The second if there are only lines. Among arrows, a line is a pair of opposite arrows with
        the attribute ``line``.

    Examples
    --------
    >>> list(to_networkx("Rain -> Wet").edges)
    [('Rain', 'Wet')]
    """
    import networkx

    is_network = isinstance(model, BayesianNetwork | MarkovNetwork | GaussianNetwork)
    if isinstance(model, Model) and not is_network:
        raise InputError(f"to_networkx takes a graph or a network, not {kind_of(model)}.")
    graph = as_graph(getattr(model, "graph") if isinstance(model, Model) else model)  # noqa: B009
    plain = isinstance(model, MarkovNetwork) or (graph.lines and not graph.arrows)
    found = networkx.Graph() if plain else networkx.DiGraph()
    found.add_nodes_from(graph.nodes)
    found.add_nodes_from(graph.latent, latent=True)
    found.add_edges_from(graph.lines if plain else graph.arrows)
    if not plain:
        found.add_edges_from([*graph.lines, *((b, a) for a, b in graph.lines)], line=True)
    if isinstance(model, BayesianNetwork | MarkovNetwork):
        networkx.set_node_attributes(found, dict(model.states), "states")
    if isinstance(model, BayesianNetwork | GaussianNetwork):
        networkx.set_node_attributes(found, dict(model.cpds), "cpd")
    if isinstance(model, MarkovNetwork) and given_factors(model) is not None:
        found.graph["factors"] = model.factors
    return found


def from_networkx(graph: Any) -> Model | Graph:
    """Convert a graph of networkx.

    Parameters
    ----------
    graph : networkx.Graph
        Directed or not.

    Returns
    -------
    Model or Graph
        A network if it has the ``states``, ``cpd`` or ``factors`` that `to_networkx` sets.

    Examples
    --------
    >>> import networkx
    >>> from_networkx(networkx.DiGraph([("Rain", "Wet")]))
    Graph('Rain -> Wet')
    """
    import networkx

    if not isinstance(graph, networkx.Graph):
        raise InputError(f"from_networkx takes a networkx graph, not {kind_of(graph)}.")
    own = Graph(graph)
    states = {str(v): x for v, x in networkx.get_node_attributes(graph, "states").items()}
    cpds = list(dict.fromkeys(networkx.get_node_attributes(graph, "cpd").values()))
    if not (states or cpds or "factors" in graph.graph):
        return own
    if not graph.is_directed():
        return MarkovNetwork(own, states, graph.graph.get("factors"))
    if states or all(isinstance(cpd, CPD) for cpd in cpds):
        return BayesianNetwork(own, states, cpds)
    return GaussianNetwork(own, cpds)
