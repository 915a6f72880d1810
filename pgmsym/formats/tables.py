"""A joint table or a data set, as a sheet with a column for each variable."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import prod
from pathlib import Path

from pgmsym.errors import InputError
from pgmsym.formats.decimals import SLACK, Rounding, finite_decimal, float_error, is_number
from pgmsym.formats.declarations import Loaded
from pgmsym.formats.plain import Written, require_numbers
from pgmsym.formats.sheets import Sheet, inert, read_sheet, sheet_of, sheet_text
from pgmsym.formats.weights import (
    COUNT,
    PROBABILITY,
    WHOLE,
    label,
    names_weights,
    plain,
    require_no_unnamed_total,
    weight,
    weights_column,
    without_total,
)
from pgmsym.logic.names import brief, spell_event, unused
from pgmsym.models import Dataset, Joint
from pgmsym.models.core.entries import show, with_rounding
from pgmsym.models.core.model import kind_of
from pgmsym.models.core.states import Row, States, all_rows
from pgmsym.notation.numbers import number_text

MOST_WITH_ZEROS = 4096  # A larger joint is written without most of its zeros.


def read_table(path: Path, weights: str | bool | None = None, exact_labels: bool = False) -> Loaded:
    sheet = read_sheet(path, lambda cell: cell == weights or names_weights(cell))
    return _table(sheet, weights, exact_labels)


def _states(value: Dataset | Joint) -> States:
    if isinstance(value, Joint):
        return value.states
    columns = zip(value.names, zip(*value.counts, strict=True), strict=False)
    return {name: tuple(sorted(set(column), key=str)) for name, column in columns}


def _require_one_spelling(sheet: Sheet, columns: Sequence[int]) -> None:
    """Refuse two labels that differ only in case, spaces, width or a full stop at the end."""
    for i in columns:
        spellings = dict[str, str]()
        for cell, line in {cells[i]: line for line, cells in reversed(sheet.rows)}.items():
            if re.fullmatch(r"#(?:DIV/0!|VALUE!|REF!|NAME\?|NUM!|NULL!)", cell):
                raise sheet.error(f"{cell} is a spreadsheet's error, not a state.", line)
            key = " ".join(unicodedata.normalize("NFKC", cell).casefold().rstrip(".").split())
            if (other := spellings.setdefault(key, cell)) != cell:
                raise sheet.error(
                    f"{sheet.header[i]} has both {other!a} and {cell!a}. If they are one state, "
                    "spell it one way. If two, pass exact_labels=True (in a shell, "
                    "--exact-labels).",
                    line,
                )


def _table(sheet: Sheet, weights: str | bool | None, exact_labels: bool = False) -> Loaded:
    if not sheet.rows:
        raise sheet.error("There is no row under the header.")
    if not exact_labels:
        composed = [(n, [unicodedata.normalize("NFC", x) for x in row]) for n, row in sheet.rows]
        sheet = replace(sheet, rows=composed)
    column = weights_column(sheet, weights)
    if weights is not False:
        sheet = without_total(sheet, column)
    _require_header_and_cells(sheet)
    if column is not None and not exact_labels:
        require_no_unnamed_total(sheet, column)
    kept = [i for i in range(len(sheet.header)) if i != column]
    if not kept:
        raise sheet.error("There is no column for a variable.")
    _require_one_spelling(sheet, [] if exact_labels else kept)
    names = [sheet.header[i] for i in kept]
    rows = list(zip(*(_labels([cells[i] for _, cells in sheet.rows]) for i in kept), strict=True))
    if column is None:
        return Loaded(Dataset(names, rows))
    values = [weight(sheet, line, cells[column]) for line, cells in sheet.rows]
    title, whole = sheet.header[column], all(x.denominator == 1 for x in values)
    shares = not whole and abs(sum(values, Fraction(-1))) <= SLACK  # R heads these Freq too.
    look_like_counts = whole and sum(values) > 1 and not PROBABILITY.fullmatch(title)
    if (COUNT.fullmatch(title) and not shares) or look_like_counts:
        return Loaded(_counted(sheet, column, names, rows, values))
    joint = _joint(sheet, names, rows, values)
    with_rounding(joint.value, float_error(plain(cells[column]) for _, cells in sheet.rows))
    return joint


def _require_header_and_cells(sheet: Sheet) -> None:
    columns = list(zip(*(cells for _, cells in sheet.rows), strict=True))
    again = [name in column for name, column in zip(sheet.header, columns, strict=True)]
    ends_in_number = all(is_number(plain(name)) for name in sheet.header[-1:])
    if 2 * sum(again) > len(again) or (ends_in_number and any(again)):
        repeats = [line for line, cells in sheet.rows if cells == sheet.header]
        more = f" It is repeated on line {repeats[0]}." if repeats else ""
        raise sheet.error(f"This row looks like data, and must name the columns.{more}")
    for line, cells in sheet.rows:
        if "" in cells:
            raise sheet.error(f"The cell under {sheet.header[cells.index('')]!r} is empty.", line)


def _labels(cells: Sequence[str]) -> Sequence[str | int]:
    """Whole numbers become ints, which print the same and sort as numbers."""
    bare = {cell: label(cell) for cell in set(cells)}
    return [int(bare[x]) for x in cells] if all(map(WHOLE.fullmatch, bare.values())) else cells


def _counted(
    sheet: Sheet, column: int, names: list[str], rows: list[Row], values: list[Fraction]
) -> Dataset:
    counts = dict.fromkeys(rows, 0)
    for (line, cells), row, x in zip(sheet.rows, rows, values, strict=True):
        if x.denominator > 1 or re.search(r"[.,]\d{3}$", cells[column]):
            message = "is no plain count. Write a whole number, with nothing between its thousands."
            raise sheet.error(f"{cells[column][:40]!r} {message}", line)
        counts[row] += x.numerator
    try:
        return Dataset(names, counts)
    except InputError as error:
        raise sheet.error(error) from None


def _joint(sheet: Sheet, names: list[str], rows: list[Row], values: list[Fraction]) -> Loaded:
    first, rounding = dict[Row, int](), Rounding()
    for (line, _), row in zip(sheet.rows, rows, strict=True):
        if first.setdefault(row, line) != line:
            cell = spell_event(zip(names, row, strict=True))
            raise sheet.error(f"{cell} is given twice, here and on line {first[row]}.", line)
    try:
        entries = rounding.row([*map(number_text, values)], lambda: "the column of probabilities")
        return Loaded(Joint(names, dict(zip(rows, entries, strict=True))), rounding.rows)
    except InputError as error:
        raise sheet.error(str(error).replace("the column", "The column", 1)) from None


def write_table(value: object) -> Written:
    rows: list[tuple[Row, str]] = []
    if isinstance(value, Dataset):
        title, rows = "count", [(row, str(count)) for row, count in value.counts.items()]
    elif isinstance(value, Joint):
        require_numbers(value, "CSV")
        title, table = "probability", value.table
        for x in (x for x in table.values() if not x.is_Rational):
            raise InputError(f"CSV holds only fractions, not {show(x)}. Save it as .json.")
        first = tuple(value.states[name][0] for name in value.names)
        shown = [
            (*first[:i], state, *first[i + 1 :])  # So each state appears, and in its order.
            for i, name in enumerate(value.names)
            for state in value.states[name]
        ]
        small = prod(map(len, value.states.values())) <= MOST_WITH_ZEROS
        cells = all_rows(value.names, value.states) if small else dict.fromkeys([*shown, *table])
        exact = (
            (row, Fraction(table[row].p, table[row].q) if row in table else Fraction(0))
            for row in cells
        )
        rows = [(row, finite_decimal(x) or number_text(x)) for row, x in exact]
    else:
        raise InputError(f"CSV holds a Joint or a Dataset, not {kind_of(value)}.")
    texts = {*value.names, *(str(state) for row, _ in rows for state in row)}
    for text in sorted(x for x in texts if not x or x != x.strip()):
        raise InputError(f"CSV cannot keep {text!r}, which is blank at an end. Save it as .json.")
    changed = sorted(text for text in texts if inert(text) != text)
    lost = [f"{x!r} gets an apostrophe, or a spreadsheet would run it." for x in changed[:5]]
    header = [*value.names, unused(title, value.names)]
    text = sheet_text([header, *([*row, x] for row, x in rows)])
    return text, lost or _changes(value, text[1:], header[-1])


def _changes(value: Dataset | Joint, text: str, weights: str) -> list[str]:
    """What reading the text again would not bring back."""
    try:
        back = _table(sheet_of(text, "the file", names_weights), weights).value
    except InputError as error:
        return [f"pgmsym will not open it again ({error}) Save it as .json too."]
    own, read = ({v: [*map(str, own)] for v, own in _states(x).items()} for x in (value, back))
    changed = [(v, brief(read[v]), brief(own[v])) for v in value.names if own[v] != read[v]][:5]
    return [f"The states of {v} will be read as {new}, not as {old}." for v, new, old in changed]
