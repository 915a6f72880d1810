"""Identities and comparisons in a model: conventions about zero, and identities."""

from trust.networks import (
    APART,
    BIASED,
    CHAIN,
    COINS,
    FAIR,
    FORK,
    LINKED,
    ONE,
    PAIR,
    WARM,
    joint,
    numbers,
)
from trust.shorthand import (
    block,
    by_identity,
    changed,
    cpd,
    model,
    polynomial,
    proof,
    step,
    table,
)

NUMBERS = numbers()
# B is 1 just when A is, and A is 1 with chance p.
COPIED = model(cpd("A", "1-p,p"), cpd("AB", "1,0,0,1"))
# P(B=1) is p + q, and P(A=1 | B=1) has no limit at p = q = 0.
CORNER = joint("AB", "1-p-q,q,0,p")
TOTAL = "P(A=1 | B=1) * P(B=1) = P(A=1, B=1)"
HIDDEN = model(cpd("H", "1,p"), cpd("A", "1,1"), hidden="H")
# Each of these allows p = 0 alone, so no admissible value has a neighbour.
PINCHED = joint("ABC", "1,0,-p,0,0,0,p,p*p")
FIXED = joint("ABC", "1,0,-p,0,0,0,p,p*p", p="nonnegative nonpositive")
CURVED = joint("ABC", "1,0,-p*p,0,0,0,p*p,p**4")
ONLY_ZERO = "nonnegative nonpositive"
LOOSE = "p * P(A=1, C=0 | B=1) = 1"


def inside(**point):
    return polynomial(inside=point)


def generalize(variables):
    return step("generalize", variables=list(variables))


def formed(text, form, assuming="", setting=NUMBERS, **keys):
    return proof(text, setting, by_identity(form), assuming=assuming, **keys)


BALLS = polynomial(evaluation="intervals")

CASES = [
    ("differ as", proof("P(A) = 1/2", ONE, "polynomial")),
    ("not shown to satisfy", proof("P(A=1) > 0", ONE, "polynomial")),
    ("proved", proof("P(A=1) > 0", ONE, "polynomial", positive=True)),
    ("not shown to satisfy", proof("p > 0", HIDDEN, "polynomial", positive=True)),
    (
        "not shown to satisfy",
        proof(
            "p * P(A=0) != 0", model(cpd("H", "1,p"), "HA", hidden="H"), "polynomial", positive=True
        ),
    ),
    ("defined nowhere", proof("1/0 = 1", COINS, "polynomial")),
    ("defined nowhere", proof("P(B=0 | A=1) = 1", model(cpd("A", "1,0"), "B"), "polynomial")),
    ("proved", proof("P(B=0 | A) = 1/2", model(cpd("A", "0,1"), cpd("B", "1,1")), "polynomial")),
    ("proved", proof("P(A=0, A=1) = 0", ONE, "polynomial")),
    ("proved", proof("sum(A, A * P(A)) = p", BIASED, "polynomial")),
    ("defined nowhere", proof("sum(A, 1/A) = 1", ONE, "polynomial")),
    # A product with a zero factor
    ("beside a zero factor", proof("p * (1/p) = 1", NUMBERS, "polynomial")),
    ("beside a zero factor", proof("p * sum(A, 1/p) = 2", NUMBERS, "polynomial")),
    ("beside a zero factor", proof("p * abs(p**-2) * p = 1", NUMBERS, "polynomial")),
    ("beside a zero factor", proof("0 * (1/p) + p*p > 0", NUMBERS, "polynomial")),
    ("beside a zero factor", proof("1/(p * (1/p) + 1) = 1/2", NUMBERS, "polynomial")),
    ("beside a zero factor", proof("1/(p*p * (1/p) + 1 - p) = 1", NUMBERS, "polynomial")),
    ("beside a zero factor", proof("1/(p * (1/p) + p*p - 1) > 0", NUMBERS, "polynomial")),
    ("proved", proof("p * (1/p) = p/p", NUMBERS, "polynomial")),
    ("proved", proof("2 * (1/p) * 3 = 6/p", NUMBERS, "polynomial")),
    ("proved", proof("2 * (p/p) = 2", NUMBERS, "polynomial")),
    ("proved", proof("0 * (1/0) = 0", NUMBERS, "polynomial")),
    ("proved", proof("p * (1/0) = 0", NUMBERS, "polynomial")),
    ("defined nowhere", proof("exp(p) * (1/0) = 1", NUMBERS, "polynomial")),
    ("differ as", proof("p * (1/0) = 1", NUMBERS, "polynomial")),
    ("no fact in use", formed("q = 0", "fact(0)", "p*(1/0) = q")),
    ("no fact in use", formed("q = 0", "fact(0)", "q*p/p = 0")),
    ("proved", formed("q = 0", "fact(0)", "0*(1/0) = q")),
    ("proved", proof("p*p > 0", NUMBERS, polynomial(using=[0]), assuming="p < 0")),
    ("not shown to satisfy", proof("p*p > 0", NUMBERS, polynomial(using=[0]), assuming="p <= 0")),
    (
        "proved",
        proof(
            "p*p > 0", model(cpd("A", "1,1/p"), q=""), polynomial(using=[0]), assuming="P(A=0) > 0"
        ),
    ),
    # Conditions that may be impossible
    ("proved", proof(TOTAL, CORNER, inside(p="1/3", q="1/3"))),
    ("proved", proof(TOTAL, PAIR, inside())),
    ("proved", proof(TOTAL, CORNER, "polynomial", positive=True)),
    ("does not suit", proof(TOTAL, CORNER, inside(p="1/3"))),
    ("does not suit", proof(TOTAL, CORNER, inside(p="1/3", q="0"))),
    (
        "does not suit",
        proof(TOTAL, joint("AB", "1-p-q,q,0,p", p="negative"), inside(p="1/3", q="1/3")),
    ),
    ("does not suit", proof(TOTAL, joint("AB", "1-abs(p),q,0,p"), inside(p="1/3", q="1/3"))),
    ("not positive at the point", proof(TOTAL, CORNER, inside(p="1/2", q="1/2"))),
    ("not positive at the point", proof(LOOSE, PINCHED, inside(p="1"))),
    ("not linear", proof("p*p * P(A=1, C=0 | B=1) = 1", CURVED, inside(p="-1"))),
    ("not linear", proof(TOTAL, joint("AB", "(1-p)/q,q,0,p"), inside(p="1/3", q="1/3"))),
    ("differ as", proof(LOOSE, FIXED, inside())),
    (
        "a condition may be impossible",
        proof("P(A=1 | B=1) * P(B=1) >= P(A=1, B=1)", CORNER, inside(p="1/3", q="1/3")),
    ),
    (
        "a condition may be impossible",
        proof("P(A=1 | B=1) * (p+q) != p - 1", CORNER, inside(p="1/3", q="1/3")),
    ),
    (
        "proved",
        proof(
            TOTAL, CORNER, polynomial(using=[0], inside={"p": "1/3", "q": "1/3"}), assuming="q = 0"
        ),
    ),
    (
        "beside a zero factor",
        proof("(p+q) * P(A=1 | B=1)**2 * (p+q) = p*p", CORNER, inside(p="1/3", q="1/3")),
    ),
    (
        "proved",
        proof("P(A=1 | B=1) * p >= 0", COPIED | {"symbols": {"p": ["nonnegative"]}}, "polynomial"),
    ),
    ("proved", proof("P(A=1 | B=1) * p*p > 0", COPIED, "polynomial", positive=True)),
    ("proved", proof("P(A=1 | B=1) + p*p > 1", COPIED, "polynomial")),
    ("not shown to satisfy", proof("P(A=1 | B=1) * p*p > 0", COPIED, "polynomial")),
    # generalize
    ("proved", proof("sum(B, P(B | A=0)) = 1", COPIED, generalize("B"), "polynomial")),
    (
        "differ as",
        proof("P(B=0 | A=0) = P(B=0 | A=1)", PAIR, generalize("B"), "polynomial"),
    ),
    ("no block of 'C'", proof("1 = 1", PAIR, generalize("C"), "polynomial")),
    ("proved", proof("A _|_ B", APART, generalize("B"), "polynomial")),
    ("differ as", proof("A _|_ B", LINKED, generalize("B"), "polynomial")),
    ("differ as", proof("A _|_ B", joint("AB", "2,1,1,2"), generalize("B"), "polynomial")),
    (
        "differ as",
        proof("P(A=0) = P(B=0)", model(FAIR, cpd("B", "1,2")), generalize("AB"), "polynomial"),
    ),
    # Leaving out the factors that cancel
    ("proved", proof("P(C | B, A) = P(C | B)", CHAIN, polynomial(evaluation="local"))),
    (
        "differ as",
        proof("P(A | B, C) = P(A | C)", CHAIN, polynomial(evaluation="local")),
    ),
    ("differ as", proof("P(A=1 | B=1) = P(A=1)", PAIR, polynomial(evaluation="local"))),
    ("proved", proof("P(A, B | C) = P(A | C) * P(B | C)", FORK, polynomial(evaluation="local"))),
    # Normalizing, and what admissibility makes nonzero
    ("proved", proof("P(B=0) = 1/2", model(FAIR, cpd("AB", "1/2,1/2,1,1")), "polynomial")),
    (
        "proved",
        proof("P(B=0 | A=1) = 1/3", model(FAIR, block("B", table("BA", "1,1,1,2"))), "polynomial"),
    ),
    ("proved", proof("sum(B, P(B | A)) = 1", model("A", block("B", "BA")), "polynomial")),
    ("proved", proof("p*p + P(A=0) > P(A=0)", model(cpd("A", "1,q*(1/p)")), "polynomial")),
    ("proved", proof("p + q + P(A=0) != P(A=0)", model(cpd("A", "p,q")), "polynomial")),
    ("proved", proof("P(A=1) != 0", model("H", "HA", hidden="H"), "polynomial", positive=True)),
    (
        "proved",
        proof(
            "P(A=1 | B=1) = 3/5", model(FAIR, cpd("AB", "1,1,1,3")), polynomial(evaluation="local")
        ),
    ),
    (
        "proved",
        proof(
            "P(C=0 | A=0) = 1/2",
            model("A", "AB", cpd("BC", "1,1,1,1")),
            polynomial(evaluation="local"),
        ),
    ),
    ("proved", proof("P(A=0 | B=0) + p*p > 0", model(cpd("A", "0,p"), "B"), "polynomial")),
    # More on zero factors
    ("proved", formed("q = 0", "fact(0)", "mul(0, p, 1/0) = q")),
    (
        "differ as",
        proof("p = 0", model("A", "B", p=""), polynomial(using=[0]), assuming="A _|_ B"),
    ),
    (
        "proved",
        proof(
            "P(A=1 | B=1) * P(B=1) + q*(1/q) = P(A=1, B=1) + q/q", model("A", "AB", q=""), inside()
        ),
    ),
    ("differ as", proof(f"q + {LOOSE} + q", changed(FIXED, "symbols q", []), inside())),
    ("does not suit", proof(LOOSE, changed(PINCHED, "symbols p", ["nonnegative"]), inside(p="-1"))),
    ("does not suit", proof(TOTAL, joint("AB", "pi()-p,q,0,p"), inside(p="1/3", q="1/3"))),
    (
        "proved",
        proof(TOTAL, joint("AB", "1-p-r,q*q,0,r*r", p="positive"), inside(p="1/3", r="1/3")),
    ),
    (
        "a condition may be impossible",
        proof(
            "1 + p * P(A=1 | B=1) = 0",
            CORNER,
            by_identity("((1+p) * fact(0) + fact(1)) / (p+q)", inside={"p": "1/3", "q": "1/3"}),
            assuming="p = 0; q = 0",
        ),
    ),
    ("no fact in use", formed("q <= 0", "fact(0)", "q*p/p <= 0")),
    ("divisor of the identity", formed("p*p >= 0", "(p + 0 * (1/0))**2")),
    # Balls show a sign, and never an equality.
    ("proved", proof("P(A=0) = 1/2", COINS, BALLS)),
    ("proved", proof("P(A=0) = 1/2", WARM, "polynomial")),
    ("differ as", proof("P(A=0) = 1/2", WARM, BALLS)),
    ("differ as", proof("P(A=0, B=1) * (2 + 2*exp(1)) = 1", WARM, BALLS)),
    ("entry is negative", proof("P(A=1) < 0", model(cpd("A", "1,1/2-1")), BALLS)),
    *(
        ("not shown to be positive", proof("P(A=1) > 0", model(cpd("A", f"1,{entry}")), BALLS))
        for entry in ("1-sqrt(2)", "sqrt(2)*sqrt(3)-sqrt(6)", "1**(1/10001)-1")
    ),
    (
        "proved",
        proof(
            "P(B=0) + P(C=0) > 0",
            model(FAIR, cpd("AB", "exp(1),1,1,1"), cpd("C", "1,1+abs(sqrt(2)*sqrt(3)-sqrt(6))")),
            BALLS,
        ),
    ),
    (
        "differ as",
        proof("P(B=0 | A=0) + P(B=1 | A=0) = 1", model(FAIR, cpd("AB", "exp(1),1,1,1")), BALLS),
    ),
    (
        "proved",
        proof(
            "P(A=1 | B=1) = 3/5",
            model(FAIR, block("B", table("AB", "1,1,1,3"), table("AB", "1,1,1,1"))),
            polynomial(evaluation="local"),
        ),
    ),
]
CASES += [
    ("defined nowhere", proof("1/p = 1/p", FIXED, "polynomial")),
    (
        "is undefined",
        proof("P(A=1) = P(A=1)", joint("A", "1,1/p", p="nonnegative nonpositive"), "polynomial"),
    ),
    (
        "is undefined",
        proof("factorizes(A)", joint("A", "1,1/p", p="nonnegative nonpositive"), "regroup"),
    ),
    ("proved", proof("p = 0", FIXED, "polynomial")),
    ("is undefined", proof("factorizes(A)", joint("A", "q,1/p", p=ONLY_ZERO), "regroup")),
    ("proved", proof("factorizes(A>B)", model(cpd("A", "1,1+p"), "AB", p=ONLY_ZERO), "regroup")),
    # No cell has this default.
    (
        "proved",
        proof(
            "factorizes(A)",
            changed(
                joint("A", "1,1", p=ONLY_ZERO), "blocks 0 factors 0 default", ["div", "1", "0"]
            ),
            "regroup",
        ),
    ),
    # No value is admissible here. The kernel need not notice, and `recheck` refuses it.
    ("proved", proof("factorizes(A)", joint("A", "1,1/(p-p)"), "regroup")),
]
