"""The trails between two nodes, and why each is active or blocked."""

from collections.abc import Iterable

from pgmsym import Graph, graphs
from pgmsym.graphs import JudgedTrail

from ..typeset import math, route


def judged_trails(dag: Graph, x: str, y: str, given: Iterable[str]) -> list[JudgedTrail]:
    """Every trail from ``x`` to ``y``, the shortest first."""
    return sorted(graphs.trails(dag, x, y, given), key=lambda t: (len(t.nodes), t.nodes))


def describe_trail(trail: JudgedTrail) -> str:
    """A sentence on whether the trail is active, and why."""
    shown = math(route(trail))
    if trail.active:
        opened = " and ".join(
            f"the collider ${at}$ "
            + ("is observed" if at == by else f"has the observed descendant ${by}$")
            for at, by in trail.openers
        )
        return f"{shown} is active{': ' * bool(opened)}{opened}."
    if (node := trail.blockers[0]) in trail.colliders:
        return (
            f"{shown} is blocked at ${node}$, an unobserved collider with no observed descendant."
        )
    return f"{shown} is blocked at ${node}$, an observed non-collider."
