"""Identities that show a sign: squares, entries, probabilities, and multiples of facts."""

from trust.networks import BIASED, COINS, ONE, PAIR, joint, numbers
from trust.shorthand import by_identity, cpd, model, proof, vacuity

NUMBERS = numbers()
HIDDEN = model(cpd("H", "1,p"), cpd("A", "1,1"), hidden="H")
# B is 1 just when A is, and A is 1 with chance p.
COPIED = model(cpd("A", "1-p,p"), cpd("AB", "1,0,0,1"))
WEAK = "not shown to satisfy"


def shown(text, term, assuming="", setting=NUMBERS, **keys):
    return proof(text, setting, by_identity(term), assuming=assuming, **keys)


def absurd(term, assuming="", setting=NUMBERS, **keys):
    return vacuity("assumptions", "1 = 1", setting, by_identity(term), assuming=assuming, **keys)


CASES = [
    # Squares, sums and products
    ("proved", shown("p*p + q*q >= 2*p*q", "(p-q)**2")),
    ("proved", shown("2*p*q <= p*p + q*q", "(p-q)**2")),
    ("proved", shown("p*p + q*q >= 2*p*q", "-(p-q)**2 * 3")),
    ("proved", shown("p*p + 2 > 2*p", "(p-1)**2 + 1")),
    ("proved", shown("2*p*p + 4 > 4*p", "2 * ((p-1)**2 + 1)")),
    ("proved", shown("(p*p + 2 - 2*p)**3 > 0", "((p-1)**2 + 1)**3")),
    ("proved", shown("2*p - p*p - 2 < 0", "(-(p-1)**2 - 1)**1")),
    ("proved", shown("1/(p*p + 2 - 2*p) > 0", "1/((p-1)**2 + 1)")),
    ("proved", shown("p - p = 0", "0 * (p - q)")),
    (
        "proved",
        shown(
            "sqrt(p) + (p-q)**2 >= 0", "(p-q)**2 + abs(p)**(1/2)", setting=numbers(p="nonnegative")
        ),
    ),
    *(
        (WEAK, shown(*each.split(" by ")))
        for each in [
            "p*p + q*q > 2*p*q by (p-q)**2",
            "p*p + q*q <= 2*p*q by (p-q)**2",
            "p*p + q*q <= 2*p*q by -(p-q)**2",
            "p*p + q*q = 2*p*q by (p-q)**2",
            "2*(p-q)**2 > 0 by 2 * (p-q)**2",
            "p*p > 0 by sqrt(p*p)**0 * p**2",
            "p*p + q*q > 0 by p**2 + q**2",
            "p*p != 1 by p**2 - 1",
            "p*p >= 1 by p**2 - 1",
            "p >= 0 by p",
            "1 + p >= 0 by 1 + p",
            "q*q*p >= 0 by q**2 * p",
            "p**3 >= 0 by p**3",
            "p >= 0 by p**1",
            "sqrt(p*p) + (p-q)**2 > 0 by (p-q)**2 + (p*p)**(1/2)",
            "1 = 0 by 0**0",
            "p > p by 0",
        ]
    ),
    *(
        ("not the difference", shown(*each.split(" by ")))
        for each in [
            "p <= 0 by p**2",
            "p >= 0 by 0",
            "p = 0 by 0",
            "0 > 0 by 1",
            "p*p >= 1 by p**2",
        ]
    ),
    # Divisors
    ("proved", shown("1/p**2 > 0", "1/p**2")),
    ("proved", shown("p*p + 0/(p-q) + q*q > 2*p*q", "(p-q)**2")),
    ("proved", shown("1/(p-q)**2 > 0", "(p-q)**-2 * 0 + 1/(p-q)**2")),
    ("divisor of the identity", shown("p*p >= 1", "1/0")),
    ("divisor of the identity", shown("p*p > 0", "1/(1/p)**2")),
    ("divisor of the identity", shown("p*p > 0", "p**2 + 0 * (1/0)")),
    ("divisor of the identity", shown("q = 0", "fact(0) / p", "p*q = 0")),
    ("divisor of the identity", shown("q = 0", "fact(0) / fact(1)", "q = 0; p - p > 0")),
    ("may be undefined", shown("q = 0", "fact(0) * p**-1", "p*q = 0")),
    ("may be undefined", shown("q >= 0", "fact(0) * abs(1/(p*p))", "p*p*q >= 0")),
    ("is undefined", shown("p*p > 0", "p**2 + 0 * log(0)")),
    ("is undefined", shown("p*p > 0", "p**2 + abs(0 * (1/0))")),
    # Entries and probabilities
    ("proved", shown("p <= 1", "entry(0, 0, A=0)", setting=BIASED)),
    ("proved", shown("P(B=0 | A=1) >= 0", "entry(1, 0, B=0, A=1)", setting=PAIR)),
    ("proved", shown("p*q >= 0", "entry(0, 0, A=1) * q**2", setting=joint("A", "1,p/q"))),
    (WEAK, shown("p < 1", "entry(0, 0, A=0)", setting=BIASED)),
    (WEAK, shown("p > 0", "entry(0, 0, H=1)", setting=HIDDEN, positive=True)),
    (WEAK, shown("p < 1", "P(A=0)", setting=BIASED)),
    ("proved", shown("p <= 1", "P(A=0)", setting=BIASED)),
    ("proved", shown("p < 1", "P(A=0)", setting=BIASED, positive=True)),
    ("must be its scope", shown("p <= 1", "entry(0, 0)", setting=BIASED)),
    ("out of range", shown("p <= 1", "entry(1, 0, A=0)", setting=BIASED)),
    ("out of range", shown("p <= 1", "entry(0, 1, A=0)", setting=BIASED)),
    ("no such variable", shown("p/(1+p) > 0", "P(H=1)", setting=HIDDEN, positive=True)),
    ("no such variable", shown("p > 0", "P(A=0 | H=1)", setting=HIDDEN, positive=True)),
    ("may be undefined", shown("q >= 0", "P(A=1 | B=1)", setting=joint("AB", "1,p*(1-q),0,p*q"))),
    ("no such", shown("p*p > 0", "p**2 + 0 * abs(P(H=1))", setting=HIDDEN, positive=True)),
    (
        "proved",
        shown(
            "q*q >= 0",
            "q**2 + 0 * entry(0, 0, A=1)",
            setting=joint("A", "1,q*sigmoid(p)*exp(-log(exp(1)-2))"),
        ),
    ),
    ("is undefined", shown("p >= 0", "P(A=0 | A=0, A=1)", setting=BIASED, positive=True)),
    (WEAK, proof("P(A) < 1", ONE, by_identity("P(A=1)", "A=0"))),
    ("not the difference", proof("P(A) <= 1", ONE, by_identity("P(A=1)", "A=0", "A=1"))),
    ("two identities", proof("p*p >= 0", NUMBERS, by_identity("p**2", "", ""))),
    ("belongs to no cell", proof("p*p >= 0", NUMBERS, by_identity("-1", "A=0"))),
    # Positivity says nothing of an event that gives a variable two states.
    (WEAK, absurd("P(A=0, A=1)", setting=COINS, positive=True)),
    (WEAK, shown("P(A=0) > 1/2", "P(A=0, A=1)", setting=COINS, positive=True)),
    (WEAK, shown("P(A=0) > 1/2", "P(A=0 | A=1)", setting=COINS, positive=True)),
    ("proved", shown("p < 1", "P(A=0, A=0)", setting=BIASED, positive=True)),
    # Facts
    ("proved", shown("p >= q", "fact(0)", "p > q")),
    ("proved", shown("p >= q", "fact(0)", "q <= p")),
    ("proved", shown("p > r", "fact(0) + fact(1)", "p > q; q >= r")),
    ("proved", shown("p*r = q*r", "r * fact(0)", "p = q")),
    ("proved", shown("p*r >= q*r", "fact(0) * fact(1)", "p <= q; r < 0")),
    ("proved", shown("(p-q)**2 >= r", "(p-q)**2 + fact(0) * -1", "r = 0")),
    (WEAK, shown("p <= q", "fact(0)", "p > q")),
    (WEAK, shown("p > q", "fact(0)", "p >= q")),
    (WEAK, shown("p >= q", "fact(0)", "p != q")),
    (WEAK, shown("p > r", "fact(0) + fact(1)", "p >= q; q >= r")),
    (WEAK, shown("p != r", "fact(0) + fact(1)", "p != q; q != r")),
    (WEAK, shown("p != r", "fact(0) + fact(1)", "p > q; q < r")),
    (WEAK, shown("p*r >= q*r", "r * fact(0)", "p >= q")),
    ("no fact in use", shown("p >= q", "fact(0)", "A _|_ B", model("A", "B", p="", q=""))),
    ("no fact in use", shown("q >= 0", "fact(0)", "q*p/p >= 0")),
    (
        "no fact in use",
        shown("q = 0", "fact(0)", "q * P(A=1 | B=1) = 0", model(*COPIED["blocks"], q="")),
    ),
    ("no fact in use", shown("P(A=0) = 0", "fact(0, A=0)", "P(A=0) = 0", ONE)),
    ("proved", shown("P(A=1) >= 1/2", "fact(0, A=1)", "P(A) >= 1/2", ONE)),
    ("proved", shown("p >= 0", "fact(0)**1", "p >= 0")),
    ("proved", shown("exp(p) > 0", "fact(0)", "exp(p) >= 0")),
    ("no value there", shown("1 > 0", "fact(0)**0", "p >= 0")),
    ("no value there", shown("p >= 0", "abs(fact(0))", "p >= 0")),
    # Facts that cannot all hold
    ("vacuous", absurd("fact(0) + fact(1)", "p > q; q >= p")),
    ("vacuous", absurd("p**2 + 1 - fact(0)", "p*p = -1")),
    (WEAK, absurd("fact(0) + fact(1)", "p >= q; q >= p")),
    (WEAK, absurd("0")),
    ("not the difference", absurd("1")),
    ("not the difference", absurd("fact(0)", "p > 0")),
    # What an identity may hold
    ("has no value", shown("p >= 0", "P(A)")),
    ("has no value", shown("p >= 0", "A")),
    ("proved", shown("p*p + 3 > 2*p", "(p-1)**2 + sum(A, 1)")),
    ("not the difference", shown("p*p + 1 > 2*p", "(p-1)**2 + sum(A, 1)")),
    ("is undeclared", shown("p >= 0", "z")),
    ("unknown operation", shown("p >= 0", "cosh(p)")),
]
