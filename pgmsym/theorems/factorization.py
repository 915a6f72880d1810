"""Bayesian networks: local independence and factorization are the same thing."""

from collections.abc import Iterator

from pgmsym.graphs import local_independencies
from pgmsym.models import BayesianNetwork
from pgmsym.notation import Graph, Structure
from pgmsym.theorems.theorem import DAGS, Case, Theorem


def _local_gives_product(dag: Graph) -> Iterator[Case]:
    """There is no model: the proof starts from any joint at all."""
    yield Case(Structure("factorizes", dag), assuming=local_independencies(dag))


def _product_gives_local(dag: Graph) -> Iterator[Case]:
    network = BayesianNetwork(dag)
    return (Case(statement, network) for statement in local_independencies(dag))


THEOREMS = (
    Theorem(
        "i-map-implies-factorization",
        "If each node of a DAG is independent of its non-descendants given its parents, the "
        "distribution is the product of its CPDs. Zeros are allowed.",
        _local_gives_product,
        DAGS,
    ),
    Theorem(
        "factorization-implies-i-map",
        "In a product of CPDs on a DAG, each node is independent of its non-descendants given its "
        "parents. Zeros are allowed.",
        _product_gives_local,
        DAGS,
    ),
)
