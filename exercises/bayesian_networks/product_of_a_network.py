"""Simplify the chain rule to the factorization of a Bayesian network."""

from random import Random

from pgmsym import graphs
from pgmsym.grading import Factorization, Mistake, Question, draws, exercise
from pgmsym.logic.names import spell_all

from ..typeset import displayed, latex, long_product
from .factorization import chain_rule, cpd_product, cpd_term, cpd_terms


@exercise("From the picture to the product", stars=1)
def product_of_a_network(random: Random) -> Question | None:
    dag = draws.dag(random, nodes=6, edges=7)
    order = graphs.topological_order(dag)
    ancestral = " ".join(cpd_term(v, graphs.ancestors(dag, v)) for v in order)
    if ancestral == (product := cpd_product(dag, order)) or graphs.indegree(dag, order[-1]) > 3:
        return None
    rows = [
        f"{cpd_term(v, order[:i])} = {cpd_term(v, dag.parents(v))}"
        for i, v in enumerate(order)
        if len(dag.parents(v)) < i
    ]
    return Question(
        f"""
        By the chain rule, every distribution over these six variables can be written as

        {long_product(chain_rule(order))}

        Now suppose that the distribution is that of a Bayesian network with the graph shown.
        Keeping the variables in the same order, simplify each term as far as possible without
        knowing the CPDs.
        """,
        Factorization(dag, order),
        show=dag,
        hints=[
            """
            Every arrow points forward in this order. Can a node come after one of its descendants?
            """,
            "Given which nodes is a variable independent of all its other non-descendants?",
        ],
        solution=product,
        worked=f"""
        Every arrow points forward in the order ${spell_all(order)}$. So the nodes that come before
        a variable include all of its parents and none of its descendants. Given its parents, the
        variable is independent of the other earlier nodes:

        {displayed(map(latex, rows))}

        No parent can be dropped, since the CPD may depend on it. The result is

        {long_product(cpd_terms(dag, order))}
        """,
        mistakes=[
            Mistake(ancestral, "Once the parents are given, remoter ancestors add nothing."),
            Mistake(
                " ".join(cpd_term(v, dag.children(v)) for v in order),
                "You read the arrows backwards. The node at the head stands before the bar.",
            ),
        ],
    )
