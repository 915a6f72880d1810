"""A point of a model: a value for everything in it that is free. Is it admissible?"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import product
from math import prod

from flint import fmpq

from pgmsym.errors import require
from pgmsym.jsondata import position
from pgmsym.logic.model import SIGNS, Block, BlockModel, FreeFactor, Place, SparseFactor
from pgmsym.logic.steps import Witness
from pgmsym.logic.terms import Term
from pgmsym.logic.wellformed import checked_table, require_term
from pgmsym.semantics.algebra import ANY, ONE, POSITIVE, ZERO, Number
from pgmsym.semantics.definedness import Evaluation
from pgmsym.semantics.evaluate import ExactEvaluator
from pgmsym.semantics.gaussian import schur_complement
from pgmsym.work import Work

Tables = Mapping[Place, tuple[SparseFactor[Term], ...]]


def instantiate(model: BlockModel, values: Mapping[str, Term], tables: Tables) -> BlockModel:
    """Give the symbols values, and put products of tables in place of the free factors.

    One that is not mentioned becomes the empty product, so a witness is as small as its reason.
    """

    def fill(block: Block[Term]) -> Block[Term]:
        if len(block.tables) == len(block.factors):
            return block  # It keeps what it has worked out.
        each = (
            tables.get(f.place, ()) if isinstance(f, FreeFactor) else [f] for f in block.factors
        )
        return Block(block.heads, tuple(f for parts in each for f in parts))

    return replace(model, blocks={n: fill(b) for n, b in model.blocks.items()}, values=values)


def point_of(model: BlockModel, witness: Witness, work: Work) -> BlockModel:
    """Check the shape of a witness's values and tables, and put them into the model."""
    require(witness.values.keys() == model.symbols.keys(), "each symbol needs a value")
    for value in witness.values.values():
        require_term(value, ())
    tables = {}
    for each in witness.tables:
        block = model.blocks[position(each.block, len(model.blocks), "a block")]
        free = block.factors[position(each.factor, len(block.factors), "a factor")]
        require(isinstance(free, FreeFactor), "a witness can only fill in a free factor")
        require((each.block, each.factor) not in tables, "a factor is filled in twice")
        require(all(set(f.scope) <= set(free.scope) for f in each.by), "a table leaves its scope")
        work.spend(sum(len(f.rows) for f in each.by), "reading a table")
        tables[each.block, each.factor] = tuple(checked_table(f, model.states, ()) for f in each.by)
    return instantiate(model, witness.values, tables)


class _Unproven(ExactEvaluator):
    """Evaluates at a point that is not yet known to be admissible, so takes nothing on trust."""

    def note_nonzero(self, numbers: Iterable[Number]) -> None:
        pass

    def note_defined(self, entry: Evaluation) -> None:
        require(entry.is_defined(), "an entry may be undefined")


def require_defined_at_zero(model: BlockModel, work: Work) -> None:
    """If a symbol can only be 0, every entry must have a value there, read by a rule or not."""
    if any(ANY.intersection(*map(SIGNS.__getitem__, own)) == {0} for own in model.symbols.values()):
        evaluator = ExactEvaluator(model, work)
        for entry in (
            x for f in model.factors() if not isinstance(f, FreeFactor) for x in f.entries()
        ):
            evaluator.entry(entry)


def require_admissible(model: BlockModel, positive: bool, work: Work) -> None:
    """Check the whole of an instantiated model, and not only the part that a claim looks at."""
    evaluator = _Unproven(model, work)
    for name, assumptions in model.symbols.items():
        value = evaluator.symbol(name)
        for each in assumptions:
            whole = each != "integer" or (isinstance(value, fmpq) and value.q == 1)
            require(
                whole and evaluator.algebra.signs(value) <= SIGNS[each], f"{name} is not {each}"
            )
    _require_semidefinite(evaluator)
    has_zero = False
    for block in model.blocks.values():
        tables = block.tables
        if supports := [support for f in tables if (support := _support(evaluator, f))]:
            evaluator.sums(Block(block.heads, tuple(supports)), evaluator.domains({}))
            has_zero = True  # Positive factors cannot make a sum 0.
    if positive and has_zero:
        require(model.hidden, "the witness is not positive")
        cells = evaluator.weights(sorted(model.visible), {})[0].cells
        full = len(cells) == prod(len(model.states[v]) for v in model.visible)
        require(full, "the witness is not positive")


def _support(evaluator: ExactEvaluator, factor: SparseFactor[Term]) -> SparseFactor[Term] | None:
    """Write the factor as ones and zeros, if it has a zero."""
    evaluator.work.spend(len(factor.rows), "checking the entries")

    def bit(term: Term) -> fmpq:
        value = evaluator.entry(term)
        require(not value or evaluator.algebra.signs(value) == POSITIVE, "an entry may be negative")
        return ONE if value else ZERO

    rows = {c: ONE if type(x) is fmpq and x > ZERO else bit(x) for c, x in factor.rows.items()}
    complete = len(rows) == prod(len(evaluator.model.states[v]) for v in factor.scope)
    default = ZERO if complete else bit(factor.default)
    if all(rows.values()) and (complete or default):
        return None
    return SparseFactor(factor.scope, rows, default)


def _require_semidefinite(evaluator: ExactEvaluator) -> None:
    """Check each Gaussian block: its entries are defined, and no variance is negative."""
    for number, normal in evaluator.model.normals.items():
        heads = evaluator.model.blocks[number].heads
        entries = [evaluator.entry(x) for x in normal.entries()][-(len(heads) ** 2) :]
        matrix = dict(zip(product(heads, heads), entries, strict=True))
        for name in heads:
            if pivot := matrix[name, name]:
                require(evaluator.algebra.signs(pivot) == POSITIVE, "a variance may be negative")
            else:
                flat = not any(x for pair, x in matrix.items() if name in pair)
                require(flat and not normal.definite, "a covariance matrix is not admissible")
            matrix = schur_complement(matrix, name, evaluator.work)
