"""Separation and d-separation, in time linear in the size of the graph."""

from collections import deque
from dataclasses import dataclass, field

from pgmsym.display import html
from pgmsym.display.parts import Heading, Part
from pgmsym.graphs.drawing import draw
from pgmsym.graphs.order import directed_or_undirected
from pgmsym.graphs.trail import Trail as Trail
from pgmsym.graphs.trail import edges_along
from pgmsym.logic.names import Names, disjoint_names
from pgmsym.notation.graph import Graph, GraphLike

Visit = tuple[str, bool]  # A node, and whether an arrow led into it.


@dataclass(frozen=True)
class Separation:
    """The result of `separated`: true if the sets are separated. A notebook shows it as a picture.

    Attributes
    ----------
    trail : Trail or None
        An active trail that joins the sets, if there is one.

    Examples
    --------
    >>> found = separated("A -> B -> C", "A", "C")
    >>> bool(found), found.trail.nodes
    (False, ('A', 'B', 'C'))
    """

    trail: Trail | None
    # What was asked, for the picture.
    _graph: Graph | None = field(default=None, compare=False, repr=False)
    _given: tuple[str, ...] = field(default=(), compare=False, repr=False)

    def __bool__(self) -> bool:
        return self.trail is None

    def __str__(self) -> str:
        return "separated" if self.trail is None else f"connected by {self.trail}"

    def _repr_parts_(self) -> list[Part]:
        if self._graph is None:
            return []
        picture = draw(self._graph, observed=self._given, trail=self.trail)
        return [Heading("separated" if self else "connected"), picture]

    def _repr_html_(self) -> str | None:
        return html.page(parts) if (parts := self._repr_parts_()) else None


def separated(graph: GraphLike, x: Names, y: Names, given: Names = ()) -> Separation:
    """Test d-separation in a DAG, or separation in an undirected graph.

    Two sets are separated when no trail between them is active. A trail is active when each
    collider on it is given or has a given descendant, and no other node on it is given.

    Parameters
    ----------
    graph : Graph or str
        A DAG or an undirected graph.
    x, y, given : str or iterable of str
        The two sides and the observed nodes. The three sets are disjoint.

    Returns
    -------
    Separation
        True if they are separated. Otherwise it holds an active trail.

    Raises
    ------
    InputError
        If the sets overlap, a node is unknown, or the graph has a cycle or edges of both kinds.

    Examples
    --------
    >>> bool(separated("D -> G <- I; G -> L", "D", "I"))
    True
    >>> print(separated("D -> G <- I; G -> L", "D", "I", given="L"))
    connected by D -> G <- I, opened by L
    """
    checked = directed_or_undirected(graph)
    left, right, known = disjoint_names(left_side=x, right_side=y, given_set=given)
    for node in (*left, *right, *known):
        checked.parents(node)
    trail = active_trail(checked, left, frozenset(right), frozenset(known))
    return Separation(trail, checked, known)


def next_visits(graph: Graph, visit: Visit, given: frozenset[str]) -> list[Visit]:
    """Take one step of an active walk, which turns at given nodes and passes through others."""
    node, entered = visit
    parents, children, neighbours = graph.adjacency[node]
    following = [(parent, False) for parent in parents] if entered == (node in given) else []
    if node not in given:
        following += [(child, True) for child in children]
        following += [(other, False) for other in neighbours]
    return following


def active_trail(
    graph: Graph, left: tuple[str, ...], right: frozenset[str], given: frozenset[str]
) -> Trail | None:
    """Search for the shortest walk that turns at given nodes, and passes through the others.

    The search marks a node together with the way it was entered. Marking nodes alone would
    miss trails.
    """
    before: dict[Visit, Visit | None] = {(node, False): None for node in left}
    queue = deque(before)
    while queue:
        visit = queue.popleft()
        if visit[0] in right:
            walk = [visit]
            while (previous := before[walk[-1]]) is not None:
                walk.append(previous)
            return _straighten(graph, [node for node, _ in reversed(walk)], given)
        for each in sorted(next_visits(graph, visit, given)):
            if each not in before:
                before[each] = visit
                queue.append(each)
    return None


def _straighten(graph: Graph, walk: list[str], given: frozenset[str]) -> Trail:
    """A shortest walk repeats a node only to go down to a given one and back: cut those out."""
    last = {node: i for i, node in enumerate(walk)}
    nodes, openers, i = [], [], 0
    while i < len(walk):
        nodes.append(walk[i])
        detour = walk[i : last[walk[i]] + 1]
        turn = next((k for k, node in enumerate(detour) if node in given), None)
        if turn is not None:
            openers.append(tuple(detour[: turn + 1]))
        i = last[walk[i]] + 1
    return Trail(tuple(nodes), edges_along(graph, nodes), tuple(openers))
