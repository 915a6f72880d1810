"""The numpy path, against exact answers."""

from fractions import Fraction

import pytest
from hypothesis import assume, given, reject, settings
from hypothesis import strategies as st

import pgmsym as pg
from pgmsym.strategies import bayesian_networks, claims, joints, markov_networks
from pgmsym.strategies.statements import KINDS


@given(
    st.one_of(
        *(
            each(min_nodes=2, max_nodes=3, symbolic=True)
            for each in (bayesian_networks, markov_networks, joints)
        )
    )
)
def test_the_numpy_path_gives_the_exact_answer_at_each_of_its_draws(model):
    values, drawn = (
        pg.numeric.prob(model, "A=1 | B=0", draws=50, seed=3),
        pg.numeric.draw(model, draws=50, seed=3),
    )
    point = {name: Fraction(column[17]) for name, column in drawn.items()}
    assert values.shape == (50,)
    assert values[17] == pytest.approx(float(model.subs(point).prob("A=1 | B=0")), rel=1e-9)


@pytest.mark.parametrize("kind", KINDS[1:])
@settings(max_examples=15)
@given(st.data())
def test_draws_and_exact_arithmetic_agree_on_each_kind_of_claim(kind, data):
    network = data.draw(bayesian_networks("A -> B -> C <- A", positive=True))
    claim = data.draw(claims(["A", "B", "C"], kinds=kind))
    try:
        exact = pg.check(claim, network, method="exact").status
    except pg.InputError:
        reject()
    drawn = pg.check(claim, network, method="numeric").status
    assume(exact != "unknown")
    assert drawn == {"proved": "tested", "refuted": "refuted"}[exact]


NORMAL, RING = (
    pg.GaussianNetwork("A -> B -> C <- A"),
    pg.GaussianMarkovNetwork("A -- B -- C -- D -- A"),
)


@pytest.mark.parametrize(
    ("true", "false", "model"),
    [
        ("A _|_ C | B, D", "A _|_ C | B", RING),
        ("imap(A -- B -- C -- D -- A)", "imap(A -- B -- C -- D)", RING),
        ("Var(A | B, D) = 1/k(A)", "Var(A | B) = 1/k(A)", RING),
        ("E[(A - E[A])^4] = 3 Var(A)^2", "E[A^4] = 3 Var(A)^2", RING),
        ("Var(C) = E[Var(C | A)] + Var(E[C | A])", "Var(C) = E[Var(C | A)]", NORMAL),
        ("E[C | do(B=1)] - E[C | do(B=0)] = b(B,C)", "E[C | B=1] - E[C | B=0] = b(B,C)", NORMAL),
        ("imap(C -> B -> A <- C)", "imap(A -> B -> C)", NORMAL),
    ],
)
def test_gaussian_models_are_drawn(true, false, model):
    found = [pg.check(claim, model, method="numeric").status for claim in (true, false)]
    assert found == ["tested", "refuted"]
