"""Is there anything for a proved claim to be about?"""

from dataclasses import replace

from flint import fmpq

from pgmsym.kernel.data import Json
from pgmsym.kernel.goal import Goal
from pgmsym.kernel.statement import Dependence, Independence, Relation, Statement
from pgmsym.kernel.syntax import parts
from pgmsym.models.core.inference import support
from pgmsym.provers import joints, witnesses
from pgmsym.provers.attempts import Budget, Steps, closes, with_share
from pgmsym.provers.proofs import vacuous_proof

WORK = 300_000
PARTIAL = ("log", "logit", "sqrt", "pow")  # Operations that need their operands to have a sign.


def seems_empty(statement: Statement, seed: int) -> bool:
    """Search for a case that the statement speaks of, and say whether none was found."""
    claim, model = statement.claim, statement.model
    doubtful = isinstance(claim, Relation) and any(p[0] in PARTIAL for p in parts(claim.difference))
    if model is None:  # Any independences at all hold in a uniform distribution.
        doubtful |= any(isinstance(fact, Relation | Dependence) for fact in statement.facts)
    else:
        doubtful |= bool(statement.facts or model.symbols)
        context = claim.context if isinstance(claim, Independence) else {}
        if near := (model.states if statement.positive else context):
            doubtful |= any(block.factors for block in support(model).ancestral(near))
    if not doubtful:
        return False
    # A claim that fails in every case that the proof speaks of.
    probe = Relation("=", fmpq(0), fmpq(1))
    if isinstance(claim, Relation):
        probe = Relation("!=", claim.difference, claim.difference)
    elif isinstance(claim, Independence) and claim.context:
        probe = Relation("=", ("P", tuple(claim.context.items()), ()), fmpq(0))
    work = Budget(WORK)

    def search(goal: Goal) -> Json:
        if model is None:
            return joints.from_the_stock(goal) or joints.at_random(goal, seed)
        return witnesses.at_small_fractions(goal, seed, range(24), shrink=False)

    if with_share(Goal.start(replace(statement, claim=probe), work), 1, search):
        return False
    # A large model may use up the search. That casts doubt only where something was assumed.
    return not work.met or bool(statement.facts)


def proof_of_vacuity(goal: Goal) -> Steps | None:
    """Try to prove that the context is impossible, or that nothing meets the assumptions."""
    claim, steps = goal.statement.claim, [{"rule": "impossible"}]
    has_context = goal.statement.model and isinstance(claim, Independence) and claim.context
    found = with_share(goal, 2, lambda each: closes(each, steps)) if has_context else None
    return steps if found else vacuous_proof(goal)
