"""A frozen graph with arrows and lines."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

from pgmsym.display import picture
from pgmsym.logic.graph import Edge, MixedGraph
from pgmsym.logic.names import as_names, new_names, read_name, unknown
from pgmsym.notation.dialects import Parts, read_dialect, read_networkx
from pgmsym.notation.grammar import ARROWS, parse_graph

if TYPE_CHECKING:
    import networkx
    from lark import Token, Tree

GraphLike: TypeAlias = "MixedGraph | str | networkx.Graph[Any]"


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Graph(MixedGraph):
    """Nodes, of which each pair carries at most one edge: an arrow or a line.

    Give it as text, as a networkx graph, or by its parts. All fields are sorted. The text may
    also be dagitty's, ``dag { A -> B }``, DOT, or a model string of bnlearn, ``[A][B|A]``.

    A ``latent`` node cannot be observed, so no separator, blanket or list of statements has it.
    Two graphs with the same nodes and edges are equal, whichever are latent.

    Parameters
    ----------
    text
        Edges and chains of them, parted by semicolons, such as ``"A -> B -- C; D"``.
    nodes, arrows, lines
        More nodes, and more edges, each of which is a pair of names.
    latent
        The nodes that cannot be observed.

    Examples
    --------
    >>> graph = Graph("A -> B <- C; C -- D; E")
    >>> graph.nodes
    ('A', 'B', 'C', 'D', 'E')
    >>> graph.arrows, graph.lines
    ((('A', 'B'), ('C', 'B')), (('C', 'D'),))
    """

    latent: tuple[str, ...] = ()

    def __init__(
        self,
        text: GraphLike = "",
        *,
        nodes: Iterable[str] = (),
        arrows: Iterable[Edge] = (),
        lines: Iterable[Edge] = (),
        latent: Iterable[str] = (),
    ) -> None:
        own_nodes, own_arrows, own_lines, own_latent = _parts(text)
        listed = as_names(new_names(nodes, "the nodes"), "the nodes")
        super().__init__((*own_nodes, *listed), (*own_arrows, *arrows), (*own_lines, *lines))
        if hidden := sorted({*own_latent, *as_names(latent, "the latent nodes")}):
            for name in (each for each in hidden if each not in self.adjacency):
                raise unknown("node", name, self.nodes, "this graph")
            object.__setattr__(self, "latent", tuple(hidden))

    @property
    def observable(self) -> tuple[str, ...]:
        """The nodes that are not latent.

        Examples
        --------
        >>> Graph("A <- H -> B", latent=["H"]).observable
        ('A', 'B')
        """
        return tuple(sorted(set(self.nodes) - set(self.latent))) if self.latent else self.nodes

    def __repr__(self) -> str:
        latent = f", latent={list(self.latent)!r}" if self.latent else ""
        return f"Graph({str(self)!r}{latent})"

    def _repr_parts_(self) -> list[picture.Picture]:
        at = {node: i for i, node in enumerate(self.nodes)}
        edges = [picture.Edge(at[a], at[b], arrow=True) for a, b in self.arrows]
        edges += [picture.Edge(at[a], at[b], arrow=False) for a, b in self.lines]
        nodes = tuple(map(picture.Node, self.nodes))
        return [picture.Picture(nodes, tuple(edges), str(self))] if nodes else []

    def _repr_svg_(self) -> str | None:
        return self._repr_parts_()[0]._repr_svg_() if self.nodes else None

    def _repr_html_(self) -> str | None:
        """In a page the picture keeps its text alternative, which a separate image would lose."""
        return self._repr_svg_() and self._repr_parts_()[0]._repr_html_()


def as_graph(graph: GraphLike) -> Graph:
    return graph if isinstance(graph, Graph) else Graph(graph)


def _parts(source: GraphLike) -> Parts:
    if isinstance(source, MixedGraph):
        return Parts(source.nodes, source.arrows, source.lines, getattr(source, "latent", ()))
    if not isinstance(source, str):
        return read_networkx(source)
    if not source:
        return Parts()
    return read_dialect(source) or Parts(*read_tree(parse_graph(source)))


def read_tree(tree: Tree[Token]) -> tuple[list[str], list[Edge], list[Edge]]:
    nodes: list[str] = []
    arrows: list[Edge] = []
    lines: list[Edge] = []
    for chain in tree.find_data("chain"):
        names = [read_name(str(token)) for token in chain.children[::2]]
        nodes += names
        for a, edge, b in zip(names, chain.children[1::2], names[1:], strict=False):
            if not any(re.fullmatch(arrow, str(edge)) for arrow in ARROWS.values()):
                lines.append((a, b))
            else:
                arrows.append((a, b) if re.fullmatch(ARROWS["->"], str(edge)) else (b, a))
    return nodes, arrows, lines
