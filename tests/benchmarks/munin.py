"""Random independence claims on munin with every CPD free. Each time includes the kernel.

python tests/benchmarks/munin.py FOLDER/munin.bif
"""

import random
import sys
import time
import warnings
from functools import partial

from timing import peak_memory, timed

import pgmsym as pg

warnings.simplefilter("ignore")
load, start = pg.load, time.perf_counter()
network = load(sys.argv[1]).generic()
print(f"{len(network.states):,} nodes, loaded in {time.perf_counter() - start:.1f} s")
chance = random.Random(0)
for most in (3, 30):
    picks = (chance.sample(network.graph.nodes, 2 + chance.randint(0, most)) for _ in range(200))
    calls = (partial(pg.check, pg.Independence(x, y, z), network) for x, y, *z in picks)
    print(f"two nodes given up to {most}: {timed(calls)}")
print(peak_memory())
