"""A picture of a graph, with the marks that textbooks use."""

from itertools import pairwise

from pgmsym.display.picture import Edge, Mark, Node, Picture
from pgmsym.errors import InputError
from pgmsym.graphs.parts import nodes_in
from pgmsym.graphs.trail import Trail, spell_trail
from pgmsym.logic.names import Names, as_names, brief, spell
from pgmsym.notation.graph import Graph, GraphLike, as_graph


def draw(
    graph: GraphLike,
    *,
    observed: Names = (),
    deterministic: Names = (),
    factors: Names = (),
    trail: Trail | None = None,
) -> Picture:
    """Draw a graph, with the marks that textbooks use.

    Parameters
    ----------
    graph : Graph or str
        Any graph.
    observed, deterministic, factors : str or iterable of str, optional
        The nodes to shade, to outline twice, and to draw as squares.
    trail : Trail, optional
        An active trail from `separated`. It is drawn thick, and the paths that open its colliders
        are dashed.

    Returns
    -------
    Picture
        It shows itself in a notebook, has its SVG in ``.svg``, and prints as words.

    Examples
    --------
    >>> print(draw("A -> C <- B", observed="C", deterministic="C"))
    A -> C; B -> C
    Observed (shaded): C.
    Deterministic (doubled): C.
    """
    checked = as_graph(graph)
    shaded = marked_nodes(checked, observed, "observed")
    doubled = marked_nodes(checked, deterministic, "deterministic")
    square = marked_nodes(checked, factors, "factors")
    marks, at = _marks(checked, trail), {v: i for i, v in enumerate(checked.nodes)}
    nodes = (Node(v, v in shaded, v in doubled, v in square) for v in checked.nodes)
    edges = (
        Edge(at[a], at[b], arrow, marks.get(frozenset((a, b)), Mark.PLAIN))
        for arrow, pairs in ((True, checked.arrows), (False, checked.lines))
        for a, b in pairs
    )
    kinds = {
        "Observed (shaded)": shaded,
        "Deterministic (doubled)": doubled,
        "Factors (square)": square,
    }
    present = {kind: sorted(names) for kind, names in kinds.items() if names}
    legend = [f"{kind}: {brief([*map(spell, names)])}." for kind, names in present.items()]
    return Picture(tuple(nodes), tuple(edges), str(checked), (*legend, *_in_words(trail)))


def marked_nodes(graph: Graph, names: Names, what: str) -> frozenset[str]:
    return frozenset(nodes_in(graph, sorted(as_names(names, what))))


def _marks(graph: Graph, trail: Trail | None) -> dict[frozenset[str], Mark]:
    if trail is None:
        return {}
    if not isinstance(trail, Trail):
        raise InputError(f"trail takes the .trail of what separated returns, not {trail!r}.")
    marks = {}
    for path, mark in (*((path, Mark.DASHED) for path in trail.openers), (trail.nodes, Mark.THICK)):
        for a, b in pairwise(path):
            if not graph.adjacent(a, b):
                raise InputError(f"The trail joins {spell(a)} and {spell(b)}. This graph does not.")
            marks[frozenset((a, b))] = mark
    return marks


def _in_words(trail: Trail | None) -> list[str]:
    if trail is None:
        return []
    paths = "; ".join(" -> ".join(map(spell, path)) for path in trail.openers if len(path) > 1)
    opened = [f"Opened by (dashed): {paths}."] if paths else []
    return [f"Active trail (thick): {spell_trail(trail.nodes, trail.edges)}.", *opened]
