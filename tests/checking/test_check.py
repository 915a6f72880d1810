"""What each verdict means, on the cases where it is easiest to get wrong."""

from itertools import pairwise

import pytest
import sympy

import pgmsym as pg
from pgmsym.examples import cancelling_paths, or_gate


def coin(p):
    return [f"1 - ({p})", str(p)]


def pair(low, high, prior="1/2"):
    cpds = [pg.TableCPD("A", [], coin(prior)), pg.TableCPD("B", "A", {0: coin(low), 1: coin(high)})]
    return pg.BayesianNetwork("A -> B", cpds=cpds)


def noisy_or():
    rows = {(0, 0): [1, 0], (1, 0): coin("p"), (0, 1): coin("q"), (1, 1): coin("p + q - p*q")}
    cpds = [
        pg.TableCPD("A", [], coin("a")),
        pg.TableCPD("B", [], coin("b")),
        pg.TableCPD("C", ["A", "B"], rows),
    ]
    return pg.BayesianNetwork("A -> C <- B", cpds=cpds)


def probit():
    high = (1 + sympy.erf(sympy.Symbol("w") / sympy.sqrt(2))) / 2
    return pg.BayesianNetwork(
        "A -> B", cpds=[pg.TableCPD("B", "A", {0: coin("1/2"), 1: [1 - high, high]})]
    )


def test_a_dependence_of_1e_minus_30_is_refuted():
    model = pair("1/2", "1/2 + 1e-30")
    assert pg.check("A _|_ B", model).status == "refuted"
    assert pg.check("not A _|_ B", model).status == "proved"
    assert pg.check("A _|_ B", model, method="numeric").status == "tested"


def test_two_paths_that_cancel_are_proved_to():
    assert pg.check("A _|_ C", cancelling_paths()).status == "proved"
    assert pg.check("A _|_ C | B", cancelling_paths()).status == "refuted"


def test_a_proof_that_counts_states_says_so():
    assert "any finite" in pg.check("A _|_ C | B", "A -> B -> C").scope
    assert (
        "any finite" not in pg.check("A _|_ C", pg.BayesianNetwork("A -> B -> C", {"B": 1})).scope
    )
    assert "binary" in pg.check("P(A=0) + P(A=1) = 1", "A").scope


@pytest.mark.parametrize(
    ("claim", "assuming", "status"),
    [
        ("P(A=1 | C=1, B=1) <= P(A=1 | C=1)", [], "proved"),
        ("P(A=1 | C=1, B=1) < P(A=1 | C=1)", [], "refuted"),
        ("A _|_ B | C=0", [], "proved"),
        ("A _|_ B | C", ["p = 0"], "proved"),
        ("A _|_ B | C", ["p = 1/97", "q > 98/99"], "refuted"),
        ("P(C=1 | A=1, B=0) > P(C=1 | A=0, B=1)", ["p > q"], "proved"),
        ("P(C=1 | A=1, B=0) > P(C=1 | A=0, B=1)", ["p >= q"], "refuted"),
        ("a * (1 - a) <= 1/4", [], "proved"),
        ("a * (1 - a) < 1/4", [], "refuted"),
        ("a != 123/1000", [], "refuted"),
        ("a * a + b * b >= 2 * a * b", [], "proved"),
    ],
)
def test_claims_about_a_noisy_or(claim, assuming, status):
    verdict = pg.check(claim, noisy_or(), assuming=assuming, method="exact")
    assert (verdict.status, verdict.vacuous) == (status, False)


def test_a_product_with_a_zero_factor_is_zero_even_if_the_other_is_undefined():
    model = pair("q", "q", prior="p")
    assert pg.check("P(A, B) = P(A) P(B | A)", model)
    assert pg.check("p * (1 / p) = 1", model).counterexample.prob("A=1") == 0


def test_a_symbol_keeps_its_own_assumptions():
    for assumptions, status in [({"positive": True}, "proved"), ({}, "refuted")]:
        factor = pg.Factor.from_expression(
            "A", sympy.Symbol("w", **assumptions) ** 3 * sympy.Symbol("A") + 1
        )
        assert pg.check("P(A=1) > 1/2", pg.MarkovNetwork("A", factors=[factor])).status == status


def test_exponentials_with_fractions_inside_are_related():
    factors = [pg.Factor.from_expression(["A", "B"], "exp(w*A*B/2)")] * 2
    assert pg.check(
        "logit(P(A=1 | B)) = w*B", pg.MarkovNetwork("A -- B", factors=factors), method="exact"
    )


def test_a_free_parameter_can_be_named_in_a_claim():
    assert pg.check("P(B=1 | A=0) = theta_B(1|A=0)", "A -> B")
    assert not pg.check("P(B=1 | A=1) = theta_B(1|A=0)", "A -> B")


def test_what_holds_of_nothing_is_marked_vacuous():
    assert pg.check("D _|_ B | A=1, C=0", or_gate()).vacuous
    assert pg.check("A _|_ B", pair("p", "q"), assuming=["p > 1/2", "p < 1/3"]).vacuous
    assert pg.check("A _|_ B", assuming=["A _|_ C, D", "not A _|_ C"]).vacuous
    assert not pg.check("D _|_ B | A=1, C=1", or_gate()).vacuous


def test_with_no_rule_for_a_probit_the_draws_say_tested_and_never_more():
    options = {"model": probit(), "assuming": ["w > 0"]}
    verdict = pg.check("P(B=1 | A=1) > P(B=1 | A=0)", **options)
    assert (verdict.status, verdict.passed, verdict.certificate) == ("tested", True, None)
    assert "numeric draws with seed 0; the largest relative residual" in verdict.scope
    with pytest.raises(ValueError, match=r"\.passed"):
        bool(verdict)
    undecided = pg.check(verdict.claim, **options, method="exact")
    assert undecided.status == "unknown"
    with pytest.raises(ValueError, match="unknown"):
        _ = undecided.passed


def test_a_false_claim_about_a_probit_is_still_refuted_exactly():
    assert pg.recheck(pg.check("P(B=1 | A=1) >= 1/2", probit()).certificate).status == "refuted"


def test_past_the_budget_a_true_claim_is_tested_and_a_false_one_still_refuted():
    model = pg.examples.xor_gate()
    assert pg.check("D _|_ E | B, C", model, budget=10).status == "tested"
    assert pg.check("D _|_ E | C", model, budget=10).status == "refuted"
    assert (
        "budget of 10 units" in pg.check("D _|_ E | B, C", model, budget=10, method="exact").scope
    )
    assert pg.check("D _|_ E | B, C", model).status == "proved"


def test_draws_that_never_meet_the_assumptions_test_nothing():
    verdict = pg.check("A _|_ B", pair("p", "q"), assuming=["p = q"], method="numeric")
    assert verdict.status == "unknown"


@pytest.mark.parametrize("seed", range(3))
def test_a_counterexample_from_a_large_draw_is_made_small(seed):
    cpds = [pg.LogisticCPD("A", [], [], "2*w"), pg.LogisticCPD("C", ["A"], ["w"], 0)]
    model = pg.BayesianNetwork("A -> C", cpds=cpds)
    verdict = pg.check("P(A=1) < 9/10", model, method="numeric", seed=seed)
    assert str(verdict.counterexample.prob("A=1")) == "9/10"


def test_nothing_recurses_on_a_long_chain():
    chain = pg.BayesianNetwork(pg.Graph(arrows=pairwise(f"X{i}" for i in range(1500))))
    assert pg.check("X0 _|_ X1499 | X700", chain).explain().startswith("proved")
    assert pg.check("X0 _|_ X1499", chain).explain().startswith("refuted")


def test_no_name_is_reserved():
    graph = 'P -> I -> S -> E -> N -> "blood pressure" -> X\' -> Grade(ann,cs101) -> sum'
    assert pg.check("P(P | I, S) = P(P | I)", graph)
    assert pg.check('N ⊥ {Grade(ann,cs101), sum} | "blood pressure"', graph)


@pytest.mark.parametrize(
    "text",
    ["A ⊥ B, C | D", "(A ⊥⊥ {B, C} | {D})", r"A \perp C, B \mid D", "B, C ⫫ A ∣ D", "A⟂B,C|D"],
)
def test_every_spelling_of_an_independence_is_the_same_value(text):
    assert pg.parse_claim(text) == pg.Independence("A", ["B", "C"], "D")


def test_an_impossible_state_of_a_root_is_not_taken_for_a_broken_model():
    model = pair("1/2", "1/3", prior="0")
    assert (model.prob("A=1, B=1"), pg.check("P(A=1, B=1) = 0", model).status) == (0, "proved")


@pytest.mark.parametrize(
    "model", [pg.BayesianNetwork("A; B"), pg.BayesianNetwork("A; B").marginal(["A", "B"])]
)
def test_one_free_parameter_can_be_tied_to_another(model):
    tied = model.subs({"theta_A(1)": "theta_B(1)"})
    assert list(tied.symbols) == ["theta_B(1)"]
    assert pg.check("P(A=1) = P(B=1)", tied)


def test_a_proof_that_may_be_about_nothing_says_so():
    assert pg.check("A _|_ B | C=1", "A -> B <- C", assuming=["P(C=1) = 0"]).vacuous
    for verdict in (
        pg.check("sqrt(P(A=1) - 2) >= 0", "A -> B"),
        pg.check("P(A | C=1) = P(A | C=1)", "C -> A", assuming=["P(C=1) = 0"]),
        pg.check('P("A") = 2', assuming=['P("A") = 2']),
    ):
        assert "perhaps vacuously" in verdict.scope
    assert "vacuously" not in pg.check("sqrt(P(A=1) - 1/2) >= 0", "A -> B").scope
