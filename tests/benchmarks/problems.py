"""How many textbook problems `check` settles, with its defaults, as they are written.

python tests/benchmarks/problems.py [FOLDER]

The folder holds claims.json and events.json, in which each problem has its right answer as `truth`.
A problem's model is its graph text, or else a complete DAG on its binary `variables`, or none.
"""

import json
import sys
from collections import Counter
from itertools import combinations
from pathlib import Path

import pgmsym as pg

OWN = Path(__file__).with_name("textbook")


def model_of(problem):
    if names := problem.get("variables"):
        return pg.Graph(nodes=names, arrows=list(combinations(names, 2)))
    if problem.get("gaussian"):
        return pg.GaussianNetwork(problem["model"])
    if "states" in problem:
        return pg.BayesianNetwork(problem["model"], states=problem["states"])
    return problem.get("model")


def outcome_of(problem):
    options = {key: problem[key] for key in ("assuming", "positive") if key in problem}
    try:
        verdict = pg.check(problem["claim"], model_of(problem), **options)
    except pg.InputError:
        return "refused"
    status = "proved" if verdict.vacuous else str(verdict.status)
    if status not in ("proved", "refuted"):
        return status
    return "right" if status == problem["truth"] else "wrong"


def main(folder=OWN):
    wrong = 0
    for name in ("claims", "events"):
        problems, counts = json.loads(Path(folder, f"{name}.json").read_bytes()), Counter()
        for problem in problems:
            counts[outcome := outcome_of(problem)] += 1
            if outcome != "right":
                print(f"  {outcome}: {problem['id']}, {problem['claim']}", flush=True)
        print(f"{len(problems)} {name}: {dict(counts.most_common())}")
        wrong += counts["wrong"]
    return int(wrong > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
