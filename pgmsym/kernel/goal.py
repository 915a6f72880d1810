"""What is left to prove, part of the way through a proof."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

from pgmsym.errors import CertificateError
from pgmsym.kernel.data import Json, position
from pgmsym.kernel.graph import separated
from pgmsym.kernel.model import Block, Model
from pgmsym.kernel.statement import Claim, IMap, Independence, Statement
from pgmsym.kernel.work import Work

C = TypeVar("C")


@dataclass(frozen=True)
class Goal:
    """A statement, and blocks whose product is the law of their variables in its context."""

    statement: Statement
    blocks: Mapping[int, Block]
    work: Work

    @staticmethod
    def start(statement: Statement, work: Work) -> "Goal":
        return Goal(statement, statement.model.blocks if statement.model else {}, work)

    @property
    def model(self) -> Model:
        if self.statement.model is None:
            raise CertificateError("this rule needs a model")
        return self.statement.model

    def claim(self, kind: type[C]) -> C:
        if not isinstance(self.statement.claim, kind):
            raise CertificateError("this rule does not apply to this kind of claim")
        return self.statement.claim

    def claiming(self, claim: Claim) -> "Goal":
        return replace(self, statement=replace(self.statement, claim=claim))

    @property
    def context(self) -> dict[str, int]:
        claim = self.statement.claim
        return self.model.cell(claim.context) if isinstance(claim, Independence) else {}

    def fact(self, number: Json) -> Claim:
        return self.statement.facts[position(number, len(self.statement.facts), "a fact")]

    def pieces(self) -> list[frozenset[str]]:
        """The scope of each factor, and of each block's sum."""
        scopes = [frozenset(f.scope) for block in self.blocks.values() for f in block.factors]
        return scopes + [block.inputs for block in self.blocks.values()]


def gives(fact: Claim, wanted: Independence, work: Work) -> bool:
    """Does the fact say this, or say it of larger sets, so that summing gives it?"""
    match fact:
        case Independence(left, right, given, context):
            inside = wanted.left <= left and wanted.right <= right
            swapped = wanted.left <= right and wanted.right <= left
            return (inside or swapped) and wanted.given == given and wanted.context == context
        case IMap(graph) if not wanted.context:
            return separated(graph, wanted.left, wanted.right, wanted.given, work)
    return False
