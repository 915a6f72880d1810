"""Every small graph, up to the names of its nodes."""

from functools import cache
from itertools import combinations, permutations
from string import ascii_uppercase

from pgmsym.errors import InputError
from pgmsym.notation.graph import Edge, Graph

MAX_NODES = 6


def all_dags(n: int) -> list[Graph]:
    """One DAG on ``n`` nodes from each isomorphism class.

    >>> [len(all_dags(n)) for n in range(1, 5)]
    [1, 2, 6, 31]
    """
    return [Graph(nodes=list(ascii_uppercase[:n]), arrows=e) for e in _classes(n, directed=True)]


def all_undirected_graphs(n: int) -> list[Graph]:
    """One undirected graph on ``n`` nodes from each isomorphism class."""
    return [Graph(nodes=list(ascii_uppercase[:n]), lines=e) for e in _classes(n, directed=False)]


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
    renamings = [
        [bit[new[nodes.index(a)], new[nodes.index(b)]] for a, b in pairs]
        for new in permutations(nodes)
    ]
    seen: set[int] = set()
    found = []
    for mask in range(backwards):
        if mask not in seen:
            edges = [i for i in range(len(pairs)) if mask >> i & 1]
            seen.update(sum([renamed[i] for i in edges]) for renamed in renamings)
            found.append([pairs[i] for i in edges])
    return sorted(found, key=len)
