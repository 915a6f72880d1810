"""Search a model's admissible points for one at which the assumptions hold and the claim fails."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from random import Random

from flint import fmpq

from pgmsym import kernel
from pgmsym.errors import UndefinedError
from pgmsym.kernel import Goal
from pgmsym.logic.certificate import Statement
from pgmsym.logic.formulas import (
    FALSE,
    Formula,
    Independence,
    Not,
    Relation,
    Structure,
    is_compound,
    mentions,
    negation,
)
from pgmsym.logic.model import BlockModel, Cell, Labels, Place
from pgmsym.logic.steps import Cases, Contradiction, FailsAt, Suppose, Witness
from pgmsym.logic.terms import Symbol, Term, symbols_in
from pgmsym.models.core.constraints import groups_of
from pgmsym.provers.attempts import (
    Steps,
    passes,
    unless_refused,
    with_budget_fraction,
)
from pgmsym.provers.counterexamples.points import Point, free_factors, random_tables
from pgmsym.provers.counterexamples.trails import along, graph_of, trail_for
from pgmsym.provers.failures import failures, is_failure
from pgmsym.provers.independence.model import by_splitting
from pgmsym.provers.independence.structure import separations_to_try
from pgmsym.provers.polynomial.critical_values import special_values
from pgmsym.provers.polynomial.values import (
    CHANCES,
    LOGS,
    REALS,
    admissible_values,
    exponents,
    suits,
)
from pgmsym.provers.proofs import proof
from pgmsym.semantics.algebra import ONE, ZERO, Number
from pgmsym.semantics.differences import differences
from pgmsym.semantics.evaluate import ExactEvaluator
from pgmsym.semantics.gaussian import covariances, partial_covariances
from pgmsym.semantics.intervals import IntervalEvaluator
from pgmsym.semantics.points import require_admissible

Parameter = str | tuple[Place, int, Cell]  # A symbol, or a cell of a table of a free factor.
UNKNOWN = "\0"  # The name of a table's entry while it is being solved for.
SWEPT = 4  # Parameters solved for, at each point.
MOST_SHRUNK = 40
MOST_EVALUATED = (
    7  # Variables of a model in which an independence is worked out before it is proved.
)


def witness_at(goal: Goal, point: Point, cells: Iterable[Labels] = ()) -> Witness | None:
    """Give the witness, if the point is one. The cells are tried before any other."""
    start = _start(goal, point)

    def run() -> Witness | None:
        if not (failure := _fails(start, cells)):
            return None
        require_admissible(start.model, goal.statement.positive, goal.work)
        proofs = []
        for fact in goal.facts:
            if not (holds := _holds(start, fact)):
                return None
            proofs.append(tuple(holds))
        return point.witness(tuple(failure), tuple(proofs))

    return unless_refused(run)


def _start(goal: Goal, point: Point) -> Goal:
    return Goal.start(Statement(point.of(goal.model), goal.claim), goal.work)


def _fails(start: Goal, cells: Iterable[Labels]) -> Steps | None:
    if isinstance(claim := start.claim, Not) or is_compound(claim):
        return _holds(start, negation(claim))
    evaluator = IntervalEvaluator(ExactEvaluator(start.model, start.work))
    hinted = (at for at in map(FailsAt, cells) if is_failure(evaluator, claim, at))
    found = next(chain(hinted, failures(evaluator, claim)), None)
    return [found] if found else None


def _holds(start: Goal, fact: Formula) -> Steps | None:
    """Prove a formula of one distribution."""
    if is_compound(fact):
        found = _absurd(start.proving(FALSE, negation(fact)), len(start.facts))
        return found and [Suppose(), *found]
    own = Goal.start(Statement(start.model, fact), start.work)
    try:
        if isinstance(fact, Not):
            return _fails(own.claiming(fact.denied), ())
        is_small = isinstance(fact, Independence) and len(start.model.states) <= MOST_EVALUATED
        is_cheap = isinstance(fact, Relation) or (is_small and not by_splitting(own))
        failure = unless_refused(lambda: _fails(own, ())) if is_cheap else None
        if failure:
            return None  # That is far quicker to see than that no proof can be found.
        return unless_refused(lambda: proof(start.proving(fact)))
    except UndefinedError:
        return None


def _absurd(goal: Goal, number: int) -> Steps | None:
    """Show that a fact is false of one distribution."""
    fact = goal.facts[number]
    if not is_compound(fact):
        found = _holds(goal, negation(fact))
        return found and [Contradiction(number, tuple(found))]
    proofs = []
    for added in kernel.alternatives(goal, fact):
        each = (_absurd(goal.knowing(*added), len(goal.facts) + i) for i in range(len(added)))
        if not (found := next(filter(None, each), None)):
            return None
        proofs.append(tuple(found))
    return [Cases(number, tuple(proofs))]


def unchecked_trail_witness(goal: Goal) -> Witness | None:
    """Build a counterexample along an active trail. The kernel evaluates it; this does not."""
    statement, claim, model = goal.statement, goal.claim, goal.statement.model
    if not model or model.normals or statement.assuming or not isinstance(claim, Independence):
        return None
    if not model.is_free:
        return None
    goal.work.spend(len(model.states), "looking for a trail")
    if not (trail := trail_for(graph_of(model), claim)):
        return None
    tables, cells = along(model, trail, claim, statement.positive)
    return Point({}, tables).witness((FailsAt(cells[0]),))


def on_a_trail(goal: Goal, seed: int) -> Witness | None:
    """On free factors this always succeeds, unless the claim is true."""
    statement, model = goal.statement, goal.model
    claim = statement.claim
    if not isinstance(claim, Independence | Structure) or not free_factors(model, statement):
        return None
    values = admissible_values(model, statement.positive, Random(seed), goal.work)
    graph = graph_of(model)
    parts = separations_to_try(claim.graph, goal.work) if isinstance(claim, Structure) else [claim]
    for each in parts if values is not None and graph else ():
        goal.work.spend(len(model.states), "looking for a trail")
        if trail := trail_for(graph, each):
            tables, cells = along(model, trail, each, statement.positive)
            point = Point(values or {}, tables)
            if found := witness_at(goal, point, cells if each is claim else ()):
                return found
    return None


def with_the_rest_at_zero(goal: Goal, seed: int) -> Witness | None:
    """A weight of 0 takes its factor out. So keep only those on a trail, or among what is named."""
    statement, model = goal.statement, goal.model
    claim, weights = statement.claim, exponents(model)
    if not weights or not isinstance(claim, Independence | Relation):
        return None
    near = {name for name, _ in mentions(claim)}
    if isinstance(claim, Independence) and (trail := trail_for(graph_of(model), claim)):
        near = {*trail.nodes, *(v for path in trail.openers for v in path)}
    kept = (f for block in model.blocks.values() for f in block.tables if near.issuperset(f.scope))
    weights -= {name for f in kept for x in f.rows.values() for name in symbols_in(x)}
    zeros = {name: ZERO for name in weights if suits(model, name, ZERO)}
    for point, _ in _points(goal, seed, range(3)) if zeros else ():
        quiet = replace(point, values={**point.values, **zeros})
        if found := witness_at(goal, quiet):
            return shrunk(goal, quiet, found)
    return None


def at_small_fractions(
    goal: Goal, seed: int, attempts: range, shrink: bool = True
) -> Witness | None:
    for point, random in _points(goal, seed, attempts):
        moved = _swept(goal, point, goal.claim, random) if attempts.start else ()
        for each in chain([point], moved):
            if found := witness_at(goal, each):
                return shrunk(goal, each, found) if shrink else found
    return None


def _points(goal: Goal, seed: int, attempts: range) -> Iterator[tuple[Point, Random]]:
    statement, model = goal.statement, goal.model
    free = free_factors(model, statement)
    for attempt in attempts if free or model.symbols else range(attempts.start, 1):
        random, wild = Random(f"{seed} {attempt}"), attempt % 2 == 1 and attempt > 2
        goal.work.spend(len(model.states) + 16 * len(free), "choosing a point")
        values = admissible_values(model, statement.positive, random, goal.work, wild=wild)
        if values is None:
            continue
        sparse = attempt > 2 and (bool(statement.assuming) or attempt % 3 == 0)
        zeros = wild and not statement.positive
        tables = random_tables(model, free, random, zeros=zeros, sparse=sparse)
        point = Point(values, tables if attempt or not free else {})
        for i, fact in enumerate(statement.assuming):
            if not _holds(_start(goal, point), fact):
                moved = _swept(goal, point, fact, random)
                mended = (each for each in moved if _is_admissible(goal, each, i + 1))
                point = next(mended, point)
        yield point, random


def _is_admissible(goal: Goal, point: Point, facts: int) -> bool:
    start = _start(goal, point)
    fits = passes(lambda: require_admissible(start.model, goal.statement.positive, goal.work))
    return fits and all(_holds(start, fact) for fact in goal.facts[:facts])


def _swept(goal: Goal, point: Point, claim: Formula, random: Random) -> Iterator[Point]:
    """Move one parameter to where the claim, or an entry, has a root or changes sign."""
    model = goal.model
    tables = point.tables.items()
    cells = [(p, i, c) for p, each in tables for i, t in enumerate(each) for c in t.rows]
    written = sorted(symbols_in(claim.difference)) if isinstance(claim, Relation) else []
    options: list[Parameter] = [*point.values, *cells]
    first = random.sample(written, min(2, len(written)))
    for chosen in [*first, *random.sample(options, min(SWEPT, len(options)))]:

        def put(value: Term | None, chosen: Parameter = chosen) -> Point:
            if isinstance(chosen, str):
                values = {v: x for v, x in point.values.items() if v != chosen}
                return replace(point, values=values if value is None else {**values, chosen: value})
            place, i, cell = chosen
            parts = list(point.tables[place])
            entry = Symbol(UNKNOWN) if value is None else value
            parts[i] = replace(parts[i], rows={**parts[i].rows, cell: entry})
            return replace(point, tables={**point.tables, place: tuple(parts)})

        open_model = replace(model, symbols={**model.symbols, UNKNOWN: ("nonnegative",)})
        name = chosen if isinstance(chosen, str) else UNKNOWN
        evaluator = ExactEvaluator(put(None).of(open_model), goal.work)
        numbers = unless_refused(partial(_numbers, evaluator, claim, model, name))
        special = special_values(numbers or [], evaluator.algebra)
        values = (x for x in special if suits(open_model, name, x))
        yield from map(put, islice(values, 12))


def _numbers(
    evaluator: ExactEvaluator, claim: Formula, model: BlockModel, name: str
) -> list[Number]:
    """What vanishes where the claim is on the edge, and the entries that hold the unknown."""
    entries = [x for group in groups_of(model) if name in group.names for x in group.entries]
    found = [evaluator.entry(x) for x in entries]
    each = claim.denied if isinstance(claim, Not) else claim
    if isinstance(each, Relation):
        return found + [x.value for x in islice(differences(evaluator, each), 16) if x.value]
    if not isinstance(each, Independence):
        return found
    if model.normals:
        variances = [covariances(evaluator, [name])[name, name] for name in each.given]
        given = unless_refused(lambda: partial_covariances(evaluator, each)) or {}
        return found + list(islice(filter(None, [*given.values(), *variances]), 8))
    return found + [x.value for x in islice(differences(evaluator, each), 8) if x.value]


def shrunk(goal: Goal, point: Point, witness: Witness) -> Witness:
    """Make tables uniform and values plain, for as long as the point stays a witness."""
    nonzero = [name for name, x in point.values.items() if x != ZERO]
    changes: list[str | Place] = [*point.tables, *nonzero]
    weights = set(point.values) if goal.model.normals else exponents(goal.model)
    for change in changes if len(changes) <= MOST_SHRUNK else ():
        for simpler in _simpler(goal.model, point, change, change in weights):
            if goal.work.spent > goal.work.limit // 2:
                return witness
            if found := with_budget_fraction(goal, 1, partial(witness_at, point=simpler)):
                point, witness = simpler, found
                break
    return witness


def _plainer(value: Term, is_weight: bool, gaussian: bool) -> Iterator[Term]:
    """What to try in place of a symbol's value, best first."""
    if is_weight:
        yield ZERO
    if not isinstance(value, fmpq):
        return
    if abs(value) > max(REALS):  # It was a floating-point draw.
        if is_weight and not gaussian:
            yield from LOGS[:3]
        yield from REALS[:6]
    yield from (x for x in ([ONE] if gaussian else CHANCES[:3]) if x.q < value.q)


def _simpler(
    model: BlockModel, point: Point, change: str | Place, is_weight: bool
) -> Iterator[Point]:
    if isinstance(change, str):
        for x in _plainer(point.values[change], is_weight, bool(model.normals)):
            if suits(model, change, x):
                yield replace(point, values={**point.values, change: x})
        return
    yield replace(point, tables={place: x for place, x in point.tables.items() if place != change})
