"""Entries as quotients of polynomials. flint cancels and factors those far faster than sympy."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import prod

from flint import fmpq

from pgmsym.errors import LimitError
from pgmsym.models.core.entries import Entry
from pgmsym.models.core.inference import to_sympy, too_large
from pgmsym.semantics.algebra import ANY, ONE, ZERO, Algebra, Atom, Number
from pgmsym.semantics.functions import power
from pgmsym.work import Work

WORK = 30_000_000
MOST_TERMS = 20_000


class Quotients:
    """Whatever is not a sum, a product or a whole power is an atom. So exp(2) and exp(1) are
    unrelated here, and a number that is not 0 here may be 0 once it is written."""

    def __init__(self) -> None:
        self.algebra = Algebra(Work(WORK))

    def read(self, x: Entry) -> Number:
        if x.is_Rational:
            return fmpq(int(x.p), int(x.q))
        if x.is_Add:
            return sum(map(self.read, x.args), ZERO)
        if x.is_Mul:
            return prod(map(self.read, x.args), start=ONE)
        if x.is_Pow and x.exp.is_Integer:
            return power(self.algebra, self.read(x.base), int(x.exp))
        return self.algebra.atom(x, Atom(("sympy", x), ANY, None))

    def write(self, x: Number) -> Entry:
        """In lowest terms, and in factors if it is short."""
        if sum(map(len, self.algebra.split(x))) > MOST_TERMS:
            raise LimitError("the expression is too long")
        return to_sympy(x, None)


@contextmanager
def quotients(what: str) -> Iterator[Quotients]:
    advice = "Give some symbols values, with .subs."
    with too_large(f"{what} is too large to work out exactly. {advice}"):
        yield Quotients()
