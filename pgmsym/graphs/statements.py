"""The independences that a graph asserts."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product

from pgmsym.errors import InputError
from pgmsym.graphs.order import descendants, directed_or_undirected
from pgmsym.graphs.separation import active_trail
from pgmsym.graphs.undirected import undirected
from pgmsym.notation.claims import Independence
from pgmsym.notation.graph import GraphLike

MAX_NODES = 10


def local_independencies(graph: GraphLike) -> list[Independence]:
    """Each node is independent of its other non-descendants, given its parents.

    In an undirected graph it is independent of all other nodes, given its neighbours.

    >>> [str(each) for each in local_independencies("A -> B -> C")]
    ['A _|_ C | B']
    """
    checked = directed_or_undirected(graph)
    found = []
    for node in checked.nodes:
        given = checked.parents(node) | checked.neighbours(node)
        below = frozenset() if checked.lines else descendants(checked, node)
        if rest := set(checked.nodes) - given - below - {node}:
            found.append(Independence(node, rest, given))
    return list(dict.fromkeys(found))


def pairwise_independencies(graph: GraphLike) -> list[Independence]:
    """In an undirected graph, two nodes with no edge are independent given all the others."""
    checked = undirected(graph)
    return [
        Independence(a, b, set(checked.nodes) - {a, b})
        for a, b in combinations(checked.nodes, 2)
        if not checked.adjacent(a, b)
    ]


def all_statements(variables: Sequence[str]) -> Iterator[Independence]:
    """Every X _|_ Y | Z on disjoint sets of the variables, once each."""
    if len(variables) > MAX_NODES:
        raise InputError(f"Listing every statement is limited to {MAX_NODES} variables.")
    for places in product(range(4), repeat=len(variables)):
        _, x, y, z = (
            [v for v, p in zip(variables, places, strict=True) if p == k] for k in range(4)
        )
        if x and y and min(x) < min(y):
            yield Independence(x, y, z)


def elementary_statements(variables: Sequence[str]) -> Iterator[Independence]:
    """Those about two single variables. They settle the rest, in a graph or a distribution."""
    if len(variables) > MAX_NODES:
        raise InputError(f"Listing every statement is limited to {MAX_NODES} variables.")
    for size in range(len(variables) - 1):
        for a, b in combinations(sorted(variables), 2):
            rest = sorted(set(variables) - {a, b})
            yield from (Independence(a, b, given) for given in combinations(rest, size))


def global_independencies(graph: GraphLike, *, elementary: bool = False) -> list[Independence]:
    """I(G): every statement that separation gives, or only those about two single nodes."""
    checked = directed_or_undirected(graph)
    return [
        each
        for each in (elementary_statements if elementary else all_statements)(checked.nodes)
        if active_trail(checked, each.left, frozenset(each.right), frozenset(each.given)) is None
    ]
