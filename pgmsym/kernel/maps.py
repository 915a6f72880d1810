"""``minimal_imap`` and ``perfect_map``, which speak of all admissible values together.

I(model) is the set of independences that hold at every admissible value. So a proof shows that a
statement is not in it by a counterexample, and a refutation shows that one is in it by a proof.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import combinations

from pgmsym.kernel.data import Json, fields, names
from pgmsym.kernel.goal import Goal
from pgmsym.kernel.graph import Graph, separated, subsets
from pgmsym.kernel.statement import Claim, IMap, Independence, Map, read_independence
from pgmsym.kernel.work import Work, require


def without(graph: Graph, a: str, b: str) -> Graph:
    def cut(near: Mapping[str, frozenset[str]]) -> dict[str, frozenset[str]]:
        return {**near, a: near[a] - {b}, b: near[b] - {a}}

    require(b in graph.adjacent.get(a, ()), "that is not an edge of the graph")
    return replace(graph, parents=cut(graph.parents), adjacent=cut(graph.adjacent))


def edges(graph: Graph) -> list[tuple[str, str]]:
    return [(a, b) for a, b in combinations(graph.nodes, 2) if b in graph.adjacent[a]]


def connections(graph: Graph, work: Work) -> Iterator[Independence]:
    """What the graph does not assert about two single nodes. That settles the larger sets."""
    work.spend(len(graph.nodes) ** 2 * 2 ** len(graph.nodes), "listing a graph's statements")
    for a, b in combinations(sorted(graph.nodes), 2):
        for given in subsets(frozenset(graph.nodes) - {a, b}):
            if not separated(graph, frozenset({a}), frozenset({b}), given, work):
                yield Independence(frozenset({a}), frozenset({b}), given)


def asserts(graph: Graph, claim: Independence, work: Work) -> bool:
    require(not claim.context, "a graph asserts nothing in a context")
    return separated(graph, claim.left, claim.right, claim.given, work)


def require_tight(goal: Goal, refuted: list[Independence]) -> None:
    """Given that these statements are not in I(model), an I-map is as tight as is claimed."""
    claim, work = goal.claim(Map), goal.work
    if claim.perfect:
        keys = {(frozenset({s.left, s.right}), s.given) for s in refuted if not s.context}
        wanted = ((frozenset({s.left, s.right}), s.given) for s in connections(claim.graph, work))
        require(keys.issuperset(wanted), "a dependence is not shown")
        return
    for a, b in edges(claim.graph):
        smaller = without(claim.graph, a, b)
        require(
            any(asserts(smaller, each, work) for each in refuted),
            "an edge is not shown to be needed",
        )


def excess(goal: Goal, failure: Json) -> Claim:
    """What holds at every value if the graph has an edge to spare, or misses an independence."""
    claim = goal.claim(Map)
    if claim.perfect:
        found = read_independence(fields(failure, "a failure", "independence", "proof")[0])
        inside = found.variables <= set(claim.graph.nodes)
        require(
            inside and not asserts(claim.graph, found, goal.work), "the graph does not miss that"
        )
        return found
    edge = names(fields(failure, "a failure", "edge", "proof")[0], "an edge")
    require(len(edge) == 2, "an edge has two ends")
    return IMap(without(claim.graph, *edge))
