"""Trying steps on the kernel, within a budget."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from pgmsym import kernel
from pgmsym.errors import CertificateError, LimitError, UndefinedError, require
from pgmsym.kernel import Goal
from pgmsym.logic.formulas import TRUE, Independence, Relation
from pgmsym.logic.steps import Step
from pgmsym.semantics.differences import Known, assume
from pgmsym.semantics.evaluate import ExactEvaluator
from pgmsym.work import Work

T = TypeVar("T")
Steps = list[Step]
Prover = Callable[[Goal], Steps | None]


class Budget(Work):
    """Work that remembers each limit that a search under it has met."""

    def __init__(self, limit: int, met: list[LimitError] | None = None) -> None:
        super().__init__(limit)
        self.met = [] if met is None else met


def with_budget_fraction(goal: Goal, parts: int, search: Callable[[Goal], T | None]) -> T | None:
    """Run a search on one of so many parts of the work that is left. Running out is a failure."""
    work = goal.work
    part = Budget(max(0, work.limit - work.spent) // parts, getattr(work, "met", None))
    try:
        return search(Goal(goal.statement, goal.blocks, part))
    except LimitError as error:
        part.met.append(error.with_traceback(None))
        return None
    finally:
        work.spent += min(part.spent, part.limit)


def unless_refused(action: Callable[[], T]) -> T | None:
    """Give None if the kernel says no. A limit, or a claim with no meaning, is not a no."""
    try:
        return action()
    except (LimitError, UndefinedError):
        raise
    except CertificateError:
        return None


def passes(check: Callable[[], object]) -> bool:
    """Say whether a check ends without a refusal."""
    return unless_refused(lambda: [check()]) is not None


def after(goal: Goal, steps: Sequence[Step]) -> Goal:
    """Find the goal that steps leave, or raise. Its claim is `TRUE` if they finish the proof."""
    for step in steps:
        require(goal.claim is not TRUE, "a step follows the end of the proof")
        reduction = kernel.step(goal, step)
        for premise in reduction.premises:
            require(after(*premise).claim is TRUE, "the proof stops before it reaches the claim")
        goal = reduction.rest or goal.claiming(TRUE)
    return goal


def try_step(goal: Goal, step: Step) -> Goal | None:
    """Find the goal after a step, if the kernel allows the step."""
    return unless_refused(lambda: after(goal, [step]))


def kernel_accepts(goal: Goal, steps: Sequence[Step]) -> bool:
    """Say whether the steps prove the goal."""
    return bool(unless_refused(lambda: after(goal, steps).claim is TRUE))


def by_one_step(find: Callable[[Goal], Step], goal: Goal) -> Steps | None:
    """Prove the goal by the step that a search finds, if it finds one and the kernel accepts it."""
    step = unless_refused(lambda: find(goal))
    return [step] if step and kernel_accepts(goal, [step]) else None


def usable_facts(goal: Goal) -> tuple[int, ...]:
    """Number the facts that algebra can use."""
    facts = enumerate(goal.facts)
    return tuple(i for i, fact in facts if isinstance(fact, Independence | Relation))


def evaluator_for(goal: Goal, using: Sequence[int], root: int = 1) -> tuple[ExactEvaluator, Known]:
    """Evaluate some of the goal's facts, as the kernel will."""
    facts = {number: goal.fact(number) for number in using}
    return assume(goal.model, goal.statement.positive, facts, root, goal.work)
