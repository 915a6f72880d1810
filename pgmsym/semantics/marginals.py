"""Terms as sums of products of marginals, with no table and no count of states.

A *monomial* is a number times a product of powers of marginals, if each marginal of its support
is positive, and is 0 otherwise. So it has a value everywhere, and wherever a term is defined it
equals the sum of its monomials. Zeros are never assumed away: they live in the supports.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count, product
from math import prod
from typing import TypeVar

from flint import fmpq

from pgmsym.errors import CertificateError, require
from pgmsym.logic.formulas import Independence
from pgmsym.logic.steps import Marginal, Summation, Token
from pgmsym.logic.terms import Apply, Event, Probability, Sum, Term, apply
from pgmsym.semantics.algebra import ONE
from pgmsym.semantics.linear import solve
from pgmsym.work import Work

K = TypeVar("K")
Imset = Mapping[frozenset[K], fmpq]  # A vector over sets, such as the exponents of marginals.
Support = frozenset[Marginal]
MAX_POWER = 12


def add_up(weighted: Iterable[tuple[Imset[K], fmpq | int]]) -> Imset[K]:
    """Add multiples of imsets. The empty set is left out: its probability is 1, its entropy 0."""
    total: dict[frozenset[K], fmpq] = defaultdict(fmpq)
    for imset, weight in weighted:
        for subset, k in imset.items():
            total[subset] += k * weight
    return {subset: k for subset, k in total.items() if k and subset}


def over(top: frozenset[K], bottom: frozenset[K]) -> Imset[K]:
    """Give the exponents of [top] / [bottom]."""
    return add_up([({top: ONE}, 1), ({bottom: ONE}, -1)])


def cross_ratio(x: frozenset[K], y: frozenset[K], z: frozenset[K]) -> Imset[K]:
    """Give the exponents of [xyz] [z] / ([xz] [yz]), which an independence makes 1."""
    return add_up([(over(x | y | z, x | z), 1), (over(y | z, z), -1)])


@dataclass(frozen=True)
class Monomial:
    number: fmpq
    powers: Imset[Token] = field(default_factory=dict)  # Of marginals that the support implies.
    support: Support = frozenset()
    summed: frozenset[Token] = frozenset()  # The indices of the sums that are still to do.

    def __mul__(self, other: "Monomial") -> "Monomial":
        powers = add_up([(self.powers, 1), (other.powers, 1)])
        sets = self.support | other.support, self.summed | other.summed
        return Monomial(self.number * other.number, powers, *sets)


@dataclass
class MarginalAlgebra:
    """Rewrites by some independences. `sums` offers ways to do a monomial's sums."""

    uses: Sequence[Independence]
    positive: bool
    work: Work
    sums: Callable[[Monomial], Iterable[Summation]] = lambda _: ()
    _indices: "count[int]" = field(default_factory=lambda: count(1))
    _closed: dict[Support, tuple[Support, list[Imset[Token]]]] = field(default_factory=dict)

    def consequences(self, support: Support) -> tuple[Support, list[Imset[Token]]]:
        """Find the marginals that are then positive too, and the cross-ratios that are 1."""
        if support in self._closed:
            return self._closed[support]
        tokens: dict[str, list[Token]] = defaultdict(list)
        for token in sorted(frozenset[Token]().union(*support), key=repr):
            tokens[token[0]].append(token)
        waiting = []
        for each in self.uses:
            sets = each.left, each.right, each.given
            size = prod(len(tokens[v]) for names in sets for v in names)
            self.work.spend(1 + size, "rewriting")
            choices = ([*product(*(tokens[v] for v in names))] if size else [] for names in sets)
            triples = ((x, y, z + each.context) for x, y, z in product(*choices))
            waiting += [tuple(map(frozenset[Token], triple)) for triple in triples]
        known, ratios = set(support), list[Imset[Token]]()
        while True:
            self.work.spend(len(waiting) * len(known) // 8, "rewriting")
            ready = {t: None for t in waiting if self.implies(known, [t[0] | t[2], t[1] | t[2]])}
            if not ready:
                return self._closed.setdefault(support, (frozenset(known), ratios))
            waiting = [t for t in waiting if t not in ready]
            known.update(x | y | z for x, y, z in ready)
            ratios += [cross_ratio(*t) for t in ready]

    def implies(self, known: Iterable[Marginal], wanted: Iterable[Marginal]) -> bool:
        """A part of a possible event is possible."""
        return self.positive or all(not m or any(m <= each for each in known) for m in wanted)

    def expand(self, term: Term, indices: Mapping[str, int]) -> tuple[list[Monomial], Support]:
        """Find a term's monomials, and marginals that are positive wherever it is defined."""
        self.work.spend(1, "rewriting")
        match term:
            case fmpq():
                return [Monomial(term)] if term else [], frozenset()
            case Probability(event, condition):
                top, bottom = _marginal(event + condition, indices), _marginal(condition, indices)
                if bottom is None:
                    raise CertificateError("a condition gives a variable two states")
                found = [] if top is None else [Monomial(ONE, over(top, bottom), frozenset({top}))]
                return found, frozenset({bottom})
            case Sum(variables, body):
                inner = {name: next(self._indices) for name in variables}
                (found, sure), own = self.expand(body, {**indices, **inner}), set(inner.items())
                summed = [self.do_sums(replace(x, summed=x.summed | own)) for x in found]
                return summed, frozenset(m - own for m in sure)
            case Apply("neg", (x,)):
                return self.expand(apply("mul", -ONE, x), indices)
            case Apply("add", operands):
                each = [self.expand(x, indices) for x in operands]
                sure = frozenset[Marginal]().union(*(s for _, s in each))
                return [x for found, _ in each for x in found], sure
            case Apply("mul", operands):
                each = [self.expand(x, indices) for x in operands]
                # Any one factor that is 0 makes the product defined.
                pairs = zip(operands, each, strict=True)
                sures = [s for x, (_, s) in pairs if not (isinstance(x, fmpq) and x)]
                sure = frozenset.intersection(*sures) if sures else frozenset()
                return self._product([found for found, _ in each]), sure
            case Apply("div", (x, y)):
                found, sure = self.expand(x, indices)
                under = self.collect(self.expand(y, indices)[0])
                require(len(under) == 1 and not under[0].summed, "a divisor is not one product")
                (d,) = under
                inverse = Monomial(1 / d.number, add_up([(d.powers, -1)]), d.support)
                return self._product([found, [inverse]]), sure | d.support
            case Apply("pow", (x, fmpq() as k)) if k.q == 1 and 0 < abs(k) <= MAX_POWER:
                repeated = apply("mul", *[x] * abs(int(k.p)))
                return self.expand(repeated if k > 0 else apply("div", ONE, repeated), indices)
        raise CertificateError("only numbers, probabilities, sums and + - * / can be rewritten")

    def normal_form(self, term: Term) -> list[Monomial]:
        """Expand a term, do its sums, and collect its monomials."""
        found, sure = self.expand(term, {})
        done = (self.do_sums(replace(x, support=x.support | sure)) for x in found)
        return self.collect(map(_renumbered, done))

    def _product(self, factors: list[list[Monomial]]) -> list[Monomial]:
        size = sum(x.number.height_bits() for each in factors for x in each) // 64
        self.work.spend(prod(map(len, factors)) * (4 * len(factors) + size), "rewriting")
        return [prod(chosen, start=Monomial(ONE)) for chosen in product(*factors)]

    def do_sums(self, x: Monomial) -> Monomial:
        """Apply the first summation that fits, for as long as one does."""
        while x.summed and (
            smaller := next(filter(None, (self.summed(x, s) for s in self.sums(x))), None)
        ):
            x = smaller
        return x

    def summed(self, x: Monomial, how: Summation) -> Monomial | None:
        """If the index stands in one marginal alone, to the power 1, the sum removes it there."""
        index, last, rest = how.index, how.marginal, dict(how.rest)
        self.work.spend(1, "rewriting")
        if dict(how.product) != x.powers or index not in x.summed & last:
            return None
        known, ratios = self.consequences(x.support)
        gap = add_up([(x.powers, 1), ({last: ONE}, -1), (rest, -1)])
        if any(index in m for m in rest) or solve(ratios, gap, self.work) is None:
            return None
        others = frozenset(marginal - {index} for marginal in known)
        if not self.implies(self.consequences(others | {last})[0], x.support):
            return None
        powers = add_up([(rest, 1), ({last - {index}: ONE}, 1)])
        return Monomial(x.number, powers, others | {last - {index}}, x.summed - {index})

    def is_multiple(self, a: Monomial, b: Monomial, factor: Imset[Token]) -> bool:
        """Numbers apart: wherever a is not 0, is it b times these powers, and b not 0?"""
        known, ratios = self.consequences(a.support | b.support if self.positive else a.support)
        gap = add_up([(a.powers, 1), (b.powers, -1), (factor, -1)])
        fits = a.summed == b.summed and self.implies(known, b.support)
        return fits and solve(ratios, gap, self.work) is not None

    def outweighs(self, large: Monomial, small: Monomial) -> bool:
        """Say whether the small one is at most the large one times a conditional probability."""
        gap = add_up([(small.powers, 1), (large.powers, -1)]).items()
        tops, bottoms = ([m for m, k in gap if k == sign] or [frozenset()] for sign in (1, -1))
        factors = (over(top, bottom) for top, bottom in product(tops, bottoms) if bottom <= top)
        fits = abs(small.number) <= abs(large.number)
        return fits and any(self.is_multiple(small, large, each) for each in factors)

    def collect(self, monomials: Iterable[Monomial]) -> list[Monomial]:
        """Add up the monomials that are equal but for their numbers."""
        found: list[Monomial] = []
        for x in monomials:
            for i, other in enumerate(found):
                self.work.spend(1, "rewriting")
                if self.is_multiple(x, other, {}) and self.is_multiple(other, x, {}):
                    found[i] = replace(other, number=other.number + x.number)
                    break
            else:
                found.append(x)
        return [x for x in found if x.number]


def _marginal(event: Event, indices: Mapping[str, int]) -> Marginal | None:
    """Give None if the event gives a variable two labels."""
    tokens: Marginal = frozenset((v, indices.get(v) if s is None else s) for v, s in event)
    fixed = {name for name, label in event if label is not None}
    require(all(s is not None or v not in fixed for v, s in event), "a variable is named twice")
    return tokens if len(tokens) == len({name for name, _ in event}) else None


def _renumbered(x: Monomial) -> Monomial:
    """Name each sum by its place among the sums over its own variable, so that they compare."""
    order = sorted(x.summed)
    new = {t: (t[0], sum(u[0] == t[0] for u in order[:i])) for i, t in enumerate(order)}

    def rename(marginal: Marginal) -> Marginal:
        return frozenset(new.get(token, token) for token in marginal)

    powers = {rename(marginal): k for marginal, k in x.powers.items()}
    return Monomial(x.number, powers, frozenset(map(rename, x.support)), rename(x.summed))
