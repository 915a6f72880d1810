"""Sum up a theorem's cases. Its status is the weakest of theirs, and its scope is worked out."""

from dataclasses import dataclass, replace
from enum import StrEnum

from pgmsym.analysis.conjectures import status_of
from pgmsym.checking import Status, Verdict
from pgmsym.display.formulas import plain
from pgmsym.notation import Relation
from pgmsym.theorems.coq.links import CoqTheorem
from pgmsym.theorems.engine.cases import AnyCase, Case, Count, Fact
from pgmsym.theorems.engine.formulas import Fails, Holds
from pgmsym.theorems.engine.showing import Parts, as_text, in_words, of_case, of_fact
from pgmsym.theorems.engine.theorem import Theorem

BY_EXAMPLE = "It is shown by an example, in exact arithmetic."


class Instance(StrEnum):
    """The status that only an entry of the catalogue can have."""

    EXAMPLE = "example"  # One worked instance was checked exactly.


@dataclass(frozen=True)
class Report:
    """The result of checking one theorem.

    Parameters
    ----------
    id, statement : str
        The statement is the formal one. The status is about it, and never about the `gloss`.
    status : Status or "example"
        *Example* says that one worked instance was checked exactly.
    scope : str
        What was covered, and under which hypotheses.
    cases : int
        How many were checked, with those for sharpness.
    as_expected : bool
        A true entry held, or a false one was refuted.
    detail, sharpness : str, tuple of str
        The first case that went against its prediction, and what happens without each hypothesis.
    counterexample, limits : tuple
        The same two, as paragraphs, tables and pictures.
    unchecked, gloss : str
        What the words say and the run did not check, and the words themselves.
    informal, definitions : tuple of str
        The steps from the statement to the words, and what the statement's own functions mean.
    coq : CoqTheorem or None
        What proves the words for all sizes. It is no part of this run, nor of its status.

    Examples
    --------
    >>> from pgmsym.theorems import verify
    >>> (report,) = verify("ex-lattice-blanket")
    >>> print(report.status, report.as_expected)
    example True
    """

    id: str
    statement: str
    status: Status | Instance
    scope: str
    cases: int
    as_expected: bool
    detail: str
    sharpness: tuple[str, ...] = ()
    counterexample: Parts = ()
    limits: tuple[Parts, ...] = ()
    unchecked: str = ""
    gloss: str = ""
    informal: tuple[str, ...] = ()
    definitions: tuple[str, ...] = ()
    coq: CoqTheorem | None = None


@dataclass(frozen=True)
class CaseResult:
    status: Status  # Of the theorem, as far as this case goes.
    scope: str
    states: str = ""  # "any", "binary" or "given".
    certified: bool = False
    parts: Parts = ()
    listing: str = ""
    found: str = ""
    circular: bool = False  # Its claim is one of its assumptions, or has the same two sides.
    failed_premise: bool = False
    said: str = ""  # The case written out, and its hypotheses, if it was listed by hand.
    hypotheses: tuple[str, ...] = ()


def checked(case: Case, verdict: Verdict, explain: bool, always: bool) -> CaseResult:
    """A case that holds only vacuously shows nothing."""
    status = Status.PROVED if verdict.status is case.predicted else Status.REFUTED
    if verdict.status not in (Status.PROVED, Status.REFUTED) or verdict.perhaps_vacuous:
        status = Status.UNKNOWN
    failed = case.premise and status is not Status.PROVED
    parts = Parts()
    if always or (explain and status is not Status.PROVED):
        parts = of_case(case, verdict, intended=always == (status is Status.PROVED))
    scope, claim = BY_EXAMPLE if verdict.status is Status.REFUTED else verdict.scope, verdict.claim
    same = claim in verdict.assuming or (isinstance(claim, Relation) and claim.left == claim.right)
    states = _states(verdict)
    return CaseResult(status, scope, states, True, parts, circular=same, failed_premise=failed)


def by_hand(result: CaseResult, case: AnyCase) -> CaseResult:
    """Add what a case says, for a theorem that has no formal statement to say it."""
    if not isinstance(case, Case):
        number = f"There are {case.predicted:,}" if isinstance(case, Count) else "By its own code,"
        return replace(result, said=f"{number} {case.what}.")
    kind = Holds if case.predicted is Status.PROVED else Fails
    formula = kind(case.claim, case.model, case.assuming, case.positive)
    return replace(result, said=formula._lines(0)[0], hypotheses=tuple(formula._hypotheses()))


def _counted(case: Count) -> CaseResult:
    found = len(case.listing())
    text = f"{found:,} {case.what}"
    if found == case.predicted:
        return CaseResult(Status.EXHAUSTIVE, "", listing=text, parts=(f"There are {text}.",))
    return CaseResult(Status.REFUTED, "", parts=(f"There are {text}, not {case.predicted:,}.",))


def evaluated(case: Count | Fact, explain: bool, always: bool) -> CaseResult:
    """A fact keeps no certificate, so is never proved. One that was only tested is not decided."""
    if isinstance(case, Count):
        return _counted(case)
    status = status_of(case.holds)
    if status is Status.PROVED:
        status = Status.EXHAUSTIVE
    elif status not in (Status.EXHAUSTIVE, Status.REFUTED):
        status = Status.UNKNOWN
    shown = always or (explain and status is not Status.EXHAUSTIVE)
    scope = "It was worked out exactly from the definitions."
    return CaseResult(status, scope, found=case.found, parts=of_fact(case, status) if shown else ())


def _states(verdict: Verdict) -> str:
    """A proof about a model is credited only with that model's states."""
    model = verdict.model or verdict.counterexample
    if not model:
        return "any" if verdict.status is Status.PROVED else "given"
    counts = set(map(len, model.states.values()))
    return "" if counts == {0} else "binary" if counts == {2} else "given"


def report(
    theorem: Theorem,
    nodes: int,
    main: list[CaseResult],
    sharp: list[CaseResult],
    stopped: str,
    coq: CoqTheorem | None,
) -> Report:
    """`stopped` says what was covered, if the work was not finished."""
    against = [each for each in main if each.status is Status.REFUTED]
    undecided = [each for each in main if each.status is Status.UNKNOWN]
    blunt = [each for each in sharp if each.status in (Status.REFUTED, Status.UNKNOWN)]
    family, formal = theorem.family, theorem.formal
    where = family.describe(family.members(nodes)) if family else ""
    status: Status | Instance = Status.UNKNOWN
    if any(each.failed_premise for each in main):
        scope = "A premise was not shown to hold."
    elif against:
        status, scope = Status.REFUTED, _refutation(against, len(main), "" if stopped else where)
    elif stopped:
        scope = ""
    elif undecided or not main:
        scope = f"{len(undecided):,} of {len(main):,} cases were undecided or vacuous."
    elif all(each.circular for each in main):
        scope = "Each case assumes what it concludes, so shows nothing."
    else:
        status = _status(theorem, main)
        opening = "It is a worked example. " * (status is Instance.EXAMPLE)
        scope = opening + _scope(theorem, main, where)
    decided = status is not Status.UNKNOWN
    limits = tuple(each.parts for each in sharp if each not in blunt)
    last = stopped or (main[-1].found if main else "")
    return Report(
        theorem.id,
        formal.text(nodes) if formal else _listed(main, where),
        status,
        " ".join(filter(None, [scope, last, _hypotheses(theorem, main) * decided])),
        len(main) + len(sharp),
        decided and theorem.true != (status is Status.REFUTED) and not blunt and not stopped,
        next((as_text(each.parts) for each in against + undecided + blunt), ""),
        tuple(map(as_text, limits)),
        against[0].parts if status is Status.REFUTED else (),
        limits,
        _unchecked(theorem, status, coq),
        plain(theorem.statement),
        theorem.informal,
        formal.definitions() if formal else (),
        coq,
    )


def _status(theorem: Theorem, main: list[CaseResult]) -> Status | Instance:
    """The status when every case came out as predicted."""
    if theorem.family or all(each.listing for each in main):
        return Status.EXHAUSTIVE
    whole = not (theorem.covers or theorem.unchecked) and all(each.certified for each in main)
    return Status.PROVED if whole else Instance.EXAMPLE


def _listed(main: list[CaseResult], where: str) -> str:
    """The statement of a theorem whose cases were listed by hand."""
    said = list(dict.fromkeys(each.said for each in main))
    if not where:
        return "\n".join(said)
    return "\n  ".join([f"The cases listed for {where}, such as:", *said[-1:]])


def _hypotheses(theorem: Theorem, main: list[CaseResult]) -> str:
    formal = theorem.formal
    found = formal.hypotheses() if formal else [x for each in main for x in each.hypotheses]
    if not formal and theorem.family:
        found = [x if x == "positivity" else "those of each case" for x in found]
    return f"Hypotheses: {'; '.join(dict.fromkeys(found))}." if found else ""


def _refutation(against: list[CaseResult], cases: int, where: str) -> str:
    how = "A counterexample was checked in exact arithmetic."
    if not against[0].certified:
        how = "A counterexample was worked out from the definitions, with no certificate."
    share = f" The claim fails in {len(against):,} of {cases:,} cases, taken from {where}."
    return how + share * bool(where)


def _scope(theorem: Theorem, main: list[CaseResult], where: str) -> str:
    """What was covered, when every case came out as predicted."""
    if theorem.family:
        spaces = "" if theorem.family.names_states else _spaces(main)
        return f"It was checked exactly on {where}{spaces}. {theorem.covers}".rstrip()
    if theorem.covers:
        return theorem.covers
    if all(each.listing for each in main):
        return f"Listing them all gave {in_words([each.listing for each in main])}."
    scopes = {each.scope for each in main}
    return scopes.pop() if len(scopes) == 1 else f"Each case was shown exactly{_spaces(main)}."


def _unchecked(theorem: Theorem, status: Status | Instance, coq: CoqTheorem | None) -> str:
    if status is Status.UNKNOWN:
        return "The run did not settle the statement."
    left = [*(theorem.family.beyond if theorem.family else ()), *theorem.unchecked]
    if status is Status.REFUTED or not left:
        return ""
    if len(left) > 1:  # Some are clauses, so the last comma helps.
        left = [f"{', '.join(left[:-1])}{',' * (len(left) > 2)} or {left[-1]}"]
    proof = "the proof in Coq" if coq else "the written proof"
    return f"The run did not check {left[0]}: that rests on {proof}."


def _spaces(results: list[CaseResult]) -> str:
    spaces = {each.states for each in results} - {""}
    if not spaces:
        return ""
    if spaces == {"any"}:
        return ", on any finite state spaces"
    return ", with binary variables" if spaces <= {"any", "binary"} else ", with the states given"
