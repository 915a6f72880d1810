"""Every labelled DAG of a size at once, with one bit for each DAG in each array.

So one `&` of two arrays takes a step of the search for active trails in millions of graphs.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations, islice, permutations

import numpy as np
from numpy.typing import NDArray

from pgmsym.graphs.enumeration import all_dags
from pgmsym.logic.formulas import Independence
from pgmsym.logic.graph import Edge
from pgmsym.notation.graph import Graph

Bits = NDArray[np.uint8]
Labels = NDArray[np.int64]  # For each DAG, the number of its class. The numbers leave no gap.


@dataclass(frozen=True)
class Dags:
    nodes: tuple[str, ...]
    count: int
    arrows: Mapping[Edge, Bits]  # Which of the DAGs have each arrow.

    def graph(self, number: int) -> Graph:
        return Graph(nodes=self.nodes, arrows=[e for e, x in self.arrows.items() if bit(x, number)])


def bit(bits: Bits, number: int) -> bool:
    return bool(bits[number // 8] >> (7 - number % 8) & 1)


def labelled_dags(n: int) -> Dags:
    """Every renaming of one DAG of each shape, once."""
    shapes = all_dags(n)
    nodes = shapes[0].nodes
    pairs = list(permutations(nodes, 2))
    held = np.array([[pair in dag.arrows for pair in pairs] for dag in shapes], np.int64)
    renamings = (dict(zip(nodes, each, strict=True)) for each in permutations(nodes))
    places = np.array([[pairs.index((to[a], to[b])) for a, b in pairs] for to in renamings], int)
    codes = np.sort(held @ (1 << places).T, axis=None)
    codes = codes[np.diff(codes, prepend=-1) > 0]
    arrows = {pair: np.packbits(codes & 1 << i > 0) for i, pair in enumerate(pairs)}
    return Dags(nodes, len(codes), arrows)


def separations(dags: Dags) -> Iterator[tuple[Independence, Bits]]:
    """Each statement about two single nodes, with the DAGs in which it is a d-separation."""
    for size in range(len(dags.nodes) - 1):
        for given in combinations(dags.nodes, size):
            rest = [v for v in dags.nodes if v not in given]
            for i, a in enumerate(rest[:-1]):
                reached = _reached(dags, a, given)
                yield from ((Independence(a, b, given), ~reached[b]) for b in rest[i + 1 :])


def _reached(dags: Dags, source: str, given: tuple[str, ...]) -> dict[str, Bits]:
    """The ends of the active walks: those whose colliders, and no other nodes, are given."""
    none = np.zeros((dags.count + 7) // 8, np.uint8)
    from_parent, from_child = ({v: none.copy() for v in dags.nodes} for _ in range(2))
    from_child[source] = ~none
    todo = {source}
    while todo:
        v = todo.pop()
        up = from_parent[v] if v in given else from_child[v]
        down = none if v in given else from_parent[v] | from_child[v]
        for u in (u for u in dags.nodes if u not in (v, source)):
            for known, walks, arrow in ((from_child, up, (u, v)), (from_parent, down, (v, u))):
                new = walks & dags.arrows[arrow] & ~known[u]
                if new.any():
                    known[u] |= new
                    todo.add(u)
    return {v: from_parent[v] | from_child[v] for v in dags.nodes}


def skeletons(dags: Dags) -> dict[Edge, Bits]:
    return {(a, b): dags.arrows[a, b] | dags.arrows[b, a] for a, b in combinations(dags.nodes, 2)}


def colliders(dags: Dags, *, immoral: bool) -> Iterator[Bits]:
    """For each a -> c <- b, the DAGs that have it; if `immoral`, with no edge from a to b."""
    for (a, b), joined in skeletons(dags).items():
        for c in (c for c in dags.nodes if c not in (a, b)):
            both = dags.arrows[a, c] & dags.arrows[b, c]
            yield both & ~joined if immoral else both


def classes(dags: Dags, features: Iterable[Bits]) -> Labels:
    """Two DAGs get one number just when they agree in every feature. Nothing is hashed."""
    labels, left = np.zeros(dags.count, np.int64), iter(features)
    while some := list(islice(left, 40)):  # That many bits fit beside a label.
        for each in some:
            labels <<= 1
            labels |= np.unpackbits(each, count=dags.count)
        labels = np.unique(labels, return_inverse=True)[1]
    return labels


def settles(first: Labels, second: Labels) -> bool:
    """Do any two DAGs that share a class of the first kind share one of the second?"""
    other = np.empty(int(first.max()) + 1, np.int64)
    other[first] = second
    return bool((other[first] == second).all())
