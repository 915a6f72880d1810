"""Trails one by one, each judged by the definition. `separated` is the fast way."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise

from pgmsym.errors import InputError
from pgmsym.graphs.order import descendants, directed_or_undirected, reach
from pgmsym.graphs.parts import adjacent_nodes, is_trail, nodes_in
from pgmsym.graphs.separation import next_visits
from pgmsym.graphs.trail import edges_along, spell_trail
from pgmsym.logic.names import Names, disjoint_names, ordered_names, spell, spell_all
from pgmsym.notation.graph import Graph, GraphLike


@dataclass(frozen=True)
class JudgedTrail:
    """A trail, with the reasons why it is active or blocked.

    Attributes
    ----------
    nodes, edges : tuple of str
        Its nodes in order, and ``"->"``, ``"<-"`` or ``"--"`` between each and the next.
    colliders : tuple of str
        The nodes at which two of its arrows meet head to head.
    blockers : tuple of str
        The nodes that block it.
    openers : tuple of (str, str)
        Each open collider, with a given node that opens it.

    Examples
    --------
    >>> trail = judge_trail("A -> B <- C <- D", ["A", "B", "C", "D"], given=["B", "C"])
    >>> trail.active, trail.blockers, trail.openers
    (False, ('C',), (('B', 'B'),))
    """

    nodes: tuple[str, ...]
    edges: tuple[str, ...]
    colliders: tuple[str, ...]
    blockers: tuple[str, ...]
    openers: tuple[tuple[str, str], ...]

    @property
    def active(self) -> bool:
        """Whether no node blocks the trail.

        Examples
        --------
        >>> judge_trail("A -> B <- C", ["A", "B", "C"]).active
        False
        >>> judge_trail("A -> B <- C", ["A", "B", "C"], given=["B"]).active
        True
        """
        return not self.blockers

    def __str__(self) -> str:
        text = spell_trail(self.nodes, self.edges)
        if self.blockers:
            node = self.blockers[0]
            is_collider = node in self.colliders
            why = "a collider with no given descendant" if is_collider else "which is given"
            return f"{text}: blocked at {spell(node)}, {why}"
        opened = "".join(f"; {spell(by)} opens the collider {spell(at)}" for at, by in self.openers)
        return f"{text}: active{opened}"


def judge_trail(graph: GraphLike, nodes: Sequence[str], given: Names = ()) -> JudgedTrail:
    """Decide whether one trail is active or blocked, by the definition.

    It is active when each collider on it is given or has a given descendant, and no other node on
    it is given.

    Parameters
    ----------
    graph : Graph or str
        A DAG or an undirected graph.
    nodes : sequence of str
        The nodes of the trail, in order.
    given : str or iterable of str, optional
        The observed nodes.

    Returns
    -------
    JudgedTrail
        The trail, with what blocks it and what opens its colliders.

    Raises
    ------
    InputError
        If the nodes are not a trail of the graph.

    Examples
    --------
    >>> print(judge_trail("A -> B <- C", ["A", "B", "C"]))
    A -> B <- C: blocked at B, a collider with no given descendant
    """
    checked = directed_or_undirected(graph)
    trail = nodes_in(checked, ordered_names(nodes, "the nodes"))
    if len(trail) < 2 or not is_trail(checked, trail):
        raise InputError(f"{spell_all(trail)} is not a trail of this graph.")
    return _judge(checked, trail, frozenset(nodes_in(checked, given)))


def _judge(graph: Graph, nodes: tuple[str, ...], given: frozenset[str]) -> JudgedTrail:
    edges = edges_along(graph, nodes)
    middles = zip(nodes[1:], pairwise(edges), strict=False)
    colliders = tuple(v for v, pair in middles if pair == ("->", "<-"))
    opening = {v: {v} & given or descendants(graph, v) & given for v in colliders}
    blockers = tuple(v for v in nodes if (not opening[v] if v in opening else v in given))
    opened = tuple((v, min(by)) for v, by in opening.items() if by)
    return JudgedTrail(nodes, edges, colliders, blockers, opened)


def trails(graph: GraphLike, x: str, y: str, given: Names = ()) -> Iterator[JudgedTrail]:
    """Generate the trails between two nodes, each judged active or blocked.

    Parameters
    ----------
    graph : Graph or str
        A DAG or an undirected graph.
    x, y : str
        The two ends.
    given : str or iterable of str, optional
        The observed nodes.

    Yields
    ------
    JudgedTrail
        Each trail that repeats no node. There may be exponentially many.

    Examples
    --------
    >>> for trail in trails("A -> B -> D <- C <- A; D -> E", "B", "C", given="E"):
    ...     print(trail)
    B <- A -> C: active
    B -> D <- C: active; E opens the collider D
    """
    checked = directed_or_undirected(graph)
    sets = disjoint_names(left_side=[x], right_side=[y], given_set=given)
    nodes_in(checked, [node for names in sets for node in names])
    return (_judge(checked, nodes, frozenset(sets[2])) for nodes in _simple_trails(checked, x, y))


def _simple_trails(graph: Graph, x: str, y: str) -> Iterator[tuple[str, ...]]:
    todo: list[tuple[str, ...]] = [(x,)]
    while todo:
        if (start := todo.pop())[-1] == y:
            yield start
            continue
        # Go on only where y can still be reached, so that the next trail never takes long.
        hopeful = reach([y], lambda v, used=frozenset(start): adjacent_nodes(graph, v) - used)  # type: ignore[misc]
        following = adjacent_nodes(graph, start[-1]) & hopeful
        todo += [(*start, v) for v in sorted(following, reverse=True)]


def is_minimal_active(graph: GraphLike, nodes: Sequence[str], given: Names = ()) -> bool:
    """Test whether a trail is a minimal active trail.

    Parameters
    ----------
    graph : Graph or str
        A DAG or an undirected graph.
    nodes : sequence of str
        The nodes of the trail, in order.
    given : str or iterable of str, optional
        The observed nodes.

    Returns
    -------
    bool
        True if it is active, while no trail that skips some of its inner nodes is.

    Examples
    --------
    >>> [is_minimal_active(dag, ["A", "B", "C"]) for dag in ("A -> B -> C", "A -> B -> C <- A")]
    [True, False]
    """
    checked = directed_or_undirected(graph)
    whole, known = judge_trail(checked, nodes, given), frozenset(nodes_in(checked, given))
    first, *inner, last = whole.nodes
    fewer = (kept for size in range(len(inner)) for kept in combinations(inner, size))
    shorter = ((first, *kept, last) for kept in fewer)
    short_cuts = (each for each in shorter if is_trail(checked, each))
    return whole.active and not any(_judge(checked, each, known).active for each in short_cuts)


def triangles(graph: GraphLike, nodes: Sequence[str]) -> list[tuple[str, str, str]]:
    """Find the triangles on a trail: three consecutive nodes of which the outer two are adjacent.

    Parameters
    ----------
    graph : Graph or str
        A DAG or an undirected graph.
    nodes : sequence of str
        The nodes of the trail, in order.

    Returns
    -------
    list of (str, str, str)
        The triples, in the order of the trail.

    Examples
    --------
    >>> triangles("A -> B -> C -> D; A -> C", ["A", "B", "C", "D"])
    [('A', 'B', 'C')]
    """
    checked = directed_or_undirected(graph)
    triples = zip(nodes, nodes[1:], nodes[2:], strict=False)
    return [(a, b, c) for a, b, c in triples if checked.adjacent(a, c)]


def reachable(graph: GraphLike, x: Names, given: Names = ()) -> frozenset[str]:
    """Find the nodes that an active trail joins to some sources, in linear time (Bayes ball).

    Parameters
    ----------
    graph : Graph or str
        A DAG or an undirected graph.
    x : str or iterable of str
        The sources.
    given : str or iterable of str, optional
        The observed nodes.

    Returns
    -------
    frozenset of str
        The nodes that are not separated from the sources, less the sources and the given nodes.

    Examples
    --------
    >>> sorted(reachable("A -> C <- B; A -> D <- C", "D", given="C"))
    ['A', 'B']
    """
    checked = directed_or_undirected(graph)
    sets = disjoint_names(left_side=x, given_set=given)
    start, known = (frozenset(nodes_in(checked, each)) for each in sets)
    seen = reach([(node, False) for node in start], lambda at: next_visits(checked, at, known))
    return frozenset(node for node, _ in seen) - start - known
