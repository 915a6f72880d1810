"""The oracle's numbers: decimals of 70 digits, with None for a value that is undefined.

A sum that cancels to within 1e-55 of its terms is 0. Expressions are in the form that
certificates use, and each quantity is worked out from its textbook definition.
"""

import re
from decimal import Decimal, getcontext
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product
from math import prod

import mpmath

getcontext().prec = 70
ZERO, ONE, TINY = Decimal(0), Decimal(1), Decimal("1e-55")
SIGNS = {"=": {0}, "!=": {-1, 1}, "<": {-1}, "<=": {-1, 0}, ">": {1}, ">=": {0, 1}}
PRIME = "@′"  # The name of a copy is that of its variable, and then this.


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


@lru_cache(maxsize=50_000)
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


@lru_cache(maxsize=256)
def root(*texts):
    """By bisection, between two ends at which the polynomial has different signs."""
    low, high, *coefficients = map(Fraction, texts)

    def side(x):
        return sign(sum(c * x**k for k, c in enumerate(coefficients)))

    if (first := side(low)) == side(high):
        return None
    while first and side(high) and high - low > max(abs(low), abs(high)) / 10**72:
        middle = 0 if low < 0 < high else (low + high) / 2
        low, high = (middle, high) if side(middle) == first else (low, middle)
    return number(str(high if first else low))


def bracket(signs):
    return lambda x, y: ONE if sign(add(x, -y)) in signs else ZERO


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
    "max": lambda *each: max(each),
    "min": lambda *each: min(each),
    **{op: bracket(signs) for op, signs in SIGNS.items()},
} | {name: special(name) for name in ("pi", "erf", "sin", "cos", "atan", "tanh")}


def variable(name):
    return name.partition(PRIME)[0]


def at(pairs, cell):
    return [(variable(v), cell[v] if s is None else s) for v, s in pairs]


@cache
def _read(label):
    return number(label) if re.fullmatch(r"-?\d+(/[1-9]\d*)?", label) else None


def value_of(label):
    return _read(label) if isinstance(label, str) else label


def evaluate(expr, values, world=None, cell=None):
    """In a claim, which has a world, a product with a zero factor is 0 whatever the others are."""
    if isinstance(expr, str):
        return number(expr)
    op, *operands = expr
    if op == "symbol":
        return values[operands[0]]
    if op == "root":
        return root(*operands)
    if op in QUANTITIES:
        return QUANTITIES[op](world, cell, *operands)
    return applied(op, [evaluate(each, values, world, cell) for each in operands], world)


def applied(op, found, world):
    if op == "mul" and world and ZERO in found:
        return ZERO
    return None if None in found else OPERATIONS[op](*found)


def value(world, cell, name, label=None):
    return value_of(cell[name] if label is None else label)


def probability(world, cell, event, condition):
    given = at(condition, cell)
    under = world.chance(given)
    return world.chance(at(event, cell) + given) / under if under else None


def over_states(world, cell, op, over, body):
    spaces = product(*(world.states[variable(v)] for v in over))
    cells = (cell | dict(zip(over, each, strict=True)) for each in spaces)
    return applied(op, [evaluate(body, world.values, world, each) for each in cells], world)


def intervened(world, cell, body, do):
    other = world.intervened(dict(at(do, cell)))
    return evaluate(body, world.values, other, cell)


def information(world, cell, left, right, given, context):
    """The mean of log P(x,y|z) / (P(x|z) P(y|z))."""
    known, p = at(context, cell), world.chance
    key = (*map(tuple, (left, right, given, known)), "information")
    if key not in world.known:
        terms = []
        for outcome, weight in world.outcomes({*left, *right, *given}, known):
            x, y, z = ([(v, outcome[v]) for v in names] for names in (left, right, given))
            z += known
            terms.append(weight * log(weight * p(z) / (p(x + z) * p(y + z))))
        world.known[key] = add(*terms) / p(known) if terms else None
    return world.known[key]


def divergence(world, cell, first, second):
    terms = []
    for own in world.every([v for v, _ in first[1]]):
        p, q = (probability(world, cell | dict(own), *each[1:]) for each in (first, second))
        if p is None or q is None or (p and not q):
            return None
        terms.append(p and p * log(p / q))
    return add(*terms)


def occurs(event, world, cell, outcome):
    """1 or 0. A conjunction is a product, so one with a part that fails is 0."""
    op, *operands = event
    if op == "is":
        ((name, label),) = at([operands], cell)
        return ONE if outcome[name] == label else ZERO
    if op in SIGNS:
        return evaluate(event, world.values, world, cell | outcome)
    found = [occurs(each, world, cell, outcome) for each in operands]
    if op == "and" or None in found:
        return applied("mul", found, world) if op == "and" else None
    return ONE - found[0] if op == "not" else max(found, default=ZERO)


def conditional(world, cell, terms, condition):
    """The outcomes of what is random in the terms, each with its chance given the condition."""
    each = condition[1:] if condition[0] == "and" else [condition]
    given = at([x[1:] for x in each if x[0] == "is"], cell)
    rest = ["and", *(x for x in each if x[0] != "is")]
    names = {v for x in (*terms, rest) for v in ranging(x) if PRIME not in v}
    names |= {variable(x[1]) for term in (*terms, rest) for x in states_in(term)}
    found = world.outcomes(names, given, terms)
    if rest[1:]:
        met = [occurs(rest, world, cell, outcome) for outcome, _ in found]
        kept = zip(found, met, strict=True)
        found = [] if None in met else [pair for pair, is_met in kept if is_met]
    total = sum(p for _, p in found)
    return [(outcome, p / total) for outcome, p in found]


def mean(xs, outcomes):
    if not outcomes or None in xs:
        return None
    return add(*(x * p for x, (_, p) in zip(xs, outcomes, strict=True)))


def event_probability(world, cell, event, condition):
    outcomes = conditional(world, cell, [event], condition)
    return mean([occurs(event, world, cell, outcome) for outcome, _ in outcomes], outcomes)


def moment(world, cell, kind, operands, condition):
    """A variance or a covariance is the mean product of the distances from the means."""
    outcomes = conditional(world, cell, operands * (1 + (kind == "Var")), condition)
    columns = [[evaluate(x, world.values, world, cell | o) for o, _ in outcomes] for x in operands]
    means = [mean(column, outcomes) for column in columns]
    if kind == "E" or None in means:
        return None if None in means else means[0]
    pairs = zip(columns[0], columns[-1], strict=True)
    return mean([add(x, -means[0]) * add(y, -means[-1]) for x, y in pairs], outcomes)


QUANTITIES = {
    "value": value,
    "P": probability,
    "sum": lambda world, cell, over, body: over_states(world, cell, "add", over, body),
    "extreme": over_states,
    "do": intervened,
    "information": information,
    "divergence": divergence,
    "event": event_probability,
    "moment": moment,
}


def inside(expr):
    """The terms and events that stand directly in a term."""
    match expr[0]:
        case "symbol" | "value" | "P" | "is" | "information":
            return []
        case "sum" | "extreme":
            return expr[-1:]
        case "do":
            return expr[1:2]
        case "moment":
            return [*expr[2], expr[3]]
    return expr[1:]


def parts(expr):
    if not isinstance(expr, str):
        yield expr
        for each in inside(expr):
            yield from parts(each)


def states_in(event):
    """Each place at which an event says that a variable is at a state."""
    if event[0] in ("and", "or", "not"):
        return [x for each in event[1:] for x in states_in(each)]
    return [event] if event[0] == "is" else []


def named(expr):
    """The variables and copies that a term names itself, each with its label or None."""
    match expr[0]:
        case "P":
            return expr[1] + expr[2]
        case "value" | "is":
            return [[*expr[1:], None][:2]]
        case "sum" | "extreme":
            return [[v, None] for v in expr[-2]]
        case "information":
            return [[v, None] for v in expr[1] + expr[2] + expr[3]] + expr[4]
        case "do":
            return expr[2]
    return []


def unlabelled(pairs):
    return {v for v, s in pairs if s is None}


def ranging(expr):
    if isinstance(expr, str):
        return set()
    found = set().union(*map(ranging, inside(expr)))
    match expr[0]:
        case "sum" | "extreme":
            return found.difference(expr[-2])
        case "information":
            return unlabelled(expr[4])
        case "divergence":
            return found - unlabelled(expr[1][1])
        case "moment" | "event":
            given = unlabelled(x[1:] for each in inside(expr) for x in states_in(each))
            return given | {v for v in found if PRIME in v}
    return found | unlabelled(named(expr))
