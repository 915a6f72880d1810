"""A strategy keeps to the bounds that it is given, or refuses them."""

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import pgmsym as pg
from pgmsym import InputError, strategies
from pgmsym.checking.statements import build_question
from pgmsym.strategies.statements import KINDS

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


@settings(max_examples=25)
@given(strategies.chain_graph_networks(min_nodes=3, max_nodes=4), st.data())
def test_a_separation_of_a_drawn_chain_graph_is_an_independence(network, data):
    claim = data.draw(strategies.independences(network.graph.nodes))
    assume(pg.graphs.chain_separated(network.graph, claim.left, claim.right, claim.given))
    assert pg.check(claim, network)


@settings(max_examples=15)
@given(strategies.gaussian_markov_networks(max_nodes=4))
def test_a_drawn_precision_is_positive_definite_and_has_just_the_graphs_edges(model):
    assert model.precision.is_positive_definite
    assert sum(1 for x in model.precision if x) == len(model.graph.nodes) + 2 * len(
        model.graph.lines
    )


@given(strategies.claims(["A", "rain fall", "or"], kinds=KINDS))
def test_a_drawn_claim_is_about_the_variables_given_and_reads_back(claim):
    network = pg.BayesianNetwork(pg.Graph(arrows=[("A", "rain fall"), ("rain fall", "or")]))
    own, back = (build_question(x, network, (), False) for x in (claim, pg.parse_claim(str(claim))))
    assert own.statement.claim == back.statement.claim


def test_a_kind_of_claim_that_does_not_exist_is_refused():
    with pytest.raises(InputError, match="kinds takes some of: independence, event"):
        strategies.claims(["A", "B"], kinds="entropy")
