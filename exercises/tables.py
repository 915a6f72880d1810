"""The joint states of binary variables, and tables of weights and probabilities over them."""

from fractions import Fraction
from itertools import product
from typing import Any

from pgmsym import Joint

PAIRS = [(0, 0), (0, 1), (1, 0), (1, 1)]
TRIPLES = list(product((0, 1), repeat=3))

Weights = dict[tuple[int, ...], int]  # An unnormalized weight for each joint state.


def coin(chance: Any) -> list[Any]:
    """The row of a CPD in which a binary variable is 1 with this probability."""
    return [1 - chance, chance]


def normalized(names: str, weights: Weights) -> Joint:
    """The distribution that is proportional to the weights. Each letter names a variable."""
    total = sum(weights.values())
    return Joint(list(names), {cell: Fraction(w, total) for cell, w in weights.items()})


def weight_rows(weights: Weights) -> str:
    """The weights as a student would type them, with one joint state on each line."""
    return "\n".join(f"{' '.join(map(str, cell))}: {n}" for cell, n in sorted(weights.items()))
