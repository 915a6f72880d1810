"""Find the faulty line in a proof of a local independence from the factorization."""

from random import Random

from pgmsym import Graph, graphs
from pgmsym.grading import FaultyLine, Mistake, Question, draws, exercise
from pgmsym.logic.names import spell_all

from ..typeset import math
from .factorization import cpd_product
from .local_markov import local_independence


def _erased(dag: Graph, node: str) -> Graph:
    return graphs.induced_subgraph(dag, set(dag.nodes) - {node})


@exercise("From the product to an independence", stars=3)
def summing_out_too_early(random: Random) -> Question | None:
    node, other, *below = draws.letters(random, 5)
    arrows = [(node, below[0]), (random.choice([node, below[0]]), below[1]), (below[1], below[2])]
    dag = Graph(arrows=[*arrows, (other, random.choice(below))])
    order = graphs.topological_order(dag)
    turns = random.sample(below, 3)
    stages = [dag]
    for v in turns:
        stages.append(_erased(stages[-1], v))
    early = [i for i, v in enumerate(turns) if stages[i].children(v)]
    if len(early) != 1:
        return None
    lost = graphs.local_independencies(stages[early[0] + 1])
    false = [x for x in lost if not graphs.separated(dag, x.left, x.right, x.given)]
    if not false:
        return None

    def identity(graph: Graph) -> str:
        terms = cpd_product(graph, [v for v in order if v in graph.nodes])
        return f"P({spell_all(graph.nodes)}) = {terms}"

    goal, assumed = local_independence(dag, node), f"factorizes({dag})"
    lines = [f"1. {identity(dag)}  by the factorization"]
    lines += [
        f"{i}. {identity(stages[i - 1])}  by summing out {v} from {i - 1}"
        for i, v in enumerate(turns, 2)
    ]
    lines.append(f"5. {goal}  by definition from 4")
    bad, culprit, claim = early[0] + 2, turns[early[0]], false[0]
    trail = graphs.separated(dag, claim.left, claim.right, claim.given).trail
    terms = cpd_product(stages[bad - 2], sorted(stages[bad - 2].children(culprit)))
    return Question(
        f"""
        A positive distribution factorizes over the graph shown. A student tries to derive one of
        the local independences, {math(goal)}, from the factorization. The statement is true, but
        the student's proof is not correct. Which is the first incorrect line, and what is wrong
        with it?
        """,
        FaultyLine("\n".join(lines), str(goal), [assumed], positive=True),
        show=dag,
        hints=[
            "When does summing over a variable simply delete its CPD from a product?",
            """
            At each step, check whether the variable that is summed out also appears in other terms.
            What has happened to it there?
            """,
        ],
        solution=f"{bad} false",
        worked=f"""
        Summing over a variable simply deletes its CPD if the variable appears in no other term,
        that is, if none of its children remains. In that case the other terms move outside the sum,
        and the CPD sums to 1.

        When ${culprit}$ is summed out in line {bad}, it still appears in {math(terms)}, and the
        student has simply erased it there. The resulting product would imply {math(claim)}. But
        dependence can pass along the trail {math(trail)}, so the line is false for some choices of
        the CPDs. To repair the proof, sum out each child before its parents, in the order
        ${spell_all(below[::-1])}$.

        The method itself works for any node of any DAG. Sum out the node's descendants, children
        before parents. What remains is the node's own CPD times terms that do not involve the node.
        Hence, given its non-descendants, the node depends only on its parents. So a distribution
        that factorizes over a DAG satisfies all of its local independences.
        """,
        mistakes=[
            Mistake(f"{bad} reason", "No better reason would save it. Test what the line implies."),
            Mistake(f"{bad + 1} false", "A line that inherits an error is not the first bad one."),
        ],
    )
