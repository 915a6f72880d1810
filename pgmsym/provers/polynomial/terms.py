"""The numbers of an evaluator, written back as terms."""

from collections.abc import Iterable

from flint import fmpq, fmpq_mpoly

from pgmsym.logic.model import BlockModel, Cell
from pgmsym.logic.terms import Apply, FactorEntry, Symbol, Term, apply
from pgmsym.semantics.algebra import ONE, Number
from pgmsym.semantics.evaluate import ExactEvaluator


def number_term(x: Number, evaluator: ExactEvaluator) -> Term:
    if isinstance(x, fmpq):
        return x
    return quotient(*(polynomial_term(f, evaluator) for f in evaluator.algebra.split(x)))


def polynomial_term(f: fmpq_mpoly, evaluator: ExactEvaluator) -> Term:
    return total(
        product([c, *(power(atom_term(i, evaluator), k) for i, k in powers)])
        for c, powers in evaluator.algebra.terms(f)
    )


def atom_term(i: int, evaluator: ExactEvaluator) -> Term:
    match evaluator.algebra.atoms[i].origin:
        case ("symbol", name):
            return Symbol(name)
        case ("entry", number, index, cell):
            return entry_term(evaluator.model, number, index, cell)
    op, *operands = evaluator.algebra.atoms[i].origin
    return Apply(op, tuple(number_term(each, evaluator) for each in operands))


def entry_term(model: BlockModel, number: int, index: int, cell: Cell) -> FactorEntry:
    labels = model.labels(dict(zip(model.blocks[number].factors[index].scope, cell, strict=True)))
    return FactorEntry(number, index, tuple(labels.items()))


def total(terms: Iterable[Term]) -> Term:
    listed = tuple(terms)
    return listed[0] if len(listed) == 1 else Apply("add", listed)


def product(factors: Iterable[Term]) -> Term:
    kept = tuple(each for each in factors if each != ONE)
    return Apply("mul", kept) if len(kept) > 1 else kept[0] if kept else ONE


def quotient(top: Term, bottom: Term) -> Term:
    return top if bottom == ONE else apply("div", top, bottom)


def power(base: Term, k: int) -> Term:
    return base if k == 1 else apply("pow", base, fmpq(k))
