"""Exact numbers to and from text. Python's own conversions stop at 4,300 digits."""

import re
from fractions import Fraction
from numbers import Integral

from flint import fmpq, fmpz

from pgmsym.errors import InputError

MAX_EXPONENT = 10_000
MAX_BITS = 330_000  # About 100,000 digits.
DECIMAL = r"(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
DECIMAL_LABEL = re.compile(rf"([+-]?)({DECIMAL})")


def number_text(x: Fraction | int) -> str:
    return str(fmpq(x.numerator, x.denominator))


def read_decimal(text: str) -> Fraction:
    """
    >>> read_decimal("2.5e-1")
    Fraction(1, 4)
    """
    digits, _, exponent = text.lower().partition("e")
    whole, _, places = digits.partition(".")
    too_long = len(digits) > MAX_BITS * 3 // 10 or len(re.sub(r"^[+-]?0*", "", exponent)) > 5
    if too_long or abs(int(fmpz(exponent.lstrip("+") or "0"))) > MAX_EXPONENT:
        raise InputError(
            f"The number {text[:30]} is too long: the limits are {MAX_BITS * 3 // 10:,} digits "
            f"and an exponent of {MAX_EXPONENT:,}."
        )
    shift = int(fmpz(exponent.lstrip("+") or "0")) - len(places)
    return int(fmpz(whole + places)) * Fraction(10) ** shift


def whole(number: object, what: str, least: int) -> int:
    if not isinstance(number, Integral) or isinstance(number, bool) or int(number) < least:
        raise InputError(f"{what} must be a whole number from {least} up, not {number!r}.")
    return int(number)


def read_seed(seed: object) -> int:
    if not isinstance(seed, Integral):
        raise InputError(f"seed must be a whole number, not {seed!r}.")
    return int(seed)
