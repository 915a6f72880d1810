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

__all__ = ["chance", "dag", "letters", "network", "row", "undirected"]

LETTERS = "ABCDEFGHJKLMNQRSTUVW"


def _edges(random: Random, order: list[str], count: int) -> list[tuple[str, str]]:
    pairs = list(combinations(order, 2))
    whole(count, "The number of edges of a connected graph", len(order) - 1)
    while True:
        if is_connected(Graph(nodes=order, lines=(edges := random.sample(pairs, count)))):
            return edges


def dag(random: Random, nodes: int, edges: int) -> Graph:
    """Draw a connected DAG on A, B and so on. The alphabet tells nothing of its order.

    Parameters
    ----------
    random : random.Random
        The source of randomness.
    nodes, edges : int
        How many of each. There are at most 20 nodes, and at least ``nodes - 1`` edges.

    Returns
    -------
    Graph
        The DAG.

    Examples
    --------
    >>> dag(Random(0), nodes=3, edges=2)
    Graph('B -> A; C -> A')
    """
    return Graph(arrows=_edges(random, random.sample(LETTERS[:nodes], nodes), edges))


def undirected(random: Random, nodes: int, edges: int) -> Graph:
    """Draw a connected undirected graph on A, B and so on.

    Parameters
    ----------
    random : random.Random
        The source of randomness.
    nodes, edges : int
        How many of each. There are at most 20 nodes, and at least ``nodes - 1`` edges.

    Returns
    -------
    Graph
        The graph.

    Examples
    --------
    >>> undirected(Random(0), nodes=3, edges=2)
    Graph('A -- C; B -- C')
    """
    return Graph(lines=_edges(random, list(LETTERS[:nodes]), edges))


def letters(random: Random, count: int) -> list[str]:
    """Shuffle the first capital letters, to rename the nodes of a fixed pattern.

    Parameters
    ----------
    random : random.Random
        The source of randomness.
    count : int
        How many, up to 20.

    Returns
    -------
    list of str
        The letters. I, O and P are never among them.

    Examples
    --------
    >>> letters(Random(0), 3)
    ['B', 'C', 'A']
    """
    return random.sample(LETTERS[:count], count)


def chance(random: Random, denominators: Sequence[int] = (3, 4, 5, 10)) -> Fraction:
    """Draw a probability that is a small fraction.

    Parameters
    ----------
    random : random.Random
        The source of randomness.
    denominators : sequence of int, optional
        The denominators to choose from.

    Returns
    -------
    Fraction
        Strictly between 0 and 1.

    Examples
    --------
    >>> chance(Random(0))
    Fraction(7, 10)
    """
    under = random.choice(denominators)
    return Fraction(random.randrange(1, under), under)


def row(random: Random, size: int = 2, denominator: int = 10) -> list[Fraction]:
    """Draw a positive distribution, such as one row of a CPD.

    Parameters
    ----------
    random : random.Random
        The source of randomness.
    size : int, optional
        The number of states, which is at most the denominator.
    denominator : int, optional
        Each entry is a multiple of one over this.

    Returns
    -------
    list of Fraction
        Positive entries that sum to 1.

    Examples
    --------
    >>> row(Random(0))
    [Fraction(7, 10), Fraction(3, 10)]
    """
    cuts = [0, *sorted(random.sample(range(1, denominator), size - 1)), denominator]
    return [Fraction(cuts[i + 1] - cuts[i], denominator) for i in range(size)]


def network(
    random: Random, graph: GraphLike, states: Mapping[str, int] | None = None, denominator: int = 10
) -> BayesianNetwork:
    """Draw a Bayesian network with positive tables of small fractions.

    Parameters
    ----------
    random : random.Random
        The source of randomness.
    graph : Graph or str
        A DAG.
    states : mapping of str to int, optional
        The number of states of each node that is not binary.
    denominator : int, optional
        Each entry is a multiple of one over this.

    Returns
    -------
    BayesianNetwork
        With a number in every entry.

    Examples
    --------
    >>> network(Random(0), "A -> B").prob("A=1")
    3/10
    """
    own = as_graph(graph)
    known, cpds = read_states(own.nodes, states), []
    for name in own.nodes:
        parents = sorted(own.parents(name))
        rows = {x: row(random, len(known[name]), denominator) for x in all_rows(parents, known)}
        cpds.append(TableCPD(name, parents, rows))
    return BayesianNetwork(own, known, cpds)
