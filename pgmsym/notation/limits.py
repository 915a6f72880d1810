"""Refuse an expression that is too deep, or whose numbers are too large to work out."""

from math import prod

from flint import fmpq

from pgmsym.errors import InputError
from pgmsym.logic.definitions import MOST_UNFOLDED, unfolded_size
from pgmsym.logic.terms import Apply, Defined, Term, parts_of
from pgmsym.notation.numbers import MAX_BITS, MAX_EXPONENT

MAX_DEPTH = 60
MAX_PARTS = 500  # Of a claim with connectives.


def within_limits(term: Term) -> Term:
    """Give the term back, or raise `InputError`."""
    _constant(term, 1)
    return term


def _constant(x: Term, depth: int) -> fmpq | None:
    """Work out plain arithmetic, only to refuse what is too large."""
    if not isinstance(x, Apply) and not parts_of(x):
        return x if isinstance(x, fmpq) else None
    if depth > MAX_DEPTH:
        raise InputError(f"The expression is nested more than {MAX_DEPTH} deep.")
    known = [_constant(each, depth + 1) for each in parts_of(x)]
    if isinstance(x, Defined) and unfolded_size(x) > MOST_UNFOLDED:
        raise InputError(f"{str(x)[:80]} would have over {MOST_UNFOLDED:,} parts when written out.")
    if not isinstance(x, Apply):
        return None
    if x.op == "pow" and known[1] is not None and abs(known[1]) > MAX_EXPONENT:
        raise InputError(f"In {str(x)[:80]}, the exponent is above the limit of {MAX_EXPONENT:,}.")
    values = [value for value in known if value is not None]
    size = sum(value.height_bits() for value in values)
    if x.op == "pow" and len(values) == 2:
        size = values[0].height_bits() * int(abs(values[1]).floor())
    if size > 2 * MAX_BITS:
        raise InputError(f"The number {str(x)[:80]} has too many digits.")
    match x.op, values if len(values) == len(known) else None:
        case "add", [*terms]:
            return sum(terms, fmpq(0))
        case "mul", [*factors]:
            return prod(factors, start=fmpq(1))
        case "neg", [a]:
            return -a
        case "div", [a, b] if b:
            return a / b
        case "pow", [a, b] if b.q == 1 and (a or b >= 0):
            return a ** int(b.p)
    return None
