"""Inputs past each limit, with what their refusal says."""

import gzip
import json

import pgmsym as pg

NAMES = [f"X{i}" for i in range(41)]
ENTITIES = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(12))


def wide_xml():
    variables = (
        f"<VARIABLE><NAME>{v}</NAME><OUTCOME>a</OUTCOME><OUTCOME>b</OUTCOME></VARIABLE>"
        for v in NAMES
    )
    given = "".join(f"<GIVEN>{v}</GIVEN>" for v in NAMES[1:])
    cpd = f"<DEFINITION><FOR>X0</FOR>{given}<TABLE>1 0</TABLE></DEFINITION>"
    return f"<BIF><NETWORK>{''.join(variables)}{cpd}</NETWORK></BIF>"


def stored(model):
    return json.dumps({"format": "pgmsym model", "version": 1, "symbols": {}, "model": model})


def network(cpd, kind="BayesianNetwork", **more):
    graph = {
        "type": "Graph",
        "nodes": [],
        "arrows": [[v, "X0"] for v in cpd["parents"]],
        "lines": [],
    }
    return {"type": kind, "graph": graph, "states": {}, "cpds": [cpd], **more}


def wide_json():
    rows = [[[0] * 40, ["1", "0"]]]
    return stored(network({"type": "TableCPD", "child": "X0", "parents": NAMES[1:], "rows": rows}))


def nested_json():
    cpd = {"type": "FreeCPD", "child": "X0", "parents": ["X1"]}
    for _ in range(40):
        inside = network(cpd, "ConditionalBayesianNetwork", inputs=["X1"])
        cpd = {"type": "EncapsulatedCPD", "child": "X0", "parents": ["X1"], "network": inside}
    return stored(network(cpd))


def wide_bif():
    text = "".join(f"variable {v} {{ type discrete [2] {{a, b}}; }}\n" for v in NAMES)
    return f"{text} probability ({' '.join(NAMES)}) {{ default 0.5 0.5; }}"


def one_table(numbers):
    return f"variable A {{ type discrete [2] {{a, b}}; }} probability (A) {{ table {numbers}; }}"


def group(letter):
    return "{" + " ".join(f"{letter}{i}" for i in range(3000)) + "}"


CELLS = "limit of 2,000,000 cells"
FILES = {
    "wide.bif": (wide_bif, CELLS),
    "wide.xml": (wide_xml, CELLS),
    "wide.uai": (lambda: f"MARKOV 41 {'2 ' * 41} 1 41 {' '.join(map(str, range(41)))} 4", CELLS),
    "wide.json": (wide_json, "The limit is 2,000,000"),
    "states.bif": (
        lambda: "variable A { type discrete [9] {" + "a " * 10**6 + "}}",
        "limit of 100,000",
    ),
    "states.uai": (lambda: f"MARKOV 999 {'99999 ' * 999} 0", "more than 2,000,000 states"),
    "count.uai": (lambda: "BAYES 1099511627776 2 2", "limit of 100,000"),
    "scopes.uai": (lambda: f"MARKOV 1 2 2000000 {'1 0 ' * 2_000_000}", "limit of 100,000"),
    "slashes.bif": (lambda: one_table("0.5/" * 3_000_000), "needs 2 numbers"),
    "digits.bif": (lambda: one_table("1 " + "1" * 10**6 + "x"), "is not a number"),
    "comments.dot": (lambda: "dag " + "{ /* } */" * 5000 + "}" * 5000, "nested more than"),
    "swells.bif.gz": (lambda: gzip.compress(b" " * 2**22) * 2**10, "64 MB, once it is unpacked"),
    "entities.xml": (
        lambda: f'<!DOCTYPE BIF [<!ENTITY e0 "a">{ENTITIES}]><BIF>&e12;</BIF>',
        "entity 'e0' is refused",
    ),
    "outside.xml": (
        lambda: '<!DOCTYPE BIF [<!ENTITY e SYSTEM "wide.bif">]><BIF>&e;</BIF>',
        "entity 'e' is refused",
    ),
    "deep.xml": (lambda: "<BIF>" * 10**6, "no <BIF> inside <BIF>"),
    "deep.json": (lambda: "[" * 10**6, "nested too deeply"),
    "nested.json": (nested_json, "nested more than 12 deep"),
    "cell.csv": (lambda: "A,B\n" + "x" * 10**6 + ",1", "field larger than field limit"),
    "deep.dagitty": (lambda: "dag " + "{" * 400_000 + "}" * 400_000, "nested more than"),
    "dense.dagitty": (lambda: f"dag {{ {group('a')} -> {group('b')} }}", "limit of 200,000"),
}


def forged(**parts):
    certificate = pg.check("A _|_ C | B", "A -> B -> C").certificate
    certificate["statement"] |= parts
    return pg.recheck(certificate)


def deep_entry():
    entry = "1"
    for _ in range(10**5):
        entry = ["neg", entry]
    return entry


def model_with(scope, default):
    factor = {"scope": scope, "rows": [], "default": default}
    return {
        "kind": "discrete",
        "variables": [{"name": v, "states": [0, 1]} for v in [*"ABC", *NAMES]],
        "hidden": [],
        "symbols": {},
        "blocks": [{"heads": [*"ABC", *NAMES], "factors": [factor]}],
    }


def wide_certificate():
    certificate = pg.check("A _|_ C | B", "A -> B -> C").certificate
    certificate["statement"]["model"] = model_with([*"ABC", *NAMES], "2")
    certificate["statement"]["model"]["blocks"][0]["factors"][0]["rows"] = [[*[0] * 44, "1"]]
    certificate["statement"]["any_states"] = False
    return pg.recheck(certificate | {"proof": [{"rule": "polynomial"}]})


TEXTS = {
    "a long claim": (lambda: pg.check("A _|_ " + "B, " * 10**6), "the limit is 1,000,000"),
    "brackets": (lambda: pg.check("(" * 400_000 + "p" + ")" * 400_000 + "= 1"), "nested more"),
    "braces": (lambda: pg.check("{" * 400_000 + "A" + "}" * 400_000 + "_|_ B"), "nested more"),
    "signs": (lambda: pg.check("-" * 900_000 + "p = 1"), "nested more"),
    "powers": (lambda: pg.check("p**" * 300_000 + "p = 1"), "nested more"),
    "a deep certificate": (lambda: forged(model=model_with([], deep_entry())), "nested too deeply"),
    "a long number": (lambda: forged(model=model_with([], "9" * 10**7)), "malformed"),
    "a table of 2**44 cells": (wide_certificate, "passed the budget"),
}
