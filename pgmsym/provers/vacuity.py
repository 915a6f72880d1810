"""Is there anything for a proved claim to be about?"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from flint import fmpq

from pgmsym.errors import LimitError
from pgmsym.kernel import Goal
from pgmsym.logic.certificate import Statement
from pgmsym.logic.formulas import Independence, Relation, Structure, atoms
from pgmsym.logic.steps import Witness
from pgmsym.logic.terms import Probability, applications
from pgmsym.models.core.inference import support
from pgmsym.provers.attempts import Budget, with_budget_fraction
from pgmsym.provers.counterexamples import joints, witnesses
from pgmsym.provers.counterexamples.solving import by_solving
from pgmsym.provers.search import prove_vacuous

WORK = 300_000
PARTIAL = ("log", "logit", "sqrt", "pow")  # Operations that need their operands to have a sign.


def may_be_vacuous(statement: Statement, seed: int) -> bool:
    """Search for a case that the statement speaks of, and say whether none was found."""
    claim, model, facts = statement.claim, statement.model, statement.assuming
    doubtful = isinstance(claim, Relation) and bool(applications(claim.difference, *PARTIAL))
    if model is None:  # Any independences at all hold in a uniform distribution.
        doubtful |= any(not isinstance(fact, Independence | Structure) for fact in facts)
    else:
        doubtful |= bool(facts or model.symbols)
        context = dict(claim.context) if isinstance(claim, Independence) else {}
        if near := (model.states if statement.positive else context):
            doubtful |= any(block.factors for block in support(model).ancestral(near))
    if not doubtful:
        return False
    # A claim that fails in every case that the proof speaks of.
    probe = Relation(fmpq(0), "=", fmpq(1))
    if isinstance(claim, Relation):
        probe = Relation(claim.written_difference, "!=", claim.written_difference)
    elif isinstance(claim, Independence) and claim.context:
        probe = Relation(Probability(claim.context), "=", fmpq(0))
    met: list[LimitError] = []

    def search(goal: Goal) -> Witness | None:
        if model is None:
            return joints.among_known(goal) or joints.at_random(goal, seed)
        return witnesses.at_small_fractions(goal, seed, range(24), shrink=False)

    searches: list[Callable[[Goal], Witness | None]] = [
        search,
        partial(by_solving, seed=seed, is_brief=False),
    ]
    if any(isinstance(x, Relation) for fact in facts for x in atoms(fact)):
        searches = [partial(by_solving, seed=seed, is_brief=True), *searches[::-1]]

    probing = replace(statement, claim=probe, any_states=False)
    for each in searches if facts else [search]:
        if with_budget_fraction(Goal.start(probing, Budget(WORK, met)), 1, each):
            return False
        if each is searches[0] and len(searches) > 2 and prove_vacuous(statement, WORK):
            return True
    # A large model may use up the search. That casts doubt only where something was assumed.
    return not met or bool(facts)
