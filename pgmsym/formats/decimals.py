"""Probabilities as other tools write them: decimals, in rows that may not quite sum to 1."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import lcm

from pgmsym.errors import InputError
from pgmsym.logic.names import brief
from pgmsym.models.core.entries import DOUBLE, Entry, rational
from pgmsym.notation.numbers import DECIMAL, MAX_EXPONENT, number_text, read_decimal

SLACK = Fraction(1, 1000)
PLACES = 17  # A double holds no more.
MOST_PLACES = 60
_FARTHEST = rational(Fraction(10**MAX_EXPONENT))
_NUMBER = re.compile(rf"([+-]?)({DECIMAL})(?:/(0*[1-9][0-9]*))?")
Where = Callable[[], str]  # Names a row. It is called only for a message.


@dataclass(frozen=True)
class RoundedRow:
    row: str
    total: Fraction  # What the file's numbers sum to.


@dataclass
class Rounding:
    """Reads rows, and keeps a list of those that had to be divided by their sum."""

    rows: list[RoundedRow] = field(default_factory=list)
    error: float = 0.0  # The relative error of the numbers, if they were printed from floats.
    _seen: dict[tuple[str, ...], tuple[tuple[Entry, ...], Fraction]] = field(default_factory=dict)

    def row(self, numbers: Sequence[str], where: Where) -> tuple[Entry, ...]:
        if (key := tuple(numbers)) not in self._seen:
            known = {text: read_number(text, where) for text in dict.fromkeys(key)}
            self.error = max(self.error, float_error(known))
            total = sum(filter(None, map(known.get, key)), Fraction(0))
            if abs(total - 1) > SLACK:
                shown = f"{float(total):.6g}" if total < 10**9 else "far more than 1"
                raise InputError(f"{where()} sums to {shown}, not 1: {brief(key)[:200]}.")
            exact = {text: rational(x if total == 1 else x / total) for text, x in known.items()}
            self._seen[key] = tuple([exact[text] for text in key]), total
        entries, total = self._seen[key]
        if total != 1:
            self.rows.append(RoundedRow(where(), total))
        return entries


def float_error(numbers: Iterable[str]) -> float:
    """Find the relative error of decimals that were cut short, as by Excel or in printing a float.

    One with under six digits is taken as meant. So is one that is too long for a float, and a
    binary fraction such as 0.109375.

    >>> float_error(["0.333", "0.109375"]), float_error(["0.035714286"])
    (0.0, 1e-07)
    """
    error = 0.0
    for text in (x for x in numbers if 6 < len(x) < 30 and re.fullmatch(DECIMAL, x)):
        digits = len(text.lower().partition("e")[0].replace(".", "").strip("0"))
        if 6 <= digits <= PLACES + 2 and (bottom := read_decimal(text).denominator) & (bottom - 1):
            is_float = digits <= PLACES or text == f"{float(text):.18e}"
            error = max(error, is_float * max(float(f"1e{1 - digits}"), DOUBLE))
    return error


def rounding_note(rows: Sequence[RoundedRow]) -> str:
    worst = max(rows, key=lambda each: abs(each.total - 1))
    count = "1 row does" if len(rows) == 1 else f"{len(rows):,} rows do"
    return (
        f"{count} not sum to exactly 1. Each was divided by its sum. "
        f"The worst is {worst.row}, off by {float(abs(worst.total - 1)):.2g}."
    )


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text))


def read_number(text: str, where: Where) -> Fraction:
    """A decimal or a fraction that is not negative."""
    if not (match := _NUMBER.fullmatch(text)):
        raise InputError(f"In {where()}, {text[:40]!r} is not a number.")
    value = read_decimal(match[2]) / read_decimal(match[3]) if match[3] else read_decimal(match[2])
    if value and match[1] == "-":
        raise InputError(f"An entry of {where()} is {text[:40]}, and an entry cannot be negative.")
    return value


def finite_decimal(x: Fraction) -> str | None:
    """
    >>> finite_decimal(Fraction(3, 8)), finite_decimal(Fraction(1, 3))
    ('0.375', None)
    """
    places = x.denominator.bit_length()
    digits, rest = divmod(x.numerator * 10**places, x.denominator)
    if rest:
        return None
    text = number_text(digits).zfill(places + 1)
    return f"{text[:-places]}.{text[-places:]}".rstrip("0").rstrip(".")


@dataclass
class Writing:
    """Writes numbers as decimals, and counts the tables or rows that no decimals hold."""

    scaled: int = 0  # Each entry is off by one small factor, which the sum takes out again.
    rounded: int = 0

    def row(self, entries: Sequence[Entry]) -> list[str]:
        if all(x.is_Rational for x in entries):
            values = [Fraction(x.p, x.q) for x in entries]
            common = lcm(*(x.denominator for x in values))
            places = len(number_text(common)) + PLACES
            if common.bit_length() <= MAX_EXPONENT and finite_decimal(Fraction(1, common)):
                return [finite_decimal(x) or "" for x in values]
            if places <= MOST_PLACES:
                self.scaled += 1
                scale = Fraction(10**places // common * common, 10**places)
                return [finite_decimal(x * scale) or "" for x in values]
        for x in (x for x in entries if x and not 1 / _FARTHEST < x < _FARTHEST):
            raise InputError(f"No decimal that can be read holds {x.evalf(3)}. Save it as .json.")
        self.rounded += 1
        return [str(x.evalf(PLACES)) for x in entries]

    def losses(self, unit: str) -> list[str]:
        scaled = (
            f"Entries in {self.scaled:,} of the {unit} have no finite decimal, and are off by "
            "less than 1e-17 of their size. pgmsym reads the same distribution back; other "
            "tools may not."
        )
        rounded = f"Entries in {self.rounded:,} of the {unit} are rounded to {PLACES} digits."
        return [scaled] * bool(self.scaled) + [rounded] * bool(self.rounded)
