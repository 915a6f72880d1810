"""A block is divided by its sum, unless each of its rows is seen to sum to 1 already."""

from trust.shorthand import block, cpd, model, proof, table

COIN = cpd("A", "1, 1")
FILLED = table("AB", "1, 0, 1, 0") | {"default": "1"}  # The listed cells of each row sum to 1.
ZEROS = table("AB", "0, 0, 0, 0") | {"rows": [[0, 0, "0"], [1, 0, "0"]]}
CORNER = "P(A=0, B=0)"


def only(value, wrong, second, first=COIN, **keys):
    setting = model(first, second, **keys)
    return [
        ("proved", proof(f"{CORNER} = {value}", setting, "polynomial")),
        ("differ as polynomials", proof(f"{CORNER} = {wrong}", setting, "polynomial")),
    ]


CASES = [
    *only("1/8", "1/4", cpd("AB", "1/4, 3/4, 1/2, 1/2")),
    *only("1/8", "1/4", cpd("AB", "1/2, 3/2, 1, 1")),
    *only("1/4", "1/2", cpd("AB", "1, 1, 1/2, 1/2")),
    *only("1/4", "1/2", block("B", FILLED)),
    *only("1/4", "1/2", block("B", table("A", "1, 1"))),
    *only("1/2", "p", cpd("AB", "p, p", A=1), cpd("A", "1", A=1), states={"A": [0]}, p="positive"),
    ("sum to 0", proof(f"{CORNER} = 0", model(COIN, block("B", ZEROS)), "polynomial")),
]
