"""Definitions about graphs that are easy to get slightly wrong. Each entry is the wrong version."""

from collections.abc import Iterator
from itertools import combinations, pairwise

from pgmsym import graphs
from pgmsym.examples import GRAPHS
from pgmsym.notation import Graph
from pgmsym.theorems.theorem import Fact, Theorem


def _union_of_closed_sets() -> Iterator[Fact]:
    graph = Graph("A; B")
    sets = (set(each) for size in (1, 2) for each in combinations(graph.nodes, size))
    union = set[str]().union(
        *(each for each in sets if "A" in each and graphs.upward_closure(graph, each) == each)
    )
    closure = graphs.upward_closure(graph, "A")
    yield Fact(
        f"in {graph}, the closure {sorted(closure)} of A is the union {sorted(union)}",
        closure == union,
    )


def _any_closed_trail() -> Iterator[Fact]:
    graph = Graph("A -- B")
    closed = graphs.is_trail(graph, ["A", "B", "A"])
    yield Fact(
        f"A, B, A is a closed trail, so {graph} is no tree", not closed or not graphs.is_tree(graph)
    )


def _any_ordered_partition() -> Iterator[Fact]:
    graph = Graph("A; B")
    yield Fact(
        f"in {graph}, the one block A, B is a chain component",
        graphs.chain_components(graph) == [("A", "B")],
    )


def _one_parent_each() -> Iterator[Fact]:
    graph = Graph(arrows=pairwise("ABCA"))
    one_each = all(graphs.indegree(graph, node) <= 1 for node in graph.nodes)
    yield Fact(
        f"{graph} has one parent for each node, so is a forest",
        not one_each or graphs.is_forest(graph),
    )


def _largest_indegree() -> Iterator[Fact]:
    graph = GRAPHS["chain-graph"]
    most = max(graphs.indegree(graph, node) for node in graph.nodes)
    yield Fact(
        f"{graph} has degree {most}, where C has {graphs.degree(graph, 'C')} edges",
        graphs.degree(graph) == most,
    )


THEOREMS = tuple(
    Theorem(name, statement, cases, true=False)
    for name, statement, cases in [
        (
            "closure-is-a-union",
            "The upward closure of a set is the union of the closed sets that hold it.",
            _union_of_closed_sets,
        ),
        (
            "any-closed-trail-is-a-loop",
            "A graph with a closed trail is not a tree.",
            _any_closed_trail,
        ),
        (
            "chain-components-need-not-connect",
            "Any ordered blocks, with lines inside them and arrows going forward, are the chain "
            "components.",
            _any_ordered_partition,
        ),
        (
            "one-parent-each-is-a-forest",
            "A directed graph with at most one parent for each node is a forest.",
            _one_parent_each,
        ),
        (
            "degree-counts-only-parents",
            "The degree of a graph is the most parents that a node has.",
            _largest_indegree,
        ),
    ]
)
