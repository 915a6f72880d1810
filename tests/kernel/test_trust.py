"""A quick slice of the campaigns in `trust`, and proof that they can fail."""

import subprocess
import sys
from collections import Counter
from pathlib import Path
from random import Random

import pytest
from rule_examples import fixture, formula
from trust import campaign, forging, points
from trust.judging import EVIDENCE

from pgmsym.kernel import Goal, signs
from pgmsym.kernel.rules import arithmetic, counterexamples, factors, inequalities, logic
from pgmsym.logic import codec
from pgmsym.logic.steps import Step
from pgmsym.models.cpds import noisy_or
from pgmsym.semantics import failures, marginals
from pgmsym.semantics import points as admissibility


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(seed, id=name, marks=pytest.mark.slow if seed % 3 else ())
        for seed, name in enumerate(campaign.RECIPES)
    ],
)
def test_the_oracle_agrees_on_each_family(seed):
    for turn in range(3):  # One model may leave nothing to refute.
        counts, faults = campaign.tally(seed + turn * len(campaign.TURNS))
        assert faults == []
        if counts["proved"] and counts["refuted"] and counts["worlds in which proofs were tried"]:
            return
    pytest.fail("no model had both verdicts")


@pytest.mark.parametrize("seed", range(4))
def test_whatever_the_kernel_accepts_is_true(seed):
    counts, faults = forging.tally(seed)
    assert faults == []
    assert counts["refused"] > counts["accepted, and true"] > 0


def test_the_forger_writes_well_formed_steps_of_every_rule():
    forger = forging.Forger(forging.stored(2), Random(0))
    forger.forged(fixture("have"))
    steps = [forger.step() for _ in range(300)]
    assert {type(codec.read(Step, each)) for each in steps} == set(codec.RULES.values())


def test_the_forger_offers_every_kind_of_evidence_for_a_proof():
    forger = forging.Forger(forging.stored(2), Random(0))
    offered = {forging.evidence_of(forger.forged(fixture("split"))) for _ in range(400)}
    assert offered == set(EVIDENCE) == set(codec.EVIDENCE)


def nothing(*_):
    return None


def last_case(goal, fact, real=logic.alternatives):
    return real(goal, fact)[-1:]


def any_product_is_nonnegative(reader, term, *more, real=signs._Reader._by_shape):
    return frozenset({0, 1}) if getattr(term, "op", "") == "mul" else real(reader, term, *more)


ANY_STATES_IGNORED = property(lambda goal, real=Goal.model.fget: goal.statement.model or real(goal))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("example", "owner", "name", "wrong"),
    [
        ("split", factors, "require_cut", nothing),
        ("witness-trail", arithmetic, "require_failure", nothing),
        ("witness-values", admissibility, "_support", nothing),
        ("witness-balance", failures, "_require_balanced", nothing),
        ("vacuity-assumptions", arithmetic, "require_failure", nothing),
        ("excess-independence", counterexamples, "require", nothing),
        ("split", logic, "alternatives", last_case),
        ("cases-positivstellensatz", signs, "require", nothing),
        ("cases-unequal", signs._Reader, "_by_shape", any_product_is_nonnegative),
        ("rewrite-bounds", marginals.MarginalAlgebra, "outweighs", lambda *_: True),
        ("rewrite", marginals, "require", nothing),
        ("potentials", arithmetic, "is_clique", lambda *_: True),
        ("split", inequalities, "_is_nonnegative", lambda _: True),
        ("split", inequalities, "free_variables", lambda _: set()),
        ("split", inequalities, "require", nothing),
        ("fix", Goal, "model", ANY_STATES_IGNORED),
    ],
)
def test_the_forger_catches_a_kernel_that_skips_a_check(example, owner, name, wrong, monkeypatch):
    forger, true = forging.Forger(forging.stored(2), Random(0)), fixture(example)
    with monkeypatch.context() as patch:
        patch.setattr(owner, name, wrong)
        for _ in range(240):
            batch = [forger.forged(true) for _ in range(25)]
            if any(not each.startswith("raises") for each in forging.examine(batch)[1]):
                break
        else:
            pytest.fail("no false certificate got through")
    assert forging.examine(batch)[1] == []


@pytest.mark.parametrize("version", [1, 2])
def test_the_forger_counts_any_other_error_than_a_refusal_as_a_fault(version, monkeypatch):
    monkeypatch.setattr(factors, "require_cut", lambda goal, side: {}[side])
    (fault,) = forging.examine([fixture("split", version)])[1]
    assert fault.startswith("raises KeyError")


def test_the_campaign_catches_a_kernel_that_ignores_any_states(monkeypatch):
    monkeypatch.setattr(Goal, "model", ANY_STATES_IGNORED)
    first = campaign.TURNS.index("free network")
    faults = (x for k in range(10) for x in campaign.tally(first + k * len(campaign.TURNS))[1])
    assert "on other state spaces" in next(faults, "")


@pytest.mark.parametrize("family", ["free network", "free markov", "no model"])
def test_the_campaign_counts_its_tries_on_other_state_spaces(family):
    trials = campaign.trials(campaign.TURNS.index(family))
    assert any(trial.resized and not trial.fault for trial in trials)


@pytest.mark.parametrize("model", [None, fixture("split")["statement"]["model"]])
def test_other_state_spaces_keep_the_named_labels_and_have_zeros(model):
    worlds = points.on_other_states(model, {("A", "1"), ("B", None), ("C", None)})
    sizes = {tuple(len(world.states[v]) for v in "ABC") for world in worlds}
    assert {(1, 1, 1), (3, 3, 3)} < sizes
    assert all("1" in world.states["A"] for world in worlds)
    assert {world.positive for world in worlds} == {True, False}


@pytest.mark.parametrize(
    ("name", "change", "fault"),
    [
        ("vacuity-assumptions", {"assuming": []}, "its assumptions can be met"),
        ("vacuity-positivity", {"positive": False}, "its assumptions can be met"),
        # The claim is true, but not vacuously.
        ("vacuity-context", {"claim": formula("D _|_ B | A=1, C=1")}, "its context is possible"),
        ("assumption", {"claim": formula("P(A=0) + P(A=1) <= 1")}, None),
        ("assumption", {"claim": formula("P(A=x) = 2")}, "on other state spaces"),
        ("fix", {"any_states": True}, "on other state spaces"),
        ("excess-edge", {"claim": formula("minimal_imap(A -> B -> C)")}, "the opposite"),
    ],
)
def test_the_oracle_judges_evidence_for_what_it_says(name, change, fault):
    certificate = fixture(name)
    assert forging.fault_of(certificate) is None
    certificate["statement"] |= change
    found = forging.fault_of(certificate)
    assert fault in found if fault else found is None


def test_the_oracle_judges_what_a_map_is_said_to_leave_out():
    certificate = fixture("excess-independence")
    certificate["excess"]["claim"] = formula("A _|_ B")
    assert "said to leave out is false" in forging.fault_of(certificate)


def test_the_campaign_catches_a_model_that_is_lowered_wrongly(monkeypatch):
    build = noisy_or.NoisyOrCPD.__init__
    monkeypatch.setattr(noisy_or.NoisyOrCPD, "__init__", lambda *each: build(*each[:-1], "1/7"))
    first = campaign.TURNS.index("noisy-or")
    assert any(campaign.tally(first + k * len(campaign.TURNS))[1] for k in range(10))


def test_the_oracle_imports_nothing_from_the_package():
    program = "import sys, trust.judging, trust.points, trust.claims; print(*sys.modules)"
    folder = Path(__file__).parents[1]
    names = subprocess.check_output([sys.executable, "-c", program], cwd=folder, text=True).split()
    loaded = Counter(name.partition(".")[0] for name in names)
    assert loaded["trust"] and not loaded.keys() & {"pgmsym", "flint", "sympy", "networkx"}
