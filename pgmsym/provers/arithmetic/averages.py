"""Comparisons of sums that may hold term by term, as Markov's and Jensen's inequalities do."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from itertools import product as choices

from flint import fmpq

from pgmsym.logic.definitions import unfolded
from pgmsym.logic.formulas import Formula, Not, Relation, gibbs, instance, terms_in
from pgmsym.logic.names import variable_of
from pgmsym.logic.terms import (
    INCREASING,
    NUMBER,
    SURE,
    Apply,
    Event,
    EventProbability,
    Extreme,
    Is,
    Moment,
    Probability,
    Sum,
    Term,
    Value,
    apply,
    as_event,
    at_cell,
    minus,
    probabilities_in,
    with_parts,
)
from pgmsym.provers.arithmetic.lemmas import tangent
from pgmsym.provers.arithmetic.squares import quantities
from pgmsym.provers.arithmetic.wholes import (
    centred,
    factors_of,
    outer_parts,
    random_in,
    weighted,
    wholes,
)
from pgmsym.provers.polynomial.terms import product, quotient
from pgmsym.semantics.algebra import ONE, ZERO

MOST_CELLS = 4  # At which one comparison is tried.
Labels = Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Comparison:
    """Two sums, and a standard inequality that would help to compare their terms."""

    claim: Relation
    hint: Relation | None = None


def _weak(op: str) -> str:
    return op if op == "=" else f"{op[0]}="


def _means(a: Term, op: str, b: Term, condition: Term = SURE) -> Comparison:
    return Comparison(Relation(Moment("E", (a,), condition), op, Moment("E", (b,), condition)))


def _cells(names: Sequence[str], labels: Labels) -> Iterator[dict[str, str]]:
    every = choices(*(labels.get(variable_of(name), ()) for name in names))
    return (dict(zip(names, cell, strict=True)) for cell in islice(every, MOST_CELLS))


def of_the_claim(facts: Sequence[Formula]) -> Iterator[Comparison]:
    """Put each denied relation under one expectation, if it is linear in expectations."""
    denied = [x.denied for x in facts if isinstance(x, Not) and isinstance(x.denied, Relation)]
    for claim in (each for each in denied if each.op != "!="):
        own = wholes(claim.written_difference)
        conditions = {x.condition for x in own if isinstance(x, Moment | EventProbability)}
        a, b = _inside(claim.left), _inside(claim.right)
        for condition in conditions if len(conditions) == 1 and random_in(a, b) else ():
            yield _means(a, _weak(claim.op), b, condition)
            # With its weight, a term need compare only where it is possible.
            left, right = (weighted(x, condition, random_in(a, b)) for x in (a, b))
            if left and right and len(facts) > len(denied):
                yield Comparison(Relation(left, _weak(claim.op), right))


def _inside(term: Term) -> Term:
    """Take the expectation off a term that is linear in expectations. The rest is constant."""
    match term:
        case Moment("E", (x,)):
            return x
        case Moment(_, operands, condition):
            return apply("mul", *(centred(x, condition) for x in (operands[0], operands[-1])))
        case EventProbability(event):
            return _indicator(event)
        case Apply("add" | "neg"):
            return with_parts(term, _inside)
        case Apply("mul", factors) if sum(bool(wholes(x)) for x in factors) == 1:
            return with_parts(term, _inside)
        case Apply("div", (top, bottom)) if not wholes(bottom):
            return apply("div", _inside(top), bottom)
    return term


def _indicator(event: Term) -> Term:
    match event:
        case Apply("and", parts):
            return product(map(_indicator, parts))
        case Apply("not", (denied,)):
            return minus(ONE, _indicator(denied))
        case Apply("or", parts):
            return apply("max", *map(_indicator, parts))
        case Is(name, str(label)) if NUMBER.fullmatch(label):
            return apply("=", Value(name), fmpq(label))
    return event if isinstance(event, Apply) else ZERO


def of_a_fact(fact: Relation, terms: Sequence[Term], labels: Labels) -> Iterator[Comparison]:
    """Average both sides of what holds at every state, over the conditions in it."""
    op, ranging = _weak(fact.op), fact.ranging
    conditions = {x.condition for x in probabilities_in(fact.difference)}
    if not conditions and any(isinstance(x, Value) for x in terms_in(fact)):
        yield _means(fact.left, op, fact.right)
    for condition in sorted(filter(None, conditions), key=str)[:2]:
        over = tuple(name for name, label in condition if label is None and name in ranging)
        for names in dict.fromkeys(filter(None, [over, *((name,) for name in over)])):
            own = [x for x in quantities(terms).get(SURE, []) if {*random_in(x)} <= {*names}]
            pairs = [*_weighted_sides(fact, condition, names, own if op == "=" else [])]
            for cell in _cells([name for name in ranging if name not in names], labels):
                yield from (Comparison(instance(Relation(a, op, b), cell)) for a, b in pairs)


def _weighted_sides(
    fact: Relation, condition: Event, over: tuple[str, ...], factors: Sequence[Term]
) -> Iterator[tuple[Term, Term]]:
    """Sum both sides with the weight of a condition, alone and then times each factor."""
    left, right = fact.left, fact.right
    rest = as_event(tuple(pair for pair in condition if pair[0] not in over))
    if not random_in(left):  # A constant is its own mean.
        yield left, Moment("E", (right,), rest)
    elif not random_in(right):
        yield Moment("E", (left,), rest), right
    for times in ([], *([x] for x in factors)):
        a, b = (apply("mul", side, *times, Probability(condition)) for side in (left, right))
        yield Sum(over, a), Sum(over, b)


def of_a_sum(term: Term, facts: Sequence[Formula], labels: Labels) -> Iterator[Comparison]:
    """Bound a sum by what bounds its terms: a tangent, one state of a maximum, or fewer factors."""
    match term:
        case Moment("E", (Apply("abs", (x,)) as whole,), condition):
            yield from (_means(each, "<=", whole, condition) for each in (x, apply("neg", x)))
        case Moment("E", (Apply("max" | "min" as op, parts) as whole,), condition):
            yield from (_means(x, "<=" if op == "max" else ">=", whole, condition) for x in parts)
        case Sum(_, Extreme(op, over, body)):
            for one in (replace(term, body=at_cell(body, cell)) for cell in _cells(over, labels)):
                yield Comparison(Relation(one, "<=" if op == "max" else ">=", term))
        case Sum(_, Apply("mul", (Probability() as weight, Extreme(op, over, body)))) | Sum(
            _, Apply("mul", (Extreme(op, over, body), Probability() as weight))
        ):
            for cell in _cells(over, labels):
                one = replace(term, body=apply("mul", weight, at_cell(body, cell)))
                yield Comparison(Relation(one, "<=" if op == "max" else ">=", term))
        case Sum(_, Apply("mul", parts)) if all(isinstance(x, Probability) for x in parts):
            for fewer in (product(parts[:i] + parts[i + 1 :]) for i in range(len(parts))):
                yield Comparison(Relation(term, "<=", replace(term, body=fewer)))
    denied = [x.denied for x in facts if isinstance(x, Not) and isinstance(x.denied, Relation)]
    around = [x for each in denied for x in outer_parts(each.written_difference)]
    for total in _sums(unfolded(term)):
        yield from () if gibbs(total.body, ONE) else _by_tangents(total, around)


def of_an_extreme(bound: Extreme, terms: Sequence[Term]) -> Iterator[Comparison]:
    """Bound the mean of an increasing function by its value at a maximum, or at a minimum."""
    sums = (x for term in terms for x in _sums(unfolded(term)) if x.over == bound.over)
    for total in dict.fromkeys(sums):
        factors = factors_of(total.body)
        for name in (f for f in INCREASING if apply(f, bound.body) in factors):
            weight = product(x for x in factors if x != apply(name, bound.body))
            a, b = (apply("mul", apply(name, x), weight) for x in (bound.body, bound))
            op = "<=" if bound.op == "max" else ">="
            yield Comparison(Relation(Sum(total.over, a), op, Sum(total.over, b)))


def _sums(term: Term) -> Iterator[Sum]:
    return (x for x in outer_parts(term) if isinstance(x, Sum))


def _by_tangents(total: Sum, around: Sequence[Term]) -> Iterator[Comparison]:
    """Bound a mean of logarithms or of exponentials by that of a tangent, as Jensen does."""
    factors = factors_of(total.body)
    curved = [x for x in factors if isinstance(x, Apply) and x.op in ("log", "exp")]
    for own in curved if len(curved) == 1 else ():
        (x,), weight = own.operands, product(each for each in factors if each != own)
        points = [y.operands[0] for y in around if isinstance(y, Apply) and y.op == own.op]
        for at in [*points, ONE if own.op == "log" else ZERO]:
            start = apply(own.op, at)
            if own.op == "exp":
                below = apply("add", ONE, gap := minus(x, at))
                line = replace(total, body=product([weight, start, below]))
                yield Comparison(
                    Relation(total, ">=", line), Relation(below, "<=", apply("exp", gap))
                )
                continue
            for op, ratio in (("<=", quotient(x, at)), (">=", apply("div", at, x))):
                gap = minus(ratio, ONE) if op == "<=" else minus(ONE, ratio)
                line = replace(total, body=product([weight, apply("add", start, gap)]))
                yield Comparison(Relation(total, op, line), tangent(ratio))
