"""The order in which proofs and counterexamples are looked for: the cheap ones first."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from pgmsym.errors import LimitError
from pgmsym.kernel import Goal
from pgmsym.logic.certificate import Evidence, Statement, Vacuity
from pgmsym.logic.formulas import (
    Formula,
    Relation,
    Structure,
    atoms,
    is_compound,
    is_map,
    terms_in,
)
from pgmsym.logic.steps import Have, Impossible, Witness
from pgmsym.logic.terms import Defined, Extreme, applications
from pgmsym.provers import proofs
from pgmsym.provers.arithmetic.refutation import THOROUGH
from pgmsym.provers.attempts import Budget, Steps, with_budget_fraction
from pgmsym.provers.contradictions import vacuity
from pgmsym.provers.counterexamples import joints, witnesses
from pgmsym.provers.counterexamples.solving import by_solving
from pgmsym.provers.counterexamples.trails import graph_of
from pgmsym.provers.maps import decide_map
from pgmsym.provers.polynomial.relations import is_wide
from pgmsym.provers.saturation import is_saturated
from pgmsym.provers.supports import on_the_support

# Into how many parts the budget is cut for a search, and that search.
Stage = tuple[int, Callable[[Goal], Steps | Evidence | None]]


@dataclass(frozen=True)
class Found:
    evidence: Evidence | None
    limits: tuple[LimitError, ...]  # Those that were met on the way.


def guess(statement: Statement, budget: int) -> Witness | None:
    """Find a counterexample that costs next to nothing, and that the kernel may refuse."""
    goal = Goal.start(statement, Budget(budget))
    return with_budget_fraction(goal, 1, witnesses.unchecked_trail_witness)


def search(statement: Statement, budget: int, seed: int) -> Found:
    """Look for evidence. Each stage has a budget of its own, so none can starve the next."""
    met: list[LimitError] = []

    def part(claim: Formula) -> Evidence | None:
        found = search(replace(statement, claim=claim), budget, seed)
        met.extend(found.limits)
        return found.evidence

    by_parts: list[Stage] = [(1, partial(decide_map, decide=part))]
    for parts, stage in by_parts if is_map(statement.claim) else _stages(statement, seed):
        if found := with_budget_fraction(Goal.start(statement, Budget(budget, met)), parts, stage):
            return Found(as_evidence(found) if isinstance(found, list) else found, ())
    return Found(None, tuple(met))


def as_evidence(steps: Steps) -> Evidence:
    """A proof that goes straight to an impossible context shows more: that the claim is vacuous."""
    at = next((i for i, step in enumerate(steps) if not isinstance(step, Have)), None)
    if at is not None and isinstance(steps[at], Impossible):
        return Vacuity("context", (*steps[:at], *steps[at + 1 :]))
    return tuple(steps)


def _needs_arithmetic(statement: Statement) -> bool:
    """Say whether it has an assumed relation, or a connective."""
    claims = (statement.claim, *statement.assuming)
    assumed = (x for fact in statement.assuming for x in atoms(fact))
    return any(map(is_compound, claims)) or any(isinstance(x, Relation) for x in assumed)


def _stages(statement: Statement, seed: int) -> list[Stage]:
    solve: Stage = (4, partial(by_solving, seed=seed, is_brief=True))
    solve_longer: Stage = (2, partial(by_solving, seed=seed, is_brief=False))
    prove: Stage = (1, proofs.arithmetic_proof)
    prove_longer: Stage = (1, partial(proofs.arithmetic_proof, sizes=THOROUGH))
    quick: Stage = (1, proofs.quick_proof)
    is_arithmetic = _needs_arithmetic(statement)
    has_sums = any(isinstance(x, Defined | Extreme) for x in terms_in(statement.claim))
    if (model := statement.model) is None:
        known: Stage = (1, joints.among_known)
        rules: list[Stage] = [(1, proofs.hard_proof), (1, joints.along_a_path)]
        return [
            (1, vacuity),
            quick,
            known,
            *(
                [solve, (1, on_the_support), prove, *rules]
                if is_arithmetic
                else [*rules, prove, solve]
            ),
            solve_longer,
            (12 if is_arithmetic or has_sums else 3, partial(joints.at_random, seed=seed)),
            (10, joints.require_meaning),
            prove_longer,
        ]
    claim, void = statement.claim, (30, vacuity)
    trail: Stage = (1, partial(witnesses.on_a_trail, seed=seed))
    is_imap = isinstance(claim, Structure) and claim.kind == "imap"
    if is_imap and model.is_free and not statement.assuming and graph_of(model) is not None:
        return [void, quick, trail]  # Each independence splits, or has an active trail.
    usual = _on_the_parameters(claim, seed)
    more: Stage = (3, partial(witnesses.at_small_fractions, seed=seed, attempts=range(6, 60)))
    if is_arithmetic and is_saturated(statement):  # The model adds nothing to the joint's cells.
        briefly = [(40 * parts, each) for parts, each in (void, *usual)]
        return [quick, trail, solve, prove, solve_longer, prove_longer, *briefly]
    if is_arithmetic and model.is_free:
        return [quick, trail, solve, prove, solve_longer, void, *usual, more, prove_longer]
    if has_sums and model.is_free:
        glance = (10, usual[1][1])
        return [void, quick, trail, glance, prove, *usual, solve, more, solve_longer, prove_longer]
    return [void, quick, trail, *usual, prove, solve, more, solve_longer, prove_longer]


def _on_the_parameters(claim: Formula, seed: int) -> list[Stage]:
    """Order the trial of points and the proof by algebra, both in a model's own parameters."""
    # A false identity fails at almost any point. A false comparison may fail at few.
    count = 16 if isinstance(claim, Relation) and claim.op not in ("=", "!=") else 6
    zeros: Stage = (3, partial(witnesses.with_the_rest_at_zero, seed=seed))
    points: Stage = (1, partial(witnesses.at_small_fractions, seed=seed, attempts=range(count)))
    algebra: Stage = (1, proofs.hard_proof)
    if isinstance(claim, Relation) and (len(claim.ranging) > 3 or is_wide(claim)):
        return [zeros, algebra, points]  # Each point would cost as much as the proof.
    if isinstance(claim, Relation) and claim.op == "=" and applications(claim.difference, "exp"):
        return [zeros, (10, proofs.hard_proof), points, algebra]  # Points would be irrational.
    return [zeros, points, algebra]
