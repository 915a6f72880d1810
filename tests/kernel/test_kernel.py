"""The kernel on every certificate with a known outcome. `trust.mutants` measures these cases."""

import json
from collections import defaultdict

import pytest
from trust import corpus, forging, guards, mutants, mutating
from trust.networks import COINS
from trust.shorthand import by_identity, proof

CASES = corpus.written() + corpus.stored()
GROUPS = defaultdict(list)
for each in CASES:
    GROUPS[each.name.split()[0]].append(each)


@pytest.mark.parametrize("group", GROUPS)
def test_each_case_has_its_known_outcome(group):
    outcomes = ((case, case.outcome()) for case in GROUPS[group])
    assert [(c.name, c.expected, found) for c, found in outcomes if not c.agrees(found)] == []


@pytest.mark.xfail(strict=True, reason="an identity takes any probability to be positive")
@pytest.mark.parametrize("event", ["A=0, A=1", "A=0 | A=1"])
def test_positivity_says_nothing_of_an_event_that_gives_a_variable_two_states(event):
    forged = proof("P(A=0) > 1/2", COINS, by_identity(f"P({event})"), positive=True)
    assert corpus.outcome_of(forged) not in corpus.ACCEPTED


@pytest.mark.slow
def test_the_oracle_has_nothing_against_an_accepted_case():
    accepted = [case for case in CASES if case.expected in corpus.ACCEPTED]
    known = {}
    faults = {case.name: forging.fault_of(json.loads(case.subject), known) for case in accepted}
    assert faults
    assert {name: fault for name, fault in faults.items() if fault} == {}


def test_each_condition_of_the_kernel_refuses_some_case():
    idle = [guard.name for guard, cases in guards.refusals(CASES) if not cases]
    # No JSON reaches these. Other callers do, or an earlier condition refuses the same.
    assert sorted(name.partition(":")[0] for name in idle) == [
        "codec._read_model_cached",
        "definedness.Evaluation._sum",
        "evaluate.ExactEvaluator.at",
        "evaluate.ExactEvaluator.symbol",
        "formulas.Structure.__post_init__",
        "formulas.Structure.__post_init__",
        "formulas._context",
        "graph.MixedGraph._near",
        "graph.MixedGraph._near",
        "graph._edge",
    ]


def test_each_explanation_names_a_change_that_can_still_be_made():
    explained = mutants.explanations(mutants.EXPLAINED)
    assert explained
    assert explained.keys() - {each.name for each in mutating.all_mutants()} == set()
