"""Independences that hold in one context, which no graph shows."""

from collections.abc import Sequence
from itertools import combinations, count, product
from typing import Any

from pgmsym.examples import job_tree, or_gate, xor_gate
from pgmsym.models import BayesianNetwork, TreeCPD
from pgmsym.notation import Graph, Independence
from pgmsym.theorems.engine import Fails, ForAll, Holds, call, entry
from pgmsym.theorems.engine.families import Family
from pgmsym.theorems.entries.phrases import MORE_STATES
from pgmsym.theorems.entries.vocabulary import C, T

OR = ("B _|_ C | A=1", "B _|_ D | A=1", "A _|_ B | C=0", "D _|_ E | C=0", "D _|_ E | B=0, C=1")
PARENTS = ("A", "B", "C")
Shape = tuple[Any, ...]  # A leaf is empty. A test is a parent and the shapes at its two states.


def _shapes(parents: tuple[str, ...]) -> list[Shape]:
    below = {v: _shapes(tuple(u for u in parents if u != v)) for v in parents}
    return [(), *((v, *pair) for v in parents for pair in product(below[v], repeat=2))]


def _trees(nodes: int) -> list[Shape]:
    """The parents are alike, so the first test may as well be of the first parent."""
    return [shape for shape in _shapes(PARENTS) if shape[:1] in ((), PARENTS[:1])]


def _describe(shapes: Sequence[Shape]) -> str:
    return (
        f"all {len(shapes)} trees on {len(PARENTS)} binary parents, up to which is tested first, "
        f"with any leaves for a binary child and any joint of the parents"
    )


TREES = Family(_trees, _describe, beyond=("more parents", MORE_STATES), names_states=True)


def tree_network(shape: Shape) -> BayesianNetwork:
    """X has a tree of this shape, with a symbol at each leaf. Its parents form a complete DAG."""
    numbers = count(1)

    def grow(shape: Shape) -> Any:
        if shape:
            return shape[0], {0: grow(shape[1]), 1: grow(shape[2])}
        return [f"1 - p{(i := next(numbers))}", f"p{i}"]

    graph = Graph(arrows=combinations((*PARENTS, "X"), 2))
    return BayesianNetwork(graph, cpds=[TreeCPD("X", PARENTS, grow(shape))])


def branches(shape: Shape) -> list[dict[str, int]]:
    """The context of each branch, from the root to a leaf."""
    if not shape:
        return [{}]
    return [{shape[0]: state, **rest} for state in (0, 1) for rest in branches(shape[1 + state])]


def untested(context: dict[str, int]) -> set[str]:
    """The parents that the context leaves out."""
    return set(PARENTS) - context.keys()


UNTESTED = call(untested, C)
ON_THE_BRANCH = Holds(call(Independence, "X", UNTESTED, context=C), call(tree_network, T))
HALF_A_BRANCH = Fails(
    "J _|_ L | S=1",
    job_tree,
    note="Take only a part of a branch as the context, in the tree for the job offer J.",
)

THEOREMS = (
    entry(
        "ex-or-csi",
        r"""
        Take a Bayesian network of binary variables with the arrows $A \to C \leftarrow B$ and
        $D \leftarrow C \to E$, in which $C = 1$ if and only if $A = 1$ or $B = 1$. Whatever the
        other CPDs are,

        $$B \perp C \mid A{=}1,$$

        $$B \perp D \mid A{=}1,$$

        $$A \perp B \mid C{=}0,$$

        $$D \perp E \mid C{=}0,$$

        $$D \perp E \mid B{=}0, C{=}1.$$
        """,
        Holds(OR, or_gate),
    ),
    entry(
        "ex-xor-csi",
        r"""
        Take a Bayesian network of binary variables with the arrows $D \to A \to E$ and
        $A \to C \leftarrow B$, in which $C$ is the exclusive or of $A$ and $B$. Then
        $D \perp E \mid B{=}1, C{=}0$ and $D \perp E \mid B{=}0, C{=}1$, whatever the other CPDs
        are.
        """,
        Holds(["D _|_ E | B=1, C=0", "D _|_ E | B=0, C=1"], xor_gate),
    ),
    entry(
        "ex-job-tree-csi",
        r"""
        Let the bit $J$ have a tree CPD on the bits $A$, $S$ and $L$. The chance of $J = 1$ is 0.2
        if $A = 0$, and 0.9 if $A = 1$ and $S = 1$. Otherwise it is 0.1 if $L = 0$, and 0.6 if
        $L = 1$. Then, however the three parents are distributed,

        $$J \perp L, S \mid A{=}0,$$

        $$J \perp L \mid A{=}1, S{=}1,$$

        $$J \perp L \mid A, S{=}1.$$

        The last of these can fail if $A$ is not given.
        """,
        Holds(["J _|_ L, S | A=0", "J _|_ L | A=1, S=1", "J _|_ L | A, S=1"], job_tree),
        sharpness=HALF_A_BRANCH,
        informal="The last sentence is the counterexample that shows where the statement stops.",
    ),
    entry(
        "branch-context-independence",
        r"""
        Let $X$ have a tree CPD in a Bayesian network. Let $c$ be the context of a branch, from the
        root to a leaf, and let $Y$ be the set of the parents of $X$ that this branch does not test.
        Then $X \perp Y \mid c$.
        """,
        ForAll(T, TREES, ForAll(C, call(branches, T), ON_THE_BRANCH, where=UNTESTED)),
        sharpness=HALF_A_BRANCH,
    ),
)
