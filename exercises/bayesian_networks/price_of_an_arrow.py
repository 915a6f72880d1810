"""Count the free parameters of a Bayesian network, before and after an arrow is added."""

from math import prod
from random import Random

from pgmsym import BayesianNetwork, Graph
from pgmsym.analysis import parameter_count
from pgmsym.grading import Mistake, Question, Table, draws, exercise

from ..typeset import bullets, math, names
from .factorization import cpd_term
from .local_markov import other_non_descendants


@exercise("The price of an arrow", stars=1)
def price_of_an_arrow(random: Random) -> Question | None:
    dag = draws.dag(random, nodes=5, edges=5)
    sizes = dict(zip(dag.nodes, random.sample([2, 2, 3, 3, 4], 5), strict=True))
    tail, head = random.sample(dag.nodes, 2)
    if tail not in other_non_descendants(dag, head) or not dag.parents(head):
        return None
    if max(len(dag.parents(v)) for v in dag.nodes) > 2:
        return None
    larger = Graph(arrows=[*dag.arrows, (tail, head)])
    before, after = (parameter_count(BayesianNetwork(g, sizes)) for g in (dag, larger))
    rows = {v: prod(sizes[p] for p in dag.parents(v)) for v in dag.nodes}
    free = {v: rows[v] * (sizes[v] - 1) for v in dag.nodes}
    cells = prod(sizes.values())
    labels = ("joint table", "network", "with the new arrow")

    def counts(graph: Graph, less: int, combine: str) -> int:
        parents = {v: [sizes[p] for p in graph.parents(v)] for v in graph.nodes}
        return sum(
            (sizes[v] - less) * (prod(each) if combine == "product" else sum(each) or 1)
            for v, each in parents.items()
        )

    entries = [cells, counts(dag, 0, "product"), counts(larger, 0, "product")]
    added = [cells - 1, counts(dag, 1, "sum"), counts(larger, 1, "sum")]
    key = dict(zip(labels, [cells - 1, before, after], strict=True))
    lines = [
        rf"{math(cpd_term(v, dag.parents(v)))}: ${rows[v]} \cdot ({sizes[v]} - 1) = {free[v]}$"
        for v in free
    ]
    return Question(
        rf"""
        The variables {names(sizes)} have {names(sizes.values())} states, respectively. A free
        parameter is an entry that is not determined by the others through the requirement that
        probabilities sum to 1. Count the free parameters of

        - a single joint table over the five variables, with no independence assumed;
        - a Bayesian network with the graph shown, in which each CPD is a full table;
        - the same network after the arrow ${tail} \to {head}$ is added.
        """,
        Table(key),
        show=dag,
        hints=[
            """
            The probabilities of $k$ states must sum to 1. How many of them can you choose freely?
            """,
            "A CPD holds one such distribution for each combination of the parents' states.",
        ],
        solution=key,
        worked=f"""
        The joint table has {math("*".join(map(str, sizes.values())) + f" = {cells}")} entries. They
        sum to 1, so {cells - 1} are free.

        A CPD has one row for each combination of the parents' states, and the last entry of each
        row is determined by the others. So the numbers of free parameters in the network are:

        {bullets(lines)}

        The total is {sum(free.values())}.

        The new arrow changes only the CPD of ${head}$, which now has {sizes[tail]} times as many
        rows. Its {free[head]} free parameters become {free[head] * sizes[tail]}, and the total
        becomes {before + free[head] * (sizes[tail] - 1)}. Each new parent multiplies the size of a
        table, so the cost of a network depends mainly on how many parents its nodes have.
        """,
        mistakes=[
            Mistake(
                dict(zip(labels, entries, strict=True)),
                "You counted entries. Each distribution sums to 1, so not all of them are free.",
            ),
            Mistake(
                dict(zip(labels, added, strict=True)),
                "A CPD has a row for each combination of the parents' states, not for each state.",
            ),
        ],
    )
