"""Random pieces for variants. Each depends only on the ``random.Random`` that it is given."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import combinations
from random import Random

from pgmsym.graphs import is_connected
from pgmsym.models import BayesianNetwork, TableCPD
from pgmsym.models.core.states import all_rows, read_states
from pgmsym.notation import Graph
from pgmsym.notation.graph import GraphLike, as_graph
from pgmsym.notation.numbers import whole

LETTERS = "ABCDEFGHJKLMNQRSTUVW"


def _edges(random: Random, order: list[str], count: int) -> list[tuple[str, str]]:
    pairs = list(combinations(order, 2))
    whole(count, "The number of edges of a connected graph", len(order) - 1)
    while True:
        if is_connected(Graph(nodes=order, lines=(edges := random.sample(pairs, count)))):
            return edges


def dag(random: Random, nodes: int, edges: int) -> Graph:
    """A connected DAG on A, B and so on. The alphabet tells nothing of its order."""
    return Graph(arrows=_edges(random, random.sample(LETTERS[:nodes], nodes), edges))


def undirected(random: Random, nodes: int, edges: int) -> Graph:
    """A connected undirected graph on A, B and so on."""
    return Graph(lines=_edges(random, list(LETTERS[:nodes]), edges))


def letters(random: Random, count: int) -> list[str]:
    """The first letters of the alphabet, shuffled, to rename a fixed pattern."""
    return random.sample(LETTERS[:count], count)


def chance(random: Random, denominators: Sequence[int] = (3, 4, 5, 10)) -> Fraction:
    """A small fraction strictly between 0 and 1."""
    under = random.choice(denominators)
    return Fraction(random.randrange(1, under), under)


def row(random: Random, size: int = 2, denominator: int = 10) -> list[Fraction]:
    """Positive fractions that sum to 1."""
    cuts = [0, *sorted(random.sample(range(1, denominator), size - 1)), denominator]
    return [Fraction(cuts[i + 1] - cuts[i], denominator) for i in range(size)]


def network(
    random: Random, graph: GraphLike, states: Mapping[str, int] | None = None, denominator: int = 10
) -> BayesianNetwork:
    """Positive tables of small fractions."""
    own = as_graph(graph)
    known, cpds = read_states(own.nodes, states), []
    for name in own.nodes:
        parents = sorted(own.parents(name))
        rows = {x: row(random, len(known[name]), denominator) for x in all_rows(parents, known)}
        cpds.append(TableCPD(name, parents, rows))
    return BayesianNetwork(own, known, cpds)
