"""The Positivstellensatz, in the cells of a joint, in moments, or in a model's entries."""

from trust.networks import APART, COINS, FAIR, PAIR
from trust.shorthand import absurd, block, gaussian, model, normal, proof, witness

BELL = gaussian(normal("A", "1"), normal("B", "1", "A", "p"))
TWINS = gaussian(normal("A", "1"), normal("B", "0", "A", "1", definite=False))
FLAT = gaussian(normal("A", "p", definite=False, mean="1"), p="nonnegative")
HIDDEN = model("H", "HA", hidden="H")
MAY_BE_0, RANGES, OTHER = "may be 0", "ranges, or may be undefined", "not the difference"
CHAIN_RULE = "I('A', 'BC') = I('A', 'B') + I('A', 'C', 'B')"
WIDE = f"0 * Pr(either({', '.join(f'{i}>p' for i in range(10))}))"
MANY = " + ".join(f"P({v}=0)" for v in "ABCDEFGHIJ")


def denied(claim, term=None, setting=None, over="any", assuming="", **keys):
    """The denial of the claim is the last fact. Alone, that is the identity."""
    n = assuming.count(";") + bool(assuming)
    step = absurd(term or f"fact({n})", *range(n + 1), over=over)
    return proof(claim, setting, "suppose", step, assuming=assuming, **keys)


CASES = [
    ("proved", denied("P(A=0) + P(A=1) >= P(A=0)", "fact(0) - P(A=1)")),
    ("proved", denied("P(A=0) + P(A=1) = 1", setting=APART, over="states")),
    ("proved", denied("P(A=0) > 0", "P(A=0) - fact(0)", positive=True)),
    ("proved", denied("p*p + q*q >= 2*p*q", "(p - q)**2 - fact(0)")),
    ("proved", denied("P(A=0 | B=0) = P(A=0, B=0) / P(B=0)")),
    ("proved", denied("P(A=0 | B=0) = 7", assuming="P(B=0) = 0")),
    ("proved", denied("sum(A, P(A | B=0)) = 7", assuming="P(B=0) = 0")),
    ("proved", denied("Pr(either('A=0', 'B=0')) = P(A=0) + P(B=0) - P(A=0, B=0)")),
    ("proved", denied(CHAIN_RULE)),
    ("proved", denied("I('A', 'B') <= I('A', 'A')", "fact(0) + I('A', 'A', 'B')")),
    ("proved", denied("I('A', 'B', '', 'C=0') >= 0", "I('A', 'B', '', 'C=0') - fact(0)")),
    ("proved", denied("E(A) < 2", "1 - fact(0) + fact(1)", assuming="E(A) <= 1")),
    (
        "proved",
        denied(
            "sum(A, 1/P(A)) > 0",
            "1 + fact(0) - fact(1)",
            assuming="sum(A, 1/P(A)) > 1",
            positive=True,
        ),
    ),
    (
        "proved",
        denied(
            "KL(P(A), P(A | B=0)) > 0",
            "1 + fact(0) - fact(1)",
            assuming="KL(P(A), P(A | B=0)) > 1",
            positive=True,
        ),
    ),
    ("proved", denied("Var(A + B) = Var(A) + Var(B) + 2*Cov(A, B)", setting=BELL, over="states")),
    ("proved", denied("Cov(A, B) = p", setting=BELL, over="entries")),
    ("proved", denied("do(P(B=0), 'A=1') = P(B=0 | A=1)", setting=PAIR, over="entries")),
    ("own states", denied("P(A=0) + P(A=1) = 1", over="states")),
    ("too many cells", denied(f"{MANY} >= 0")),
    ("no value", denied("P(A=0) >= 0", "fact(0) + P(A)")),
    ("no value", denied("P(A=0) >= 0", "fact(0) + sum(A, P(A, B))")),
    ("no value", denied("P(A=0) >= 0", "fact(0) + P(A_)")),
    ("no value", denied("P(A=0) >= 0", "fact(0) + do(P(B=0), 'A')", PAIR, "entries")),
    (
        "name of a moment",
        denied("Var(A) >= 0", setting=BELL | {"symbols": {"p": [], "Var(A)": []}}, over="states"),
    ),
    ("unknown variable", denied("Var(A) >= 0", "sum(A, 1)", BELL, "entries")),
    ("no tables", denied("1 = 1", "entry(0, 0)", BELL, "states")),
    ("proved", denied("Pr(A>B) >= 0", "Pr(A>B) - fact(0)")),
    ("too much", proof("1 = 0", None, absurd(f"add({', '.join([WIDE] * 300)})"))),
]
FORGERIES = [
    # The states that are not named may hold anything, or be none.
    (OTHER, denied("P(A=0) + P(A=1) = 1")),
    (OTHER, denied("P(A=0) + P(A=1) < 1", positive=True)),
    (MAY_BE_0, denied("P(A=0) + P(A=1) < 1", "fact(0) + 1 - P(A=0) - P(A=1)", positive=True)),
    ("own states", denied("P(A=0) + P(A=1) = 1", setting=APART, over="states", any_states=True)),
    (
        "names a state",
        denied("P(A=0) < 1", "fact(0) + P(A=1) + (1 - P(A=0) - P(A=1))", positive=True),
    ),
    (OTHER, denied("sum(A, 1) = 2", assuming="P(A=0) >= 0")),
    (MAY_BE_0, denied("P(A=0) > 0", "P(A=0) - fact(0)")),
    (MAY_BE_0, denied("I('A', 'B') > 0", "I('A', 'B') - fact(0)", positive=True)),
    (MAY_BE_0, denied("p*p > 0", "p**2 - fact(0)")),
    (MAY_BE_0, denied("P(A=0) = 1", "P(A=0, A=1)", assuming="P(A=1) >= 0", positive=True)),
    (OTHER, denied("I('A', 'B', '', 'C=0') = I('A', 'B', '', 'C=1')")),
    ("no variable 'H'", denied("P(A=0) = 1", "P(H=0)", HIDDEN, "states", positive=True)),
    # A fact that has no value says nothing.
    (RANGES, denied("P(B=0) > 0", "fact(0) + 1", assuming="P(B=0 | B=0) = 0")),
    (RANGES, denied("p != 0", "fact(0) + 1", assuming="p/p = 0")),
    (RANGES, denied("P(A=0) = 1", "fact(0)", assuming="1/0 > 0")),
    (
        RANGES,
        denied(
            "P(A=0) = 1", "fact(0) + fact(1)", assuming="sum(A, 1/P(A)) < 0; sum(A, 1/P(A)) > 0"
        ),
    ),
    (
        RANGES,
        denied(
            "P(A=0) = 1",
            "fact(0) + fact(1)",
            assuming="sum(A, log(A)) < 0; sum(A, log(A)) > 0",
            positive=True,
        ),
    ),
    (RANGES, denied("P(A=0) = 1", "fact(0)", assuming="P(A) >= 0")),
    (RANGES, denied("P(A=0) = 1", "fact(0)", assuming="A _|_ B")),
    # A zero factor gives a value to what the algebra cancels, or finds undefined.
    (RANGES, denied("p * (1/p) = 1")),
    (RANGES, denied("1 / (p * (1/p) - 1) = 5")),
    (RANGES, denied("(p * (1/p)) * (1/0) = 5")),
    (OTHER, denied("P(B=0) * sum(A, P(A | B=0)) = 1", assuming="P(B=0) = 0")),
    (OTHER, denied("E(1/A, no('A=0')) = 17", setting=model(FAIR), over="entries")),
    (OTHER, denied("Pr(1/A>0, no('A=0')) = 5", setting=model(FAIR), over="entries")),
    (OTHER, denied("E(A, both(1/A>0, no('A=0'))) = 5", None, model(FAIR), "entries")),
    ("CertificateError", denied("Pr(either('B=1', 1/A>0), no('A=0')) = 5", None, COINS, "entries")),
    # An intervention is no function of the joint, and leaves it with zeros.
    ("joint alone", denied("do(P(A=0), 'B=0') = P(A=0 | B=0)", setting=PAIR, over="states")),
    ("tell of interventions", denied("P(A=0) = 1", "do(P(A=0), 'A=1')", PAIR, positive=True)),
    (
        MAY_BE_0,
        denied("P(A=0) = 1", "do(P(A=0), 'A=1')", PAIR, "entries", "P(A=1) > 0", positive=True),
    ),
    (
        "has no CPD",
        denied("P(A=0) = 1", "do(do(P(B=1), 'B=1'), 'A=1')", model(block("AB", "AB")), "entries"),
    ),
    # Normal variables have no cells, and may have no variance.
    ("needs discrete", denied("Var(A) = 0", setting=BELL)),
    (MAY_BE_0, denied("Var(A) > 0", "p - fact(0)", FLAT, "entries")),
    (OTHER, denied("Cov(A, B) = 0", setting=BELL, over="states")),
    ("value cannot be given", denied("Var(A, 'B=0') > 0", setting=TWINS, over="states")),
    (OTHER, witness("P(A=0) = 1/2", COINS, ["suppose", absurd("fact(0) + 1", over="entries")])),
]
