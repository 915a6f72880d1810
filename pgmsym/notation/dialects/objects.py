"""Graphs that are objects of networkx, as those of pgmpy are."""

from typing import Any

from pgmsym.errors import InputError
from pgmsym.logic.names import as_names
from pgmsym.notation.dialects.dot import kind_of_edge
from pgmsym.notation.dialects.parts import Link, Parts, parts_of

# Their nodes are not all variables, or their edges say something else than a DAG's or a line does.
_OTHER_KINDS = frozenset(
    {"AncestralBase", "ADMG", "ClusterGraph", "FactorGraph", "DynamicBayesianNetwork"}
)


def read_networkx(graph: Any) -> Parts:
    """Read nodes and edges, with the marks that pgmpy, DOT and `to_networkx` put on them."""
    import networkx

    if not isinstance(graph, networkx.Graph):
        raise InputError(
            f"A graph is text such as 'A -> B', a Graph or a networkx graph, "
            f"not {type(graph).__name__}."
        )
    kinds = {each.__name__ for each in type(graph).__mro__ if each.__module__.startswith("pgmpy")}
    edges = list(graph.edges(data=True))
    if kinds & _OTHER_KINDS or any("marks" in marks for _, _, marks in edges):
        raise InputError(
            f"The edges of a {type(graph).__name__} mean something else than arrows and lines do. "
            "Give a DAG, with a latent node for each hidden cause, or an undirected graph."
        )
    nodes = as_names([str(node) for node in graph.nodes], "the networkx graph's nodes, as text")
    lines = {frozenset(edge) for edge in getattr(graph, "undirected_edges", ())}
    links = list[Link]()
    for a, b, data in edges:
        kind = "->" if graph.is_directed() else "--"
        if data.get("line") or (lines and frozenset((a, b)) in lines):
            kind = "--"
        elif marks := {key: x.strip('"') for key, x in data.items() if isinstance(x, str)}:
            kind = kind_of_edge(marks, graph.is_directed(), f"the edge from {a} to {b}")
        links.append((str(a), kind, str(b)))
    latent = [node for node, marked in graph.nodes(data="latent") if marked in (True, "true")]
    return parts_of(nodes, links, map(str, [*latent, *getattr(graph, "latents", ())]))
