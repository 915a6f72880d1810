"""The steps of the proofs in chapter 2."""

from itertools import combinations, product

import numpy as np
import pytest
import sympy

import pgmsym as pg
from pgmsym.graphs.structures import every_elementary, semigraphoids

RULES = ("intersection", "composition", "weak transitivity")


@pytest.mark.parametrize(
    "form",
    [
        "P(X, Y, Z) P(Z) = P(X, Z) P(Y, Z)",
        "P(X, Y | Z) = P(X | Z) P(Y | Z)",
        "P(X | Y, Z) = P(X | Z)",
        "P(X, Y, Z) = P(X | Z) P(Y, Z)",
    ],
)
def test_the_forms_are_equivalent(form):
    assert pg.check(form, assuming="X _|_ Y | Z")
    assert pg.check("X _|_ Y | Z", assuming=form)


def test_a_joint_that_splits_has_the_independence():
    assert pg.check("X _|_ Y | Z", assuming="factorizes(X -- Z -- Y)")


def test_decomposition_is_a_sum():
    assert pg.check_proof("""
        1. X _|_ Y, W | Z                                given
        2. P(X,Y,Z) P(Z) = sum(W, P(X,Y,W,Z) P(Z))       by summing out W
                         = sum(W, P(X,Z) P(Y,W,Z))       by 1
                         = P(X,Z) P(Y,Z)
        3. X _|_ Y | Z                                   by definition from 2
    """)


def test_contraction_drops_one_condition_at_a_time():
    assert pg.check_proof("""
        1. X _|_ Y | Z                    given
        2. X _|_ W | Y, Z                 given
        3. P(X | Y,W,Z) = P(X | Y,Z)      by 2
                        = P(X | Z)        by 1
        4. X _|_ Y, W | Z                 by definition from 3
    """)


def test_the_grid_of_intersection_is_constant_along_rows_and_columns():
    both = ["X _|_ Y | Z, W", "X _|_ W | Z, Y"]
    assert pg.check("P(X | Y, W, Z) = P(X | W, Z)", assuming=both[0])
    assert pg.check("P(X | Y, W, Z) = P(X | Y, Z)", assuming=both[1])
    assert pg.check("X _|_ Y, W | Z", assuming=both, positive=True)


def test_a_binary_cause_leaves_a_product_of_two_differences():
    q, u0, u1, v0, v1 = sympy.symbols("q u0 u1 v0 v1")
    gap = (1 - q) * u0 * v0 + q * u1 * v1 - ((1 - q) * u0 + q * u1) * ((1 - q) * v0 + q * v1)
    assert sympy.expand(gap - q * (1 - q) * (u1 - u0) * (v1 - v0)) == 0


@pytest.mark.parametrize("k", [3, 4, 5])
def test_the_rules_add_nothing_to_a_cycle(k):
    premises = [f"A _|_ B{i} | B{(i + 1) % k}" for i in range(k)]
    assert len(pg.graphs.semigraphoid_closure(premises)) == k


def test_the_types_of_the_three_pairs_give_the_counts():
    kept = [
        types
        for types in product(("marginally", "conditionally", "both", "neither"), repeat=3)
        if len(set(types) - {"neither"}) <= 1
    ]
    counts = [len(kept)]
    for kind, barred in (("conditionally", (2, 3)), ("marginally", (2, 3)), ("both", (1,))):
        kept = [types for types in kept if types.count(kind) not in barred]
        counts.append(len(kept))
    assert counts == [len(semigraphoids(3, RULES[:i])) for i in range(4)]


@pytest.mark.parametrize("extra", range(3))
def test_rules_for_single_variables_give_the_rules_for_sets(extra):
    lists = np.array(semigraphoids(4, RULES[:extra]))

    def holds(x, y, z):
        pieces = sum(
            1 << i
            for i, (a, b, k) in enumerate(every_elementary(4))
            if (a | b) & x and (a | b) & y and k & z == z and not k & ~(x | y | z)
        )
        return lists & pieces == pieces

    for x, y, w, z in product(range(1, 16), range(1, 16), range(1, 16), range(16)):
        if not any(s & t for s, t in combinations((x, y, w, z), 2)):
            whole = holds(x, y | w, z)
            assert (whole == holds(x, y, z) & holds(x, w, y | z)).all()
            assert extra < 1 or (whole == holds(x, y, w | z) & holds(x, w, y | z)).all()
            assert extra < 2 or (whole == holds(x, y, z) & holds(x, w, z)).all()


def test_both_orders_of_learning_give_the_same_information():
    assert pg.check("I(X; Y) + I(X; Z | Y) = I(X; Z) + I(X; Y | Z)")
    assert pg.check("I(X; Y) - I(X; Z) = I(X; Y | Z)", assuming="X _|_ Z | Y")
