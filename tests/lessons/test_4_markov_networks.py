"""Lesson 4. Potentials on cliques give independences. The converse needs positivity."""

from hypothesis import given
from hypothesis import strategies as st

import pgmsym as pg
from pgmsym.graphs import pairwise_independencies, separated
from pgmsym.strategies import independences, markov_networks, undirected_graphs

CYCLE = "A -- B -- C -- D -- A"


@given(markov_networks(min_nodes=2, max_nodes=6, max_states=3, symbolic=True), st.data())
def test_a_statement_survives_random_potentials_exactly_when_it_is_a_separation(network, data):
    statement = data.draw(independences(network.graph.nodes))
    apart = bool(separated(network.graph, statement.left, statement.right, statement.given))
    assert pg.check(statement, network, method="numeric").status == (
        "tested" if apart else "refuted"
    )
    assert bool(pg.check(statement, network, method="exact")) == apart


@given(
    markov_networks(min_nodes=4, max_nodes=4, positive=True),
    undirected_graphs(min_nodes=4, max_nodes=4),
)
def test_hammersley_clifford_a_positive_law_factorizes_exactly_when_it_is_pairwise_markov(p, graph):
    pairwise = all(
        pg.check(each, p, method="numeric").passed for each in pairwise_independencies(graph)
    )
    assert pg.check(f"factorizes({graph})", p, method="numeric").passed == pairwise
    assert bool(pg.check(f"factorizes({graph})", p)) == pairwise


@given(markov_networks(CYCLE))
def test_zeros_do_not_stop_a_table_from_factorizing(network):
    """The table is handed over cell by cell, so the checker must find the potentials itself."""
    table = pg.Joint(list("ABCD"), network.marginal(list("ABCD")).table, network.states)
    assert pg.check(f"factorizes({CYCLE})", table, method="numeric").status == "tested"
    assert pg.check(f"factorizes({CYCLE})", table).status == "proved"


def test_but_with_zeros_every_separation_can_hold_and_the_product_still_not_exist():
    p = pg.examples.moussouris()
    assert pg.check(f"imap({CYCLE})", p, method="numeric").status == "tested"
    assert pg.check(f"imap({CYCLE})", p).status == "proved"
    assert pg.check(f"factorizes({CYCLE})", p, method="numeric").status == "refuted"
