"""Hold `check` against the oracle, on seeded claims about every family of model.

python -m trust.campaign 100000    (from the folder tests)
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from random import Random

import pgmsym as pg
from trust.claims import Claims, text
from trust.judging import Judgement, judge
from trust.points import VARIABLES, worlds_of
from trust.recipes import RECIPES

PER_MODEL = 20
BUDGET = 30_000
# Having no model, and Gaussian ones, bring rules of their own, so they get more turns.
TURNS = [*RECIPES, *["no model"] * 5, "gaussian"]


@dataclass(frozen=True)
class Trial:
    family: str
    statement: dict
    status: str  # Or "refused", for a claim that is defined nowhere or fits no such model.
    certificate: dict | None
    fault: str | None
    worlds: int
    resized: int


def trials(seed):
    random, family = Random(seed), TURNS[seed % len(TURNS)]
    while True:
        try:
            model, own = RECIPES[family](random)
        except pg.InputError:  # Such as factors whose product is 0 everywhere.
            continue
        if worlds := worlds_of(own, random):
            break
    if model is None:
        states = {v: ["0", "1"] for v in VARIABLES[: random.choice([3, 4, 4])]}
        claims = Claims(states, [], None, random)
    else:
        symbols = own["symbols"].keys() & model.symbols.keys()
        claims = Claims(worlds[0].states, symbols, worlds[0], random, own["kind"] == "discrete")
    for _ in range(PER_MODEL):
        statement = claims.statement(own)
        try:
            verdict = pg.check(
                text(statement["claim"]),
                model,
                assuming=list(map(text, statement["assuming"])),
                positive=statement["positive"],
                method=random.choice(["exact"] * 9 + ["numeric"]),
                budget=BUDGET,
            )
        except pg.InputError:
            yield Trial(family, statement, "refused", None, *Judgement())
            continue
        certificate = verdict.certificate
        found = judge(statement, certificate, worlds) if certificate else Judgement()
        yield Trial(family, statement, verdict.status.value, certificate, *found)


def tally(seed):
    counts, faults = Counter(), []
    for i, trial in enumerate(trials(seed)):
        kind = trial.statement["claim"]["kind"]
        counts.update([trial.status, (trial.family, trial.status), (kind, trial.status)])
        counts["proofs tried in no world"] += trial.status == "proved" and not trial.worlds
        counts["worlds in which proofs were tried"] += (trial.status == "proved") * trial.worlds
        counts["proofs tried on other state spaces"] += trial.resized > 0
        counts["worlds on other state spaces"] += trial.resized
        if trial.fault:
            faults.append(f"seed {seed}, claim {i}, {trial.family}: {trial.status}, {trial.fault}")
    return counts, faults


def main(claims, first=0):
    counts, faults = Counter(), 0
    with ProcessPoolExecutor() as pool:
        for each, found in pool.map(tally, range(first, first + claims // PER_MODEL)):
            counts += each
            faults += len(found)
            for line in found:
                print(line, flush=True)
    statuses = ["proved", "vacuous", "refuted", "tested", "unknown", "refused"]
    print(f"{'':20}{''.join(f'{s:>9}' for s in statuses)}")
    groups = {key[0] for key in counts if isinstance(key, tuple)}
    for name in [*RECIPES, *sorted(groups - RECIPES.keys())]:
        print(f"{name:20}{''.join(f'{counts[name, s]:9,}' for s in statuses)}")
    print({key: count for key, count in counts.items() if isinstance(key, str)})
    print(f"{faults} wrong verdicts")
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
