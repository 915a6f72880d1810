"""A certificate: a statement, and the evidence that settles it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

from pgmsym.logic.formulas import Formula
from pgmsym.logic.model import BlockModel
from pgmsym.logic.steps import Cases, Contradiction, EachState, Have, Map, Proof, Step, Witness

FORMAT = "pgmsym certificate"
VERSION = 2


@dataclass(frozen=True)
class Statement:
    """The claim holds at every admissible point of the model at which the assumptions hold.

    With no model, the statement is about every distribution on finite state spaces.
    """

    model: BlockModel | None
    claim: Formula
    assuming: tuple[Formula, ...] = ()  # In a goal, the facts that steps have added follow these.
    positive: bool = False  # Keep to the points at which no visible cell has probability 0.
    # The model's free factors may be on any finite state spaces. No witness refutes this form.
    any_states: bool = False


@dataclass(frozen=True)
class Vacuity:
    """A proof that no point meets the assumptions, or that the context has probability 0."""

    of: Literal["assumptions", "context"]
    proof: Proof


@dataclass(frozen=True)
class Excess:
    """A proof of what a map leaves out: an I-map with an edge less, or an independence."""

    claim: Formula
    proof: Proof


Evidence: TypeAlias = Proof | Vacuity | Witness | Excess


def all_steps(proof: Proof) -> Iterator[Step]:
    """List each step of a proof, followed by those of the proofs inside it."""
    for step in proof:
        yield step
        if isinstance(step, Have | Contradiction | Map):
            yield from all_steps(step.proof)
        elif isinstance(step, Cases | EachState):
            yield from (inner for each in step.proofs for inner in all_steps(each))
