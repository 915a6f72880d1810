"""Independences that one CPD has in some contexts. Arrays find them, and `check` confirms each."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from math import comb, prod

import numpy

from pgmsym.models import CPD, ConditionalBayesianNetwork
from pgmsym.models.networks.assembly import graph_of
from pgmsym.notation import Independence

MOST_WORK = 50_000_000  # Rows times contexts, for one CPD.
MOST_ROWS = 100_000


def can_search(cpd: CPD, most: int) -> bool:
    rows, count = prod(len(cpd.states[v]) for v in cpd.parents), len(cpd.parents)
    subsets = sum(comb(count, size) for size in range(min(most, count) + 1))
    return count < 32 and rows <= MOST_ROWS and rows * count * subsets <= MOST_WORK


def ignored_parents(cpd: CPD, most: int) -> Iterator[Independence]:
    """For each least context of up to `most` parents, the parents that then change no row."""
    parents, states, kinds = cpd.parents, cpd.states, dict[object, int]()
    numbers = [kinds.setdefault(tuple(row), len(kinds)) for row in cpd.rows.values()]
    table = numpy.array(numbers).reshape([len(states[v]) for v in parents])
    found: dict[tuple[tuple[str, str], ...], list[str]] = defaultdict(list)
    for axis, parent in enumerate(parents):
        flat = (table == table.take([0], axis)).all(axis, keepdims=True)
        others = [i for i in range(len(parents)) if i != axis]
        holds: dict[tuple[int, ...], numpy.ndarray] = {}
        for size in range(min(most, len(others)) + 1):
            for fixed in combinations(others, size):
                rest = tuple(i for i in others if i not in fixed)
                least = holds[fixed] = numpy.asarray(flat.all(rest, keepdims=True))
                for smaller in combinations(fixed, size - 1) if size else ():
                    least = least & ~holds[smaller]
                for cell in numpy.argwhere(least):
                    pairs = ((parents[i], str(states[parents[i]][cell[i]])) for i in fixed)
                    found[tuple(pairs)].append(parent)
    for context, ignored in sorted(found.items(), key=lambda pair: len(pair[0])):
        given = [v for v in parents if v not in ignored and v not in dict(context)]
        yield Independence(cpd.child, ignored, given, context)


def family_of(cpd: CPD) -> ConditionalBayesianNetwork:
    """The CPD alone. What is proved of it holds however its parents are distributed."""
    return ConditionalBayesianNetwork(graph_of([cpd]), cpd.parents, cpd.states, [cpd])
