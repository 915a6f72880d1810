"""Check the cases of theorems, in one process or several."""

from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from contextlib import closing, nullcontext
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path
from typing import Any

from pgmsym.checking import Status
from pgmsym.errors import InputError, LostWorkError
from pgmsym.formats.files import make_folder, write_json
from pgmsym.graphs.enumeration import MAX_NODES
from pgmsym.logic.names import unknown
from pgmsym.parallel import processes, sweep
from pgmsym.theorems.catalogue import CATALOGUE
from pgmsym.theorems.coq.links import COQ_THEOREMS
from pgmsym.theorems.engine.cases import Case
from pgmsym.theorems.engine.reports import CaseResult, Report, by_hand, checked, evaluated, report
from pgmsym.theorems.engine.theorem import Theorem
from pgmsym.version import VERSION

NODES = 4
SHARPNESS = "sharpness"


class Interrupted(KeyboardInterrupt):
    """The exception that `verify` raises on Ctrl-C.

    Parameters
    ----------
    reports : list of Report
        What was covered so far. What was not finished is *unknown*.

    Examples
    --------
    >>> Interrupted(verify("weak-union")).reports[0].id
    'weak-union'
    """

    def __init__(self, reports: list[Report]) -> None:
        super().__init__()
        self.reports = reports


@dataclass(frozen=True)
class _Plan:
    theorems: tuple[tuple[str | Theorem, int], ...]  # Each with its number of nodes.
    root: Path | None


@dataclass(frozen=True)
class _Piece:
    theorem: Theorem
    name: str  # Of its certificates.
    arguments: tuple[Any, ...]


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

    Parameters
    ----------
    theorems : iterable of str or Theorem
    nodes : int
        From 3 to 6.
    jobs, executor
        The work goes to the executor if there is one, and else to this many processes. A theorem
        that cannot be sent there, as when it holds a lock or an open file, is refused.
    certificates : path, optional
        Each case's certificate is written here, in a folder for each theorem.
    progress : callable, optional
        It is told the theorem at hand, the pieces of work done, and their total.

    Returns
    -------
    list of Report
        If a worker is lost, what is not finished is *unknown*. Ctrl-C raises `Interrupted`.

    Examples
    --------
    >>> [(report.status.value, report.cases) for report in verify(["ex-or-csi"])]
    [('proved', 5)]
    """
    if not isinstance(nodes, int) or not 3 <= nodes <= MAX_NODES:
        raise InputError(f"nodes must be from 3 to {MAX_NODES}, not {nodes!r}.")
    if not isinstance(jobs, int) or jobs < 1:
        raise InputError(f"jobs must be 1 or more, not {jobs!r}.")
    listed = [theorems] if isinstance(theorems, str | Theorem) else list(theorems)
    chosen = list(dict.fromkeys(map(_find, listed or CATALOGUE)))
    folder = None if certificates is None else Path(certificates)
    if folder:
        for theorem in chosen:
            make_folder(folder / theorem.id)
    # The catalogue's own entries go to other processes by id.
    sent = (t.id if CATALOGUE.get(t.id) is t else t for t in chosen)
    sizes = (
        min(nodes, 5) if not listed and t.family and t.family.costly else nodes for t in chosen
    )
    plan = _Plan(tuple(zip(sent, sizes, strict=True)), folder)
    pieces, done = _pieces(plan), list[Counter[CaseResult]]()
    try:
        with (
            nullcontext(executor) if executor else processes(min(jobs, len(pieces))) as pool,
            closing(sweep(partial(_run, plan, VERSION), len(pieces), pool)) as outcomes,
        ):
            for piece, found in zip(pieces, outcomes, strict=True):
                done.append(found)
                if progress:
                    progress(piece.theorem.id, len(done), len(pieces))
    except KeyboardInterrupt:
        raise Interrupted(_reports(plan, done, "It was interrupted")) from None
    except LostWorkError:
        return _reports(plan, done, "A worker was lost")
    return _reports(plan, done, "")


def _reports(plan: _Plan, done: list[Counter[CaseResult]], why: str) -> list[Report]:
    """The pieces are done in order, and each theorem's last is its sharpness."""
    reports, left = [], iter(done)
    for sent, nodes in plan.theorems:
        theorem = _find(sent)
        members = theorem.family.members(nodes) if theorem.family else [None]
        size = len(members)
        main, sharp = list(islice(left, size)), list(islice(left, 1))
        stopped = ""
        if not sharp:
            stopped = f"{why} before this was begun." if not main else f"{why} before the end."
            if main and theorem.family:
                whole = theorem.family.describe(members)
                stopped = f"{why} after the first {len(main):,} of {size:,} parts of: {whole}."
        found = ([r for each in x for r in each.elements()] for x in (main, sharp))
        # A user's theorem may have the id of an entry, and say something else.
        coq = COQ_THEOREMS.get(sent) if isinstance(sent, str) else None
        reports.append(report(theorem, nodes, next(found), next(found), stopped, coq))
    return reports


def _find(theorem: str | Theorem) -> Theorem:
    if not isinstance(theorem, Theorem) and theorem not in CATALOGUE:
        raise unknown("theorem", str(theorem), CATALOGUE, "the catalogue")
    return theorem if isinstance(theorem, Theorem) else CATALOGUE[theorem]


@lru_cache(maxsize=1)
def _pieces(plan: _Plan) -> list[_Piece]:
    pieces = []
    for sent, nodes in plan.theorems:
        theorem = _find(sent)
        arguments = [(x,) for x in theorem.family.members(nodes)] if theorem.family else [()]
        pieces += [_Piece(theorem, f"{i:04}", each) for i, each in enumerate(arguments, 1)]
        pieces.append(_Piece(theorem, SHARPNESS, ()))
    return pieces


def _run(plan: _Plan, version: str, number: int) -> Counter[CaseResult]:
    if version != VERSION:  # Its piece of this number may be another.
        raise InputError(f"A worker has pgmsym {VERSION}, and needs {version}.")
    piece, results = _pieces(plan)[number], Counter[CaseResult]()
    sharp, first = piece.name == SHARPNESS, True  # Only the first refutation is explained.
    cases = piece.theorem.sharpness() if sharp else piece.theorem.cases(*piece.arguments)
    for i, case in enumerate(cases, 1):
        if isinstance(case, Case):
            verdict = case.check()
            if plan.root and (certificate := verdict.certificate):
                write_json(plan.root / piece.theorem.id / f"{piece.name}-{i:03}.json", certificate)
            result = checked(case, verdict, explain=first, always=sharp)
        else:
            result = evaluated(case, explain=first, always=sharp)
        results[result if piece.theorem.formal else by_hand(result, case)] += 1
        first = first and result.status is not Status.REFUTED
    return results
