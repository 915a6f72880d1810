"""The steps of the written proofs in the chapter on equivalence."""

from itertools import combinations, permutations

import pytest
import sympy

import pgmsym as pg
from pgmsym import Graph, graphs

DAGS = graphs.all_dags(4)
LARGER = graphs.all_dags(5)


def pattern(dag):
    return graphs.skeleton(dag), set(graphs.immoralities(dag))


def subsets(nodes):
    return [set(each) for size in range(len(nodes) + 1) for each in combinations(nodes, size)]


def pieces(essential):
    return [set(piece) for piece in graphs.chain_components(essential)]


def is_good(graph, order):
    return all(
        graph.adjacent(a, b)
        for i, node in enumerate(order)
        for a, b in combinations([v for v in order[:i] if graph.adjacent(v, node)], 2)
    )


def test_parents_separate_a_node_from_its_other_non_descendants():
    for dag in DAGS:
        for x, y in permutations(dag.nodes, 2):
            if y not in dag.parents(x) | graphs.descendants(dag, x):
                assert graphs.separated(dag, x, y, dag.parents(x))


def test_just_the_covered_turns_keep_a_dag_and_its_immoralities():
    for dag in DAGS:
        for x, y in dag.arrows:
            turned = graphs.reverse(dag, x, y)
            kept = bool(graphs.is_dag(turned)) and pattern(turned) == pattern(dag)
            assert kept == (dag.parents(y) == dag.parents(x) | {x})


def test_bayes_rule_splits_the_product_the_other_way():
    assert pg.check("P(X|U) P(Y|X,U) = P(Y|U) P(X|Y,U)")
    assert pg.check("P(Y|U) = sum(X, P(X|U) P(Y|X,U))")


def test_a_turn_keeps_the_factorization_only_if_covered():
    assert pg.check("factorizes(X <- U -> Y -> X -> W)", "X <- U -> Y <- X -> W")
    assert not pg.check("factorizes(U -> X <- Y)", "U -> X -> Y")


def test_the_earliest_head_and_latest_tail_give_a_covered_arrow():
    for dag in DAGS:
        place = graphs.topological_order(dag).index
        for other in set(graphs.equivalence_class(dag)) - {dag}:
            disputed = set(dag.arrows) - set(other.arrows)
            y = min((head for _, head in disputed), key=place)
            x = max((tail for tail, head in disputed if head == y), key=place)
            assert dag.parents(y) == dag.parents(x) | {x}


def test_the_count_of_two_tables_is_symmetric():
    m, r, s = sympy.symbols("m r s")
    assert sympy.expand(m * (r - 1) + m * r * (s - 1) - m * (r * s - 1)) == 0


def test_a_triangle_can_be_skipped_unless_it_is_a_fork_with_an_observed_tail():
    outcomes = set()
    for dag in DAGS:
        for x, y in combinations(dag.nodes, 2):
            for given in subsets(set(dag.nodes) - {x, y}):
                for trail in graphs.trails(dag, x, y, given):
                    for a, b, c in graphs.triangles(dag, trail.nodes) if trail.active else ():
                        tail = a if (a, c) in dag.arrows else c
                        stuck = {a, c} <= dag.children(b) and tail in given
                        short = [v for v in trail.nodes if v != b]
                        assert graphs.judge_trail(dag, short, given).active != stuck
                        outcomes.add(stuck)
    assert outcomes == {True, False}


def test_insulation_the_ends_of_a_line_have_the_same_parents():
    for essential in map(graphs.essential_graph, LARGER):
        assert all(essential.parents(b) == essential.parents(c) for b, c in essential.lines)


def test_a_good_order_can_start_with_any_clique():
    for graph in graphs.all_undirected_graphs(5):
        good = [order for order in permutations(graph.nodes) if is_good(graph, order)]
        for clique in subsets(graph.nodes) if good else ():
            if all(graph.adjacent(a, b) for a, b in combinations(clique, 2)):
                assert any(set(order[: len(clique)]) == clique for order in good)


def test_just_the_good_orders_of_a_piece_give_an_equivalent_dag():
    for dag in DAGS:
        for piece in pieces(graphs.essential_graph(dag)):
            outside = [arrow for arrow in dag.arrows if not set(arrow) <= piece]
            for order in permutations(piece):
                inside = [pair for pair in combinations(order, 2) if dag.adjacent(*pair)]
                other = Graph(nodes=dag.nodes, arrows=outside + inside)
                assert graphs.is_dag(other)
                assert (pattern(other) == pattern(dag)) == is_good(dag, order)


def test_a_shield_gives_the_next_factor():
    step = "P(X,R,U) = P(R,U) P(X|U)"
    assert pg.check(step, assuming=["X _|_ R | U"])
    assert not pg.check(step)


def test_a_variable_outside_a_shield_is_independent_given_the_rest():
    assert pg.check_proof("""
        1. X _|_ W, R | U   given
        2. X _|_ W | U, R   weak union, 1
    """)


@pytest.mark.parametrize("positive", [True, False])
def test_joining_the_dropped_variables_needs_positivity(positive):
    dropped = ["X _|_ V | U, W", "X _|_ W | U, V"]
    assert bool(pg.check("X _|_ V, W | U", assuming=dropped, positive=positive)) == positive


def test_the_remaining_lines_may_not_be_directed_at_will():
    assert graphs.essential_graph("E -> S -> M") == Graph("E -- S -- M")
    assert not graphs.equivalent("E -> S -> M", "E -> S <- M")


def test_each_direction_of_the_hidden_edge_trades_an_independence():
    for dag, x, y, middle in (("A -> B -> C <- D", *"ACB"), ("A -> B <- C <- D", *"BDC")):
        for graph, given in ((dag, {middle}), ("A -> B <- U -> C <- D", set())):
            assert graphs.separated(graph, x, y, given)
            assert not graphs.separated(graph, x, y, given ^ {middle})


def test_the_noisy_parity_is_independent_only_in_pairs():
    parity = pg.examples.soft_xor()
    assert all(pg.check(f"{a} _|_ {b}", parity) for a, b in combinations("ABC", 2))
    assert not pg.check("A _|_ B | C", parity)


def test_the_hidden_cause_demands_both_colliders():
    dag = "A -> B <- U -> C <- D"
    assert pg.check("A _|_ C", dag)
    assert pg.check("B _|_ D", dag)
    assert not any(graphs.separated(dag, "B", "C", given) for given in subsets("AD"))


@pytest.mark.parametrize(
    "step",
    [
        "P(A,B,C,D) = P(A) P(C|B) sum(U, P(U) P(B|A,U) P(D|C,U))",
        "P(B|A) = sum(U, P(U) P(B|A,U))",
        "P(A,B,C) = P(A) P(C|B) P(B|A)",
        "P(B|A) P(D|A,B,C) = sum(U, P(U) P(B|A,U) P(D|C,U))",
        "sum(B, P(B|A) P(D|A,B,C)) = sum(U, P(U) P(D|C,U))",
    ],
)
def test_each_equation_of_the_verma_constraint(step):
    assert pg.check(step, "A -> B -> C -> D; B <- U -> D", positive=True)


@pytest.mark.parametrize(
    "step",
    [
        "P(Y | do(X)) = sum(M, P(M | X) sum(U, P(U) P(Y | M, U)))",
        "U _|_ M | X",
        "Y _|_ X | M, U",
        "P(Y | X, M) = sum(U, P(U | X) P(Y | M, U))",
    ],
)
def test_the_steps_through_the_front_door(step):
    assert pg.check(step, "X -> M -> Y; X <- U -> Y", positive=True)
