"""Linear Gaussian networks and systems, against matrix formulas in sympy and numpy."""

import json
from copy import deepcopy

import numpy as np
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

import pgmsym as pg
from pgmsym.logic.codec import write
from pgmsym.strategies import gaussian_networks, independences, linear_systems, nonlinear_systems

SENSOR = pg.GaussianNetwork("X <- W -> Y; W -> Z", [pg.GaussianCPD("Z", "W", ["a"], [0], [0])])


def moments(network):
    """x = B x + m + noise."""
    at, n = {v: i for i, v in enumerate(network.variables)}, len(network.variables)
    slopes, means, noise = sympy.zeros(n), sympy.zeros(n, 1), sympy.zeros(n)
    for name, cpd in network.cpds.items():
        i = cpd.children.index(name)
        means[at[name]] = cpd.intercepts[i]
        for j, parent in enumerate(cpd.parents):
            slopes[at[name], at[parent]] = cpd.coefficients[i, j]
        for j, other in enumerate(cpd.children):
            noise[at[name], at[other]] = cpd.covariance[i, j]
    paths = (sympy.eye(n) - slopes).inv()
    return paths * means, paths * noise * paths.T


def holds(network, claim):
    """X _|_ Y | Z just when these two parts of the covariance have one rank."""
    covariance = moments(network)[1]
    x, y, z = (
        [network.variables.index(v) for v in s] for s in (claim.left, claim.right, claim.given)
    )
    return covariance.extract(x + z, y + z).rank() == covariance.extract(z, z).rank()


@given(gaussian_networks())
def test_the_mean_and_the_covariance(network):
    assert (network.mean, network.covariance) == moments(network)


@pytest.mark.slow
@settings(max_examples=150)
@given(gaussian_networks(min_nodes=2) | linear_systems().map(lambda x: x.unroll(1)), st.data())
def test_an_independence_is_decided_as_the_ranks_decide_it(network, data):
    claim = data.draw(independences(network.variables))
    verdict = pg.check(claim, network)
    assert bool(verdict) == holds(network, claim) != bool(pg.check(f"not {claim}", network))
    assert pg.recheck(json.loads(json.dumps(verdict.certificate))).status == verdict.status


@given(gaussian_networks(min_nodes=2, symbolic=True), st.data())
def test_with_free_coefficients_the_independences_are_the_d_separations(network, data):
    claim = data.draw(independences(network.variables))
    verdict = pg.check(claim, network)
    assert bool(verdict) == bool(
        pg.graphs.separated(network.graph, claim.left, claim.right, claim.given)
    )
    assert verdict or not holds(verdict.counterexample, claim)


def test_a_variance_that_may_vanish_is_not_divided_by():
    """Z copies W, unless a is 0."""
    assert pg.check("X _|_ Y | Z", SENSOR).counterexample.cpds["Z"].coefficients[0] == 0
    proved = pg.check("X _|_ Y | Z", SENSOR, assuming="a != 0").certificate
    proved["statement"]["assuming"], proved["proof"] = [], [{"rule": "polynomial"}]
    with pytest.raises(pg.CertificateError, match="may be 0"):
        pg.recheck(proved)


@pytest.mark.parametrize(
    "proof",
    [
        [{"rule": "polynomial"}],
        [{"rule": "polynomial", "side": ["A", "B"], "evaluation": "intervals"}],
        [{"rule": "fix", "variables": ["A"]}],
        [
            {"rule": "drop", "of": "B", "factors": [0], "variable": "A"},
            {"rule": "split", "side": ["A"]},
        ],
        [{"rule": "split", "side": ["A"]}],
    ],
)
def test_a_gaussian_block_is_never_read_as_tables(proof):
    certificate = pg.check("A _|_ B", pg.GaussianNetwork("A -> B")).certificate
    del certificate["witness"]
    with pytest.raises(pg.CertificateError):
        pg.recheck(certificate | {"proof": proof})


def test_a_witness_must_be_a_gaussian_distribution_of_the_family():
    pair = pg.GaussianNetwork(
        "A; B", [pg.GaussianCPD(["A", "B"], [], [], [0, 0], [["v", "r"], ["r", 1]])]
    )
    certificate = pg.check("A _|_ B", pair).certificate
    for values in ({"v": "1", "r": "2"}, {"v": "0", "r": "1"}, {"v": "-1", "r": "1"}):
        forged = deepcopy(certificate)
        forged["witness"]["values"] = values
        with pytest.raises(pg.CertificateError, match="variance"):
            pg.recheck(forged)
    forged = deepcopy(certificate)
    forged["statement"]["claim"] = write(pg.parse_claim("not A _|_ B"))
    forged["witness"]["proof"] = [{"rule": "split", "side": ["A"]}]
    with pytest.raises(pg.CertificateError, match="both sides"):
        pg.recheck(forged)


def numeric(matrix):
    return np.array(matrix, dtype=float)


@given(linear_systems(), st.data())
def test_kalman_agrees_with_the_information_filter_and_with_conditioning(system, data):
    each = st.lists(
        st.integers(-3, 3), min_size=len(system.observed), max_size=len(system.observed)
    )
    seen = data.draw(st.lists(each, min_size=1, max_size=3))
    a, q, h, r = map(numeric, (system.A, system.Q, system.H, system.R))
    mean, spread = numeric(system.initial.mean)[:, 0], numeric(system.initial.covariance)
    for t, row in enumerate(seen):
        if t:
            mean, spread = a @ mean, a @ spread @ a.T + q
        weighted = h.T @ np.linalg.inv(r)
        spread = np.linalg.solve(np.eye(len(a)) + spread @ weighted @ h, spread)
        mean = mean + spread @ weighted @ (row - h @ mean)
    belief = system.filter(seen)[-1]
    assert np.allclose(numeric(belief.mean)[:, 0], mean) and np.allclose(
        numeric(belief.covariance), spread
    )
    given_ = (
        f"{v}({t})={x}"
        for t, row in enumerate(seen)
        for v, x in zip(system.observed, row, strict=True)
    )
    plain = system.prob(
        f"{', '.join(f'{v}({len(seen) - 1})' for v in system.hidden)} | {', '.join(given_)}"
    )
    assert (plain.mean, plain.covariance) == (belief.mean, belief.covariance)


def test_an_exact_sensor():
    twice = pg.LinearDynamicalSystem(1, 1, [[1], [1]], [[0, 0], [0, 0]])
    (belief,) = twice.filter([[2, 2]])
    assert (belief.mean[0], belief.variance) == (2, 0)
    for call in (lambda: twice.filter([[1, 2]]), lambda: twice.prob("X(0) | O1(0)=1, O2(0)=2")):
        with pytest.raises(pg.InputError, match="impossible"):
            call()


@given(nonlinear_systems(), st.integers(-2, 2))
def test_a_linearization_agrees_with_finite_differences(system, x):
    def f(state, noise):
        return float(system.transition["X"].subs({"X": state, "U": noise}))

    near, step = system.linearize({"X": x}), 1e-6
    slope, gain = (
        (f(x + step, 0) - f(x - step, 0)) / (2 * step),
        (f(x, step) - f(x, -step)) / (2 * step),
    )
    found = near.prob(f"X(1) | X(0)={x}")
    assert float(near.A[0]) == pytest.approx(slope, abs=1e-5)
    assert float(found.mean[0]) == pytest.approx(f(x, 0))
    assert float(found.variance) == pytest.approx(gain**2 * float(system.noises["U"]), abs=1e-5)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: pg.GaussianNetwork("A -> B", [pg.TableCPD("A", [], [1, 0])]), "mix the two"),
        (lambda: pg.BayesianNetwork("A", cpds=[pg.LinearGaussianCPD("A", [])]), "mix the two"),
        (lambda: pg.LinearGaussianCPD("A", [], variance=0), "must be positive"),
        (lambda: pg.GaussianCPD(["A", "B"], [], [], [0, 0], [[1, 2], [2, 1]]), "semidefinite"),
        (lambda: pg.check("X _|_ Y | W=1", SENSOR), "W is continuous"),
        (lambda: pg.check("P(X) = P(Y)", SENSOR), "Gaussian"),
        (lambda: pg.check("X _|_ Y", SENSOR, positive=True), "Gaussian"),
        (lambda: pg.numeric.prob(SENSOR, "X"), "continuous"),
        (lambda: SENSOR.prob("X=1"), "continuous"),
        (lambda: pg.LinearDynamicalSystem([[1, 0], [0, 1]], 1, [1, 0], 1), "must be 2 by 2"),
        (
            lambda: pg.NonlinearSystem({"X": "log(X)"}, {"O": "X"}, {}).linearize({"X": 0}),
            "real number",
        ),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(pg.InputError, match=message):
        call()


@pytest.mark.parametrize(
    "covariance",
    [
        [[1, 2, 0], [2, 1, 0], [0, 0, "s"]],
        [[1, "sqrt(3)", 0], ["sqrt(3)", 1, 0], [0, 0, 1]],
        [["s", 0, 0], [0, 0, 1], [0, 1, 5]],
    ],
)
def test_a_covariance_that_no_values_can_mend_is_refused(covariance):
    with pytest.raises(pg.InputError, match="not positive semidefinite"):
        pg.GaussianCPD(list("ABC"), [], [], [0, 0, 0], covariance)


def test_an_irrational_covariance_is_seen_to_be_singular():
    covariance = [[1, "sqrt(2)", 0], ["sqrt(2)", 2, 0], [0, 0, 1]]
    model = pg.GaussianNetwork(
        "A; B; C", [pg.GaussianCPD(list("ABC"), [], [], [0] * 3, covariance)]
    )
    with pytest.raises(pg.InputError, match="impossible"):
        model.prob("C | A=1, B=5")
