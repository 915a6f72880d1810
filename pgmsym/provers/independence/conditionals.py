"""Monomials written back as terms: sums of products of conditional probabilities."""

from collections.abc import Iterable, Mapping

from flint import fmpq

from pgmsym.logic.names import copy_of, variable_of
from pgmsym.logic.steps import Token
from pgmsym.logic.terms import (
    Apply,
    Event,
    Extreme,
    Probability,
    Sum,
    Term,
    apply,
    subterms,
)
from pgmsym.notation.copies import renamed
from pgmsym.provers.polynomial.terms import power, product, quotient
from pgmsym.semantics.marginals import FREE_COPIES, Factor, Marginal, Monomial


def names_for(x: Monomial) -> dict[Token, str]:
    """Name each state that has no label. The first sum over a variable takes its own name."""
    tokens = x.held.union(x.summed, *x.powers)
    found: dict[Token, str] = {}
    for name, tag in sorted((t for t in tokens - x.summed if not isinstance(t[1], str)), key=repr):
        found[name, tag] = (
            name if not isinstance(tag, int) else copy_of(name, max(1, FREE_COPIES - tag))
        )
    for token in sorted(x.summed, key=lambda t: (t[0], abs(int(t[1] or 0)))):
        choices = (copy_of(token[0], k) if k else token[0] for k in range(len(tokens) + 2))
        found[token] = next(name for name in choices if name not in found.values())
    return found


def event_of(marginal: Iterable[Token], names: Mapping[Token, str]) -> Event:
    """Write a marginal's event, with its variables in order."""
    pairs = sorted(marginal, key=repr)
    return tuple((v, tag) if isinstance(tag, str) else (names[v, tag], None) for v, tag in pairs)


def factor_term(factor: Factor, names: Mapping[Token, str]) -> Term | None:
    """Write a factor. Give None if a sum inside it would capture one of its variables."""
    if factor.term is None:
        return apply("log", Probability(event_of(factor.states, names)))
    new = {name: names[variable_of(name), tag] for name, tag in factor.states}
    bound = {name for x in subterms(factor.term) if isinstance(x, Sum | Extreme) for name in x.over}
    changed = {old: name for old, name in new.items() if old != name}
    return renamed(factor.term, changed) if bound.isdisjoint(changed.values()) else None


def conditionals(powers: Mapping[Marginal, fmpq], names: Mapping[Token, str]) -> Term:
    """Pair each marginal below the bar with the least one above it that holds it."""

    def listed(sign: int) -> list[Marginal]:
        own = sorted(powers, key=lambda m: (-len(m), repr(sorted(m, key=repr))))
        return [m for m in own for _ in range(int((sign * powers[m]).floor())) if powers[m].q == 1]

    above, below, found = listed(1), list[Term](), list[Probability]()
    for under in listed(-1):
        if holders := [m for m in above if under < m]:
            above.remove(holders[-1])
            found.append(Probability(event_of(holders[-1] - under, names), event_of(under, names)))
        else:
            below.append(Probability(event_of(under, names)))
    found += [Probability(event_of(m, names)) for m in above]
    roots = (apply("pow", Probability(event_of(m, names)), k) for m, k in powers.items() if k.q > 1)
    ordered = sorted(found, key=lambda p: (len(p.condition), str(p)))
    return quotient(product([*ordered, *roots]), product(below))


def monomial_term(x: Monomial) -> Term | None:
    """Write a monomial as it would stand on paper. Its support is left out."""
    names = names_for(x)
    factors = [(factor_term(factor, names), k) for factor, k in x.factors]
    known = sorted(((term, k) for term, k in factors if term is not None), key=str)
    if len(known) < len(factors) or (known and x.op != "sum"):
        return None
    weight = conditionals(x.powers, names)
    parts = weight.operands if isinstance(weight, Apply) and weight.op == "mul" else (weight,)
    body = product([*(power(term, k) for term, k in known), *parts])
    over = tuple(sorted(names[token] for token in x.summed))
    whole = body if not over else Sum(over, body) if x.op == "sum" else Extreme(x.op, over, body)
    return apply("neg", product([-x.number, whole])) if x.number < 0 else product([x.number, whole])
