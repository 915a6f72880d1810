"""Active trails, and the faster ways of finding out whether there is one."""

from collections.abc import Iterator
from itertools import permutations

from pgmsym import graphs
from pgmsym.checking import Status
from pgmsym.graphs.statements import all_statements, elementary_statements
from pgmsym.models import BayesianNetwork
from pgmsym.notation import Graph, Independence
from pgmsym.theorems.theorem import DAGS, Case, Fact, Theorem, for_each


def active_trails(dag: Graph, s: Independence) -> list[graphs.JudgedTrail]:
    return [trail for trail in graphs.trails(dag, s.left[0], s.right[0], s.given) if trail.active]


def _two_edges() -> Iterator[Case]:
    """Z is in the middle, and W is its child."""
    for shape in ("X -> Z -> Y", "X <- Z <- Y", "X <- Z -> Y", "X -> Z <- Y"):
        for given in ((), ("Z",), ("W",), ("Z", "W")):
            active = bool(given) if shape == "X -> Z <- Y" else "Z" not in given
            predicted = Status.REFUTED if active else Status.PROVED
            yield Case(
                Independence("X", "Y", given),
                BayesianNetwork(f"{shape}; Z -> W"),
                predicted=predicted,
            )


def _search_agrees(dag: Graph) -> bool:
    return all(
        bool(active_trails(dag, s))
        == (s.right[0] in graphs.reachable(dag, s.left, s.given))
        == (not graphs.separated(dag, s.left, s.right, s.given))
        for s in elementary_statements(dag.nodes)
    )


def _marking_nodes() -> Iterator[Fact]:
    """Breadth first from D, with C given. C is met first from below, where it leads nowhere."""
    dag, given = Graph("A -> C <- B; A -> D <- C"), {"C"}
    seen, queue = {"D"}, [("D", False)]
    for node, entered in queue:
        ahead = [(v, False) for v in sorted(dag.parents(node)) if entered == (node in given)]
        ahead += [(v, True) for v in sorted(dag.children(node)) if node not in given]
        queue += [(v, way) for v, way in ahead if v not in seen]
        seen.update(v for v, _ in ahead)
    trail = graphs.separated(dag, "D", "B", given).trail
    yield Fact(f"in {dag} it reaches B from D, as it must by {trail}", "B" in seen)


def _moral_agrees(dag: Graph) -> bool:
    statements = (
        all_statements(dag.nodes) if len(dag.nodes) <= 4 else elementary_statements(dag.nodes)
    )
    return all(
        bool(graphs.chain_separated(dag, s.left, s.right, s.given))
        == bool(graphs.separated(dag, s.left, s.right, s.given))
        for s in statements
    )


def _middles_are_forks(dag: Graph) -> bool:
    return all(
        {a, c} <= dag.children(b)
        for s in elementary_statements(dag.nodes)
        for trail in active_trails(dag, s)
        for a, b, c in graphs.triangles(dag, trail.nodes)
        if graphs.is_minimal_active(dag, trail.nodes, s.given)
    )


def _not_minimal() -> Iterator[Fact]:
    dag, trail = Graph("A -> B -> C <- A"), ["A", "B", "C"]
    chain = (
        graphs.judge_trail(dag, trail).active
        and graphs.triangles(dag, trail)
        and "A" not in dag.children("B")
    )
    yield Fact(
        f"in {dag}, the trail A, B, C is active, and its triangle's middle is no fork",
        chain,
        "Without minimality:",
    )


def _fork_cases() -> Iterator[Fact]:
    """The trail is W, P, F, Q, V, with the fork P <- F -> Q."""
    for text, given, minimal in [
        ("W <- P <- Q -> V", [], True),
        ("W -> P -> Q <- V", ["Q"], True),
        ("W -> P <- Q <- V", ["P", "Q"], False),
    ]:
        dag = Graph(f"{text}; P <- F -> Q")
        holds = graphs.is_minimal_active(dag, list("WPFQV"), given) == minimal
        yield Fact(
            f"in {dag}, given {given}, the trail W, P, F, Q, V is "
            f"{'' if minimal else 'not '}minimal",
            holds,
        )


def _one_node_will_do(dag: Graph) -> bool:
    pairs = (
        (x, y) for x, y in permutations(dag.nodes, 2) if y not in graphs.markov_blanket(dag, x)
    )
    return all(
        graphs.separated(dag, x, y)
        or any(graphs.separated(dag, x, y, z) for z in graphs.markov_blanket(dag, x))
        for x, y in pairs
    )


THEOREMS = (
    Theorem(
        "two-edge-trails",
        "A chain or a fork carries dependence just when its middle is not given. A collider does "
        "just when it or a descendant is given.",
        _two_edges,
    ),
    Theorem(
        "reachability-algorithm",
        "A search that marks each node together with the way it was entered finds exactly the ends "
        "of active trails.",
        for_each(_search_agrees),
        DAGS,
    ),
    Theorem(
        "marking-nodes-suffices",
        "A search for active trails needs to visit each node only once.",
        _marking_nodes,
        true=False,
    ),
    Theorem(
        "ancestral-moral-criterion",
        "Z d-separates X from Y just when it separates them in the moral graph of the three "
        "sets' ancestors.",
        for_each(_moral_agrees),
        DAGS,
    ),
    Theorem(
        "minimal-trail-triangle",
        "In a minimal active trail, the middle of any triangle is a fork.",
        for_each(_middles_are_forks),
        DAGS,
        sharpness=_not_minimal,
    ),
    Theorem(
        "shortcut-by-one-end",
        "Whether a fork P <- F -> Q on an active trail can be cut short depends only on the "
        "arrows at P.",
        _fork_cases,
        true=False,
    ),
    Theorem(
        "one-blanket-node-separates",
        "A node outside the Markov blanket of X is separated from X by at most one node of the "
        "blanket.",
        lambda: for_each(_one_node_will_do)(Graph("X -> Z -> Y <- W <- X")),
        true=False,
    ),
)
