"""Rewriting with factors, logarithms, extremes, new sums and the truncated factorization."""

from trust.networks import CHAIN, FULL, PAIR
from trust.shorthand import block, changed, model, proof, step, use

NEW, LEFT, BROUGHT = 10**9, "left over", "cannot be brought in"
CAUSED = "do(P(C), 'B') = sum(A, P(C | A, B) * P(A))"


def rewrite(text, *plan, setting=None, assuming="", bounds=(), **keys):
    """Each assumption is a use."""
    uses = [use(each, i) for i, each in enumerate(assuming.split(";")) if each]
    how = step("rewrite", uses=uses, monomials=list(plan), bounds=list(bounds))
    return proof(text, setting, how, assuming=assuming, **keys)


def ratio(power, number=0, **tags):
    return {"use": number, "tags": tags, "power": str(power)}


def over(name, index, *instances, **keys):
    return {"index": [name, index], "instances": list(instances), **keys}


def sums(*each, then=()):
    return {"sums": list(each), "instances": list(then)}


def spread(text, name, index, into, **keys):
    return rewrite(text, sums(over(name, index, into=into)), **{"assuming": "A _|_ B"} | keys)


CASES = [
    ("proved", rewrite("E(A + p*B) = sum(AB, A * P(A, B)) + p * sum(AB, B * P(A, B))")),
    ("proved", rewrite("sum(B, A * P(A, B)) = A * P(A)", sums(over("B", 1)))),
    ("proved", rewrite("sum(A, A * P(A)) = sum(A_, A_ * P(A_))")),
    ("proved", rewrite("sum(AA_, P(A) * A_) = sum(AA_, P(A_) * A)")),
    ("proved", rewrite("log(2 * P(A | B)) = log(2) + log(P(A, B)) - log(P(B))")),
    ("proved", rewrite("most(A, P(A) * P(B)) = P(B) * most(A, P(A))")),
    ("proved", rewrite("(A<B) + (A>=B) + (A!=B) + (A==B) + (A>B) + (A<=B) = 3")),
    ("proved", rewrite("p**2 * P(A, B) <= p**2 * P(A)", bounds=[[0, 1]])),
    ("proved", rewrite(CAUSED, setting=FULL, positive=True)),
    ("proved", spread("P(A) = sum(B, P(A, B))", "B", NEW, [["A", None]])),
    (BROUGHT, spread("P(A) = sum(B, P(A, B))", "B", 7, [["A", None]])),
    ("named twice", rewrite("do(P(A), 'A=0') = 1", setting=PAIR, positive=True)),
    (
        "a maximum's index",
        rewrite(
            "most(A, P(A)) * log(1) = 0",
            sums(then=[ratio(1, A=1)]),
            assuming="A _|_ B",
            positive=True,
        ),
    ),
    ("always 0", rewrite("log(P(A=0, A=1)) = 0")),
]
FORGERIES = [
    ("factor depends", rewrite("sum(A, A * P(A)) = A", sums(over("A", 1)))),
    ("factor depends", rewrite("sum(A, P(A) * log(P(A))) = 0", {}, sums(over("A", 1)))),
    (LEFT, rewrite("sum(A, A * P(A)) = sum(A_, A * P(A_))")),
    (LEFT, rewrite("P(A) = P(A_)")),
    ("copy is malformed", changed(rewrite("P(A_) = P(A_)"), "statement claim left 1 0 0", "A@′x")),
    (LEFT, rewrite("p * P(A) >= 0")),
    (LEFT, rewrite("log(P(A)) >= 0")),
    (LEFT, rewrite("log(2 * P(A)) = log(P(A))")),
    (LEFT, rewrite("(A<B) + (A>B) = 1")),
    ("right sign", rewrite("p * P(A, B) <= p * P(A)", bounds=[[0, 1]])),
    ("the smaller", rewrite("q * P(A, B) <= p**2 * P(A)", bounds=[[0, 1]])),
    ("the smaller", rewrite("sum(A, P(A, B)) <= most(A, P(A))", bounds=[[0, 1]])),
    # An extreme is no sum, and takes nothing negative out.
    ("no sum", rewrite("most(A, P(A)) = 1", sums(over("A", 1)))),
    ("are multiplied", rewrite("sum(A, P(A)) * most(B, P(B)) = sum(AB, P(A) * P(B))")),
    (LEFT, rewrite("most(A, -P(A)) = -most(A, P(A))")),
    (LEFT, rewrite("most(A, p * P(A)) = p * most(A, P(A))")),
    (
        LEFT,
        rewrite("most(A, P(A) + P(A, B)) = most(A, P(A)) + most(A, P(A, B))"),
    ),
    (LEFT, rewrite("most(A, sum(B, P(A, B))) = most(AB, P(A, B))")),
    (LEFT, rewrite("sum(B, most(A, P(A, B))) = sum(AB, P(A, B))")),
    (LEFT, rewrite("most(A, P(A)) = least(A, P(A))")),
    # A new sum needs a new index, and a marginal that is positive and lacks its variable.
    (BROUGHT, spread("P(C) = sum(B, P(C) * P(B | A)**2)", "B", NEW, [["A", None]])),
    ("cannot take", spread("P(A) = sum(A, P(A))", "A", NEW, [["A", None]])),
    ("cannot take", spread("P(A) = sum(C, P(A, C)**2)", "C", NEW, [["A", None]])),
    (
        BROUGHT,
        rewrite(
            "P(A) * P(C) = sum(B, P(A, B) * P(B, C))",
            sums(over("B", NEW, into=[["A", None]]), over("B", NEW, into=[["C", None]])),
            assuming="A _|_ B",
        ),
    ),
    # An instance may bring in any state, which numbering the sums must not take for an index.
    (
        "kept for the sums",
        rewrite(
            "1 = sum(AB, P(A | B) * P(B | A))",
            sums(
                over("B", NEW, ratio(1, A=-1), into=[["A", -1]]),
                over("A", NEW + 1, ratio(1, 1, B=NEW), into=[["B", NEW]]),
                then=[ratio(-1, A=-1), ratio(-1, 1, B=-1)],
            ),
            assuming="A _|_ D; B _|_ D",
            positive=True,
        ),
    ),
    (
        "kept for the sums",
        rewrite(
            "sum(A, P(A)) * log(1) - sum(A, P(A | C)) * log(1)"
            " = sum(A, P(A) * log(P(A, B))) - sum(A, P(A | C) * log(P(A, B)))",
            *[sums(then=[ratio(1, A=-1)])] * 2,
            *[{}] * 3,
            *[sums(over("A", 1))] * 2,
            {},
            *[sums(over("A", 2))] * 2,
            assuming="A _|_ B",
            positive=True,
        ),
    ),
    # A CPD is a conditional only where there are no zeros, and no hidden causes.
    (LEFT, rewrite("do(P(B), 'A') <= P(A, B) * (1/P(A))", setting=PAIR)),
    (LEFT, rewrite("do(P(C), 'B') = P(C | B)", setting=FULL, positive=True)),
    (LEFT, rewrite("do(P(C), 'B') = P(C | B)", setting=FULL | {"hidden": ["A"]}, positive=True)),
    (
        LEFT,
        rewrite(
            "do(P(A, B), 'C') = P(A) * P(B)", setting=model(block("AB", "AB"), "C"), positive=True
        ),
    ),
    (
        "model's own graph",
        proof(
            "do(P(A), 'B') = P(A | B)",
            CHAIN,
            step("write_out", fact=0),
            step("rewrite", uses=[]),
            assuming="factorizes(B>A)",
        ),
    ),
]
