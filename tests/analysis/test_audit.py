"""The audit of a network, against what enumeration finds."""

import json
import random
from itertools import combinations, product

import pytest
from hypothesis import given, settings

import pgmsym as pg
from pgmsym import strategies

PLANTED = """
variable Age { type discrete [3] { young, old, immortal }; }
variable Sex { type discrete [2] { f, m }; }
variable Twin { type discrete [3] { young, old, immortal }; }
variable Odd { type discrete [2] { no, yes }; }
variable Job { type discrete [2] { no, yes }; }
probability (Age) { table 0.5 0.5 0; }
probability (Sex) { table 0.4999 0.5; }
probability (Twin | Age) { (young) 1 0 0; (old) 0 1 0; (immortal) 0 0 1; }
probability (Odd | Age, Twin) { (young, young) 1 0; (old, old) 1 0; default 0.5 0.5; }
probability (Job | Age, Sex, Odd) { (old, f, yes) 0.2 0.8; (old, m, yes) 0.2 0.8; default 0.9 0.1; }
"""


def test_the_command_finds_what_was_planted(run, tmp_path):
    (file := tmp_path / "a.bif").write_text(PLANTED)
    code, out, err = run("audit", file, "--json")
    assert (code, err) == (0, "")
    assert json.loads(out) == {
        "kind": "Bayesian network",
        "variables": 5,
        "edges": 6,
        "cells": 56,
        "parameters": 30,
        "largest": ["Age", "Sex", "Odd", "Job"],
        "rounded": [{"row": "P(Sex)", "sum": "9999/10000"}],
        "deterministic": ["Twin"],
        "impossible": [
            {"variable": "Age", "state": "immortal"},
            {"variable": "Twin", "state": "immortal"},
            {"variable": "Odd", "state": "yes"},  # No row says so: it takes inference.
        ],
        "unused_edges": [["Sex", "Job"]],
        "independences": ["Age _|_ Job | Sex, Odd=no", "Job _|_ Odd | Sex, Age=young"],
        "context_size": 3,
        "undecided": [],
    }
    text = run("audit", file)[1]
    assert "Edges that no row uses: 1\n  Sex -> Job\n" in text
    assert "P(Sex) is off by -0.0001" in text
    assert run("audit", tmp_path / "b.bif")[0] == 2


@settings(max_examples=30)
@given(
    strategies.structured_networks(
        max_nodes=4, max_states=3, kinds=["table", "tree", "deterministic"]
    )
)
def test_the_audit_misses_nothing_and_the_whole_network_confirms_it(network):
    found, states = pg.audit(network), network.states
    never = {(v, str(s)) for v in states for s in states[v] if network.prob(v)[s] == 0}
    assert set(found.impossible) == never
    assert all(pg.check(each, network) for each in found.independences)
    for child, cpd in network.cpds.items():
        for parent, size in product(cpd.parents, range(len(cpd.parents))):
            for names in combinations(set(cpd.parents) - {parent}, size):
                for labels in product(*(states[v] for v in names)):
                    context = dict(zip(names, labels, strict=True))
                    pairs = {(v, str(s)) for v, s in context.items()}
                    listed = (parent, child) in found.unused_edges or any(
                        {child, parent} <= {*x.left, *x.right}
                        and set(x.context) <= pairs
                        and (child,) in (x.left, x.right)
                        and {*x.left, *x.right, *x.given, *dict(x.context)} == {child, *cpd.parents}
                        for x in found.independences
                    )
                    assert pairs & never or listed == (not cpd.depends_on(parent, context))


def test_a_line_of_a_markov_network_is_unused_if_its_factors_split():
    split = pg.Factor(["A", "B"], {(0, 0): 1, (0, 1): 2, (1, 0): 3, (1, 1): 6})
    tied = pg.Factor(["B", "C"], {(0, 0): 0, (0, 1): 2, (1, 0): 0, (1, 1): 6, (0, 2): 1, (1, 2): 1})
    found = pg.audit(pg.MarkovNetwork("A -- B -- C -- D", {"C": 3}, [split, tied]))
    assert (found.unused_edges, found.impossible) == ((("A", "B"), ("C", "D")), (("C", "0"),))


def test_a_cpd_that_is_too_large_to_search_is_named():
    causes = [f"X{i}" for i in range(40)]
    cpd = pg.NoisyOrCPD("Y", causes, ["1/2"] * 40)
    found = pg.audit(pg.BayesianNetwork(pg.Graph(arrows=[(v, "Y") for v in causes]), cpds=[cpd]))
    assert found.undecided == ("the edges into Y, and its independences",)


@pytest.mark.filterwarnings("ignore:.*divided by its sum")
@pytest.mark.parametrize(
    ("name", "parameters"),
    [("alarm", 509), ("insurance", 1008), ("hepar2", 1453), ("win95pts", 574)],
)
def test_a_public_network_is_decided_with_its_own_numbers(public_models, name, parameters):
    network, chance = pg.load(public_models / f"{name}.bif"), random.Random(1)
    found = pg.audit(network, context_size=1)
    assert found.parameters == parameters
    assert all(pg.check(each, network) for each in found.independences[:3])
    for _ in range(6):
        x, y, *z = chance.sample(network.graph.nodes, chance.randint(2, 5))
        verdict = pg.check(pg.Independence(x, y, z), network, method="exact")
        assert bool(verdict) or not pg.graphs.separated(network.graph, x, y, z)
