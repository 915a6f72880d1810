"""Probabilities among many variables, each of which acts through a factor of its own.

Fifty binary parents have too many cells to visit, and a product of fifty terms 1 - p is too long
to multiply out. So each entry is given a name: an atom that stands for it at whichever state its
one *general* variable has. What holds for independent atoms holds for their true values, and so in
every cell at once.
"""

from collections.abc import Callable, Iterator, Sequence
from math import prod

from flint import fmpq

from pgmsym.errors import CertificateError, require
from pgmsym.logic.model import Block, Factor
from pgmsym.logic.terms import (
    Apply,
    Event,
    FactorEntry,
    Probability,
    Term,
    apply,
    free_variables,
    probabilities_in,
)
from pgmsym.semantics.algebra import ANY, NONNEGATIVE, ONE, POSITIVE, Atom, Number, Signs
from pgmsym.semantics.definedness import Context, Evaluation
from pgmsym.semantics.evaluate import ExactEvaluator, Positions
from pgmsym.semantics.local import LocalConditionals
from pgmsym.semantics.tables import Domains, Table, all_cells


class NamedEntries(LocalConditionals):
    """In the cells that this is given, each general variable has a stand-in state."""

    def __init__(self, exact: ExactEvaluator, general: frozenset[str] = frozenset()) -> None:
        super().__init__(exact)
        self.positive = False
        self.general, self._open = general, frozenset[str]()
        self._named: dict[object, Number] = {}
        blocks = self.model.blocks.items()  # Two free factors may be equal, and yet not the same.
        self._places = {id(f): (n, i) for n, block in blocks for i, f in enumerate(block.factors)}

    def values(self, term: Term, variable: str | None, cell: Positions) -> list[Number]:
        """Evaluate a term that has no probability, at each state of one variable or of none."""
        require(not probabilities_in(term), "a part of the claim cannot be named")
        cells = [cell]
        if variable is not None:
            cells = [{**cell, variable: i} for i in range(len(self.model.states[variable]))]
        evaluation = self.evaluation(strict=True)
        values = [evaluation.value(term, Context(each)) for each in cells]
        defined = [x for x in values if x is not None]
        require(len(defined) == len(values) and evaluation.is_defined(), "a part may be undefined")
        return defined

    def _key(self, variable: str | None, values: Sequence[Number]) -> object:
        self.work.spend(len(values), "naming the entries")
        texts = list(map(self.algebra.key, values))
        return texts[0] if len(set(texts)) == 1 else (variable, *texts)

    def lookup(self, variable: str | None, values: Sequence[Number]) -> Number | None:
        """Find the name of what has these values at the variable's states. A number is its own."""
        if isinstance(values[0], fmpq) and all(x == values[0] for x in values):
            return values[0]
        return self._named.get(self._key(variable, values))

    def declare(self, term: Term, variable: str | None, cell: Positions) -> tuple[Number, Signs]:
        """Name a term, and with it one minus it and its reciprocal. Give its signs too."""
        values = self.values(term, variable, cell)
        signs = frozenset[int]().union(*map(self.algebra.signs, values))
        signs &= NONNEGATIVE if isinstance(term, FactorEntry) else ANY
        require(signs, "an entry is negative")
        if (name := self.lookup(variable, values)) is None:
            key = self._key(variable, values)
            name = self._named[key] = self.algebra.atom(
                ("name", key), Atom(("name", *values), signs, None)
            )
            self._named.setdefault(self._key(variable, [ONE - x for x in values]), ONE - name)
            if signs == POSITIVE:
                self._named.setdefault(self._key(variable, [ONE / x for x in values]), ONE / name)
        return name, signs

    def name(self, term: Term, variable: str | None, cell: Positions) -> Number:
        """Find the name that a term has been given."""
        if (name := self.lookup(variable, self.values(term, variable, cell))) is None:
            raise CertificateError("an entry, or a part of the claim, has no name")
        return name

    def general_in(self, term: Term) -> str | None:
        """Find the one general variable of a term, if it has one."""
        general = free_variables(term) & self.general
        require(len(general) <= 1, "a part of the claim cannot be named")
        return min(general, default=None)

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
        variable, cells = min(general, default=None), {}
        place = self._places[id(factor)]
        for cell in all_cells(factor.scope, domains, self.work):
            at = {v: i for v, i in zip(factor.scope, cell, strict=True) if v != variable}
            if x := self.name(FactorEntry(*place, (*self.model.labels(at).items(),)), variable, {}):
                cells[cell] = x
        return Table(factor.scope, cells)


class NamedEvaluation(Evaluation):
    """Evaluates a term in names. `is_whole` says which sums and products to look up as a whole."""

    def __init__(self, names: NamedEntries, is_whole: Callable[[Term], bool]) -> None:
        super().__init__(names.algebra, names.model.states, names.leaf, strict=True)
        self.names, self.is_whole = names, is_whole

    def value(self, term: Term, context: Context) -> Number | None:
        names, cell = self.names, context.cell
        match term:
            case fmpq() | Probability():
                return super().value(term, context)
            case Apply("exp", (x,)):
                each = (apply("exp", part) for part in _addends(x))
                return prod((names.name(e, names.general_in(e), cell) for e in each), start=ONE)
            case Apply("sigmoid", (x,)):
                bottom = apply("add", ONE, apply("exp", apply("neg", x)))
                return self.value(apply("div", ONE, bottom), context)
            case Apply("add" | "mul" | "neg" | "div") | Apply("pow", (_, fmpq(q=1))):
                known = self.whole(term, cell) if self.is_whole(term) else None
                return super().value(term, context) if known is None else known
        return names.name(term, names.general_in(term), cell)

    def whole(self, term: Term, cell: Positions) -> Number | None:
        """Find the name of a sum or a product, if it has one in this cell."""
        variable = self.names.general_in(term)
        return self.names.lookup(variable, self.names.values(term, variable, cell))


def _addends(term: Term) -> Iterator[Term]:
    match term:
        case Apply("add", terms):
            yield from (each for part in terms for each in _addends(part))
        case Apply("neg", (operand,)):
            yield from (apply("neg", each) for each in _addends(operand))
        case _:
            yield term
