"""Find a counterexample under equations: descend in floats, round, and solve for the rest."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice, product
from random import Random

import numpy as np
from flint import fmpq, fmpq_mpoly

from pgmsym import kernel
from pgmsym.kernel import Goal
from pgmsym.logic.formulas import (
    FALSE,
    Formula,
    Independence,
    Not,
    Relation,
    Structure,
    is_compound,
    negation,
)
from pgmsym.logic.steps import Witness
from pgmsym.logic.terms import RELATIONS, MutualInformation, Term
from pgmsym.numeric.expressions import Array
from pgmsym.provers.attempts import unless_refused
from pgmsym.provers.counterexamples.algebraic import Solution, solutions, with_values
from pgmsym.provers.counterexamples.descent import Condition, Descent
from pgmsym.provers.independence.structure import separations_to_try
from pgmsym.semantics.algebra import ANY, NONNEGATIVE, ZERO, ZERO_ONLY, Number, Signs
from pgmsym.semantics.differences import differences
from pgmsym.semantics.evaluate import ExactEvaluator

STARTS = 16
MOST_BRANCHES = 12
MOST_UNKNOWNS = 100
MOST_OFFERED = 6  # Solutions of one system that go to the kernel.
GRIDS = (2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 30, 50, 100, 300, 1000, 10**4, 10**6)
# The margin of a strict inequality, the slack of a weak one, and the steps of the descent.
BRIEF = ((0.02, 0.0, 14),)
LONG = ((0.01, 0.005, 40), (1e-3, 0.0, 60), (1e-5, 0.0, 80))
Schedule = Sequence[tuple[float, float, int]]


@dataclass(frozen=True)
class Space:
    """Where to look: an evaluator's atoms, what they must meet, and the witness at their values."""

    evaluator: ExactEvaluator
    admissible: Sequence[tuple[Number, Signs]]
    witness: Callable[[Callable[[Number], Term]], Witness | None]
    is_joint: bool = False  # Then the unknowns sum to 1.
    held: Mapping[int, fmpq] = field(default_factory=dict)  # Atoms whose values are settled.


def solved(goal: Goal, space: Space, schedule: Schedule, random: Random) -> Witness | None:
    """Look for a witness in each way that the claim can fail. The goal's model has the states."""
    start = goal.proving(FALSE, negation(goal.claim))
    for facts in islice(_branches(start, list(start.facts)), MOST_BRANCHES):
        wanted = unless_refused(partial(_all_signs, goal, space, facts))
        system = None if wanted is None else _system(space, [*space.admissible, *wanted], goal)
        offered = islice(_exact(system, schedule, space, random), MOST_OFFERED) if system else ()
        for own in offered:

            def value(x: Number, own: Solution = own) -> Term:
                top, bottom = (own.at(f) for f in space.evaluator.algebra.split(x))
                return ZERO if bottom.is_zero() else own.term(own.quotient(top, bottom))

            if found := space.witness(value):
                return found
    return None


def _branches(goal: Goal, facts: list[Formula]) -> Iterator[list[Formula]]:
    """List the ways for some facts to hold, each as facts with no connective."""
    for i, fact in enumerate(facts):
        denied = fact.denied if isinstance(fact, Not) else None
        ranges = isinstance(denied, Relation) and denied.ranging and not goal.model.normals
        if isinstance(denied, Structure):
            cases: list[list[Formula]] = [
                [Not(each)] for each in separations_to_try(denied.graph, goal.work)
            ]
        elif is_compound(fact) or ranges or isinstance(denied, Independence):
            cases = [
                list(each)
                for each in unless_refused(partial(kernel.alternatives, goal, fact)) or ()
            ]
            cases = cases[::-1] if not is_compound(fact) else cases
        else:
            continue
        for case in cases:
            yield from _branches(goal, [*facts[:i], *case, *facts[i + 1 :]])
        return
    yield facts


def _all_signs(goal: Goal, space: Space, facts: list[Formula]) -> list[tuple[Number, Signs]]:
    return [each for fact in facts for each in _signs(goal, space, fact)]


def _signs(goal: Goal, space: Space, fact: Formula) -> Iterator[tuple[Number, Signs]]:
    """List numbers whose signs would make a fact hold."""
    own = fact.denied if isinstance(fact, Not) else fact
    match fact:
        case Relation(MutualInformation(x, y, z, context), "=", 0):
            left, right, fixed = {*x} - {*z}, {*y} - {*z}, dict(context)
            is_fixed = None not in fixed.values() and len(fixed) == len({*context})
            if left and right and left.isdisjoint(right) and is_fixed:
                own = Independence(left, right, {*z}, fixed)
        case Structure(_, graph):
            for each in separations_to_try(graph, goal.work):
                yield from _signs(goal, space, each)
            return
    allowed = RELATIONS[own.op] if isinstance(own, Relation) else ZERO_ONLY
    for found in differences(space.evaluator, own):
        if found.value is not None:
            yield found.value, ANY - allowed if isinstance(fact, Not) else allowed
        if found.evaluation and (isinstance(fact, Not) or not found.cell):
            yield from (
                (x, signs)
                for x, signs in found.evaluation.conditions
                if x in found.evaluation.divisors
            )


def _system(space: Space, wanted: Sequence[tuple[Number, Signs]], goal: Goal) -> Descent | None:
    """Keep the conditions that are polynomial. The kernel will test the others."""
    algebra, conditions = space.evaluator.algebra, dict[object, Condition]()
    kinds = ("cell", "entry", "symbol", "value")
    unknowns = [
        i for i, x in enumerate(algebra.atoms) if x.origin[0] in kinds and i not in space.held
    ]
    for x, signs in wanted:
        top, bottom = (with_values(f, space.held) for f in algebra.split(x))
        held = {i for f in (top, bottom) for i, k in enumerate(f.degrees()) if k > 0}
        if not held:
            c = top.leading_coefficient() * bottom.leading_coefficient()
            if bottom.is_zero() or (c > 0) - (c < 0) not in signs:
                return None
        elif held <= {*unknowns} and not bottom.is_zero():
            key = (
                str(top / top.leading_coefficient())
                if top and signs == ZERO_ONLY
                else (str(top), str(bottom), signs)
            )
            conditions.setdefault(
                key,
                Condition(
                    top, bottom**0 if signs == ZERO_ONLY and len(bottom) == 1 else bottom, signs
                ),
            )
    for i in unknowns:
        if (signs := algebra.atoms[i].signs) not in (ANY, NONNEGATIVE):
            conditions[i] = Condition(algebra.ring.gen(i), algebra.ring.constant(1), signs)
    if not conditions or not 0 < len(unknowns) <= MOST_UNKNOWNS:
        return None
    floors = np.array([0 if algebra.atoms[i].signs <= NONNEGATIVE else -np.inf for i in unknowns])
    return Descent(list(conditions.values()), unknowns, floors, goal.work)


def _exact(system: Descent, schedule: Schedule, space: Space, random: Random) -> Iterator[Solution]:
    """List exact solutions: those in small fractions first, and algebraic ones last."""
    generator, irrational = np.random.default_rng(random.getrandbits(32)), list[Solution]()
    for margin, slack, steps in schedule:
        shape = STARTS, len(system.unknowns)
        skew = generator.choice([1, 1, 2, 4], (STARTS, 1))
        starts = generator.random(shape) ** skew
        starts = starts / starts.sum(axis=1, keepdims=True) if space.is_joint else starts
        starts = np.where(system.floors < 0, generator.normal(size=shape), starts)
        points = system.solutions(starts, margin, slack, steps)[:4]
        for grid, point in product(GRIDS, points):
            for own in _rounded(system, point, grid, space.held, random):
                if own.modulus is None:
                    yield own
                else:
                    irrational.append(own)
    if schedule is not BRIEF:
        yield from sorted(irrational, key=lambda own: own.modulus.degree() if own.modulus else 0)


def _rounded(
    system: Descent, point: Array, grid: int, held: Mapping[int, fmpq], random: Random
) -> Iterator[Solution]:
    """Round most unknowns to a grid, and solve the equations for the others."""
    guesses = [fmpq(round(float(x) * grid), grid) for x in point]
    equal = [i for i, each in enumerate(system.conditions) if each.signs == ZERO_ONLY]
    if grid > 20:  # An inequality that is tight may be an equation in disguise.
        values = system.values(point[None])[0][0]
        equal = [
            i
            for i, x in enumerate(values)
            if i in equal or (abs(x) < 1e-7 and random.random() < 0.7)
        ]
    order = sorted(range(len(point)), key=lambda j: (abs(point[j]) < 1e-6, random.random()))
    pivots = {system.unknowns[j] for j in system.pivots(point, equal, order)}
    every = {**held, **dict(zip(system.unknowns, guesses, strict=True))}
    fixed = {i: x for i, x in every.items() if i not in pivots}
    equations: list[fmpq_mpoly] = [with_values(system.conditions[i].top, fixed) for i in equal]
    for own in islice(solutions(equations, every, system.work), 6):
        system.work.spend(len(system.conditions) * 4, "solving equations")
        is_inside = all(
            own.sign(own.values[i]) >= floor
            for i, floor in zip(system.unknowns, system.floors, strict=True)
        )
        if is_inside and all(_meets(own, each) for each in system.conditions):
            yield own


def _meets(own: Solution, condition: Condition) -> bool:
    under = own.sign(own.at(condition.bottom))
    return bool(under) and own.sign(own.at(condition.top)) * under in condition.signs
