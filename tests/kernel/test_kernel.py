"""The kernel on every certificate with a known outcome. `trust.mutants` measures these cases."""

import json
from collections import defaultdict

import pytest
from trust import corpus, forging, guards, mutants, mutating

CASES = corpus.written() + corpus.stored()
GROUPS = defaultdict(list)
for each in CASES:
    GROUPS[each.name.split()[0]].append(each)


@pytest.mark.parametrize("group", GROUPS)
def test_each_case_has_its_known_outcome(group):
    outcomes = ((case, case.outcome()) for case in GROUPS[group])
    assert [(c.name, c.expected, found) for c, found in outcomes if not c.agrees(found)] == []


@pytest.mark.slow
def test_the_oracle_has_nothing_against_an_accepted_case():
    accepted = [case for case in CASES if case.expected in corpus.ACCEPTED]
    known = {}
    faults = {case.name: forging.fault_of(json.loads(case.subject), known) for case in accepted}
    assert faults
    assert {name: fault for name, fault in faults.items() if fault} == {}


def test_each_condition_of_the_kernel_refuses_some_case():
    idle = [guard.name for guard, cases in guards.refusals(CASES) if not cases]
    # No JSON reaches these, so `trust.written.parts` calls them directly.
    assert [name.partition(":")[0] for name in idle] == [
        "failure.require_failure",
        "law.Law.table",
        "model.read_remembered",
    ]


def test_each_explanation_names_a_change_that_can_still_be_made():
    explained = mutants.explanations(mutants.EXPLAINED)
    assert explained
    assert explained.keys() - {each.name for each in mutating.all_mutants()} == set()
