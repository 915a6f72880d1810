"""List the local independences of a DAG."""

from random import Random

from pgmsym import Independence, graphs
from pgmsym.grading import Independences, Mistake, Question, draws, exercise
from pgmsym.logic.names import spell_all

from ..typeset import bullets, math, names
from .local_markov import local_independence, other_non_descendants


@exercise("What the missing arrows say", stars=1)
def local_statements_of_a_dag(random: Random) -> Question | None:
    dag = draws.dag(random, nodes=5, edges=5)
    speakers = [v for v in dag.nodes if other_non_descendants(dag, v)]
    right = list(dict.fromkeys(local_independence(dag, v) for v in speakers))
    greedy = [
        Independence(v, rest, dag.parents(v))
        for v in dag.nodes
        if (rest := set(dag.nodes) - {v} - dag.parents(v) - dag.children(v))
    ]
    timid = [
        Independence(v, remote, dag.parents(v))
        for v in dag.nodes
        if (remote := graphs.ancestors(dag, v) - dag.parents(v))
    ]
    if len(right) != 4 or not timid or set(greedy) == set(right):
        return None
    if set(right) <= set(graphs.semigraphoid_closure(timid)):
        return None

    def relatives(kind: str, nodes: frozenset[str]) -> str:
        return f"the {kind}{'s' * (len(nodes) > 1)} {names(nodes)}" if nodes else f"no {kind}s"

    def statement(v: str) -> str:
        """With the node itself on the left."""
        given = f" | {spell_all(sorted(dag.parents(v)))}" * bool(dag.parents(v))
        return math(f"{v} _|_ {spell_all(sorted(other_non_descendants(dag, v)))}{given}")

    rows = [
        f"Node ${v}$ has {relatives('parent', dag.parents(v))}, and "
        f"{relatives('descendant', graphs.descendants(dag, v))}. "
        + (f"So {statement(v)}." if v in speakers else "No other node remains.")
        for v in dag.nodes
    ]
    return Question(
        """
        List the local independences of this graph: for each node, give the statement that the local
        Markov property makes about it. Do not write a variable both before and after the
        conditioning bar. Skip any node whose statement would be empty.
        """,
        Independences(dag, "local"),
        show=dag,
        hints=[
            "For each node, sort the other four nodes into parents, descendants and the rest.",
            "The parents go after the bar. If the node has no parents, its statement has no bar.",
        ],
        solution=right,
        worked=f"""
        The local Markov property says that each node is independent of its non-descendants, given
        its parents. So for each node, cross out its parents and its descendants, and see which
        other nodes remain.

        {bullets(rows)}

        A non-descendant of $X$ need not be an ancestor of $X$. It is enough that no directed path
        leads to it from $X$.
        """,
        mistakes=[
            Mistake(greedy, "Parents do not screen off any descendant, however remote."),
            Mistake(timid, "A non-descendant need not be an ancestor."),
        ],
    )
