"""The answer to a claim."""

from __future__ import annotations

from copy import deepcopy
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from pgmsym.errors import InputError

if TYPE_CHECKING:
    from pgmsym.checking.statements import Question
    from pgmsym.kernel import Outcome
    from pgmsym.kernel.data import Json
    from pgmsym.models import Model
    from pgmsym.notation import Claim


class Status(StrEnum):
    PROVED = "proved"  # The kernel accepted a proof.
    REFUTED = "refuted"  # The kernel evaluated an exact, admissible counterexample.
    VACUOUS = "vacuous"  # The kernel was shown that the claim has no case to speak of.
    EXHAUSTIVE = "exhaustive"  # Every case of a stated finite family was checked exactly.
    TESTED = "tested"  # Seeded numeric draws found nothing.
    UNKNOWN = "unknown"  # Nothing else applied.


@dataclass(frozen=True, eq=False, repr=False)
class Verdict:
    """A status, and one sentence on what it covers.

    It is true when proved and false when refuted. Any other status raises rather than pass for
    either: ask `passed` if a test is enough.
    """

    status: Status
    scope: str
    _question: Question
    _model: Model | None  # The user's own. A verdict from a certificate makes one when asked.
    _certificate: Json | None = None
    _outcome: Outcome | None = None
    _notes: tuple[str, ...] = field(default=())
    perhaps_vacuous: bool = False  # It is proved, and no case was found for it to speak of.
    _within_rounding: bool = False  # It turns on a gap that the rounding of floats explains.

    @property
    def claim(self) -> Claim:
        return self._question.claim

    @property
    def assuming(self) -> tuple[Claim, ...]:
        return self._question.assuming

    @property
    def positive(self) -> bool:
        return self._question.positive

    @property
    def vacuous(self) -> bool:
        """Is the claim true only because its context or its assumptions are impossible?"""
        return self.status is Status.VACUOUS

    @property
    def heading(self) -> str:
        """The status, as the first line of the verdict gives it."""
        if self.perhaps_vacuous:
            met = "meets the assumptions" if self.assuming or self.positive else "gives it a value"
            return f"{self.status}, but no case was found that {met}"
        return str(self.status)

    @cached_property
    def model(self) -> Model | None:
        from pgmsym.models.networks.from_blocks import model_from_blocks

        form = self._question.form
        return self._model if self._model is not None or form is None else model_from_blocks(form)

    @cached_property
    def counterexample(self) -> Model | None:
        """A model of exact numbers in which the assumptions hold and the claim fails."""
        from pgmsym.checking.counterexamples import counterexample_of

        return counterexample_of(self)

    @property
    def certificate(self) -> Json | None:
        """Plain JSON data for `recheck`, as a copy of its own. Only exact verdicts have one."""
        return deepcopy(self._certificate)

    @property
    def passed(self) -> bool:
        """True when proved, exhaustive or tested, and false when refuted."""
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
        """The proof step by step, or the counterexample and the two numbers that differ.

        The LaTeX is a fragment that needs only amsmath and amssymb.
        """
        from pgmsym.checking.prose import explanation, pages

        if is_latex(format):
            return pages.as_latex(pages.parts(self, pictured=False), [], [self])
        return explanation.explain(self)

    def _repr_html_(self) -> str:
        from pgmsym.checking.prose import pages
        from pgmsym.display import html

        return html.page(pages.parts(self, pictured=True))

    def __str__(self) -> str:
        return f"{self.heading}: {self.claim}\n{self.scope}"

    def __repr__(self) -> str:
        return f"<Verdict {self.heading}: {self.claim}>"


def is_latex(format: str) -> bool:
    if format not in ("text", "latex"):
        raise InputError(f'The format of an explanation is "text" or "latex", not {format!r}.')
    return format == "latex"
