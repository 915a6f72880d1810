"""Moves on the list of factors, and the rules that finish an independence."""

from trust.networks import (
    APART,
    CHAIN,
    COLLIDER,
    COPY,
    FAIR,
    FORK,
    FULL,
    LINKED,
    NOISY,
    PAIR,
    TRIPLETS,
    TWINS,
    joint,
)
from trust.shorthand import (
    block,
    by_identity,
    cite,
    cpd,
    have,
    listed,
    model,
    polynomial,
    proof,
    split,
    step,
    sum_out,
    table,
)


def constant(variables):
    return step("fix", variables=list(variables))


def drop(variable, of, *factors):
    return step("drop", of=of, factors=list(factors or [0]), variable=variable)


def determine(variable):
    return step("determine", variable=variable)


def forced(variable, of, factor=0):
    return step("fix", variables=list(variable), of=of, factor=factor)


def cases(variable, *proofs):
    return step("each_state", variable=variable, proofs=list(map(listed, proofs)))


def expand(side=None, **keys):
    return polynomial(side=side and list(side), **keys)


def from_facts(term, given="", **keys):
    """Each difference of A and B is a rational multiple of the term."""
    return by_identity(term, *(f"A={a} B={b} {given}" for a in "01" for b in "01"), **keys)


def tilted(term, assuming, **keys):
    return proof("A _|_ B", TILTED, from_facts(term, **keys), assuming=assuming)


def on(*blocks, **keys):
    return model(FAIR, *blocks, **keys)


STILL = model("C", "CA", "CB", states={"C": [0]})
# B listens to A only if C is 1.
SWITCH = on("C", cpd("CAB", "1,2,1,2,2,1,1,2"))
# The factor on B, C and A is flat where B is 0. The sum over B and C is not.
LEAKY = on(block("BC", table("BCA", "1,1,1,1,1,5,1,5")), cpd("D", "1,1"))
THIRD = model(block("A"), block("B", table("AB", "1,2,1,2,2,1", A=3)), states={"A": [0, 1, 2]})
NEVER = model(cpd("C", "1,0"), "A", "AB")
RARE = model(cpd("C", "1,p"), "A", "AB")
TILTED = joint("AB", "1,1,1,1+p*q")
# The hidden H copies C. With H at 0 the hidden K can be dropped, which leaves q in a factor on
# visible variables. Yet q may be 0 in a positive distribution: it stands where C is 1.
MASKED = model(
    block("C"),
    cpd("CH", "1,0,0,1"),
    block("KD", table("KDC", "1,1,1,q,1,1,1,1"), table("KDCH", "1,1,1,1,1,1,0,1,1,1,1,1,1,1,0,1")),
    block("AB", table("HAB", "1,1,1,1+r,1,1,1,1")),
    hidden="HK",
)


def by_hidden_cases(assuming, term):
    """Where H is 0 the term is the difference at C = 0. At C = 1 there is none."""
    first = [drop("K", "K", 0, 1), from_facts(f"{term} / (4+r)**2", "C=0")]
    steps = determine("H"), cases("H", first, [expand()])
    return proof("A _|_ B | C", MASKED, *steps, assuming=assuming, positive=True)


def still_positive(hidden, *steps):
    blocks = block("H"), block("K"), cpd("KE", "1,q,1,q"), block("AB", table("AB", "1,1,1,1+r"))
    setting = model(*blocks, hidden=hidden, states={"H": [0]})
    last = from_facts("(1+q)**2 * fact(0) / q")
    return proof("A _|_ B", setting, *steps, last, assuming="q*r = 0", positive=True)


# D listens to C only if B, which copies A, is 0.
GATED = on(COPY, "C", cpd("BCD", "2,1,1,2,1,2,1,2"))
# Where C is 0 the first factor undoes the second.
UNDONE = on("C", block("B", table("CAB", "1,2,2,1,1,1,1,1"), table("AB", "2,1,1,2")))
LONE = on(block("C"), cpd("CAB", "2,1,1,2", C=1), states={"C": [0]})
# The product is flat, and would not be if the factors were cut at different states of A.
SLICED = on(
    "D",
    block(
        "B",
        {"scope": ["A", "D", "B"], "rows": [[0, 0, 0, "2"]], "default": "1"},
        table("ADB", "1/2,1,1,1,1,1,1,1"),
    ),
)
# The two powers are known to agree only if z is positive.
POWERS = on(
    block("B", table("AB", "z,1,z,1"), table("AB", "z**q*z**q,1,z**(2*q),1")), z="nonnegative"
)
HALVES = joint("AB", "1,exp(p/2),exp(p/2),exp(p)")

CASES = [
    ("proved", proof("A _|_ B", STILL, constant("C"), split("A"))),
    ("only one state", proof("A _|_ B", FORK, constant("C"), split("A"))),
    ("only one state", proof("A _|_ B", STILL, constant("CA"), split("A"))),
    ("only one state", proof("A _|_ B", FORK, constant("D"), split("A"))),
    ("proved", proof("A _|_ B", COLLIDER, sum_out("C"), split("A"))),
    ("in the claim", proof("A _|_ B", PAIR, sum_out("B"), split("A"))),
    ("in the claim", proof("A _|_ B | C", COLLIDER, sum_out("C"), split("A"))),
    ("in the claim", proof("A _|_ B | C=0", COLLIDER, sum_out("C"), split("A"))),
    ("in the claim", proof("factorizes(A B)", PAIR, sum_out("B"), "regroup")),
    ("in the claim", proof("A _|_ B", model("A", block("CB", "ACB")), sum_out("C"), split("A"))),
    ("in another factor", proof("A _|_ C", CHAIN, sum_out("B"), split("A"))),
    ("in another factor", proof("A _|_ B", STILL, sum_out("C"), split("A"))),
    ("proved", proof("A _|_ B", model("A", "B", "ABC", "CD"), sum_out("DC"), split("A"))),
    (
        "in another factor",
        proof("A _|_ C", model("A", "AB", "BC", "BD"), sum_out("DB"), split("A")),
    ),
    (
        "summed out twice",
        proof("A _|_ C", model("A", "AB", "BC", block("DE", "BDE")), sum_out("DEB"), split("A")),
    ),
    (
        "proved",
        proof(
            "A _|_ B | C",
            model("A", "B", "ABC", "CD", states={"C": [0]}),
            constant("C"),
            sum_out("C"),
            split("A"),
        ),
    ),
    ("no block of 'D'", proof("A _|_ B", COLLIDER, sum_out("D"))),
    ("no block of 'C'", proof("A _|_ B", COLLIDER, sum_out("C"), sum_out("C"))),
    ("kind of claim", proof("imap(A B)", COLLIDER, sum_out("C"))),
    # drop
    ("proved", proof("A _|_ B | C=0", SWITCH, drop("A", "B"), split("A"))),
    ("depends on 'A'", proof("A _|_ B | C=1", SWITCH, drop("A", "B"), split("A"))),
    ("depends on 'A'", proof("A _|_ B | C", SWITCH, drop("A", "B"), split("A"))),
    ("depends on 'A'", proof("A _|_ B", TWINS, drop("A", "B"), split("A"))),
    ("depends on 'A'", proof("A _|_ B", THIRD, drop("A", "B"), split("A"))),
    ("depends on 'A'", proof("A _|_ B", on(cpd("AB", "1,0,1,1")), drop("A", "B"), split("A"))),
    ("depends on 'A'", proof("A _|_ B", on(cpd("AB", "1,1,1,0")), drop("A", "B"), split("A"))),
    ("depends on 'A'", proof("A _|_ D | B=0", LEAKY, drop("A", "B"), split("A"))),
    (
        "depends on 'A'",
        proof("A _|_ C | B=0", on("C", cpd("ACB", "1,1,1,1,1,1,1,5")), drop("A", "B"), split("A")),
    ),
    (
        "proved",
        proof("A _|_ C | B=0", joint("ABC", "1,2,1,1,1,2,1,5"), drop("A", "B"), split("A")),
    ),
    ("already fixed", proof("A _|_ B | C=1", SWITCH, drop("C", "B"), drop("A", "B"), split("A"))),
    (
        "already fixed",
        proof("A _|_ B | C=1", SWITCH, drop("C", "B"), "polynomial"),
    ),
    ("a table that holds it", proof("A _|_ B", LINKED, drop("D", "B"))),
    ("a table that holds it", proof("A _|_ B", LINKED, drop("B", "A"))),
    (
        "a table that holds it",
        proof("A _|_ B", model("A", "AB", states={"A": [0]}), drop("A", "B")),
    ),
    ("kind of claim", proof("imap(A B)", on(cpd("AB", "1,2,1,2")), drop("A", "B"), "unfold")),
    ("proved", proof("factorizes(A B)", on(cpd("AB", "1,2,1,2")), drop("A", "B"), "regroup")),
    (
        "proved",
        proof(
            "A _|_ B",
            on(block("B", table("AB", "1,2,2,1"), table("BA", "2,1,1,2"))),
            drop("A", "B", 0, 1),
            split("A"),
        ),
    ),
    # determine
    ("proved", proof("B _|_ C | A", TRIPLETS, determine("B"))),
    ("proved", proof("C _|_ B | A", TRIPLETS, determine("B"))),
    ("proved", proof("B _|_ C | A=1", TRIPLETS, determine("B"))),
    ("is not given", proof("B _|_ C", TRIPLETS, determine("B"))),
    ("not deterministic", proof("B _|_ C | A", on(NOISY, "BC"), determine("B"))),
    (
        "not deterministic",
        proof("B _|_ C | A", on(cpd("AB", "1,0,1,1"), "BC"), determine("B")),
    ),
    ("a CPD of its own", proof("B _|_ C", joint("BC", "1,0,0,1"), determine("B"))),
    (
        "a CPD of its own",
        proof("C _|_ D | A, B=0", on(COPY, "C", "CD"), determine("B"), "polynomial"),
    ),
    # forced
    ("proved", proof("B _|_ C | A=1", TRIPLETS, forced("B", "B"))),
    ("proved", proof("A _|_ C | B=1", TRIPLETS, forced("A", "B"))),
    ("only one state", proof("B _|_ C", TRIPLETS, forced("B", "B"))),
    ("stops before", proof("B _|_ C | A=1", TRIPLETS, forced("A", "B"))),
    ("only one state", proof("B _|_ C", TRIPLETS, forced("C", "B"))),
    # cases
    ("proved", proof("A _|_ B | C", FORK, cases("C", [split("A")], [split("A")]))),
    ("a given variable", proof("A _|_ B", FORK, cases("C", [split("A")], [split("A")]))),
    ("its own proof", proof("A _|_ B | C", SWITCH, cases("C", [expand()]))),
    ("differ as polynomials", proof("A _|_ B | C", SWITCH, cases("C", [expand()], [expand()]))),
    # split
    ("do not part", proof("A _|_ B", PAIR, split("AB"))),
    ("do not part", proof("A _|_ B", PAIR, split(""))),
    ("on both sides", proof("A _|_ B", PAIR, split("A"))),
    ("on both sides", proof("A _|_ C | B=0", model("A", "C", block("B", "AB", "CB")), split("A"))),
    ("is observed", proof("A _|_ C | B", CHAIN, split("AB"))),
    ("on both sides", proof("A _|_ B", PAIR, split("AD"))),
    # expand
    ("differ as polynomials", proof("A _|_ B", TWINS, "polynomial")),
    ("differ as polynomials", proof("A _|_ B | C", FULL, "polynomial")),
    ("differ as polynomials", proof("A _|_ B", joint("AB", "0,1,1,1"), "polynomial")),
    ("must hold X and Y", proof("A _|_ B", model("A", "AB", "C"), expand("C"))),
    ("must hold X and Y", proof("A _|_ B", APART, expand("A"))),
    ("on both sides", proof("A _|_ B", model("D", "DA", "DC", "CB"), expand("AB"))),
    (
        "on both sides",
        proof(
            "A _|_ B",
            model(
                block(
                    "ABCD", table("AC", "1,0,0,1"), table("BD", "1,0,0,1"), table("CD", "2,1,1,2")
                )
            ),
            expand("AB"),
        ),
    ),
    ("proved", proof("A _|_ B | C", model("D", "DC", "CA", "CB"), expand("AB"))),
    ("proved", tilted("q * fact(0)", "p = 0")),
    ("proved", tilted("fact(0) / fact(1)", "p*p*q = 0; p != 0")),
    ("not shown to satisfy", tilted("q * fact(0)", "p >= 0")),
    ("not the difference", tilted("q * fact(0)", "p*(p-1) = 0")),
    ("divisor of the identity", tilted("q * fact(0) / (p-1)", "p*(p-1) = 0")),
    ("divisor of the identity", tilted("q * fact(0) / fact(1)", "p*(p-1) = 0; p-1 >= 0")),
    ("no fact in use", tilted("q * (p-1) * fact(0)", "p/(p-1) = 0")),
    ("no fact in use", tilted("q * fact(0)", "p = 0", using=[])),
    (
        "differ as",
        proof("A _|_ B", TILTED, by_identity("q * fact(0)", "A=0 B=0"), assuming="p = 0"),
    ),
    ("used in algebra", proof("A _|_ B", PAIR, expand(using=[0]), assuming="not A _|_ B")),
    ("root is out of range", proof("A _|_ B", APART, expand(root=0))),
    ("root is out of range", proof("A _|_ B", APART, expand(root=10_001))),
    ("proved", proof("A _|_ B", APART, expand(root=10_000))),
    ("proved", by_hidden_cases("r = 0", "fact(0)")),
    ("divisor of the identity", by_hidden_cases("q*r = 0", "fact(0) / q")),
    # More on drop and expand
    ("already fixed", proof("A _|_ B | C=1", UNDONE, drop("C", "B"), "polynomial")),
    ("differ as", proof("A _|_ B", LONE, drop("C", "B"), "polynomial")),
    ("proved", proof("D _|_ B", SLICED, drop("A", "B", 0, 1), "polynomial")),
    ("depends on", proof("A _|_ B", POWERS, drop("A", "B", 0, 1), split("A"))),
    ("proved", still_positive("HK", drop("K", "E"))),
    ("proved", still_positive("H", constant("H"), drop("K", "E"))),
    ("differ as", proof("A _|_ B", model("A", "AB", "C"), expand("AB"))),
    ("differ as", proof("A _|_ B", HALVES, "polynomial")),
    ("proved", proof("A _|_ B", HALVES, expand(root=2))),
    ("proved", proof("B _|_ C | A", model(FAIR, cpd("AC", "1,0,0,1"), "CB"), determine("C"))),
    ("no block of 'A'", proof("B _|_ C", None, sum_out("A"))),
    ("follows the end", proof("B _|_ C | A", TRIPLETS, determine("B"), "polynomial")),
    # A variable that is fixed or determined joins the condition, and the rest is still to prove.
    ("on both sides", proof("B, C _|_ D | A", on(COPY, "C", "CD"), determine("B"), split("C"))),
    ("on both sides", proof("B, C _|_ D | A=0", on(COPY, "C", "CD"), forced("B", "B"), split("C"))),
    ("proved", proof("C _|_ D | A", on(COPY, "BC", "BD"), determine("B"), split("C"))),
    ("proved", proof("C _|_ D | A=1", GATED, forced("B", "B"), drop("C", "D"), split("C"))),
    ("depends on", proof("C _|_ D | A=0", GATED, forced("B", "B"), drop("C", "D"), split("C"))),
    ("only one state", proof("B _|_ C | A=1", on(NOISY, "BC"), forced("B", "B"))),
    ("only one state", proof("B _|_ C | A=1", on(cpd("AB", "1,0,p,1"), "BC"), forced("B", "B"))),
    ("only one state", proof("B _|_ C | A=1", on(COPY, "C", "CD"), forced("BD", "B"))),
    (
        "only one state",
        proof("B _|_ C | A=1", model(block("AB", table("AB", "1,1,0,0")), "BC"), forced("B", "B")),
    ),
    ("out of range", proof("B _|_ C | A=1", TRIPLETS, forced("B", "B", 1))),
    ("proved", proof("B _|_ C | A=1", TRIPLETS, step("fix", variables=["B"], of="B"))),
    ("kind of claim", proof("imap(A B)", STILL, constant("C"))),
    ("kind of claim", proof("not A _|_ B | C", FORK, cases("C", [split("A")], [split("A")]))),
    ("its own proof", proof("A _|_ B | C", FORK, cases("C", *[[split("A")]] * 3))),
    # A lemma is about the whole model, whatever has been done to the blocks.
    (
        "on both sides",
        proof("A _|_ B", COLLIDER, sum_out("C"), have("A _|_ C", split("A")), split("A")),
    ),
    (
        "on both sides",
        proof("A _|_ B | C=0", SWITCH, drop("A", "B"), have("A _|_ B | C", split("A")), cite(0)),
    ),
    ("proved", proof("A _|_ B", COLLIDER, sum_out("C"), have("1 = 1", "polynomial"), split("A"))),
]
