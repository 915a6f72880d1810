"""Run a certificate. This file lists every rule."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

from pgmsym.errors import CertificateError, require
from pgmsym.kernel.goal import Goal, Reduction
from pgmsym.kernel.rules import (
    arithmetic,
    counterexamples,
    distributions,
    factors,
    inequalities,
    logic,
    supports,
)
from pgmsym.logic import steps
from pgmsym.logic.certificate import Evidence, Excess, Statement, Vacuity
from pgmsym.logic.codec import read_certificate
from pgmsym.logic.formulas import FALSE, Relation, is_map
from pgmsym.logic.model import BlockModel
from pgmsym.logic.steps import Proof, Step, Witness
from pgmsym.semantics.points import require_defined_at_zero
from pgmsym.work import Work

RULES: Mapping[type, Callable[..., Reduction]] = {
    steps.Have: logic.have,
    steps.Assumption: logic.assumption,
    steps.Suppose: logic.suppose,
    steps.Contradiction: logic.contradiction,
    steps.Cases: logic.cases,
    steps.Instantiate: logic.instantiate,
    steps.Unfold: logic.unfold,
    steps.Map: counterexamples.prove_map,
    steps.Impossible: logic.impossible,
    steps.SumOut: factors.sum_out,
    steps.Split: factors.split,
    steps.Drop: factors.drop,
    steps.Fix: factors.fix,
    steps.Determine: factors.determine,
    steps.EachState: factors.each_state,
    steps.Regroup: factors.regroup,
    steps.WriteOut: factors.write_out,
    steps.Restrict: supports.restrict,
    steps.Generalize: factors.generalize,
    steps.Graphoid: distributions.graphoid,
    steps.Combine: distributions.combine,
    steps.Rewrite: distributions.rewrite,
    steps.Definition: distributions.definition,
    steps.Termwise: inequalities.termwise,
    steps.Inequality: inequalities.inequality,
    steps.Positivstellensatz: inequalities.positivstellensatz,
    steps.Polynomial: arithmetic.polynomial,
    steps.Abstract: arithmetic.abstract,
    steps.FailsAt: arithmetic.fails_at,
    steps.Potentials: arithmetic.potentials,
}


@dataclass(frozen=True)
class Outcome:
    """What the kernel has established about a statement."""

    statement: Statement
    finding: Literal["proved", "vacuous", "refuted"]
    evidence: Evidence
    counterexample: BlockModel | None  # The witness's point. For an `Excess`, the model itself.
    has_value: bool  # The claim is a relation on one distribution, and has a value there.


@dataclass(frozen=True)
class TracedStep:
    """A step, the goal that it met, the goal that it left, and the traces of its own proofs."""

    step: Step
    goal: Goal
    rest: Goal | None
    premises: tuple[Trace, ...]


Trace = tuple[TracedStep, ...]


def step(goal: Goal, applied: Step) -> Reduction:
    """Apply one step to a goal. Its premises are not yet checked.

    Parameters
    ----------
    goal : Goal
        What is left to prove. The step is charged to its budget of work.
    applied : Step
        A step of `pgmsym.logic.steps`.

    Returns
    -------
    Reduction
        The goal that is left, or None if the step ends the proof, and the premises. The caller
        must check the proof of each premise.

    Raises
    ------
    CertificateError
        If the step does not apply to the goal.
    BudgetError
        If the goal's work runs out. It is a `CertificateError` that says nothing of the step.

    Examples
    --------
    >>> from pgmsym import check
    >>> goal = Goal.start(check("A _|_ B", "A -> C <- B").outcome.statement, Work(10_000))
    >>> rest = step(goal, steps.SumOut(("C",))).rest
    >>> [block.heads for block in rest.blocks.values()]
    [('A',), ('B',)]
    """
    # With no admissible point, I(model) holds everything. So a map is never true vacuously.
    require(isinstance(applied, steps.Map) or not is_map(goal.claim), "a map needs its own rule")
    goal.work.spend(1, "a proof")
    return RULES[type(applied)](goal, applied)


def replay(certificate: object, limit: int) -> Outcome:
    """Establish what a certificate says within a limit of work.

    Parameters
    ----------
    certificate : object
        Plain JSON data, such as a verdict's ``certificate``. None of it is trusted.
    limit : int
        The most units of work to spend.

    Returns
    -------
    Outcome
        The statement, whether it is proved, vacuous or refuted, and the evidence.

    Raises
    ------
    CertificateError
        If the certificate is malformed, or does not establish its claim.
    BudgetError
        If the work passes the limit. It is a `CertificateError` that says nothing of the claim.

    Examples
    --------
    >>> from pgmsym import check
    >>> replay(check("A _|_ C | B", "A -> B -> C").certificate, limit=10_000).finding
    'proved'
    """
    return _run(certificate, limit, traced=False)[0]


def trace(certificate: object, limit: int) -> tuple[Trace, ...]:
    """Replay a certificate, and give the trace of each proof in its evidence.

    A witness has several: that the claim fails, and then that each assumption holds.

    Parameters
    ----------
    certificate : object
        Plain JSON data, such as a verdict's ``certificate``. None of it is trusted.
    limit : int
        The most units of work to spend.

    Returns
    -------
    tuple of Trace
        For each proof, its steps in order, each with the goal that it met and the one that it left.

    Raises
    ------
    CertificateError
        If the certificate is malformed, or does not establish its claim.
    BudgetError
        If the work passes the limit. It is a `CertificateError` that says nothing of the claim.

    Examples
    --------
    >>> from pgmsym import check
    >>> (proof,) = trace(check("A _|_ B", "A -> C <- B").certificate, limit=10_000)
    >>> [type(each.step).__name__ for each in proof]
    ['SumOut', 'Split']
    """
    return _run(certificate, limit, traced=True)[1]


def _run(certificate: object, limit: int, traced: bool) -> tuple[Outcome, tuple[Trace, ...]]:
    try:
        statement, evidence = read_certificate(certificate)
        goal, point = Goal.start(statement, Work(limit)), None
        if statement.model is not None:
            require_defined_at_zero(statement.model, goal.work)
        finding: Literal["proved", "vacuous", "refuted"] = "refuted"
        match evidence:
            case Witness():
                point, premises = counterexamples.refute(goal, evidence)
            case Excess():
                point, premises = statement.model, counterexamples.refute_map(goal, evidence)
            case Vacuity(of, proof):
                require(not is_map(goal.claim), "a map needs its own rule")
                finding, premises = "vacuous", ((goal, (steps.Impossible(), *proof)),)
                if of == "assumptions":
                    premises = ((goal.proving(FALSE), proof),)
            case _:
                finding, premises = "proved", ((goal, evidence),)
        done = [_prove(each, proof, traced) for each, proof in premises]
    except RecursionError:
        raise CertificateError("the certificate is nested too deeply") from None
    has_value = finding == "proved" and isinstance(goal.claim, Relation) and done[0][1]
    return Outcome(statement, finding, evidence, point, has_value), tuple(t for t, _ in done)


def _prove(goal: Goal, proof: Proof, traced: bool) -> tuple[Trace, bool]:
    """Each step leaves a goal for the next. The last, and only the last, leaves none."""
    found, reduction, statement = [], Reduction(goal), goal.statement
    for each in proof:
        if reduction.rest is None:
            raise CertificateError("a step follows the end of the proof")
        reduction = step(goal := reduction.rest, each)
        inner = tuple(_prove(*premise, traced)[0] for premise in reduction.premises)
        if traced:
            found.append(TracedStep(each, goal, reduction.rest, inner))
    require(reduction.rest is None, "the proof stops before it reaches the claim")
    is_same = reduction.has_value and (goal.claim, goal.statement.model) == (
        statement.claim,
        statement.model,
    )
    return tuple(found), is_same
