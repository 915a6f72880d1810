"""What a user puts in a table, as an exact sympy expression. Text is parsed and never run."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import fields, is_dataclass
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, partial
from math import isfinite
from numbers import Rational, Real
from typing import Any, TypeAlias, TypeVar, cast

import sympy
from flint import fmpq

from pgmsym.display.text import printable
from pgmsym.errors import InputError
from pgmsym.logic.graph import MixedGraph
from pgmsym.logic.terms import RELATIONS, Apply, Symbol, Term
from pgmsym.notation.numbers import MAX_BITS, MAX_EXPONENT, number_text, read_decimal
from pgmsym.notation.reading.formulas import read_formula
from pgmsym.semantics.functions import MAX_DEGREE

Entry: TypeAlias = sympy.Expr
EntryLike: TypeAlias = Any  # An int, a Fraction, a float, a sympy expression, or text.
Symbols = Mapping[str, sympy.Symbol]

T = TypeVar("T")

DOUBLE, SINGLE = 2.0**-52, 2.0**-23  # The relative spacing of floats.
ZERO, ONE = sympy.S.Zero, sympy.S.One
_EXP_ZERO = sympy.exp(0, evaluate=False)  # What sympy leaves of exp(log(4) - 2*log(2)).
OPERATIONS: dict[str, Callable[..., Entry]] = {
    "add": sympy.Add,
    "mul": sympy.Mul,
    "neg": lambda x: -x,
    "div": lambda x, y: x / y,
    "pow": sympy.Pow,
    "exp": sympy.exp,
    "log": sympy.log,
    "sqrt": sympy.sqrt,
    "sigmoid": lambda x: 1 / (1 + apply("exp", [-x])),
    "logit": lambda x: sympy.log(x / (1 - x)),
    "abs": sympy.Abs,
    "erf": sympy.erf,
    "sin": sympy.sin,
    "cos": sympy.cos,
    "atan": sympy.atan,
    "tanh": sympy.tanh,
    "pi": lambda: sympy.pi,
    "max": sympy.Max,
    "min": sympy.Min,
    "root": lambda low, high, *coefficients: _root(low, high, coefficients),
    **{
        op: partial(
            lambda op, x, y: sympy.Piecewise((1, sympy.Rel(x, y, op)), (0, True)),
            op * (1 + (op == "=")),
        )
        for op in RELATIONS
    },
}


def _root(low: Entry, high: Entry, coefficients: tuple[Entry, ...]) -> Entry:
    """Give the one root of a polynomial between two numbers, in radicals if it is quadratic."""
    f = sympy.Poly(reversed(coefficients), sympy.Symbol("x"))
    if f.degree() < 2 or f.degree() > MAX_DEGREE or f.count_roots(low, high) != 1:
        raise InputError(f"{f.as_expr()} does not have just one root between {low} and {high}.")
    return sympy.rootof(f, f.count_roots(None, low), radicals=f.degree() == 2)


def from_float(x: float) -> Fraction:
    """Find the simple fraction or the short decimal that a float stands for, or else its digits.

    >>> [str(from_float(x)) for x in (0.1, 1 / 3, 1 - 0.7, 1e-8, 0.1234 * 0.5678)]
    ['1/10', '1/3', '3/10', '1/100000000', '1751663/25000000']
    """
    if not isfinite(x):
        raise InputError(f"{x} is not a finite number.")
    return _simple(x) or Fraction(repr(x))


def _simple(x: float) -> Fraction | None:
    near, short = Fraction(x).limit_denominator(10**6), f"{x:.11e}"
    if near and abs(near - Fraction(x)) <= Fraction(1, 10**15):
        return near
    return Fraction(short) if abs(float(short) - x) <= 1e-15 * abs(x) else None


def rounding_in(value: object) -> float:
    """Find the relative error of the coarsest rounded float in a value, or 0 if there is none.

    It looks inside containers. A float such as 0.25 or 1/3 stands for an exact number, so has none.
    """
    if isinstance(value, (list, tuple)):
        return max([rounding_in(x) for x in value if type(x) not in (str, int)], default=0.0)
    if hasattr(value, "_rounding"):
        return float(value._rounding)
    if isinstance(value, (sympy.Symbol, str, MixedGraph, Rational)):
        return 0.0
    if isinstance(value, sympy.Basic):
        return 0.0 if value.is_Rational else rounding_in(list(map(float, value.atoms(sympy.Float))))
    if isinstance(value, Real) and is_float(value):
        x, single = float(str(value)), getattr(value, "itemsize", 8) < 8
        if single:
            return SINGLE if float(f"{x:.4e}") != x else 0.0
        return DOUBLE if x and isfinite(x) and _simple(x) is None else 0.0
    if isinstance(value, Mapping):
        value = list(value.values())
    elif is_dataclass(value):
        value = [getattr(value, each.name) for each in fields(value)]
    elif hasattr(value, "iloc"):  # Of pandas.
        value = list(cast(Any, value).to_numpy().flat)
    elif hasattr(value, "flat") and getattr(value, "shape", None) != ():  # An array or a matrix.
        value = list(value.flat() if callable(value.flat) else value.flat)
    return rounding_in(value) if type(value) is list else 0.0


def rounded_as(made: T, *sources: object) -> T:
    """Record in a new factor or model that it was made from these values, and return it."""
    return with_rounding(made, rounding_in([made, *sources]))


def with_rounding(made: T, error: float) -> T:
    """Record in a new factor or model the relative error of its numbers, and return it."""
    if error:
        vars(made)["_rounding"] = error
    return made


def is_float(value: EntryLike) -> bool:
    return isinstance(value, Real | sympy.Float) and not isinstance(value, Rational)


def rational(x: Fraction) -> Entry:
    return sympy.Rational(x.numerator, x.denominator)


def read_entry(
    value: EntryLike, symbols: Symbols, where: str, variables: Collection[str] = ()
) -> Entry:
    """Read a number or a formula in these variables. Other names are symbols, or become them."""
    try:
        is_text = isinstance(value, str)
        entry = build(read_formula(value, symbols, variables), symbols) if is_text else _read(value)
    except InputError as error:
        raise InputError(f"In {where}: {error}") from None
    if not entry.is_Rational and (
        entry.has(sympy.nan, sympy.zoo, sympy.oo, -sympy.oo, sympy.I) or entry.is_real is False
    ):
        raise InputError(f"In {where}, {str(value)[:80]} is not a real number.")
    return entry


def _read(value: EntryLike) -> Entry:
    if isinstance(value, sympy.Expr):
        if value.is_Rational or value.is_Symbol:
            return value
        return value.xreplace({x: rational(from_float(float(x))) for x in value.atoms(sympy.Float)})
    if isinstance(value, Rational):
        return sympy.Rational(int(value.numerator), int(value.denominator))
    if isinstance(value, Real):
        return rational(from_float(float(str(value))))  # A float32 is the decimal that it prints.
    if isinstance(value, Decimal) and value.is_finite():
        return rational(read_decimal(str(value.copy_abs()))) * (-1 if value < 0 else 1)
    raise InputError(f"An entry is a number, a sympy expression or text, not {value!r}.")


def build(expression: Term, names: Mapping[str, Entry]) -> Entry:
    """Turn a term into a sympy expression. A name that is not given becomes a new symbol."""
    match expression:
        case fmpq():
            return sympy.Rational(int(expression.p), int(expression.q))
        case Symbol(name):
            return names[name] if name in names else sympy.Symbol(name)
        case Apply(op, operands) if op not in RELATIONS:
            return apply(op, [build(each, names) for each in operands])
    raise InputError(f"An entry cannot hold {expression}.")


def apply(op: str, operands: list[Entry]) -> Entry:
    """sympy works out a power as soon as it is built, so one that is too large is refused first."""
    if op in ("pow", "exp"):
        *base, exponent = operands
        if base or exponent.has(sympy.log):
            inside = [x for each in (base or exponent.atoms(sympy.log)) for x in _numbers(each)]
            terms = sympy.Add.make_args(exponent)
            power = max(abs(term.as_coeff_Mul(rational=True)[0]) for term in terms)
            size = max([max(x.p.bit_length(), x.q.bit_length()) for x in inside], default=1)
            whole = bool(base) and exponent.is_Integer
            if power > MAX_EXPONENT or power * size > MAX_BITS or (size > 2_000 and not whole):
                raise InputError(
                    f"A power is too large. The limits are an exponent of {MAX_EXPONENT:,} "
                    f"and {MAX_BITS * 3 // 10:,} digits."
                )
    if op in ("sqrt", "log") and any(abs(x.p * x.q) >> 2_000 for x in _numbers(operands[0])):
        raise InputError(f"A number inside {op}(...) has more than 600 digits, the limit.")
    result = OPERATIONS[op](*operands)
    return result.xreplace({_EXP_ZERO: ONE}) if op == "exp" else result


def _numbers(entry: Entry) -> set[Entry]:
    return set(entry.atoms(sympy.Rational))


def substitute(entry: Entry, values: Mapping[str, Entry]) -> Entry:
    """Replace symbols by name, all at once."""
    if entry.is_Symbol:
        return values.get(entry.name, entry)
    if entry.is_Atom:
        return entry
    operands = [substitute(each, values) for each in entry.args]
    if entry.is_Pow or isinstance(entry, sympy.exp):
        return apply("pow" if entry.is_Pow else "exp", operands)
    return entry.func(*operands)


def evaluated(entry: Entry, values: Mapping[str, Entry], where: str) -> Entry:
    """Replace symbols, and refuse a result that is no real number."""
    return read_entry(substitute(entry, values), {}, where)


def symbols_of(values: Iterable[EntryLike]) -> dict[str, sympy.Symbol]:
    """The sympy symbols in the values, by name. Two different ones of one name are an error."""
    found: dict[str, sympy.Symbol] = {}
    for value in values:
        if isinstance(value, sympy.Expr) and not value.is_Rational:
            for symbol in value.free_symbols:
                if not symbol.is_Symbol:
                    raise InputError(f"{symbol} must be a plain sympy Symbol.")
                if found.setdefault(symbol.name, symbol) != symbol:
                    raise InputError(
                        f"Two different symbols are named {symbol.name!r}: "
                        f"{sympy.srepr(found[symbol.name])} and {sympy.srepr(symbol)}. Use one."
                    )
    return dict(sorted(found.items()))


def names_in(values: Mapping[str, Entry]) -> set[str]:
    """The symbols that a substitution takes out, and those that it puts in."""
    return {*values, *symbols_of(values.values())}


def require_nonnegative(entry: Entry, where: str) -> Entry:
    if is_negative(entry):
        raise InputError(f"{where} is {show(entry)}, and an entry cannot be negative.")
    return entry


@lru_cache(maxsize=4096)
def is_negative(entry: Entry) -> bool:
    """At every value. Each symbol is real, whether or not sympy was told so."""
    if entry.is_Rational:
        return bool(entry.p < 0)
    real = {s: sympy.Dummy(real=True) for s in entry.free_symbols if not s.is_real}
    return not entry.is_Symbol and bool(entry.xreplace(real).is_negative)


class _Printer(sympy.printing.StrPrinter):  # type: ignore[misc]
    def _print_Rational(self, x: Entry) -> str:
        return number_text(Fraction(x.p, x.q))

    _print_Integer = _print_Rational

    def _print_Symbol(self, x: Entry) -> str:
        return printable(x.name)


def show(entry: Entry) -> str:
    """Like `str`, but with no limit on the digits of an integer."""
    return str(_Printer().doprint(entry))
