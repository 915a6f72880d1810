"""Log-linear models, their fits against an independent Newton's method, and sampling."""

from itertools import product

import numpy as np
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st
from oracle import Table
from scipy.optimize import linprog
from scipy.stats import chisquare

import pgmsym as pg
from pgmsym import analysis, learning
from pgmsym.strategies import crfs, log_linear_models, markov_networks, structured_networks

LOOP = pg.ising("A -- B -- C -- D -- A", fields="h")
TRUE = dict(zip(LOOP.symbols, [0.5, -0.3, 0.8, 0.2, 0.1], strict=True))


def outcomes(model):
    """Each full assignment, and its features in the order of the symbols, by brute force."""
    network = getattr(model, "network", model)
    rows = [dict(zip(model.states, row, strict=True)) for row in product(*model.states.values())]
    slopes = [[-network.energy(at).diff(w) for w in model.symbols.values()] for at in rows]
    return rows, np.array(slopes, dtype=float)


def rivals(rows, row, free):
    return [i for i, at in enumerate(rows) if all(at[v] == row[v] for v in row if v not in free)]


def contests(model, data, method):
    """For each term of the objective: the features of its outcomes, less those of the one seen."""
    rows, features = outcomes(model)
    outputs = [v for v in model.states if v not in getattr(model, "inputs", ())]
    sets = [[v] for v in outputs] if method == "pseudo" else [outputs]
    return [
        features[rivals(rows, r, free)] - features[rows.index(r)] for r in data for free in sets
    ]


def newton(terms, precision):
    weights = np.zeros(terms[0].shape[1])
    for _ in range(200):
        slope, curve = precision * weights, precision * np.eye(len(weights))
        for gaps in terms:
            chances = np.exp(gaps @ weights) / np.exp(gaps @ weights).sum()
            mean = chances @ gaps
            slope, curve = slope + mean, curve + (gaps.T * chances) @ gaps - np.outer(mean, mean)
        weights = weights - np.linalg.pinv(curve, rcond=1e-10, hermitian=True) @ slope / 4
    return weights


def has_maximum(terms):
    """Just when positive chances for the rivals can balance the data."""
    gaps = np.vstack(terms)
    return linprog(
        np.zeros(len(gaps)), A_eq=gaps.T, b_eq=np.zeros(gaps.shape[1]), bounds=(1, None)
    ).success


@pytest.mark.slow
@settings(max_examples=120)
@given(
    log_linear_models(max_nodes=3, max_states=3, symbolic=True) | crfs(max_nodes=3, symbolic=True),
    st.sampled_from(["likelihood", "pseudo"]),
    st.sampled_from([None, None, 2]),
    st.data(),
)
def test_a_fit_agrees_with_brute_force_on_existence_uniqueness_and_weights(
    model, method, prior, data
):
    rows = data.draw(st.lists(st.sampled_from(outcomes(model)[0]), min_size=1, max_size=14))
    found, terms = pg.fit(model, rows, method, prior=prior), contests(model, rows, method)
    assert found.exists == (bool(prior) or has_maximum(terms))
    if found.exists:
        gaps = np.vstack(terms)
        assert found.unique == (bool(prior) or np.linalg.matrix_rank(gaps) == gaps.shape[1])
        expected = newton(terms, prior**-2 if prior else 0)
        assert list(found.weights.values()) == pytest.approx(expected, abs=1e-4)
    else:
        with pytest.raises(pg.InputError, match="No maximum exists"):
            _ = found.model


def test_stochastic_likelihood_comes_near_the_exact_fit_and_is_seeded():
    data = pg.sample(LOOP.subs(TRUE), 5000, seed=1)
    exact, noisy = pg.fit(LOOP, data).weights, pg.fit(LOOP, data, "stochastic", seed=3).weights
    assert exact == pytest.approx(TRUE, abs=0.07)
    assert noisy == pytest.approx(exact, abs=0.02) and noisy != exact
    assert noisy == pg.fit(LOOP, data, "stochastic", seed=3).weights


def test_at_the_maximum_the_moments_match():
    data = pg.sample(LOOP.subs(TRUE), 300)
    free = pg.ising(LOOP.graph)
    gaps = learning.expected_features(pg.fit(free, data).model) - learning.empirical_features(
        free, data
    )
    assert max(abs(float(x)) for x in gaps) < 1e-6


def test_hidden_units_are_summed_out():
    machine = pg.rbm(3, 1)
    data = pg.Dataset(
        ["V1", "V2", "V3"], {(0, 0, 0): 40, (1, 1, 1): 40, (0, 1, 0): 5, (1, 0, 1): 5}
    )
    found = pg.fit(machine, data, prior=3)
    assert "local maximum" in found.note and found.unique is None
    assert float(learning.log_likelihood(found.model, data)) / 90 == pytest.approx(found.value)
    assert found.value > -1.4  # Independent units can do no better than -3 log 2.


@given(log_linear_models(max_nodes=2, max_features=2, symbolic=True), st.data())
@settings(max_examples=15)
def test_the_hessian_is_minus_the_covariance(model, data):
    rows = data.draw(st.lists(st.sampled_from(outcomes(model)[0]), min_size=1, max_size=3))
    at = {w: sympy.log(2 + i) for i, w in enumerate(model.symbols.values())}
    gaps = learning.empirical_features(model, rows) - learning.expected_features(model)
    assert (learning.gradient(model, rows) - len(rows) * gaps).subs(at).is_zero_matrix
    curve = learning.hessian(model, rows) + len(rows) * learning.feature_covariance(model)
    assert curve.subs(at).is_zero_matrix


def test_most_entropy_with_given_means():
    found = learning.max_entropy(["A", "B"], ["1/4", 0.6])
    assert float(found.model.prob("A=1, B=1")) == pytest.approx(0.15)
    for means in ([0.3, 0.6], [0.3, 0.3], [1.5, 0.5]):
        assert not learning.max_entropy(["A", "A*B"], means).exists
    assert not learning.max_entropy(["A=0", "A=1"], [0.5, 0.6]).exists


def test_the_partition_function_of_a_crf_depends_on_its_input():
    crf = pg.linear_chain_crf(2)
    assert crf.partition_function("X1=0, X2=0") != crf.partition_function("X1=0, X2=1")
    assert pg.check("Y1 _|_ Y3 | Y2, X1, X2, X3", pg.linear_chain_crf(3))
    found = pg.check("Y1 _|_ Y3 | X1, X2, X3", pg.linear_chain_crf(3)).counterexample
    assert isinstance(found, pg.CRF) and found.network.weights[:4] == found.network.weights[4:8]


def test_a_counterexample_in_an_ising_model_keeps_the_shared_coupling():
    model = pg.ising("A -- B -- C", "J", 0)
    assert pg.check("P(A=1) = 1/2", model) and not pg.check("P(A=1) = 1/2", model.generic())
    first, second, *fields = pg.check("A _|_ C", model).counterexample.weights
    assert first == second != 0 and set(fields) == {0}


def test_energies_have_the_stated_signs():
    assert pg.ising("A -- B", "J", "h").energy("A=1, B=-1") == sympy.Symbol("J")
    assert pg.potts("A -- B", 3, "J").energy("A=2, B=2") == -sympy.Symbol("J")
    memory = pg.hopfield([[1, -1, 1]], beta=3)
    energies = {
        s: memory.energy(dict(zip(memory.states, s, strict=True)))
        for s in product((-1, 1), repeat=3)
    }
    assert {s for s, x in energies.items() if x == -3} == {(1, -1, 1), (-1, 1, -1)}
    assert len(pg.pairwise_mrf("A -- B -- C -- A").symbols) == 6


@given(log_linear_models(min_nodes=2, max_nodes=3, max_states=3, max_scope=2), st.data())
def test_derived_weights_give_the_conditional(model, data):
    child = data.draw(st.sampled_from(list(model.states)))
    cpd, table = analysis.logistic_form(model, child), Table(model)
    for row, chances in cpd.rows.items():
        given_ = list(zip(cpd.parents, map(str, row), strict=True))
        for state, chance in zip(model.states[child], chances, strict=True):
            assert float(chance) == pytest.approx(
                table.p([*given_, (child, str(state))]) / table.p(given_)
            )


def test_no_weights_are_made_up_where_the_parents_interact():
    with pytest.raises(pg.InputError, match="interact at B=1, C=1"):
        analysis.logistic_form(pg.LogLinearModel(["A*B*C"]), "A")
    with pytest.raises(pg.InputError, match="probability 0"):
        analysis.logistic_form(pg.examples.three_copies(), "A", "B")


def assert_follows(data, table):
    chances = {tuple(at[v] for v in data.names): float(p) for at, p in table.cells}
    counts = {tuple(map(str, row)): count for row, count in data.counts.items()}
    assert counts.keys() <= chances.keys()
    if len(chances) > 1:
        seen = [counts.get(row, 0) for row in chances]
        assert chisquare(seen, [len(data) * p for p in chances.values()]).pvalue > 1e-6


@given(structured_networks(max_nodes=3) | markov_networks(max_nodes=4) | pg.strategies.joints())
def test_samples_follow_the_model(model):
    assert_follows(pg.sample(model, 6000, seed=5), Table(model))


def test_gibbs_chains_conditions_and_inputs():
    loop = pg.ising("A -- B -- C -- A", "log(3/2)", "log(2)")
    assert_follows(pg.sample(loop, 20_000, sweeps=25), Table(loop))
    posterior = pg.examples.student().condition("L=1")
    assert_follows(pg.sample(posterior, 20_000), Table(posterior))
    crf = pg.CRF(pg.LogLinearModel(["X*Y", "Y*Z"], ["log(9)", 0]), "X")
    rows = list(pg.sample(crf, inputs={"X": [0, 1] * 5000}))
    assert [row["X"] for row in rows[:4]] == [0, 1, 0, 1]
    assert np.mean([row["Y"] for row in rows[1::2]]) == pytest.approx(0.9, abs=0.02)
    assert pg.sample(loop, 50, seed=1) == pg.sample(loop, 50, seed=1) != pg.sample(loop, 50, seed=2)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: pg.sample(LOOP, 5), "give values to J"),
        (lambda: pg.sample(pg.examples.student(), -1), "whole number"),
        (lambda: pg.sample(pg.GaussianNetwork("A"), 1), "continuous"),
        (lambda: pg.sample(pg.MarkovChain(2), 1), "unroll"),
        (lambda: pg.fit(LOOP, []), "empty"),
        (lambda: pg.fit(LOOP, ["A=0, B=1, C=1, D=1"]), "A has no state '0'"),
        (lambda: pg.fit(LOOP, [{"A": 1}, {"B": 1}]), "Row 2"),
        (lambda: pg.fit(LOOP, {"A": [1, None]}), "lacks a state"),
        (lambda: pg.fit(LOOP, ["Z=1"]), "No variable 'Z'"),
        (lambda: pg.fit(LOOP, ["A=1"], prior=0), "standard deviation"),
        (lambda: pg.fit(LOOP, ["A=1"], "pseudo"), "every variable"),
        (lambda: pg.fit(pg.LogLinearModel(["A"], ["w**2"]), ["A=1"]), "linear in the symbols"),
        (lambda: pg.fit(pg.examples.student(), ["D=1"]), "log-linear"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(pg.InputError, match=message):
        call()


@pytest.mark.parametrize("first", [0, 100, 2000])
def test_shifting_the_labels_does_not_change_the_distribution_of_most_entropy(first):
    states = {"X": range(first, first + 6)}
    found = pg.learning.max_entropy(["X", "X**2"], [first + 2, (first + 2) ** 2 + 1], states)
    chances = pg.numeric.prob(found.model, f"X={first + 2}", draws=1)
    assert chances[0] == pytest.approx(0.3914, abs=1e-3)


@pytest.mark.parametrize("method", ["likelihood", "pseudo"])
def test_shifting_the_labels_does_not_change_a_fit(method):
    def value(first):
        model = pg.LogLinearModel(["X", "X**2", "X**3"], None, {"X": range(first, first + 6)})
        return pg.fit(model, {"X": [first + x for x in (0, 1, 1, 2, 2, 2, 3, 4, 5)]}, method).value

    assert [value(100), value(2000)] == pytest.approx([value(0)] * 2)
    assert value(0) == pytest.approx(-1.6991, abs=1e-4)


def test_features_of_very_different_sizes_are_each_fitted():
    model = pg.LogLinearModel(["A*10**6", "B/1000"])
    found = pg.fit(model, {"A": [1, 0, 1], "B": [1, 1, 0]})
    assert list(found.weights.values()) == pytest.approx([np.log(2) / 10**6, np.log(2) * 1000])
    assert pg.fit(model, {"A": [1, 0], "B": [1, 1]}).direction == {"w2": 1}


def test_large_features_keep_their_flat_direction_and_their_prior():
    model, data = pg.LogLinearModel(["100*A", "200*A"]), {"A": [1, 1, 0]}
    found = pg.fit(model, data)
    assert (found.unique, found.direction) == (False, {"w1": 1, "w2": -0.5})
    assert list(found.weights.values()) == pytest.approx([np.log(2) / 500, np.log(2) / 250])
    small = pg.fit(pg.LogLinearModel(["A", "2*A"]), data, prior=1).weights
    large = pg.fit(model, data, prior=0.01).weights
    assert [100 * x for x in large.values()] == pytest.approx(list(small.values()))


@pytest.mark.parametrize("column", [[1.0, 1.0, 0.0], [True, True, False], np.array([1.0, 1, 0])])
def test_a_column_of_floats_or_truths_is_read_as_whole_states(column):
    assert pg.fit(pg.LogLinearModel(["A"]), {"A": column}).weights["w1"] == pytest.approx(np.log(2))


@pytest.mark.parametrize(
    ("data", "method", "message"),
    [
        ({"A": np.zeros((2, 2))}, "pseudo", "lacks a state"),
        ([(0,), (1,)], "pseudo", "names no variables"),
        (["A=1"], ["pseudo"], "method must be"),
    ],
)
def test_odd_data_is_refused_with_its_cause(data, method, message):
    with pytest.raises(pg.InputError, match=message):
        pg.fit(pg.LogLinearModel(["A"]), data, method)


@pytest.mark.parametrize("weight", [0.5, "w/2", 0.123457])
def test_fractional_weights_have_a_logistic_form(weight):
    model = pg.LogLinearModel(["Y*A + Y*B"], [weight])
    assert set(pg.analysis.logistic_form(model, "Y").weights.values()) == {*model.weights}


def test_nothing_about_the_inputs_leaks_from_a_conditional_model():
    model = pg.ConditionalBayesianNetwork("X -> Y", "X")
    for ask in (lambda: model.marginal("Y"), lambda: model.condition("Y=1")):
        with pytest.raises(pg.InputError, match="leaves open"):
            ask()
    assert model.condition("X=1").prob("Y=1") == model.prob("Y=1 | X=1")


def test_a_weight_that_is_fixed_at_zero_is_left_out_of_the_fit():
    rows = ["A=1, B=1", "A=1, B=1", "A=-1, B=-1", "A=1, B=-1"]
    (coupling,) = pg.fit(pg.ising("A -- B", fields=0), rows).weights.values()
    assert coupling == pytest.approx(np.log(3) / 2, abs=1e-5)  # The spins agree 3 times in 4.
