"""Every certificate with a known outcome: stored ones, and those written out in `trust.written`."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

from pgmsym.errors import CertificateError

FIXTURES = Path(__file__).parents[1] / "fixtures"
STORED = FIXTURES / "kernel/corpus.jsonl"
WORK = 1_000_000
ACCEPTED = ("proved", "vacuous", "refuted")


@dataclass(frozen=True)
class Case:
    name: str
    expected: (
        str  # One of ACCEPTED, or a part of the refusal. A check is expected to have "passed".
    )
    subject: str | Callable[[], None]  # A certificate as JSON, or a check that asserts.
    is_false: bool = False  # The oracle must find the opposite of what the certificate says.

    def outcome(self):
        """With whichever kernel is loaded now."""
        if callable(self.subject):
            self.subject()
            return "passed"
        return outcome_of(json.loads(self.subject))

    def agrees(self, outcome):
        return outcome == self.expected or (
            self.expected not in ACCEPTED and self.expected in outcome
        )


def outcome_of(certificate, limit=WORK):
    try:
        return import_module("pgmsym.kernel").replay(certificate, limit).finding
    except CertificateError as error:
        return f"{type(error).__name__}: {error}"


def compact(data):
    return json.dumps(data, separators=(",", ":"))


def stored():
    lines = map(json.loads, STORED.read_text(encoding="utf-8").splitlines())
    return [Case(f"stored {i + 1}", end, compact(each)) for i, (end, each) in enumerate(lines)]


def store(cases):
    lines = sorted({f"[{compact(case.expected)},{case.subject}]\n" for case in cases})
    STORED.write_text("".join(lines), encoding="utf-8")


def written():
    """A module there has a list of CASES, each an outcome and a certificate, or has checks.

    Its FORGERIES are cases whose verdicts are wrong by the oracle.
    """
    found = []
    for each in iter_modules([str(Path(__file__).parent / "written")]):
        module = vars(import_module(f"trust.written.{each.name}"))
        for i, (expected, certificate) in enumerate(module.get("CASES", ())):
            found.append(Case(f"{each.name} {i}", expected, compact(certificate)))
        for i, (expected, certificate) in enumerate(module.get("FORGERIES", ())):
            found.append(Case(f"{each.name} forgery {i}", expected, compact(certificate), True))
        found += [
            Case(f"{each.name} {name}", "passed", f)
            for name, f in module.items()
            if name.startswith("check_")
        ]
    return found
