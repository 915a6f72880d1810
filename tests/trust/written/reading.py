"""Malformed certificates, statements, models, graphs and expressions."""

from trust.networks import APART, BIASED, COINS, FAIR, LINKED, ONE, PAIR, TWINS, numbers
from trust.shorthand import (
    at,
    block,
    changed,
    cite,
    claim,
    cpd,
    have,
    model,
    proof,
    split,
    step,
    table,
    use,
    witness,
)

SPLIT = split("A")
TRUE = proof("A _|_ B", APART, SPLIT)
TABLES = proof("A _|_ B", COINS, "polynomial")
GRAPH = proof("factorizes(A>B)", PAIR, "regroup")
SUM = proof("P(A=0) = 1/2", COINS, "polynomial")
RESTATED = have("not A _|_ B | C=1", cite(0)), cite(1)
MODEL, CLAIM = "statement model", "statement claim"
FACTOR = f"{MODEL} blocks 0 factors 0"


def nested(depth, wrap):
    found = "1"
    for _ in range(depth):
        found = [*wrap, found]
    return changed(proof("1 != 0", COINS, "polynomial"), f"{CLAIM} left", found)


def lemmas(depth, setting):
    steps = [SPLIT]
    for _ in range(depth):
        steps = [have("A _|_ B", *steps), SPLIT]
    return proof("A _|_ B", setting, *steps)


CASES = [
    ("proved", TRUE),
    ("proved", TABLES),
    ("proved", GRAPH),
    ("proved", SUM),
    ("proved", proof("1 = 1", model("A", states={"A": [0, 2**64 - 1]}), "polynomial")),
    ("a label must be", proof("1 = 1", model("A", states={"A": [0, 2**64]}), "polynomial")),
    ("proved", proof("not A _|_ B | C=1", None, *RESTATED, assuming="not A _|_ B | C=1")),
    ("names a state", proof("A _|_ B", None, have("not A _|_ B | C=1", cite(0)), cite(0))),
    ("must be of type dict", []),
    ("not a certificate", TRUE | {"format": "other"}),
    ("up to version 2", TRUE | {"version": 3}),
    ("up to version 2", TRUE | {"version": 1}),
    ("must be of type int", TRUE | {"version": True}),
    ("must have the keys", TRUE | {"note": ""}),
    ("must have the keys", TRUE | {"witness": {}}),
    ("takes the keys", changed(TRUE, "proof 0", {"rule": "split"})),
    ("proved", changed(TRUE, "proof 0", {"side": ["A"], "rule": "split"})),
    ("proved", dict(reversed(TRUE.items()))),
    ("must be of type bool", changed(TRUE, "statement positive", 0)),
    ("stops before", proof("A _|_ B", PAIR)),
    ("stops before", proof("A _|_ B", PAIR, step("sum_out", variables=[]))),
    ("follows the end", proof("A _|_ B", APART, SPLIT, SPLIT)),
    ("there is no rule", proof("A _|_ B", PAIR, "trust")),
    ("needs a model", proof("A _|_ B", None, SPLIT)),
    ("needs a model", proof("factorizes(A B)", None, "regroup")),
    ("kind of claim", proof("imap(A B)", PAIR, SPLIT)),
    ("kind of claim", proof("imap(A>B)", PAIR, "regroup")),
    ("proved", lemmas(3, APART)),
    ("nested too deeply", lemmas(400, PAIR)),
    # Models
    ("unknown kind", changed(TRUE, f"{MODEL} kind", "other")),
    ("declared twice", changed(TRUE, f"{MODEL} variables 1 name", "A")),
    ("has no state", changed(TRUE, f"{MODEL} variables 1 states", [])),
    ("has no state", proof("P(A) = 2", model(block("A"), states={"A": []}), "polynomial")),
    ("is repeated", changed(TRUE, f"{MODEL} variables 1 states", [0, "0"])),
    ("must be of type str", changed(TRUE, f"{MODEL} variables 1 states", [0, 1.5])),
    ("proved", changed(TRUE, f"{MODEL} variables 1 states", ["no", "yes"])),
    ("needs a variable", proof("1 = 1", model(), "polynomial")),
    ("name of a variable", changed(TRUE, f"{MODEL} symbols", {"A": []})),
    ("unknown assumption", changed(TRUE, f"{MODEL} symbols", {"p": ["positive", "small"]})),
    ("their own heads", changed(TRUE, f"{MODEL} blocks 1 heads", [])),
    ("their own heads", changed(TRUE, f"{MODEL} blocks 1 heads", ["A", "B"])),
    ("earlier blocks", proof("A _|_ B", model("BA", "B"), SPLIT)),
    ("exactly the variables", changed(TRUE, f"{MODEL} blocks", APART["blocks"][:1])),
    ("exactly the variables", changed(TRUE, f"{MODEL} blocks 1 heads", ["B", "C"])),
    ("hidden variable is not declared", changed(TRUE, f"{MODEL} hidden", ["C"])),
    ("not hidden", proof("1 = 1", model("A", hidden="A"), "polynomial")),
    ("undeclared variable", changed(TRUE, f"{FACTOR} scope", ["A", "C"])),
    ("free must be true", changed(TRUE, f"{FACTOR} free", False)),
    ("wrong length", changed(TABLES, f"{FACTOR} rows 0", [0, 0, "1"])),
    ("out of range", changed(TABLES, f"{FACTOR} rows 0", [2, "1"])),
    ("out of range", changed(TABLES, f"{FACTOR} rows 0", [-1, "1"])),
    ("listed twice", changed(TABLES, f"{FACTOR} rows 0", [1, "1"])),
    ("entry is negative", changed(TABLES, f"{FACTOR} rows 0", [0, "-1/2"])),
    ("entry is negative", changed(TABLES, f"{FACTOR} default", "-1")),
    ("is undeclared", changed(proof("P(A) >= 0", BIASED, "polynomial"), f"{MODEL} symbols", {})),
    ("not allowed there", proof("A _|_ B", model(cpd("A", "P(B),1"), "B"), SPLIT)),
    ("not allowed there", proof("A _|_ B", model(cpd("A", "B,1"), "B"), SPLIT)),
    ("not allowed there", changed(TABLES, f"{FACTOR} default", ["sum", ["B"], "1"])),
    ("contradict each other", proof("p > 0", numbers(p="positive negative"), "polynomial")),
    (
        "entry of the model is undefined",
        proof("P(A=0) = 1", model(cpd("A", "1,1/0")), "polynomial"),
    ),
    ("sum to 0", proof("P(B=0) = 1/2", model(FAIR, cpd("AB", "1,1,0,0")), "polynomial")),
    ("sum to 0", proof("P(A=0 | B=0) = 1", model(cpd("A", "0,0"), "B"), "polynomial")),
    ("proved", proof("P(B=1) = 1/2", model(block("AB", table("A", "1,2"))), "polynomial")),
    ("wrong length", changed(TABLES, f"{FACTOR} rows 0", [])),
    ("wrong length", changed(TABLES, f"{FACTOR} rows 0", ["1"])),
    ("is repeated", changed(TRUE, f"{FACTOR} scope", ["A", "A"])),
    ("undeclared variable", changed(TABLES, f"{FACTOR} scope", ["C"])),
    # Claims
    ("takes the keys", TRUE | {"statement": TRUE["statement"] | {"": ""}}),
    ("takes the keys", changed(TRUE, "statement note", "")),
    ("takes the keys", changed(TRUE, CLAIM, {"kind": "not"})),
    ("takes the keys", changed(SUM, f"{CLAIM} bare", [])),
    ("the whole claim", proof("not perfect_map(AB)", APART, "suppose")),
    ("the whole claim", proof("true and minimal_imap(AB)", APART, "suppose")),
    ("no variable 'C'", proof("A _|_ C => true", APART, "suppose")),
    ("no variable 'C'", proof("true => A _|_ C", APART, "suppose")),
    ("no variable 'C'", proof("false or A _|_ C", APART, "suppose")),
    ("no variable 'C'", proof("A _|_ B", APART, SPLIT, assuming="A _|_ C")),
    ("no variable 'C'", proof("perfect_map(A B C)", APART, "unfold")),
    (
        "independence is needed",
        proof(
            "A _|_ B",
            None,
            step("combine", uses=[use(claim("A _|_ B") | {"kind": "not"})]),
            assuming="A _|_ B",
        ),
    ),
    ("expression is malformed", changed(SUM, f"{CLAIM} right", [])),
    ("expression is malformed", changed(SUM, f"{CLAIM} right", [1, "1"])),
    ("is repeated", changed(SUM, f"{CLAIM} right", ["sum", ["A", "A"], "1"])),
    ("unknown kind", changed(TRUE, f"{CLAIM} kind", "other")),
    ("the whole claim", proof("minimal_imap(A B)", None, "unfold")),
    ("the whole claim", proof("A _|_ B", APART, SPLIT, assuming="perfect_map(A B)")),
    ("the whole claim", proof("A _|_ B", APART, have("perfect_map(A B)", "unfold"))),
    ("not one of the relations", changed(SUM, f"{CLAIM} op", "==")),
    ("variable on each side", changed(TRUE, f"{CLAIM} left", [])),
    ("variable on each side", changed(TRUE, f"{CLAIM} right", [])),
    ("overlap", proof("A _|_ A", ONE, cite(0), assuming="imap(A)")),
    ("overlap", proof("A _|_ B | A", APART, SPLIT)),
    ("overlap", proof("A _|_ B | B=0", APART, SPLIT)),
    ("must be of type str", changed(TRUE, f"{CLAIM} context", {"C": 0})),
    ("no variable 'C'", proof("A _|_ C", APART, SPLIT)),
    ("no variable 'C'", proof("not A _|_ C", APART, SPLIT)),
    ("no variable 'C'", proof("imap(A C)", APART, "unfold")),
    ("no variable 'C'", proof("P(A | C) = 1", APART, "polynomial")),
    ("no variable 'C'", proof("C = 1", APART, "polynomial")),
    ("no variable 'C'", proof("sum(C, 1) = 1", APART, "polynomial")),
    ("no variable 'B'", proof("A _|_ B", model("A", "B", hidden="B"), SPLIT)),
    ("with a state '2'", proof("A _|_ B | C=2", model("A", "B", "C"), SPLIT)),
    ("with a state '2'", proof("P(A=2) = P(A=2)", APART, step("rewrite", uses=[]))),
    ("is undeclared", proof("p = p", APART, "polynomial")),
    ("is not a number", proof("A = A", model("A", states={"A": ["no", "yes"]}), "polynomial")),
    # Expressions
    ("number is malformed", changed(SUM, f"{CLAIM} right", "0.5")),
    ("number is malformed", changed(SUM, f"{CLAIM} right", "1/0")),
    ("number is malformed", changed(SUM, f"{CLAIM} right", "1" * 200_001)),
    ("proved", changed(proof("0 = 0", COINS, "polynomial"), f"{CLAIM} right", "0" * 200_000)),
    ("must be of type list", changed(SUM, f"{CLAIM} right", 1)),
    ("unknown operation", changed(SUM, f"{CLAIM} right", ["div", "1", "2", "3"])),
    ("not allowed there", proof("entry(0, 0, A=0) = 1", COINS, "polynomial")),
    ("not allowed there", proof("fact(0) = 1", COINS, "polynomial")),
    ("must be of type str", changed(SUM, f"{CLAIM} left", ["P", [["A", 0]], []])),
    ("must have 2 items", changed(SUM, f"{CLAIM} left", ["P", [["A", "0"], ["B"]], []])),
    ("proved", nested(101, ["neg"])),
    ("more than 100 deep", nested(102, ["neg"])),
    ("proved", nested(101, ["sum", []])),
    ("more than 100 deep", nested(102, ["sum", []])),
    # Graphs
    ("needs a node", proof("imap()", PAIR, "unfold")),
    ("must have 2 items", changed(GRAPH, f"{CLAIM} graph arrows 0", ["A"])),
    ("must join two nodes", changed(GRAPH, f"{CLAIM} graph arrows 0", ["A", "C"])),
    ("one edge at most", proof("factorizes(A>B B>A)", PAIR, "regroup")),
    ("proved", proof("factorizes(AB BA)", PAIR, "regroup")),
    ("Keep one", proof("factorizes(B>A AB)", PAIR, "regroup")),
    ("to itself", proof("factorizes(A>A)", PAIR, "regroup")),
    ("is repeated", changed(GRAPH, f"{CLAIM} graph nodes", ["A", "B", "B"])),
    ("directed or undirected", proof("imap(A>B BC)", None, "unfold")),
    ("has a cycle", proof("factorizes(A>B B>C C>A D)", None, step("combine", uses=[]))),
    # Facts
    ("out of range", proof("A _|_ B", PAIR, cite(0))),
    ("out of range", proof("A _|_ B", PAIR, cite(-1), assuming="A _|_ B")),
    ("out of range", proof("A _|_ B", PAIR, have("A _|_ B", cite(0)))),
    ("must be of type dict", witness("A _|_ B", TWINS, [[]])),
    ("takes the keys", witness("A _|_ B", LINKED, at("A=0, B=0") | claim("A _|_ B"))),
    ("no variable 'C'", proof("sum(A, P(C)) = 1", APART, "polynomial")),
    ("sum to 0", proof("P(A=0) = 1", model(cpd("A", "p,-p")), "polynomial")),
    ("is undefined", proof("P(A=0) = 1", model(cpd("A", "1,0*(1/0)")), "polynomial")),
]
