"""Models, against numbers that can be looked up or worked out by hand."""

import pickle
from fractions import Fraction

import numpy as np
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

import pgmsym as pg
from pgmsym import BayesianNetwork, Factor, Joint, MarkovNetwork, TableCPD, TreeCPD, examples
from pgmsym.strategies import bayesian_networks, joints, markov_networks

p, q, r = sympy.symbols("p q r")


def test_the_student_network():
    student = examples.student()
    assert student.prob("L=1") == Fraction(7849, 15625)
    assert student.prob("I | G=3").table == {(0,): Fraction(35, 38), (1,): Fraction(3, 38)}


def test_the_misconception_network_has_the_textbook_partition_function():
    a, b, c, d = examples.misconception().factors
    product = a * b * c * d
    assert product.marginal([])[()] == 7_201_840
    assert product.reduce("A=0, B=1, C=1")[0] == 5_000_000
    assert product.normalize().marginal("B") == examples.misconception().prob("B")


def test_a_posterior_in_symbols_is_bayes_rule():
    cpds = [
        TableCPD("A", [], [1 - p, p]),
        TableCPD("B", "A", {1: ["1 - q", "q"], 0: {1: r, 0: 1 - r}}),
    ]
    network = BayesianNetwork("A -> B", cpds=cpds)
    assert sympy.simplify(network.prob("A=1 | B=1") - p * q / (p * q + (1 - p) * r)) == 0
    assert network.symbols == {"p": p, "q": q, "r": r}


def test_a_symbol_in_text_is_the_sympy_symbol_of_that_name():
    own = sympy.Symbol("p", positive=True)
    network = BayesianNetwork(
        "A; B", cpds=[TableCPD("A", [], [1 - own, own]), TableCPD("B", [], ["1 - p", "p"])]
    )
    assert network.prob("A=1, B=1") == own**2


def test_generated_names_keep_clear_of_a_users_own():
    mine = sympy.Symbol("theta_B(1)")
    network = BayesianNetwork("A; B", cpds=[TableCPD("A", [], [1 - mine, mine])])
    assert len(network.symbols) == len(set(network.symbols)) == 2
    assert not pg.check("P(A=1) = P(B=1)", network)


def test_a_free_row_has_a_symbol_for_each_state_but_the_first():
    network = BayesianNetwork("A -> B", states={"B": ["<5", "5-12", "12+"]})
    assert len(network.symbols) == len(list(network.symbols)) == 5
    assert sum(network.cpds["B"].rows[(1,)]) == 1
    assert network.prob('B="12+" | A=1') == network.symbols["theta_B(s2|A=1)"]


def test_a_state_is_its_label_and_never_its_position():
    network = BayesianNetwork("U", states={"U": [1, 0]}, cpds=[TableCPD("U", [], ["1/4", "3/4"])])
    assert network.prob("U=1") == Fraction(1, 4)


@pytest.mark.parametrize(
    ("given", "meant"),
    [(0.1, "1/10"), (1 / 3, "1/3"), (1 - 0.7, "3/10"), (1e-30, "1e-30"), (np.float32(0.1), "1/10")],
)
def test_a_float_is_the_fraction_that_was_meant(given, meant):
    assert Factor("A", {0: given, 1: 1})[0] == Fraction(meant)


def test_a_row_of_floats_that_is_nearly_one_is_divided_by_its_sum():
    assert sum(TableCPD("A", [], [0.3333333333, 0.3333333333, 0.3333333333]).rows[()]) == 1


def test_a_tree_is_the_table_that_it_stands_for():
    job = examples.job_tree()
    chances = {given: row[1] for given, row in job.cpds["J"].rows.items()}
    assert chances[0, 1, 1] == chances[0, 0, 0] == Fraction(1, 5)
    assert job.prob("J=1 | A, S, L").table == {
        (a, s, letter): chances[a, s, letter] for a, s, letter in chances
    }


def test_a_tree_of_forty_parents_needs_no_table():
    parents, tree = [f"X{i}" for i in range(40)], ["1/2", "1/2"]
    for name in reversed(parents):
        tree = (name, {0: ["1/3", "2/3"], 1: tree})
    network = BayesianNetwork(
        pg.Graph(arrows=[(v, "Y") for v in parents]), cpds=[TreeCPD("Y", parents, tree)]
    )
    assert pg.check("Y _|_ X7, X39 | X0=1, X1=0", network)


def test_a_formula_takes_the_states_of_the_network_that_it_is_put_in():
    network = MarkovNetwork(
        "X -- Y", {"X": [-1, 0, 1]}, [Factor.from_expression(["X", "Y"], "2**(X*Y)")]
    )
    assert network.prob("X=-1 | Y=1") == Fraction(1, 7)


def test_a_marginal_keeps_the_limits_on_its_symbols():
    cpds = [TableCPD("A", [], ["1 - p", "p"]), TableCPD("B", "A", {0: [1, 0], 1: ["1/2", "1/2"]})]
    assert pg.check("P(B=1) <= 1/2", BayesianNetwork("A -> B", cpds=cpds).marginal("B"))


def test_a_long_symbolic_answer_is_left_nested_and_is_right():
    chain = BayesianNetwork(" -> ".join(f"X{i}" for i in range(12)))
    point = {name: Fraction(1 + i % 5, 7) for i, name in enumerate(chain.symbols)}
    answer = chain.prob("X0=1 | X11=1").xreplace(
        {chain.symbols[v]: sympy.Rational(x) for v, x in point.items()}
    )
    assert answer == chain.subs(point).prob("X0=1 | X11=1")


@given(
    st.one_of(
        bayesian_networks(max_nodes=3, max_states=3),
        markov_networks(max_nodes=3),
        joints(max_nodes=3),
    )
)
def test_a_model_can_be_pickled_and_its_repr_pasted_back(model):
    assert pickle.loads(pickle.dumps(model)) == model
    pasted = eval(repr(model), vars(pg.models))  # noqa: S307
    assert pasted == model


def test_a_model_is_frozen():
    with pytest.raises(AttributeError, match="frozen"):
        examples.student().graph = None
    with pytest.raises(TypeError):
        Joint("A", {0: 1}).table[(1,)] = 1
