"""Counterexamples. A refused one is offered against a claim that is true."""

from trust.networks import (
    APART,
    BIASED,
    COINS,
    FAIR,
    LINKED,
    ONE,
    PAIR,
    TRIPLETS,
    TWINS,
    WARM,
    XOR,
    joint,
)
from trust.shorthand import (
    at,
    binomial,
    block,
    by_identity,
    changed,
    claim,
    cpd,
    filled,
    gaussian,
    have,
    model,
    normal,
    polynomial,
    proof,
    step,
    table,
    witness,
)

CORNER, ANYWHERE = at("A=0, B=0"), at()
TIE = table("AB", "2,1,1,2")
COMPARE = [polynomial()]
OPPOSITE = ["unfold", "polynomial"]
BELL = gaussian(normal("A", "1"), normal("B", "1", "A", "1"))
NAUGHT = "(sqrt(8)-2*sqrt(2))"  # The algebra cannot see that this is 0.
NULL = f"({NAUGHT}+p)"


def valued(text, value, setting=None, failure=ANYWHERE, **symbols):
    setting = setting or model(FAIR, **{"p": ""} | symbols)
    return witness(text, setting, failure, values={"p": value})


def separation(text, where):
    return at(where, separation=claim(text))


def balance(left, right):
    below = [each | {"power": -each["power"]} for each in binomial(right)]
    return at(binomial=binomial(left) + below)


def assumed(*proofs):
    return witness("p = 1", BIASED, ANYWHERE, "p = 1", values={"p": "0"}, assumptions=list(proofs))


def hidden_zero(entries):
    setting = model(cpd("H", "1,0"), cpd("HA", entries), hidden="H")
    return witness("P(A=0) < 1/2", setting, ANYWHERE, positive=True)


ZERO_CELL = [have("false", by_identity("P(A=0, B=1)")), step("cases", fact=0, proofs=[])]

CASES = [
    ("refuted", witness("A _|_ B", PAIR, CORNER, tables=[filled(1, TIE)])),
    ("refuted", witness("A _|_ B", None, CORNER, model=TWINS)),
    ("needs a model", witness("A _|_ B", None, CORNER)),
    ("exactly one model", witness("A _|_ B", COINS, CORNER, model=TWINS)),
    ("finite states", witness("A _|_ B", None, at() | {"cell": {"A": "", "B": ""}}, model=BELL)),
    ("no variable 'B'", witness("A _|_ B", None, CORNER, model=TWINS | {"hidden": ["B"]})),
    ("no variable 'C'", witness("A _|_ B", None, CORNER, "A _|_ C", model=TWINS)),
    ("leaves its scope", witness("A _|_ B", APART, CORNER, tables=[filled(1, TIE)])),
    (
        "leaves its scope",
        witness("A _|_ B", APART, CORNER, tables=[filled(1, table("B", "1,1"), TIE)]),
    ),
    ("only fill in a free", witness("A _|_ B", LINKED, CORNER, tables=[filled(1, TIE)])),
    ("filled in twice", witness("A _|_ B", PAIR, CORNER, tables=[filled(1, TIE)] * 2)),
    (
        "must have the keys",
        witness("A _|_ B", PAIR, CORNER, tables=[filled(1, PAIR["blocks"][1]["factors"][0])]),
    ),
    ("needs a value", witness("p < 2", BIASED, ANYWHERE)),
    ("needs a value", witness("A _|_ B", TWINS, CORNER, values={"p": "0"})),
    ("is undeclared", valued("p < 2", "p")),
    ("not allowed there", valued("p < 2", "P(A=0)")),
    # Admissible values
    ("refuted", valued("p < 1", "1", BIASED)),
    ("may be negative", valued("p < 2", "2", BIASED)),
    (
        "may be negative",
        valued(
            "p < 2",
            "2",
            changed(
                BIASED,
                "blocks 0 factors 0",
                {
                    "scope": ["A"],
                    "rows": [[1, "1"]],
                    "default": ["add", "1", ["neg", ["symbol", "p"]]],
                },
            ),
        ),
    ),
    ("is not positive", valued("p > 0", "0", p="positive")),
    ("is not negative", valued("p < 0", "0", p="negative")),
    ("is not nonnegative", valued("p >= 0", "-1", p="nonnegative")),
    ("is not nonpositive", valued("p <= 0", "1", p="nonpositive")),
    ("is not nonzero", valued("p != 0", "0", p="nonzero")),
    ("is not integer", valued("2*p != 1", "1/2", p="integer")),
    ("is not integer", valued("(p - 1) * (p - 2) >= 0", "sqrt(2)", p="integer")),
    *(("refuted", valued("p > 5", value, p="integer")) for value in ("-1", "0", "1")),
    ("refuted", valued("p > 5", "1/2", p="positive")),
    ("sum to 0", valued("p != 0", "0", model(cpd("A", "p,p")))),
    ("sum to 0", valued("p != 0", "0", model(block("A", table("A", "1,p"), table("A", "p,1"))))),
    ("sum to 0", valued("p != 0", "0", model(FAIR, cpd("AB", "1,1,p,p")))),
    ("is undefined", valued("p != 0", "0", model(cpd("A", "1,1/p")))),
    ("may be undefined", valued("p < 1", f"1 + 0 * sqrt({NAUGHT} - exp(-2000))")),
    ("may be undefined", valued("sqrt(2)**2 = 2", f"{NAUGHT} / {NAUGHT}")),
    ("may be undefined", valued("p < 1", "sqrt(2)", model(cpd("A", "1,1/abs(2*p-sqrt(8))")))),
    ("not positive", witness("P(A, B) > 0", TWINS, at("A=0, B=1"), positive=True)),
    (
        "not positive",
        witness("P(A=1) > 0", ONE, ANYWHERE, positive=True, tables=[filled(0, table("A", "1,0"))]),
    ),
    (
        "not positive",
        witness(
            "P(A=1) > 0",
            ONE,
            ANYWHERE,
            positive=True,
            tables=[filled(0, {"scope": ["A"], "rows": [[1, "0"]], "default": "1"})],
        ),
    ),
    (
        "refuted",
        witness(
            "P(A=1) > 1/2",
            ONE,
            ANYWHERE,
            positive=True,
            tables=[filled(0, {"scope": ["A"], "rows": [[0, "2"]], "default": "1"})],
        ),
    ),
    ("refuted", hidden_zero("1,1,1,0")),
    ("not positive", hidden_zero("1,0,1,1")),
    ("is unproved", assumed()),
    ("differ as", assumed(COMPARE)),
    # The cell at which a claim fails
    ("not shown to differ", witness("A _|_ B", COINS, CORNER)),
    ("not shown to differ", witness("A _|_ B", TWINS, at("A=0"))),
    ("not shown to differ", witness("A _|_ B", joint("AB", "1,sqrt(2),sqrt(2),2"), CORNER)),
    ("refuted", witness("A _|_ B", WARM, CORNER)),
    ("refuted", witness("A _|_ B | C=0", XOR, CORNER)),
    ("must hold all", witness("A _|_ C | B", TRIPLETS, at("A=0, C=0"))),
    ("must hold all", witness("A _|_ B", XOR, at("A=0, B=0, C=0"))),
    ("not shown to fail", witness("P(A) = 1/2", COINS, at("A=0"))),
    ("not shown to fail", witness("P(A=0) = 1/2", WARM, ANYWHERE)),
    ("refuted", witness("P(A=0) != 1/2", WARM, ANYWHERE)),
    ("refuted", witness("P(A=0 | B=0) < 7/10", WARM, ANYWHERE)),
    ("no value there", witness("A < 2", COINS, ANYWHERE)),
    ("has no value", witness("P(A) = 1/3", COINS, ANYWHERE)),
    ("may be undefined at", witness("1/A = 1", COINS, at("A=0"))),
    ("may be undefined at", witness(f"1 + 0/{NAUGHT} = 2", COINS, ANYWHERE)),
    ("may be undefined at", witness(f"({NAUGHT} + exp(-2000)) * (1/0) = 1", COINS, ANYWHERE)),
    ("refuted", witness("P(A=0) > 1", COINS, OPPOSITE)),
    ("refuted", witness("P(A=0) != 1/2", COINS, OPPOSITE)),
    ("not shown to satisfy", witness("P(A=0) >= 1/2", COINS, OPPOSITE)),
    ("not shown to satisfy", witness("P(A=0) <= 1/2", COINS, OPPOSITE)),
    ("always defined", witness("P(A) > 1", COINS, OPPOSITE)),
    (
        "always defined",
        witness(
            "P(B=0 | A=1) = 1",
            model(cpd("A", "1,0"), cpd("B", "1,1")),
            ["unfold", polynomial(evaluation="local")],
        ),
    ),
    ("refuted", witness("not A _|_ B", PAIR, COMPARE)),
    ("differ as polynomials", witness("not A _|_ B", TWINS, COMPARE)),
    ("refuted", witness("imap(A B)", TWINS, separation("A _|_ B", "A=0, B=0"))),
    ("refuted", witness("perfect_map(A B)", TWINS, separation("A _|_ B", "A=0, B=0"))),
    ("not a separation", witness("imap(A>B)", TWINS, separation("A _|_ B", "A=0, B=0"))),
    ("not a separation", witness("imap(A>C B>C)", XOR, separation("A _|_ B | C=0", "A=0, B=0"))),
    ("not shown to differ", witness("imap(A B)", COINS, separation("A _|_ B", "A=0, B=0"))),
    ("refuted", witness("factorizes(A B)", TWINS, CORNER)),
    ("not shown to differ", witness("factorizes(A>B)", LINKED, CORNER)),
    ("graph's nodes", witness("factorizes(A>B)", XOR, at("A=0, B=0, C=1"))),
    ("refuted", witness("factorizes(AB BC)", XOR, at("A=0, B=0, C=1"))),
    ("graph's nodes", witness("factorizes(AB)", XOR, at("A=0, B=0, C=1"))),
    ("is not 0", witness("factorizes(AB)", TWINS, CORNER)),
    ("may explain it", witness("factorizes(AB)", TWINS, at("A=0, B=1"))),
    ("refuted", witness("factorizes(AB BC)", XOR, balance("000 101", "001 100"))),
    ("refuted", witness("factorizes(AB BC)", XOR, balance("000^2 101 101", "001^2 100^2"))),
    ("not shown to differ", witness("factorizes(AB)", LINKED, balance("00", "00"))),
    ("different clique margins", witness("factorizes(AB)", LINKED, balance("00", "01"))),
    ("different clique margins", witness("factorizes(AB)", LINKED, balance("00^2", "00"))),
    ("graph's nodes", witness("factorizes(AB)", XOR, balance("000", "001"))),
    ("not shown to differ", witness("factorizes(AB)", TWINS, balance("01^0", ""))),
    ("not shown to differ", witness("factorizes(AB)", TWINS, balance("01^-1 01", ""))),
    ("does not point", witness("imap(A B)", TWINS, CORNER)),
    ("does not point", witness("A _|_ B or imap(A B)", TWINS, CORNER)),
    ("does not point", proof("not not A _|_ B", TWINS, CORNER)),
    ("kind of claim", witness("not A _|_ B", COINS, CORNER)),
    ("no variable 'C'", witness("imap(A B)", TWINS, separation("A _|_ C", "A=0, C=0"))),
    ("refuted", witness("abs(P(A=0) - 1/2) > 0", WARM, ANYWHERE)),
    ("may be undefined", valued("p != 0", "0", model(cpd("A", f"1,{NULL}/{NULL}")))),
    # A counterexample is not taken to be positive in the proofs about it.
    ("not shown to satisfy", witness("A _|_ B", TWINS, CORNER, "A _|_ B", assumptions=[ZERO_CELL])),
    ("not shown to satisfy", witness("not A _|_ B", TWINS, ZERO_CELL)),
    (
        "refuted",
        witness("A, C, D _|_ B, E", model(*TWINS["blocks"], *"CDE"), at("A=0, B=0, C=0, D=0, E=0")),
    ),
]
