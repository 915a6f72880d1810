"""What d-separation promises, and what it does not."""

from collections.abc import Iterator

from pgmsym.checking import Status
from pgmsym.examples import cancelling_paths
from pgmsym.graphs import global_independencies, separated
from pgmsym.graphs.statements import all_statements
from pgmsym.models import BayesianNetwork
from pgmsym.notation import Dependence, Graph, Independence
from pgmsym.theorems.theorem import DAGS, Case, Theorem


def _connected(dag: Graph) -> list[Independence]:
    """Two nodes are enough: sets are connected, or dependent, as soon as two of their nodes are."""
    pairs = (each for each in all_statements(dag.nodes) if len(each.left + each.right) == 2)
    return [each for each in pairs if not separated(dag, each.left, each.right, each.given)]


def _sound(dag: Graph) -> Iterator[Case]:
    network = BayesianNetwork(dag)
    return (Case(statement, network) for statement in global_independencies(dag))


def _complete(dag: Graph) -> Iterator[Case]:
    """The counterexample to each independence is the distribution that the theorem promises."""
    network = BayesianNetwork(dag)
    return (
        Case(each, network, positive=True, predicted=Status.REFUTED) for each in _connected(dag)
    )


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
