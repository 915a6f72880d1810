"""The rules of propositional logic, and the one that unfolds definitions."""

from collections.abc import Sequence

from flint import fmpq

from pgmsym.errors import CertificateError, require
from pgmsym.kernel.goal import CLOSED, Goal, Reduction
from pgmsym.logic.formulas import (
    FALSE,
    And,
    Formula,
    Implies,
    Independence,
    Not,
    Or,
    Relation,
    negation,
)
from pgmsym.logic.steps import Assumption, Cases, Contradiction, Have, Impossible, Suppose, Unfold
from pgmsym.logic.terms import Probability
from pgmsym.semantics.differences import difference_at
from pgmsym.semantics.evaluate import ExactEvaluator
from pgmsym.semantics.separation import entails, maximal_separations


def have(goal: Goal, step: Have) -> Reduction:
    goal.require_meaningful(step.claim)
    return Reduction(goal.knowing(step.claim), ((goal.proving(step.claim), step.proof),))


def assumption(goal: Goal, step: Assumption) -> Reduction:
    fact, claim = goal.fact(step.fact), goal.claim
    follows = isinstance(claim, Independence) and entails(fact, claim, goal.work)
    require(follows or fact == claim, "the fact does not say that")
    return CLOSED


def suppose(goal: Goal, step: Suppose) -> Reduction:
    return Reduction(goal.proving(FALSE, negation(goal.claim)))


def contradiction(goal: Goal, step: Contradiction) -> Reduction:
    return Reduction(None, ((goal.proving(negation(goal.fact(step.fact))), step.proof),))


def cases(goal: Goal, step: Cases) -> Reduction:
    branches = _alternatives(goal.fact(step.fact))
    require(len(branches) == len(step.proofs), "each case needs its own proof")
    goals = (goal.knowing(*facts) for facts in branches)
    return Reduction(None, tuple(zip(goals, step.proofs, strict=True)))


def _alternatives(fact: Formula) -> Sequence[Sequence[Formula]]:
    """If the fact holds, then so does every formula of one of these lists."""
    match fact:
        case And(parts):
            return [parts]
        case Or(parts):
            return [[each] for each in parts]
        case Implies(premise, conclusion):
            return [[negation(premise)], [conclusion]]
        case Not(And(parts)):
            return [[negation(each)] for each in parts]
        case Not(Or(parts)):
            return [[negation(each) for each in parts]]
        case Not(Implies(premise, conclusion)):
            return [[premise, negation(conclusion)]]
        case Not(Not(denied)):
            return [[denied]]
        case Not(Relation(ranging=[]) as relation):
            return [[relation.opposite]]
        case Relation(left, "!=", right, ranging=[]):
            return [[Relation(left, "<", right)], [Relation(left, ">", right)]]
    raise CertificateError("that fact has no cases")


def impossible(goal: Goal, step: Impossible) -> Reduction:
    context = goal.claim_as(Independence).context
    return Reduction(goal.proving(Relation(Probability(context), "=", fmpq(0))))


def unfold(goal: Goal, step: Unfold) -> Reduction:
    if isinstance(goal.claim, Not) and isinstance(relation := goal.claim.denied, Relation):
        evaluator = ExactEvaluator(goal.model, goal.work, goal.statement.positive)
        defined = not relation.ranging and difference_at(evaluator, relation, {}).is_always_defined
        require(defined, "only one relation that is always defined can fail by its opposite")
        return Reduction(goal.proving(relation.opposite))
    separations = list(maximal_separations(goal.graph_of("imap"), goal.work))
    require(len(step.facts) == len(separations), "each separation needs one fact")
    for fact, separation in zip(step.facts, separations, strict=False):
        goal.require_entailed(fact, separation)
    return CLOSED
