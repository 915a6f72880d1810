"""Random graphs and statements."""

from collections.abc import Iterable
from itertools import combinations
from string import ascii_uppercase

from hypothesis import strategies as st

from pgmsym.errors import InputError
from pgmsym.logic.names import as_names, new_names
from pgmsym.notation import Graph, Independence


def node_names(min_nodes: int, max_nodes: int) -> st.SearchStrategy[list[str]]:
    """A, B, C and so on, and after Z, A1, B1."""
    if not 1 <= min_nodes <= max_nodes:
        raise InputError(
            f"There is no graph with {min_nodes} to {max_nodes} nodes. The least is 1."
        )
    names = [ascii_uppercase[i % 26] + str(i // 26 or "") for i in range(max_nodes)]
    return st.integers(min_nodes, max_nodes).map(lambda n: names[:n])


def dags(
    *, min_nodes: int = 1, max_nodes: int = 5, max_parents: int | None = None
) -> st.SearchStrategy[Graph]:
    """Draw DAGs. They shrink to fewer nodes, fewer arrows, and arrows that go up the alphabet.

    Parameters
    ----------
    min_nodes, max_nodes : int
        Bounds on the number of variables.
    max_parents : int, optional
        The most parents of a node.

    Returns
    -------
    strategy of Graph

    Examples
    --------
    >>> from hypothesis import find
    >>> find(dags(min_nodes=2), lambda _: True)
    Graph('A; B')
    """
    names = node_names(min_nodes, max_nodes)

    @st.composite
    def build(draw: st.DrawFn) -> Graph:
        order = draw(st.permutations(draw(names)))
        arrows = []
        for i, child in enumerate(order):
            parents = [parent for parent in order[:i] if draw(st.booleans())]
            arrows += [(parent, child) for parent in parents[::-1][:max_parents]]
        return Graph(nodes=order, arrows=arrows)

    return build()


def undirected_graphs(*, min_nodes: int = 1, max_nodes: int = 5) -> st.SearchStrategy[Graph]:
    """Draw undirected graphs. They shrink to fewer nodes and fewer lines.

    Parameters
    ----------
    min_nodes, max_nodes : int
        Bounds on the number of variables.

    Returns
    -------
    strategy of Graph

    Examples
    --------
    >>> from hypothesis import find
    >>> find(undirected_graphs(min_nodes=2), lambda _: True)
    Graph('A; B')
    """
    names = node_names(min_nodes, max_nodes)

    @st.composite
    def build(draw: st.DrawFn) -> Graph:
        nodes = draw(names)
        return Graph(nodes=nodes, lines=[e for e in combinations(nodes, 2) if draw(st.booleans())])

    return build()


def chain_graphs(*, min_nodes: int = 1, max_nodes: int = 5) -> st.SearchStrategy[Graph]:
    """Draw chain graphs: lines within layers, and arrows from each layer to later ones.

    Parameters
    ----------
    min_nodes, max_nodes : int
        Bounds on the number of variables.

    Returns
    -------
    strategy of Graph

    Examples
    --------
    >>> from hypothesis import find
    >>> graph = find(chain_graphs(), lambda graph: graph.arrows and graph.lines)
    >>> len(graph.arrows), len(graph.lines)
    (1, 1)
    """
    names = node_names(min_nodes, max_nodes)

    @st.composite
    def build(draw: st.DrawFn) -> Graph:
        layer = {node: draw(st.integers(0, max_nodes // 2)) for node in draw(names)}
        pairs = combinations(sorted(layer, key=layer.__getitem__), 2)
        edges = [pair for pair in pairs if draw(st.booleans())]
        lines = [(a, b) for a, b in edges if layer[a] == layer[b]]
        return Graph(nodes=list(layer), arrows=[e for e in edges if e not in lines], lines=lines)

    return build()


def independences(
    variables: Iterable[str], *, max_size: int | None = None
) -> st.SearchStrategy[Independence]:
    """Draw statements X _|_ Y | Z. They shrink to two single variables with nothing given.

    Parameters
    ----------
    variables : iterable of str
        The variables to choose from, two or more.
    max_size : int, optional
        The most variables in X, and in Y.

    Returns
    -------
    strategy of Independence

    Examples
    --------
    >>> from hypothesis import find
    >>> print(find(independences(["A", "B"]), lambda _: True))
    A _|_ B
    """
    names = as_names(new_names(variables, "the variables"), "the variables")
    if len(names) < 2 or (max_size is not None and max_size < 1):
        raise InputError("An independence needs at least one variable on each side.")

    @st.composite
    def build(draw: st.DrawFn) -> Independence:
        x, y, *rest = draw(st.permutations(names))
        sets: list[list[str]] = [[], [], [x], [y]]  # Left out, given, and the two sides.
        for name in rest:
            place = draw(st.sampled_from((0, 1, 1, 0, 2, 3)))
            sets[place if place < 2 or len(sets[place]) != max_size else 0].append(name)
        return Independence(sets[2], sets[3], sets[1])

    return build()
