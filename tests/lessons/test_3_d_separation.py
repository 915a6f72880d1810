"""Lesson 3. d-separation never lies, and misses nothing that the graph alone could know."""

import networkx
from hypothesis import given
from hypothesis import strategies as st

import pgmsym as pg
from pgmsym.graphs import separated
from pgmsym.strategies import bayesian_networks, dags, independences


def is_separated(graph, statement):
    return bool(separated(graph, statement.left, statement.right, statement.given))


@given(bayesian_networks(min_nodes=2, max_nodes=6, max_states=3, symbolic=True), st.data())
def test_a_statement_survives_random_cpds_exactly_when_it_is_a_d_separation(network, data):
    """Soundness and completeness at once. A draw that fails is turned into an exact refutation."""
    statement = data.draw(independences(network.graph.nodes))
    by_draws = pg.check(statement, network, method="numeric")
    assert by_draws.status == ("tested" if is_separated(network.graph, statement) else "refuted")
    assert bool(pg.check(statement, network, method="exact")) == by_draws.passed


@given(bayesian_networks(min_nodes=2, max_nodes=5), st.data())
def test_soundness_holds_for_each_single_choice_of_cpds_zeros_included(network, data):
    statement = data.draw(independences(network.graph.nodes))
    if is_separated(network.graph, statement):
        assert pg.check(statement, network, method="numeric").status == "tested"


def test_completeness_does_not():
    """One choice of CPDs can hide a dependence: here two paths from A to C cancel."""
    network = pg.examples.cancelling_paths()
    assert not separated(network.graph, "A", "C")
    assert pg.check("A _|_ C", network, method="numeric").status == "tested"
    assert pg.check("A _|_ C", network).status == "proved"
    assert pg.check("A _|_ C", network.generic()).status == "refuted"


@given(dags(min_nodes=2, max_nodes=8), st.data())
def test_a_connected_pair_comes_with_a_trail_that_you_can_check_by_hand(dag, data):
    statement = data.draw(independences(dag.nodes))
    trail, given = (
        separated(dag, statement.left, statement.right, statement.given).trail,
        set(statement.given),
    )
    peer = networkx.DiGraph(dag.arrows)
    peer.add_nodes_from(dag.nodes)
    assert (trail is None) == networkx.is_d_separator(
        peer, set(statement.left), set(statement.right), given
    )
    nodes = trail.nodes if trail else ()
    for before, node, after in zip(nodes, nodes[1:], nodes[2:], strict=False):
        assert dag.adjacent(before, node)
        if {before, after} <= dag.parents(node):  # A collider: it or a descendant must be given.
            assert given & {node, *pg.graphs.descendants(dag, node)}
        else:
            assert node not in given
