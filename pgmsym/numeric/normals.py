"""Linear Gaussian models on every draw at once. Here the draws are the first axis of a matrix."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from math import prod

import numpy as np
from flint import fmpq

from pgmsym.errors import LimitError
from pgmsym.logic.definitions import definition
from pgmsym.logic.formulas import Independence
from pgmsym.logic.model import NormalFactor
from pgmsym.logic.names import variable_of
from pgmsym.logic.terms import (
    Apply,
    Event,
    Intervened,
    Moment,
    Symbol,
    Term,
    Value,
    as_pairs,
    free_variables,
    parts_of,
    symbols_in,
)
from pgmsym.numeric.draws import Draws, require_room
from pgmsym.numeric.expressions import Array, Scaled, as_float, evaluate, exactly
from pgmsym.work import Work

Values = Mapping[str, Array]  # Of variables and their copies, one for each draw.
HALVINGS = 40
MOST_NODES = 20_000  # Of quadrature, in all the expectations of one batch.
SMALLEST = 1e-4  # Eigenvalue of a correlation matrix that is inverted. Below it, rounding tells.


def _matrix(draws: Draws, rows: Sequence[Sequence[Term]]) -> Array:
    entries = [[np.broadcast_to(draws.entry(x), draws.count) for x in row] for row in rows]
    shape = (len(rows), len(rows[0]), draws.count)
    return np.moveaxis(np.reshape(entries, shape), -1, 0)


def _least_eigenvalue(matrix: Array) -> Array:
    """Find the least eigenvalue of a covariance, scaled to a diagonal of ones where not 0."""
    sizes = np.sqrt(np.abs(np.diagonal(matrix, axis1=1, axis2=2)))
    sizes = np.where(sizes > 0, sizes, 1)
    scaled = matrix / (sizes[:, :, None] * sizes[:, None, :])
    least = np.linalg.eigvalsh(np.nan_to_num(scaled, posinf=0, neginf=0))[:, 0]
    return np.where(np.isfinite(scaled).all(axis=(1, 2)), least, -1)


def made_definite(draws: Draws) -> Draws:
    """Halve the symbols that stand only off a covariance's diagonal, until it is admissible."""
    normals = draws.model.normals.values()
    require_room(len(draws.model.states) ** 2, draws.count)

    def is_fine(normal: NormalFactor[Term]) -> np.typing.NDArray[np.bool_]:
        least = _least_eigenvalue(_matrix(draws, normal.covariance))
        return least > (SMALLEST if normal.definite or normal.is_precision else -1e-14)

    rows = [(i, row) for normal in normals for i, row in enumerate(normal.covariance)]
    off = {name for i, row in rows for x in row[:i] for name in symbols_in(x)}
    off -= {name for i, row in rows for name in symbols_in(row[i])}
    for turn in range(HALVINGS + 1):
        fine = np.logical_and.reduce([*map(is_fine, normals)])
        if not off or fine.all() or turn == HALVINGS:
            break
        halved = {name: draws.symbols[name] * np.where(fine, 1, 1 / 2) for name in off}
        draws = replace(draws, symbols={**draws.symbols, **halved})
    return replace(draws, admissible=draws.admissible & fine)


@dataclass(frozen=True)
class Normals:
    """The means and the covariances of a model's variables, when some of them are set."""

    draws: Draws
    do: Values = field(default_factory=dict)
    work: Work = field(default_factory=lambda: Work(MOST_NODES))

    def _moments(self, names: Sequence[str]) -> tuple[Array, Array]:
        """Solve x = weights x + intercepts + noise, among the ancestors of some variables."""
        draws, model = self.draws, self.draws.model
        blocks = model.ancestral(names)
        place = {v: i for i, v in enumerate(v for block in blocks for v in block.heads)}
        paths = np.tile(np.eye(len(place)), (draws.count, 1, 1))
        noise, means = np.zeros_like(paths), np.zeros(paths.shape[:2])
        for block in blocks:
            normal = model.normals[model.block_of[block.heads[0]]]
            heads, inputs = ([place[v] for v in each] for each in (block.heads, normal.inputs))
            own = _matrix(draws, normal.covariance)
            own = _inverse(own) if normal.is_precision else own
            noise[np.ix_(range(draws.count), heads, heads)] = own
            means[:, heads] = _matrix(draws, [normal.intercepts])[:, 0]
            paths[:, heads] += _matrix(draws, normal.coefficients) @ paths[:, inputs]
            for i, name in ((place[v], v) for v in block.heads if v in self.do):
                paths[:, i], means[:, i] = np.eye(len(place))[i], self.do[name]
                noise[:, i] = noise[:, :, i] = 0
        rows = paths[:, [place[v] for v in names]]
        return (rows @ means[..., None])[..., 0], rows @ noise @ rows.swapaxes(1, 2)

    def given(self, names: Sequence[str], known: Values) -> tuple[Array, Array, Array]:
        """Find the mean and the covariance given some values, and the variances before that."""
        mean, matrix = self._moments([*names, *known])
        count = len(names)
        own, between = matrix[:, :count, :count], matrix[:, :count, count:]
        before = np.diagonal(own, axis1=1, axis2=2)
        if not known:
            return mean, own, before
        gain = between @ _inverse(matrix[:, count:, count:])
        values = np.stack([np.broadcast_to(x, len(mean)) for x in known.values()], axis=1)
        shift = gain @ (values - mean[:, count:])[..., None]
        return mean[:, :count] + shift[..., 0], own - gain @ between.swapaxes(1, 2), before

    def dependence(self, claim: Independence) -> Array:
        """Find the largest partial covariance between the sides, over their standard deviations."""
        left, right = sorted(claim.left), sorted(claim.right)
        known = dict.fromkeys([*sorted(claim.given), *dict(claim.context)], np.zeros(()))
        _, matrix, before = self.given([*left, *right], known)
        sizes = np.sqrt(before[:, : len(left), None] * before[:, None, len(left) :])
        gaps = np.abs(matrix[:, : len(left), len(left) :]) / np.where(sizes > 0, sizes, 1)
        return np.asarray(gaps.max(axis=(1, 2)))

    def value(self, term: Term) -> Scaled:
        """Evaluate a term, with a random value for each variable that ranges in it."""
        random = np.random.default_rng([*self.draws.seed, 2])
        names = sorted(free_variables(term))
        return self._at(term, {name: random.standard_normal(self.draws.count) for name in names})

    def _at(self, term: Term, values: Values) -> Scaled:
        def fixed(pairs: Event) -> Values:
            return {
                variable_of(v): values[v] if s is None else np.asarray(as_float(fmpq(s)))
                for v, s in pairs
            }

        def leaf(part: Term) -> Scaled:
            match part:
                case Symbol(name):
                    return exactly(self.draws.symbols[name])
                case Value(name):
                    return exactly(values[name])
                case Intervened(body, do):
                    return replace(self, do={**self.do, **fixed(do)})._at(body, values)
                case Moment("E", (x,), condition) if (pairs := as_pairs(condition)) is not None:
                    return self._mean(x, fixed(pairs), values)
                case Moment("Var" | "Cov"):
                    return evaluate(definition(part), leaf)
            raise LimitError(f"numeric draws of normal variables cannot test {part}")

        return evaluate(term, leaf)

    def _mean(self, x: Term, known: Values, values: Values) -> Scaled:
        """Integrate by Gauss-Hermite quadrature, which is exact for a polynomial."""
        names = sorted(v for v in free_variables(x) if v == variable_of(v) and v not in known)
        if not names:
            return self._at(x, {**values, **known})
        mean, matrix, before = self.given(names, known)
        sizes, axes = np.linalg.eigh(np.nan_to_num(matrix, posinf=0, neginf=0))
        root = axes * np.sqrt(np.maximum(sizes, 0))[:, None, :]
        count = _degree(x) // 2 + 1
        self.work.spend(count ** len(names) if count < 100 else MOST_NODES + 1, "quadrature")
        nodes, weights = np.polynomial.hermite_e.hermegauss(count)
        total = scale = np.zeros(())
        for node in product(range(count), repeat=len(names)):
            at = dict(zip(names, (mean + root @ nodes[[*node]]).T, strict=True))
            value, size = self._at(x, {**values, **known, **at})
            weight = prod(weights[[*node]] / weights.sum())
            total, scale = total + weight * value, scale + weight * size
        # Conditioning loses digits in proportion to what the variances were before it.
        _, wide = self._at(
            x, {**values, **known, **dict(zip(names, np.sqrt(before).T, strict=True))}
        )
        return total, scale + np.nan_to_num(wide)


def _inverse(matrix: Array) -> Array:
    """Invert each covariance, or give NaN where it is nearly singular."""
    is_fine = (_least_eigenvalue(matrix) > SMALLEST)[:, None, None]
    inverse = np.linalg.inv(np.where(is_fine, matrix, np.eye(matrix.shape[1])))
    return np.where(is_fine, inverse, np.nan)


def _degree(term: Term) -> int:
    """Bound the degree of a polynomial in the variables."""
    match term:
        case Value():
            return 1
        case Apply("pow", (base, fmpq(q=1) as k)) if k >= 0:
            return int(k.p) * _degree(base)
        case Apply("mul", parts):
            return sum(map(_degree, parts))
        case Moment(kind, operands):
            return sum(map(_degree, operands)) * (2 if kind == "Var" else 1)
    degrees = [*map(_degree, parts_of(term))]
    if isinstance(term, Apply) and term.op not in ("add", "neg"):
        if any(map(free_variables, term.operands[term.op == "div" :])):
            raise LimitError("numeric draws of normal variables need moments of polynomials")
        return degrees[0] if term.op == "div" else 0
    return max(degrees, default=0)
