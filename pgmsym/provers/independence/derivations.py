"""Derivations by the named rules, on statements whose sets are the bits of integers."""

import heapq
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache

from pgmsym.graphs.semigraphoids import Reason, Triple, members, subsets, triple
from pgmsym.work import Work

Line = tuple[str, tuple[Triple, ...]]  # A rule and its premises. What is given has no premises.
Lines = dict[Triple, Line]  # Each after its premises.
GIVEN: Line = ("given", ())
SEMIGRAPHOID = frozenset({"decomposition", "weak_union", "contraction"})
GRAPHOID = SEMIGRAPHOID | {"intersection"}


def shortest(
    costs: Mapping[Triple, int], wanted: Triple, count: int, rules: Collection[str], work: Work
) -> Lines:
    """Settle statements in the order of the size of their derivations, up to the one wanted."""
    heap = sorted((cost, each, GIVEN) for each, cost in costs.items())
    settled: dict[Triple, int] = {}
    lines: Lines = {}
    while heap and wanted not in settled:
        cost, this, line = heapq.heappop(heap)
        if this not in settled:
            settled[this], lines[this] = cost, line
            work.spend(2**count, "deriving by the rules")
            following = _following(this, 2**count - 1, "intersection" in rules)
            for new, (rule, premises) in following if this != wanted else ():
                if rule in rules and new not in settled and settled.keys() >= {*premises}:
                    cost = 1 + sum(map(settled.__getitem__, premises))
                    heapq.heappush(heap, (cost, new, (rule, premises)))
    return lines


@lru_cache(maxsize=256)
def _following(this: Triple, everything: int, positive: bool) -> list[tuple[Triple, Line]]:
    found: list[tuple[Triple, Line]] = []
    for x, y, z in (this, (this[1], this[0], this[2])):
        for w in (w for w in subsets(y) if w and w != y):
            found.append((triple(x, y ^ w, z), ("decomposition", (this,))))
            found.append((triple(x, y ^ w, z | w), ("weak_union", (this,))))
        for w in filter(None, subsets(everything ^ x ^ y ^ z)):
            found.append((triple(x, y | w, z), ("contraction", (this, triple(x, w, z | y)))))
        for w in filter(None, subsets(z)):
            joined = triple(x, y | w, z ^ w)
            found.append((joined, ("contraction", (triple(x, w, z ^ w), this))))
            if positive:
                found.append((joined, ("intersection", (this, triple(x, w, z ^ w | y)))))
    return found


def dominates(big: Triple, small: Triple) -> bool:
    """Do decomposition and weak union lead from one to the other?"""
    (a, b, c), (x, y, z) = big, small
    sides = not (x & ~a or y & ~b) or not (x & ~b or y & ~a)
    return sides and not c & ~z and not z & ~(a | b | c)


def weakened(big: Triple, small: Triple, lines: Lines) -> None:
    """Add the lines from a statement down to one that it dominates."""
    (a, b, c), (x, y, z) = big, small
    a, b = (b, a) if x & ~a else (a, b)
    kept_a, kept_b = a & (x | z), b & (y | z)
    steps = [
        ("decomposition", triple(kept_a, b, c)),
        ("decomposition", triple(kept_a, kept_b, c)),
        ("weak_union", triple(x, kept_b, c | kept_a & z)),
        ("weak_union", small),
    ]
    for rule, new in steps:
        lines.setdefault(new, (rule, (big,)))
        big = new


def from_closure(
    given: Iterable[Triple], reasons: Mapping[Triple, Reason], wanted: Triple, work: Work
) -> Lines:
    """A longer derivation, for many variables: follow the reasons of the elementary statements."""
    lines: Lines = dict.fromkeys(given, GIVEN)
    strong = list(lines)  # Those that are not just a weakening of another.

    def source(statement: Triple) -> Triple | None:
        work.spend(1 + len(strong) // 8, "deriving by the rules")
        stronger = (each for each in strong if dominates(each, statement))
        return statement if statement in lines else next(stronger, None)

    def join(rule: str, first: Triple, second: Triple, result: Triple) -> Triple:
        derive(first)
        derive(second)
        lines.setdefault(result, (rule, (first, second)))
        strong.append(result)
        return result

    def derive(statement: Triple) -> None:
        x, y, z = statement
        if found := source(statement):
            return None if found == statement else weakened(found, statement, lines)
        if reason := reasons.get(statement):
            rule, first, second = reason
            a = (first[0] | first[1]) & (second[0] | second[1])
            others = (first[0] | first[1] | second[0] | second[1]) ^ a
            joined = join(rule, first, second, triple(a, others, first[2] & ~others))
            return weakened(joined, statement, lines)
        splits = [
            (triple(a, part, z), triple(a, b ^ part, z | part))
            for a, b in ((x, y), (y, x))
            for v in members(b)
            for part in (b ^ v, v)
            if b != v
        ]
        first, second = max(
            splits, key=lambda pair: sum((t[0] | t[1]).bit_count() for t in pair if source(t))
        )
        join("contraction", first, second, statement)
        return None

    derive(wanted)
    return lines


def needed(lines: Lines, wanted: Iterable[Triple]) -> Lines:
    used = set(wanted)
    for statement, (_, premises) in reversed(lines.items()):
        used.update(premises if statement in used else ())
    return {statement: line for statement, line in lines.items() if statement in used}
