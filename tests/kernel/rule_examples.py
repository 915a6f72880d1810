"""For each rule of the kernel, a true claim whose proof uses it, and a false twin.

A name starts with the rule, or with the kind of evidence, that it is an example of.
`python tests/kernel/rule_examples.py` writes the certificate of any example that has no fixture
yet. A fixture is never rewritten: it stands for what users have stored.
"""

import json
from pathlib import Path

import sympy

import pgmsym as pg
from pgmsym.examples import (
    cancelling_paths,
    job_tree,
    moussouris,
    or_gate,
    student,
    three_copies,
    xor_gate,
)
from pgmsym.logic.codec import write

FIXTURES = {n: Path(__file__).parents[1] / "fixtures" / f"certificates-{n}" for n in (1, 2)}
CHAIN, CYCLE = "A -> B -> C", "A -- B -- C -- D -- A"
BOTH = ["A _|_ B | C", "A _|_ C | B"]
one_state = pg.BayesianNetwork(CHAIN, states={"B": 1})
by_cell = pg.Joint(list("ABCD"), pg.examples.misconception().marginal(list("ABCD")).table)
squares = pg.BayesianNetwork(
    "A -> B",
    cpds=[
        pg.TableCPD("A", [], ["1 - p*q", "p*q"]),
        pg.TableCPD("B", "A", {0: [1, 0], 1: ["1 - p*p", "p*p"]}),
    ],
)
switch = pg.BayesianNetwork(
    "A -> X <- B; S -> X",
    cpds=[pg.DeterministicCPD("X", ["S", "A", "B"], lambda s, a, b: b if s else a)],
)
w = sympy.Symbol("w", positive=True)
leaning = pg.MarkovNetwork(
    "A -- B", factors=[pg.Factor(["A", "B"], {(0, 0): 1, (0, 1): 1, (1, 0): 1, (1, 1): 1 + w})]
)
causes = [f"X{i}" for i in range(1, 13)]
star = pg.Graph(arrows=[(x, "Y") for x in causes])
noisy = pg.BayesianNetwork(star, cpds=[pg.NoisyOrCPD("Y", causes, [x.lower() for x in causes])])
logistic = pg.BayesianNetwork(star, cpds=[pg.LogisticCPD("Y", causes, [x.lower() for x in causes])])
LOGISTIC = (
    f"P(Y=1 | {', '.join(causes)}) = sigmoid({' + '.join(f'{x.lower()}*{x}' for x in causes)})"
)

# A claim that the provers prove, a claim that is false in the same setting, and the setting.
EXAMPLES = {
    "sum_out": ("A _|_ B", "A _|_ B | C", {"model": "A -> C <- B"}),
    "split": ("A _|_ C | B", "A _|_ C", {"model": "A -- B -- C"}),
    "fix": ("A _|_ C", "not A _|_ C", {"model": one_state}),
    "drop": ("J _|_ L, S | A=0", "J _|_ L, S | A=1", {"model": job_tree()}),
    "determine": ("D _|_ E | A, B", "D _|_ E | A", {"model": or_gate()}),
    "fix-by-a-factor": ("X1 _|_ X2 | Y=0", "X1 _|_ X2 | Y=1", {"model": noisy}),
    "abstract": (LOGISTIC, LOGISTIC.replace("+ x2", "- x2"), {"model": logistic}),
    "polynomial-gaussian": ("X _|_ Z", "X _|_ Z | Y", {"model": pg.examples.cancelling_gaussian()}),
    "each_state": ("A _|_ B | S, X", "A _|_ B | X", {"model": switch}),
    "polynomial": ("D _|_ E | B=1, C=0", "D _|_ E | C=0", {"model": xor_gate()}),
    "vacuity-context": ("D _|_ B | A=1, C=0", "A _|_ B | C=1", {"model": or_gate()}),
    "fails_at": ("not A _|_ B", "not A _|_ C", {"model": cancelling_paths()}),
    "polynomial-relation": (
        "P(A=1 | B=1) > P(A=1 | B=0)",
        "P(A=1 | B=1) < P(A=1 | B=0)",
        {"model": leaning},
    ),
    "generalize": ("P(A, B) = P(B) P(A | B)", "P(A, B) = P(A) P(A | B)", {"model": squares}),
    "regroup": ("factorizes(A -- B -- C)", "factorizes(A -- C -- B)", {"model": CHAIN}),
    "potentials": (f"factorizes({CYCLE})", "factorizes(A -- C -- B -- D -- A)", {"model": by_cell}),
    "unfold": (f"imap({CYCLE})", "imap(A -- B -- C -- D)", {"model": moussouris()}),
    "map": ("perfect_map(A <- B -> C)", "perfect_map(A -> B -> C <- A)", {"model": CHAIN}),
    "have": ("imap(A <- B <- C)", "imap(A -> B <- C)", {"model": CHAIN}),
    "vacuity-assumptions": (
        "A _|_ B",
        None,
        {"model": cancelling_paths(), "assuming": ["B _|_ C"]},
    ),
    "vacuity-positivity": ("A _|_ B", None, {"model": three_copies(), "positive": True}),
    "assumption": ("A _|_ C | B", "A _|_ C", {"assuming": [f"imap({CHAIN})"]}),
    "write_out": ("A _|_ C | B", "A _|_ C", {"assuming": [f"factorizes({CHAIN})"]}),
    "restrict": ("E[X^2] = E[X]", "E[X^2] = E[X]^2", {"assuming": ["P(X=0) + P(X=1) = 1"]}),
    "write_out-regroup": (
        "factorizes(A -- B -- C)",
        "factorizes(A -- B; C)",
        {"assuming": [f"factorizes({CHAIN})"]},
    ),
    "combine": (f"factorizes({CHAIN})", "factorizes(A -> B <- C)", {"assuming": ["A _|_ C | B"]}),
    "combine-moebius": (
        "factorizes(A; B -- C)",
        "factorizes(A; B; C)",
        {"assuming": BOTH, "positive": True},
    ),
    "assumption-decomposition": ("A _|_ B", "B _|_ C", {"assuming": ["A _|_ B, C"]}),
    "assumption-weak-union": ("A _|_ B | C", "B _|_ C | A", {"assuming": ["A _|_ B, C"]}),
    "graphoid": ("A _|_ B, C", "B _|_ A, C", {"assuming": ["A _|_ B", "A _|_ C | B"]}),
    "graphoid-intersection": ("A _|_ B, C", "B _|_ A, C", {"assuming": BOTH, "positive": True}),
    "assumption-at-a-state": ("A _|_ B | C=1", "A _|_ B", {"assuming": ["A _|_ B | C"]}),
    "combine-informations": (
        "A _|_ C | B",
        "A _|_ C",
        {"assuming": ["A _|_ B | C", "A _|_ C | D", "A _|_ D | B"]},
    ),
    "rewrite": ("P(A | B, C) = P(A | C)", "P(A | B, C) = P(A)", {"assuming": ["A _|_ B | C"]}),
    "definition": ("A _|_ B | C", "A _|_ B", {"assuming": ["P(A | B, C) = P(A | C)"]}),
    "suppose": ("not A _|_ B, C", "not A _|_ C", {"assuming": ["not A _|_ B"]}),
    "contradiction": ("not A _|_ B, C", "not B _|_ C", {"assuming": ["not A _|_ B | C"]}),
    "rewrite-sums": (
        "P(A | C) = sum(B, P(A | B) P(B | C))",
        "P(A | C) = sum(B, P(A | B) P(B))",
        {"assuming": ["A _|_ C | B"]},
    ),
    "rewrite-bounds": ("P(A, B | C) <= P(A | C)", "P(A | B, C) <= P(A | C)", {}),
    "polynomial-multipliers": (
        "P(B=1) <= 1/8",
        "P(B=1) <= 1/9",
        {"model": squares, "assuming": ["p = 1/2", "q <= 1"]},
    ),
}
# Each kind of refutation: a false claim, a true one, and the setting.
WITNESSES = {
    "witness-trail": ("D _|_ I | L", "D _|_ S | I, L", {"model": student().generic()}),
    "witness-values": ("P(A=1) <= 1/2", "P(A=1) <= 1", {"model": squares}),
    "witness-joint": ("A _|_ B", "A _|_ B | C", {"assuming": BOTH}),
    "witness-imap": ("imap(A -> B <- C)", f"imap({CHAIN})", {"model": CHAIN}),
    "witness-cpds": ("factorizes(A -> B <- C)", f"factorizes({CHAIN})", {"model": CHAIN}),
    "witness-zero": (
        f"factorizes({CYCLE})",
        f"factorizes({CYCLE} -- C; B -- D)",
        {"model": moussouris()},
    ),
    "witness-balance": ("factorizes(A -- C -- B)", "factorizes(A -- B -- C)", {"model": CHAIN}),
    "excess-edge": ("minimal_imap(A -> B -> C <- A)", f"minimal_imap({CHAIN})", {"model": CHAIN}),
    "excess-independence": (
        "perfect_map(A -- B -- C -- A)",
        "perfect_map(A -- B -- C)",
        {"model": CHAIN},
    ),
    "witness-normal": ("A _|_ C", "A _|_ C | B", {"model": pg.GaussianNetwork(CHAIN)}),
    "witness-proof": ("not A _|_ C", "not A _|_ B", {"model": cancelling_paths()}),
}

# The fixtures of version 1 are named after its own rules. These differ from today's names.
RENAMED = {
    "constant": "fix",
    "forced": "fix-by-a-factor",
    "outline": "abstract",
    "covariance": "polynomial-gaussian",
    "cases": "each_state",
    "expand": "polynomial",
    "impossible": "vacuity-context",
    "differs": "fails_at",
    "compare": "polynomial-relation",
    "forget": "generalize",
    "collect": "regroup",
    "lattice": "potentials",
    "tight": "map",
    "contradiction": "vacuity-assumptions",
    "not_positive": "vacuity-positivity",
    "regroup": "write_out-regroup",
    "multiply": "combine",
    "canonical": "combine-moebius",
    "decomposition": "assumption-decomposition",
    "weak_union": "assumption-weak-union",
    "contraction": "graphoid",
    "intersection": "graphoid-intersection",
    "specialize": "assumption-at-a-state",
    "information": "combine-informations",
    "witness_edge": "excess-edge",
    "witness_missed": "excess-independence",
    "witness_trail": "witness-trail",
    "witness_values": "witness-values",
    "witness_joint": "witness-joint",
    "witness_imap": "witness-imap",
    "witness_cpds": "witness-cpds",
    "witness_zero": "witness-zero",
    "witness_balance": "witness-balance",
    "witness_normal": "witness-normal",
    "witness_proof": "witness-proof",
}


def formula(x):
    """Text, or a connective and its parts."""
    if isinstance(x, str):
        return write(pg.parse_claim(x))
    kind, *parts = x
    parts = list(map(formula, parts))
    keys = {"not": ["denied"], "implies": ["premise", "conclusion"]}.get(kind)
    return {"kind": kind} | (dict(zip(keys, parts, strict=True)) if keys else {"parts": parts})


def cite(fact):
    return {"rule": "assumption", "fact": fact}


def against(fact, step):
    return {"rule": "contradiction", "fact": fact, "proof": [step]}


def cases(fact, *steps):
    return {"rule": "cases", "fact": fact, "proofs": [[each] for each in steps]}


def identity(term, *using):
    return {"rule": "polynomial", "using": [*using], "identities": [{"cell": {}, "term": term}]}


SUPPOSE, P, Q = {"rule": "suppose"}, ["symbol", "p"], ["symbol", "q"]
AB, AC, BC, ABC = "A _|_ B", "A _|_ C", "B _|_ C", "A _|_ B, C"
WEIGHTS = {"scope": ["A"], "rows": [[0, ["exp", P]], [1, ["exp", Q]]], "default": "0"}
REALS = {
    "kind": "discrete",
    "variables": [{"name": "A", "states": [0, 1]}],
    "hidden": [],
    "symbols": {"p": [], "q": []},
    "blocks": [{"heads": ["A"], "factors": [WEIGHTS]}],
}
COPIES = pg.check(AB, three_copies()).certificate["statement"]["model"]
# With p + q - 1 = 0 and p q - 1/4 > 0, this is positive. Multiplied out, it is 0.
ABSURD = [
    "add",
    ["mul", "4", ["fact", 2, {}]],
    ["pow", ["add", P, ["neg", Q]], "2"],
    ["neg", ["mul", ["add", P, Q, "1"], ["fact", 0, {}]]],
]

# Proofs that no prover finds: the claim, its twin, the assumptions, the model and the proof.
WRITTEN = {
    "cases": (AB, AC, [("or", ABC, "A _|_ B, D")], None, [cases(0, cite(1), cite(1))]),
    "cases-and": (
        ABC,
        "B _|_ A, C",
        [("and", AB, "A _|_ C | B")],
        None,
        [cases(0, {"rule": "graphoid", "axiom": "contraction", "facts": [1, 2]})],
    ),
    "cases-implies": (
        AC,
        BC,
        [("implies", AB, AC), AB],
        None,
        [cases(0, against(2, cite(1)), cite(2))],
    ),
    "cases-not-and": (
        ("and", AB, AC),
        ("and", AB, BC),
        [ABC],
        None,
        [SUPPOSE, cases(1, against(2, cite(0)), against(2, cite(0)))],
    ),
    "cases-not-or": (
        ("or", BC, AB),
        ("or", BC, ("not", AB)),
        [ABC],
        None,
        [SUPPOSE, cases(1, against(3, cite(0)))],
    ),
    "cases-not-implies": (
        ("implies", ABC, AB),
        ("implies", AB, ABC),
        [],
        None,
        [SUPPOSE, cases(0, against(2, cite(1)))],
    ),
    "cases-not-not": (AB, AC, [("not", ("not", AB))], None, [cases(0, cite(1))]),
    "cases-unequal": (
        "(p - q)**2 > 0",
        "(p - q)**3 > 0",
        ["p != q"],
        REALS,
        [cases(0, *[identity(["pow", ["fact", 1, {}], "2"], 1)] * 2)],
    ),
    "cases-positivstellensatz": (
        "p*q <= 1/4",
        "p*q < 1/4",
        ["p + q = 1"],
        REALS,
        [SUPPOSE, cases(1, identity(ABSURD, 0, 2))],
    ),
    "unfold-relation": (
        ("not", "p*p < 0"),
        ("not", "p*p <= 0"),
        [],
        REALS,
        [{"rule": "unfold"}, {"rule": "polynomial"}],
    ),
    "impossible": (
        "A _|_ B | C=1",
        "A _|_ B | C=0",
        ["P(C=1) = 0"],
        None,
        [{"rule": "impossible"}, cite(0)],
    ),
    "instantiate": (
        "P(A=0, B=1) = P(A=0) P(B=1)",
        "P(A=0, B=1) = P(A=0) P(B=0)",
        [AB],
        None,
        [{"rule": "instantiate", "fact": 0, "cell": {"A": "0", "B": "1"}}, cite(1)],
    ),
    "cases-cells": (
        "P(A) >= 0",
        "P(A) > 0",
        [],
        None,
        [SUPPOSE, cases(0, against(1, {"rule": "inequality"}))],
    ),
    "termwise": (
        "max_A P(A, B) <= P(B)",
        "max_A P(A, B) <= P(A)",
        [],
        None,
        [{"rule": "termwise"}, {"rule": "rewrite", "uses": [], "bounds": [[0, 1]]}],
    ),
    "inequality": (
        "P(A) <= max_A P(A)",
        "P(A) <= min_A P(A)",
        [],
        None,
        [{"rule": "inequality"}],
    ),
    "positivstellensatz": (
        "p*q <= 1/4",
        "p*q < 1/4",
        ["p + q = 1"],
        None,
        [SUPPOSE, cases(1, {"rule": "positivstellensatz", "using": [0, 2], "identity": ABSURD})],
    ),
    "definition-information": (
        "A _|_ B | C",
        AB,
        ["I(A; B | C) = 0"],
        None,
        [{"rule": "definition", "fact": 0}],
    ),
    "witness-or": (
        ("or", AB, AC),
        ("or", AB, "A _|_ C | B"),
        [],
        COPIES,
        [
            SUPPOSE,
            cases(0, *(against(1, {"rule": "fails_at", "cell": {"A": "0", v: "0"}}) for v in "BC")),
        ],
    ),
}


def fixture(name, version=2):
    return json.loads((FIXTURES[version] / f"{name}.json").read_text(encoding="utf-8"))


def made(name):
    """The certificate of an example, from today's provers or from what is written above."""
    if name not in WRITTEN:
        claim, _, setting = (EXAMPLES | WITNESSES)[name]
        return pg.check(claim, **setting).certificate
    claim, _, assuming, model, proof = WRITTEN[name]
    statement = {"model": model, "claim": formula(claim), "assuming": list(map(formula, assuming))}
    evidence = {"witness": {"proof": proof}} if name.startswith("witness") else {"proof": proof}
    return {"format": "pgmsym certificate", "version": 2, "statement": statement} | evidence


if __name__ == "__main__":
    FIXTURES[2].mkdir(parents=True, exist_ok=True)
    for name in EXAMPLES | WITNESSES | WRITTEN:
        if not (path := FIXTURES[2] / f"{name}.json").exists():
            path.write_text(json.dumps(made(name)) + "\n", encoding="utf-8")
