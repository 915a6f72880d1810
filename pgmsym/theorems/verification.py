"""Check the cases of theorems, in one process or several."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from contextlib import nullcontext
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from pgmsym.checking import Status
from pgmsym.errors import InputError
from pgmsym.formats.files import write_json
from pgmsym.graphs.enumeration import MAX_NODES
from pgmsym.notation.names import unknown
from pgmsym.parallel import processes, sweep
from pgmsym.theorems.catalogue import CATALOGUE
from pgmsym.theorems.reports import Report, Result, checked, counted, evaluated, report
from pgmsym.theorems.theorem import Case, Count, Theorem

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
    executor: Executor | None = None,
    certificates: str | Path | None = None,
    progress: Callable[[str, int, int], None] | None = None,
) -> list[Report]:
    """Check the theorems with these ids, or all of them, on every graph of up to ``nodes`` nodes.

    The work goes to ``executor`` if there is one, and else to ``jobs`` processes.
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
    folder = None if certificates is None else _folders(Path(certificates), chosen)
    # The catalogue's own entries go to other processes by id.
    plan = tuple(t.id if CATALOGUE.get(t.id) is t else t for t in chosen), nodes, folder
    pieces = _pieces(*plan)
    results: dict[tuple[Theorem, bool], list[Result]] = {}
    with nullcontext(executor) if executor else processes(min(jobs, len(pieces))) as pool:
        outcomes = sweep(partial(_run, *plan), len(pieces), pool)
        for done, (piece, found) in enumerate(zip(pieces, outcomes, strict=True), 1):
            results.setdefault((piece.theorem, piece.name == SHARPNESS), []).extend(found)
            if progress:
                progress(piece.theorem.id, done, len(pieces))
    return [
        report(t, _members(t, nodes), results.get((t, False), []), results[t, True]) for t in chosen
    ]


def _find(theorem: str | Theorem) -> Theorem:
    if not isinstance(theorem, Theorem) and theorem not in CATALOGUE:
        raise unknown("theorem", str(theorem), CATALOGUE, "the catalogue")
    return theorem if isinstance(theorem, Theorem) else CATALOGUE[theorem]


def _folders(root: Path, theorems: list[Theorem]) -> Path:
    try:
        for theorem in theorems:
            (root / theorem.id).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot make folders in {root}: {error.strerror}.") from None
    return root


def _members(theorem: Theorem, nodes: int) -> Sequence[Any]:
    return theorem.family.members(nodes) if theorem.family else ()


@lru_cache(maxsize=1)
def _pieces(theorems: tuple[str | Theorem, ...], nodes: int, root: Path | None) -> list[_Piece]:
    pieces = []
    for theorem in map(_find, theorems):
        folder = root and root / theorem.id
        arguments = [(member,) for member in _members(theorem, nodes)] if theorem.family else [()]
        pieces += [_Piece(theorem, f"{i:04}", each, folder) for i, each in enumerate(arguments, 1)]
        pieces.append(_Piece(theorem, SHARPNESS, (), folder))
    return pieces


def _run(
    theorems: tuple[str | Theorem, ...], nodes: int, root: Path | None, number: int
) -> list[Result]:
    piece, results = _pieces(theorems, nodes, root)[number], list[Result]()
    sharp = piece.name == SHARPNESS
    for i, case in enumerate(
        piece.theorem.sharpness() if sharp else piece.theorem.cases(*piece.arguments), 1
    ):
        if not isinstance(case, Case):
            results.append(counted(case) if isinstance(case, Count) else evaluated(case))
            continue
        verdict = case.check()
        if piece.folder and verdict._certificate:
            write_json(piece.folder / f"{piece.name}-{i:03}.json", verdict._certificate)
        first = not any(each.status is Status.REFUTED for each in results)
        results.append(checked(case, verdict, explain=first, always=sharp))
    return results
