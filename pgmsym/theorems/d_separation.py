"""What d-separation promises, and what it does not."""

from collections.abc import Iterator

from pgmsym.checking import Status
from pgmsym.examples import cancelling_paths
from pgmsym.graphs import global_independencies
from pgmsym.graphs.statements import all_statements
from pgmsym.models import BayesianNetwork
from pgmsym.notation import Dependence, Graph, Independence
from pgmsym.theorems.theorem import DAGS, Case, Theorem


def _connected(dag: Graph) -> list[Independence]:
    separated = set(global_independencies(dag))
    return [each for each in all_statements(dag.nodes) if each not in separated]


def _sound(dag: Graph) -> Iterator[Case]:
    network = BayesianNetwork(dag)
    return (Case(statement, network) for statement in global_independencies(dag))


def _complete(dag: Graph) -> Iterator[Case]:
    """The counterexample to each independence is the distribution that the theorem promises."""
    network = BayesianNetwork(dag)
    return (Case(each, network, positive=True, predicted=Status.REFUTED) for each in _connected(dag))


def _one_state_blocks() -> Iterator[Case]:
    yield Case("A _|_ C", BayesianNetwork("A -> B -> C", states={"B": 1}))


def _naively_complete() -> Iterator[Case]:
    yield Case(Dependence(Independence("A", "C")), cancelling_paths())
    yield Case(Dependence(Independence("A", "B")), BayesianNetwork("A -> B"))


THEOREMS = (
    Theorem(
        "d-separation-sound",
        "If Z d-separates X from Y, then X _|_ Y | Z in every distribution that factorizes over "
        "the DAG.",
        _sound,
        DAGS,
    ),
    Theorem(
        "d-separation-complete",
        "If Z does not d-separate X from Y, and each variable has two states or more, then X and Y "
        "are dependent given Z in some distribution that factorizes over the DAG. A positive one "
        "will do.",
        _complete,
        DAGS,
        sharpness=_one_state_blocks,
    ),
    Theorem(
        "d-separation-naive-complete",
        "If Z does not d-separate X from Y, then X and Y are dependent given Z in every "
        "distribution that factorizes over the DAG.",
        _naively_complete,
        true=False,
    ),
)
