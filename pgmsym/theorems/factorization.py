"""Bayesian networks: local independence and factorization are the same thing."""

from collections.abc import Iterator
from itertools import product
from string import ascii_uppercase

from flint import fmpq, fmpq_mat

from pgmsym.analysis import parameter_count
from pgmsym.checking import Status
from pgmsym.examples import noisy_copy
from pgmsym.graphs import local_independencies
from pgmsym.kernel.law import Law
from pgmsym.kernel.work import Work
from pgmsym.models import BayesianNetwork, Factor, MarkovNetwork
from pgmsym.models.core.model import lowered
from pgmsym.notation import Graph, Independence, Structure
from pgmsym.theorems.showing import as_set
from pgmsym.theorems.theorem import (
    DAGS,
    MORE_STATES,
    Case,
    Fact,
    Theorem,
    narrowed,
    sizes,
    up_to,
)


def dimension(network: BayesianNetwork) -> int:
    """The rank of the Jacobian from the parameters to the joint, at one point.

    No rank is above the number of parameters. So if the two agree, that is the dimension.
    """
    law = Law(lowered(network).exact, Work(10**8))
    cells = law.weights(list(network.states), {})[0].cells.values()
    polynomials = [law.algebra.split(x)[0] for x in cells]
    point = [fmpq(1, 5 + i) for i in range(law.algebra.ring.nvars())]
    atoms = range(len(law.algebra.atoms))
    return int(fmpq_mat([[f.derivative(i)(*point) for i in atoms] for f in polynomials]).rank())


def _count(dag: Graph) -> Iterator[Fact]:
    network = BayesianNetwork(dag, dict(zip(dag.nodes, [2, 3, 2, 2, 2, 2], strict=False)))
    yield Fact(
        f"the count is right for {dag}",
        parameter_count(network) == len(network.symbols) == dimension(network),
    )


def _chain_rule(n: int) -> Iterator[Case]:
    names = ascii_uppercase[:n]
    factors = (f"P({names[i]} | {', '.join(names[:i])})" for i in range(n))
    yield Case(f"P({', '.join(names)}) = {' '.join(factors)}")


def _with_a_cycle() -> Iterator[Case]:
    yield Case(
        "sum(X, Y, P(X | Y) P(Y | X)) = 5/4",
        noisy_copy(),
        note="Allow a cycle, in which X and Y are each other's parent. Take their CPDs from this "
        "network, where Y is a noisy copy of X.",
        moral="So the product of the two CPDs does not sum to 1, and is no distribution.",
    )


def _unnormalized() -> Iterator[Case]:
    table = {(x, y, z): 1 + x * y for x, y, z in product((0, 1), repeat=3)}
    network = MarkovNetwork("X -- Y -- Z -- X", factors=[Factor(["X", "Y", "Z"], table)])
    yield Case(
        "X _|_ Y",
        network,
        predicted=Status.REFUTED,
        note="Give Z a table whose rows do not sum to 1, and normalize the product afterwards.",
        shown=[Graph("X -> Z <- Y"), network],
        moral="So a local independence of the graph is lost.",
    )


def _given_all_others(dag: Graph) -> Iterator[Case]:
    for node in dag.nodes:
        parents = dag.parents(node)
        if rest := set(dag.nodes) - parents - {node}:
            has = f"the parents {as_set(parents)}" if parents else "no parents"
            yield Case(
                Independence(node, rest, parents),
                BayesianNetwork(dag),
                note=f"In this network, {node} has {has}.",
                moral=f"A descendant is evidence about {node}, whatever its parents are.",
            )


def _local_gives_product(dag: Graph) -> Iterator[Case]:
    """There is no model: the proof starts from any joint at all."""
    yield Case(Structure("factorizes", dag), assuming=local_independencies(dag))


def _product_gives_local(dag: Graph) -> Iterator[Case]:
    network = BayesianNetwork(dag)
    return (Case(statement, network) for statement in local_independencies(dag))


THEOREMS = (
    Theorem(
        "chain-rule",
        r"""
        Let $X_1, \dots, X_n$ be variables, in any order, with any joint distribution. Then
        $p(x_1, \dots, x_n)$ is the product

        $$\prod_{i=1}^n p(x_i \mid x_1, \dots, x_{i-1}).$$

        Where a condition has probability 0, any distribution may stand in for the undefined one.
        """,
        _chain_rule,
        sizes("2 to {} variables", beyond=("more variables",)),
        unchecked=("conditions of probability 0",),
    ),
    Theorem(
        "joint-parameter-count",
        r"""
        Take a network on $X_1, \dots, X_n$ in which $X_i$ has $r_i$ states, and its parents have
        $q_i$ assignments. Then the number of free parameters in its CPDs is

        $$\sum_{i=1}^n q_i (r_i - 1).$$

        None of them is redundant: different CPDs with positive entries give different joint
        distributions. For a complete network on $n$ bits, which can hold any joint distribution,
        the count is $2^n - 1$.
        """,
        _count,
        narrowed(DAGS, "with one ternary variable and the rest binary"),
        covers="For each, the count is the rank of the joint's derivatives at one point.",
        unchecked=("other numbers of states", "that different CPDs always give different joints"),
    ),
    Theorem(
        "i-map-implies-factorization",
        r"""
        Let $G$ be a DAG on $X_1, \dots, X_n$, and let $P$ be a distribution, perhaps with zeros.
        Suppose that $G$ is an I-map of $P$: each variable is independent of its non-descendants
        given its parents. Then $P$ factorizes over $G$:

        $$p(x_1, \dots, x_n) = \prod_{i=1}^n p(x_i \mid \mathrm{pa}_i).$$

        Where $p(\mathrm{pa}_i) = 0$, any distribution may stand in for the undefined one.
        """,
        _local_gives_product,
        DAGS,
        sharpness=_with_a_cycle,
    ),
    Theorem(
        "factorization-implies-i-map",
        r"""
        Let $P$ be the product of CPDs $k_i(x_i \mid \mathrm{pa}_i)$ on a DAG $G$, perhaps with
        zeros. Then $G$ is an I-map of $P$: each variable is independent of its non-descendants
        given its parents.

        Moreover, $p(x_i \mid \mathrm{pa}_i) = k_i(x_i \mid \mathrm{pa}_i)$ whenever
        $p(\mathrm{pa}_i) > 0$.
        """,
        _product_gives_local,
        DAGS,
        sharpness=_unnormalized,
        unchecked=(MORE_STATES, "that the CPDs are the conditional probabilities"),
    ),
    Theorem(
        "parents-shield-from-descendants",
        """
        In a Bayesian network, each variable is independent of all the other variables given its
        parents.
        """,
        _given_all_others,
        up_to("dags", 3),
        true=False,
    ),
)
