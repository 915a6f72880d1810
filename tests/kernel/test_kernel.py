"""The kernel on every certificate with a known outcome. `trust.mutants` measures these cases."""

import json
from collections import defaultdict

import pytest
from trust import corpus, forging, guards, mutants, mutating
from trust.shorthand import model, proof

from pgmsym.logic import codec

CASES = corpus.written() + corpus.stored()
GROUPS = defaultdict(list)
for each in CASES:
    GROUPS[each.name.split()[0]].append(each)


@pytest.mark.parametrize("group", GROUPS)
def test_each_case_has_its_known_outcome(group):
    outcomes = ((case, case.outcome()) for case in GROUPS[group])
    assert [(c.name, c.expected, found) for c, found in outcomes if not c.agrees(found)] == []


def test_a_label_of_thousands_of_digits_is_refused():
    huge = model("A", states={"A": [0, 10**5000]})
    assert corpus.outcome_of(proof("1 = 1", huge, "polynomial")).startswith("CertificateError")


def test_a_value_of_no_type_of_the_logic_is_refused_wherever_it_stands():
    seen, accepted = set(), []
    for case in (case for case in CASES if case.expected in corpus.ACCEPTED):
        certificate = json.loads(case.subject)
        for holder, key, kind in list(forging.places(certificate)):
            if (place := (kind, "rule" in holder and holder["rule"])) not in seen:
                seen.add(place)
                old, holder[key] = holder[key], 1.5
                accepted += [place] if corpus.outcome_of(certificate) in corpus.ACCEPTED else []
                holder[key] = old
    assert {rule for _, rule in seen} >= codec.RULES.keys()
    assert accepted == []


@pytest.mark.slow
def test_the_oracle_has_nothing_against_an_accepted_case():
    accepted = [case for case in CASES if case.expected in corpus.ACCEPTED]
    known = {}
    faults = {case.name: forging.fault_of(json.loads(case.subject), known) for case in accepted}
    assert faults
    assert {name: fault for name, fault in faults.items() if fault} == {}


@pytest.mark.slow
def test_the_oracle_finds_each_forgery_false():
    forged = [case for case in CASES if case.is_false]
    assert forged
    assert [case.name for case in forged if not guards.is_wrong(json.loads(case.subject))] == []


def test_each_condition_of_the_kernel_refuses_some_case():
    idle = [guard.name for guard, cases in guards.refusals(CASES) if not cases]
    # No JSON reaches these. Other callers do, or an earlier condition refuses the same.
    assert sorted(name.partition(":")[0] for name in idle) == [
        "codec._read_model_cached",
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
