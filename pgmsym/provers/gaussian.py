"""Independence in a linear Gaussian model, from its partial covariances."""

from collections.abc import Iterator

from pgmsym.kernel.data import Json
from pgmsym.kernel.gaussian import partial_covariances
from pgmsym.kernel.goal import Goal
from pgmsym.kernel.law import Law
from pgmsym.kernel.statement import Independence
from pgmsym.provers.attempts import Steps, closes, unless_refused, usable


def by_covariance(goal: Goal) -> Steps | None:
    for using in [{}, {"using": usable(goal)}] if usable(goal) else [{}]:
        if closes(goal, steps := [{"rule": "covariance", **using}]):
            return steps
    return None


def correlated(law: Law, claim: Independence) -> Iterator[Json]:
    """The pairs whose covariance, given what is given, is not plainly 0."""
    found = unless_refused(lambda: partial_covariances(law, claim)) or {}
    return (list(pair) for pair, x in found.items() if x)
