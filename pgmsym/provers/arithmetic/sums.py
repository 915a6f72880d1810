"""Gather the lemmas about the sums in some facts, and write each sum in normal form."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from pgmsym.kernel import Goal
from pgmsym.logic.definitions import unfolded
from pgmsym.logic.formulas import Formula, Independence, Relation, gibbs, terms_in
from pgmsym.logic.steps import Have, Inequality, Termwise
from pgmsym.logic.terms import (
    RELATIONS,
    Apply,
    EventProbability,
    Extreme,
    Moment,
    MutualInformation,
    Probability,
    Sum,
    Term,
    applications,
    apply,
    free_variables,
)
from pgmsym.provers.arithmetic import averages
from pgmsym.provers.arithmetic.averages import Comparison, Labels
from pgmsym.provers.arithmetic.lemmas import Lemma, instances, proved_by, standard
from pgmsym.provers.arithmetic.moments import normal_form
from pgmsym.provers.arithmetic.squares import squares
from pgmsym.provers.arithmetic.wholes import (
    centred,
    outer_parts,
    random_in,
    weighted,
    wholes,
    wholes_in,
)
from pgmsym.provers.attempts import Prover, Steps, try_step, unless_refused, with_budget_fraction
from pgmsym.provers.independence.rewriting import by_rewriting
from pgmsym.provers.polynomial.terms import power
from pgmsym.semantics.algebra import ONE

MOST_NEW = 2  # Sums that a lemma on squares may bring in, besides those of the facts.


def about_sums(
    goal: Goal, facts: Sequence[Formula], labels: Labels, prove: Prover, pointwise: Prover | None
) -> list[Lemma]:
    """Find inequalities that bear on the facts' sums, and write every sum in normal form.

    `pointwise` proves what must hold of each term of a sum, if such lemmas are to be tried.
    """
    own, forms, bounds = wholes_in(facts), _Forms(goal, prove), [*_extremes(facts)]
    found = [x for each in (*bounds, *_terms(facts)) for x in instances(standard(each), labels)]
    nested = _extremes([each.claim for each in found])
    found += [x for each in nested for x in instances(standard(each), labels)]
    found += _by_gibbs(own, facts)
    present = forms.parts(own)
    for lemma in squares(goal, own) if pointwise and any(map(_has_product, present)) else ():
        parts = forms.parts(wholes_in([lemma.claim]))
        found += [lemma] * (len(parts - present) <= MOST_NEW and not parts.isdisjoint(present))
    for each in _comparisons(goal, facts, bounds, labels) if pointwise else ():
        search = partial(_termwise, each.hint, pointwise)
        if with_budget_fraction(goal.proving(each.claim), 4, search):
            found.append(proved_by(each.claim, search))
    return [*found, *forms.lemmas(wholes_in([*facts, *(each.claim for each in found)]))]


def _has_product(term: Term) -> bool:
    return not isinstance(term, Moment) or bool(applications(term.operands[0], "pow", "mul"))


@dataclass
class _Forms:
    goal: Goal
    prove: Prover
    _found: dict[Term, Term | None] = field(default_factory=dict)
    _independent: dict[Independence, bool] = field(default_factory=dict)

    def of(self, term: Term) -> Term | None:
        def search(goal: Goal) -> Term | None:
            uses = [fact for fact in goal.facts if isinstance(fact, Independence)]
            return unless_refused(lambda: normal_form(term, goal, uses, self._is_independent))

        if term not in self._found:
            self._found[term] = with_budget_fraction(self.goal, 8, search)
        return self._found[term]

    def _is_independent(self, claim: Independence) -> bool:
        if claim not in self._independent:
            self._independent[claim] = bool(self.prove(self.goal.proving(claim)))
        return self._independent[claim]

    def parts(self, terms: Sequence[Term]) -> set[Term]:
        """Find the sums that are left of some others in their normal forms."""
        forms = (x if (form := self.of(x)) is None else form for x in terms)
        return {part for form in forms for part in wholes(form)}

    def lemmas(self, terms: Sequence[Term]) -> Iterator[Lemma]:
        for term in terms:
            if (form := self.of(term)) is not None and unfolded(form) != unfolded(term):
                likely = [claim for claim, holds in self._independent.items() if holds]
                search = partial(by_rewriting, prove=self.prove, likely=likely)
                yield proved_by(Relation(term, "=", form), search)


def _extremes(facts: Sequence[Formula]) -> Iterator[Relation]:
    """Say that a maximum is no less than any of its terms, and a minimum no more."""
    for x in dict.fromkeys(part for fact in facts for part in terms_in(fact)):
        if isinstance(x, Extreme) and not free_variables(x):
            yield Relation(x.body, "<=", x) if x.op == "max" else Relation(x, "<=", x.body)


def _terms(facts: Sequence[Formula]) -> Iterator[Relation]:
    """Say that an assumed probability or variance is no less than any term of its sum."""
    for whole in wholes_in(fact for fact in facts if isinstance(fact, Relation)):
        match whole:
            case EventProbability(Apply("and", (Apply(op, (a, b)),)), condition) if op in RELATIONS:
                parts: list[Term] = [apply(op, a, b), apply(Relation(a, op, b).opposite.op, a, b)]
            case Moment("Var", (x,), condition):
                parts = [power(centred(x, condition), 2)]
            case Moment("E", (Apply("pow", (_, 2)) as x,), condition):
                parts = [x]
            case _:
                continue
        totals = (weighted(part, condition, random_in(part)) for part in parts)
        yield from (Relation(total.body, "<=", total) for total in totals if total)


def _by_gibbs(terms: Sequence[Term], facts: Sequence[Formula]) -> Iterator[Lemma]:
    """Bound each sum of p log(q/p), at 1 and at each probability whose logarithm is spoken of."""
    logs = (x for fact in facts for x in terms_in(fact) if isinstance(x, Apply) and x.op == "log")
    inside = (x.operands[0] for x in logs if not free_variables(x))
    points: list[Term] = [ONE, *dict.fromkeys(x for x in inside if isinstance(x, Probability))]
    for total in (x for term in terms for x in outer_parts(unfolded(term)) if isinstance(x, Sum)):
        for at in points:
            if each := gibbs(total.body, at):
                claim = Relation(Sum(total.over, each.left), "<=", Sum(total.over, each.right))
                yield standard(claim, Termwise(), Inequality(at))


def _comparisons(
    goal: Goal, facts: Sequence[Formula], bounds: Sequence[Relation], labels: Labels
) -> Iterator[Comparison]:
    own = wholes_in(facts)
    yield from averages.of_the_claim(facts)
    yield from (each for term in own for each in averages.of_a_sum(term, facts, labels))
    general = (x for x in goal.facts if isinstance(x, Relation) and x.ranging and x.op != "!=")
    yield from (each for fact in general for each in averages.of_a_fact(fact, own, labels))
    parts = [x for fact in facts for x in terms_in(fact) if not free_variables(x)]
    entropies = [x for x in parts if isinstance(x, MutualInformation)]
    for extreme in dict.fromkeys(x for x in parts if isinstance(x, Extreme)):
        yield from averages.of_an_extreme(extreme, [*own, *entropies])
    for bound in bounds:
        yield from (Comparison(x.claim, bound) for x in averages.of_a_fact(bound, own, labels))


def _termwise(hint: Relation | None, pointwise: Prover | None, goal: Goal) -> Steps | None:
    steps: Steps = [Have(hint, (Inequality(),))] if hint else []
    rest = try_step(goal.knowing(hint) if hint else goal, Termwise())
    found = pointwise(rest) if rest and pointwise else None
    return found and [*steps, Termwise(), *found]
