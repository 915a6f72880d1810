"""Test a function that builds minimal I-maps against its specification."""

from textwrap import dedent

from pgmsym.grading import Mistake, PropertyTest, Question, exercise

from .wording import GRAPHS, without_lines


@exercise("A theorem as the specification: minimal I-maps", stars=3)
def specification_of_a_minimal_imap() -> Question:
    source = """
        from pgmsym import Graph
        from pgmsym.graphs import markov_blanket, separated

        def reorder(dag, order):
            arrows = []
            for i, node in enumerate(order):
                for other in order[:i]:
                    rest = set(order[:i]) - {other}
                    if not separated(dag, node, other, rest):
                        arrows.append((other, node))
            return Graph(nodes=dag.nodes, arrows=arrows)
        """
    bugs = {
        "Does the result assert an independence that the DAG does not?": (
            "if not separated(dag, node, other, rest):",
            "if dag.adjacent(node, other):",
        ),
        "Is each arrow needed?": (
            "if not separated",
            "if other in markov_blanket(dag, node) or not separated",
        ),
        "The DAG is a minimal I-map of itself. What else was asked for?": (
            "arrows=arrows",
            "arrows=dag.arrows",
        ),
    }
    solution = dedent("""
        from hypothesis import example, given, strategies as st
        from pgmsym import Graph
        from pgmsym.graphs import separated
        from pgmsym.strategies import dags

        @given(dags(min_nodes=4, max_nodes=4), st.permutations("ABCD"))
        @example(Graph("A -> C <- B; D"), list("ABCD"))
        @example(Graph("A -> C <- B; D"), list("CABD"))
        def test_a_minimal_imap_in_that_order(dag, order):
            result = reorder(dag, order)
            assert result.nodes == dag.nodes and not result.lines
            for i, node in enumerate(order):
                earlier, parents = set(order[:i]), result.parents(node)

                def screens(kept):
                    return earlier <= kept or separated(dag, node, earlier - kept, kept)

                assert parents <= earlier
                assert screens(parents)
                assert not any(screens(parents - {v}) for v in parents)
        """)
    return Question(
        f"""
        The function `reorder(dag, order)` takes a DAG $G$ and a list of all its nodes. It must
        return a DAG $H$ on the same nodes with two properties:

        - Every edge of $H$ points from an earlier node in the list to a later one.
        - $H$ is a minimal I-map of $G$. That is, every d-separation in $H$ also holds in $G$, and
          this is no longer true if any one edge is removed from $H$.

        Test the function without constructing a minimal I-map yourself. There are exponentially
        many d-separations, so use a theorem to reduce the specification to a few checks for each
        node.

        {GRAPHS} You may use `pgmsym.graphs.separated(dag, xs, ys, given)`, where `xs` and `ys` must
        be nonempty.
        """,
        PropertyTest("reorder", source, bugs, barred=["minimal_imap", "dag_for_order", "check"]),
        hints=[
            "The specification has three parts: the result respects the order, it is an I-map, "
            "and it is minimal. Each part needs its own assertion.",
            "A DAG is an I-map if and only if each node is independent of its other "
            "predecessors given its parents. Which of these statements changes when you remove "
            "one edge?",
        ],
        solution=solution,
        worked=r"""
        We use the theorem that all the d-separations of a DAG follow, by the semigraphoid rules,
        from one statement for each node: the node is independent of its other predecessors given
        its parents. The d-separations of $G$ obey these rules. So it is enough to assert three
        things for each node:

        1. Its parents in $H$ come before it in the order.
        2. These parents d-separate it from its other predecessors in $G$.
        3. They no longer do so if any one of them is dropped.

        Each assertion catches a different wrong version. Returning $G$ itself ignores the order.
        Reorienting the edges of $G$ without adding any need not give an I-map: for
        $A \to C \leftarrow B$ with the order $C, A, B$, an edge must join $A$ and $B$. Always
        joining a node to its Markov blanket is not minimal: with the order $A, B, C$, that same
        edge is unnecessary.
        """,
        mistakes=[
            Mistake(
                without_lines(solution, "assert not any"),
                "A complete DAG is an I-map of anything. Minimality needs a test of its own.",
            )
        ],
    )
