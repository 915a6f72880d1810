"""The rules of propositional logic, and the one that unfolds definitions."""

from collections.abc import Sequence
from itertools import product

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
    instance,
    mentions,
    negation,
    no_covariance,
    ranging_in,
)
from pgmsym.logic.names import variable_of
from pgmsym.logic.steps import (
    Assumption,
    Cases,
    Contradiction,
    Have,
    Impossible,
    Instantiate,
    Suppose,
    Unfold,
)
from pgmsym.logic.terms import Probability, Value
from pgmsym.semantics.differences import difference_at
from pgmsym.semantics.evaluate import ExactEvaluator
from pgmsym.semantics.gaussian import is_definite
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
    branches = alternatives(goal, goal.fact(step.fact))
    require(len(branches) == len(step.proofs), "each case needs its own proof")
    goals = (goal.knowing(*facts) for facts in branches)
    return Reduction(None, tuple(zip(goals, step.proofs, strict=True)))


def alternatives(goal: Goal, fact: Formula) -> Sequence[Sequence[Formula]]:
    """List the cases of a fact. If it holds, then so does every formula of one of these lists.

    Parameters
    ----------
    goal : Goal
        It says which states there are, or which have been named.
    fact : Formula
        One with a connective, or one that denies a relation or an independence.

    Returns
    -------
    list of list of Formula

    Raises
    ------
    CertificateError
        If the fact has no cases.

    Examples
    --------
    >>> from pgmsym import check, parse_claim
    >>> from pgmsym.work import Work
    >>> goal = Goal.start(check("A _|_ B", "A; B").outcome.statement, Work(10_000))
    >>> alternatives(goal, parse_claim("A _|_ B or P(A=1) = 0"))
    [[parse_claim('A _|_ B')], [parse_claim('P(A=1) = 0')]]
    """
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
        case Not(Independence() as denied) if goal.statement.model and goal.statement.model.normals:
            require(is_definite(goal.model, denied.given), "what is given may have no variance")
            pairs = product(denied.left, denied.right)
            return [[Not(no_covariance(denied, *pair))] for pair in pairs]
        case Not(Relation() | Independence() as denied):
            goal.require_discrete()
            cells = _cells(goal, ranging_in(denied))
            # The equations sum to 0 over each side. So one that fails avoids both first cells.
            for side in (
                denied.sets[:2] if isinstance(denied, Independence) and goal.has_states else ()
            ):
                cells = [x for x in cells if any(x[v] != goal.model.states[v][0] for v in side)]
            return [[Not(instance(denied, cell))] for cell in cells]
    raise CertificateError("that fact has no cases")


def _cells(goal: Goal, names: Sequence[str]) -> list[dict[str, str]]:
    """List the ways to give these variables states. A new state is called as on paper."""
    named = {pair for each in (goal.claim, *goal.facts) for pair in mentions(each)}
    goal.work.spend(len(named) * len(names), "listing cases")
    cells: list[dict[str, str]] = [{}]
    for name in names:
        own, longer = variable_of(name), []
        for cell in cells:
            taken = named | {(variable_of(v), label) for v, label in cell.items()}
            labels = sorted(label for v, label in taken if v == own and label is not None)
            new = own.lower() if own[:1].isalpha() else "x"
            while any(new == label for _, label in taken):
                new += "'"
            labels = list(goal.model.states[own]) if goal.has_states else [*labels, new]
            goal.work.spend(len(labels) * (1 + len(taken)), "listing cases")
            longer += [{**cell, name: label} for label in labels]
        cells = longer
    return cells


def instantiate(goal: Goal, step: Instantiate) -> Reduction:
    fact, model = goal.fact(step.fact), goal.statement.model
    if not isinstance(fact, Independence | Relation):
        raise CertificateError("only a relation or an independence has cells")
    if isinstance(fact, Independence) and model and model.normals:
        left, right = ([v for v in side if v in step.cell] for side in (fact.left, fact.right))
        require(left and right, "the cell must name one variable from each side")
        return Reduction(goal.knowing(no_covariance(fact, left[0], right[0])))
    require(step.cell.keys() == {*ranging_in(fact)}, "the cell must hold the variables that range")
    for name, label in step.cell.items():
        goal.require_meaningful(Relation(Value(variable_of(name), label), "=", fmpq(0)))
    goal.charge_for(fact)
    return Reduction(goal.knowing(instance(fact, step.cell)))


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
