"""How factors, CPDs and models show themselves in a notebook and in LaTeX."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Any, Self

from pgmsym.display import html, latex
from pgmsym.display.parts import Cell, Heading, Part, ShownFormula, ShownTable, cut_table
from pgmsym.logic.names import spell, spell_label
from pgmsym.models.core.entries import Entry, rounding_in, show, with_rounding
from pgmsym.models.core.states import Row
from pgmsym.models.core.typesetting import entry_latex, notation_latex, typesetter

MOST_TABLES = 40


class Frozen:
    """A value whose fields are set once, while it is built."""

    _rounding = 0.0  # The relative error of the floats that it was built from, if any are rounded.

    def __new__(cls, *given: Any, **options: Any) -> Self:
        return with_rounding(super().__new__(cls), rounding_in([*given, *options.values()]))

    def _set(self, **fields: Any) -> None:
        vars(self).update(fields)

    def _with(self, **fields: Any) -> Self:
        """A copy, with these fields in place of its own."""
        copied = object.__new__(type(self))
        vars(copied).update(vars(self), **fields)
        return copied

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"A {type(self).__name__} is frozen. Build a new one.")


class Shown:
    """A value that lists its parts once, for a terminal, for a notebook and for LaTeX."""

    def _parts(self) -> list[Part]:
        raise NotImplementedError

    def _variables(self) -> Collection[str]:
        """The names to set as mathematics where a sentence has them."""
        return ()

    def latex(self) -> str:
        r"""Typeset the value as LaTeX.

        Returns
        -------
        str
            A fragment that needs only amsmath and amssymb.

        Examples
        --------
        >>> import pgmsym as pg
        >>> r"\frac{1}{3}" in pg.Factor("A", {0: "1/3", 1: 2}).latex()
        True
        """
        return latex.fragment(self._parts(), typesetter([*map(spell, self._variables())], ()))

    def _repr_latex_(self) -> str:
        return self.latex()

    def _repr_parts_(self) -> list[Part]:
        return self._parts()

    def _repr_html_(self) -> str:
        return html.page(self._parts())

    def __str__(self) -> str:
        return "\n\n".join(map(_as_text, self._parts()))


def _as_text(part: Part) -> str:
    return f"{part.word}{part.text and ': '}{part.text}" if isinstance(part, Heading) else str(part)


def display_parts(value: Shown) -> list[Part]:
    """List the headings, pictures, tables and sentences that show a model, a factor or a CPD."""
    return value._parts()


def formula(text: str) -> ShownFormula:
    """Of text in the notation."""
    return ShownFormula(text, partial(notation_latex, text))


def entry_cell(entry: Entry) -> ShownFormula:
    return ShownFormula(show(entry), partial(entry_latex, entry))


def entry_table(
    title: Cell, names: Sequence[str], last: Cell, cells: Mapping[Row, Entry]
) -> ShownTable:
    """A column for each name, and a last one for the entries."""
    rows: Iterable[list[Cell]] = (
        [*map(spell_label, row), entry_cell(entry)] for row, entry in cells.items()
    )
    header = [*(formula(spell(name)) for name in names), last]
    return cut_table(title, header, rows, len(cells), len(names))


def first_tables(tables: Iterable[Part], count: int, where: str) -> list[Part]:
    """Only the tables that will be shown are built."""
    rest = [f"... and {count - MOST_TABLES:,} more tables in {where}"] * (count > MOST_TABLES)
    return [*islice(tables, MOST_TABLES), *rest]
