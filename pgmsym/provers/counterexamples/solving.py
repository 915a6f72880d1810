"""Solve for a counterexample. What does that needs numpy, so is loaded only when it is wanted."""

from itertools import product
from math import prod
from random import Random

from pgmsym.kernel import Goal
from pgmsym.logic.steps import Witness
from pgmsym.provers.attempts import with_budget_fraction
from pgmsym.provers.counterexamples import joints
from pgmsym.provers.saturation import MOST_CELLS, is_saturated

FUNCTIONS = 6  # Draws of the functions, such as f(Y), that a statement speaks of.


def by_solving(goal: Goal, seed: int, is_brief: bool) -> Witness | None:
    """Search the model's own states, or with no model a few small state spaces."""
    from pgmsym.provers.counterexamples import spaces, systems

    random, goals = Random(seed), [goal]
    if goal.statement.model is None:
        choices = joints.state_spaces(goal, not is_brief)
        small = (each for each in choices if each and prod(map(len, each.values())) <= MOST_CELLS)
        goals = [joints.with_model(goal, joints.free_joint(goal, each)) for each in small]

    def search(own: Goal) -> Witness | None:
        is_joint = goal.statement.model is None or is_saturated(own.statement)
        space = spaces.of_cells(own, goal, random) if is_joint else spaces.of_entries(own, random)
        schedule = systems.BRIEF if is_brief else systems.LONG
        return systems.solved(own, space, schedule, random) if space else None

    draws = FUNCTIONS if spaces.functions_in(goal.facts) else 1
    parts = min(4, len(goals) * draws)
    tried = (with_budget_fraction(own, parts, search) for _, own in product(range(draws), goals))
    return next(filter(None, tried), None)
