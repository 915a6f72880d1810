"""Find the Markov blanket of a node in a DAG."""

from random import Random

from pgmsym import graphs
from pgmsym.grading import Mistake, Question, Separator, draws, exercise

from ..typeset import names, node_set


@exercise("All that a node needs to know", stars=1)
def blanket_of_a_node(random: Random) -> Question | None:
    dag = draws.dag(random, nodes=7, edges=8)
    node = random.choice(dag.nodes)
    blanket, near = graphs.markov_blanket(dag, node), dag.parents(node) | dag.children(node)
    if not dag.parents(node) or len(near) >= len(blanket) or len(blanket) > 4:
        return None  # Without a parent and a co-parent there is little to learn.
    return Question(
        f"""
        In a Bayesian network with this graph, you may observe any variables other than ${node}$.
        Find the smallest set of variables such that, once they are observed, ${node}$ is
        independent of all the remaining variables, whatever the CPDs are.
        """,
        Separator(dag, node),
        show=dag,
        hints=[
            f"A single edge cannot be blocked, so start with the nodes adjacent to ${node}$.",
            f"Which trails become active when you observe the children of ${node}$?",
        ],
        solution=set(blanket),
        worked=f"""
        The nodes {names(near)} are adjacent to ${node}$, so they must be in the set. But observing
        a child of ${node}$ activates the trail through that child to each of its other parents. So
        we must also include {names(blanket - near)}.

        Now every trail from ${node}$ to a node outside the set meets an observed non-collider at
        its first or second step, and is blocked there. The set {node_set(blanket)} is the Markov
        blanket of ${node}$.
        """,
        mistakes=[
            Mistake(near, "Observing a child opens the trail to its other parents."),
            Mistake(dag.parents(node), "Parents screen off only the non-descendants."),
        ],
    )
