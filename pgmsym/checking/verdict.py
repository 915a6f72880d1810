"""The answer to a claim."""

from __future__ import annotations

from copy import deepcopy
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Literal

from pgmsym import kernel
from pgmsym.checking.statements import Question
from pgmsym.display import html
from pgmsym.errors import InputError
from pgmsym.jsondata import Unchecked
from pgmsym.logic.formulas import Formula
from pgmsym.models import Model
from pgmsym.models.core.entries import build
from pgmsym.models.core.form import Form
from pgmsym.models.core.model import model_at_witness
from pgmsym.models.networks.from_blocks import form_from_blocks, model_from_blocks
from pgmsym.work import UNLIMITED


class Status(StrEnum):
    """What became of a claim. Only the kernel gives one of the first three.

    Examples
    --------
    >>> from pgmsym import check
    >>> check("A _|_ C | B", "A -> B -> C").status
    <Status.PROVED: 'proved'>
    """

    PROVED = "proved"  # The kernel accepted a proof.
    REFUTED = "refuted"  # The kernel evaluated an exact, admissible counterexample.
    VACUOUS = "vacuous"  # The kernel was shown that the claim has no case to speak of.
    EXHAUSTIVE = "exhaustive"  # Every case of a stated finite family was checked exactly.
    TESTED = "tested"  # Seeded numeric draws found nothing.
    UNKNOWN = "unknown"  # Nothing else applied.


@dataclass(frozen=True, eq=False, repr=False)
class Verdict:
    """The answer of `check`: a status, and one sentence on what it covers.

    It is true when proved and false when refuted. Any other status raises rather than pass for
    either: ask `passed` if a test is enough.

    Attributes
    ----------
    status : Status
        Proved, refuted, vacuous, tested or unknown.
    scope : str
        The models, state spaces and assumptions that the status covers.
    question : Question
        The claim and its model, as they were read.
    outcome : pgmsym.kernel.Outcome or None
        What the kernel established, with the statement and the evidence as typed values.
    notes : tuple of str
        Cautions, which an explanation begins with.
    perhaps_vacuous : bool
        It is proved, and no case was found for it to speak of.
    within_rounding : bool
        It turns on a gap that the rounding of the model's floats explains.

    Examples
    --------
    >>> from pgmsym import check
    >>> verdict = check("A _|_ C | B", "A -> B -> C")
    >>> bool(verdict), verdict.outcome.statement.any_states
    (True, True)
    """

    status: Status
    scope: str
    question: Question
    outcome: kernel.Outcome | None = None
    _certificate: Unchecked = None
    notes: tuple[str, ...] = ()
    perhaps_vacuous: bool = False
    within_rounding: bool = False

    @property
    def claim(self) -> Formula:
        """The claim, as it was read.

        Examples
        --------
        >>> from pgmsym import check
        >>> print(check("C ⊥ A | B", "A -> B -> C").claim)
        A _|_ C | B
        """
        return self.question.claim

    @property
    def assuming(self) -> tuple[Formula, ...]:
        """The assumptions, as they were read.

        Examples
        --------
        >>> from pgmsym import check
        >>> print(*check("A _|_ B", assuming=["C, B _|_ A"]).assuming)
        A _|_ B, C
        """
        return self.question.assuming

    @property
    def positive(self) -> bool:
        """Whether it was assumed that no cell has probability 0.

        Examples
        --------
        >>> from pgmsym import check
        >>> verdict = check("A _|_ B, C", assuming=["A _|_ B | C", "A _|_ C | B"], positive=True)
        >>> verdict.positive, verdict.passed
        (True, True)
        """
        return self.question.statement.positive

    @property
    def vacuous(self) -> bool:
        """Whether the claim is true only because its context or its assumptions are impossible.

        Examples
        --------
        >>> from pgmsym import check, examples
        >>> check("D _|_ E | A=1, C=0", examples.or_gate()).vacuous  # C is A or B.
        True
        """
        return self.status is Status.VACUOUS

    @property
    def heading(self) -> str:
        """The status, as the first line of the verdict gives it.

        Examples
        --------
        >>> from pgmsym import check
        >>> check("A _|_ C", "A -> B -> C").heading
        'refuted'
        """
        if self.perhaps_vacuous:
            met = "meets the assumptions and " if self.assuming or self.positive else ""
            return f"{self.status}, but no case was found that {met}gives it a value"
        return str(self.status)

    @cached_property
    def model(self) -> Model | None:
        """The model of the claim. That of a certificate is made from its blocks.

        Examples
        --------
        >>> from pgmsym import check
        >>> check("A _|_ C | B", "A -> B -> C").model.prob("B=1 | A=0")
        theta_B(1|A=0)
        """
        own, form = self.question.model, self.question.form
        return own if own is not None or form is None else model_from_blocks(form)

    @cached_property
    def counterexample(self) -> Model | None:
        """A model of exact numbers in which the assumptions hold and the claim fails.

        Examples
        --------
        >>> from pgmsym import check
        >>> found = check("A _|_ B", "A -> B").counterexample
        >>> found.prob("B=1 | A=0") == found.prob("B=1 | A=1")
        False
        """
        point = self.outcome.counterexample if self.outcome else None
        own, model = self.question.form, self.question.model
        if point is None or (own is not None and not own.symbols and not own.prefixes):
            return self.model if point else None  # With nothing free, it is its own.
        form: Form = form_from_blocks(point, own.states if own else None)
        values = {name: build(x, {}) for name, x in point.values.items()}
        member = None if model is None else model_at_witness(model, values, form)
        is_table = own is None and len(form.states) == 1  # As one of more variables would be.
        return model_from_blocks(form, self.model, is_table=is_table) if member is None else member

    @property
    def certificate(self) -> Unchecked:
        """Plain JSON data for `recheck`, as a copy of its own. Only exact verdicts have one.

        Examples
        --------
        >>> from pgmsym import check, recheck
        >>> recheck(check("A _|_ C | B", "A -> B -> C").certificate)
        <Verdict proved: A _|_ C | B>
        """
        return deepcopy(self._certificate)

    @property
    def trace(self) -> tuple[kernel.Trace, ...]:
        """What the kernel did at each step of each proof in the certificate.

        Examples
        --------
        >>> from pgmsym import check
        >>> (proof,) = check("A _|_ B", "A -> C <- B").trace
        >>> [type(each.step).__name__ for each in proof]
        ['SumOut', 'Split']
        """
        return kernel.trace(self._certificate, UNLIMITED) if self.outcome else ()

    @property
    def passed(self) -> bool:
        """True when proved, exhaustive or tested, and false when refuted.

        Examples
        --------
        >>> from pgmsym import check
        >>> check("A _|_ C | B", "A -> B -> C").passed, check("A _|_ C", "A -> B -> C").passed
        (True, False)
        """
        if self.status in (Status.UNKNOWN, Status.VACUOUS):
            raise ValueError(f"The verdict on {self.claim} is {self.status}: {self.scope}")
        return self.status is not Status.REFUTED

    def __bool__(self) -> bool:
        if self.status not in (Status.PROVED, Status.REFUTED):
            raise ValueError(
                f"The verdict on {self.claim} is {self.status}, which is neither proved nor "
                f"refuted. {self.scope if self.vacuous else 'Use .passed, or look at .status.'}"
            )
        return self.status is Status.PROVED

    def explain(self, format: Literal["text", "latex"] = "text") -> str:
        """Write out the proof step by step, or the counterexample and two numbers that differ.

        Parameters
        ----------
        format
            ``"latex"`` gives a fragment that needs only amsmath and amssymb.

        Returns
        -------
        str

        Examples
        --------
        >>> from pgmsym import check
        >>> print(check("A _|_ B", "A -> C <- B").explain())
        proved: A _|_ B
        ...
          1. The joint is P(A) P(B) P(C | A, B).
          2. Sum out C: ...
        """
        from pgmsym.explain import pages, text  # Loaded only when a verdict is explained.

        if is_latex(format):
            return pages.as_latex(pages.parts(self, pictured=False), [], [self])
        return text.explain(self)

    def _repr_html_(self) -> str:
        from pgmsym.explain import pages

        return html.page(pages.parts(self, pictured=True))

    def __str__(self) -> str:
        return f"{self.heading}: {self.claim}\n{self.scope}"

    def __repr__(self) -> str:
        return f"<Verdict {self.heading}: {self.claim}>"


def is_latex(format: str) -> bool:
    if format not in ("text", "latex"):
        raise InputError(f'The format of an explanation is "text" or "latex", not {format!r}.')
    return format == "latex"
