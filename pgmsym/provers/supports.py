"""With no model, work out a claim on a table that the assumptions give."""

from pgmsym.kernel import Goal
from pgmsym.logic.formulas import (
    Formula,
    Relation,
    ignores_null_states,
    named_states,
    supported_on,
    terms_in,
)
from pgmsym.logic.steps import Restrict
from pgmsym.logic.terms import MutualInformation
from pgmsym.provers import proofs
from pgmsym.provers.arithmetic.lemmas import establish, proved_by
from pgmsym.provers.arithmetic.wholes import is_whole
from pgmsym.provers.attempts import Steps, try_step, with_budget_fraction


def on_the_support(goal: Goal) -> Steps | None:
    """Show that each variable keeps to the states that are named, and sum over just those."""
    usable = [fact for fact in goal.facts if ignores_null_states(fact)]
    if not ignores_null_states(goal.claim) or not any(map(_has_sums, [goal.claim, *usable])):
        return None
    needed, steps, closed = named_states([goal.claim]), Steps(), dict[str, Formula]()
    named = named_states(x for x in usable if isinstance(x, Relation))
    for name in sorted({*needed, *named}, key=lambda name: (name not in needed, name)):
        lemma = proved_by(supported_on(name, named.get(name, ())), _briefly)
        if named.get(name) and (found := establish(goal, [lemma])):
            goal, steps, closed = found[0], steps + found[1], {**closed, name: lemma.claim}
        elif name in needed:
            return None
    kept = {*closed.values(), *(x for x in usable if named_states([x]).keys() <= closed.keys())}
    step = Restrict(tuple(i for i, fact in enumerate(goal.facts) if fact in kept))
    rest = try_step(goal, step)
    proof = rest and (with_budget_fraction(rest, 2, proofs.arithmetic_proof) or proofs.proof(rest))
    return [*steps, step, *proof] if proof else None


def _has_sums(formula: Formula) -> bool:
    return any(is_whole(x) or isinstance(x, MutualInformation) for x in terms_in(formula))


def _briefly(goal: Goal) -> Steps | None:
    return with_budget_fraction(goal, 16, proofs.arithmetic_proof)
