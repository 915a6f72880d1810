"""Which column of a sheet weighs its rows, and which rows only add up others."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate
from math import prod

from pgmsym.errors import InputError
from pgmsym.formats.decimals import SLACK, is_number, read_number
from pgmsym.formats.sheets import Sheet
from pgmsym.logic.names import unknown

PROBABILITY = re.compile(r"(?i)probability_*|probabilities|probs?|pr?\s*\(.*\)")
COUNT = re.compile(r"(?i)count_*|counts|freq|frequency")
WHOLE = re.compile("0|-?[1-9][0-9]{0,14}")
_EITHER = re.compile(  # These may as well name a variable.
    r"(?i)pr?|n|#|%|weights?|value|percent(?:age)?|share|proportion|number|total|cases"
    r"|anzahl|häufigkeit|effectif|frecuencia"
)
_AMOUNT = re.compile(r"[-+]?[0-9.,][-+0-9.,eE/'’\s]*%?(?:\([0-9.,\s]+%?\))?")  # Also 12 (4.5%).
FULL = 2  # A table is nearly full if it has one in this many of the combinations.
_SURE_TOTAL = re.compile(r"(?i)(?:grand |sub-?)?totals?:?|summe:?|gesamt(?:ergebnis|summe)?:?")
_TOTAL = re.compile(
    rf"{_SURE_TOTAL.pattern}|(?:sum|all|somme|tota(?:le|al)|[Σ∑]|overall|both|ensemble|insgesamt):?"
    r"|.* total|(?:total|all|both) .*"
)
_DATE = re.compile(r"(?i)\d{1,2}[-. ]+[a-zä]{3}\.?|[a-zä]{3}[-. ]+\d{1,2}|\d+[-/.]\d+[-/.]\d+")


def names_weights(cell: str) -> bool:
    return bool(PROBABILITY.fullmatch(cell) or COUNT.fullmatch(cell))


def weights_column(sheet: Sheet, weights: str | bool | None) -> int | None:
    header = sheet.header
    if weights is False:
        return None
    if weights is not None:
        if not isinstance(weights, str) or weights not in header:
            raise sheet.error(unknown("column", str(weights), header, "this file"))
        return header.index(weights)
    _require_no_conditional(sheet)
    columns = list(zip(*(cells for _, cells in sheet.rows), strict=True))
    named = [i for i, title in enumerate(header) if names_weights(title)]
    if len(named) == 1:
        says_little = header[named[0]].lower().startswith("freq")
        if not says_little or _once_each(columns, named[0]):
            return named[0]
    if named:
        raise _question(sheet, named)
    if len(header) < 2:
        return None
    # A cell or two may be spoilt, as when a spreadsheet has made a date of 1/2.
    amounts = [set(filter(_AMOUNT.fullmatch, set(column))) for column in columns]
    numeric = [i for i, each in enumerate(amounts) if 2 * len(each) >= len(set(columns[i]))]
    chances = [
        i
        for i in numeric
        if not all(WHOLE.fullmatch(label(cell)) for cell in amounts[i])
        and (
            header[i].lower() in ("p", "pr")
            or (_once_each(columns, i) and _sums_to_one(sheet, columns[i]))
        )
    ]
    if len(chances) == 1:
        if counts := [i for i in numeric if _is_counted_by(sheet, columns[chances[0]], columns[i])]:
            raise _question(sheet, counts[:1])
        return chances[0]
    doubtful = [i for i in numeric if _may_weigh(sheet, columns, i)]
    if chances or (doubtful and len(sheet.rows) > 1):
        raise _question(sheet, chances or doubtful)
    return None


def _require_no_conditional(sheet: Sheet) -> None:
    """Refuse a column such as P(B | A), or P(B) where B has no column of its own."""
    variables = " ".join(title for title in sheet.header if "(" not in title)
    known = {"x", "joint", *re.findall(r"\w+", variables.casefold())}
    for title in (x for x in sheet.header if PROBABILITY.fullmatch(x) and "(" in x):
        names = re.findall(r"[(,]\s*(\w+)", title.casefold())
        if "|" in title or (names and known.isdisjoint(names)):
            raise sheet.error(
                f"{title!r} looks like a conditional probability. For that, use a TableCPD. If it "
                "is the joint probability of each row, name it 'probability'."
            )


def _is_counted_by(sheet: Sheet, shares: Sequence[str], counts: Sequence[str]) -> bool:
    """Say whether a column of shares may be only the rounded percentages of these counts."""
    if not all(map(WHOLE.fullmatch, counts)) or (total := sum(map(int, counts))) < 2:
        return False
    pairs = zip(shares, counts, strict=True)
    gaps = (weight(sheet, 0, share) - Fraction(int(n), total) for share, n in pairs)
    return _sums_to_one(sheet, shares) and all(abs(gap) < 0.01 for gap in gaps)


def _question(sheet: Sheet, columns: Sequence[int]) -> InputError:
    title = sheet.header[columns[-1]]
    cross = " A two-way table must be written with a row for each of its cells."
    return sheet.error(
        f"Is {title!r} a variable, or the weight of each row? Name one column 'probability' or "
        f"'count', or pass weights={title!r} or weights=False (in a shell, --weights or "
        f"--no-weights).{cross * (len(columns) > 1)}"
    )


def _once_each(columns: Sequence[Sequence[str]], without: int) -> bool:
    """Say whether the other columns tell all rows apart, as in a table of frequencies."""
    rows = list(zip(*(each for i, each in enumerate(columns) if i != without), strict=True))
    return len(set(rows)) == len(rows)


def _may_weigh(sheet: Sheet, columns: Sequence[Sequence[str]], column: int) -> bool:
    """Say whether a column of numbers has the shape of counts, rather than of a variable.

    It has if the other columns list each combination once. Raw data on few variables repeats
    combinations. On many it may not, but then most combinations are missing from it.
    """
    values, rows = {label(cell) for cell in columns[column]}, len(sheet.rows)
    hinted, ones = bool(_EITHER.fullmatch(sheet.header[column])), values <= {"-1", "0", "1"}
    if ones or hinted:
        return hinted and (not ones or _once_each(columns, column))
    levels = {i: len(set(each)) for i, each in enumerate(columns) if i != column}
    # A column that is different in each row, such as an id, says nothing about the shape.
    repeating = [i for i, count in levels.items() if count < rows]
    if repeating and not _once_each([columns[i] for i in repeating], -1):
        combinations = Counter(zip(*(columns[i] for i in repeating), strict=True))
        return _may_be_stacked(values, combinations, has_ids=len(repeating) < len(levels))
    is_code = all(len(cell) == 1 for cell in values) and 2 * len(values) <= rows
    is_full = prod(levels[i] for i in repeating) <= FULL * rows
    return is_full or (not is_code and column in (0, len(columns) - 1))


def _may_be_stacked(
    values: Collection[str], combinations: Counter[tuple[str, ...]], has_ids: bool
) -> bool:
    """Say whether these numbers may be the counts of several batches, one under another.

    They may if each combination of the other columns comes as often, or nearly so while most of
    the numbers differ. With no column of ids to show that a row is one case, any varied numbers
    may. Serial numbers are no counts, and nor are a few one-digit codes.
    """
    if not all(WHOLE.fullmatch(cell) and cell[0] != "-" for cell in values):
        return False
    rows, numbers = combinations.total(), sorted(map(int, values))
    is_serial = len(numbers) == rows == numbers[-1] - numbers[0] + 1
    most, least = max(combinations.values()), min(combinations.values())
    is_even = most == least and (numbers[-1] > 9 or len(numbers) > 5)
    is_varied = most - least <= max(1, most // 4) and 2 * len(numbers) > max(rows, 6)
    is_unclear = not has_ids and (len(numbers) > 5 or (len(numbers) > 3 and numbers[-1] > 9))
    return not is_serial and (is_even or is_varied or is_unclear)


def _sums_to_one(sheet: Sheet, cells: Sequence[str]) -> bool:
    try:
        return abs(sum((weight(sheet, 0, x) for x in cells), Fraction(-1))) <= SLACK
    except InputError:
        return False


def without_total(sheet: Sheet, column: int | None) -> Sheet:
    """A last row that only adds up the others is dropped. Any other row of totals is refused."""
    doubt = "This looks like a row of totals. Delete it, or else give its label another name."
    if column is None:
        line, (word, *_) = sheet.rows[-1]
        if _SURE_TOTAL.fullmatch(word) and all(x[0] != word for _, x in sheet.rows[:-1]):
            raise sheet.error(doubt, line)
        return sheet
    words = [[x for i, x in enumerate(cells) if x and i != column] for _, cells in sheet.rows]
    marked = [i for i, own in enumerate(words) if not own or any(map(_TOTAL.fullmatch, own))]
    if not marked:
        return sheet
    values = [weight(sheet, line, cells[column]) for line, cells in sheet.rows]
    above = [*accumulate(values, initial=Fraction(0))]
    *rest, last = values
    sure = len(rest) > 1 or not words[-1] or _SURE_TOTAL.fullmatch(words[-1][0])
    if sure and marked == [len(rest)] and abs(sum(rest) - last) <= SLACK and last > 1 - SLACK:
        return replace(sheet, rows=sheet.rows[:-1])
    halves = _halves(sheet, values)
    earlier, ends = set[Fraction](), {total: i for i, total in enumerate(above)}
    for i, (line, _) in enumerate(sheet.rows):
        # It adds up a run of two rows or more, above it or below it.
        heads = ends.get(above[i + 1] + values[i], 0) > i + 2
        adds_up = values[i] and (above[i] - values[i] in earlier or heads)
        is_margin = i == len(rest) and len(marked) > 2 and above[-1] % (last or 1) == 0
        is_margin = is_margin or not halves.isdisjoint(enumerate(sheet.rows[i][1]))
        if (adds_up or is_margin) and any(map(_TOTAL.fullmatch, words[i])):
            raise sheet.error(doubt, line)
        earlier |= {above[i - 1]} if i else set()
    return sheet


def require_no_unnamed_total(sheet: Sheet, column: int) -> None:
    """Refuse a last count that adds up the others, under a word that no other row has.

    Tiny counts, and equal ones as in 25, 25 and 50, do that by chance too often.
    """
    *above, (line, cells) = sheet.rows
    if not all(WHOLE.fullmatch(row[column]) for _, row in sheet.rows):
        return
    counts, total = [int(row[column]) for _, row in above], int(cells[column])
    if total >= 10 and total == sum(counts) and len(set(counts) - {0}) > 1:
        for i, word in enumerate(cells):
            if not _AMOUNT.fullmatch(word) and all(row[i] != word for _, row in above):
                raise sheet.error(
                    f"The count of {word!r} is the sum of the others. If it is a total, delete the "
                    "row. If it is a state, pass exact_labels=True (in a shell, --exact-labels).",
                    line,
                )


def _halves(sheet: Sheet, values: Sequence[Fraction]) -> set[tuple[int, str]]:
    """Find each word for a total whose rows weigh as much as two or more other labels together."""
    sums = defaultdict[tuple[int, str], Fraction](Fraction)
    for (_, cells), value in zip(sheet.rows, values, strict=True):
        for key in enumerate(cells):
            sums[key] += value
    levels, whole = Counter(column for column, _ in sums), sum(values)
    halves = (key for key, total in sums.items() if 2 * total == whole)
    return {(i, word) for i, word in halves if levels[i] > 2 and _TOTAL.fullmatch(word)}


def label(cell: str) -> str:
    """A whole number without the point and the zeros that a table of floats puts after it."""
    if re.fullmatch(r"-?\d(?:\.\d{1,20})?[eE]\+0\d", cell) and float(cell).is_integer():
        return str(int(float(cell)))
    return found[1] if (found := re.fullmatch(r"(-?\d+)[.,]0{1,2}(?:E\+00)?", cell)) else cell


def plain(cell: str) -> str:
    """No weight is large enough for a comma to part its thousands, counts aside."""
    return re.sub(r"^0 +(?=\d+/)|\s*%$", "", re.sub(r"\s*/\s*", "/", cell)).replace(",", ".")


def weight(sheet: Sheet, line: int, cell: str) -> Fraction:
    if _DATE.fullmatch(cell):
        message = "is a date. The spreadsheet may have made it of a fraction: format it as text."
        raise sheet.error(f"{cell!r} {message}", line)
    if re.fullmatch(r"\d{1,3}(?:[ \xa0\u202f'’]\d{3})+", cell):  # These part only thousands.
        cell = re.sub(r"\D", "", cell)
    try:
        text = plain(cell) if is_number(plain(cell)) else cell
        return read_number(text, lambda: "the weights") / (100 if cell.endswith("%") else 1)
    except InputError as error:
        raise sheet.error(error, line) from None
