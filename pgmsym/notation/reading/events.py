"""A bare A may be a variable that ranges, or an event, as in the first week of a course.

For a claim alone that makes no difference. Where it would, the question is refused.
"""

from collections.abc import Iterator, Sequence

from flint import fmpq

from pgmsym.errors import InputError
from pgmsym.logic.formulas import Formula, Relation, mentions, terms_in
from pgmsym.logic.names import spell
from pgmsym.logic.terms import (
    CONNECTIVES,
    Apply,
    EventProbability,
    Is,
    Probability,
    Sum,
    Term,
    applications,
    parts_of,
    subterms,
)
from pgmsym.notation.reading.words import Vocabulary


def require_plain_assumption(fact: Formula, words: Vocabulary) -> None:
    """Refuse to assume ``P(A) = 0.3`` or ``P(A) <= P(B)``, as written, of every state at once.

    ``P(A) > 0`` may be assumed, and so may an identity such as ``P(A, B) = P(A) P(B)``.
    """
    if not isinstance(fact, Relation):
        return
    sides = fact.left, fact.right
    left, right = ({*_left_of_a_bar(side)} & words.variables.keys() for side in sides)
    binary = (x for x in left | right if len(words.variables[x] or ()) <= 2)  # Or may be.
    names = sorted(name for name in binary if name in words.bare)
    number = next((side for side in sides if isinstance(side, fmpq)), None)
    if number is not None:
        is_unlikely = fact.op == "=" and number.p != 1  # No states are all that likely.
        names = [x for x in names if 0 < number <= 1 and (x[0].isupper() or is_unlikely)]
    elif not left or not right or (fact.op == "=" and left == right):
        return
    for name in (x for x in names if x[0].isupper() or number is not None):
        own = spell(name[0].upper() + name[1:])
        raise InputError(
            f"In {fact}, {spell(name)} may be an event, or range over its states. For an event, "
            f"name its state throughout, as in {own}=1. For every state, write {own}={own.lower()}."
        )


def _left_of_a_bar(term: Term) -> Iterator[str]:
    """List the words that have no state, and no sum over them, left of the bar in a probability."""
    match term:
        case Probability(event):
            yield from (name for name, label in event if label is None)
        case EventProbability(event):
            yield from (x.variable for x in subterms(event) if isinstance(x, Is) and not x.label)
        case Sum(over, body):
            yield from (name for name in _left_of_a_bar(body) if name not in over)
        case Apply("div", (top, bottom)):
            yield from {*_left_of_a_bar(top)} - {*_left_of_a_bar(bottom)}
        case Apply():
            yield from (name for part in parts_of(term) for name in _left_of_a_bar(part))


def require_one_style(claims: Sequence[Formula]) -> None:
    """Refuse ``P(not A)`` beside ``P(A=1)``: there A would range, and A=0 is meant."""
    wholes = (x for claim in claims for x in terms_in(claim) if isinstance(x, Apply))
    joined = (x for x in wholes if x.op in ("not", "or"))
    events = {x.variable for whole in joined for x in _states(whole) if x.label is None}
    for claim in claims if events else ():
        for name, label in (pair for pair in mentions(claim) if pair[0] in events and pair[1]):
            raise InputError(
                f"{spell(name)} stands as an event, and also as {spell(name)}={label}. "
                "Name its state throughout."
            )


def _states(event: Term) -> Iterator[Is]:
    if isinstance(event, Is):
        yield event
    elif isinstance(event, Apply) and event.op in CONNECTIVES:
        yield from (x for part in event.operands for x in _states(part))


def require_plain_complements(claim: Relation, words: Vocabulary) -> None:
    """Refuse ``AB^c``, as written, which may deny B or both."""
    for (denied,) in (x.operands for x in applications(claim.written_difference, "not")):
        if isinstance(denied, Is) and not denied.label:
            first, *rest = words.listed(denied.variable)
            if rest:
                raise InputError(
                    f"It is not clear how much of {denied.variable} is denied. Write a list, as in "
                    f"{first}, not {rest[0]}; or not ({first}, {rest[0]})."
                )
