"""What became of a written proof."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from pgmsym.checking.verdict import Verdict, is_latex
from pgmsym.display import html, indented
from pgmsym.display.parts import Heading, Part
from pgmsym.explain import pages
from pgmsym.models import Model
from pgmsym.notation import Formula


class Fault(StrEnum):
    """What is wrong with a line of a proof, or with the whole.

    Examples
    --------
    >>> from pgmsym import check_proof
    >>> check_proof("1. A _|_ B, C  given\\n2. A _|_ B | C  by decomposition from 1").fault
    <Fault.WRONG_RULE: 'true, but not by that rule'>
    """

    FALSE = "false"  # The line does not follow from the assumptions: there is a counterexample.
    WRONG_RULE = "true, but not by that rule"
    NEEDS_POSITIVITY = "needs positivity"
    UNJUSTIFIED = "unjustified"  # It has no reason, or one that cannot be used.
    RESTATES_GOAL = "restates the goal"
    INCOMPLETE = "incomplete"  # Every line is right, and none is the goal.
    UNDECIDED = "undecided"  # The checker could neither confirm the line nor fault it.


@dataclass(frozen=True, repr=False)
class ProofReport:
    """The answer of `check_proof`: true if the proof is right, and false if it has a fault.

    If it is undecided, asking for its truth raises.

    Attributes
    ----------
    claim, assuming, positive
        What the proof was to show, and from what.
    steps : tuple of Verdict
        One for each step that stands, each with its certificate.
    fault : Fault or None
        What is wrong.
    line : str or None
        The number of the first bad line, as it was written.
    message : str
        Why it is wrong.
    evidence : Verdict or None
        The refutation of that line.

    Examples
    --------
    >>> from pgmsym import check_proof
    >>> check_proof("1. A _|_ B, C  given\\n2. A _|_ B  by decomposition from 1")
    <ProofReport right: A _|_ B>
    """

    claim: Formula
    assuming: tuple[Formula, ...]
    positive: bool
    steps: tuple[Verdict, ...]
    fault: Fault | None = None
    line: str | None = None
    message: str = ""
    evidence: Verdict | None = None

    @property
    def counterexample(self) -> Model | None:
        """A distribution in which the assumptions hold and the first bad line fails.

        Examples
        --------
        >>> from pgmsym import check, check_proof
        >>> found = check_proof("1. A _|_ B  given\\n2. A _|_ C  by symmetry from 1").counterexample
        >>> check("A _|_ B", found).passed, check("A _|_ C", found).passed
        (True, False)
        """
        return None if self.evidence is None else self.evidence.counterexample

    def __bool__(self) -> bool:
        if self.fault is Fault.UNDECIDED:
            raise ValueError(f"This proof could not be judged, so look at .fault. {self.message}")
        return self.fault is None

    def explain(self, format: Literal["text", "latex"] = "text") -> str:
        """Write out the first bad line and its refutation, or what the proof shows.

        Parameters
        ----------
        format
            ``"latex"`` gives a fragment that needs only amsmath and amssymb.

        Returns
        -------
        str

        Examples
        --------
        >>> from pgmsym import check_proof
        >>> report = check_proof("1. A _|_ B, C  given\\n2. A _|_ B  by decomposition from 1")
        >>> print(report.explain())
        The proof is right: it shows A _|_ B, assuming A _|_ B, C.
        """
        if is_latex(format):
            verdicts = self.steps if self.evidence is None else (*self.steps, self.evidence)
            claims = [self.claim, *self.assuming]
            return pages.as_latex(self._parts(pictured=False), claims, verdicts)
        if self.fault is None:
            return f"The proof is right: {self._shows()}"
        evidence = "" if self.evidence is None else f"\n\n{indented(self.evidence.explain())}"
        return f"{self._where()}\n{self.message}{evidence}"

    def _shows(self) -> str:
        assumed = "; ".join([*map(str, self.assuming), *["positivity"] * self.positive])
        return f"it shows {self.claim}, assuming {assumed or 'nothing'}."

    def _where(self) -> str:
        is_numbered = str(self.line).isdigit()
        place = f"Line {self.line}" if is_numbered else f"The line that starts {self.line}"
        return f"{place}: {self.fault}." if self.line else f"The proof is {self.fault}."

    def _parts(self, *, pictured: bool) -> list[Part]:
        if self.fault is None:
            return [Heading("The proof is right", self._shows())]
        evidence = () if self.evidence is None else pages.parts(self.evidence, pictured=pictured)
        return [Heading(self._where()), self.message, *evidence]

    def _repr_html_(self) -> str:
        return html.page(self._parts(pictured=True))

    __str__ = explain

    def __repr__(self) -> str:
        where = f" at line {self.line}" if self.line else ""
        return f"<ProofReport {self.fault or 'right'}{where}: {self.claim}>"
