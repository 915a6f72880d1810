"""Unrolling and grounding, against networks that are built here one variable at a time."""

import pickle
import xml.etree.ElementTree as ET
from fractions import Fraction
from itertools import product
from math import prod
from statistics import multimode

import numpy as np
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st
from oracle import Table, exact

import pgmsym as pg
from pgmsym import strategies
from pgmsym.models.relational.schema import applied, read_term

PEOPLE = [pg.Attribute("Gene", "Person")]


@given(strategies.dynamic_networks(max_nodes=2), st.data())
def test_a_trajectory_is_the_first_slice_times_each_step(model, data):
    slices = [{v: data.draw(st.integers(0, 1)) for v in model.variables} for _ in range(3)]
    chance = 1
    for t, now in enumerate(slices):
        at = {**slices[t - 1], **{f"{v}'": s for v, s in now.items()}} if t else now
        for name, cpd in (model.transition if t else model.initial).cpds.items():
            chance *= cpd.rows[tuple(at[v] for v in cpd.parents)][at[name]]
    event = ", ".join(f"{v}({t})={s}" for t, now in enumerate(slices) for v, s in now.items())
    assert model.prob(event) == chance


@given(
    strategies.hidden_markov_models(positive=True),
    st.lists(st.sampled_from([0, 1, None]), min_size=1, max_size=3),
)
def test_the_forward_recursion_is_conditioning(model, seen):
    table, last = Table(model.unroll(len(seen) - 1)), f"X({len(seen) - 1})"
    given_ = [(f"O({t})", str(o)) for t, o in enumerate(seen) if o is not None]
    assert exact(model.likelihood(seen)) == table.p(given_)
    for (state,), chance in model.forward(seen)[-1].table.items():
        assert exact(chance) == table.p([*given_, (last, str(state))]) / table.p(given_)


def test_the_forward_recursion_on_several_state_variables():
    model = pg.examples.vehicle()
    model = model.subs({v: Fraction(1 + i % 5, 7) for i, v in enumerate(model.symbols)})
    belief = model.forward([1, "O=0"])[-1].marginal("V")
    assert belief[1] == model.prob("V(1)=1 | O(0)=1, O(1)=0")


@given(strategies.markov_chains(max_states=4))
def test_a_stationary_law_is_given_just_when_there_is_only_one(chain):
    step = chain.transition_matrix
    if len((step.T - sympy.eye(step.rows)).nullspace()) > 1:
        with pytest.raises(pg.InputError, match="more than one"):
            chain.stationary()
    else:
        law = sympy.Matrix([list(chain.stationary().values())])
        assert law * step == law and sum(law) == 1


def test_every_slice_shares_its_parameters_in_a_proof_and_in_a_counterexample():
    model, claim = pg.HiddenMarkovModel(2, 2), "P(X(1)=1 | X(0)=0) = P(X(3)=1 | X(2)=0)"
    assert pg.check(claim, model) and not pg.check(claim, model.unroll(3).generic())
    found = pg.check("O(0) _|_ O(3)", model).counterexample.cpds
    for name, times in (("X", (1, 2, 3)), ("O", (0, 1, 2, 3))):
        assert len({tuple(found[f"{name}({t})"].rows.values()) for t in times}) == 1


def test_every_object_shares_its_parameters_in_a_proof_and_in_a_counterexample():
    network = pg.examples.school().ground({"Student": 2, "Course": 1})
    claim = "P(G(1,1)=1) = P(G(2,1)=1)"
    assert pg.check(claim, network) and not pg.check(claim, network.generic())
    found = pg.check("G(1,1) _|_ G(2,1)", network).counterexample.cpds
    assert found["G(1,1)"].rows == found["G(2,1)"].rows


@given(strategies.plate_models(), strategies.skeletons(max_objects=2), st.data())
def test_a_ground_plate_model_is_a_product_over_each_plate(model, skeleton, data):
    network, chance = model.ground(skeleton), 1
    at = {name: data.draw(st.integers(0, 1)) for name in network.states}
    for family in model._families:
        for objects in product(*map(skeleton.of, family.child.arguments)):
            binding = dict(zip(family.child.arguments, objects, strict=True))
            terms = map(read_term, (*family.cpd.parents, family.cpd.child))
            *row, own = (at[applied(term.name, term.at(binding))] for term in terms)
            chance *= family.cpd.rows[tuple(row)][own]
    assert network.prob(", ".join(f"{v}={s}" for v, s in at.items())) == chance


@given(strategies.plate_models(max_nodes=6))
def test_each_node_is_drawn_inside_its_own_plates_and_no_others(model):
    picture = model.draw()
    centres, boxes = picture.layout
    for (x, y), own in zip(centres, picture.inside, strict=True):
        assert {
            t for t, (a, b, c, d) in boxes.items() if a - 18 < x < c + 18 and b - 18 < y < d + 18
        } == own
    assert ET.fromstring(picture.svg).tag.endswith("svg")


SUMMARIES = {
    "max": lambda xs: max(xs, default=0),
    "min": lambda xs: min(xs, default=2),
    "mode": lambda xs: min(multimode(xs), default=0),
    "count": lambda xs: min(xs.count(2), 2),
}


@pytest.mark.parametrize("kind", [*SUMMARIES, lambda xs: sum(xs) % 3])
def test_an_aggregate_sees_just_the_parents_whose_guards_hold(kind):
    attributes = [pg.Attribute("G", "C", 3), pg.Attribute("T", "C"), pg.Attribute("J", (), 3)]
    parent = pg.Parent("G(c)", ["Open(c)", "T(c)"], kind, 3)
    model = pg.RelationalModel(
        attributes, [pg.Dependency("J", parent, pg.DeterministicCPD("J", "G(c)", int))]
    )
    network = model.ground(pg.Skeleton({"C": 4}, {"Open": [1, 2, 4]}))
    assert network.graph.parents("J") == {f"{v}({c})" for v in "GT" for c in (1, 2, 4)}
    table = network.prob("J=1 | G(1), G(2), G(4), T(1), T(2), T(4)").table
    for row, chance in table.items():
        taken = [grade for grade, takes in zip(row[:3], row[3:], strict=True) if takes]
        assert chance == (SUMMARIES.get(kind, kind)(taken) == 1)


@settings(max_examples=40)
@given(strategies.relational_models(), strategies.skeletons(max_objects=2), st.data())
def test_a_claim_about_a_ground_relational_model_is_decided_as_its_rows_decide_it(
    model, skeleton, data
):
    network = model.ground(skeleton)
    claim = data.draw(strategies.independences(list(network.states), max_size=1))
    assert bool(pg.check(claim, network)) == Table(network).holds(claim)


def test_one_object_may_be_both_parents():
    both = [pg.Parent("Gene(m)", "Mother(m,p)"), pg.Parent("Gene(f)", "Father(f,p)")]
    parity = pg.DeterministicCPD("Gene(p)", ["Gene(m)", "Gene(f)"], int.__xor__)
    model = pg.RelationalModel(
        PEOPLE, [pg.Dependency("Gene(p)", both, parity), pg.Dependency("Gene(p)")]
    )
    selfed = pg.Skeleton({"Person": 2}, {"Mother": [(1, 2)], "Father": [(1, 2)]})
    assert model.ground(selfed).prob("Gene(2)=0") == 1


@given(strategies.relational_markov_networks(), strategies.skeletons(max_objects=2))
def test_a_ground_relational_markov_network_has_a_feature_for_each_grounding(model, skeleton):
    network = model.ground(skeleton)
    for row in product((0, 1), repeat=len(network.states)):
        at, score = dict(zip(network.states, row, strict=True)), 0
        for pattern in model._patterns:
            names = sorted({v for term in pattern.terms for v in term.arguments})
            for objects in product(*(skeleton.of("s" if v in "st" else "c") for v in names)):
                binding = dict(zip(names, objects, strict=True))
                related = all(
                    t.at(binding) in skeleton.relations[t.name] for t in pattern.guard.relations
                )
                if related and all(binding[a] != binding[b] for a, b in pattern.guard.unequal):
                    states = tuple(at[applied(t.name, t.at(binding))] for t in pattern.terms)
                    score += pattern.weight * pattern.table.get(states, 0)
        assert network.energy(at) == -score


def test_a_template_factor_is_put_on_each_pair():
    agree = pg.Factor(["Gene(a)", "Gene(b)"], {(0, 0): "k", (0, 1): 1, (1, 0): 1, (1, 1): "k"})
    model = pg.RelationalMarkovNetwork(PEOPLE, [pg.TemplateFactor(agree, "Next(a,b)")])
    network = model.subs({"k": 3}).ground(pg.Skeleton({"Person": 3}, {"Next": [(1, 2), (2, 3)]}))
    assert network.prob("Gene(3)=1 | Gene(1)=1") == Fraction(5, 8)
    assert prod(f[1, 1] for f in network.factors) == 9


@pytest.mark.parametrize(
    "name", ["vehicle", "school", "four-state-chain", "cancelling-gaussian", "nine-rules"]
)
def test_each_family_shows_itself_and_survives_pickling(name):
    model = pg.examples.BY_NAME[name]()
    assert "<svg" in model._repr_html_() and "tabular" in model.latex()
    assert str(pickle.loads(pickle.dumps(model))) == str(model)


def inheriting(relation):
    rule = pg.Dependency("Gene(p)", pg.Parent("Gene(m)", "Mother(m,p)"))
    model = pg.RelationalModel(PEOPLE, [rule, pg.Dependency("Gene(p)")])
    return model.ground(pg.Skeleton({"Person": 3}, {"Mother": relation}))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (
            lambda: inheriting([(1, 2), (2, 3), (3, 1)]),
            r"Gene\(1\) -> Gene\(2\) -> Gene\(3\) -> Gene\(1\) is a cycle",
        ),
        (lambda: inheriting([(1, 1)]), "its own parent"),
        (lambda: inheriting([(1, 3), (2, 3)]), "Give that parent an aggregate"),
        (lambda: inheriting([(1, 9)]), "No object '9'"),
        (lambda: pg.PlateModel("G(s,c) -> I(s)"), "among its child's"),
        (
            lambda: pg.PlateModel("A(s) -> B(s)", [pg.Attribute("A", "X"), pg.Attribute("B", "Y")]),
            "is a",
        ),
        (lambda: pg.examples.school().ground({"Student": 2}), "No class 'Course'"),
        (lambda: pg.examples.school().ground({"Student": 10**4, "Course": 10**4}), "limit"),
        (lambda: pg.check("I(1) _|_ I(2)", pg.examples.school()), "ground"),
        (lambda: pg.check("X _|_ X(1)", pg.MarkovChain(2)), "Give X a time"),
        (lambda: pg.MarkovChain(2).unroll(10**9), "limit"),
        (lambda: pg.MarkovChain([[1, 0], [0.5, 0.4]]), "sums to"),
        (lambda: pg.TwoSliceNetwork("A' -> B'; B' -> C'; C' -> A'"), "cycle"),
        (lambda: pg.TwoSliceNetwork("A' -> A"), "earlier slice"),
        (lambda: pg.DynamicBayesianNetwork("A; B", "A -> A'"), "same variables"),
        (
            lambda: pg.StateObservationModel("X -> O", "X -> X' -> O' <- O", "O"),
            "no state-observation",
        ),
        (
            lambda: pg.HiddenMarkovModel([[1, 0], [0, 1]], [[1, 0], [0, 1]]).forward([0, 1]),
            "time 1",
        ),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(pg.InputError, match=message):
        call()


@pytest.mark.parametrize(
    ("formula", "slope"),
    [("sin(X)", 1), ("tanh(2*X)", 2), ("tan(X)", 1), ("ln(1 + X)", 1), ("abs(X - 1)", -1)],
)
def test_a_function_in_text_is_a_function_and_not_a_name(formula, slope):
    system = pg.NonlinearSystem({"X": "X + U"}, {"O": f"{formula} + W"}, {"U": 1, "W": 1})
    again = eval(repr(system), vars(pg))  # noqa: S307
    assert [each.linearize({"X": 0}).H[0] for each in (system, again)] == [slope, slope]
    assert pg.check("X(0) _|_ O(0)", system.linearize({"X": 0})).status == "refuted"


@pytest.mark.parametrize(
    "formula", ["asin(X)", "atan2(X, W)", "f(X)", sympy.Function("f")(sympy.Symbol("X"))]
)
def test_a_function_that_is_not_known_is_refused(formula):
    with pytest.raises(pg.InputError, match="function"):
        pg.NonlinearSystem({"X": "X + U"}, {"O": formula}, {"U": 1, "W": 1})


def test_a_parent_that_a_guard_reaches_twice_counts_once():
    hard = pg.Parent("Hard(c)", ["Likes(s,t)=1", "Teaches(t,c)"], aggregate="count", states=3)
    copy = pg.DeterministicCPD("N(s)", ["Hard(c)"], int)
    attributes = [
        pg.Attribute("Hard", "Course"),
        pg.Attribute("N", "Student", 3),
        pg.Attribute("Likes", ["Student", "Prof"]),
    ]
    skeleton = pg.Skeleton(
        {"Student": ["ann"], "Prof": ["p", "q"], "Course": ["cs"]},
        {"Teaches": [("p", "cs"), ("q", "cs")]},
    )
    network = pg.RelationalModel(attributes, [pg.Dependency("N(s)", hard, copy)]).ground(skeleton)
    assert pg.check("P(N(ann)=2) = 0", network).status == "proved"
    either = "P(N(ann)=1) = P(Hard(cs)=1) * (1 - P(Likes(ann,p)=0, Likes(ann,q)=0))"
    assert pg.check(either, network).status == "proved"
    assert {row[2] for row in network.cpds["N(ann)"].rows.values()} == {0}


def graded_by(parent):
    attributes = [pg.Attribute("G", ["Student", "Course"]), pg.Attribute("Job", "Student")]
    copy = pg.DeterministicCPD("Job(s)", [parent.term], int)
    term = pg.Skeleton(
        {"Student": ["ann"], "Course": ["logic", "art"]}, {"Takes": [("ann", "art")]}
    )
    return pg.RelationalModel(attributes, [pg.Dependency("Job(s)", parent, copy)]).ground(term)


def test_an_object_as_an_argument_and_swapped_arguments_are_refused():
    with pytest.raises(pg.InputError, match="logic is a logical variable"):
        graded_by(pg.Parent("G(s,logic)", aggregate="max"))
    with pytest.raises(pg.InputError, match="right order"):
        graded_by(pg.Parent("G(s,c)", "Takes(c,s)", aggregate="max"))
    with pytest.raises(pg.InputError, match="ann is a logical variable"):
        pg.RelationalMarkovNetwork([pg.Attribute("S", "P")], "S(ann)").ground({"P": ["ann", "bob"]})


def test_an_aggregate_may_give_a_numpy_value():
    network = graded_by(pg.Parent("G(s,c)", aggregate=np.any))
    assert network.prob("Job(ann)=1 | G(ann,logic)=0, G(ann,art)=1") == 1


def test_a_free_chain_of_five_states_has_its_stationary_law():
    chain = pg.MarkovChain(5)
    values = {s: sympy.Rational(1, 5 + i) for i, s in enumerate(chain.symbols.values())}
    law = sympy.Matrix([[x.xreplace(values) for x in chain.stationary().values()]])
    assert (law * chain.transition_matrix.xreplace(values), sum(law)) == (law, 1)


def test_a_state_that_the_chain_leaves_for_good_has_no_stationary_mass():
    chain = pg.MarkovChain([[0, 1, 0], [0, "1 - a", "a"], [0, 1, 0]])
    a = chain.symbols["a"]
    assert chain.stationary() == {0: 0, 1: 1 / (a + 1), 2: a / (a + 1)}


def test_a_symbolic_filter_that_grows_too_long_is_refused():
    with pytest.raises(pg.InputError, match="too large"):
        pg.HiddenMarkovModel(3, 3).forward([0, 1, 2] * 5)
