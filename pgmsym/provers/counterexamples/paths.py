"""Look for a graph that is one active trail, and in which every assumption is a separation."""

from collections.abc import Iterator, Sequence

from pgmsym.graphs.order import is_acyclic
from pgmsym.graphs.separation import active_trail
from pgmsym.logic.formulas import Independence
from pgmsym.logic.graph import Edge
from pgmsym.notation.graph import Graph
from pgmsym.work import Work


def graphs_against(
    claim: Independence, holding: Sequence[Independence], variables: Sequence[str], work: Work
) -> Iterator[Graph]:
    """More edges never separate more, so a path that breaks an assumption is not extended."""
    apart = {frozenset((a, b)) for each in holding for a in each.left for b in each.right}
    near = {v: [u for u in variables if u != v and {u, v} not in apart] for v in variables}
    given = claim.observed

    def graph_of(edges: Sequence[Edge], directed: bool) -> Graph:
        arrows, lines = (edges, ()) if directed else ((), edges)
        return Graph(nodes=variables, arrows=arrows, lines=lines)

    def fits(edges: Sequence[Edge], directed: bool) -> bool:
        work.spend(20 + 4 * len(holding), "searching small graphs")
        graph = graph_of(edges, directed)
        if directed and not is_acyclic(graph):
            return False
        sets = ((s.left, s.sets[1], s.observed) for s in holding)
        return not any(active_trail(graph, *each) for each in sets)

    for directed in (True, False):
        # A walk: its end, whether an arrow entered that, its edges, and where it has been.
        starts = sorted(claim.left)
        walks = [(v, False, tuple[Edge, ...](), frozenset({(v, False)})) for v in starts]
        for node, entered, edges, seen in walks:
            if node in claim.right:
                yield graph_of(edges, directed)
                continue
            for other in near[node]:
                moves = [((node, other), directed)] if node not in given else []
                moves += [((other, node), False)] if directed and entered == (node in given) else []
                for edge, enters in moves:
                    goes_back = edge[::-1] in edges or other in claim.left
                    new = (other, enters) not in seen and not goes_back
                    if new and (edge in edges or fits((*edges, edge), directed)):
                        walks.append((other, enters, (*edges, edge), seen | {(other, enters)}))
