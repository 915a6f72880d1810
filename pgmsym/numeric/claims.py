"""How far each draw is from satisfying a claim, relative to the size of its terms."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import combinations, product
from math import prod

import numpy as np
from flint import fmpq

from pgmsym.errors import LimitError
from pgmsym.graphs.statements import local_independencies
from pgmsym.logic.definitions import definition
from pgmsym.logic.formulas import And, Formula, Implies, Independence, Not, Or, Relation, Structure
from pgmsym.logic.graph import MixedGraph
from pgmsym.logic.names import variable_of
from pgmsym.logic.terms import (
    RELATIONS,
    Defined,
    Event,
    Extreme,
    Intervened,
    Probability,
    Sum,
    Symbol,
    Term,
    Value,
)
from pgmsym.numeric.buckets import aligned
from pgmsym.numeric.draws import require_room
from pgmsym.numeric.elimination import Eliminator
from pgmsym.numeric.expressions import Array, Scaled, as_float, evaluate, exactly
from pgmsym.numeric.normals import Normals
from pgmsym.semantics.separation import maximal_cliques, maximal_separations
from pgmsym.work import Work

TOLERANCE = 1e-9  # A relative residual above this is not rounding.
MOST_UNFOLDED = 8  # Nodes of an undirected graph whose every separation is tested.


def residuals(claim: Formula, eliminator: Eliminator) -> Array:
    """One number for each draw. Rounding alone gives about 1e-15, and NaN is 'not defined'."""
    with np.errstate(all="ignore"):
        return np.broadcast_to(_residuals(claim, eliminator), eliminator.draws.count)


def _residuals(claim: Formula, eliminator: Eliminator) -> Array:
    is_normal = bool(eliminator.model.normals)
    match claim:
        case Independence() if is_normal:
            return Normals(eliminator.draws).dependence(claim)
        case Structure("imap" | "factorizes", graph) if is_normal:
            return _all_hold(
                _pairwise(graph) if graph.lines else local_independencies(graph), eliminator
            )
        case Independence():
            return _independence(claim, eliminator)
        case Not(denied):
            return (np.nan_to_num(_residuals(denied, eliminator)) <= 1e-14).astype(np.float64)
        case And(parts) | Or(parts):  # A part that is undefined holds.
            gaps = (np.nan_to_num(_residuals(part, eliminator)) for part in parts)
            is_all = isinstance(claim, And)
            return reduce(np.maximum if is_all else np.minimum, gaps, np.full(1, 1.0 - is_all))
        case Implies(premise, conclusion):
            return _residuals(Or((Not(premise), conclusion)), eliminator)
        case Relation():
            return _relation(claim, eliminator)
        case Structure("imap" | "factorizes", graph) if not graph.lines:
            return _product_of_cpds(graph, eliminator)
        case Structure("imap", graph):
            if len(graph.nodes) > MOST_UNFOLDED:
                raise LimitError(
                    f"the numpy path unfolds undirected graphs up to {MOST_UNFOLDED} nodes"
                )
            return _all_hold(maximal_separations(graph, Work(10**8)), eliminator)
        case Structure("factorizes", graph):
            return _product_of_potentials(graph, eliminator)
    raise LimitError("numeric draws cannot test a claim of this kind")


def _all_hold(claims: Iterable[Independence], eliminator: Eliminator) -> Array:
    return reduce(np.maximum, (residuals(x, eliminator) for x in claims), np.zeros(1))


def _pairwise(graph: MixedGraph) -> Iterator[Independence]:
    """List the pairwise Markov property, which is the global one where there is a density."""
    apart = (pair for pair in combinations(graph.nodes, 2) if not graph.adjacent(*pair))
    return (Independence(a, b, set(graph.nodes) - {a, b}) for a, b in apart)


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
    cpds = np.ones(())
    for i, node in enumerate(graph.nodes):
        own = graph.parents(node) | {node}
        others = tuple(j for j, v in enumerate(graph.nodes) if v not in own)
        family = p.sum(axis=others, keepdims=True)
        cpds = cpds * np.where(family == 0, 0, family / family.sum(axis=i, keepdims=True))
    return _gap(p, cpds)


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
    if eliminator.model.normals:
        found = Normals(eliminator.draws).value(claim.written_difference)
        value, scale = (np.broadcast_to(each, eliminator.draws.count) for each in found)
    else:
        value, scale = value_of(claim.difference, claim.ranging, eliminator)
    gap, allowed = np.where(scale == 0, 0, value / scale), RELATIONS[claim.op]
    wrong = np.maximum(gap * (1 not in allowed), -gap * (-1 not in allowed))
    if 0 not in allowed:  # A draw on the very edge of a strict relation is handed to the kernel.
        wrong = np.where(np.abs(gap) <= 1e-14, 1, wrong)
    return np.asarray(np.fmax.reduce(np.maximum(wrong, 0).reshape(-1, wrong.shape[-1]), axis=0))


def value_of(expr: Term, ranging: Sequence[str], eliminator: Eliminator) -> Scaled:
    """One axis for each variable that ranges, and one for the draws."""
    states = eliminator.model.states_of
    shape = (*(len(states(v)) for v in ranging), eliminator.draws.count)
    require_room(prod(shape[:-1]) if len(shape) < 60 else 2**60, shape[-1])

    def leaf(part: Term) -> Scaled:
        match part:
            case Symbol(name):
                return exactly(eliminator.draws.symbols[name])
            case Value(name):
                labels = np.array([[as_float(fmpq(label))] for label in states(name)])
                return exactly(aligned(labels, (name,), ranging))
            case Probability(event, condition):
                top, over = _event(event + condition, ranging, eliminator)
                bottom, under = _event(condition, ranging, eliminator)
                return exactly(top / np.where(bottom > 0, bottom, np.nan) * np.exp(over - under))
            case Sum(over=bound, body=body) | Extreme(over=bound, body=body):
                outer = tuple(v for v in ranging if v not in bound)
                value, scale = value_of(body, [*bound, *outer], eliminator)
                axes, op = tuple(range(len(bound))), getattr(part, "op", "sum")
                value, scale = getattr(value, op)(axis=axes), scale.sum(axis=axes)
                return aligned(value, outer, ranging), aligned(scale, outer, ranging)
            case Intervened(body, do):
                return _intervened(body, do, ranging, eliminator)
            case _ if isinstance(part, Defined):
                return evaluate(definition(part), leaf)
        raise LimitError("numeric draws cannot test a term that only a proof may hold")

    value, scale = evaluate(expr, leaf)
    return np.broadcast_to(value, shape), np.broadcast_to(scale, shape)


def _at(name: str, state: int, ranging: Sequence[str], eliminator: Eliminator) -> Array:
    """Mark the cells at which a variable that ranges has one state."""
    chosen = np.arange(len(eliminator.model.states_of(name))) == state
    return aligned(chosen[:, None], (name,), ranging)


def _intervened(body: Term, do: Event, ranging: Sequence[str], eliminator: Eliminator) -> Scaled:
    model, found = eliminator.model, exactly(0)
    free, fixed = (
        [v for v, s in do if s is None],
        model.cell((v, s) for v, s in do if s is not None),
    )
    for states in product(*(range(len(model.states_of(v))) for v in free)):
        cell = dict(zip(free, states, strict=True))
        other = eliminator.intervened({variable_of(v): i for v, i in (fixed | cell).items()})
        there = reduce(
            np.logical_and,
            (_at(v, i, ranging, eliminator) for v, i in cell.items()),
            np.asarray(True),
        )
        value, scale = value_of(body, ranging, other)
        found = np.where(there, value, found[0]), np.where(there, scale, found[1])
    return found


def _event(event: Event, ranging: Sequence[str], eliminator: Eliminator) -> tuple[Array, Array]:
    free = {variable_of(name): name for name, label in event if label is None}
    fixed: dict[str, int] = {}
    mask = np.ones(())
    for name, label in event:
        own = free.get(variable_of(name))
        if label is not None:
            state = eliminator.model.cell({name: label})[name]
            if own:
                mask = mask * _at(own, state, ranging, eliminator)
            elif fixed.setdefault(name, state) != state:
                mask = mask * 0
        elif own and own != name:  # A variable and its copy must agree.
            each = range(len(eliminator.model.states_of(name)))
            mask = mask * sum(
                _at(own, i, ranging, eliminator) * _at(name, i, ranging, eliminator) for i in each
            )
    tensor = eliminator.probability(sorted(free), fixed)
    return aligned(tensor.array, tuple(free[v] for v in tensor.scope), ranging) * mask, tensor.log
