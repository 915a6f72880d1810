"""Following the arrows of a directed graph."""

import heapq
from collections.abc import Callable, Iterable
from typing import TypeVar

from pgmsym.errors import InputError
from pgmsym.logic.names import spell
from pgmsym.notation.graph import Graph, GraphLike, as_graph

Place = TypeVar("Place")


def reach(start: Iterable[Place], step: Callable[[Place], Iterable[Place]]) -> set[Place]:
    """The start, and everything that repeated steps lead to."""
    found = set(start)
    todo = list(found)
    while todo:
        new = set(step(todo.pop())) - found
        found |= new
        todo += new
    return found


def components(nodes: Iterable[str], near: Callable[[str], Iterable[str]]) -> list[tuple[str, ...]]:
    """Split nodes into the sorted sets that a symmetric relation connects, in the nodes' order."""
    found: list[tuple[str, ...]] = []
    seen: set[str] = set()
    for node in nodes:
        if node not in seen:
            found.append(tuple(sorted(reach([node], near))))
            seen.update(found[-1])
    return found


def _along(graph: Graph, node: str, arrows: Callable[[str], frozenset[str]]) -> frozenset[str]:
    """Follow lines, then one arrow, and then lines and arrows at will."""
    arrows(node)  # It refuses what is not one node.
    first = {end for start in reach([node], graph.neighbours) for end in arrows(start)}
    return frozenset(reach(first, lambda v: arrows(v) | graph.neighbours(v)))


def ancestors(graph: GraphLike, node: str) -> frozenset[str]:
    """Find the ancestors of a node: those from which a directed path leads to it.

    A path never runs against an arrow, and is directed if it uses at least one.

    Parameters
    ----------
    graph : Graph or str
        Any graph.
    node : str
        One of its nodes.

    Returns
    -------
    frozenset of str
        The node itself is among them only if it lies on a cycle.

    Examples
    --------
    >>> sorted(ancestors("A -> B -> C -> D", "C")), sorted(ancestors("A -> B -- C", "C"))
    (['A', 'B'], ['A'])
    """
    checked = as_graph(graph)
    return _along(checked, node, checked.parents)


def descendants(graph: GraphLike, node: str) -> frozenset[str]:
    """Find the descendants of a node: those to which a directed path leads from it.

    Parameters
    ----------
    graph : Graph or str
        Any graph.
    node : str
        One of its nodes.

    Returns
    -------
    frozenset of str
        The node itself is among them only if it lies on a cycle.

    Examples
    --------
    >>> sorted(descendants("A -> B -> C -> D", "B"))
    ['C', 'D']
    """
    checked = as_graph(graph)
    return _along(checked, node, checked.children)


def non_descendants(graph: GraphLike, node: str) -> frozenset[str]:
    """Find the non-descendants of a node.

    Parameters
    ----------
    graph : Graph or str
        Any graph.
    node : str
        One of its nodes.

    Returns
    -------
    frozenset of str
        All nodes but this one and its descendants. In a DAG its parents are among them.

    Examples
    --------
    >>> sorted(non_descendants("A -> B -> C <- D", "B"))
    ['A', 'D']
    """
    checked = as_graph(graph)
    return frozenset(checked.nodes) - descendants(checked, node) - {node}


def as_dag(graph: GraphLike) -> Graph:
    """Refuse a line or a cycle."""
    checked = as_graph(graph)
    topological_order(checked)
    return checked


def _sort(graph: Graph) -> list[str]:
    """Every node that no cycle leads to, parents first."""
    waiting = {node: len(graph.parents(node)) for node in graph.nodes}
    ready, order = [node for node in graph.nodes if not waiting[node]], []
    while ready:
        order.append(heapq.heappop(ready))
        for child in graph.children(order[-1]):
            waiting[child] -= 1
            if not waiting[child]:
                heapq.heappush(ready, child)
    return order


def is_acyclic(graph: GraphLike) -> bool:
    """Test whether a graph has no cycle, which is a closed directed path.

    Parameters
    ----------
    graph : Graph or str
        Any graph.

    Returns
    -------
    bool
        True for a DAG, an undirected graph or a chain graph.

    Examples
    --------
    >>> is_acyclic("A -> B -- C <- A"), is_acyclic("A -> B -- C -> A")
    (True, False)
    """
    checked = as_graph(graph)
    if checked.lines:
        return all(b not in descendants(checked, b) for b in {b for _, b in checked.arrows})
    return len(_sort(checked)) == len(checked.nodes)


def is_dag(graph: GraphLike) -> bool:
    """Test whether a graph is a directed acyclic graph.

    Parameters
    ----------
    graph : Graph or str
        Any graph.

    Returns
    -------
    bool
        True if every edge is an arrow, and there is no cycle.

    Examples
    --------
    >>> is_dag("A -> B -> C <- A"), is_dag("A -> B -> C -> A"), is_dag("A -- B")
    (True, False, False)
    """
    checked = as_graph(graph)
    return not checked.lines and is_acyclic(checked)


def topological_order(dag: GraphLike) -> tuple[str, ...]:
    """Sort the nodes of a DAG so that every arrow points forward.

    Parameters
    ----------
    dag : Graph or str
        A DAG.

    Returns
    -------
    tuple of str
        Of all such orders, the first alphabetically.

    Raises
    ------
    InputError
        If the graph has a line or a cycle. The message names it.

    Examples
    --------
    >>> topological_order("C -> A <- B")
    ('B', 'C', 'A')
    """
    graph = as_graph(dag)
    if graph.lines:
        a, b = map(spell, graph.lines[0])
        raise InputError(f"{a} -- {b} has no direction, and this needs a directed graph.")
    order = _sort(graph)
    stuck = set(graph.nodes).difference(order)
    if not stuck:
        return tuple(order)
    path: dict[str, int] = {}
    node = min(stuck)
    while node not in path:  # Each stuck node has a stuck parent.
        path[node] = len(path)
        node = min(graph.parents(node) & stuck)
    cycle = node, *reversed(list(path)[path[node] :])
    loop = " -> ".join(map(spell, cycle))
    raise InputError(f"{loop} is a cycle, and a Bayesian network has none.", cycle=cycle)


def directed_or_undirected(graph: GraphLike) -> Graph:
    """Refuse a cycle, and a graph with edges of both kinds."""
    graph = as_graph(graph)
    if graph.arrows and graph.lines:
        (a, b), (c, d) = (map(spell, edges[0]) for edges in (graph.arrows, graph.lines))
        raise InputError(
            f"This graph has both {a} -> {b} and {c} -- {d}. Use arrows only, or lines only."
        )
    if graph.arrows:
        topological_order(graph)
    return graph
