"""A quick slice of the campaigns in `trust`, and proof that they can fail."""

import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from trust import campaign, forging

from pgmsym.kernel import failure, independence, witness
from pgmsym.models.cpds import noisy_or


@pytest.mark.parametrize("seed", range(len(campaign.RECIPES)), ids=campaign.RECIPES)
def test_the_oracle_agrees_on_each_family(seed):
    counts, faults = campaign.tally(seed)
    assert faults == []
    assert counts["proved"] and counts["refuted"] and counts["worlds in which proofs were tried"]


@pytest.mark.parametrize("seed", range(6))
def test_whatever_the_kernel_accepts_is_true(seed):
    counts, faults = forging.tally(seed)
    assert faults == []
    assert counts["refused"] > counts["accepted, and true"] > 0


@pytest.mark.parametrize(
    ("module", "name", "wrong"),
    [
        (independence, "_require_cut", lambda goal, side: None),
        (failure, "_require_unequal", lambda law, a, b: None),
        (witness, "_support", lambda law, factor: None),
    ],
)
def test_the_forger_catches_a_kernel_that_skips_a_check(module, name, wrong, monkeypatch):
    monkeypatch.setattr(module, name, wrong)
    assert any(forging.tally(seed)[1] for seed in range(0, 60, 3))


def test_the_campaign_catches_a_model_that_is_lowered_wrongly(monkeypatch):
    build = noisy_or.NoisyOrCPD.__init__
    monkeypatch.setattr(noisy_or.NoisyOrCPD, "__init__", lambda *each: build(*each[:-1], "1/7"))
    first = campaign.TURNS.index("noisy-or")
    assert any(campaign.tally(first + k * len(campaign.TURNS))[1] for k in range(10))


def test_the_oracle_imports_nothing_from_the_package():
    program = "import sys, trust.judging, trust.points, trust.claims; print(*sys.modules)"
    folder = Path(__file__).parents[1]
    names = subprocess.check_output([sys.executable, "-c", program], cwd=folder, text=True).split()
    loaded = Counter(name.partition(".")[0] for name in names)
    assert loaded["trust"] and not loaded.keys() & {"pgmsym", "flint", "sympy", "networkx"}
