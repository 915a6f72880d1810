"""Rules of a CPD and active trails, typeset for the text of an exercise."""

from collections.abc import Iterable

from pgmsym.graphs import Trail

from ..typeset import math, names, route


def typeset_rule(context: Iterable[tuple[str, object]], child: str, chance: object) -> str:
    """A rule: in this context, the child is 1 with this probability."""
    tests = ", ".join(f"${name} = {state}$" for name, state in context)
    return f"if {tests}, then $P({child}{{=}}1) = {chance}$"


def typeset_trail(trail: Trail) -> str:
    """An active trail, with the observed nodes that open its colliders."""
    openers = [path[-1] for path in trail.openers]
    return math(route(trail)) + (f" (opened by {names(openers)})" if openers else "")
