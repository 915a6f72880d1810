"""Gaussian models."""

from trust.shorthand import (
    at,
    by_identity,
    changed,
    gaussian,
    normal,
    polynomial,
    proof,
    split,
    step,
    use,
    witness,
)


def pair(names):
    return dict.fromkeys(names, "")


ROOT = normal("A", "1")
LINE = gaussian(ROOT, normal("B", "1", "A", "p"))
CHAIN = gaussian(ROOT, normal("B", "1", "A", "p"), normal("C", "1", "B", "q"))
# The two paths from A to C cancel.
CANCEL = gaussian(ROOT, normal("B", "1", "A", "2"), normal("C", "1", "AB", "-6,3"))
# C is a multiple of H, which is all that joins A and B. At p = 0 it tells nothing of H.
ECHO = gaussian(
    normal("H", "1"),
    normal("AB", "1,0;0,1", "H", "1;1"),
    normal("C", "0", "H", "p", definite=False),
)
FLAT = gaussian(normal("C", "0", definite=False), normal("AB", "1,0;0,1", "C", "1;1"))
TRUE = proof("A _|_ C | B", CHAIN, "polynomial")
PAIR = step("fails_at", cell=pair("AB"))
COVARIANCE = ["fact", 0, pair("AB")]


def noise(text, covariance, definite=True, **values):
    return witness(text, gaussian(normal("AB", covariance, definite=definite)), PAIR, values=values)


def by_term(term, names=""):
    return polynomial(using=[0], identities=[{"cell": pair(names), "term": term}])


OVER_Q = by_term(["div", COVARIANCE, ["symbol", "q"]])


def fit(text, *steps):
    return proof(text, LINE, *steps)


UNSIGNED = gaussian(normal("A", "r"), normal("B", "q", "A", "p"), normal("C", "1", "B", "1"))

CASES = [
    ("proved", TRUE),
    ("proved", proof("A _|_ C", CANCEL, "polynomial")),
    ("proved", proof("A _|_ B | C", FLAT, "polynomial")),
    ("proved", proof("A _|_ B | C", ECHO | {"symbols": {"p": ["nonzero"]}}, "polynomial")),
    ("may be 0 at some values", proof("A _|_ B | C", ECHO, "polynomial")),
    ("differ as polynomials", proof("A _|_ C", CHAIN, "polynomial")),
    ("differ as polynomials", proof("A _|_ B, C", CANCEL, "polynomial")),
    ("differ as polynomials", proof("A _|_ C | B", CANCEL, "polynomial")),
    (
        "proved",
        proof(
            "A _|_ C",
            CHAIN,
            by_term(["mul", COVARIANCE, ["symbol", "q"]], "AC"),
            assuming="A _|_ B",
        ),
    ),
    (
        "proved",
        proof(
            "p = 0",
            gaussian(normal("A", "q"), normal("B", "1", "A", "p")),
            OVER_Q,
            assuming="A _|_ B",
        ),
    ),
    (
        "divisor of the identity",
        proof(
            "p = 0",
            gaussian(normal("A", "q", definite=False), normal("B", "1", "A", "p")),
            OVER_Q,
            assuming="A _|_ B",
        ),
    ),
    (
        "proved",
        proof(
            "p + q = 0",
            CHAIN,
            by_term(["add", COVARIANCE, ["fact", 1, {}]]) | {"using": [0, 1]},
            assuming="A _|_ B; q = 0",
        ),
    ),
    # A Gaussian variable has no states, so a rule that runs over them would have nothing to do.
    ("needs discrete", proof("A _|_ C | B", CANCEL, step("each_state", variable="B", proofs=[]))),
    ("needs discrete", fit("p = 0", step("abstract", general=[]))),
    ("needs discrete", fit("A _|_ B", step("generalize", variables=["B"]), "polynomial")),
    ("needs discrete", fit("P() = 1", step("rewrite", uses=[]))),
    (
        "needs discrete",
        proof("A _|_ B", LINE, step("combine", uses=[use("A _|_ B")]), assuming="A _|_ B"),
    ),
    ("needs discrete", proof("A _|_ B", LINE, step("definition", fact=0), assuming="1 = 1")),
    ("only one state", fit("A _|_ B", step("fix", variables=["A"]))),
    ("has no tables", proof("B _|_ C | A", CHAIN, step("determine", variable="B"))),
    ("must be its scope", fit("p >= 0", by_identity("entry(0, 0)"))),
    ("differ as", fit("A _|_ B", "polynomial")),
    (
        "has no tables",
        fit("A _|_ B", step("drop", of="B", factors=[0], variable="A"), split("A")),
    ),
    ("on both sides", fit("A _|_ B", split("A"))),
    ("needs discrete", fit("P(A) = 1/2", "polynomial")),
    ("differ as", fit("A * A = A", "polynomial")),
    ("needs discrete", fit("factorizes(A B)", "regroup")),
    ("needs discrete", proof("A _|_ C | B=0", CHAIN, split("A"))),
    ("needs discrete models", proof("A _|_ C | B", CHAIN, "polynomial", positive=True)),
    (
        "has no cells",
        fit("p >= 0", by_identity("P()")),
    ),
    ("is repeated", proof("A _|_ B", gaussian(ROOT, normal("B", "1", "AB", "0,1")), "polynomial")),
    ("needs a block", proof("1 = 1", gaussian(), "polynomial")),
    ("wrong shape", changed(TRUE, "statement model blocks 1 coefficients", [["1", "1"]])),
    ("is undeclared", changed(TRUE, "statement model symbols", {"p": []})),
    (
        "is undeclared",
        changed(
            proof("A _|_ B", gaussian(normal("AB", "1,0;0,p")), "polynomial"),
            "statement model symbols",
            {},
        ),
    ),
    ("not symmetric", proof("A _|_ B", gaussian(normal("AB", "2,1;0,2")), "polynomial")),
    ("proved", proof("not A _|_ B", CANCEL, PAIR)),
    ("not shown to differ", proof("not A _|_ B", LINE, PAIR)),
    ("one variable from each side", witness("A _|_ C", CANCEL, PAIR)),
    ("not shown to differ", witness("A _|_ B, C", CANCEL, PAIR | {"cell": pair("AC")})),
    ("refuted", noise("A _|_ B", "2,1;1,2")),
    ("refuted", noise("A _|_ B", "1,1;1,1", definite=False)),
    ("variance may be negative", noise("A _|_ B", "0*p+1,p;p,0", definite=False, p="1")),
    ("not admissible", noise("A _|_ B", "0,p;p,1", definite=False, p="1")),
    (
        "not admissible",
        witness("p < 1", gaussian(normal("AB", "1,p;p,1")), at(), values={"p": "1"}),
    ),
    (
        "is undefined",
        witness("p != 0", gaussian(normal("A", "1", mean="1/p")), at(), values={"p": "0"}),
    ),
    (
        "is undefined",
        witness("p != 0", gaussian(ROOT, normal("B", "1", "A", "1/p")), at(), values={"p": "0"}),
    ),
    ("proved", proof("A _|_ C | B", UNSIGNED, "polynomial")),
    (
        "proved",
        proof("p*p*r + q != 0", UNSIGNED, polynomial(using=[0]), assuming="A _|_ C | B"),
    ),
    ("refuted", witness("1 = 2", gaussian(normal("AB", "0,0;0,1", definite=False)), at())),
]
AT_ZERO = {"symbols": {"p": ["nonnegative", "nonpositive"]}}
CASES += [
    ("proved", proof("A _|_ B", LINE | AT_ZERO, "polynomial")),
    (
        "is undefined",
        proof("imap(A)", gaussian(ROOT, normal("B", "1", "A", "1/p")) | AT_ZERO, "unfold"),
    ),
]
