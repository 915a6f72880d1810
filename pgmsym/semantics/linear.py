"""Exact linear equations."""

from collections.abc import Mapping, Sequence
from typing import Any

from flint import fmpq, fmpq_mat

from pgmsym.work import Work

Vector = Mapping[Any, Any]  # Whole or rational coefficients, by any key.


def solve(columns: Sequence[Vector], target: Vector, work: Work) -> dict[int, fmpq] | None:
    """Weights of any sign, on the earliest columns that will do."""
    keys = list(dict.fromkeys(key for vector in (*columns, target) for key in vector))
    if not keys:
        return {}
    work.spend(len(keys) * (1 + len(columns)) // 2, "solving linear equations")
    matrix = fmpq_mat([[vector.get(key, 0) for vector in (*columns, target)] for key in keys])
    reduced, rank = matrix.rref()
    weights = {}
    for row in reduced.tolist()[:rank]:
        pivot = next(j for j, c in enumerate(row) if c)
        if pivot == len(columns):
            return None
        if row[-1]:
            weights[pivot] = row[-1]
    return weights
