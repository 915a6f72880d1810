"""Lesson 2. A product of CPDs, and a list of local independences, say the same thing.

`method="numeric"` draws thousands of CPDs at once and says *tested* if the claim survives them
all. That is evidence. The exact route gives a proof, and the two must never disagree.
"""

from hypothesis import example, given
from hypothesis import strategies as st

import pgmsym as pg
from pgmsym.graphs import local_independencies
from pgmsym.strategies import bayesian_networks, dags, joints


@given(dags(max_nodes=5))
@example(pg.Graph("D -> G <- I -> S; G -> L"))
def test_in_a_product_of_cpds_each_node_ignores_its_non_descendants_given_its_parents(dag):
    for statement in local_independencies(dag):
        assert pg.check(statement, dag, method="numeric").status == "tested"
        assert pg.check(statement, dag, method="exact").status == "proved"


def test_but_it_does_not_ignore_its_descendants():
    """A tempting slip in the proof: conditioning on all the other nodes."""
    assert pg.check("P(X | Y) = P(X)", "X -> Y", method="numeric").status == "refuted"


@given(
    st.one_of(joints(min_nodes=3, max_nodes=3), bayesian_networks(min_nodes=3, max_nodes=3)),
    dags(min_nodes=3, max_nodes=3),
)
def test_a_distribution_factorizes_over_a_dag_exactly_when_it_has_the_local_independences(p, dag):
    """The distribution and the graph are drawn apart, so both answers come up."""
    local = all(pg.check(each, p, method="numeric").passed for each in local_independencies(dag))
    assert pg.check(f"factorizes({dag})", p, method="numeric").passed == local
    assert bool(pg.check(f"factorizes({dag})", p)) == local


@given(dags(min_nodes=2, max_nodes=6))
def test_the_local_independences_alone_prove_the_factorization(dag):
    """With no model, the claim is about every distribution."""
    assert pg.check(f"factorizes({dag})", assuming=local_independencies(dag))
