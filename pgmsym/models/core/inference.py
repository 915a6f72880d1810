"""Probabilities by exact variable elimination, as sympy expressions."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from math import prod
from typing import Any

import sympy
from flint import fmpq, fmpq_mpoly

from pgmsym.errors import CertificateError, InputError, LimitError
from pgmsym.logic.formulas import Relation
from pgmsym.logic.model import Block, BlockModel, Cell, SparseFactor
from pgmsym.logic.names import COPY, spell, spell_event, variable_of
from pgmsym.logic.terms import Probability, Term, free_variables, named_by, subterms, symbols_in
from pgmsym.models.core.entries import OPERATIONS, Entry
from pgmsym.models.core.form import Form
from pgmsym.models.core.satisfiability import has_positive_cell
from pgmsym.models.core.states import all_cells
from pgmsym.semantics.abstraction import NamedEntries
from pgmsym.semantics.algebra import ONE, ZERO, Number
from pgmsym.semantics.differences import difference_at
from pgmsym.semantics.evaluate import ExactEvaluator
from pgmsym.semantics.local import LocalConditionals
from pgmsym.semantics.tables import Domains, Table, covering
from pgmsym.work import Work

CELLS = 30_000_000  # The work allowed for one query.
TERMS = 20_000  # Past this much work on polynomials, sums are left nested and not expanded.
LONGEST = 100_000  # Entries in an answer that is left nested.
LONGEST_NUMBER = 5_000  # sympy keeps evaluating one with no symbols, to learn its sign.
MOST_FACTORED = 200  # Terms of a polynomial that is shown in factors.


def to_sympy(x: Number, form: Form | None) -> Entry:
    if isinstance(x, fmpq):
        return sympy.Rational(int(x.p), int(x.q))
    algebra, atoms = x.algebra, {}

    def atom(i: int) -> Entry:
        if i not in atoms:
            match algebra.atoms[i].origin:
                case ("sympy", entry):
                    atoms[i] = entry
                case ("symbol", name):  # A certificate may declare one that no entry holds.
                    atoms[i] = (form.symbols if form else {}).get(name, sympy.Symbol(name))
                case ("entry", number, index, cell) if form:
                    atoms[i] = form.parameter((number, index), cell)
                case ("value", name):
                    atoms[i] = sympy.Symbol(spell(name) if COPY in name else name)
                case ("ball",):
                    ball: Any = algebra.atoms[i].ball
                    atoms[i] = sympy.Float(ball.mid().str(300, radius=False), 300)
                case ("name", value):
                    atoms[i] = to_sympy(value, form)
                case (op, *operands):
                    atoms[i] = OPERATIONS[op](*(to_sympy(each, form) for each in operands))
        return atoms[i]

    def polynomial(f: fmpq_mpoly) -> Entry:
        terms = (
            sympy.Mul(to_sympy(c, form), *(atom(i) ** int(k) for i, k in enumerate(powers) if k))
            for powers, c in f.terms()
        )
        return sympy.Add(*terms)

    content, powers = ONE, []
    for f, side in zip(algebra.split(x), (1, -1), strict=True):
        small = len(f) <= MOST_FACTORED and f.total_degree() <= MOST_FACTORED
        own, factors = f.factor() if small else (ONE, [(f, 1)])
        content *= own**side
        for factor, k in factors:
            sign = -1 if factor.coeffs()[-1] < 0 else 1  # Prefer 1 - p to p - 1.
            content *= sign**k
            powers.append(polynomial(factor * sign) ** (side * k))
    return sympy.Mul(to_sympy(content, form), *powers)


@dataclass(frozen=True)
class _Length:
    """How many entries a nested sum has when it is written out. sympy walks them all."""

    size: int

    def __add__(self, other: "_Length") -> "_Length":
        return _Length(self.size + other.size)

    __mul__ = __add__


class _Nested(LocalConditionals):
    """Multiplies and adds in sympy, which leaves sums and products as they were built."""

    def __init__(self, form: Form) -> None:
        super().__init__(ExactEvaluator(form.exact, Work(CELLS // 30)))
        self.form = form

    def contract(
        self, tables: list[Table], variables: Iterable[str], keep: Sequence[str], domains: Domains
    ) -> Table:
        tables = covering([Table((), {(): ONE}), *tables], {*variables, *keep}, domains, self.work)
        lengths = [Table(t.scope, dict.fromkeys(t.cells, _Length(1))) for t in tables]
        length = sum(x.size for x in super().contract(lengths, (), keep, domains).cells.values())
        if length > (LONGEST if self.form.symbols or self.form.prefixes else LONGEST_NUMBER):
            raise LimitError("the expression is too long")
        tables = [Table(t.scope, {c: self.show(x) for c, x in t.cells.items()}) for t in tables]
        return super().contract(tables, (), keep, domains)

    def total(self, number: int) -> Number:
        block, domains = self.model.blocks[number], self.domains({})
        tables = [self.table(block, factor, domains) for factor in block.factors]
        total: Number = self.contract(tables, block.heads, (), domains).cells[()]
        return total

    def show(self, x: Number | Entry) -> Entry:
        return x if isinstance(x, sympy.Expr) else to_sympy(x, self.form)

    def conditional(self, query: Probability, cell: Mapping[str, int]) -> Entry | None:
        if query.condition:
            top, bottom = self.quotient(query.event, query.condition, cell)
            return self.show(top) / self.show(bottom) if bottom else None
        top, roots = self.weight(query.event, cell)
        return self.show(top) / sympy.Mul(*(self.show(self.total(number)) for number in roots))


def axes_of(query: Term) -> tuple[str, ...]:
    """List the variables that range in a query, in the order in which it names them."""
    free = free_variables(query)
    for name in (
        x for x in free if COPY in x and [*map(variable_of, free)].count(variable_of(x)) > 1
    ):
        raise InputError(
            f"In a query, {spell(name)} is a second value of one variable. Name its state."
        )
    named = (name for part in subterms(query) for name, _ in named_by(part))
    return tuple(dict.fromkeys(name for name in named if name in free))


def values_of(form: Form, query: Term, ranging: Sequence[str]) -> dict[Cell, Entry]:
    """Work out any term at each cell of the variables that range."""
    states = {name: form.states[variable_of(name)] for name in ranging}
    if isinstance(query, Probability) and states.keys() <= form.states.keys():
        return conditionals(form, query, ranging)
    form = form.with_written_out(form.places_of(symbols_in(query) - form.symbols.keys()))
    evaluator, found = ExactEvaluator(form.exact, Work(CELLS // 10)), {}
    for cell in all_cells(ranging, states):
        at = dict(zip(ranging, cell, strict=True))
        try:
            value = difference_at(evaluator, Relation(query, "=", ZERO), at).value
        except LimitError:
            raise InputError(f"{query} is too large to work out exactly.") from None
        except CertificateError as error:
            raise InputError(f"{query} has no value: {error}.") from None
        if value is None:
            where = f" at {spell_event(form.exact.labels(at).items())}" if at else ""
            raise InputError(f"{query} is undefined{where}: a condition or a divisor is 0 there.")
        found[cell] = to_sympy(value, form)
    return found


def conditionals(form: Form, query: Probability, ranging: Sequence[str]) -> dict[Cell, Entry]:
    """The query's value at each cell of the variables that range."""
    cells = list(all_cells(ranging, form.states))
    at = [dict(zip(ranging, cell, strict=True)) for cell in cells]
    try:
        values = _symbolic(form, query, at) if form.symbolic or form.prefixes else None
        values = values or _expanded(ExactEvaluator(form.exact, Work(CELLS)), form, query, at)
    except LimitError:
        raise InputError(
            f"{query} is too large to work out exactly. pgmsym.numeric.prob may manage it."
        ) from None
    except CertificateError as error:
        raise InputError(f"{query} has no value: {error}.") from None
    for each, value in zip(at, values, strict=True):
        if value is None:
            labels = ((v, form.states[v][each[v]] if s is None else s) for v, s in query.condition)
            raise InputError(f"{query} is undefined, since P({spell_event(labels)}) is 0.")
    return dict(zip(cells, values, strict=True))


def _symbolic(form: Form, query: Probability, at: list[dict[str, int]]) -> list[Entry | None]:
    """Multiplied out if that is short; else with each entry kept whole; else as nested sums."""
    zeros = ExactEvaluator(support(form.exact), Work(CELLS))
    if not all(possible := [bool(zeros.quotient(query.condition, (), cell)[0]) for cell in at]):
        return [sympy.S.One if each else None for each in possible]
    for kind in (LocalConditionals, _WholeEntries):
        with suppress(LimitError, CertificateError):
            exact = ExactEvaluator(form.exact, Work(TERMS + 100 * len(at)))
            return _expanded(kind(exact), form, query, at)
    nested = _Nested(form)
    return [nested.conditional(query, each) for each in at]


class _WholeEntries(NamedEntries):
    """Names each entry when it is first met."""

    def name(self, term: Term, variable: str | None, cell: Mapping[str, int]) -> Number:
        return self.declare(term, variable, cell)[0]


def _expanded(
    evaluator: ExactEvaluator, form: Form, query: Probability, at: list[dict[str, int]]
) -> list[Entry | None]:
    """Fractions of polynomials in lowest terms."""
    pairs = [evaluator.quotient(query.event, query.condition, cell) for cell in at]
    values = [top / bottom if bottom else None for top, bottom in pairs]
    terms = sum(len(f) for x in values if x for f in evaluator.algebra.split(x))
    evaluator.work.spend(4 * terms, "terms")
    return [None if x is None else to_sympy(x, form) for x in values]


def support(model: BlockModel) -> BlockModel:
    """A model of plain numbers that has the zeros which this one has at every value."""

    def bits(factor: SparseFactor[Term]) -> SparseFactor[Term]:
        rows = {cell: ONE if entry != ZERO else ZERO for cell, entry in factor.rows.items()}
        return SparseFactor(factor.scope, rows, ONE if factor.default != ZERO else ZERO)

    def has_zero(factor: SparseFactor[Term]) -> bool:
        size = prod(len(model.states[v]) for v in factor.scope)
        return ZERO in factor.rows.values() or (factor.default == ZERO and len(factor.rows) < size)

    blocks = {
        number: Block(b.heads, tuple(bits(f) for f in b.tables if has_zero(f)))
        for number, b in model.blocks.items()
    }
    return model if model.normals else replace(model, blocks=blocks)


def require_mass(form: Form, message: str) -> None:
    """Refuse a block whose zeros leave it nothing to divide by."""
    evaluator = ExactEvaluator(support(form.exact), Work(CELLS // 100))
    try:
        for block in (each for each in evaluator.model.blocks.values() if each.factors):
            possible = None if block.inputs else has_positive_cell(block, evaluator.model.states)
            if possible is False:
                raise InputError(message)
            if possible is None:
                evaluator.sums(block, evaluator.domains({}))
    except LimitError:
        return  # Whatever sums this block later meets the same check in the kernel.
    except CertificateError:
        raise InputError(message) from None


@contextmanager
def too_large(message: str) -> Iterator[None]:
    """Tell the user this if the work runs out."""
    try:
        yield
    except LimitError:
        raise InputError(message) from None


def conditioned(form: Form, labels: Mapping[str, str]) -> Form:
    """Merge the blocks of the event's ancestors into one, with a factor that is 1 on the event."""
    model = form.exact
    merged = [model.block_of[block.heads[0]] for block in model.ancestral(labels)]
    if not merged:
        return form
    whole = len(merged) == 1 and not form.blocks[merged[0]].is_free_cpd
    if not whole:
        form = form.with_written_out([place for place in form.prefixes if place[0] in merged])
    evaluator = ExactEvaluator(form.exact, Work(CELLS))
    pieces = [piece for number in merged for piece in form.blocks[number].factors]
    with too_large("This model is too large to condition. Ask prob(... | ...) instead."):
        for number in merged:
            for table in evaluator.divisors(form.exact.blocks[number], evaluator.domains({})):
                rows = {cell: to_sympy(x, form) for cell, x in table.cells.items()}
                pieces.append(SparseFactor(table.scope, rows, sympy.S.Zero))
    for name, i in model.cell(labels).items():
        pieces.append(SparseFactor((name,), {(i,): sympy.S.One}, sympy.S.Zero))
    first = Block(tuple(v for number in merged for v in form.blocks[number].heads), tuple(pieces))
    rest = [number for number in range(len(form.blocks)) if number not in merged]
    moved = {old: new for new, old in enumerate(rest, 1)} | dict.fromkeys(merged, 0)
    named = {(moved[number], index): prefix for (number, index), prefix in form.prefixes.items()}
    blocks = (first, *(form.blocks[number] for number in rest))
    result = Form(form.states, blocks, named=named, legend=form.legend)
    require_mass(result, f"P({spell_event(labels.items())}) is 0, so it cannot be a condition.")
    return result
