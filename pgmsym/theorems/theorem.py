"""What an entry of the catalogue is made of."""

from collections.abc import Callable, Iterable, Sequence, Sized
from dataclasses import dataclass
from typing import Any

from pgmsym.checking import Status, Verdict, check
from pgmsym.graphs import all_dags, all_undirected_graphs
from pgmsym.models import Model
from pgmsym.notation import Claim, Graph


@dataclass(frozen=True)
class Case:
    """One call of `check`, and the status that the theorem predicts for it."""

    claim: str | Claim
    model: Model | None = None
    assuming: Sequence[str | Claim] = ()
    positive: bool = False
    predicted: Status = Status.PROVED

    def check(self) -> Verdict:
        return check(
            self.claim, self.model, assuming=self.assuming, positive=self.positive, method="exact"
        )


@dataclass(frozen=True)
class Count:
    """A finite fact with no distribution in it, settled by listing. It has no certificate."""

    what: str
    listing: Callable[[], Sized]
    predicted: int


@dataclass(frozen=True)
class Family:
    """The finite family on which a general theorem is checked, for a given number of nodes."""

    members: Callable[[int], Sequence[Any]]
    describe: Callable[[Sequence[Any]], str]


@dataclass(frozen=True)
class Theorem:
    """A statement, and the cases that check it.

    With a `family`, `cases` takes each member in turn, and the best status is *exhaustive*.
    With none it takes no argument, and its cases are the whole statement.
    """

    id: str
    statement: str
    cases: Callable[..., Iterable[Case | Count]]
    family: Family | None = None
    true: bool = True  # The catalogue also holds tempting claims that are false.
    # Counterexamples that show why a hypothesis is there.
    sharpness: Callable[[], Iterable[Case | Count]] = tuple


def _dags(nodes: int) -> list[Graph]:
    return [graph for n in range(1, nodes + 1) for graph in all_dags(n)]


def _undirected(nodes: int) -> list[Graph]:
    return [graph for n in range(1, nodes + 1) for graph in all_undirected_graphs(n)]


def _sizes(graphs: Sequence[Graph]) -> str:
    return f"on up to {max(len(graph.nodes) for graph in graphs)} nodes, up to renaming"


def _describe_dags(graphs: Sequence[Graph]) -> str:
    return f"all {len(graphs):,} DAGs {_sizes(graphs)}"


def _describe_undirected(graphs: Sequence[Graph]) -> str:
    return f"all {len(graphs):,} undirected graphs {_sizes(graphs)}"


DAGS = Family(_dags, _describe_dags)
UNDIRECTED_GRAPHS = Family(_undirected, _describe_undirected)
