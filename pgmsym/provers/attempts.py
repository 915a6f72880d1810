"""Trying steps on the kernel, within a budget."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from pgmsym.errors import CertificateError, LimitError, UndefinedError
from pgmsym.kernel.data import Json
from pgmsym.kernel.goal import Goal
from pgmsym.kernel.proof import apply, prove
from pgmsym.kernel.statement import Claim, Independence, Relation
from pgmsym.kernel.work import Work

T = TypeVar("T")
Steps = list[Json]
Prover = Callable[[Goal], Steps | None]


class Budget(Work):
    """Work that remembers each limit that a search under it has met."""

    def __init__(self, limit: int, met: list[str] | None = None) -> None:
        super().__init__(limit)
        self.met = [] if met is None else met


def with_share(goal: Goal, share: int, search: Callable[[Goal], T | None]) -> T | None:
    """Run a search on one part in `share` of the work that is left. Running out is a failure."""
    work = goal.work
    part = Budget(max(0, work.limit - work.spent) // share, getattr(work, "met", None))
    try:
        return search(replace(goal, work=part))
    except LimitError as error:
        part.met.append(str(error))
        return None
    finally:
        work.spent += min(part.spent, part.limit)


def unless_refused(action: Callable[[], T]) -> T | None:
    """None if the kernel says no. A limit, or a claim with no meaning, is not a no."""
    try:
        return action()
    except (LimitError, UndefinedError):
        raise
    except CertificateError:
        return None


def closes(goal: Goal, steps: Steps) -> bool:
    def run() -> bool:
        prove(goal, steps)
        return True

    return bool(unless_refused(run))


def moved(goal: Goal, step: Json) -> Goal | None:
    """The goal after a step that leaves one, if the kernel allows the step."""
    return unless_refused(lambda: apply(goal, step))


def subgoal(goal: Goal, claim: Claim) -> Goal:
    """The goal of a lemma."""
    return Goal.start(replace(goal.statement, claim=claim), goal.work)


def usable(goal: Goal) -> list[int]:
    """The facts that algebra can use."""
    facts = enumerate(goal.statement.facts)
    return [i for i, fact in facts if isinstance(fact, Independence | Relation)]
