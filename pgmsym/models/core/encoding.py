"""sympy expressions to and from the terms of the logic."""

from typing import Any

import sympy
from flint import fmpq

from pgmsym.errors import InputError
from pgmsym.logic.model import SIGNS
from pgmsym.logic.terms import EXTREMES, Apply, Symbol, Term
from pgmsym.models.core.entries import OPERATIONS, Entry

_FUNCTIONS = {
    f: name for name, f in OPERATIONS.items() if isinstance(f, type) and name not in EXTREMES
}
_REWRITTEN: dict[type, Any] = {
    sympy.erfc: lambda x: 1 - sympy.erf(x),
    sympy.sinh: lambda x: (sympy.exp(x) - sympy.exp(-x)) / 2,
    sympy.cosh: lambda x: (sympy.exp(x) + sympy.exp(-x)) / 2,
    sympy.tan: lambda x: sympy.sin(x) / sympy.cos(x),
    sympy.Max: lambda x, *y: (x + sympy.Max(*y) + sympy.Abs(x - sympy.Max(*y), evaluate=False)) / 2,
    sympy.Min: lambda x, *y: (x + sympy.Min(*y) - sympy.Abs(x - sympy.Min(*y), evaluate=False)) / 2,
}


def to_term(entry: Entry) -> Term:
    """Write a sympy expression as a term.

    >>> print(to_term(1 - sympy.Symbol("p")))
    1 + -1*p
    """
    if entry.is_Rational:
        return fmpq(entry.p, entry.q)
    if entry.is_Symbol:
        return Symbol(entry.name)
    if entry in (sympy.pi, sympy.E):
        return Apply("pi", ()) if entry == sympy.pi else Apply("exp", (fmpq(1),))
    if isinstance(entry, sympy.CRootOf) and entry.is_real:
        f = entry.poly
        low, high = f.intervals(eps=sympy.Rational(1, 10**6))[entry.index][0]
        return Apply("root", tuple(map(to_term, (low, high, *reversed(f.all_coeffs())))))
    if entry.func in _REWRITTEN:
        return to_term(_REWRITTEN[entry.func](*entry.args))
    if entry.func not in _FUNCTIONS:
        known = ", ".join(sorted(f.__name__ for f in [*_FUNCTIONS, *_REWRITTEN]))
        raise InputError(f"An entry holds {entry}. Entries can be built from: {known}.")
    return Apply(_FUNCTIONS[entry.func], tuple(map(to_term, entry.args)))


def readable_term(entry: Entry) -> Term:
    """Write a sympy expression as one side of a claim, with its minus signs and fraction bars."""
    if not entry.is_Add and not entry.is_Number and entry.could_extract_minus_sign():
        return Apply("neg", (readable_term(-entry),))
    top, bottom = sympy.fraction(entry, exact=True) if entry.is_Mul or entry.is_Pow else (entry, 1)
    if bottom != 1:
        return Apply("div", (readable_term(top), readable_term(bottom)))
    if entry.is_Add or entry.is_Mul:
        return Apply("add" if entry.is_Add else "mul", tuple(map(readable_term, entry.args)))
    return to_term(entry)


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
