"""Count the topological orders of a DAG."""

from math import factorial, prod
from random import Random

from pgmsym import graphs
from pgmsym.grading import Mistake, Number, Question, draws, exercise

from ..typeset import bullets, math, node_set


@exercise("In how many orders?", stars=2)
def count_topological_orders(random: Random) -> Question | None:
    dag = draws.dag(random, nodes=6, edges=6)
    levels: list[dict[frozenset[str], list[int]]] = [{frozenset(): [1]}]
    for _ in dag.nodes:
        levels.append({})
        for done, ways in levels[-2].items():
            for v in (v for v in dag.nodes if v not in done and dag.parents(v) <= done):
                levels[-1].setdefault(done | {v}, []).append(sum(ways))
    count = sum(levels[-1][frozenset(dag.nodes)])
    depth: dict[str, int] = {}
    for v in graphs.topological_order(dag):
        depth[v] = max((depth[u] + 1 for u in dag.parents(v)), default=0)
    layered = prod(factorial([*depth.values()].count(d)) for d in range(len(depth)))
    if not 7 <= count <= 20 or count == layered or sum(map(len, levels)) > 14:
        return None
    lines = [
        f"{node_set(done)}: "
        + math(" + ".join(map(str, ways)) + f" = {sum(ways)}" * (len(ways) > 1))
        for level in levels[1:]
        for done, ways in level.items()
    ]
    return Question(
        r"""
        Six jobs must be done, one at a time. An arrow $X \to Y$ in the graph means that $X$ must be
        done at some time before $Y$. A schedule is therefore a topological order of the graph: a
        list of all its nodes in which every arrow points forward. How many different schedules are
        there?
        """,
        Number(count),
        show=dag,
        hints=[
            "A job can be done next exactly when all its parents have been done.",
            """
            Which jobs can come next depends only on the set of jobs already done, not on their
            order. For each such set, count the orders in which it can be done, working from small
            sets to large ones.
            """,
        ],
        solution=count,
        worked=f"""
        At every stage, the set of finished jobs contains the parents of all its members. For each
        such set, we count the orders in which its jobs can be done. Removing the last job leaves a
        smaller set of the same kind, so each count is a sum of earlier counts, one for each job
        that could have come last.

        {bullets(lines)}

        So there are {count} topological orders. The graph fixes the relative order of two nodes
        only when one is an ancestor of the other.
        """,
        mistakes=[
            Mistake(
                layered,
                "Jobs need not be done layer by layer. Each waits only for its own ancestors.",
            ),
            Mistake(
                1, "A sorting algorithm returns one order, but it makes choices along the way."
            ),
        ],
    )
