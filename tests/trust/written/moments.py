"""What copies, events, moments, informations, extremes, roots and interventions are worth."""

from trust.networks import COINS, FAIR, LINKED, PAIR, TWINS, numbers
from trust.shorthand import (
    at,
    block,
    changed,
    cpd,
    gaussian,
    model,
    normal,
    precision,
    proof,
    step,
    witness,
)

BELL = gaussian(normal("A", "2", mean="1"), normal("B", "1", "A", "3"))
FLAT = gaussian(normal("A", "p", definite=False), normal("B", "1", "A", "1"), p="nonnegative")
FIELD = gaussian(precision("ABC", "2, 1, 0; 1, 2, 1; 0, 1, 2", mean="1"))
LOOSE = gaussian(precision("AB", "1, p; p, 1"))
CONFOUNDED = model(FAIR, cpd("AB", "3,1,1,3"), cpd("ABC", "1,0,1,0,0,1,0,1"))
ROOT = "root(1, 2, -2, 0, 1)"
ANY_OF = "either({})".format(", ".join(f"'{v}=1'" for v in "ABCDEFGH"))
TOO_MANY = f"either({ANY_OF}, {ANY_OF.replace('1', '0')}, {ANY_OF.replace('1', '2')})"
# A term, its value, another that a careless reading gives, and the model.
VALUES = [
    ("sum(A, sum(A_, P(A) * P(A_) * (A<A_)))", "1/4", "0", COINS),
    ("sum(A, P(A, A_))", "1/2", "1", COINS),
    ("Pr(either('A=1', 'B=1'))", "2/3", "1", LINKED),
    ("Pr(both('A=1', no('A=0')), A==B)", "1/2", "1/3", LINKED),
    ("Pr(A==B, 'B')", "2/3", "1/2", LINKED),
    ("Pr(A>=B, no('B'))", "1 - B*0 - (1 - B)/3", "5/6", LINKED),
    ("E(A, 'A')", "A", "1/2", COINS),
    ("E(A * A_)", "A_/2", "1/2", COINS),
    ("E(E(B, 'A'), 'B=1')", "5/9", "1", LINKED),
    ("E(sum(A, A) * A)", "1/2", "1", COINS),
    ("E(1/A, 'B=1')", "1", "2", TWINS),
    ("E(1/A, no('A=0'))", "1", "2", COINS),
    ("E(1/(A + B), either('A=1', 'B=1'))", "5/6", "1", COINS),
    ("Var(E(B, 'A'))", "1/36", "1/4", LINKED),
    ("Cov(A, B)", "1/12", "1/3", LINKED),
    ("I('A', 'B')", "log(2)", "0", TWINS),
    ("I('A', 'A', 'B')", "0", "log(2)", TWINS),
    ("KL(P(A | B=0), P(A))", "log(2)", "0", TWINS),
    ("most(A, P(A, B)) - least(B, P(A, B))", "1/6", "0", LINKED),
    ("max(1, A, min(2, 3))", "2", "1", COINS),
    ("do(P(C=1), 'B=1')", "1/2", "3/4", CONFOUNDED),
    ("do(E(A), 'A_')", "A_", "1/2", COINS),
    (f"{ROOT}**3", f"2*{ROOT}", "2", COINS),
    ("sqrt(2)**2", "2", "4", COINS),
    ("E(B)", "3", "0", BELL),
    ("E(A**4)", "25", "12", BELL),
    ("E(A * E(B, 'A'))", "9", "3", BELL),
    ("E(A, 'B')", "1 + 6*(B - 3)/19", "1", BELL),
    ("E(A * A_ / 2)", "A_/2", "3/2", BELL),
    ("Var(B, 'A=0')", "1", "19", BELL),
    ("do(E(A), 'B=0')", "1", "1/19", BELL),
    ("E(do(E(B), 'A'))", "3", "3*A", BELL),
    ("do(do(Var(B) + E(A), 'A=5'), 'A')", "6", "1 + A", BELL),
    ("Var(A)", "3/4", "2", FIELD),
    ("Cov(A, C)", "1/4", "0", FIELD),
    ("E(A, 'B=3')", "0", "1", FIELD),
]


def worked(text, setting=COINS, **keys):
    return proof(text, setting, "polynomial", **keys)


def with_left(term, setting=COINS):
    return changed(worked("0 = 0", setting), "statement claim left", term)


CASES = [
    *(("proved", worked(f"{term} = {value}", setting)) for term, value, _, setting in VALUES),
    ("proved", worked("A _|_ C | B", FIELD)),
    ("proved", worked("max(p, q) = max(q, p)", numbers())),
    ("proved", worked("(p>q) >= 0", numbers())),
    ("proved", worked(f"{ROOT} > 1")),
    ("refuted", witness("E(B, 'A') = 3", BELL, at("A=0"))),
    (
        "refuted",
        witness("A _|_ B", LOOSE, at() | {"cell": {"A": "", "B": ""}}, values={"p": "1/2"}),
    ),
    ("ranges in the condition", worked("E(1/(A + 1), no('A')) = 1")),
    ("copy has no name", proof("P(A_) >= 0", COINS, step("abstract", general=[]))),
    ("no number", witness("E(B, 'A') = 3", BELL, at("A=x"))),
    ("defined nowhere", worked("E(A, both('A=0', 'B=1')) = 0", TWINS)),
    ("defined nowhere", worked("KL(P(A), P(A | B=0)) = 0", TWINS)),
    ("of a polynomial", worked("E(A, A>0) = 0", BELL)),
    ("value cannot be given", worked("E(B, 'A=1') = 1", FLAT)),
    ("do is nested", worked("do(do(E(B), 'A'), 'B=0') = 0", BELL)),
    ("no interventions", worked("do(Var(A), 'A=0') = 0", gaussian(precision("A", "1")))),
    ("not positive definite", worked("Var(A) = 0", gaussian(precision("AB", "1, 1; 1, 1")))),
    ("the only block", worked("0 = 0", gaussian(precision("A", "1", definite=False)))),
    ("the only block", worked("0 = 0", gaussian(normal("B", "1"), precision("A", "1")))),
    ("no number", worked("E(B, 'A=x') = 0", BELL)),
    ("needs discrete", worked("Pr(A>0) = 1/2", BELL)),
    ("has a CPD", worked("do(P(B), 'A=0') = 1/2", model(block("AB", "AB")))),
    ("has a CPD", proof("do(P(B), 'A=0') >= 0", None, "inequality")),
    ("repeated in an intervention", worked("do(P(B), 'A=0 A_') = 1/2")),
    ("repeated in a sum", worked("most(AA, 1) = 1")),
    ("copy cannot have a label", worked("P(A_=0) = 1/2")),
    ("only stand in a relation", worked("A_ _|_ B")),
    ("cannot hold", changed(worked("0 = 0"), "statement model variables 0 name", "A@′")),
    ("its own variables", worked("I('A', 'B', '', 'A=0') = 0")),
    ("its own variables", worked("I('A_', 'B') = 0")),
    *(
        ("KL needs", worked(f"KL({pair}) = 0"))
        for pair in ["P(A=0), P(A=0)", "P(A | A), P(A)", "P(A, A), P(A)", "P(A), P(B)", "1, P(A)"]
    ),
    ("root is malformed", worked("root(1, 2, -2) = 0")),
    ("root is malformed", worked("root(1, 2, -2, 0, P(A)) = 0")),
    ("out of range", worked("root(0, 2, -1, 1, 0) = 1")),
    ("is reducible", worked("root(0, 2, -1, 0, 1) = 1")),
    ("does not isolate", worked("root(-2, 2, -2, 0, 1) < 0")),
    ("does not isolate", worked("root(2, 3, -2, 0, 1) > 2")),
    ("divisor is 0", worked("1/(4**(1/4)*4**(1/4) - 2) * (1/(4**(1/4)*4**(1/4) + 2)) = 0")),
    ("unknown operation", worked("max() = 0")),
    ("unknown operation", with_left(["<", "1"])),
    ("unknown operation", with_left(["extreme", "sum", ["A"], "1"])),
    ("is malformed", with_left(["moment", "Cov", ["1"], ["and"]])),
    ("is malformed", with_left(["do", "1"])),
    ("is malformed", with_left(["event", ["not"], ["and"]])),
    ("is no event", with_left(["event", "1", ["and"]])),
    ("not allowed there", with_left(["is", "A", "0"])),
    ("event is nested", worked(f"Pr({'no(' * 101}'A=0'{')' * 101}) = 0")),
    # None of these may be written out.
    ("BudgetError", worked("E(((A**10000)**10000)**10000) = 0", BELL)),
    ("too much", proof(f"Pr({TOO_MANY}) = 0", None, step("rewrite", uses=[]))),
    (
        "too much",
        proof(f"E(E(E(A, {ANY_OF}), {ANY_OF}), {ANY_OF}) = 0", None, step("rewrite", uses=[])),
    ),
]
FORGERIES = [
    *(("differ as", worked(f"{term} = {wrong}", setting)) for term, _, wrong, setting in VALUES),
    ("differ as", worked("A _|_ C", FIELD)),
    ("differ as", worked("max(p, q) = p", numbers())),
    ("not shown", worked("(p>q) > 0", numbers())),
    ("not shown", worked("root(-2, 0, -2, 0, 1) > 0")),
    ("not shown", worked("do(P(A=0), 'A=1') > 0", PAIR, positive=True)),
    ("beside a zero", worked("most(A, p * (1/p)) = 1", numbers())),
    ("beside a zero", worked("do(p * (1/p), 'A=0') = 1", numbers())),
    ("of a polynomial", worked("E(exp(A)) = exp(A)", BELL)),
    ("of a polynomial", worked("E(do(exp(A), 'B=0')) = exp(A)", BELL)),
    ("of a polynomial", worked("E(do(exp(E(B)), 'A')) = exp(3*A)", BELL)),
    ("of a polynomial", worked("E(do(E(exp(E(B))), 'A')) = exp(3*A)", BELL)),
    ("of a polynomial", worked("E(do(1/(1 + E(B)**2), 'A')) = 1/(1 + 9*A**2)", BELL)),
    ("CertificateError", witness("p < 1", LOOSE, at(), values={"p": "2"})),
]
