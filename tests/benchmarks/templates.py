"""Unrolling and grounding, at 1,000 and at 10,000 variables. Each time is the best of five.

python tests/benchmarks/templates.py
"""

import gc
import time
import tracemalloc

import pgmsym as pg

vehicle, school = pg.examples.vehicle(), pg.examples.school()
system = pg.LinearDynamicalSystem("a", "q", "h", "r")
jobs = pg.RelationalModel(
    [pg.Attribute("Grade", ["Student", "Course"], 3), pg.Attribute("Job", "Student")],
    [pg.Dependency("Job(s)", pg.Parent("Grade(s,c)", aggregate="max"))],
)
friends = pg.RelationalMarkovNetwork(
    [pg.Attribute("S", "Person")], ["S(a)", pg.TemplateFeature("S(a)*S(b)", guard="Next(a,b)")]
)


def ring(n):
    return pg.Skeleton({"Person": n}, {"Next": [(i, i % n + 1) for i in range(1, n + 1)]})


WORK = {
    "dynamic network": lambda n: vehicle.unroll(n // 5 - 1),
    "linear dynamical system": lambda n: system.unroll(n // 2 - 1),
    "plate model": lambda n: school.ground({"Student": n // 10, "Course": 9}),
    "relational model": lambda n: jobs.ground({"Student": n // 10, "Course": 9}),
    "relational Markov network": lambda n: friends.ground(ring(n)),
}


def measured(build, n):
    seconds = []
    for _ in range(5):
        gc.collect()
        start = time.perf_counter()
        build(n)
        seconds.append(time.perf_counter() - start)
    tracemalloc.start()
    build(n)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(seconds), peak / 2**20


for name, build in WORK.items():
    (t, m), (big_t, big_m) = measured(build, 1000), measured(build, 10_000)
    print(f"{name}: {big_t:.2f} s ({big_t / t:.1f} times), {big_m:.0f} MB ({big_m / m:.1f} times)")
