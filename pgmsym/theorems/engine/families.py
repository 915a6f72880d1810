"""The finite families that a general statement ranges over."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pgmsym.analysis.families import KINDS, seeds
from pgmsym.graphs.enumeration import MAX_NODES
from pgmsym.notation import Graph

LARGER_GRAPHS = ("larger graphs",)


@dataclass(frozen=True)
class Family:
    """A finite family of graphs, models or sizes, on which a general theorem is checked.

    Parameters
    ----------
    members : callable
        It lists the members, for a given number of nodes.
    describe : callable
        It puts that list in words.
    costly : bool
        In a run of the whole catalogue, stop at five nodes.
    beyond : tuple of str
        What the family leaves out.
    names_states : bool
        The description says what states the variables have, so the report need not.

    Examples
    --------
    >>> lengths = Family(lambda nodes: range(2, nodes + 1), lambda all: f"lengths to {max(all)}")
    >>> lengths.describe(lengths.members(4))
    'lengths to 4'
    """

    members: Callable[[int], Sequence[Any]]
    describe: Callable[[Sequence[Any]], str]
    costly: bool = False
    beyond: tuple[str, ...] = ("cases outside that family",)
    names_states: bool = False


def up_to(kind: str, most: int = MAX_NODES, *, costly: bool = False) -> Family:
    """One graph of each shape, as `conjecture` lists them. Past `most` nodes it costs too much."""
    noun = KINDS[kind].noun  # The closures go to other processes, and `KINDS` cannot.

    def describe(members: Sequence[Graph]) -> str:
        size = max(len(graph.nodes) for graph in members)
        return f"all {len(members):,} {noun} on up to {size} nodes, up to renaming"

    return Family(lambda nodes: seeds(kind, 1, min(nodes, most)), describe, costly, LARGER_GRAPHS)


def sizes(what: str, most: int = MAX_NODES, *beyond: str) -> Family:
    """The numbers of nodes themselves. `what` has a place for the largest."""
    return Family(
        lambda nodes: range(2, 1 + min(nodes, most)),
        lambda each: what.format(max(each)),
        beyond=beyond or LARGER_GRAPHS,
    )


def fixed(members: Sequence[Any], what: str, *beyond: str) -> Family:
    """The same members for any number of nodes."""
    return Family(lambda _: members, lambda _: what, beyond=beyond)


def narrowed(family: Family, how: str) -> Family:
    """The same members, with a phrase on what is tried for each."""
    return replace(family, describe=lambda members: f"{family.describe(members)}, {how}")


def with_states(family: Family, how: str = "") -> Family:
    """Mark a family whose description, with this phrase if there is one, names the states."""
    return replace(narrowed(family, how) if how else family, names_states=True)


DAGS, SMALL_DAGS = up_to("dags", costly=True), up_to("dags", 4)
UNDIRECTED_GRAPHS = up_to("undirected_graphs")
