"""Write a property test for a function that recognizes polytrees."""

from pgmsym.grading import Mistake, PropertyTest, Question, exercise

POLYTREE = """
def loop_free(dag):
    piece = {node: {node} for node in dag.nodes}
    for parent, child in dag.arrows:
        if child in piece[parent]:
            return False
        merged = piece[parent] | piece[child]
        for node in merged:
            piece[node] = merged
    return True
"""
POLYTREE_TEST = """
from itertools import combinations

from hypothesis import example, given
from pgmsym import Graph, graphs
from pgmsym.strategies import dags


@given(dags(max_nodes=5))
@example(Graph("A -> C <- B"))
@example(Graph("A -> B; C"))
@example(Graph("A -> B -> C; A -> C; D"))
@example(Graph("A -> C <- B; A -> D <- B"))
def test_one_trail_at_most(dag):
    counts = [len(list(graphs.trails(dag, x, y))) for x, y in combinations(dag.nodes, 2)]
    assert loop_free(dag) == all(count <= 1 for count in counts)
"""


@exercise("Test a test for polytrees", stars=3)
def polytree_property_test() -> Question:
    start = "    piece = {node: {node} for node in dag.nodes}\n"
    return Question(
        """
        A loop is a closed trail through three or more distinct nodes, regardless of the directions
        of its arrows. A polytree is a directed graph with no loop. It need not be connected.

        The function `loop_free(dag)` takes a DAG, given as a `pgmsym.Graph` with at least one node.
        It should return `True` if the DAG is a polytree, and `False` otherwise. Write a property
        test for it. You may find the following useful.

        - `pgmsym.strategies.dags(max_nodes=5)` generates random DAGs.
        - A graph has the attributes `.nodes` and `.arrows`. Each arrow is a pair `(parent, child)`.
        - `pgmsym.graphs.trails(dag, x, y)` yields each trail from `x` to `y` that repeats no node.
        - Hypothesis's `@example` adds a fixed case that random generation might miss.
        """,
        PropertyTest(
            "loop_free",
            POLYTREE,
            {
                "Can a node of a polytree have two parents?": (
                    "if child in piece[parent]:",
                    "if len(dag.parents(child)) > 1:",
                ),
                "Does a count of the arrows settle it, when the graph is in several pieces?": (
                    start,
                    f"    return len(dag.arrows) < len(dag.nodes)\n{start}",
                ),
                "Must a polytree be in one piece?": (
                    "return True",
                    "return len(piece[dag.nodes[0]]) == len(dag.nodes)",
                ),
                "Does every loop consist of two directed paths from one node to another?": (
                    start,
                    "    def below(v):\n"
                    "        return [v] + [w for u in dag.children(v) for w in below(u)]\n"
                    "    return all(len(below(v)) == len(set(below(v))) for v in dag.nodes)\n"
                    + start,
                ),
            },
            barred=["is_polytree", "is_singly_connected", "is_forest", "is_tree"],
        ),
        hints=[
            """
            If two nodes lie on a loop, at least how many trails join them? How many can there be if
            the graph has no loop?
            """,
            """
            Test both directions: a property that checks only the answer `True` will pass a function
            that is too strict. Use `@example` for the smallest graphs on which a plausible shortcut
            fails.
            """,
        ],
        solution=POLYTREE_TEST,
        worked=r"""
        Two nodes on a loop are joined by two trails, one in each direction around it. Conversely,
        two different trails between the same nodes must separate and meet again, and so enclose a
        loop. Hence a DAG is a polytree if and only if no two nodes are joined by more than one
        trail. This condition is slow to check but clearly correct, which is what a test needs.

        Each fixed example catches one tempting shortcut.

        - The graph $A \to C \leftarrow B$ is a polytree, although $C$ has two parents.
        - The graph with the arrow $A \to B$ and an isolated node $C$ is a polytree, although it is
          not connected.
        - A triangle together with an isolated node has a loop, although it has fewer arrows than
          nodes.
        - The graph with $A \to C \leftarrow B$ and $A \to D \leftarrow B$ has a loop, although no
          two nodes are joined by two directed paths.
        """,
        mistakes=[
            Mistake(
                """
                from hypothesis import given
                from pgmsym.strategies import dags


                @given(dags(max_nodes=5))
                def test_few_arrows(dag):
                    if loop_free(dag):
                        assert len(dag.arrows) < len(dag.nodes)
                """,
                "Polytrees have that property, but so do other graphs. And False goes unchecked.",
            )
        ],
    )
