"""Markov networks: separation, and the Hammersley-Clifford theorem."""

from collections.abc import Sequence

from pgmsym import graphs
from pgmsym.examples import four_copies, moussouris, noisy_copy, soft_xor, three_copies, three_point
from pgmsym.notation import Graph, Independence
from pgmsym.theorems.engine import Evaluates, Fails, ForAll, Holds, call, entry, text
from pgmsym.theorems.engine.families import UNDIRECTED_GRAPHS, Family, up_to
from pgmsym.theorems.engine.operators import no
from pgmsym.theorems.entries.listings import listed, not_separations, subsets
from pgmsym.theorems.entries.phrases import MORE_STATES, NOISY_PARITY, SETS_OF_NODES
from pgmsym.theorems.entries.vocabulary import C, H, S, U, V, factorizes, fallacy, imap, mn

PAIRWISE_OF_THREE = ["A _|_ B | C", "A _|_ C | B", "B _|_ C | A"]
GLOBAL, LOCAL = call(graphs.global_independencies, H), call(graphs.local_independencies, H)
PAIRWISE, JOINED = call(graphs.pairwise_independencies, H), call(not_separations, H)
# Six nodes with few edges have so many separations that the usual budget is too small.
PAIRWISE_GIVES_GLOBAL = Holds(imap(H), assuming=PAIRWISE, positive=True, budget=50_000_000)
SQUARE, COLLIDER = "A -- B -- C -- D -- A", Graph("A -> C <- B")


def _needs_positivity(opening: str = "Drop positivity, and take") -> list[Fails]:
    named = {"Moussouris's distribution": moussouris, "this distribution": three_point}
    return [
        Fails(factorizes(SQUARE), model, imap(SQUARE), note=f"{opening} {name}.")
        for name, model in named.items()
    ]


def no_edges_fail(note: str) -> Fails:
    """Three copies of a coin have the pairwise property with no edges, and not the global one."""
    return Fails("imap(A; B; C)", three_copies, PAIRWISE_OF_THREE, note=note)


def is_monotone(graph: Graph) -> bool:
    """Each separation is still one when more nodes are given."""
    held = set(graphs.global_independencies(graph))
    return all(
        Independence(s.left, s.right, more.union(s.given)) in held
        for s in held
        for more in subsets([v for v in graph.nodes if v not in (*s.left, *s.right, *s.given)])
    )


def _marginals(sets: Sequence[set[str]]) -> str:
    return " ".join(f"P({', '.join(sorted(each))})" for each in sets if each)


def cliques_and_separators(graph: Graph) -> tuple[str, str]:
    """The products of the marginals on the cliques and on the separators, in a perfect order."""
    order = graphs.topological_order(graphs.is_chordal(graph).dag or graph)
    cliques = [set(clique) for clique in graphs.maximal_cliques(graph)]
    cliques.sort(key=lambda clique: max(map(order.index, clique)))
    separators = [clique & set().union(*cliques[:i]) for i, clique in enumerate(cliques)]
    return _marginals(cliques), _marginals(separators) or "1"


def summed_to(clique: Sequence[str], graph: Graph, formula: str) -> str:
    """The formula, summed over the variables outside the clique."""
    for name in sorted(set(graph.nodes) - set(clique)):
        formula = f"sum({name}, {formula})"
    return formula


CHORDAL = Family(
    lambda nodes: list(filter(graphs.is_chordal, UNDIRECTED_GRAPHS.members(min(nodes, 5)))),
    lambda members: UNDIRECTED_GRAPHS.describe(members).replace("undirected", "chordal"),
    beyond=UNDIRECTED_GRAPHS.beyond,
)
ESTIMATE = call(summed_to, C, H, text("{} / ({})", U, V))
SAME_MARGINAL = Holds(text("P({}) = {}", call(listed, C), ESTIMATE))

THEOREMS = (
    entry(
        "global-implies-local",
        """
        Let $P$ have the global Markov property for an undirected graph $H$: every separation in $H$
        is an independence of $P$. Then $P$ has the local Markov property: each node is independent
        of all the remaining nodes given its neighbours.
        """,
        ForAll(H, UNDIRECTED_GRAPHS, ForAll(S, LOCAL, Holds(S, assuming=imap(H)))),
        sharpness=Fails(
            "imap(A -- B; C -- D)",
            four_copies,
            call(graphs.local_independencies, "A -- B; C -- D"),
            note="The converse fails. Four copies of a coin have the local property here.",
        ),
    ),
    entry(
        "local-implies-pairwise",
        """
        Let $P$ have the local Markov property for an undirected graph $H$: each node is independent
        of all the remaining nodes given its neighbours. Then $P$ has the pairwise Markov property:
        any two nodes that no edge joins are independent given all the others.
        """,
        ForAll(H, UNDIRECTED_GRAPHS, ForAll(S, PAIRWISE, Holds(S, assuming=LOCAL))),
        sharpness=Fails(
            "A _|_ B, C",
            three_copies,
            PAIRWISE_OF_THREE,
            note="The converse fails. Take three copies of a coin, and no edges.",
        ),
    ),
    entry(
        "pairwise-implies-global",
        r"""
        Let $P$ be a positive distribution with the pairwise Markov property for an undirected graph
        $H$: any two nodes that no edge joins are independent given all the others. Then $P$ has the
        global Markov property: $X \perp Y \mid Z$ whenever $Z$ separates $X$ from $Y$ in $H$.
        """,
        ForAll(H, UNDIRECTED_GRAPHS, PAIRWISE_GIVES_GLOBAL),
        sharpness=no_edges_fail("Drop positivity, and take three copies of a coin."),
    ),
    fallacy(
        "pairwise-implies-local",
        """
        If a distribution has the pairwise Markov property for an undirected graph $H$, then it has
        the local Markov property for $H$.
        """,
        Holds(
            "A _|_ B, C",
            three_copies,
            PAIRWISE_OF_THREE,
            note="Take the graph with no edges, and let A, B and C be three copies of one "
            "fair coin.",
            shown=[Graph("A; B; C"), call(three_copies)],
            moral="The first three statements are the pairwise property. The one that fails is "
            "the local property at A.",
        ),
    ),
    entry(
        "separation-sound",
        r"""
        Let $P$ factorize over an undirected graph $H$, perhaps with zeros, and let $X$, $Y$ and $Z$
        be disjoint sets of nodes. If $Z$ separates $X$ from $Y$, then $X \perp Y \mid Z$ holds in
        $P$. That is, $I(H) \subseteq I(P)$.
        """,
        ForAll(H, UNDIRECTED_GRAPHS, ForAll(S, GLOBAL, Holds(S, mn(H)))),
        sharpness=Fails(
            "imap(X; Y)",
            noisy_copy,
            note="Allow a factor on no clique: take no edge, and these CPDs as factors.",
            shown=[Graph("X; Y"), call(noisy_copy)],
        ),
        unchecked=MORE_STATES,
    ),
    entry(
        "separation-complete",
        """
        Let $H$ be an undirected graph in which each variable has at least two states, and let $X$,
        $Y$ and $Z$ be disjoint sets of nodes. If $Z$ does not separate $X$ from $Y$, then $X$ and
        $Y$ are dependent given $Z$ in some distribution that factorizes over $H$. Its potentials
        can be taken to be positive, and to lie on single nodes and edges.
        """,
        ForAll(H, UNDIRECTED_GRAPHS, ForAll(S, JOINED, Fails(S, mn(H), positive=True))),
        sharpness=Holds("A _|_ C", mn("A -- B -- C", {"B": 1}), note="Let B have only one state."),
        unchecked=(MORE_STATES, SETS_OF_NODES, "that potentials on nodes and edges are enough"),
    ),
    entry(
        "separation-monotone",
        r"""
        Let $Z$ separate $X$ from $Y$ in an undirected graph. If $Z' \supseteq Z$ is disjoint from
        $X$ and $Y$, then $Z'$ separates them too.
        """,
        ForAll(H, up_to("undirected_graphs", costly=True), call(is_monotone, H)),
        sharpness=Evaluates(
            no(call(is_monotone, COLLIDER)),
            "A and B are d-separated, but not once C is given",
            "In a DAG this fails. Take a collider.",
            [COLLIDER],
        ),
    ),
    fallacy(
        "independence-monotone",
        r"""
        Let $P$ factorize over an undirected graph. If $X \perp Y \mid Z$ holds in $P$, and
        $Z' \supseteq Z$ is disjoint from $X$ and $Y$, then $X \perp Y \mid Z'$ holds too.
        """,
        Holds(
            "A _|_ B | C",
            soft_xor,
            ["A _|_ B", "factorizes(A -- B -- C -- A)"],
            note=NOISY_PARITY,
            moral="A _|_ B is no separation of the triangle, and observing C destroys it.",
        ),
    ),
    entry(
        "hammersley-clifford",
        r"""
        Let $P$ be a positive distribution, and let $H$ be an undirected graph on its variables.
        Suppose that any two nodes that no edge joins are independent given all the others. Then $P$
        factorizes over $H$: there are positive factors $\psi_K$, one for each clique $K$, with

        $$p(x) = \prod_K \psi_K(x_K).$$
        """,
        ForAll(H, UNDIRECTED_GRAPHS, Holds(factorizes(H), assuming=PAIRWISE, positive=True)),
        sharpness=_needs_positivity(),
    ),
    entry(
        "factorization-iff-i-map",
        """
        Let $P$ be a positive distribution, and let $H$ be an undirected graph on its variables.
        Then $P$ factorizes over $H$ if and only if $H$ is an I-map of $P$.
        """,
        ForAll(
            H,
            UNDIRECTED_GRAPHS,
            Holds(imap(H), assuming=factorizes(H), positive=True),
            Holds(factorizes(H), assuming=imap(H), positive=True),
        ),
        sharpness=_needs_positivity(),
    ),
    entry(
        "decomposable-factorization",
        r"""
        Let $H$ be a chordal graph. List its maximal cliques as $C_1, \dots, C_m$, with the running
        intersection property, and let $S_1, \dots, S_m$ be the separators. If $H$ is an I-map of
        $P$, which may have zeros, then

        $$p(x) = \prod_{j=1}^m \frac{p(c_j)}{p(s_j)}.$$

        Here $c_j$ and $s_j$ are the parts of $x$ in $C_j$ and $S_j$, an empty separator has
        $p(s_j) = 1$, and $0/0$ is read as 0.

        Now take any data, and put their shares in place of the probabilities on the right. The
        result is a distribution with the same clique marginals as the data. Among the distributions
        that have $H$ as an I-map, it has the greatest likelihood.
        """,
        ForAll(
            H,
            CHORDAL,
            Holds(factorizes(H), assuming=imap(H)),
            ForAll(
                (U, V),
                [call(cliques_and_separators, H)],
                Holds(text("P({}) * {} = {}", call(listed, H.nodes), V, U), assuming=imap(H)),
                ForAll(C, call(graphs.maximal_cliques, H), SAME_MARGINAL),
            ),
        ),
        sharpness=_needs_positivity("Take a graph that is not chordal, with"),
        unchecked=["other lists of the cliques", "data that give a quotient 0/0"],
        informal=[
            "The shares of any data are a distribution, so the estimate has their clique "
            "marginals.",
            "A member of the model with those marginals has the greatest likelihood, by Gibbs' "
            "inequality.",
        ],
    ),
)
