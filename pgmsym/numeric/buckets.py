"""Sums, maxima and samples of a product of tables, in logarithms, for a batch of cases at once.

A table has an axis for each variable of its scope, and a last one for the batch, which may be 1.
"""

from collections.abc import Callable, Mapping, Sequence
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pgmsym.elimination import eliminate
from pgmsym.errors import LimitError
from pgmsym.numeric.expressions import Array
from pgmsym.work import Work

Scope = tuple[str, ...]
Indices = NDArray[np.intp]
MOST_CELLS = 2**25  # In all the buckets of one pass together.


class _Numbered(NamedTuple):
    scope: Scope
    numbers: list[int]  # That of one table. A variable that is in no table has none.


class Buckets:
    """The plan of variable elimination, which depends only on the scopes.

    A bucket is a scope, with its own variable first, and the numbers of the tables that it holds.
    Its sum is a further table, with the next number. The last bucket has no variable.
    """

    def __init__(self, scopes: Sequence[Scope], sizes: Mapping[str, int]) -> None:
        """A variable that has no size here is known, and each table will come `fixed` at it."""
        self.scopes = [tuple(v for v in scope if v in sizes) for scope in scopes]
        self.sizes = sizes
        self.buckets: list[tuple[Scope, list[int]]] = []
        self._all_scopes = list(self.scopes)  # Those of the tables, and then those of the sums.

        def message(name: str, bucket: list[_Numbered]) -> _Numbered:
            rest = tuple(sorted({v for each in bucket for v in each.scope} - {name}))
            self.buckets.append(((name, *rest), [i for each in bucket for i in each.numbers]))
            self._all_scopes.append(rest)
            return _Numbered(rest, [len(self._all_scopes) - 1])

        tables = [_Numbered(scope, [i]) for i, scope in enumerate(self.scopes)]
        tables += [_Numbered((name,), []) for name in sizes]
        left = eliminate(tables, (), sizes.__getitem__, Work(10**7), message)
        self.buckets.append(((), [i for each in left for i in each.numbers]))
        self.cells = sum(prod(sizes[v] for v in scope) for scope, _ in self.buckets)
        if self.cells > MOST_CELLS:
            raise LimitError(f"exact inference would need about 2**{self.cells.bit_length()} cells")

    @property
    def batch(self) -> int:
        """The most cases that one pass should take."""
        return MOST_CELLS // self.cells

    def _forward(self, tables: Sequence[Array], fold: Callable[[Array], Array]) -> list[Array]:
        joined, sent = [], list(tables)
        for scope, held in self.buckets:
            total = np.zeros((*(self.sizes[v] for v in scope), 1))
            for i in held:
                total = total + aligned(sent[i], self._all_scopes[i], scope)
            joined.append(total)
            sent.append(fold(total) if scope else total)
        return joined

    def marginals(self, tables: Sequence[Array]) -> tuple[Array, list[Array]]:
        """log Z, and the distribution of each table's scope."""
        joined = self._forward(tables, log_sum)
        found = {len(self._all_scopes): np.ones_like(joined[-1])}
        for k in reversed(range(len(joined))):
            (scope, held), belief = self.buckets[k], found.pop(len(tables) + k)
            if scope:
                belief = np.exp(joined[k] - log_sum(joined[k])) * belief
            found |= {i: _summed(belief, scope, self._all_scopes[i]) for i in held}
        return joined[-1], [found[i] for i in range(len(tables))]

    def best(self, tables: Sequence[Array], count: int) -> tuple[Array, dict[str, Indices]]:
        """The largest sum of the tables, and an assignment that has it."""
        joined = self._forward(tables, lambda x: x.max(axis=0))
        return joined[-1], self._backward(joined, count, lambda x: x.argmax(axis=0))

    def sample(
        self, tables: Sequence[Array], count: int, random: np.random.Generator
    ) -> dict[str, Indices]:
        return self._backward(self._forward(tables, log_sum), count, lambda x: choose(x, random))

    def _backward(
        self, joined: list[Array], count: int, pick: Callable[[Array], Indices]
    ) -> dict[str, Indices]:
        chosen: dict[str, Indices] = {}
        for (scope, _), total in zip(self.buckets[-2::-1], joined[-2::-1], strict=True):
            cases = np.arange(count) % total.shape[-1]
            place: Any = (slice(None), *(chosen[v] for v in scope[1:]), cases)
            chosen[scope[0]] = pick(total[place])
        return chosen


def log_sum(x: Array) -> Array:
    """Over the first axis."""
    found: Array = np.logaddexp.reduce(x, axis=0)
    return found


def choose(scores: Array, random: np.random.Generator) -> Indices:
    """For each case, a state with a chance in proportion to exp(score), by Gumbel's trick."""
    found: Indices = (scores + random.gumbel(size=scores.shape)).argmax(axis=0)
    return found


def fixed(table: Array, scope: Scope, known: Mapping[str, Indices]) -> Array:
    """A table with no batch becomes one on the variables that are not known, for each case."""
    places = [i for i, v in enumerate(scope) if v in known]
    if not places:
        return table[..., None]
    moved = np.moveaxis(table, places, range(len(places)))
    return np.moveaxis(moved[tuple(known[scope[i]] for i in places)], 0, -1)


def aligned(table: Array, scope: Scope, wider: Sequence[str]) -> Array:
    """The table, with an axis for each variable of a larger scope."""
    own = [scope.index(v) for v in wider if v in scope]
    missing = tuple(i for i, v in enumerate(wider) if v not in scope)
    return np.expand_dims(table.transpose(*own, len(own)), missing)


def _summed(belief: Array, scope: Scope, keep: Scope) -> Array:
    left = [v for v in scope if v in keep]
    summed: Array = belief.sum(axis=tuple(i for i, v in enumerate(scope) if v not in keep))
    return summed.transpose(*map(left.index, keep), len(keep))
