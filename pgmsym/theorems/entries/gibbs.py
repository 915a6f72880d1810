"""Factors: their products, their reductions, and what a product can express."""

from collections.abc import Sequence
from functools import partial, reduce
from itertools import combinations, product
from operator import mul

from flint import fmpz_mat

from pgmsym.analysis import partition_function, reduced, to_markov
from pgmsym.examples import pairwise_triangle, soft_xor, two_factors
from pgmsym.graphs import induced_subgraph
from pgmsym.models import Factor, MarkovNetwork
from pgmsym.models.core.entries import Entry
from pgmsym.theorems.engine import Fails, ForAll, Holds, call, entry, text
from pgmsym.theorems.engine.families import SMALL_DAGS, Family, fixed, up_to, with_states
from pgmsym.theorems.engine.operators import differ, equal, size, times
from pgmsym.theorems.engine.terms import Deferred, Variable
from pgmsym.theorems.entries.listings import listed
from pgmsym.theorems.entries.phrases import MORE_STATES, NOISY_PARITY, STATES_ARE_ALIKE
from pgmsym.theorems.entries.vocabulary import C, G, H, U, V, bn, factorizes, fallacy, mn

ONE_FIXED = "with binary variables and any one of them fixed"
SMALL = with_states(up_to("undirected_graphs", 4), ONE_FIXED)
SCOPES = [list(scope) for size in range(4) for scope in combinations("ABC", size)]
PAIRS = list(product(SCOPES, repeat=2))
CELLS = list(product((0, 1), repeat=3))
THREE_WAY = " = ".join(
    " ".join(f"P(A={a}, B={b}, C={c})" for a, b, c in CELLS if (a + b + c) % 2 == parity)
    for parity in (0, 1)
)


def hundredths(factor: Factor) -> list[Entry]:
    """The entries, times 100."""
    return [100 * entry for entry in factor.table.values()]


def symbolic(name: str, scope: Sequence[str]) -> Factor:
    """A factor on these bits, with a symbol in each cell."""
    cells = product((0, 1), repeat=len(scope))
    return Factor(scope, {cell: f"{name}{''.join(map(str, cell))}" for cell in cells})


def at_one(factor: Factor, names: Sequence[str]) -> Factor:
    """The factor, reduced to the context in which these variables are 1."""
    return factor.reduce({v: 1 for v in names if v in factor.scope})


def product_of(factors: Sequence[Factor]) -> str:
    """The product of factors on bits, as a polynomial in those bits."""

    def term(scope: Sequence[str], cell: Sequence[object], value: Entry) -> str:
        bits = (v if state else f"(1 - {v})" for v, state in zip(scope, cell, strict=True))
        return "*".join([f"({value})", *bits])

    sums = (" + ".join(term(f.scope, *each) for each in f.table.items()) for f in factors)
    return "*".join(f"({each})" for each in sums) or "1"


def pairwise_rank() -> int:
    """The dimension of the sums of functions of two out of three bits."""
    margins = product(combinations(range(3), 2), product((0, 1), repeat=2))
    rows = [[int((cell[i], cell[j]) == pair) for cell in CELLS] for (i, j), pair in margins]
    return int(fmpz_mat(rows).rank())


def _fixing_each_node(graph: Variable, family: Family, *body: Holds | Deferred) -> ForAll:
    """The body is true for each node v of each graph, if the graph has another node."""
    several = differ(size(graph.nodes), 1)
    return ForAll(graph, family, ForAll(V, graph.nodes, *body), where=several)


def _kept_factors(network: MarkovNetwork) -> list[Factor]:
    return [factor for factor in network.factors if factor.scope]


PHI, PSI = (call(symbolic, name, scope) for name, scope in (("f", U), ("g", V)))
BOTH = mn("A -- B -- C -- A", factors=[PHI, PSI])
F_THEN, G_THEN = call(at_one, PHI, C), call(at_one, PSI, C)
AT_B = call(product_of, [call(at_one, each, ["B"]) for each in (PHI, PSI)])
PRODUCT = call(reduce, mul, call(two_factors).factors)
REDUCTION = dict(zip(product((1, 2, 3), (1, 2)), (25, 8, 5, 0, 15, 9), strict=True))
NETWORK, BAYESIAN, CONTEXT = mn(H), bn(G), text("{}=1", V)
GIBBS = call(to_markov, BAYESIAN)
REDUCED, EVIDENCE = (call(reduced, each, CONTEXT) for each in (NETWORK, GIBBS))
Z_OF = partial(call, partition_function)
REST = call(listed, REDUCED.states)
WHAT_IS_LEFT = call(induced_subgraph, H, call(list, REDUCED.states))
GIVEN, WEIGHTS = text("{} | {}=1", REST, V), call(product_of, REDUCED.factors)
Z_KEPT = Z_OF(mn("B", factors=call(_kept_factors, call(reduced, bn("A -> B"), "A=1"))))
VETO, ON_Z = call(Factor, "U", {0: 1, 1: 0}), call(Factor, "Z", {0: 1, 1: 2})
ONCE = mn("X -- Z -- Y", factors=[ON_Z])
Z_IS_1 = ONCE.prob("Z=1")

THEOREMS = (
    entry(
        "ex-factor-reduction",
        r"""
        Let $A$ have the states 1, 2 and 3, and let $B$ and $C$ have the states 1 and 2. With the
        last variable changing fastest, let the factor $\phi(A, B)$ have the entries 0.5, 0.8, 0.1,
        0, 0.3, 0.9, and let $\psi(B, C)$ have the entries 0.5, 0.7, 0.1, 0.2. Their product has the
        twelve entries

        $$(\phi\psi)(a, b, c) = \phi(a, b)\, \psi(b, c).$$

        Its reduction to $C = 1$ keeps six of them: 0.25, 0.08, 0.05, 0, 0.15, 0.09.
        """,
        equal(call(hundredths, PRODUCT), [25, 35, 8, 16, 5, 7, 0, 0, 15, 21, 9, 18]),
        equal(call(hundredths, PRODUCT.reduce("C=1")), list(REDUCTION.values())),
        Holds([f"P(A={a}, B={b} | C=1) = {x}/62" for (a, b), x in REDUCTION.items()], two_factors),
    ),
    entry(
        "reduction-commutes-with-product",
        r"""
        Let $\phi$ and $\psi$ be factors, and let $u$ be a context. Then the reduction of their
        product is the product of their reductions:

        $$(\phi\psi)[u] = \phi[u]\, \psi[u].$$
        """,
        ForAll(
            (U, V),
            with_states(
                fixed(PAIRS, "all pairs of scopes within three binary variables", "more variables")
            ),
            ForAll(C, SCOPES[1:], equal(call(at_one, times(PHI, PSI), C), times(F_THEN, G_THEN))),
        ),
        ForAll(
            (U, V),
            [(["A", "B"], ["B", "C"]), (["A", "B", "C"], ["B"]), (["A"], ["A", "C"])],
            Holds(text("P(A, B=1, C) * ({}) = {}", Z_OF(BOTH), AT_B), BOTH),
        ),
        unchecked=MORE_STATES,
        informal=STATES_ARE_ALIKE,
    ),
    entry(
        "reduction-is-conditioning",
        r"""
        Let $P$ be the Gibbs distribution of the factors $\phi_1, \dots, \phi_m$, with partition
        function $Z$, and let $u$ be a context with $p(u) > 0$. Then the Gibbs distribution of the
        reduced factors $\phi_1[u], \dots, \phi_m[u]$ is the conditional distribution given $u$.
        Their partition function is $Z[u] = Z\, p(u)$.
        """,
        _fixing_each_node(H, SMALL, equal(REDUCED.prob(REST), NETWORK.prob(GIVEN))),
        _fixing_each_node(
            H,
            up_to("undirected_graphs", 3),
            Holds(text("P({}) * ({}) = {}", GIVEN, Z_OF(REDUCED), WEIGHTS), NETWORK),
            Holds(text("P({}=1) * ({}) = {}", V, Z_OF(NETWORK), Z_OF(REDUCED)), NETWORK),
        ),
        sharpness=Holds(
            "P(U=1) = 0",
            mn("A -- U", factors=[VETO]),
            note="Allow an impossible context. Take this one factor, and reduce it to U=1.",
            moral="The reduced factor is 0, and gives no distribution.",
        ),
        unchecked=[MORE_STATES, "contexts of several variables"],
        informal=STATES_ARE_ALIKE,
    ),
    entry(
        "reduction-factorizes",
        """
        Let $P$ factorize over an undirected graph $H$, and let $u$ be an assignment to a set $U$ of
        nodes, with $p(u) > 0$. Then the conditional distribution given $u$ factorizes over the
        graph that is left when the nodes of $U$ are deleted from $H$.
        """,
        _fixing_each_node(H, SMALL, Holds(factorizes(WHAT_IS_LEFT), REDUCED)),
        sharpness=Fails(
            "factorizes(A; B)",
            mn("A -- U -- B"),
            note="Summing out is not like reducing. In this network, sum out U, and "
            "delete its node.",
        ),
        unchecked=(MORE_STATES, "contexts of several variables"),
        informal=["The reduced network is the conditional distribution.", STATES_ARE_ALIKE],
    ),
    entry(
        "bn-is-gibbs",
        """
        Regard the CPDs of a Bayesian network as factors. Then their partition function is $Z = 1$.

        Reduce them all to evidence $e$, and keep even those that become constants. Then their
        partition function is $p(e)$. If $p(e) > 0$, their Gibbs distribution is the conditional
        distribution given $e$.
        """,
        ForAll(
            G,
            with_states(SMALL_DAGS, ONE_FIXED),
            equal(Z_OF(GIBBS), 1),
            ForAll(V, G.nodes, equal(Z_OF(EVIDENCE), BAYESIAN.prob(CONTEXT))),
            where=differ(size(G.nodes), 1),
        ),
        _fixing_each_node(
            G, up_to("dags", 3), Holds(text("P({}) = {}", CONTEXT, Z_OF(EVIDENCE)), BAYESIAN)
        ),
        sharpness=Fails(
            text("P(A=1) = {}", Z_KEPT),
            bn("A -> B"),
            note="Reduce the CPDs of this network to A=1. That of A becomes a constant: "
            "throw it away.",
            moral=text("The partition function is {}, and not P(A=1).", Z_KEPT),
        ),
        unchecked=(
            MORE_STATES,
            "evidence on several variables",
            "the claim about the conditional distribution",
        ),
        informal=STATES_ARE_ALIKE,
    ),
    fallacy(
        "any-factors-give-a-distribution",
        r"""
        Let $\phi_1, \dots, \phi_m$ be any factors. Then their product, divided by the sum $Z$ of
        its entries, is a distribution.
        """,
        Fails(
            "P(A=1) > -1 / (2 - 1)",
            bn("A"),
            note="Take one bit A, with a single factor whose entries are 2 and -1.",
            shown=["They sum to Z = 1, so the claim needs a distribution with P(A=1) = -1."],
            moral="So there is none.",
        ),
        Holds("P(F=0) P(G=0) + P(F=1) P(G=1) > 0", bn("F; G")),
        informal="The first formula follows if the factor (2, -1) gives a distribution. The second "
        "says that Z > 0 for two factors on one bit, which are written as the tables of F and G.",
    ),
    fallacy(
        "clique-on-both-sides",
        r"""
        Let $Z$ split a Markov network into the sides $X^+$ and $Y^+$. Let $f$ be the product of the
        factors whose scopes lie in $X^+ \cup Z$, and $g$ the product of those whose scopes lie in
        $Y^+ \cup Z$. Then the distribution is proportional to $f g$.
        """,
        Holds(
            text("P(Z=1) = {}", Z_IS_1),
            mn("X -- Z -- Y", factors=[ON_Z, ON_Z]),
            note=text("Take this network, with a single factor, on Z. It has P(Z=1) = {}.", Z_IS_1),
            shown=[
                ONCE.graph,
                ONCE,
                "The factor's scope lies in Z, so it goes into both f and g. Normalize their "
                "product.",
            ],
            moral="Counting the factor twice has changed the distribution.",
        ),
    ),
    entry(
        "no-three-way-interaction",
        r"""
        Let $A$, $B$ and $C$ be bits, and write $p_{abc}$ for the probability of a cell. If the
        distribution is a product of factors on pairs of variables, then

        $$p_{000}\, p_{011}\, p_{101}\, p_{110} = p_{001}\, p_{010}\, p_{100}\, p_{111}.$$

        Conversely, every positive distribution that obeys this equation is such a product.
        """,
        Holds(THREE_WAY, pairwise_triangle),
        equal(call(pairwise_rank), 7),
        covers="The equation was proved for all factors on pairs, and the logarithms of their "
        "products were found to fill 7 of the 8 dimensions.",
        informal="In logarithms the equation is linear, so its solutions fill 7 dimensions too. "
        "They are therefore the same set, which is the converse.",
    ),
    fallacy(
        "edge-potentials-suffice",
        """
        If a distribution factorizes over the triangle $A - B - C - A$, then it is a product of
        three factors, one on each edge.
        """,
        Holds(
            THREE_WAY,
            soft_xor,
            "factorizes(A -- B -- C -- A)",
            note=NOISY_PARITY,
            moral="In a product of factors on the edges, each side would be the product of all "
            "twelve entries, and the two would be equal. So this is no such product.",
        ),
        informal="Every product of factors on the three edges obeys this equation.",
    ),
)
