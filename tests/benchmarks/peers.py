"""The largest gaps from the posteriors of pgmpy and pyAgrum, which must be installed.

python tests/benchmarks/peers.py
"""

import random
from fractions import Fraction

import numpy as np
import pyagrum as gum
from networkx import topological_sort
from pgmpy.factors.continuous import LinearGaussianCPD
from pgmpy.factors.discrete import DiscreteFactor
from pgmpy.inference import VariableElimination
from pgmpy.models import DiscreteMarkovNetwork, LinearGaussianBayesianNetwork
from pyagrum.lib import dynamicBN

import pgmsym as pg

chance = random.Random(0)
CAUSES = ["A", "B", "C", "D"]


def hundredths(low=1, high=99):
    return chance.randint(low, high) / 100


def posterior(network, name, evidence):
    engine = gum.LazyPropagation(network)
    engine.setEvidence(evidence)
    return engine.posterior(name)[1]


def with_causes(add_child, cpd):
    theirs, ours = gum.BayesNet(), [cpd]
    for name in CAUSES:
        p = hundredths()
        theirs.add(name, 2)
        theirs.cpt(name).fillWith([1 - p, p])
        ours.append(pg.TableCPD(name, [], [1 - p, p]))
    add_child(theirs, gum.RangeVariable("Y", "", 0, 1))
    network = pg.BayesianNetwork(pg.Graph(arrows=[(v, "Y") for v in CAUSES]), cpds=ours)
    return posterior(theirs, "A", {"Y": 1, "B": 1}) - float(network.prob("A=1 | Y=1, B=1"))


def weighted(add, weights, constant):
    def add_child(network, variable):
        add(network, variable, constant)
        for name, weight in zip(CAUSES, weights, strict=True):
            network.addWeightedArc(name, "Y", weight)

    return add_child


def noisy_or():
    strengths, leak = [hundredths() for _ in CAUSES], hundredths()
    add = weighted(gum.BayesNet.addNoisyORNet, strengths, leak)
    return with_causes(add, pg.NoisyOrCPD("Y", CAUSES, strengths, leak))


def logistic():
    weights, bias = [hundredths(1, 300) for _ in CAUSES], hundredths(-300, 300)
    add = weighted(gum.BayesNet.addLogit, weights, bias)
    return with_causes(add, pg.LogisticCPD("Y", CAUSES, weights, bias))


def hidden_markov():
    first, *rows = ([1 - p, p] for p in (hundredths() for _ in range(5)))
    theirs = gum.fastBN("X0->O0;X0->Xt->Ot")
    for name, table in {"X0": first, "Xt": rows[:2], "O0": rows[2:], "Ot": rows[2:]}.items():
        theirs.cpt(name)[:] = table
    seen = [chance.randrange(2) for _ in range(6)]
    found = posterior(
        dynamicBN.unroll2TBN(theirs, 6), "X5", {f"O{t}": o for t, o in enumerate(seen)}
    )
    return found - float(pg.HiddenMarkovModel(rows[:2], rows[2:], first).forward(seen)[-1][1])


def ising():
    graph = pg.Graph("A -- B -- C -- D -- A -- C")
    couplings, theirs = (
        {edge: hundredths(-99) for edge in graph.lines},
        DiscreteMarkovNetwork(graph.lines),
    )
    for edge, j in couplings.items():
        theirs.add_factors(DiscreteFactor(list(edge), [2, 2], np.exp([j, -j, -j, j])))
    table = VariableElimination(theirs).query(["B"], {"D": 1}, show_progress=False).values
    return table[1] / table.sum() - float(pg.ising(graph, couplings, 0).prob("B=1 | D=1"))


def gaussian():
    graph = pg.Graph("A -> B -> D <- C <- A")
    theirs, ours = LinearGaussianBayesianNetwork(graph.arrows), []
    for name in graph.nodes:
        parents, spread = sorted(graph.parents(name)), Fraction(chance.randint(50, 200), 100)
        intercept, *slopes = (hundredths(-200, 200) for _ in range(1 + len(parents)))
        theirs.add_cpds(LinearGaussianCPD(name, [intercept, *slopes], float(spread), parents))
        ours.append(pg.LinearGaussianCPD(name, parents, slopes, intercept, spread**2))
    found = pg.GaussianNetwork(graph, ours).marginal(list(topological_sort(theirs)))
    pairs = zip(theirs.to_joint_gaussian(), (found.mean.T, found.covariance), strict=True)
    return max(np.abs(a - np.array(b, dtype=float)).max() for a, b in pairs)


for compare in (noisy_or, logistic, hidden_markov, ising, gaussian):
    print(f"{compare.__name__}: {max(abs(compare()) for _ in range(50)):.1e} over 50 random models")
