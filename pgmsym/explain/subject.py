"""What an explanation needs to know of a verdict."""

from typing import Protocol

from pgmsym.kernel import Outcome, Trace
from pgmsym.logic.formulas import Formula
from pgmsym.models import Model
from pgmsym.models.core.form import Form


class Asked(Protocol):
    @property
    def form(self) -> Form | None: ...
    @property
    def model(self) -> Model | None: ...  # The user's own. A certificate has none.


class Explainable(Protocol):
    """A `pgmsym.Verdict`, which stands above this package."""

    @property
    def heading(self) -> str: ...
    @property
    def scope(self) -> str: ...
    @property
    def notes(self) -> tuple[str, ...]: ...
    @property
    def claim(self) -> Formula: ...
    @property
    def assuming(self) -> tuple[Formula, ...]: ...
    @property
    def positive(self) -> bool: ...
    @property
    def question(self) -> Asked: ...
    @property
    def outcome(self) -> Outcome | None: ...
    @property
    def trace(self) -> tuple[Trace, ...]: ...
    @property
    def model(self) -> Model | None: ...
    @property
    def counterexample(self) -> Model | None: ...
