"""The order in which proofs and counterexamples are looked for: the cheap ones first."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from pgmsym.kernel.data import Json
from pgmsym.kernel.goal import Goal
from pgmsym.kernel.statement import Statement
from pgmsym.provers import proofs, witnesses
from pgmsym.provers.attempts import Budget, with_share

Stage = tuple[str, int, Callable[[Goal], Json | None]]  # What it finds, and its share of the budget.


@dataclass(frozen=True)
class Found:
    evidence: Json | None  # {"proof": steps} or {"witness": ...}
    limits: tuple[str, ...]  # Those that were met on the way.


def search(statement: Statement, budget: int, seed: int) -> Found:
    """Each stage has a budget of its own, so that one which runs out does not starve the next."""
    met: list[str] = []
    for kind, share, stage in _stages(statement, seed):
        if found := with_share(Goal.start(statement, Budget(budget, met)), share, stage):
            return Found({kind: found}, ())
    return Found(None, tuple(met))


def _stages(statement: Statement, seed: int) -> list[Stage]:
    if statement.model is None:
        return [("proof", 1, proofs.proof)]
    small = partial(witnesses.at_small_fractions, seed=seed)
    return [
        ("proof", 30, proofs.vacuous_proof),
        ("proof", 1, proofs.quick_proof),
        ("witness", 1, partial(witnesses.on_a_trail, seed=seed)),
        ("witness", 1, partial(small, attempts=range(6))),
        ("proof", 1, proofs.proof),
        ("witness", 3, partial(small, attempts=range(6, 60))),
    ]
