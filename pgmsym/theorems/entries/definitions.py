"""Definitions about graphs that are easy to get slightly wrong. Each entry is the wrong version."""

from itertools import pairwise

from pgmsym import graphs
from pgmsym.examples import GRAPHS
from pgmsym.graphs import degree, indegree, is_forest, is_trail, is_tree, upward_closure
from pgmsym.notation import Graph
from pgmsym.theorems.engine import call, text
from pgmsym.theorems.engine.operators import equal, implies, no
from pgmsym.theorems.engine.showing import as_set
from pgmsym.theorems.entries.listings import subsets
from pgmsym.theorems.entries.vocabulary import graph_fallacy


def union_of_closed_sets(graph: Graph, node: str) -> set[str]:
    """The union of the upward closed sets that contain the node."""
    closed = (each for each in subsets(graph.nodes) if upward_closure(graph, each) == each)
    return set[str]().union(*(each for each in closed if node in each))


def most_parents(graph: Graph) -> int:
    """The largest indegree of a node."""
    return max(indegree(graph, node) for node in graph.nodes)


TWO_NODES, EDGE = Graph("A; B"), Graph("A -- B")
CYCLE, CHAIN_GRAPH = Graph(arrows=pairwise("ABCA")), GRAPHS["chain-graph"]
CLOSURE, UNION = call(upward_closure, TWO_NODES, "A"), call(union_of_closed_sets, TWO_NODES, "A")
DEGREE, PARENTS = call(degree, CHAIN_GRAPH), call(most_parents, CHAIN_GRAPH)

THEOREMS = (
    graph_fallacy(
        "closure-is-a-union",
        """
        Let $S$ be a set of nodes of a graph. Then the upward closure of $S$ is the union of all the
        upward closed sets that contain $S$.
        """,
        equal(CLOSURE, UNION),
        "the closure is the union",
        "Take two nodes with no edge, and the set {A}.",
        TWO_NODES,
        text(
            "The upward closure of {{A}} is {}. But the union of the upward closed sets "
            "that contain A is {}, as the set of all nodes is one of them.",
            call(as_set, CLOSURE),
            call(as_set, UNION),
        ),
    ),
    graph_fallacy(
        "any-closed-trail-is-a-loop",
        "If an undirected graph has a closed trail, then it is not a tree.",
        implies(call(is_trail, EDGE, ["A", "B", "A"]), no(call(is_tree, EDGE))),
        "a closed trail stops a graph from being a tree",
        "Take a single edge. Going from A to B and back by the same edge is a closed trail.",
        EDGE,
        "It passes through only two nodes, so is no loop, and the graph is a tree.",
    ),
    graph_fallacy(
        "chain-components-need-not-connect",
        r"""
        Split the nodes of a chain graph into blocks $K_1, \dots, K_m$, so that each line stays
        within a block and each arrow leads to a later block. Then these blocks are its chain
        components.
        """,
        equal(call(graphs.chain_components, TWO_NODES), [("A", "B")]),
        "the blocks are the chain components",
        "Take two nodes with no edge, and put both in one block. No line leaves the block, and "
        "no arrow goes backward.",
        TWO_NODES,
        "A chain component must be connected by its lines, so each node is one.",
    ),
    graph_fallacy(
        "one-parent-each-is-a-forest",
        "If each node of a directed graph has at most one parent, then the graph is a forest.",
        implies(equal(call(most_parents, CYCLE), 1), call(is_forest, CYCLE)),
        "one parent each makes a forest",
        "Take a directed cycle of three nodes.",
        CYCLE,
        "Each node has exactly one parent. But a forest has no cycle.",
    ),
    graph_fallacy(
        "degree-counts-only-parents",
        "The degree of a graph is the largest number of parents that any of its nodes has.",
        equal(DEGREE, PARENTS),
        text("the degree of this graph is {}", PARENTS),
        "Take this chain graph.",
        CHAIN_GRAPH,
        text(
            "No node has more than {} parents. But the degree counts edges of every kind, "
            "and {} edges meet at one node.",
            PARENTS,
            DEGREE,
        ),
    ),
)
