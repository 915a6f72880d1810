"""An active trail, which is the reason why two sets are not separated."""

from dataclasses import dataclass

from pgmsym.logic.names import spell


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
        steps = zip(self.edges, self.nodes[1:], strict=True)
        text = spell(self.nodes[0]) + "".join(f" {edge} {spell(node)}" for edge, node in steps)
        opened = " and ".join(spell(path[-1]) for path in self.openers)
        return text + (opened and f", opened by {opened}")
