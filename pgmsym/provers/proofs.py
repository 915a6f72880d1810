"""Send each kind of claim to its provers."""

from pgmsym.kernel.data import Json
from pgmsym.kernel.facts import assume
from pgmsym.kernel.goal import Goal, gives
from pgmsym.kernel.law import Law
from pgmsym.kernel.statement import Claim, Dependence, Factorizes, IMap, Independence, Relation
from pgmsym.kernel.tables import all_cells
from pgmsym.models.inference import support
from pgmsym.provers import independence, relations, structure
from pgmsym.provers.attempts import Steps, closes, subgoal, unless_refused, usable, with_share
from pgmsym.provers.failures import find_failure
from pgmsym.provers.writing import labels


def quick_proof(goal: Goal) -> Steps | None:
    """One that does no algebra on the model's entries."""
    claim = goal.statement.claim
    for i, fact in enumerate(goal.statement.facts):
        if fact == claim or (isinstance(claim, Independence) and gives(fact, claim, goal.work)):
            return [{"rule": "assumption", "fact": i}]
    match claim:
        case Independence() if goal.statement.model is not None:
            return independence.by_structure(goal)
        case IMap():
            return structure.imap(goal, quick_proof)
    return None


def proof(goal: Goal) -> Steps | None:
    claim = goal.statement.claim
    return (None if isinstance(claim, IMap) and not goal.statement.facts else quick_proof(goal)) or _hard(goal)


def _hard(goal: Goal) -> Steps | None:
    match goal.statement.claim:
        case IMap():
            return structure.imap(goal, proof)
        case Factorizes():
            return structure.factorizes(goal, proof)
        case _ if goal.statement.model is None:
            return None
        case Independence():
            return independence.by_algebra(goal)
        case Relation():
            return relations.by_algebra(goal)
        case Dependence(denied):
            using = usable(goal)
            failure = find_failure(assume(goal, using, 1)[0], denied)
            return failure and [{"rule": "differs", **failure, **({"using": using} if using else {})}]


def failure_of(goal: Goal, law: Law, claim: Claim) -> Json | None:
    """How the claim fails at every admissible value. A dependence fails by a proof."""
    if isinstance(claim, Dependence):
        steps = proof(subgoal(goal, claim.denied))
        return steps and {"proof": steps}
    return find_failure(law, claim)


def vacuous_proof(goal: Goal) -> Steps | None:
    """A proof that no value meets the assumptions."""
    statement = goal.statement
    if statement.model is not None and statement.positive and (found := with_share(goal, 2, _zero)):
        return found
    for i in range(len(statement.facts)):
        if found := with_share(goal, 2, lambda each, i=i: _contradiction(each, i)):  # type: ignore[misc]
            return found
    return None


def _contradiction(goal: Goal, i: int) -> Steps | None:
    fact = goal.statement.facts[i]
    using = [j for j in usable(goal) if j != i]
    if goal.statement.model is None:
        return None
    failure = unless_refused(lambda: failure_of(goal, assume(goal, using, 1)[0], fact))
    if failure is None and isinstance(fact, Relation) and not fact.ranging and fact.op != "!=":
        steps = relations.by_algebra(subgoal(goal, fact.opposite))
        failure = steps and {"proof": steps}
    step = {"rule": "contradiction", "fact": i, "failure": failure, "using": using}
    return [step] if failure and closes(goal, [step]) else None


def _zero(goal: Goal) -> Steps | None:
    """An event that a zero entry makes impossible."""
    model = support(goal.model)
    law = Law(model, goal.work)
    scopes = [f.scope for block in model.blocks.values() for f in block.factors]
    for scope in scopes:
        names = list(scope) if model.hidden.isdisjoint(scope) else sorted(model.visible)
        cells = law.weights(names, {})[0].cells
        for cell in all_cells(names, law.domains({}), goal.work):
            if cell not in cells:
                return [{"rule": "not_positive", "event": labels(model, dict(zip(names, cell, strict=True)))}]
    return None
