"""Terms as sums of products of marginals, with no table and no count of states.

A *monomial* is a number times a product of powers of marginals, if each marginal of its support
is positive, and is 0 otherwise. So it has a value everywhere, and wherever a term is defined it
equals the sum of its monomials. Zeros are never assumed away: they live in the supports.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import count, groupby, product
from math import prod
from typing import TypeVar

from flint import fmpq

from pgmsym.errors import CertificateError, require
from pgmsym.jsondata import position
from pgmsym.logic.formulas import Independence
from pgmsym.logic.steps import Instance, Simplification, Summation, Token
from pgmsym.logic.terms import Apply, Event, Probability, Sum, Term, apply
from pgmsym.semantics.algebra import ONE, ZERO
from pgmsym.work import Work

K = TypeVar("K")
Imset = Mapping[frozenset[K], fmpq]  # A vector over sets, such as the exponents of marginals.
Marginal = frozenset[Token]  # The probability of that event.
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
    """Rewrites by some independences. `plan` says what to do to each monomial that is collected."""

    uses: Sequence[Independence]
    positive: bool
    work: Work
    plan: Iterator[Simplification] = field(default_factory=lambda: iter(()))
    _indices: "count[int]" = field(default_factory=lambda: count(1))

    def implies(self, known: Support, wanted: Iterable[Marginal]) -> bool:
        """A part of a possible event is possible."""
        return self.positive or all(not m or any(m <= each for each in known) for m in wanted)

    def sides(self, instance: Instance) -> tuple[Marginal, Marginal, Marginal]:
        """Give the events x, y and z of an instance."""
        use = self.uses[position(instance.use, len(self.uses), "a use")]
        x, y, z = (frozenset((v, instance.tags.get(v)) for v in names) for names in use.sets)
        return x, y, z.union(use.context)

    def times_one(self, monomial: Monomial, instances: Iterable[Instance]) -> Monomial:
        """Multiply by cross-ratios that are 1 wherever the monomial is not 0."""
        for each in instances:
            self.work.spend(1 + len(monomial.support) // 8, "rewriting")
            x, y, z = self.sides(each)
            require(self.implies(monomial.support, [x | z, y | z]), "a cross-ratio may be 0/0")
            powers = add_up([(cross_ratio(x, y, z), each.power)])
            monomial *= Monomial(ONE, powers, frozenset({x | y | z}))
        return monomial

    def summed(self, x: Monomial, how: Summation) -> Monomial:
        """If the index stands in one marginal alone, to the power 1, the sum removes it there."""
        x, index = self.times_one(x, how.instances), how.index
        holding = {m: k for m, k in x.powers.items() if index in m}
        require(index in x.summed and [*holding.values()] == [1], "that sum cannot be done")
        (last,), others = holding, frozenset(m - {index} for m in x.support)
        regained = self.times_one(Monomial(ONE, {}, others | {last}), how.support)
        require(self.implies(regained.support, x.support), "a zero depends on the sum's index")
        powers = add_up([(x.powers, 1), (over(last - {index}, last), 1)])
        return Monomial(x.number, powers, others, x.summed - {index})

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
                self.work.spend((len(found) + len(sure)) * len(own), "rewriting")
                summed = [replace(x, summed=x.summed | own) for x in found]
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

    def monomials(self, term: Term) -> list[Monomial]:
        """Expand a term. Each support gains what is positive wherever the term is defined."""
        found, sure = self.expand(term, {})
        self.work.spend(len(found) * len(sure), "rewriting")
        return [replace(x, support=x.support | sure) for x in found]

    def _product(self, factors: list[list[Monomial]]) -> list[Monomial]:
        size = sum(x.number.height_bits() for each in factors for x in each) // 64
        self.work.spend(prod(map(len, factors)) * (4 * len(factors) + size), "rewriting")
        return [prod(chosen, start=Monomial(ONE)) for chosen in product(*factors)]

    def collect(self, monomials: list[Monomial]) -> list[Monomial]:
        """Simplify each monomial, and add up those that are then the same but for their numbers."""
        found: dict[object, Monomial] = {}
        for x in monomials:
            how = next(self.plan, Simplification())
            x = self.times_one(renumbered(reduce(self.summed, how.sums, x)), how.instances)
            self.work.spend(1 + len(x.support) ** 2 // 8, "rewriting")
            largest = (m for m in x.support if not self.implies(x.support - {m}, [m]))
            key = frozenset(x.powers.items()), frozenset(largest), x.summed
            first = found.get(key, replace(x, number=ZERO))
            found[key] = replace(first, number=first.number + x.number)
        return [x for x in found.values() if x.number]

    def outweighs(self, large: Monomial, small: Monomial) -> bool:
        """Say whether the small one is at most the large one times a conditional probability."""
        gap = add_up([(small.powers, 1), (large.powers, -1)])
        top, bottom = (Marginal().union(*(m for m in gap if gap[m] == k)) for k in (1, -1))
        is_conditional = bottom <= top and gap == over(top, bottom)
        fits = abs(small.number) <= abs(large.number) and small.summed == large.summed
        return is_conditional and fits and self.implies(small.support, large.support)


def _marginal(event: Event, indices: Mapping[str, int]) -> Marginal | None:
    """Give None if the event gives a variable two labels."""
    tokens: Marginal = frozenset((v, indices.get(v) if s is None else s) for v, s in event)
    fixed = {name for name, label in event if label is not None}
    require(all(s is not None or v not in fixed for v, s in event), "a variable is named twice")
    return tokens if len(tokens) == len({name for name, _ in event}) else None


def renumbered(x: Monomial) -> Monomial:
    """Number the sums over each variable -1, -2 and so on, so that monomials compare."""
    groups = groupby(sorted(x.summed), key=lambda token: token[0])
    new = {token: (v, -i) for v, tokens in groups for i, token in enumerate(tokens, 1)}

    def rename(marginal: Marginal) -> Marginal:
        return frozenset(new.get(token, token) for token in marginal)

    # An instance may have used such a number already. Then two marginals become one.
    powers = add_up(({rename(marginal): k}, 1) for marginal, k in x.powers.items())
    return Monomial(x.number, powers, frozenset(map(rename, x.support)), rename(x.summed))
