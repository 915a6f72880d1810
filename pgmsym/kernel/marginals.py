"""Expressions as sums of products of marginals, with no table and no count of states.

A *term* is a number times a product of powers of marginals, if each marginal of its support is
positive, and is 0 otherwise. So a term has a value everywhere, and wherever an expression is
defined it equals the sum of its terms. Zeros are never assumed away: they live in the supports.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count, product
from math import prod

from flint import fmpq

from pgmsym.errors import CertificateError
from pgmsym.kernel.linear import solve
from pgmsym.kernel.statement import Independence
from pgmsym.kernel.syntax import Event, Expr
from pgmsym.kernel.work import Work, require

# A variable at a label, at the cell's own state (None), or at the state of a numbered sum.
Token = tuple[str, str | int | None]
Marginal = frozenset[Token]
Support = frozenset[Marginal]
Powers = Mapping[Marginal, fmpq]
MAX_POWER = 12


@dataclass(frozen=True)
class Term:
    number: fmpq
    powers: Powers = field(default_factory=dict)  # Only of marginals that the support implies.
    support: Support = frozenset()
    summed: frozenset[Token] = frozenset()

    def __mul__(self, other: "Term") -> "Term":
        powers = combine([(self.powers, 1), (other.powers, 1)])
        return Term(
            self.number * other.number,
            powers,
            self.support | other.support,
            self.summed | other.summed,
        )


def combine(weighted: Iterable[tuple[Powers, fmpq | int]]) -> Powers:
    """Add exponents. The empty marginal is 1."""
    total: dict[Marginal, fmpq] = defaultdict(fmpq)
    for powers, weight in weighted:
        for marginal, k in powers.items():
            total[marginal] += k * weight
    return {marginal: k for marginal, k in total.items() if k and marginal}


def ratio(x: Marginal, y: Marginal, z: Marginal) -> Powers:
    """[xyz] [z] / ([xz] [yz]), which an independence makes 1."""
    return combine([({x | y | z: fmpq(1), z: fmpq(1), x | z: fmpq(-1), y | z: fmpq(-1)}, 1)])


class Marginals:
    def __init__(self, uses: Sequence[Independence], positive: bool, work: Work) -> None:
        self.uses, self.positive, self.work = uses, positive, work
        self._sums = count(1)

    def consequences(self, support: Support) -> tuple[set[Marginal], list[Powers]]:
        """The marginals that are then positive too, and the ratios of those that are 1."""
        tags: dict[str, set[str | int | None]] = defaultdict(set)
        for name, tag in frozenset().union(*support):
            tags[name].add(tag)
        waiting = []
        for each in self.uses:
            sets = [sorted(names) for names in (each.left, each.right, each.given)]
            self.work.spend(1 + prod(len(tags[v]) for names in sets for v in names), "rewriting")
            choices = [
                list(product(*([(v, t) for t in sorted(tags[v], key=repr)] for v in s)))
                for s in sets
            ]
            context = frozenset(each.context.items())
            waiting += [
                (frozenset(x), frozenset(y), context.union(z)) for x, y, z in product(*choices)
            ]
        known, ratios = set(support), list[Powers]()
        while True:
            self.work.spend(len(waiting) * len(known) // 8, "rewriting")
            ready = [t for t in waiting if self.implies(known, [t[0] | t[2], t[1] | t[2]])]
            if not ready:
                return known, ratios
            waiting = [t for t in waiting if t not in ready]
            known.update(x | y | z for x, y, z in ready)
            ratios += [ratio(*t) for t in ready]

    def implies(self, known: Iterable[Marginal], wanted: Iterable[Marginal]) -> bool:
        """A part of a possible event is possible."""
        return self.positive or all(not m or any(m <= each for each in known) for m in wanted)

    def read(self, expr: Expr, tags: Mapping[str, int]) -> tuple[list[Term], Support]:
        """The terms, and marginals that are positive wherever the expression is defined."""
        self.work.spend(1, "rewriting")
        match expr:
            case fmpq():
                return [Term(expr)] if expr else [], frozenset()
            case ("P", event, condition):
                top, bottom = _marginal(event + condition, tags), _marginal(condition, tags)
                if bottom is None:
                    raise CertificateError("a condition gives a variable two states")
                powers = combine([({top or bottom: fmpq(1)}, 1), ({bottom: fmpq(1)}, -1)])
                return [] if top is None else [Term(fmpq(1), powers, frozenset({top}))], frozenset(
                    {bottom}
                )
            case ("sum", over, body):
                inner = {name: next(self._sums) for name in over}
                (terms, sure), own = self.read(body, {**tags, **inner}), frozenset(inner.items())
                summed = [self.reduce(replace(term, summed=term.summed | own)) for term in terms]
                return summed, frozenset(m - own for m in sure)
            case ("neg", x):
                return self.read(("mul", fmpq(-1), x), tags)
            case ("add", *operands):
                read = [self.read(x, tags) for x in operands]
                return [t for terms, _ in read for t in terms], frozenset().union(
                    *(s for _, s in read)
                )
            case ("mul", *operands):
                read = [self.read(x, tags) for x in operands]
                # Any one factor that is 0 makes the product defined.
                sures = [
                    s
                    for x, (_, s) in zip(operands, read, strict=True)
                    if not (isinstance(x, fmpq) and x)
                ]
                sure = frozenset.intersection(*sures) if sures else frozenset()
                return self._product([terms for terms, _ in read]), sure
            case ("div", x, y):
                (terms, sure), under = self.read(x, tags), self.collect(self.read(y, tags)[0])
                require(len(under) == 1 and not under[0].summed, "a divisor is not one product")
                (d,) = under
                inverse = Term(1 / d.number, combine([(d.powers, -1)]), d.support)
                return self._product([terms, [inverse]]), sure | d.support
            case ("pow", x, fmpq() as k) if k.q == 1 and 0 < abs(k) <= MAX_POWER:
                repeated = ("mul", *[x] * abs(int(k.p)))
                return self.read(repeated if k > 0 else ("div", fmpq(1), repeated), tags)
        raise CertificateError("only numbers, probabilities, sums and + - * / can be rewritten")

    def _product(self, factors: list[list[Term]]) -> list[Term]:
        size = sum(term.number.height_bits() for terms in factors for term in terms) // 64
        self.work.spend(prod(map(len, factors)) * (4 * len(factors) + size), "rewriting")
        return [prod(chosen, start=Term(fmpq(1))) for chosen in product(*factors)]

    def reduce(self, term: Term) -> Term:
        """Do each sum that can be done."""
        while smaller := next(
            filter(None, (self._sum_out(term, t) for t in sorted(term.summed))), None
        ):
            term = smaller
        return term

    def _sum_out(self, term: Term, token: Token) -> Term | None:
        """If ratios leave the token in one marginal, to the power 1, the sum removes it there."""
        known, ratios = self.consequences(term.support)
        own, *columns = (
            {m: k for m, k in each.items() if token in m} for each in (term.powers, *ratios)
        )
        others = frozenset(marginal - {token} for marginal in known)
        for last in sorted(set(own).union(*columns), key=lambda m: (len(m), sorted(map(repr, m)))):
            weights = solve(columns, combine([({last: fmpq(1)}, 1), (own, -1)]), self.work)
            if weights is not None and self.implies(
                self.consequences(others | {last})[0], term.support
            ):
                swap = {last: fmpq(-1), last - {token}: fmpq(1)}
                powers = combine(
                    [(term.powers, 1), (swap, 1), *((ratios[i], w) for i, w in weights.items())]
                )
                return Term(term.number, powers, others | {last - {token}}, term.summed - {token})
        return None

    def at_most(self, a: Term, b: Term, spare: Powers) -> bool:
        """Numbers apart: wherever a is not 0, is it b times these powers, and b not 0?"""
        known, ratios = self.consequences(a.support | b.support if self.positive else a.support)
        gap = combine([(a.powers, 1), (b.powers, -1), (spare, -1)])
        fits = a.summed == b.summed and self.implies(known, b.support)
        return fits and solve(ratios, gap, self.work) is not None

    def collect(self, terms: Iterable[Term]) -> list[Term]:
        """Add up the terms that are equal but for their numbers."""
        found: list[Term] = []
        for term in terms:
            for i, other in enumerate(found):
                if self.at_most(term, other, {}) and self.at_most(other, term, {}):
                    found[i] = replace(other, number=other.number + term.number)
                    break
            else:
                found.append(term)
        return [term for term in found if term.number]


def _marginal(event: Event, tags: Mapping[str, int]) -> Marginal | None:
    """None if the event gives a variable two labels."""
    tokens: Marginal = frozenset((v, tags.get(v) if label is None else label) for v, label in event)
    fixed = {name for name, label in event if label is not None}
    require(
        all(label is not None or v not in fixed for v, label in event), "a variable is named twice"
    )
    return tokens if len(tokens) == len({name for name, _ in event}) else None


def renumbered(term: Term) -> Term:
    """Name each sum by its place among the sums over its own variable, so that terms compare."""
    order = sorted(term.summed)
    new: dict[Token, Token] = {
        t: (t[0], sum(u[0] == t[0] for u in order[:i])) for i, t in enumerate(order)
    }

    def rename(marginal: Marginal) -> Marginal:
        return frozenset(new.get(token, token) for token in marginal)

    powers = {rename(marginal): k for marginal, k in term.powers.items()}
    return Term(term.number, powers, frozenset(map(rename, term.support)), rename(term.summed))
