"""Probabilities of one distribution whose entries are irrational, such as exp(0.37).

As polynomials in such entries they are far too long. So each becomes an atom of its own, with a
ball that holds its true value. That can show a sign, and never an equality.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from flint import arb, ctx, fmpq

from pgmsym.kernel.algebra import POSITIVE, PRECISION, Atom, Number
from pgmsym.kernel.law import Evidence, Law
from pgmsym.kernel.model import Block, Factor, Free
from pgmsym.kernel.tables import Domains, Table
from pgmsym.kernel.work import require


class _Positive:
    """A positive number in a ball. It is never false, and is never taken to equal another."""

    def __init__(self, ball: arb) -> None:
        self.ball = ball

    def __add__(self, other: Any) -> _Positive:
        return _Positive(self.ball + getattr(other, "ball", other))

    def __mul__(self, other: Any) -> _Positive:
        return _Positive(self.ball * getattr(other, "ball", other))

    def __rtruediv__(self, other: fmpq) -> _Positive:
        return _Positive(other / self.ball)

    __radd__, __rmul__ = __add__, __mul__


class _Balls(Law):
    def table(self, block: Block, factor: Factor, domains: Domains) -> Table:
        table = super().table(block, factor, domains)
        return Table(table.scope, {cell: self._ball(x) for cell, x in table.cells.items()})

    def _ball(self, x: Number) -> Any:
        if isinstance(x, fmpq):
            require(x > 0, "an entry is negative")
            return x
        ball = self.algebra.ball(x)
        require(ball is not None and ball > 0, "an entry is not shown to be positive")
        return _Positive(ball)


class Enclosed(Law):
    """Where something is free, or all is rational, it gives the same numbers as any `Law`."""

    def __init__(self, law: Law) -> None:
        vars(self).update(vars(law), _weights={}, _totals={}, enclosed=self)
        self._exact, self._balls = law, _Balls(law.model, law.work)

    def _is_point(self, blocks: Sequence[Block]) -> bool:
        free = any(isinstance(factor, Free) for block in blocks for factor in block.factors)
        return not free and len(self.model.symbols) == len(self.model.values)

    def _named(self, key: object, x: Any) -> Number:
        if isinstance(x, fmpq):
            return x
        return self.algebra.atom(("ball", key), Atom(("ball",), POSITIVE, x.ball))

    def weights(self, keep: Sequence[str], evidence: Evidence) -> tuple[Table, frozenset[int]]:
        key = (tuple(keep), frozenset(evidence.items()))
        if key not in self._weights:
            if not self._is_point(self.model.ancestral([*keep, *evidence])):
                return self._exact.weights(keep, evidence)
            with ctx.workprec(PRECISION):
                table, roots = self._balls.weights(keep, evidence)
            cells = {cell: self._named((key, cell), x) for cell, x in table.cells.items()}
            self._weights[key] = Table(table.scope, cells), roots
        return self._weights[key]

    def total(self, number: int) -> Number:
        if not self._is_point([self.model.blocks[number]]):
            return self._exact.total(number)
        with ctx.workprec(PRECISION):
            return self._named(number, self._balls.total(number))


def enclosed(law: Law) -> Law:
    """One for each law, so that what it has worked out is kept."""
    if law.enclosed is None:
        law.enclosed = Enclosed(law)
    return law.enclosed
