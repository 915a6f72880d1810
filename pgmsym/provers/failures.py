"""Find the cell at which a claim fails. On a symbolic model it must fail at every point."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice, product
from math import prod
from random import Random

from pgmsym.logic.formulas import Formula, Independence, Relation, Structure
from pgmsym.logic.graph import MixedGraph, parents_first
from pgmsym.logic.model import SparseFactor
from pgmsym.logic.steps import CellPower, FailsAt
from pgmsym.logic.terms import Term
from pgmsym.provers.attempts import passes, unless_refused
from pgmsym.provers.independence.structure import pairwise, separations_to_try
from pgmsym.provers.polynomial.binomials import binomials, clique_margins
from pgmsym.semantics.algebra import ZERO
from pgmsym.semantics.differences import cross_differences
from pgmsym.semantics.evaluate import MOST_AT_ONCE, ExactEvaluator
from pgmsym.semantics.failures import require_failure
from pgmsym.semantics.gaussian import partial_covariances
from pgmsym.semantics.intervals import IntervalEvaluator
from pgmsym.semantics.tables import all_cells, marginal

WHOLE = 4096  # A table up to this size is searched cell by cell. A larger one is sampled.
SAMPLES = 12


def failures(evaluator: IntervalEvaluator, claim: Formula) -> Iterator[FailsAt]:
    """List places at which the kernel will agree that the claim fails."""
    return (each for each in _candidates(evaluator, claim) if is_failure(evaluator, claim, each))


def is_failure(evaluator: IntervalEvaluator, claim: Formula, at: FailsAt) -> bool:
    return passes(lambda: require_failure(evaluator, claim, at))


def _candidates(evaluator: IntervalEvaluator, claim: Formula) -> Iterator[FailsAt]:
    model = evaluator.model
    match claim:
        case Independence():
            yield from map(FailsAt, _independence_cells(evaluator, claim))
        case Relation(ranging=names) if model.normals:
            values = islice(product("1023", repeat=len(names)), 64)
            cells_tried = (
                [x if i % 2 else f"-{x}" for x in each] for each in values for i in (1, 0)
            )
            yield from (
                FailsAt({v: str(int(x)) for v, x in zip(names, each, strict=True)})
                for each in cells_tried
            )
        case Relation(ranging=names) if _size(evaluator, names) > MOST_AT_ONCE:
            last = {v: len(model.states_of(v)) - 1 for v in names}
            own = [name for name in names if name in model.states]
            drawn = (last | cell for cell in _likely_cells(evaluator, own, {}))
            cells = chain([last, dict.fromkeys(last, 0)], drawn)
            yield from (FailsAt(model.labels(cell)) for cell in cells)
        case Relation(ranging=names):
            for states in all_cells(names, evaluator.domains({}), evaluator.work):
                yield FailsAt(model.labels(dict(zip(names, states, strict=True))))
        case Structure("imap", graph):
            for each in separations_to_try(graph, evaluator.work):
                yield from (FailsAt(cell, each) for cell in _independence_cells(evaluator, each))
        case Structure("factorizes", graph) if graph.lines:
            yield from _undirected(evaluator, graph)
        case Structure("factorizes", graph):
            likely = _likely_cells(evaluator, parents_first(graph), {})
            yield from (FailsAt(model.labels(cell)) for cell in likely)


def _size(evaluator: ExactEvaluator, variables: Sequence[str]) -> int:
    return prod(len(evaluator.model.states_of(v)) for v in variables)


def _independence_cells(evaluator: ExactEvaluator, claim: Independence) -> Iterator[dict[str, str]]:
    """One variable from each side is tried first, since that reads best."""
    model, left, right, given = evaluator.model, claim.left, claim.right, claim.given
    if model.normals:
        found = unless_refused(lambda: partial_covariances(evaluator, claim)) or {}
        yield from (dict.fromkeys(pair, "") for pair, x in found.items() if x)
        return
    sides: list[tuple[tuple[str, ...], tuple[str, ...]]]
    sides = [((x,), (y,)) for x, y in islice(product(left, right), 16)]
    sides += [(left, right)] if len(left) + len(right) > 2 else []
    context, names = model.cell(claim.context), given + left + right
    if _size(evaluator, names) > WHOLE:
        for cell, (xs, ys) in product(_likely_cells(evaluator, names, context), sides):
            yield model.labels({v: cell[v] for v in xs + ys + given})
        return
    table, _ = evaluator.weights(names, context)
    for xs, ys in sides:
        gaps = cross_differences(marginal(table, given + xs + ys), xs, ys, evaluator.work)
        cells = [each.cell for each in gaps]
        cells.sort(key=lambda cell: [-min(cell[v], 1) for v in xs + ys + given])
        yield from map(model.labels, cells)


def _likely_cells(
    evaluator: ExactEvaluator, names: Sequence[str], fixed: Mapping[str, int]
) -> Iterator[dict[str, int]]:
    """List cells of positive probability. An identity between distributions fails at one."""
    if _size(evaluator, names) <= WHOLE:
        cells = sorted(evaluator.weights(names, fixed)[0].cells)
        yield from (dict(zip(names, cell, strict=True)) for cell in cells)
        return
    random = Random(0)
    for _ in range(SAMPLES):
        cell = dict(fixed)
        for block in evaluator.model.ancestral([*names, *fixed]):
            tables = block.tables
            evaluator.work.spend(len(block.heads) * (1 + len(tables)), "sampling a cell")
            for head in (v for v in block.heads if v not in fixed):
                states = range(len(evaluator.model.states[head]))
                near = [f for f in tables if head in f.scope]
                allowed = [i for i in states if _allows(near, {**cell, head: i})]
                cell[head] = random.choice(allowed or states)
        yield {v: cell[v] for v in names}


def _allows(tables: list[SparseFactor[Term]], cell: Mapping[str, int]) -> bool:
    whole = (f for f in tables if all(v in cell for v in f.scope))
    return all(f.rows.get(tuple(cell[v] for v in f.scope), f.default) != ZERO for f in whole)


def _undirected(evaluator: IntervalEvaluator, graph: MixedGraph) -> Iterator[FailsAt]:
    """Try a cross-ratio that is not 1, a zero that no potential can hold, and longer binomials."""
    model, work = evaluator.model, evaluator.work
    for pair in pairwise(graph):
        (a,), (b,) = pair.left, pair.right
        for cell in islice(_independence_cells(evaluator, pair), SAMPLES):
            for x, y in product(model.states[a], model.states[b]):
                if x != cell[a] and y != cell[b]:
                    changes = ({a: cell[a]}, 1), ({a: x, b: y}, 1), ({a: x}, -1), ({b: y}, -1)
                    yield FailsAt(binomial=tuple(CellPower(cell | new, k) for new, k in changes))
    if _size(evaluator, graph.nodes) > WHOLE:
        return
    cells = evaluator.weights(graph.nodes, {})[0].cells
    used = set[object]().union(*clique_margins(cells, graph, work))
    zeros = [x for x in all_cells(graph.nodes, evaluator.domains({}), work) if x not in cells]
    for zero, margins in zip(zeros, clique_margins(zeros, graph, work), strict=True):
        if margins <= used:
            yield FailsAt(model.labels(dict(zip(graph.nodes, zero, strict=True))))
    yield from (FailsAt(binomial=each) for each in binomials(evaluator, graph))
