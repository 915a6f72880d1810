"""Probabilities to draw from, and their conversion to and from odds."""

from fractions import Fraction

CHANCES = [Fraction(x) for x in ("1/5", "1/4", "1/3", "2/5", "1/2", "3/5", "2/3", "3/4", "4/5")]


def to_odds(chance: Fraction) -> Fraction:
    return chance / (1 - chance)


def to_chance(odds: Fraction) -> Fraction:
    return odds / (1 + odds)
