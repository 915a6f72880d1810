"""Products of conditional probabilities, as text in the notation."""

from collections.abc import Iterable

from pgmsym import Graph
from pgmsym.logic.names import spell_all


def cpd_term(node: str, given: Iterable[str] = ()) -> str:
    """One conditional probability, with its conditions sorted."""
    return f"P({node} | {spell_all(after)})" if (after := sorted(given)) else f"P({node})"


def cpd_terms(dag: Graph, nodes: Iterable[str]) -> list[str]:
    """The CPD of each of these nodes, given its parents."""
    return [cpd_term(v, dag.parents(v)) for v in nodes]


def cpd_product(dag: Graph, nodes: Iterable[str]) -> str:
    """The product of the CPDs of these nodes."""
    return " ".join(cpd_terms(dag, nodes))


def chain_rule(order: tuple[str, ...]) -> list[str]:
    """The terms of the chain rule, in this order of the variables."""
    return [cpd_term(v, order[:i]) for i, v in enumerate(order)]
