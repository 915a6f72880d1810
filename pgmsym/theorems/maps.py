"""Minimal I-maps and perfect maps."""

from collections.abc import Iterator
from itertools import combinations, permutations
from string import ascii_uppercase

from pgmsym import analysis, graphs
from pgmsym.checking import Status
from pgmsym.examples import misconception, noisy_copy, soft_xor, student, three_copies
from pgmsym.graphs.signatures import MOST_NODES, classes, signature, signatures
from pgmsym.models import BayesianNetwork, MarkovNetwork, Model
from pgmsym.notation import Graph, Structure
from pgmsym.theorems.d_separation import plain_point
from pgmsym.theorems.markov import pairwise_gives_global
from pgmsym.theorems.theorem import UNDIRECTED_GRAPHS, Case, Fact, Theorem, for_each, sizes, up_to

REFUTED = Status.REFUTED


def is_minimal_for(dag: Graph, model: int) -> bool:
    """By the definition: it asserts nothing outside the model, and would without any one arrow."""
    known = signatures(len(dag.nodes))
    fewer = (Graph(nodes=dag.nodes, arrows=set(dag.arrows) - {arrow}) for arrow in dag.arrows)
    return not known[dag] & ~model and all(known[each] & ~model for each in fewer)


def _complete(n: int) -> Iterator[Case]:
    pairs = list(combinations(ascii_uppercase[:n], 2))
    return (Case(Structure("imap", graph)) for graph in (Graph(arrows=pairs), Graph(lines=pairs)))


def _every_order(dag: Graph) -> bool:
    found = {graphs.minimal_imap(dag, order) for order in permutations(dag.nodes)}
    model = signature(dag)
    return all(is_minimal_for(each, model) for each in found)


def _order_matters() -> Iterator[Case | Fact]:
    orders = ("DISGL", "LSGID", "LDSIG")
    counts = [len(analysis.minimal_imap(student(), list(order)).arrows) for order in orders]
    yield Fact(
        f"the orders {', '.join(orders)} give minimal I-maps with "
        f"{', '.join(map(str, counts))} arrows",
        counts == [4, 7, 9],
        "The order matters. Take the independences of the student network.",
        shown=[student().graph],
    )
    for graph in ("A -> B -> C", "C <- A -> B"):
        yield Case(
            f"minimal_imap({graph})",
            three_copies(),
            note="With zeros, one order may give several minimal I-maps. Take three copies of a "
            "coin, in the order A, B, C.",
        )


def _no_dag(model: Model, n: int) -> Iterator[Case]:
    """Equivalent DAGs assert the same, so one of each class is enough."""
    return (
        Case(Structure("perfect_map", members[0]), model, predicted=REFUTED)
        for members in classes(n).values()
    )


def _no_perfect_dag() -> Iterator[Case]:
    yield from _no_dag(soft_xor(), 3)
    yield from _no_dag(misconception(), 4)
    yield Case(Structure("perfect_map", misconception().graph), misconception())


def _hidden() -> Iterator[Case | Fact]:
    dag = Graph("A -> B <- U -> C <- D")
    held = graphs.global_independencies(dag, elementary=True)
    visible = {s for s in held if "U" not in (*s.left, *s.right, *s.given)}
    others = (graphs.global_independencies(x[0], elementary=True) for x in classes(4).values())
    yield Fact("no DAG has those d-separations", visible not in map(set, others))
    yield from _no_dag(BayesianNetwork(dag), 4)


def _misses_nothing() -> Iterator[Case]:
    yield Case("minimal_imap(X -> Y)", noisy_copy())
    yield Case(
        "perfect_map(X -> Y)",
        noisy_copy(),
        predicted=REFUTED,
        note="Let Y be a noisy copy of a fair coin X. They are dependent, so the arrow cannot be "
        "deleted, and the graph is a minimal I-map.",
        moral="The distribution has no independence at all, so the graph misses none.",
    )


def _own_blankets() -> Iterator[Case]:
    yield Case(
        "imap(X; Y)",
        noisy_copy(),
        note="Let H have no edge. Each node's blanket in H is empty, so H meets the condition. "
        "Let Y be a noisy copy of a fair coin X.",
        shown=[Graph("X; Y"), noisy_copy()],
        moral="The condition holds in every graph, and never looks at the distribution.",
    )


def _no_perfect_undirected() -> Iterator[Case]:
    collider = plain_point(Graph("A -> C <- B"))
    each = graphs.all_undirected_graphs(3, labelled=True)
    yield Case(Structure("perfect_map", collider.graph), collider)
    for graph in each:
        yield Case(Structure("perfect_map", graph), collider, predicted=REFUTED)


def _by_pairs(graph: Graph) -> Iterator[Case | Fact]:
    """If just these pairs are independent, the graph is an I-map, and any I-map has its edges."""
    pairs, imap = graphs.pairwise_independencies(graph), Structure("imap", graph)
    yield pairwise_gives_global(graph)
    yield from (Case(each, assuming=[imap]) for each in pairs)
    yield Fact(
        f"the algorithm finds {graph}", analysis.undirected_imap(MarkovNetwork(graph)) == graph
    )


def _by_blankets(graph: Graph) -> Iterator[Case | Fact]:
    """The neighbours shield a node, and a set that shields it leaves out no neighbour."""
    local, pairs = graphs.local_independencies(graph), graphs.pairwise_independencies(graph)
    yield from (Case(each, assuming=pairs, positive=True) for each in local)
    yield from (Case(each, assuming=local) for each in pairs)
    yield Fact(
        f"the algorithm finds {graph}",
        analysis.undirected_imap(MarkovNetwork(graph), by="blankets") == graph,
    )


def _zeros() -> Iterator[Case]:
    pairs = ["A _|_ B | C", "A _|_ C | B", "B _|_ C | A"]
    yield Case(
        "imap(A; B; C)",
        three_copies(),
        pairs,
        predicted=REFUTED,
        note="Drop positivity, and take three copies of a coin. The recipe joins no pair at all.",
    )
    for graph in ("A -- B -- C", "B -- A -- C", "A -- C -- B"):
        yield Case(
            f"minimal_imap({graph})",
            three_copies(),
            note="Three copies of a coin have three minimal I-maps. Here is one of them.",
        )


THEOREMS = (
    Theorem(
        "complete-graph-i-map",
        """
        Let $G$ be a complete DAG or a complete undirected graph. Then $G$ asserts no independence,
        and so it is an I-map of every distribution on its nodes.
        """,
        _complete,
        sizes("the complete graphs on up to {} nodes"),
    ),
    Theorem(
        "minimal-i-map-by-order",
        r"""
        Let $P$ be a distribution, and put its variables in any order $X_1, \dots, X_n$. For each
        $i$, choose a minimal set $U_i$ of earlier variables such that $X_i$ is independent of the
        other earlier variables given $U_i$. Then the DAG in which $X_i$ has the parents $U_i$ is a
        minimal I-map of $I(P)$.

        The same holds with the d-separations of a DAG in place of $I(P)$.
        """,
        for_each(_every_order),
        up_to("dags", MOST_NODES),
        sharpness=_order_matters,
        covers="The run took the d-separations of each, and tried every order.",
        unchecked=("distributions whose independences are not those of a DAG",),
    ),
    Theorem(
        "minimal-maps-miss-something",
        """
        If $G$ is a minimal I-map of a distribution $P$, then $P$ has some independence that $G$
        does not assert.
        """,
        _misses_nothing,
        true=False,
    ),
    Theorem(
        "no-perfect-dag",
        r"""
        There are distributions $P$ for which no DAG $G$ has $I(G) = I(P)$.

        One is the noisy parity: $A$ and $B$ are independent fair coins, and $C$ is their sum modulo
        2 with probability $3/4$. Another is the misconception network on the loop
        $A - B - C - D - A$, whose only independences are $A \perp C \mid B, D$ and
        $B \perp D \mid A, C$.
        """,
        _no_perfect_dag,
        covers="For each of the two distributions, one DAG from every equivalence class was shown "
        "exactly not to be a perfect map.",
    ),
    Theorem(
        "dags-not-closed-under-margins",
        r"""
        Let $G$ be the DAG

        $$A \to B \leftarrow U \to C \leftarrow D.$$

        Then no DAG on $A$, $B$, $C$ and $D$ has as its d-separations exactly those of $G$ that do
        not mention $U$.
        """,
        _hidden,
        covers="One DAG from every equivalence class on four nodes was compared exactly with "
        "those d-separations, and with the independences of the binary networks on G.",
    ),
    Theorem(
        "pairwise-minimal-i-map",
        """
        Let $P$ be a positive distribution. Let $H_P$ be the undirected graph that joins two
        variables if and only if they are dependent given all the others. Then an undirected graph
        is an I-map of $P$ if and only if it has all the edges of $H_P$. So $H_P$ is the only
        minimal undirected I-map of $P$.
        """,
        _by_pairs,
        UNDIRECTED_GRAPHS,
        sharpness=_zeros,
        covers="For each, the run proved the implications that the proof uses, and got the graph "
        "back from a binary network on it.",
        unchecked=("the argument that joins these steps",),
    ),
    Theorem(
        "blanket-minimal-i-map",
        """
        Let $P$ be a positive distribution, and let $H_P$ join two variables if and only if they are
        dependent given all the others. Then each variable has exactly one Markov blanket in $P$,
        which is the set of its neighbours in $H_P$. So joining each variable to its blanket gives
        $H_P$ again.
        """,
        _by_blankets,
        UNDIRECTED_GRAPHS,
        sharpness=_zeros,
        covers="For each, the run proved the implications that the proof uses, and got the graph "
        "back from a binary network on it.",
        unchecked=("the argument that joins these steps",),
    ),
    Theorem(
        "own-blankets-give-an-i-map",
        """
        Let $P$ be a distribution, and let $H$ be an undirected graph on its variables. If $H$ joins
        each node to the nodes of its Markov blanket in $H$, then $H$ is an I-map of $P$.
        """,
        _own_blankets,
        true=False,
    ),
    Theorem(
        "no-perfect-undirected",
        r"""
        Let $P$ have exactly the independences of the collider $A \to C \leftarrow B$. Then no
        undirected graph $H$ has $I(H) = I(P)$.
        """,
        _no_perfect_undirected,
        covers="It was checked exactly for one such distribution of binary variables, against "
        "every undirected graph on the three nodes.",
        unchecked=("other distributions with the same independences",),
    ),
)
