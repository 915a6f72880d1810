"""The steps of the proofs in chapter 12."""

from itertools import product

import pytest
import sympy

import pgmsym as pg

CAUSES = pg.examples.noisy_or_causes()
TRIANGLE = pg.GaussianNetwork("X -> Y -> Z <- X")


def is_zero(expression):
    return sympy.cancel(expression) == 0


def cross_difference(state):
    w = {(a, b): CAUSES.prob(f"A={a}, B={b}, C={state}") for a, b in product((0, 1), repeat=2)}
    return w[0, 0] * w[1, 1] - w[0, 1] * w[1, 0]


def test_a_noisy_max_multiplies_the_chances_of_staying_low():
    largest = pg.DeterministicCPD("Y", ["U", "V"], max)
    network = pg.BayesianNetwork("A -> U -> Y <- V <- B", dict.fromkeys("UVY", 3), [largest])
    low = "1 - P(Y=2 | A, B) = (1 - P(U=2 | A)) * (1 - P(V=2 | B))"
    assert pg.check(low, network)
    assert pg.check("P(Y=0 | A, B) = P(U=0 | A) P(V=0 | B)", network)


def test_the_change_in_belief_is_a_cross_difference():
    cross = "P(A=0, B=0, C=1) P(A=1, B=1, C=1) - P(A=0, B=1, C=1) P(A=1, B=0, C=1)"
    change = "P(A=1 | C=1, B=1) - P(A=1 | C=1)"
    assert pg.check(f"{change} = ({cross}) / (P(B=1, C=1) P(C=1))", "A -> C <- B <- A")


def test_the_cross_difference_of_a_noisy_or():
    a, b, leak = (CAUSES.symbols[name] for name in ("a", "b", "leak"))
    priors = sympy.prod(CAUSES.prob(f"{name}={state}") for name in "AB" for state in (0, 1))
    assert is_zero(cross_difference(1) + priors * (1 - leak) * a * b)
    assert is_zero(cross_difference(0))


def test_a_negative_finding_multiplies_the_odds_of_a_cause():
    assert pg.check("P(A=1 | C=0) P(A=0) = (1 - a) * P(A=1) P(A=0 | C=0)", CAUSES)


@pytest.mark.parametrize("b", [0, 1])
def test_a_weight_multiplies_the_odds_whatever_the_other_parent_is(b):
    cpd = pg.LogisticCPD("C", ["A", "B"], ["u", "v"], "w")
    on, off = (f"P(C=1 | A={a}, B={b}) / P(C=0 | A={a}, B={b})" for a in (1, 0))
    assert pg.check(f"{on} = exp(u) * {off}", pg.BayesianNetwork("A -> C <- B", cpds=[cpd]))


def test_the_moments_of_a_child_come_from_those_of_its_parents():
    symbols, mean, covariance = TRIANGLE.symbols, TRIANGLE.mean, TRIANGLE.covariance
    beta = sympy.Matrix([symbols["b(X,Z)"], symbols["b(Y,Z)"]])
    assert is_zero(mean[2] - symbols["m(Z)"] - beta.dot(mean[:2]))
    assert all(map(is_zero, covariance[:2, 2] - covariance[:2, :2] * beta))
    assert is_zero(covariance[2, 2] - symbols["v(Z)"] - beta.dot(covariance[:2, :2] * beta))


def test_one_observation_moves_the_means_and_covariances():
    mean, covariance, after = TRIANGLE.mean, TRIANGLE.covariance, TRIANGLE.prob("X, Y | Z=3")
    gain = covariance[0, 2] / covariance[2, 2]
    assert is_zero(after.mean[0] - mean[0] - gain * (3 - mean[2]))
    for other in (0, 1):
        expected = covariance[0, other] - gain * covariance[other, 2]
        assert is_zero(after.covariance[0, other] - expected)


def test_the_cancelled_arrow_shows_given_the_middle_node():
    network = pg.examples.cancelling_gaussian()
    given = network.prob("X, Z | Y=0").covariance
    assert is_zero(given[0, 1] + network.symbols["a"] * network.symbols["b"] * given[0, 0])


def test_private_hidden_nodes_sum_out_to_a_cpd():
    full = pg.BayesianNetwork("X -> H -> Y <- X; Y -> W <- X")
    capsule = "sum(H, P(H | X) P(Y | H, X))"
    assert pg.check(f"sum(Y, {capsule}) = 1", full)
    assert pg.check(f"P(X, Y, W) = P(X) {capsule} P(W | X, Y)", full)


def test_conditioning_takes_away_a_product_of_covariances():
    step = "Cov(X, Z) Cov(Y, Z) = Var(Z) * (Cov(X, Y) - Cov(X, Y | Z))"
    assert pg.check(step, pg.GaussianNetwork("X -> Y -> Z <- X"))


@pytest.mark.parametrize(
    "rule",
    [
        "X _|_ Y | W and X _|_ Z | W => X _|_ Y, Z | W",
        "X _|_ Y | W and X _|_ Y | Z, W => X _|_ Z | W or Y _|_ Z | W",
    ],
)
def test_the_rules_for_normal_variables_hold_with_a_condition(rule):
    assert pg.check(rule, pg.GaussianNetwork("W -> X -> Y -> Z <- X; Y <- W -> Z"))
