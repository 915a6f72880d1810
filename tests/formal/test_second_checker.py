"""The kernel, and the checker that is proved sound in Coq, give the same answers."""

import ast
import json
from collections import Counter
from pathlib import Path
from random import Random

import pytest
from forgeries import forged, invented
from random_claims import honest_certificates
from second_checker import ACCEPT, MANUAL, OUT_OF_SCOPE, REFUSE, RULES, answers, in_scope, steps_of
from trust import corpus, forging

import pgmsym as pg
from pgmsym import kernel

# For each rule, the fewest certificates of the catalogue that must use it.
FLOORS = {"assumption": 150, "have": 5, "graphoid": 20, "sum_out": 350, "split": 1400}
FAULTS = {
    "normalizers are no pieces": (
        "pgmsym.kernel.rules.factors.pieces_of",
        lambda blocks: [(block, factor) for block in blocks for factor in block.factors],
    ),
    "the claim may be summed out": ("pgmsym.kernel.rules.factors._named", lambda goal: frozenset()),
    "a graph separates everything": ("pgmsym.semantics.separation.separated", lambda *_: True),
    "a graph separates nothing": ("pgmsym.semantics.separation.separated", lambda *_: False),
}


def kernel_answer(certificate):
    """The work is ample, so running out of it is an error, and no refusal."""
    try:
        return ACCEPT if kernel.replay(certificate, 10**7).finding == "proved" else REFUSE
    except pg.errors.BudgetError:
        raise
    except pg.CertificateError:
        return REFUSE


def disagreements(certificates, found):
    pairs = [pair for pair in zip(certificates, found, strict=True) if pair[1] != OUT_OF_SCOPE]
    return [each for each, answer in pairs if answer != kernel_answer(each)]


def uses(certificates):
    """For each rule, how many of the certificates use it."""
    return Counter(rule for each in certificates for rule in {s["rule"] for s in steps_of(each)})


def distinct(certificates):
    return list({json.dumps(each): each for each in certificates}.values())


@pytest.fixture
def compare(program, capsys):
    """Require the same answers to some certificates. Print the counts, and sort them by answer."""

    def run(title, certificates):
        found = answers(certificates, program("Replay"))
        differing = disagreements(certificates, found)
        with capsys.disabled():
            print(f"\n{title}: {dict(Counter(found))}, and {len(differing)} disagreements")
        assert not differing, json.dumps(differing[0])
        return {
            answer: [each for each, own in zip(certificates, found, strict=True) if own == answer]
            for answer in (ACCEPT, REFUSE, OUT_OF_SCOPE)
        }

    return run


@pytest.fixture(scope="module")
def catalogue(tmp_path_factory):
    pg.theorems.verify(certificates=(folder := tmp_path_factory.mktemp("catalogue")), jobs=2)
    return [json.loads(path.read_bytes()) for path in sorted(folder.rglob("*.json"))]


@pytest.fixture(scope="module")
def on_random_claims():
    return distinct(honest_certificates(seed=0, attempts=1000))


@pytest.fixture(scope="module")
def unproposed():
    random = Random(0)
    return distinct(invented(random) for _ in range(6000))


def test_each_certificate_of_the_catalogue_that_is_in_scope_is_accepted(compare, catalogue, capsys):
    found = compare("The catalogue", catalogue)
    count, by_rule = len(found[ACCEPT]), uses(found[ACCEPT])
    with capsys.disabled():
        print(f"{count} of {len(catalogue)} ({count / len(catalogue):.1%}), using {dict(by_rule)}")
    assert not found[REFUSE]
    assert count >= 1600
    assert all(by_rule[rule] >= FLOORS[rule] for rule in RULES)


def test_each_example_of_the_manual_that_is_in_scope_has_its_finding(program):
    examples = json.loads((MANUAL / "certificate-2.examples.json").read_bytes())
    examples = [each for each in examples if in_scope(each["certificate"])]
    found = answers([each["certificate"] for each in examples], program("Replay"))
    assert found == [{"proved": ACCEPT, "refused": REFUSE}[each["finding"]] for each in examples]
    covered = {(each["about"], answer) for each, answer in zip(examples, found, strict=True)}
    assert covered >= {(rule, answer) for rule in RULES for answer in (ACCEPT, REFUSE)}


def test_each_certificate_on_a_random_claim_is_accepted(compare, on_random_claims):
    found = compare("Random claims", on_random_claims)
    assert not found[REFUSE]
    assert all(uses(found[ACCEPT])[rule] >= 10 for rule in RULES)


def test_both_answer_alike_to_steps_that_no_prover_proposed(compare, unproposed):
    found = compare("Steps that no prover proposed", unproposed)
    assert all(uses(found[answer])[rule] >= 200 for rule in RULES for answer in (ACCEPT, REFUSE))


@pytest.mark.parametrize(
    ("source", "attempts", "accepted", "refused"),
    [
        ("catalogue", 6_000, 700, 3_000),
        ("on_random_claims", 12_000, 1_200, 6_000),
        ("unproposed", 16_000, 2_000, 10_000),
    ],
)
def test_both_answer_alike_to_forgeries(compare, request, source, attempts, accepted, refused):
    random, known = Random(0), filter(in_scope, request.getfixturevalue(source))
    originals = [each for each in known if kernel_answer(each) == ACCEPT]
    changed = (forged(each, random) for each in random.choices(originals, k=attempts))
    unchanged = set(map(json.dumps, originals))
    forgeries = [each for each in distinct(changed) if json.dumps(each) not in unchanged]
    found = compare(f"Forged from {source}", forgeries)
    assert len(found[ACCEPT]) >= accepted
    assert len(found[REFUSE]) >= refused


def test_both_answer_alike_to_the_kernels_own_cases(compare):
    cases = [case for case in corpus.written() + corpus.stored() if not callable(case.subject)]
    found = compare("The kernel's own cases", [json.loads(case.subject) for case in cases])
    assert len(found[ACCEPT]) >= 20
    assert len(found[REFUSE]) >= 100


def test_both_answer_alike_to_the_kernels_own_forger(compare, on_random_claims):
    originals = [*filter(in_scope, forging.stored(2)), *on_random_claims]
    forger = forging.Forger(originals, Random(0))
    forgeries = distinct(forger.forged(each) for each in originals for _ in range(20))
    found = compare("The kernel's own forger", forgeries)
    assert len(found[ACCEPT]) >= 300
    assert len(found[REFUSE]) >= 1000


def test_the_second_checker_gives_up_on_what_it_cannot_judge(compare):
    """The kernel accepts both, so a refusal would be a disagreement."""
    deep = pg.check("A _|_ B", assuming="A _|_ B, C").certificate
    for _ in range(150):
        lemma = {"rule": "have", "claim": deep["statement"]["claim"], "proof": deep["proof"]}
        deep["proof"] = [lemma, {"rule": "assumption", "fact": 1}]
    zero = pg.check("A _|_ B", "A; B").certificate
    zero["statement"]["model"]["symbols"] = {"z": ["nonnegative", "nonpositive"]}
    assert [kernel_answer(deep), kernel_answer(zero)] == [ACCEPT, ACCEPT]
    assert len(compare("Beyond it", [deep, zero])[OUT_OF_SCOPE]) == 2


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_planted_in_the_kernel_is_found(program, unproposed, monkeypatch, fault):
    found = answers(unproposed, program("Replay"))
    assert not disagreements(unproposed, found)
    monkeypatch.setattr(*FAULTS[fault])
    assert disagreements(unproposed, found)


@pytest.mark.parametrize("name", ["second_checker.py", "table_checks.py"])
def test_the_second_checker_imports_nothing_from_pgmsym(name):
    nodes = ast.walk(ast.parse(Path(__file__).with_name(name).read_bytes()))
    imports = [ast.unparse(node) for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]
    assert imports
    assert not any("pgmsym" in line for line in imports)
