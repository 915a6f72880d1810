"""Refute facts that have no connective left, by a Positivstellensatz step."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Literal

from flint import fmpq_mpoly

from pgmsym.kernel import Goal
from pgmsym.logic.formulas import Formula, Not, Relation, mentions, terms_in
from pgmsym.logic.steps import Positivstellensatz
from pgmsym.logic.terms import (
    Divergence,
    FactValue,
    MutualInformation,
    Probability,
    Term,
    free_variables,
    substitute,
    subterms,
)
from pgmsym.provers.arithmetic.lemmas import Lemma, establish
from pgmsym.provers.arithmetic.splits import open_case
from pgmsym.provers.attempts import Steps, kernel_accepts, unless_refused, with_budget_fraction
from pgmsym.provers.polynomial import positivity
from pgmsym.provers.polynomial.constraints import constraints_of, eliminated
from pgmsym.provers.polynomial.identities import CHECKING
from pgmsym.provers.polynomial.positivstellensatz import (
    System,
    by_equations,
    by_membership,
    by_programs,
    with_squares,
)
from pgmsym.semantics.algebra import NONZERO, ZERO_ONLY, Number, Signs
from pgmsym.semantics.definedness import Context
from pgmsym.semantics.differences import evaluator_over, hypothesis
from pgmsym.semantics.evaluate import ExactEvaluator
from pgmsym.work import Work

Over = Literal["any", "states", "entries"]
FOR_SQUARES, LARGE = 200, 1_000  # Rows, past which squares are tried, and more is spent on ideals.
MOST_PRUNED = 12  # Facts that a step does not cite, among which the idle ones are taken out.


def relation_of(fact: Formula) -> Relation | None:
    """Find the relation that a fact asserts or denies, if nothing ranges in it."""
    own = fact.denied if isinstance(fact, Not) else fact
    return own if isinstance(own, Relation) and not own.ranging else None


@dataclass
class Leaf:
    """Lemmas in which nothing ranges, read as the kernel will read them."""

    goal: Goal
    over: Over
    lemmas: Sequence[Lemma]
    nonnegative: Sequence[Term] = ()

    @cached_property
    def evaluator(self) -> ExactEvaluator:
        statement, claims = self.goal.statement, [each.claim for each in self.lemmas]
        return evaluator_over(
            self.over, claims, statement.model, statement.positive, self.goal.work
        )

    @cached_property
    def read(self) -> list[tuple[Lemma, Number, Signs]]:
        """The lemmas that have a value, in an order in which the kernel will see that."""
        waiting, found = sorted(self.lemmas, key=_order), list[tuple[Lemma, Number, Signs]]()
        while waiting:
            count, later = len(found), []
            self.goal.work.spend(300 + 40 * sum(_order(x)[1] for x in waiting), "reading the facts")
            for lemma in waiting:
                own = unless_refused(partial(hypothesis, self.evaluator, lemma.claim))
                later += [] if own else [lemma]
                found += [(lemma, *own)] if own else []
            waiting = later if len(found) > count else []
        return found

    def value(self, term: Term) -> Iterator[tuple[Number, Term]]:
        """Give a term with its value, if the facts show that it has one."""
        evaluation = self.evaluator.evaluation(strict=True)
        x = unless_refused(lambda: evaluation.value(term, Context({})))
        yield from [(x, term)] if x is not None and evaluation.is_defined() else []

    @cached_property
    def _events(self) -> list[tuple[Number, Term]]:
        parts = (x for lemma, *_ in self.read for x in terms_in(lemma.claim))
        own = [x for x in parts if isinstance(x, Probability) and not free_variables(x)]
        events = dict.fromkeys(e for x in own for e in (x.condition, x.event + x.condition) if e)
        return [
            found for event in sorted(events, key=len) for found in self.value(Probability(event))
        ]

    @cached_property
    def system(self) -> System:
        facts = [(x, signs, FactValue(i)) for i, (_, x, signs) in enumerate(self.read)]
        evaluator, parts = (
            self.evaluator,
            [x for term in self.nonnegative for x in self.value(term)],
        )
        if self.over == "entries":
            names = sorted({name for each in self.lemmas for name, _ in mentions(each.claim)})
            parts += [(x.value, x.term) for x in positivity.entries(evaluator, names)]
        events = self._events  # These may add atoms, so they come before any polynomial is kept.
        own = constraints_of(evaluator, facts, parts, events if self.over == "entries" else ())
        return System(evaluator, eliminated(own, evaluator))

    def refutation(self, sizes: range) -> Steps | None:
        """Find steps that end the proof, with programs whose sizes are in a range."""
        for identity in self._identities(sizes):
            if identity is not None and (steps := self._steps(identity)):
                return steps
        return None

    def _identities(self, sizes: range) -> Iterator[Term | None]:
        system = self.system
        yield from (each.term for each in system.constraints if each.is_absurd)
        if not system.constraints:
            return
        yield by_membership(system, range(3 * sizes.stop)) if system.cells else None
        share = 8 if sizes.stop > LARGE else 64
        yield with_budget_fraction(self.goal, share, lambda each: by_equations(system, each.work))
        if not self.sides():
            yield by_programs(system, sizes)
            if sizes.stop > FOR_SQUARES and any(
                x.value.total_degree() > 1 for x in system.constraints
            ):
                bases = [self._numerator(x) for x, _ in self._events] if system.cells else []
                smaller = range(2, sizes.stop // 3)
                yield by_programs(with_squares(system, bases), smaller)

    def _numerator(self, x: Number) -> fmpq_mpoly:
        return self.evaluator.algebra.split(x)[0]

    def _steps(self, identity: Term) -> Steps | None:
        """Keep the lemmas that are cited, and those others that the kernel turns out to need."""
        cited = {x.fact for x in subterms(identity) if isinstance(x, FactValue)}
        others = [i for i, (lemma, *_) in enumerate(self.read) if i not in cited]
        supposing = replace(self.goal, work=Work(CHECKING * self.goal.work.limit))
        supposing = supposing.knowing(*(lemma.claim for lemma, *_ in self.read))

        def step(goal: Goal, kept: set[int]) -> Positivstellensatz:
            numbers = {i: goal.facts.index(self.read[i][0].claim) for i in sorted(kept)}
            term = substitute(
                identity, lambda x: FactValue(numbers[x.fact]) if isinstance(x, FactValue) else x
            )
            return Positivstellensatz(tuple(numbers.values()), term, self.over)

        def works(kept: set[int]) -> bool:
            return kernel_accepts(supposing, [step(supposing, kept)])

        stated = {i for i in others if self.read[i][0].claim in self.goal.facts}
        strict = {i for i in stated if self.read[i][2] != ZERO_ONLY}
        tries = (cited | extra for extra in (set[int](), strict, stated, set(others)))
        if (kept := next(filter(works, tries), None)) is None:
            return None
        for i in sorted(kept - cited, reverse=True) if len(kept - cited) <= MOST_PRUNED else ():
            kept = kept - {i} if works(kept - {i}) else kept
        found = establish(self.goal, (self.read[i][0] for i in sorted(kept)))
        return found and [*found[1], step(found[0], kept)]

    def sides(self) -> Relation | None:
        """Find two sides that are only known to differ, so that a case can say which is less."""
        for lemma, x, signs in self.read:
            relation = relation_of(lemma.claim)
            if relation and signs & self.evaluator.algebra.signs(x) == NONZERO:
                return Relation(relation.left, "<=", relation.right)
        return None

    def case(self, urgent: bool) -> Relation | None:
        """Find a relation to take cases on. An `urgent` one is inside a denied relation."""
        usable = {lemma.claim for lemma, *_ in self.read}
        claims = sorted(
            (x.claim for x in self.lemmas), key=lambda claim: not isinstance(claim, Not)
        )
        for claim in (x for x in claims if not urgent or isinstance(x, Not)):
            if relation := relation_of(claim):
                term = relation.written_difference
                if found := open_case(self.evaluator, term, claim not in usable):
                    return found
        return None if urgent else self.sides()


def _order(lemma: Lemma) -> tuple[bool, int, bool]:
    """What is short comes first, since a longer fact may turn on it. An entropy is long."""
    parts = list(terms_in(lemma.claim))
    has_entropy = any(isinstance(x, MutualInformation | Divergence) for x in parts)
    return has_entropy, len(parts), not isinstance(lemma.claim, Not)
