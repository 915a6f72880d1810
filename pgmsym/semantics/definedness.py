"""Evaluate an expression, and record where that value can be trusted.

A claim is read wherever it is defined, and a product with a zero factor is 0 even if another
factor is undefined. So p * (1/p) is 0 at p = 0, though the algebra cancels it to 1. An `Evaluation`
lists the divisors that a zero may shield in this way, for a rule to answer for.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import product
from math import prod
from typing import cast

from flint import fmpq

from pgmsym.errors import require
from pgmsym.logic.model import States
from pgmsym.logic.names import variable_of
from pgmsym.logic.terms import EXTREMES, RELATIONS, Apply, Extreme, Sum, Term
from pgmsym.semantics import functions
from pgmsym.semantics.algebra import (
    NONNEGATIVE,
    NONZERO,
    ONE,
    POSITIVE,
    ZERO,
    Algebra,
    Number,
    Signs,
)


@dataclass(frozen=True)
class Context:
    cell: Mapping[str, int]  # The states of the variables that range.
    shielded: bool = False  # Is this inside a product, beside something that may be 0?
    in_function: bool = False


@dataclass
class Evaluation:
    """One evaluation. None stands for a value that is defined nowhere."""

    algebra: Algebra
    states: States
    leaf: Callable[[Term, Context, "Evaluation"], Number | None]
    strict: bool = False  # An entry has no convention about zero factors.
    # If each of these has one of its signs, the expression is defined.
    conditions: list[tuple[Number, Signs]] = field(default_factory=list)
    # Wherever the expression is defined, none of these is 0.
    divisors: list[Number] = field(default_factory=list)
    # Divisors that may vanish beside a zero factor.
    shielded: list[Number] = field(default_factory=list)
    # The same, for the denominators of conditional probabilities, which stay bounded.
    bounded: list[Number] = field(default_factory=list)
    zero_or_undefined: bool = False

    def is_defined(self, nonzero: Iterable[Number] = ()) -> bool:
        """Is the expression defined at every admissible value?"""
        met = (self.algebra.signs(x, nonzero) <= signs for x, signs in self.conditions)
        return not self.zero_or_undefined and all(met)

    def value(self, term: Term, context: Context) -> Number | None:
        if isinstance(term, fmpq):
            return term
        found = self._value(term, context)
        return ZERO if found and self.vanishes(found) else found

    def vanishes(self, x: Number) -> bool:
        """Say whether a number is 0. A strict evaluation takes no notice of what is assumed."""
        return not x if self.strict else self.algebra.vanishes(x)

    def _value(self, term: Term, context: Context) -> Number | None:
        size = len(term.operands) if isinstance(term, Apply) else 1
        self.algebra.work.spend(1 + size, "evaluating an expression")
        if isinstance(term, Sum | Extreme):
            return self._over_states(term, context)
        if not isinstance(term, Apply):
            return self.leaf(term, context, self)
        op, operands = term.op, term.operands
        if op == "mul":
            return self._product(operands, context)
        if op not in ("add", "neg", "div"):
            context = Context(context.cell, context.shielded, in_function=True)
        before = len(self.shielded) + len(self.bounded)
        values = [self.value(operand, context) for operand in operands]
        defined = [x for x in values if x is not None]
        if len(defined) < len(values):
            return None
        # A divisor with a shielded divisor inside it may differ from what the algebra made of it.
        exact = before == len(self.shielded) + len(self.bounded)
        return self._apply(op, defined, context, exact)

    def _over_states(self, term: Sum | Extreme, context: Context) -> Number | None:
        sizes = [len(self.states.get(variable_of(v), ())) for v in term.over]
        require(all(sizes), "a sum runs over an unknown variable")
        self.algebra.work.spend(prod(sizes), "a sum")
        op = term.op if isinstance(term, Extreme) else "add"
        inner = replace(context, in_function=context.in_function or op != "add")
        cells = (dict(zip(term.over, c, strict=True)) for c in product(*map(range, sizes)))
        values = [self.value(term.body, replace(inner, cell={**context.cell, **c})) for c in cells]
        defined = [x for x in values if x is not None]
        return self._apply(op, defined, context, True) if len(defined) == len(values) else None

    def _total(self, values: list[Number]) -> Number:
        longest = max((x.height_bits() for x in values if isinstance(x, fmpq)), default=0)
        self.algebra.work.spend(len(values) * (longest // 256), "adding numbers")
        return sum(values, ZERO)

    def _product(self, operands: tuple[Term, ...], context: Context) -> Number | None:
        may_vanish = sum(not (isinstance(each, fmpq) and each) for each in operands)
        if may_vanish > 1 and not self.strict:
            context = Context(context.cell, True, context.in_function)
        values = [self.value(operand, context) for operand in operands]
        defined = [x for x in values if x is not None]
        bits = sum(x.height_bits() for x in defined if isinstance(x, fmpq))
        self.algebra.work.spend(bits // 16, "multiplying numbers")
        if len(defined) == len(values):
            return prod(defined, start=ONE)
        if self.strict or all(0 not in self.algebra.signs(x) for x in defined):
            return None
        self.zero_or_undefined |= all(defined)
        return ZERO

    def _inverse(self, x: Number, context: Context, exact: bool) -> Number | None:
        if not x:
            return None
        if not isinstance(x, fmpq):
            self.conditions.append((x, NONZERO))
            if context.shielded:
                self.shielded.append(x)
            elif exact:
                self.divisors.append(x)
        return ONE / x

    def _within(self, x: Number, signs: Signs) -> bool:
        """Note that x must have one of these signs, and say whether it can."""
        possible = not signs.isdisjoint(self.algebra.signs(x))
        if possible:
            self.conditions.append((x, signs))
        return possible

    def _apply(self, op: str, values: list[Number], context: Context, exact: bool) -> Number | None:
        algebra = self.algebra
        match op, values:
            case "add", _:
                return self._total(values)
            case "neg", [x]:
                return -x
            case "div", [x, y]:
                bits = sum(each.height_bits() for each in values if isinstance(each, fmpq))
                algebra.work.spend(bits // 256, "dividing numbers")
                inverse = self._inverse(y, context, exact)
                return None if inverse is None else x * inverse
            case "pow", [x, y]:
                return self._power(x, y, context, exact)
            case "sqrt", [x]:
                return self._power(x, fmpq(1, 2), context, exact)
            case "exp", [x]:
                return functions.exp(algebra, x)
            case "sigmoid", [x]:
                return ONE / (ONE + functions.exp(algebra, -x))
            case "log", [x]:
                return functions.log(algebra, x) if self._within(x, POSITIVE) else None
            case "logit", [x]:
                if self._within(x, POSITIVE) and self._within(ONE - x, POSITIVE):
                    return functions.log(algebra, x / (ONE - x))
                return None
            case "abs", [x]:
                return functions.absolute(algebra, x)
            case "root", [fmpq() as low, fmpq() as high, *coefficients]:
                return functions.algebraic(algebra, low, high, cast("list[fmpq]", coefficients))
            case _, [x, y] if op in RELATIONS:
                return functions.indicator(algebra, op, x - y)
            case _ if op in EXTREMES:
                sign = ONE if op == "max" else -ONE
                return functions.largest(algebra, [x * sign for x in values]) * sign
            case _, [x] if not x:
                return ONE if op == "cos" else ZERO  # The other functions are odd.
        return functions.opaque(algebra, op, *values)

    def _power(self, x: Number, y: Number, context: Context, exact: bool) -> Number | None:
        algebra = self.algebra
        if not isinstance(y, fmpq):
            if algebra.signs(x) == POSITIVE:
                return functions.exp(algebra, y * functions.log(algebra, x))
            self.conditions.append((x, POSITIVE))
            return functions.opaque(algebra, "pow", x, y)
        base = x if y >= 0 else self._inverse(x, context, exact)
        if base is None or (y.q > 1 and not self._within(base, NONNEGATIVE)):
            return None
        if y.q > 1:
            base = functions.root(algebra, base, int(y.q))
        return functions.power(algebra, base, abs(int(y.p)))
