"""Leaving out the states that cannot occur."""

from trust.networks import APART
from trust.shorthand import by_identity, cite, proof, step

BIT, OTHER = "P(A=0) + P(A=1) = 1", "P(B=0) + P(B=1) = 1"
NULL, OPEN = "cannot occur may matter", "may have other states"


def restricted(claim, facts, *steps, using=None, setting=None, **keys):
    kept = list(range(facts.count(";") + 1)) if using is None else using
    first = step("restrict", using=kept)
    return proof(claim, setting, first, *steps or ["polynomial"], assuming=facts, **keys)


CASES = [
    ("proved", restricted("E(A) = P(A=1)", BIT)),
    ("proved", restricted("E(A) = 5", "P(A=5) = 1")),
    ("proved", restricted("E(A + B) = P(A=1) + P(B=1)", f"{BIT}; {OTHER}")),
    ("proved", restricted("E(A) = p", f"P(A=1) = p; {BIT}", by_identity("fact(0)"))),
    (
        "proved",
        restricted("A _|_ B", f"C _|_ B; {BIT}; {OTHER}; A _|_ B", cite(2), using=[1, 2, 3]),
    ),
    ("no model", restricted("E(A) = P(A=1)", BIT, setting=APART)),
    ("not hidden", restricted("1 = 1", BIT, using=[])),
    ("out of range", restricted("E(A) = P(A=1)", BIT, using=[1])),
    (NULL, restricted("E(A) = P(A=1)", f"{BIT}; imap(A)")),
]
FORGERIES = [
    (OPEN, restricted("E(A) = P(A=1)", "P(A=0) + P(A=1) <= 1")),
    (OPEN, restricted("E(A) = P(A=1)", "P(A=0) + P(A=1) = 1/2")),
    (OPEN, restricted("E(A) = 1", "P(A=1) + P(A=1) = 1")),
    (OPEN, restricted("E(A) = 1", "P(A=1) + P(B=1) = 1")),
    (OPEN, restricted("E(A) = 1", "P(A=1 | B=1) = 1; P(B=1) = 1/2")),
    (OPEN, restricted("P(B=1) = 1", BIT)),
    (NULL, restricted("P(A) = 1", "P(A=1) = 1")),
    (NULL, restricted("sum(A, 1) = 2", BIT)),
    (NULL, restricted("least(A, P(A)) = 1", "P(A=1) = 1")),
    (NULL, restricted("P(A=1) = 0", "P(A=1) = 1; not P(A) = 1")),
    ("", restricted("P(A=0) > 0", BIT)),
]
