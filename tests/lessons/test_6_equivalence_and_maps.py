"""Lesson 6. Different graphs can say the same, and an order decides how much a graph can say."""

from hypothesis import example, given
from hypothesis import strategies as st

import pgmsym as pg
from pgmsym import graphs
from pgmsym.strategies import dags, independences


def asserts(graph, statement):
    return bool(graphs.separated(graph, statement.left, statement.right, statement.given))


@given(dags(min_nodes=2, max_nodes=8))
@example(pg.Graph("A -> C <- B"))  # Neither arrow of a collider may turn.
def test_an_arrow_can_turn_unnoticed_exactly_when_it_is_covered(dag):
    for a, b in dag.arrows:
        turned = graphs.reverse(dag, a, b)
        unnoticed = graphs.is_acyclic(turned) and bool(graphs.equivalent(dag, turned))
        assert unnoticed == ((a, b) in graphs.covered_arrows(dag))


@given(dags(min_nodes=7, max_nodes=7), dags(min_nodes=7, max_nodes=7))
def test_when_two_graphs_differ_the_distributions_of_one_can_show_it(first, second):
    answer = graphs.equivalent(first, second)
    if answer:
        assert graphs.essential_graph(first) == graphs.essential_graph(second)
    else:
        assert bool(pg.check(answer.statement, first)) == answer.in_first
        assert bool(pg.check(answer.statement, second)) != answer.in_first


@given(dags(min_nodes=2, max_nodes=8), st.data())
def test_any_order_gives_an_i_map_but_a_bad_order_costs_edges(dag, data):
    rebuilt = graphs.minimal_imap(dag, data.draw(st.permutations(dag.nodes)))
    assert all(asserts(dag, each) for each in graphs.local_independencies(rebuilt))
    assert set(graphs.skeleton(rebuilt).lines) >= set(graphs.skeleton(dag).lines)
    assert graphs.minimal_imap(dag, graphs.topological_order(dag)) == dag


@given(dags(min_nodes=2, max_nodes=9), st.data())
def test_the_markov_blanket_shields_a_node_and_has_no_node_to_spare(dag, data):
    node = data.draw(st.sampled_from(dag.nodes))
    blanket, others = graphs.markov_blanket(dag, node), set(dag.nodes) - {node}
    assert blanket == others or pg.check(pg.Independence(node, others - blanket, blanket), dag)
    for member in blanket:
        assert not pg.check(pg.Independence(node, member, others - {member}), dag)


@given(dags(min_nodes=2, max_nodes=7), st.data())
def test_a_separation_is_every_trail_being_blocked(dag, data):
    s = data.draw(independences(dag.nodes, max_size=1))
    assert asserts(dag, s) == all(
        t.blockers for t in graphs.trails(dag, *s.left, *s.right, s.given)
    )
