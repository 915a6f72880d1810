"""Lesson 5. What is inside a CPD can give independences, and formulas, that no graph shows."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pgmsym as pg
from pgmsym.theorems import CATALOGUE
from pgmsym.theorems.entries.context_specific import PARENTS, branches, tree_network


@given(st.lists(st.integers(0, 1), min_size=1, max_size=10))
def test_a_naive_markov_model_is_logistic_regression(features):
    """`draw` gives the very weights that `prob` used, so the formula can be tried in numpy."""
    model = pg.examples.naive_markov(len(features))
    seen = ", ".join(f"X{i}={x}" for i, x in enumerate(features, 1))
    w = pg.numeric.draw(model, draws=500, seed=7)
    score = w["w0"] + sum(w[f"w{i}"] * x for i, x in enumerate(features, 1))
    posterior = pg.numeric.prob(model, f"Y=1 | {seen}", draws=500, seed=7)
    assert np.allclose(posterior, np.exp(-np.logaddexp(0, -score)), rtol=1e-9, atol=0)


@pytest.mark.parametrize("name", ["ex-or-csi", "ex-xor-csi", "ex-job-tree-csi"])
def test_a_context_can_switch_an_edge_off(name):
    for case in CATALOGUE[name].cases():
        assert pg.check(case.claim, case.model, method="numeric").status == "tested"
        assert pg.check(case.claim, case.model, method="exact").status == "proved"


def test_which_context_does_so_depends_on_the_function():
    """With B=1, an XOR that is 1 tells us A. An OR that is 1 tells us nothing."""
    graph, claim = "D -> A -> E; A -> C <- B", "D _|_ E | B=1, C=1"
    for function, status in [(lambda a, b: a ^ b, "tested"), (lambda a, b: a | b, "refuted")]:
        network = pg.BayesianNetwork(graph, cpds=[pg.DeterministicCPD("C", ["A", "B"], function)])
        assert pg.check(claim, network, method="numeric").status == status


@given(st.sampled_from(CATALOGUE["branch-context-independence"].family.members(4)), st.data())
def test_at_the_end_of_a_branch_the_untested_parents_do_not_matter(shape, data):
    network, branch = tree_network(shape), data.draw(st.sampled_from(branches(shape)))
    if untested := set(PARENTS) - set(branch):
        claim = pg.Independence("X", untested, context=branch)
        assert pg.check(claim, network, method="numeric").status == "tested"
    if branch:  # One test short of the leaf, that last parent does matter.
        last, _ = branch.popitem()
        claim = pg.Independence("X", last, context=branch)
        assert pg.check(claim, network, method="numeric").status == "refuted"
