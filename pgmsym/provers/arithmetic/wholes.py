"""Sums over any number of states, which arithmetic can only take as wholes."""

from collections.abc import Iterable, Iterator

from pgmsym.logic.formulas import Formula
from pgmsym.logic.names import variable_of
from pgmsym.logic.terms import (
    RELATIONS,
    Apply,
    Divergence,
    EventProbability,
    Moment,
    Probability,
    Sum,
    Term,
    applications,
    apply,
    as_pairs,
    free_variables,
    minus,
)
from pgmsym.provers.arithmetic.leaves import relation_of


def is_whole(term: Term) -> bool:
    """Say whether a term is a sum over states, or unfolds to one."""
    if isinstance(term, EventProbability):
        return bool(applications(term, *RELATIONS))
    return isinstance(term, Sum | Moment | Divergence)


def outer_parts(term: Term) -> Iterator[Term]:
    """List a term, and each part of it that only arithmetic leads to."""
    yield term
    for part in term.operands if isinstance(term, Apply) else ():
        yield from outer_parts(part)


def wholes(term: Term) -> list[Term]:
    """List the outermost sums in a term."""
    return [*dict.fromkeys(filter(is_whole, outer_parts(term)))]


def wholes_in(claims: Iterable[Formula]) -> list[Term]:
    """List the outermost sums of the relations in which nothing ranges."""
    relations = filter(None, map(relation_of, claims))
    return [*dict.fromkeys(x for each in relations for x in wholes(each.written_difference))]


def factors_of(term: Term) -> tuple[Term, ...]:
    """List the factors of a product. Any other term is its own one factor."""
    return term.operands if isinstance(term, Apply) and term.op == "mul" else (term,)


def random_in(*terms: Term) -> tuple[str, ...]:
    """List the variables that an expectation of some terms would average over."""
    free = set[str]().union(*map(free_variables, terms))
    return tuple(sorted(name for name in free if name == variable_of(name)))


def weighted(x: Term, condition: Term, over: tuple[str, ...]) -> Sum | None:
    """Write an expectation as its sum over some variables, if its condition is a list of others."""
    if (given := as_pairs(condition)) is None or not over or {*over} & dict(given).keys():
        return None
    return Sum(over, apply("mul", x, Probability(tuple((name, None) for name in over), given)))


def centred(x: Term, condition: Term) -> Term:
    """Subtract its mean from a random quantity."""
    return minus(x, Moment("E", (x,), condition))
