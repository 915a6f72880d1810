"""The moments of polynomials in normal variables, by Isserlis's theorem."""

from collections.abc import Mapping
from dataclasses import replace
from math import prod

from flint import fmpq

from pgmsym.errors import CertificateError, require
from pgmsym.logic.definitions import definition
from pgmsym.logic.names import variable_of
from pgmsym.logic.terms import (
    Apply,
    Event,
    Intervened,
    Moment,
    Term,
    Value,
    as_pairs,
    free_variables,
    subterms,
)
from pgmsym.semantics.algebra import ANY, ONE, ZERO, Atom, Number
from pgmsym.semantics.definedness import Context, Evaluation
from pgmsym.semantics.evaluate import ExactEvaluator
from pgmsym.semantics.functions import power
from pgmsym.semantics.gaussian import Matrix, covariances, is_definite, means, schur_complement


class NormalMoments(ExactEvaluator):
    """A variable's value is an atom, which an expectation then integrates out."""

    def __init__(self, exact: ExactEvaluator, do: Mapping[str, Number] | None = None) -> None:
        super().__init__(exact.model, exact.work, exact.positive, exact.entries)
        self.do = do or {}

    def _value(self, name: str, label: str | None) -> Number:
        if label is not None:
            return fmpq(label)
        return self.algebra.atom(("value", name), Atom(("value", name), ANY, None))

    def leaf(self, term: Term, context: Context, evaluation: Evaluation) -> Number | None:
        match term:
            case Value(name, None):
                return self._value(name, None)
            case Intervened(body, do):
                require(all(s is not None for _, s in do) or not self.do, "do is nested")
                values = {variable_of(name): self._value(name, label) for name, label in do}
                other = NormalMoments(self, {**self.do, **values})
                value = (inner := replace(evaluation, leaf=other.leaf)).value(body, context)
                evaluation.zero_or_undefined |= inner.zero_or_undefined
                return value
            case Moment("E", (x,), condition):
                if (given := as_pairs(condition)) is None or not _is_polynomial(x):
                    raise CertificateError(
                        "a moment of normal variables must be of a polynomial, given their values"
                    )
                value = evaluation.value(x, context)
                return None if value is None else self._integrated(value, given)
            case Moment():
                return evaluation.value(definition(term), context)
        return super().leaf(term, context, evaluation)

    def _integrated(self, x: Number, given: Event) -> Number:
        algebra = self.algebra
        top, bottom = algebra.split(x)
        terms, atoms = algebra.terms(top), algebra.atoms
        used = {i: atoms[i].origin for _, powers in terms for i, _ in powers}
        values = {i: origin[1] for i, origin in used.items() if origin[0] == "value"}
        random = {i: name for i, name in values.items() if name == variable_of(name)}
        mean, matrix = self._given(sorted(random.values()), given)

        def moment(names: list[str]) -> Number:
            self.work.spend(1 + len(names), "a moment")
            if not names:
                return ONE
            first, *rest = names
            pairs = (
                matrix[first, v] * moment(rest[:i] + rest[i + 1 :]) for i, v in enumerate(rest)
            )
            return sum(pairs, mean[first] * moment(rest))

        total: Number = ZERO
        for c, powers in terms:
            fixed = (power(algebra, algebra.generator(i), k) for i, k in powers if i not in random)
            self.work.spend(sum(k for _, k in powers), "a moment")
            names = [random[i] for i, k in powers if i in random for _ in range(k)]
            total += prod(fixed, start=c) * moment(names)
        return total / algebra.ratio(bottom.project_to_context(algebra.ring))

    def _given(self, names: list[str], given: Event) -> tuple[dict[str, Number], Matrix]:
        """Condition on values. Each variance on the way must be positive, or they may not occur."""
        model, known = self.model, [variable_of(name) for name, _ in given]
        every = list(dict.fromkeys([*names, *known]))
        mean, matrix = means(self, every, self.do), covariances(self, every, self.do)
        for count, (name, label) in enumerate(given):
            own, pivot = known[count], matrix.get((known[count], known[count]), ZERO)
            noisy = is_definite(model, known[: count + 1])
            sure = pivot and (noisy or 0 not in self.algebra.signs(pivot))
            require(sure, f"the variance of {own!r} may be 0, so its value cannot be given")
            self.note_nonzero([pivot])
            surprise = (self._value(name, label) - mean[own]) / pivot
            mean = {v: x + matrix[v, own] * surprise for v, x in mean.items()}
            matrix = dict.fromkeys(matrix, ZERO) | schur_complement(matrix, own, self.work)
        return mean, matrix


def _is_polynomial(term: Term, varies: bool = False) -> bool:
    """Say whether a term is a polynomial in its variables. A moment of one is one."""

    def is_constant(x: Term) -> bool:
        has_moment = varies and any(isinstance(part, Moment) for part in subterms(x))
        return not free_variables(x) and not has_moment

    match term:
        case Apply("add" | "mul" | "neg", operands):
            return all(_is_polynomial(each, varies) for each in operands)
        case Apply("div", (top, bottom)):
            return _is_polynomial(top, varies) and is_constant(bottom)
        case Apply("pow", (base, fmpq(q=1) as k)) if k >= 0:
            return _is_polynomial(base, varies)
        case Moment(_, operands):
            return all(_is_polynomial(each, varies) for each in operands)
        case Intervened(body, do):  # If a variable of it ranges, any moment inside may vary too.
            return _is_polynomial(body, varies or any(label is None for _, label in do))
    return isinstance(term, Value) or is_constant(term)
