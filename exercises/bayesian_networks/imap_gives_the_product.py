"""Prove that a distribution with a DAG's local independences factorizes over it."""

from random import Random

from pgmsym import Independence, graphs
from pgmsym.grading import Mistake, Proof, Question, draws, exercise
from pgmsym.logic.names import spell_all

from ..typeset import bullets, displayed, latex, long_product, math, numbered
from .factorization import chain_rule, cpd_product, cpd_term, cpd_terms
from .local_markov import local_independence, other_non_descendants


@exercise("From independences to the product", stars=2)
def imap_gives_the_product(random: Random) -> Question | None:
    dag = draws.dag(random, nodes=4, edges=3)
    order = graphs.topological_order(dag)
    given = list(
        dict.fromkeys(local_independence(dag, v) for v in order if other_non_descendants(dag, v))
    )
    spare = {v: rest for i, v in enumerate(order) if (rest := set(order[:i]) - dag.parents(v))}
    if len(spare) < 2 or all(rest == other_non_descendants(dag, v) for v, rest in spare.items()):
        return None  # Some statement must be trimmed before it fits the chain rule.
    trimmed = [Independence(v, rest, dag.parents(v)) for v, rest in spare.items()]
    if any(
        x in given and x != local_independence(dag, v) for v, x in zip(spare, trimmed, strict=True)
    ):
        return None
    joint = f"P({spell_all(dag.nodes)})"
    goal = f"{joint} = {cpd_product(dag, order)}"
    start = [f"{each}  given" for each in given]
    steps, used = [*start], []
    for v, rest in spare.items():
        source = given.index(local_independence(dag, v)) + 1
        if rest != other_non_descendants(dag, v):
            steps.append(f"{Independence(v, rest, dag.parents(v))}  by decomposition from {source}")
            source = len(steps)
        long, short = cpd_term(v, order[: order.index(v)]), cpd_term(v, dag.parents(v))
        steps.append(f"{long} = {short}  by {source}")
        used.append(len(steps))
    steps.append(f"{joint} = {' '.join(chain_rule(order))}  by the chain rule")
    steps.append(f"{goal}  by {', '.join(map(str, [*used, len(steps)]))}")

    return Question(
        f"""
        A positive distribution satisfies the local independences of the graph shown:

        {bullets(map(math, given))}

        Using these and the rules of probability, prove that the distribution factorizes over the
        graph:

        {long_product(cpd_terms(dag, order), equals=joint)}

        As the reason for an equation, give either the lines that it uses, as in `by 2, 5`, or a
        rule, as in `by the chain rule`.
        """,
        Proof(goal, given, positive=True, barred="separation"),
        show=dag,
        hints=[
            "How can you write any joint distribution as a product, with no assumptions at all?",
            """
            Apply the chain rule in an order that puts parents before children. Then simplify each
            term.
            """,
            "A local independence may also involve later nodes. Remove them by decomposition.",
        ],
        solution=numbered(steps),
        worked=f"""
        Take the topological order ${spell_all(order)}$. The nodes that come before a variable are
        all non-descendants of it, and they include its parents. By decomposition, we can restrict
        its local independence to these earlier nodes. Each term of the chain rule then simplifies
        to a CPD:

        {displayed(latex(steps[i - 1].partition("  by")[0]) for i in used)}

        The chain rule in this order is

        {long_product(chain_rule(order), equals=joint)}

        and substituting the equations above gives the factorization.

        The same argument works for every DAG, since every DAG has a topological order. Positivity
        was needed only to ensure that each conditional probability is defined.
        """,
        mistakes=[
            Mistake(
                numbered([*start, f"{goal}  by the chain rule"]),
                "The chain rule conditions on all earlier variables. To drop one needs a reason.",
            )
        ],
    )
