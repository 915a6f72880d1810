"""What is maximized, for each row of the data: a value and its gradient."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from pgmsym.learning.design import Columns, Design
from pgmsym.numeric.buckets import Buckets, Indices, fixed, log_sum
from pgmsym.numeric.expressions import Array


@dataclass(frozen=True)
class Assignments:
    """Distinct assignments to some variables, each with its share of the data."""

    columns: Columns
    shares: Array

    def on(self, names: tuple[str, ...]) -> tuple["Assignments", Indices]:
        """The distinct assignments to fewer variables, and which of those each case has."""
        if not names:
            return Assignments({}, np.ones(1)), np.zeros(len(self.shares), dtype=np.intp)
        table = np.array([self.columns[name] for name in names])
        distinct, which = np.unique(table, axis=1, return_inverse=True)
        columns = dict(zip(names, distinct, strict=True))
        shares = np.bincount(which.ravel(), self.shares).astype(float)
        return Assignments(columns, shares), which.ravel()


class Inference:
    """Exact sums over the variables that the cases leave open."""

    def __init__(self, design: Design, cases: Assignments) -> None:
        self.design, self.cases = design, cases
        unknown = {v: k for v, k in design.sizes.items() if v not in cases.columns}
        self.plan = Buckets(design.scopes, unknown)

    def batches(self) -> Iterator[tuple[slice, list[Any]]]:
        """Some of the cases, and for those each table's cell numbers."""
        for start in range(0, len(self.cases.shares), self.plan.batch):
            part = slice(start, start + self.plan.batch)
            known = {name: column[part] for name, column in self.cases.columns.items()}
            tables: Any = zip(self.design.numbers, self.design.scopes, strict=True)
            yield part, [fixed(table, scope, known) for table, scope in tables]

    def moments(self, scores: Array) -> tuple[float, Array]:
        """The mean over the cases of log Z, and of the probability of each cell."""
        total, cells, chances = 0.0, [], []
        for part, numbers in self.batches():
            shares = self.cases.shares[part]
            log_z, marginals = self.plan.marginals([scores[each] for each in numbers])
            total += float((log_z * shares).sum())
            for each, marginal in zip(numbers, marginals, strict=True):
                weighted = marginal * shares
                cells.append(np.broadcast_to(each, weighted.shape).ravel())
                chances.append(weighted.ravel())
        summed = np.bincount(np.concatenate(cells), np.concatenate(chances), len(scores))
        return total, summed.astype(float)


class Seen:
    """The data's own side of the likelihood. With hidden variables it needs inference too."""

    def __init__(self, design: Design, cases: Assignments) -> None:
        hidden = len(cases.columns) < len(design.sizes)
        self._inference = Inference(design, cases) if hidden else None
        self._totals = np.zeros(0) if hidden else design.totals(cases.columns, cases.shares)

    def moments(self, scores: Array) -> tuple[float, Array]:
        if self._inference:
            return self._inference.moments(scores)
        return float(scores @ self._totals), self._totals


class Flips:
    """Each case with one variable set to each of its states, as the change in its features."""

    def __init__(self, design: Design, cases: Assignments, outputs: tuple[str, ...]) -> None:
        self.design, self.blocks, changes, start = design, list[tuple[slice, Array]](), [], 0
        for name in outputs:
            own = [i for i, scope in enumerate(design.scopes) if name in scope]
            near, _ = cases.on(tuple(sorted({name}.union(*(design.scopes[i] for i in own)))))
            shape = design.sizes[name], len(near.shares)
            moved = {**near.columns, name: np.arange(shape[0])[:, None]}
            change = sparse.csr_array((shape[0] * shape[1], len(design.offset)))
            for i in own:
                for sign, at in ((1, moved), (-1, near.columns)):
                    cells = design.numbers[i][tuple(at[v] for v in design.scopes[i])]
                    places = np.arange(change.shape[0]), np.broadcast_to(cells, shape).ravel()
                    signs = np.full(change.shape[0], sign)
                    change += sparse.csr_array((signs, places), change.shape)
            changes.append(change)
            self.blocks.append((slice(start, start := start + change.shape[0]), near.shares))
        every = sparse.vstack(changes, format="csr")
        self.matrix, self.offset = every @ design.matrix, every @ design.offset

    def value(self, weights: Array) -> tuple[float, Array]:
        """The sum, over the variables, of log P(its state | all the others), and its gradient."""
        scores, total = self.matrix @ weights + self.offset, 0.0
        for rows, shares in self.blocks:
            block = scores[rows].reshape(-1, len(shares))
            log_z = log_sum(block)
            total -= float(log_z @ shares)
            scores[rows] = (np.exp(block - log_z) * shares).ravel()
        return total, -(self.matrix.T @ scores)
