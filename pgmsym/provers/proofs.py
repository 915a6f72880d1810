"""Send each kind of claim to its provers."""

from dataclasses import replace
from functools import partial
from itertools import islice

from pgmsym.kernel import Goal
from pgmsym.logic.formulas import (
    Formula,
    Independence,
    Not,
    Relation,
    Structure,
    is_compound,
    mentions,
    negation,
)
from pgmsym.logic.steps import Assumption, Contradiction, FailsAt, Inequality, Suppose
from pgmsym.models.core.inference import support
from pgmsym.provers.arithmetic import refutation
from pgmsym.provers.attempts import (
    Prover,
    Steps,
    evaluator_for,
    kernel_accepts,
    usable_facts,
    with_budget_fraction,
)
from pgmsym.provers.failures import failures
from pgmsym.provers.independence import implications, model, structure
from pgmsym.provers.independence.premises import from_one_fact, read_definitions
from pgmsym.provers.independence.rewriting import by_rewriting, through_a_hidden_variable
from pgmsym.provers.polynomial import relations
from pgmsym.semantics.intervals import IntervalEvaluator


def quick_proof(goal: Goal) -> Steps | None:
    """Find a proof that does no algebra on the model's entries."""
    own = goal.statement.model
    if goal.claim in goal.facts:
        return [Assumption(goal.facts.index(goal.claim))]
    match goal.claim:
        case Relation() if kernel_accepts(goal, [Inequality()]):
            return [Inequality()]
        case Independence():
            found = from_one_fact(goal) or (own and model.by_structure(goal))
            if found or not goal.facts:
                return found or None
            by_rules = implications.by_rules
            return _with_definitions(goal, lambda each: with_budget_fraction(each, 1, by_rules))
        case Structure("imap"):
            return _with_definitions(goal, lambda each: structure.imap(each, quick_proof))
        case Structure("factorizes") if own is not None:
            return structure.factorizes(goal, quick_proof, by_algebra=False)
        case Not(Independence() as denied) if own is not None and own.is_one_distribution:
            return _dependence(goal, denied)
        case Relation() if own is None or _is_never_zero(goal):
            return _with_definitions(goal, lambda each: by_rewriting(each, quick_proof))
    return None


def _is_never_zero(goal: Goal) -> bool:
    """Rewriting does not notice a claim that is defined nowhere, so needs a model with no zeros."""
    if goal.facts or _is_gaussian(goal):
        return False
    blocks = support(goal.model).ancestral(name for name, _ in mentions(goal.claim))
    return not any(block.factors for block in blocks)


def _is_gaussian(goal: Goal) -> bool:
    return goal.statement.model is not None and bool(goal.model.normals)


def _with_definitions(goal: Goal, search: Prover) -> Steps | None:
    goal, lemmas = read_definitions(goal)
    found = search(goal)
    return found and [*lemmas, *found]


def proof(goal: Goal) -> Steps | None:
    """Find any proof."""
    repeated = isinstance(goal.claim, Structure | Not) and goal.claim not in goal.facts
    return (None if repeated else quick_proof(goal)) or hard_proof(goal)


def arithmetic_proof(goal: Goal, sizes: range = refutation.QUICK) -> Steps | None:
    """Find a proof that takes the connectives apart, and refutes each case by arithmetic."""
    if isinstance(goal.claim, Structure) and not any(map(is_compound, goal.facts)):
        return _structure(goal, lambda each: proof(each) or arithmetic_proof(each, sizes))
    parts = proof if any(map(is_compound, (goal.claim, *goal.facts))) else quick_proof
    return refutation.by_arithmetic(goal, quick_proof, parts, sizes)


def _structure(goal: Goal, prove: Prover) -> Steps | None:
    search = structure.imap if goal.claim_as(Structure).kind == "imap" else structure.factorizes
    return _with_definitions(goal, lambda each: search(each, prove))


def hard_proof(goal: Goal) -> Steps | None:
    """Find a proof by algebra, or by a linear program."""
    own = goal.statement.model
    match goal.claim:
        case Structure("imap" | "factorizes"):
            return _structure(goal, proof)
        case Independence():
            found = own and with_budget_fraction(goal, 1, model.by_algebra)
            return found or _from_facts(goal, implications.by_information)
        case Relation():
            found = own and relations.by_algebra(goal)
            if found and own and own.is_free and goal.claim.op == "=" and not goal.facts:
                # A chain of equalities reads better, and holds on any state spaces.
                chain = partial(through_a_hidden_variable, prove=quick_proof)
                found = with_budget_fraction(goal, 8, chain) or found
            return found or _from_facts(goal, lambda each: by_rewriting(each, proof))
        case Not(Independence() as denied):
            return _dependence(goal, denied)
    return None


def _from_facts(goal: Goal, search: Prover) -> Steps | None:
    """Try a search that reads only the assumptions, and only about discrete variables."""
    return _with_definitions(goal, search) if goal.facts and not _is_gaussian(goal) else None


def failure_using(goal: Goal, formula: Formula, using: tuple[int, ...]) -> FailsAt | None:
    """Find a place at which a formula fails at every point that some facts allow."""
    found = islice(failures(IntervalEvaluator(evaluator_for(goal, using)[0]), formula), 16)
    steps = (replace(each, using=using) for each in found)  # One may lean on what another noted.
    return next((x for x in steps if kernel_accepts(goal.proving(Not(formula)), [x])), None)


def _dependence(goal: Goal, denied: Independence) -> Steps | None:
    if goal.statement.model and (failure := failure_using(goal, denied, usable_facts(goal))):
        return [failure]
    for i, fact in enumerate(goal.facts):
        is_dependence = isinstance(fact, Not) and isinstance(fact.denied, Independence)
        if is_dependence and (steps := proof(goal.proving(negation(fact), denied))):
            return [Suppose(), Contradiction(i, tuple(steps))]
    return None
