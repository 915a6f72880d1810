"""Brute force on a full joint table, in Python's own fractions."""

import operator
from collections import defaultdict
from fractions import Fraction
from itertools import product
from math import prod

from flint import fmpq

import pgmsym as pg
from pgmsym.graphs.statements import all_statements
from pgmsym.logic.terms import Probability, Sum, Symbol
from pgmsym.notation import Independence, Not, Relation

COMPARE = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def exact(x):
    return Fraction(int(x.p), int(x.q))


class Table:
    """The joint of a model with no symbols, multiplied out from the tables that it shows."""

    def __init__(self, model):
        self.states = {name: [str(s) for s in each] for name, each in model.states.items()}
        rows = {v: cpd.rows for v, cpd in getattr(model, "cpds", {}).items()}
        weights = []
        for row in product(*model.states.values()):
            at = dict(zip(model.states, row, strict=True))
            if isinstance(model, pg.BayesianNetwork):
                weight = prod(
                    exact(rows[v][tuple(at[p] for p in cpd.parents)][model.states[v].index(at[v])])
                    for v, cpd in model.cpds.items()
                )
            elif isinstance(model, pg.MarkovNetwork):
                weight = prod(exact(f.table[tuple(at[v] for v in f.scope)]) for f in model.factors)
            else:
                cell = model.table.get(tuple(at[v] for v in model.names))
                weight = 0 if cell is None else exact(cell)
            assert weight >= 0
            weights.append(({v: str(s) for v, s in at.items()}, Fraction(weight)))
        total = sum(weight for _, weight in weights)
        self.cells = [(at, weight / total) for at, weight in weights if weight]
        self.positive = len(self.cells) == len(weights)
        self._margins = {}

    def p(self, pairs):
        event = dict(pairs)
        if any(event[name] != label for name, label in pairs):
            return Fraction(0)
        names = tuple(sorted(event))
        if names not in self._margins:
            self._margins[names] = defaultdict(Fraction)
            for at, weight in self.cells:
                self._margins[names][tuple(at[v] for v in names)] += weight
        return self._margins[names][tuple(event[v] for v in names)]

    def each(self, names):
        return [
            list(zip(names, row, strict=True)) for row in product(*(self.states[v] for v in names))
        ]

    def holds(self, claim):
        claim = pg.parse_claim(claim)
        if isinstance(claim, Not):
            return not self.holds(claim.denied)
        if isinstance(claim, Independence):
            return all(
                self.p(x + y + z) * self.p(z) == self.p(x + z) * self.p(y + z)
                for given in self.each(claim.given)
                for z in [given + list(claim.context)]
                for x in self.each(claim.left)
                for y in self.each(claim.right)
            )
        if isinstance(claim, Relation):
            return all(COMPARE[claim.op](a, b) for a, b in self.sides(claim))
        if claim.kind == "imap":
            return all(map(self.holds, pg.graphs.global_independencies(claim.graph)))
        if claim.kind == "perfect_map":
            asserted = pg.graphs.global_independencies(claim.graph)
            return all(self.holds(s) == (s in asserted) for s in all_statements(claim.graph.nodes))
        if claim.kind == "minimal_imap":
            nodes, arrows, lines = (
                claim.graph.nodes,
                set(claim.graph.arrows),
                set(claim.graph.lines),
            )
            fewer = (
                pg.Graph(nodes=nodes, arrows=arrows - {e}, lines=lines - {e})
                for e in arrows | lines
            )
            return self.holds(f"imap({claim.graph})") and not any(
                self.holds(f"imap({g})") for g in fewer
            )
        assert not claim.graph.lines, "the oracle does not search for potentials"
        for cell in map(dict, self.each(claim.graph.nodes)):
            parents = {v: [(p, cell[p]) for p in claim.graph.parents(v)] for v in cell}
            cpds = [
                self.p([*given, (v, cell[v])]) / (self.p(given) or 1)
                for v, given in parents.items()
            ]
            if prod(cpds) != self.p(list(cell.items())):
                return False
        return True

    def sides(self, claim):
        """The two sides at each cell where both are defined."""
        pairs = (
            (self.value(claim.left, at), self.value(claim.right, at))
            for at in map(dict, self.each(list(self.states)))
        )
        return [(a, b) for a, b in pairs if a is not None and b is not None]

    def value(self, x, at):
        if isinstance(x, fmpq):
            return x.value
        if isinstance(x, Symbol):
            return Fraction(at[x.name])
        if isinstance(x, Probability):
            event, condition = (
                [(v, at[v] if s is None else s) for v, s in e] for e in (x.event, x.condition)
            )
            return self.p(event + condition) / self.p(condition) if self.p(condition) else None
        if isinstance(x, Sum):
            terms = [self.value(x.body, at | dict(cell)) for cell in self.each(x.over)]
            return None if None in terms else sum(terms)
        values = [self.value(each, at) for each in x.operands]
        if x.op == "mul" and 0 in values:
            return 0
        if None in values or (x.op == "div" and not values[1]):
            return None
        operations = {
            "add": sum,
            "mul": prod,
            "neg": lambda v: -v[0],
            "div": lambda v: v[0] / v[1],
            "pow": lambda v: v[0] ** int(v[1]),
        }
        return operations[x.op](values)


def is_counterexample(verdict):
    table = Table(verdict.counterexample)
    admissible = all(map(table.holds, verdict.assuming)) and (
        table.positive or not verdict.positive
    )
    return admissible and not table.holds(verdict.claim)
