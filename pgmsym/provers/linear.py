"""Exact solutions of linear equations. Floats only suggest which columns to use."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

from flint import fmpq, fmpq_mat

from pgmsym.work import Work

Vector = Mapping[Any, Any]  # Whole or rational coefficients, by any key.
PIVOTS = 4  # Of the simplex method, for each row.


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


def nonnegative_solution(
    columns: Sequence[Vector], target: Vector, costs: Sequence[float], work: Work
) -> dict[int, fmpq] | None:
    """Positive weights on some of the columns that add up to the target, at the least cost."""
    index: dict[Hashable, int] = {}
    cells = [
        (index.setdefault(key, len(index)), j, c)
        for j, v in enumerate(columns)
        for key, c in v.items()
    ]
    if not target or not target.keys() <= index.keys():
        return None if target else {}
    work.spend(len(cells) + len(index) * len(columns) // 64, "a linear program")
    rows, numbers, values = zip(*cells, strict=True)
    try:
        floats = [float(c) for c in values]
        wanted = [float(target.get(key, 0)) for key in index]
    except OverflowError:
        return None
    scale = max(map(abs, wanted)) or 1
    terms = list(zip(rows, numbers, floats, strict=True))
    if (found := cheapest(costs, terms, [x / scale for x in wanted])) is None:
        return None
    chosen = [j for j, weight in enumerate(found) if weight > 1e-11]
    weights = solve([columns[j] for j in chosen], target, work)
    if weights is None or any(weight < 0 for weight in weights.values()):
        return None
    return {chosen[j]: weight for j, weight in weights.items()}


def cheapest(
    costs: Sequence[float], terms: Sequence[tuple[int, int, float]], wanted: Sequence[float]
) -> Sequence[float] | None:
    """Minimize the cost of x >= 0 with A x = wanted. Each term is a row, a column and its entry.

    This is the one call to HiGHS. The book's pages put their own function here.
    """
    from scipy.optimize import linprog
    from scipy.sparse import csc_array

    rows, columns, values = zip(*terms, strict=True)
    matrix = csc_array((values, (rows, columns)), shape=(len(wanted), len(costs)))
    most = 500 + PIVOTS * len(wanted)  # So the work is bounded by the size, as it was charged.
    result = linprog(costs, A_eq=matrix, b_eq=wanted, method="highs-ds", options={"maxiter": most})
    return list(result.x) if result.status == 0 else None
