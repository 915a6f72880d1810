"""Terms as sums of products of marginals, with no table and no count of states.

A *monomial* is a number times a product of powers of marginals and of *factors*, if each marginal
of its support is positive, and is 0 otherwise. A factor is a real number of either sign that is not
looked into, such as a variable's value. So a monomial has a value everywhere, and wherever a term
is defined it equals the sum of its monomials. Zeros are never assumed away: they live in the
supports.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import count, groupby, permutations, product
from math import factorial, prod
from typing import TypeVar

from flint import fmpq

from pgmsym.errors import CertificateError, require
from pgmsym.jsondata import position
from pgmsym.logic.formulas import Independence
from pgmsym.logic.model import BlockModel
from pgmsym.logic.names import COPY, variable_of
from pgmsym.logic.steps import Instance, Simplification, Summation, Tag, Token
from pgmsym.logic.terms import (
    Apply,
    Event,
    Extreme,
    Intervened,
    Probability,
    Sum,
    Term,
    Value,
    apply,
    free_variables,
    minus,
)
from pgmsym.semantics.algebra import ONE, ZERO
from pgmsym.work import Work

K = TypeVar("K")
Imset = Mapping[frozenset[K], fmpq]  # A vector over sets, such as the exponents of marginals.
Marginal = frozenset[Token]  # The probability of that event.
Support = frozenset[Marginal]
MAX_POWER = 12
MOST_ORDERS = 720  # Of a monomial's sums, among which the least is its normal form.
NEW_SUMS = 10**9  # The indices of the sums that a step brings in start here.
FREE_COPIES = -(10**9)  # The tags of the copies that range lie below this.


@dataclass(frozen=True)
class Factor:
    """A term, taken as 0 where it is undefined, and a state for each of its free variables."""

    term: Term | None  # None is the logarithm of the marginal that the states make.
    states: frozenset[tuple[str, Tag]] = frozenset()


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
    factors: frozenset[tuple[Factor, int]] = frozenset()  # Each with its power, which is positive.
    # What is taken over `summed`. A "max" or a "min" is of the marginals alone, so of nothing < 0.
    op: str = "sum"

    def __mul__(self, other: "Monomial") -> "Monomial":
        ops = {each.op for each in (self, other) if each.summed}
        require(len(ops) <= 1, "a sum and a maximum are multiplied")
        powers = add_up([(self.powers, 1), (other.powers, 1)])
        sets = self.support | other.support, self.summed | other.summed
        factors = Counter(dict(self.factors)) + Counter(dict(other.factors))
        return Monomial(self.number * other.number, powers, *sets, frozenset(factors.items()), *ops)

    @property
    def is_plain(self) -> bool:
        """Is it one product of powers of marginals, with no sum and no factor?"""
        return not self.summed and not self.factors

    @property
    def shape(self) -> object:
        """What two monomials must share, to differ only by their numbers and their marginals."""
        return self.summed, self.factors, self.op

    @property
    def has_sign(self) -> bool:
        """Is its sign that of its number, wherever it is not 0?"""
        return all(k % 2 == 0 for _, k in self.factors)

    @property
    def held(self) -> set[Token]:
        """The states that its factors depend on."""
        return {(variable_of(v), tag) for factor, _ in self.factors for v, tag in factor.states}


@dataclass
class MarginalAlgebra:
    """Rewrites by some independences. `plan` says what to do to each monomial that is collected."""

    uses: Sequence[Independence]
    positive: bool
    work: Work
    plan: Iterator[Simplification] = field(default_factory=lambda: iter(()))
    parents: Mapping[str, frozenset[str]] = field(default_factory=dict)  # For ``do``.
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
        require(x.op == "sum", "a maximum is no sum")
        if how.into is not None:
            return self._spread(x, index, frozenset(how.into))
        require(index not in x.held, "a factor depends on the sum's index")
        holding = {m: k for m, k in x.powers.items() if index in m}
        require(index in x.summed and [*holding.values()] == [1], "that sum cannot be done")
        (last,), others = holding, frozenset(m - {index} for m in x.support)
        regained = self.times_one(Monomial(ONE, {}, others | {last}), how.support)
        require(self.implies(regained.support, x.support), "a zero depends on the sum's index")
        powers = add_up([(x.powers, 1), (over(last - {index}, last), 1)])
        return Monomial(x.number, powers, others, x.summed - {index}, x.factors)

    def _spread(self, x: Monomial, index: Token, into: Marginal) -> Monomial:
        """Write a marginal as the sum of those that also hold a new index."""
        used = x.held.union(x.summed, into, *x.support, *x.powers)
        is_new = isinstance(index[1], int) and index[1] >= NEW_SUMS and index not in used
        require(is_new and into in x.powers, "that sum cannot be brought in")
        is_known = any(index[0] in use.variables for use in self.uses)
        require(is_known and index[0] not in dict(into), "the marginal cannot take that variable")
        wider = into | {index}
        return x * Monomial(ONE, over(wider, into), frozenset({wider}), frozenset({index}))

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
            case Sum(over=variables, body=body) | Extreme(over=variables, body=body):
                inner = {name: next(self._indices) for name in variables}
                found, sure = self.expand(body, {**indices, **inner})
                own = {(variable_of(name), index) for name, index in inner.items()}
                self.work.spend((len(found) + len(sure)) * len(own), "rewriting")
                op = term.op if isinstance(term, Extreme) else "sum"
                is_one = len(found) == 1 and found[0].number > 0 and not found[0].factors
                if any(x.summed and x.op != op for x in found) or not (op == "sum" or is_one):
                    return [_whole(term, indices)], frozenset()
                summed = [replace(x, summed=x.summed | own, op=op) for x in found]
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
                if (d := self._one_product(y, indices)) is None:
                    return self._product([found, [_whole(apply("div", ONE, y), indices)]]), sure
                inverse = Monomial(1 / d.number, add_up([(d.powers, -1)]), d.support)
                return self._product([found, [inverse]]), sure | d.support
            case Apply("pow", (x, fmpq() as k)) if k.q == 1 and 0 < abs(k) <= MAX_POWER:
                repeated = apply("mul", *[x] * abs(int(k.p)))
                return self.expand(repeated if k > 0 else apply("div", ONE, repeated), indices)
            case Apply("log", (x,)) if (d := self._one_product(x, indices)) and d.number > 0:
                logs = [(Factor(None, marginal), k) for marginal, k in d.powers.items()]
                logs += [(Factor(apply("log", d.number)), ONE)] * (d.number != 1)
                return [Monomial(k, factors=frozenset({(f, 1)})) for f, k in logs], d.support
            case Apply("<=" | "<" | ">" | "!=" as op, (x, y)):  # Each is written by >= or =.
                weak = apply(
                    "=" if op == "!=" else ">=", *((x, y) if op in ("<", "!=") else (y, x))
                )
                return self.expand(weak if op == "<=" else minus(ONE, weak), indices)
            case Intervened(Probability(event, ()), do) if self.positive and self.parents:
                return self.expand(self._truncated(event, do), indices)
        return [_whole(term, indices)], frozenset()

    def _one_product(self, term: Term, indices: Mapping[str, int]) -> Monomial | None:
        found = self.collect(self.expand(term, indices)[0])
        require(found, "a divisor, or what a logarithm is taken of, is always 0")
        return found[0] if len(found) == 1 and found[0].is_plain else None

    def _truncated(self, event: Event, do: Event) -> Term:
        """Write the truncated factorization. With no zeros, each CPD is a conditional."""
        at = {variable_of(name): (name, label) for name, label in do + event}
        require(len(at) == len(do + event), "a variable is named twice")
        nodes, fixed = [variable_of(name) for name, _ in event], {variable_of(v) for v, _ in do}
        for node in nodes:
            self.work.spend(len(nodes), "rewriting")
            nodes += sorted(self.parents[node].difference(nodes, fixed))
        rows = (
            [at.get(v, (v, None)) for v in (node, *sorted(self.parents[node]))] for node in nodes
        )
        cpds = apply("mul", *(Probability((own,), tuple(given)) for own, *given in rows))
        return Sum(tuple(node for node in nodes if node not in at), cpds)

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
            x = self.times_one(
                renumbered(reduce(self.summed, how.sums, x), self.work), how.instances
            )
            self.work.spend(1 + len(x.support) ** 2 // 8, "rewriting")
            largest = (m for m in x.support if not self.implies(x.support - {m}, [m]))
            key = frozenset(x.powers.items()), frozenset(largest), x.shape
            first = found.get(key, replace(x, number=ZERO))
            found[key] = replace(first, number=first.number + x.number)
        return [x for x in found.values() if x.number]

    def outweighs(self, large: Monomial, small: Monomial) -> bool:
        """Say whether the small one is at most the large one times a conditional probability."""
        gap = add_up([(small.powers, 1), (large.powers, -1)])
        top, bottom = (Marginal().union(*(m for m in gap if gap[m] == k)) for k in (1, -1))
        is_conditional = bottom <= top and gap == over(top, bottom)
        is_alike = small.shape == large.shape
        fits = abs(small.number) <= abs(large.number) and is_alike
        return is_conditional and fits and self.implies(small.support, large.support)


def parents_in(model: BlockModel | None) -> dict[str, frozenset[str]]:
    """Find each variable's parents, if the model is a product of CPDs and hides nothing."""
    blocks = model.blocks.values() if model and not model.hidden else ()
    is_network = all(len(block.heads) == 1 for block in blocks)
    return {block.heads[0]: block.inputs for block in blocks if is_network}


def _tag(name: str, indices: Mapping[str, int]) -> Tag:
    return indices.get(name, FREE_COPIES - name.count("′") if COPY in name else None)


def _whole(term: Term, indices: Mapping[str, int]) -> Monomial:
    states = frozenset((name, _tag(name, indices)) for name in free_variables(term))
    if isinstance(term, Value) and term.label is None:  # A copy's value is its variable's.
        term = Value(variable_of(term.variable))
        states = frozenset((term.variable, tag) for _, tag in states)
    return Monomial(ONE, factors=frozenset({(Factor(term, states), 1)}))


def _marginal(event: Event, indices: Mapping[str, int]) -> Marginal | None:
    """Give None if the event gives a variable two labels."""
    tokens = frozenset((variable_of(v), _tag(v, indices) if s is None else s) for v, s in event)
    times = Counter(name for name, _ in tokens)
    is_plain = all(isinstance(tag, str) or times[name] == 1 for name, tag in tokens)
    require(is_plain, "a variable is named twice")
    return tokens if len(tokens) == len(times) else None


def renumbered(x: Monomial, work: Work) -> Monomial:
    """Number the sums over each variable -1, -2 and so on, so that monomials compare."""
    free = x.held.union(*x.powers, *x.support) - x.summed
    is_captured = any(isinstance(tag, int) and FREE_COPIES < tag < 0 for _, tag in free)
    require(not is_captured, "a state has a number that is kept for the sums")
    require(x.op == "sum" or x.held.isdisjoint(x.summed), "a factor depends on a maximum's index")
    groups = [[*tokens] for _, tokens in groupby(sorted(x.summed), key=lambda token: token[0])]
    if not 1 < (size := prod(factorial(len(each)) for each in groups)) <= MOST_ORDERS:
        return _numbered(x, groups)
    work.spend(16 * size * (len(x.powers) + len(x.factors)), "rewriting")
    return min((_numbered(x, order) for order in product(*map(permutations, groups))), key=_text)


def _numbered(x: Monomial, groups: Iterable[Sequence[Token]]) -> Monomial:
    new = {token: -i for tokens in groups for i, token in enumerate(tokens, 1)}

    def rename(states: Marginal) -> Marginal:
        return frozenset((v, new.get((variable_of(v), tag), tag)) for v, tag in states)

    powers = {rename(marginal): k for marginal, k in x.powers.items()}
    factors = frozenset((Factor(each.term, rename(each.states)), k) for each, k in x.factors)
    support = frozenset(map(rename, x.support))
    return Monomial(x.number, powers, support, rename(x.summed), factors, x.op)


def _text(x: Monomial) -> list[list[str]]:
    parts = [(m, str(k)) for m, k in x.powers.items()]
    parts += [(factor.states, f"{factor.term} {k}") for factor, k in x.factors]
    return sorted([name, *sorted(map(repr, states))] for states, name in parts)
