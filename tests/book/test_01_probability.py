"""The steps of the proofs in chapter 1."""

from itertools import permutations, product
from math import prod

import pytest
import sympy

import pgmsym as pg


def symbolic(name, scope):
    cells = product((0, 1), repeat=len(scope))
    return pg.Factor(list(scope), {x: name + "".join(map(str, x)) for x in cells})


@pytest.mark.parametrize(
    "rule",
    [
        "P(X, Y) = P(Y) P(X | Y)",
        "P(X) = sum(Y, P(Y) P(X | Y))",
        "P(C | T) = sum(S, P(S | T) P(C | T, S))",
        "P(X | E) = sum(W, P(X, E, W)) / sum(X, W, P(X, E, W))",
        "P(X | Y) = P(X) P(Y | X) / sum(X, P(X) P(Y | X))",
        "P(A, B, C) = P(A, B) P(C | A, B)",
    ],
)
def test_the_rules_hold_for_every_distribution(rule):
    assert pg.check(rule)


def test_with_the_same_mix_the_overall_difference_is_an_average():
    average = "sum(S, P(S) * (P(C | T=1, S) - P(C | T=0, S)))"
    claim = f"P(C | T=1) - P(C | T=0) = {average}"
    assert pg.check(claim, "T -> C <- S", positive=True)
    assert not pg.check(claim, "S -> T -> C <- S", positive=True)


@pytest.mark.parametrize("order", list(permutations("ABC")), ids="".join)
def test_any_row_may_stand_in_for_an_undefined_conditional(order):
    a, b, c = order
    copy = {0: [1, 0], 1: [0, 1]}
    rows = {(0, 0): [1, 0], (1, 1): [0, 1], (0, 1): ["1 - u", "u"], (1, 0): ["1 - v", "v"]}
    cpds = [pg.TableCPD(a, [], [0.5, 0.5]), pg.TableCPD(b, a, copy), pg.TableCPD(c, [a, b], rows)]
    network = pg.BayesianNetwork(f"{a} -> {b} -> {c} <- {a}", cpds=cpds)
    assert network.prob("A, B, C") == pg.examples.three_copies().prob("A, B, C")


def test_the_joint_determines_the_cpds():
    network = pg.examples.student().generic()
    assert pg.check("P(I, D, G, L) = P(I) P(D) P(G | I, D) P(L | G)", network)
    ratio = network.prob("I=0, D=1, G=2, L=1") / network.prob("I=0, D=1, G=2")
    assert ratio.equals(network.symbols["theta_L(1|G=2)"])


def test_the_count_of_a_complete_network_collapses():
    r = sympy.symbols("r:5")
    assert sympy.expand(sum(prod(r[:i]) * (r[i] - 1) for i in range(5))) == prod(r) - 1


def test_reduction_passes_through_a_product():
    f, g = symbolic("f", "AB"), symbolic("g", "BC")
    assert (f * g).reduce("B=0, C=1") == f.reduce("B=0") * g.reduce("B=0, C=1")


def test_a_sum_passes_only_a_factor_that_does_not_mention_its_variable():
    f, g = symbolic("f", "AB"), symbolic("g", "BC")

    def same(left, right):
        return all(sympy.expand(left[x] - right[x]) == 0 for x in left.table)

    assert same((f * g).marginal(["A", "B"]), f * g.marginal("B"))
    assert not same((f * g).marginal(["A", "C"]), f.marginal("A") * g.marginal("C"))


def test_equal_weights_leave_the_average_of_the_gains():
    assert pg.check("P(C | T) = sum(S, P(S) P(C | T, S))", assuming="S _|_ T")
    better = "P(C=1 | T=1, S) > P(C=1 | T=0, S)"
    assert pg.check("P(C=1 | T=1) > P(C=1 | T=0)", "T -> C <- S", assuming=better)
