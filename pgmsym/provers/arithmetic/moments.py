"""Write a sum in the plainest sums there are: raw moments, entropies, and what else is left."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from flint import fmpq

from pgmsym.kernel import Goal
from pgmsym.logic.definitions import unfolded
from pgmsym.logic.formulas import Independence
from pgmsym.logic.names import variable_of
from pgmsym.logic.steps import Token
from pgmsym.logic.terms import Moment, MutualInformation, Probability, Term, apply, as_event
from pgmsym.provers.independence.conditionals import (
    conditionals,
    factor_term,
    monomial_term,
    names_for,
)
from pgmsym.provers.independence.monomials import Planner
from pgmsym.provers.polynomial.terms import power, product, total
from pgmsym.semantics.algebra import ONE
from pgmsym.semantics.marginals import Factor, Marginal, Monomial, add_up, renumbered

IsIndependent = Callable[[Independence], bool]


def normal_form(
    term: Term, goal: Goal, uses: Sequence[Independence], is_independent: IsIndependent
) -> Term | None:
    """Expand a term, do the sums that some independences allow, and factor what is left."""
    planner, addends = Planner(uses, goal), []
    for x in planner.collect(planner.monomials(unfolded(term))):
        if x.op != "sum":
            return None
        parts = [_term(renumbered(own, goal.work), is_independent) for own in _components(x)]
        known = [each for each in parts if each is not None]
        if len(known) < len(parts):
            return None
        powers = [
            power(each, k) for each, k in sorted(Counter(known).items(), key=str) if each != ONE
        ]
        addends.append((x.number < 0, product([abs(x.number), *powers])))
    signed = [apply("neg", x) if is_negative else x for is_negative, x in sorted(addends, key=str)]
    return total(signed) if signed else fmpq(0)


def _tokens(factor: Factor) -> set[Token]:
    return {(variable_of(name), tag) for name, tag in factor.states}


def _components(x: Monomial) -> Iterator[Monomial]:
    """Split a monomial into sums that share no index, and what has no index."""
    groups: list[set[Token]] = [{token} for token in x.summed]
    for tokens in (*x.powers, *(_tokens(factor) for factor, _ in x.factors)):
        joined = [group for group in groups if not group.isdisjoint(tokens)]
        groups = [g for g in groups if g not in joined] + [set[Token]().union(*joined)] * bool(
            joined
        )
    rest = {m: k for m, k in x.powers.items() if m.isdisjoint(x.summed)}
    for group in sorted(groups, key=lambda group: sorted(map(repr, group))):
        powers = {m: k for m, k in x.powers.items() if not m.isdisjoint(group)}
        fixed = (Marginal.intersection(*powers) if powers else Marginal()) - group
        share = sum(powers.values(), fmpq(0))  # The sum is taken given what all its marginals fix.
        rest = dict(add_up([(rest, 1), ({fixed: ONE}, share)]))
        factors = frozenset(pair for pair in x.factors if not _tokens(pair[0]).isdisjoint(group))
        own = add_up([(powers, 1), ({fixed: ONE}, -share)])
        yield Monomial(ONE, own, frozenset(), frozenset(group), factors)
    yield Monomial(
        ONE, rest, factors=frozenset(p for p in x.factors if _tokens(p[0]).isdisjoint(x.summed))
    )


def _term(x: Monomial, is_independent: IsIndependent) -> Term | None:
    names = names_for(x)
    weight = conditionals(x.powers, names)
    over = tuple(sorted(names[token] for token in x.summed))
    is_mean = isinstance(weight, Probability) and weight.event == tuple(
        (name, None) for name in over
    )
    if not isinstance(weight, Probability) or not is_mean or over != tuple(map(variable_of, over)):
        return monomial_term(x)
    given = weight.condition
    whole = max(x.powers, key=len)
    if x.factors == {(Factor(None, whole), 1)}:
        entropy = apply("neg", MutualInformation(over, over, (), given))
        return apply("add", entropy, apply("log", Probability(given))) if given else entropy
    for factor, _ in sorted(x.factors, key=repr):  # The mean of a product of independent parts.
        own = _tokens(factor) & x.summed
        inside = frozenset(pair for pair in x.factors if _tokens(pair[0]) & x.summed <= own)
        is_apart = own < x.summed and all(own.isdisjoint(_tokens(f)) for f, _ in x.factors - inside)
        left, right = ([name for name, _ in each] for each in (own, x.summed - own))
        is_apart &= all(label is not None for _, label in given)
        if is_apart and is_independent(Independence(left, right, (), given)):
            parts = (
                _marginalized(x, *each)
                for each in ((own, inside), (x.summed - own, x.factors - inside))
            )
            first, second = (_term(part, is_independent) for part in parts)
            return None if first is None or second is None else product([first, second])
    factors = [(factor_term(factor, names), k) for factor, k in x.factors]
    known = sorted(((term, k) for term, k in factors if term is not None), key=str)
    body = product(power(term, k) for term, k in known)
    return Moment("E", (body,), as_event(given)) if len(known) == len(factors) else None


def _marginalized(
    x: Monomial, kept: set[Token] | frozenset[Token], factors: frozenset[tuple[Factor, int]]
) -> Monomial:
    powers = {m - (x.summed - kept): k for m, k in x.powers.items()}
    return replace(x, powers=powers, summed=frozenset(kept), factors=factors)
