"""Between directed and undirected graphs."""

from functools import cache
from itertools import combinations, permutations, product

from pgmsym import graphs
from pgmsym.examples.networks import coin
from pgmsym.graphs.signatures import MOST_NODES, classes, signature
from pgmsym.graphs.statements import all_statements
from pgmsym.models import BayesianNetwork, ChainGraphNetwork, TableCPD
from pgmsym.notation import Graph, Independence
from pgmsym.theorems.engine import Evaluates, Fails, ForAll, Holds, call, entry, text
from pgmsym.theorems.engine.families import DAGS, LARGER_GRAPHS, Family, sizes, up_to
from pgmsym.theorems.engine.operators import both, equal, iff, no
from pgmsym.theorems.entries.d_separation import plain_point
from pgmsym.theorems.entries.maps import is_minimal_for
from pgmsym.theorems.entries.phrases import MORE_STATES
from pgmsym.theorems.entries.vocabulary import G, H, N, S, bn, fallacy, imap, minimal, perfect

COLLIDER, MORAL = "A -> C <- B", call(graphs.moralize, G)
UNDIRECTED = up_to("undirected_graphs", MOST_NODES)


def _constant_rows() -> BayesianNetwork:
    cpds = [TableCPD("X", [], coin("1/2")), TableCPD("Y", "X", dict.fromkeys((0, 1), coin("1/3")))]
    return BayesianNetwork("X -> Y", cpds=cpds)


def minimal_dag_maps(graph: Graph) -> list[Graph]:
    """All the DAGs that are minimal I-maps of this graph's separations."""
    model, every = signature(graph), classes(len(graph.nodes))
    imaps = (dag for asserted in every if not asserted & ~model for dag in every[asserted])
    return [dag for dag in imaps if is_minimal_for(dag, model)]


def has_perfect_dag(graph: Graph) -> bool:
    """Some DAG has exactly this graph's separations."""
    return signature(graph) in classes(len(graph.nodes))


@cache
def chain_graphs(n: int) -> list[Graph]:
    """One chain graph of each shape on n nodes, among those with both an arrow and a line."""
    nodes = "ABCD"[:n]
    renamings = [dict(zip(nodes, each, strict=True)) for each in permutations(nodes)]
    found, seen = [], set()
    # The components can be ordered, so each shape has a naming whose arrows all point forward.
    for kinds in product(("", "->", "--"), repeat=n * (n - 1) // 2):
        edges = list(zip(combinations(nodes, 2), kinds, strict=True))
        arrows, lines = ([pair for pair, kind in edges if kind == sign] for sign in ("->", "--"))
        graph = Graph(nodes=list(nodes), arrows=arrows, lines=lines)
        if arrows and lines and graph not in seen and graphs.is_acyclic(graph):
            found.append(graph)
            for to in renamings:
                moved = [[(to[a], to[b]) for a, b in pairs] for pairs in (arrows, lines)]
                seen.add(Graph(nodes=list(nodes), arrows=moved[0], lines=moved[1]))
    return found


def chain_separations(graph: Graph) -> list[Independence]:
    """The statements that a chain graph asserts."""
    every = all_statements(graph.nodes)
    return [s for s in every if graphs.chain_separated(graph, s.left, s.right, s.given)]


CHAIN_GRAPHS = Family(
    lambda nodes: chain_graphs(3) + (chain_graphs(4) if nodes > 3 else []),
    lambda members: (
        f"all {len(members)} chain graphs with both kinds of edge on up to "
        f"{len(members[-1].nodes)} nodes, up to renaming"
    ),
    beyond=LARGER_GRAPHS,
)
NO_IMMORALITY = no(call(graphs.immoralities, G))
CHORDAL_AND_MORAL = both(call(graphs.is_chordal, G), NO_IMMORALITY)
CHORDAL_IFF_PERFECT = iff(call(has_perfect_dag, H), call(graphs.is_chordal, H))

THEOREMS = (
    entry(
        "moral-graph-i-map",
        """
        Let $P$ factorize over a DAG $G$, perhaps with zeros. Then $P$ factorizes over the moral
        graph $M[G]$, and so $M[G]$ is an I-map of $P$.
        """,
        ForAll(G, DAGS, Holds(imap(MORAL), bn(G))),
        sharpness=Fails(
            "imap(A -- C -- B)",
            bn(COLLIDER),
            note="The skeleton will not do. Take a collider, and do not join its parents.",
        ),
        unchecked=(MORE_STATES, "the factorization over the moral graph"),
    ),
    entry(
        "moral-graph-minimal",
        r"""
        Let $G$ be a DAG. Then its moral graph $M[G]$ is a minimal I-map of $I(G)$: we have
        $I(M[G]) \subseteq I(G)$, and this fails if any edge is deleted. Moreover, every undirected
        I-map of $I(G)$ has all the edges of $M[G]$.
        """,
        ForAll(G, DAGS, Holds(minimal(MORAL), bn(G))),
        sharpness=Fails(
            "minimal_imap(X -- Y)",
            _constant_rows,
            note="The moral graph need not be minimal for one choice of CPDs. Let Y ignore X.",
        ),
        unchecked="the claim about other I-maps",
        informal="The independences that hold for every choice of CPDs are I(G).",
    ),
    entry(
        "moral-iff-perfect",
        """
        Let $G$ be a DAG, and let $M[G]$ be its moral graph. Then $I(M[G]) = I(G)$ if and only if
        $G$ has no immorality.
        """,
        ForAll(G, DAGS, iff(equal(call(signature, MORAL), call(signature, G)), NO_IMMORALITY)),
        sharpness=Fails(
            perfect(call(graphs.moralize, COLLIDER)),
            bn(COLLIDER),
            note="Take an immorality. Its moral graph joins A and B.",
        ),
    ),
    fallacy(
        "moral-graph-tells-nothing",
        """
        No independence of a Bayesian network can be read from the separations of its moral graph.
        """,
        ForAll(
            S,
            call(graphs.global_independencies, call(graphs.moralize, "A -> B -> C")),
            Fails(
                S,
                bn("A -> B -> C"),
                note="Take a chain, and its moral graph.",
                moral=text("So {} can be read from the moral graph.", S),
            ),
        ),
    ),
    fallacy(
        "moral-graph-connected",
        "The moral graph of every DAG is connected.",
        Evaluates(
            call(graphs.is_connected, call(graphs.moralize, "A; B")),
            "this moral graph is connected",
            "Take a DAG of two nodes and no arrow. They have no child in common, so moralizing "
            "adds no edge.",
            [call(graphs.moralize, "A; B")],
        ),
    ),
    entry(
        "minimal-dag-map-is-moral",
        """
        Let $H$ be an undirected graph, and let the DAG $G$ be a minimal I-map of $I(H)$. Then $G$
        has no immorality, and its skeleton is chordal.
        """,
        ForAll(H, UNDIRECTED, ForAll(G, call(minimal_dag_maps, H), CHORDAL_AND_MORAL)),
        sharpness=[
            Holds(
                imap(COLLIDER),
                bn("A; B; C"),
                note="An I-map that is not minimal may have an immorality. Take independent "
                "variables.",
            ),
            Holds(
                minimal(COLLIDER),
                call(plain_point, Graph(COLLIDER)),
                note="A minimal I-map of a distribution may have an immorality. Take this network.",
            ),
        ],
    ),
    entry(
        "nonchordal-no-perfect-dag",
        """
        Let $H$ be an undirected graph. There is a DAG $G$ with $I(G) = I(H)$ if and only if $H$ is
        chordal.
        """,
        ForAll(H, UNDIRECTED, CHORDAL_IFF_PERFECT),
    ),
    entry(
        "chordal-is-intersection",
        """
        A set of independence statements is both $I(G)$ for some DAG $G$ and $I(H)$ for some
        undirected graph $H$ if and only if it is $I(H)$ for some chordal graph $H$.
        """,
        ForAll(
            N,
            sizes("all labelled graphs on up to {} nodes", MOST_NODES),
            ForAll(H, call(graphs.all_undirected_graphs, N, labelled=True), CHORDAL_IFF_PERFECT),
        ),
    ),
    entry(
        "chain-graph-sound",
        """
        Each statement that a chain graph asserts holds in every distribution that factorizes over
        it.
        """,
        ForAll(
            G,
            CHAIN_GRAPHS,
            ForAll(S, call(chain_separations, G), Holds(S, call(ChainGraphNetwork, G))),
        ),
        sharpness=Fails(
            "A _|_ B | C, D",
            call(ChainGraphNetwork, "A -> C -- D <- B"),
            note="It is not enough to marry the parents of each node. Here A and B have no child "
            "in common.",
        ),
        unchecked=MORE_STATES,
    ),
)
