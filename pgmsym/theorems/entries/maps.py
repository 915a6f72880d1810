"""Minimal I-maps and perfect maps."""

from functools import cache, lru_cache
from itertools import combinations, permutations
from string import ascii_uppercase

from pgmsym import analysis
from pgmsym.examples import misconception, noisy_copy, soft_xor, student, three_copies
from pgmsym.graphs import all_undirected_graphs, global_independencies
from pgmsym.graphs.maps import dag_for_order
from pgmsym.graphs.signatures import MOST_NODES, classes, signature, signatures
from pgmsym.logic.graph import Edge
from pgmsym.notation import Graph, Independence
from pgmsym.theorems.engine import Evaluates, Fails, ForAll, Holds, Implication, call, entry
from pgmsym.theorems.engine.families import UNDIRECTED_GRAPHS, Family, narrowed, sizes, up_to
from pgmsym.theorems.engine.operators import differ, equal, size
from pgmsym.theorems.engine.terms import once
from pgmsym.theorems.entries.d_separation import plain_point
from pgmsym.theorems.entries.markov import LOCAL, PAIRWISE, PAIRWISE_GIVES_GLOBAL, no_edges_fail
from pgmsym.theorems.entries.vocabulary import G, H, N, S, bn, fallacy, imap, minimal, mn, perfect


@cache
def _signatures_by_arrows(n: int) -> dict[frozenset[Edge], int]:
    return {frozenset(dag.arrows): asserted for dag, asserted in signatures(n).items()}


def is_minimal_for(dag: Graph, held: int) -> bool:
    """The DAG asserts only separations in this signature, and would not without any one arrow."""
    known, arrows = _signatures_by_arrows(len(dag.nodes)), frozenset(dag.arrows)
    return not known[arrows] & ~held and all(known[arrows - {each}] & ~held for each in arrows)


def complete_graphs(n: int) -> list[Graph]:
    """A complete DAG, and the complete undirected graph."""
    pairs = list(combinations(ascii_uppercase[:n], 2))
    return [Graph(arrows=pairs), Graph(lines=pairs)]


def maps_by_order(dag: Graph) -> list[Graph]:
    """The DAGs that the recipe builds from these d-separations, in every order of the nodes."""
    holds = set(global_independencies(dag)).__contains__
    return list(dict.fromkeys(dag_for_order(order, holds) for order in permutations(dag.nodes)))


@lru_cache(maxsize=2)
def separations_without(dag: Graph, node: str) -> set[Independence]:
    """The d-separations of two nodes that do not mention this one."""
    held = global_independencies(dag, elementary=True)
    return {s for s in held if node not in (*s.left, *s.right, *s.given)}


def _classes(n: int) -> Family:
    what = f"the DAGs on {n} nodes, one from each equivalence class"
    return Family(lambda _: [dags[0] for dags in classes(n).values()], lambda _: what, beyond=())


ZEROS = [
    no_edges_fail(
        "Drop positivity, and take three copies of a coin. The recipe joins no pair at all."
    ),
    Holds(
        [minimal(graph) for graph in ("A -- B -- C", "B -- A -- C", "A -- C -- B")],
        three_copies,
        note="Three copies of a coin have three minimal I-maps. Here is one of them.",
    ),
]
BY_ORDER = [
    size(call(analysis.minimal_imap, call(student), list(order)).arrows)
    for order in ("DISGL", "LSGID", "LDSIG")
]
HIDDEN, COLLIDER = Graph("A -> B <- U -> C <- D"), call(plain_point, Graph("A -> C <- B"))
MISCONCEPTION = once(call(misconception))
COMPLETE = sizes("the complete graphs on up to {} nodes")
GOT_BACK = "For each, the run also got the graph back from a binary network on it."
ONE_OF_EACH = ("Equivalent DAGs assert the same, so one from each class is enough.",)

THEOREMS = (
    entry(
        "complete-graph-i-map",
        """
        Let $G$ be a complete DAG or a complete undirected graph. Then $G$ asserts no independence,
        and so it is an I-map of every distribution on its nodes.
        """,
        ForAll(N, COMPLETE, ForAll(G, call(complete_graphs, N), Holds(imap(G)))),
    ),
    entry(
        "minimal-i-map-by-order",
        r"""
        Let $P$ be a distribution, and put its variables in any order $X_1, \dots, X_n$. For each
        $i$, choose a minimal set $U_i$ of earlier variables such that $X_i$ is independent of the
        other earlier variables given $U_i$. Then the DAG in which $X_i$ has the parents $U_i$ is a
        minimal I-map of $I(P)$.

        The same holds with the d-separations of a DAG in place of $I(P)$.
        """,
        ForAll(
            G,
            up_to("dags", MOST_NODES),
            ForAll(H, call(maps_by_order, G), call(is_minimal_for, H, call(signature, G))),
        ),
        ForAll(
            G,
            narrowed(up_to("dags", 3), "each with one distribution"),
            ForAll(H, call(maps_by_order, G), Holds(minimal(H), call(plain_point, G))),
        ),
        sharpness=[
            Evaluates(
                equal(BY_ORDER, [4, 7, 9]),
                "the orders DISGL, LSGID, LDSIG give minimal I-maps with 4, 7, 9 arrows",
                "The order matters. Take the independences of the student network.",
                [call(student).graph],
            ),
            Holds(
                [minimal("A -> B -> C"), minimal("C <- A -> B")],
                three_copies,
                note="With zeros, one order may give several minimal I-maps. Take three copies of "
                "a coin, in the order A, B, C.",
            ),
        ],
        covers="The run took the d-separations of each, and tried every order.",
        unchecked="distributions whose independences are not those of a DAG",
    ),
    fallacy(
        "minimal-maps-miss-something",
        """
        If $G$ is a minimal I-map of a distribution $P$, then $P$ has some independence that $G$
        does not assert.
        """,
        Implication(
            Holds(minimal("X -> Y"), noisy_copy),
            Fails(
                perfect("X -> Y"),
                noisy_copy,
                note="Let Y be a noisy copy of a fair coin X. They are dependent, so the arrow "
                "cannot be deleted, and the graph is a minimal I-map.",
                moral="The distribution has no independence at all, so the graph misses none.",
            ),
        ),
    ),
    entry(
        "no-perfect-dag",
        r"""
        There are distributions $P$ for which no DAG $G$ has $I(G) = I(P)$.

        One is the noisy parity: $A$ and $B$ are independent fair coins, and $C$ is their sum modulo
        2 with probability $3/4$. Another is the misconception network on the loop
        $A - B - C - D - A$, whose only independences are $A \perp C \mid B, D$ and
        $B \perp D \mid A, C$.
        """,
        ForAll(G, _classes(3), Fails(perfect(G), once(call(soft_xor)))),
        ForAll(G, _classes(4), Fails(perfect(G), MISCONCEPTION)),
        Holds(perfect(MISCONCEPTION.graph), MISCONCEPTION),
        informal=ONE_OF_EACH,
    ),
    entry(
        "dags-not-closed-under-margins",
        r"""
        Let $G$ be the DAG

        $$A \to B \leftarrow U \to C \leftarrow D.$$

        Then no DAG on $A$, $B$, $C$ and $D$ has as its d-separations exactly those of $G$ that do
        not mention $U$.
        """,
        ForAll(
            G,
            _classes(4),
            differ(*(call(separations_without, each, "U") for each in (G, HIDDEN))),
            Fails(perfect(G), once(bn(HIDDEN))),
        ),
        informal=ONE_OF_EACH,
    ),
    entry(
        "pairwise-minimal-i-map",
        """
        Let $P$ be a positive distribution. Let $H_P$ be the undirected graph that joins two
        variables if and only if they are dependent given all the others. Then an undirected graph
        is an I-map of $P$ if and only if it has all the edges of $H_P$. So $H_P$ is the only
        minimal undirected I-map of $P$.
        """,
        ForAll(
            H,
            UNDIRECTED_GRAPHS,
            PAIRWISE_GIVES_GLOBAL,
            ForAll(S, PAIRWISE, Holds(S, assuming=imap(H))),
            equal(call(analysis.undirected_imap, mn(H)), H),
        ),
        sharpness=ZEROS,
        covers=GOT_BACK,
        informal=[
            "The graph of P has the pairwise property by its definition, so is an I-map.",
            "Any I-map makes each pair that it does not join independent, so has all those edges.",
        ],
    ),
    entry(
        "blanket-minimal-i-map",
        """
        Let $P$ be a positive distribution, and let $H_P$ join two variables if and only if they are
        dependent given all the others. Then each variable has exactly one Markov blanket in $P$,
        which is the set of its neighbours in $H_P$. So joining each variable to its blanket gives
        $H_P$ again.
        """,
        ForAll(
            H,
            UNDIRECTED_GRAPHS,
            ForAll(S, LOCAL, Holds(S, assuming=PAIRWISE, positive=True)),
            ForAll(S, PAIRWISE, Holds(S, assuming=LOCAL)),
            equal(call(analysis.undirected_imap, mn(H), by="blankets"), H),
        ),
        sharpness=ZEROS,
        covers=GOT_BACK,
        informal=[
            "The graph of P has the pairwise property, so a node's neighbours shield it.",
            "A set that shields a node leaves out no neighbour, by weak union.",
        ],
    ),
    fallacy(
        "own-blankets-give-an-i-map",
        """
        Let $P$ be a distribution, and let $H$ be an undirected graph on its variables. If $H$ joins
        each node to the nodes of its Markov blanket in $H$, then $H$ is an I-map of $P$.
        """,
        Holds(
            "imap(X; Y)",
            noisy_copy,
            note="Let H have no edge. Each node's blanket in H is empty, so H meets the "
            "condition. Let Y be a noisy copy of a fair coin X.",
            shown=[Graph("X; Y"), call(noisy_copy)],
            moral="The condition holds in every graph, and never looks at the distribution.",
        ),
    ),
    entry(
        "no-perfect-undirected",
        r"""
        Let $P$ have exactly the independences of the collider $A \to C \leftarrow B$. Then no
        undirected graph $H$ has $I(H) = I(P)$.
        """,
        Holds(perfect("A -> C <- B"), COLLIDER),
        ForAll(H, call(all_undirected_graphs, 3, labelled=True), Fails(perfect(H), COLLIDER)),
        covers="It was checked exactly for one such distribution of binary variables, against "
        "every undirected graph on the three nodes.",
        unchecked="other distributions with the same independences",
        informal="Whether a graph is a perfect map of P depends only on I(P).",
    ),
)
