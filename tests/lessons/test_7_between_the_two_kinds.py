"""Lesson 7. Going from arrows to lines, or back, never adds an independence and often loses one."""

from hypothesis import example, given
from hypothesis import strategies as st

import pgmsym as pg
from pgmsym import analysis, graphs
from pgmsym.strategies import dags, independences, markov_networks, undirected_graphs


@given(dags(min_nodes=2, max_nodes=9), st.data())
def test_the_moral_graph_is_sound_and_the_moral_graph_of_the_ancestors_is_exact(dag, data):
    s = data.draw(independences(dag.nodes))
    holds = bool(pg.check(s, dag))
    assert holds or not graphs.separated(graphs.moralize(dag), s.left, s.right, s.given)
    assert holds == bool(graphs.chain_separated(dag, s.left, s.right, s.given))


@given(dags(max_nodes=9))
@example(pg.Graph("A -> C <- B"))
def test_moralizing_loses_nothing_exactly_when_there_is_no_immorality(dag):
    assert bool(graphs.equivalent(dag, graphs.moralize(dag))) == (not graphs.immoralities(dag))


@given(undirected_graphs(max_nodes=8), st.data())
def test_directing_an_undirected_graph_triangulates_it(graph, data):
    """The minimal I-map for an order is what comes of eliminating the nodes from last to first."""
    order = data.draw(st.permutations(graph.nodes))
    dag = graphs.minimal_imap(graph, order)
    assert not graphs.immoralities(dag)
    assert graphs.skeleton(dag) == graphs.triangulate(graph, order[::-1])


@given(undirected_graphs(min_nodes=4, max_nodes=5))
@example(pg.Graph("A -- B -- C -- D -- A"))
def test_just_the_chordal_graphs_have_a_perfect_dag(graph):
    assert bool(analysis.perfect_map(graph)) == bool(graphs.is_chordal(graph))


@given(markov_networks(min_nodes=3, max_nodes=6, positive=True))
def test_conditioning_a_markov_network_only_deletes_nodes(network):
    smaller = analysis.reduced(network, "A=1")
    assert smaller.prob("B, C") == network.prob("B, C | A=1")
    assert set(smaller.graph.lines) <= set(network.graph.lines)


@given(undirected_graphs(min_nodes=2, max_nodes=7), st.data())
def test_under_positivity_the_pairs_say_all_that_the_graph_does(graph, data):
    s = data.draw(independences(graph.nodes))
    verdict = pg.check(s, assuming=graphs.pairwise_independencies(graph), positive=True)
    assert bool(verdict) == bool(graphs.separated(graph, s.left, s.right, s.given))
