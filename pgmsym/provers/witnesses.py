"""Search a model's admissible points for one at which the assumptions hold and the claim fails."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from random import Random

from flint import fmpq

from pgmsym.errors import UndefinedError
from pgmsym.kernel.algebra import ONE, ZERO, Number
from pgmsym.kernel.arithmetic import Place
from pgmsym.kernel.data import Json
from pgmsym.kernel.facts import cells_of, differences
from pgmsym.kernel.gaussian import covariances, partial_covariances
from pgmsym.kernel.goal import Goal
from pgmsym.kernel.law import Law
from pgmsym.kernel.model import Free, Model, Sparse
from pgmsym.kernel.statement import (
    Claim,
    Dependence,
    Factorizes,
    IMap,
    Independence,
    Map,
    Relation,
    Statement,
    mentions,
)
from pgmsym.kernel.syntax import Expr, symbols_in
from pgmsym.kernel.witness import require_admissible
from pgmsym.models.core.constraints import groups_of
from pgmsym.provers.attempts import Steps, unless_refused
from pgmsym.provers.failures import is_failure, separations_to_try
from pgmsym.provers.points import Point, free_factors, random_tables
from pgmsym.provers.proofs import failure_of, proof
from pgmsym.provers.sweeps import special_values
from pgmsym.provers.trails import along, graph_of, trail_for
from pgmsym.provers.values import CHANCES, LOGS, REALS, admissible_values, exponents, suits

UNKNOWN = "\0"  # The name of a table's entry while it is being solved for.
SWEPT = 4  # Parameters solved for, at each point.
MOST_SHRUNK = 40


def witness_at(goal: Goal, point: Point, cells: Iterable[Json] = ()) -> Json | None:
    """The witness, if the point is one. The cells are tried before any other."""
    claim, start = goal.statement.claim, _start(goal, point)
    law = Law(start.model, goal.work)

    def run() -> Json | None:
        hinted = ({"cell": cell} for cell in cells if is_failure(law, claim, {"cell": cell}))
        failure = next(hinted, None) or failure_of(start, law, claim)
        if failure is None:
            return None
        require_admissible(law, goal.statement.positive)
        proofs = []
        for fact in goal.statement.facts:
            proofs.append(_holds(start, fact))
            if proofs[-1] is None:
                return None
        return {**point.data(), **({"assumptions": proofs} if proofs else {}), "failure": failure}

    return unless_refused(run)


def _start(goal: Goal, point: Point) -> Goal:
    return Goal.start(Statement(point.of(goal.model), goal.statement.claim, (), False), goal.work)


def _holds(start: Goal, fact: Claim) -> Steps | None:
    try:
        return unless_refused(lambda: proof(start.claiming(fact)))
    except UndefinedError:
        return None


def untried(goal: Goal) -> Json | None:
    """With all factors free, an active trail gives a witness that is not worth trying first."""
    statement, claim, model = goal.statement, goal.statement.claim, goal.statement.model
    if not model or model.normals or statement.facts or not isinstance(claim, Independence):
        return None
    if not all(isinstance(f, Free) for block in model.blocks.values() for f in block.factors):
        return None
    goal.work.spend(len(model.states), "looking for a trail")
    if not (trail := trail_for(graph_of(model), claim)):
        return None
    tables, cells = along(model, trail, claim, statement.positive)
    return {**Point({}, tables).data(), "failure": {"cell": cells[0]}}


def on_a_trail(goal: Goal, seed: int) -> Json | None:
    """On free factors this always succeeds, unless the claim is true."""
    statement, model = goal.statement, goal.model
    claim = statement.claim
    if isinstance(claim, Dependence | Relation) or not free_factors(model, statement):
        return None
    values = admissible_values(model, statement.positive, Random(seed), goal.work)
    graph = graph_of(model)
    parts = (
        [claim] if isinstance(claim, Independence) else separations_to_try(claim.graph, goal.work)
    )
    for each in parts if values is not None and graph else ():
        goal.work.spend(len(model.states), "looking for a trail")
        if trail := trail_for(graph, each):
            tables, cells = along(model, trail, each, statement.positive)
            if found := witness_at(
                goal, Point(values or {}, tables), cells if each is claim else ()
            ):
                return found
    return None


def with_the_rest_at_zero(goal: Goal, seed: int) -> Json | None:
    """A weight of 0 takes its factor out. So keep only those on a trail, or among what is named."""
    statement, model = goal.statement, goal.model
    claim, weights = statement.claim, exponents(model)
    if not weights or not isinstance(claim, Independence | Relation):
        return None
    near = {name for name, _ in mentions(claim)}
    if isinstance(claim, Independence) and (trail := trail_for(graph_of(model), claim)):
        near = {*trail.nodes, *(v for path in trail.openers for v in path)}
    factors = (f for block in model.blocks.values() for f in block.factors)
    kept = (f for f in factors if isinstance(f, Sparse) and near.issuperset(f.scope))
    weights -= {name for f in kept for x in f.rows.values() for name in symbols_in(x)}
    zeros = {name: ZERO for name in weights if suits(model, name, ZERO)}
    for point, _ in _points(goal, seed, range(3)) if zeros else ():
        quiet = replace(point, values={**point.values, **zeros})
        if found := witness_at(goal, quiet):
            return shrunk(goal, quiet, found)
    return None


def at_small_fractions(goal: Goal, seed: int, attempts: range, shrink: bool = True) -> Json | None:
    for point, random in _points(goal, seed, attempts):
        moved = _swept(goal, point, goal.statement.claim, random) if attempts.start else ()
        for each in (point, *moved):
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
        sparse = attempt > 2 and (bool(statement.facts) or attempt % 3 == 0)
        tables = random_tables(
            model, free, random, zeros=wild and not statement.positive, sparse=sparse
        )
        point = Point(values, tables if attempt or not free else {})
        for i, fact in enumerate(statement.facts):
            if not _holds(_start(goal, point), fact):
                mended = (
                    each
                    for each in _swept(goal, point, fact, random)
                    if _is_admissible(goal, each, i + 1)
                )
                point = next(mended, point)
        yield point, random


def _is_admissible(goal: Goal, point: Point, facts: int) -> bool:
    start = _start(goal, point)

    def run() -> bool:
        require_admissible(Law(start.model, goal.work), goal.statement.positive)
        return all(_holds(start, fact) for fact in goal.statement.facts[:facts])

    return bool(unless_refused(run))


def _swept(goal: Goal, point: Point, claim: Claim, random: Random) -> Iterator[Point]:
    """Move one parameter to where the claim, or an entry, has a root or changes sign."""
    model = goal.model
    cells = [
        (p, i, c) for p, each in point.tables.items() for i, t in enumerate(each) for c in t.rows
    ]
    written = sorted(symbols_in(claim.difference)) if isinstance(claim, Relation) else []
    options: list[Json] = [*point.values, *cells]
    for chosen in [
        *random.sample(written, min(2, len(written))),
        *random.sample(options, min(SWEPT, len(options))),
    ]:

        def put(value: Expr | None, chosen: Json = chosen) -> Point:
            if isinstance(chosen, str):
                values = {v: x for v, x in point.values.items() if v != chosen}
                return replace(point, values=values if value is None else {**values, chosen: value})
            place, i, cell = chosen
            parts = list(point.tables[place])
            entry = ("symbol", UNKNOWN) if value is None else value
            parts[i] = Sparse(parts[i].scope, {**parts[i].rows, cell: entry}, parts[i].default)
            return replace(point, tables={**point.tables, place: tuple(parts)})

        open_model = replace(model, symbols={**model.symbols, UNKNOWN: ("nonnegative",)})
        name = chosen if isinstance(chosen, str) else UNKNOWN
        law = Law(put(None).of(open_model), goal.work)
        numbers = unless_refused(lambda law=law, name=name: _numbers(law, claim, model, name))  # type: ignore[misc]
        values = (
            x for x in special_values(numbers or [], law.algebra) if suits(open_model, name, x)
        )
        yield from map(put, islice(values, 12))


def _numbers(law: Law, claim: Claim, model: Model, name: str) -> list[Number]:
    """What vanishes where the claim is on the edge, and the entries that hold the unknown."""
    entries = [x for group in groups_of(model) if name in group.names for x in group.entries]
    found = [law.entry(x) for x in entries]
    match claim:
        case Relation():
            values = (
                law.reading().value(claim.difference, Place(c))
                for c in islice(cells_of(claim, law), 16)
            )
            return found + [x for x in values if x]
        case Factorizes() | IMap() | Map():
            return found
    each = claim.denied if isinstance(claim, Dependence) else claim
    if model.normals:
        variances = [covariances(law, [name])[name, name] for name in sorted(each.given)]
        partial = unless_refused(lambda: partial_covariances(law, each)) or {}
        return found + list(islice(filter(None, [*partial.values(), *variances]), 8))
    table, _ = law.weights(
        sorted(each.left | each.right | each.given), law.model.cell(each.context)
    )
    gaps = differences(table, sorted(each.left), sorted(each.right), law.work)
    return found + list(islice((x for _, x in gaps if x), 8))


def shrunk(goal: Goal, point: Point, witness: Json) -> Json:
    """Make tables uniform and values plain, for as long as the point stays a witness."""
    changes = [*point.tables, *(name for name, x in point.values.items() if x != ZERO)]
    weights = set(point.values) if goal.model.normals else exponents(goal.model)
    for change in changes if len(changes) <= MOST_SHRUNK else ():
        for simpler in _simpler(goal.model, point, change, change in weights):
            if goal.work.spent > goal.work.limit // 2:
                return witness
            if found := witness_at(goal, simpler):
                point, witness = simpler, found
                break
    return witness


def _plainer(value: Expr, is_weight: bool, gaussian: bool) -> Iterator[Expr]:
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


def _simpler(model: Model, point: Point, change: Json, is_weight: bool) -> Iterator[Point]:
    if isinstance(change, str):
        for x in _plainer(point.values[change], is_weight, bool(model.normals)):
            if suits(model, change, x):
                yield replace(point, values={**point.values, change: x})
        return
    yield replace(point, tables={place: x for place, x in point.tables.items() if place != change})
