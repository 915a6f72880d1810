"""Stochastic maximum likelihood: the model's side of the gradient comes from persistent chains."""

from typing import Any

import numpy as np

from pgmsym.learning.design import Design
from pgmsym.learning.objectives import Assignments, Seen
from pgmsym.numeric.expressions import Array
from pgmsym.numeric.gibbs import Chains

RATE, DECAY = 0.05, 0.99


def ascend(
    design: Design,
    cases: Assignments,
    inputs: tuple[str, ...],
    weights: Array,
    pull: Any,
    steps: int,
    count: int,
    random: np.random.Generator,
) -> Array:
    """Each step is one sweep. The answer is the mean of the weights over the second half.

    Each weight's step is scaled by the size of its recent gradients, and by that of its feature.
    """
    given, seen = cases.on(inputs)[0], Seen(design, cases)
    each = -(-count // len(given.shares))  # Chains for each value of the inputs.
    known = {name: np.repeat(column, each) for name, column in given.columns.items()}
    shares = np.repeat(given.shares, each) / each
    chains = Chains(design.scopes, design.sizes, known, len(shares), random)
    largest = abs(design.matrix).max(axis=0).toarray().ravel()
    scale, squares, total = 1 / np.where(largest > 0, largest, 1), weights * 0, weights * 0
    for step in range(1, steps + 1):
        scores = design.scores(weights)
        chains.sweep([scores[table] for table in design.numbers])
        gap = seen.moments(scores)[1] - design.totals(chains.state, shares)
        slope = design.matrix.T @ gap - pull @ weights
        squares = DECAY * squares + (1 - DECAY) * slope**2
        rate = RATE / (1 + 10 * step / steps)
        weights = weights + rate * scale * slope / (np.sqrt(squares / (1 - DECAY**step)) + 1e-9)
        total += weights * (step > steps // 2)
    return total / (steps - steps // 2)
