"""The order in which proofs and counterexamples are looked for: the cheap ones first."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from pgmsym.errors import LimitError
from pgmsym.kernel import Goal
from pgmsym.logic.certificate import Evidence, Statement, Vacuity
from pgmsym.logic.formulas import (
    FALSE,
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
from pgmsym.provers.contradictions import null_context, vacuity
from pgmsym.provers.counterexamples import joints, witnesses
from pgmsym.provers.counterexamples.solving import by_solving
from pgmsym.provers.counterexamples.trails import graph_of
from pgmsym.provers.maps import decide_map
from pgmsym.provers.polynomial.relations import is_wide
from pgmsym.provers.saturation import is_saturated
from pgmsym.semantics.algebra import ZERO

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


def prove_vacuous(statement: Statement, budget: int) -> Vacuity | None:
    """Try to prove that the context is impossible, or that nothing meets the assumptions."""
    goal = Goal.start(replace(statement, any_states=False), Budget(budget))

    def by_arithmetic(goal: Goal) -> Vacuity | None:
        absurd = goal.proving(FALSE)
        found = proofs.arithmetic_proof(absurd)
        if not found and (statement.model is None or is_saturated(statement)):
            found = proofs.arithmetic_proof(absurd, THOROUGH)
        return Vacuity("assumptions", tuple(found)) if found else None

    searches = [lambda each: null_context(each, ()) or vacuity(each)]
    if _needs_arithmetic(replace(statement, claim=Relation(ZERO, "=", ZERO))):
        searches.insert(0, by_arithmetic)
    return next(filter(None, (with_budget_fraction(goal, 2, each) for each in searches)), None)


def _needs_arithmetic(statement: Statement) -> bool:
    """Say whether it has an assumed relation, or a connective."""
    claims = (statement.claim, *statement.assuming)
    assumed = (x for fact in statement.assuming for x in atoms(fact))
    return any(map(is_compound, claims)) or any(isinstance(x, Relation) for x in assumed)


def _stages(statement: Statement, seed: int) -> list[Stage]:
    brief: list[Stage] = [(4, partial(by_solving, seed=seed, is_brief=True))]
    brief += [(1, proofs.arithmetic_proof)]
    long: list[Stage] = [(2, partial(by_solving, seed=seed, is_brief=False))]
    long += [(1, partial(proofs.arithmetic_proof, sizes=THOROUGH))]
    is_first = _needs_arithmetic(statement)
    has_sums = any(isinstance(x, Defined | Extreme) for x in terms_in(statement.claim))
    if (model := statement.model) is None:
        known: list[Stage] = [
            (1, joints.among_known),
            (1, proofs.hard_proof),
            (1, joints.along_a_path),
        ]
        return [
            (1, vacuity),
            (1, proofs.quick_proof),
            *([known[0], *brief, *known[1:]] if is_first else [*known, *brief[::-1]]),
            long[0],
            (12 if is_first or has_sums else 3, partial(joints.at_random, seed=seed)),
            (10, joints.require_meaning),
            long[1],
        ]
    small, claim = partial(witnesses.at_small_fractions, seed=seed), statement.claim
    # A false identity fails at almost any point. A false comparison may fail at few.
    points = 16 if isinstance(claim, Relation) and claim.op not in ("=", "!=") else 6
    middle: list[Stage] = [(1, partial(small, attempts=range(points))), (1, proofs.hard_proof)]
    if isinstance(claim, Relation) and (len(claim.ranging) > 3 or is_wide(claim)):
        middle.reverse()  # Each point would cost as much as the proof.
    elif isinstance(claim, Relation) and claim.op == "=" and applications(claim.difference, "exp"):
        middle.insert(0, (10, proofs.hard_proof))  # Points would be irrational.
    first: list[Stage] = [
        (30, vacuity),
        (1, proofs.quick_proof),
        (1, partial(witnesses.on_a_trail, seed=seed)),
    ]
    is_imap = isinstance(claim, Structure) and claim.kind == "imap"
    if is_imap and model.is_free and not statement.assuming and graph_of(model) is not None:
        return first  # On free factors, each independence splits, or has an active trail.
    middle.insert(0, (3, partial(witnesses.with_the_rest_at_zero, seed=seed)))
    last: Stage = (3, partial(small, attempts=range(6, 60)))
    if is_first and is_saturated(statement):  # The model adds nothing to the joint's cells.
        return [*first[1:], *brief, *long, *((40 * k, each) for k, each in [first[0], *middle])]
    if is_first and model.is_free:
        return [*first[1:], *brief, long[0], first[0], *middle, last, long[1]]
    if has_sums and model.is_free:
        return [*first, (10, middle[1][1]), brief[1], *middle, *brief[:1], last, *long]
    return [*first, *middle, *brief[::-1], last, *long]
