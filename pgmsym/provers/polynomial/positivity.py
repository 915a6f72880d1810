"""Show a sign by writing a polynomial as a sum of products of things that are not negative.

That is Handelman's form of a Positivstellensatz certificate, which a linear program finds.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import prod

from flint import fmpq, fmpq_mpoly

from pgmsym.kernel import Goal
from pgmsym.logic.formulas import Relation, mentions
from pgmsym.logic.model import FreeFactor, SparseFactor
from pgmsym.logic.terms import FactValue, Probability, Term, apply
from pgmsym.provers.linear import nonnegative_solution
from pgmsym.provers.polynomial.terms import (
    atom_term,
    entry_term,
    polynomial_term,
    power,
    product,
    quotient,
    total,
)
from pgmsym.semantics.algebra import NONNEGATIVE, NONZERO, ONE, ZERO, Number
from pgmsym.semantics.definedness import Context
from pgmsym.semantics.differences import Known, signs_asked
from pgmsym.semantics.evaluate import ExactEvaluator
from pgmsym.semantics.tables import all_cells

MOST_EVENTS = 32
MOST_PRODUCTS = 3_000
MOST_VISITED = 60_000


@dataclass(frozen=True)
class Part:
    """A polynomial that is not negative, and the expression by which the kernel sees that."""

    value: Number
    term: Term


@dataclass(frozen=True)
class NonnegativeCombination:
    evaluator: ExactEvaluator
    families: Sequence[Sequence[Part]]  # Each is tried alone.
    known: Sequence[Number]  # Not zero.
    strict: bool

    def form(self, x: Number) -> Term | None:
        """A form of x or of -x."""
        top, bottom = (self._factored(f) for f in self.evaluator.algebra.split(x))
        return None if top is None or bottom is None else quotient(top, bottom)

    def _factored(self, f: fmpq_mpoly) -> Term | None:
        content, factors = self.evaluator.algebra.factors(f)
        forms = []
        for factor, k in factors:
            # A square is never negative. It is positive if its base has one strict sign.
            form = self._either_sign(factor) if k % 2 or self.strict else None
            if form is None and k % 2 == 0:
                form = polynomial_term(factor, self.evaluator)
            if form is None:
                return self._either_sign(f) if len(factors) > 1 or k > 1 else None
            forms.append(power(form, k))
        return product([abs(content), *forms])

    def _either_sign(self, f: fmpq_mpoly) -> Term | None:
        algebra = self.evaluator.algebra
        for g in (f, -f):
            if algebra.signs(algebra.ratio(g)) <= NONNEGATIVE:
                return polynomial_term(g, self.evaluator)
        for extra in (0, 1):
            for family in self.families:
                if (found := self._combination(f, family, extra)) is not None:
                    return found
        return None

    def _combination(self, f: fmpq_mpoly, family: Sequence[Part], extra: int) -> Term | None:
        algebra = self.evaluator.algebra
        plain = _plain_parts(f, self.evaluator, squares=bool(extra))
        parts = _near(f, [*family, *plain], self.evaluator)
        polynomials = [algebra.split(part.value)[0] for part in parts]
        degrees = [[int(k) for k in g.degrees()] for g in polynomials]
        used = [any(each[i] for each in degrees) for i in range(len(f.degrees()))]
        room = [max(int(k), u) + extra * u for k, u in zip(f.degrees(), used, strict=True)]
        chosen = _products(degrees, room)
        if not chosen:
            return None
        self.evaluator.work.spend(len(chosen) * len(parts), "listing products")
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
            weights = nonnegative_solution(columns, g.to_dict(), costs, self.evaluator.work)
            if weights:
                factors = ([w, *(parts[i].term for i in chosen[j])] for j, w in weights.items())
                return total(map(product, factors))
        return None


def sign_prover(
    goal: Goal, evaluator: ExactEvaluator, known: Known
) -> Callable[[Number, Sequence[Number]], Term | None]:
    """Make a function that writes a number, or minus it, in the model's entries and the facts."""
    families: list[list[Part]] = []

    def prove(x: Number, nonzero: Sequence[Number]) -> Term | None:
        if not families:
            names = sorted({name for name, _ in mentions(goal.claim)})
            own = _cleared(entries(evaluator, names), evaluator, [])
            facts = _cleared(_facts(goal, known), evaluator, own)
            events = _cleared(_events(evaluator, names), evaluator, own)
            families.extend([own + facts, events + facts])
        strict = 0 not in signs_asked(goal.claim)
        return NonnegativeCombination(evaluator, families, nonzero, strict).form(x)

    return prove


def _cleared(parts: Iterable[Part], evaluator: ExactEvaluator, entries: list[Part]) -> list[Part]:
    """Multiply each by its denominator, where the sign of that can be shown."""
    cleared, search = [], NonnegativeCombination(evaluator, [entries], [], False)
    for part in [each for each in parts if not isinstance(each.value, fmpq)]:
        bottom = evaluator.algebra.denominator(part.value)
        if (form := ONE if isinstance(bottom, fmpq) else search.form(bottom)) is not None:
            value = evaluator.evaluation().value(form, Context({})) or ZERO
            cleared.append(Part(part.value * value, product([part.term, form])))
    return cleared


def entries(evaluator: ExactEvaluator, names: list[str]) -> Iterator[Part]:
    """Any table limits the symbols. A free one matters only if the claim depends on it."""
    model = evaluator.model
    near = {block.heads for block in model.ancestral(names)}
    for number, block in model.blocks.items():
        for index, factor in enumerate(block.factors):
            cells: Iterable[tuple[int, ...]] = ()
            if isinstance(factor, SparseFactor):
                cells = [cell for cell, x in factor.rows.items() if not isinstance(x, fmpq)]
            elif isinstance(factor, FreeFactor) and block.heads in near:
                cells = all_cells(factor.scope, evaluator.domains({}), evaluator.work)
            for cell in cells:
                term = entry_term(model, number, index, cell)
                yield Part(evaluator.at(block, factor, cell), term)


def _facts(goal: Goal, known: Known) -> Iterator[Part]:
    """An equation is not negative, whichever way round it is taken."""
    for term, (x, signs) in known.items():
        fact = goal.fact(term.fact) if isinstance(term, FactValue) else None
        if x and signs != NONZERO and isinstance(fact, Relation):
            yield from [Part(-x, apply("neg", term))] if 1 not in signs else []
            yield from [Part(x, term)] if -1 not in signs else []


def _events(evaluator: ExactEvaluator, names: list[str]) -> Iterator[Part]:
    """List the probability of each cell of the claim's variables."""
    if names and 0 < prod(len(evaluator.model.states[v]) for v in names) <= MOST_EVENTS:
        for cell in all_cells(names, evaluator.domains({}), evaluator.work):
            event = evaluator.model.labels(dict(zip(names, cell, strict=True)))
            yield Part(evaluator.probability(event), Probability(tuple(event.items())))


def _atoms(f: fmpq_mpoly) -> set[int]:
    return {i for i, k in enumerate(f.degrees()) if k > 0}


def _plain_parts(f: fmpq_mpoly, evaluator: ExactEvaluator, squares: bool) -> Iterator[Part]:
    """Atoms that have a sign, and a few squares."""
    algebra = evaluator.algebra
    generators = {i: algebra.ring.gen(i) for i in sorted(_atoms(f))}
    for i, x in generators.items():
        if algebra.atoms[i].signs <= NONNEGATIVE:
            yield Part(algebra.ratio(x), atom_term(i, evaluator))
        elif 1 not in algebra.atoms[i].signs:
            yield Part(algebra.ratio(-x), apply("neg", atom_term(i, evaluator)))
    xs = [x for i, x in generators.items() if f.degrees()[i] >= 2] if squares else []
    bases = [g for x in xs for g in (x, x - 1, 2 * x - 1, x + 1)]
    for g in bases + [g for x, y in combinations(xs, 2) for g in (x - y, x + y, x + y - 1)]:
        yield Part(algebra.ratio(g * g), power(polynomial_term(g, evaluator), 2))


def _near(f: fmpq_mpoly, parts: list[Part], evaluator: ExactEvaluator) -> list[Part]:
    """The distinct parts in the atoms of f, and in those that a linear part ties to them."""
    polynomials = [evaluator.algebra.split(part.value)[0] for part in parts]
    atoms = _atoms(f)
    for _ in range(2):
        linear = (_atoms(g) for g in polynomials if g.total_degree() == 1)
        atoms = atoms.union(*(each for each in linear if each & atoms))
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
