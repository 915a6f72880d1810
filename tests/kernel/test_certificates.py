"""Stored certificates open, and one that was changed until it is false does not."""

import json
import subprocess
import sys
from copy import deepcopy
from fractions import Fraction
from functools import cache
from math import prod
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rule_examples import EXAMPLES, FIXTURES, RENAMED, WITNESSES, WRITTEN, fixture, formula
from trust.forging import evidence_of, fault_of, rules_in
from trust.judging import EVIDENCE, judge, witness_world
from trust.points import worlds_of

import pgmsym as pg
from pgmsym import kernel
from pgmsym.logic.codec import RULES, read_formula
from pgmsym.logic.steps import FailsAt, Witness

FOUND = EXAMPLES | WITNESSES
TWINNED = [name for name, (_, twin, *_) in (FOUND | WRITTEN).items() if twin]
RELEASED = {path.stem: RENAMED.get(path.stem, path.stem) for path in sorted(FIXTURES[1].iterdir())}
STATUS = {"witness": "refuted", "excess": "refuted", "vacuity": "vacuous"}
WORK = 10**7


def topic(name):
    """The rule, or the kind of evidence, that a name starts with."""
    return name.partition("-")[0]


def status_of(name):
    return STATUS.get(topic(name), "proved")


@cache
def twin_of(name):
    """A claim of which the opposite verdict is true. The oracle says so of the written ones."""
    if name in WRITTEN:
        certificate, claim = fixture(name), formula(WRITTEN[name][1])
        statement = certificate["statement"]
        worlds = worlds_of(statement["model"], Random(0), 300)
        assert not judge(statement, certificate, worlds).fault
        assert judge(statement | {"claim": claim}, certificate, worlds).fault
        return claim
    _, twin, setting = FOUND[name]
    other = pg.check(twin, **setting)
    assert other.status == ("refuted" if name in EXAMPLES else "proved")
    return other.certificate["statement"]["claim"]


def with_twin_claim(name):
    forged = fixture(name)
    forged["statement"]["claim"] = twin_of(name)
    return forged


def test_each_rule_and_each_kind_of_evidence_has_an_example_and_a_twin():
    assert {*RULES, *EVIDENCE} - {"proof"} == set(map(topic, TWINNED))
    assert {path.stem for path in FIXTURES[2].iterdir()} == {*FOUND, *WRITTEN}


@pytest.mark.parametrize("name", FOUND | WRITTEN)
def test_each_stored_certificate_still_settles_its_claim(name):
    certificate = fixture(name)
    assert topic(name) in {evidence_of(certificate), *rules_in(certificate)}
    verdict = pg.recheck(certificate)
    claim = read_formula(formula((FOUND | WRITTEN)[name][0]))
    assert verdict.status == status_of(name)
    assert verdict.claim == (claim if name in WRITTEN else pg.parse_claim(FOUND[name][0]))
    assert verdict.explain() and (verdict.status == "refuted" or "1. " in verdict.explain())
    assert fault_of(certificate) in (None, "too large")
    if name in WITNESSES:
        assert pg.check(verdict.claim, verdict.counterexample).status == "refuted"


@pytest.mark.parametrize(("old", "name"), RELEASED.items())
def test_each_certificate_of_version_1_opens_with_its_claim_verdict_and_counterexample(old, name):
    certificate = fixture(old, 1)
    verdict, stated = pg.recheck(certificate), certificate["statement"]
    claim, _, setting = FOUND[name]
    assert (verdict.status, verdict.claim) == (status_of(name), pg.parse_claim(claim))
    assert verdict.assuming == tuple(map(pg.parse_claim, setting.get("assuming", ())))
    assert verdict.positive == stated["positive"]
    assert verdict.certificate["statement"]["model"] == stated["model"]
    assert pg.recheck(verdict.certificate).scope == verdict.scope
    if verdict.status != "refuted":
        assert "1. " in verdict.explain()
        return
    assert pg.check(verdict.claim, verdict.counterexample).status == "refuted"
    if topic(name) == "witness":
        model = stated["model"]
        before = witness_world(model, model, certificate["witness"])
        after = witness_world(model, model, verdict.certificate["witness"])
        assert vars(before) == vars(after)
        for cell, p in getattr(before, "cells", {}).items():
            event = ", ".join(f"{v}={s}" for v, s in zip(before.states, cell, strict=True))
            assert float(verdict.counterexample.prob(event)) == pytest.approx(float(p))


@pytest.mark.parametrize("name", TWINNED)
def test_a_changed_claim_is_refused(name):
    forged = with_twin_claim(name)
    with pytest.raises(pg.CertificateError):
        pg.recheck(forged)


@pytest.mark.parametrize("old", [old for old, name in RELEASED.items() if name in TWINNED])
def test_a_changed_claim_is_refused_in_version_1(old):
    forged = fixture(old, 1)
    forged["statement"]["claim"] = twin_of(RELEASED[old])
    with pytest.raises(pg.CertificateError):
        pg.recheck(forged)


@pytest.mark.slow
def test_the_same_are_refused_with_assertions_off(tmp_path):
    forged = tmp_path / "forged.json"
    forged.write_text(json.dumps([fixture("split"), *map(with_twin_claim, TWINNED)]))
    program = """
import json, sys, pgmsym
for certificate in json.load(open(sys.argv[1])):
    try: print(pgmsym.recheck(certificate).status)
    except pgmsym.CertificateError: print("refused")
"""
    run = subprocess.run(
        [sys.executable, "-O", "-c", program, forged], capture_output=True, text=True, check=True
    )
    assert run.stdout.split() == ["proved"] + ["refused"] * len(TWINNED)


def put(data, path, value):
    for key in path[:-1]:
        data = data[key]
    data[path[-1]] = value


MODEL = ("statement", "model")
IDENTITY = ("proof", 1, "proofs", 0, 0, "identities", 0, "term")


@pytest.mark.parametrize(
    ("name", "path", "value", "reason"),
    [
        ("graphoid-intersection", ("statement", "positive"), False, "needs positivity"),
        ("combine-moebius", ("statement", "positive"), False, "needs positivity"),
        ("vacuity-positivity", ("statement", "positive"), False, "not shown"),
        ("assumption-weak-union", ("statement", "assuming"), [], "out of range"),
        ("sum_out", (*MODEL, "blocks", 1, "factors", 0, "scope"), ["A", "B"], "both sides"),
        ("split", (*MODEL, "blocks", 0, "factors", 0, "scope"), ["A", "B", "C"], "both sides"),
        ("fix", (*MODEL, "variables", 1, "states"), [0, 1], "only one state"),
        ("fix", ("statement", "any_states"), True, "with its own states"),
        ("drop", ("statement", "any_states"), True, "only free factors"),
        ("witness-trail", ("statement", "any_states"), True, "with its own states"),
        ("polynomial-relation", (*MODEL, "symbols", "w"), [], "not shown"),
        ("split", ("proof",), [], "stops before"),
        ("split", ("proof", 0, "side"), ["A", "C"], "do not part"),
        ("split", ("proof", 0, "rule"), "d_separation", "no rule"),
        ("sum_out", ("proof", 0, "variables"), ["A"], "in the claim"),
        ("each_state", ("proof", -1, "variable"), "A", "given variable"),
        ("each_state", ("proof", -1, "proofs"), [], "each state"),
        ("cases", ("proof", 0, "proofs"), [[{"rule": "assumption", "fact": 1}]], "each case"),
        ("cases-positivstellensatz", (*IDENTITY, 1, 1), "3", "not the difference"),
        ("cases-positivstellensatz", ("statement", "assuming", 0, "op"), ">=", "not shown"),
        ("write_out", ("proof", 1), {"rule": "polynomial"}, "with its own states"),
        ("combine-informations", ("proof", 0, "informations", 0, "weight"), "-1", "be added"),
        ("rewrite-sums", ("proof", 0, "monomials"), [], "left over"),
        ("rewrite-bounds", ("proof", 0, "bounds"), [], "left over"),
        ("potentials", ("proof", 0, "entries"), [], "do not give"),
        ("witness-trail", ("witness", "tables"), [], "not shown to differ"),
        ("witness-values", ("witness", "values", "q"), "9", "may be negative"),
        ("witness-joint", ("statement", "positive"), True, "not positive"),
        ("witness-joint", ("witness", "assumptions"), [], "unproved"),
        ("split", ("version",), 3, "up to version 2"),
        ("split", ("note",), "trust me", "must have the keys"),
    ],
)
def test_a_changed_model_or_step_is_refused_for_the_right_reason(name, path, value, reason):
    forged = fixture(name)
    put(forged, path, value)
    with pytest.raises(pg.CertificateError, match=reason):
        pg.recheck(forged)


SUM_NOTHING, FIX_NOTHING, FREE_NOTHING = (
    {"rule": rule, "variables": []} for rule in ("sum_out", "fix", "generalize")
)
IDLE_LEMMA = {
    "rule": "have",
    "claim": formula("1 = 1"),
    "proof": [{"rule": "rewrite", "uses": []}],
}


@pytest.mark.parametrize(
    ("any_states", "step"),
    [
        *((True, step) for step in (SUM_NOTHING, IDLE_LEMMA)),
        *((False, step) for step in (SUM_NOTHING, IDLE_LEMMA, FIX_NOTHING, FREE_NOTHING)),
    ],
)
def test_a_step_that_does_nothing_cannot_change_the_state_spaces_of_a_scope(any_states, step):
    certificate = fixture("sum_out")
    certificate["statement"]["any_states"] = any_states
    scope = pg.recheck(certificate).scope
    assert ("any finite state spaces" if any_states else "binary variables") in scope
    certificate["proof"].insert(0, step)
    assert pg.recheck(certificate).scope == scope


@pytest.mark.parametrize("step", [IDLE_LEMMA, FREE_NOTHING], ids=lambda step: step["rule"])
@pytest.mark.parametrize("evaluation", ["exact", "local"])
def test_a_step_that_does_nothing_cannot_change_where_a_relation_is_defined(evaluation, step):
    certificate = pg.check("P(A=1 | B=1) = 1", pg.examples.three_copies()).certificate
    certificate["proof"] = [{"rule": "polynomial", "evaluation": evaluation}]
    scope = pg.recheck(certificate).scope
    assert ("wherever both sides are defined" in scope) == (evaluation == "local")
    certificate["proof"].insert(0, step)
    assert pg.recheck(certificate).scope == scope


@pytest.mark.parametrize(
    ("name", "first", "why", "other"),
    [
        ("vacuity-assumptions", [], "nothing meets the assumptions", None),
        ("vacuity-context", [{"rule": "impossible"}], "context has probability 0", "assumptions"),
    ],
)
def test_vacuity_is_what_the_kernel_was_shown(name, first, why, other):
    certificate = fixture(name)
    assert kernel.replay(certificate, WORK).finding == "vacuous"
    assert why in pg.recheck(certificate).scope
    vacuity = certificate.pop("vacuity")
    as_proof = certificate | {"proof": first + vacuity["proof"]}
    assert kernel.replay(as_proof, WORK).finding == "proved"
    assert why in pg.recheck(as_proof).scope  # It finds the evidence, and shows the kernel that.
    assert "vacuity" in pg.recheck(as_proof).certificate
    if other:
        with pytest.raises(pg.CertificateError, match="not shown"):
            pg.recheck(certificate | {"vacuity": vacuity | {"of": other}})


@pytest.mark.parametrize("of", ["assumptions", "context"])
@pytest.mark.parametrize(
    "name", ["split", "drop", "polynomial", "suppose", "assumption-at-a-state"]
)
def test_a_proof_that_has_cases_to_speak_of_cannot_pass_for_vacuity(name, of):
    forged = fixture(name)
    forged["vacuity"] = {"of": of, "proof": forged.pop("proof")}
    with pytest.raises(pg.CertificateError):
        pg.recheck(forged)


@pytest.mark.parametrize("condition", [[], [["A", "1"]]])
def test_positivity_does_not_make_an_event_with_two_states_of_one_variable_possible(condition):
    never = ["P", [["A", "0"], ["A", "1"]][: 2 - len(condition)], condition]
    forged = pg.check("0 > 0", "A -> B", positive=True).certificate
    del forged["witness"]
    forged["proof"] = [{"rule": "polynomial", "identities": [{"cell": {}, "term": never}]}]
    with pytest.raises(pg.CertificateError, match="not shown"):
        kernel.replay(forged, WORK)


def test_a_proof_about_a_symbol_that_no_entry_holds_can_be_explained():
    certificate = fixture("unfold-relation")
    certificate["statement"]["model"]["blocks"][0]["factors"] = []
    assert "1. " in pg.recheck(certificate).explain()


def test_cases_cannot_be_taken_on_a_common_cause_that_is_not_given():
    forged = pg.check("X _|_ Y | S", "X <- S -> Y").certificate
    forged["statement"]["claim"]["given"] = []
    forged["statement"]["any_states"] = False
    forged["proof"] = [{"rule": "each_state", "variable": "S", "proofs": [forged["proof"]] * 2}]
    with pytest.raises(pg.CertificateError, match="given variable"):
        pg.recheck(forged)


def test_a_fixed_child_cannot_be_summed_out():
    forged = fixture("sum_out")
    forged["statement"]["claim"]["context"] = {"C": "1"}
    forged["statement"]["any_states"] = False
    with pytest.raises(pg.CertificateError, match="in the claim"):
        pg.recheck(forged)


def paths(data, above=()):
    keys = data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()
    return [path for key in keys for path in [(*above, key), *paths(data[key], (*above, key))]]


JUNK = [
    None,
    True,
    0,
    1,
    -1,
    2,
    1.5,
    "",
    "A",
    "B",
    "C",
    "0",
    "1",
    "1/0",
    [],
    {},
    ["A"],
    ["B"],
    [[]],
    ["add"],
]


@pytest.mark.parametrize("name", FOUND)
@given(data=st.data())
def test_whatever_survives_a_random_change_is_not_contradicted(name, data):
    forged = fixture(name)
    put(
        forged,
        data.draw(st.sampled_from(paths(forged))),
        deepcopy(data.draw(st.sampled_from(JUNK))),
    )
    try:
        verdict = pg.recheck(forged)
    except pg.CertificateError:
        return
    assert verdict.explain()
    options = {"assuming": verdict.assuming, "positive": verdict.positive, "budget": 50_000}
    afresh = pg.check(verdict.claim, verdict.model, method="exact", **options)
    assert afresh.status in (verdict.status, "unknown")


def noisy_or(chances):
    """A chain of hidden variables, each on if the last one is or if its own parent fires."""
    n = len(chances)
    blocks = [{"heads": [f"X{i}"], "factors": []} for i in range(n)]
    blocks.append(
        {"heads": ["H0"], "factors": [{"scope": ["H0"], "rows": [[0, "1"]], "default": "0"}]}
    )
    for i, chance in enumerate(chances):
        rows = [
            [0, 0, 0, "1"],
            [0, 1, 0, str(1 - chance)],
            [0, 1, 1, str(chance)],
            [1, 0, 1, "1"],
            [1, 1, 1, "1"],
        ]
        head = "Y" if i == n - 1 else f"H{i + 1}"
        blocks.append(
            {
                "heads": [head],
                "factors": [{"scope": [f"H{i}", f"X{i}", head], "rows": rows, "default": "0"}],
            }
        )
    variables = [{"name": block["heads"][0], "states": [0, 1]} for block in blocks]
    return {
        "kind": "discrete",
        "variables": variables,
        "hidden": [f"H{i}" for i in range(n)],
        "symbols": {},
        "blocks": blocks,
    }


def test_a_certificate_holds_a_noisy_or_of_fifty_parents_with_no_full_table():
    chances = [Fraction(1, k) for k in range(2, 52)]
    every = ["P", [["Y", "0"]], [[f"X{i}", "1"] for i in range(50)]]
    claim = {
        "kind": "relation",
        "op": "=",
        "left": every,
        "right": str(prod(1 - p for p in chances)),
    }
    statement = {"model": noisy_or(chances), "claim": claim, "assuming": [], "positive": False}
    certificate = {
        "format": "pgmsym certificate",
        "version": 2,
        "statement": statement,
        "proof": [{"rule": "polynomial"}],
    }
    assert len(json.dumps(certificate)) < 20_000
    model = pg.recheck(certificate).model
    assert claim["right"] == "1/51"
    assert pg.check("X3 _|_ X40 | Y=0", model).status == "proved"
    assert pg.check("X3 _|_ X40 | Y=1", model).status == "refuted"


@pytest.mark.parametrize(("parents", "is_table"), [(3, True), (12, False)])
def test_the_model_of_a_certificate_keeps_a_wide_logistic_cpd_in_factors(parents, is_table):
    causes = [f"X{i}" for i in range(parents)]
    cpd = pg.LogisticCPD("Y", causes, [x.lower() for x in causes])
    own = pg.BayesianNetwork(pg.Graph(arrows=[(x, "Y") for x in causes]), cpds=[cpd])
    model = pg.recheck(pg.check("X0 _|_ X1", own).certificate).model
    assert isinstance(model, pg.BayesianNetwork) == is_table
    off = ", ".join(f"{x}=0" for x in causes[1:])
    assert pg.check(f"P(Y=1 | X0=1, {off}) = sigmoid(x0)", model).status == "proved"


def test_an_integer_of_more_than_4300_digits_survives_json():
    tiny = Fraction(1, 10**5000)
    model = pg.Joint(
        ["A", "B"],
        {(a, b): Fraction(1, 4) + (-1) ** (a + b) * tiny for a in (0, 1) for b in (0, 1)},
    )
    verdict = pg.recheck(json.loads(json.dumps(pg.check("A _|_ B", model).certificate)))
    assert verdict.status == "refuted"
    assert "They differ by about 2.00000e-5000" in verdict.explain().replace("\n", " ").replace(
        "E", "e"
    )


def test_changing_a_certificate_does_not_change_the_verdict_that_gave_it():
    verdict = pg.check("A _|_ C | B", "A -> B -> C")
    verdict.certificate["statement"]["model"]["blocks"].clear()
    assert pg.recheck(verdict.certificate)


def test_the_default_of_a_complete_table_says_nothing_about_its_symbols():
    """No cell holds 1/p, so p may be 0, even where an impossible event leaves no row to look at."""
    never = {"scope": ["A"], "rows": [[0, "1"]], "default": "0"}
    full = {
        "scope": ["A", "B"],
        "rows": [[a, b, "1"] for a in (0, 1) for b in (0, 1)],
        "default": ["div", "1", ["symbol", "p"]],
    }
    forged = pg.check("P(A=1, B=1) != 2", "A -> B").certificate
    statement = forged["statement"]
    statement["any_states"] = False
    statement["model"] |= {
        "symbols": {"p": []},
        "blocks": [{"heads": ["A"], "factors": [never]}, {"heads": ["B"], "factors": [full]}],
    }
    statement["claim"]["right"], forged["proof"] = ["symbol", "p"], [{"rule": "polynomial"}]
    with pytest.raises(pg.CertificateError, match="not shown"):
        pg.recheck(forged)


def test_a_map_cannot_be_proved_vacuously_or_assumed():
    """With no admissible value every independence holds, so this graph is not perfect."""
    forged = fixture("vacuity-positivity")
    forged["statement"]["claim"] = fixture("map")["statement"]["claim"]
    with pytest.raises(pg.CertificateError, match="its own rule"):
        pg.recheck(forged)
    forged["proof"] = forged.pop("vacuity")["proof"]
    with pytest.raises(pg.CertificateError, match="its own rule"):
        pg.recheck(forged)
    forged = fixture("map")
    forged["statement"]["assuming"] = [forged["statement"]["claim"]]
    with pytest.raises(pg.CertificateError, match="only be the whole claim"):
        pg.recheck(forged)


def test_a_perfect_map_needs_a_counterexample_for_every_connection():
    forged = fixture("map")
    forged["proof"][0]["witnesses"].pop()
    with pytest.raises(pg.CertificateError, match="a dependence is not shown"):
        pg.recheck(forged)


def test_a_rule_that_skips_factors_says_that_the_claim_may_have_no_value():
    x, y = pg.TableCPD("X", [], [1, 0]), pg.TableCPD("Y", "X", {0: [0.7, 0.3], 1: [0.7, 0.3]})
    model = pg.BayesianNetwork("X -> Y", cpds=[x, y])
    certificate = pg.check("P(Y=1 | X=0) = 3/10", model).certificate
    certificate = json.loads(json.dumps(certificate).replace('["X", "0"]', '["X", "1"]'))
    certificate["proof"] = [{"rule": "polynomial", "evaluation": "local"}]
    verdict = pg.recheck(certificate)
    assert "X=1" in str(verdict.claim)
    assert "wherever both sides are defined" in verdict.scope


@pytest.mark.parametrize(
    ("key", "value", "reason"),
    [
        ("scope", ["A", "B", "C"], "factor"),
        ("free", 1, "free must be true"),  # Python holds this equal to True.
        ("scope", ("B", "C"), "must be of type list"),
        ("scope", object(), "plain data"),
    ],
)
def test_a_model_that_was_read_before_is_read_again_if_it_changes_in_place(key, value, reason):
    certificate = pg.check("A _|_ C | B", "A -> B -> C").certificate
    assert pg.recheck(certificate)
    certificate["statement"]["model"]["blocks"][-1]["factors"][0][key] = value
    with pytest.raises(pg.CertificateError, match=reason):
        pg.recheck(certificate)


def with_weight(family, weight):
    """A model in which A=1, B=1 has exp(weight) as its potential, and how to write that event."""
    if family == "logistic":
        return pg.BayesianNetwork("A -> B", cpds=[pg.LogisticCPD("B", "A", [weight])]), "B=1 | A=1"
    if family == "log-linear":
        return pg.LogLinearModel(["A*B"], [weight]), "A=1, B=1"
    templates = [pg.TemplateFeature("A(x)*B(x)", weight), pg.Factor("A(x)", {0: 1, 1: 2})]
    network = pg.RelationalMarkovNetwork([pg.Attribute(v, "Thing") for v in "AB"], templates)
    return network.ground({"Thing": ["t"]}), "A(t)=1, B(t)=1"


@pytest.mark.parametrize("family", ["logistic", "log-linear", "relational"])
@pytest.mark.parametrize("weight", ["log(r)", "2*log(r)", "logit(r)"])
def test_a_counterexample_cannot_leave_a_weight_undefined(family, weight):
    """sympy makes exp(log(r)) into r, which has a value at 0 too."""
    model, event = with_weight(family, weight)
    for claim in ("r > 0", f"P({event}) > 0"):
        assert pg.check(claim, model, method="exact", budget=20_000).status != "refuted"
    assert pg.check("r = 1/3", model).status == "refuted"


@pytest.mark.parametrize("assumed", [{"assuming": "A _|_ B"}, {"positive": True}])
def test_a_map_is_not_said_to_fail_in_a_distribution_that_the_assumptions_exclude(assumed):
    copied = pg.Joint(["A", "B"], {(0, 0): "1/2", (1, 1): "1/2"})
    assert pg.check("minimal_imap(A -> B)", copied)
    scope = pg.check("minimal_imap(A -> B)", copied, **assumed).scope
    assert "if that meets the assumptions" in scope


def test_two_encapsulated_cpds_cannot_share_their_free_symbols_by_accident():
    def network(*children):
        insides = {v: pg.ConditionalBayesianNetwork(f'A -> Z -> "{v}"', "A") for v in children}
        cpds = [pg.EncapsulatedCPD(v, "A", inside) for v, inside in insides.items()]
        return pg.BayesianNetwork('"{}" <- A -> "{}"'.format(*children), cpds=cpds)

    assert not pg.check("P(X=1 | A) = P(Y=1 | A)", network("X", "Y"))
    with pytest.raises(pg.InputError, match="would share the symbol"):
        network("Y+", "Y-")


def test_the_symbols_of_a_nested_cpd_belong_to_the_cpd_that_holds_it():
    def holding(child, inner):
        copy = pg.TableCPD(child, inner.child, {0: [1, 0], 1: [0, 1]})
        graph = f"A -> {inner.child} -> {child}"
        return pg.EncapsulatedCPD(
            child, "A", pg.ConditionalBayesianNetwork(graph, "A", cpds=[inner, copy])
        )

    z = pg.EncapsulatedCPD("Z", "A", pg.ConditionalBayesianNetwork("A -> Z", "A"))
    for inner in (z, holding("W", z)):
        cpds = [holding("X", inner), holding("Y", inner)]
        network = pg.BayesianNetwork("X <- A -> Y", cpds=cpds)
        assert len(network.symbols) == 5
        assert pg.check("P(X=1 | A) = P(Y=1 | A)", network).status is pg.Status.REFUTED


def test_a_default_weight_is_not_a_symbol_that_a_feature_holds():
    model = pg.LogLinearModel([pg.Feature("A", {1: "w1"})])
    assert pg.check("P(A=1) >= 1/2", model).status is pg.Status.REFUTED


def test_a_guess_that_the_kernel_refuses_leads_on_to_the_search(monkeypatch):
    wrong = Witness((FailsAt({"A": "0", "C": "0"}),))
    monkeypatch.setattr("pgmsym.checking.checker.guess", lambda *_: wrong)
    assert pg.check("A _|_ C", "A -> B; C").status is pg.Status.PROVED
    assert pg.check("A _|_ C", "A -> B -> C").counterexample.prob("C=1 | A=1") == Fraction(5, 8)


def test_a_proof_about_a_cpd_with_a_row_of_zeros_is_refused():
    network = pg.BayesianNetwork("A -> B -> C", cpds=[pg.TableCPD("A", [], ["1/3", "2/3"])])
    forged = pg.check("A _|_ C | B", network).certificate
    assert pg.recheck(forged).status == "proved"
    (table,) = forged["statement"]["model"]["blocks"][0]["factors"]
    table.update(rows=[], default="0")
    with pytest.raises(pg.CertificateError, match="the factors of A sum to 0"):
        pg.recheck(forged)


def test_a_proof_about_an_entry_that_is_defined_nowhere_is_refused():
    network = pg.BayesianNetwork("A -> B", cpds=[pg.TableCPD("A", [], ["p", "1 - p"])])
    forged = pg.check("factorizes(A -> B)", network).certificate
    nothing = ["add", ["symbol", "p"], ["neg", ["symbol", "p"]]]
    forged["statement"]["model"]["blocks"][0]["factors"][0]["rows"][0][-1] = ["div", "1", nothing]
    with pytest.raises(pg.CertificateError, match="undefined"):
        pg.recheck(forged)
