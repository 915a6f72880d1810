"""Lesson 1. Five rules turn independences into other independences.

A random table almost never has an independence, so testing "if the premise holds, then..." on one
would test nothing. Each test below *builds* distributions in which the premise holds, confirms
that it does, and only then looks at the conclusion.
"""

from hypothesis import example, find, given, settings

import pgmsym as pg
from pgmsym.strategies import bayesian_networks, joints, markov_networks

# X hangs on Z alone. Z, Y and W are joined in every way, so nothing else is assumed.
x_apart_from_y_and_w = bayesian_networks("X <- Z -> Y -> W <- Z", max_states=3)


def holds(claim, distribution):
    return bool(pg.check(claim, distribution))


@given(joints(["X", "Y", "Z"]))
@example(pg.Joint(["X", "Y", "Z"], {(0, 0, 0): "1/2", (1, 1, 1): "1/2"}))
def test_symmetry_if_y_tells_nothing_about_x_then_x_tells_nothing_about_y(p):
    """The two readings look different as equations, and always agree."""
    about_x = holds("P(X, Y, Z) P(Z) = P(X | Z) P(Y, Z) P(Z)", p)
    about_y = holds("P(X, Y, Z) P(Z) = P(Y | Z) P(X, Z) P(Z)", p)
    assert about_x == about_y == holds("X _|_ Y | Z", p)


@given(x_apart_from_y_and_w)
def test_decomposition_what_ignores_a_pair_ignores_each_of_them(p):
    assert holds("X _|_ Y, W | Z", p)
    assert holds("X _|_ Y | Z", p)
    assert holds("X _|_ W | Z", p)


@given(x_apart_from_y_and_w)
def test_weak_union_learning_one_irrelevant_thing_leaves_the_other_irrelevant(p):
    assert holds("X _|_ Y, W | Z", p)
    assert holds("X _|_ Y | Z, W", p)


@given(bayesian_networks("X <- Z -> Y -> W <- Z; X -> W"))
def test_contraction_two_steps_of_irrelevance_make_one(p):
    """Here the first premise always holds. The conclusion holds just when the second does too."""
    assert holds("X _|_ Y | Z", p)
    assert holds("X _|_ W | Z, Y", p) == holds("X _|_ Y, W | Z", p)


@given(markov_networks("X -- Z -- Y -- W -- Z", positive=True))
def test_intersection_holds_in_positive_distributions(p):
    assert holds("X _|_ Y | Z, W", p)
    assert holds("X _|_ W | Z, Y", p)
    assert holds("X _|_ Y, W | Z", p)


def test_intersection_fails_with_zeros_and_hypothesis_finds_out_how():
    """Ask for a joint that breaks the rule. It shrinks to two cells: three copies of one coin."""

    def breaks_it(p):
        return holds("X _|_ Y | W", p) and holds("X _|_ W | Y", p) and not holds("X _|_ Y, W", p)

    found = find(joints(["X", "Y", "W"]), breaks_it, settings=settings(max_examples=2000))
    assert len(found.table) < 8  # It needs zeros.
    assert pg.check("X _|_ Y, W", assuming=["X _|_ Y | W", "X _|_ W | Y"], positive=True)
