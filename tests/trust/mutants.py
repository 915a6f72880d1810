"""Mutation testing of the trusted code: does a known outcome change with each small change?

python -m trust.mutants [TEXT]    (from the folder tests; only mutants with TEXT in their names)

`trust.mutating` makes the changes. It leaves out messages, annotations and the amounts charged by
`work.spend`. Each mutant runs in a forked child, on the cases of `trust.corpus` that reach its
line, cheapest first. Another outcome, a crash or a timeout kills it. One that survives must be
explained in fixtures/kernel/survivors.txt.
"""

import gc
import mmap
import os
import resource
import signal
import sys
import time
from collections import Counter, defaultdict
from dataclasses import dataclass

from trust import corpus
from trust.mutating import PATHS, all_mutants, forget, load, reload_kernel

EXPLAINED = corpus.FIXTURES / "kernel/survivors.txt"
MOST_MEMORY = 4 * 2**30
ANYWHERE = ("", 0)
FILES = frozenset(map(str, PATHS))


@dataclass(frozen=True, eq=False)
class Run:
    """What a case does with the kernel as it is."""

    case: corpus.Case
    outcome: str
    seconds: float


def traced(case):
    """The run, and the branches of the kernel that it takes: a file, a line, and the one before."""
    branches = set()

    def on_call(frame, *_):
        file, last = frame.f_code.co_filename, 0

        def on_line(frame, *_):
            nonlocal last
            branches.add((file, frame.f_lineno, last))
            last = frame.f_lineno
            return on_line

        return on_line if file in FILES else None

    forget()
    start = time.process_time()
    sys.settrace(on_call)
    try:
        outcome = case.outcome()
        if sys.gettrace() is None:  # A full stack stops the tracer.
            branches.add((*ANYWHERE, 0))
    finally:
        sys.settrace(None)
    return Run(case, outcome, time.process_time() - start), branches


class Reach:
    def __init__(self, cases=()):
        self.runs, self.by_line, self.branches = [], defaultdict(list), set()
        for case in cases:
            run, branches = traced(case)
            if not case.agrees(run.outcome):
                sys.exit(f"{case.name}: expected {case.expected!r}, not {run.outcome!r}")
            self.add(run, branches)

    def add(self, run, branches):
        self.runs.append(run)
        self.branches |= branches
        for line in {each[:2] for each in branches}:
            self.by_line[line].append(run)

    def of(self, mutant):
        found = {run for n in mutant.lines for run in self.by_line[str(mutant.path), n]}
        found.update(self.by_line[ANYWHERE])
        return sorted(found if mutant.within else self.runs, key=lambda run: run.seconds)


def first_where(mutant, runs, test):
    """The first run at which the mutant crashes, hangs, or has an outcome that passes the test."""
    if not runs:
        return None
    with mmap.mmap(-1, 4) as place:
        if not (child := os.fork()):
            try:
                resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
                load(mutant)
                for i, run in enumerate(runs):
                    place[:] = i.to_bytes(4)
                    signal.setitimer(signal.ITIMER_PROF, 0.5 + 3 * run.seconds)
                    if test(run):
                        break
                else:
                    os._exit(0)
            finally:
                os._exit(1)
        return runs[int.from_bytes(place[:])] if os.waitpid(child, 0)[1] else None


def killer(mutant, runs):
    return first_where(mutant, runs, lambda run: not run.case.agrees(run.case.outcome()))


def explanations(path):
    """The section of each name. Names are followed by their reason, which is indented."""
    found, waiting, section = {}, [], None
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            section = line.strip("[]")
        elif line.startswith(" "):
            found |= dict.fromkeys(waiting, section)
            waiting = []
        elif line and not line.startswith("#"):
            waiting.append(line)
    return found


def main(text=""):
    start, mutants = time.monotonic(), [each for each in all_mutants() if text in each.name]
    reload_kernel()
    reach, explained = Reach(corpus.stored() + corpus.written()), explanations(EXPLAINED)
    gc.freeze()
    counts, alive = Counter(), set()
    for mutant in mutants:
        if killer(mutant, reach.of(mutant)):
            counts["killed"] += 1
            continue
        alive.add(mutant.name)
        counts[explained.get(mutant.name, "unexplained")] += 1
        if mutant.name not in explained:
            print(f"survives, at line {mutant.lines[0]}: {mutant.name}", flush=True)
    for name in sorted(name for name in explained.keys() - alive if text in name):
        print(f"explained, but killed or gone: {name}")
    print(f"{len(mutants):6,} mutants, {len(reach.runs):,} cases, {time.monotonic() - start:.0f} s")
    for kind, count in counts.most_common():
        print(f"{count:6,} {kind}")
    return int(counts["unexplained"] > 0)


def with_fixed_hashes():
    """What a mutant does may depend on the order of a set."""
    if "PYTHONHASHSEED" not in os.environ:
        os.execve(sys.executable, sys.orig_argv, os.environ | {"PYTHONHASHSEED": "0"})


if __name__ == "__main__":
    with_fixed_hashes()
    sys.exit(main(*sys.argv[1:]))
