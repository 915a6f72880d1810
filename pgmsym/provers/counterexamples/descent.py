"""Find floating-point solutions of polynomial equations and inequalities, from many starts at once.

This is Levenberg and Marquardt's method, on how far each constraint is from being met.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from flint import fmpq_mpoly
from numpy.typing import NDArray

from pgmsym.numeric.expressions import Array, as_float
from pgmsym.semantics.algebra import Signs
from pgmsym.work import Work

SOLVED = 1e-10  # The residual of a point that meets every constraint.


@dataclass(frozen=True)
class Condition:
    """The quotient of two polynomials must have one of some signs."""

    top: fmpq_mpoly
    bottom: fmpq_mpoly
    signs: Signs


@dataclass
class Descent:
    """Conditions on some of a ring's variables, each of which is a column of a point."""

    conditions: Sequence[Condition]
    unknowns: Sequence[int]
    floors: Array  # The least value of each unknown.
    work: Work

    @cached_property
    def _terms(self) -> tuple[NDArray[np.intp], NDArray[np.intp], Array]:
        """Each term's polynomial, its unknowns as often as their powers, and its coefficient."""
        column = {atom: i for i, atom in enumerate(self.unknowns)}
        polynomials = [f for each in self.conditions for f in (each.top, each.bottom)]
        self.work.spend(sum(map(len, polynomials)) * (1 + len(column) // 16), "solving equations")
        terms = [
            (number, [column[i] for i, k in enumerate(powers) if k for _ in range(k)], as_float(c))
            for number, f in enumerate(polynomials)
            for powers, c in f.terms()
        ]
        width = max(1, *(len(own) for _, own, _ in terms))
        padded = [own + [len(column)] * (width - len(own)) for _, own, _ in terms]
        return np.array([t[0] for t in terms]), np.array(padded), np.array([t[2] for t in terms])

    def values(self, points: Array) -> tuple[Array, Array]:
        """Evaluate each condition and its gradient, at each point."""
        (owners, factors, coefficients), (count, size) = self._terms, points.shape
        rows = 2 * len(self.conditions)
        self.work.spend(
            40 + count * (factors.size + rows * size**2 // 16) // 100, "solving equations"
        )
        each = np.hstack([points, np.ones((count, 1))])[:, factors]
        before, after = np.ones_like(each), np.ones_like(each)
        for k in range(1, each.shape[2]):
            before[:, :, k] = before[:, :, k - 1] * each[:, :, k - 1]
            after[:, :, -k - 1] = after[:, :, -k] * each[:, :, -k]
        places = owners + rows * np.arange(count)[:, None]
        whole = (after[:, :, 0] * each[:, :, 0] * coefficients).ravel()
        f = np.bincount(places.ravel(), whole, count * rows).reshape(count, rows)
        partial = (before * after * coefficients[:, None]).ravel()
        cells = (places[:, :, None] * (size + 1) + factors).ravel()
        slope = np.bincount(cells, partial, count * rows * (size + 1)).reshape(count, rows, -1)
        under = np.where(np.abs(f[:, 1::2]) < 1e-12, 1e-12, f[:, 1::2])
        value = f[:, ::2] / under
        return value, ((slope[:, ::2] - value[..., None] * slope[:, 1::2]) / under[..., None])[
            ..., :-1
        ]

    @cached_property
    def _kinds(self) -> tuple[NDArray[np.bool_], ...]:
        signs = [each.signs for each in self.conditions]
        return tuple(np.array([sign in own for own in signs]) for sign in (-1, 0, 1))

    def _residuals(self, points: Array, margin: float, slack: float) -> tuple[Array, Array]:
        (value, slope), (negative, zero, positive) = self.values(points), self._kinds
        side = np.where(negative & positive, np.where(value < 0, -1, 1), positive * 1 - negative)
        wanted = np.where(zero, slack, margin) * side
        is_unmet = (side == 0) | (side * (value - wanted) < 0)
        return np.where(is_unmet, value - wanted, 0), slope * is_unmet[..., None]

    def solutions(self, points: Array, margin: float, slack: float, steps: int) -> Array:
        """Descend from each point. A strict inequality needs a margin, and a weak one slack."""
        damping, eye = np.full(len(points), 0.01), np.eye(points.shape[1])
        with np.errstate(all="ignore"):
            residual, slope = self._residuals(points, margin, slack)
            for _ in range(steps):
                cost = (residual**2).sum(axis=1)
                if (cost < SOLVED**2).sum() * 4 >= len(points) or damping.min() > 1e3:
                    break
                pull = np.einsum("brn,br->bn", slope, residual)
                is_free = (points > self.floors) | (pull < 0)
                own = slope * is_free[:, None, :]
                matrix = np.nan_to_num(own.transpose(0, 2, 1) @ own) + damping[:, None, None] * eye
                try:
                    move = np.linalg.solve(matrix, (pull * is_free)[..., None])[..., 0]
                except np.linalg.LinAlgError:
                    break
                moved = np.maximum(points - move, self.floors)
                new, new_slope = self._residuals(moved, margin, slack)
                better = (new**2).sum(axis=1) < cost * (1 - 1e-3)
                points = np.where(better[:, None], moved, points)
                residual = np.where(better[:, None], new, residual)
                slope = np.where(better[:, None, None], new_slope, slope)
                damping = np.clip(np.where(better, damping / 8, damping * 12), 1e-12, 1e6)
        return np.asarray(points[np.abs(residual).max(axis=1) < 1e3 * SOLVED])

    def pivots(self, point: Array, chosen: Sequence[int], order: Sequence[int]) -> list[int]:
        """Pick unknowns, early in an order, that some of the conditions can be solved for."""
        matrix, found = self.values(point[None])[1][0][list(chosen)], []
        for j in order if chosen else ():
            if (size := np.linalg.norm(own := matrix[:, j])) > 1e-5:
                found.append(j)
                matrix = matrix - np.outer(own, own @ matrix) / size**2
        return found
