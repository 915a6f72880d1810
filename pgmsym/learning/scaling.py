"""Features such as X and X**2 on years are nearly parallel, and floating point cannot climb them.

So such a model is fitted in other coordinates, in which its features are orthogonal and of size 1.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy import sparse

from pgmsym.learning.design import Design
from pgmsym.numeric.expressions import Array

PLAIN = 10  # Features within this factor of 1 are left as they are, and stay sparse.
MOST_DENSE = 5_000_000  # Past this many numbers, each feature is only divided by its size.


@dataclass(frozen=True)
class Scaled:
    design: Design  # In the new coordinates.
    basis: Any  # The weights are basis @ coordinates.
    shift: Array  # What was taken off each feature, in every outcome alike.
    pull: Any  # The gradient of the prior's penalty is pull @ coordinates.


def scaled(design: Design, pull: float) -> Scaled:
    """`pull` is the prior's precision, for each row of the data."""
    matrix, count = design.matrix, len(design.names)
    basis, shift = sparse.csr_array(sparse.identity(count)), np.zeros(count)
    sizes = np.abs(matrix.data[matrix.data != 0])
    if len(sizes) and not 1 / PLAIN <= sizes.min() <= sizes.max() <= PLAIN:
        firsts = [table.flat[0] for table in design.numbers]
        shift = np.asarray(matrix[firsts].sum(axis=0)).ravel()
        matrix = matrix - matrix[np.repeat(firsts, [table.size for table in design.numbers])]
        largest = np.maximum(abs(matrix).max(axis=0).toarray().ravel(), pull**0.5)
        basis = sparse.csr_array(sparse.diags(1 / np.where(largest > 0, largest, 1)))
        matrix = matrix @ basis
        if (matrix.shape[0] + count) * count <= MOST_DENSE:
            matrix, turn = _orthogonal(matrix.toarray(), pull**0.5 * basis.toarray())
            basis = basis @ turn
    new = replace(design, matrix=sparse.csr_array(matrix))
    return Scaled(new, basis, shift, pull * (basis.T @ basis))


def _orthogonal(features: Array, prior: Array) -> tuple[Array, Array]:
    """New features, and the matrix that gives them. Those that are only rounding become 0."""
    left, values, right = np.linalg.svd(np.vstack([features, prior]), full_matrices=False)
    kept = values > 1e-13 * values[0]
    sizes = np.abs(left).max(axis=0)
    return left[: len(features)] / sizes * kept, right.T / np.where(kept, values * sizes, 1)
