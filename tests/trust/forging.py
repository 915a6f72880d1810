"""Forge certificates from true ones. Whatever the kernel accepts must be true by the oracle.

python -m trust.forging 500    (from the folder tests; the number of models)
"""

import json
import sys
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from math import prod
from pathlib import Path
from random import Random

from pgmsym import kernel
from pgmsym.errors import CertificateError, LimitError, UndefinedError
from trust.arithmetic import SIGNS
from trust.campaign import trials
from trust.judging import judge
from trust.points import worlds_of
from trust.worlds import ASSUMED

FIXTURES = Path(__file__).parents[1] / "fixtures" / "certificates-1"
WORK, MOST_CELLS, PER_CERTIFICATE = 60_000, 2_000, 25
JUNK = [None, True, False, 0, -1, 1.5, "", "0", "1", "-1", "1/2", "1/0", [], {}, [[]], ["add"]]
SIBLINGS = [
    list(SIGNS),
    list(ASSUMED),
    ["independence", "dependence"],
    ["factorizes", "imap", "minimal_imap", "perfect_map"],
    ["add", "mul", "div", "pow"],
    ["exp", "log", "sqrt", "sigmoid", "logit", "abs", "neg", "erf", "sin", "cos", "atan", "tanh"],
    ["decomposition", "weak_union", "contraction", "intersection", "specialize"],
    ["0", "1", "2", "-1", "1/2", "1/3"],
]


def places(data, kind=""):
    """Each holder and key, with the name of the nearest field above and the depth below that."""
    keys = data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()
    for key in keys:
        own = key if isinstance(key, str) else f"{kind}[]"
        yield data, key, own
        yield from places(data[key], own)


def copied(data):
    return json.loads(json.dumps(data))


@cache
def stored():
    return [json.loads(p.read_text(encoding="utf-8")) for p in sorted(FIXTURES.glob("*.json"))]


class Forger:
    """Most of its changes are well formed: it swaps in parts of certificates on the same model."""

    def __init__(self, certificates, random):
        self.certificates, self.random, self.parts = certificates, random, defaultdict(list)
        for holder, key, kind in places(certificates):
            self.parts[kind].append(holder[key])
        self.names = sorted(
            {
                v
                for k in ("left[]", "right[]")
                for v in self.parts[k]
                if len(v) == 1 and isinstance(v, str) and v.isupper()
            }
        ) or ["A"]

    def change(self, data):
        choose, by_kind = self.random.choice, defaultdict(list)
        for holder, key, kind in places(data):
            by_kind[kind].append((holder, key))
        kind = choose(sorted(by_kind))  # So that long tables do not take every turn.
        holder, key = choose(by_kind[kind])
        old, roll = holder[key], self.random.random()
        siblings = next((each for each in SIBLINGS if old in each), None)
        if roll < 0.04:
            holder[key] = copied(choose(JUNK))
        elif roll < 0.2:
            del holder[key]
        elif isinstance(old, int):
            holder[key] = not old if isinstance(old, bool) else old + choose([-1, 1])
        elif siblings and roll < 0.8:
            holder[key] = choose(siblings)
        elif isinstance(old, list) and roll < 0.55:
            new = choose(self.parts.get(f"{kind}[]") or self.names)
            old.insert(self.random.randint(0, len(old)), copied(new))
        elif isinstance(old, list) and roll < 0.65:
            self.random.shuffle(old)
        else:
            holder[key] = copied(choose(self.parts.get(kind) or JUNK))

    def step(self):
        """A step that no prover proposed."""
        choose, name = self.random.choice, self.random.choice(self.names)
        some = self.random.sample(self.names, self.random.randint(0, len(self.names)))
        using, fact = choose([[], [0], [0], [0, 1]]), choose([0, 0, 1])
        steps = [
            {"rule": choose(["sum_out", "constant", "forget"]), "variables": some[:2]},
            {"rule": "drop", "of": choose(self.names), "factors": [fact], "variable": name},
            {"rule": "forced", "of": choose(self.names), "factor": fact, "variable": name},
            {"rule": "determine", "variable": name},
            {"rule": "split", "side": some},
            {"rule": "expand", "using": using, "side": choose([None, some])},
            {"rule": choose(["impossible", "covariance"]), "using": using},
            {"rule": "compare", "using": using, "inside": {"p": "1/2", "q": "1/2", "r": "1/2"}},
            {"rule": "compare", "using": using, choose(["nearby", "balls"]): True},
            {"rule": "outline", "general": some[:1]},
            {"rule": choose(["unfold", "collect", "lattice"])},
            {"rule": choose(["assumption", "regroup", "definition"]), "fact": fact},
            {"rule": choose(["rewrite", "multiply"]), "uses": []},
            {"rule": choose(SIBLINGS[6]), "facts": using},
            {"rule": "not_positive", "event": {name: choose("01")}},
        ]
        return choose(steps)

    def forged(self, certificate):
        forged, choose = copied(certificate), self.random.choice
        statement, key = forged["statement"], "proof" if "proof" in forged else "witness"
        how = choose(["claim"] * 4 + ["setting"] * 3 + ["evidence"] * 2 + ["other", "own", "own"])
        if how == "claim":
            self.change(statement["claim"])
        elif how == "setting":
            self.change(statement)
        elif how == "other":
            statement["claim"] = copied(choose(self.certificates)["statement"]["claim"])
        elif how == "own":
            kept = forged.pop(key)[: self.random.randrange(3)] if key == "proof" else []
            forged.pop("witness", None)
            forged["proof"] = kept + [self.step() for _ in range(choose([1, 1, 1, 2]))]
            if kept and self.random.random() < 0.7:
                self.change(statement["claim"])
            return forged
        if how == "evidence" or self.random.random() < 0.3:
            self.change(forged[key])
        return forged


def forgeries(seed):
    """Of a stored certificate for each rule, or of those that `check` gave on one random model."""
    random = Random(seed)
    if seed % 3:
        true = [
            trial.certificate for trial in trials(seed // 3 * 2 + seed % 3) if trial.certificate
        ]
        forger = Forger(true, random)
    else:
        true, forger = random.sample(stored(), 12), Forger(stored(), random)
    yield from true
    yield from (forger.forged(each) for each in true for _ in range(PER_CERTIFICATE))


def accepted(certificate):
    try:
        kernel.replay(certificate, WORK)
    except (CertificateError, LimitError, UndefinedError):
        return False
    return True


def fault_of(certificate, known=None):
    """What the oracle says against a certificate. One on a large model has "too large"."""
    statement, known = certificate["statement"], {} if known is None else known
    model = statement["model"]
    sizes = (len(each["states"]) for each in (model or {}).get("variables", ()))
    if prod(sizes) > MOST_CELLS:
        return "too large"
    if (key := json.dumps(model)) not in known:
        known[key] = worlds_of(model, Random(0))
    return judge(statement, certificate, known[key]).fault


def tally(seed):
    counts, faults, known, seen = Counter(), [], {}, set()
    for certificate in forgeries(seed):
        if (key := json.dumps(certificate)) in seen:
            continue
        seen.add(key)
        if not accepted(certificate):
            counts["refused"] += 1
        elif (fault := fault_of(certificate, known)) in (None, "too large"):
            counts["accepted, and too large for the oracle" if fault else "accepted, and true"] += 1
        else:
            faults.append(f"seed {seed}: {fault}: {key}")
    return counts, faults


def main(models, first=0):
    counts, faults = Counter(), 0
    with ProcessPoolExecutor() as pool:
        for each, found in pool.map(tally, range(first, first + models)):
            counts += each
            faults += len(found)
            for line in found:
                print(line, flush=True)
    print(f"{dict(counts)}\n{faults} accepted and false")
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
