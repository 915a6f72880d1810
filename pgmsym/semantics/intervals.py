"""Interval arithmetic, for one distribution whose entries are irrational, such as exp(0.37).

As polynomials in such entries its probabilities are far too long. So each becomes an atom of its
own, with a ball that holds its true value. That can show a sign, and never an equality.
"""

from __future__ import annotations

from collections.abc import Sequence

from flint import arb, ctx, fmpq

from pgmsym.errors import CertificateError, require
from pgmsym.logic.model import Block, Factor, FreeFactor
from pgmsym.logic.terms import Term
from pgmsym.semantics.algebra import POSITIVE, PRECISION, ZERO, Atom, Number
from pgmsym.semantics.evaluate import ExactEvaluator, Positions
from pgmsym.semantics.tables import Domains, Table


class _Positive:
    """A positive number in a ball. It is never false, and is never taken to equal another."""

    def __init__(self, ball: arb) -> None:
        self.ball = ball

    def __add__(self, other: _Positive | fmpq) -> _Positive:
        return _Positive(self.ball + (other if isinstance(other, fmpq) else other.ball))

    def __mul__(self, other: _Positive | fmpq) -> _Positive:
        return _Positive(self.ball * (other if isinstance(other, fmpq) else other.ball))

    def __rtruediv__(self, other: fmpq) -> _Positive:
        return _Positive(other / self.ball)

    __radd__, __rmul__ = __add__, __mul__


class _Balls(ExactEvaluator):
    def table(self, block: Block[Term], factor: Factor, domains: Domains) -> Table:
        table = super().table(block, factor, domains)
        return Table(table.scope, {cell: self._ball(x) for cell, x in table.cells.items()})

    def _ball(self, x: Number) -> _Positive | fmpq:
        if isinstance(x, fmpq):
            require(x > ZERO, "an entry is negative")
            return x
        ball = self.algebra.ball(x)
        if ball is None or not ball > 0:
            raise CertificateError("an entry is not shown to be positive")
        return _Positive(ball)


class IntervalEvaluator(ExactEvaluator):
    """Where something is free, or all is rational, it gives the same numbers as `exact` does."""

    def __init__(self, exact: ExactEvaluator) -> None:
        super().__init__(exact.model, exact.work, exact.positive, exact.entries)
        self.exact, self._balls = exact, _Balls(exact.model, exact.work)

    def _is_point(self, blocks: Sequence[Block[Term]]) -> bool:
        free = any(isinstance(factor, FreeFactor) for block in blocks for factor in block.factors)
        return not free and len(self.model.symbols) == len(self.model.values)

    def _named(self, key: object, x: _Positive | Number) -> Number:
        if not isinstance(x, _Positive):
            return x
        return self.algebra.atom(("ball", key), Atom(("ball",), POSITIVE, x.ball))

    def weights(self, keep: Sequence[str], fixed: Positions) -> tuple[Table, frozenset[int]]:
        key = (tuple(keep), frozenset(fixed.items()))
        if key not in self._weights:
            if not self._is_point(self.model.ancestral([*keep, *fixed])):
                return self.exact.weights(keep, fixed)
            with ctx.workprec(PRECISION):
                table, roots = self._balls.weights(keep, fixed)
            cells = {cell: self._named((key, cell), x) for cell, x in table.cells.items()}
            self._weights[key] = Table(table.scope, cells), roots
        return self._weights[key]

    def total(self, number: int) -> Number:
        if not self._is_point([self.model.blocks[number]]):
            return self.exact.total(number)
        with ctx.workprec(PRECISION):
            return self._named(number, self._balls.total(number))
