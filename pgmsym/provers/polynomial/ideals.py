"""Ideal membership: write a polynomial as a sum of multiples of others, with the multipliers.

Long division alone depends on how the generators are spelled. So where it leaves a remainder,
Buchberger's algorithm adds generators, each of which remembers its own multipliers.
"""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass

from flint import fmpq_mpoly

from pgmsym.work import Work

Multipliers = dict[int, fmpq_mpoly]  # By the position of a generator.
MOST_ADDED = 60  # Polynomials that Buchberger's algorithm may add.


@dataclass(frozen=True)
class _Member:
    value: fmpq_mpoly
    multipliers: Multipliers


class Ideal:
    """The ideal of some polynomials, with as much of a Gröbner basis as has been needed."""

    def __init__(self, generators: Sequence[fmpq_mpoly]) -> None:
        one = [f.context().constant(1) for f in generators]
        self._basis = [_Member(f, {i: one[i]}) for i, f in enumerate(generators)]
        self._most = len(generators) + MOST_ADDED
        self._pairs: list[tuple[int, int, int]] = []  # By the degree of their S-polynomials.
        self._paired = 0

    def divide(self, f: fmpq_mpoly, work: Work) -> Multipliers | None:
        """Find the multipliers by long division alone."""
        rest = self._reduced(_Member(-f, {}), work)
        return None if rest.value else rest.multipliers

    def solve(self, f: fmpq_mpoly, work: Work) -> Multipliers | None:
        """Find the multipliers, and extend the basis for as long as that may help."""
        rest = self._reduced(_Member(-f, {}), work)
        while rest.value and self._extend(work):
            rest = self._reduced(rest, work)
        return None if rest.value else rest.multipliers

    def _reduced(self, member: _Member, work: Work) -> _Member:
        before = None
        while member.value and member is not before:
            before = member
            for divisor in self._basis:
                degree = max(int(member.value.total_degree()), 0)
                size = len(member.value) * len(divisor.value)
                work.spend(size * degree**2 // 8 + 1, "dividing polynomials")
                if times := member.value // divisor.value:
                    member = _plus(member, -times, divisor, work)
        return member

    def _extend(self, work: Work) -> bool:
        """Add the next S-polynomial that leaves a remainder, and say whether there was one."""
        leads = [each.value.monoms()[0] for each in self._basis]
        for j in range(self._paired, len(leads)):
            work.spend(j * (1 + len(leads[j]) // 16), "looking for multipliers")
            for i in range(j):
                if any(a and b for a, b in zip(leads[i], leads[j], strict=True)):
                    heapq.heappush(self._pairs, (int(sum(map(max, leads[i], leads[j]))), j, i))
        self._paired = len(leads)
        while self._pairs and len(self._basis) < self._most:
            pair, ring = heapq.heappop(self._pairs)[1:], self._basis[0].value.context()
            common = list(map(max, *(leads[k] for k in pair)))
            member = _Member(ring.constant(0), {})
            for k, sign in zip(pair, (1, -1), strict=True):
                own = self._basis[k]
                powers = tuple(a - b for a, b in zip(common, leads[k], strict=True))
                times = ring.term(sign / own.value.leading_coefficient(), powers)
                member = _plus(member, times, own, work)
            if (member := self._reduced(member, work)).value:
                self._basis.append(member)
                return True
        return False


def _plus(a: _Member, times: fmpq_mpoly, b: _Member, work: Work) -> _Member:
    multipliers = dict(a.multipliers)
    for i, h in b.multipliers.items():
        if not h.is_one():
            bits = h.leading_coefficient().height_bits() + times.leading_coefficient().height_bits()
            work.spend(2 + len(times) * len(h) * (1 + bits // 64), "looking for multipliers")
        multipliers[i] = multipliers.get(i, 0) + times * h
    return _Member(a.value + times * b.value, multipliers)
