"""Whatever simplifications the kernel lets through, a term's monomials still add up to the term."""

from fractions import Fraction
from itertools import product
from math import isclose, log, prod
from random import Random

import pytest
from flint import fmpq

from pgmsym.errors import CertificateError
from pgmsym.logic.formulas import Independence
from pgmsym.logic.steps import Instance, Simplification, Summation
from pgmsym.logic.terms import Apply, Extreme, Probability, Sum, Value, apply
from pgmsym.semantics import marginals
from pgmsym.work import Work

NAMES = "ABC"
KINDS = ["P", "sum", "sum", "sum", "mul", "mul", "mul", "div", "add", "log", "max", "min"]
OVER = {"sum": sum, "max": max, "min": min}
USES = [Independence("A", "B"), Independence(("A", "B"), "C"), Independence("A", "C", "B")]


def random_term(random, depth):
    kind = random.choice(KINDS if depth else ["P"] * 5 + ["value"])
    if kind in ("sum", "max", "min"):
        parts = tuple(random.sample(NAMES, random.choice([1, 2]))), random_term(random, depth - 1)
        return Sum(*parts) if kind == "sum" else Extreme(kind, *parts)
    if kind == "value":
        return Value(random.choice(NAMES))
    if kind == "log":
        return apply(kind, random_term(random, depth - 1))
    if kind != "P":
        return apply(kind, random_term(random, depth - 1), random_term(random, depth - 1))
    pairs = [(v, random.choice([None] * 5 + ["0"])) for v in random.sample(NAMES, 3)]
    size = random.choice([1, 1, 2, 3])
    return Probability(tuple(pairs[:size]), tuple(pairs[size : size + random.choice([0, 0, 1])]))


def random_instances(random):
    def tags():
        return {v: random.choice([None, None, "0", -1, -1, 1, 2]) for v in NAMES}

    powers = random.choices([-1, 0, 1], k=random.choice([0, 0, 1, 2]))
    return tuple(Instance(random.randrange(len(USES)), tags(), fmpq(k)) for k in powers)


class AnyPlan(marginals.MarginalAlgebra):
    """Tries random simplifications on each monomial, until one is accepted."""

    def collect(self, monomials):
        self.plan = iter([self.accepted(x) for x in monomials])
        return super().collect(monomials)

    def accepted(self, x):
        for _ in range(20):
            indices = self.random.sample(sorted(x.summed), self.random.randint(0, len(x.summed)))
            sums = [Summation(i, *(random_instances(self.random) for _ in "12")) for i in indices]
            if x.powers and self.random.random() < 0.2:
                into = tuple(self.random.choice(list(x.powers)))
                sums += [Summation((self.random.choice(NAMES), marginals.NEW_SUMS), into=into)]
            self.plan = iter([how := Simplification(tuple(sums), random_instances(self.random))])
            try:
                super().collect([x])
            except CertificateError:
                continue
            return how
        return Simplification()


def value(term, chance, cell):
    """By the definitions, with None where it is undefined."""
    match term:
        case Probability(event, condition):
            top, bottom = (
                chance([(v, cell[v] if s is None else int(s)) for v, s in each])
                for each in (event + condition, condition)
            )
            return top / bottom if bottom else None
        case fmpq():
            return Fraction(int(term.p), int(term.q))
        case Value(name):
            return Fraction(cell[name])
        case Apply("log", (x,)):
            x = value(x, chance, cell)
            return log(x) if x is not None and x > 0 else None
        case Sum(over=names, body=body) | Extreme(over=names, body=body):
            cells = product((0, 1), repeat=len(names))
            parts = [value(body, chance, cell | dict(zip(names, x, strict=True))) for x in cells]
            return None if None in parts else OVER[getattr(term, "op", "sum")](parts)
        case Apply(op, operands):
            x, y = (value(each, chance, cell) for each in operands)
            if op == "mul" and 0 in (x, y):
                return 0
            if None in (x, y) or (op == "div" and not y):
                return None
            return x * y if op == "mul" else x / y if op == "div" else x + y


def factor_value(factor, chance, at):
    states = [(v, at.get((v, tag), 1)) for v, tag in factor.states]
    if factor.term is None:
        return log(chance(states) or 1)
    return value(factor.term, chance, dict(states)) or 0


def monomial_value(x, chance, cell):
    """An index that is not summed may stand for any state. Here it is 1."""
    terms, outside = [], 1
    for states in product((0, 1), repeat=len(x.summed)):
        at = dict(zip(x.summed, states, strict=True)) | {(v, None): cell[v] for v in NAMES}
        at |= {(v, "0"): 0 for v in NAMES}
        of = {m: chance([(t[0], at.get(t, 1)) for t in m]) for m in (*x.support, *x.powers)}
        factors = prod(factor_value(f, chance, at) ** k for f, k in x.factors)
        inside, outside = (factors, 1) if x.op == "sum" else (1, factors)
        is_possible = all(of[m] for m in x.support)
        terms.append(is_possible and inside * prod(of[m] ** int(k) for m, k in x.powers.items()))
    return OVER[x.op](terms) * outside * value(x.number, chance, cell)


def changes(seed):
    """Say whether the value changed. The variables are independent, so each use is true."""
    random = Random(seed)
    algebra = AnyPlan(USES, random.random() < 0.5, Work(10**6))
    algebra.random, term = random, random_term(random, 3)
    ones = {
        v: Fraction(random.choice([2, 3, 4] + [0, 7] * (not algebra.positive)), 7) for v in NAMES
    }

    def chance(event):
        return prod((ones[v] if s else 1 - ones[v] for v, s in event), start=Fraction(1))

    cell = {v: random.randrange(2) for v in NAMES}
    try:
        found = algebra.collect(algebra.monomials(term))
    except CertificateError:
        return False
    wanted = value(term, chance, cell)
    if wanted is None:
        return False
    return not isclose(wanted, sum(monomial_value(x, chance, cell) for x in found), abs_tol=1e-9)


def test_no_accepted_simplification_changes_the_value():
    assert list(filter(changes, range(600))) == []


def forgetful(x, work, real=marginals.renumbered):
    return real(marginals.replace(x, powers=dict(list(x.powers.items())[1:])), work)


@pytest.mark.parametrize(
    ("owner", "name", "wrong"),
    [(marginals, "renumbered", forgetful), (AnyPlan, "implies", lambda *_: True)],
)
def test_a_fault_in_the_algebra_does_change_it(owner, name, wrong, monkeypatch):
    def shows(seed):
        try:
            return changes(seed)
        except ZeroDivisionError:
            return True

    monkeypatch.setattr(owner, name, wrong)
    assert any(map(shows, range(600)))
