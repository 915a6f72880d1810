"""What is left to prove, part of the way through a proof."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

from pgmsym.errors import CertificateError, require
from pgmsym.jsondata import position
from pgmsym.logic.certificate import Statement
from pgmsym.logic.definitions import unfolded_size
from pgmsym.logic.formulas import Formula, Independence, Structure, mentions, terms_in
from pgmsym.logic.graph import MixedGraph
from pgmsym.logic.model import Block, BlockModel
from pgmsym.logic.steps import Proof
from pgmsym.logic.terms import EventProbability, Moment, Term
from pgmsym.logic.wellformed import require_formula
from pgmsym.semantics.separation import entails
from pgmsym.work import Work

F = TypeVar("F")


@dataclass(frozen=True)
class Goal:
    """A statement, and blocks whose product is the joint of their variables in its context."""

    statement: Statement
    blocks: Mapping[int, Block[Term]]
    work: Work

    @staticmethod
    def start(statement: Statement, work: Work) -> Goal:
        """Make the goal of a whole statement."""
        return Goal(statement, statement.model.blocks if statement.model else {}, work)

    def proving(self, claim: Formula, *facts: Formula) -> Goal:
        """Start again from the whole model, with another claim and perhaps more facts."""
        own = self.statement
        facts = own.assuming + facts if facts else own.assuming
        return Goal.start(
            Statement(own.model, claim, facts, own.positive, own.any_states), self.work
        )

    def claiming(self, claim: Formula) -> Goal:
        """Change the claim, and keep the blocks."""
        return Goal(replace(self.statement, claim=claim), self.blocks, self.work)

    def knowing(self, *facts: Formula) -> Goal:
        """Add facts."""
        return Goal(self.proving(self.claim, *facts).statement, self.blocks, self.work)

    @property
    def claim(self) -> Formula:
        """The formula to prove."""
        return self.statement.claim

    @property
    def facts(self) -> tuple[Formula, ...]:
        """The assumptions, followed by the facts that steps have added."""
        return self.statement.assuming

    def fact(self, number: int) -> Formula:
        """Give the fact at a position, counted from 0, or refuse a number that has none."""
        return self.facts[position(number, len(self.facts), "a fact")]

    def require_entailed(self, fact: int, wanted: Independence) -> None:
        """Refuse unless the fact of this number entails the wanted independence."""
        require(entails(self.fact(fact), wanted, self.work), "the fact does not give that")

    def claim_as(self, kind: type[F]) -> F:
        """Give the claim, or refuse one of another kind."""
        if not isinstance(self.claim, kind):
            raise CertificateError("this rule does not apply to this kind of claim")
        return self.claim

    def graph_of(self, kind: str) -> MixedGraph:
        """Give the graph of a structure claim, or refuse a claim of another kind."""
        claim = self.claim_as(Structure)
        require(claim.kind == kind, "this rule does not apply to this kind of claim")
        return claim.graph

    @property
    def model(self) -> BlockModel:
        """The model with its states. This is a rule's only way to a state or an entry.

        So a statement about any state spaces is proved only by rules that look at neither.
        """
        if self.statement.model is None or self.statement.any_states:
            raise CertificateError("this rule needs a model, with its own states")
        return self.statement.model

    @property
    def has_states(self) -> bool:
        """Is there a model with its own states, so that `model` will not refuse?"""
        return self.statement.model is not None and not self.statement.any_states

    @cached_property
    def context(self) -> Mapping[str, int]:
        """The positions of the states in an independence's context."""
        return self.model.cell(self.claim.context if isinstance(self.claim, Independence) else ())

    def block(self, head: str) -> tuple[int, Block[Term]]:
        """Find the block that is left of a variable, and its number."""
        number = self.statement.model.block_of.get(head) if self.statement.model else None
        if number is None or number not in self.blocks:
            raise CertificateError(f"no block of {head!r} is left")
        return number, self.blocks[number]

    def require_discrete(self) -> None:
        """Refuse a model that has Gaussian variables."""
        model = self.statement.model
        require(not (model and model.normals), "this rule needs discrete variables")

    def charge_for(self, formula: Formula) -> None:
        """Spend the work of writing out a new formula's events and moments."""
        defined = (x for x in terms_in(formula) if isinstance(x, Moment | EventProbability))
        self.work.spend(sum(map(unfolded_size, defined)) // 8, "writing out definitions")

    def require_meaningful(self, formula: Formula) -> None:
        """Check a formula that a step brings in. Any state spaces have only the labels named."""
        require_formula(formula, self.statement.model)
        self.charge_for(formula)
        if not self.has_states:
            unnamed = {pair for pair in mentions(formula) if pair[1] is not None}
            for each in (self.claim, *self.facts) if unnamed else ():
                self.work.spend(1, "a proof")
                unnamed.difference_update(mentions(each))
            require(not unnamed, "a step names a state that the statement does not")


@dataclass(frozen=True)
class Reduction:
    """What a step makes of a goal."""

    rest: Goal | None = None  # What the next step must prove. The last step leaves nothing.
    premises: tuple[tuple[Goal, Proof], ...] = ()  # Goals, with the step's own proofs of them.
    has_value: bool = False  # The step saw that one distribution gives its relation a value.


CLOSED = Reduction()
