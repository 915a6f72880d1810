"""Lemmas that a sum of squares is not negative: variances, and Cauchy and Schwarz's inequality."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice

from flint import fmpq

from pgmsym.kernel import Goal
from pgmsym.logic.formulas import Relation
from pgmsym.logic.names import copy_of
from pgmsym.logic.steps import Inequality
from pgmsym.logic.terms import (
    SURE,
    Apply,
    Event,
    Moment,
    Probability,
    Sum,
    Term,
    Value,
    apply,
    as_pairs,
    free_variables,
    minus,
    subterms,
)
from pgmsym.notation.copies import renamed
from pgmsym.provers.arithmetic.lemmas import Lemma, standard
from pgmsym.provers.arithmetic.wholes import centred, factors_of, random_in
from pgmsym.provers.attempts import kernel_accepts
from pgmsym.provers.polynomial.terms import power
from pgmsym.semantics.algebra import ZERO

MOST_RANDOM = 6  # Random quantities, of which the squares and the pairs are tried.


def _moments(terms: Sequence[Term]) -> list[Moment]:
    return [x for term in terms for x in subterms(term) if isinstance(x, Moment)]


def quantities(terms: Sequence[Term]) -> dict[Term, list[Term]]:
    """List the random quantities that some moments speak of, by the condition of each."""
    found: dict[Term, list[Term]] = {}
    for moment in _moments(terms):
        own = found.setdefault(SURE if free_variables(moment) else moment.condition, [])
        for x in moment.operands:
            match x:
                case Apply("pow", (base, fmpq(q=1) as k)) if k > 0 and k.p % 2 == 0:
                    own.append(power(base, int(k.p) // 2))
                case _:
                    own += factors_of(x)
        own += map(Value, random_in(*moment.operands))
    return {
        c: [*islice(dict.fromkeys(filter(random_in, x)), MOST_RANDOM)] for c, x in found.items()
    }


def squares(goal: Goal, terms: Sequence[Term]) -> Iterator[Lemma]:
    """List lemmas that some sums, and others made of their parts, are not negative."""
    found = [*terms, *_variances(terms), *_lagrange_sums(terms)]
    for claim in (Relation(ZERO, "<=", each) for each in dict.fromkeys(found)):
        if kernel_accepts(goal.proving(claim), [Inequality()]):
            yield standard(claim)


def _variances(terms: Sequence[Term]) -> Iterator[Term]:
    for condition, own in quantities(terms).items():
        pairs = (x for pair in combinations(own, 2) for x in (minus(*pair), apply("add", *pair)))
        yield from (Moment("Var", (x,), condition) for x in (*own, *pairs))
    for inner in filter(free_variables, _moments(terms)):  # The two parts of a total variance.
        yield Moment("Var", (Moment("E", inner.operands[:1], inner.condition),))
        yield Moment("E", (Moment("Var", inner.operands[:1], inner.condition),))


def _lagrange_sums(terms: Sequence[Term]) -> Iterator[Term]:
    """List Lagrange's sums of squares, each of which is twice the gap in Cauchy and Schwarz's."""
    products = [x for x in _moments(terms) if x.kind == "Cov" or factors_of(x.operands[0])[1:]]
    for condition, own in quantities(terms).items():
        given = as_pairs(condition)
        for kind in dict.fromkeys(each.kind for each in products) if given is not None else ():
            for pair in combinations(own, 2):
                over = random_in(*pair)
                if not {*over} & dict(given or ()).keys():
                    x, y = (each if kind == "E" else centred(each, condition) for each in pair)
                    yield _lagrange_sum(x, y, over, given or ())


def _lagrange_sum(x: Term, y: Term, over: tuple[str, ...], given: Event) -> Sum:
    copies = {name: copy_of(name) for name in over}
    gap = minus(apply("mul", x, renamed(y, copies)), apply("mul", renamed(x, copies), y))
    weight = Probability(tuple((name, None) for name in over), given)
    body = apply("mul", power(gap, 2), weight, renamed(weight, copies))
    return Sum((*over, *copies.values()), body)
