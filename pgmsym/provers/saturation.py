"""A saturated model says nothing: it is every distribution on its states."""

from math import prod

from pgmsym.logic.certificate import Statement
from pgmsym.logic.formulas import intervenes, mentions

MOST_CELLS = 81


def is_saturated(statement: Statement) -> bool:
    """Say whether the variables that matter have free CPDs on a complete DAG, and few cells."""
    model, claims = statement.model, (statement.claim, *statement.assuming)
    if model is None or model.symbols or any(map(intervenes, claims)):
        return False
    blocks = model.ancestral(name for claim in claims for name, _ in mentions(claim))
    is_complete = all(b.is_free_cpd and len(b.inputs) == i for i, b in enumerate(blocks))
    return is_complete and 1 < prod(len(model.states[b.heads[0]]) for b in blocks) <= MOST_CELLS
