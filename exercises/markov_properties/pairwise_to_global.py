"""Derive a separation from the pairwise Markov property, using intersection."""

from random import Random

from pgmsym import Graph, Independence, graphs
from pgmsym.grading import Mistake, Proof, Question, block, draws, exercise

from ..typeset import math, node_set


@exercise("From pairs to a separation", stars=2)
def pairwise_to_global(random: Random) -> Question | None:
    a, b, s, c, d = draws.letters(random, 5)
    shapes = [[(b, s), (s, c)], [(a, s), (b, s), (s, c)], [(a, s), (b, s), (s, c), (s, d)]]
    graph = Graph(lines=[(a, b), (c, d), *random.choice(shapes)])
    goal = Independence(b, c, s)
    pairs = [Independence(a, c, [b, s, d]), Independence(a, d, [b, s, c])]
    pairs += [Independence(b, c, [a, s, d]), Independence(b, d, [a, s, c])]
    given = [f"{i}. {claim}  given" for i, claim in enumerate(pairs, 1)]
    proof = [
        *given,
        f"5. {Independence(a, [c, d], [b, s])}  by intersection from 1, 2",
        f"6. {Independence(b, [c, d], [a, s])}  by intersection from 3, 4",
        f"7. {Independence([a, b], [c, d], s)}  by intersection from 5, 6",
        f"8. {Independence(b, [c, d], s)}  by decomposition from 7",
        f"9. {goal}  by decomposition from 8",
    ]
    pairwise = graphs.pairwise_independencies(graph)
    return Question(
        f"""
        A positive distribution satisfies the pairwise Markov property for the graph shown. You are
        therefore given the following statements, written as you would type them in a proof:

        {block(pairwise)}

        In the graph, ${s}$ separates ${b}$ from ${c}$. Prove that {math(goal)}, using only these
        statements and the rules of symmetry, decomposition, weak union, contraction and
        intersection. You may not appeal to separation in the graph, since that would assume the
        global Markov property, which is what we are trying to prove.
        """,
        Proof(str(goal), pairwise, positive=True, barred="separation"),
        show=graph,
        hints=[
            r"""
            The given statements condition on too many variables. Intersection makes the
            conditioning set smaller: from $X \perp Y \mid Z, W$ and $X \perp W \mid Z, Y$ it gives
            $X \perp Y, W \mid Z$.
            """,
            f"""
            Prove something stronger: that the two parts of the graph on either side of ${s}$ are
            independent given ${s}$. First combine the variables on one side, and then those on the
            other.
            """,
        ],
        solution="\n".join(proof),
        worked=f"""
        Removing ${s}$ leaves the components {node_set([a, b])} and {node_set([c, d])}. No edge
        joins them, so we have a pairwise statement for each of the four pairs with one node in each
        component. We combine these statements two at a time by intersection, which makes the
        conditioning set smaller at each step. Decomposition then removes the unwanted variables.

        {block(proof)}

        Positivity is used only in lines 5 to 7.
        """,
        mistakes=[
            Mistake(
                f"1. {pairs[2]}  given\n2. {goal}  by decomposition from 1",
                "Decomposition drops variables from a side, never from the condition.",
            ),
            Mistake(
                "\n".join(proof).replace("intersection", "contraction"),
                "Contraction needs one premise with the smaller condition already. These premises "
                "each condition on the other's variable.",
            ),
        ],
    )
