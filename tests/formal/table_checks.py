"""What the manual asks of a model's tables, for the second checker.

Soundness rests on none of this, since the theorem covers any nonnegative values of a factor.
"""

import re
from decimal import Decimal

import sympy

NUMBER = re.compile(r"-?[0-9]+(/[1-9][0-9]*)?")
NEGATIVE_NUMBER = re.compile(r"-0*[1-9].*")
DEEPEST, LARGEST_EXPONENT, DEGREES = 101, 10_000, range(2, 33)
FUNCTIONS = {
    "add": sympy.Add,
    "mul": sympy.Mul,
    "pi": lambda: sympy.pi,
    "neg": lambda x: -x,
    "abs": sympy.Abs,
    "sigmoid": lambda x: 1 / (1 + sympy.exp(-x)),
    "logit": lambda x: sympy.log(x / (1 - x)),
    "div": lambda x, y: x / y,
    "pow": sympy.Pow,
    "root": lambda *numbers: sympy.Symbol(f"root{numbers}", real=True, nonzero=True),
} | {f: getattr(sympy, f) for f in ("exp", "erf", "sin", "cos", "atan", "tanh", "sqrt", "log")}
SIGNS = {
    "positive": {1},
    "nonnegative": {0, 1},
    "negative": {-1},
    "nonpositive": {-1, 0},
    "nonzero": {-1, 1},
    "integer": {-1, 0, 1},
}


def valid_tables(tables, model):
    sizes = {variable["name"]: len(variable["states"]) for variable in model["variables"]}
    symbols = model["symbols"]
    if not all(valid_table(table, sizes, symbols) for table in tables):
        return False
    if all(signs_of(assumptions) != {0} for assumptions in symbols.values()):
        return True
    entries = [entry for table in tables for entry in entries_read(table, sizes)]
    return all(value_of(entry, symbols) is not None for entry in entries)


def valid_table(table, sizes, symbols):
    cells = [tuple(row[:-1]) for row in table["rows"]]
    return (
        all(name in sizes for name in table["scope"])
        and all(is_cell(cell, [sizes[name] for name in table["scope"]]) for cell in cells)
        and len(set(cells)) == len(cells)
        and all(is_entry(row[-1], symbols) for row in [*table["rows"], [table["default"]]])
    )


def is_cell(cell, sizes):
    return len(cell) == len(sizes) and all(
        type(position) is int and position < size
        for position, size in zip(cell, sizes, strict=True)
    )


def is_entry(term, symbols):
    return is_plain(term, symbols) and not (isinstance(term, str) and NEGATIVE_NUMBER.match(term))


def is_plain(term, symbols, depth=1):
    """Whether a term holds only numbers, declared symbols, and the operations of an entry."""
    match term:
        case str():
            return bool(NUMBER.fullmatch(term))
        case ["symbol", name]:
            return name in symbols
        case [operation, *operands]:
            allowed = operation in FUNCTIONS and depth <= DEEPEST
            return allowed and all(is_plain(each, symbols, depth + 1) for each in operands)
    return False


# Symbols that are 0


def signs_of(assumptions):
    return {-1, 0, 1}.intersection(*(SIGNS[assumption] for assumption in assumptions))


def entries_read(table, sizes):
    """The entries of the rows, and the default unless every cell has a row."""
    full = len(table["rows"]) == sympy.prod(sizes[name] for name in table["scope"])
    return [row[-1] for row in table["rows"]] + ([] if full else [table["default"]])


def value_of(term, symbols):
    """A term's value, or None if it has none. SymPy stands in for the manual's arithmetic."""
    match term:
        case str():
            return sympy.Rational(*(int(Decimal(digits)) for digits in term.split("/")))
        case ["symbol", name] if signs_of(symbols[name]) == {0}:
            return sympy.Integer(0)
        case ["symbol", name]:
            assumed = dict.fromkeys(symbols[name], True)
            return sympy.Symbol(name, real=True, **assumed) if signs_of(symbols[name]) else None
    values = [value_of(operand, symbols) for operand in term[1:]]
    if None in values or is_undefined(term[0], values):
        return None
    return sympy.cancel(FUNCTIONS[term[0]](*values))


def is_undefined(operation, values):
    match operation, *values:
        case "div", _, y:
            return y == 0
        case "log", x:
            return x.is_nonpositive
        case "logit", x:
            return x.is_nonpositive or (1 - x).is_nonpositive
        case "sqrt", x:
            return x.is_negative
        case "pow", x, y if y.is_Rational:
            too_large = max(abs(y.p), y.q) > LARGEST_EXPONENT
            return too_large or (x == 0 and y < 0) or (x.is_negative and not y.is_Integer)
        case "root", low, high, *coefficients:
            f = sympy.Poly(coefficients[::-1], sympy.Dummy())
            return not (
                f.degree() in DEGREES and f.is_irreducible and f.count_roots(low, high) == 1
            )
    return False
