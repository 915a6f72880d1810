"""For each rule of the kernel, a true claim whose proof ends in it or uses it, and a false twin.

`python tests/rule_examples.py` writes the certificate of any rule that has no fixture yet.
A fixture is never rewritten: it stands for what users have stored.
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

FIXTURES = Path(__file__).parents[1] / "fixtures" / "certificates-1"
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

# The rule: its claim, a claim that is false in the same setting, and the setting.
EXAMPLES = {
    "sum_out": ("A _|_ B", "A _|_ B | C", {"model": "A -> C <- B"}),
    "split": ("A _|_ C | B", "A _|_ C", {"model": "A -- B -- C"}),
    "constant": ("A _|_ C", "not A _|_ C", {"model": one_state}),
    "drop": ("J _|_ L, S | A=0", "J _|_ L, S | A=1", {"model": job_tree()}),
    "determine": ("D _|_ E | A, B", "D _|_ E | A", {"model": or_gate()}),
    "forced": ("X1 _|_ X2 | Y=0", "X1 _|_ X2 | Y=1", {"model": noisy}),
    "outline": (LOGISTIC, LOGISTIC.replace("+ x2", "- x2"), {"model": logistic}),
    "covariance": ("X _|_ Z", "X _|_ Z | Y", {"model": pg.examples.cancelling_gaussian()}),
    "cases": ("A _|_ B | S, X", "A _|_ B | X", {"model": switch}),
    "expand": ("D _|_ E | B=1, C=0", "D _|_ E | C=0", {"model": xor_gate()}),
    "impossible": ("D _|_ B | A=1, C=0", "A _|_ B | C=1", {"model": or_gate()}),
    "differs": ("not A _|_ B", "not A _|_ C", {"model": cancelling_paths()}),
    "compare": ("P(A=1 | B=1) > P(A=1 | B=0)", "P(A=1 | B=1) < P(A=1 | B=0)", {"model": leaning}),
    "forget": ("P(A, B) = P(B) P(A | B)", "P(A, B) = P(A) P(A | B)", {"model": squares}),
    "collect": ("factorizes(A -- B -- C)", "factorizes(A -- C -- B)", {"model": CHAIN}),
    "lattice": (f"factorizes({CYCLE})", "factorizes(A -- C -- B -- D -- A)", {"model": by_cell}),
    "unfold": (f"imap({CYCLE})", "imap(A -- B -- C -- D)", {"model": moussouris()}),
    "tight": ("perfect_map(A <- B -> C)", "perfect_map(A -> B -> C <- A)", {"model": CHAIN}),
    "have": ("imap(A <- B <- C)", "imap(A -> B <- C)", {"model": CHAIN}),
    "contradiction": ("A _|_ B", None, {"model": cancelling_paths(), "assuming": ["B _|_ C"]}),
    "not_positive": ("A _|_ B", None, {"model": three_copies(), "positive": True}),
    "assumption": ("A _|_ C | B", "A _|_ C", {"assuming": [f"imap({CHAIN})"]}),
    "write_out": ("A _|_ C | B", "A _|_ C", {"assuming": [f"factorizes({CHAIN})"]}),
    "regroup": (
        "factorizes(A -- B -- C)",
        "factorizes(A -- B; C)",
        {"assuming": [f"factorizes({CHAIN})"]},
    ),
    "multiply": (f"factorizes({CHAIN})", "factorizes(A -> B <- C)", {"assuming": ["A _|_ C | B"]}),
    "canonical": (
        "factorizes(A; B -- C)",
        "factorizes(A; B; C)",
        {"assuming": BOTH, "positive": True},
    ),
    "decomposition": ("A _|_ B", "B _|_ C", {"assuming": ["A _|_ B, C"]}),
    "weak_union": ("A _|_ B | C", "B _|_ C | A", {"assuming": ["A _|_ B, C"]}),
    "contraction": ("A _|_ B, C", "B _|_ A, C", {"assuming": ["A _|_ B", "A _|_ C | B"]}),
    "intersection": ("A _|_ B, C", "B _|_ A, C", {"assuming": BOTH, "positive": True}),
    "specialize": ("A _|_ B | C=1", "A _|_ B", {"assuming": ["A _|_ B | C"]}),
    "information": (
        "A _|_ C | B",
        "A _|_ C",
        {"assuming": ["A _|_ B | C", "A _|_ C | D", "A _|_ D | B"]},
    ),
    "rewrite": ("P(A | B, C) = P(A | C)", "P(A | B, C) = P(A)", {"assuming": ["A _|_ B | C"]}),
    "definition": ("A _|_ B | C", "A _|_ B", {"assuming": ["P(A | B, C) = P(A | C)"]}),
    "suppose": ("not A _|_ B, C", "not A _|_ C", {"assuming": ["not A _|_ B"]}),
}
# Each kind of witness: a false claim, a true one, and the setting.
WITNESSES = {
    "witness_trail": ("D _|_ I | L", "D _|_ S | I, L", {"model": student().generic()}),
    "witness_values": ("P(A=1) <= 1/2", "P(A=1) <= 1", {"model": squares}),
    "witness_joint": ("A _|_ B", "A _|_ B | C", {"assuming": BOTH}),
    "witness_imap": ("imap(A -> B <- C)", f"imap({CHAIN})", {"model": CHAIN}),
    "witness_cpds": ("factorizes(A -> B <- C)", f"factorizes({CHAIN})", {"model": CHAIN}),
    "witness_zero": (
        f"factorizes({CYCLE})",
        f"factorizes({CYCLE} -- C; B -- D)",
        {"model": moussouris()},
    ),
    "witness_balance": ("factorizes(A -- C -- B)", "factorizes(A -- B -- C)", {"model": CHAIN}),
    "witness_edge": ("minimal_imap(A -> B -> C <- A)", f"minimal_imap({CHAIN})", {"model": CHAIN}),
    "witness_missed": (
        "perfect_map(A -- B -- C -- A)",
        "perfect_map(A -- B -- C)",
        {"model": CHAIN},
    ),
    "witness_normal": ("A _|_ C", "A _|_ C | B", {"model": pg.GaussianNetwork(CHAIN)}),
    "witness_proof": ("not A _|_ C", "not A _|_ B", {"model": cancelling_paths()}),
}

if __name__ == "__main__":
    FIXTURES.mkdir(parents=True, exist_ok=True)
    for name, (claim, _, setting) in (EXAMPLES | WITNESSES).items():
        if not (path := FIXTURES / f"{name}.json").exists():
            path.write_text(
                json.dumps(pg.check(claim, **setting).certificate) + "\n", encoding="utf-8"
            )
