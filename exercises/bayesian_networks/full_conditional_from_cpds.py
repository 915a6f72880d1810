"""Express the full conditional of a variable in the CPDs, as for Gibbs sampling."""

from random import Random

from pgmsym import graphs
from pgmsym.grading import Formula, Mistake, Question, draws, exercise

from ..typeset import latex, long_product, math, names
from .factorization import cpd_product, cpd_term, cpd_terms


@exercise("One variable, given all the others", stars=2)
def full_conditional_from_cpds(random: Random) -> Question | None:
    dag = draws.dag(random, nodes=5, edges=5)
    node, order = random.choice(dag.nodes), graphs.topological_order(dag)
    children = sorted(dag.children(node))
    if not dag.parents(node) or len(children) != 2 or max(len(dag.parents(v)) for v in order) > 2:
        return None
    target = cpd_term(node, set(dag.nodes) - {node})
    kept = cpd_product(dag, [node, *children])
    others = cpd_terms(dag, [v for v in order if v != node and v not in children])
    return Question(
        f"""
        A Gibbs sampler redraws one variable at a time from its conditional distribution given all
        the others. In the network shown, all variables are binary and all entries of the CPDs are
        positive. Express {math(target)} in terms of the CPDs. Any correct formula is accepted, but
        try to use as few CPDs as you can.
        """,
        Formula(target, dag, using=cpd_terms(dag, order), positive=True),
        show=dag,
        hints=[
            f"Divide the joint distribution by its sum over ${node}$.",
            f"A term that does not involve ${node}$ can be moved outside that sum.",
        ],
        solution=f"{kept} / sum({node}, {kept})",
        worked=rf"""
        The joint distribution is

        {long_product(cpd_terms(dag, order))}

        To obtain the conditional distribution, divide this product by its sum over ${node}$. The
        terms {names(others)} do not involve ${node}$, so they move outside the sum and cancel. Only
        the CPDs of ${node}$ and of its children, {names(children)}, remain. Hence {math(target)}
        equals

        $$\frac{{{latex(kept)}}}{{\sum_{node} {latex(kept)}}}.$$

        However large the network is, one step of the sampler needs only the CPDs of one node and
        its children.
        """,
        mistakes=[
            Mistake(
                cpd_product(dag, [node]),
                "The CPD alone ignores the children, which are evidence about their parent.",
            ),
            Mistake(kept, "That is only proportional to the conditional. It does not sum to 1."),
        ],
    )
