"""Probabilities among many variables, each of which acts through a factor of its own.

Fifty binary parents have too many cells to visit, and a product of fifty terms 1 - p is too long
to multiply out. So each entry is given a name: an atom that stands for it at whichever state its
one *general* variable has. What holds for independent atoms holds for their true values, and so in
every cell at once.
"""

from collections.abc import Iterator, Sequence
from math import prod

from flint import fmpq

from pgmsym.errors import require
from pgmsym.logic.model import Block, Factor
from pgmsym.logic.terms import (
    Apply,
    Event,
    Probability,
    Sum,
    Term,
    apply,
    free_variables,
    subterms,
    symbols_in,
)
from pgmsym.semantics.algebra import ANY, NONNEGATIVE, ONE, POSITIVE, Atom, Number, Signs
from pgmsym.semantics.definedness import Context, Evaluation
from pgmsym.semantics.evaluate import ExactEvaluator, Positions
from pgmsym.semantics.local import LocalConditionals
from pgmsym.semantics.tables import Domains, Table, all_cells

MOST_SYMBOLS = 4  # In a sum or a product that is looked up among the names as a whole.


class NamedEntries(LocalConditionals):
    """In the cells that this is given, each general variable has a stand-in state."""

    def __init__(self, exact: ExactEvaluator, general: frozenset[str] = frozenset()) -> None:
        super().__init__(exact)
        self.positive = False
        self.general, self._open = general, frozenset[str]()
        self.named: dict[object, Number] = {}
        self.nonnegative: list[Number] = []

    def key(self, variable: str | None, values: Sequence[Number]) -> tuple[object, ...]:
        texts = list(map(self.algebra.key, values))
        return (None, texts[0]) if len(set(texts)) == 1 else (variable, *texts)

    def name(self, variable: str | None, values: Sequence[Number], signs: Signs = ANY) -> Number:
        """Name the quantity that has these values at the variable's states."""
        key = self.key(variable, values)
        if key[0] is None and isinstance(values[0], fmpq):
            return values[0]
        if key not in self.named:
            signs &= frozenset().union(*map(self.algebra.signs, values))
            require(signs, "an entry is negative")
            atom = self.algebra.atom(("name", key), Atom(("name", *values), signs, None))
            self.named[key] = atom
            self.named.setdefault(self.key(variable, [ONE - x for x in values]), ONE - atom)
            if signs == POSITIVE:
                self.named.setdefault(self.key(variable, [ONE / x for x in values]), ONE / atom)
        return self.named[key]

    def quotient(self, event: Event, condition: Event, cell: Positions) -> tuple[Number, Number]:
        mentioned = [v for v, _ in event + condition]
        require(len(set(mentioned)) == len(mentioned), "a probability names a variable twice")
        require(self.general.isdisjoint(v for v, _ in event), "an event's variable is general")
        self._open = self.general & {v for v, label in condition if label is None}
        self._weights = {}

        def fixed(pairs: Event) -> Event:
            return tuple((v, self.model.states[v][cell[v]] if s is None else s) for v, s in pairs)

        return super().quotient(fixed(event), fixed(condition), cell)

    def sums_to_one(self, block: Block[Term]) -> bool:
        """The names of numbers do not know what those sum to."""
        return False

    def table(self, block: Block[Term], factor: Factor, domains: Domains) -> Table:
        """A block's sum runs over each state of its heads, so in it they are not general."""
        general = [v for v in factor.scope if v in self._open and len(domains(v)) == 1]
        require(len(general) <= 1, "a factor holds two general variables")
        variable, cells = next(iter(general), None), {}
        for cell in all_cells(factor.scope, domains, self.work):
            each = [cell]
            if variable is not None:
                at, size = factor.scope.index(variable), len(self.model.states[variable])
                each = [(*cell[:at], i, *cell[at + 1 :]) for i in range(size)]
            self.work.spend(4 * len(each), "naming the entries")
            if x := self.name(variable, [self.at(block, factor, c) for c in each], NONNEGATIVE):
                cells[cell] = x
                self.nonnegative.append(x)
        return Table(factor.scope, cells)

    def whole(self, term: Term, cell: Positions) -> tuple[str | None, list[Number]]:
        """Evaluate a term that has no probability, at each state of its one general variable."""
        general = sorted(free_variables(term) & self.general)
        require(len(general) <= 1 and _is_plain(term), "a part of the claim cannot be named")
        cells = [{**cell, v: i} for v in general for i in range(len(self.model.states[v]))]
        evaluation = self.evaluation(strict=True)
        values = [evaluation.value(term, Context(each)) for each in cells or [dict(cell)]]
        defined = [x for x in values if x is not None]
        require(len(defined) == len(values) and evaluation.is_defined(), "a part may be undefined")
        return next(iter(general), None), defined

    def signs(self, x: Number) -> Signs:
        """Find the signs of x. Each of its factors shows its sign, or is a multiple of an entry."""
        algebra, found = self.algebra, POSITIVE
        if isinstance(x, fmpq):
            return algebra.signs(x)
        for polynomial in algebra.split(x):
            content, factors = algebra.factors(polynomial)
            for f, k in [(content, 1), *((algebra.ratio(f), k) for f, k in factors)]:
                signs = algebra.signs(f)
                for entry in self.nonnegative if {-1, 1} <= signs else ():
                    if isinstance(ratio := f / entry, fmpq):
                        signs &= {0, *algebra.signs(ratio)}
                found = frozenset(s * t ** (2 - k % 2) for s in found for t in signs)
        return found


class NamedEvaluation(Evaluation):
    """Evaluates a term in the names of a `NamedEntries`."""

    def __init__(self, names: NamedEntries) -> None:
        super().__init__(names.algebra, names.model.states, names.leaf, strict=True)
        self.names = names

    def value(self, term: Term, context: Context) -> Number | None:
        names = self.names
        match term:
            case fmpq() | Probability():
                return super().value(term, context)
            case Apply("exp", (x,)):
                each = (names.whole(apply("exp", part), context.cell) for part in _addends(x))
                return prod((names.name(*pair) for pair in each), start=ONE)
            case Apply("sigmoid", (x,)):
                bottom = apply("add", ONE, apply("exp", apply("neg", x)))
                return self.value(apply("div", ONE, bottom), context)
            case Apply("add" | "mul" | "neg" | "div") | Apply("pow", (_, fmpq(q=1))):
                few = len(free_variables(term) & names.general) < 2
                if few and len(symbols_in(term)) <= MOST_SYMBOLS and _is_plain(term):
                    known = names.named.get(names.key(*names.whole(term, context.cell)))
                    if known is not None:
                        return known
                return super().value(term, context)
        return names.name(*names.whole(term, context.cell))


def _is_plain(term: Term) -> bool:
    return not any(isinstance(part, Probability | Sum) for part in subterms(term))


def _addends(term: Term) -> Iterator[Term]:
    match term:
        case Apply("add", terms):
            yield from (each for part in terms for each in _addends(part))
        case Apply("neg", (operand,)):
            yield from (apply("neg", each) for each in _addends(operand))
        case _:
            yield term
