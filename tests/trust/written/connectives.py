"""Connectives, lemmas, arguments by contradiction, vacuity, and statements about any states."""

from trust.networks import (
    APART,
    CHAIN,
    COINS,
    COLLIDER,
    FAIR,
    FORK,
    LINKED,
    ONE,
    PAIR,
    TWINS,
    numbers,
)
from trust.shorthand import (
    at,
    by_identity,
    changed,
    cite,
    contradiction,
    cpd,
    have,
    listed,
    model,
    proof,
    split,
    step,
    sum_out,
    vacuity,
    witness,
)

X, Y, Z = "A _|_ B", "A _|_ C", "B _|_ C"
CORNER, SPLIT = at("A=0, B=0"), split("A")
NEVER = model(cpd("C", "1,0"), "A", "AB")
RARE = model(cpd("C", "1,p"), "A", "AB")
TILTED = model(FAIR, cpd("AB", "1,1,1,1+p"))
NUMBERS = numbers()


def cases(fact, *proofs):
    """A proof that is only a number cites that fact."""
    each = [[cite(x)] if isinstance(x, int) else listed(x) for x in proofs]
    return step("cases", fact=fact, proofs=each)


def argued(known, text, *steps, setting=None):
    return proof(text, setting, *steps, assuming=known)


def against(fact, other):
    return [contradiction(fact, cite(other))]


def anyhow(text, setting, *steps, **keys):
    return proof(text, setting, *steps, any_states=True, **keys)


def not_positive(event, setting, positive=True):
    return vacuity("assumptions", X, setting, by_identity(f"P({event})"), positive=positive)


def lemma(text):
    return have(text, step("rewrite", uses=[]))


CASES = [
    # Each connective gives its own cases, and no more.
    ("proved", argued(f"{X} and {Y}", X, cases(0, 1))),
    ("proved", argued(f"{X} and {Y}", Y, cases(0, 2))),
    ("proved", argued(f"{X} or {Y}; not {Y}", X, cases(0, 2, against(1, 2)))),
    ("proved", argued(f"{X} => {Y}; {X}", Y, cases(0, against(2, 1), 2))),
    ("proved", argued(f"not [{X} and {Y}]; {X}", f"not {Y}", cases(0, against(2, 1), 2))),
    ("proved", argued(f"not [{X} or {Y}]", f"not {Y}", cases(0, 2))),
    ("proved", argued(f"not [{X} => {Y}]", X, cases(0, 1))),
    ("proved", argued(f"not [{X} => {Y}]", f"not {Y}", cases(0, 2))),
    ("proved", argued(f"not not {X}", X, cases(0, 1))),
    ("proved", argued("false", X, cases(0))),
    ("proved", argued("not true", X, cases(0))),
    ("proved", argued("", "true", "suppose", cases(0))),
    ("its own proof", argued("true", X, cases(0))),
    ("its own proof", argued("not false", X, cases(0))),
    ("its own proof", argued(f"{X} or {Y}", X, cases(0, 1))),
    ("its own proof", argued(f"{X} => {Y}", Y, cases(0, 1))),
    ("its own proof", argued(f"{X} and {Y}", X, cases(0, 1, 1))),
    ("does not say", argued(f"{X} or {Y}", X, cases(0, 1, 1))),
    ("out of range", argued(f"{X} or {Y}", Y, cases(0, 2, 1))),
    ("out of range", argued(f"{X} or {Y}", X, cases(0, 1, 2))),
    ("does not say", argued(f"{X} => {Y}", Y, cases(0, 1, 1))),
    ("does not say", argued(f"{X} => {X}", X, cases(0, 1, 1))),
    ("does not say", argued(f"not [{X} and {Y}]", f"not {X}", cases(0, 1, 1))),
    ("does not say", argued(f"not [{X} or {Y}]", X, cases(0, 1))),
    ("does not say", argued(f"not [{X} => {Y}]", Y, cases(0, 2))),
    ("does not say", argued(f"not not {X}", f"not {X}", cases(0, 1))),
    ("stops before", argued(f"{X} or {Y}", X, cases(0, 1, []))),
    ("no cases", argued(X, Y, cases(0))),
    ("each case", argued(f"not {X}", Y, cases(0))),
    # A relation fails, or is unequal, in another way at each cell.
    ("proved", argued("not P(A=0) < 1/2", "P(A=0) >= 1/2", cases(0, 1))),
    ("does not say", argued("not P(A=0) < 1/2", "P(A=0) > 1/2", cases(0, 1))),
    ("proved", argued("P(A=0) != 0; not P(A=0) < 0", "P(A=0) > 0", cases(0, against(1, 2), 2))),
    ("does not say", argued("P(A=0) != 1/2", "P(A=0) < 1/2", cases(0, 1, 1))),
    ("does not say", argued("not P(A) < 1/2", "P(A) >= 1/2", cases(0, 1))),
    ("no cases", argued("P(A) != 1/2", X, cases(0, 1, 1))),
    ("no cases", argued("P(A=0) = 1/2", X, cases(0, 1, 1))),
    *(
        ("proved", argued(f"not P(A=0) {a} 1/2", f"P(A=0) {b} 1/2", cases(0, 1)))
        for pair in [("=", "!="), ("<=", ">")]
        for a, b in (pair, pair[::-1])
    ),
    # suppose and contradiction
    ("proved", argued(f"not {X}", "not A _|_ B, C", "suppose", *against(0, 1))),
    ("proved", argued(X, f"{X} or {Y}", "suppose", cases(1, against(2, 0)))),
    ("does not say", argued("not A _|_ B, C", f"not {X}", "suppose", *against(0, 1))),
    ("does not say", argued("", X, "suppose", cite(0))),
    ("does not say", argued("", X, "suppose", *against(0, 0))),
    ("does not say", argued(X, f"not {X}", "suppose", *against(0, 1))),
    ("stops before", argued("", X, "suppose")),
    ("stops before", argued(X, Y, contradiction(0))),
    ("kind of claim", proof(X, APART, "suppose", SPLIT)),
    ("not shown to satisfy", proof(X, PAIR, "suppose", "polynomial")),
    # What was supposed for a lemma is gone after it.
    ("out of range", argued(X, Y, have(X, "suppose", *against(1, 0)), cite(2))),
    ("proved", proof(f"not {X}", LINKED, CORNER)),
    ("not shown to differ", proof(f"not {X}", TILTED, CORNER)),
    ("proved", argued("p > 0", f"not {X}", CORNER | {"using": [0]}, setting=TILTED)),
    ("not shown to differ", argued("p >= 0", f"not {X}", CORNER | {"using": [0]}, setting=TILTED)),
    ("used in algebra", proof(f"not {X}", COINS, "polynomial")),
    ("used in algebra", proof(f"{X} and {X}", LINKED, "polynomial")),
    ("used in algebra", proof("true", COINS, "polynomial")),
    # A relation that is undefined holds, and so does its opposite.
    ("proved", proof("not p*p < 0", NUMBERS, "unfold", "polynomial")),
    ("always defined", proof("not 1/(p*p) < 0", NUMBERS, "unfold", "polynomial")),
    ("always defined", proof("not P(B=0 | A=0) < 0", PAIR, "unfold", "polynomial")),
    ("proved", proof("not P(B=1 | A=1) < 0", PAIR, "unfold", "polynomial", positive=True)),
    ("kind of claim", proof(f"not {X}", APART, "unfold")),
    ("kind of claim", proof("1 = 1", APART, "unfold")),
    # Vacuity
    ("vacuous", vacuity("assumptions", "1 = 2", TWINS, contradiction(0, CORNER), assuming=X)),
    (
        "vacuous",
        vacuity("assumptions", "1 = 2", APART, contradiction(0, SPLIT), assuming=f"not {X}"),
    ),
    ("vacuous", vacuity("assumptions", "1 = 2", None, *against(0, 1), assuming=f"not {X}; {X}")),
    (
        "not shown to differ",
        vacuity("assumptions", "1 = 2", PAIR, contradiction(0, CORNER), assuming=X),
    ),
    (
        "on both sides",
        vacuity("assumptions", "1 = 2", PAIR, contradiction(0, SPLIT), assuming=f"not {X}"),
    ),
    ("kind of claim", vacuity("assumptions", X, APART, SPLIT)),
    ("kind of claim", vacuity("context", "A _|_ B | C=0", FORK, SPLIT)),
    ("kind of claim", vacuity("context", "1 = 1", NEVER, "polynomial")),
    ("one of", vacuity("claim", "A _|_ B | C=1", NEVER, "polynomial")),
    ("stops before", vacuity("assumptions", X, APART)),
    ("stops before", vacuity("context", "A _|_ B | C=1", NEVER)),
    ("vacuous", vacuity("context", "A _|_ B | C=1", NEVER, "polynomial")),
    ("differ as", vacuity("context", "A _|_ B | C=0", NEVER, "polynomial")),
    ("differ as", vacuity("context", "A _|_ B | C", NEVER, "polynomial")),
    ("differ as", vacuity("context", "A _|_ B | C=1", RARE, "polynomial")),
    (
        "vacuous",
        vacuity(
            "context", "A _|_ B | C=1", RARE, by_identity("fact(0) / (1 + p)"), assuming="p = 0"
        ),
    ),
    ("proved", proof("A _|_ B | C=1", NEVER, sum_out(""), "impossible", "polynomial")),
    ("differ as", proof("A _|_ B | C=0", NEVER, "impossible", "polynomial")),
    ("kind of claim", proof("not A _|_ B | C=1", NEVER, "impossible", "polynomial")),
    ("vacuous", not_positive("C=1", NEVER)),
    ("not shown to satisfy", not_positive("C=1", NEVER, positive=False)),
    ("no such variable", not_positive("C=1", NEVER | {"hidden": ["C"]})),
    ("not the difference", not_positive("C=1", RARE)),
    # With no model, a lemma may name only the states that the statement does.
    ("proved", argued("", "P(A=0) >= 0", lemma("P(A=0, B) >= 0"), step("rewrite", uses=[]))),
    (
        "proved",
        argued("A _|_ B | C=0", "P(A) >= 0", lemma("P(C=0) >= 0"), step("rewrite", uses=[])),
    ),
    ("names a state", argued("", "P(A=0) >= 0", lemma("P(A=1) >= 0"), step("rewrite", uses=[]))),
    ("names a state", argued("", "P(A=0) >= 0", lemma("P(B | B=0) >= 0"), cite(0))),
    ("names a state", argued("A _|_ B | C", X, have("A _|_ B | C=0", cite(0)), cite(0))),
    ("names a state", argued(X, X, have(f"{X} or not [true => P(C=1) > 0]"), cite(0))),
    ("proved", proof(X, APART, lemma("P(A=1) >= 0"), SPLIT)),
    ("with a state '2'", proof(X, APART, lemma("P(A=2) >= 0"), SPLIT)),
    ("no variable 'B'", proof("1 = 1", model("A", "B", hidden="B"), have(X, SPLIT), "polynomial")),
    ("is undeclared", proof(X, APART, have("p = p", "polynomial"), SPLIT)),
    ("not allowed there", proof(X, APART, have("entry(0, 0, A=0) >= 0", "polynomial"), SPLIT)),
    # Any state spaces. Each refused claim here is true of the states that the model lists.
    ("proved", anyhow("A _|_ C | B", CHAIN, SPLIT)),
    ("proved", anyhow("A _|_ C | B=0", CHAIN, lemma("P(B=0) >= 0"), SPLIT)),
    ("proved", anyhow(X, COLLIDER, sum_out("C"), SPLIT)),
    ("proved", anyhow("factorizes(AB BC)", CHAIN, "regroup")),
    ("names a state", anyhow("A _|_ C | B=0", CHAIN, lemma("P(B=1) >= 0"), SPLIT)),
    *(
        ("its own states", anyhow(text, model("A", "AB", "ABC", states={"A": [0]}), *steps))
        for text, *steps in [
            ("P(B=0) + P(B=1) = 1", "polynomial"),
            ("P(A=0) = 1", step("abstract", general=[])),
            ("P(A=0) = 1", step("generalize", variables=[]), "polynomial"),
            ("not P(A=0) < 1", at()),
            ("not P(A=0) < 1", "unfold", "polynomial"),
            (X, "polynomial"),
            (X, step("fix", variables=["A"])),
            (X, step("determine", variable="A")),
            (X, step("drop", of="B", factors=[], variable="A")),
            ("B _|_ C | A", step("each_state", variable="A", proofs=[[]])),
            ("factorizes(A B)", step("potentials", entries=[])),
        ]
    ),
    (
        "its own states",
        anyhow("A _|_ B | C=0", model("A", "B", "ABC", states={"C": [0]}), sum_out("C"), SPLIT),
    ),
    ("its own states", changed(witness("P(A=0) = 1", ONE, at()), "statement any_states", True)),
    ("only free factors", anyhow(X, COINS, SPLIT)),
    ("only free factors", anyhow(X, model(FAIR, "B"), SPLIT)),
    ("only free factors", anyhow(X, None, cite(0), assuming=X)),
    ("the whole claim", anyhow("perfect_map(A B)", APART, step("map", proof=[], witnesses=[]))),
    # A counterexample to a formula
    ("refuted", witness(f"{X} and true", TWINS, ["suppose", cases(0, [contradiction(1, CORNER)])])),
    (
        "its own proof",
        witness(f"{X} or true", TWINS, ["suppose", cases(0, [contradiction(1, CORNER)])]),
    ),
    ("out of range", witness(X, COINS, cite(0), f"not {X}", assumptions=[[cite(0)]])),
    ("out of range", witness(X, TWINS, CORNER, X, assumptions=[[cite(0)]])),
]
