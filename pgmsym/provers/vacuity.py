"""Is there anything for a proved claim to be about?"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from flint import fmpq

from pgmsym.errors import LimitError, UndefinedError
from pgmsym.kernel import Goal
from pgmsym.logic.certificate import Statement, Vacuity, all_steps
from pgmsym.logic.definitions import unfolded
from pgmsym.logic.formulas import (
    FALSE,
    Formula,
    Independence,
    Relation,
    Structure,
    atoms,
    is_compound,
    mentions,
)
from pgmsym.logic.model import BlockModel
from pgmsym.logic.steps import Positivstellensatz, Proof, Witness
from pgmsym.logic.terms import MutualInformation, Probability, applications, apply, probabilities_in
from pgmsym.models.core.inference import support
from pgmsym.provers.arithmetic.refutation import QUICK, THOROUGH
from pgmsym.provers.attempts import Budget, with_budget_fraction
from pgmsym.provers.contradictions import null_context, vacuity
from pgmsym.provers.counterexamples import joints, witnesses
from pgmsym.provers.counterexamples.solving import by_solving
from pgmsym.provers.proofs import arithmetic_proof
from pgmsym.provers.saturation import is_saturated

WORK = 300_000
PARTIAL = ("log", "logit", "sqrt", "pow")  # Operations that need their operands to have a sign.


def examine(statement: Statement, proof: Proof, seed: int, budget: int) -> Vacuity | bool:
    """Prove that a statement speaks of no case. Or else say whether none was found, even so."""
    claim, model = statement.claim, statement.model
    facts = tuple(x for x in statement.assuming if not _is_any_function(x, statement))
    work = min(WORK, budget) if facts else WORK
    sides = apply("add", *(x.written_difference for x in atoms(claim) if isinstance(x, Relation)))
    doubtful = bool(applications(whole := unfolded(sides), *PARTIAL))
    if applications(whole, "div") or any(x.condition for x in probabilities_in(whole)):
        # Arithmetic takes for granted that the sides are defined, and so does a normal form.
        is_arithmetic = any(isinstance(x, Positivstellensatz) for x in all_steps(proof))
        doubtful |= is_arithmetic or is_compound(claim) or whole is not sides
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
    if sides.operands:
        probe = Relation(sides, "!=", sides)
    elif isinstance(claim, Independence) and claim.context:
        probe = Relation(Probability(claim.context), "=", fmpq(0))
    met: list[LimitError] = []

    def search(goal: Goal) -> Witness | None:
        if model is None:
            return joints.among_known(goal) or joints.at_random(goal, seed)
        return witnesses.at_small_fractions(goal, seed, range(24), shrink=False)

    def finds(one: Callable[[Goal], Witness | None]) -> bool:
        probing = replace(statement, claim=probe, assuming=facts, any_states=False)
        return bool(with_budget_fraction(Goal.start(probing, Budget(work, met)), 1, one))

    solving = partial(by_solving, seed=seed, is_brief=False)
    has_relations = any(isinstance(x, Relation) for fact in facts for x in atoms(fact))
    if finds(partial(solving, is_brief=True) if has_relations else search):
        return False
    if has_relations and (found := _absurd(statement, work, QUICK)):
        return found
    if facts and (finds(solving) or (has_relations and finds(search))):
        return False
    if met and not facts:  # A large model may use up the search. That alone casts no doubt.
        return not is_defined_somewhere(statement, WORK)
    goal = Goal.start(replace(statement, any_states=False), Budget(max(work, budget)))
    found = with_budget_fraction(goal, 1, lambda each: null_context(each, ()) or vacuity(each))
    is_joint = has_relations and (model is None or is_saturated(statement))
    return found or (is_joint and _absurd(statement, budget, THOROUGH)) or True


def _is_any_function(fact: Formula, statement: Statement) -> bool:
    """Say whether a fact only makes a new variable a function of others, which it always can be."""
    match fact, statement.model:
        case Relation(MutualInformation((name,), same, given, ()), "=", 0), BlockModel() as model:
            block = model.blocks[model.block_of[name]]
            is_last = all(name not in each.inputs for each in model.blocks.values())
            others = (mentions(x) for x in statement.assuming if x != fact)
            is_own = same == (name,) and block.is_free_cpd and block.inputs == set(given)
            is_idle = is_last and not any(name in dict(each) for each in others)
            return is_own and is_idle and "(" in name and not statement.positive
    return False


def is_defined_somewhere(statement: Statement, budget: int) -> bool:
    """Say no if some relation in the claim is seen to have a value nowhere."""
    relations = (x for x in atoms(statement.claim) if isinstance(x, Relation))
    try:
        for each in (replace(statement, claim=x, any_states=False) for x in relations):
            with_budget_fraction(Goal.start(each, Budget(budget)), 1, joints.require_meaning)
    except UndefinedError:
        return False
    return True


def _absurd(statement: Statement, budget: int, sizes: range) -> Vacuity | None:
    goal = Goal.start(replace(statement, claim=FALSE, any_states=False), Budget(budget))
    found = with_budget_fraction(goal, 1, partial(arithmetic_proof, sizes=sizes))
    return Vacuity("assumptions", tuple(found)) if found else None
