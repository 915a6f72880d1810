"""Test a statement on seeded draws, and keep the draws that look like counterexamples."""

from dataclasses import dataclass

import numpy as np

from pgmsym.errors import LimitError
from pgmsym.logic.certificate import Statement
from pgmsym.logic.model import BlockModel
from pgmsym.numeric.claims import TOLERANCE, residuals
from pgmsym.numeric.draws import Draws, TooLarge, draw_parameters
from pgmsym.numeric.elimination import Eliminator
from pgmsym.numeric.expressions import Array
from pgmsym.numeric.normals import made_definite

DRAWS = 4096
BATCHES = (4096, 256, 16)  # Draws in one array. A smaller one is used where a larger has no room.
MOST_BATCHES = 16
SUSPECTS = 5


@dataclass(frozen=True)
class Suspect:
    symbols: dict[str, float]
    tables: dict[tuple[int, int], Array]


@dataclass(frozen=True)
class Trial:
    count: int  # Draws that were admissible, met the assumptions, and gave the claim a value.
    largest: float
    suspects: tuple[Suspect, ...]


def run_trial(statement: Statement, model: BlockModel, seed: int) -> Trial:
    """Raises `LimitError` if not even a few draws fit in memory."""
    for size in BATCHES:
        try:
            return _in_batches(statement, model, seed, size)
        except TooLarge as error:
            reason = str(error)
    raise LimitError(reason)


def _in_batches(statement: Statement, model: BlockModel, seed: int, size: int) -> Trial:
    count, largest = 0, 0.0
    for batch in range(MOST_BATCHES):
        draws = draw_parameters(model, size, (abs(seed), batch))
        draws = made_definite(draws) if model.normals else draws
        eliminator, kept = Eliminator(draws), draws.admissible
        for fact in statement.assuming:
            kept = kept & (residuals(fact, eliminator) <= 1e-13)
        gaps = residuals(statement.claim, eliminator)
        gaps = np.where(kept & ~np.isnan(gaps), gaps, -1)
        count, largest = count + int((gaps >= 0).sum()), max(largest, float(gaps.max()))
        worst = [i for i in np.argsort(-gaps, kind="stable")[:SUSPECTS] if gaps[i] > TOLERANCE]
        if worst:
            return Trial(count, largest, tuple(_suspect(draws, int(i)) for i in worst))
        if count >= DRAWS or (count == 0 and batch >= 2):
            break
    return Trial(count, largest, ())


def _suspect(draws: Draws, i: int) -> Suspect:
    symbols = {name: float(values[i]) for name, values in draws.symbols.items()}
    return Suspect(symbols, {place: table[..., i] for place, table in draws.free.items()})
