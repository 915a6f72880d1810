"""The linear algebra of a product of clique potentials, in the logarithms of its cells."""

from collections.abc import Iterable, Iterator
from math import gcd, lcm

from flint import fmpq, fmpq_mat, fmpz_mat

from pgmsym.kernel import Goal
from pgmsym.logic.graph import MixedGraph
from pgmsym.logic.model import Cell, Labels
from pgmsym.logic.steps import Binomial, CellPower, PotentialEntry, Potentials
from pgmsym.semantics.evaluate import ExactEvaluator
from pgmsym.semantics.separation import maximal_cliques
from pgmsym.work import Work

Margin = tuple[tuple[str, int], ...]  # One cell of a clique.


def clique_margins(cells: Iterable[Cell], graph: MixedGraph, work: Work) -> Iterator[set[Margin]]:
    """For each cell of the graph's nodes, find the entries of the potentials that it uses."""
    cliques = list(maximal_cliques(graph, work))
    for cell in cells:
        work.spend(len(cliques), "listing clique margins")
        states = dict(zip(graph.nodes, cell, strict=True))
        yield {tuple((v, states[v]) for v in clique) for clique in cliques}


def binomials(evaluator: ExactEvaluator, graph: MixedGraph) -> Iterator[Binomial]:
    """List a basis of the equations that the possible cells must meet, the shortest first."""
    _, cells, matrix = _design(evaluator, graph)
    basis, size = fmpz_mat(matrix).nullspace()
    vectors = [[int(k) for k in vector] for vector in basis.transpose().tolist()[:size]]
    for vector in sorted(vectors, key=lambda each: sum(map(abs, each)) // gcd(*each)):
        common = gcd(*vector)
        powers = zip(cells, vector, strict=True)
        yield tuple(CellPower(cell, k // common) for cell, k in powers if k)


def potentials_step(goal: Goal) -> Potentials:
    """Fit potentials to a basis of the possible cells. If any give the others too, these do."""
    evaluator = ExactEvaluator(goal.model, goal.work, goal.statement.positive)
    margins, cells, matrix = _design(evaluator, goal.graph_of("factorizes"))
    basis = [j for j, _ in _reduced(matrix)]
    equations = [[*(row[j] for row in matrix), *(int(j == k) for k in basis)] for j in basis]
    solved = {i: row[len(margins) :] for i, row in _reduced(equations)}
    root = lcm(*(int(k.q) for row in solved.values() for k in row))
    entries = []
    for i, margin in enumerate(margins):
        powers = zip(basis, solved.get(i, ()), strict=False)
        product = tuple(CellPower(cells[j], int((k * root).p)) for j, k in powers if k)
        entries.append(PotentialEntry(evaluator.model.labels(dict(margin)), product))
    return Potentials(tuple(entries), root)


def _design(
    evaluator: ExactEvaluator, graph: MixedGraph
) -> tuple[list[Margin], list[Labels], list[list[int]]]:
    """Give the entries, the possible cells, and the matrix that says which cell uses which."""
    work, cells = evaluator.work, evaluator.weights(graph.nodes, {})[0].cells
    columns = list(clique_margins(cells, graph, work))
    rows = sorted(set[Margin]().union(*columns))
    work.spend(len(columns) * (len(columns) + len(rows)) * (1 + len(rows) // 64), "a lattice")
    labels = [evaluator.model.labels(dict(zip(graph.nodes, cell, strict=True))) for cell in cells]
    return rows, list(labels), [[int(row in column) for column in columns] for row in rows]


def _reduced(matrix: list[list[int]]) -> list[tuple[int, list[fmpq]]]:
    """List the rows of the reduced echelon form, each after its pivot's column."""
    reduced, rank = fmpq_mat(matrix).rref()
    return [(next(j for j, c in enumerate(row) if c), row) for row in reduced.tolist()[:rank]]
