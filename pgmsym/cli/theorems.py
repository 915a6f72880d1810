"""``pgmsym verify``."""

import json
import sys
import textwrap
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from pgmsym.cli.progress import showing
from pgmsym.errors import InputError

if TYPE_CHECKING:
    from pgmsym.theorems import CoqTheorem, Report

INTERRUPTED = 130
MARGIN = " " * 12
KEYS = (
    *("id", "statement", "status", "scope", "cases", "as_expected"),
    *("detail", "sharpness", "unchecked", "gloss", "informal", "definitions"),
)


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
    scheduler: Annotated[
        str | None, Option(help="Use the workers of this Dask scheduler.", metavar="ADDRESS")
    ] = None,
    certificates: Annotated[
        Path | None, Option(help="Write every case's certificate here.", metavar="DIR")
    ] = None,
    formal: Annotated[
        bool, Option("--formal", help="Also compile the proofs for all sizes. This needs Coq.")
    ] = False,
    as_json: Annotated[bool, Option("--json", help="Print a JSON list.")] = False,
) -> None:
    """Check the catalogue of theorems. Exits 0 if each came out as the catalogue expects."""
    from pgmsym.parallel import cluster, default_jobs, processes

    if scheduler and jobs:
        raise InputError("Give --jobs or --scheduler, not both.")
    if formal:
        from pgmsym.theorems.coq.compiling import coq_version

        coq_version()  # A missing Coq is reported before the work, and not after it.
    count, stopped = default_jobs() if jobs is None else jobs, False
    workers = cluster(scheduler) if scheduler else processes(1 if ids else count, "pgmsym.theorems")
    reports: list[Report] = []
    try:
        with workers as pool, showing("Listing the cases") as progress:
            from pgmsym import theorems

            reports = theorems.verify(
                ids or (),
                nodes=nodes,
                jobs=count,
                executor=pool,
                certificates=certificates,
                progress=progress,
            )
        compiler = _compile_proofs() if formal else None
    except KeyboardInterrupt as interruption:
        reports, compiler, stopped = getattr(interruption, "reports", reports), None, True
    if as_json:
        print(json.dumps([_as_data(each, compiler) for each in reports], indent=2))
    else:
        shown = [r for r in reports if r.cases or not stopped]
        _show(shown, len(reports), in_full=bool(ids))
        _show_proofs(shown, compiler, in_full=bool(ids))
    if stopped:
        print("Interrupted. Nothing else was checked.", file=sys.stderr)
    raise Exit(INTERRUPTED if stopped else int(not all(each.as_expected for each in reports)))


def _compile_proofs() -> str:
    """Give the version of Coq that compiled them."""
    from pgmsym.theorems.coq.compiling import HOW_TO_GET_IT, CoqError, compile_library

    try:
        with TemporaryDirectory() as folder, showing("Starting Coq") as progress:
            return compile_library(Path(folder), progress=progress)
    except CoqError as error:
        print(f"error: {error}\n\n{HOW_TO_GET_IT}", file=sys.stderr)
        raise Exit(1) from None


def _as_data(report: "Report", compiler: str | None) -> dict[str, object]:
    coq = report.coq and {
        **{key: getattr(report.coq, key) for key in ("name", "scope", "file", "statement")},
        "compiled_by": compiler,
    }
    return {key: getattr(report, key) for key in KEYS} | {"coq": coq}


def _show_proofs(reports: "list[Report]", compiler: str | None, in_full: bool) -> None:
    """Say what is proved in Coq, apart from what the run checked."""
    linked = [each.id for each in reports if each.coq]
    if linked and not in_full:
        listed = f"Apart from those checks, {len(linked)} are proved for all sizes in Coq: "
        print(f"\n{textwrap.fill(listed + ', '.join(linked) + '.', 100, break_on_hyphens=False)}")
    if compiler:
        print(f"Coq {compiler} compiled the whole library in this run. It rests on no axiom.")
    elif linked:
        print("This run did not compile the Coq proofs. With --formal it does.")


def _show(reports: "list[Report]", asked: int, in_full: bool) -> None:
    for report in reports:
        note = "as expected, " * (report.status == "refuted")
        if not report.as_expected:
            note = "NOT AS EXPECTED, " * (report.status != "unknown")
        cases = f"{report.cases:,} case{'s' * (report.cases != 1)}"
        print(f"{report.status:<11} {report.id} ({note}{cases})")
        if in_full:
            _in_full(report)
        else:
            print(textwrap.fill(report.scope, 100, initial_indent=MARGIN, subsequent_indent=MARGIN))
            if report.detail and not report.as_expected:
                print(f"\n{textwrap.indent(report.detail, '    ')}\n")
    total, good = sum(each.cases for each in reports), sum(each.as_expected for each in reports)
    gap = "" if in_full else "\n"
    print(f"{gap}{good} of {asked} came out as expected, in {total:,} cases.")


def _hanging(line: str, width: int) -> str:
    indent = " " * (len(line) - len(line.lstrip()) + 4)
    return textwrap.fill(line, width, subsequent_indent=indent, break_long_words=False)


def _in_coq(theorem: "CoqTheorem", width: int) -> str:
    from pgmsym.theorems.coq.sources import library

    words = textwrap.fill(f"{theorem.file} proves the words {theorem.scope}.", width)
    return f"{words}\n\n{theorem.statement}\n\nIts terms are in {library() / 'Statements.v'}"


def _in_full(report: "Report") -> None:
    from pgmsym.grading.prose import WIDTH, as_text
    from pgmsym.theorems import CATALOGUE

    checked = (textwrap.fill(text, WIDTH) for text in (report.scope, report.unchecked) if text)
    lines = (_hanging(line, WIDTH) for line in report.statement.splitlines())
    sections = [
        ("Formal statement", "\n".join(lines)),
        ("Its terms", "\n".join(_hanging(each, WIDTH) for each in report.definitions)),
        ("The check in this run", "\n\n".join(checked)),
        ("In words, which the status is not about", as_text(CATALOGUE[report.id].statement)),
        ("Informal steps", "\n".join(_hanging(each, WIDTH) for each in report.informal)),
        ("For all sizes, in Coq", _in_coq(report.coq, WIDTH) if report.coq else ""),
        ("Counterexample" if report.counterexample else "What went wrong", report.detail),
        *(("Where it stops", text) for text in report.sharpness),
    ]
    for title, text in sections:
        if text:
            print(f"\n  {title}\n{textwrap.indent(text, '    ')}")
    print()
