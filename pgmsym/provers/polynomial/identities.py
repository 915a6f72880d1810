"""Complete a `Polynomial` step, with an identity for each cell whose sign does not show."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pgmsym.kernel import Goal
from pgmsym.logic.steps import Identity, Polynomial
from pgmsym.logic.terms import FactValue, Term, subterms
from pgmsym.provers.attempts import (
    evaluator_for,
    kernel_accepts,
    unless_refused,
    with_budget_fraction,
)
from pgmsym.provers.polynomial.ideals import Ideal
from pgmsym.provers.polynomial.positivity import sign_prover
from pgmsym.provers.polynomial.terms import number_term, product, total
from pgmsym.semantics.algebra import ZERO_ONLY, Number
from pgmsym.semantics.differences import Known, goal_differences, signs_asked
from pgmsym.semantics.evaluate import ExactEvaluator
from pgmsym.work import Work

CHECKING = 4  # The kernel may spend this many budgets on a step that the search has found.


def completed(goal: Goal, step: Polynomial) -> Polynomial | None:
    """Give the step with identities that the kernel accepts. Those that it has are kept."""
    if not step.using and not step.identities and signs_asked(goal.claim) == ZERO_ONLY:
        return step if kernel_accepts(goal, [step]) else None
    if (identities := unless_refused(partial(_identities, goal, step))) is None:
        return None
    step = replace(step, identities=identities)
    cited = {x.fact for each in identities for x in subterms(each.term) if isinstance(x, FactValue)}
    strict = {i for i in step.using if 0 not in signs_asked(goal.fact(i))}
    for using in dict.fromkeys([tuple(sorted(cited)), tuple(sorted(cited | strict)), step.using]):
        own = replace(goal, work=Work(CHECKING * goal.work.limit))
        if kernel_accepts(own, [shorter := replace(step, using=using)]):
            return shorter
    return None


def _identities(goal: Goal, step: Polynomial) -> tuple[Identity, ...] | None:
    evaluator, known = evaluator_for(goal, step.using, step.root)
    allowed, found = signs_asked(goal.claim), []
    by_equations = _equation_prover(goal, evaluator, known)
    by_signs = sign_prover(goal, evaluator, known)
    for each in goal_differences(evaluator, goal.claim, goal.blocks.values(), step):
        if not each.value:
            if each.value is not None and 0 not in allowed:
                return None
            continue
        x, cell = each.value, goal.model.labels(each.cell)
        nonzero = each.evaluation.divisors if each.evaluation else []
        term = next((own.term for own in step.identities if own.cell == cell), None)
        if allowed != ZERO_ONLY and term is None and evaluator.algebra.signs(x, nonzero) <= allowed:
            continue
        if 0 in allowed:
            found_anew = by_equations(x, allowed == ZERO_ONLY)
            term = term if found_anew is None else found_anew
        if term is None and allowed != ZERO_ONLY:
            term = by_signs(x, nonzero)
        if term is None and allowed != ZERO_ONLY and 0 in allowed:
            term = by_equations(x, True)
        if term is None:
            return None
        found.append(Identity(cell, term))
    return tuple(found)


def _equation_prover(
    goal: Goal, evaluator: ExactEvaluator, known: Known
) -> Callable[[Number, bool], Term | None]:
    """Make a function that writes a number in multiples of the facts that are equations."""
    algebra, ideals = evaluator.algebra, dict[tuple[str, ...], Ideal]()
    zeros = [k for k, (x, signs) in known.items() if x and signs == ZERO_ONLY]

    def prove(x: Number, extend: bool) -> Term | None:
        if not zeros:
            return None
        # A factor that is known to be nonzero can be divided out, on either side.
        target = algebra.strip_nonzero_factors(x)
        cores = [algebra.strip_nonzero_factors(known[each][0]) for each in zeros]
        key = (str(algebra.ring.nvars()), *map(str, cores))
        ideal = ideals.setdefault(key, Ideal(cores))
        multipliers = ideal.divide(target, goal.work)
        if multipliers is None and extend and len(cores) > 1:
            multipliers = with_budget_fraction(goal, 16, lambda g: ideal.solve(target, g.work))
        if multipliers is None:
            return None
        outer, terms = x / algebra.ratio(target), []
        for i, h in sorted(multipliers.items()):
            if times := outer * algebra.ratio(h * cores[i]) / known[zeros[i]][0]:
                terms.append(product([zeros[i], number_term(times, evaluator)]))
        return total(terms)

    return prove
