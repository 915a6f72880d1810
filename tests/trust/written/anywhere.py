"""Rules that hold in every distribution: graphoids, information, and definitions."""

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


def assumed(known, text):
    return from_fact("assumption", known, text)


def defined(known, text):
    return from_fact("definition", known, text)


CROSS = "A _|_ B | C; A _|_ C | B"
PRODUCT = "P(A, B) = P(A) * P(B)"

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
]
