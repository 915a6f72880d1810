"""The covariances of a linear Gaussian model, and the partial ones that decide an independence."""

from collections.abc import Container, Mapping, Sequence
from itertools import product
from typing import cast

from pgmsym.errors import require
from pgmsym.logic.formulas import Independence
from pgmsym.logic.model import Block, BlockModel, NormalFactor
from pgmsym.logic.names import spell
from pgmsym.logic.terms import Symbol, Term
from pgmsym.semantics.algebra import ONE, ZERO, Number
from pgmsym.semantics.evaluate import ExactEvaluator
from pgmsym.work import Work

Matrix = dict[tuple[str, str], Number]


def is_definite(model: BlockModel, names: Sequence[str]) -> bool:
    """Say whether each of some variables has a noise of its own. Then so has their covariance."""
    return all(model.normals[model.block_of[name]].definite for name in names)


def any_normal(model: BlockModel, names: Sequence[str], work: Work) -> BlockModel:
    """Make a model that holds the marginal of some variables, with a symbol for each moment."""
    work.spend(len(names) ** 2, "naming the parameters")
    definite = is_definite(model, names)
    means = tuple(Symbol(f"E({spell(name)})") for name in names)
    variances = {name: Symbol(f"Var({spell(name)})") for name in names}
    matrix = tuple(
        tuple(
            variances[a] if a == b else Symbol(f"Cov({spell(min(a, b))},{spell(max(a, b))})")
            for b in names
        )
        for a in names
    )
    symbols: dict[str, tuple[str, ...]] = {x.name: () for row in (means, *matrix) for x in row}
    symbols |= {x.name: ("positive" if definite else "nonnegative",) for x in variances.values()}
    require(symbols.keys().isdisjoint(model.symbols), "a symbol has the name of a moment")
    block = Block(
        (*names,), (NormalFactor[Term]((*names,), ((),) * len(names), means, matrix, definite),)
    )
    return BlockModel(
        dict.fromkeys(names, ()), frozenset(), {**model.symbols, **symbols}, {0: block}
    )


def noise_weights(
    evaluator: ExactEvaluator, name: str, do: Container[str] = ()
) -> dict[str, Number]:
    """Find how much of each variable's own noise is in this one: a sum over directed paths.

    No path goes through a variable that an intervention sets.
    """
    model, weights = evaluator.model, dict[str, Number]({name: ONE})
    for block in reversed(model.ancestral([name])):
        normal = model.normals[model.block_of[block.heads[0]]]
        evaluator.work.spend(len(block.heads) * (1 + len(normal.inputs)), "following paths")
        for head, row in zip(block.heads, normal.coefficients, strict=True):
            is_open = head in weights and head not in do
            for parent, x in zip(normal.inputs, row, strict=True) if is_open else ():
                weights[parent] = weights.get(parent, ZERO) + weights[head] * evaluator.entry(x)
    return weights


def means(
    evaluator: ExactEvaluator, names: Sequence[str], do: Mapping[str, Number]
) -> dict[str, Number]:
    """Work out the mean of each of these variables, when some others are set."""
    model = evaluator.model

    def own(name: str) -> Number:
        number = model.block_of[name]
        intercept = model.normals[number].intercepts[model.blocks[number].heads.index(name)]
        return do[name] if name in do else evaluator.entry(intercept)

    weights = ((name, noise_weights(evaluator, name, do)) for name in names)
    return {name: sum((x * own(v) for v, x in each.items()), ZERO) for name, each in weights}


def covariances(evaluator: ExactEvaluator, names: Sequence[str], do: Container[str] = ()) -> Matrix:
    """Work out the covariance of each pair of these variables."""
    model, found = evaluator.model, Matrix()
    if _has_precision(evaluator):
        require(not do, "an undirected model has no interventions")
        return _by_precision(evaluator, names, (), [names])
    paths = ((name, noise_weights(evaluator, name, do)) for name in names)
    weights = {name: {v: x for v, x in each.items() if v not in do} for name, each in paths}
    for i, a in enumerate(names):
        for b in names[: i + 1]:
            total: Number = ZERO
            for u, x in weights[a].items():
                heads = model.blocks[number := model.block_of[u]].heads
                evaluator.work.spend(len(heads), "adding covariances")
                row = model.normals[number].covariance[heads.index(u)]
                for v, entry in zip(heads, row, strict=True):
                    total += x * evaluator.entry(entry) * weights[b][v] if v in weights[b] else ZERO
            found[a, b] = found[b, a] = total
    return found


def _has_precision(evaluator: ExactEvaluator) -> bool:
    return any(normal.is_precision for normal in evaluator.model.normals.values())


def _by_precision(
    evaluator: ExactEvaluator,
    names: Sequence[str],
    given: Container[str],
    sides: Sequence[Sequence[str]],
) -> Matrix:
    """Invert the precision of what is not given, one connected part at a time.

    A part is passed over unless it meets each of the `sides`. Every pivot is positive.
    """
    (normal,), work = evaluator.model.normals.values(), evaluator.work
    work.spend(len(normal.scope) ** 2 // 16, "reading the precision")
    rows = {
        a: {
            b: evaluator.entry(x)
            for b, x in zip(normal.scope, row, strict=True)
            if x != ZERO and b not in given
        }
        for a, row in zip(normal.scope, normal.covariance, strict=True)
        if a not in given
    }
    found, seen = dict.fromkeys(product(names, names), cast("Number", ZERO)), set[str]()
    for first in (name for name in names if name not in seen):
        part = [first]
        for name in part:
            part += [v for v in rows[name] if v not in part]
        seen.update(part)
        if any({*side}.isdisjoint(part) for side in sides):
            continue
        kept, others = [v for v in part if v in names], {v for v in part if v not in names}
        while others:  # Integrate one variable out.
            others.remove(name := min(others, key=lambda v: (len(rows[v]), v)))
            row = rows.pop(name)
            pivot = _pivot(evaluator, row.pop(name, ZERO))
            work.spend(len(row) ** 2, "conditioning")
            for a, b in product(row, row):
                rows[a].pop(name, None)
                rows[a][b] = rows[a].get(b, ZERO) - row[a] * row[b] / pivot
        matrix = {(a, b): rows[a].get(b, ZERO) for a, b in product(kept, kept)}
        for name in kept:  # Sweeping each variable leaves minus the inverse.
            pivot, rest = (
                _pivot(evaluator, matrix[name, name]),
                schur_complement(matrix, name, work),
            )
            edge = {pair: x / pivot for pair, x in matrix.items() if name in pair}
            matrix = rest | edge | {(name, name): -ONE / pivot}
        found |= {pair: -x for pair, x in matrix.items()}
    return found


def _pivot(evaluator: ExactEvaluator, x: Number) -> Number:
    require(x, "the precision is not positive definite")
    evaluator.note_nonzero([x])
    return x


def schur_complement(matrix: Matrix, name: str, work: Work) -> Matrix:
    """Condition on one variable. One with variance 0 has no covariance with any other."""
    pivot, rest = matrix[name, name], [pair for pair in matrix if name not in pair]
    work.spend(len(rest), "conditioning")
    if not pivot:
        return {pair: matrix[pair] for pair in rest}
    return {(a, b): matrix[a, b] - matrix[a, name] * matrix[name, b] / pivot for a, b in rest}


def partial_covariances(evaluator: ExactEvaluator, claim: Independence) -> Matrix:
    """Find those of X with Y given Z, at every admissible point. X ⊥ Y | Z just if all are 0.

    Variables with definite noises of their own have a definite covariance, so they go first, and
    their pivots are never 0. Any other pivot must be 0 always, or never.
    """
    model, sides = evaluator.model, (claim.left, claim.right)
    if _has_precision(evaluator):
        found = _by_precision(evaluator, claim.left + claim.right, claim.given, sides)
        return {pair: found[pair] for pair in product(*sides)}
    noisy = [v for v in claim.given if model.normals[model.block_of[v]].definite]
    matrix = covariances(evaluator, sorted(claim.variables))
    for block in model.ancestral(claim.variables) if model.symbols and not model.values else ():
        if (normal := model.normals[model.block_of[block.heads[0]]]).definite:
            evaluator.note_nonzero([evaluator.entry(x[i]) for i, x in enumerate(normal.covariance)])
    for name in dict.fromkeys([*noisy, *claim.given]):
        if pivot := matrix[name, name]:
            sure = name in noisy or 0 not in evaluator.algebra.signs(pivot)
            require(sure, f"the variance of {name!r} may be 0 at some values and not at others")
            evaluator.note_nonzero([pivot])
        matrix = schur_complement(matrix, name, evaluator.work)
    return {pair: matrix[pair] for pair in product(claim.left, claim.right)}
