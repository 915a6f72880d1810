"""Add to the stored corpus each certificate that takes a new branch or kills a surviving mutant.

python -m trust.harvesting SOURCE...    (from the folder tests)

A source is a folder of certificates, a file with one on each line, or a number of the forger's
seeds. One that the kernel accepts is stored only if the oracle has nothing against it.
"""

import gc
import json
import sys
from collections import Counter
from itertools import accumulate
from pathlib import Path
from random import Random

from trust import corpus, forging
from trust.mutants import EXPLAINED, Reach, explanations, killer, traced, with_fixed_hashes
from trust.mutating import all_mutants, reload_kernel

MOST_CHARACTERS, MOST_SECONDS = 6_000, 0.1
PER_PATH = 3  # Of the certificates that take the same branches, so many are tried.
SECONDS_PER_MUTANT = 2  # As measured under the tracer, which is several times slower.


def certificates(source):
    if source.isdigit():
        return (each for seed in range(int(source)) for each in forging.forgeries(seed))
    if (path := Path(source)).is_dir():
        return (json.loads(each.read_bytes()) for each in sorted(path.rglob("*.json")))
    return map(json.loads, path.read_bytes().splitlines())


def candidates(texts):
    """Each run with its branches, shortest first. The outcome that it has now is pinned."""
    seen = Counter()
    for text in sorted(texts, key=lambda text: (len(text), text)):
        if len(text) > MOST_CHARACTERS:
            break
        outcome = corpus.outcome_of(json.loads(text), forging.WORK)
        if not outcome.startswith("LimitError"):
            run, branches = traced(corpus.Case("harvested", outcome, text))
            seen[key := hash(frozenset(branches))] += 1
            if seen[key] <= PER_PATH and run.seconds <= MOST_SECONDS:
                yield run, branches


def is_sound(case):
    accepted = case.expected in corpus.ACCEPTED
    if fault := accepted and forging.fault_of(json.loads(case.subject)):
        print(f"left out, {fault}: {case.subject}"[: 100 if fault == "too large" else None])
    return not fault


def main(*sources):
    texts = {corpus.compact(each) for source in sources for each in certificates(source)}
    reload_kernel()  # The provers, which the forger calls, cannot run after this.
    kept, pool, explained = corpus.stored(), Reach(), explanations(EXPLAINED)
    known = Reach(kept + corpus.written())

    def keep(case):
        if is_sound(case):
            kept.append(case)
            known.add(*traced(case))

    for run, branches in candidates(texts):
        pool.add(run, branches)
        if not branches <= known.branches:
            keep(run.case)
    print(f"{len(pool.runs):,} candidates, {len(kept):,} kept so far", flush=True)
    gc.freeze()
    for mutant in all_mutants():
        if mutant.name not in explained and not killer(mutant, known.of(mutant)):
            runs = pool.of(mutant)
            Random(0).shuffle(runs)
            spent = accumulate(run.seconds for run in runs)
            few = [run for run, t in zip(runs, spent, strict=True) if t < SECONDS_PER_MUTANT]
            if run := killer(mutant, sorted(few, key=lambda run: len(run.case.subject))):
                keep(run.case)
    corpus.store(kept)
    print(f"{len(kept):,} stored")


if __name__ == "__main__":
    with_fixed_hashes()
    main(*sys.argv[1:])
