"""One distribution, with every cell written out: a model at one point of its parameters.

A model is data in the form that certificates use. The recipes add two keys: `limits`, expressions
that may not be negative, and `evidence`, on which the joint is conditioned.
"""

from collections import defaultdict
from itertools import product
from math import prod

from trust.arithmetic import ONE, ZERO, add, evaluate, variable
from trust.normals import gaussian_at

ASSUMED = {
    "positive": lambda x: x > 0,
    "nonnegative": lambda x: x >= 0,
    "negative": lambda x: x < 0,
    "nonpositive": lambda x: x <= 0,
    "nonzero": lambda x: x != 0,
    "integer": lambda x: not add(x, -x.to_integral_value()),
}


class Discrete:
    def __init__(self, states, cells, values, network=None):
        self.states, self.cells, self.values, self.network = states, cells, values, network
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
        return list(product(*([(v, s) for s in self.states[variable(v)]] for v in names)))

    def has(self, name, label):
        return name in self.states and (label is None or label in self.states[name])

    def outcomes(self, names, given, terms=()):
        """Each possible cell of these variables that agrees with what is given, and its chance."""
        names = tuple(sorted({*names, *(v for v, _ in given)}))
        found = [(dict(zip(names, c, strict=True)), p) for c, p in self.margin(names).items()]
        return [(cell, p) for cell, p in found if all(cell[v] == s for v, s in given)]

    def intervened(self, do):
        """The truncated factorization."""
        if (key := ("do", *sorted(do.items()))) not in self.known:
            blocks, *rest = self.network
            kept = [
                (heads, [], {(): [((do[heads[0]],), ONE)]}) if heads[0] in do else (heads, *own)
                for heads, *own in blocks
            ]
            self.known[key] = multiplied_out((kept, *rest), self.values)
        return self.known[key]

    def independent(self, left, right, given, context):
        p, xs, ys = self.chance, self.every(left), self.every(right)
        return not any(
            add(p(x + y + z) * p(z), -p(x + z) * p(y + z))
            for z in (each + tuple(context.items()) for each in self.every(given))
            if p(z)
            for x in xs
            for y in ys
        )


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
    states, blocks = states_of(model), []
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
        blocks.append((heads, inputs, rows))
    return multiplied_out((blocks, states, model["hidden"], model.get("evidence", {})), values)


def multiplied_out(network, values):
    blocks, states, hidden, evidence = network
    names, joint = [], {(): ONE}
    for heads, inputs, rows in blocks:
        columns = [names.index(v) for v in inputs]
        joint = {
            cell + own: p * x
            for cell, p in joint.items()
            for own, x in rows[tuple([cell[i] for i in columns])]
        }
        names += heads
    seen = defaultdict(int)
    visible = [v for v in states if v not in hidden and v not in evidence]
    for cell, p in joint.items():
        if all(cell[names.index(v)] == s for v, s in evidence.items()):
            seen[tuple([cell[names.index(v)] for v in visible])] += p
    if not (total := sum(seen.values())):
        return None
    cells = {c: p / total for c, p in seen.items()}
    return Discrete({v: states[v] for v in visible}, cells, values, network)
