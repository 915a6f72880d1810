"""A counterexample in words: its tables, and the two numbers that differ."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from pgmsym.checking.prose import board
from pgmsym.checking.reading import independence_from
from pgmsym.display import indented
from pgmsym.kernel.algebra import Number
from pgmsym.kernel.arithmetic import Place
from pgmsym.kernel.data import Json
from pgmsym.kernel.failure import balanced_sides, factorization_sides
from pgmsym.kernel.graph import Graph
from pgmsym.kernel.law import Law
from pgmsym.kernel.statement import (
    Claim,
    Factorizes,
    IMap,
    Independence,
    Relation,
    read_independence,
)
from pgmsym.kernel.syntax import IN_VALUES, read_expression
from pgmsym.models.cpds import TableCPD
from pgmsym.models.encoding import decode
from pgmsym.models.entries import show
from pgmsym.models.form import Block, Form, Piece
from pgmsym.models.markov import as_factor
from pgmsym.models.raising import cpd_rows
from pgmsym.notation.names import brief, spell

MOST_TABLES = 12
Show = Callable[[Number], str]


def chosen_tables(form: Form, witness: Json) -> Iterator[str]:
    """What the witness chose: its values, then its tables."""
    if witness.get("values"):
        values = {
            v: decode(read_expression(x, IN_VALUES), {}) for v, x in witness["values"].items()
        }
        yield f"Take {brief([f'{spell(v)} = {show(x)}' for v, x in values.items()], 24)}."
    numbers = sorted({each["block"] for each in witness.get("tables", ())})
    tables: list[Callable[[], str]] = []
    for block in (form.blocks[number] for number in numbers):
        if len(block.heads) > 1:
            tables += [partial(_potential, piece, form) for piece in block.pieces]
        else:
            tables.append(partial(_cpd, block, form))
    if tables:
        yield "Take these tables, and make every other free one uniform:"
        yield from (indented(table()) for table in tables[:MOST_TABLES])
    if len(tables) > MOST_TABLES:
        yield f"There are {len(tables) - MOST_TABLES:,} more in the counterexample."


def _potential(piece: Piece, form: Form) -> str:
    return f"phi({board.listed(piece.scope)})\n{as_factor(piece, form.states)}"


def _cpd(block: Block, form: Form) -> str:
    (head,) = block.heads
    parents = tuple(sorted({v for piece in block.pieces for v in piece.scope} - {head}))
    return str(
        TableCPD(head, parents, cpd_rows(block, parents, form.states)).within(form.states, {})
    )


def failure_lines(law: Law, claim: Claim, failure: Json, number: Show) -> list[str]:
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
        case IMap():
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
