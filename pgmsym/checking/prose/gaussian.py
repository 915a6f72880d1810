"""The words for covariances."""

from collections.abc import Callable

from pgmsym.checking.prose import board
from pgmsym.checking.prose.scene import Scene
from pgmsym.kernel.algebra import Number
from pgmsym.kernel.data import Json
from pgmsym.kernel.gaussian import partial_covariances
from pgmsym.kernel.law import Law
from pgmsym.kernel.statement import Independence

WHY = "Normal variables are independent just when their covariance is 0."


def _named(left: list[str], right: list[str], claim: Independence) -> str:
    given = board.listed(sorted(claim.given))
    each = "covariance" if len(left) == len(right) == 1 else "covariances"
    return f"{each} of {board.listed(left)} with {board.listed(right)}{given and ' given '}{given}"


def covariance(scene: Scene, step: Json) -> str:
    claim = scene.goal.claim(Independence)
    named = _named(sorted(claim.left), sorted(claim.right), claim)
    return f"Work out the {named}{scene.using(step)}: every term cancels. {WHY}"


def correlation(
    law: Law, claim: Independence, pair: Json, number: Callable[[Number], str]
) -> list[str]:
    x, y = pair
    value = number(partial_covariances(law, claim)[x, y])
    return [f"The {_named([x], [y], claim)} is {value}, not 0."]
