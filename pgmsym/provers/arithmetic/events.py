"""Lemmas that let a comparison such as X > 0 be treated as any other event."""

from collections.abc import Iterator, Sequence
from itertools import product

from pgmsym.logic.formulas import Formula, Relation, terms_in
from pgmsym.logic.terms import (
    CONNECTIVES,
    SURE,
    Apply,
    EventProbability,
    Is,
    Probability,
    Term,
    apply,
    as_event,
    free_variables,
)
from pgmsym.notation.expressions import probability
from pgmsym.provers.arithmetic.lemmas import Lemma, standard
from pgmsym.semantics.algebra import ZERO

MOST_EVENTS = 5


def regions(facts: Sequence[Formula]) -> Iterator[Lemma]:
    """Say that no region of the Venn diagram of the facts' events has a negative probability."""
    events = list(dict.fromkeys(x for event in _events(facts) for x in _simple(event)))
    if 1 < len(events) <= MOST_EVENTS and not all(isinstance(x, Is) for x in events):
        for sides in product(*((x, apply("not", x)) for x in events)):
            yield standard(Relation(ZERO, "<=", probability(apply("and", *sides), SURE)))


def _events(facts: Sequence[Formula]) -> Iterator[Term]:
    for x in (part for fact in facts for part in terms_in(fact)):
        if isinstance(x, EventProbability) and not free_variables(x):
            yield from (x.event, x.condition)
        elif isinstance(x, Probability) and not free_variables(x):
            yield as_event(x.event + x.condition)


def _simple(event: Term) -> Iterator[Term]:
    """List the states and the comparisons that an event is made of."""
    if isinstance(event, Apply) and event.op in CONNECTIVES:
        yield from (x for part in event.operands for x in _simple(part))
    else:
        yield event
