"""Is there a maximum, and only one? Both turn on directions in the space of weights.

Along a *rising* direction each row of the data has the best score of any outcome, and some
outcome has less. Then the objective rises for ever. Along a *flat* one no probability changes.
"""

from collections.abc import Callable
from itertools import product
from typing import Any

import numpy as np
from scipy import sparse
from scipy.optimize import linprog

from pgmsym.errors import LimitError
from pgmsym.learning.objectives import Inference
from pgmsym.numeric.expressions import Array

SLACK = 1e-9
MOST_ROUNDS = 2_000
MOST_WEIGHTS = 3_000  # For a dense matrix with a row and a column for each.
Cuts = Callable[[Array], Any]  # The constraints that a direction breaks, as sparse rows, or None.


def rising(gain: Array, worse: Any, cuts: Cuts | None = None) -> Array | None:
    """A direction d with ``worse @ d <= 0`` and ``gain @ d > 0``, by linear programming."""
    if not (scale := np.abs(gain).max()) > SLACK:
        return None
    for _ in range(MOST_ROUNDS):
        bounds = {"A_ub": worse, "b_ub": np.zeros(worse.shape[0])} if worse.shape[0] else {}
        answer = linprog(-gain / scale, bounds=(-1, 1), **bounds)
        if answer.status:
            raise LimitError("a linear program was not solved")
        if -answer.fun < 1e-7:
            return None
        broken = cuts(answer.x) if cuts else None
        if broken is None:
            found: Array = answer.x
            return found
        worse = sparse.vstack([worse, broken], format="csr")
    raise LimitError(f"a linear program needed more than {MOST_ROUNDS:,} rounds")


def rising_likelihood(inference: Inference, means: Any, worse: Any) -> Array | None:
    """`means` has a row of the data's mean features for each case. `worse` has known constraints.

    The outcomes are too many to list, so max-product finds those that beat the data.
    """
    design, cases = inference.design, inference.cases

    def cuts(direction: Array) -> Any:
        scores, rows = design.matrix @ direction, []
        for part, numbers in inference.batches():
            count = len(cases.shares[part])
            best, outcome = inference.plan.best([scores[each] for each in numbers], count)
            columns = {**{v: column[part] for v, column in cases.columns.items()}, **outcome}
            beaten = np.flatnonzero(best - means[part] @ direction > 1e-6)
            rows.append((design.features(columns) - means[part])[beaten])
        broken = sparse.vstack(rows, format="csr")
        return broken if broken.shape[0] else None

    uniform = inference.moments(np.zeros(len(design.offset)))[1]
    return rising(means.T @ cases.shares - design.matrix.T @ uniform, worse, cuts)


def interactions(inference: Inference) -> Any:
    """For each case, the Möbius coefficients of each feature. All are 0 just for a constant."""
    design, keys = inference.design, dict[object, int]()
    total, rows, cells, signs = len(inference.cases.shares), [], [], []
    for part, numbers in inference.batches():
        cases = np.arange(total)[part]
        for scope, table in zip(inference.plan.scopes, numbers, strict=True):
            for cell in filter(any, np.ndindex(table.shape[:-1])):
                key = frozenset((v, i) for v, i in zip(scope, cell, strict=True) if i)
                row = keys.setdefault(key, len(keys)) * total + cases
                for lower in product(*({0, i} for i in cell)):
                    rows.append(row)
                    cells.append(np.broadcast_to(table[lower], row.shape))
                    signs.append(np.full(len(row), (-1.0) ** (lower.count(0) - cell.count(0))))
    if not rows:
        return sparse.csr_array((1, len(design.names)))
    places = np.concatenate(rows), np.concatenate(cells)
    shape = len(keys) * total, len(design.offset)
    return sparse.csr_array((np.concatenate(signs), places), shape) @ design.matrix


def flat(matrix: Any) -> Array:
    """Orthonormal rows that span the directions which the matrix sends to 0."""
    if matrix.shape[1] > MOST_WEIGHTS:
        raise LimitError(f"there are more than {MOST_WEIGHTS:,} weights")
    gram = (matrix.T @ matrix).toarray()
    norms = np.sqrt(np.where(gram.diagonal() > 0, gram.diagonal(), 1))
    values, vectors = np.linalg.eigh(gram / norms / norms[:, None])
    null = vectors[:, values < 1e-11 * max(values[-1], 1)] / norms[:, None]
    found: Array = np.linalg.qr(null)[0].T if null.size else null.T
    return found
