"""``pgmsym check`` and ``pgmsym recheck``."""

import json
import os
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from pgmsym.cli.progress import showing
from pgmsym.display.text import harmless, printable
from pgmsym.errors import InputError

if TYPE_CHECKING:
    from pgmsym.checking import Verdict
    from pgmsym.models import Model
    from pgmsym.models.core.templates import Template

AsJson = Annotated[bool, Option("--json", help="Print a JSON object.")]
Budget = Annotated[
    int | None, Option(help="The work allowed, in table cells and polynomial terms.")
]
Assuming = Annotated[
    list[str] | None, Option(help="A claim to assume. Repeat it for more.", metavar="CLAIM")
]
Positive = Annotated[bool, Option("--positive", help="Assume that no cell has probability 0.")]


def check(
    claim: Annotated[str, Argument(help='Such as "A _|_ B | C" or "P(A,B) = P(A) P(B|A)".')],
    model: Annotated[
        str | None,
        Option(
            help='A file, an example such as student, or a graph such as "A -> B".', metavar="M"
        ),
    ] = None,
    generic: Annotated[
        bool, Option("--generic", help="Keep only the model's graph and states.")
    ] = False,
    weights: Annotated[
        str | None, Option(help="A sheet's column of counts or probabilities.", metavar="COLUMN")
    ] = None,
    no_weights: Annotated[
        bool, Option("--no-weights", help="Each column of a sheet is a variable.")
    ] = False,
    exact_labels: Annotated[
        bool, Option("--exact-labels", help="In a sheet, Aa and aa are two states.")
    ] = False,
    assuming: Assuming = None,
    positive: Positive = False,
    certificate: Annotated[
        Path | None, Option(help="Write the certificate here.", metavar="FILE")
    ] = None,
    method: Annotated[str, Option(help="auto, exact or numeric.")] = "auto",
    seed: Annotated[int, Option(help="For the search and the numeric draws.")] = 0,
    budget: Budget = None,
    as_json: AsJson = False,
) -> None:
    """Prove or refute a claim. Exits 0 proved, 1 refuted, 2 bad input, 3 neither."""
    from pgmsym.notation import parse_claim

    parsed = parse_claim(claim)  # A syntax error need not wait for sympy to load.
    if weights is not None and no_weights:
        raise InputError("Pass --weights or --no-weights, not both.")
    with showing("Checking"):
        from pgmsym import checking
        from pgmsym.formats.files import require_replaceable, write_json

        if certificate:
            require_replaceable(certificate, "a certificate", rb'\{\s*"format":\s*"pgmsym certif')
        own = find_model(model, False if no_weights else weights, exact_labels)
        own = _generic(own) if generic else own
        verdict = checking.check(
            parsed,
            own,
            assuming=assuming or (),
            positive=positive,
            method=method,
            seed=seed,
            budget=budget,
        )
    if certificate and verdict.outcome:
        write_json(certificate, verdict.certificate)
    elif certificate:
        warning = f"{certificate} was not written, since {verdict.status} has no certificate."
        print(f"warning: {warning}", file=sys.stderr)
    _report(verdict, verdict.explain(), as_json)


def recheck(
    file: Annotated[Path, Argument(help="A certificate that check or verify wrote.")],
    budget: Budget = None,
    as_json: AsJson = False,
) -> None:
    """Replay a certificate with the kernel alone. Exits 0 proved, 1 refuted, 2 refused."""
    with showing("Replaying"):
        from pgmsym import checking
        from pgmsym.explain.models import described
        from pgmsym.formats.files import read_json

        verdict = checking.recheck(read_json(file), budget=budget)
        about = described(verdict)
    _report(verdict, "\n\n".join([verdict.explain(), *about]), as_json)


def find_model(
    text: str | None, weights: str | bool | None, exact_labels: bool
) -> "Model | Template | None":
    """A file, else an example's name, else graph text."""
    from pgmsym import examples, formats
    from pgmsym.checking.statements import as_model, typed_model
    from pgmsym.formats.extensions import READERS, extension
    from pgmsym.logic.names import brief, spell, unknown
    from pgmsym.models import Dataset
    from pgmsym.models.core.templates import Template

    if text is None:
        return None
    if os.path.isfile(text):
        found = formats.load(text, weights=weights, exact_labels=exact_labels)
        if isinstance(found, Dataset):
            rows = f"{len(found):,} observations of {brief([*map(spell, found.names)])}"
            note = f"note: {text} holds {rows}. Their empirical distribution is used."
            print(printable(note), file=sys.stderr)
            return found.empirical()
        return found if isinstance(found, Template) else as_model(found)
    if extension(Path(text)) not in READERS and (typed := typed_model(text)) is not None:
        return typed
    if re.search(r"[./\\]", text):
        raise InputError(f"There is no file {text}.")
    known = [*examples.BY_NAME, *examples.GRAPHS]
    error = unknown("file or example", text, known, "this folder or pgmsym")
    raise InputError(f'{error} A graph is written like "A -> B; C".')


def _generic(model: "Model | Template | None") -> "Model":
    if model is None or not hasattr(model, "generic"):
        raise InputError("--generic needs a network, given with --model.")
    generic: Model = model.generic()
    return generic


def _report(verdict: "Verdict", text: str, as_json: bool) -> None:
    data = {
        "claim": str(verdict.claim),
        "assuming": list(map(str, verdict.assuming)),
        "positive": verdict.positive,
        "status": verdict.status,
        "scope": verdict.scope,
        "vacuous": verdict.vacuous,
        "perhaps_vacuous": verdict.perhaps_vacuous,
        "explanation": text,
        "certificate": verdict.certificate,
    }
    print(json.dumps(data) if as_json else harmless(text))
    raise Exit({"proved": 0, "refuted": 1}.get(verdict.status, 3))
