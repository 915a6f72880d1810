"""A strategy keeps to the bounds that it is given, or refuses them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pgmsym import InputError, strategies

WITH_STATES = [
    strategies.bayesian_networks,
    strategies.markov_networks,
    strategies.joints,
    strategies.structured_networks,
    strategies.log_linear_models,
]


@pytest.mark.parametrize("models", WITH_STATES)
@pytest.mark.parametrize(("least", "most"), [(5, 2), (3, 1), (0, 2), (2, 0)])
def test_bounds_that_no_variable_meets_are_refused(models, least, most):
    with pytest.raises(InputError, match=f"no variable with {least} to {most} states"):
        models(min_states=least, max_states=most)


@given(st.one_of(models(max_nodes=2, min_states=3, max_states=4) for models in WITH_STATES[:3]))
def test_variables_have_as_many_states_as_were_asked_for(model):
    assert {len(each) for each in model.states.values()} <= {3, 4}


@given(st.one_of(models(max_nodes=2, max_states=1) for models in WITH_STATES[:3]))
def test_one_state_at_most_lowers_the_default_least(model):
    assert {len(each) for each in model.states.values()} == {1}
