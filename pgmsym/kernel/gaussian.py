"""Linear Gaussian models: their covariances, and the rule that reads an independence from those.

In each block, heads = coefficients times inputs + intercepts + normal noise of its own. A value of
the symbols is admissible when every entry is defined, and each noise's covariance is positive
semidefinite, or positive definite if its block says so.
"""

from collections.abc import Sequence
from itertools import product

from pgmsym.kernel.algebra import ONE, POSITIVE, ZERO, Number
from pgmsym.kernel.law import Law
from pgmsym.kernel.statement import Independence
from pgmsym.kernel.work import require

Matrix = dict[tuple[str, str], Number]
Weights = dict[str, Number]

# These never read a table. The skeleton's blocks are conditional distributions like any others.
RULES = frozenset(
    {"have", "assumption", "contradiction", "suppose", "differs", "unfold", "tight", "compare"}
    | {"sum_out", "split", "covariance", "decomposition", "weak_union", "contraction"}
)


def noise_weights(law: Law, name: str) -> Weights:
    """How much of each variable's own noise is in this one: a sum over directed paths."""
    model, weights = law.model, {name: ONE}
    for block in reversed(model.ancestral([name])):
        normal = model.normals[model.block_of[block.heads[0]]]
        law.work.spend(len(block.heads) * (1 + len(normal.inputs)), "following paths")
        for head, row in zip(block.heads, normal.coefficients, strict=True):
            for parent, entry in zip(normal.inputs, row, strict=True) if head in weights else ():
                weights[parent] = weights.get(parent, ZERO) + weights[head] * law.entry(entry)
    return weights


def covariances(law: Law, names: Sequence[str]) -> Matrix:
    model, found = law.model, Matrix()
    weights = {name: noise_weights(law, name) for name in names}
    for i, a in enumerate(names):
        for b in names[: i + 1]:
            total: Number = ZERO
            for u, x in weights[a].items():
                heads = model.blocks[number := model.block_of[u]].heads
                law.work.spend(len(heads), "adding covariances")
                row = model.normals[number].covariance[heads.index(u)]
                for v, entry in zip(heads, row, strict=True):
                    total += x * law.entry(entry) * weights[b][v] if v in weights[b] else ZERO
            found[a, b] = found[b, a] = total
    return found


def given_one(matrix: Matrix, name: str, law: Law) -> Matrix:
    """The Schur complement. A variable with variance 0 has no covariance with any other."""
    pivot, rest = matrix[name, name], [pair for pair in matrix if name not in pair]
    law.work.spend(len(rest), "conditioning")
    if not pivot:
        return {pair: matrix[pair] for pair in rest}
    return {(a, b): matrix[a, b] - matrix[a, name] * matrix[name, b] / pivot for a, b in rest}


def partial_covariances(law: Law, claim: Independence) -> Matrix:
    """Those of X with Y given Z, right at every admissible value. X _|_ Y | Z just if all are 0.

    Variables with definite noises of their own have a definite covariance, so they go first, and
    their pivots are never 0. Any other pivot must be 0 always, or never.
    """
    model = law.model
    require(model.normals and not claim.context, "this needs a Gaussian model, and no context")
    noisy = {v for v in claim.given if model.normals[model.block_of[v]].definite}
    matrix = covariances(law, sorted(claim.variables))
    for block in model.ancestral(claim.variables) if model.symbols and not model.values else ():
        normal = model.normals[model.block_of[block.heads[0]]]
        own = (law.entry(row[i]) for i, row in enumerate(normal.covariance) if normal.definite)
        law.algebra.nonzero += filter(None, own)
    for name in [*sorted(noisy), *sorted(claim.given - noisy)]:
        if pivot := matrix[name, name]:
            sure = name in noisy or 0 not in law.algebra.signs(pivot)
            require(sure, f"the variance of {name!r} may be 0 at some values and not at others")
            law.algebra.nonzero.append(pivot)
        matrix = given_one(matrix, name, law)
    return {pair: matrix[pair] for pair in product(sorted(claim.left), sorted(claim.right))}


def require_semidefinite(law: Law) -> None:
    """Of a model whose symbols have values: each entry is defined, and no variance is negative."""
    for number, normal in law.model.normals.items():
        heads = law.model.blocks[number].heads
        for entry in (x for row in (*normal.coefficients, normal.intercepts) for x in row):
            law.entry(entry)
        entries = (law.entry(x) for row in normal.covariance for x in row)
        matrix = dict(zip(product(heads, heads), entries, strict=True))
        for name in heads:
            if pivot := matrix[name, name]:
                require(law.algebra.signs(pivot) == POSITIVE, "a variance may be negative")
            else:
                flat = not any(x for pair, x in matrix.items() if name in pair)
                require(flat and not normal.definite, "a covariance matrix is not admissible")
            matrix = given_one(matrix, name, law)
