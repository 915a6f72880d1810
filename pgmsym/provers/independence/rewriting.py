"""Prove an identity by the rules of probability, with the fewest independences that will do."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from pgmsym.graphs.semigraphoids import names_of
from pgmsym.graphs.structures import every_elementary
from pgmsym.kernel import Goal
from pgmsym.logic.formulas import Independence, Relation, mentions
from pgmsym.logic.names import variable_of
from pgmsym.logic.steps import Rewrite, Simplification, Use
from pgmsym.logic.terms import (
    Probability,
    applications,
    probabilities_in,
)
from pgmsym.provers.attempts import Prover, Steps, unless_refused, with_budget_fraction
from pgmsym.provers.independence.monomials import Planner
from pgmsym.provers.independence.structure import Lemmas

MOST_ELEMENTARY = 5  # Up to this many variables, every independence is considered.
MOST_SUPPOSED = 3  # Up to this many, it is cheap to suppose them all.


def by_rewriting(goal: Goal, prove: Prover, likely: Sequence[Independence] = ()) -> Steps | None:
    """Prove a relation by the rules of probability. Some independences may be `likely` to help."""
    claim = goal.claim_as(Relation)
    if claim.op in ("<", ">", "!="):
        return None
    return _in_rounds(goal, prove, _rounds(goal, likely), None)


def through_a_hidden_variable(goal: Goal, prove: Prover) -> Steps | None:
    """Prove an identity by summing over a variable of the model, as the front-door formula is."""
    named = {name for name, _ in mentions(goal.claim)}
    names = sorted(v for block in goal.model.ancestral(named) for v in block.heads)
    others = [name for name in names if name not in named]
    if len(others) != 1 or len(names) > MOST_ELEMENTARY or others[0] in goal.model.hidden:
        return None
    return _in_rounds(goal, prove, [_elementary(names)], others[0])


def _in_rounds(
    goal: Goal, prove: Prover, rounds: Iterable[Sequence[Independence]], hidden: str | None
) -> Steps | None:
    known: list[Independence] = []
    for candidates in rounds:
        fresh = [each for each in candidates if each not in known and prove(goal.proving(each))]
        if (fresh or not candidates) and (step := _supposing(goal, known := known + fresh, hidden)):
            for each in reversed(known):
                fewer = [other for other in known if other is not each]
                if shorter := _supposing(goal, fewer, hidden):
                    known, step = fewer, shorter
            lemmas = Lemmas(goal, prove)
            uses = lemmas.uses(known)
            return None if uses is None else [*lemmas.steps, replace(step, uses=uses)]
    return None


def _elementary(names: Sequence[str]) -> list[Independence]:
    sets = ([names_of(mask, names) for mask in each] for each in every_elementary(len(names)))
    return sorted((Independence(x, y, z) for x, y, z in sets), key=lambda s: len(s.given))


def _supposing(goal: Goal, known: list[Independence], hidden: str | None = None) -> Rewrite | None:
    uses = tuple(Use(0, each) for each in known)  # Their facts are numbered once they are proved.
    return with_budget_fraction(
        goal, 2, lambda g: unless_refused(lambda: rewrite_step(g, uses, hidden))
    )


def rewrite_step(goal: Goal, uses: tuple[Use, ...], hidden: str | None = None) -> Rewrite | None:
    """Find the simplifications and the bounds with which these independences give the goal."""
    claim = goal.claim_as(Relation)
    planner = Planner([use.independence for use in uses], goal, hidden)
    left = planner.terms(planner.monomials(claim.difference))
    sign = {"<=": -1, ">=": 1}.get(claim.op, 0)
    helping, bounds = [i for i, (x, _) in enumerate(left) if x.number * sign > 0 and x.has_sign], []
    for small in [i for i in range(len(left)) if i not in helping]:
        x, places = left[small]
        for large in helping:
            if (instances := planner.bound(left[large][0], x)) is not None:
                break
        else:
            return None
        planner.multiply(places, instances)
        helping.remove(large)
        bounds.append((small, large))
    plan = planner.planned if any(each != Simplification() for each in planner.planned) else ()
    return Rewrite(uses, tuple(plan), tuple(bounds))


def _rounds(goal: Goal, likely: Sequence[Independence]) -> Iterator[Sequence[Independence]]:
    """Offer none, then the facts, then those that the claim's own shape suggests, then any."""
    claim = goal.claim_as(Relation)
    names = sorted({name for name, _ in mentions(claim)})
    yield []
    if facts := [fact for fact in goal.facts if isinstance(fact, Independence)]:
        yield facts
    if suggested := [*likely, *_suggested(claim)]:
        yield suggested
    if 2 <= len(names) <= MOST_ELEMENTARY:
        every = _elementary(names)
        # If all of them together would not do, it is a waste to prove any.
        if len(names) > MOST_SUPPOSED or _supposing(goal, [*facts, *suggested, *every]):
            yield every


def _suggested(claim: Relation) -> list[Independence]:
    """Find a condition that is dropped, and those of the chain rule that a product leaves out."""
    found = []
    for (a, c), (b, d) in combinations(map(_sets, probabilities_in(claim.difference)), 2):
        if a == b and (c < d or d < c):
            found.append((a, c ^ d, c & d))
    for product in applications(claim.difference, "mul"):
        waiting = [_sets(x) for x in product.operands if isinstance(x, Probability)]
        seen = frozenset().union(*(c for _, c in waiting)).difference(*(a for a, _ in waiting))
        while ready := next((pair for pair in waiting if pair[1] <= seen), None):
            waiting.remove(ready)
            found.append((ready[0], seen - ready[1] - ready[0], ready[1]))
            seen |= ready[0]
    fitting = (Independence(x, y, z) for x, y, z in found if x and y and x.isdisjoint(y | z))
    return list(dict.fromkeys(fitting))


def _sets(probability: Probability) -> tuple[frozenset[str], frozenset[str]]:
    event, condition = probability.event, probability.condition
    return frozenset(variable_of(v) for v, _ in event), frozenset(
        variable_of(v) for v, _ in condition
    )
