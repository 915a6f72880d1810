"""The sign of a Positivstellensatz certificate, from the signs of its parts."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import prod

from flint import fmpq

from pgmsym.errors import CertificateError, require
from pgmsym.logic.names import variable_of
from pgmsym.logic.terms import (
    Apply,
    EventProbability,
    FactorEntry,
    FactValue,
    MutualInformation,
    Probability,
    Symbol,
    Term,
    named_by,
    subterms,
    symbols_in,
)
from pgmsym.logic.wellformed import IN_CLAIMS, require_term
from pgmsym.semantics.algebra import (
    ANY,
    NONNEGATIVE,
    NONZERO,
    ONE,
    POSITIVE,
    ZERO,
    ZERO_ONLY,
    Number,
    Signs,
)
from pgmsym.semantics.definedness import Context
from pgmsym.semantics.differences import Known
from pgmsym.semantics.evaluate import ExactEvaluator
from pgmsym.semantics.functions import power
from pgmsym.semantics.joints import JointEvaluator


def signs_by_identity(
    x: Number, term: Term, exact: ExactEvaluator, known: Known, nonzero: Sequence[Number]
) -> Signs:
    """Find the signs of x from a term that is x, up to a rational factor.

    They hold wherever x has a value and no number of `nonzero` vanishes.
    """
    symbols = {*exact.model.symbols, *(each.name for each in known if isinstance(each, Symbol))}
    is_joint = isinstance(exact, JointEvaluator)  # There any symbol is just a real number.
    require_term(
        term, symbols_in(term) if is_joint else symbols, (FactorEntry, FactValue, *IN_CLAIMS)
    )
    named = {variable_of(name) for part in subterms(term) for name, _ in named_by(part)}
    require(is_joint or named <= exact.model.visible, "the identity names no such variable")
    cited = dict.fromkeys(part for part in subterms(term) if isinstance(part, FactValue))
    require(cited.keys() <= known.keys(), "the identity names a value that no fact in use has")
    algebra, values = exact.algebra, [x, *(known[each][0] for each in cited)]
    reader = _Reader(exact, known, [*nonzero, *map(algebra.denominator, values)])
    total = reader.value(term)
    a, b = (algebra.split(each)[0].leading_coefficient() for each in (x, total))
    ratio = a / b if a and b else ONE
    require(not x - total * ratio, "the identity is not the difference of the two sides")
    return frozenset(sign if ratio > 0 else -sign for sign in reader.signs(term))


@dataclass
class _Reader:
    exact: ExactEvaluator
    known: Known
    nonzero: list[Number]
    _values: dict[int, Number] = field(default_factory=dict)  # By the identity of each part.

    def value(self, term: Term) -> Number:
        """Multiply out. Each divisor must be shown to be nonzero."""
        if id(term) not in self._values:
            self.exact.work.spend(1, "checking an identity")
            self._values[id(term)] = self._value(term)
        return self._values[id(term)]

    def _value(self, term: Term) -> Number:
        match term:
            case FactValue() | Symbol() if term in self.known:
                return self.known[term][0]
            case Apply("add", parts):
                return sum(map(self.value, parts), ZERO)
            case Apply("mul", parts):
                return prod(map(self.value, parts), start=ONE)
            case Apply("neg", (part,)):
                return -self.value(part)
            case Apply("div", (top, bottom)):
                x, y = self.value(top), self.value(bottom)
                require(y and 0 not in self.signs(bottom), "a divisor of the identity may be 0")
                return x / y
            case Apply("pow", (base, fmpq(q=1) as k)) if k > 0:
                return power(self.exact.algebra, self.value(base), int(k.p))
        # Any other part is only a quotient of polynomials in atoms, which are some real numbers.
        evaluation, algebra = self.exact.evaluation(strict=True), self.exact.algebra
        found = evaluation.value(term, Context({}))
        if found is None:
            raise CertificateError("a part of the identity is undefined")
        if isinstance(term, Probability | MutualInformation | EventProbability):
            defined = evaluation.is_defined(self.nonzero)
        else:
            under = algebra.denominator(found)
            defined = isinstance(term, FactorEntry) or 0 not in algebra.signs(under, self.nonzero)
        require(defined, "a part of the identity may be undefined where the claim is defined")
        return found

    def signs(self, term: Term, sharp: bool = True) -> Signs:
        """Find the signs that a part may have: by its shape, and else by looking at its value.

        Only if they are to be `sharp` is the value of a part that has one side asked if it is 0.
        """
        found = self._by_shape(term, sharp)
        if found >= NONZERO or (sharp and len(found) > 1):
            found &= self.exact.algebra.signs(self.value(term), self.nonzero)
        return found

    def _by_shape(self, term: Term, sharp: bool) -> Signs:
        match term:
            case FactValue() | Symbol() if term in self.known:
                return self.known[term][1]
            case FactorEntry() | MutualInformation() | EventProbability():
                return NONNEGATIVE
            case Probability(event, condition):
                # An event that gives a variable two labels is null in every distribution.
                is_possible = len(set(event + condition)) == len(dict(event + condition))
                return POSITIVE if self.exact.positive and is_possible else NONNEGATIVE
            case Apply("add", parts):
                each = ((part, self.signs(part, sharp=False)) for part in parts)
                others = [(part, signs) for part, signs in each if signs != ZERO_ONLY]
                if len(others) == 1:
                    return self.signs(others[0][0]) if sharp else others[0][1]
                found = ZERO_ONLY.union(*(signs for _, signs in others))
                is_strict = (
                    found != ANY and sharp and any(0 not in self.signs(x) for x, _ in others)
                )
                return found - {0} if is_strict else found
            case Apply("mul" | "div", parts):
                found = POSITIVE
                for part in sorted(
                    parts, key=_has_no_fact
                ):  # After a zero, the rest do not matter.
                    signs = ANY if found == ZERO_ONLY else self.signs(part, sharp)
                    found = frozenset(a * b for a in found for b in signs)
                return found
            case Apply("neg", (part,)):
                return frozenset(-sign for sign in self.signs(part, sharp))
            case Apply("pow", (base, fmpq(q=1) as k)) if k > 0:
                is_even = k.p % 2 == 0
                signs = ANY if is_even and not sharp else self.signs(base, sharp)
                return frozenset(sign ** (1 + is_even) for sign in signs)
        return ANY


def _has_no_fact(term: Term) -> bool:
    return not any(isinstance(part, FactValue) for part in subterms(term))
