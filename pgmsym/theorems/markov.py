"""Markov networks: separation, and the Hammersley-Clifford theorem."""

from collections.abc import Iterator

from pgmsym.checking import Status
from pgmsym.examples import moussouris
from pgmsym.graphs import global_independencies, pairwise_independencies
from pgmsym.models import MarkovNetwork
from pgmsym.notation import Graph, Structure
from pgmsym.theorems.theorem import UNDIRECTED_GRAPHS, Case, Theorem


def _sound(graph: Graph) -> Iterator[Case]:
    network = MarkovNetwork(graph)
    return (Case(statement, network) for statement in global_independencies(graph))


def _pairwise_gives_product(graph: Graph) -> Iterator[Case]:
    """There is no model: the proof starts from any positive joint."""
    yield Case(
        Structure("factorizes", graph), assuming=pairwise_independencies(graph), positive=True
    )


def _needs_positivity() -> Iterator[Case]:
    cycle = "A -- B -- C -- D -- A"
    yield Case(f"factorizes({cycle})", moussouris(), [f"imap({cycle})"], predicted=Status.REFUTED)


THEOREMS = (
    Theorem(
        "separation-sound",
        "If Z separates X from Y in an undirected graph, then X _|_ Y | Z in every product of "
        "potentials on its cliques. Zeros are allowed.",
        _sound,
        UNDIRECTED_GRAPHS,
    ),
    Theorem(
        "hammersley-clifford",
        "If a distribution is positive, and any two nodes with no edge are independent given all "
        "the others, it is a product of potentials on cliques. Moussouris's distribution shows "
        "that positivity is needed.",
        _pairwise_gives_product,
        UNDIRECTED_GRAPHS,
        sharpness=_needs_positivity,
    ),
)
