"""Sum up a theorem's cases. Its status is the weakest of theirs, and its scope is worked out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pgmsym.analysis.conjectures import status_of
from pgmsym.checking import Status, Verdict
from pgmsym.display.formulas import plain
from pgmsym.theorems.showing import Parts, as_text, in_words, of_case, of_fact
from pgmsym.theorems.theorem import Case, Count, Fact, Theorem

EXAMPLE = "It is shown by an example, in exact arithmetic."


@dataclass(frozen=True)
class Report:
    """What came out for one theorem.

    `detail` and `sharpness` are text. `counterexample` and `limits` hold the same cases as
    paragraphs, tables and pictures.
    """

    id: str
    statement: str
    status: Status
    scope: str
    cases: int
    as_expected: bool
    detail: str  # The first case that went against its prediction, explained.
    sharpness: tuple[str, ...] = ()  # What happens without each hypothesis, explained.
    counterexample: Parts = ()  # One counterexample to a refuted entry, to be shown.
    limits: tuple[Parts, ...] = ()  # The sharpness cases, to be shown.
    unchecked: str = ""  # A sentence on what the run did not check, if anything.


@dataclass(frozen=True)
class Result:
    status: Status  # Of the theorem, as far as this case goes.
    scope: str
    states: str = ""  # "any", "binary" or "given".
    listing: str = ""
    certified: bool = False
    found: str = ""
    parts: Parts = ()


def checked(case: Case, verdict: Verdict, explain: bool, always: bool) -> Result:
    """A case that holds only vacuously shows nothing."""
    status = Status.PROVED if verdict.status is case.predicted else Status.REFUTED
    if verdict.status not in (Status.PROVED, Status.REFUTED) or verdict.perhaps_vacuous:
        status = Status.UNKNOWN
    parts = Parts()
    if always or (explain and status is not Status.PROVED):
        parts = of_case(case, verdict, intended=always == (status is Status.PROVED))
    scope = EXAMPLE if verdict.status is Status.REFUTED else verdict.scope
    return Result(status, scope, _states(verdict), certified=True, parts=parts)


def counted(case: Count) -> Result:
    found = len(case.listing())
    text = f"{found:,} {case.what}"
    if found == case.predicted:
        return Result(Status.EXHAUSTIVE, "", listing=text, parts=(f"There are {text}.",))
    return Result(Status.REFUTED, "", parts=(f"There are {text}, not {case.predicted:,}.",))


def evaluated(case: Fact, explain: bool, always: bool) -> Result:
    """A fact keeps no certificate, so is never proved. One that was only tested is not decided."""
    match status_of(case.holds):
        case Status.PROVED | Status.EXHAUSTIVE:
            status = Status.EXHAUSTIVE
        case Status.REFUTED:
            status = Status.REFUTED
        case _:
            status = Status.UNKNOWN
    shown = always or (explain and status is not Status.EXHAUSTIVE)
    scope = "It was worked out exactly from the definitions."
    return Result(status, scope, found=case.found, parts=of_fact(case, status) if shown else ())


def _states(verdict: Verdict) -> str:
    """A proof about a model is credited only with that model's states."""
    outcome = verdict._outcome
    model = outcome and (outcome.counterexample or outcome.statement.model)
    if not model:
        return "any" if outcome else "given"
    if model.normals:
        return ""
    return "binary" if all(len(each) == 2 for each in model.states.values()) else "given"


def report(
    theorem: Theorem,
    members: Sequence[Any],
    main: list[Result],
    sharp: list[Result],
    stopped: str = "",
) -> Report:
    """`stopped` says what was covered, if the work was not finished."""
    against, undecided = (
        [r for r in main if r.status is s] for s in (Status.REFUTED, Status.UNKNOWN)
    )
    blunt = [each for each in sharp if each.status in (Status.REFUTED, Status.UNKNOWN)]
    where = theorem.family.describe(members) if theorem.family and not stopped else ""
    if against:
        status, scope = Status.REFUTED, _refutation(against, len(main), where)
    elif stopped:
        status, scope = Status.UNKNOWN, ""
    elif undecided or not main:
        status = Status.UNKNOWN
        scope = f"{len(undecided):,} of {len(main):,} cases were undecided or vacuous."
    else:
        whole = not (theorem.family or theorem.covers or theorem.unchecked)
        proved = whole and all(each.status is Status.PROVED for each in main)
        status, scope = Status.PROVED if proved else Status.EXHAUSTIVE, _scope(theorem, main, where)
    expected = (
        status in (Status.PROVED, Status.EXHAUSTIVE) if theorem.true else status is Status.REFUTED
    )
    limits = tuple(each.parts for each in sharp if each not in blunt)
    return Report(
        theorem.id,
        plain(theorem.statement),
        status,
        " ".join(filter(None, [scope, stopped or (main[-1].found if main else "")])),
        len(main) + len(sharp),
        expected and not blunt and not stopped,
        next((as_text(each.parts) for each in against + undecided + blunt), ""),
        tuple(map(as_text, limits)),
        against[0].parts if against else (),
        limits,
        _unchecked(theorem, status),
    )


def _refutation(against: list[Result], cases: int, where: str) -> str:
    how = (
        "A counterexample was checked in exact arithmetic."
        if against[0].certified
        else "A counterexample was worked out from the definitions, with no certificate."
    )
    share = f" The claim fails in {len(against):,} of {cases:,} cases, taken from {where}."
    return how + share * bool(where)


def _scope(theorem: Theorem, main: list[Result], where: str) -> str:
    """What was covered, when every case came out as predicted."""
    if theorem.family:
        spaces = "" if "binary" in where or "states" in where else _spaces(main)
        return f"It was checked exactly on {where}{spaces}. {theorem.covers}".rstrip()
    if theorem.covers:
        return theorem.covers
    if all(each.listing for each in main):
        return f"Listing them all gave {in_words([each.listing for each in main])}."
    scopes = {each.scope for each in main}
    return scopes.pop() if len(scopes) == 1 else f"Each case was shown exactly{_spaces(main)}."


def _unchecked(theorem: Theorem, status: Status) -> str:
    if status is Status.UNKNOWN:
        return "The run did not settle the statement."
    left = [*(theorem.family.beyond if theorem.family else ()), *theorem.unchecked]
    if status is Status.REFUTED or not left:
        return ""
    if len(left) > 1:  # Some are clauses, so the last comma helps.
        left = [f"{', '.join(left[:-1])}{',' * (len(left) > 2)} or {left[-1]}"]
    return f"The run did not check {left[0]}: that rests on the written proof."


def _spaces(results: list[Result]) -> str:
    spaces = {each.states for each in results} - {""}
    if not spaces:
        return ""
    if spaces == {"any"}:
        return ", on any finite state spaces"
    return ", with binary variables" if spaces <= {"any", "binary"} else ", with the states given"
