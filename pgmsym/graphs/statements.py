"""The independences that a graph asserts."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial, reduce
from itertools import combinations, starmap

from pgmsym.errors import InputError
from pgmsym.graphs.moral import eliminate
from pgmsym.graphs.order import descendants, directed_or_undirected
from pgmsym.graphs.undirected import undirected
from pgmsym.graphs.walking import reachable
from pgmsym.logic.formulas import Independence
from pgmsym.notation.graph import GraphLike

MAX_NODES = 10
Triple = tuple[tuple[str, ...], tuple[str, ...], tuple[str, ...]]


def local_independencies(graph: GraphLike) -> list[Independence]:
    """List the independences of the local Markov property.

    In a DAG, each node is independent of its other non-descendants given its parents. In an
    undirected graph, it is independent of all other nodes given its neighbours.

    Parameters
    ----------
    graph : Graph or str
        A DAG or an undirected graph. No statement mentions a latent node.

    Returns
    -------
    list of Independence
        At most one for each node.

    Examples
    --------
    >>> [str(each) for each in local_independencies("A -> B -> C")]
    ['A _|_ C | B']
    """
    checked = directed_or_undirected(graph)
    found = []
    for node in checked.observable:
        given = checked.parents(node) | checked.neighbours(node)
        below = frozenset() if checked.lines else descendants(checked, node)
        rest = set(checked.observable) - given - below - {node}
        if rest and given.isdisjoint(checked.latent):
            found.append(Independence(node, rest, given))
    return list(dict.fromkeys(found))


def pairwise_independencies(graph: GraphLike) -> list[Independence]:
    """List the independences of the pairwise Markov property.

    Parameters
    ----------
    graph : Graph or str
        An undirected graph. Its latent nodes are eliminated first.

    Returns
    -------
    list of Independence
        For each two nodes with no edge, their independence given all the others.

    Examples
    --------
    >>> [str(each) for each in pairwise_independencies("A -- B -- C -- D -- A")]
    ['A _|_ C | B, D', 'B _|_ D | A, C']
    """
    whole = undirected(graph)
    checked = eliminate(whole, whole.latent)
    apart = ((a, b) for a, b in combinations(checked.nodes, 2) if not checked.adjacent(a, b))
    return [Independence(a, b, set(checked.nodes) - {a, b}) for a, b in apart]


def all_statements(variables: Sequence[str]) -> Iterator[Independence]:
    """Every X _|_ Y | Z on disjoint sets of the variables, once each."""
    return starmap(Independence, _triples(variables))


def elementary_statements(variables: Sequence[str]) -> Iterator[Independence]:
    """Those about two single variables. They settle the rest, in a graph or a distribution."""
    return starmap(Independence, _pairs(variables))


def _triples(variables: Sequence[str]) -> Iterator[Triple]:
    _require_few(variables)

    def placing(triples: Iterable[Triple], v: str) -> Iterator[Triple]:
        for x, y, z in triples:
            yield from ((x, y, z), ((*x, v), y, z), (x, (*y, v), z), (x, y, (*z, v)))

    every: Iterable[Triple] = reduce(placing, variables, iter([((), (), ())]))
    return ((x, y, z) for x, y, z in every if x and y and min(x) < min(y))


def _pairs(variables: Sequence[str]) -> Iterator[Triple]:
    _require_few(variables)
    for size in range(len(variables) - 1):
        for a, b in combinations(sorted(variables), 2):
            rest = sorted(set(variables) - {a, b})
            yield from (((a,), (b,), given) for given in combinations(rest, size))


def _require_few(variables: Sequence[str]) -> None:
    if len(variables) > MAX_NODES:
        raise InputError(f"Listing every statement is limited to {MAX_NODES} variables.")


def global_independencies(graph: GraphLike, *, elementary: bool = False) -> list[Independence]:
    """List I(G), the independences of the global Markov property.

    Parameters
    ----------
    graph : Graph or str
        A DAG or an undirected graph, with at most 10 observable nodes.
    elementary : bool, optional
        List only the statements about two single nodes. They determine the rest.

    Returns
    -------
    list of Independence
        Every separation, or d-separation, among the observable nodes.

    Examples
    --------
    >>> [str(each) for each in global_independencies("A -> C <- B")]
    ['A _|_ B']
    """
    checked = directed_or_undirected(graph)
    joined = cache(partial(reachable, checked))
    every = (_pairs if elementary else _triples)(checked.observable)
    apart = ((x, y, z) for x, y, z in every if all(joined(v, z).isdisjoint(y) for v in x))
    return [Independence(*each) for each in apart]
