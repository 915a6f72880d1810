"""Exact solutions of the provers' linear equations."""

from flint import fmpq

from pgmsym.provers.linear import nonnegative_solution, solve
from pgmsym.work import Work

COLUMNS = [{"x": 2}, {"y": 1}, {"y": 1, "z": 1}, {"x": 1}]


def test_the_earliest_columns_get_the_weights():
    assert solve(COLUMNS, {"x": 1, "y": 3, "z": 3}, Work(1000)) == {0: fmpq(1, 2), 2: 3}


def test_a_target_outside_the_span_has_no_solution():
    assert solve(COLUMNS, {"w": 1}, Work(1000)) is None


def test_a_solution_that_needs_a_negative_weight_is_not_a_nonnegative_one():
    assert solve(COLUMNS, {"z": 1}, Work(1000)) == {1: -1, 2: 1}
    assert nonnegative_solution(COLUMNS, {"z": 1}, [1] * 4, Work(1000)) is None
