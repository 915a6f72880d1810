"""Terms as data, built with Python's own signs."""

from trust.arithmetic import PRIME
from trust.meaning import SURE, as_event, relation


def lifted(x):
    return str(x) if isinstance(x, int) else x


def call(op, *operands):
    return Term([op, *map(lifted, operands)])


class Term(list):
    def __add__(self, other):
        return call("add", self, other)

    def __radd__(self, other):
        return call("add", other, self)

    def __sub__(self, other):
        return call("add", self, call("neg", other))

    def __rsub__(self, other):
        return call("add", other, -self)

    def __mul__(self, other):
        return call("mul", *(self[1:] if self[0] == "mul" else [self]), other)

    def __rmul__(self, other):
        return call("mul", other, self)

    def __truediv__(self, other):
        return call("div", self, other)

    def __rtruediv__(self, other):
        return call("div", other, self)

    def __pow__(self, other):
        return call("pow", self, other)

    def __neg__(self):
        return call("neg", self)


def says(left, op, right):
    return relation(lifted(left), op, lifted(right))


def free(names):
    return [[v, None] for v in names]


def primed(names):
    return [v + PRIME for v in names]


def value(name):
    return call("value", name)


def p(event, *conditions):
    return call("P", event, [pair for each in conditions for pair in each])


def both(*events):
    return ["and", *(x for each in events for x in (each[1:] if each[0] == "and" else [each]))]


def chance(event, *conditions):
    return call("event", event, both(*conditions))


def given(*names):
    return as_event(free(names))


def mean(x, *conditions):
    return call("moment", "E", [lifted(x)], both(*conditions))


def var(x, *conditions):
    return call("moment", "Var", [lifted(x)], both(*conditions))


def cov(x, y, *conditions):
    return call("moment", "Cov", [lifted(x), lifted(y)], both(*conditions))


def function(head, *names):
    return call("moment", "E", [value(f"{head}({','.join(names)})")], both(SURE, given(*names)))


def total(over, body):
    return call("sum", over, body)


def most(over, body):
    return call("extreme", "max", over, body)


def least(over, body):
    return call("extreme", "min", over, body)


def do(body, *settings):
    return call("do", body, [pair for each in settings for pair in each])


def apart(left, right, known=(), context=()):
    sets = {"left": list(left), "right": list(right), "given": list(known)}
    return {"kind": "independence", **sets, "context": dict(context)}


def denied(claim):
    return {"kind": "not", "denied": claim}


def join(kind, first, second):
    if kind == "implies":
        return {"kind": kind, "premise": first, "conclusion": second}
    return {"kind": kind, "parts": [first, second]}
