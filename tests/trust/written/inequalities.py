"""Sums that are compared term by term, and the standard inequalities."""

from trust.networks import APART
from trust.shorthand import cite, expression, gaussian, model, normal, precision, proof, step

THREE = model("A", states={"A": [0, 1, 2]})
SIGNED = model("A", states={"A": [-1, 2]})
BELL = gaussian(normal("A", "1"), normal("B", "1", "A", "p"))
TWINS = gaussian(normal("A", "1"), normal("B", "0", "A", "1", definite=False))
FIELD = gaussian(precision("AB", "2, p; p, 2"))
NONE, UNLIKE = "no standard inequality", "cannot be compared"


def termwise(claim, fact, setting=None):
    return proof(claim, setting, "termwise", cite(0), assuming=fact)


def standard(claim, setting=None, at="1", **keys):
    return proof(claim, setting, step("inequality", at=expression(at)), **keys)


CASES = [
    ("proved", termwise("sum(A, P(A)**2) <= sum(A, P(A))", "P(A)**2 <= P(A)")),
    ("proved", termwise("sum(A, P(A)) >= sum(A, P(A)**2)", "P(A) >= P(A)**2")),
    ("proved", termwise("most(A, P(A, B)) = most(A, P(B))", "P(A, B) = P(B)")),
    ("proved", termwise("E(A, 'C') <= E(B, 'C')", "A <= B")),
    ("proved", termwise("sum(A, A) <= 0", "A <= 0")),
    ("proved", termwise("0 <= sum(A, A)", "0 <= A")),
    ("proved", termwise("most(A, P(A, B)) <= P(B)", "P(A, B) <= P(B)")),
    ("proved", termwise("p * P(A) <= q * P(A)", "p <= q")),
    ("proved", termwise("mul(p, 2, r) = q * r", "p * 2 = q")),
    ("proved", termwise("least(A, P(A)) <= most(B, P(B))", "least(A, P(A)) <= P(B)")),
    ("proved", termwise("log(P(A, B)) <= log(p)", "P(A, B) <= p")),
    ("proved", termwise("exp(p) = exp(q)", "p = q")),
    ("proved", termwise("E(A) <= p", "A <= p")),
    ("proved", termwise("E(A) <= B_", "A <= B_")),
    ("proved", proof("E(A*A) >= 0", BELL, "termwise", cite(0), assuming="A*A >= 0")),
    *(
        ("proved", standard(text))
        for text in [
            "log(p) <= p + -1",
            "exp(p) >= 1 + p",
            "P(A) <= most(A, P(A))",
            "least(A, A) <= A",
            "A**2 <= sum(A, A**2)",
            "0 <= sum(A, P(A) / 2 + abs(p) * exp(q)) + E(sqrt(A) + (A<B)) + Var(A) + Pr(A>B)",
            "P(A) * log(P(B) / P(A)) <= add(P(B), -P(A))",
            "log(P(A) / P(B)) * P(A) >= -add(P(B), -P(A))",
        ]
    ),
    ("proved", standard("P(A) * log(1 / P(A)) <= add(P(A) * log(2), div(1, 2), -P(A))", at="2")),
    ("proved", standard("I('A', 'A') <= log(3)", THREE)),
    ("proved", standard("0 < Var(B, 'A')", BELL)),
    ("proved", standard("0 < Var(B, 'A=1')", FIELD)),
    ("variance may be 0", standard("0 < Var(B, A>0)", BELL)),
    ("not allowed there", standard("0 <= 1", at="A")),
]
FORGERIES = [
    ("no strict", termwise("sum(A, P(A)) < sum(A, 1)", "P(A) <= 1")),
    ("no strict", termwise("sum(A, A) != 0", "A != 0", model("A", states={"A": [-1, 1]}))),
    ("does not say", termwise("sum(A, P(A)) <= sum(A, P(A)**2)", "P(A)**2 <= P(A)")),
    (UNLIKE, termwise("sum(A, 1) <= sum(B, 1)", "1 <= 1")),
    (UNLIKE, termwise("abs(p) <= abs(q)", "p <= q")),
    (UNLIKE, termwise("exp(p) <= atan(q)", "p <= q")),
    (UNLIKE, termwise("sum(A, P(A)) <= 2/3", "P(A) <= 2/3")),
    ("does not say", termwise("most(A, P(A)) <= least(A, P(A))", "P(A) <= P(A)")),
    (UNLIKE, termwise("most(A, P(A, B)) <= most(B, P(A, B))", "1 <= 1")),
    (UNLIKE, termwise("most(A, P(A)) <= P(A)", "P(A) <= P(A)")),
    (UNLIKE, termwise("P(A) <= least(A, P(A))", "P(A) <= P(A)")),
    ("does not say", termwise("E(A, 'B=0') <= E(A, 'B=1')", "A <= A")),
    ("factor may be negative", termwise("p * r <= q * r", "p <= q")),
    (UNLIKE, termwise("p * P(A) <= q * P(B)", "p <= q")),
    (UNLIKE, termwise("E(A) <= A", "A <= A")),
    (UNLIKE, termwise("Var(A) <= Var(1)", "A <= 1", APART)),
    (UNLIKE, termwise("Var(1) = 1", "1 = 1")),
    ("no strict", standard("log(p) < p + -1")),
    ("no equation", standard("log(p) = p + -1")),
    *(
        (NONE, standard(text))
        for text in [
            "log(p) <= q + -1",
            "log(p) >= p + -1",
            "1 + p <= exp(q)",
            "P(A) <= least(A, P(A))",
            "most(A, P(A)) <= P(A)",
            "P(A) <= most(A, P(A, B))",
            "-P(A) <= sum(A, -P(A))",
            "P(A) <= sum(A, P(A, B))",
            "0 <= p**3",
            "0 <= -1 * P(A)",
            "0 <= log(P(A))",
            "0 <= Cov(A, B)",
            "0 <= E(p)",
            "0 <= most(A, p)",
            "1 <= P(A)",
        ]
    ),
    (NONE, standard("0 <= A", SIGNED)),
    ("may be negative", standard("p * log(q / p) <= add(q, -p)")),
    ("may be negative", standard("P(A) * log(p / P(A)) <= add(p, -P(A))")),
    ("count of states", standard("I('A', 'A') <= log(2)", THREE)),
    ("own states", standard("I('A', 'A') <= log(2)", APART, any_states=True)),
    ("own states", standard("I('A', 'A') <= log(2)")),
    ("variance may be 0", standard("0 < Var(A)", APART)),
    ("variance may be 0", standard("0 < Var(A, 'A')", BELL)),
    ("variance may be 0", standard("0 < Var(A, 'A_')", BELL)),
    ("variance may be 0", standard("0 < Var(A_)", BELL)),
    ("variance may be 0", standard("0 < Var(A, 'B')", TWINS)),
    ("variance may be 0", standard("0 < Var(B, 'A')", TWINS)),
]
