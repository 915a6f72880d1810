"""Between directed and undirected graphs."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from pgmsym import graphs
from pgmsym.checking import Status
from pgmsym.examples.networks import coin
from pgmsym.graphs.census import MOST_NODES, classes, signature
from pgmsym.models import BayesianNetwork, TableCPD
from pgmsym.notation import Graph, Structure
from pgmsym.theorems.d_separation import plain_point
from pgmsym.theorems.maps import is_minimal_for
from pgmsym.theorems.theorem import DAGS, Case, Fact, Theorem, for_each, sizes, up_to

REFUTED = Status.REFUTED
COLLIDER = "A -> C <- B"
UNDIRECTED = up_to("undirected_graphs", MOST_NODES)


def _about_the_moral_graph(kind: str, dag: Graph, predicted: Status = Status.PROVED) -> list[Case]:
    return [Case(Structure(kind, graphs.moralize(dag)), BayesianNetwork(dag), predicted=predicted)]


def _constant_rows() -> Iterator[Case]:
    cpds = [TableCPD("X", [], coin("1/2")), TableCPD("Y", "X", dict.fromkeys((0, 1), coin("1/3")))]
    yield Case(
        "minimal_imap(X -- Y)",
        BayesianNetwork("X -> Y", cpds=cpds),
        predicted=REFUTED,
        note="For one choice of CPDs:",
    )


def _minimal_maps_are_moral(graph: Graph) -> bool:
    model = signature(graph)
    imaps = (
        dag
        for asserted, members in classes(len(graph.nodes)).items()
        if not asserted & ~model
        for dag in members
    )
    odd = (dag for dag in imaps if graphs.immoralities(dag) or not graphs.is_chordal(dag))
    return not any(is_minimal_for(dag, model) for dag in odd)


def _immoral_maps() -> Iterator[Case]:
    yield Case(
        f"imap({COLLIDER})",
        BayesianNetwork("A; B; C"),
        note="An I-map that is not minimal may be immoral:",
    )
    note = "So may a minimal I-map of a distribution, rather than of an undirected graph:"
    yield Case(f"minimal_imap({COLLIDER})", plain_point(Graph(COLLIDER)), note=note)


@cache
def _undirected_models(n: int) -> dict[int, Graph]:
    return {signature(graph): graph for graph in graphs.all_undirected_graphs(n, labelled=True)}


def _both(n: int) -> bool:
    models = _undirected_models(n)
    return models.keys() & classes(n).keys() == {
        m for m, graph in models.items() if graphs.is_chordal(graph)
    }


THEOREMS = (
    Theorem(
        "moral-graph-i-map",
        "The moral graph is an I-map of every distribution that factorizes over the DAG.",
        lambda dag: _about_the_moral_graph("imap", dag),
        DAGS,
        sharpness=lambda: [
            Case(
                "imap(A -- C -- B)",
                BayesianNetwork(COLLIDER),
                predicted=REFUTED,
                note="With only the skeleton:",
            )
        ],
    ),
    Theorem(
        "moral-graph-minimal",
        "The moral graph is a minimal I-map of the DAG's independences.",
        lambda dag: _about_the_moral_graph("minimal_imap", dag),
        DAGS,
        sharpness=_constant_rows,
    ),
    Theorem(
        "moral-iff-perfect",
        "The moral graph has exactly the DAG's independences just when the DAG has no immorality.",
        for_each(
            lambda dag: (
                (signature(graphs.moralize(dag)) == signature(dag))
                != bool(graphs.immoralities(dag))
            )
        ),
        DAGS,
        sharpness=lambda: [
            replace(case, note="With an immorality:")
            for case in _about_the_moral_graph("perfect_map", Graph(COLLIDER), REFUTED)
        ],
    ),
    Theorem(
        "moral-graph-tells-nothing",
        "No independence of a Bayesian network can be read from its moral graph.",
        lambda: [Case("imap(A -- B -- C)", BayesianNetwork("A -> B -> C"), predicted=REFUTED)],
        true=False,
    ),
    Theorem(
        "moral-graph-connected",
        "A moral graph is always connected.",
        lambda: [
            Fact(
                "the moral graph of A; B is connected", graphs.is_connected(graphs.moralize("A; B"))
            )
        ],
        true=False,
    ),
    Theorem(
        "minimal-dag-map-is-moral",
        "A DAG that is a minimal I-map of an undirected graph has no immorality, and is chordal.",
        for_each(_minimal_maps_are_moral),
        UNDIRECTED,
        sharpness=_immoral_maps,
    ),
    Theorem(
        "nonchordal-no-perfect-dag",
        "An undirected graph has a perfect DAG just when it is chordal.",
        for_each(
            lambda graph: (
                (signature(graph) in classes(len(graph.nodes))) == bool(graphs.is_chordal(graph))
            )
        ),
        UNDIRECTED,
    ),
    Theorem(
        "chordal-is-intersection",
        "The sets of independences that both a DAG and an undirected graph can have are those of "
        "chordal graphs.",
        for_each(_both),
        sizes("all labelled graphs on up to {} nodes", MOST_NODES),
    ),
)
