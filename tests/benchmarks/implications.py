"""Random implications with no model. Each time includes the kernel.

python tests/benchmarks/implications.py [COUNT]
"""

import random
import sys
from functools import partial
from itertools import combinations

from timing import timed

import pgmsym as pg
from pgmsym.graphs import local_independencies, separated
from pgmsym.graphs.statements import all_statements

count, chance = int(sys.argv[1]) if sys.argv[1:] else 5000, random.Random(0)
elementary = [each for each in all_statements("ABCD") if len(each.left + each.right) == 2]
for positive in (False, True):
    picks = (chance.sample(elementary, 1 + chance.randint(2, 6)) for _ in range(count))
    calls = (partial(pg.check, claim, assuming=rest, positive=positive) for claim, *rest in picks)
    print(f"four variables, 2 to 6 assumptions, positive={positive}: {timed(calls)}", flush=True)

nodes, calls = [f"X{i}" for i in range(10)], {True: [], False: []}
while len(calls[True]) < 150:
    density, order = chance.choice((0.1, 0.2, 0.3, 0.5)), chance.sample(nodes, 10)
    dag = pg.Graph(
        nodes=nodes, arrows=[e for e in combinations(order, 2) if chance.random() < density]
    )
    rest, a, b = chance.sample(nodes, 10), chance.randint(1, 3), chance.randint(1, 3)
    x, y, z = rest[:a], rest[a : a + b], rest[a + b : a + b + chance.randint(0, 5)]
    call = partial(pg.check, pg.Independence(x, y, z), assuming=local_independencies(dag))
    calls[bool(separated(dag, x, y, z))].append(call)
print(f"d-separations of 10-node DAGs, from their local independences: {timed(calls[True])}")
print(f"other statements about those DAGs: {timed(calls[False][:50])}")
