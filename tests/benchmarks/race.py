"""pgmsym beside its peers, on the same work. Every time of a verdict includes the kernel.

python tests/benchmarks/race.py FOLDER/munin.bif [RACE ...]

Each race checks that the two sides agree.
"""

import multiprocessing
import random
import statistics
import subprocess
import sys
import time
import warnings
from functools import partial
from itertools import combinations, product

import networkx as nx
import numpy as np
import sympy

import pgmsym as pg
from pgmsym.graphs import bitsliced
from pgmsym.graphs.statements import elementary_statements

warnings.simplefilter("ignore")
PATIENCE = 60


def clocked(call):
    start = time.perf_counter()
    found = call()
    return time.perf_counter() - start, found


def median(calls):
    times, found = zip(*map(clocked, calls), strict=True)
    return statistics.median(times), found


def line(work, ours, peer, theirs, target, stopped=False):
    ratio, over = theirs / ours, "over " * stopped
    print(
        f"{work}: pgmsym {ours * 1e3:.4g} ms, {peer} {over}{theirs * 1e3:.4g} ms, "
        f"{over}{ratio:,.{0 if ratio >= 100 else 2}f} times as fast; "
        f"the target of {target:,} is {'met' if ratio >= target else 'MISSED'}",
        flush=True,
    )


def ladder(n, reach=2):
    """Each node has the two before it as parents."""
    return pg.Graph(
        arrows=[(f"X{j}", f"X{i}") for i in range(n) for j in range(max(0, i - reach), i)]
    )


def symbols(graph):
    rows = {v: product((0, 1), repeat=len(graph.parents(v))) for v in graph.nodes}
    return {v: {r: sympy.Symbol(f"t{v}_{i}") for i, r in enumerate(rows[v])} for v in rows}


def expanding():
    graph, claim = ladder(7), "X0 _|_ X6 | X3, X4"
    theta, joint = symbols(graph), {}

    def peer():
        for cell in product((0, 1), repeat=7):
            at = dict(zip(graph.nodes, cell, strict=True))
            chances = (theta[v][tuple(at[u] for u in sorted(graph.parents(v)))] for v in at)
            joint[cell] = sympy.Mul(
                *(p if k else 1 - p for p, k in zip(chances, cell, strict=True))
            )

        def p(fixed):
            return sympy.Add(*(x for c, x in joint.items() if all(c[i] == k for i, k in fixed)))

        x, y = [(0, 1)], [(6, 1)]  # For binary variables, one cell settles each state of Z.
        zs = ([(3, a), (4, b)] for a, b in product((0, 1), repeat=2))
        return all(sympy.expand(p(x + y + z) * p(z) - p(x + z) * p(y + z)) == 0 for z in zs)

    ours, found = median([lambda: pg.check(claim, pg.BayesianNetwork(graph))] * 21)
    theirs, true = clocked(peer)
    assert true and all(found)
    line("An independence on 7 nodes", ours, "sympy.expand", theirs, 2000)


def _lea(graph, pipe):
    import lea

    theta, made = symbols(graph), {}
    start = time.perf_counter()
    for v in graph.nodes:
        rows = {row: lea.pmf({1: p, 0: 1 - p}, prob_type="s") for row, p in theta[v].items()}
        parents = [made[u] for u in sorted(graph.parents(v))]
        made[v] = lea.joint(*parents).switch(rows) if parents else rows[()]
    found = made["X0"].given(made["X7"] == 1).p(1)
    pipe.send((time.perf_counter() - start, found))


def _posterior(graph):
    rows = {v: {r: [1 - p, p] for r, p in each.items()} for v, each in symbols(graph).items()}
    cpds = [pg.TableCPD(v, sorted(graph.parents(v)), rows[v]) for v in rows]
    return pg.BayesianNetwork(graph, cpds=cpds).prob("X0=1 | X7=1")


def posteriors():
    star = pg.Graph(arrows=[("X0", f"X{i}") for i in range(1, 8)])
    _posterior(pg.Graph("X0 -> X7"))
    for name, graph in {"naive Bayes": star, "chain": ladder(8, 1), "ladder": ladder(8)}.items():
        ours, (found, *_) = median(
            [lambda g=graph: sympy.core.cache.clear_cache() or _posterior(g)] * 5
        )
        here, there = multiprocessing.Pipe()
        (peer := multiprocessing.Process(target=_lea, args=(graph, there))).start()
        theirs, other = here.recv() if here.poll(PATIENCE + 5) else (PATIENCE, None)
        peer.kill()
        if other is not None:
            point = {x: sympy.Rational(1, i + 2) for i, x in enumerate(other.free_symbols)}
            named = {x.name: k for x, k in point.items()}
            assert found.subs({x: named[x.name] for x in found.free_symbols}) == other.subs(point)
        line(f"P(first | last), 8-node {name}", ours, "Lea", theirs, 10, other is None)


def munin():
    network, chance = pg.load(sys.argv[1]).generic(), random.Random(0)
    graph = nx.DiGraph(network.graph.arrows)
    picks = [chance.sample(network.graph.nodes, 2 + chance.randint(0, 3)) for _ in range(200)]
    ours, found = median(partial(pg.check, pg.Independence(x, y, z), network) for x, y, *z in picks)
    theirs, bare = median(partial(nx.is_d_separator, graph, {x}, {y}, set(z)) for x, y, *z in picks)
    assert tuple(map(bool, found)) == bare
    line("Prove or refute on munin", ours, "networkx", theirs, 0.1)
    false = [each for each, verdict in zip(picks, found, strict=True) if not verdict]
    ours, _ = median(partial(pg.check, pg.Independence(x, y, z), network) for x, y, *z in false)
    print(f"Its {len(false)} refutations alone: {ours * 1e3:.4g} ms")


def draws():
    import pyagrum as gum

    graph, count = ladder(6), 100_000
    network, query = pg.BayesianNetwork(graph), "X0=1 | X5=1"
    peer = gum.fastBN(";".join(f"{a}->{b}" for a, b in graph.arrows))

    def one():
        peer.generateCPTs()
        engine = gum.LazyPropagation(peer)
        engine.setEvidence({"X5": 1})
        return engine.posterior("X0")[1]

    ours, found = median([partial(pg.numeric.prob, network, query, count)] * 5)
    theirs, others = median([one] * 5000)
    assert abs(np.mean(found[0]) - np.mean(others)) < 0.03
    line("One numeric draw on 6 nodes", ours / count, "pyAgrum", theirs, 300)


def separations():
    def every():
        dags = bitsliced.labelled_dags(6)
        return dags, dict(bitsliced.separations(dags))

    ours, (dags, found) = clocked(every)
    sample, theirs = random.Random(0).sample(range(dags.count), 300), 0
    for number in sample:
        graph = nx.DiGraph(dags.graph(number).arrows)
        graph.add_nodes_from(dags.nodes)
        asked = [(set(s.left), set(s.right), set(s.given)) for s in found]
        spent, answers = clocked(lambda g=graph, a=asked: [nx.is_d_separator(g, *s) for s in a])
        assert answers == [bitsliced.bit(bits, number) for bits in found.values()]
        theirs += spent * dags.count / len(sample)
    line("All d-separations of all 6-node DAGs", ours, "networkx (scaled)", theirs, 1000)


def implications():
    import psitip

    psitip.PsiOpts.setting(solver="ortools.GLOP")

    def information(s, variables):
        x, y, z = (
            sum((variables[v] for v in each), psitip.Comp.empty())
            for each in (s.left, s.right, s.given)
        )
        return psitip.I(x & y | z) == 0

    def peer(claim, assumed, variables):
        region = psitip.Region.universe()
        for each in assumed:
            region &= information(each, variables)
        return bool(region.implies(information(claim, variables)))

    for n in range(4, 8):
        names, chance = "ABCDEFG"[:n], random.Random(0)
        variables, every = {v: psitip.rv(v) for v in names}, list(elementary_statements(names))
        true, false = [], []
        while len(true) < 25:  # Few random ones are true, so the rest come from DAGs.
            order = chance.sample(names, n)
            dag = pg.Graph(
                nodes=order, arrows=[e for e in combinations(order, 2) if chance.random() < 0.4]
            )
            local, claim = pg.graphs.local_independencies(dag), chance.choice(every)
            if pg.graphs.separated(dag, claim.left, claim.right, claim.given):
                true.append((claim, local))
                claim, *rest = chance.sample(every, 1 + chance.randint(2, 6))
                false.append((claim, rest))
        for kind, asked in (("random", false), ("from a DAG", true)):
            ours, found = median(partial(pg.check, c, assuming=rest) for c, rest in asked)
            theirs, other = median(partial(peer, c, rest, variables) for c, rest in asked)
            pairs = list(zip(found, other, strict=True))
            assert all((v.status == "proved") == yes for v, yes in pairs if v.status != "unknown")
            unknown = sum(v.status == "unknown" for v in found)
            line(f"Implications on {n}, {kind} ({unknown} unknown)", ours, "psitip", theirs, 1)


def starting():
    def command(*arguments):
        return partial(
            subprocess.run, [sys.executable, *arguments], check=True, capture_output=True
        )

    ours, _ = median(
        [command("-m", "pgmsym", "check", "A _|_ C | B", "--model", "A -> B -> C")] * 7
    )
    theirs, _ = median([command("-c", "import pgmpy.models")] * 7)
    line("A whole process", ours, "importing pgmpy", theirs, 2)


if __name__ == "__main__":
    for race in (expanding, posteriors, munin, draws, separations, implications, starting):
        if race.__name__ in (sys.argv[2:] or [race.__name__]):
            race()
