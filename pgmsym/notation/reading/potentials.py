"""``P(A,B,C) = f(A,C) g(B,C)`` says that there are such functions: it is a factorization."""

import re
from collections.abc import Iterator
from itertools import combinations

from pgmsym.errors import InputError
from pgmsym.logic.formulas import Relation, Structure
from pgmsym.logic.names import spell_all
from pgmsym.logic.terms import Apply, Probability, Sum, Symbol, Term
from pgmsym.notation.graph import Graph
from pgmsym.notation.parser import Proportion
from pgmsym.notation.reading.words import Vocabulary, call_of

MOST_FACTORS = 40
# Not q, which sums to 1, nor a longer name such as sigma or Bern, which is some one function.
_POTENTIAL = re.compile(r"(?:[a-or-zA-OR-ZφψχηξΦΨ]|[Pp]hi|[Pp]si|chi|eta|xi)(?:_\w+|\d*|[A-Z]+)")


def as_factorization(claim: Relation, words: Vocabulary) -> Structure | None:
    """Give the factorization that an identity with unknown potentials spells, if it is one."""
    left, right = claim.left, claim.right
    left, right = (left, right) if isinstance(left, Probability) else (right, left)
    if claim.op != "=" or not isinstance(left, Probability):
        return None
    heads, scopes = [], []
    for factor in _factors(right):
        name = factor.name if isinstance(factor, Symbol) and factor.name in words.bare else ""
        if (
            not (call := call_of(name))
            or words.symbol(name)
            or (words.has_model and words.meaning(name))
        ):
            return None
        heads.append(call[0])
        scopes.append(_variables(call[1], words))
    pairs = left.event + left.condition
    is_ranging = all(s is None or ((m := words.meaning(s)) and m.variable == v) for v, s in pairs)
    nodes = _variables([name for name, _ in pairs], words) if is_ranging else None
    known = [scope for scope in scopes if scope is not None]
    if nodes is None or not scopes or len(known) < len(scopes):
        return None
    if not all(map(_POTENTIAL.fullmatch, heads)):
        return None
    given = _variables([name for name, _ in left.condition], words) or frozenset()
    if not isinstance(claim, Proportion):
        _require_normalized(claim, known, given)
    known.append(given)
    if len(set(heads)) < len(heads):
        raise InputError(f"In {claim}, one function stands twice. Give each factor its own name.")
    if frozenset[str]().union(*known) != nodes:
        raise InputError(f"In {claim}, the factors must hold just {spell_all(sorted(nodes))}.")
    if len(scopes) > MOST_FACTORS:
        raise InputError(f"For more than {MOST_FACTORS} unknown factors, write factorizes(graph).")
    lines = {pair for scope in known for pair in combinations(sorted(scope), 2)}
    graph = Graph(nodes=nodes, lines=lines)
    for a, b, c in combinations(known, 3):  # Gilmore's test that each clique lies in a scope.
        if not any(scope >= (clique := a & b | b & c | a & c) for scope in known):
            raise InputError(
                f"In {claim}, each two of {spell_all(sorted(clique))} share a factor, but no "
                "factor holds them all. No graph says that. For one factor on them all, write "
                f"factorizes({graph})."
            )
    return Structure("factorizes", graph)


def _require_normalized(
    claim: Relation, scopes: list[frozenset[str]], given: frozenset[str]
) -> None:
    """Refuse a product in which no factor can take in what a conditional is divided by."""
    groups: list[
        frozenset[str]
    ] = []  # The variables of factors that the event's own variables join.
    for scope in (each for each in scopes if each - given):
        joined = [group for group in groups if group & scope - given]
        groups = [*(group for group in groups if group not in joined), scope.union(*joined)]
    for group in (x & given for x in groups if not any(x & given <= scope for scope in scopes)):
        raise InputError(
            f"In {claim}, no factor holds {spell_all(sorted(group))}, on which the normalizer "
            "depends. No graph says that. To allow a normalizer, write ∝."
        )


def _variables(names: list[str], words: Vocabulary) -> frozenset[str] | None:
    meanings = [words.meaning(part) for name in names for part in words.listed(name)]
    found = frozenset(each.variable for each in meanings if each and not each.primes)
    return found if len(found) == len(meanings) else None


def _factors(term: Term) -> Iterator[Term]:
    """List the factors of a product, without the constant that makes it sum to 1."""
    match term:
        case Apply("mul", operands):
            yield from (factor for each in operands for factor in _factors(each))
        case Apply("div", (top, Symbol("Z"))):
            yield from () if top == 1 else _factors(top)
        case Apply("div", (top, Sum(_, body))) if top == body:
            yield from _factors(top)
        case _:
            yield term
