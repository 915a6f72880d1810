"""Relations that are proved with the entries, and parts of the claim, kept whole under names."""

import re

from trust.networks import APART, BIASED, FAIR, ONE, PAIR, joint, numbers
from trust.shorthand import block, cell, changed, cpd, expression, model, proof, step, table

NUMBERS = numbers()
TILTED = model(FAIR, cpd("AB", "1,1,1,2"))
UNEVEN = model(FAIR, cpd("AB", "1,2,1,5"))
WEIGHTS = model("A", "B", p="", q="")
OF_A = "a = entry(0, 0, A=0); b = entry(0, 0, A=1)"
OF_B = "c = entry(1, 0, B=0) for A; d = entry(1, 0, B=1) for A"
AT_0 = "e = entry(1, 0, A=0, B=0); f = entry(1, 0, A=0, B=1)"


def abstract(text, setting, general="", names="", whole=(), identities=None, **keys):
    """Semicolons part the names, each as `"n = p*A for A"`. Identities are by cell."""
    listed = [
        {"symbol": symbol, "term": expression(term), "variable": variable or None}
        for symbol, term, variable in re.findall(r"(\w+) = (.+?)(?: for (\w))?(?:;|$)", names)
    ]
    last = step("abstract", general=[*general], names=listed, whole=[*map(expression, whole)])
    last["identities"] = [
        {"cell": cell(at), "term": expression(term)} for at, term in (identities or {}).items()
    ]
    return proof(text, setting, last, **keys)


def chance(text):
    return model(cpd("A", f"{text}, 1 - {text}"))


CASES = [
    (
        "proved",
        abstract(
            "P(C=1 | A, B) <= 1",
            model("A", "B", block("C", table("AC", "1,p,1,q"))),
            "AB",
            "n = entry(2, 0, C=1) for A",
        ),
    ),
    ("must range", abstract("P(A=1) >= 0", ONE, "A")),
    ("must range", abstract("P(B=0 | A=0) >= 0", PAIR, "B")),
    ("sum has no name", abstract("sum(A, P(A)) = 1", ONE, "", OF_A)),
    ("is general", abstract("P(A) = 1/3", model(cpd("A", "1,2")), "A")),
    ("a variable twice", abstract("P(B=0 | A, A=0) >= 0", PAIR, "A")),
    ("a variable twice", abstract("P(B=0 | A, A=1) * 0 + A = A", PAIR, "A", "n = A for A")),
    (
        "two general",
        abstract("P(C=0 | A, B) = 1/2", model("A", "B", cpd("ABC", "1,1,1,2,1,1,1,1")), "AB"),
    ),
    ("part of the claim cannot", abstract("abs(A * B) = 0", APART, "AB")),
    ("part of the claim cannot", abstract("A * B = 0", APART, "AB", whole=["A * B"])),
    ("part of the claim cannot", abstract("abs(P(B=0 | A)) = 1/2", TILTED, "A")),
    ("a part may be undefined", abstract("p * abs(1/(p*p)) * p = 1", NUMBERS, "", "n = p")),
    ("a part may be undefined", abstract("A * abs(1/A) = 1", ONE, "A", "n = A for A")),
    ("a part may be undefined", abstract("p * (1/p) = 1", NUMBERS, whole=["p * (1/p)"])),
    ("claim may be undefined", abstract("p * (1/p) = 1", NUMBERS, "", "n = p")),
    ("claim may be undefined", abstract("P(B=0 | A=0) / 0 = 1", PAIR, "", AT_0)),
    ("claim may be undefined", abstract("P(A=1) * (1/P(A=1)) = 1", ONE, "", OF_A)),
    ("a part may be undefined", abstract("abs(0 * (1/0)) = 0", ONE)),
    ("claim may be undefined", abstract("0 * (P(A=0) / 0) = 0", ONE, "", OF_A)),
    # The names
    ("has no name", abstract("P(A=0) >= 0", ONE)),
    ("has no name", abstract("p = q", NUMBERS, "", "n = p")),
    ("has no name", abstract("A = B", APART, "AB", "n = A for A")),
    ("has no name", abstract("P(B=0 | A) >= 0", PAIR, "A", AT_0)),
    ("entry is negative", abstract("P(A=0) = 1", model(cpd("A", "1,p"), p="negative"), "", OF_A)),
    ("only a general variable", abstract("A >= 0", ONE, "", "n = A for A")),
    ("only a general variable", abstract("A >= 0", ONE, "A", "n = A for Z")),
    ("has no value there", abstract("A >= 0", ONE, "A", "n = A")),
    ("must be its scope", abstract("P(B=0 | A) >= 0", PAIR, "A", "n = entry(1, 0, B=0)")),
    ("not allowed there", abstract("1 = 1", ONE, "", "n = sum(A, 1)")),
    ("unknown operation", abstract("1 = 1", NUMBERS, "", "n = exp(p, p)")),
    ("proved", abstract("A >= 0", ONE, "A", "n = A for A")),
    ("proved", abstract("A >= 0", ONE)),
    ("not shown to satisfy", abstract("A = 0", ONE, "A", "n = A for A")),
    ("not shown to satisfy", abstract("A > 0", ONE, "A", "n = A for A")),
    ("not shown to satisfy", abstract("A = B", APART, "AB", "m = A for A; n = B for B")),
    ("not shown to satisfy", abstract("p >= 0", NUMBERS, "", "n = p")),
    ("proved", abstract("p = 1 - (1 - p)", NUMBERS, "", "n = 1 - p")),
    ("proved", abstract("exp(p) * exp(-p) = 1", NUMBERS, "", "n = exp(p)")),
    ("proved", abstract("abs(A + 1 - A) = 1", ONE, "A")),
    ("proved", abstract("abs(p + A - A) = abs(p)", NUMBERS, "A", "n = abs(p)")),
    (
        "not shown to satisfy",
        abstract(
            "P(A=0) * P(A=0) = P(A=1) * P(A=1) * 0 + P(A=0) * P(A=1)",
            model(block("A", "A", "A")),
            "",
            f"{OF_A}; c = entry(0, 1, A=0); d = entry(0, 1, A=1)",
        ),
    ),
    ("has no name", abstract("P(A=0) >= 0", model(block("A", "A", "A")), "", OF_A)),
    (
        "proved",
        abstract(
            "exp(p*A - q*B) * exp(q*B) = exp(p*A)",
            WEIGHTS,
            "AB",
            "m = exp(p*A) for A; n = exp(q*B) for B",
        ),
    ),
    (
        "proved",
        abstract("sigmoid(p*A + q*B) < 1", WEIGHTS, "AB", "m = exp(p*A) for A; n = exp(q*B) for B"),
    ),
    # Probabilities
    ("proved", abstract("p + q + P(A=0) >= 0", joint("A", "p,q"), "", OF_A)),
    ("not shown to satisfy", abstract("P(A=1) > 0", ONE, "", OF_A, positive=True)),
    ("not shown to satisfy", abstract("P(B=0 | A) = 1/2", TILTED, "A", OF_B)),
    ("proved", abstract("P(B=0 | A) = P(B=0 | A)", PAIR, "A", OF_B)),
    ("not shown to satisfy", abstract("P(B=0 | A=0) = P(B=0 | A)", PAIR, "A", f"{OF_B}; {AT_0}")),
    *(
        (end, abstract(text, UNEVEN, "B", "m = entry(1, 0, A=0) for B; n = entry(1, 0, A=1) for B"))
        for end, text in [
            ("not shown to satisfy", "P(A=0 | B) = 1/2"),
            ("proved", "P(A=0 | B) <= 1"),
        ]
    ),
    (
        "proved",
        abstract("P(B=0 | A) >= 0", model("A", "AB", states={"A": [0]}), "A", OF_B),
    ),
    # Parts that are taken whole
    ("proved", abstract("P(A=0) = p", chance("p"), "", OF_A)),
    ("proved", abstract("p*q = P(A=0)", chance("p*q"), "", OF_A, ["p*q"])),
    ("has no name", abstract("p*q = P(A=0)", chance("p*q"), "", OF_A)),
    ("proved", abstract("p*q = q*p", NUMBERS, "", "m = p; n = q", ["p*q"])),
    ("proved", abstract("p*0 = 0", NUMBERS, whole=["p*0"])),
    ("proved", abstract("p**2 = p*p", NUMBERS, "", "n = p")),
    (
        "proved",
        abstract(
            "P(B=0 | A, C) = A*p*q",
            model("A", "C", cpd("AB", "0,1,p*q,1-p*q")),
            "AC",
            "c = entry(2, 0, B=0) for A",
            ["A*p*q"],
        ),
    ),
    # Signs, from an identity in the names
    ("proved", abstract("P(A=0) >= 0", BIASED, "", OF_A)),
    ("proved", abstract("P(A=1) <= 1", BIASED, "", OF_A)),
    ("not shown to satisfy", abstract("P(A=1) >= 0", BIASED, "", OF_A)),
    ("proved", abstract("P(A=1) >= 0", BIASED, "", OF_A, identities={"": "b"})),
    ("proved", abstract("P(A=1)**2 >= 0", ONE, "", OF_A, identities={"": "b**2"})),
    ("not shown to satisfy", abstract("P(A=1)**2 > 0", ONE, "", OF_A, identities={"": "b**2"})),
    ("not shown to satisfy", abstract("P(A=1) >= 1", BIASED, "", OF_A, identities={"": "a"})),
    ("not shown to satisfy", abstract("P(A=1) < 1", BIASED, "", OF_A, identities={"": "a"})),
    ("not the difference", abstract("P(A=1) >= 1", BIASED, "", OF_A, identities={"": "b"})),
    ("not shown to satisfy", abstract("p >= 0", NUMBERS, "", "n = p", identities={"": "n"})),
    ("is undeclared", abstract("p >= 0", NUMBERS, "", "n = p", identities={"": "z"})),
    ("not the difference", abstract("p >= 0", NUMBERS, "", "n = p", identities={"": "p"})),
    ("has no symbol", abstract("p >= 0", NUMBERS, "", "n = p", identities={"": "exp(n)"})),
    ("proved", abstract("abs(p + 2 - p) = 2", NUMBERS)),
    ("belongs to no cell", abstract("P(A=0) >= 0", BIASED, "", OF_A, identities={"A=0": "a"})),
    (
        "proved",
        abstract("P(B | A) >= 0", PAIR, "A", OF_B, identities={"B=1": "d"}),
    ),
    (
        "two identities",
        changed(
            abstract("P(A=0) >= 0", BIASED, "", OF_A),
            "proof 0 identities",
            [{"cell": {}, "term": ["symbol", "a"]}] * 2,
        ),
    ),
]
