"""The covariances of a linear Gaussian model, and the partial ones that decide an independence."""

from collections.abc import Container, Mapping, Sequence
from itertools import product

from pgmsym.errors import require
from pgmsym.logic.formulas import Independence
from pgmsym.semantics.algebra import ONE, ZERO, Number
from pgmsym.semantics.evaluate import ExactEvaluator
from pgmsym.work import Work

Matrix = dict[tuple[str, str], Number]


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
    model = evaluator.model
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
