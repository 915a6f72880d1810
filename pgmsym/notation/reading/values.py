"""Inside an expectation or an event, is a lower-case x one value of X, or X itself?

It is a value in ``P(Y <= x)`` and ``E[P(X=x | Z)]``. Books that have no capitals write ``E[x]``.
"""

from collections.abc import Iterator

from pgmsym.errors import InputError
from pgmsym.logic.terms import (
    CONNECTIVES,
    Apply,
    EventProbability,
    Extreme,
    Is,
    Moment,
    MutualInformation,
    Probability,
    Sum,
    Symbol,
    Term,
    as_event,
    parts_of,
    subterms,
)
from pgmsym.notation.reading.words import Vocabulary, call_of

Words = frozenset[str]


def held_fixed(whole: Term, words: Vocabulary) -> list[str]:
    """List the values that must not be averaged over, though they stand where that would happen."""
    held, averaged = set[str](), set[str]()
    for parts, outside, given in _averaged_parts(whole, _free(whole), words):
        own = frozenset[str]().union(*map(_free, parts))
        meanings = {word: found for word in own - given if (found := words.reading(word))}
        values = {word for word, x in meanings.items() if x.is_value and not x.primes}
        labels = {label for part in parts for _, label in _states(part) if label in values}
        fixed = labels | (values & outside)
        if any(not x.is_value for x in filter(None, map(words.reading, own))):
            fixed = values  # Beside a capital, a small letter is a value.
        elif fixed == values:
            fixed = labels  # Else nothing would be left to average over.
        held |= fixed
        averaged |= values - fixed
    for word in sorted(held & averaged):
        raise InputError(
            f"{word} is one value in one place, and random in another. Write a capital where it "
            "is random."
        )
    return sorted(held)


def _averaged_parts(
    term: Term, outside: Words, words: Vocabulary
) -> Iterator[tuple[tuple[Term, ...], Words, Words]]:
    """List the operands of each moment, and each relation in an event.

    Each comes with the words that have a value around it, and those that its condition fixes.
    """
    if isinstance(term, Sum | Extreme):
        outside |= {part for word in term.over for part in words.listed(word)}
    if isinstance(term, Probability):
        term = EventProbability(as_event(term.event), as_event(term.condition))
    if isinstance(term, Moment | EventProbability):
        events = [term.condition] if isinstance(term, Moment) else [term.event, term.condition]
        literals = [x for event in events for x in _literals(event)]
        relations = [x for x in literals if not isinstance(x, Is) or words.compares(x)]
        given = frozenset[str]().union(*(_free(x) for x in literals if x not in relations))
        if isinstance(term, Moment):
            yield term.operands, outside, given
        for each in relations:
            sides = (
                map(Symbol, (each.variable, each.label or "")) if isinstance(each, Is) else [each]
            )
            yield (*sides,), outside, frozenset()
    for part in parts_of(term):
        yield from _averaged_parts(part, outside, words)


def _literals(event: Term) -> Iterator[Term]:
    if isinstance(event, Apply) and event.op in CONNECTIVES:
        yield from (x for part in event.operands for x in _literals(part))
    else:
        yield event


def _states(term: Term) -> Iterator[tuple[str, str | None]]:
    """List the variables in the events of a term, each with its label."""
    for part in subterms(term):
        if isinstance(part, Is):
            yield part.variable, part.label
        elif isinstance(part, Probability):
            yield from part.event + part.condition


def _free(term: Term) -> Words:
    """Find the words that nothing in a term sums or averages over. Of X=x, that is the x."""
    match term:
        case Symbol(word):
            return frozenset([word, *(call_of(word) or ("", []))[1]])
        case Is() | Probability():
            return frozenset(label or name for name, label in _states(term))
        case MutualInformation(context=context):
            return frozenset(label or name for name, label in context)
        case Moment(condition=event):
            return _free_in_events(event)
        case EventProbability(event, condition):
            return _free_in_events(event, condition)
    inside = frozenset[str]().union(*map(_free, parts_of(term)))
    return inside.difference(term.over) if isinstance(term, Sum | Extreme) else inside


def _free_in_events(*events: Term) -> Words:
    states = (x for event in events for x in _literals(event) if isinstance(x, Is))
    return frozenset[str]().union(*map(_free, states))
