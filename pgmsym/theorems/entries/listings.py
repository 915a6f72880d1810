"""The listings that several entries share."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, permutations
from typing import TypeVar

from pgmsym.graphs import global_independencies
from pgmsym.graphs.statements import elementary_statements
from pgmsym.notation import Graph, Independence

Item = TypeVar("Item")


def listed(names: Iterable[str]) -> str:
    """The names, with commas between them."""
    return ", ".join(sorted(names))


def not_separations(graph: Graph) -> list[Independence]:
    """The statements about two nodes that the graph does not assert."""
    apart = set(global_independencies(graph, elementary=True))
    return [each for each in elementary_statements(graph.nodes) if each not in apart]


def subsets(items: Sequence[Item]) -> list[frozenset[Item]]:
    """All subsets, the smaller ones first."""
    return [frozenset(each) for k in range(len(items) + 1) for each in combinations(items, k)]


def least_subsets(
    items: Sequence[Item], is_enough: Callable[[frozenset[Item]], object]
) -> list[frozenset[Item]]:
    """The subsets that are enough, and that hold no smaller one that is."""
    found: list[frozenset[Item]] = []
    for each in subsets(items):
        if not any(smaller <= each for smaller in found) and is_enough(each):
            found.append(each)
    return found


def statements_up_to_symmetry(dag: Graph) -> Iterator[Independence]:
    """One elementary statement of each kind: renaming the DAG's nodes gives all the others."""
    renamings = (dict(zip(dag.nodes, each, strict=True)) for each in permutations(dag.nodes))
    arrows, seen = set(dag.arrows), set()
    symmetries = [to for to in renamings if all((to[a], to[b]) in arrows for a, b in arrows)]
    for s in elementary_statements(dag.nodes):
        parts = s.left + s.right, s.given
        if tuple(map(frozenset, parts)) not in seen:
            seen |= {tuple(frozenset(to[v] for v in x) for x in parts) for to in symmetries}
            yield s
