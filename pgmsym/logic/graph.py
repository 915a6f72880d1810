"""The graph of a structure claim."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from pgmsym.errors import InputError
from pgmsym.logic.names import as_names, spell, unknown

Edge = tuple[str, str]


class Adjacency(NamedTuple):
    """The nodes that each kind of edge joins to one node."""

    parents: frozenset[str]
    children: frozenset[str]
    neighbours: frozenset[str]


@dataclass(frozen=True, init=False, eq=False)
class MixedGraph:
    """Nodes, of which each pair carries at most one edge: an arrow or a line. All are sorted."""

    nodes: tuple[str, ...]
    arrows: tuple[Edge, ...]
    lines: tuple[Edge, ...]

    def __init__(
        self, nodes: Iterable[str], arrows: Iterable[Edge] = (), lines: Iterable[Edge] = ()
    ) -> None:
        all_arrows = set(map(_edge, arrows))
        all_lines = {(min(edge), max(edge)) for edge in map(_edge, lines)}
        for a, b in sorted(all_arrows):
            if (b, a) in all_arrows:
                loop = " -> ".join(map(spell, (a, b, a)))
                why = f"{loop} is a cycle: two nodes carry one edge at most."
                raise InputError(why, cycle=(a, b))
            if all_lines and (min(a, b), max(a, b)) in all_lines:
                x, y = spell(a), spell(b)
                raise InputError(f"Both {x} -> {y} and {x} -- {y} are given. Keep one.")
        object.__setattr__(self, "nodes", tuple(sorted(set(nodes).union(*all_arrows, *all_lines))))
        object.__setattr__(self, "arrows", tuple(sorted(all_arrows)))
        object.__setattr__(self, "lines", tuple(sorted(all_lines)))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, MixedGraph):
            return NotImplemented
        return (self.nodes, self.arrows, self.lines) == (other.nodes, other.arrows, other.lines)

    def __hash__(self) -> int:
        return hash((self.nodes, self.arrows, self.lines))

    @cached_property
    def adjacency(self) -> Mapping[str, Adjacency]:
        """The parents, children and neighbours of each node.

        Examples
        --------
        >>> from pgmsym import Graph
        >>> Graph("A -> B -> C; B -- D").adjacency["B"]
        Adjacency(parents=frozenset({'A'}), children=frozenset({'C'}), neighbours=frozenset({'D'}))
        """
        around: dict[str, tuple[list[str], ...]] = {node: ([], [], []) for node in self.nodes}
        for a, b in self.arrows:
            around[b][0].append(a)
            around[a][1].append(b)
        for a, b in self.lines:
            around[a][2].append(b)
            around[b][2].append(a)
        return {node: Adjacency(*map(frozenset, kinds)) for node, kinds in around.items()}

    def _near(self, node: str) -> Adjacency:
        if not isinstance(node, str):
            raise InputError(f"A node is one name, such as 'A', not {node!r}.")
        if node not in self.adjacency:
            raise unknown("node", str(node), self.nodes, "this graph")
        return self.adjacency[node]

    def parents(self, node: str) -> frozenset[str]:
        """Find the nodes from which an arrow leads to this one.

        Parameters
        ----------
        node
            The name of a node.

        Returns
        -------
        frozenset of str

        Examples
        --------
        >>> from pgmsym import Graph
        >>> Graph("A -> B -> C").parents("B")
        frozenset({'A'})
        """
        return self._near(node).parents

    def children(self, node: str) -> frozenset[str]:
        """Find the nodes to which an arrow leads from this one.

        Parameters
        ----------
        node
            The name of a node.

        Returns
        -------
        frozenset of str

        Examples
        --------
        >>> from pgmsym import Graph
        >>> Graph("A -> B -> C").children("B")
        frozenset({'C'})
        """
        return self._near(node).children

    def neighbours(self, node: str) -> frozenset[str]:
        """Find the nodes that a line joins to this one.

        Parameters
        ----------
        node
            The name of a node.

        Returns
        -------
        frozenset of str

        Examples
        --------
        >>> from pgmsym import Graph
        >>> Graph("A -- B -> C").neighbours("B")
        frozenset({'A'})
        """
        return self._near(node).neighbours

    def adjacent(self, a: str, b: str) -> bool:
        """Say whether an edge of either kind joins two nodes.

        Parameters
        ----------
        a, b
            The names of the nodes.

        Returns
        -------
        bool

        Examples
        --------
        >>> from pgmsym import Graph
        >>> Graph("A -> B -> C").adjacent("A", "C")
        False
        """
        self._near(b)
        return any(b in kind for kind in self._near(a))

    def __str__(self) -> str:
        edges = [f"{spell(a)} -> {spell(b)}" for a, b in self.arrows]
        edges += [f"{spell(a)} -- {spell(b)}" for a, b in self.lines]
        return "; ".join(edges + [spell(v) for v in self.nodes if not any(self.adjacency[v])])


def parents_first(graph: MixedGraph) -> list[str]:
    """Sort the nodes topologically. Those on a directed cycle, or below one, are left out."""
    waiting = {node: len(near.parents) for node, near in graph.adjacency.items()}
    order = [node for node in graph.nodes if not waiting[node]]
    for node in order:
        for child in sorted(graph.children(node)):
            waiting[child] -= 1
            if not waiting[child]:
                order.append(child)
    return order


def _edge(edge: Edge) -> Edge:
    if not isinstance(edge, (tuple, list)) or len(edge) != 2:
        raise InputError(f"An edge is a pair of names, not {edge!r}.")
    if edge[0] == edge[1]:
        raise InputError(
            f"The edge from {edge[0]!r} to itself is a cycle, which no graph may have."
        )
    a, b = as_names(edge, "an edge")
    return a, b
