"""The quick check of whether a gap is real, on models of plain numbers."""

import subprocess
import sys

import pytest
from flint import ctx, fmpq

import pgmsym as pg
from pgmsym.checking.perturbations import PerturbedEvaluator
from pgmsym.logic.formulas import Independence
from pgmsym.logic.model import Block, BlockModel, SparseFactor
from pgmsym.work import Work

CLAIM, CELL = Independence("A", "B"), {"A": "0", "B": "0"}


def pair(first, second):
    """A fair A, and a B that is 0 with one of these chances, according to A."""
    rows = {(0, 0): first, (0, 1): 1 - first, (1, 0): second, (1, 1): 1 - second}
    blocks = {
        0: Block(("A",), (SparseFactor(("A",), {}, fmpq(1, 2)),)),
        1: Block(("B",), (SparseFactor(("A", "B"), rows, fmpq(0)),)),
    }
    return BlockModel(dict.fromkeys("AB", ("0", "1")), frozenset(), {}, blocks)


def sides(model, size=0):
    with ctx.workprec(128):
        return PerturbedEvaluator(model, Work(10**4), size).sides(CLAIM, CELL)


@pytest.mark.parametrize("unit", [fmpq(1, 10), fmpq(1, 10**400)])
def test_the_balls_hold_the_two_sides_however_small_they_are(unit):
    left, right = sides(pair(unit, 3 * unit))
    assert abs(left / (unit / 2) - 1) < 1e-14 and abs(right / unit - 1) < 1e-14


def test_equal_entries_stay_equal():
    left, right = sides(pair(fmpq(1, 3), fmpq(1, 3)), size=1e-3)
    assert left.overlaps(right) and not left.contains(fmpq(1, 6))


def test_entries_that_no_double_tells_apart_are_perturbed_apart():
    left, right = sides(pair(fmpq(1, 3), fmpq(1, 3) + fmpq(1, 10**20)), size=1e-3)
    assert abs(left - right) > 1e-6


@pytest.mark.parametrize("drift", [0, 3e-14])
def test_rows_that_are_proportional_but_for_rounding_do_not_refute(drift):
    """A long calculation in doubles can leave an entry wrong by many times its last digit."""
    p, q = 0.6931471805599453, 0.7182818284590452
    cells = {(0, 0): p, (0, 1): q, (1, 0): 3 * p, (1, 1): 3 * q * (1 + drift)}
    network = pg.MarkovNetwork("A -- B", factors=[pg.Factor(["A", "B"], cells)])
    verdict = pg.check("A _|_ B", network, method="exact")
    assert (verdict.status, verdict.within_rounding) == ("unknown", True)


def test_a_refutation_on_rounded_floats_does_not_import_numpy():
    code = (
        "import math, sys, pgmsym as pg\n"
        "p, q = 1 / math.pi, 1 / math.e\n"
        "chain = pg.MarkovChain([[1 - p, p], [1 - q, q]], [0.5, 0.5])\n"
        "print(pg.check('X(0) _|_ X(1)', chain).status, 'numpy' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["refuted", "False"]
