"""Check the cases of theorems, and sum up what came out. Every verdict comes from `check`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pgmsym.checking import Status, Verdict
from pgmsym.checking.scope import on_any_states
from pgmsym.errors import InputError
from pgmsym.formats.files import write_json
from pgmsym.graphs.enumeration import MAX_NODES
from pgmsym.notation.names import unknown
from pgmsym.parallel import run_all
from pgmsym.theorems.catalogue import CATALOGUE
from pgmsym.theorems.theorem import Case, Theorem

NODES = 4
SHARPNESS = "sharpness"


@dataclass(frozen=True)
class Report:
    """What came out for one theorem."""

    id: str
    statement: str
    status: Status
    scope: str
    cases: int
    as_expected: bool
    detail: str  # The first case that went against its prediction, explained.


@dataclass(frozen=True)
class _Piece:
    theorem: Theorem
    name: str  # Of its certificates.
    arguments: tuple[Any, ...]
    folder: Path | None


@dataclass(frozen=True)
class _Result:
    status: Status  # Of the theorem, as far as this case goes.
    states: str
    detail: str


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
    results: dict[tuple[Theorem, bool], list[_Result]] = {}
    for done, (piece, found) in enumerate(zip(pieces, run_all(_run, pieces, jobs), strict=True), 1):
        results.setdefault((piece.theorem, piece.name == SHARPNESS), []).extend(found)
        if progress:
            progress(piece.theorem.id, done, len(pieces))
    return [_report(t, members[t], results.get((t, False), []), results[t, True]) for t in chosen]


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


def _run(piece: _Piece) -> list[_Result]:
    theorem, results = piece.theorem, []
    explained = False
    for i, case in enumerate(theorem.sharpness() if piece.name == SHARPNESS else theorem.cases(*piece.arguments), 1):
        verdict = case.check()
        if piece.folder and verdict._certificate:
            write_json(piece.folder / f"{piece.name}-{i:03}.json", verdict._certificate)
        status = _bearing(case, verdict)
        detail = "" if status is Status.PROVED or explained else _detail(verdict)
        explained |= status is Status.REFUTED
        results.append(_Result(status, _states(verdict), detail))
    return results


def _bearing(case: Case, verdict: Verdict) -> Status:
    """A case that holds only vacuously shows nothing."""
    if verdict.status not in (Status.PROVED, Status.REFUTED) or verdict.vacuous:
        return Status.UNKNOWN
    return Status.PROVED if verdict.status is case.predicted else Status.REFUTED


def _detail(verdict: Verdict) -> str:
    graph = getattr(verdict.model, "graph", None)
    return (f"On {graph}:\n" if graph else "") + verdict.explain()


def _states(verdict: Verdict) -> str:
    outcome = verdict._outcome
    if outcome and on_any_states(outcome, verdict._certificate):
        return "any"
    model = outcome and (outcome.counterexample or outcome.statement.model)
    return "binary" if model and all(len(each) == 2 for each in model.states.values()) else "given"


def _report(theorem: Theorem, members: Sequence[Any], main: list[_Result], sharp: list[_Result]) -> Report:
    against = [each for each in main if each.status is Status.REFUTED]
    undecided = [each for each in main if each.status is Status.UNKNOWN]
    blunt = [each for each in sharp if each.status is not Status.PROVED]
    where = theorem.family.describe(members) if theorem.family else ""
    if against:
        status, scope = Status.REFUTED, f"It fails exactly in {len(against):,} of {len(main):,} cases{where and ' on '}{where}."
    elif undecided or not main:
        status, scope = Status.UNKNOWN, f"{len(undecided):,} of {len(main):,} cases were undecided or vacuous."
    else:
        status = Status.EXHAUSTIVE if theorem.family else Status.PROVED
        spaces = {each.states for each in main}
        states = "on any finite state spaces" if spaces == {"any"} else "with the states given"
        states = "with binary variables" if spaces <= {"any", "binary"} and "binary" in spaces else states
        covers = f"Checked exactly on {where}" if where else "Proved for every admissible parameter"
        scope = f"{covers}." if "binary" in where else f"{covers}, {states}."
    expected = status in (Status.PROVED, Status.EXHAUSTIVE) if theorem.true else status is Status.REFUTED
    detail = next((each.detail for each in against + undecided + blunt), "")
    cases = len(main) + len(sharp)
    return Report(theorem.id, theorem.statement, status, scope, cases, expected and not blunt, detail)
