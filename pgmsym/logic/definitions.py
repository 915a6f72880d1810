"""What events, moments and informations mean: each unfolds to sums of probabilities."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import product
from math import prod

from flint import fmpq

from pgmsym.errors import require
from pgmsym.logic.names import variable_of
from pgmsym.logic.terms import (
    CONNECTIVES,
    RELATIONS,
    Apply,
    Defined,
    Divergence,
    Event,
    EventProbability,
    Is,
    Moment,
    MutualInformation,
    Probability,
    Sum,
    Symbol,
    Term,
    Value,
    apply,
    as_pairs,
    at_cell,
    free_variables,
    minus,
    parts_of,
    subterms,
    with_parts,
)

MOST_UNFOLDED = 100_000  # What writing out a term may add to its size.
ONE = fmpq(1)
Conjunction = frozenset[Term]  # Of states and relations.


def unfolded(term: Term) -> Term:
    """Write out every defined term inside a term."""
    is_plain = not any(isinstance(part, Defined) for part in subterms(term))
    return term if is_plain else _unfolded(term)


def _unfolded(term: Term) -> Term:
    return _unfolded(definition(term)) if isinstance(term, Defined) else with_parts(term, _unfolded)


def unfolded_size(term: Term) -> int:
    """Bound the count of a term's parts once it is written out, to within a small factor."""
    size = 1 + sum(map(unfolded_size, parts_of(term)))
    if not isinstance(term, Moment | EventProbability):
        return size
    events = (
        (term.condition, term.event) if isinstance(term, EventProbability) else (term.condition,)
    )
    return (
        size
        * prod(map(_conjunctions, events))
        * (4 if isinstance(term, Moment) and term.kind != "E" else 2)
    )


def _conjunctions(event: Term) -> int:
    """Bound the count of the conjunctions that an event's indicator is written in."""
    if not isinstance(event, Apply) or event.op not in CONNECTIVES:
        return 1
    if event.op == "and":
        return prod(map(_conjunctions, event.operands))
    states = Counter(
        x.variable for x in event.operands if isinstance(x, Is) and x.label is not None
    )
    others = (x for x in event.operands if not isinstance(x, Is) or x.label is None)
    return prod(1 + count for count in (*states.values(), *map(_conjunctions, others)))


def definition(term: Defined) -> Term:
    """Give the term that a defined one stands for. Its parts are left as they are."""
    match term:
        case EventProbability(event, condition):
            return _mean(ONE, event, condition)
        case Moment("E", (x,), condition):
            return _mean(x, apply("and"), condition)
        case Moment(_, operands, condition):  # A variance is a covariance with itself.
            x, y = operands[0], operands[-1]
            both, *each = (Moment("E", (z,), condition) for z in (apply("mul", x, y), x, y))
            return minus(both, apply("mul", *each))
        case MutualInformation(context=context):
            parts = (_times(k, _sum_p_log_p(names, context)) for names, k in entropies(term))
            return _if_possible(apply("neg", apply("add", *parts)), context)
        case Divergence(p, q):
            total = Sum(_names(p.event), apply("mul", p, apply("log", apply("div", p, q))))
            return _if_possible(_if_possible(total, p.condition), q.condition)


def entropies(term: MutualInformation) -> list[tuple[tuple[str, ...], int]]:
    """List the sets whose entropies add up to an information, each with its coefficient."""
    x, y, z = map(frozenset, (term.left, term.right, term.given))
    found = Counter([x | z, y | z])
    found.subtract([x | y | z, z])
    return [(tuple(sorted(names)), k) for names, k in found.items() if names and k]


def _names(event: Event) -> tuple[str, ...]:
    return tuple(name for name, _ in event)


def _times(k: int, term: Term) -> Term:
    return term if k == 1 else apply("mul", fmpq(k), term)


def _sum_p_log_p(names: tuple[str, ...], context: Event) -> Term:
    p = Probability(tuple((name, None) for name in names), context)
    return Sum(names, apply("mul", p, apply("log", p)))


def _if_possible(term: Term, condition: Event) -> Term:
    """Make a term undefined where a condition is null. Elsewhere the divisor is 1."""
    return apply("div", term, Probability((), condition)) if condition else term


def _mean(x: Term, event: Term, condition: Term) -> Term:
    """Write the expectation of x on an event, given a condition."""
    if (given := as_pairs(condition)) is None:
        return apply("div", _total(x, apply("and", event, condition)), _total(ONE, condition))
    return _if_possible(_total(x, event, given), given)


def _total(x: Term, event: Term, given: Event = ()) -> Term:
    indicator, conjuncts = _indicator(event), list(_conjuncts(event))
    risky = [y for y in conjuncts if _may_be_undefined(y)]
    is_mixed = len(indicator) > 1 and any(map(_has_states, risky))
    require(not is_mixed, "an event joins a state to what may be undefined")
    if len(indicator) > 1 and (risky or _may_be_undefined(x)):
        # Then the weight of the rest of the event must be one factor, so that its zeros are seen.
        sums = (
            (_times(k, apply("mul", *sorted(c, key=str))) for c, k in _indicator(y).items())
            for y in risky
        )
        x = apply("mul", x, *(apply("add", *each) for each in sums)) if risky else x
        event = apply("and", *(each for each in conjuncts if each not in risky))
        x = at_cell(x, {name: label for name, label in given if label is not None})
        over = _random([x], given)
        ranging = {y.variable for y in subterms(event) if isinstance(y, Is) and y.label is None}
        require(
            ranging.isdisjoint(over), "a variable is averaged over, and ranges in the condition"
        )
        body = apply("mul", x, _total(ONE, apply("and", event, *map(Is, over)), given))
        return Sum(over, body) if over else body
    parts = [_times(k, _on(x, each, given)) for each, k in indicator.items()]
    return parts[0] if len(parts) == 1 else apply("add", *parts)


def _conjuncts(event: Term) -> Iterator[Term]:
    for part in event.operands if isinstance(event, Apply) and event.op == "and" else ():
        yield from _conjuncts(part)
    yield from () if isinstance(event, Apply) and event.op == "and" else (event,)


def _has_states(event: Term) -> bool:
    is_joined = isinstance(event, Apply) and event.op in CONNECTIVES
    return any(map(_has_states, parts_of(event))) if is_joined else isinstance(event, Is)


def _may_be_undefined(term: Term) -> bool:
    match term:
        case Apply(op, parts) if op in ("add", "mul", "neg", *RELATIONS, *CONNECTIVES):
            return any(map(_may_be_undefined, parts))
        case Apply("pow", (base, fmpq(q=1) as k)) if k >= 0:
            return _may_be_undefined(base)
    return not isinstance(term, fmpq | Symbol | Value | Is)


def _random(terms: Iterable[Term], fixed: Event) -> tuple[str, ...]:
    free = set[str]().union(*map(free_variables, terms)).difference(_names(fixed))
    return tuple(sorted(name for name in free if name == variable_of(name)))


def _on(x: Term, conjunction: Conjunction, given: Event) -> Term:
    """Write the expectation of x on one conjunction. A variable that it fixes is not summed."""
    parts = sorted(conjunction, key=str)
    own = tuple((each.variable, each.label) for each in parts if isinstance(each, Is))
    labels = {name: label for name, label in own + given if label is not None}
    relations = (each for each in parts if not isinstance(each, Is))
    factors = [at_cell(each, labels) for each in (x, *relations) if each != ONE]
    over = _random(factors, own + given)
    weight = Probability((*((name, None) for name in over), *own), given)
    body = apply("mul", *factors, weight) if factors else weight
    return Sum(over, body) if over else body


def _indicator(event: Term) -> dict[Conjunction, int]:
    """Write an event's indicator as a sum of those of conjunctions, by inclusion and exclusion."""
    match event:
        case Apply("not", (denied,)):
            return _added([(frozenset(), 1), *((c, -k) for c, k in _indicator(denied).items())])
        case Apply("or", parts):
            return _indicator(apply("not", apply("and", *(apply("not", x) for x in parts))))
        case Apply("and", parts):
            found = {Conjunction(): 1}
            for part in parts:
                found = _added(_products(found, _indicator(part)))
            return found
    return {frozenset({event}): 1}


def _products(
    first: dict[Conjunction, int], second: dict[Conjunction, int]
) -> Iterator[tuple[Conjunction, int]]:
    for (a, j), (b, k) in product(first.items(), second.items()):
        fixed = [x.variable for x in a | b if isinstance(x, Is) and x.label is not None]
        if len(fixed) == len(set(fixed)):  # A variable has one state at a time.
            yield a | b, j * k


def _added(terms: Iterable[tuple[Conjunction, int]]) -> dict[Conjunction, int]:
    total = Counter[Conjunction]()
    for conjunction, k in terms:
        total[conjunction] += k
    return {conjunction: k for conjunction, k in total.items() if k}
