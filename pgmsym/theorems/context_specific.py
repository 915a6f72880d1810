"""Independences that hold in one context, which no graph shows."""

from collections.abc import Iterator, Sequence
from itertools import combinations, count, product
from typing import Any

from pgmsym.checking import Status
from pgmsym.examples import job_tree, or_gate, xor_gate
from pgmsym.models import BayesianNetwork, TreeCPD
from pgmsym.notation import Graph, Independence
from pgmsym.theorems.theorem import Case, Family, Theorem

OR = ("B _|_ C | A=1", "B _|_ D | A=1", "A _|_ B | C=0", "D _|_ E | C=0", "D _|_ E | B=0, C=1")
XOR = ("D _|_ E | B=1, C=0", "D _|_ E | B=0, C=1")
JOB = ("J _|_ L, S | A=0", "J _|_ L | A=1, S=1", "J _|_ L | A, S=1")
PARENTS = ("A", "B", "C")
Shape = tuple[Any, ...]  # A leaf is empty. A test is a parent and the shapes at its two states.


def _or() -> Iterator[Case]:
    return (Case(claim, or_gate()) for claim in OR)


def _xor() -> Iterator[Case]:
    return (Case(claim, xor_gate()) for claim in XOR)


def _job() -> Iterator[Case]:
    return (Case(claim, job_tree()) for claim in JOB)


def _half_a_branch() -> Iterator[Case]:
    yield Case(
        "J _|_ L | S=1", job_tree(), predicted=Status.REFUTED, note="With only a part of a branch:"
    )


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


TREES = Family(_trees, _describe)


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
    if not shape:
        return [{}]
    return [{shape[0]: state, **rest} for state in (0, 1) for rest in branches(shape[1 + state])]


def _branch(shape: Shape) -> Iterator[Case]:
    network = tree_network(shape)
    for branch in branches(shape):
        if untested := set(PARENTS) - branch.keys():
            yield Case(Independence("X", untested, context=branch), network)


THEOREMS = (
    Theorem("ex-or-csi", f"Let C = A or B, with children D and E. Then {'; '.join(OR)}.", _or),
    Theorem("ex-xor-csi", f"Let C = A xor B, with D -> A -> E. Then {'; '.join(XOR)}.", _xor),
    Theorem(
        "ex-job-tree-csi",
        f"The job offer J tests A, then S if A=1, then L if S=0. Then {'; '.join(JOB)}. "
        "Without A, the context S=1 is not enough.",
        _job,
        sharpness=_half_a_branch,
    ),
    Theorem(
        "branch-context-independence",
        "In the context of a whole branch of its tree, a variable is independent of the parents "
        "that the branch does not test.",
        _branch,
        TREES,
        sharpness=_half_a_branch,
    ),
)
