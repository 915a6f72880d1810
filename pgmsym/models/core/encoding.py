"""sympy expressions to and from the expressions of a certificate."""

from fractions import Fraction
from typing import Any

import sympy
from flint import fmpq

from pgmsym.errors import InputError
from pgmsym.kernel.data import Json
from pgmsym.kernel.model import SIGNS
from pgmsym.kernel.syntax import Expr
from pgmsym.models.core.entries import OPERATIONS, Entry, Symbols, apply
from pgmsym.notation.numbers import number_text

_FUNCTIONS = {f: name for name, f in OPERATIONS.items() if isinstance(f, type)}
_REWRITTEN: dict[type, Any] = {
    sympy.erfc: lambda x: 1 - sympy.erf(x),
    sympy.sinh: lambda x: (sympy.exp(x) - sympy.exp(-x)) / 2,
    sympy.cosh: lambda x: (sympy.exp(x) + sympy.exp(-x)) / 2,
    sympy.tan: lambda x: sympy.sin(x) / sympy.cos(x),
    sympy.Max: lambda x, *y: (x + sympy.Max(*y) + sympy.Abs(x - sympy.Max(*y), evaluate=False)) / 2,
    sympy.Min: lambda x, *y: (x + sympy.Min(*y) - sympy.Abs(x - sympy.Min(*y), evaluate=False)) / 2,
}


def encode(entry: Entry) -> Json:
    """
    >>> encode(1 - sympy.Symbol("p"))
    ['add', '1', ['mul', '-1', ['symbol', 'p']]]
    """
    if entry.is_Rational:
        return number_text(Fraction(entry.p, entry.q))
    if entry.is_Symbol:
        return ["symbol", entry.name]
    if entry in (sympy.pi, sympy.E):
        return ["pi"] if entry == sympy.pi else ["exp", "1"]
    if entry.func in _REWRITTEN:
        return encode(_REWRITTEN[entry.func](*entry.args))
    if entry.func not in _FUNCTIONS:
        known = ", ".join(sorted(f.__name__ for f in [*_FUNCTIONS, *_REWRITTEN]))
        raise InputError(f"An entry holds {entry}. Entries can be built from: {known}.")
    return [_FUNCTIONS[entry.func], *map(encode, entry.args)]


def decode(expr: Expr, symbols: Symbols) -> Entry:
    """From an entry that the kernel has read."""
    if isinstance(expr, fmpq):
        return sympy.Rational(int(expr.p), int(expr.q))
    op, *operands = expr
    if op == "symbol":
        return symbols[operands[0]]
    return apply(op, [decode(each, symbols) for each in operands])


def assumptions_of(symbol: sympy.Symbol) -> list[str]:
    """The fewest assumptions that say all that the symbol does. None may be lost."""
    said = symbol.assumptions0
    signs = [name for name in SIGNS if name != "integer" and said.get(name)]
    found = sorted(signs, key=lambda name: len(SIGNS[name]))[:1]
    found += ["integer"] if said.get("integer") else []
    for name, value in said.items():
        if getattr(declare("x", found, real=True), f"is_{name}") != value:
            raise InputError(
                f"The symbol {symbol.name} has {name}={value}. A symbol is real, and may be "
                f"declared {', '.join(SIGNS)}. Put anything else in assuming=[...]."
            )
    return found


def declare(name: str, assumptions: list[str] | tuple[str, ...], **more: bool) -> sympy.Symbol:
    try:
        return sympy.Symbol(name, **dict.fromkeys(assumptions, True), **more)
    except ValueError:
        raise InputError(f"The assumptions on {name} contradict each other.") from None
