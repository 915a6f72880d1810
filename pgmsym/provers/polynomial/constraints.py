"""Facts as polynomial constraints: denominators cleared, and what has a known sign divided out."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from flint import fmpq, fmpq_mpoly

from pgmsym.logic.terms import Term, apply
from pgmsym.provers.polynomial.terms import (
    atom_term,
    polynomial_term,
    power,
    product,
    quotient,
    total,
)
from pgmsym.semantics.algebra import NONNEGATIVE, NONZERO, ONE, POSITIVE, ZERO_ONLY, Number, Signs
from pgmsym.semantics.evaluate import ExactEvaluator

MOST_ELIMINATED = 80  # Constraints, among which equations are solved for their variables.
PLACES = 10**6  # A constant such as log(2) is enclosed to within one over this.


@dataclass(frozen=True)
class Constraint:
    """A polynomial, the term by which the kernel sees its sign, and that sign. It is never < 0.

    The atoms of a joint's cells are read as their probabilities.
    """

    value: fmpq_mpoly
    signs: Signs  # `POSITIVE`, `NONNEGATIVE`, `ZERO_ONLY` or `NONZERO`.
    term: Term
    is_evident: bool = False  # It is not negative at sight, so only its being nonzero is news.

    @property
    def is_absurd(self) -> bool:
        """Is it a number that lacks the sign that it should have?"""
        c = self.value.leading_coefficient()
        return self.value.is_constant() and (c > 0) - (c < 0) not in self.signs


def _oriented(value: fmpq_mpoly, signs: Signs, term: Term) -> Constraint:
    if -1 in signs and 1 not in signs:
        return Constraint(-value, frozenset(-sign for sign in signs), apply("neg", term))
    return Constraint(value, signs, term)


def _key(f: fmpq_mpoly) -> str:
    return str(f / f.leading_coefficient())


@dataclass
class _Clearing:
    evaluator: ExactEvaluator
    signed: dict[str, Constraint] = field(default_factory=dict)  # Factors that are not negative.
    met: dict[str, Constraint] = field(default_factory=dict)  # Those that came up, and others.

    def factors(self, f: fmpq_mpoly) -> list[tuple[Constraint, int]]:
        """Factor a polynomial. Each factor's term has its value, and what signs it may have."""
        algebra, found = self.evaluator.algebra, []
        is_linear = f.total_degree() == 1
        for g, k in [(f / f.leading_coefficient(), 1)] if is_linear else algebra.factors(f)[1]:
            own = self.signed.get(_key(g))
            if own is None:
                g = -g if 1 not in algebra.at_sight(g) else g
                is_evident = algebra.at_sight(g) <= NONNEGATIVE
                signs = NONNEGATIVE if is_evident else NONZERO | ZERO_ONLY
                own = Constraint(g, signs, polynomial_term(g, self.evaluator), is_evident)
            is_nonzero = 0 not in algebra.signs(algebra.ratio(g))
            found.append((replace(own, signs=own.signs - {0}) if is_nonzero else own, k))
        return found

    def cleared(self, x: Number, signs: Signs, term: Term) -> Constraint:
        """Multiply and divide by what is positive, until the least polynomial is left."""
        top, bottom = self.evaluator.algebra.split(x)
        if len(signs) > 1 and 0 not in self.evaluator.algebra.signs(x):
            signs -= {0}
        above, below = list[Term](), list[Term]()
        for own, k in [] if top.is_constant() else self.factors(top):
            if own.signs == POSITIVE or (k > 1 and 0 not in own.signs):
                k -= k % 2 * (own.signs != POSITIVE)
                top, below = top / own.value**k, [*below, power(own.term, k)]
            if own.signs == POSITIVE or k > 1:
                self.met.setdefault(_key(own.value), own)
        for own, k in [] if bottom.is_constant() else self.factors(bottom):
            own = replace(own, signs=own.signs - {0})
            odd = k % 2 * (own.signs != POSITIVE)
            top, bottom = top * own.value**odd, bottom / own.value**k
            above.append(power(own.term, k + odd))
            self.met.setdefault(_key(own.value), own)
        kept = [each for each in above if getattr(each, "operands", (each,))[0] != ONE]
        under = [each for each in below if getattr(each, "operands", (each,))[0] != ONE]
        return _oriented(top / bottom, signs, quotient(product([term, *kept]), product(under)))


def constraints_of(
    evaluator: ExactEvaluator,
    facts: Iterable[tuple[Number, Signs, Term]],
    nonnegative: Iterable[tuple[Number, Term]],
    events: Iterable[tuple[Number, Term]] = (),
) -> list[Constraint]:
    """Turn facts, and terms that are never negative, into constraints.

    The `events` are never negative either, and serve only to show the signs of divisors.
    """
    clearing, algebra, found = _Clearing(evaluator), evaluator.algebra, []
    for is_kept, parts in ((True, nonnegative), (False, events)):
        for x, term in (pair for pair in parts if not isinstance(pair[0], fmpq)):
            own = clearing.cleared(x, NONNEGATIVE, term)
            if not own.value.is_constant() and not algebra.at_sight(own.value) <= NONNEGATIVE:
                clearing.signed.setdefault(_key(own.value), own)
                found += [own] * is_kept
    clearing.met.clear()
    for x, signs, term in facts:
        found.append(own := clearing.cleared(x, signs, term))
        if own.signs == POSITIVE and own.value.total_degree() > 1 and evaluator.model.normals:
            clearing.signed.setdefault(_key(own.value), own)  # A later fact may be divided by it.
    for own in clearing.met.values():
        if own.term != ONE:
            found.append(own if own.signs == POSITIVE else _square(own))
    return _distinct([*found, *_enclosures(evaluator)])


def _square(own: Constraint) -> Constraint:
    return Constraint(own.value**2, NONNEGATIVE if 0 in own.signs else POSITIVE, power(own.term, 2))


def _enclosures(evaluator: ExactEvaluator) -> Iterable[Constraint]:
    algebra = evaluator.algebra
    for i, atom in enumerate(algebra.atoms):
        if atom.ball is not None and atom.origin[0] != "ball" and abs(atom.ball) < PLACES:
            near = round(float(atom.ball) * PLACES)
            for sign in (1, -1):
                f = sign * (algebra.ring.gen(i) - fmpq(near - sign, PLACES))
                yield Constraint(f, POSITIVE, polynomial_term(f, evaluator))


def _distinct(constraints: Iterable[Constraint]) -> list[Constraint]:
    found: dict[object, Constraint] = {}
    for own in constraints:
        if own.is_absurd:
            return [own]
        if not own.value.is_constant():
            has_side = own.signs in (POSITIVE, NONNEGATIVE)
            side = has_side and own.value.leading_coefficient() > 0
            found.setdefault((_key(own.value), own.signs, side), own)
    return list(found.values())


def eliminated(constraints: Sequence[Constraint], evaluator: ExactEvaluator) -> list[Constraint]:
    """Solve each equation that gives an atom outright, and put that into the other constraints."""
    algebra, left = evaluator.algebra, list(constraints)
    while len(left) <= MOST_ELIMINATED and (solved := _solvable(left, evaluator)):
        i, equation = solved
        x, own = algebra.ring.gen(i), algebra.atoms[i].signs
        left.remove(equation)
        left += [_oriented(x, own, atom_term(i, evaluator))] * (len(own) < 3)
        images = list(algebra.ring.gens())
        images[i] = x - equation.value / equation.value.derivative(i)
        for place, each in enumerate(left):
            if each.value.degrees()[i] > 0:
                algebra.charge(each.value, images[i] ** 2)
                value = each.value.compose(*images)
                times = polynomial_term((value - each.value) / equation.value, evaluator)
                term = total([each.term, product([times, equation.term])])
                left[place] = Constraint(value, each.signs, term)
        left = _distinct(left)
    return _distinct([*left, *(x for own in left for x in _squares_in(own, evaluator))])


def _squares_in(own: Constraint, evaluator: ExactEvaluator) -> Iterable[Constraint]:
    if own.value.total_degree() > 1 and len(own.value) < 100 and own.signs != ZERO_ONLY:
        for f in (f for f, k in evaluator.algebra.factors(own.value)[1] if k > 1 and len(f) > 1):
            yield Constraint(f * f, NONNEGATIVE, power(polynomial_term(f, evaluator), 2))


def _solvable(
    left: Sequence[Constraint], evaluator: ExactEvaluator
) -> tuple[int, Constraint] | None:
    """Prefer a short equation, and an atom that was met late, which others tend to define."""
    atoms = evaluator.algebra.atoms
    for own in sorted((x for x in left if x.signs == ZERO_ONLY), key=lambda x: len(x.value)):
        linear = [i for i, k in enumerate(own.value.degrees()) if k == 1]
        for i in sorted(linear, key=lambda i: -len(str(atoms[i].origin))):
            is_free = atoms[i].origin[0] != "cell" and atoms[i].ball is None
            if is_free and own.value.derivative(i).is_constant():
                return i, own
    return None
