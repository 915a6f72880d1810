"""Active trails, and the faster ways of finding out whether there is one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pgmsym import graphs
from pgmsym.graphs.statements import all_statements, elementary_statements
from pgmsym.notation import Graph, Independence
from pgmsym.theorems.engine import Evaluates, Fails, ForAll, Holds, call, entry, text
from pgmsym.theorems.engine.families import DAGS, fixed
from pgmsym.theorems.engine.operators import among, both, equal, implies, no
from pgmsym.theorems.engine.showing import as_set
from pgmsym.theorems.engine.terms import Deferred
from pgmsym.theorems.entries.phrases import MORE_STATES
from pgmsym.theorems.entries.vocabulary import G, bn, graph_fallacy

MOST_FOR_SETS = 4  # With more nodes, the moral criterion is tried only between single nodes.


def trails_for(dag: Graph, s: Independence) -> Iterator[graphs.JudgedTrail]:
    """Every trail between the two sides of a statement, judged by what it gives."""
    return graphs.trails(dag, s.left[0], s.right[0], s.given)


def searches_agree(dag: Graph) -> bool:
    """Listing the trails, `reachable` and `separated` agree on each statement about two nodes."""
    return all(
        any(trail.active for trail in trails_for(dag, s))
        == (s.right[0] in graphs.reachable(dag, s.left, s.given))
        == (not graphs.separated(dag, s.left, s.right, s.given))
        for s in elementary_statements(dag.nodes)
    )


def visited_once(dag: Graph, start: str, given: str) -> set[str]:
    """What a breadth-first search along active trails finds, if it enters no node twice."""
    seen, queue = {start}, [(start, False)]
    for node, entered in queue:
        ahead = [(v, False) for v in sorted(dag.parents(node)) if entered == (node == given)]
        ahead += [(v, True) for v in sorted(dag.children(node)) if node != given]
        queue += [(v, way) for v, way in ahead if v not in seen]
        seen.update(v for v, _ in ahead)
    return seen


def _describe_questions(dags: Sequence[Graph]) -> str:
    single = max(len(dag.nodes) for dag in dags) > MOST_FOR_SETS
    but = f", though past {MOST_FOR_SETS} nodes only for single nodes X and Y"
    return f"{DAGS.describe(dags)}{but if single else ', for all sets X, Y and Z'}"


def moral_criterion_agrees(dag: Graph) -> bool:
    """Separation in the ancestral moral graph and d-separation agree on each statement."""
    listing = all_statements if len(dag.nodes) <= MOST_FOR_SETS else elementary_statements
    return all(
        bool(graphs.chain_separated(dag, s.left, s.right, s.given))
        == bool(graphs.separated(dag, s.left, s.right, s.given))
        for s in listing(dag.nodes)
    )


def triangles_are_forks(dag: Graph) -> bool:
    """On each minimal active trail, the middle of each triangle is a parent of the other two."""
    return all(
        {a, c} <= dag.children(b) or not graphs.is_minimal_active(dag, trail.nodes, s.given)
        for s in elementary_statements(dag.nodes)
        for trail in trails_for(dag, s)
        if trail.active
        for a, b, c in graphs.triangles(dag, trail.nodes)
    )


def _active(dag: Graph, nodes: str, given: str = "") -> Deferred:
    return call(graphs.judge_trail, dag, list(nodes), list(given)).active


def _two_edges(shapes: Sequence[str], what: str, blocked: list[str], active: list[str]) -> ForAll:
    network = bn(text("{}; Z -> W", G))
    apart, joined = ([f"X _|_ Y{given}" for given in each] for each in (blocked, active))
    family = fixed(shapes, f"{what}, with one more child below the middle node")
    return ForAll(G, family, Holds(apart, network), Fails(joined, network))


NO_COLLIDER = ("X -> Z -> Y", "X <- Z <- Y", "X <- Z -> Y")
DETOUR, TRIANGLE = Graph("A -> C <- B; A -> D <- C"), Graph("A -> B -> C <- A")
FORK, DIAMOND = Graph("W -> P <- F -> Q <- V; Q -> P"), Graph("X -> Z -> Y <- W <- X")
SEEN, D_AND_B = call(visited_once, DETOUR, "D", "C"), call(graphs.separated, DETOUR, "D", "B", "C")
BLANKET = call(graphs.markov_blanket, DIAMOND, "X")
TRAILS = [call(graphs.separated, DIAMOND, "X", "Y", given) for given in ((), "W", "Z")]

THEOREMS = (
    entry(
        "two-edge-trails",
        r"""
        Let a DAG consist of a trail $X, M, Y$ of two arrows, and perhaps of other descendants of
        $M$ that are adjacent to neither $X$ nor $Y$. Give each variable at least two states, and
        let $Z$ be a set of nodes other than $X$ and $Y$.

        If the trail is a chain, $X \to M \to Y$ or $X \leftarrow M \leftarrow Y$, or a fork,
        $X \leftarrow M \to Y$, then $X \perp Y \mid Z$ holds for every choice of CPDs if and only
        if $M \in Z$.

        If it is a collider, $X \to M \leftarrow Y$, then $X \perp Y \mid Z$ holds for every choice
        of CPDs if and only if $Z$ contains neither $M$ nor a descendant of $M$.
        """,
        _two_edges(NO_COLLIDER, "the two chains and the fork", [" | Z", " | Z, W"], ["", " | W"]),
        _two_edges(["X -> Z <- Y"], "the collider", [""], [" | Z", " | W", " | Z, W"]),
        unchecked=("other sets of descendants", MORE_STATES),
    ),
    entry(
        "reachability-algorithm",
        r"""
        Let $Z$ be a set of nodes of a DAG, and let $X$ be a node outside it. Search over pairs of a
        node and the way in which it was entered: up from a child, or down from a parent. Start at
        $X$, as if going up. From a node $V$, go down to any child if $V \notin Z$. Go up to any
        parent if $V$ was entered going up and $V \notin Z$, or going down and
        $V \in \mathrm{An}(Z)$.

        Then a node outside $Z \cup \{X\}$ is reached if and only if a trail that is active given
        $Z$ joins it to $X$. If each pair is visited only once, the time taken is linear in the
        number of nodes and edges.
        """,
        ForAll(G, DAGS, call(searches_agree, G)),
        unchecked="the running time",
    ),
    graph_fallacy(
        "marking-nodes-suffices",
        """
        A search for the nodes that an active trail joins to $X$ finds them all, even if it visits
        each node only once.
        """,
        implies(no(D_AND_B), among("B", SEEN)),
        "the search finds B",
        "In this DAG, search breadth first from D, with C given.",
        call(graphs.draw, DETOUR, observed="C", trail=D_AND_B.trail),
        text(
            "The search first meets C from its child, where it is a dead end, and does not "
            "enter it again from A. It visits only {}, though an active trail leads to B.",
            call(as_set, SEEN),
        ),
    ),
    entry(
        "ancestral-moral-criterion",
        """
        Let $X$, $Y$ and $Z$ be disjoint sets of nodes of a DAG $G$. Keep only these nodes and their
        ancestors, and let $H$ be the moral graph of what is kept. Then $Z$ d-separates $X$ from $Y$
        in $G$ if and only if $Z$ separates $X$ from $Y$ in $H$.
        """,
        ForAll(G, replace(DAGS, describe=_describe_questions), call(moral_criterion_agrees, G)),
    ),
    entry(
        "minimal-trail-triangle",
        r"""
        Take a trail in a DAG that is active given $Z$, and is minimal. If three consecutive nodes
        $A$, $B$ and $C$ on it are pairwise adjacent, then $B$ is a fork: $A \leftarrow B \to C$.
        """,
        ForAll(G, DAGS, call(triangles_are_forks, G)),
        sharpness=Evaluates(
            both(_active(TRIANGLE, "ABC"), call(graphs.triangles, TRIANGLE, list("ABC"))),
            "the trail is active and is a triangle, but its middle B is no fork",
            "Drop minimality. In this DAG, take the trail A -> B -> C, with nothing given.",
            [TRIANGLE],
        ),
    ),
    graph_fallacy(
        "shortcut-by-one-end",
        r"""
        Let $P \leftarrow F \to Q$ be a fork on an active trail, with $P$ and $Q$ adjacent. Whether
        the trail stays active when it skips $F$ depends only on the arrows at $P$, and on whether
        $P$ is observed.
        """,
        implies(
            both(_active(FORK, "WPFQV", "P"), _active(FORK, "WPFQV", "PQ")),
            equal(_active(FORK, "WPQV", "P"), _active(FORK, "WPQV", "PQ")),
        ),
        "the arrows and the evidence at P settle whether F can be skipped",
        "In this DAG, the trail W -> P <- F -> Q <- V is active given P, and also given P and Q.",
        call(graphs.draw, FORK, observed="P"),
        "Skip F, to get W -> P <- Q <- V. Given P, this is active. Given P and Q, it is "
        "blocked, though nothing at P has changed.",
    ),
    graph_fallacy(
        "one-blanket-node-separates",
        """
        Let $X$ be a node of a DAG, and let $Y$ be another node outside its Markov blanket. Then $X$
        is d-separated from $Y$ by the empty set, or by a single node of the blanket.
        """,
        implies(equal(BLANKET, {"W", "Z"}), call(any, TRAILS)),
        "at most one node of the blanket is needed to separate X from Y",
        "In this diamond, the blanket of X is {W, Z}, and Y lies outside it.",
        DIAMOND,
        text(
            "Given nothing, {} is active. Given W, {} is active. Given Z, {} is active.",
            *(each.trail for each in TRAILS),
        ),
    ),
)
