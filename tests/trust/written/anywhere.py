"""Rules that hold in every distribution: graphoids, information, and the rules of probability."""

import re

from trust.shorthand import (
    changed,
    claim,
    proof,
    step,
    use,
)

LINE = "A _|_ C | B"


def by(axiom, known, text, **keys):
    last = step("graphoid", axiom=axiom, facts=[0, 1])
    return proof(text, None, last, assuming=known, **keys)


def from_fact(rule, known, text):
    return proof(text, None, step(rule, fact=0), assuming=known)


def information(known, text, uses, *others):
    weighted = [use(each, weight=weight) for each, weight in uses]
    spare = [
        {key: claim(each)[key] for key in ("left", "right", "given")} | {"weight": weight}
        for each, weight in others
    ]
    return proof(text, None, step("combine", uses=weighted, informations=spare), assuming=known)


def marginal(text):
    """In `"A1BC=0"`, A is at the index of the first sum, B ranges, and C has the label 0."""
    found = re.findall(r"([A-Z])(?:(\d)|=(\d))?", text)
    return [[v, int(index) if index else label or None] for v, index, label in found]


def powers(text):
    return [[marginal(m), k or "1"] for m, _, k in (each.partition("^") for each in text.split())]


def summation(text):
    """`"A1B B^-1 : A1 : A1B : B^-1"` is the product, the index, its marginal, and the rest."""
    whole, index, last, rest = text.split(":")
    (token,) = marginal(index)
    return {
        "product": powers(whole),
        "index": token,
        "marginal": marginal(last),
        "rest": powers(rest),
    }


def rewrite(text, *sums, bounds=(), setting=None, **keys):
    """The independences to use follow an `if`."""
    text, _, known = text.partition(" if ")
    uses = [use(each, i) for i, each in enumerate(known.split(";")) if each]
    last = step("rewrite", uses=uses, sums=list(map(summation, sums)), bounds=list(bounds))
    return proof(text, setting, last, assuming=known, **keys)


def bounded(text, *pairs):
    """Terms are numbered from the left. Each pair is a small one and a large one."""
    return rewrite(text, bounds=[list(map(int, pair)) for pair in pairs])


def assumed(known, text):
    return from_fact("assumption", known, text)


def defined(known, text):
    return from_fact("definition", known, text)


CROSS = "A _|_ B | C; A _|_ C | B"
PRODUCT = "P(A, B) = P(A) * P(B)"
GIVEN_B = "A1B B^-1 : A1 : A1B : B^-1"

CASES = [
    ("proved", assumed("A _|_ B, C", "B _|_ A")),
    ("proved", assumed("A, D _|_ B, C", "A _|_ B")),
    ("proved", assumed("not A _|_ B", "not A _|_ B")),
    ("proved", assumed("imap(AB BC)", LINE)),
    ("proved", assumed("imap(AB BC)", "imap(AB BC)")),
    *(
        ("does not say that", assumed(known, text))
        for known, text in [
            ("A _|_ B", "A _|_ C"),
            ("A _|_ B", "C _|_ B"),
            ("A _|_ B", "C _|_ A"),
            ("A _|_ B", "B _|_ C"),
            ("A _|_ B", "A _|_ B | C"),
            ("A _|_ B", "A _|_ B | C=0"),
            ("A _|_ B", "not A _|_ B"),
            ("B _|_ C", "A _|_ B"),
            ("B _|_ C", "A, C _|_ B"),
            ("A _|_ B", "A _|_ B, C"),
            ("A _|_ B", "A, C _|_ B"),
            ("A _|_ B", "A _|_ C | B"),
            ("A _|_ B | C", "A _|_ B"),
            ("A _|_ B | C=1", "A _|_ B | C=0"),
            ("A _|_ B | C=1", "A _|_ B | C"),
            ("A _|_ B, C", "B _|_ C"),
            ("A _|_ B or A _|_ C", "A _|_ B"),
            ("imap(A B)", "factorizes(A C)"),
            ("factorizes(AB)", "A _|_ B"),
            ("imap(AB BC)", "imap(A BC)"),
            ("not A _|_ B", "A _|_ B"),
            ("imap(A>C B>C)", "A _|_ B | C=0"),
            ("imap(A>C B>C)", "A _|_ B | C"),
            ("imap(A>C B>C C>D)", "A _|_ B | D"),
            ("imap(A B)", "A _|_ C"),
            ("imap(A B)", "A _|_ B | C"),
            ("imap(A B)", "C _|_ B"),
        ]
    ),
    ("proved", assumed("A _|_ B", "A _|_ B")),
    ("proved", assumed("A _|_ B, C | D", "A _|_ B | C, D")),
    ("proved", assumed("A _|_ B, C", "A _|_ B | C=1")),
    ("proved", assumed("B, C _|_ D", "C _|_ D | B")),
    ("proved", assumed("A, C _|_ B", "B _|_ C | A")),
    ("proved", assumed("A _|_ B | C, D=0", "B _|_ A | C=1, D=0")),
    ("proved", assumed("imap(AB BC)", "A _|_ C | B=1")),
    ("two independences", by("contraction", "not A _|_ B; A _|_ C | B", "A _|_ B, C")),
    ("two independences", by("contraction", "A _|_ B; imap(AB BC)", "A _|_ B, C")),
    ("out of range", by("contraction", "A _|_ B", "A _|_ B, C")),
    ("kind of claim", by("contraction", "A _|_ B; A _|_ C | B", "not A _|_ B, C")),
    ("one of", by("composition", "A _|_ B; A _|_ C", "A _|_ B, C")),
    ("not contraction", by("contraction", CROSS, "A _|_ B, C", positive=True)),
    ("not contraction", by("contraction", "A _|_ B; A _|_ C | B", "D _|_ B, C")),
    ("not contraction", by("contraction", "D _|_ B; A _|_ C | B", "A _|_ B, C")),
    ("proved", by("contraction", "C _|_ A; C _|_ B | A", "C _|_ A, B")),
    ("claim's context", by("contraction", "A _|_ B; A _|_ C | B", "A _|_ B, C | D=0")),
    ("proved", by("contraction", "A _|_ B | D; A _|_ C | B, D", "A _|_ B, C | D")),
    ("not contraction", by("contraction", "A _|_ B; A _|_ C", "A _|_ B, C")),
    ("not contraction", by("contraction", "A _|_ B; A _|_ C | B", "A _|_ B, D")),
    ("not contraction", by("contraction", "A _|_ B | D; A _|_ C | B", "A _|_ B, C")),
    ("not contraction", by("contraction", "A _|_ B; D _|_ C | B", "A _|_ B, C")),
    ("claim's context", by("contraction", "A _|_ B; A _|_ C | B, D=0", "A _|_ B, C")),
    ("proved", by("intersection", CROSS, "A _|_ B, C", positive=True)),
    (
        "proved",
        by("intersection", "A _|_ B | C, D; A _|_ C | B, D", "A _|_ B, C | D", positive=True),
    ),
    ("needs positivity", by("intersection", CROSS, "A _|_ B, C")),
    ("not intersection", by("intersection", CROSS, "A _|_ B, D", positive=True)),
    (
        "not intersection",
        by("intersection", "A _|_ B | D; A _|_ C | B", "A _|_ B, C", positive=True),
    ),
    (
        "not intersection",
        by("intersection", "A _|_ B | C; A _|_ C | D", "A _|_ B, C", positive=True),
    ),
    ("proved", information("A _|_ B, C", "A _|_ B", [("A _|_ B, C", "1")], ("A _|_ C | B", "1"))),
    ("proved", information("A _|_ B", "A _|_ B", [("A _|_ B", "1")], ("A _|_ C", "0"))),
    (
        "cannot be added",
        information("A _|_ B", "A _|_ B, C", [("A _|_ B", "1")], ("A _|_ C | B", "-1")),
    ),
    ("do not add up", information("A _|_ B", "A _|_ B, C", [("A _|_ B", "1")])),
    ("contexts differ", information("A _|_ B | C=0", "A _|_ B", [("A _|_ B | C=0", "1")])),
    ("must be of type str", information("A _|_ B", "A _|_ B", [("A _|_ B", ["neg", "-1"])])),
    (
        "proved",
        changed(information("A _|_ B", "A _|_ B", [("A _|_ B", "1")]), "proof 0 moebius", True),
    ),
    ("does not give", information("A _|_ B | C", "A _|_ B", [("A _|_ B", "1")])),
    ("contexts differ", information("A _|_ B | C", "A _|_ B", [("A _|_ B | C=0", "1")])),
    ("contexts differ", information("A _|_ B", "A _|_ B | C=0", [("A _|_ B", "1")])),
    ("proved", information("A _|_ B | C", "A _|_ B | C=0", [("A _|_ B | C=0", "1")])),
    ("do not add up", information("A _|_ B", "A _|_ B", [("A _|_ B", "-1")])),
    ("do not add up", information("A _|_ B", "A _|_ C", [], ("A _|_ C", "1"))),
    ("cannot be added", information("A _|_ B", "A _|_ C", [], ("A _|_ C", "-1"))),
    ("cannot be added", information("A _|_ B", "A _|_ C", [], *[("A _|_ C", "-1/2")] * 2)),
    ("kind of claim", information("A _|_ B", "not A _|_ B", [("A _|_ B", "1")])),
    ("kind of claim", information("A _|_ B", "imap(A B)", [("A _|_ B", "1")])),
    # rewrite
    *(
        ("proved", rewrite(each))
        for each in [
            "P(A | B) * P(B) = P(A, B)",
            "P(A=0, A=1) = 0",
            "P(A=0 | A=1) = 0",
            "P(A | A) = 1",
            "sum(A, P(A)**2) = sum(A, P(A) * P(A))",
            "sum(A, P(A)**2)**2 = sum(A, P(A)**2) * sum(A, P(A)**2)",
            "sum(A, P(A)**2) * sum(B, P(B)**2) = sum(B, P(B)**2) * sum(A, P(A)**2)",
            "P(A)**12 = P(A)**6 * P(A)**6",
            "P(A)**-2 = 1/(P(A) * P(A))",
            "P(A)**1 = P(A)",
            "P(A, B) / (2 * P(B)) = P(A | B) / 2",
            "P(A) / (P(B) + P(B)) = P(A) / P(B) / 2",
            "2 * (P(A) / P(A)) = 2",
            "P(A) / 2 + P(A) / 2 = P(A)",
            "P() * (1 + 0) = 1",
            "P(A) >= 0",
            "P(A | B) = P(A) if A _|_ B",
            f"{PRODUCT} if A _|_ B",
            "P(A | B, C=0) = P(A | C=0) if A _|_ B | C=0",
            "P(A, B, C) = P(A) * P(B) * P(C) if A _|_ B; A, B _|_ C",
        ]
    ),
    *(
        ("left over", rewrite(each))
        for each in [
            PRODUCT,
            "P(A)**2 = P(A)",
            "P(A | B) = P(A, B)",
            "P(A) = 0",
            "P(A) <= 0",
            "P(A=0) = P(A=1)",
            "P(A) * (1/P(A)) = 1",
            "P(A) * P(B | A) / P(B) = P(A | B) * 2",
            "P(A | A) * P(A) * P(A)**-1 = 1",
            "0 * (1/P(A)) + P(A) * (1/P(A)) = 1",
            "sum(A, P(A)**2) = P(A)**2",
            "sum(A, P(A)**2) * sum(A, P(A)**2) = sum(A, P(A)**4)",
            "P(A) <= P(A, B)",
            "sum(A, P(A)**2)**2 = sum(A, P(A)**2)",
            "P(A) * P(B, C) * P(A, C) * (1/P(A, C)) = P(A) * P(B, C) if A _|_ B | C",
            "P(A) * P(B, C) * P(A, C) * (1/P(A, C)) = P(A) * P(B, C) if B _|_ A | C",
            f"P(A, C) * P(B) = P(A, B) * P(C) if {CROSS}",
            "P(A, B) + P(A, C) <= P(A)",
            "P(A | B) = P(A) if A _|_ B | C=0",
            "P(A | B, C=1) = P(A | C=1) if A _|_ B | C=0",
            "P(A | B) * P(B) * (1/P(B)) = P(A) * P(C) if A _|_ B",
        ]
    ),
    # Sums
    ("proved", rewrite("sum(A, P(A | B)) = 1", GIVEN_B)),
    ("proved", rewrite("sum(A, sum(B, P(A, B))) = 1", "A1B2 : B2 : A1B2 :", "A1 : A1 : A1 :")),
    (
        "proved",
        rewrite(
            "sum(A, P(A, B) / P(A, B)) * 0 + sum(A, P(A | B)) + 0 = P(B) / P(B)",
            GIVEN_B.replace("A1", "A2"),
        ),
    ),
    (
        "proved",
        rewrite("sum(A, P(A, B)**2 / P(A)) = P(B)**2 if A _|_ B", "A1B^2 A1^-1 : A1 : A1 : B^2"),
    ),
    (
        "proved",
        rewrite(
            f"sum(B, P(A | B) * P(C | B) * P(B)) = P(A, C) if {LINE}", "AB1 B1C B1^-1 : B1 : AB1C :"
        ),
    ),
    ("proved", rewrite("sum(A, P(A, B=0)) = P(B=0)", "A1B=0 : A1 : A1B=0 :")),
    *(
        ("left over", rewrite(*each))
        for each in [
            ("sum(A, P(A)**2) = 1", "A1^2 : A1 : A1 :"),
            ("sum(A, P(A)**2) = 1", "A1 : A1 : A1 :"),
            ("sum(A, P(A)) = 1", "A1^2 : A1 : A1 :"),
            ("sum(A, 1) = 1", ": A1 : :"),
            ("sum(A, 1) = 1", ": A1 : A1 :"),
            ("sum(A, P(B)) = P(B)", "B : A1 : B :"),
            ("sum(A, P(B)) = 1", "B : B : B :"),
            ("sum(A, P(A, B)) = 1", "A1B : B : A1B :", "A1 : A1 : A1 :"),
            ("sum(A, P(A | B)) = P(B)", "A1B B^-1 : A1 : A1B :"),
            ("sum(A, P(A, B) * P(A) * (1/P(A, B))) = 1", "A1 : A1 : A1 :"),
            ("sum(A, P(A) * P(A, B) * (1/P(A, B))) = P(B) * (1/P(B))", "A1 : A1 : A1 :"),
            ("sum(B, P(A | B) * P(C | B) * P(B)) = P(A, C)", "AB1 B1C B1^-1 : B1 : AB1C :"),
        ]
    ),
    ("smaller", rewrite("sum(A, P(A) / P(A)) <= 1", bounds=[[0, 1]], positive=True)),
    (
        "smaller",
        rewrite("sum(A, P(A)**2) <= 1", "A1^2 : A1 : A1 : A1", bounds=[[0, 1]], positive=True),
    ),
    # Bounds
    ("proved", rewrite("P(A, B) * P(C, D) <= P(A) * P(C) * P(D) if C _|_ D", bounds=[[0, 1]])),
    ("proved", bounded("P(A, B) <= P(A)", "01")),
    ("proved", bounded("P(A) >= P(A, B)", "10")),
    ("proved", bounded("P(A) <= 1", "01")),
    ("proved", bounded("P(A | B) <= 1", "01")),
    ("proved", bounded("P(A, B) <= 2 * P(A)", "01")),
    ("proved", bounded("P(A, B) + P(C, D) <= P(A) + P(C)", "02", "13")),
    ("proved", bounded("P(A) / 2 >= 0")),
    ("proved", bounded("0 <= P(A) / 3")),
    ("left over", bounded("P(A) / 3 <= 0")),
    ("left over", bounded("P(A, B) + P(C) <= P(A)", "02")),
    ("left over", bounded("P(C) <= P(A, B) + P(A)", "12")),
    ("of its own", bounded("P(A, B) + P(A, C) <= P(A)", "02", "12")),
    ("right sign", bounded("P(A) <= P(A, B)", "10")),
    ("right sign", bounded("P(A) <= 0", "00")),
    ("right sign", bounded("P(A, B) = P(A)", "01")),
    ("right sign", bounded("P(A) = P(A, B)", "10")),
    ("out of range", bounded("P(A, B) <= P(A)", "21")),
    *(
        ("smaller", bounded(text, "01"))
        for text in [
            "P(A) <= P(A, B)",
            "P(A, B) <= P(A)**3",
            "P(A) <= P(B)",
            "P(A) * P(B) * (1/P(B)) <= P(B)",
            "2 * P(A, B) <= P(A)",
            "P(A) * P(B) <= P(A, B)",
            "P(A) <= P(A) * P(B) * (1/P(B))",
        ]
    ),
    # The independences that are used
    (
        "does not give",
        changed(rewrite(f"{PRODUCT} if A _|_ B"), "statement assuming", [claim("A _|_ B | C")]),
    ),
    (
        "names a state",
        changed(
            rewrite("P(A) = P(A) if A _|_ B | C=7"), "statement assuming", [claim("A _|_ B | C")]
        ),
    ),
    ("proved", rewrite("P(A) * (1/P(A)) = 1", positive=True)),
    ("proved", rewrite("P(A | B) = P(A) if A _|_ B", positive=True)),
    ("no strict relation", rewrite("P(A) < P(A)")),
    ("two states", rewrite("P(B | A=0, A=1) = 0")),
    ("named twice", rewrite("P(A, A=0) = 0")),
    ("not one product", rewrite("1/(P(A) + P(B)) = 1")),
    ("not one product", rewrite("1/sum(A, P(A)**2) = sum(A, P(A)**-2)")),
    *(
        ("can be rewritten", rewrite(text))
        for text in ["P(A)**(1/2) = P(A)", "P(A)**0 = 1", "P(A)**13 = 0", "exp(P(A)) = 1"]
    ),
    # definition
    ("proved", defined(PRODUCT, "A _|_ B")),
    ("proved", defined("P(A) = P(A | B)", "A _|_ B")),
    ("proved", defined("P(A, B) / P(B) = P(A)", "A _|_ B")),
    ("proved", defined("P(A | B, C, D=0) = P(A | C, D=0)", "A _|_ B | C, D=0")),
    ("proved", defined("P(A, B, C) = P(A) * P(B | A) * P(C | B)", "factorizes(A>B B>C)")),
    ("must be an identity", defined("P(A, B) != P(A) * P(B)", "A _|_ B")),
    ("must be an identity", defined("A _|_ B", "A _|_ B")),
    ("no product", defined("P(A, B) + 0 = P(A) * P(B)", "A _|_ B")),
    ("no product", defined("P(A, B) = sum(C, P(A) * P(B))", "A _|_ B")),
    ("is 0", defined("P(A, B) = 0", "A _|_ B")),
    ("says something else", defined("P(A, B) = 2 * P(A) * P(B)", "A _|_ B")),
    ("says something else", defined("P(A, B) * P(C=0) = P(A) * P(B) * P(C=0)", "A _|_ B")),
    ("says something else", defined("P(A, B) * P(C=0 | C=0) = P(A) * P(B)", "A _|_ B")),
    ("says something else", defined("P(A, B) = P(A) * P(B) * P(C=0 | C=0)", "A _|_ B")),
    ("not the defining", defined("P(A, B) = P(A | B) * P(B)", "A _|_ B")),
    ("no defining equation", defined("P(A, B) = P(A) * P(B)", "factorizes(AB)")),
    ("kind of claim", defined(PRODUCT, "imap(A B)")),
    ("proved", defined("P(A, B) / P(B) = P(A) * 1", "A _|_ B")),
    ("proved", rewrite(f"P(A, C) * P(B) = P(A, B) * P(C) if {CROSS}", positive=True)),
    ("not one product", rewrite("P(B) / sum(A, 2) = P(B) / 2")),
]
