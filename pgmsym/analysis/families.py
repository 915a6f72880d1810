"""Finite families of graphs and models, smallest first, in numbered chunks."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations, product
from string import ascii_uppercase
from typing import Any

from pgmsym.graphs import all_dags, all_undirected_graphs
from pgmsym.graphs.enumeration import renamings
from pgmsym.models import BayesianNetwork, Joint, MarkovNetwork
from pgmsym.notation import Graph

Cells = tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class GraphKind:
    noun: str
    most_nodes: int
    seeds: Callable[[int], Sequence[Any]]  # For one number of nodes.
    members: Callable[[Any, bool], Iterable[Any]]  # Of one seed: all of its renamings, or only it.


def _graphs(graph: Graph, labelled: bool) -> Iterable[Graph]:
    return renamings(graph) if labelled else [graph]


@cache
def _supports(n: int) -> list[Cells]:
    cells = list(product((0, 1), repeat=n))
    return [support for size in range(1, len(cells) + 1) for support in combinations(cells, size)]


def _uniform(support: Cells, labelled: bool) -> list[Joint]:
    n = len(support[0])
    orders = permutations(range(n))
    renamed = (tuple(sorted(tuple(cell[i] for i in order) for cell in support)) for order in orders)
    if not labelled and support != min(renamed):
        return []
    return [Joint(list(ascii_uppercase[:n]), dict.fromkeys(support, Fraction(1, len(support))))]


KINDS = {
    "dags": GraphKind("DAGs", 6, cache(all_dags), _graphs),
    "undirected_graphs": GraphKind("undirected graphs", 6, cache(all_undirected_graphs), _graphs),
    "bayesian_networks": GraphKind(
        "binary Bayesian networks with free CPDs",
        6,
        cache(all_dags),
        lambda g, each: map(BayesianNetwork, _graphs(g, each)),
    ),
    "markov_networks": GraphKind(
        "binary Markov networks with free potentials",
        6,
        cache(all_undirected_graphs),
        lambda g, each: map(MarkovNetwork, _graphs(g, each)),
    ),
    "joints": GraphKind("binary joints that are uniform on their support", 4, _supports, _uniform),
}


def seeds(kind: str, least: int, most: int) -> list[Any]:
    return [seed for n in range(least, most + 1) for seed in KINDS[kind].seeds(n)]
