"""The unknowns that a counterexample is solved for: a joint's cells, or a model's own entries."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from math import prod
from random import Random

from flint import fmpq

from pgmsym.kernel import Goal
from pgmsym.logic.formulas import Formula, Relation, terms_in
from pgmsym.logic.model import Block, BlockModel, Cell, FreeFactor, SparseFactor
from pgmsym.logic.steps import Witness
from pgmsym.logic.terms import MutualInformation, Symbol, Term
from pgmsym.provers.counterexamples import joints
from pgmsym.provers.counterexamples.points import Point, free_factors
from pgmsym.provers.counterexamples.systems import Space
from pgmsym.provers.counterexamples.witnesses import shrunk, witness_at
from pgmsym.provers.independence.implications import variables_of
from pgmsym.provers.polynomial.positivity import entries
from pgmsym.provers.polynomial.values import admissible_values
from pgmsym.semantics.algebra import NONNEGATIVE, ONE, POSITIVE, ZERO, ZERO_ONLY, Number
from pgmsym.semantics.evaluate import ExactEvaluator
from pgmsym.semantics.tables import all_cells

MOST_ENTRIES = 200
ValueOf = Callable[[Number], Term]


def functions_in(facts: Sequence[Formula]) -> dict[str, tuple[str, ...]]:
    """Find each variable that is assumed to be a function of some others."""
    own = (x.left for x in facts if isinstance(x, Relation) and x.op == "=" and x.right == ZERO)
    entropies = (x for x in own if isinstance(x, MutualInformation) and x.left == x.right)
    return {name: x.given for x in entropies if not x.context for name in x.left}


def _function(
    model: BlockModel, name: str, arguments: Sequence[str], random: Random
) -> Callable[[Mapping[str, int]], bool]:
    """Draw a function, as a test of whether a cell agrees with it."""
    cells = product(*(range(len(model.states[v])) for v in arguments))
    values = {cell: random.randrange(min(3, len(model.states[name]))) for cell in cells}
    return lambda at: at[name] == values[tuple(at[v] for v in arguments)]


def of_cells(goal: Goal, original: Goal, random: Random) -> Space:
    """Make the cells of a joint the unknowns. The `original` goal may have had no model."""
    model, positive = goal.model, goal.statement.positive
    names = tuple(v for block in model.ancestral(variables_of(goal.statement)) for v in block.heads)
    block = Block[Term](names, (FreeFactor(names), SparseFactor((), {}, ONE)))
    joint = BlockModel({v: model.states[v] for v in names}, frozenset(), model.symbols, {0: block})
    evaluator = ExactEvaluator(joint, goal.work)
    listed = list(all_cells(names, evaluator.domains({}), goal.work))
    cells = {cell: evaluator.at(block, block.factors[0], cell) for cell in listed}
    tests = [_function(joint, *each, random) for each in functions_in(goal.facts).items()]
    held = {
        i: ZERO
        for i, cell in enumerate(listed)
        if not all(test(dict(zip(names, cell, strict=True))) for test in tests)
    }
    symbols = {name: evaluator.symbol(name) for name in model.symbols}

    def witness(value: ValueOf) -> Witness | None:
        if original.statement.model is None:
            rows = {cell: own for cell, x in cells.items() if (own := value(x)) != ZERO}
            return joints.at_joint(
                original, rows, model.declared, {v: value(x) for v, x in symbols.items()}
            )
        tables = {
            f.place: (_cpd(f, b.heads[0], names, cells, value),)
            for b, f in free_factors(model, goal.statement)
        }
        return witness_at(goal, Point({}, tables))

    admissible = [
        (sum(cells.values(), -ONE), ZERO_ONLY),
        *((x, POSITIVE) for x in cells.values() if positive),
    ]
    return Space(evaluator, admissible, witness, True, held)


def _cpd(
    factor: FreeFactor,
    head: str,
    names: tuple[str, ...],
    cells: Mapping[tuple[int, ...], Number],
    value: ValueOf,
) -> SparseFactor[Term]:
    """Divide a family's marginal by that of its parents. A row that is impossible is uniform."""
    sums: dict[Cell, Number] = defaultdict(fmpq)
    totals: dict[Cell, Number] = defaultdict(fmpq)
    at = factor.scope.index(head)
    for cell, x in cells.items():
        key = tuple(cell[names.index(v)] for v in factor.scope)
        sums[key] += x
        totals[key[:at] + key[at + 1 :]] += x
    pairs = ((cell, x, totals[cell[:at] + cell[at + 1 :]]) for cell, x in sums.items())
    rows = {cell: ONE if value(whole) == ZERO else value(x / whole) for cell, x, whole in pairs}
    return SparseFactor(factor.scope, rows, ZERO)


def of_entries(goal: Goal, random: Random) -> Space | None:
    """Make a model's symbols and free entries the unknowns, unless they are too many."""
    model, positive = goal.model, goal.statement.positive
    free = free_factors(model, goal.statement)
    if (
        sum(prod(len(model.states[v]) for v in f.scope) for _, f in free) > MOST_ENTRIES
        or len(model.symbols) > MOST_ENTRIES
    ):
        return None
    evaluator = ExactEvaluator(model, goal.work)
    tables = [
        (
            f,
            {
                cell: evaluator.at(b, f, cell)
                for cell in all_cells(f.scope, evaluator.domains({}), goal.work)
            },
        )
        for b, f in free
    ]
    symbols = {name: evaluator.symbol(name) for name in model.symbols}
    held = dict(_held(goal, evaluator, random))
    signs = POSITIVE if positive and not model.hidden else NONNEGATIVE
    admissible = [(part.value, signs) for part in entries(evaluator, variables_of(goal.statement))]
    admissible += [
        (evaluator.entry(x[i]), POSITIVE if f.definite else NONNEGATIVE)
        for f in model.normals.values()
        for i, x in enumerate(f.covariance)
    ]
    named = {
        x.name
        for each in (goal.claim, *goal.facts)
        for x in terms_in(each)
        if isinstance(x, Symbol)
    }
    usual = admissible_values(model, positive, random, goal.work) or {}
    is_opaque = any(atom.origin[0] not in ("symbol", "entry") for atom in evaluator.algebra.atoms)

    def witness(value: ValueOf) -> Witness | None:
        filled = {
            f.place: (SparseFactor(f.scope, {c: value(x) for c, x in own.items()}, ZERO),)
            for f, own in tables
        }
        values = {v: value(x) for v, x in symbols.items() if v in named or not is_opaque}
        point = Point({**usual, **values}, filled)
        found = witness_at(goal, point)
        return found and shrunk(goal, point, found)

    return Space(evaluator, admissible, witness, held=held)


def _held(goal: Goal, evaluator: ExactEvaluator, random: Random) -> Iterator[tuple[int, fmpq]]:
    """Make the free CPD of each function deterministic."""
    model = goal.model
    for name, arguments in functions_in(goal.facts).items():
        number = model.block_of[name]
        if (block := model.blocks[number]).is_free_cpd and {*arguments} <= block.inputs:
            test = _function(model, name, arguments, random)
            for i, atom in enumerate(evaluator.algebra.atoms):
                if atom.origin[:2] == ("entry", number):
                    yield (
                        i,
                        fmpq(
                            int(
                                test(dict(zip(block.factors[0].scope, atom.origin[3], strict=True)))
                            )
                        ),
                    )
