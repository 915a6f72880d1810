"""What became of a written proof."""

from dataclasses import dataclass
from enum import StrEnum

from pgmsym.checking.verdict import Verdict
from pgmsym.display import indented
from pgmsym.models import Model
from pgmsym.notation import Claim


class Fault(StrEnum):
    FALSE = "false"  # The line does not follow from the assumptions: there is a counterexample.
    WRONG_RULE = "true, but not by that rule"
    NEEDS_POSITIVITY = "needs positivity"
    UNJUSTIFIED = "unjustified"  # It has no reason, or one that cannot be used.
    RESTATES_GOAL = "restates the goal"
    INCOMPLETE = "incomplete"  # Every line is right, and none is the goal.
    UNDECIDED = "undecided"  # The checker could neither confirm the line nor fault it.


@dataclass(frozen=True, repr=False)
class ProofReport:
    """True when the proof is right, and false when it has a fault. If undecided, it raises."""

    claim: Claim
    assuming: tuple[Claim, ...]
    positive: bool
    steps: tuple[Verdict, ...]  # One for each step that stands, each with its certificate.
    fault: Fault | None = None
    line: str | None = None  # The number of the first bad line, as it was written.
    message: str = ""
    evidence: Verdict | None = None  # The refutation of that line.

    @property
    def counterexample(self) -> Model | None:
        return None if self.evidence is None else self.evidence.counterexample

    def __bool__(self) -> bool:
        if self.fault is Fault.UNDECIDED:
            raise ValueError(f"This proof could not be judged, so look at .fault. {self.message}")
        return self.fault is None

    def explain(self) -> str:
        if self.fault is None:
            assumed = (
                "; ".join([*map(str, self.assuming), *["positivity"] * self.positive]) or "nothing"
            )
            return f"The proof is right: it shows {self.claim}, assuming {assumed}."
        where = f"Line {self.line}: {self.fault}." if self.line else f"The proof is {self.fault}."
        return f"{where}\n{self.message}" + (
            f"\n\n{indented(self.evidence.explain())}" if self.evidence is not None else ""
        )

    __str__ = explain

    def __repr__(self) -> str:
        where = f" at line {self.line}" if self.line else ""
        return f"<ProofReport {self.fault or 'right'}{where}: {self.claim}>"
