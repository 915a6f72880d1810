"""The one equation of a formula that a `FailsAt` step points to, and whether it surely fails."""

from collections import Counter
from collections.abc import Iterable
from math import prod

from flint import fmpq

from pgmsym.errors import CertificateError, require
from pgmsym.logic.formulas import Formula, Independence, Relation, Structure, instance
from pgmsym.logic.graph import MixedGraph
from pgmsym.logic.model import Labels
from pgmsym.logic.steps import Binomial, FailsAt
from pgmsym.logic.terms import NUMBER, RELATIONS
from pgmsym.semantics.algebra import ONE, ZERO, Number, Signs
from pgmsym.semantics.differences import difference_at
from pgmsym.semantics.evaluate import ExactEvaluator
from pgmsym.semantics.functions import power
from pgmsym.semantics.gaussian import partial_covariances
from pgmsym.semantics.intervals import IntervalEvaluator
from pgmsym.semantics.separation import maximal_cliques, separated
from pgmsym.semantics.tables import marginal
from pgmsym.work import Work

MOST_TOGETHER = 16
Sides = tuple[Number, Number]


def require_failure(evaluator: IntervalEvaluator, formula: Formula, at: FailsAt) -> None:
    """Check that the formula fails at that place, at every admissible point."""
    algebra = evaluator.algebra
    match formula:
        case Relation(op=op):
            if len(signs := _signs(evaluator, formula, at.cell)) > 1:  # Balls show no equality.
                signs = _signs(evaluator.exact, formula, at.cell)
            require(signs.isdisjoint(RELATIONS[op]), "the claim is not shown to fail there")
        case Structure("factorizes", graph) if graph.lines and not at.binomial:
            # A zero of a product is a zero of one potential, and so of that clique's marginal.
            require_whole(at.cell, graph)
            require(not evaluator.exact.probability(at.cell), "the cell is not 0")
            for clique in maximal_cliques(graph, evaluator.work):
                x = _marginal(evaluator.exact, at.cell, clique)
                require(0 not in algebra.signs(x), "a clique may explain it")
        case _:
            a, b = equation_at(evaluator, formula, at)
            require(0 not in algebra.signs(a - b), "the two sides are not shown to differ there")


def equation_at(evaluator: ExactEvaluator, formula: Formula, at: FailsAt) -> Sides:
    """Work out two numbers that are equal wherever the formula holds."""
    match formula:
        case Independence() if evaluator.model.normals:  # The cell names two variables.
            pairs = partial_covariances(evaluator, formula).items()
            found = [x for pair, x in pairs if at.cell == dict.fromkeys(pair, "")]
            require(found, "the cell must name one variable from each side")
            return found[0], ZERO
        case Independence():
            return _independence(evaluator, formula, at.cell)
        case Structure("imap", graph) if at.separation:
            require(separated(graph, at.separation, evaluator.work), "that is not a separation")
            return equation_at(evaluator, at.separation, at)
        case Structure("factorizes", graph) if not graph.lines:
            # A product of CPDs has p(x) ∏ p(parents) = ∏ p(family).
            require_whole(at.cell, graph)
            parents = (_marginal(evaluator, at.cell, graph.parents(v)) for v in graph.nodes)
            families = (_marginal(evaluator, at.cell, graph.parents(v) | {v}) for v in graph.nodes)
            return prod(parents, start=evaluator.probability(at.cell)), prod(families, start=ONE)
        case Structure("factorizes", graph):
            _require_balanced(at.binomial, graph, evaluator.work)
            sides: list[Number] = [ONE, ONE]
            for each in at.binomial:
                x = evaluator.probability(each.cell)
                sides[each.power < 0] *= power(evaluator.algebra, x, abs(each.power))
            return sides[0], sides[1]
    raise CertificateError("that does not point to an equation of the formula")


def _require_balanced(binomial: Binomial, graph: MixedGraph, work: Work) -> None:
    """Check that each entry of each clique's potential cancels from the product."""
    cliques, used = list(maximal_cliques(graph, work)), Counter[object]()
    for each in binomial:
        require_whole(each.cell, graph)
        work.spend(len(cliques), "listing clique margins")
        used.update({tuple((v, each.cell[v]) for v in clique): each.power for clique in cliques})
    require(not any(used.values()), "the two sides have different clique margins")


def require_whole(cell: Labels, graph: MixedGraph) -> None:
    """Refuse a cell that does not hold just the graph's nodes."""
    require(cell.keys() == set(graph.nodes), "the cell must hold the graph's nodes")


def _signs(evaluator: ExactEvaluator, relation: Relation, cell: Labels) -> Signs:
    if evaluator.model.normals:  # The labels are real values.
        require(all(map(NUMBER.fullmatch, cell.values())), "a value is no number")
        relation, cell = instance(relation, cell), {}
    found = difference_at(evaluator, relation, evaluator.model.cell(cell))
    if found.value is None or not found.is_always_defined:
        raise CertificateError("the claim may be undefined at that cell")
    return evaluator.algebra.signs(found.value)


def _marginal(evaluator: ExactEvaluator, cell: Labels, variables: Iterable[str]) -> Number:
    return evaluator.probability({v: cell[v] for v in variables})


def _independence(evaluator: ExactEvaluator, claim: Independence, cell: Labels) -> Sides:
    """The cell may leave out parts of X and Y: summing the equation over them gives this one."""
    x, y = ([v for v in side if v in cell] for side in (claim.left, claim.right))
    whole = cell.keys() == {*x, *y, *claim.given}
    require(whole, "the cell must hold all that is given, and parts of X and Y")
    labels = {**cell, **dict(claim.context)}
    pair, at = sorted(x + y), evaluator.model.cell(labels)
    if prod(len(evaluator.model.states[v]) for v in pair) <= MOST_TOGETHER:
        # One table has all four numbers, each times the same positive constant.
        weights = evaluator.weights(pair, {v: at[v] for v in claim.observed})[0]
        if all(isinstance(each, fmpq) for each in weights.cells.values()):
            both, neither, first, second = (
                marginal(weights, keep).cells.get(tuple(at[v] for v in keep), ZERO)
                for keep in (pair, [], x, y)
            )
            return both * neither, first * second
    both, neither, first, second = (
        _marginal(evaluator, labels, claim.observed.union(keep)) for keep in (pair, [], x, y)
    )
    return both * neither, first * second
