"""The distribution that a model defines: its entries, marginals and conditionals, exactly."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import prod
from operator import contains

from flint import fmpq

from pgmsym.errors import CertificateError, require
from pgmsym.jsondata import position
from pgmsym.logic.definitions import definition
from pgmsym.logic.model import (
    SIGNS,
    Block,
    BlockModel,
    Cell,
    Factor,
    FreeFactor,
    Labels,
    SparseFactor,
)
from pgmsym.logic.names import COPY, variable_of
from pgmsym.logic.terms import (
    NUMBER,
    Defined,
    Event,
    FactorEntry,
    Intervened,
    Probability,
    Symbol,
    Term,
    Value,
    at_cell,
    named_by,
)
from pgmsym.semantics.algebra import ANY, NONNEGATIVE, NONZERO, ONE, ZERO, Algebra, Atom, Number
from pgmsym.semantics.definedness import Context, Evaluation
from pgmsym.semantics.tables import (
    Domains,
    Table,
    all_cells,
    covering,
    marginal,
    multiply_all,
    sum_out,
)
from pgmsym.work import Work

Positions = Mapping[str, int]  # A state for each of some variables.
Piece = tuple[Block[Term], Factor | None]  # A factor of a block, or with None, its normalizer.
MOST_AT_ONCE = 2**16  # Of more cells than this, only the one that is asked for is worked out.


@dataclass
class EntryCache:
    """The entries that have been evaluated, which several evaluators of one model may share."""

    algebra: Algebra
    values: dict[Term, Number] = field(default_factory=dict)
    symbolic: list[Number] = field(default_factory=list)  # Those met in tables, free ones apart.


class ExactEvaluator:
    """Every number here is right at every admissible point. Only `positive` narrows those.

    As it goes, it tells the algebra what cannot be 0 at such a point: a divisor in an entry, a
    block's sum, and under positivity, an entry or a probability.
    """

    def __init__(
        self,
        model: BlockModel,
        work: Work,
        positive: bool = False,
        entries: EntryCache | None = None,
    ) -> None:
        self.model, self.work, self.positive = model, work, positive
        self.entries = entries or EntryCache(Algebra(work))
        self.algebra = self.entries.algebra
        self._weights: dict[object, tuple[Table, frozenset[int]]] = {}
        self._totals: dict[int, Number] = {}
        self._intervened: dict[object, ExactEvaluator] = {}

    def evaluation(self, strict: bool = False) -> Evaluation:
        """Start to evaluate terms, with a record of where they are defined."""
        return Evaluation(self.algebra, self.model.states, self.leaf, strict)

    def domains(self, fixed: Positions) -> Domains:
        states = self.model.states_of
        return lambda v: (fixed[v],) if v in fixed else range(len(states(v)))

    def note_nonzero(self, numbers: Iterable[Number]) -> None:
        self.algebra.nonzero += [x for x in numbers if not isinstance(x, fmpq)]

    # Entries

    def symbol(self, name: str) -> Number:
        if name in self.model.values:
            return self.entry(self.model.values[name])
        if known := self.algebra.known(("symbol", name)):
            return known
        require(name in self.model.symbols, f"the model has no symbol {name!r}")
        signs = ANY.intersection(*(SIGNS[each] for each in self.model.symbols[name]))
        require(signs, f"the assumptions on {name!r} contradict each other")
        if signs == {0}:
            return ZERO  # As an atom it could be divided by.
        return self.algebra.atom(("symbol", name), Atom(("symbol", name), signs, None))

    def entry(self, term: Term) -> Number:
        if isinstance(term, fmpq):
            return term
        if (value := self.entries.values.get(term)) is None:
            evaluation = self.evaluation(strict=True)
            if (value := evaluation.value(term, Context({}))) is None:
                raise CertificateError("an entry of the model is undefined")
            self.note_defined(evaluation)
            self.entries.values[term] = value
        return value

    def note_defined(self, entry: Evaluation) -> None:
        self.note_nonzero(entry.divisors)

    def at(self, block: Block[Term], factor: Factor, cell: Cell) -> Number:
        """Evaluate one cell of a factor. A free CPD's first state takes 1 minus the others."""
        if isinstance(factor, SparseFactor):
            return self.entry(factor.rows.get(cell, factor.default))
        if not isinstance(factor, FreeFactor):
            raise CertificateError("a Gaussian model has no tables")
        if block.is_free_cpd and cell[i := factor.scope.index(block.heads[0])] == 0:
            others = range(1, len(self.model.states[block.heads[0]]))
            row = (self.at(block, factor, (*cell[:i], k, *cell[i + 1 :])) for k in others)
            return ONE - sum(row, ZERO)
        origin = ("entry", *factor.place, cell)
        return self.algebra.atom(origin, Atom(origin, NONNEGATIVE, None))

    def table(self, block: Block[Term], factor: Factor, domains: Domains) -> Table:
        """Evaluate a factor on the cells that the domains allow."""
        require(not self.model.normals, "a Gaussian model has no tables")
        scope = whole_scope = factor.scope
        cells: Iterable[Cell]
        if not all(allowed := list(map(domains, scope))):
            return Table(scope, {})
        if isinstance(factor, SparseFactor):
            self.work.spend(len(factor.rows), "reading a table")
            cells = [cell for cell in factor.rows if all(map(contains, allowed, cell))]
            if not cells:
                scope, factor = (), SparseFactor((), {}, factor.default)
        if not isinstance(factor, SparseFactor) or factor.default != ZERO:
            cells = all_cells(scope, domains, self.work)
        values = {cell: x for cell in cells if (x := self.at(block, factor, cell))}
        symbolic = [x for x in values.values() if not isinstance(x, fmpq)]
        if isinstance(factor, SparseFactor):
            self.entries.symbolic += symbolic
        if self.positive and self.model.hidden.isdisjoint(whole_scope):
            self.note_nonzero(symbolic)  # A zero here would be a zero of the joint.
        full = len(values) == prod(map(len, allowed[: len(scope)]))
        if full and not symbolic and all(x == ONE for x in values.values()):
            return Table((), {(): ONE})  # Such a table joins no variables.
        return Table(scope, values)

    # Blocks

    def sums(self, block: Block[Term], domains: Domains) -> list[Table]:
        """Find tables whose product is the block's sum over its heads, for each of its inputs."""
        heads, whole = set(block.heads), self.domains({})

        def inputs_only(v: str) -> Sequence[int]:
            return whole(v) if v in heads else domains(v)

        tables = [self.table(block, factor, inputs_only) for factor in block.factors]
        tables = covering(tables, heads, inputs_only, self.work)
        sums = sum_out(tables, block.inputs, inputs_only, self.work)
        for table in sums:
            full = all(cell in table.cells for cell in all_cells(table.scope, domains, self.work))
            require(full, f"the factors of {', '.join(block.heads)} sum to 0")
            self.note_nonzero(x for x in table.cells.values() if isinstance(x, Number))
        return sums

    def sums_to_one(self, block: Block[Term]) -> bool:
        """Say whether the block is a table of numbers that needs no normalizer."""
        return block.unit_rows == prod(len(self.model.states[v]) for v in block.inputs)

    def divisors(self, block: Block[Term], domains: Domains) -> list[Table]:
        """Invert the block's sum. That of a block with no inputs is a constant, and left out."""
        if block.is_free_cpd or not block.inputs or self.sums_to_one(block):
            return []
        sums = [t for t in self.sums(block, domains) if any(x != ONE for x in t.cells.values())]
        return [Table(t.scope, {cell: ONE / x for cell, x in t.cells.items()}) for t in sums]

    def total(self, number: int) -> Number:
        """Work out the constant that `divisors` leaves out: a partition function."""
        if number not in self._totals:
            sums = self.sums(self.model.blocks[number], self.domains({}))
            self._totals[number] = multiply_all(sums, self.work).cells[()]
        return self._totals[number]

    def narrowed(self, blocks: Iterable[Block[Term]], fixed: Positions) -> Domains:
        """Find the states that are left by what is fixed, and by zeros in one-variable factors."""
        left: dict[str, Sequence[int]] = {v: (i,) for v, i in fixed.items()}
        states = self.model.states

        def domains(v: str) -> Sequence[int]:
            return left[v] if v in left else range(len(states[v]))

        for f in (factor for block in blocks for factor in block.factors):
            if isinstance(f, SparseFactor) and len(f.scope) == 1 and f.default == ZERO:
                left[f.scope[0]] = [i for i in domains(f.scope[0]) if (i,) in f.rows]
        return domains

    def tables(self, pieces: Sequence[Piece], domains: Domains) -> list[Table]:
        """Evaluate the factors among the pieces, and then one over each normalizer."""
        tables = [self.table(block, f, domains) for block, f in pieces if f is not None]
        return tables + [t for b, f in pieces if f is None for t in self.divisors(b, domains)]

    def contract(
        self, tables: list[Table], variables: Iterable[str], keep: Sequence[str], domains: Domains
    ) -> Table:
        """Multiply the tables, and sum over all of the variables but those kept."""
        tables = covering(tables, {*variables, *keep}, domains, self.work)
        return marginal(multiply_all(sum_out(tables, keep, domains, self.work), self.work), keep)

    # Probabilities

    def weights(self, keep: Sequence[str], fixed: Positions) -> tuple[Table, frozenset[int]]:
        """Find P(keep, fixed) times the totals of some blocks, and the numbers of those blocks."""
        require(not self.model.normals, "a Gaussian model has no cells")
        key = (tuple(keep), frozenset(fixed.items()))
        if key not in self._weights:
            blocks = self.model.ancestral([*keep, *fixed])
            domains = self.narrowed(blocks, fixed)
            tables = self.tables(pieces_of(blocks), domains)
            table = self.contract(tables, (v for b in blocks for v in b.heads), keep, domains)
            roots = (b for b in blocks if not b.inputs and not b.is_free_cpd)
            self._weights[key] = table, frozenset(self.model.block_of[b.heads[0]] for b in roots)
        return self._weights[key]

    def quotient(self, event: Event, condition: Event, cell: Positions) -> tuple[Number, Number]:
        """Find two numbers whose ratio is P(event | condition). Each is 0 if its event is null."""
        top, over = self.weight(event + condition, cell)
        bottom, under = self.weight(condition, cell) if condition else (ONE, frozenset())
        for number in sorted(over - under) if top or condition else ():
            bottom *= self.total(number)
        return top, bottom

    def weight(self, event: Event, cell: Positions) -> tuple[Number, frozenset[int]]:
        """Find the one cell of `weights` that belongs to an event."""
        fixed: dict[str, int] = {}
        ranging = sorted({name for name, label in event if label is None})
        require(all(name in cell for name in ranging), "a variable that ranges has no value")
        for name, label in event:
            state = cell[name] if label is None else self.model.cell({name: label})[name]
            if fixed.setdefault(name, state) != state:
                return ZERO, frozenset()
        if prod(len(self.model.states[name]) for name in ranging) > MOST_AT_ONCE:
            ranging = []
        table, roots = self.weights(ranging, {v: i for v, i in fixed.items() if v not in ranging})
        weight: Number = table.cells.get(tuple(cell[name] for name in ranging), ZERO)
        if self.positive and self.model.hidden.isdisjoint(fixed):
            self.note_nonzero([weight])
        return weight, roots

    def probability(self, labels: Labels) -> Number:
        top, bottom = self.quotient(tuple(labels.items()), (), {})
        return top / bottom

    def intervened(self, cell: Positions) -> ExactEvaluator:
        """Evaluate in the network whose CPDs set these variables. It is not positive."""
        if (key := frozenset(cell.items())) not in self._intervened:
            self.work.spend(len(self.model.blocks), "intervening")
            model = self.model.intervened(cell)
            self._intervened[key] = ExactEvaluator(model, self.work, False, self.entries)
        return self._intervened[key]

    def leaf(self, term: Term, context: Context, evaluation: Evaluation) -> Number | None:
        """Evaluate a term that is no arithmetic on others."""
        match term:
            case Symbol(name):
                return self.symbol(name)
            case Value(name, None) if name in context.cell:
                label = self.model.states_of(name)[context.cell[name]]
                require(NUMBER.fullmatch(label), f"the state {label!r} of {name} is not a number")
                return fmpq(label)
            case FactorEntry(number, index, labels):
                block = self.model.blocks[position(number, len(self.model.blocks), "a block")]
                factor = block.factors[position(index, len(block.factors), "a factor")]
                cell = {**context.cell, **self.model.cell(labels)}
                require(cell.keys() == set(factor.scope), "an entry's cell must be its scope")
                return self.at(block, factor, tuple(cell[v] for v in factor.scope))
            case Probability() if copies := [v for v, _ in named_by(term) if COPY in v]:
                require(context.cell.keys() >= {*copies}, "a variable that ranges has no value")
                chosen = self.model.labels({name: context.cell[name] for name in copies})
                return self.leaf(at_cell(term, chosen), context, evaluation)
            case Intervened(body, do):
                ranging = {v: context.cell.get(v, -1) for v, label in do if label is None}
                require(-1 not in ranging.values(), "a variable that ranges has no value")
                cell = self.model.cell((v, s) for v, s in do if s is not None) | ranging
                other = self.intervened({variable_of(v): i for v, i in cell.items()})
                value = (inner := replace(evaluation, leaf=other.leaf)).value(body, context)
                evaluation.zero_or_undefined |= inner.zero_or_undefined
                return value
            case _ if isinstance(term, Defined):
                return evaluation.value(definition(term), context)
            case Probability(event, condition):
                top, bottom = self.quotient(event, condition, context.cell)
                if evaluation.vanishes(bottom):
                    return None
                value = top / bottom
                if condition and not self.positive and not isinstance(bottom, fmpq):
                    evaluation.conditions.append((bottom, NONZERO))
                    if not context.shielded:
                        evaluation.divisors.append(bottom)
                    else:  # Where the cancelled fraction has a value, that one will do.
                        held = evaluation.shielded if context.in_function else evaluation.bounded
                        held.append(self.algebra.denominator(value))
                return value
        raise CertificateError("an expression names something that has no value there")


def pieces_of(blocks: Iterable[Block[Term]]) -> list[Piece]:
    """List the factors of some blocks, each block's followed by its normalizer."""
    return [(block, factor) for block in blocks for factor in (*block.factors, None)]


def scope_of(piece: Piece) -> frozenset[str]:
    """Find the variables that a factor or a normalizer may depend on."""
    block, factor = piece
    return block.inputs if factor is None else frozenset(factor.scope)
