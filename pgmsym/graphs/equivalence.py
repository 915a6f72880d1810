"""When two graphs assert the same independences."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, combinations

from pgmsym.errors import InputError
from pgmsym.graphs.order import as_dag, descendants, directed_or_undirected, is_acyclic
from pgmsym.graphs.parts import adjacent_nodes, skeleton
from pgmsym.graphs.separation import active_trail
from pgmsym.graphs.undirected import perfect_orientation
from pgmsym.logic.formulas import Independence
from pgmsym.logic.graph import Edge
from pgmsym.logic.names import spell
from pgmsym.notation.graph import Graph, GraphLike, as_graph


def v_structures(dag: GraphLike) -> list[tuple[str, str, str]]:
    """Find each v-structure ``a -> c <- b``, whether or not an edge joins ``a`` and ``b``.

    Parameters
    ----------
    dag : Graph or str
        A DAG.

    Returns
    -------
    list of (str, str, str)
        Sorted triples ``(a, c, b)`` with ``a < b``.

    Examples
    --------
    >>> v_structures("Rain -> Wet <- Hose <- Rain")
    [('Hose', 'Wet', 'Rain')]
    """
    checked = as_dag(dag)
    parents = {c: sorted(checked.parents(c)) for c in checked.nodes}
    return sorted((a, c, b) for c in parents for a, b in combinations(parents[c], 2))


def immoralities(dag: GraphLike) -> list[tuple[str, str, str]]:
    """Find each v-structure ``a -> c <- b`` in which no edge joins ``a`` and ``b``.

    Parameters
    ----------
    dag : Graph or str
        A DAG.

    Returns
    -------
    list of (str, str, str)
        Sorted triples ``(a, c, b)`` with ``a < b``.

    Examples
    --------
    >>> immoralities("Rain -> Wet <- Hose"), immoralities("Rain -> Wet <- Hose <- Rain")
    ([('Hose', 'Wet', 'Rain')], [])
    """
    checked = as_dag(dag)
    return [(a, c, b) for a, c, b in v_structures(checked) if not checked.adjacent(a, b)]


@dataclass(frozen=True)
class Equivalence:
    """The result of `equivalent`: true if the two graphs are Markov equivalent.

    Attributes
    ----------
    statement : Independence or None
        One that only one graph asserts. It is None if they are equivalent, or differ in nodes.
    in_first : bool
        Whether it is the first graph that asserts the statement.
    reason : str
        How they differ, in words. It is empty if they are equivalent.

    Examples
    --------
    >>> found = equivalent("A -> B -> C", "A -> B <- C")
    >>> print(found.statement, found.in_first)
    A _|_ C | B True
    """

    statement: Independence | None = None
    in_first: bool = False
    reason: str = ""

    def __bool__(self) -> bool:
        return not self.reason

    def __str__(self) -> str:
        return f"not equivalent: {self.reason}" if self.reason else "equivalent"


def equivalent(first: GraphLike, second: GraphLike) -> Equivalence:
    """Test whether two graphs are Markov equivalent (I-equivalent).

    They assert the same independences exactly when their skeletons and their immoralities agree.

    Parameters
    ----------
    first, second : Graph or str
        Each is a DAG or an undirected graph.

    Returns
    -------
    Equivalence
        True if they are equivalent. Otherwise it says how they differ.

    Examples
    --------
    >>> bool(equivalent("A -> B -> C", "A <- B -> C"))
    True
    >>> print(equivalent("A -> B -> C", "A -> B <- C"))
    not equivalent: A _|_ C | B holds only in the first
    """
    g, h = directed_or_undirected(first), directed_or_undirected(second)
    if odd := set(g.nodes) ^ set(h.nodes):
        return Equivalence(reason=f"{spell(min(odd))} is a node of only one")
    ends = [set(() if each.lines else immoralities(each)) for each in (g, h)]
    # A pair that only one graph joins, or the two parents of an immorality that only one has.
    edges = sorted(set(skeleton(g).lines) ^ set(skeleton(h).lines))
    for a, b in chain(edges, ((a, b) for a, _, b in sorted(ends[0] ^ ends[1]))):
        in_first = not g.adjacent(a, b)
        statement = Independence(a, b, some_separator(g if in_first else h, a, b))
        reason = f"{statement} holds only in the {'first' if in_first else 'second'}"
        return Equivalence(statement, in_first, reason)
    return Equivalence()


def some_separator(graph: Graph, a: str, b: str) -> frozenset[str]:
    """For two nodes with no edge: the boundary of the later one, pruned."""
    later = b if b in descendants(graph, a) else a
    given = graph.parents(later) | graph.neighbours(later)
    for node in sorted(given):
        if active_trail(graph, (a,), frozenset({b}), given - {node}) is None:
            given -= {node}
    return given


def essential_graph(dag: GraphLike) -> Graph:
    """Build the essential graph (CPDAG) of a DAG's Markov equivalence class, by Meek's rules.

    Parameters
    ----------
    dag : Graph or str
        A DAG.

    Returns
    -------
    Graph
        It has an arrow where every equivalent DAG has that arrow, and a line for each other edge.

    Examples
    --------
    >>> print(essential_graph("D -> G <- I -> S; G -> L"))
    D -> G; G -> L; I -> G; I -- S
    """
    checked = as_dag(dag)
    forced = {(parent, c) for a, c, b in immoralities(checked) for parent in (a, b)}
    return completed(skeleton(checked), forced)


def completed(plain: Graph, arrows: set[Edge]) -> Graph:
    """Meek's three rules: direct each line that would else make a cycle or a new immorality."""
    found = set(arrows)

    def is_line(a: str, b: str) -> bool:
        return (a, b) not in found and (b, a) not in found

    def is_forced(a: str, b: str) -> bool:
        near = adjacent_nodes(plain, a) - {b}
        between = [c for c in near if is_line(a, c) and (c, b) in found]
        return (
            any((c, a) in found and not plain.adjacent(c, b) for c in near)
            or any((a, c) in found and (c, b) in found for c in near)
            or any(not plain.adjacent(c, d) for c, d in combinations(between, 2))
        )

    size = -1
    while size < len(found):
        size = len(found)
        for a, b in (edge for line in plain.lines for edge in (line, line[::-1])):
            if is_line(a, b) and is_forced(a, b):
                found.add((a, b))
    return Graph(nodes=plain.nodes, arrows=found, lines=[e for e in plain.lines if is_line(*e)])


def covered_arrows(dag: GraphLike) -> list[Edge]:
    """Find each covered edge: an arrow ``a -> b`` where b's other parents are exactly a's parents.

    These are the arrows whose reversal gives an equivalent DAG.

    Parameters
    ----------
    dag : Graph or str
        A DAG.

    Returns
    -------
    list of (str, str)
        Sorted pairs ``(a, b)``.

    Examples
    --------
    >>> covered_arrows("A -> B -> C"), covered_arrows("A -> B <- C")
    ([('A', 'B')], [])
    """
    checked = as_dag(dag)
    return [(a, b) for a, b in checked.arrows if checked.parents(b) - {a} == checked.parents(a)]


def reverse(dag: GraphLike, a: str, b: str) -> Graph:
    """Reverse one arrow of a DAG.

    Parameters
    ----------
    dag : Graph or str
        A DAG.
    a, b : str
        The tail and the head of the arrow.

    Returns
    -------
    Graph
        The graph with ``b -> a`` in place of ``a -> b``. It may have a cycle.

    Raises
    ------
    InputError
        If the DAG has no such arrow.

    Examples
    --------
    >>> reverse("A -> B -> C", "A", "B")
    Graph('B -> A; B -> C')
    """
    checked = as_dag(dag)
    if b not in checked.children(a):
        raise InputError(f"The graph has no arrow {spell(a)} -> {spell(b)}.")
    return Graph(nodes=checked.nodes, arrows=set(checked.arrows) ^ {(a, b), (b, a)})


def _member(graph: Graph) -> Graph:
    """Give a DAG itself, or direct an essential graph's lines to make no cycle or immorality."""
    if not graph.lines:
        return as_dag(graph)
    directed = perfect_orientation(Graph(nodes=graph.nodes, lines=graph.lines))
    member = directed and Graph(directed, arrows=graph.arrows)
    if not member or not is_acyclic(member) or essential_graph(member) != graph:
        raise InputError(f"{str(graph)[:200]} is neither a DAG nor the essential graph of one.")
    return member


def equivalence_class(dag: GraphLike) -> Iterator[Graph]:
    """Generate the Markov equivalence class of a DAG, by reversing covered edges.

    Parameters
    ----------
    dag : Graph or str
        A DAG, or the essential graph of one.

    Yields
    ------
    Graph
        Each equivalent DAG, once. A DAG that is given comes first.

    Examples
    --------
    >>> [str(each) for each in equivalence_class("A -> B -> C")]
    ['A -> B; B -> C', 'B -> A; B -> C', 'B -> A; C -> B']
    """
    found = [_member(as_graph(dag))]
    seen = set(found)
    for member in found:
        yield member
        reversals = (reverse(member, a, b) for a, b in covered_arrows(member))
        turned = [each for each in reversals if each not in seen]
        seen.update(turned)
        found += turned
