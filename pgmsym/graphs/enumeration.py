"""Every small graph, up to the names of its nodes."""

from functools import cache
from itertools import combinations, permutations
from string import ascii_uppercase

from pgmsym.errors import InputError
from pgmsym.logic.graph import Edge
from pgmsym.notation.graph import Graph

MAX_NODES = 6


def all_dags(n: int, *, labelled: bool = False) -> list[Graph]:
    """List the DAGs on ``n`` nodes, one from each isomorphism class.

    Parameters
    ----------
    n : int
        The number of nodes, from 1 to 6. They are named A, B and so on.
    labelled : bool, optional
        List every labelled DAG instead. Then ``n`` is at most 5.

    Returns
    -------
    list of Graph
        Those with fewer arrows come first.

    Examples
    --------
    >>> [len(all_dags(n)) for n in range(1, 5)], len(all_dags(3, labelled=True))
    ([1, 2, 6, 31], 25)
    """
    nodes = list(ascii_uppercase[:n])
    return _listed([Graph(nodes=nodes, arrows=e) for e in _classes(n, directed=True)], labelled)


def all_undirected_graphs(n: int, *, labelled: bool = False) -> list[Graph]:
    """List the undirected graphs on ``n`` nodes, one from each isomorphism class.

    Parameters
    ----------
    n : int
        The number of nodes, from 1 to 6. They are named A, B and so on.
    labelled : bool, optional
        List every labelled graph instead.

    Returns
    -------
    list of Graph
        Those with fewer edges come first.

    Examples
    --------
    >>> len(all_undirected_graphs(3)), len(all_undirected_graphs(3, labelled=True))
    (4, 8)
    """
    nodes = list(ascii_uppercase[:n])
    return _listed([Graph(nodes=nodes, lines=e) for e in _classes(n, directed=False)], labelled)


def _listed(classes: list[Graph], labelled: bool) -> list[Graph]:
    if labelled and len(classes) > 1000:
        raise InputError(
            "There are 3,781,503 labelled DAGs on 6 nodes, too many for a list. Use conjecture."
        )
    return [each for graph in classes for each in renamings(graph)] if labelled else classes


def renamings(graph: Graph) -> dict[Graph, dict[str, str]]:
    """Each graph that comes from exchanging the names of its nodes, with one way to get it."""
    found: dict[tuple[frozenset[Edge], frozenset[Edge]], dict[str, str]] = {}
    for order in permutations(graph.nodes):
        new = dict(zip(graph.nodes, order, strict=True))
        arrows = frozenset((new[a], new[b]) for a, b in graph.arrows)
        lines = frozenset(min((new[a], new[b]), (new[b], new[a])) for a, b in graph.lines)
        found.setdefault((arrows, lines), new)
    return {Graph(nodes=graph.nodes, arrows=a, lines=b): new for (a, b), new in found.items()}


@cache
def _classes(n: int, directed: bool) -> list[list[Edge]]:
    """Any DAG can be renamed so that its arrows go up the alphabet, so only those are listed."""
    if not 1 <= n <= MAX_NODES:
        raise InputError(f"Graphs can be listed on 1 to {MAX_NODES} nodes, not {n}.")
    nodes = ascii_uppercase[:n]
    pairs = list(combinations(nodes, 2))
    bit = {pair: 1 << i for i, pair in enumerate(pairs)}
    backwards = 1 << len(pairs)  # An arrow that points down the alphabet leaves the list.
    bit |= {(b, a): backwards if directed else bit[a, b] for a, b in pairs}
    places = [(nodes.index(a), nodes.index(b)) for a, b in pairs]
    renamings = [[bit[new[i], new[j]] for i, j in places] for new in permutations(nodes)]
    seen: set[int] = set()
    found = []
    for mask in range(backwards):
        if mask not in seen:
            edges = [i for i in range(len(pairs)) if mask >> i & 1]
            seen.update(sum([renamed[i] for i in edges]) for renamed in renamings)
            found.append([pairs[i] for i in edges])
    return sorted(found, key=len)
