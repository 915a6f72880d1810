"""Test a function that moralizes a DAG, by invariants of its result."""

from textwrap import dedent

from pgmsym.grading import Mistake, PropertyTest, Question, exercise

from .wording import GRAPHS, without_lines


@exercise("An invariant: what a moral graph must look like", stars=1)
def property_of_moral_graphs() -> Question:
    source = """
        from itertools import combinations
        from pgmsym import Graph

        def moral(dag):
            lines = list(dag.arrows)
            for child in dag.nodes:
                parents = sorted(dag.parents(child))
                lines += combinations(parents, 2)
            return Graph(nodes=dag.nodes, lines=lines)
        """
    bugs = {
        "Look at a child with three parents.": (
            "combinations(parents, 2)",
            "zip(parents, parents[1:])",
        ),
        "Could there be too many lines?": (
            "sorted(dag.parents(child))",
            "sorted(dag.parents(child) | dag.children(child))",
        ),
        "Does every node survive?": ("nodes=dag.nodes, ", ""),
    }
    solution = dedent("""
        from itertools import combinations
        from hypothesis import example, given
        from pgmsym import Graph
        from pgmsym.strategies import dags

        @given(dags(min_nodes=3, max_nodes=6))
        @example(Graph("A -> D; B -> D; C -> D; D -> E; F"))
        def test_lines_are_the_pairs_in_a_family(dag):
            result = moral(dag)
            families = [dag.parents(v) | {v} for v in dag.nodes]
            assert result.nodes == dag.nodes and not result.arrows
            assert all(result.adjacent(u, v) for f in families for u, v in combinations(f, 2))
            assert all(any({u, v} <= f for f in families) for u, v in result.lines)
        """)
    return Question(
        f"""
        The function `moral(dag)` takes a DAG and must return its moral graph. This is the
        undirected `Graph` on the same nodes in which two nodes are joined if they are adjacent in
        the DAG or have a common child.

        Test the function using invariants, that is, statements that are true of the output for
        every input. Find enough invariants that only the moral graph satisfies them all. A test has
        the following form:

            from hypothesis import given
            from pgmsym.strategies import dags

            @given(dags())
            def test_it(dag):
                assert not moral(dag).arrows

        {GRAPHS}
        """,
        PropertyTest("moral", source, bugs, barred=["moralize", "moral_graph"]),
        hints=[
            "The purpose of the moral graph is that the variables of each CPD form a clique. "
            "Write this as an assertion.",
            "A complete graph passes that test. What must be true of each edge of the result? "
            "What must be true of its nodes?",
        ],
        solution=solution,
        worked="""
        Call a node together with its parents a family. Three invariants determine the result:

        1. It is undirected and has the same nodes as the DAG.
        2. Every family is a clique.
        3. Every edge lies within a family.

        The first catches a version that builds the graph from its edges alone, and so loses
        isolated nodes. The second catches a version that joins only some pairs of parents. The
        third catches a version that adds too many edges. Whenever you assert that there is enough
        of something, ask whether there could also be too much.
        """,
        mistakes=[
            Mistake(
                without_lines(solution, "result.lines"),
                "These invariants bound the graph from below only. A complete graph meets them.",
            )
        ],
    )
