"""Show a sign by writing a polynomial as a sum of products of things that are not negative."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import prod

from flint import fmpq_mpoly

from pgmsym.kernel.algebra import NONNEGATIVE, Number
from pgmsym.kernel.data import Json
from pgmsym.kernel.law import Law
from pgmsym.provers.linear import nonnegative_solution
from pgmsym.provers.writing import atom_data, polynomial_data, power, product

MOST_PRODUCTS = 3_000
MOST_VISITED = 60_000


@dataclass(frozen=True)
class Part:
    """A polynomial that is not negative, and the expression by which the kernel sees that."""

    value: Number
    data: Json


@dataclass(frozen=True)
class Signer:
    law: Law
    families: Sequence[Sequence[Part]]  # Each is tried alone.
    known: Sequence[Number]  # Not zero.
    strict: bool

    def form(self, x: Number) -> Json | None:
        """A form of x or of -x."""
        top, bottom = (self._factored(f) for f in self.law.algebra.split(x))
        return top and bottom and (top if bottom == "1" else ["div", top, bottom])

    def _factored(self, f: fmpq_mpoly) -> Json | None:
        self.law.algebra.charge(f, f)
        content, factors = f.factor()
        forms = []
        for factor, k in factors:
            form = self._either_sign(factor) if k % 2 else polynomial_data(factor, self.law)
            if form is None:
                return self._either_sign(f) if len(factors) > 1 or k > 1 else None
            forms.append(power(form, k))
        return product([str(abs(content)), *forms])

    def _either_sign(self, f: fmpq_mpoly) -> Json | None:
        algebra = self.law.algebra
        for g in (f, -f):
            if algebra.signs(algebra.ratio(g)) <= NONNEGATIVE:
                return _at_sight(g, self.law)
        for extra in (0, 1):
            for family in self.families:
                if found := self._combination(f, family, extra):
                    return found
        return None

    def _combination(self, f: fmpq_mpoly, family: Sequence[Part], extra: int) -> Json | None:
        algebra = self.law.algebra
        parts = _near(f, [*family, *_plain_parts(f, self.law, squares=bool(extra))], self.law)
        polynomials = [algebra.split(part.value)[0] for part in parts]
        degrees = [[int(k) for k in g.degrees()] for g in polynomials]
        used = [any(each[i] for each in degrees) for i in range(len(f.degrees()))]
        room = [max(int(k), u) + extra * u for k, u in zip(f.degrees(), used, strict=True)]
        chosen = _products(degrees, room)
        if not chosen:
            return None
        self.law.work.spend(len(chosen) * len(parts), "listing products")
        one = algebra.ring.constant(1)
        columns = []
        for each in chosen:
            g = one
            for i in each:
                g = algebra.times(g, polynomials[i])
            columns.append(g.to_dict())
        positive = [0 not in algebra.signs(part.value, self.known) for part in parts]
        costs = [
            -1.0
            if self.strict and all(positive[i] for i in each)
            else 1.0 - self.strict + len(each) / 1e3
            for each in chosen
        ]
        for g in (f, -f):
            weights = nonnegative_solution(columns, g.to_dict(), costs, self.law.work)
            if weights:
                terms = [
                    product([str(w), *(parts[i].data for i in chosen[j])])
                    for j, w in weights.items()
                ]
                return terms[0] if len(terms) == 1 else ["add", *terms]
        return None


def _at_sight(f: fmpq_mpoly, law: Law) -> Json:
    """The kernel reads a sum term by term, so one whose terms do not show their sign is wrapped."""
    plain = all(
        c > 0 and all(k % 2 == 0 or law.algebra.atoms[i].signs <= NONNEGATIVE for i, k in powers)
        for c, powers in law.algebra.terms(f)
    )
    return polynomial_data(f, law) if plain else ["neg", polynomial_data(-f, law)]


def _atoms(f: fmpq_mpoly) -> set[int]:
    return {i for i, k in enumerate(f.degrees()) if k > 0}


def _plain_parts(f: fmpq_mpoly, law: Law, squares: bool) -> Iterator[Part]:
    """Atoms that have a sign, and a few squares."""
    algebra = law.algebra
    generators = {i: algebra.ring.gen(i) for i in sorted(_atoms(f))}
    for i, x in generators.items():
        if algebra.atoms[i].signs <= NONNEGATIVE:
            yield Part(algebra.ratio(x), atom_data(i, law))
        elif 1 not in algebra.atoms[i].signs:
            yield Part(algebra.ratio(-x), ["neg", atom_data(i, law)])
    xs = [x for i, x in generators.items() if f.degrees()[i] >= 2] if squares else []
    bases = [g for x in xs for g in (x, x - 1, 2 * x - 1, x + 1)]
    for g in bases + [g for x, y in combinations(xs, 2) for g in (x - y, x + y, x + y - 1)]:
        yield Part(algebra.ratio(g * g), ["pow", polynomial_data(g, law), "2"])


def _near(f: fmpq_mpoly, parts: list[Part], law: Law) -> list[Part]:
    """The distinct parts in the atoms of f, and in those that a linear part ties to them."""
    polynomials = [law.algebra.split(part.value)[0] for part in parts]
    atoms = _atoms(f)
    for _ in range(2):
        atoms = atoms.union(
            *(_atoms(g) for g in polynomials if g.total_degree() == 1 and _atoms(g) & atoms)
        )
    found: dict[str, Part] = {}
    for part, g in zip(parts, polynomials, strict=True):
        if _atoms(g) and _atoms(g) <= atoms:
            found.setdefault(str(g / abs(g.leading_coefficient())), part)
    return list(found.values())


def _products(degrees: list[list[int]], room: list[int]) -> list[tuple[int, ...]]:
    """Each multiset of parts that fits in the room. If those are many, the ones that fill it."""
    found: list[tuple[tuple[int, ...], int]] = []
    needs = [[(i, k) for i, k in enumerate(each) if k] for each in degrees]
    todo: list[tuple[tuple[int, ...], list[int]]] = [((), room)]
    if prod(k + 1 for k in room) > MOST_VISITED:
        return []
    while todo:
        chosen, left = todo.pop()
        found.append((chosen, sum(left)))
        if len(found) > MOST_VISITED:
            return []
        for j in range(chosen[-1] if chosen else 0, len(degrees)):
            if all(left[i] >= k for i, k in needs[j]):
                todo.append(((*chosen, j), [a - b for a, b in zip(left, degrees[j], strict=True)]))
    found.sort(key=lambda pair: pair[1])
    return sorted((chosen for chosen, _ in found[:MOST_PRODUCTS]), key=len)
