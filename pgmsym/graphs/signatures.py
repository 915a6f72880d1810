"""I(G) for every labelled DAG of a size, so that claims about pairs of graphs can be checked."""

from collections.abc import Mapping
from functools import cache

from pgmsym.errors import InputError
from pgmsym.graphs.enumeration import all_dags, renamings
from pgmsym.graphs.statements import elementary_statements, global_independencies
from pgmsym.logic.formulas import Independence
from pgmsym.notation.graph import Graph

MOST_NODES = 5


@cache
def _bits(nodes: tuple[str, ...]) -> dict[tuple[frozenset[str], frozenset[str]], int]:
    statements = enumerate(elementary_statements(nodes))
    return {(frozenset(s.left + s.right), frozenset(s.given)): 1 << i for i, s in statements}


def _signature(held: list[Independence], new: Mapping[str, str]) -> int:
    """The bits of these statements, once their nodes have new names."""
    bits, name = _bits(tuple(new)), new.__getitem__
    renamed = ((map(name, s.left + s.right), map(name, s.given)) for s in held)
    return sum(bits[frozenset(ends), frozenset(given)] for ends, given in renamed)


def signature(graph: Graph) -> int:
    """I(G), with a bit for each statement about two single nodes."""
    return _signature(global_independencies(graph, elementary=True), {v: v for v in graph.nodes})


@cache
def signatures(n: int) -> Mapping[Graph, int]:
    """Separation is worked out once for each isomorphism class, and then renamed."""
    if n > MOST_NODES:
        raise InputError(f"Every labelled DAG can be listed on up to {MOST_NODES} nodes, not {n}.")
    found: dict[Graph, int] = {}
    for dag in all_dags(n):
        held = global_independencies(dag, elementary=True)
        found |= {renamed: _signature(held, new) for renamed, new in renamings(dag).items()}
    return found


@cache
def classes(n: int) -> Mapping[int, list[Graph]]:
    """The equivalence classes by their definition: DAGs with the same I(G)."""
    found: dict[int, list[Graph]] = {}
    for dag, model in signatures(n).items():
        found.setdefault(model, []).append(dag)
    return found
