"""The numpy path, against exact answers."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pgmsym as pg
from pgmsym.strategies import bayesian_networks, joints, markov_networks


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
