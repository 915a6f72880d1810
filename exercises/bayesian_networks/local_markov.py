"""The local Markov property of a DAG, one node at a time."""

from pgmsym import Graph, Independence, graphs


def other_non_descendants(dag: Graph, node: str) -> frozenset[str]:
    """The non-descendants that are not parents."""
    return graphs.non_descendants(dag, node) - dag.parents(node)


def local_independence(dag: Graph, node: str) -> Independence:
    """The node is independent of its other non-descendants, given its parents."""
    return Independence(node, other_non_descendants(dag, node), dag.parents(node))
