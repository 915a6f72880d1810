"""What an entry of the catalogue is made of."""

from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from dataclasses import dataclass, replace
from itertools import combinations, permutations
from typing import Any, TypeVar

from pgmsym.analysis.families import KINDS, seeds
from pgmsym.checking import Status, Verdict, check
from pgmsym.checking.reading import expression_of
from pgmsym.display.parts import Table
from pgmsym.display.picture import Picture
from pgmsym.graphs.enumeration import MAX_NODES
from pgmsym.graphs.statements import elementary_statements
from pgmsym.models import Model
from pgmsym.models.core.entries import Entry
from pgmsym.notation import Claim, Graph, Independence, Relation
from pgmsym.notation.parser import parse_expression

T = TypeVar("T")
Exhibit = str | Table | Picture | Graph | Model  # A graph is drawn, and a model shows its tables.

MORE_STATES = "variables with more than two states"
SETS_OF_NODES = "sets X and Y of several nodes"
LARGER_GRAPHS = ("larger graphs",)


@dataclass(frozen=True)
class Case:
    """One call of `check`, and the status that the theorem predicts for it."""

    claim: str | Claim
    model: Model | None = None
    assuming: Sequence[str | Claim] = ()
    positive: bool = False
    predicted: Status = Status.PROVED
    note: str = ""  # For a counterexample: what it is, or which hypothesis it drops.
    budget: int | None = None
    shown: Sequence[Exhibit] = ()  # After the note, in place of the model's graph and tables.
    moral: str = ""  # After what was found: why that matters.

    def check(self) -> Verdict:
        return check(
            self.claim,
            self.model,
            assuming=self.assuming,
            positive=self.positive,
            method="exact",
            budget=self.budget,
        )


@dataclass(frozen=True)
class Count:
    """A finite fact with no distribution in it, settled by listing. It has no certificate."""

    what: str
    listing: Callable[[], Sized]
    predicted: int


@dataclass(frozen=True)
class Fact:
    """What a plain definition says of one graph or one table. It has no certificate."""

    what: str  # A clause, to follow "it is false that".
    holds: object  # A truth value, as a conjecture's predicate gives it.
    note: str = ""
    found: str = ""  # A sentence for the scope. Of several, the last is shown.
    shown: Sequence[Exhibit] = ()  # After the note.


AnyCase = Case | Count | Fact


@dataclass(frozen=True)
class Family:
    """The finite family on which a general theorem is checked, for a given number of nodes."""

    members: Callable[[int], Sequence[Any]]
    describe: Callable[[Sequence[Any]], str]
    costly: bool = False  # In a run of the whole catalogue, it stops at five nodes.
    beyond: tuple[str, ...] = ("cases outside that family",)  # What it leaves out.


@dataclass(frozen=True)
class Theorem:
    """A statement, and the cases that check it.

    With a `family`, `cases` takes each member in turn, and the best status is *exhaustive*.
    With none it takes no argument. It is *proved* only if its cases are the whole statement, so
    never if it has `covers` or `unchecked`.

    The statement has LaTeX between dollars, and blank lines between its paragraphs.
    """

    id: str
    statement: str
    cases: Callable[..., Iterable[AnyCase]]
    family: Family | None = None
    true: bool = True  # The catalogue also holds tempting claims that are false.
    # Counterexamples that show why a hypothesis is there.
    sharpness: Callable[[], Iterable[AnyCase]] = tuple
    covers: str = ""  # Sentences for the scope, on which instances the cases are.
    unchecked: tuple[str, ...] = ()  # What else the statement says, apart from its family's limits.

    def __post_init__(self) -> None:
        paragraphs = (" ".join(each.split()) for each in self.statement.strip().split("\n\n"))
        object.__setattr__(self, "statement", "\n\n".join(paragraphs))


def for_each(predicate: Callable[[Any], object]) -> Callable[[Any], list[AnyCase]]:
    """The cases of a theorem that is a conjecture about graphs alone."""

    def cases(member: Any) -> list[AnyCase]:
        graph = isinstance(member, Graph)
        what = f"the statement holds {'for this graph' if graph else f'on {member} nodes'}"
        return [Fact(what, predicate(member), shown=[member] * graph)]

    return cases


def only(*cases: AnyCase) -> Callable[[], Iterable[AnyCase]]:
    return lambda: cases


def relation(left: str | Entry, op: str, right: str | Entry) -> Relation:
    a, b = (parse_expression(x) if isinstance(x, str) else expression_of(x) for x in (left, right))
    return Relation(a, op, b)


def subsets(items: Sequence[T]) -> list[frozenset[T]]:
    """The smaller ones first."""
    return [frozenset(each) for k in range(len(items) + 1) for each in combinations(items, k)]


def up_to(kind: str, most: int = MAX_NODES, *, costly: bool = False) -> Family:
    """One graph of each shape, as `conjecture` lists them. Past `most` nodes it costs too much."""

    def describe(members: Sequence[Graph]) -> str:
        size = max(len(graph.nodes) for graph in members)
        return f"all {len(members):,} {KINDS[kind].noun} on up to {size} nodes, up to renaming"

    return Family(lambda nodes: seeds(kind, 1, min(nodes, most)), describe, costly, LARGER_GRAPHS)


def sizes(what: str, most: int = MAX_NODES, beyond: tuple[str, ...] = LARGER_GRAPHS) -> Family:
    """The numbers of nodes themselves. `what` has a place for the largest."""
    return Family(
        lambda nodes: range(2, 1 + min(nodes, most)),
        lambda each: what.format(max(each)),
        beyond=beyond,
    )


def narrowed(family: Family, how: str) -> Family:
    """The same members, with a phrase on what was tried for each."""
    return replace(family, describe=lambda members: f"{family.describe(members)}, {how}")


DAGS, UNDIRECTED_GRAPHS = up_to("dags", costly=True), up_to("undirected_graphs")
SMALL_DAGS = up_to("dags", 4)


def statements_up_to_symmetry(dag: Graph) -> Iterator[Independence]:
    """One elementary statement of each kind: renaming the DAG's nodes gives all the others."""
    renamings = (dict(zip(dag.nodes, each, strict=True)) for each in permutations(dag.nodes))
    arrows, seen = set(dag.arrows), set()
    symmetries = [to for to in renamings if all((to[a], to[b]) in arrows for a, b in arrows)]
    for s in elementary_statements(dag.nodes):
        parts = s.left + s.right, s.given
        if tuple(map(frozenset, parts)) not in seen:
            seen |= {tuple(frozenset(to[v] for v in x) for x in parts) for to in symmetries}
            yield s
