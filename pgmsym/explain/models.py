"""The model of a certificate, written out from the statement that the kernel read."""

import hashlib
import json
from collections.abc import Iterator
from math import prod
from operator import getitem

from pgmsym.display.text import aligned, indented
from pgmsym.explain.subject import Explainable
from pgmsym.logic.model import Block, FreeFactor, NormalFactor, SparseFactor
from pgmsym.logic.names import spell, spell_all, spell_label
from pgmsym.models.core.encoding import assumptions_of
from pgmsym.models.core.entries import Entry, show
from pgmsym.models.core.form import Form
from pgmsym.models.cpds.normals import GaussianCPD
from pgmsym.models.networks.from_blocks import gaussian_cpds
from pgmsym.notation.graph import Graph

MOST_ROWS = 2_000  # Of all tables together.


def described(verdict: Explainable) -> list[str]:
    """Give paragraphs with the model's states, symbols and every table, or none if it has none.

    Tables past the first 2,000 rows are left out. The digest covers those too.
    """
    if (form := verdict.question.form) is None:
        return []
    text = json.dumps(form.data, sort_keys=True)
    graph = getattr(verdict.model, "graph", None)
    head = [f"The certificate's model{f': {graph}' if isinstance(graph, Graph) else ''}"]
    head.append(f"Its SHA-256 is {hashlib.sha256(text.encode()).hexdigest()}.")
    for name, symbol in form.symbols.items():
        declared = " and ".join(assumptions_of(symbol)) or "real"
        head.append(f"The symbol {spell(name)} is {declared}.")
    if form.is_gaussian:
        return ["\n".join(head), *(list(map(_normal, gaussian_cpds(form))) or [str(verdict.model)])]
    for name, states in form.states.items():
        hidden = " is hidden, and" * (name in form.hidden)
        head.append(f"{spell(name)}{hidden} has the states {', '.join(map(spell_label, states))}.")
    return ["\n".join(head), *_blocks(form)]


def _normal(cpd: GaussianCPD) -> str:
    return f"{cpd}\nIts covariance is positive {'definite' if cpd.definite else 'semidefinite'}."


def _blocks(form: Form) -> Iterator[str]:
    room = MOST_ROWS
    for done, block in enumerate(form.blocks):
        if room <= 0:
            yield f"... and {len(form.blocks) - done:,} more blocks, which are in the file."
            return
        if block.is_free_cpd:
            yield f"{_conditional(block)} is free."
            continue
        tables = []
        for factor in block.factors:
            tables.append(indented(_table(factor, form, max(room, 0))))
            room -= len(getattr(factor, "rows", ()))
        product = "the product of" if len(tables) > 1 else "" if tables else "1"
        heading = f"{_conditional(block)} is proportional to {product}".strip()
        yield heading + (":\n" + "\n\n".join(tables) if tables else ".")


def _conditional(block: Block[Entry]) -> str:
    scopes = (name for factor in block.factors for name in factor.scope)
    inputs = dict.fromkeys(name for name in scopes if name not in block.heads)
    return f"P({spell_all(block.heads)}{' | ' * bool(inputs)}{spell_all(inputs)})"


def _table(
    factor: SparseFactor[Entry] | FreeFactor | NormalFactor[Entry], form: Form, most: int
) -> str:
    if not isinstance(factor, SparseFactor):
        return f"a free potential on {spell_all(factor.scope)}"
    states = [form.states[v] for v in factor.scope]
    cells = ((map(getitem, states, cell), x) for cell, x in sorted(factor.rows.items()))
    rows = ([*map(spell_label, labels), show(x)] for labels, x in cells)
    header = [*map(spell, factor.scope), "value"]
    table = aligned(header, rows, len(factor.rows), len(factor.scope), most)
    is_whole = len(factor.rows) == prod(len(form.states[name]) for name in factor.scope)
    return table + f"\nEach other cell is {show(factor.default)}." * (not is_whole)
