"""Try a predicate on every small graph or model."""

from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from math import ceil
from typing import Any

from pgmsym.analysis.families import KINDS, seeds
from pgmsym.checking import Status, Verdict
from pgmsym.errors import InputError
from pgmsym.models.core.states import require_known
from pgmsym.parallel import sweep

MOST_CHUNKS = 256
Predicate = Callable[[Any], object]


@dataclass(frozen=True)
class Finding:
    """What `conjecture` found.

    It is false when refuted. Otherwise ``bool()`` raises, since a sweep proves nothing: ask
    `passed`.

    Attributes
    ----------
    status : Status
        Exhaustive, tested, refuted or unknown.
    scope : str
        What was covered, in words.
    cases : int
        How many graphs or models were tried.
    counterexample : Graph, Model or None
        The first that failed.

    Examples
    --------
    >>> conjecture(lambda dag: len(dag.arrows) < 1).counterexample
    Graph('A -> B')
    """

    status: Status
    scope: str
    cases: int
    counterexample: Any = None

    @property
    def passed(self) -> bool:
        """Whether no case failed. It raises ValueError if the status is unknown.

        Examples
        --------
        >>> conjecture(lambda dag: len(dag.arrows) < 1).passed
        False
        """
        if self.status is Status.UNKNOWN:
            raise ValueError(f"The conjecture is unknown: {self.scope}")
        return self.status is not Status.REFUTED

    def __bool__(self) -> bool:
        if self.status is not Status.REFUTED:
            raise ValueError(
                f"The conjecture is {self.status}, which is neither proved nor refuted. Use "
                ".passed."
            )
        return False

    def __str__(self) -> str:
        shown = "" if self.counterexample is None else f"\n{self.counterexample}"
        return f"{self.status}: {self.scope}{shown}"


def conjecture(
    predicate: Predicate,
    over: str = "dags",
    *,
    max_nodes: int = 4,
    min_nodes: int = 1,
    labelled: bool = True,
    executor: Executor | None = None,
) -> Finding:
    """Try a predicate on every small graph or model, and give the smallest that fails.

    Parameters
    ----------
    predicate : callable
        Takes a graph or a model, whose nodes are A, B, C and so on. It returns a truth value or a
        verdict. One that is only tested, or unknown, weakens the result.
    over : str
        ``"dags"``, ``"undirected_graphs"``, their free ``"bayesian_networks"`` or
        ``"markov_networks"``, or ``"joints"``: the uniform distribution on each set of bit strings.
    max_nodes, min_nodes : int
        Bounds on the number of nodes, which is at most 6, or 4 for joints.
    labelled : bool
        Set this to False if the predicate ignores names, to try one graph of each shape.
    executor : concurrent.futures.Executor, optional
        It shares out the cases. The result is the same with none.

    Returns
    -------
    Finding

    Examples
    --------
    >>> from pgmsym.graphs import is_chordal, moralize
    >>> print(conjecture(lambda dag: is_chordal(moralize(dag)), max_nodes=4))
    exhaustive: It holds for all 572 labelled DAGs on 1 to 4 nodes.
    >>> conjecture(lambda dag: is_chordal(moralize(dag)), max_nodes=5, labelled=False).passed
    False
    """
    if not callable(predicate):
        raise InputError(f"A conjecture is a function of one graph or model, not {predicate!r}.")
    require_known("family", [over], KINDS, "pgmsym")
    kind = KINDS[over]
    are_whole = isinstance(min_nodes, int) and isinstance(max_nodes, int)
    if not (are_whole and 1 <= min_nodes <= max_nodes <= kind.most_nodes):
        raise InputError(
            f"{over} can be listed on 1 to {kind.most_nodes} nodes, not {min_nodes} to {max_nodes}."
        )
    total = len(seeds(over, min_nodes, max_nodes))
    size = ceil(total / MOST_CHUNKS)
    work = partial(_try_chunk, predicate, over, min_nodes, max_nodes, labelled, size)
    counts, found = Counter[Status](), None
    with closing(sweep(work, ceil(total / size), executor)) as chunks:
        for more, found in chunks:
            counts += more
            if found is not None:
                break
    cases, tested = counts.total(), counts[Status.TESTED]
    undecided = counts[Status.UNKNOWN] + counts[Status.VACUOUS]
    if found is not None:
        least = "a" if tested + undecided else "a smallest"
        scope = f"Here is {least} counterexample among {kind.noun}."
        return Finding(Status.REFUTED, scope, cases, found)
    sizes = f"{min_nodes} to {max_nodes}" if min_nodes < max_nodes else str(max_nodes)
    renaming = "" if labelled else ", up to renaming"
    family = f"{cases:,} {'labelled ' * labelled}{kind.noun} on {sizes} nodes{renaming}"
    if undecided:
        return Finding(Status.UNKNOWN, f"{undecided:,} of the {family} were not decided.", cases)
    if tested:
        said = f"None of the {family} broke it, but {tested:,} were only tested."
        return Finding(Status.TESTED, said, cases)
    return Finding(Status.EXHAUSTIVE, f"It holds for all {family}.", cases)


def _try_chunk(
    predicate: Predicate, over: str, least: int, most: int, labelled: bool, size: int, number: int
) -> tuple[Counter[Status], Any]:
    """How many members got each status, and the first that failed, if any did."""
    counts = Counter[Status]()
    for seed in seeds(over, least, most)[number * size : (number + 1) * size]:
        for member in KINDS[over].members(seed, labelled):
            counts[status_of(predicate(member))] += 1
            if counts[Status.REFUTED]:
                return counts, member
    return counts, None


def status_of(answer: object) -> Status:
    """What a predicate's answer says of one member."""
    if isinstance(answer, Verdict | Finding):
        return answer.status
    if answer is None or isinstance(answer, Iterator):
        raise InputError(
            f"The predicate returned {answer!r}. Return a truth value, such as all(...) of a "
            "generator."
        )
    return Status.EXHAUSTIVE if answer else Status.REFUTED
