"""Shrink a counterexample to a conjecture on d-separation."""

from pgmsym import Graph
from pgmsym.grading import AnyGraph, Mistake, Question, exercise


@exercise("Shrink a counterexample by hand", stars=2)
def shrink_two_separators() -> Question:
    found = Graph("A -> F <- E -> G <- B; F -> C; G -> D; H -> A; H -> F; B -> D")
    return Question(
        r"""
        Consider the conjecture that if each of two nodes d-separates $A$ from $B$, then so do the
        two together. That is, in every DAG, $A \perp B \mid C$ and $A \perp B \mid D$ imply
        $A \perp B \mid C, D$.

        A random test refutes the conjecture with the DAG shown, but this DAG is too cluttered to
        explain why it fails. Shrink it: give a counterexample with as few edges as possible, using
        only the nodes $A$, $B$, $C$, $D$ and $E$. It need not be a subgraph of the DAG shown.
        """,
        AnyGraph(
            nodes=list("ABCDE"),
            separates=["A _|_ B | C", "A _|_ B | D"],
            connects="A _|_ B | C, D",
            most_edges=4,
        ),
        show=found,
        hints=[
            "Find a trail from $A$ to $B$ that is active given $C$ and $D$. Delete every edge "
            "that is not needed to keep it active.",
            "When no more edges can be deleted, try another kind of step: merge a node with its "
            "child.",
        ],
        solution="A -> C <- E -> D <- B",
        worked=r"""
        Given $C$ and $D$, the trail $A \to F \leftarrow E \to G \leftarrow B$ is active, because
        $C$ opens the collider $F$ and $D$ opens the collider $G$. Given only one of $C$ and $D$,
        one collider stays closed. Deleting the node $H$ and the edge $B \to D$ leaves six edges,
        none of which can be deleted. A shrinker that only deletes would stop at this local minimum.
        But we can merge $F$ with $C$ and $G$ with $D$, which leaves

        $$A \to C \leftarrow E \to D \leftarrow B.$$

        To see that four edges are necessary, take any counterexample and a trail from $A$ to $B$
        that is active given $C$ and $D$. If the trail had at most one collider, it would also be
        active given $C$ alone or given $D$ alone. So it has at least two colliders. Two colliders
        cannot be adjacent on a trail, so each has two edges of its own.

        The small example shows what the large one hid: two observations can each open one half of a
        trail.
        """,
        mistakes=[
            Mistake(
                "A -> E <- B; E -> C; E -> D",
                "That has shrunk too far. After each step, check that the premises still hold.",
            ),
            Mistake(
                "A -> C -> D -> B",
                "The premises hold, but so does the conclusion. A shrunk case must still fail.",
            ),
        ],
    )
