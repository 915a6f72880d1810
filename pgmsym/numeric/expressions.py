"""Evaluate an expression on arrays. NaN stands for a value that is not defined."""

import math
from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np
from flint import fmpq
from numpy.typing import NDArray

from pgmsym.logic.terms import EXTREMES, RELATIONS, Apply, Term

Array = NDArray[np.float64]
Leaf = Callable[[Term], "Scaled"]
# A value, and the size of the terms that made it, to which its rounding error is proportional.
Scaled = tuple[Array, Array]


def _erf(x: Array) -> Array:
    return np.asarray(np.vectorize(math.erf, otypes=[np.float64])(x))


def _log(x: Array) -> Array:
    return np.log(np.where(x > 0, x, np.nan))


_FUNCTIONS: dict[str, Callable[..., Array]] = {
    "exp": np.exp,
    "log": _log,
    "sqrt": np.sqrt,
    "sigmoid": lambda x: np.exp(-np.logaddexp(0, -x)),
    "logit": lambda x: _log(x) - _log(1 - x),
    "abs": np.abs,
    "erf": _erf,
    "sin": np.sin,
    "cos": np.cos,
    "atan": np.arctan,
    "tanh": np.tanh,
    "pow": lambda x, y: np.where((x == 0) & (y < 0), np.nan, np.power(x, y)),
    "div": lambda x, y: x / np.where(y == 0, np.nan, y),
    "pi": lambda: np.asarray(np.pi),
}
NUDGE = 1e-7


def as_float(x: fmpq) -> float:
    if x.height_bits() < 1000:
        return int(x.p) / int(x.q)
    return int(x.p) / int(x.q) if abs(x) < 10**300 else np.inf if x > 0 else -np.inf


def exactly(x: Any) -> Scaled:
    value = np.asarray(x, dtype=np.float64)
    return value, np.abs(value)


def evaluate(expr: Term, leaf: Leaf) -> Scaled:
    """A sum is handed to `leaf` too. Call this where numpy's warnings are off."""
    if isinstance(expr, fmpq):
        return exactly(as_float(expr))
    if not isinstance(expr, Apply):
        return leaf(expr)
    op, operands = expr.op, expr.operands
    pairs = [evaluate(each, leaf) for each in operands]
    values, scales = [x for x, _ in pairs], [scale for _, scale in pairs]
    if op == "add":
        return reduce(np.add, values, np.zeros(())), reduce(np.add, scales, np.zeros(()))
    if op == "neg":
        return -values[0], scales[0]
    if op == "mul":  # A product with a zero factor is 0, even if another is undefined.
        zero = reduce(np.logical_or, [x == 0 for x in values], np.asarray(False))
        value, scale = (reduce(np.multiply, each, np.ones(())) for each in (values, scales))
        return np.where(zero, 0, value), np.where(zero & np.isnan(scale), 0, scale)
    if op in EXTREMES:
        return reduce(np.maximum if op == "max" else np.minimum, values), reduce(np.maximum, scales)
    if op in RELATIONS:  # Two sides that rounding alone parts are equal.
        gap = values[0] - values[1]
        signs = np.sign(gap) * (np.abs(gap) > 1e-14 * (scales[0] + scales[1]))
        return exactly(np.where(np.isnan(gap), np.nan, np.isin(signs, list(RELATIONS[op]))))
    if op == "root":
        roots = np.roots(np.array(values[:1:-1]))
        return exactly(roots[np.abs(roots - (values[0] + values[1]) / 2).argmin()].real)
    value = _FUNCTIONS[op](*values)
    scale = np.abs(value)
    for i, (x, size) in enumerate(pairs):  # How far an error in an operand moves the result.
        if not isinstance(operands[i], fmpq):
            nudged = _FUNCTIONS[op](*values[:i], x + NUDGE * size, *values[i + 1 :])
            scale = scale + np.nan_to_num(np.abs(nudged - value) / NUDGE, nan=0, posinf=0)
    return value, scale
