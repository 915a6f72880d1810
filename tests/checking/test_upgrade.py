"""Every certificate that the release wrote for the catalogue opens as it did there.

The fixture holds the 6,001 files of ``pgmsym verify --certificates``, which are of version 1, each
with what the release's own `recheck` made of it.
"""

import json
import lzma
from functools import cache
from pathlib import Path

import pytest

import pgmsym as pg

FIXTURE = Path(__file__).parents[1] / "fixtures/released/catalogue-certificates.jsonl.xz"
PARTS = 40
LONGEST = 3000  # Characters of a model that were kept.


@cache
def lines():
    return lzma.decompress(FIXTURE.read_bytes()).splitlines()


@pytest.mark.parametrize(
    "part", [0, *(pytest.param(i, marks=pytest.mark.slow) for i in range(1, PARTS))]
)
def test_a_stored_certificate_has_the_same_statement_verdict_and_counterexample(part):
    assert len(lines()) == 6001
    for stored in map(json.loads, lines()[part::PARTS]):
        certificate = stored.pop("certificate")
        verdict = pg.recheck(certificate)
        assert (certificate["version"], verdict.certificate["version"]) == (1, 2)
        assert stored == {
            "status": verdict.status,
            "scope": verdict.scope,
            "claim": str(verdict.claim),
            "assuming": list(map(str, verdict.assuming)),
            "positive": verdict.positive,
            "model": repr(verdict.model)[:LONGEST],
            "counterexample": repr(verdict.counterexample)[:LONGEST],
        }
