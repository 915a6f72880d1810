"""Random claims about three and four binary events, beside z3's nonlinear solver.

python tests/benchmarks/events.py [COUNT] [FIRST SEED]

A claim and its one to three assumptions each compare a probability with 1/2, with another, or with
a product of two. Every condition is assumed to be possible. z3 gets the same question in the
joint's cells, with the denominators cleared, and 10 seconds for it.
"""

import statistics
import sys
import time
from collections import Counter
from itertools import combinations, product
from math import prod
from operator import eq, ge, gt, le, lt
from random import Random

import z3

import pgmsym as pg

SIGNS = {"=": eq, "<": lt, "<=": le, ">": gt, ">=": ge}
SECONDS = 10


def probability(names, random):
    """An event, whether its two parts are joined by 'or', and a condition."""
    chosen = [(name, random.randrange(2)) for name in random.sample(names, 3)]
    size, given = random.choice([(1, 0), (2, 0), (2, 0), (1, 1), (1, 1), (1, 2), (2, 1)])
    is_union = size == 2 and not given and random.random() < 0.5
    return chosen[:size], is_union, chosen[size : size + given]


def relation(names, random, signs):
    count = random.choice([0, 1, 1, 2])
    right = [probability(names, random) for _ in range(count)]
    return [probability(names, random)], random.choice(signs), right


def question(names, random):
    assumed = [relation(names, random, list(SIGNS)) for _ in range(random.randint(1, 3))]
    return relation(names, random, ["<", "<=", ">", ">="]), assumed


def conditions(relations):
    return [given for left, _, right in relations for _, _, given in left + right if given]


def listed(pairs, joint=", "):
    return joint.join(f"{name}={state}" for name, state in pairs)


def text(own):
    def side(factors):
        each = (
            f"P({listed(event, ' or ' if is_union else ', ')}{' | ' * bool(given)}{listed(given)})"
            for event, is_union, given in factors
        )
        return " ".join(each) or "1/2"

    return f"{side(own[0])} {own[1]} {side(own[2])}"


def by_pgmsym(names, claim, assumed):
    model = pg.Graph(nodes=names, arrows=list(combinations(names, 2)))
    possible = [f"P({listed(given)}) > 0" for given in conditions([claim, *assumed])]
    verdict = pg.check(text(claim), model, assuming=[*map(text, assumed), *possible])
    status = "proved" if verdict.vacuous else str(verdict.status)
    return status if verdict.outcome else "undecided"


def by_z3(names, claim, assumed):
    cells = {cell: z3.Real(f"p{cell}") for cell in product((0, 1), repeat=len(names))}

    def mass(event, is_union=False, given=()):
        def holds(cell, pairs, how):
            return how(cell[names.index(name)] == state for name, state in pairs)

        inside = (c for c in cells if holds(c, event, any if is_union else all))
        return z3.Sum([cells[c] for c in inside if holds(c, given, all)])

    def cleared(own):
        left, sign, right = own
        tops = [
            prod(mass(*each) for each in side) if side else z3.Q(1, 2) for side in (left, right)
        ]
        under = [prod(mass(given) for *_, given in side if given) for side in (left, right)]
        return SIGNS[sign](tops[0] * under[1], tops[1] * under[0])

    solver = z3.SolverFor("QF_NRA")
    solver.set(timeout=1000 * SECONDS)
    solver.add(z3.Sum([*cells.values()]) == 1, *(x >= 0 for x in cells.values()))
    solver.add(*(mass(given) > 0 for given in conditions([claim, *assumed])))
    solver.add(*map(cleared, assumed), z3.Not(cleared(claim)))
    return {"unsat": "proved", "sat": "refuted"}.get(str(solver.check()), "undecided")


def main(count=200, first=0):
    pg.check("P(A=1) >= P(A=1, B=1)", "A -> B", assuming="P(B=1) = 1/2")  # Imports are not counted.
    for names in ("ABC", "ABCD"):
        questions = [question(list(names), Random(f"{names} {first + i}")) for i in range(count)]
        answers = {}
        for name, decide in (("pgmsym", by_pgmsym), ("z3", by_z3)):
            answers[name], seconds = [], []
            for each in questions:
                start = time.perf_counter()
                answers[name].append(decide(list(names), *each))
                seconds.append(time.perf_counter() - start)
            lost = [t for t, x in zip(seconds, answers[name], strict=True) if x == "undecided"]
            print(
                f"{len(names)} events, {name}: {dict(sorted(Counter(answers[name]).items()))}; "
                f"{sum(seconds):.1f} s in all, median {1e3 * statistics.median(seconds):.0f} ms, "
                f"most {max(seconds):.1f} s, most to give up {max(lost, default=0):.1f} s",
                flush=True,
            )
        both = (set(pair) for pair in zip(*answers.values(), strict=True))
        print(f"{sum(pair == {'proved', 'refuted'} for pair in both)} disagreements")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
