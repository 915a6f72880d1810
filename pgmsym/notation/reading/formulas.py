"""Read an entry or a feature, in which a word that is not known becomes a new symbol."""

from collections.abc import Collection

from pgmsym.logic.terms import Term, symbols_in
from pgmsym.notation.ambiguity.formulas import (
    multiplies,
    require_no_exclusive_or,
    require_plain_formula,
)
from pgmsym.notation.ambiguity.names import SMALL
from pgmsym.notation.parser import parse_expression, quoted_in
from pgmsym.notation.reading.words import arithmetic


def read_formula(text: str, symbols: Collection[str], variables: Collection[str] = ()) -> Term:
    """Read arithmetic on symbols and variables, and refuse a new name that has a second reading.

    >>> print(read_formula("2(w - 1) + r + s - rs + e^w", ()))
    2*(w - 1) + r + s - r*s + exp(w)
    """
    formula = parse_expression(text, frozenset(variables))
    if not (names := symbols_in(formula)):
        return formula
    exact = quoted_in(text)

    def is_known(word: str) -> bool:
        is_letter = word in names and word != "e" and bool(SMALL.fullmatch(word))
        return word in symbols or word in variables or word in exact or is_letter

    def may_split(word: str, parts: list[str]) -> bool:
        """A weight may be named after the variables that it multiplies, as in ``wX*X``."""
        own = [part for part in parts if part in variables]
        is_weight = 0 < len(own) < len(parts) and multiplies(formula, word, own)
        is_short = all(part in variables or SMALL.fullmatch(part.lower()) for part in parts)
        return is_short and not is_weight and len(set(parts)) == len(parts)

    read = arithmetic(formula, is_known, may_split)
    require_no_exclusive_or(read, variables)
    if new := {x for x in symbols_in(read) - exact if x not in symbols and x not in variables}:
        require_plain_formula(read, variables, new)
    return read
