"""An active trail, which is the reason why two sets are not separated."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from pgmsym.logic.names import spell
from pgmsym.notation.graph import Graph


@dataclass(frozen=True)
class Trail:
    """An active trail, as `separated` finds it.

    Attributes
    ----------
    nodes : tuple of str
        Its nodes, from one end to the other.
    edges : tuple of str
        ``"->"``, ``"<-"`` or ``"--"``, between each node and the next.
    openers : tuple of tuple of str
        For each collider, a directed path from it to a given node.

    Examples
    --------
    >>> from pgmsym.graphs import separated
    >>> separated("D -> G <- I; G -> L", "D", "I", given="L").trail
    Trail(nodes=('D', 'G', 'I'), edges=('->', '<-'), openers=(('G', 'L'),))
    """

    nodes: tuple[str, ...]
    edges: tuple[str, ...]
    openers: tuple[tuple[str, ...], ...]

    def __str__(self) -> str:
        opened = " and ".join(spell(path[-1]) for path in self.openers)
        return spell_trail(self.nodes, self.edges) + (opened and f", opened by {opened}")


def edges_along(graph: Graph, nodes: Sequence[str]) -> tuple[str, ...]:
    return tuple(
        "->" if b in graph.children(a) else "<-" if b in graph.parents(a) else "--"
        for a, b in pairwise(nodes)
    )


def spell_trail(nodes: Sequence[str], edges: Sequence[str]) -> str:
    steps = zip(edges, nodes[1:], strict=True)
    return spell(nodes[0]) + "".join(f" {edge} {spell(node)}" for edge, node in steps)
