"""A block is divided by its sum, unless each of its rows is seen to sum to 1 already."""

from trust.shorthand import block, cpd, model, proof, step, table

COIN = cpd("A", "1, 1")
FILLED = table("AB", "1, 0, 1, 0") | {"default": "1"}  # The listed cells of each row sum to 1.
ZEROS = table("AB", "0, 0, 0, 0") | {"rows": [[0, 0, "0"], [1, 0, "0"]]}
# The names of these entries sum to 1 only once they are divided by their sum.
ROWS = "1/2, 1/3, 1/6, 1/7, 2/7, 4/7, 1/5, 1/10, 7/10, 1/9, 3/9, 5/9"
THREE = model(COIN, cpd("C", "1, 1"), cpd("ACB", ROWS, B=3), states={"B": [0, 1, 2]})
BAYES = "P(C=0 | B=0, A) * P(B=0 | A) = P(B=0 | C=0, A) / 2"
NAMES = [
    {"symbol": "n", "term": ["entry", 2, 0, {"B": b, "C": c}], "variable": "A"}
    for b in "012"
    for c in "01"
]
CORNER = "P(A=0, B=0)"


def only(value, wrong, second, first=COIN, **keys):
    setting = model(first, second, **keys)
    return [
        ("proved", proof(f"{CORNER} = {value}", setting, "polynomial")),
        ("differ as polynomials", proof(f"{CORNER} = {wrong}", setting, "polynomial")),
    ]


CASES = [
    ("proved", proof(BAYES, THREE, step("abstract", general=["A"], names=NAMES))),
    *only("1/8", "1/4", cpd("AB", "1/4, 3/4, 1/2, 1/2")),
    *only("1/8", "1/4", cpd("AB", "1/2, 3/2, 1, 1")),
    *only("1/4", "1/2", cpd("AB", "1, 1, 1/2, 1/2")),
    *only("1/4", "1/2", block("B", FILLED)),
    *only("1/4", "1/2", block("B", table("A", "1, 1"))),
    *only("1/2", "p", cpd("AB", "p, p", A=1), cpd("A", "1", A=1), states={"A": [0]}, p="positive"),
    ("sum to 0", proof(f"{CORNER} = 0", model(COIN, block("B", ZEROS)), "polynomial")),
]
