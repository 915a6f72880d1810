"""How far each draw is from satisfying a claim, relative to the size of its terms."""

from collections.abc import Sequence
from functools import reduce
from math import prod

import numpy as np
from flint import fmpq

from pgmsym.errors import LimitError
from pgmsym.logic.formulas import Formula, Independence, Not, Relation, Structure
from pgmsym.logic.graph import MixedGraph
from pgmsym.logic.terms import RELATIONS, Event, Probability, Sum, Symbol, Term, Value
from pgmsym.numeric.buckets import aligned
from pgmsym.numeric.draws import require_room
from pgmsym.numeric.elimination import Eliminator
from pgmsym.numeric.expressions import Array, Scaled, as_float, evaluate, exactly
from pgmsym.semantics.separation import maximal_cliques, maximal_separations
from pgmsym.work import Work

TOLERANCE = 1e-9  # A relative residual above this is not rounding.
MOST_UNFOLDED = 8  # Nodes of an undirected graph whose every separation is tested.


def residuals(claim: Formula, eliminator: Eliminator) -> Array:
    """One number for each draw. Rounding alone gives about 1e-15, and NaN is 'not defined'."""
    with np.errstate(all="ignore"):
        return np.broadcast_to(_residuals(claim, eliminator), eliminator.draws.count)


def _residuals(claim: Formula, eliminator: Eliminator) -> Array:
    match claim:
        case Independence():
            return _independence(claim, eliminator)
        case Not(Independence() as denied):
            return (_independence(denied, eliminator) <= 1e-14).astype(np.float64)
        case Relation():
            return _relation(claim, eliminator)
        case Structure("imap" | "factorizes", graph) if not graph.lines:
            return _product_of_cpds(graph, eliminator)
        case Structure("imap", graph):
            if len(graph.nodes) > MOST_UNFOLDED:
                raise LimitError(
                    f"the numpy path unfolds undirected graphs up to {MOST_UNFOLDED} nodes"
                )
            each = maximal_separations(graph, Work(10**8))
            return reduce(np.maximum, (residuals(x, eliminator) for x in each), np.zeros(1))
        case Structure("factorizes", graph):
            return _product_of_potentials(graph, eliminator)
    raise LimitError("numeric draws cannot test a claim of this kind")


def _gap(a: Array, b: Array) -> Array:
    gap = np.where(a + b == 0, 0, np.abs(a - b) / (a + b))
    return np.asarray(gap.reshape(-1, gap.shape[-1]).max(axis=0))


def _independence(claim: Independence, eliminator: Eliminator) -> Array:
    left, right = sorted(claim.left), sorted(claim.right)
    context = eliminator.model.cell(claim.context)
    p = eliminator.probability([*left, *right, *sorted(claim.given)], context).array
    xz = p.sum(axis=tuple(range(len(left), len(left) + len(right))), keepdims=True)
    yz = p.sum(axis=tuple(range(len(left))), keepdims=True)
    return _gap(p * xz.sum(axis=tuple(range(len(left))), keepdims=True), xz * yz)


def _product_of_cpds(graph: MixedGraph, eliminator: Eliminator) -> Array:
    """A distribution factorizes over a DAG just when the DAG is an I-map for it."""
    p = eliminator.probability(graph.nodes, {}).array
    p = p / p.sum(axis=tuple(range(len(graph.nodes))))
    product = np.ones(())
    for i, node in enumerate(graph.nodes):
        own = graph.parents(node) | {node}
        others = tuple(j for j, v in enumerate(graph.nodes) if v not in own)
        family = p.sum(axis=others, keepdims=True)
        product = product * np.where(family == 0, 0, family / family.sum(axis=i, keepdims=True))
    return _gap(p, product)


def _product_of_potentials(graph: MixedGraph, eliminator: Eliminator) -> Array:
    """On the support, log p must be a sum over cliques. Each zero needs a clique to hold it."""
    p = eliminator.probability(graph.nodes, {}).array
    flat = p.reshape(-1, p.shape[-1])
    if len(flat) > 2**12:
        raise LimitError("the numpy path tests an undirected factorization up to 4,096 cells")
    support, cells = (flat > 0).any(axis=1), np.indices(p.shape[:-1]).reshape(p.ndim - 1, -1)
    columns, explained = [], support.copy()
    for clique in maximal_cliques(graph, Work(10**7)):
        axes = [graph.nodes.index(v) for v in clique]
        _, margin = np.unique(cells[axes], axis=1, return_inverse=True)
        columns.append(np.eye(margin.max() + 1)[margin.ravel()][support])
        explained |= ~np.isin(margin.ravel(), margin.ravel()[support])
    design, logs = np.hstack(columns), np.log(flat[support])
    usable = np.isfinite(logs).all(axis=0)
    logs = np.where(usable, logs, 0)
    gap = np.abs(design @ np.linalg.lstsq(design, logs, rcond=None)[0] - logs).max(axis=0)
    return np.where(usable, gap / (1 + np.abs(logs).max(axis=0)) if explained.all() else 1, np.nan)


def _relation(claim: Relation, eliminator: Eliminator) -> Array:
    value, scale = value_of(claim.difference, claim.ranging, eliminator)
    gap, allowed = np.where(scale == 0, 0, value / scale), RELATIONS[claim.op]
    wrong = np.maximum(gap * (1 not in allowed), -gap * (-1 not in allowed))
    if 0 not in allowed:  # A draw on the very edge of a strict relation is handed to the kernel.
        wrong = np.where(np.abs(gap) <= 1e-14, 1, wrong)
    return np.asarray(np.fmax.reduce(np.maximum(wrong, 0).reshape(-1, wrong.shape[-1]), axis=0))


def value_of(expr: Term, ranging: Sequence[str], eliminator: Eliminator) -> Scaled:
    """One axis for each variable that ranges, and one for the draws."""
    states = eliminator.model.states
    shape = (*(len(states[v]) for v in ranging), eliminator.draws.count)
    require_room(prod(shape[:-1]) if len(shape) < 60 else 2**60, shape[-1])

    def leaf(part: Term) -> Scaled:
        match part:
            case Symbol(name):
                return exactly(eliminator.draws.symbols[name])
            case Value(name):
                labels = np.array([[as_float(fmpq(label))] for label in states[name]])
                return exactly(aligned(labels, (name,), ranging))
            case Probability(event, condition):
                top, over = _event(event + condition, ranging, eliminator)
                bottom, under = _event(condition, ranging, eliminator)
                return exactly(top / np.where(bottom > 0, bottom, np.nan) * np.exp(over - under))
            case Sum(summed, body):
                outer = tuple(v for v in ranging if v not in summed)
                inner = value_of(body, [*summed, *outer], eliminator)
                sums = (x.sum(axis=tuple(range(len(summed)))) for x in inner)
                value, scale = (aligned(x, outer, ranging) for x in sums)
                return value, scale
        raise LimitError("numeric draws cannot test a term that only a proof may hold")

    value, scale = evaluate(expr, leaf)
    return np.broadcast_to(value, shape), np.broadcast_to(scale, shape)


def _event(event: Event, ranging: Sequence[str], eliminator: Eliminator) -> tuple[Array, Array]:
    free = sorted({name for name, label in event if label is None})
    fixed: dict[str, int] = {}
    mask = np.ones(())
    for name, label in event:
        if label is not None:
            state = eliminator.model.cell({name: label})[name]
            if name in free:
                chosen = np.arange(len(eliminator.model.states[name])) == state
                mask = mask * aligned(chosen[:, None], (name,), ranging)
            elif fixed.setdefault(name, state) != state:
                mask = mask * 0
    tensor = eliminator.probability(free, fixed)
    return aligned(tensor.array, tensor.scope, ranging) * mask, tensor.log
