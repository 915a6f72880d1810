"""The values and tables that a counterexample chose."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from pgmsym.display.parts import ShownTable
from pgmsym.explain.format import listed
from pgmsym.logic.model import Block, SparseFactor
from pgmsym.logic.names import brief, spell
from pgmsym.logic.steps import Witness
from pgmsym.logic.terms import Term
from pgmsym.models.core.entries import Entry, build, show
from pgmsym.models.core.factor import factor_table
from pgmsym.models.core.form import Form
from pgmsym.models.core.showing import formula
from pgmsym.models.cpds.tables import TableCPD
from pgmsym.models.networks.assembly import cpd_rows
from pgmsym.models.networks.markov import as_factor

MOST_TABLES = 12


def choices(form: Form, witness: Witness) -> Iterator[str | ShownTable]:
    """Its values, then its tables."""
    if witness.values:
        yield taken(witness.values)
    numbers = sorted({each.block for each in witness.tables})
    tables: list[Callable[[], ShownTable]] = []
    for block in (form.blocks[number] for number in numbers):
        if len(block.heads) > 1:
            tables += [partial(_potential, piece, form) for piece in block.tables]
        else:
            tables.append(partial(_cpd, block, form))
    if tables:
        yield "Take these tables, and make every other free one uniform:"
        yield from (table() for table in tables[:MOST_TABLES])
    if len(tables) > MOST_TABLES:
        yield f"There are {len(tables) - MOST_TABLES:,} more in the counterexample."


def taken(data: Mapping[str, Term]) -> str:
    values = {v: build(x, {}) for v, x in data.items()}
    named = values if [*values.values()].count(0) < 3 else {v: x for v, x in values.items() if x}
    said = brief([f"{spell(v)} = {show(x)}" for v, x in named.items()], 24)
    rest = "" if named is values else ", and 0 for every other symbol"
    return f"Take {said}{rest}." if named else "Take 0 for every symbol."


def _potential(piece: SparseFactor[Entry], form: Form) -> ShownTable:
    return factor_table(as_factor(piece, form.states), formula(f"phi({listed(piece.scope)})"))


def _cpd(block: Block[Entry], form: Form) -> ShownTable:
    (head,) = block.heads
    parents = tuple(sorted({v for piece in block.factors for v in piece.scope} - {head}))
    cpd = TableCPD(head, parents, cpd_rows(block, parents, form.states))
    return cpd.within(form.states, {}).display_table()
