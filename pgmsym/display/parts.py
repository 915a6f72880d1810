"""What a value hands over to be shown: paragraphs, tables, numbered steps and pictures."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, TypeAlias

from pgmsym.display.text import MOST_ROWS, aligned

if TYPE_CHECKING:
    from pgmsym.display.picture import Picture

Step = tuple[str, list["Step"]]  # A step, and the steps inside it.


@dataclass(frozen=True)
class ShownFormula:
    """Its LaTeX is for math mode, and is made only when it is asked for."""

    text: str
    latex: Callable[[], str]

    def __str__(self) -> str:
        return self.text


Cell = str | ShownFormula


@dataclass(frozen=True)
class ShownTable:
    """The first rows of ``count``. The first ``keys`` columns label them."""

    title: Cell
    header: tuple[Cell, ...]
    rows: tuple[tuple[Cell, ...], ...]
    count: int
    keys: int

    @property
    def rest(self) -> str:
        """The words for the rows that are left out, if any are."""
        left_out = self.count - len(self.rows)
        return f"... and {left_out:,} more rows" if left_out else ""

    def __str__(self) -> str:
        rows = ([*map(str, row)] for row in self.rows)
        body = aligned([*map(str, self.header)], rows, self.count, self.keys)
        return f"{self.title}\n{body}" if self.title else body


def cut_table(
    title: Cell, header: Sequence[Cell], rows: Iterable[Sequence[Cell]], count: int, keys: int
) -> ShownTable:
    """Only the rows that will be shown are read."""
    return ShownTable(title, tuple(header), tuple(map(tuple, islice(rows, MOST_ROWS))), count, keys)


@dataclass(frozen=True)
class Heading:
    """A word in bold, and what it is said of."""

    word: str
    text: str = ""


@dataclass(frozen=True)
class Steps:
    steps: list[Step]


Part: TypeAlias = "str | Heading | ShownTable | Steps | Picture"
