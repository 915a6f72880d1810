"""One distribution, with every cell written out: a model at one point of its parameters.

A model is data in the form that certificates use. The recipes add two keys: `limits`, expressions
that may not be negative, and `evidence`, on which the joint is conditioned.
"""

from collections import defaultdict
from itertools import product
from math import prod

from trust.arithmetic import ONE, ZERO, add, evaluate, sign

ASSUMED = {
    "positive": lambda x: x > 0,
    "nonnegative": lambda x: x >= 0,
    "negative": lambda x: x < 0,
    "nonpositive": lambda x: x <= 0,
    "nonzero": lambda x: x != 0,
    "integer": lambda x: not add(x, -x.to_integral_value()),
}


class Discrete:
    def __init__(self, states, cells, values):
        self.states, self.cells, self.values = states, cells, values
        self.margins, self.known = {}, {}

    @property
    def positive(self):
        return len(self.cells) == prod(map(len, self.states.values()))

    def margin(self, names):
        """By the labels of these variables, which are in order of name. Zeros are left out."""
        if names not in self.margins:
            columns, sums = [list(self.states).index(v) for v in names], defaultdict(int)
            for cell, x in self.cells.items():
                sums[tuple([cell[i] for i in columns])] += x
            self.margins[names] = dict(sums)
        return self.margins[names]

    def chance(self, pairs):
        pairs = sorted(set(pairs))
        names, labels = tuple([v for v, _ in pairs]), tuple([s for _, s in pairs])
        return self.margin(names).get(labels, ZERO) if len(set(names)) == len(names) else ZERO

    def every(self, names):
        return list(product(*([(v, s) for s in self.states[v]] for v in names)))

    def independent(self, left, right, given, context):
        p, xs, ys = self.chance, self.every(left), self.every(right)
        return not any(
            add(p(x + y + z) * p(z), -p(x + z) * p(y + z))
            for z in (each + tuple(context.items()) for each in self.every(given))
            if p(z)
            for x in xs
            for y in ys
        )


class Gaussian:
    positive = False

    def __init__(self, covariance, values):
        self.covariance, self.values, self.known = covariance, values, {}
        self.states = {a: () for a, _ in covariance}

    def chance(self, pairs):
        return ZERO if pairs else ONE

    def independent(self, left, right, given, context):
        matrix = self.covariance
        for name in given:
            matrix = conditioned(matrix, name)
        return not any(matrix[a, b] for a in left for b in right)


def conditioned(m, k):
    if not m[k, k]:
        return m
    return {(a, b): add(x, -m[a, k] * m[k, b] / m[k, k]) for (a, b), x in m.items()}


def states_of(model):
    return {each["name"]: [str(s) for s in each["states"]] for each in model["variables"]}


def table_of(factor, states, values):
    """By labels, with an entry in every cell."""
    listed = {tuple(row[:-1]): row[-1] for row in factor["rows"]}
    spaces = [states[v] for v in factor["scope"]]
    return {
        tuple([space[i] for space, i in zip(spaces, cell, strict=True)]): evaluate(
            listed.get(cell, factor["default"]), values
        )
        for cell in product(*(range(len(space)) for space in spaces))
    }


def world_at(model, values, filled):
    """None if the point is not admissible. `filled` gives the tables for a free factor's place."""
    if None in values.values():
        return None
    if not all(ASSUMED[a](values[name]) for name, each in model["symbols"].items() for a in each):
        return None
    if any(x is None or x < 0 for x in (evaluate(e, values) for e in model.get("limits", ()))):
        return None
    if model["kind"] == "gaussian":
        return gaussian_at(model, values)
    states, names, joint = states_of(model), [], {(): ONE}
    for number, block in enumerate(model["blocks"]):
        factors = [
            each
            for index, factor in enumerate(block["factors"])
            for each in (filled(number, index) if "free" in factor else [factor])
        ]
        tables = [(f["scope"], table_of(f, states, values)) for f in factors]
        if any(x is None or x < 0 for _, table in tables for x in table.values()):
            return None
        heads = block["heads"]
        inputs = sorted({v for scope, _ in tables for v in scope} - set(heads))
        rows = {}
        for given in product(*(states[v] for v in inputs)):
            row = {}
            for own in product(*(states[v] for v in heads)):
                at = dict(zip(inputs + heads, given + own, strict=True))
                row[own] = prod((t[tuple([at[v] for v in s])] for s, t in tables), start=ONE)
            if not (total := sum(row.values())):
                return None
            rows[given] = [(own, x / total) for own, x in row.items() if x]
        columns = [names.index(v) for v in inputs]
        joint = {
            cell + own: p * x
            for cell, p in joint.items()
            for own, x in rows[tuple([cell[i] for i in columns])]
        }
        names += heads
    evidence, seen = model.get("evidence", {}), defaultdict(int)
    visible = [v for v in states if v not in model["hidden"] and v not in evidence]
    for cell, p in joint.items():
        if all(cell[names.index(v)] == s for v, s in evidence.items()):
            seen[tuple([cell[names.index(v)] for v in visible])] += p
    if not (total := sum(seen.values())):
        return None
    return Discrete(
        {v: states[v] for v in visible}, {c: p / total for c, p in seen.items()}, values
    )


def gaussian_at(model, values):
    covariance, names = {}, []
    for block in model["blocks"]:
        heads, inputs = block["heads"], block["inputs"]
        rows = [*block["coefficients"], *block["covariance"], block["intercepts"]]
        read = [[evaluate(x, values) for x in row] for row in rows]
        if any(None in row for row in read):
            return None
        slopes = {h: dict(zip(inputs, read[i], strict=True)) for i, h in enumerate(heads)}
        noise = {
            (a, b): read[len(heads) + i][j]
            for i, a in enumerate(heads)
            for j, b in enumerate(heads)
        }
        rest = noise
        for h in heads:
            flat = not any(rest[h, other] for other in heads)
            if sign(rest[h, h]) < 1 and (block["definite"] or not flat):
                return None
            rest = conditioned(rest, h)
        for h, old in product(heads, names):
            x = add(*(k * covariance[v, old] for v, k in slopes[h].items()))
            covariance[h, old] = covariance[old, h] = x
        for a, b in noise:
            covariance[a, b] = add(
                noise[a, b], *(k * covariance[v, b] for v, k in slopes[a].items())
            )
        names += heads
    return Gaussian(covariance, values)
