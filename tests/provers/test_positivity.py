"""Signs that show only in the model's own entries."""

import pytest

import pgmsym as pg

COIN = pg.BayesianNetwork("A", cpds=[pg.TableCPD("A", [], ["1 - p", "p"])])


@pytest.mark.parametrize(
    ("gap", "status"), [("P(A=1) - 2", "proved"), ("P(A) + 1", "proved"), ("P(A=1) - 1", "refuted")]
)
def test_a_positive_square_is_decided_as_its_unequal_sides_are(gap, status):
    assert pg.check(f"{gap} != 0", COIN).status == status
    assert pg.check(f"({gap})**2 > 0", COIN).status == status
