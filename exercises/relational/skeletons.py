"""The objects that skeletons are drawn from, and the text of their facts."""

from ..typeset import names

PEOPLE = ["ann", "bob", "cy", "dee"]
COURSES = ["art", "bio", "law", "math"]


def typeset_facts(relation: str, tuples: list[tuple[str, str]]) -> str:
    """Name the facts of a binary relation in a sentence."""
    return names(f"{relation}({a},{b})" for a, b in sorted(tuples))
