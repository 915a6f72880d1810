"""What a fit found."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from pgmsym.display.parts import Heading, Part, cut_table
from pgmsym.errors import InputError
from pgmsym.logic.names import brief, spell
from pgmsym.models import Model
from pgmsym.models.core.showing import Shown, formula


@dataclass(frozen=True, repr=False)
class Fit(Shown):
    """What `fit` or `max_entropy` found. It is worked out in floating point, so is no verdict.

    Attributes
    ----------
    objective : str
        What was maximized.
    exists, unique : bool or None
        Whether there is a maximum, and only one. None means that it is not known.
    note : str
        The same, in words.
    direction : mapping or None
        Where no maximum exists, a way in which the objective rises for ever. Where it is not
        unique, one that changes no probability that the objective holds.
    value : float or None
        The objective for each row of the data, without the prior.

    Examples
    --------
    >>> import pgmsym as pg
    >>> pg.fit(pg.LogLinearModel(["A"], ["w"]), ["A=1"]).direction
    {'w': 1.0}
    """

    objective: str
    exists: bool | None
    unique: bool | None
    note: str
    direction: Mapping[str, float] | None
    value: float | None  # For each row of the data, without the prior.
    _weights: Mapping[str, float] | None
    _template: Model

    @property
    def weights(self) -> Mapping[str, float]:
        """The fitted weights, those nearest to 0 if many tie. It raises if no maximum exists.

        Examples
        --------
        >>> import pgmsym as pg
        >>> found = pg.fit(pg.LogLinearModel(["A"], ["w"]), ["A=1", "A=1", "A=1", "A=0"])
        >>> round(found.weights["w"], 3)  # The log of the odds, 3 to 1.
        1.099
        """
        if self._weights is None:
            raise InputError(self.note)
        return dict(self._weights)

    @cached_property
    def model(self) -> Any:
        """The model with each symbol at its fitted weight, rounded to 12 digits.

        Examples
        --------
        >>> import pgmsym as pg
        >>> fitted = pg.fit(pg.LogLinearModel(["A"], ["w"]), ["A=1", "A=1", "A=1", "A=0"]).model
        >>> round(float(fitted.prob("A=1")), 3)
        0.75
        """
        return self._template.subs({v: Fraction(f"{x:.12g}") for v, x in self.weights.items()})

    def _parts(self) -> list[Part]:
        value = "" if self.value is None else f"; {self.value:.6g} for each row"
        parts: list[Part] = [Heading("Fit", f"{self.objective}{value}"), self.note]
        if self._weights is not None:
            rows = ([formula(spell(v)), f"{x:.6g}"] for v, x in self._weights.items())
            parts.append(cut_table("", ["weight", "value"], rows, len(self._weights), 1))  # type: ignore[arg-type]
        return parts

    def __repr__(self) -> str:
        return f"<Fit by {self.objective}: {self.note}>"


def along(direction: Mapping[str, float]) -> str:
    return brief([f"{spell(name)}: {x:+.3g}" for name, x in direction.items()], 8)
