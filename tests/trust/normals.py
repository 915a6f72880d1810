"""One normal distribution: a Gaussian model at one point of its parameters.

A moment of a polynomial is a sum over Gauss-Hermite points, of which enough are taken to be exact.
"""

from decimal import Decimal
from functools import cache
from itertools import product
from math import factorial, prod

import mpmath

from trust.arithmetic import (
    ONE,
    ZERO,
    add,
    evaluate,
    inside,
    number,
    sign,
    value_of,
    variable,
)

PROBES = ("-370", "0", "5/7", "410")  # Where a variable that ranges over the reals is tried.


class Gaussian:
    positive = False

    def __init__(self, blocks, values, probes=PROBES):
        """A block is the slopes of its heads on their inputs, their intercepts, and their noise."""
        self.blocks, self.values, self.probes, self.known = blocks, values, probes, {}
        self.mean, self.covariance = mean, covariance = {}, {}
        for slopes, intercepts, noise in blocks:
            for h, old in product(slopes, mean):
                x = add(*(k * covariance[v, old] for v, k in slopes[h].items()))
                covariance[h, old] = covariance[old, h] = x
            for a, b in noise:
                through = (k * covariance[v, b] for v, k in slopes[a].items())
                covariance[a, b] = add(noise[a, b], *through)
            for h, own in slopes.items():
                mean[h] = add(intercepts[h], *(k * mean[v] for v, k in own.items()))
        self.states = dict.fromkeys(mean, ())

    def also_at(self, labels):
        return Gaussian(self.blocks, self.values, (*self.probes, *sorted(labels)))

    def has(self, name, label):
        return name in self.states

    def every(self, names):
        return list(product(*([(v, s) for s in self.probes] for v in names)))

    def chance(self, pairs):
        return ZERO if pairs else ONE

    def given(self, names):
        """The covariances, given these variables."""
        if names and names not in self.known:
            self.known[names] = conditioned(self.given(names[:-1]), names[-1])
        return self.known[names] if names else self.covariance

    def independent(self, left, right, given, context):
        matrix = self.given(tuple(given))
        return not any(matrix[a, b] for a in left for b in right)

    def outcomes(self, names, given, terms=()):
        """Each variable in turn is put at what is given, or at each point of its own normal."""
        rule = hermite_points(sum(map(degree, terms)) // 2 + 1)
        steps = [*given, *((v, None) for v in sorted(names - {v for v, _ in given}))]
        order = tuple(variable(v) for v, _ in steps)
        found = [({v: self.mean[v] for v in order}, ONE)]
        for i, (name, label) in enumerate(steps):
            matrix = self.given(order[:i])
            if not (variance := matrix[name, name]):
                if label is not None and add(value_of(label), -found[0][0][name]):
                    return []
                continue
            if label is None:
                moves = [(z * variance.sqrt(), weight) for z, weight in rule]
            else:
                moves = [(add(value_of(label), -found[0][0][name]), ONE)]
            slopes = {v: matrix[v, name] / variance for v in order}
            found = [
                ({v: add(x, slopes[v] * move) for v, x in cell.items()}, p * weight)
                for cell, p in found
                for move, weight in moves
            ]
        return found

    def intervened(self, do):
        blocks = list(self.blocks)
        for name, label in do.items():
            i = next(i for i, block in enumerate(blocks) if name in block[0])
            blocks[i] = {name: {}}, {name: value_of(label)}, {(name, name): ZERO}
        return Gaussian(blocks, self.values, self.probes)


def degree(expr):
    """At least the degree of a polynomial in the variables."""
    if isinstance(expr, str):
        return 0
    each = [degree(x) for x in inside(expr)]
    match expr:
        case ["value", _]:
            return 1
        case ["pow", _, str(k)]:
            return each[0] * max(1, int(number(k)))
        case ["moment", "Var", *_]:
            return 2 * each[0]
        case ["mul" | "moment", *_]:
            return sum(each)
    return max(each, default=0)


@cache
def hermite_points(n):
    """Points and weights that give the standard normal's moments below degree 2n."""
    before, last = [1], [1, 0]
    for k in range(1, n):
        pairs = zip([*last, 0], [0, 0, *before], strict=True)
        before, last = last, [a - k * b for a, b in pairs]
    with mpmath.workdps(90):
        roots = mpmath.polyroots(last, maxsteps=500, extraprec=600)
        points = [+Decimal(mpmath.nstr(mpmath.re(z), 80)) for z in roots]

    def height(z):
        return add(*(c * prod([z] * k, start=ONE) for k, c in enumerate(reversed(before))))

    return [(z, factorial(n) / (n * height(z)) ** 2) for z in points]


def conditioned(m, k):
    if not m[k, k]:
        return m
    return {(a, b): add(x, -m[a, k] * m[k, b] / m[k, k]) for (a, b), x in m.items()}


def is_admissible(matrix, names, definite):
    for v in names:
        flat = not any(matrix[v, other] for other in names)
        if sign(matrix[v, v]) < 1 and (definite or not flat):
            return False
        matrix = conditioned(matrix, v)
    return True


def inverse(matrix, names):
    """Of a definite matrix, by exchanging each row for its column."""
    for k in names:
        m, matrix = matrix, conditioned(matrix, k)
        for v in names:
            matrix[v, k], matrix[k, v] = m[v, k] / m[k, k], -m[k, v] / m[k, k]
        matrix[k, k] = 1 / m[k, k]
    return matrix


def gaussian_at(model, values):
    blocks = []
    for block in model["blocks"]:
        heads, inputs, is_precision = block["heads"], block["inputs"], "precision" in block
        matrix = block["precision" if is_precision else "covariance"]
        rows = [*block["coefficients"], *matrix, block["intercepts"]]
        read = [[evaluate(x, values) for x in row] for row in rows]
        if any(None in row for row in read):
            return None
        slopes = {h: dict(zip(inputs, read[i], strict=True)) for i, h in enumerate(heads)}
        entries = (x for row in read[len(heads) : -1] for x in row)
        noise = dict(zip(product(heads, heads), entries, strict=True))
        if not is_admissible(noise, heads, is_precision or block["definite"]):
            return None
        intercepts = dict(zip(heads, read[-1], strict=True))
        blocks.append((slopes, intercepts, inverse(noise, heads) if is_precision else noise))
    return Gaussian(blocks, values)
