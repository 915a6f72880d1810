"""The rules of probability: monomials, their sums and cross-ratios, and bounds between them."""

import re

from trust.shorthand import changed, claim, proof, step, use


def instances(text):
    """In `"0 A1 C=0 ^-1, 1"`, the first is of use 0, with A at index 1 and C at the label 0."""
    found = []
    for each in filter(str.strip, text.split(",")):
        states, _, power = each.partition("^")
        tags = re.findall(r"([A-Z])(?:(-?\d)|=(\d))", states)
        tags = {v: int(index) if index else label for v, index, label in tags}
        found.append({"use": int(states.split()[0]), "tags": tags, "power": power.strip() or "0"})
    return found


def simplification(text):
    """Semicolons part the sums, each `"A1: instances / support"`, from the last instances."""
    *sums, last = text.split(";") if ":" not in text.split(";")[-1] else [*text.split(";"), ""]
    found = []
    for index, _, rest in (each.strip().partition(":") for each in sums):
        before, support = map(instances, rest.partition(" / ")[::2])
        found.append({"index": [index[0], int(index[1:])], "instances": before, "support": support})
    return {"sums": found, "instances": instances(last)}


def rewrite(text, *plan, bounds=(), setting=None, **keys):
    """The independences to use follow an `if`. The plan has a text for each monomial."""
    text, _, known = text.partition(" if ")
    uses = [use(each, i) for i, each in enumerate(known.split(";")) if each]
    last = step("rewrite", uses=uses, monomials=[*map(simplification, plan)], bounds=[*bounds])
    return proof(text, setting, last, assuming=known, **keys)


def bounded(text, *pairs):
    """Terms are numbered from the left. Each pair is a small one and a large one."""
    return rewrite(text, bounds=[list(map(int, pair)) for pair in pairs])


LINE = "A _|_ C | B"
CROSS = "A _|_ B | C; A _|_ C | B"
PRODUCT = "P(A, B) = P(A) * P(B)"
THROUGH_B = "sum(B, P(A | B) * P(C | B) * P(B)) = P(A, C)"
SQUARES = "sum(A, sum(C, P(C) * P(A)**2))"
SQUARE = "sum(A, P(A)**2)"
TWO_SUMS = f"{SQUARE} * {SQUARE}"
# 2,500 monomials, each of which would get 500 sure marginals.
CONDITIONS = [["P", [], [[f"V{i}", None]]] for i in range(500)]
CROWDED = ["add", ["mul", *[["add", *["1"] * 50]] * 2], *CONDITIONS]
BOTH_WAYS = "P(A, C) * P(B) = P(A, B) * P(C)"

CASES = [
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
            "P(A, B) + P(A, C) <= P(A)",
            f"{PRODUCT} if A _|_ B",
        ]
    ),
    # Of two monomials that are alike, the first keeps its support.
    *(
        (end, rewrite(f"P(A | A) * P() + 1/({d}) * P(C | A) = 1 + 1/({d}) * P(C | A)"))
        for end, d in [
            ("left over", "P(A, B) + P(A, B) * P(A | A)"),
            ("proved", "P(A, B) * P(A | A) + P(A, B)"),
        ]
    ),
    # Cross-ratios
    *(
        ("proved", rewrite(*each))
        for each in [
            ("P(A | B) = P(A) if A _|_ B", "0 ^-1", "0"),
            (f"{PRODUCT} if A _|_ B", "", "0 ^1"),
            (f"{PRODUCT} if A _|_ B", "0 ^-1/2", "0 ^1/2"),
            ("P(A=0, B) = P(A=0) * P(B) if A _|_ B", "", "0 A=0 ^1"),
            ("P(A | B, C=0) = P(A | C=0) if A _|_ B | C=0", "", "0 ^1"),
            ("P(A, B, C) = P(A) * P(B) * P(C) if A _|_ B; A, B _|_ C", "", "0 ^1, 1 ^1"),
            ("P(C) / (P(A, B) + P(A) * P(B)) = P(C) / P(A, B) / 2 if A _|_ B", "", "0 ^1"),
            ("P(A, B) / P(C) = P(A) * P(B) / P(C) if A _|_ B", "", "", "", "0 ^1"),
        ]
    ),
    *(
        ("left over", rewrite(*each))
        for each in [
            (f"{PRODUCT} if A _|_ B", "0", "0 ^-1"),
            (f"{PRODUCT} if A _|_ B", "0 ^1", "0"),
            ("P(A, B)**2 = P(A) * P(B) if A _|_ B", "", "0 ^1"),
            ("P(A | B) * P(B) * (1/P(B)) = P(A) * P(C) if A _|_ B", "", "0 ^-1"),
        ]
    ),
    *(
        ("may be 0/0", rewrite(*each))
        for each in [
            ("P(A) * P(B, C) * P(A, C) * (1/P(A, C)) = P(A) * P(B, C) if A _|_ B | C", "", "", "0"),
            ("P(A) * P(B, C) * P(A, C) * (1/P(A, C)) = P(A) * P(B, C) if B _|_ A | C", "", "", "0"),
            ("P(B) * P(A, C) * P(B, C) * (1/P(B, C)) = P(B) * P(A, C) if A _|_ B | C", "", "", "0"),
            (f"{BOTH_WAYS} if {CROSS}", "0 ^1, 1 ^-1"),
            ("P(A | B) = P(A) if A _|_ B | C=0", "", "0 ^1"),
            ("P(A | B, C=1) = P(A | C=1) if A _|_ B | C=0", "", "0 ^1"),
            ("P(A, B, C) = P(A) * P(B) * P(C) if A _|_ B; A, B _|_ C", "", "1 ^1, 0 ^1"),
            ("P(A) * P(B) * P(B)**-1 = P(A) if A _|_ B", "", "", "0"),
        ]
    ),
    ("a use is out of range", rewrite(PRODUCT, "", "0 ^1")),
    ("proved", rewrite(f"{BOTH_WAYS} if {CROSS}", "0 ^1, 1 ^-1", positive=True)),
    ("left over", rewrite("P(A | B) = P(A) if A _|_ B | C=0", "", "0 ^1", positive=True)),
    ("left over", rewrite(f"{PRODUCT} if A _|_ B", "", "0 A=0 ^1", positive=True)),
    # Sums
    *(
        ("proved", rewrite(*each))
        for each in [
            ("sum(A, P(A | B)) = 1", "A1:"),
            ("sum(A, sum(B, P(A, B))) = 1", "B2:; A1:"),
            ("sum(A, sum(B, P(A, B))) = 1", "A1:; B2:"),
            ("sum(A, P(A, B)) * 0 + sum(A, P(A | B)) + 0 = P(B) / P(B)", "", "A2:"),
            ("sum(A, P(A, B)**2 / P(A)) = P(B)**2 if A _|_ B", "", "A1: 0 A1 ^-2 / 0 A1"),
            (f"{THROUGH_B} if {LINE}", "B1: 0 B1 ^1"),
            ("sum(A, P(A, B=0)) = P(B=0)", "A1:"),
            (f"{TWO_SUMS} * P(B)**2 = {SQUARE} * sum(A, P(A, B)**2) if A _|_ B", "0 A-2 ^2"),
            ("P(A, B) / sum(A, P(A, B)) = P(A | B)", "A1:"),
            ("sum(A, P(A, B)**2) = sum(A, P(A)**2) * P(B)**2 if A _|_ B", "", "0 A-1 ^2"),
        ]
    ),
    *(
        ("cannot be done", rewrite(*each))
        for each in [
            ("sum(A, P(A)**2) = 1", "A1:"),
            ("sum(A, 1) = 1", "A1:"),
            ("sum(A, P(B)) = P(B)", "A1:"),
            ("sum(A, P(A, B) * P(A)) = P(B) * P(A)", "A1:"),
            ("sum(A, 1/P(A)) = 1", "", "A1:"),
            (THROUGH_B, "B1:"),
            ("sum(A, P(A) / P(A, B)) = 1 / P(B)", "A1:"),
        ]
    ),
    (
        "cannot be done",
        changed(rewrite("P(A, B) = P(B)", "A1:"), "proof 0 monomials 0 sums 0 index 1", None),
    ),
    *(
        ("a zero depends", rewrite(*each))
        for each in [
            ("sum(A, P(A, B) * P(A) * (1/P(A, B))) = P(B) * (1/P(B))", "", "", "A1:"),
            ("sum(A, P(A, B)**2 / P(A)) = P(B)**2 if A _|_ B", "", "A1: 0 A1 ^-2"),
        ]
    ),
    *(
        (end, rewrite(f"{SQUARES} = {right} if A _|_ B", *plan, "C2: 0 A-1 ^1", positive=True))
        for end, right, plan in [
            ("kept for the sums", "sum(A, P(A | B) / P(A))", [""]),
            ("kept for the sums", "sum(A, P(A | B) * P(A))", []),
        ]
    ),
    ("left over", rewrite("sum(A, P(A, B)) = 1", "A1:")),
    ("left over", rewrite("sum(A, P(A | B)) = P(B)", "A1:")),
    ("left over", rewrite("sum(A, P(A | B)) * P(C) = P(C) * sum(A, P(A))", "A1:", "A2:")),
    ("left over", rewrite("sum(A, P(B)) = P(B)")),
    (
        "left over",
        rewrite("sum(A, P(A, B) * P(A, C)) * sum(A, 1) = sum(A, P(A, B)) * sum(A, P(A, C))"),
    ),
    ("left over", rewrite("P(B) / sum(A, 2) = P(B) / 2")),
    # Bounds
    ("smaller", rewrite("sum(A, P(A) / P(A)) <= 1", bounds=[[0, 1]], positive=True)),
    ("smaller", rewrite("sum(A, P(A)**2) <= sum(A, P(A)**3)", bounds=[[0, 1]], positive=True)),
    ("smaller", rewrite("P(A) * P(B) <= P(A, B) * P(C)", bounds=[[0, 1]], positive=True)),
    ("smaller", rewrite("P(A) <= P(B)", bounds=[[0, 1]], positive=True)),
    ("smaller", rewrite("P(A)**-2 <= 1", bounds=[[0, 1]], positive=True)),
    (
        "proved",
        rewrite("P(A, B) * P(C, D) <= P(A) * P(C) * P(D) if C _|_ D", "0 ^-1", bounds=[[0, 1]]),
    ),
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
    ("proved", rewrite("P(A | B) = P(A) if A _|_ B", "0 ^-1", positive=True)),
    ("passed the budget", changed(rewrite("1 >= 0"), "statement claim left", CROWDED)),
    ("no strict relation", rewrite("P(A) < P(A)")),
    ("two states", rewrite("P(B | A=0, A=1) = 0")),
    ("named twice", rewrite("P(A, A=0) = 0")),
    ("left over", rewrite("1/(P(A) + P(B)) = 1")),
    ("left over", rewrite("1/sum(A, P(A)**2) = sum(A, P(A)**-2)")),
    *(
        ("left over", rewrite(text))
        for text in ["P(A)**(1/2) = P(A)", "P(A)**0 = P(A)", "P(A)**13 = 0", "exp(P(A)) = 1"]
    ),
]
