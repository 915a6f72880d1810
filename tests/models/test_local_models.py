"""Structured CPDs against their textbook formulas, and `check` on them against brute force."""

import json
from fractions import Fraction
from itertools import product
from math import exp, prod
from operator import mul

import pytest
import sympy
from claims import relations, rules_in, with_contexts
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from oracle import Table, exact, is_counterexample

import pgmsym as pg
from pgmsym import analysis
from pgmsym.checking.statements import build_question
from pgmsym.kernel import Goal
from pgmsym.logic.codec import write
from pgmsym.provers.polynomial.naming import abstract_step
from pgmsym.strategies import conditional_networks, cpds, structured_networks
from pgmsym.work import Work

CAUSES = [f"X{i}" for i in range(1, 51)]
STAR = pg.Graph(arrows=[(x, "Y") for x in CAUSES])
GIVEN = ", ".join(CAUSES)


def at_random_values(model, data):
    """Every symbol of a row is small enough for the row's first entry to stay nonnegative."""
    chance = st.sampled_from([Fraction(1, 2), 0, Fraction(1, 3), Fraction(1, 5)])
    weight = st.sampled_from([0, sympy.log(2), -sympy.log(3)])
    return model.subs({v: data.draw(weight if v[0] == "w" else chance) for v in model.symbols})


@pytest.mark.slow
@settings(max_examples=200)
@given(structured_networks(min_nodes=2, max_nodes=4, min_states=1, max_states=3), st.data())
def test_an_independence_is_decided_as_the_full_tables_decide_it(network, data):
    claim = data.draw(with_contexts(network.states))
    verdict = pg.check(claim, network)
    assert (verdict.vacuous or bool(verdict)) == Table(network).holds(claim)


@given(structured_networks(max_nodes=4, max_states=3))
def test_the_joint_is_the_product_of_the_rows(network):
    table, names = Table(network), list(network.states)
    for row, chance in network.prob(", ".join(names)).table.items():
        assert exact(chance) == table.p(list(zip(names, map(str, row), strict=True)))


@pytest.mark.slow
@settings(max_examples=120)
@given(structured_networks(min_nodes=2, max_nodes=3, symbolic=True), st.data())
def test_a_symbolic_verdict_is_true_and_its_counterexample_keeps_each_family(network, data):
    names = list(network.states)
    claim = data.draw(with_contexts(network.states) | relations(names))
    try:
        verdict = pg.check(claim, network, method="exact", budget=200_000)
    except pg.InputError as error:
        assert "defined nowhere" in str(error)
        return
    if verdict.status == "proved":
        assert Table(at_random_values(network, data)).holds(claim)
    elif verdict.status == "refuted":
        found = verdict.counterexample
        assert [type(c) for c in found.cpds.values()] == [type(c) for c in network.cpds.values()]
        if all(x.is_Rational for c in found.cpds.values() for r in c.rows.values() for x in r):
            assert is_counterexample(verdict)


@given(conditional_networks(max_nodes=4))
def test_a_conditional_network_sums_to_one_for_each_input(network):
    outputs, inputs = ", ".join(network.cpds), ", ".join(network.inputs)
    table = network.prob(f"{outputs} | {inputs}")
    assert set(table.marginal(network.inputs).table.values()) == {1}


def test_a_conditional_network_says_nothing_of_its_inputs():
    network = pg.ConditionalBayesianNetwork("A -> Y <- B", ["A", "B"])
    assert not pg.check("A _|_ B", network)
    with pytest.raises(pg.InputError, match="Put B in the condition"):
        network.prob("Y=1 | A=0")


def test_formulas_of_the_textbook():
    a, b, leak, u, w = sympy.symbols("a b leak u w")
    noisy = analysis.to_table(pg.NoisyOrCPD("Y", ["A", "B"], [a, b], leak)).rows
    logistic = analysis.to_table(pg.LogisticCPD("Y", ["A", "B"], [u, w], b), {"B": [-1, 2]}).rows
    for x, y in product((0, 1), repeat=2):
        assert sympy.expand(noisy[x, y][0] - (1 - leak) * (1 - a) ** x * (1 - b) ** y) == 0
        z = 3 * y - 1
        assert sympy.simplify(logistic[x, z][1] - 1 / (1 + sympy.exp(-b - u * x - w * z))) == 0


@given(cpds("X", ["A", "B", "C"], {"B": 3}))
def test_each_conversion_keeps_every_row(cpd):
    for convert in (analysis.to_table, analysis.to_tree, analysis.to_rules):
        assert dict(convert(cpd).rows) == dict(cpd.rows)


@given(cpds("X", ["A", "B", "C"], kinds="tree"))
def test_the_smallest_tree_is_no_larger_than_the_one_that_it_came_from(tree):
    assert len(analysis.to_tree(analysis.to_table(tree)).leaves) <= len(tree.leaves)


def test_a_multiplexer_is_recognized_in_a_table():
    table = analysis.to_table(
        pg.DeterministicCPD("Y", ["P", "Q", "S"], lambda p, q, s: p if s else q)
    )
    assert (
        repr(analysis.to_multiplexer(table))
        == "MultiplexerCPD('Y', ['S', 'P', 'Q'], {0: 'Q', 1: 'P'})"
    )
    with pytest.raises(pg.InputError, match="no multiplexer"):
        analysis.to_multiplexer(pg.DeterministicCPD("Y", ["A", "B"], max))


@pytest.mark.slow
@settings(max_examples=150)
@given(structured_networks(min_nodes=2, max_nodes=4, max_states=3), st.data())
def test_spurious_edges_and_both_separations_against_the_definitions(network, data):
    claim = data.draw(with_contexts(network.states))
    context, spurious = {v: int(s) for v, s in claim.context}, []
    for a, b in network.graph.arrows:
        cpd, seen = network.cpds[b], {}
        for row, chances in cpd.rows.items():
            at = dict(zip(cpd.parents, row, strict=True))
            if all(at.get(v, s) == s for v, s in context.items()):
                seen.setdefault(tuple(s for v, s in at.items() if v != a), set()).add(chances)
        spurious += [(a, b)] * (a not in context and all(len(x) == 1 for x in seen.values()))
    assert analysis.spurious_edges(network, context) == spurious
    if analysis.csi_separated(network, claim.left, claim.right, claim.given, context):
        assert Table(network).holds(claim)
    if analysis.det_separated(network, claim.left, claim.right, [*claim.given, *context]):
        assert Table(network).holds(claim)


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"A=0": "1/2", "A=1, B=0": "1/2"}, "no rule matches A=1, B=1, X=0"),
        ({"A=0": "1/2", "B=0": "1/2", "A=1, B=1": "1/2"}, "overlap: both match A=0, B=0"),
        ({"A=0": "1/2", "A=1": "1/3"}, "sums to 2/3"),
        ({"A=0": "1/2", "A=2": "1/2"}, "A has no state '2'"),
        ({"Z=0": "1/2"}, "No variable 'Z'"),
    ],
)
def test_bad_rules_are_refused_with_the_assignment_that_shows_it(rules, message):
    with pytest.raises(pg.InputError, match=message):
        pg.BayesianNetwork("A -> X <- B", cpds=[pg.RuleCPD("X", ["A", "B"], rules)])


def test_fifty_parents_of_a_noisy_or():
    network = pg.BayesianNetwork(
        STAR, cpds=[pg.NoisyOrCPD("Y", CAUSES, [x.lower() for x in CAUSES], "l")]
    )
    on = ", ".join(f"{x}={int(x in ('X1', 'X50'))}" for x in CAUSES)
    x1, x50, leak = sympy.symbols("x1 x50 l")
    assert sympy.expand(network.prob(f"Y=0 | {on}") - (1 - leak) * (1 - x1) * (1 - x50)) == 0
    law = f"P(Y=0 | {GIVEN}) = (1 - l)*" + "*".join(f"(1 - {x.lower()}*{x})" for x in CAUSES)
    verdict = pg.check(law, network)
    assert verdict and len(json.dumps(verdict.certificate)) < 50_000
    assert not pg.check(law.replace("x7*", "x8*"), network)
    assert pg.check("X1 _|_ X50 | Y=0", network)


@pytest.mark.slow
def test_fifty_parents_of_a_logistic():
    network = pg.BayesianNetwork(
        STAR, cpds=[pg.LogisticCPD("Y", CAUSES, [x.lower() for x in CAUSES], "b")]
    )
    law = f"P(Y=1 | {GIVEN}) = sigmoid(b + {' + '.join(f'{x.lower()}*{x}' for x in CAUSES)})"
    assert pg.check(law, network)
    assert not pg.check(law.replace("+ x7*", "- x7*"), network)
    found = pg.check("X1 _|_ X2 | Y=0", network).counterexample
    assert isinstance(found.cpds["Y"], pg.LogisticCPD)


def noisy_or_of(causes):
    star = pg.Graph(arrows=[(x, "Y") for x in causes])
    return pg.BayesianNetwork(star, cpds=[pg.NoisyOrCPD("Y", causes, [*map(str.lower, causes)])])


def test_a_proof_is_kept_when_the_work_runs_out_in_shortening_it():
    network = noisy_or_of(CAUSES[:12])
    assert pg.check("X1 _|_ X2 | Y=0", network, method="exact", budget=500).status == "proved"


def test_a_sum_over_the_child_of_many_parents_is_proved():
    causes = CAUSES[:9]
    network = noisy_or_of(causes)
    assert pg.check(f"sum(Y, P(Y | {', '.join(causes)})) = 1", network).status == "proved"


@pytest.mark.slow
@settings(max_examples=40)
@given(structured_networks(min_nodes=2, max_nodes=3), st.data())
def test_the_rules_that_skip_factors_accept_only_what_is_true(network, data):
    """Each step is forged for a claim that may well be false."""
    names = list(network.states)
    certificate = pg.check(f"{names[0]} _|_ {names[1]}", network).certificate
    certificate = {key: certificate[key] for key in ("format", "version")}
    claim = pg.parse_claim(data.draw(relations(names) | with_contexts(network.states)))
    question = build_question(claim, network, (), False)
    certificate["statement"] = question.data
    every = st.sampled_from([v["name"] for v in certificate["statement"]["model"]["variables"]])
    if isinstance(claim, pg.Independence):
        forced = {
            "rule": "fix",
            "of": data.draw(every),
            "factor": 0,
            "variables": [data.draw(every)],
        }
        proof = [forced, {"rule": "polynomial"}]
    elif data.draw(st.booleans()):
        proof = [{"rule": "polynomial", "evaluation": "local"}]
    else:
        goal = Goal.start(question.statement, Work(10**6))
        general = [v for v in question.statement.claim.ranging if data.draw(st.booleans())]
        try:
            proof = write((abstract_step(goal, general),))
        except pg.CertificateError:
            assume(False)
    try:
        pg.recheck(certificate | {"proof": proof})
    except pg.CertificateError:
        assume(False)
    assert Table(network).holds(claim)


def test_one_shared_symbol_gives_an_independence_that_the_graph_lacks():
    same = pg.TableCPD("B", "A", {0: ["1 - p", "p"], 1: ["1 - p", "p"]})
    verdict = pg.check("A _|_ B", pg.BayesianNetwork("A -> B", cpds=[same]))
    assert verdict and "drop" in rules_in(verdict)


def test_an_encapsulated_cpd_sums_out_what_is_inside():
    copy = {0: ["1 - e", "e"], 1: ["e", "1 - e"]}
    inside = pg.ConditionalBayesianNetwork(
        "A -> Z -> Y", "A", cpds=[pg.TableCPD("Z", "A", copy), pg.TableCPD("Y", "Z", copy)]
    )
    network = pg.BayesianNetwork("A -> Y", cpds=[pg.EncapsulatedCPD("Y", "A", inside)])
    assert pg.check("P(Y=1 | A=0) = 2*e*(1 - e)", network)
    with pytest.raises(pg.InputError, match="No variable"):
        network.prob("Y.Z=1")


def test_decimal_weights_are_decided_by_enclosing_the_probabilities():
    weights, causes = [0.37, -1.234567, 2.05, 0.91], CAUSES[:4]
    roots = [pg.TableCPD(x, [], [0.3, 0.7]) for x in causes]
    graph = pg.Graph(arrows=[(x, "Y") for x in causes])
    network = pg.BayesianNetwork(graph, cpds=[pg.LogisticCPD("Y", causes, weights, 0.1), *roots])
    on = sum(
        prod(0.7 if x else 0.3 for x in row) / (1 + exp(-0.1 - sum(map(mul, weights, row))))
        for row in product((0, 1), repeat=4)
    )
    assert float(network.prob("Y=1")) == pytest.approx(on)
    assert pg.check(f"P(Y=1) > {on - 1e-9:.12f}", network)
    assert not pg.check(f"P(Y=1) > {on + 1e-9:.12f}", network)
    assert "about" in pg.check("X1 _|_ X2 | Y", network).explain()
    forged = pg.check("P(Y=1) > 0", network).certificate
    forged["statement"]["claim"] |= {"op": "=", "right": str(Fraction(on))}
    with pytest.raises(pg.CertificateError):
        pg.recheck(forged | {"proof": [{"rule": "compare", "balls": True}]})
