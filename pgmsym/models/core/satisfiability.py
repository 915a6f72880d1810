"""Is there an assignment at which no factor is 0? That is a constraint satisfaction problem."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from math import prod

from pgmsym.errors import LimitError
from pgmsym.logic.model import Block, Cell, SparseFactor, States
from pgmsym.logic.terms import Term
from pgmsym.work import Work

WORK = 1_000_000  # Cells that the search may read.
Domains = dict[str, frozenset[int]]
Constraint = tuple[tuple[str, ...], list[Cell]]  # A scope, and its cells that are not 0.


def has_positive_cell(block: Block[Term], states: States) -> bool | None:
    """Search by backtracking, with arc consistency. None means that the search gave up."""
    work, holding = Work(WORK), defaultdict[str, list[Constraint]](list)
    try:
        constraints = [_constraint(table, states, work) for table in block.tables]
        for constraint in constraints:
            for name in constraint[0]:
                holding[name].append(constraint)
        order = sorted(holding, key=lambda name: -len(holding[name]))
        todo = [({name: frozenset(range(len(states[name]))) for name in order}, constraints)]
        while todo:
            domains, changed = todo.pop()
            if not _narrow(domains, changed, holding, work):
                continue
            if (chosen := next((v for v in order if len(domains[v]) > 1), None)) is None:
                return True
            work.spend(len(domains) // 16, "searching for an assignment")
            first = frozenset({min(domains[chosen])})
            for kept in (domains[chosen] - first, first):
                todo.append((domains | {chosen: kept}, holding[chosen]))
    except LimitError:
        return None
    return False


def _constraint(factor: SparseFactor[Term], states: States, work: Work) -> Constraint:
    cells: Iterable[Cell] = factor.rows
    if factor.default:
        work.spend(prod(len(states[name]) for name in factor.scope), "reading a table")
        cells = product(*(range(len(states[name])) for name in factor.scope))
    return factor.scope, [cell for cell in cells if factor.rows.get(cell, factor.default)]


def _narrow(
    domains: Domains,
    changed: Sequence[Constraint],
    holding: Mapping[str, list[Constraint]],
    work: Work,
) -> bool:
    """Drop each state that some constraint rules out, and say whether all can still be met."""
    todo = list(changed)
    while todo:
        scope, cells = todo.pop()
        work.spend(1 + len(cells), "searching for an assignment")
        allowed = [domains[name] for name in scope]
        if not (left := [c for c in cells if all(map(frozenset.__contains__, allowed, c))]):
            return False
        for name, column in zip(scope, zip(*left, strict=True), strict=True):
            if (kept := frozenset(column)) != domains[name]:
                domains[name] = kept
                todo += holding[name]
    return True
