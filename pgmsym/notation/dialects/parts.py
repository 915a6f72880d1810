"""The nodes and edges that a reader of another tool's graph finds."""

import warnings
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pgmsym.errors import InputError
from pgmsym.logic.names import brief, spell, unused

MAX_EDGES = 200_000
Edge = tuple[str, str]
Link = tuple[str, str, str]  # Two nodes, and "->", "<-", "--" or "<->" between them.


class Parts(NamedTuple):
    nodes: Sequence[str] = ()
    arrows: Sequence[Edge] = ()
    lines: Sequence[Edge] = ()
    latent: Sequence[str] = ()


def require_few_edges(count: int) -> None:
    if count > MAX_EDGES:
        raise InputError(f"The edges pass the limit of {MAX_EDGES:,}, so this cannot be read.")


def parts_of(nodes: Sequence[str], links: Sequence[Link], latent: Iterable[str]) -> Parts:
    """Sort edges by their kind. A bidirected one becomes a latent parent of its two ends."""
    kinds = "->", "--", "<->", "<-"
    arrows, lines, both, back = ([(a, b) for a, kind, b in links if kind == x] for x in kinds)
    arrows += [(b, a) for a, b in back]
    taken, hidden, notes = set(nodes), list(latent), []
    for a, b in sorted({(min(pair), max(pair)) for pair in both}):
        taken.add(cause := unused(f"U({a},{b})", taken))
        hidden.append(cause)
        arrows += [(cause, a), (cause, b)]
        notes.append(f"{spell(a)} <-> {spell(b)} is read as a latent parent, {spell(cause)}")
    if notes:
        warnings.warn(f"In this graph, {brief(notes, 6)}.", stacklevel=6)
    return Parts(nodes, arrows, lines, hidden)
