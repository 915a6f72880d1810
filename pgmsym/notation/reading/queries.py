"""Read what ``prob`` is asked for: a probability, or any other term."""

import re
from collections.abc import Collection

from flint import fmpq

from pgmsym.errors import InputError
from pgmsym.logic.formulas import Relation
from pgmsym.logic.names import spell
from pgmsym.logic.terms import Probability, Term
from pgmsym.notation.expressions import OPERATOR
from pgmsym.notation.parser import parse_event, parse_expression, with_bare_words
from pgmsym.notation.reading.claims import States, read_claims
from pgmsym.notation.reading.words import as_operator


def parse_quantity(text: str, variables: Collection[str] = ()) -> Relation:
    """Parse ``A=1 or B=1 | C``, ``E[X | Y]`` or any expression, as the left side of a relation."""
    try:
        term = parse_event(text)
    except InputError:
        if not isinstance(text, str) or not re.search(
            rf"(?:P|p|Pr|{OPERATOR}|\}})\s*(?:\\left)?[(\[]", text
        ):
            raise
        term = parse_expression(text)
    match term:
        case Probability(((name, None),), ()) if name not in variables and as_operator(name):
            term = parse_expression(text)
    return with_bare_words(Relation(term, "=", fmpq(0)), text)


def read_quantity(text: str, states: States, symbols: Collection[str]) -> Term:
    """Read a query against a model's variables and symbols."""
    reading = read_claims([parse_quantity(text, states)], states, symbols)
    for name in reading.functions:
        raise InputError(f"{spell(name)} may be any function, so it has no one distribution.")
    (read,) = reading.claims
    return read.left if isinstance(read, Relation) else fmpq(0)
