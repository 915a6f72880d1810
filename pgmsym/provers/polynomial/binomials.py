"""The binomial equations that every product of clique potentials satisfies."""

from collections.abc import Iterator
from math import gcd

from flint import fmpz_mat

from pgmsym.logic.graph import MixedGraph
from pgmsym.logic.steps import Binomial, CellPower
from pgmsym.semantics.evaluate import ExactEvaluator
from pgmsym.semantics.failures import clique_margins
from pgmsym.semantics.separation import maximal_cliques


def binomials(evaluator: ExactEvaluator, graph: MixedGraph) -> Iterator[Binomial]:
    """List a basis of them, on the cells of positive probability. The shortest come first."""
    work, cliques = evaluator.work, list(maximal_cliques(graph, evaluator.work))
    cells = evaluator.weights(graph.nodes, {})[0].cells
    columns = [clique_margins(cell, graph, cliques, work) for cell in cells]
    rows = sorted(set[object]().union(*columns), key=repr)
    work.spend(len(columns) * (len(columns) + len(rows)) * (1 + len(rows) // 64), "a lattice")
    basis, size = fmpz_mat([[int(row in column) for column in columns] for row in rows]).nullspace()
    vectors = [[int(k) for k in vector] for vector in basis.transpose().tolist()[:size]]
    labels = [evaluator.model.labels(dict(zip(graph.nodes, cell, strict=True))) for cell in cells]
    for vector in sorted(vectors, key=lambda each: sum(map(abs, each)) // gcd(*each)):
        common = gcd(*vector)
        yield tuple(
            CellPower(cell, k // common) for cell, k in zip(labels, vector, strict=True) if k
        )
