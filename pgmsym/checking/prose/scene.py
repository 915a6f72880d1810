"""Where a proof stands, for the words of its next step."""

from dataclasses import dataclass, replace

from pgmsym.checking.prose import board
from pgmsym.kernel.algebra import Number
from pgmsym.kernel.data import Json
from pgmsym.kernel.goal import Goal
from pgmsym.kernel.statement import Independence, read_claim
from pgmsym.models.core.form import Form
from pgmsym.notation.claims import Claim

GLANCE = 20_000  # The work spent on a worked cell.
Item = tuple[str, list["Item"]]  # A step, and the steps inside it.


@dataclass(frozen=True)
class Scene:
    goal: Goal
    form: Form | None
    facts: tuple[Claim, ...]

    @property
    def context(self) -> dict[str, str]:
        claim = self.goal.statement.claim
        return dict(claim.context) if isinstance(claim, Independence) else {}

    @property
    def product(self) -> str:
        return board.joint(self.goal.blocks.values(), self.context)

    def starting(self, claim: Json) -> "Scene":
        statement = self.goal.statement
        lemma = replace(statement, claim=read_claim(claim, statement.model))
        return replace(self, goal=Goal.start(lemma, self.goal.work))

    def number(self, x: Number) -> str:
        return board.number(x, self.form) if self.form else str(x)

    def using(self, step: Json) -> str:
        used = "; ".join(str(self.facts[i]) for i in step.get("using", ()))
        return used and f", using {used}"

    def cite(self, number: int) -> str:
        return f"({self.facts[number]})"
