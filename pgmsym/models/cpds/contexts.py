"""A CPD as a list of contexts, each with its row. Tables, trees and rules all read this way."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import combinations

import sympy

from pgmsym.models.core.entries import Entry
from pgmsym.models.core.rows import Distribution
from pgmsym.models.core.states import State

Branch = tuple[tuple[str, State], ...]  # Some variables, each with a state.
Contexts = Sequence[tuple[Branch, Distribution]]


def agrees(branch: Iterable[tuple[str, State]], context: Mapping[str, State]) -> bool:
    return all(context.get(name, state) == state for name, state in branch)


def renamed(branch: Branch, names: Mapping[str, str]) -> Branch:
    return tuple((names[v], state) for v, state in branch)


@lru_cache(maxsize=4096)
def equal(a: Entry, b: Entry) -> bool:
    """Identically, as ratios of polynomials."""
    return bool(a == b or (not (a - b).is_Rational and sympy.cancel(a - b) == 0))


def same(a: Distribution, b: Distribution) -> bool:
    return all(map(equal, a, b))


def reads(contexts: Contexts, parent: str, context: Mapping[str, State]) -> bool:
    """Are there two different rows whose contexts disagree about this parent alone?"""
    # Contexts on the same variables are matched by a key, so a table takes one pass.
    shapes: dict[frozenset[str], dict[Branch, Distribution]] = defaultdict(dict)
    for branch, row in contexts:
        rest = tuple(sorted((pair for pair in branch if pair[0] != parent), key=lambda p: p[0]))
        wanted = len(rest) < len(branch) and agrees(branch, context)
        if wanted and not same(shapes[frozenset(dict(rest))].setdefault(rest, row), row):
            return True
    return any(
        agrees(a, dict(b)) and not same(first[a], second[b])
        for first, second in combinations(shapes.values(), 2)
        for a in first
        for b in second
    )


def commonest(branches: Iterable[Branch], among: Sequence[str]) -> str | None:
    """The variable that most of the branches test, if they test any of these."""
    counts = Counter(name for branch in branches for name, _ in branch)
    return max((v for v in among if counts[v]), key=counts.__getitem__, default=None)
