"""Stored certificates open, and one that was changed until it is false does not."""

import json
import subprocess
import sys
from copy import deepcopy
from fractions import Fraction
from math import prod

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pgmsym.kernel.proof import RULES
from rule_examples import EXAMPLES, FIXTURES, WITNESSES

import pgmsym as pg
from pgmsym.checking.scope import rules_in


def fixture(name):
    return json.loads((FIXTURES / f"{name}.json").read_text(encoding="utf-8"))


def with_twin_claim(name):
    """The stored evidence, under a claim of which the opposite verdict is true."""
    _, twin, setting = (EXAMPLES | WITNESSES)[name]
    other, forged = pg.check(twin, **setting), fixture(name)
    assert other.status == ("refuted" if name in EXAMPLES else "proved")
    forged["statement"]["claim"] = other.certificate["statement"]["claim"]
    return forged


TWINNED = [name for name, (_, twin, _) in (EXAMPLES | WITNESSES).items() if twin]


@pytest.mark.parametrize("rule", RULES)
def test_each_rule_has_a_stored_certificate_that_still_proves_its_claim(rule):
    certificate = fixture(rule)
    assert rule in rules_in(certificate["proof"])
    verdict = pg.recheck(certificate)
    status = "vacuous" if rule in ("contradiction", "impossible", "not_positive") else "proved"
    assert (verdict.status, verdict.claim) == (status, pg.parse_claim(EXAMPLES[rule][0]))
    assert "1. " in verdict.explain()


@pytest.mark.parametrize("name", WITNESSES)
def test_each_kind_of_witness_has_a_stored_certificate_that_still_refutes(name):
    verdict = pg.recheck(fixture(name))
    assert verdict.status == "refuted"
    assert pg.check(verdict.claim, verdict.counterexample).status == "refuted"


@pytest.mark.parametrize("name", TWINNED)
def test_a_changed_claim_is_refused(name):
    with pytest.raises(pg.CertificateError):
        pg.recheck(with_twin_claim(name))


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


@pytest.mark.parametrize(
    ("name", "path", "value", "reason"),
    [
        ("intersection", ("statement", "positive"), False, "needs positivity"),
        ("canonical", ("statement", "positive"), False, "needs positivity"),
        ("not_positive", ("statement", "positive"), False, "may be 0"),
        ("weak_union", ("statement", "assuming"), [], "out of range"),
        ("sum_out", (*MODEL, "blocks", 1, "factors", 0, "scope"), ["A", "B"], "both sides"),
        ("split", (*MODEL, "blocks", 0, "factors", 0, "scope"), ["A", "B", "C"], "both sides"),
        ("constant", (*MODEL, "variables", 1, "states"), [0, 1], "not constant"),
        ("compare", (*MODEL, "symbols", "w"), [], "not shown"),
        ("split", ("proof",), [], "stops before"),
        ("split", ("proof", 0, "side"), ["A", "C"], "do not part"),
        ("split", ("proof", 0, "rule"), "d_separation", "no rule"),
        ("sum_out", ("proof", 0, "variables"), ["A"], "in the claim"),
        ("cases", ("proof", -1, "variable"), "A", "given variable"),
        ("cases", ("proof", -1, "proofs"), [], "each state"),
        ("write_out", ("proof", 0, "proof"), [{"rule": "expand"}], "count no states"),
        ("information", ("proof", 0, "others", 0, "weight"), "-1", "negative"),
        ("witness_trail", ("witness", "tables"), [], "not shown to differ"),
        ("witness_values", ("witness", "values", "q"), "9", "may be negative"),
        ("witness_joint", ("statement", "positive"), True, "not positive"),
        ("witness_joint", ("witness", "assumptions"), [], "unproved"),
        ("split", ("version",), 2, "version 1 only"),
        ("split", ("note",), "trust me", "must have the keys"),
    ],
)
def test_a_changed_model_or_step_is_refused_for_the_right_reason(name, path, value, reason):
    forged = fixture(name)
    put(forged, path, value)
    with pytest.raises(pg.CertificateError, match=reason):
        pg.recheck(forged)


def test_cases_cannot_be_taken_on_a_common_cause_that_is_not_given():
    forged = pg.check("X _|_ Y | S", "X <- S -> Y").certificate
    forged["statement"]["claim"]["given"] = []
    forged["proof"] = [{"rule": "cases", "variable": "S", "proofs": [forged["proof"]] * 2}]
    with pytest.raises(pg.CertificateError, match="given variable"):
        pg.recheck(forged)


def test_a_fixed_child_cannot_be_summed_out():
    forged = fixture("sum_out")
    forged["statement"]["claim"]["context"] = {"C": "1"}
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


@pytest.mark.parametrize("name", EXAMPLES | WITNESSES)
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
        "version": 1,
        "statement": statement,
        "proof": [{"rule": "compare"}],
    }
    assert len(json.dumps(certificate)) < 20_000
    model = pg.recheck(certificate).model
    assert claim["right"] == "1/51"
    assert pg.check("X3 _|_ X40 | Y=0", model).status == "proved"
    assert pg.check("X3 _|_ X40 | Y=1", model).status == "refuted"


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
    statement["model"] |= {
        "symbols": {"p": []},
        "blocks": [{"heads": ["A"], "factors": [never]}, {"heads": ["B"], "factors": [full]}],
    }
    statement["claim"]["right"], forged["proof"] = ["symbol", "p"], [{"rule": "compare"}]
    with pytest.raises(pg.CertificateError, match="not shown"):
        pg.recheck(forged)


def test_a_map_cannot_be_proved_vacuously_or_assumed():
    """With no admissible value every independence holds, so this graph is not perfect."""
    forged = fixture("not_positive")
    forged["statement"]["claim"] = fixture("tight")["statement"]["claim"]
    with pytest.raises(pg.CertificateError, match="its own rule"):
        pg.recheck(forged)
    forged = fixture("tight")
    forged["statement"]["assuming"] = [forged["statement"]["claim"]]
    with pytest.raises(pg.CertificateError, match="not allowed there"):
        pg.recheck(forged)


def test_a_perfect_map_needs_a_counterexample_for_every_connection():
    forged = fixture("tight")
    forged["proof"][0]["witnesses"].pop()
    with pytest.raises(pg.CertificateError, match="a dependence is not shown"):
        pg.recheck(forged)


def test_a_rule_that_skips_factors_says_that_the_claim_may_have_no_value():
    x, y = pg.TableCPD("X", [], [1, 0]), pg.TableCPD("Y", "X", {0: [0.7, 0.3], 1: [0.7, 0.3]})
    model = pg.BayesianNetwork("X -> Y", cpds=[x, y])
    certificate = pg.check("P(Y=1 | X=0) = 3/10", model).certificate
    certificate = json.loads(json.dumps(certificate).replace('["X", "0"]', '["X", "1"]'))
    certificate["proof"] = [{"rule": "compare", "nearby": True}]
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
    wrong = {"witness": {"failure": {"cell": {"A": "0", "C": "0"}}}}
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
