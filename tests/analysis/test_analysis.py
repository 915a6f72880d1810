"""From distributions to graphs, and between the forms of a model."""

from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from functools import reduce
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracle import Table

import pgmsym as pg
from pgmsym import Graph, analysis, examples, graphs
from pgmsym.graphs.signatures import classes, signature
from pgmsym.graphs.statements import all_statements, elementary_statements
from pgmsym.parallel import processes
from pgmsym.strategies import bayesian_networks, dags, joints, markov_networks, undirected_graphs

FOUR = {"min_nodes": 4, "max_nodes": 4}
distributions = st.one_of(joints(**FOUR), bayesian_networks(**FOUR), markov_networks(**FOUR))


def test_the_student_numbers():
    student = examples.student()
    queries = {
        "I=1, D=0, G=2, S=1, L=0": "72/15625",
        "L=1": "7849/15625",
        "L=1 | I=0": "1943/5000",
        "L=1 | I=0, D=0": "513/1000",
        "I=1 | G=3": "3/38",
        "I=1 | G=3, D=1": "6/55",
        "I=1 | G=3, S=1": "48/83",
    }
    assert {query: str(student.prob(query)) for query in queries} == queries
    assert len(analysis.independencies(student, elementary=True)) == 25
    assert pg.check(f"perfect_map({student.graph})", student)
    assert len(list(graphs.equivalence_class(analysis.perfect_map(student).graph))) == 2
    assert [
        len(analysis.minimal_imap(student, list(o)).arrows) for o in ("DISGL", "LSGID", "LDSIG")
    ] == [4, 7, 9]


def test_the_misconception_numbers():
    network = examples.misconception()
    z = analysis.partition_function(network)
    assert z == 7_201_840
    assert (
        z * max(network.prob("A, B, C, D").table.values())
        == z * network.prob("A=0, B=1, C=1, D=0")
        == 5_000_000
    )
    assert [z * x for x in network.prob("A, B").table.values()] == [
        900_030,
        5_001_500,
        1_000_300,
        300_010,
    ]
    assert network.prob("B=1 | C=0") == Fraction(10101, 170111)
    assert pg.check(f"perfect_map({network.graph})", network)
    at_ones = {"".join(s): f[(1,) * len(s)] for s, f in analysis.canonical_factors(network).items()}
    wanted = {
        "": 300_000 / z,
        "A": Fraction(1, 3000),
        "B": Fraction(1, 600),
        "AB": 60,
        "BC": 10**4,
        "CD": Fraction(1, 10**4),
        "AD": 10**4,
    }
    assert {name: x for name, x in at_ones.items() if x != 1} == wanted


def test_the_chest_clinic_is_the_published_network(public_models):
    assert examples.chest_clinic().prob("Tuberculosis=1 | Dyspnoea=1, XRay=1, Smoker=0") == pg.load(
        public_models / "asia.bif"
    ).prob("tub=yes | dysp=yes, xray=yes, smoke=no")


@pytest.mark.slow
@given(distributions)
def test_the_listed_independences_are_those_of_the_table(model):
    assert analysis.independencies(model) == list(
        filter(Table(model).holds, all_statements(list("ABCD")))
    )


@given(distributions, st.permutations("ABCD"), st.integers(2, 4))
def test_the_map_for_an_order_is_minimal_by_the_definition_zeros_or_not(model, order, kept):
    dag = analysis.minimal_imap(model, order[:kept])
    assert all(order.index(a) < order.index(b) for a, b in dag.arrows)
    assert Table(model).holds(f"minimal_imap({dag})")
    assert pg.check(f"minimal_imap({dag})", model)


@given(
    distributions,
    st.one_of(dags(min_nodes=2, max_nodes=4), undirected_graphs(min_nodes=2, max_nodes=4)),
    st.sampled_from(["minimal_imap", "perfect_map"]),
)
def test_a_claim_about_a_map_is_decided_as_the_definition_decides_it(model, graph, kind):
    verdict = pg.check(f"{kind}({graph})", model)
    assert bool(pg.recheck(verdict.certificate)) == Table(model).holds(verdict.claim)
    assert verdict.explain() and verdict.explain(format="latex")


@pytest.mark.slow
@given(distributions)
def test_a_perfect_map_is_found_just_when_one_of_all_the_graphs_is_one(model):
    table = Table(model)
    held = sum(table.holds(s) << i for i, s in enumerate(elementary_statements(list("ABCD"))))
    directed, undirected = analysis.perfect_map(model), analysis.perfect_map(model, directed=False)
    assert bool(directed) == (held in classes(4))
    assert bool(undirected) == (
        held in map(signature, graphs.all_undirected_graphs(4, labelled=True))
    )
    assert all(
        signature(each.graph) == held if each else each.reason for each in (directed, undirected)
    )


def test_every_dag_of_four_nodes_is_recovered_from_its_own_independences():
    for dag in graphs.all_dags(4):
        assert analysis.perfect_map(dag).essential == graphs.essential_graph(dag)
        for order in list(permutations(dag.nodes))[::7]:
            assert analysis.minimal_imap(dag, order) == graphs.minimal_imap(dag, order)


def test_the_cases_that_other_tools_got_wrong():
    assert analysis.minimal_imap(examples.xor(), ["A", "B", "C"]) == Graph("A -> C <- B")
    assert "cannot be directed" in analysis.perfect_map("P -- Q -- R -- S -- P").reason
    table = {(0, 0): "1/10", (0, 1): "3/20", (1, 0): "3/10", (1, 1): "9/20"}
    assert pg.check("imap(U -> V)", pg.Joint(["U", "V"], table))
    assert not pg.check("minimal_imap(U -> V)", pg.Joint(["U", "V"], table))


def test_a_map_with_a_variable_hidden():
    assert pg.check("perfect_map(A -- C)", "A -> B -> C")
    assert pg.check("minimal_imap(A -> B -> C <- D; A -> C)", "A -> B <- U -> C <- D")
    assert (
        "does not assert A _|_ C"
        in pg.check("perfect_map(A -> B -> C <- D; A -> C)", "A -> B <- U -> C <- D").explain()
    )
    with pytest.raises(pg.InputError, match="cannot be assumed"):
        pg.check("A _|_ B", "A; B", assuming="perfect_map(A; B)")


@pytest.mark.slow
@given(st.one_of(joints(positive=True, **FOUR), markov_networks(positive=True, **FOUR)))
def test_pairs_and_blankets_give_the_same_minimal_undirected_map(model):
    graph = analysis.undirected_imap(model)
    assert graph == analysis.undirected_imap(model, by="blankets")
    assert Table(model).holds(f"minimal_imap({graph})")


@pytest.mark.parametrize("function", [analysis.undirected_imap, analysis.canonical_factors])
def test_what_needs_positivity_says_so_and_names_a_zero(function):
    with pytest.raises(
        pg.InputError, match=r"needs a positive distribution, and P\(A=0, B=0, C=1\) is 0"
    ):
        function(examples.three_copies())


@given(markov_networks(min_nodes=2, max_nodes=3, max_states=3, positive=True), st.data())
def test_the_canonical_factors_multiply_to_the_joint_and_live_on_cliques(network, data):
    reference = {v: data.draw(st.sampled_from(states)) for v, states in network.states.items()}
    factors = analysis.canonical_factors(network, reference)
    assert reduce(pg.Factor.product, factors.values()) == network.prob(", ".join(network.states))
    assert all(
        set(f.table.values()) == {1}
        for s, f in factors.items()
        if not graphs.is_clique(network.graph, s)
    )


@given(st.one_of(bayesian_networks(**FOUR), markov_networks(**FOUR)), st.permutations("ABCD"))
def test_a_network_of_either_kind_becomes_one_of_the_other_with_the_same_joint(network, order):
    for other in (analysis.to_markov(network), analysis.to_bayesian(network, order)):
        assert other.prob("A, B, C, D") == network.prob("A, B, C, D")


def test_parameter_counts():
    assert analysis.parameter_count("A -- B -- C -- D -- A") == 8
    chain = {"A": 2, "B": 3, "C": 5}
    assert analysis.parameter_count(pg.MarkovNetwork("A -- B -- C", chain)) == 17
    assert analysis.parameter_count(pg.BayesianNetwork("A -> B -> C", chain)) == 17


def test_a_factor_graph_tells_apart_two_models_on_one_triangle():
    whole, by_edges = (
        analysis.factor_graph("A -- B -- C -- A"),
        analysis.factor_graph(examples.pairwise_triangle()),
    )
    assert (len(whole.factors), len(by_edges.factors)) == (1, 3)
    assert graphs.is_tree(whole.graph) and not graphs.is_tree(by_edges.graph)
    assert "<svg" in by_edges._repr_html_()


def test_the_ends_of_a_chain_are_independent_for_three_reasons():
    found = analysis.when_independent("A _|_ C", "A -> B -> C")
    assert (set(found.meanings), found.rest) == (
        {"A is constant", "B ignores A", "C ignores B"},
        (),
    )
    assert analysis.when_independent("A _|_ C | B", "A -> B -> C").always
    assert (
        str(analysis.when_independent("X _|_ Y", examples.noisy_copy()))
        == "X _|_ Y holds at no admissible value."
    )


@given(
    st.sampled_from(["A -> B -> C", "A -> C <- B", "A -> B -> C <- A", "A -- B -- C"]), st.data()
)
def test_at_any_value_the_independence_holds_just_when_the_factors_say_so(graph, data):
    network = (pg.MarkovNetwork if "--" in graph else pg.BayesianNetwork)(graph)
    claim = data.draw(st.sampled_from(list(elementary_statements(list("ABC")))))
    values = st.sampled_from([Fraction(1, 2), Fraction(1, 3), 1] + [0] * ("--" not in graph))
    point = {symbol: data.draw(values) for symbol in network.symbols.values()}
    found = analysis.when_independent(claim, network)
    factors, rest = (
        [each.subs(point) == 0 for each in part] for part in (found.factors, found.rest)
    )
    assert Table(network.subs(point)).holds(claim) == (
        found.always or any(factors) or (bool(rest) and all(rest))
    )


def test_a_conjecture_gives_the_smallest_counterexample():
    found = pg.conjecture(lambda graph: graphs.is_chordal(graph), "undirected_graphs", max_nodes=6)
    assert (found.status, bool(found), len(found.counterexample.lines)) == ("refuted", False, 4)
    composition = pg.conjecture(
        lambda p: pg.check("A _|_ B, C", p, assuming=["A _|_ B", "A _|_ C"]),
        "joints",
        min_nodes=3,
        max_nodes=3,
    )
    assert len(composition.counterexample.table) == 4


def test_a_conjecture_covers_labelled_graphs_unless_told_that_labels_do_not_matter():
    def goes_up_the_alphabet(dag):
        return all(a < b for a, b in dag.arrows)

    assert pg.conjecture(goes_up_the_alphabet).counterexample == Graph("B -> A")
    found = pg.conjecture(graphs.is_acyclic, labelled=False)
    assert (found.status, found.cases, found.passed) == ("exhaustive", 40, True)
    with pytest.raises(ValueError, match=r"\.passed"):
        bool(found)


def test_a_conjecture_is_no_stronger_than_its_weakest_answer():
    found = pg.conjecture(
        lambda bn: pg.check("P(A) <= 1", bn, method="numeric"), "bayesian_networks", max_nodes=2
    )
    assert (found.status, found.cases) == ("tested", 4)
    with pytest.raises(pg.InputError, match="returned None"):
        pg.conjecture(lambda dag: None)


@pytest.mark.slow
def test_a_lambda_gives_the_same_result_on_any_executor():
    def run(executor):
        return pg.conjecture(lambda dag: len(graphs.immoralities(dag)) < 3, executor=executor)

    with processes(2) as pool, ThreadPoolExecutor(2) as threads:
        assert run(None) == run(pool) == run(threads)
    assert run(None).status == "refuted"
