"""What d-separation promises, and what it does not."""

import re
from fractions import Fraction
from itertools import product
from random import Random

from pgmsym.examples import cancelling_paths, noisy_copy, three_copies
from pgmsym.examples.networks import coin
from pgmsym.graphs import global_independencies, markov_blanket, separated
from pgmsym.graphs.statements import elementary_statements
from pgmsym.models import BayesianNetwork, TableCPD
from pgmsym.notation import Graph, Independence
from pgmsym.theorems.engine import Fails, ForAll, Holds, call, entry, text
from pgmsym.theorems.engine.families import DAGS, SMALL_DAGS, up_to
from pgmsym.theorems.engine.operators import equal, negated
from pgmsym.theorems.entries.listings import not_separations, subsets
from pgmsym.theorems.entries.phrases import MORE_STATES, SETS_OF_NODES
from pgmsym.theorems.entries.vocabulary import G, S, U, V, bn, factorizes, fallacy, perfect


def copy_along(dag: Graph, a: str, b: str) -> BayesianNetwork:
    """The second node is a noisy copy of the first, and all others are fair coins."""
    cpds = [TableCPD(v, [], coin("1/2")) for v in dag.nodes if v != b]
    copy = TableCPD(b, a, {0: coin("1/4"), 1: coin("3/4")})
    return BayesianNetwork(Graph(nodes=dag.nodes, arrows=[(a, b)]), cpds=[*cpds, copy])


def statements_between(dag: Graph, a: str, b: str) -> list[Independence]:
    """The independence of these two nodes, given each set of others."""
    return [s for s in elementary_statements(dag.nodes) if {*s.left, *s.right} == {a, b}]


def plain_point(dag: Graph) -> BayesianNetwork:
    """One network of bits on this graph, whose entries are seeded random fractions."""
    random = Random(0)
    cpds = []
    for node in dag.nodes:
        rows = product((0, 1), repeat=len(dag.parents(node)))
        chances = {row: coin(Fraction(random.randrange(1, 1009), 1009)) for row in rows}
        cpds.append(TableCPD(node, sorted(dag.parents(node)), chances))
    return BayesianNetwork(dag, cpds=cpds)


def is_least_shield(dag: Graph, node: str, blanket: frozenset[str]) -> bool:
    """A set d-separates the node from all the rest if and only if it contains this one."""
    others = frozenset(dag.nodes) - {node}
    return all(
        bool(separated(dag, node, others - each, each)) == (blanket <= each)
        for each in subsets(sorted(others))[:-1]
    )


def joint_over_family(dag: Graph, node: str, state: int) -> str:
    """The joint divided by the CPDs of the node and its children, at this state of the node."""
    family = (node, *sorted(dag.children(node)))
    cpds = " ".join(f"P({v} | {', '.join(sorted(dag.parents(v)))})" for v in family)
    return re.sub(rf"\b{node}\b", f"{node}={state}", f"P({', '.join(dag.nodes)}) / ({cpds})")


def lattice() -> Graph:
    """The grid of four rows and five columns, with arrows to the right and down."""
    right = [(str(i), str(i + 1)) for i in range(1, 21) if i % 5]
    return Graph(arrows=[*right, *((str(i), str(i + 5)) for i in range(1, 16))])


ONE_STATE = Holds(
    "A _|_ C",
    bn("A -> B -> C", states={"B": 1}),
    note="In this chain, let B have only one state. The trail from A to C is active.",
    moral="B is constant, so it carries no message, and no CPDs make A and C dependent.",
)
ALL_DAGS = up_to("dags")  # Unlike DAGS, it goes to six nodes in a run of the whole catalogue.
CANCELLING, COPY = call(cancelling_paths), call(copy_along, G, U, V)
ALWAYS_DEPENDENT = ForAll(S, call(statements_between, G, U, V), Holds(text("not {}", S), COPY))
LEAST_SHIELD = call(is_least_shield, G, V, call(markov_blanket, G, V))
SAME_RATIO = text("{} = {}", *(call(joint_over_family, G, V, x) for x in (0, 1)))
VERMA = "A -> B -> C -> D; B <- U -> D"
FREE_OF_A = " = ".join(f"sum(B, P(B | A={a}) P(D | A={a}, B, C))" for a in (0, 1))
FRONT_DOOR = "X -> M -> Y; X <- U -> Y"
ADJUSTED = "P(y | do(x)) = sum(m, P(m | x) sum(x', P(x') P(y | x', m)))"

THEOREMS = (
    entry(
        "direct-connection",
        """
        Let $X$ and $Y$ be adjacent nodes of a DAG $G$, each with at least two states. Then there is
        a distribution that factorizes over $G$ and in which $X$ and $Y$ are dependent given $Z$,
        for every set $Z$ of other nodes.
        """,
        ForAll(
            G, SMALL_DAGS, ForAll((U, V), G.arrows, Holds(factorizes(G), COPY), ALWAYS_DEPENDENT)
        ),
        unchecked="other numbers of states",
    ),
    fallacy(
        "adjacent-always-dependent",
        r"""
        Let $X \to Y$ be an arrow of a Bayesian network, and let $X$ and $Y$ have the same states.
        Then $X$ and $Y$ are dependent, whatever the CPDs are.
        """,
        Holds(
            "not X _|_ Y",
            bn("X -> Y"),
            note="Take one arrow between two bits, with these CPDs.",
            moral="The two rows of the CPD of Y are equal, so Y ignores its parent.",
        ),
    ),
    entry(
        "d-separation-sound",
        r"""
        Let $P$ factorize over a DAG $G$, perhaps with zeros, and let $X$, $Y$ and $Z$ be disjoint
        sets of nodes. If $Z$ d-separates $X$ from $Y$, then $X \perp Y \mid Z$ holds in $P$. That
        is, $I(G) \subseteq I(P)$.
        """,
        ForAll(G, ALL_DAGS, ForAll(S, call(global_independencies, G), Holds(S, bn(G)))),
        sharpness=Fails(
            "X _|_ Y",
            noisy_copy,
            note="The graph with no edge d-separates X from Y. Take a distribution that does "
            "not factorize over it, such as that of this network.",
        ),
        unchecked=MORE_STATES,
    ),
    entry(
        "d-separation-complete",
        """
        Let $G$ be a DAG in which each variable has at least two states, and let $X$, $Y$ and $Z$ be
        disjoint sets of nodes. If $Z$ does not d-separate $X$ from $Y$, then $X$ and $Y$ are
        dependent given $Z$ in some distribution that factorizes over $G$. This distribution can be
        taken to be positive.
        """,
        ForAll(G, ALL_DAGS, ForAll(S, call(not_separations, G), Fails(S, bn(G), positive=True))),
        sharpness=ONE_STATE,
        unchecked=(MORE_STATES, SETS_OF_NODES),
    ),
    fallacy(
        "d-separation-naive-complete",
        """
        Let $G$ be a DAG. If $Z$ does not d-separate $X$ from $Y$ in $G$, then $X$ and $Y$ are
        dependent given $Z$ in every distribution that factorizes over $G$.
        """,
        Holds(
            "not A _|_ C",
            CANCELLING,
            note="In this network, two active trails join A and C: one direct, and one through B.",
            moral=text(
                "Their effects cancel: P(C=1 | A=0) = {}, and P(C=1 | A=1) = {}.",
                CANCELLING.prob("C=1 | A=0"),
                CANCELLING.prob("C=1 | A=1"),
            ),
        ),
        Holds("not A _|_ B", bn("A -> B")),
    ),
    fallacy(
        "complete-for-any-states",
        """
        Let $G$ be a DAG whose variables have any numbers of states. If $Z$ does not d-separate $X$
        from $Y$ in $G$, then $X$ and $Y$ are dependent given $Z$ for some choice of CPDs.
        """,
        negated(ONE_STATE),
    ),
    entry(
        "faithfulness-generic",
        r"""
        Fix a DAG $G$, and give each variable at least two states. Regard a choice of CPDs as a
        point $\theta$, whose coordinates are all the entries of each row but the last, and let
        $P_{\theta}$ be their product. Then $I(P_{\theta}) = I(G)$ for all $\theta$ outside a set of
        measure zero.
        """,
        ForAll(G, DAGS, Holds(perfect(G), call(plain_point, G))),
        sharpness=[
            Fails(
                perfect(CANCELLING.graph),
                CANCELLING,
                note="Almost all is not all. In this network, the two trails from A to C cancel.",
            ),
            ONE_STATE,
        ],
        covers="For each, the run showed that one network of fractions is faithful.",
        unchecked=MORE_STATES,
        informal=[
            "Each independence outside I(G) needs a polynomial in the CPDs to vanish, and one "
            "faithful network shows that this polynomial is not 0.",
            "A polynomial that is not 0 vanishes only on a set of measure zero.",
        ],
    ),
    entry(
        "d-separation-maximal",
        r"""
        Fix a DAG $G$, and give each variable at least two states. Then $X \perp Y \mid Z$ holds in
        every distribution that factorizes over $G$ if and only if $Z$ d-separates $X$ from $Y$.
        """,
        ForAll(G, DAGS, Holds(perfect(G), bn(G))),
        sharpness=ONE_STATE,
        unchecked=MORE_STATES,
    ),
    entry(
        "markov-blanket-dag",
        r"""
        Let $X$ be a node of a DAG $G$. A set $S$ of other nodes d-separates $X$ from all the
        remaining nodes if and only if $S$ contains the Markov blanket of $X$: its parents, children
        and co-parents.

        Let $P$ be a product of CPDs $k$ on $G$, and let $r$ be an assignment of positive
        probability to all the variables but $X$. Then, as a function of $x$,

        $$p(x \mid r) \propto k(x \mid \mathrm{pa}_X) \prod_C k(c \mid \mathrm{pa}_C),$$

        where $C$ runs over the children of $X$.
        """,
        ForAll(
            G, SMALL_DAGS, ForAll(V, G.nodes, LEAST_SHIELD, Holds(SAME_RATIO, bn(G), positive=True))
        ),
        sharpness=[
            Holds(
                Independence("A", other, blanket),
                three_copies,
                note="With zeros, a node may have several blankets. Take three copies of a coin.",
                moral=f"So {blanket} alone shields A.",
            )
            for blanket, other in ("BC", "CB")
        ],
        unchecked=(MORE_STATES, "tables with zeros"),
        informal="A ratio that is the same at both states is a constant of proportionality.",
    ),
    entry(
        "ex-lattice-blanket",
        r"""
        Number the nodes of a grid of four rows and five columns from 1 to 20, row by row. Draw an
        arrow from each node to the one on its right, and to the one below it. Then the Markov
        blanket of node 8 is $\{3, 4, 7, 9, 12, 13\}$.
        """,
        equal(call(markov_blanket, call(lattice), "8"), {"3", "4", "7", "9", "12", "13"}),
    ),
    entry(
        "verma-constraint",
        r"""
        Let $G$ be the DAG with the arrows $A \to B \to C \to D$ and $B \leftarrow U \to D$. No
        subset of $\{B, C\}$ d-separates $A$ from $D$. Yet in every positive distribution that
        factorizes over $G$, the sum

        $$\sum_b p(b \mid a)\, p(d \mid a, b, c)$$

        does not depend on $a$. With zeros this still holds wherever the sum is defined, if a term
        with $p(b \mid a) = 0$ counts as 0.
        """,
        Holds(FREE_OF_A, bn(VERMA), positive=True),
        Fails(["A _|_ D", "A _|_ D | B", "A _|_ D | C", "A _|_ D | B, C"], bn(VERMA)),
        sharpness=Fails(
            FREE_OF_A,
            bn(f"{VERMA}; A -> D"),
            positive=True,
            note="Add an arrow from A to D, and the sum can depend on A.",
        ),
        covers="The identity was proved for every positive network, on any finite state spaces, "
        "and A and D were made dependent given each of the four sets.",
        unchecked="distributions with zeros",
        informal="A statement that fails for some CPDs is no d-separation, by soundness.",
    ),
    entry(
        "front-door",
        r"""
        Take a Bayesian network with positive CPDs, and the arrows $X \to M \to Y$ and
        $X \leftarrow U \to Y$. Let $q(y \mid m) = \sum_{x'} p(x')\, p(y \mid x', m)$. Then

        $$p(y \mid \mathrm{do}(x)) = \sum_m p(m \mid x)\, q(y \mid m).$$
        """,
        Holds(ADJUSTED, bn(FRONT_DOOR), positive=True),
        sharpness=[
            Fails(
                ADJUSTED,
                bn(f"{FRONT_DOOR}; {arrow}"),
                positive=True,
                note=f"Add an arrow {words}, and the formula can be wrong.",
            )
            for arrow, words in (("X -> Y", "from X to Y"), ("U -> M", "from U to M"))
        ],
    ),
)
