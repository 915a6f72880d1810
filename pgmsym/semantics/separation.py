"""What a graph asserts, and what a fact entails at sight.

Separation says what ``imap(G)`` means. No rule concludes an independence from the separations
of a model's own graph: that would prove their soundness by assuming it.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations

from pgmsym.logic.formulas import Formula, Independence, Structure
from pgmsym.logic.graph import Edge, MixedGraph
from pgmsym.work import Work

Nodes = frozenset[str]
UNFOLDING = "unfolding a graph's separations"


def entails(fact: Formula, wanted: Independence, work: Work) -> bool:
    """Say whether one fact gives an independence, by the figures of `Assumption`."""
    match fact:
        case Independence(context=context) if set(context) <= set(wanted.context):
            (a, b, _), (x, y, _) = fact.sets, wanted.sets
            sides = (x <= a and y <= b) or (x <= b and y <= a)
            return sides and fact.observed <= wanted.observed <= fact.variables
        case Structure("imap", graph):
            return separated(graph, wanted, work)
    return False


def connected(graph: MixedGraph, sources: Iterable[str], given: Nodes, work: Work) -> Nodes:
    """Find the ends of active walks: those whose colliders, and no other nodes, are given."""
    seen = {(node, False) for node in sources}  # With whether an arrow led into it.
    todo = list(seen)
    while todo:
        node, entered = todo.pop()
        parents, children, neighbours = graph.adjacency[node]
        work.spend(1 + len(parents) + len(children) + len(neighbours), UNFOLDING)
        steps = [(v, False) for v in parents] if entered == (node in given) else []
        if node not in given:
            steps += [(v, True) for v in children] + [(v, False) for v in neighbours]
        todo += [step for step in steps if step not in seen]
        seen.update(steps)
    return frozenset(node for node, _ in seen)


def separated(graph: MixedGraph, claim: Independence, work: Work) -> bool:
    """Say whether what is observed separates the two sides, all of which are nodes."""
    inside = claim.variables <= graph.adjacency.keys()
    return inside and connected(graph, claim.left, claim.observed, work).isdisjoint(claim.right)


def subsets(nodes: Iterable[str]) -> Iterator[Nodes]:
    """List the subsets of some nodes, the smallest first."""
    listed = sorted(nodes)
    return (frozenset(x) for size in range(len(listed) + 1) for x in combinations(listed, size))


def maximal_separations(graph: MixedGraph, work: Work) -> Iterator[Independence]:
    """List each X ⊥ Y | Z in which neither X nor Y can grow. The rest follow by decomposition.

    Certificates rely on the order: by Z and then by X, each by its size and then by its names.
    """
    work.spend(3 ** len(graph.nodes), UNFOLDING)
    for given in subsets(graph.nodes):
        rest = frozenset(graph.nodes) - given
        apart = {v: rest - connected(graph, [v], given, work) for v in rest}
        sides = set[Nodes]()  # A side that cannot grow is all that is apart from some nodes.
        for each in set(apart.values()):
            sides |= {each, *(each & side for side in sides)}
        for left in sorted(filter(None, sides), key=lambda side: (len(side), sorted(side))):
            right = rest.intersection(*(apart[v] for v in left))
            if min(left) < min(right):
                yield Independence(left, right, given)


def connections(graph: MixedGraph, work: Work) -> Iterator[Independence]:
    """List what the graph does not assert about two single nodes. That settles the larger sets."""
    work.spend(len(graph.nodes) ** 2 * 2 ** len(graph.nodes), "listing a graph's statements")
    for a, b in combinations(graph.nodes, 2):
        every = (Independence(a, b, given) for given in subsets(set(graph.nodes) - {a, b}))
        yield from (each for each in every if not separated(graph, each, work))


def without_edge(graph: MixedGraph, edge: Edge) -> MixedGraph:
    """Take one arrow or line away."""
    return MixedGraph(graph.nodes, set(graph.arrows) - {edge}, set(graph.lines) - {edge})


def is_clique(graph: MixedGraph, nodes: Iterable[str]) -> bool:
    """Say whether a line joins each two of these nodes."""
    return all(b in graph.neighbours(a) for a, b in combinations(nodes, 2))


def maximal_cliques(graph: MixedGraph, work: Work) -> Iterator[tuple[str, ...]]:
    """List the maximal cliques of an undirected graph, by Bron and Kerbosch's algorithm."""
    # A clique, the nodes that may extend it, and those already tried.
    todo: list[tuple[tuple[str, ...], set[str], set[str]]] = [((), set(graph.nodes), set())]
    while todo:
        clique, extend, tried = todo.pop()
        work.spend(1 + len(extend), "listing a graph's cliques")
        if not extend and not tried:
            yield clique
            continue
        for node in sorted(extend - graph.neighbours(min(extend | tried))):
            near = graph.neighbours(node)
            todo.append(((*clique, node), extend & near, tried & near))
            extend.remove(node)
            tried.add(node)
