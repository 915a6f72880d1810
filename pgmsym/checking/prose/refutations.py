"""A counterexample in words: its tables, and the two numbers that differ."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from pgmsym.checking.prose import board
from pgmsym.checking.prose.gaussian import correlation
from pgmsym.checking.prose.scene import GLANCE
from pgmsym.checking.reading import independence_from
from pgmsym.errors import LimitError
from pgmsym.kernel.algebra import Number
from pgmsym.kernel.arithmetic import Place
from pgmsym.kernel.data import Json
from pgmsym.kernel.enclosed import enclosed
from pgmsym.kernel.failure import balanced_sides, factorization_sides
from pgmsym.kernel.graph import Graph
from pgmsym.kernel.law import Law
from pgmsym.kernel.statement import (
    Claim,
    Factorizes,
    IMap,
    Independence,
    Map,
    Relation,
    read_independence,
)
from pgmsym.kernel.work import Work
from pgmsym.provers.relations import is_irrational

Show = Callable[[Number], str]


def failure_lines(law: Law, claim: Claim, failure: Json, number: Show) -> list[str]:
    """In exact numbers if those are short, and else from the balls that the kernel used."""
    if is_irrational(law.model):
        with suppress(LimitError):
            return _lines(Law(law.model, Work(GLANCE)), claim, failure, number)
    return _lines(enclosed(law), claim, failure, number)


def _lines(law: Law, claim: Claim, failure: Json, number: Show) -> list[str]:
    match claim:
        case Independence():
            return _independence(law, claim, failure["cell"], number)
        case Relation():
            cell = failure["cell"]
            sides = (
                law.reading().value(x, Place(law.model.cell(cell)))
                for x in (claim.left, claim.right)
            )
            at = f"At {board.event(cell, cell)}, the" if cell else "The"
            return _contrast(f"{at} left side is", "the right side is", *sides, number=number)
        case IMap() | Map():
            separation = failure["separation"]
            lines = _independence(law, read_independence(separation), failure["cell"], number)
            return [f"The graph says {independence_from(separation)}.", *lines]
        case Factorizes(graph) if graph.directed:
            return _directed(law, graph, failure["cell"], number)
        case Factorizes(graph) if "cell" in failure:
            return [
                f"{board.chance(graph.nodes, (), failure['cell'])} = 0. In a product, one "
                "clique's potential "
                "would be 0 there, and so would that clique's marginal. But each clique's part "
                "of this "
                f"cell has positive probability."
            ]
        case Factorizes(graph):
            left, right = (_cells(failure[side], graph) for side in ("left", "right"))
            lines = _contrast(
                f"{left} =", f"{right} =", *balanced_sides(law, graph, failure), number=number
            )
            return [
                *lines,
                "The two products use the same entries of each clique's potential, so they would "
                "be equal.",
            ]
    return []


def _contrast(
    first: str, second: str, a: Number | None, b: Number | None, *, number: Show
) -> list[str]:
    if a is None or b is None:
        return []
    x, y = number(a), number(b)
    rounded = x.startswith("about") or y.startswith("about")
    close = a - b and (rounded or x.rpartition("about ")[2] == y.rpartition("about ")[2])
    return [
        f"{first} {x}, {'but' if a - b else 'and'} {second} {y}.",
        *([f"They differ by {number(a - b)}."] if close else []),
    ]


def _independence(
    law: Law, claim: Independence, cell: Mapping[str, str], number: Show
) -> list[str]:
    if law.model.normals:
        return correlation(law, claim, cell, number)
    labels = {**cell, **claim.context}
    x, y = sorted(claim.left & cell.keys()), sorted(claim.right & cell.keys())
    z = [*sorted(claim.given), *claim.context]

    def conditional(given: list[str]) -> Number:
        top, bottom = law.quotient(
            tuple((v, labels[v]) for v in x), tuple((v, labels[v]) for v in given), {}
        )
        return top / bottom

    first, second = board.chance(x, [*y, *z], labels), board.chance(x, z, labels)
    return _contrast(
        f"{first} =", f"{second} =", conditional([*y, *z]), conditional(z), number=number
    )


def _directed(law: Law, graph: Graph, cell: Mapping[str, str], number: Show) -> list[str]:
    cpds = board.product([board.chance([v], sorted(graph.parents[v]), cell) for v in graph.nodes])
    joint = law.probability(cell)
    left, right = factorization_sides(law, graph, cell)
    if not joint:
        return [f"{board.chance(graph.nodes, (), cell)} = 0, but {cpds} is positive."]
    return _contrast(
        f"{board.chance(graph.nodes, (), cell)} =",
        f"{cpds} =",
        joint,
        right * joint / left,
        number=number,
    )


def _cells(side: Json, graph: Graph) -> str:
    powers = ((board.chance(graph.nodes, (), each["cell"]), each["power"]) for each in side)
    return board.product([text if k == 1 else f"{text}**{k}" for text, k in powers])
