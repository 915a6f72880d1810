"""``pgmsym verify``."""

import json
import textwrap
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from pgmsym.cli.progress import showing


def verify(
    ids: Annotated[
        list[str] | None, Argument(help="Theorems to check. The default is all.", metavar="[ID]...")
    ] = None,
    nodes: Annotated[
        int, Option(help="Cover every graph with up to this many nodes (3 to 6).")
    ] = 4,
    jobs: Annotated[
        int | None, Option(help="Processes to use. The default is one for each core.")
    ] = None,
    certificates: Annotated[
        Path | None, Option(help="Write every case's certificate here.", metavar="DIR")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print a JSON list.")] = False,
) -> None:
    """Check the catalogue of theorems. Exits 0 if each came out as the catalogue expects."""
    from pgmsym.parallel import default_jobs, processes

    count = default_jobs() if jobs is None else jobs
    early = processes(1 if ids else count, preload="pgmsym.theorems")
    with early as pool, showing("Listing the cases") as progress:
        from pgmsym import theorems

        reports = theorems.verify(
            ids or (),
            nodes=nodes,
            jobs=count,
            executor=pool,
            certificates=certificates,
            progress=progress,
        )
    surprises = sum(not report.as_expected for report in reports)
    if as_json:
        print(json.dumps([asdict(report) for report in reports], indent=2))
        raise Exit(int(surprises > 0))
    for report in reports:
        note = (
            "NOT AS EXPECTED, "
            if not report.as_expected
            else "as expected, " * (report.status == "refuted")
        )
        print(
            f"{report.status:<11} {report.id} ({note}{report.cases:,} "
            f"case{'s' * (report.cases != 1)})"
        )
        for text in [report.statement, report.scope] if ids else [report.scope]:
            print(textwrap.fill(text, 100, initial_indent=" " * 12, subsequent_indent=" " * 12))
        if report.detail and (ids or not report.as_expected):
            print(f"\n{textwrap.indent(report.detail, '    ')}\n")
        for text in report.sharpness if ids else ():
            print(f"\n{textwrap.indent(text, '    ')}\n")
    total = sum(report.cases for report in reports)
    print(
        f"\n{len(reports) - surprises} of {len(reports)} came out as expected, in {total:,} cases."
    )
    raise Exit(int(surprises > 0))
