"""A fact is read at one of its cells, and one that fails does so at some cell."""

from trust.networks import APART, LINKED, PAIR
from trust.shorthand import (
    absurd,
    cases,
    cite,
    contradiction,
    gaussian,
    have,
    instantiate,
    model,
    normal,
    proof,
    step,
)

THREE = model("A", states={"A": [0, 1, 2]})
WIDE = model("A", "AB", states={"A": [0, 1, 2]})
BELL = gaussian(normal("A", "1"), normal("B", "1", "A", "p"), normal("C", "1", "A", "q"))
FIXED = gaussian(normal("C", "0", definite=False, mean="1"), *BELL["blocks"][:2])
ONE_CELL, OTHER_CELL = (f"P(A={a}, B=1) = P(A={a}) * P(B=1)" for a in "12")
AT_MOST = "P(A) <= P(A=0) + P(A=1)"
TWO_CELLS = "; ".join(AT_MOST.replace("(A)", f"(A={a})") for a in "01")
NO_INFORMATION = step("definition", fact=0)


def read(claim, fact, cell, setting=None, **keys):
    return proof(claim, setting, instantiate(0, cell), cite(1), assuming=fact, **keys)


def each_cell(claim, facts, cited, setting=None, **keys):
    """Wherever the claim fails, one of the facts says that it does not."""
    n = facts.count(";") + 1
    ends = (contradiction(n + 1, cite(i)) for i in cited)
    return proof(claim, setting, "suppose", cases(n, *ends), assuming=facts, **keys)


def by_cells(claim, count, setting=None, **keys):
    end = contradiction(1, "inequality")
    return proof(claim, setting, "suppose", cases(0, *[end] * count), **keys)


CASES = [
    ("proved", read("P(A=0) = 1/2", "P(A) = 1/2", "A=0")),
    ("proved", read("P(A=0) <= P(A=1)", "P(A) <= P(A_)", "A=0 A_=1")),
    ("proved", read("sum(A, P(A, B=1)) = 1", "sum(A, P(A, B)) = B", "B=1", PAIR)),
    ("proved", read("E(A*B, 'B=1') = 1", "E(A*B, 'B') = B", "B=1")),
    ("proved", read("E(E(A, 'B'), 'B=1') = 1", "E(E(A, 'B'), 'B') = 1", "B=1")),
    ("proved", read("Pr(B>0, 'A=0') = Pr(B>1)", "Pr(B>0, 'A') = Pr(B>B_)", "A=0 B_=1", PAIR)),
    ("proved", read("I('A', 'B', '', 'C=0') = 0", "I('A', 'B', '', 'C') = 0", "C=0")),
    ("proved", read("KL(P(A | B=0), P(A)) = 0", "KL(P(A | B), P(A)) = 0", "B=0")),
    ("proved", read("do(P(B=1), 'A=0') = 1/2", "do(P(B), 'A') = 1/2", "A=0 B=1", PAIR)),
    ("proved", read(ONE_CELL, "A _|_ B", "A=1 B=1")),
    ("proved", read("Cov(B, C, 'A=0') = 0", "B _|_ C | A", "B=0 C=0", BELL)),
    ("must hold the variables", read("P(A=0, B) = 1/4", "P(A, B) = 1/4", "A=0")),
    ("one variable from each", read("Cov(A, B) = 0", "A _|_ B", "A=0", BELL)),
    ("has cells", read("P(A=0) = 1/2", "not P(A) = 1/2", "A=0")),
    ("proved", by_cells("P(A) >= 0", 1)),
    ("proved", by_cells("P(A, B=0) + P(A_) >= 0", 2)),
    ("proved", by_cells("P(A) >= 0", 3, THREE)),
    ("proved", each_cell(AT_MOST, TWO_CELLS, [0, 1], APART)),
    ("proved", each_cell("A _|_ B", ONE_CELL, [0], PAIR)),
    ("proved", each_cell("A _|_ B", f"{ONE_CELL}; {OTHER_CELL}", [0, 1], WIDE)),
    ("proved", each_cell("A _|_ B, C", "Cov(A, B) = 0; Cov(A, C) = 0", [0, 1], BELL)),
    ("proved", proof("A _|_ B | C", None, NO_INFORMATION, assuming="I('A', 'B', 'C') = 0")),
    ("proved", proof("I('A', 'B', '', 'C=1') = 0", None, NO_INFORMATION, assuming="A _|_ B | C=1")),
    ("each case", each_cell("A _|_ B", ONE_CELL, [0], PAIR, any_states=True)),
]
FORGERIES = [
    # A bound variable is not the one that ranges.
    ("does not say", read("sum(A, P(A=1)) <= 1 + 0*1", "sum(A, P(A)) <= 1 + 0*A", "A=1")),
    ("does not say", read("E(1) + 0*1 = P(A=1)", "E(A) + 0*A = P(A=1)", "A=1", PAIR)),
    ("does not say", read("P(A=0) >= P(A=1)*P(A=1)", "P(A_) >= P(A)*P(A_)", "A=1 A_=0")),
    ("must hold the variables", read("E(1) <= 1/2", "E(A) <= 1/2", "A=1", PAIR)),
    # On any state spaces, a state that no one has named may not be there.
    (
        "names a state",
        proof(
            "P(A=0) <= 1/2",
            None,
            instantiate(0, "A=0 A_=0"),
            instantiate(0, "A=0 A_=1"),
            absurd("fact(2)"),
            assuming="P(A) = P(A_)",
        ),
    ),
    ("names a state", proof("1 = 0", None, have("P(A=1) >= 0"), assuming="P(A) = 1")),
    # The states that are named are not all that there are, and a copy may be at another new one.
    ("each case", each_cell(AT_MOST, TWO_CELLS, [0, 1])),
    ("each case", each_cell(AT_MOST, TWO_CELLS, [0, 1], APART, any_states=True)),
    ("does not say", each_cell("P(A) <= P(A=a)", "P(A=a) <= P(A=a)", [0, 0])),
    ("each case", by_cells("P(A) <= P(A_)", 1)),
    ("each case", each_cell("A _|_ B", ONE_CELL, [0], WIDE)),
    ("each case", each_cell("A _|_ B, C", "Cov(A, B) = 0", [0], BELL)),
    ("needs discrete", proof("A*A <= 1", BELL, "suppose", cases(0))),
    # C is never 0, so the fact says nothing.
    ("no variance", each_cell("A _|_ B | C", "Cov(A, B, 'C=0') = 0", [0], FIXED)),
    ("no product", proof("A _|_ B", None, NO_INFORMATION, assuming="I('A', 'B', 'C') = 0")),
    ("must be an identity", proof("A _|_ B", LINKED, NO_INFORMATION, assuming="I('A', 'B') >= 0")),
    ("must be an identity", proof("I('A', 'B') = 0", None, NO_INFORMATION, assuming="A _|_ B | C")),
    ("no product", proof("A _|_ B", None, NO_INFORMATION, assuming="P(A)/(0*P(B) + 1) = P(A)")),
    ("something else", proof("A _|_ B", None, NO_INFORMATION, assuming="P(A_) = P(A_)")),
]
