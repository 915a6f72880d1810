"""Tell a real gap between two numbers from one that the rounding of a model's floats explains.

The model's entries are perturbed by a little more than their rounding. A real gap hardly moves,
however small it is. One that rounding made changes by far more than its own size.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from random import Random

from flint import arb, ctx, fmpq

from pgmsym.checking.perturbations import PerturbedEvaluator
from pgmsym.errors import LimitError
from pgmsym.logic.formulas import Formula, Independence, Relation, Structure, is_map
from pgmsym.logic.model import BlockModel
from pgmsym.logic.steps import FailsAt
from pgmsym.logic.terms import Term, apply
from pgmsym.provers.failures import failures
from pgmsym.semantics.algebra import PRECISION, Number
from pgmsym.semantics.differences import difference_at, differences
from pgmsym.semantics.evaluate import ExactEvaluator
from pgmsym.semantics.failures import equation_at
from pgmsym.semantics.intervals import IntervalEvaluator
from pgmsym.work import Work

PERTURBATIONS = 3
ROOM = 0.75  # A perturbation is this power of the rounding, since errors add up or are magnified.
NOISE = 1e-12  # A smaller part of its two sides may be what many steps in doubles add up to.
BITS = 64  # The length of a short ball.


def real_failure(
    model: BlockModel, claim: Formula, at: FailsAt, error: float, limit: int
) -> FailsAt | None:
    """Find a failure of the claim that rounding does not explain: the given one, or another.

    ``error`` is the relative error of the model's floats, and ``limit`` the work allowed. Where
    that runs out, none is found.
    """
    if isinstance(claim, Structure) and is_map(claim):
        claim = Structure("imap", claim.graph)
    with suppress(LimitError):
        if isinstance(claim, Independence) and _is_plainly_real(model, claim, at, error, limit):
            return at
        evaluators = _evaluators(model, error, limit)
        tried = chain([at], failures(evaluators[0], claim))
        return next((each for each in tried if all(_are_real(evaluators, claim, each))), None)
    return None


def holds_by_rounding(model: BlockModel, claim: Formula, error: float, limit: int) -> bool:
    """Say whether, in some cell, rounding may explain the gap that makes a strict relation true."""
    with suppress(LimitError):
        return not all(_are_real(_evaluators(model, error, limit), claim, None))
    return True


def _is_plainly_real(
    model: BlockModel, claim: Independence, at: FailsAt, error: float, limit: int
) -> bool:
    """Say whether short balls are enough to show that a gap between plain numbers is real.

    Each side is two sums of products, with an entry and a divisor from each table. So a gap is real
    if it is more than all their errors could add up to, as well as if it is steady.
    """
    tables = [table for block in model.ancestral(claim.variables) for table in block.tables]
    if model.normals or not all(type(x) is fmpq for table in tables for x in table.entries()):
        return False

    def sides(size: float, seed: int) -> tuple[arb, arb]:
        return PerturbedEvaluator(model, Work(limit), size, seed).sides(claim, at.cell)

    with suppress(LimitError), ctx.workprec(BITS):
        left, right = sides(0, 0)
        gap, size = left - right, left + right
        is_wide = abs(gap) > 4 * len(tables) * error * size
        moved = (sides(error**ROOM, seed) for seed in range(PERTURBATIONS))  # Only if needed.
        return abs(gap) > NOISE * size and (is_wide or _is_steady(gap, *(a - b for a, b in moved)))
    return False


def _evaluators(model: BlockModel, error: float, limit: int) -> list[IntervalEvaluator]:
    size = fmpq(*(error**ROOM).as_integer_ratio())
    models = [model, *(_perturbed(model, size, seed) for seed in range(PERTURBATIONS))]
    return [IntervalEvaluator(ExactEvaluator(each, Work(limit))) for each in models]


def _are_real(
    evaluators: Sequence[ExactEvaluator], claim: Formula, at: FailsAt | None
) -> list[bool]:
    found = [[each.algebra.ball(x) for x in _gaps(each, claim, at)] for each in evaluators]
    with ctx.workprec(PRECISION):
        return [_is_steady(*gaps) for gaps in zip(*found, strict=False)]


def _is_steady(gap: arb | None, *moved: arb | None) -> bool:
    """A gap that still holds symbols has no size to judge, and one of exactly 0 is no rounding."""
    return gap is None or gap == 0 or all(x is None or 2 * abs(x - gap) < abs(gap) for x in moved)


def _gaps(evaluator: ExactEvaluator, claim: Formula, at: FailsAt | None) -> Iterator[Number]:
    """Give the difference at the failure, or with none, those in each cell of a relation."""
    if at is None:
        yield from (each.value for each in differences(evaluator, claim) if each.value is not None)
    elif isinstance(claim, Relation):
        gap = difference_at(evaluator, claim, evaluator.model.cell(at.cell)).value
        yield from () if gap is None else (gap,)
    elif at.separation or at.binomial or not (isinstance(claim, Structure) and claim.graph.lines):
        left, right = equation_at(evaluator, claim, at)
        yield left - right


def _perturbed(model: BlockModel, size: fmpq, seed: int) -> BlockModel:
    """Scale each entry but 0 and 1 by a factor within ``size`` of 1. Equal entries stay equal."""
    random, scales = Random(seed), dict[str, fmpq]()

    def entry(x: Term) -> Term:
        if isinstance(x, fmpq) and x in (0, 1):
            return x
        scale = scales.setdefault(repr(x), 1 + size * fmpq(random.randint(-1024, 1024), 1024))
        return x * scale if isinstance(x, fmpq) else apply("mul", scale, x)

    return replace(model, blocks={number: b.map(entry) for number, b in model.blocks.items()})
