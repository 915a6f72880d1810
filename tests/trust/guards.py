"""For each `require` and `raise` of the trusted code, is there a forgery that it alone stops?

python -m trust.guards    (from the folder tests)

Some case must be refused at that very place. The condition is then taken away, and the oracle
judges whichever of those cases get through.
"""

import json
import traceback
from collections import defaultdict
from functools import cache
from importlib import import_module
from random import Random

from pgmsym.errors import CertificateError
from trust import corpus
from trust.judging import against
from trust.mutants import Run, first_where
from trust.mutating import all_mutants
from trust.points import on_other_states, worlds_of
from trust.truth import holds_in_all, named_in, speaks_of

WRONG = "without it, a wrong verdict is accepted"
THROUGH = "without it, a case is accepted, but the oracle finds it true or meaningless"
STOPPED = "without it, each case is refused later, or crashes"
UNREACHED = "it refuses no case"


@cache
def worlds(model):
    return worlds_of(json.loads(model), Random(0), 60)


def is_wrong(certificate):
    """The oracle finds that the verdict is the opposite of the truth, in worlds of its own."""
    try:
        statement = certificate["statement"]
        tried = worlds(json.dumps(statement["model"]))
        if statement.get("any_states") or not statement["model"]:
            tried = [*tried, *on_other_states(statement["model"], named_in(statement))]
        tried = [each for each in tried if speaks_of(statement, each)]
        if "vacuity" in certificate:
            return bool(against(statement["claim"], certificate, tried))
        return holds_in_all(statement["claim"], tried) != ("proof" in certificate)
    except (ArithmeticError, AttributeError, LookupError, StopIteration, TypeError, ValueError):
        return False  # The statement has no meaning.


def refused_at(case):
    """The file and the line of the condition that refuses a certificate, and of any behind it."""
    error = None
    try:
        import_module("pgmsym.kernel").replay(json.loads(case.subject), corpus.WORK)
    except CertificateError as refusal:
        error = refusal
    while error:
        frames = list(traceback.walk_tb(error.__traceback__))
        frame, line = frames[-2 if frames[-1][0].f_code.co_name == "require" else -1]
        yield frame.f_code.co_filename, line
        error = error.__context__


def refusals(cases):
    """For each condition, by the mutant that takes it away, the cases that it refuses."""
    by_line = defaultdict(list)
    for case in cases:
        for place in refused_at(case) if isinstance(case.subject, str) else ():
            by_line[place].append(case)
    return [
        (guard, [case for n in guard.lines for case in by_line[str(guard.path), n]])
        for guard in all_mutants()
        if guard.is_guard
    ]


def without(guard, cases):
    def is_accepted(run):
        try:
            return run.case.outcome() in corpus.ACCEPTED
        except Exception:
            return False

    runs, found = [Run(case, case.expected, 1) for case in cases], STOPPED if cases else UNREACHED
    while run := first_where(guard, runs, is_accepted):
        if is_wrong(json.loads(run.case.subject)):
            return WRONG
        runs, found = runs[runs.index(run) + 1 :], THROUGH
    return found


def main():
    kinds = {kind: [] for kind in (WRONG, THROUGH, STOPPED, UNREACHED)}
    for guard, cases in refusals(corpus.written() + corpus.stored()):
        kinds[without(guard, cases)].append(guard.name)
    for kind, names in kinds.items():
        print(f"{len(names)} conditions: {kind}")
        print(*(f"    {name}\n" for name in names if kind != WRONG), sep="", end="")


if __name__ == "__main__":
    main()
