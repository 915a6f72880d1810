"""Hold `check` against the oracle, on seeded claims about every family of model.

python -m trust.campaign 100000 [first seed] [--budget N | --default-budget] [--workers 2]

Run it from the folder tests.
"""

import gc
import sys
from argparse import ArgumentParser
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial
from random import Random

import pgmsym as pg
from trust.judging import Judgement, counterexample, judge
from trust.meaning import as_meant
from trust.points import VARIABLES, any_distributions, worlds_of
from trust.recipes import RECIPES
from trust.statements import Statements
from trust.wording import worded

PER_MODEL = 20
BUDGET = 30_000
MOST_WORLDS = 40  # In which one proof is tried, before other state spaces.
# Having no model, and Gaussian ones, bring rules of their own, so they get more turns.
TURNS = [*RECIPES, *["no model"] * 9, "gaussian", "free network"]
STATUSES = ["proved", "vacuous", "refuted", "tested", "unknown", "refused", "crashed"]


@dataclass(frozen=True)
class Trial:
    family: str
    kind: str
    statement: dict
    call: str  # What was typed.
    status: str  # Or "refused", for an `InputError`, or "crashed", for any other error.
    certificate: dict | None = None
    fault: str | None = None
    worlds: int = 0
    resized: int = 0
    asked: bool = False  # The world in which it was tried is a witness that `check` was asked for.


def setting(seed, random):
    """A family, a model of it, and a source of statements about that model."""
    family = TURNS[seed % len(TURNS)]
    while True:
        try:
            model, own = RECIPES[family](random)
        except pg.InputError:  # Such as factors whose product is 0 everywhere.
            continue
        if worlds := worlds_of(own, random):
            break
    if model is not None:
        symbols = own["symbols"].keys() & model.symbols.keys()
        return family, model, Statements(own, worlds[0].states, symbols, worlds, random)
    names, constants = random.choice([(VARIABLES, "kt"), ("XYZW", "ab")])
    states = {v: ["0", "1"] for v in names[: random.choice([3, 4, 4])]}
    worlds = [w for w in any_distributions(names) if random.random() < 0.5]
    return family, None, Statements(None, states, constants, worlds, random)


def witness_of_assumptions(statement, claim, check):
    """Have `check` refute what is false anywhere. The oracle then verifies the world it names."""
    whole = (
        "0 = 1"
        if statement["model"] and not statement.get("functions")
        else f"(0 = 1) and ({claim})"
    )
    try:
        certificate = check(whole.replace("$", "")).certificate or {}
    except pg.InputError:
        return []
    if "witness" not in certificate:
        return []
    world = counterexample(statement, certificate["statement"]["model"], certificate["witness"])
    return [world] if world else []


def judged(trial, claim, check, worlds):
    statement = as_meant(trial.statement)
    found = (
        judge(statement, trial.certificate, worlds, MOST_WORLDS)
        if trial.certificate
        else Judgement()
    )
    if trial.status == "proved" and found == Judgement():
        found = judge(statement, trial.certificate, witness_of_assumptions(statement, claim, check))
        trial = replace(trial, asked=found.worlds > 0)
    return replace(trial, **found._asdict())


def trials(seed, budget=BUDGET):
    random = Random(seed)
    family, model, source = setting(seed, random)
    for _ in range(PER_MODEL):
        kind, statement, met = source.statement()
        claim, *assuming = worded(statement, random)
        options = {"assuming": assuming, "positive": statement["positive"]}
        method = random.choice(["exact"] * 5 + ["auto"] * 14 + ["numeric"])
        method = (
            "auto" if budget is None else method
        )  # With the default budget, the default method.
        call = f"check({claim!r}, **{options | {'method': method}})"
        trial = Trial(family, kind, statement, call, "refused")
        check = partial(checked, model=model, budget=budget, **options)
        try:
            verdict = check(claim, method=method)
            trial = replace(trial, status=verdict.status.value, certificate=verdict.certificate)
            yield judged(trial, claim, partial(check, method="exact"), met + source.worlds)
        except pg.InputError:
            yield trial
        except CrashError as error:
            yield replace(trial, status="crashed", fault=str(error))


class CrashError(Exception):
    """An error of the package, as opposed to one of the oracle."""


def checked(claim, **options):
    try:
        return pg.check(claim, **options)
    except pg.InputError:
        raise
    except Exception as error:
        raise CrashError(f"{error!r:.200} on {claim!r}") from error


def tally(seed, budget=BUDGET):
    counts, faults = Counter(), []
    for i, trial in enumerate(trials(seed, budget)):
        status, is_proof = trial.status, trial.status == "proved"
        counts.update([status, ("family", trial.family, status), ("kind", trial.kind, status)])
        counts["proofs tried in no world"] += is_proof and not trial.worlds + trial.resized
        counts["proofs tried only in a witness that was asked for"] += trial.asked
        counts["worlds in which proofs were tried"] += is_proof * trial.worlds
        counts["proofs tried on other state spaces"] += is_proof and trial.resized > 0
        counts["worlds on other state spaces"] += trial.resized
        if trial.fault:
            where = f"seed {seed}, claim {i}, {trial.family}"
            faults.append(f"{where}: {status}, {trial.fault}\n    {trial.call}")
    return counts, faults


def report(counts, wrong):
    def row(name, *key):
        print(f"{name:20}{''.join(f'{counts[(*key, s) if key else s]:9,}' for s in STATUSES)}")

    for group in ("family", "kind"):
        print(f"\n{group:20}{''.join(f'{s:>9}' for s in STATUSES)}")
        for name in sorted({key[1] for key in counts if key[0] == group}):
            row(name, group, name)
    print()
    row("all")
    for key in (key for key in counts if isinstance(key, str) and key not in STATUSES):
        print(f"{counts[key]:,} {key}")
    tried = 1 - counts["proofs tried in no world"] / max(1, counts["proved"])
    read = sum(counts[s] for s in STATUSES) - counts["refused"]
    undecided = (counts["tested"] + counts["unknown"]) / max(1, read)
    print(f"{tried:.1%} of the proofs were tried in a world that meets their assumptions")
    print(f"{undecided:.1%} of the claims that were not refused are tested or unknown")
    print(f"{counts['crashed']} crashes\n{wrong} wrong verdicts")


def main(claims, first=0, budget=BUDGET, workers=None):
    counts, faults, seeds = Counter(), 0, range(first, first + claims // PER_MODEL)
    with nullcontext() if workers == 1 else ProcessPoolExecutor(workers) as pool:
        for each, found in (pool.map if pool else map)(partial(tally, budget=budget), seeds):
            counts += each
            faults += len(found)
            for line in found:
                print(line, flush=True)
    report(counts, faults - counts["crashed"])
    return int(faults > 0)


if __name__ == "__main__":
    gc.set_threshold(200_000, 50, 50)  # A search makes many small tuples and few cycles.
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("claims", type=int)
    parser.add_argument("first", type=int, nargs="?", default=0, help="the first seed")
    parser.add_argument(
        "--default-budget", dest="budget", action="store_const", const=None, default=BUDGET
    )
    parser.add_argument("--budget", type=int, default=BUDGET)
    parser.add_argument("--workers", type=int, help="processes; by default one for each core")
    sys.exit(main(**vars(parser.parse_args())))
