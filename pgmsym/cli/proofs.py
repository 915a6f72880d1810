"""``pgmsym check-proof``."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from pgmsym.cli.claims import AsJson, Assuming, Positive
from pgmsym.cli.progress import showing
from pgmsym.display.text import harmless


def check_proof(
    file: Annotated[Path, Argument(help="The proof: numbered lines, each with its reason.")],
    claim: Annotated[
        str | None, Option(help="What it must prove. The default is in the file.")
    ] = None,
    assuming: Assuming = None,
    positive: Positive = False,
    as_json: AsJson = False,
) -> None:
    """Check a written proof. Exits 0 if right, 1 at a fault, 2 on bad input, 3 if not decided."""
    with showing("Reading the proof"):
        from pgmsym import written
        from pgmsym.formats.files import read_text

        proof = read_text(file)
        report = written.check_proof(proof, claim, assuming=assuming or (), positive=positive)
    data = {
        "claim": str(report.claim),
        "assuming": list(map(str, report.assuming)),
        "positive": report.positive,
        "fault": report.fault,
        "line": report.line,
        "explanation": report.explain(),
    }
    print(json.dumps(data) if as_json else harmless(report.explain()))
    raise Exit(3 if report.fault is written.Fault.UNDECIDED else 0 if report else 1)
