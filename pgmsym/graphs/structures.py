"""List every set of elementary statements on a few variables that is closed under some rules."""

from collections.abc import Collection, Iterator
from itertools import combinations, permutations

from pgmsym.errors import InputError
from pgmsym.graphs.semigraphoids import Triple, members, subsets, triple

MOST_VARIABLES = 4  # On five there are far too many to list.
# If the premises hold, so does all of at least one of the conclusions.
Clause = tuple[list[Triple], list[list[Triple]]]


def every_elementary(count: int) -> list[Triple]:
    """List the elementary statements ``a _|_ b | Z``, in which a and b are single variables.

    Parameters
    ----------
    count : int
        The number of variables.

    Returns
    -------
    list of (int, int, int)
        Triples ``(a, b, Z)`` of bit masks, in which bit i stands for the variable i.

    Examples
    --------
    >>> every_elementary(3)
    [(1, 2, 0), (1, 2, 4), (1, 4, 0), (1, 4, 2), (2, 4, 0), (2, 4, 1)]
    """
    everything = 2**count - 1
    pairs = combinations(members(everything), 2)
    return [(a, b, z) for a, b in pairs for z in subsets(everything ^ a ^ b)]


def _clauses(count: int, rules: Collection[str]) -> Iterator[Clause]:
    everything = 2**count - 1
    for a, b, c in permutations(members(everything), 3):
        for z in subsets(everything ^ a ^ b ^ c):
            ab, ab_c = triple(a, b, z), triple(a, b, z | c)
            ac, ac_b = triple(a, c, z), triple(a, c, z | b)
            yield [ab, ac_b], [[ac, ab_c]]
            if "intersection" in rules:
                yield [ab_c, ac_b], [[ab, ac]]
            if "composition" in rules:
                yield [ab, ac], [[ab_c, ac_b]]
            if "weak transitivity" in rules:
                yield [ab, ab_c], [[ac], [triple(b, c, z)]]


def semigraphoids(count: int, rules: Collection[str] = ()) -> list[int]:
    """List every semigraphoid on a few variables, by its elementary statements.

    Parameters
    ----------
    count : int
        The number of variables, from 2 to 4.
    rules : collection of str, optional
        More rules that each must obey, among ``"intersection"``, ``"composition"`` and ``"weak
        transitivity"``.

    Returns
    -------
    list of int
        Bit masks, in which bit i stands for the statement ``every_elementary(count)[i]``.

    Examples
    --------
    >>> len(semigraphoids(3)), len(semigraphoids(3, ["intersection"]))
    (22, 18)
    """
    import numpy as np

    if not 2 <= count <= MOST_VARIABLES:
        raise InputError(
            f"Semigraphoids can be listed on 2 to {MOST_VARIABLES} variables, not {count}."
        )
    bit = {statement: 1 << i for i, statement in enumerate(every_elementary(count))}
    listed = ((given, *then) for given, then in _clauses(count, rules))
    clauses = [[sum(map(bit.__getitem__, each)) for each in clause] for clause in listed]
    found = np.zeros(1, dtype=np.int64)
    for i in range(len(bit)):  # Decide one statement more, and apply each clause that it completes.
        found = np.concatenate([found, found | 1 << i])
        for premises, *conclusions in (each for each in clauses if max(each).bit_length() == i + 1):
            follows = np.logical_or.reduce([found & mask == mask for mask in conclusions])
            found = found[(found & premises != premises) | follows]
    return sorted(found.tolist())
