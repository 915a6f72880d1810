"""Send each kind of claim to its provers."""

from dataclasses import replace

from pgmsym.kernel.data import Json
from pgmsym.kernel.facts import assume
from pgmsym.kernel.goal import Goal
from pgmsym.kernel.law import Law
from pgmsym.kernel.model import Sparse
from pgmsym.kernel.statement import (
    Claim,
    Dependence,
    Factorizes,
    IMap,
    Independence,
    Relation,
    mentions,
)
from pgmsym.kernel.tables import all_cells
from pgmsym.models.core.inference import support
from pgmsym.provers import implications, independence, relations, structure
from pgmsym.provers.attempts import (
    Prover,
    Steps,
    closes,
    subgoal,
    unless_refused,
    usable,
    with_share,
)
from pgmsym.provers.failures import find_failure
from pgmsym.provers.premises import from_one_fact, read_definitions
from pgmsym.provers.rewriting import by_rewriting
from pgmsym.provers.writing import labels


def quick_proof(goal: Goal) -> Steps | None:
    """One that does no algebra on the model's entries."""
    statement = goal.statement
    if statement.claim in statement.facts:
        return [{"rule": "assumption", "fact": statement.facts.index(statement.claim)}]
    match statement.claim:
        case Independence():
            found = from_one_fact(goal) or (statement.model and independence.by_structure(goal))
            if found or not statement.facts:
                return found or None
            return _with_definitions(goal, lambda each: with_share(each, 1, implications.by_rules))
        case IMap():
            return _with_definitions(goal, lambda each: structure.imap(each, quick_proof))
        case Factorizes() if statement.model is not None:
            return structure.factorizes(goal, quick_proof, by_algebra=False)
        case Dependence(denied) if (
            statement.model is not None and statement.model.is_one_distribution
        ):
            return _dependence(goal, denied)
        case Relation() if statement.model is None or _is_never_zero(goal):
            return _with_definitions(goal, lambda each: by_rewriting(each, quick_proof))
    return None


def _is_never_zero(goal: Goal) -> bool:
    """Rewriting does not notice a claim that is defined nowhere, so needs a model with no zeros."""
    names = [name for name, _ in mentions(goal.statement.claim)]
    zeros = (b.factors for b in support(goal.model).ancestral(names))
    return not goal.statement.facts and not _is_gaussian(goal) and not any(zeros)


def _is_gaussian(goal: Goal) -> bool:
    return goal.statement.model is not None and bool(goal.model.normals)


def _with_definitions(goal: Goal, search: Prover) -> Steps | None:
    goal, lemmas = read_definitions(goal)
    found = search(goal)
    return found and [*lemmas, *found]


def proof(goal: Goal) -> Steps | None:
    claim = goal.statement.claim
    repeated = (
        isinstance(claim, IMap | Factorizes | Dependence) and claim not in goal.statement.facts
    )
    return (None if repeated else quick_proof(goal)) or hard_proof(goal)


def hard_proof(goal: Goal) -> Steps | None:
    statement = goal.statement
    match statement.claim:
        case IMap():
            return _with_definitions(goal, lambda each: structure.imap(each, proof))
        case Factorizes():
            return _with_definitions(goal, lambda each: structure.factorizes(each, proof))
        case Independence():
            found = statement.model and with_share(goal, 1, independence.by_algebra)
            if found or not statement.facts or _is_gaussian(goal):
                return found or None
            return _with_definitions(goal, implications.by_information)
        case Relation():
            found = statement.model and relations.by_algebra(goal)
            if found or not statement.facts or _is_gaussian(goal):
                return found or None
            return _with_definitions(goal, lambda each: by_rewriting(each, proof))
        case Dependence(denied):
            return _dependence(goal, denied)
    return None


def _dependence(goal: Goal, denied: Independence) -> Steps | None:
    statement, using = goal.statement, usable(goal)
    if statement.model and (failure := find_failure(assume(goal, using, 1)[0], denied)):
        return [{"rule": "differs", **failure, **({"using": using} if using else {})}]
    supposed = replace(goal, statement=replace(statement, facts=(*statement.facts, denied)))
    for i, fact in enumerate(statement.facts):
        if isinstance(fact, Dependence) and (steps := proof(subgoal(supposed, fact.denied))):
            return [{"rule": "suppose", "fact": i, "failure": {"proof": steps}}]
    return None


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
    if statement.model and isinstance(statement.claim, Independence) and statement.claim.context:
        steps = [{"rule": "impossible", "using": usable(goal)}]
        if len(statement.facts) and with_share(goal, 2, lambda each: closes(each, steps)):
            return steps
    for i in range(len(statement.facts)):
        if found := with_share(goal, 2, lambda each, i=i: _contradiction(each, i)):  # type: ignore[misc]
            return found
    return None


def _contradiction(goal: Goal, i: int) -> Steps | None:
    fact = goal.statement.facts[i]
    using = [j for j in usable(goal) if j != i]
    if isinstance(fact, Dependence):
        steps = proof(subgoal(goal, fact.denied))
        return steps and [{"rule": "contradiction", "fact": i, "failure": {"proof": steps}}]
    if goal.statement.model is None:
        return None
    failure = unless_refused(lambda: find_failure(assume(goal, using, 1)[0], fact))
    if failure is None and isinstance(fact, Relation) and not fact.ranging and fact.op != "!=":
        steps = relations.by_algebra(subgoal(goal, fact.opposite))
        failure = steps and {"proof": steps}
    step = {"rule": "contradiction", "fact": i, "failure": failure, "using": using}
    return [step] if failure and closes(goal, [step]) else None


def _zero(goal: Goal) -> Steps | None:
    """An event that a zero entry makes impossible."""
    model = support(goal.model)
    law = Law(model, goal.work)
    tables = [f for block in model.blocks.values() for f in block.factors if isinstance(f, Sparse)]
    for table in (each for each in tables if model.hidden.isdisjoint(each.scope)):
        for cell in all_cells(table.scope, law.domains({}), goal.work):
            if not table.rows.get(cell, table.default):
                event = labels(model, dict(zip(table.scope, cell, strict=True)))
                return [{"rule": "not_positive", "event": event}]
    if tables:  # Each has a hidden variable, so only the visible ones' joint can tell.
        names = sorted(model.visible)
        cells = law.weights(names, {})[0].cells
        for cell in all_cells(names, law.domains({}), goal.work):
            if cell not in cells:
                return [
                    {
                        "rule": "not_positive",
                        "event": labels(model, dict(zip(names, cell, strict=True))),
                    }
                ]
    return None
