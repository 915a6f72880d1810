"""Between directed and undirected graphs."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from pgmsym import graphs
from pgmsym.checking import Status
from pgmsym.examples.networks import coin
from pgmsym.graphs.signatures import MOST_NODES, classes, signature
from pgmsym.models import BayesianNetwork, TableCPD
from pgmsym.notation import Graph, Structure
from pgmsym.theorems.d_separation import plain_point
from pgmsym.theorems.maps import is_minimal_for
from pgmsym.theorems.theorem import DAGS, MORE_STATES, Case, Fact, Theorem, for_each, sizes, up_to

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
        note="The moral graph need not be minimal for one choice of CPDs. Let Y ignore X.",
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
        note="An I-map that is not minimal may have an immorality. Take independent variables.",
    )
    note = "A minimal I-map of a distribution may have an immorality. Take this network."
    yield Case(f"minimal_imap({COLLIDER})", plain_point(Graph(COLLIDER)), note=note)


def _tells_nothing() -> Iterator[Case]:
    chain = Graph("A -> B -> C")
    (case,) = _about_the_moral_graph("imap", chain, REFUTED)
    read = ", ".join(map(str, graphs.global_independencies(graphs.moralize(chain))))
    yield replace(
        case,
        note="Take a chain, and its moral graph.",
        moral=f"So {read} can be read from the moral graph.",
    )


def _always_connected() -> Iterator[Fact]:
    moral = graphs.moralize("A; B")
    yield Fact(
        "this moral graph is connected",
        graphs.is_connected(moral),
        "Take a DAG of two nodes and no arrow. They have no child in common, so moralizing adds "
        "no edge.",
        shown=[moral],
    )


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
        """
        Let $P$ factorize over a DAG $G$, perhaps with zeros. Then $P$ factorizes over the moral
        graph $M[G]$, and so $M[G]$ is an I-map of $P$.
        """,
        lambda dag: _about_the_moral_graph("imap", dag),
        DAGS,
        sharpness=lambda: [
            Case(
                "imap(A -- C -- B)",
                BayesianNetwork(COLLIDER),
                predicted=REFUTED,
                note="The skeleton will not do. Take a collider, and do not join its parents.",
            )
        ],
        covers="For each, the run proved that the moral graph is an I-map.",
        unchecked=(MORE_STATES, "the factorization over the moral graph"),
    ),
    Theorem(
        "moral-graph-minimal",
        r"""
        Let $G$ be a DAG. Then its moral graph $M[G]$ is a minimal I-map of $I(G)$: we have
        $I(M[G]) \subseteq I(G)$, and this fails if any edge is deleted. Moreover, every undirected
        I-map of $I(G)$ has all the edges of $M[G]$.
        """,
        lambda dag: _about_the_moral_graph("minimal_imap", dag),
        DAGS,
        sharpness=_constant_rows,
        covers="The run took I(G) to be the independences that hold for every choice of CPDs.",
        unchecked=("the claim about other I-maps",),
    ),
    Theorem(
        "moral-iff-perfect",
        """
        Let $G$ be a DAG, and let $M[G]$ be its moral graph. Then $I(M[G]) = I(G)$ if and only if
        $G$ has no immorality.
        """,
        for_each(
            lambda dag: (
                (signature(graphs.moralize(dag)) == signature(dag))
                != bool(graphs.immoralities(dag))
            )
        ),
        DAGS,
        sharpness=lambda: [
            replace(case, note="Take an immorality. Its moral graph joins A and B.")
            for case in _about_the_moral_graph("perfect_map", Graph(COLLIDER), REFUTED)
        ],
    ),
    Theorem(
        "moral-graph-tells-nothing",
        """
        No independence of a Bayesian network can be read from the separations of its moral graph.
        """,
        _tells_nothing,
        true=False,
    ),
    Theorem(
        "moral-graph-connected",
        "The moral graph of every DAG is connected.",
        _always_connected,
        true=False,
    ),
    Theorem(
        "minimal-dag-map-is-moral",
        """
        Let $H$ be an undirected graph, and let the DAG $G$ be a minimal I-map of $I(H)$. Then $G$
        has no immorality, and its skeleton is chordal.
        """,
        for_each(_minimal_maps_are_moral),
        UNDIRECTED,
        sharpness=_immoral_maps,
    ),
    Theorem(
        "nonchordal-no-perfect-dag",
        """
        Let $H$ be an undirected graph. There is a DAG $G$ with $I(G) = I(H)$ if and only if $H$ is
        chordal.
        """,
        for_each(
            lambda graph: (
                (signature(graph) in classes(len(graph.nodes))) == bool(graphs.is_chordal(graph))
            )
        ),
        UNDIRECTED,
    ),
    Theorem(
        "chordal-is-intersection",
        """
        A set of independence statements is both $I(G)$ for some DAG $G$ and $I(H)$ for some
        undirected graph $H$ if and only if it is $I(H)$ for some chordal graph $H$.
        """,
        for_each(_both),
        sizes("all labelled graphs on up to {} nodes", MOST_NODES),
    ),
)
