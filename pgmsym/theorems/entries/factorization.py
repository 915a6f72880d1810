"""Bayesian networks: local independence and factorization are the same thing."""

import re
from collections.abc import Iterator
from itertools import product
from string import ascii_uppercase

from flint import fmpq, fmpq_mat
from sympy import Rational

from pgmsym.analysis import parameter_count, to_markov
from pgmsym.examples import noisy_copy
from pgmsym.graphs import local_independencies
from pgmsym.models import BayesianNetwork, Factor, MarkovNetwork
from pgmsym.models.core.entries import Entry
from pgmsym.notation import Graph, Independence
from pgmsym.theorems.engine import Fails, ForAll, Holds, call, entry, text
from pgmsym.theorems.engine.families import DAGS, sizes, up_to, with_states
from pgmsym.theorems.engine.operators import equal, size
from pgmsym.theorems.entries.phrases import MORE_STATES
from pgmsym.theorems.entries.vocabulary import G, N, S, U, V, bn, factorizes, fallacy

ONE_TERNARY = "with one ternary variable and the rest binary"


def one_ternary(dag: Graph) -> BayesianNetwork:
    """The network with free CPDs, in which the second variable has three states."""
    return BayesianNetwork(dag, dict.fromkeys(dag.nodes[1:2], 3))


def jacobian_rank(network: BayesianNetwork) -> int:
    """The rank of the derivatives of the log-probabilities by the parameters, at one point."""
    point = {x: Rational(1, 5 + i) for i, x in enumerate(network.symbols.values())}
    factors = to_markov(network).factors
    slopes = {
        p: [int(terms.get(x, 0)) / value for x in point]
        for factor in factors
        for p in factor.table.values()
        for terms, value in [(p.as_coefficients_dict(), fmpq(str(p.xreplace(point))))]
    }
    rows = []
    for states in product(*network.states.values()):
        at = dict(zip(network.states, states, strict=True))
        terms = (slopes[f.table[tuple(at[v] for v in f.scope)]] for f in factors)
        rows.append(list(map(sum, zip(*terms, strict=True))))
    return int(fmpq_mat(rows).rank())


def cpd_entries(network: BayesianNetwork) -> Iterator[tuple[str, Entry]]:
    """Each conditional probability of a node given its parents, with its free parameter."""
    for name, symbol in network.symbols.items():
        yield re.sub(r"theta_(\w+)\(", r"P(\1=", name), symbol


def chain_rule(n: int) -> str:
    """The equation P(A, B, C) = P(A) P(B | A) P(C | A, B), with n variables."""
    names = ascii_uppercase[:n]
    factors = (f"P({names[i]} | {', '.join(names[:i])})" for i in range(n))
    return f"P({', '.join(names)}) = {' '.join(factors)}"


def non_parents(dag: Graph, node: str) -> set[str]:
    """The other nodes, without this one's parents."""
    return set(dag.nodes) - dag.parents(node) - {node}


def _unnormalized() -> MarkovNetwork:
    table = {(x, y, z): 1 + x * y for x, y, z in product((0, 1), repeat=3)}
    return MarkovNetwork("X -- Y -- Z -- X", factors=[Factor(["X", "Y", "Z"], table)])


NETWORK, LOCAL = call(one_ternary, G), call(local_independencies, G)
COUNT, ENTRIES = call(parameter_count, NETWORK), call(cpd_entries, NETWORK)
REST = call(non_parents, G, V)
SHIELDED = Holds(
    call(Independence, V, REST, G.parents(V)),
    bn(G),
    note=text("In this network, take the node {}.", V),
    moral=text("A descendant is evidence about {}, whatever its parents are.", V),
)

THEOREMS = (
    entry(
        "chain-rule",
        r"""
        Let $X_1, \dots, X_n$ be variables, in any order, with any joint distribution. Then
        $p(x_1, \dots, x_n)$ is the product

        $$\prod_{i=1}^n p(x_i \mid x_1, \dots, x_{i-1}).$$

        Where a condition has probability 0, any distribution may stand in for the undefined one.
        """,
        ForAll(N, sizes("2 to {} variables", 6, "more variables"), Holds(call(chain_rule, N))),
        unchecked="conditions of probability 0",
    ),
    entry(
        "joint-parameter-count",
        r"""
        Take a network on $X_1, \dots, X_n$ in which $X_i$ has $r_i$ states, and its parents have
        $q_i$ assignments. Then the number of free parameters in its CPDs is

        $$\sum_{i=1}^n q_i (r_i - 1).$$

        None of them is redundant: different CPDs with positive entries give different joint
        distributions. For a complete network on $n$ bits, which can hold any joint distribution,
        the count is $2^n - 1$.
        """,
        ForAll(
            G,
            with_states(DAGS, ONE_TERNARY),
            equal(COUNT, size(NETWORK.symbols)),
            equal(COUNT, call(jacobian_rank, NETWORK)),
        ),
        ForAll(
            G,
            with_states(up_to("dags", 3), ONE_TERNARY),
            ForAll((U, V), ENTRIES, Holds(text("{} = {}", U, V), NETWORK, positive=True)),
        ),
        unchecked="other numbers of states",
        informal="Each parameter can be read from the joint, so no two CPDs give the same one.",
    ),
    entry(
        "i-map-implies-factorization",
        r"""
        Let $G$ be a DAG on $X_1, \dots, X_n$, and let $P$ be a distribution, perhaps with zeros.
        Suppose that $G$ is an I-map of $P$: each variable is independent of its non-descendants
        given its parents. Then $P$ factorizes over $G$:

        $$p(x_1, \dots, x_n) = \prod_{i=1}^n p(x_i \mid \mathrm{pa}_i).$$

        Where $p(\mathrm{pa}_i) = 0$, any distribution may stand in for the undefined one.
        """,
        ForAll(G, DAGS, Holds(factorizes(G), assuming=LOCAL)),
        sharpness=Holds(
            "sum(X, Y, P(X | Y) P(Y | X)) = 5/4",
            noisy_copy,
            note="Allow a cycle, in which X and Y are each other's parent. Take their CPDs "
            "from this network, where Y is a noisy copy of X.",
            moral="So the product of the two CPDs does not sum to 1, and is no distribution.",
        ),
    ),
    entry(
        "factorization-implies-i-map",
        r"""
        Let $P$ be the product of CPDs $k_i(x_i \mid \mathrm{pa}_i)$ on a DAG $G$, perhaps with
        zeros. Then $G$ is an I-map of $P$: each variable is independent of its non-descendants
        given its parents.

        Moreover, $p(x_i \mid \mathrm{pa}_i) = k_i(x_i \mid \mathrm{pa}_i)$ whenever
        $p(\mathrm{pa}_i) > 0$.
        """,
        ForAll(G, DAGS, ForAll(S, LOCAL, Holds(S, bn(G)))),
        sharpness=Fails(
            "X _|_ Y",
            _unnormalized,
            note="Give Z a table whose rows do not sum to 1, and normalize the product afterwards.",
            shown=[Graph("X -> Z <- Y"), call(_unnormalized)],
            moral="So a local independence of the graph is lost.",
        ),
        unchecked=(MORE_STATES, "that the CPDs are the conditional probabilities"),
    ),
    fallacy(
        "parents-shield-from-descendants",
        """
        In a Bayesian network, each variable is independent of all the other variables given its
        parents.
        """,
        ForAll(G, up_to("dags", 3), ForAll(V, G.nodes, SHIELDED, where=REST)),
    ),
)
