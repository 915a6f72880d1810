"""Lesson 8. A model with few parameters obeys laws that its graph alone does not."""

import sympy
from hypothesis import given
from hypothesis import strategies as st

import pgmsym as pg
from pgmsym import strategies


@given(strategies.structured_networks("A -> C <- B", kinds="noisy_or", positive=True))
def test_in_a_noisy_or_one_cause_explains_away_another(network):
    """Once B is known to be on, the effect is less in need of A."""
    assert network.prob("A=1 | C=1, B=1") < network.prob("A=1 | C=1")
    assert pg.check("A _|_ B | C=0", network)  # If nothing happened, each cause failed on its own.


def test_a_collider_need_not_explain_away():
    """Two causes that work only together make each other more likely."""
    claim = "P(A=1 | C=1, B=1) <= P(A=1 | C=1)"
    assert pg.check(claim, pg.examples.noisy_or_causes())
    found = pg.check(claim, "A -> C <- B").counterexample
    assert found.prob("A=1 | C=1, B=1") > found.prob("A=1 | C=1")


@given(strategies.gaussian_networks(min_nodes=3, max_nodes=4))
def test_for_gaussians_two_independences_compose(network):
    """The parity of two coins breaks this. A covariance with a pair is just two covariances."""
    each = pg.check("A _|_ B", network) and pg.check("A _|_ C", network)
    assert bool(each) == bool(pg.check("A _|_ B, C", network))


@given(strategies.dynamic_networks(), st.integers(1, 4))
def test_the_present_separates_the_past_from_the_future(model, now):
    past, present, future = ([f"{v}({now + k})" for v in model.variables] for k in (-1, 0, 1))
    assert pg.check(pg.Independence(past, future, present), model)


@given(strategies.markov_chains(positive=True))
def test_a_chain_that_starts_at_its_stationary_law_stays_there(chain):
    """Stationary dynamics do not make the marginals constant. Only this start does."""
    law = chain.stationary()
    settled = pg.MarkovChain(chain.transition_matrix, law)
    assert all(settled.prob(f"X(3)={state}") == p for state, p in law.items())


@given(strategies.linear_systems(max_size=1), st.integers(-5, 5))
def test_an_observation_never_makes_a_gaussian_less_sure(system, seen):
    """And how sure it makes us does not depend on what was seen."""
    before = system.initial
    after = system.update(before, seen)
    assert before.variance >= after.variance == system.update(before, 0).variance


@given(strategies.plate_models(positive=True))
def test_objects_of_one_class_are_exchangeable(model):
    """They share their CPDs, so swapping two of them changes no probability."""
    network = model.ground({"s": 2, "c": 1})
    for name in (each.name for each in model.attributes.values() if each.classes == ("s",)):
        assert pg.check(f"P({name}(1)=1, {name}(2)=0) = P({name}(1)=0, {name}(2)=1)", network)


@given(st.integers(1, 9), st.integers(1, 9))
def test_the_fitted_weight_of_a_coin_is_its_log_odds(heads, tails):
    data = pg.Dataset("A", {1: heads, 0: tails})
    model = pg.LogLinearModel(["A"], ["w"])
    (slope,) = pg.learning.gradient(model, data)
    assert slope.subs("w", sympy.log(sympy.Rational(heads, tails))) == 0
    assert abs(pg.fit(model, data).model.prob("A=1") - heads / (heads + tails)) < 1e-7
