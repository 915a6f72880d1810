"""Check the cases of theorems, in one process or several."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pgmsym.checking import Status
from pgmsym.errors import InputError
from pgmsym.formats.files import write_json
from pgmsym.graphs.enumeration import MAX_NODES
from pgmsym.notation.names import unknown
from pgmsym.parallel import run_all
from pgmsym.theorems.catalogue import CATALOGUE
from pgmsym.theorems.reports import Report, Result, checked, counted, report
from pgmsym.theorems.theorem import Count, Theorem

NODES = 4
SHARPNESS = "sharpness"


@dataclass(frozen=True)
class _Piece:
    theorem: Theorem
    name: str  # Of its certificates.
    arguments: tuple[Any, ...]
    folder: Path | None


def verify(
    theorems: Iterable[str | Theorem] = (),
    *,
    nodes: int = NODES,
    jobs: int = 1,
    certificates: str | Path | None = None,
    progress: Callable[[str, int, int], None] | None = None,
) -> list[Report]:
    """Check the theorems with these ids, or all of them, on every graph of up to ``nodes`` nodes.

    Each case's certificate is written under ``certificates``, in a folder for each theorem.
    ``progress`` is told the theorem at hand, the pieces of work done, and their total.

    >>> [(report.status.value, report.cases) for report in verify(["ex-or-csi"])]
    [('proved', 5)]
    """
    if not isinstance(nodes, int) or not 3 <= nodes <= MAX_NODES:
        raise InputError(f"nodes must be from 3 to {MAX_NODES}, not {nodes!r}.")
    if not isinstance(jobs, int) or jobs < 1:
        raise InputError(f"jobs must be 1 or more, not {jobs!r}.")
    listed = [theorems] if isinstance(theorems, str | Theorem) else list(theorems)
    chosen = list(dict.fromkeys(map(_find, listed or CATALOGUE)))
    members = {each: each.family.members(nodes) if each.family else () for each in chosen}
    pieces = [piece for each in chosen for piece in _pieces(each, members[each], certificates)]
    results: dict[tuple[Theorem, bool], list[Result]] = {}
    for done, (piece, found) in enumerate(zip(pieces, run_all(_run, pieces, jobs), strict=True), 1):
        results.setdefault((piece.theorem, piece.name == SHARPNESS), []).extend(found)
        if progress:
            progress(piece.theorem.id, done, len(pieces))
    return [report(t, members[t], results.get((t, False), []), results[t, True]) for t in chosen]


def _find(theorem: str | Theorem) -> Theorem:
    if not isinstance(theorem, Theorem) and theorem not in CATALOGUE:
        raise unknown("theorem", str(theorem), CATALOGUE, "the catalogue")
    return theorem if isinstance(theorem, Theorem) else CATALOGUE[theorem]


def _pieces(theorem: Theorem, members: Sequence[Any], root: str | Path | None) -> list[_Piece]:
    folder = None if root is None else Path(root) / theorem.id
    try:
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot make the folder {folder}: {error.strerror}.") from None
    arguments = [(member,) for member in members] if theorem.family else [()]
    pieces = [_Piece(theorem, f"{i:04}", each, folder) for i, each in enumerate(arguments, 1)]
    return [*pieces, _Piece(theorem, SHARPNESS, (), folder)]


def _run(piece: _Piece) -> list[Result]:
    theorem, results = piece.theorem, list[Result]()
    cases = theorem.sharpness() if piece.name == SHARPNESS else theorem.cases(*piece.arguments)
    for i, case in enumerate(cases, 1):
        if isinstance(case, Count):
            results.append(counted(case))
            continue
        verdict = case.check()
        if piece.folder and verdict._certificate:
            write_json(piece.folder / f"{piece.name}-{i:03}.json", verdict._certificate)
        results.append(
            checked(
                case, verdict, explain=not any(each.status is Status.REFUTED for each in results)
            )
        )
    return results
