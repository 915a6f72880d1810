"""The manual's specification, its schema and its examples agree with the kernel."""

import json
import re
from dataclasses import MISSING, fields, is_dataclass
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from trust import corpus

import pgmsym as pg
from pgmsym import kernel
from pgmsym.errors import CertificateError
from pgmsym.logic import certificate, steps, terms
from pgmsym.logic.codec import EVIDENCE, RULES, read_certificate, write
from pgmsym.logic.model import SIGNS
from pgmsym.logic.terms import RELATIONS

MANUAL = Path(__file__).parents[2] / "book" / "manual"
SCHEMA = json.loads((MANUAL / "certificate-2.schema.json").read_text(encoding="utf-8"))
EXAMPLES = json.loads((MANUAL / "certificate-2.examples.json").read_text(encoding="utf-8"))
VALIDATOR, DEFINITIONS = Draft202012Validator(SCHEMA), SCHEMA["$defs"]
ACCEPTED = [each for each in EXAMPLES if each["finding"] != "refused"]
REFUSED = [each for each in EXAMPLES if each["finding"] == "refused"]
RECORDS = {
    re.sub("(?<=.)([A-Z])", r"_\1", name).lower(): kind
    for module in (steps, certificate)
    for name, kind in vars(module).items()
    if is_dataclass(kind) and kind.__module__ == module.__name__
}
CHAIN, BOTH, WORK = "A -> B -> C", ["A _|_ B | C", "A _|_ C | B"], 10**7


def about(example):
    return example["about"]


def test_the_schema_is_valid():
    Draft202012Validator.check_schema(SCHEMA)


def test_the_schema_has_the_rules_and_the_words_of_the_logic():
    step = DEFINITIONS["step"]
    assert step["properties"]["rule"]["enum"] == list(RULES)
    assert [each["then"]["$ref"] for each in step["allOf"]] == [f"#/$defs/{x}" for x in RULES]
    assert [each["required"][0] for each in SCHEMA["oneOf"]] == list(EVIDENCE)
    assert DEFINITIONS["relation"]["properties"]["op"]["enum"] == list(RELATIONS)
    symbols = DEFINITIONS["discrete"]["properties"]["symbols"]
    assert symbols["additionalProperties"]["items"]["enum"] == list(SIGNS)
    term = Draft202012Validator({"$defs": DEFINITIONS, "$ref": "#/$defs/term"})
    for op, arity in terms.ARITY.items():
        assert [n for n in range(4) if term.is_valid([op, *["1"] * n])] == [arity]


@pytest.mark.slow
def test_each_kind_of_term_fits_the_schema():
    cases = (each for each in corpus.written() if each.expected in corpus.ACCEPTED)
    cases = [each for each in cases if each.name.startswith(("moments", "inequalities"))]
    assert [each.name for each in cases if not VALIDATOR.is_valid(json.loads(each.subject))] == []


@pytest.mark.parametrize("name", RECORDS)
def test_the_schema_has_the_keys_and_the_defaults_of_the_logic(name):
    keys = dict(DEFINITIONS[name]["properties"])
    assert keys.pop("rule", None) == ({"const": name} if name in RULES else None)
    assert list(keys) == [each.name for each in fields(RECORDS[name])]
    assert DEFINITIONS[name]["additionalProperties"] is False
    for each in fields(RECORDS[name]):
        default = each.default if each.default_factory is MISSING else each.default_factory()
        assert (each.name in DEFINITIONS[name]["required"]) == (default is MISSING)
        assert default is MISSING or keys[each.name]["default"] == write(default)


@pytest.mark.parametrize("name", RULES)
def test_each_rule_has_a_section_with_a_figure_and_its_keys(name):
    page = (MANUAL / "certificate-rules.md").read_text(encoding="utf-8")
    section = page.split(f"### `{name}`\n")[1].split("\n##")[0]
    assert r"\frac" in section
    assert all(f"`{each.name}`" in section for each in fields(RULES[name]))


def test_each_rule_and_each_kind_of_evidence_has_both_kinds_of_example():
    assert set(map(about, ACCEPTED)) == set(map(about, REFUSED)) == {*RULES, *EVIDENCE}


@pytest.mark.parametrize("example", ACCEPTED, ids=about)
def test_an_example_to_accept(example):
    VALIDATOR.validate(example["certificate"])
    assert kernel.replay(example["certificate"], WORK).finding == example["finding"]
    if about(example) in EVIDENCE:
        assert about(example) in example["certificate"]
    else:
        proof = read_certificate(example["certificate"])[1]
        assert RULES[about(example)] in map(type, certificate.all_steps(proof))


@pytest.mark.parametrize("example", REFUSED, ids=about)
def test_an_example_to_refuse(example):
    assert VALIDATOR.is_valid(example["certificate"]) != ("unknown key" in example["reason"])
    with pytest.raises(CertificateError):
        kernel.replay(example["certificate"], WORK)


def test_the_certificates_in_the_page_are_among_the_examples():
    page = (MANUAL / "certificate-format.md").read_text(encoding="utf-8")
    shown = list(map(json.loads, re.findall(r"```json\n(.*?)```", page, re.DOTALL)))
    assert shown
    assert all(each in EXAMPLES for each in shown)


@pytest.mark.parametrize(
    ("claim", "setting"),
    [
        ("A _|_ C | B", {"model": CHAIN}),
        ("A _|_ C", {"model": CHAIN}),
        ("A _|_ C", {"model": pg.GaussianNetwork(CHAIN)}),
        ("X _|_ Z", {"model": pg.examples.cancelling_gaussian()}),
        ("J _|_ L, S | A=0", {"model": pg.examples.job_tree()}),
        ("D _|_ E | A, B", {"model": pg.examples.or_gate()}),
        ("D _|_ B | A=1, C=0", {"model": pg.examples.or_gate()}),
        ("not A _|_ B", {"model": pg.examples.cancelling_paths()}),
        ("perfect_map(A <- B -> C)", {"model": CHAIN}),
        ("minimal_imap(A -> B -> C <- A)", {"model": CHAIN}),
        ("factorizes(A -- C -- B)", {"model": CHAIN}),
        ("factorizes(A; B -- C)", {"assuming": BOTH, "positive": True}),
        ("A _|_ B", {"assuming": BOTH}),
        ("P(A) = sum(B, P(A | B) P(B))", {}),
        ("P(A, B) <= P(A)", {}),
    ],
)
def test_what_check_writes_fits_the_schema(claim, setting):
    VALIDATOR.validate(json.loads(json.dumps(pg.check(claim, **setting).certificate)))
