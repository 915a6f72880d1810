"""The stored distributions on four variables, and ways to lay them on a statement's variables.

Their independences are read off their entropies in floating point. That only picks candidates.
"""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from itertools import permutations, product
from math import log
from typing import Any

import numpy as np

from pgmsym.graphs.semigraphoids import Triple

Weights = dict[tuple[int, ...], int]
ROLES = 4
CONSTANT = ROLES  # The role of a variable that takes no part.
MOST_LAYOUTS = 80_000


@cache
def stored_distributions(positive: bool) -> list[Weights]:
    """Those with the fewest cells come first."""
    file = files("pgmsym.provers.counterexamples") / "known.json"
    data = json.loads(file.read_text(encoding="utf-8"))
    listed = data["positive"] if positive else data["any"] + data["positive"]
    joints = ({tuple(map(int, cell)): w for cell, w in each.items()} for each in listed)
    return sorted(joints, key=len)


@cache
def _entropies(positive: bool) -> Any:
    def entropy(weights: Weights, subset: int) -> float:
        margin: Counter[tuple[int, ...]] = Counter()
        for cell, weight in weights.items():
            margin[tuple(s for i, s in enumerate(cell) if subset >> i & 1)] += weight
        return -sum(w / margin.total() * log(w / margin.total()) for w in margin.values())

    joints = stored_distributions(positive)
    return np.array([[entropy(each, subset) for subset in range(2**ROLES)] for each in joints])


@cache
def _layouts(count: int, positive: bool) -> Any:
    """The role of each variable. Two may share a role as copies, unless zeros are ruled out."""
    if count <= ROLES:
        return np.array(list(permutations(range(ROLES), count)))
    if positive:
        chosen = permutations(range(count), ROLES)
        roles = [[x.index(v) if v in x else CONSTANT for v in range(count)] for x in chosen]
        return np.array(roles)
    if (ROLES + 1) ** count <= MOST_LAYOUTS:
        found = np.array(list(product(range(ROLES + 1), repeat=count)))
    else:
        drawn = np.random.default_rng(0).integers(0, 2 * ROLES, size=(MOST_LAYOUTS // 2, count))
        found = np.vstack([_layouts(count, True), np.minimum(drawn, CONSTANT)])
    return found[np.argsort((found != CONSTANT).sum(axis=1), kind="stable")]


def candidates(
    count: int, positive: bool, holding: Sequence[Triple], failing: Sequence[Sequence[Triple]]
) -> Iterator[Weights]:
    """Distributions in which these statements hold, and one of each of those groups fails."""
    layouts = _layouts(count, positive)
    bits = (1 << layouts) % 2**ROLES
    roles: dict[int, Any] = {}
    for statement in (*holding, *(each for group in failing for each in group)):
        for mask in set(statement) - roles.keys():
            inside = [i for i in range(count) if mask >> i & 1]
            roles[mask] = np.bitwise_or.reduce(bits[:, inside], axis=1)
    for weights, h in zip(stored_distributions(positive), _entropies(positive), strict=True):
        alive = np.arange(len(layouts))
        for group, wanted in [(x, True) for x in failing] + [([x], False) for x in holding]:
            fails = np.zeros(len(alive), dtype=bool)
            for x, y, z in ([roles[mask][alive] for mask in each] for each in group):
                fails |= h[x | z] + h[y | z] - h[x | y | z] - h[z] > 1e-12
            if not len(alive := alive[fails == wanted]):
                break
        yield from (_laid(weights, layouts[i].tolist(), positive) for i in alive[:4])


def _laid(weights: Weights, layout: list[int], positive: bool) -> Weights:
    """A variable with no part is constant, or an independent coin if all must be positive."""
    found: Counter[tuple[int, ...]] = Counter()
    idle = (0, 1) if positive else (0,)
    for cell, weight in weights.items():
        varies = [role != CONSTANT and len({c[role] for c in weights}) > 1 for role in layout]
        choices = ((cell[r],) if v else idle for r, v in zip(layout, varies, strict=True))
        for new in product(*choices):
            found[new] += weight
    return dict(found)
