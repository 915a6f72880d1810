"""Bad input gets an InputError that names the cause and the place."""

import re

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

import pgmsym as pg
from pgmsym import BayesianNetwork, Factor, Joint, MarkovNetwork, TableCPD, TreeCPD, check
from pgmsym.examples import or_gate, student

HALF = ["1/2", "1/2"]
p, positive_p = sympy.Symbol("p"), sympy.Symbol("p", positive=True)


def child(rows, cpd=TableCPD):
    return BayesianNetwork("A -> B", cpds=[cpd("B", "A", rows)])


def opposed():
    same, different = (
        {(a, b): int((a == b) == k) for a in (0, 1) for b in (0, 1)} for k in (True, False)
    )
    return MarkovNetwork(
        "A -- B", factors=[Factor(["A", "B"], same), Factor(["A", "B"], different)]
    )


CASES = [
    (lambda: BayesianNetwork("A -> B -> C -> A"), "A -> B -> C -> A is a cycle"),
    (lambda: check("A _|_ B", "A -> B -- C -> A"), "cycle"),
    (
        lambda: check("Smoke _|_ B", "smoke -> B"),
        "No variable 'Smoke' in this model. Did you mean 'smoke'?",
    ),
    (lambda: check("D _|_ I | G=0", student()), "G has no state '0'. Its states are 1, 2, 3."),
    (lambda: check("P(D=1) = t", student()), "No variable or symbol 't'"),
    (lambda: check("A, B _|_ B", "A -> B"), "B is in both the left side and the right side"),
    (lambda: check("A _|_ B | A=1", "A -> B"), "A is in both the left side and the context"),
    (lambda: child({0: HALF, 1: ["-1/2", "3/2"]}), "An entry of P(B | A=1) is -1/2"),
    (lambda: Factor("A", {0: 1, 1: "-1 - w**2"}), "at A=1, the entry is -w**2 - 1"),
    (lambda: Joint(["A", "B"], {(0, 0): 2, (0, 1): -1}), "P(A=0, B=1) is -1"),
    (lambda: child({0: HALF}), "In P(B | A), the row A=1 is missing"),
    (lambda: child({0: HALF, 1: HALF, "1": HALF}), "the row A=1 is given twice"),
    (lambda: child({0: HALF, 2: HALF}), "A has no state '2'"),
    (lambda: child({0: HALF, 1: [0.33, 0.66]}), "P(B | A=1) sums to 99/100, not 1: 0.33, 0.66"),
    (lambda: child({0: HALF, 1: ["p", "q"]}), "sums to p + q, not 1"),
    (lambda: child({0: HALF, 1: ["1/3"] * 3}), "P(B | A=1) has 3 entries, but B has 2 states"),
    (lambda: child({0: HALF, 1: ["1/0", 0]}), "1/0 is not a real number"),
    (lambda: child({0: HALF, 1: [float("nan"), 0]}), "nan is not a finite number"),
    (
        lambda: child({0: [p, 1 - p], 1: [positive_p, 1 - positive_p]}),
        "Two different symbols are named 'p'",
    ),
    (lambda: child({0: HALF, 1: ["A", "1 - A"]}), "'A' is both a variable and a symbol"),
    (lambda: child(("A", {0: HALF}), TreeCPD), "the branch A=1 is missing"),
    (lambda: child(lambda a: a + 1, pg.DeterministicCPD), "In P(B | A=1), B has no state '2'"),
    (
        lambda: BayesianNetwork("A; B", cpds=[TableCPD("B", "A", {0: HALF, 1: HALF})]),
        "does not fit the graph",
    ),
    (lambda: Factor(["A", "B"], {(0, 0): 1, (1, 1): 1}), "the row A=0, B=1 is missing"),
    (lambda: MarkovNetwork("A; B", factors=opposed().factors), "Z = 0"),
    (
        lambda: MarkovNetwork("A; B", factors=[Factor.from_expression(["A", "B"], "A + B")]),
        "no edge A -- B",
    ),
    (lambda: or_gate().prob("B=1 | A=1, C=0"), "P(A=1, C=0) is 0"),
    (lambda: check("P(B=1 | A=1, C=0) = 1", or_gate()), "defined nowhere"),
    (lambda: check("P(A | B=0, B=1) = 1"), "defined nowhere"),
    (lambda: child({0: HALF, 1: ["1 - p", "p"]}).subs({"p": 2}), "An entry of P(B | A=1) is -1"),
    (lambda: check("A _|_ | B"), "At column 7:\n  A _|_ | B\n        ^"),
    (lambda: check("P(A) = 2 q(1 - P(A))"), "To multiply, write q*("),
    (lambda: check("P(A=1) = 9**9**9**9", "A"), "In 9**9**9, the exponent is above the limit"),
    (lambda: Factor("A", {0: 1, 1: "9**9**9**9"}), "at A=1: In 9**9**9"),
    (lambda: Factor("A", {0: 1, 1: "exp(9**9 * log(9))"}), "A power is too large"),
    (
        lambda: (
            Factor("A", {0: 1, 1: "9**9**w"})
            and MarkovNetwork("A", None, [Factor("A", {0: 1, 1: "9**9**w"})]).subs({"w": 99})
        ),
        "too large",
    ),
    (lambda: Factor("A", {0: 1, 1: "1e999999999"}), "too long"),
    (lambda: Factor("A", {0: 1, 1: "(" * 500 + "1" + "+1)" * 500}), "nested more than"),
    (
        lambda: Factor("A", {0: 1, 1: "__import__('os').getcwd()"}),
        "There is no function __import__",
    ),
    (lambda: BayesianNetwork("A", states={"A": 10**12}), "A needs 1 to 100,000 states"),
    (lambda: check("A _|_ B", "A -> B", method="fast"), "method must be one of"),
    (lambda: check("A _|_ B", 7), "not int"),
]


@pytest.mark.parametrize(("action", "message"), CASES, ids=[message[:40] for _, message in CASES])
def test_the_error_names_the_cause(action, message):
    with pytest.raises(pg.InputError, match=re.escape(message)):
        action()


PIECES = [
    "A",
    "B",
    "C",
    "p",
    "_|_",
    "|",
    ",",
    "=",
    "1",
    "0",
    "P(",
    "(",
    ")",
    "sum(",
    "log(",
    "not",
    "**",
    "/",
    "-",
    "->",
    "imap(",
    '"',
    "{",
    "}",
    "<",
    "é",
]
VALID = [
    "A _|_ B | C = 1",
    "P( A , B ) = P( A | B ) P( B )",
    "sum( A , P( A ) ) < 1 - p",
    "imap( A -> B )",
]


@given(st.sampled_from(VALID), st.sampled_from(PIECES), st.data())
def test_a_mutated_claim_gets_a_verdict_or_an_input_error(text, piece, data):
    words = text.split()
    at = data.draw(st.integers(0, len(words) - 1))
    words[at : at + data.draw(st.integers(0, 1))] = [piece]
    try:
        verdict = check(
            " ".join(words), BayesianNetwork("A -> B; C", cpds=[TableCPD("C", [], ["p", "1 - p"])])
        )
    except pg.InputError:
        return
    assert pg.parse_claim(str(verdict.claim)) == verdict.claim
