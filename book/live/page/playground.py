"""Check a claim or a written proof, as it was typed into the playground."""

import json
from typing import Any

import pgmsym as pg
from pgmsym import examples
from pgmsym.checking import Verdict
from pgmsym.checking.statements import typed_model
from pgmsym.display import html
from pgmsym.display.parts import Heading
from pgmsym.errors import InputError
from pgmsym.logic.names import unknown
from pgmsym.models.core.showing import display_parts

MOST_CHARACTERS = 20_000


def _model(text: str) -> Any:
    if not text.strip():
        return None
    if (model := typed_model(text)) is not None:
        return model
    error = unknown("example", text.strip(), [*examples.BY_NAME, *examples.GRAPHS], "pgmsym")
    raise InputError(f'{error} A graph is written like "A -> B; C".')


def _certificates(verdicts: dict[str, Verdict | None]) -> list[dict[str, str]]:
    found = ((name, each.certificate) for name, each in verdicts.items() if each is not None)
    return [{"name": name, "text": json.dumps(data) + "\n"} for name, data in found if data]


def check(model: str, assuming: str, positive: bool, claim: str, proof: str) -> dict[str, Any]:
    """With a `proof`, judge that. With none, prove or refute the `claim`."""
    if (size := len(model + assuming + claim + proof)) > MOST_CHARACTERS:
        raise InputError(f"This has {size:,} characters. The limit is {MOST_CHARACTERS:,}.")
    own, assumed = _model(model), [line for line in assuming.splitlines() if line.strip()]
    if proof.strip():
        return _written(proof, claim, [*_factorization(own, model), *assumed], positive)
    if not claim.strip():
        raise InputError("Type a claim, such as A _|_ B | C.")
    verdict = pg.check(claim, own, assuming=assumed, positive=positive)
    parts = [] if own is None else [x for x in display_parts(own) if not isinstance(x, Heading)]
    return {
        "status": verdict.status,
        "said": f"{verdict.heading}: {verdict.claim}",
        "html": verdict._repr_html_(),
        "model": html.page(parts) if parts else "",
        "certificates": _certificates({"certificate": verdict}),
    }


def _factorization(model: Any, text: str) -> list[str]:
    """A written proof is about every distribution, so a graph joins it as an assumption."""
    if model is None:
        return []
    if text.strip().replace("_", "-") in examples.BY_NAME:
        raise InputError(
            "A written proof cannot use an example's numbers. Type a graph, or nothing."
        )
    return [f"factorizes({model.graph})"]


def _written(proof: str, claim: str, assuming: list[str], positive: bool) -> dict[str, Any]:
    report = pg.check_proof(proof, claim.strip() or None, assuming=assuming, positive=positive)
    steps = {f"step-{i}": each for i, each in enumerate(report.steps, 1)}
    return {
        "status": {None: "right", pg.Fault.UNDECIDED: "unknown"}.get(report.fault, "wrong"),
        "said": report.explain().partition("\n")[0],
        "html": report._repr_html_(),
        "model": "",
        "certificates": _certificates({**steps, "counterexample": report.evidence}),
    }


def warm_up() -> dict[str, Any]:
    """Import what other kinds of claim need, while the reader reads the first verdict."""
    pg.check("A _|_ B", assuming=["A _|_ B | C"]).explain()
    pg.check("P(A, B) = P(A) P(B | A)").explain()
    pg.check("A _|_ C | B", pg.MarkovNetwork("A -- B -- C")).explain()
    return {}
