"""An independence or a relation, as numbers that must have certain signs: one for each cell."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from pgmsym.errors import CertificateError, require
from pgmsym.logic.formulas import FALSE, Formula, Independence, Not, Relation, intervenes, mentions
from pgmsym.logic.model import Block, BlockModel
from pgmsym.logic.steps import Polynomial
from pgmsym.logic.terms import RELATIONS, FactValue, Symbol, Term
from pgmsym.semantics.algebra import ANY, NONZERO, POSITIVE, ZERO, ZERO_ONLY, Algebra, Number, Signs
from pgmsym.semantics.definedness import Context, Evaluation
from pgmsym.semantics.evaluate import EntryCache, ExactEvaluator, Positions, pieces_of, scope_of
from pgmsym.semantics.functions import MAX_POWER
from pgmsym.semantics.gaussian import any_normal, partial_covariances
from pgmsym.semantics.intervals import IntervalEvaluator
from pgmsym.semantics.joints import JointEvaluator
from pgmsym.semantics.local import LocalConditionals
from pgmsym.semantics.moments import NormalMoments
from pgmsym.semantics.tables import Table, all_cells, marginal
from pgmsym.work import Work

Known = dict[FactValue | Symbol, tuple[Number, Signs]]  # What facts or names stand for, with signs.
EVALUATORS: Mapping[str, Callable[[ExactEvaluator], ExactEvaluator]] = {
    "exact": lambda exact: exact,
    "local": LocalConditionals,
    "intervals": IntervalEvaluator,
}


@dataclass(frozen=True)
class Difference:
    """The left side less the right at a cell, and for a relation, where that is defined."""

    cell: Positions
    value: Number | None
    evaluation: Evaluation | None = None

    @property
    def is_always_defined(self) -> bool:
        return self.value is not None and (not self.evaluation or self.evaluation.is_defined())


def signs_asked(formula: Formula) -> Signs:
    """Give the signs that a formula allows its differences. ``false`` says that 0 is not 0."""
    if formula == FALSE:
        return NONZERO
    return RELATIONS[formula.op] if isinstance(formula, Relation) else ZERO_ONLY


def differences(evaluator: ExactEvaluator, formula: Formula) -> Iterator[Difference]:
    """List a formula's differences. An independence leaves out those that are plainly 0."""
    if isinstance(formula, Relation):
        names = [] if evaluator.model.normals else formula.ranging  # A real value is an atom.
        for states in all_cells(names, evaluator.domains({}), evaluator.work):
            yield difference_at(evaluator, formula, dict(zip(names, states, strict=True)))
    elif not isinstance(formula, Independence):
        raise CertificateError("only an independence or a relation can be used in algebra")
    elif evaluator.model.normals:
        for pair, x in partial_covariances(evaluator, formula).items():
            yield Difference(dict.fromkeys(pair, 0), x)
    else:
        keep = sorted(formula.left + formula.right + formula.given)
        table, _ = evaluator.weights(keep, evaluator.model.cell(formula.context))
        yield from cross_differences(table, formula.left, formula.right, evaluator.work)


def difference_at(evaluator: ExactEvaluator, relation: Relation, cell: Positions) -> Difference:
    """Evaluate a relation at one cell."""
    evaluation = (NormalMoments(evaluator) if evaluator.model.normals else evaluator).evaluation()
    is_written = evaluator.model.normals or isinstance(evaluator, JointEvaluator)
    value = evaluation.value(
        relation.written_difference if is_written else relation.difference, Context(cell)
    )
    return Difference(cell, value, evaluation)


def goal_differences(
    evaluator: ExactEvaluator, claim: Formula, blocks: Iterable[Block[Term]], step: Polynomial
) -> Iterable[Difference]:
    """List the differences that a step is about. An independence is read from the blocks left."""
    if claim == FALSE:
        return [Difference({}, ZERO)]
    if not isinstance(claim, Independence) or evaluator.model.normals:
        return differences(EVALUATORS[step.evaluation](evaluator), claim)
    side = None if step.side is None else frozenset(step.side)
    pieces = [p for p in pieces_of(blocks) if side is None or not side.isdisjoint(scope_of(p))]
    touched = {id(block): block for block, _ in pieces}.values()
    domains = evaluator.narrowed(touched, evaluator.model.cell(claim.context))
    tables = evaluator.tables(pieces, domains)
    given = sorted({v for table in tables for v in table.scope}.intersection(claim.given))
    table = evaluator.contract(tables, (), [*claim.left, *claim.right, *given], domains)
    return cross_differences(table, claim.left, claim.right, evaluator.work)


def cross_differences(
    table: Table, left: Sequence[str], right: Sequence[str], work: Work
) -> Iterator[Difference]:
    """List p(x,y,z) p(z) - p(x,z) p(y,z), at each cell where it may not be 0. The rest is z."""
    given = [v for v in table.scope if v not in left and v not in right]
    scope, n = (*given, *left, *right), len(given)
    xyz, z = marginal(table, scope).cells, marginal(table, given).cells
    groups: dict[tuple[int, ...], tuple[list[tuple[int, ...]], list[tuple[int, ...]]]] = {}
    sides = [marginal(table, [*given, *side]).cells for side in (left, right)]
    for i, side in enumerate(sides):
        for cell in side:
            groups.setdefault(cell[:n], ([], []))[i].append(cell)
    work.spend(sum(len(xs) * len(ys) for xs, ys in groups.values()), "expanding")
    # A sum of admissible entries that is identically 0 has only zero terms, so is no loss.
    for at, (xs, ys) in groups.items():
        for x, y in ((x, y) for x in xs for y in ys):
            if value := xyz.get(x + y[n:], ZERO) * z.get(at, ZERO) - sides[0][x] * sides[1][y]:
                yield Difference(dict(zip(scope, x + y[n:], strict=True)), value)


def assume(
    model: BlockModel, positive: bool, facts: Mapping[int, Formula], root: int, work: Work
) -> tuple[ExactEvaluator, Known]:
    """Evaluate facts, in a new evaluator that then knows what they make nonzero.

    A cell that may be undefined somewhere is left out: there the fact says nothing.
    """
    require(1 <= root <= MAX_POWER, "the root is out of range")
    evaluator, known = (
        ExactEvaluator(model, work, positive, EntryCache(Algebra(work, root))),
        Known(),
    )
    for number, fact in facts.items():
        signs, found = signs_asked(fact), []
        for each in differences(evaluator, fact):
            if each.value is not None and each.is_always_defined:
                cell = tuple(evaluator.model.labels(each.cell).items())
                known[FactValue(number, cell)] = each.value, signs
                found.append(each.value)
        evaluator.note_nonzero(() if 0 in signs else found)
    return evaluator, known


def evaluator_over(
    over: str, facts: Sequence[Formula], model: BlockModel | None, positive: bool, work: Work
) -> ExactEvaluator:
    """Make the evaluator of a `Positivstellensatz` step. Only ``"any"`` can do with no model."""
    if over == "entries" and model:
        return ExactEvaluator(model, work, positive)
    require(not any(map(intervenes, facts)), "an intervention is not a matter of the joint alone")
    if model and model.normals:
        names = sorted({name for fact in facts for name, _ in mentions(fact)})
        return ExactEvaluator(any_normal(model, names, work), work)
    return JointEvaluator(facts, None if over == "any" else model, positive, work)


def hypothesis(evaluator: ExactEvaluator, fact: Formula) -> tuple[Number, Signs] | None:
    """Read a fact in which nothing ranges as a number and its signs, and assume that from here on.

    A relation that fails has a value. One that holds may have none, and then says nothing.
    """
    relation, algebra = fact.denied if isinstance(fact, Not) else fact, evaluator.algebra
    if not isinstance(relation, Relation) or relation.ranging:
        return None
    found, signs = difference_at(evaluator, relation, {}), RELATIONS[relation.op]
    if not (own := found.evaluation):
        return None
    if relation is not fact:
        divisors = [] if found.value is None else own.divisors
        if any(0 in algebra.signs(x, divisors) for x in own.shielded + own.bounded):
            return None
        evaluator.note_nonzero(divisors)
        if found.value is None:
            return ZERO, POSITIVE
        signs = ANY - signs
    elif found.value is None or not own.is_defined():
        return None
    algebra.assume(found.value, signs)
    return found.value, signs
