"""Sets that separate two nodes. A minimal one has no node to spare; a minimum is smallest."""

from collections.abc import Iterator

from pgmsym.graphs.moral import eliminate, moralize
from pgmsym.graphs.order import directed_or_undirected, reach
from pgmsym.graphs.parts import induced_subgraph, upward_closure
from pgmsym.graphs.separation import separated
from pgmsym.logic.names import Names, as_names, disjoint_names
from pgmsym.notation.graph import Graph, GraphLike


def _arena(graph: GraphLike, x: str, y: str) -> Graph:
    """The minimal d-separators of two nodes are the minimal separators of this undirected graph."""
    checked = directed_or_undirected(graph)
    disjoint_names(left_side=[x], right_side=[y])
    moral = moralize(induced_subgraph(checked, upward_closure(checked, [x, y])))
    return eliminate(moral, set(checked.latent) - {x, y})


def is_minimal_separator(graph: GraphLike, x: str, y: str, given: Names) -> bool:
    """Test whether a set separates two nodes, while no proper subset of it does.

    Parameters
    ----------
    graph : Graph or str
        A DAG or an undirected graph.
    x, y : str
        The two nodes.
    given : str or iterable of str
        The set to test.

    Returns
    -------
    bool
        False also if the set holds a latent node.

    Examples
    --------
    >>> [is_minimal_separator("A -> B -> C -> D", "A", "D", z) for z in (["B"], ["B", "C"])]
    [True, False]
    """
    checked, known = directed_or_undirected(graph), set(as_names(given, "the separator"))
    observable = known.isdisjoint(checked.latent)
    separates = observable and bool(separated(checked, x, y, known))
    return separates and not any(separated(checked, x, y, known - {v}) for v in known)


def minimal_separators(graph: GraphLike, x: str, y: str) -> Iterator[frozenset[str]]:
    """Generate the minimal separators of two nodes, or in a DAG the minimal d-separators.

    Parameters
    ----------
    graph : Graph or str
        A DAG or an undirected graph. Its latent nodes are in no separator.
    x, y : str
        The two nodes. If they are adjacent they have no separator, not even the empty set.

    Yields
    ------
    frozenset of str
        Each separator with no node to spare, once.

    Examples
    --------
    >>> [sorted(each) for each in minimal_separators("S -> H -> U -> T <- V <- H", "S", "T")]
    [['H'], ['U', 'V']]
    """
    return _minimal_separators(_arena(graph, x, y), x, y)


def _minimal_separators(arena: Graph, x: str, y: str) -> Iterator[frozenset[str]]:
    def nearest(removed: frozenset[str]) -> frozenset[str]:
        """The removed nodes that touch what is left around y."""
        side = reach([y], lambda v: arena.neighbours(v) - removed)
        return frozenset(v for v in removed if arena.neighbours(v) & side)

    found = [] if arena.adjacent(x, y) else [nearest(arena.neighbours(x))]
    seen = set(found)
    for separator in found:  # Push each node of it one step towards y.
        yield separator
        for node in sorted(separator - arena.neighbours(y)):
            if (pushed := nearest(separator | arena.neighbours(node))) not in seen:
                seen.add(pushed)
                found.append(pushed)


def minimum_separator(graph: GraphLike, x: str, y: str) -> frozenset[str] | None:
    """Find a smallest separator of two nodes, as a minimum cut of the ancestral moral graph.

    Parameters
    ----------
    graph : Graph or str
        A DAG or an undirected graph. Its latent nodes are in no separator.
    x, y : str
        The two nodes.

    Returns
    -------
    frozenset of str or None
        A separator with the fewest nodes, or None if no observable set separates the two.

    Examples
    --------
    >>> minimum_separator("S -> H -> U -> T <- V <- H", "S", "T")
    frozenset({'H'})
    """
    import networkx

    arena = _arena(graph, x, y)
    if arena.adjacent(x, y):
        return None
    plain: networkx.Graph[str] = networkx.Graph(arena.lines)
    plain.add_nodes_from(arena.nodes)
    return frozenset(networkx.minimum_node_cut(plain, x, y))
