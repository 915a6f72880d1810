"""Factorizations, I-maps, and maps that are minimal or perfect."""

from trust.networks import (
    APART,
    BIASED,
    CHAIN,
    COINS,
    COLLIDER,
    FORK,
    FULL,
    LINKED,
    PAIR,
    TRIPLETS,
    XOR,
    joint,
)
from trust.shorthand import (
    at,
    binomial,
    block,
    cell,
    changed,
    cite,
    claim,
    excess,
    filled,
    have,
    model,
    proof,
    split,
    step,
    sum_out,
    table,
    use,
    vacuity,
)

SPLIT = split("A")
TIED = [filled(1, table("AB", "2,1,1,2"))]
DEPENDENT = {
    "independence": claim("A _|_ B"),
    "witness": {"proof": [at("A=0, B=0")], "tables": TIED},
}
# A product on the four-cycle for each p > 0. At p = 0 it is still Markov, and is no product.
FRUSTRATED = joint("ABCD", "1,1,p,1,p,p,p,1,1,p,p,p,1,p,1,1")
LINE = "A _|_ C | B"


def written_out(fact=0):
    return step("write_out", fact=fact)


def write_out(text, known, *steps, setting=None):
    return proof(text, setting, written_out(), *steps, assuming=known)


def regroup(text, known):
    return write_out(text, known, "regroup")


def multiply(text, known, *uses, **keys):
    return proof(text, None, step("combine", uses=list(uses), **keys), assuming=known)


def moebius(text, known, *uses, positive=True, setting=None):
    """A use is an independence, given the variables that follow the cell, with a weight or not."""
    pairs = (each.partition(" * ") for each in uses)
    last = step("combine", uses=[use(x, weight=k or "1") for x, _, k in pairs], moebius=True)
    return proof(text, setting, last, assuming=known, positive=positive)


def potentials(text, setting, *entries, root=None, **keys):
    """An entry is its cell, and then the product, as in `"A=1: 10 00^-1"`."""
    pairs = (each.split(":") for each in entries)
    listed = [{"cell": cell(own), "product": binomial(product)} for own, product in pairs]
    last = step("potentials", entries=listed) | ({} if root is None else {"root": root})
    return proof(text, setting, last, **keys)


def unfold(text, known, *facts):
    return proof(text, None, step("unfold", facts=list(facts)), assuming=known)


def needing(refutation, *edges):
    return refutation | {"edges": list(map(list, edges))}


def tight(*witnesses, steps=()):
    return step(
        "map",
        proof=[*steps, step("unfold", facts=list(range(len(steps))))],
        witnesses=list(witnesses),
    )


def in_context(text, failure, *tables):
    return {
        "independence": claim(text),
        "witness": {"proof": [at(failure)], "tables": list(tables)},
    }


APART_PROOF = have("A _|_ B", SPLIT)
UNFOLD = step("unfold", facts=[0])
PRODUCT = "A=0: 00", "A=1: 10", "B=0:", "B=1: 01 00^-1"
COPIES = "A=0 B=0: 000", "A=1 B=1: 111"
ON_THE_CYCLE = [
    f"{x}={a} {y}={b}:" for x, y in ("AB", "BC", "CD", "AD") for a in "01" for b in "01"
]
ON_THE_CHAIN = [
    *(f"A={a} B={b}: {a}{b}0" for a in "01" for b in "01"),
    *(f"B={b} C=0:" for b in "01"),
    *(f"B={b} C=1: 0{b}1 0{b}0^-1" for b in "01"),
]


def on_the_cycle(**keys):
    uses = "A _|_ C | B, D", "B _|_ D | A", "B _|_ D | C", "B _|_ D * -1"
    return moebius("factorizes(AB BC CD AD)", "imap(AB BC CD AD)", *uses, **keys)


CASES = [
    *(
        (end, potentials("factorizes(A)", model("H", "HA", hidden="H"), "A=0: 0", "A=1: 1", **keys))
        for end, keys in [("proved", {"positive": True}), ("may vanish", {})]
    ),
    ("proved", potentials("factorizes(A)", joint("A", "1,2"), "A=0: 0", "A=1: 1")),
    ("needs one fact", proof("imap(A B)", PAIR, "unfold")),
    ("out of range", proof("imap(A B)", PAIR, UNFOLD)),
    ("proved", proof("imap(A B)", APART, APART_PROOF, UNFOLD)),
    ("takes the keys", proof("imap(A>B)", PAIR, step("unfold", fact=0))),
    ("proved", unfold("imap(A>B B>C)", "imap(AB BC)", 0)),
    ("needs one fact", unfold("imap(A>B B>C)", "imap(AB BC)")),
    ("needs one fact", unfold("imap(A>B B>C)", "imap(AB BC)", 0, 0)),
    ("does not give", unfold("imap(A>B C>B)", "imap(AB BC)", 0)),
    ("does not give", unfold("imap(A B C)", "A _|_ B; A _|_ C; B _|_ C", 0, 0, 1, 2, 1, 0)),
    ("does not give", unfold("imap(AB BC)", "A _|_ C | B=0", 0)),
    ("proved", unfold("imap(AB BC)", "A _|_ B, C", 0)),
    ("proved", unfold("imap(A B C)", "A _|_ B, C; B _|_ A, C; C _|_ A, B", 0, 2, 1, 1, 0, 0)),
    ("does not give", unfold("imap(A B C)", "A _|_ B, C; B _|_ A, C; C _|_ A, B", *[0, 1, 2] * 2)),
    ("proved", unfold("imap(A BC)", "A _|_ B, C", 0, 0, 0)),
    ("proved", unfold("imap(C AB)", "A, B _|_ C", 0, 0, 0)),
    ("proved", unfold("imap(C AB)", "A, B _|_ C; B _|_ C | A; A _|_ C | B", 0, 1, 2)),
    ("does not give", unfold("imap(C AB)", "A, B _|_ C; B _|_ C | A; A _|_ C | B", 0, 2, 1)),
    ("needs one fact", unfold("imap(C AB)", "A, B _|_ C", 0, 0)),
    ("proved", unfold("imap(A B)", "A _|_ C; A _|_ B; not A _|_ D", 1)),
    ("does not give", unfold("imap(A B)", "not A _|_ B", 0)),
    ("does not give", unfold("imap(AB BC)", "A _|_ C", 0)),
    ("does not give", unfold("imap(A B)", "A _|_ B | C", 0)),
    ("does not give", unfold("imap(AB BC)", "A _|_ B, C | D", 0)),
    ("does not give", unfold("imap(AB BC)", "A _|_ B, C | D=0", 0)),
    # regroup
    ("do not fit", proof("factorizes(A B)", PAIR, "regroup")),
    ("do not fit", proof("factorizes(A B)", FORK, "regroup")),
    ("do not fit", proof("factorizes(A>C B>C)", FULL, "regroup")),
    ("do not fit", proof("factorizes(A>C B>C)", model(block("ABC", "AC", "BC")), "regroup")),
    ("do not fit", proof("factorizes(AC BC)", COLLIDER, "regroup")),
    ("do not fit", proof("factorizes(AC BC)", model("A", "B", block("C", "AC", "BC")), "regroup")),
    ("do not fit", proof("factorizes(A D)", model("A", "AB", "BC", "CD"), "regroup")),
    ("proved", proof("factorizes(AD)", model("A", "AB", "BC", "CD"), "regroup")),
    ("proved", proof("factorizes(A B)", model(block("ABC", "AC", "B")), "regroup")),
    ("takes the keys", proof("factorizes(A>B)", PAIR, step("regroup", fact=0))),
    # One factorization from another
    ("proved", regroup("factorizes(AB BC)", "factorizes(A>B B>C)")),
    ("proved", regroup("factorizes(A>B B>C A>C)", "factorizes(A>B B>C)")),
    ("proved", regroup("factorizes(AB BC AC)", "factorizes(AB BC)")),
    ("do not fit", regroup("factorizes(AC BC)", "factorizes(A>C B>C)")),
    ("do not fit", regroup("factorizes(A>C B>C)", "factorizes(AC BC)")),
    ("do not fit", regroup("factorizes(A>B C)", "factorizes(A>B B>C)")),
    ("do not fit", regroup("factorizes(A C)", "factorizes(AB BC)")),
    ("no variable 'C'", regroup("factorizes(AB C)", "factorizes(AB)")),
    ("must be a factorization", regroup("factorizes(AB BC CD AD)", "imap(AB BC CD AD)")),
    # potentials
    ("proved", potentials("factorizes(AB BC)", TRIPLETS, *COPIES, "B=0 C=0:", "B=1 C=1:")),
    ("proved", potentials("factorizes(A B)", joint("AB", "2,0,0,0"), "A=0: 00", "B=0:")),
    ("proved", potentials("factorizes(A B)", joint("AB", "1,2,3,6"), *PRODUCT)),
    ("proved", potentials("factorizes(A B)", joint("AB", "1,2,3,6"), *PRODUCT, "A=1: 11 11^-1")),
    ("proved", potentials("factorizes(A B)", joint("AB", "1,2,3,6"), *PRODUCT, *PRODUCT, root=2)),
    ("proved", potentials("factorizes(A B)", APART, *PRODUCT, positive=True)),
    ("proved", potentials("factorizes(AB BC)", joint("ABC", "1,2,1,1,2,4,3,3"), *ON_THE_CHAIN)),
    ("proved", potentials("factorizes(A B)", COINS)),
    ("root is out of range", potentials("factorizes(A B)", LINKED, root=0)),
    ("for an undirected graph", potentials("factorizes(A>B)", COINS)),
    ("kind of claim", potentials("imap(AB)", LINKED)),
    ("a cell may vanish", potentials("factorizes(A B)", APART, *PRODUCT)),
    ("a cell may vanish", potentials("factorizes(A B)", joint("AB", "p,q,p*p,p*q"), *PRODUCT)),
    ("a cell may vanish", potentials("factorizes(A B)", joint("AB", "0,1,0,1"), *PRODUCT)),
    ("do not give", potentials("factorizes(AB BC CD AD)", FRUSTRATED, *ON_THE_CYCLE)),
    ("zeros are not", potentials("factorizes(A B)", joint("AB", "1,0,0,1"))),
    ("zeros are not", potentials("factorizes(A B)", joint("AB", "1,1,1,0"), *PRODUCT)),
    ("zeros are not", potentials("factorizes(A B)", joint("AB", "1,1,1,2"), "A=0:")),
    ("zeros are not", potentials("factorizes(AB BC)", XOR)),
    ("do not give", potentials("factorizes(A B)", LINKED, *PRODUCT)),
    ("do not give", potentials("factorizes(A B)", LINKED)),
    (
        "do not give",
        potentials("factorizes(AB BC)", joint("ABC", "1,2,1,1,2,4,3,5"), *ON_THE_CHAIN),
    ),
    ("no clique", potentials("factorizes(A B)", joint("AB", "1,0,0,1"), "A=0 B=0:", "A=1 B=1:")),
    ("no clique", potentials("factorizes(A)", COINS, "B=0:", "B=1:")),
    ("graph's nodes", potentials("factorizes(A B)", LINKED, "A=0: 0")),
    ("with a state '2'", potentials("factorizes(A B)", LINKED, "A=0: 02")),
    ("with a state '2'", potentials("factorizes(A B)", LINKED, "A=2:")),
    # The chain rule
    ("proved", multiply("factorizes(A>B B>C)", LINE, use(LINE))),
    (
        "proved",
        multiply(
            "factorizes(A B)", "A _|_ B", use("A _|_ B", weight="2"), use("B _|_ A", weight="-1")
        ),
    ),
    ("proved", multiply("factorizes(A>C B>C)", "A _|_ B", use("A _|_ B"))),
    ("do not multiply", multiply("factorizes(A>B B>C)", LINE)),
    ("do not multiply", multiply("factorizes(A>B C>B)", LINE, use(LINE))),
    ("for a DAG", multiply("factorizes(AB BC)", "")),
    ("does not give", multiply("factorizes(A B)", LINE, use("A _|_ B"))),
    ("contexts differ", multiply("factorizes(A B)", "A _|_ B | C=0", use("A _|_ B | C=0"))),
    # Where [S] is the logarithm of a probability, an information has no sign.
    (
        "cannot be added",
        multiply(
            "factorizes(A B)",
            "",
            informations=[{"left": ["A"], "right": ["A"], "given": [], "weight": "1"}],
        ),
    ),
    # Möbius inversion
    ("proved", moebius("factorizes(AB BC)", LINE, LINE)),
    ("proved", moebius("factorizes(A B)", "A _|_ B", "A _|_ B")),
    ("proved", on_the_cycle()),
    ("needs positivity", on_the_cycle(positive=False, setting=FRUSTRATED)),
    ("needs positivity", moebius("factorizes(AB BC)", LINE, LINE, positive=False)),
    ("undirected graph", moebius("factorizes(A>B C>B)", LINE, LINE)),
    ("not on cliques", moebius("factorizes(A B)", "")),
    ("not on cliques", moebius("factorizes(A BC)", LINE, LINE)),
    ("not on cliques", moebius("factorizes(AB BC)", LINE, f"{LINE} * 2")),
    ("leaves the graph", moebius("factorizes(AB BC)", LINE, "A _|_ C | D")),
    ("leaves the graph", moebius("factorizes(A B)", "A _|_ B, C", "A _|_ B, C")),
    # A cross-ratio is 1 only by an independence given all of the graph's other nodes, and no more.
    ("does not give", moebius("factorizes(AC BC)", "A _|_ B", "A _|_ B")),
    ("does not give", moebius("factorizes(A B)", "A _|_ B | C", "A _|_ B")),
    ("contexts differ", moebius("factorizes(AB BC)", LINE, "A _|_ C | B=0")),
    # write_out
    ("proved", write_out(LINE, "factorizes(A>B B>C)", SPLIT)),
    ("proved", write_out("A _|_ C | B=1", "factorizes(AB BC)", SPLIT)),
    (
        "proved",
        write_out("A _|_ B", "factorizes(A>C B>C)", step("sum_out", variables=["C"]), SPLIT),
    ),
    ("on both sides", write_out("A _|_ C", "factorizes(A>B B>C)", SPLIT)),
    ("on both sides", write_out("A _|_ C", "factorizes(AB BC)", SPLIT)),
    ("on both sides", write_out(LINE, "factorizes(A>B C>B)", SPLIT)),
    ("must be a factorization", write_out(LINE, "imap(AB BC)", SPLIT)),
    ("its own states", write_out(LINE, "factorizes(AB BC)", "polynomial")),
    ("must be a factorization", write_out(LINE, "not factorizes(AB BC)", SPLIT)),
    ("must be a factorization", write_out(LINE, "A _|_ B", SPLIT)),
    # Each variable is written out with one nameless state, which no rule may count.
    ("its own states", write_out("A _|_ B", "factorizes(AB)", step("fix", variables=["A"]))),
    ("its own states", write_out("A _|_ B", "factorizes(A>B)", step("determine", variable="A"))),
    ("its own states", write_out("P(A) = 1", "factorizes(A>B)", "polynomial", setting=PAIR)),
    ("its own states", write_out("A _|_ B | C=0", "factorizes(A>C B>C)", sum_out("C"), SPLIT)),
    (
        "its own states",
        changed(
            write_out("A _|_ B | C=0", "factorizes(A>C B>C)", sum_out("C"), SPLIT),
            "statement claim context C",
            "",
        ),
    ),
    ("out of range", write_out("A _|_ B", "factorizes(AB)", cite(0))),
    ("own states", write_out("p = 0", "factorizes(A)", "polynomial", setting=BIASED)),
    ("on both sides", write_out("A _|_ B", "factorizes(AB)", SPLIT, setting=PAIR)),
    ("no variable 'C'", write_out("A _|_ B | C=0", "factorizes(A B)", SPLIT)),
    ("in the claim", write_out("A _|_ B", "factorizes(AC BC)", sum_out("C"), SPLIT)),
    ("no variable 'C'", write_out("A _|_ C", "factorizes(A B)", SPLIT)),
    # Maps
    ("proved", proof("minimal_imap(A>B)", PAIR, tight(needing(DEPENDENT, "AB")))),
    ("proved", proof("minimal_imap(AB)", PAIR, tight(needing(DEPENDENT, "AB")))),
    ("not shown to be needed", proof("minimal_imap(A>B)", PAIR, tight(DEPENDENT))),
    ("proved", proof("perfect_map(AB)", PAIR, tight(DEPENDENT))),
    ("proved", proof("perfect_map(A B)", APART, tight(steps=[APART_PROOF]))),
    ("needs one fact", proof("perfect_map(A B)", PAIR, tight())),
    (
        "its own rule",
        proof("perfect_map(AB)", COINS, step("cases", fact=0, proofs=[]), assuming="false"),
    ),
    ("its own rule", vacuity("assumptions", "perfect_map(AB)", COINS, cite(0), assuming="false")),
    ("kind of claim", proof("imap(AB)", PAIR, tight())),
    ("not shown to be needed", proof("minimal_imap(A>B)", APART, tight())),
    ("dependence is not shown", proof("perfect_map(AB)", APART, tight())),
    (
        "not shown to differ",
        proof("perfect_map(AB)", COINS, tight(in_context("A _|_ B", "A=0, B=0"))),
    ),
    (
        "that the edge is needed",
        proof("minimal_imap(A>B A>C B>C)", CHAIN, tight(needing(DEPENDENT, "AB", "AC", "BC"))),
    ),
    (
        "dependence is not shown",
        proof("perfect_map(AB)", XOR, tight(in_context("A _|_ B | C=0", "A=0, B=0"))),
    ),
    (
        "dependence is not shown",
        proof("perfect_map(AB)", XOR, tight(in_context("A _|_ B | C", "A=0, B=0, C=0"))),
    ),
    (
        "that the edge is needed",
        proof(
            "minimal_imap(AB)", XOR, tight(needing(in_context("A _|_ B | C=0", "A=0, B=0"), "AB"))
        ),
    ),
    ("kind of claim", proof("A _|_ B", APART, tight())),
    ("is unproved", proof("minimal_imap(A>B)", PAIR, tight(DEPENDENT), assuming="A _|_ B")),
    ("not shown to be needed", proof("minimal_imap(AB)", APART, tight())),
    ("no variable 'C'", proof("minimal_imap(A>B)", PAIR, tight(in_context("A _|_ C", "A=0, C=0")))),
    # What a map leaves out
    ("refuted", excess("minimal_imap(A>B)", APART, "imap(A B)", APART_PROOF, UNFOLD)),
    ("refuted", excess("minimal_imap(AB)", APART, "imap(A B)", APART_PROOF, UNFOLD)),
    (
        "refuted",
        excess("minimal_imap(AB AC BC)", CHAIN, "imap(AB BC)", have(LINE, SPLIT), UNFOLD),
    ),
    ("refuted", excess("perfect_map(A>B)", APART, "A _|_ B", SPLIT)),
    ("needs one fact", excess("minimal_imap(A>B)", PAIR, "imap(A B)", "unfold")),
    ("on both sides", excess("perfect_map(A>B)", PAIR, "A _|_ B", SPLIT)),
    ("leaves out", excess("minimal_imap(A B)", APART, "imap(A B)", APART_PROOF, UNFOLD)),
    ("leaves out", excess("minimal_imap(A>B)", PAIR, "imap(B>A)", "unfold")),
    ("leaves out", excess("minimal_imap(A>B)", PAIR, "imap(A)", "unfold")),
    ("leaves out", excess("perfect_map(A B)", APART, "A _|_ B", SPLIT)),
    ("leaves out", excess("perfect_map(A>B)", model("A", "AB", "C"), "A _|_ C", split("AB"))),
    ("only a map", excess("perfect_map(A>B A>C B>C)", FULL, "A _|_ B | C=0", "polynomial")),
    ("only a map", excess("minimal_imap(A>B)", APART, "A _|_ B", SPLIT)),
    ("only a map", excess("minimal_imap(A>B)", APART, "factorizes(A B)", "regroup")),
    ("only a map", excess("perfect_map(A>B)", APART, "imap(A B)", APART_PROOF, UNFOLD)),
    ("only a map", excess("imap(A>B)", APART, "imap(A B)", APART_PROOF, UNFOLD)),
    ("only a map", excess("A _|_ B", APART, "A _|_ B", SPLIT)),
]
