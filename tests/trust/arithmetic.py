"""The oracle's numbers: decimals of 70 digits, with None for a value that is undefined.

A sum that cancels to within 1e-55 of its terms is 0. Expressions are in the form that
certificates use, read here from the manual alone.
"""

import re
from decimal import Decimal, getcontext
from functools import cache
from itertools import product
from math import prod

import mpmath

getcontext().prec = 70
ZERO, ONE, TINY = Decimal(0), Decimal(1), Decimal("1e-55")
SIGNS = {"=": {0}, "!=": {-1, 1}, "<": {-1}, "<=": {-1, 0}, ">": {1}, ">=": {0, 1}}


def add(*terms):
    total = sum(terms, ZERO)
    return total if total and abs(total) > TINY * max(map(abs, terms)) else ZERO


def sign(x):
    return (x > 0) - (x < 0)


@cache
def number(text):
    top, _, bottom = text.partition("/")
    return Decimal(top) / Decimal(bottom or 1)


def power(x, y):
    whole = y.to_integral_value()
    if not add(y, -whole):
        return ONE if not whole else None if not x and whole < 0 else x**whole
    return x**y if x > 0 else ZERO if not x and y > 0 else None


def log(x):
    return None if x <= 0 else x.ln() if add(x, -ONE) else ZERO


def special(name):
    def function(*operands):
        with mpmath.workdps(80):
            value = (
                +getattr(mpmath, name)(*(mpmath.mpf(str(x)) for x in operands)) if operands else 0
            )
            found = +Decimal(mpmath.nstr(value if operands else +mpmath.pi, 75))
        return found if abs(found) > TINY else ZERO

    return function


OPERATIONS = {
    "add": add,
    "mul": lambda *factors: prod(factors, start=ONE),
    "neg": lambda x: -x,
    "div": lambda x, y: x / y if y else None,
    "pow": power,
    "sqrt": lambda x: x.sqrt() if x >= 0 else None,
    "exp": lambda x: x.exp(),
    "log": log,
    "sigmoid": lambda x: 1 / (1 + (-x).exp()),
    "logit": lambda x: log(x / (1 - x)) if x > 0 and add(ONE, -x) > 0 else None,
    "abs": abs,
} | {name: special(name) for name in ("pi", "erf", "sin", "cos", "atan", "tanh")}


def evaluate(expr, values, world=None, cell=None):
    """In a claim, which has a world, a product with a zero factor is 0 whatever the others are."""
    if isinstance(expr, str):
        return number(expr)
    op, *operands = expr
    if op == "symbol":
        return values[operands[0]]
    if op == "value":
        label = cell[operands[0]]
        return number(label) if re.fullmatch(r"-?\d+(/[1-9]\d*)?", label) else None
    if op == "P":
        event, condition = ([(v, cell[v] if s is None else s) for v, s in x] for x in operands)
        under = world.chance(condition)
        return world.chance(event + condition) / under if under else None
    if op == "sum":
        over, body = operands
        cells = (dict(zip(over, c, strict=True)) for c in product(*(world.states[v] for v in over)))
        op, found = "add", [evaluate(body, values, world, cell | each) for each in cells]
    else:
        found = [evaluate(each, values, world, cell) for each in operands]
    if op == "mul" and world and ZERO in found:
        return ZERO
    return None if None in found else OPERATIONS[op](*found)


def parts(expr):
    if not isinstance(expr, str):
        yield expr
        if expr[0] not in ("symbol", "value", "P"):
            for each in expr[2:] if expr[0] == "sum" else expr[1:]:
                yield from parts(each)


def ranging(expr):
    match expr:
        case str() | ["symbol", _]:
            return set()
        case ["value", name]:
            return {name}
        case ["P", event, condition]:
            return {v for v, s in event + condition if s is None}
        case ["sum", over, body]:
            return ranging(body) - set(over)
    return set().union(*map(ranging, expr[1:]))
