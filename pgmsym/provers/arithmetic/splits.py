"""The cases that a term calls for: is a divisor 0, and which of two numbers is the larger?"""

from collections.abc import Iterator
from functools import partial
from itertools import product

from pgmsym.logic.definitions import unfolded
from pgmsym.logic.formulas import Relation
from pgmsym.logic.terms import (
    CONNECTIVES,
    EXTREMES,
    RELATIONS,
    SURE,
    Apply,
    Defined,
    EventProbability,
    Extreme,
    Intervened,
    Is,
    MutualInformation,
    Probability,
    Sum,
    Term,
    applications,
    at_cell,
    parts_of,
    subterms,
)
from pgmsym.notation.expressions import probability
from pgmsym.provers.attempts import unless_refused
from pgmsym.semantics.algebra import ZERO
from pgmsym.semantics.differences import difference_at
from pgmsym.semantics.evaluate import ExactEvaluator
from pgmsym.semantics.joints import conditions_of, needed_by


def open_case(evaluator: ExactEvaluator, term: Term, of_definedness: bool) -> Relation | None:
    """Find the innermost relation that the term turns on, and that the facts leave open."""
    for case, is_definedness in _cases(evaluator, term):
        if of_definedness or not is_definedness:
            found = unless_refused(partial(difference_at, evaluator, case, {}))
            if found and found.value is not None and found.is_always_defined:
                signs, allowed = evaluator.algebra.signs(found.value), RELATIONS[case.op]
                if not signs <= allowed and not signs.isdisjoint(allowed):
                    return case
    return None


def under_logarithms(evaluator: ExactEvaluator, term: Term) -> Iterator[Term]:
    """List what a term takes the logarithms of, with its sums written out state by state."""
    if applications(unfolded(term), "log"):
        cases = (case for case, _ in _cases(evaluator, term))
        yield from (case.left for case in cases if case.op == "<=" and case.right == ZERO)


def _has_only_states(event: Term) -> bool:
    return all(isinstance(x, Is) or getattr(x, "op", "") in CONNECTIVES for x in subterms(event))


def _cases(evaluator: ExactEvaluator, term: Term) -> Iterator[tuple[Relation, bool]]:
    """List relations, each with whether it bears only on the term's being defined."""
    evaluator.work.spend(1, "looking for cases")
    is_general, parts = getattr(evaluator, "is_general", False), list(parts_of(term))
    match term:
        case _ if evaluator.model.normals and not isinstance(term, Apply):
            parts = []
        case MutualInformation(context=context) if is_general:
            parts = [Probability((), context)]
        case EventProbability(_, given) if parts_of(given) and _has_only_states(given):
            yield Relation(probability(given, SURE), "=", ZERO), True  # As the user wrote it.
            parts = [unfolded(term)]
        case _ if isinstance(term, Defined):
            parts = [unfolded(term)]
        case Sum() | Extreme() if is_general:
            parts = [Probability((), each) for each in sorted(conditions_of(term))]
            parts += needed_by(unfolded(term), evaluator.positive) or []
        case Sum(over=over, body=body) | Extreme(over=over, body=body):
            cells = product(*map(evaluator.model.states_of, over))
            parts = [at_cell(body, dict(zip(over, cell, strict=True))) for cell in cells]
        case Intervened(body, do):
            for case, kind in _cases(evaluator, body):
                yield Relation(Intervened(case.left, do), case.op, Intervened(case.right, do)), kind
            return
    for part in parts:
        yield from _cases(evaluator, part)
    match term:
        case Probability(_, condition) if condition:
            yield Relation(Probability(condition), "=", ZERO), True
        case Apply("div", (_, bottom)):
            yield Relation(bottom, "=", ZERO), True
        case Apply("log", (x,)):
            yield Relation(x, "<=", ZERO), False
        case Apply("mul", factors) if evaluator.algebra.assumed:  # Only a 0 defines it then.
            values = [
                unless_refused(partial(difference_at, evaluator, Relation(x, "=", ZERO), {}))
                for x in factors
            ]
            if any(x and x.value is None for x in values):
                yield from ((Relation(x, "=", ZERO), False) for x in factors)
        case Apply("abs", (x,)):
            yield Relation(x, ">=", ZERO), False
        case Apply(op, (x, y)) if op in RELATIONS:
            yield Relation(x, op, y), False
        case Apply(op) | Extreme(op) if op in EXTREMES and not (
            is_general and isinstance(term, Extreme)
        ):
            best, *others = parts
            for x in others:  # The caller goes on only when the last case was settled.
                yield (case := Relation(best, ">=" if op == "max" else "<=", x)), False
                found = unless_refused(partial(difference_at, evaluator, case, {}))
                is_kept = (
                    found
                    and found.value is not None
                    and evaluator.algebra.signs(found.value) <= RELATIONS[case.op]
                )
                best = best if is_kept else x
