"""Find the moral graph of a DAG."""

from itertools import combinations
from random import Random

from pgmsym import Graph, graphs
from pgmsym.grading import Mistake, Question, TheGraph, draws, exercise
from pgmsym.logic.names import spell_all

from ..typeset import typeset_lines
from .conversions import moral_edges


@exercise("Marry the parents", stars=1)
def marry_the_parents(random: Random) -> Question | None:
    dag = draws.dag(random, nodes=6, edges=6)
    families = {v: sorted(dag.parents(v)) for v in dag.nodes if len(dag.parents(v)) > 1}
    if sorted(map(len, families.values())) != [2, 3] or len(moral_edges(dag)) != 4:
        return None
    moral, skeleton = graphs.moralize(dag), graphs.skeleton(dag)
    siblings = [pair for v in dag.nodes for pair in combinations(dag.children(v), 2)]
    in_a_row = [(x[i], x[i + 1]) for x in families.values() for i in range(len(x) - 1)]
    if (crowded := Graph(moral, lines=siblings)) == moral:
        return None
    listed = "\n".join(
        rf"- $P({v} \mid {spell_all(x)})$ requires {typeset_lines(combinations(x, 2))}."
        for v, x in families.items()
    )
    return Question(
        """
        You want to enter the Bayesian network shown into a program that accepts only Markov
        networks, using each CPD as one factor. Find the undirected graph with the fewest edges in
        which the scope of every CPD is a clique.
        """,
        TheGraph(moral, start=skeleton),
        show=dag,
        hints=[
            "The scope of a CPD consists of a node and all of its parents.",
            "Keep every edge, but drop its direction. Which pairs of nodes in the same scope are "
            "still not adjacent?",
        ],
        solution=moral,
        worked=f"""
        Both ends of an arrow are in the scope of the child's CPD, so every arrow becomes an
        undirected edge. In addition, every two parents of the same node must be joined, or
        "married":

        {listed}

        The result is the moral graph, with the edges {typeset_lines(moral.lines)}.

        Moralization loses some independences. In the DAG, any two nonadjacent nodes are d-separated
        by some set, but parents that have been married can no longer be separated.
        """,
        mistakes=[
            Mistake(skeleton, "Dropping the arrowheads is not enough: parents share a CPD."),
            Mistake(
                Graph(skeleton, lines=in_a_row),
                "With three parents, a chain through them is not enough. Every two must be joined.",
            ),
            Mistake(crowded, "Having a parent in common does not put two nodes in one CPD."),
        ],
    )
