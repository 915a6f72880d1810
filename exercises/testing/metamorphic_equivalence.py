"""Test a check of I-equivalence by a metamorphic relation."""

from textwrap import dedent

from pgmsym.grading import Mistake, PropertyTest, Question, exercise

from .wording import GRAPHS, without_lines


@exercise("A metamorphic relation: change one arrow", stars=2)
def metamorphic_equivalence() -> Question:
    source = """
        from itertools import combinations

        def same_class(g, h):
            def skeleton(dag):
                return {frozenset(arrow) for arrow in dag.arrows}

            def colliders(dag):
                return {
                    (a, child, b)
                    for child in dag.nodes
                    for a, b in combinations(sorted(dag.parents(child)), 2)
                    if not dag.adjacent(a, b)
                }

            return skeleton(g) == skeleton(h) and colliders(g) == colliders(h)
        """
    bugs = {
        "Does a collider matter if its parents are adjacent?": ("not dag.adjacent(a, b)", "True"),
        "Can one skeleton carry two classes?": (" and colliders(g) == colliders(h)", ""),
        "Can two skeletons be in one class?": ("skeleton(g) == skeleton(h) and ", ""),
    }
    solution = dedent("""
        from hypothesis import given
        from pgmsym import Graph
        from pgmsym.graphs import is_acyclic
        from pgmsym.strategies import dags

        @given(dags(min_nodes=4, max_nodes=5))
        def test_one_arrow_changed(dag):
            for a, b in dag.arrows:
                rest = [arrow for arrow in dag.arrows if arrow != (a, b)]
                assert not same_class(dag, Graph(nodes=dag.nodes, arrows=rest))
                turned = Graph(nodes=dag.nodes, arrows=[*rest, (b, a)])
                if is_acyclic(turned):
                    covered = dag.parents(b) == dag.parents(a) | {a}
                    assert same_class(dag, turned) == covered
        """)
    return Question(
        f"""
        The function `same_class(g, h)` takes two DAGs on the same nodes. It must return `True` if
        they have exactly the same d-separations, and `False` otherwise.

        Two random DAGs are rarely equivalent, so random pairs make a weak test. Test the function
        using metamorphic relations instead: generate one DAG, make a small change whose effect you
        know, and compare the two DAGs.

        {GRAPHS} You can build a graph from names and pairs of names with
        `Graph(nodes=..., arrows=...)`, and check that it has no cycle with
        `pgmsym.graphs.is_acyclic`.
        """,
        PropertyTest(
            "same_class",
            source,
            bugs,
            barred=["equivalent", "essential_graph", "equivalence_class", "immoralities"],
        ),
        hints=[
            "You need some changes that keep the DAG in its equivalence class and some that "
            "move it to another class.",
            "Delete an edge, or reverse one. What must be true of the parents of $A$ and $B$ if "
            r"reversing $A \to B$ neither creates nor destroys an immorality?",
        ],
        solution=solution,
        worked=r"""
        Deleting an edge always changes the equivalence class, since its two endpoints can then be
        d-separated. This catches a version that ignores the skeleton.

        Reversing $A \to B$ preserves the class if and only if the edge is covered, that is,

        $$\mathrm{Pa}(B) = \mathrm{Pa}(A) \cup \{A\}.$$

        Any other reversal creates a cycle, or creates or destroys an immorality. This catches a
        version that compares only skeletons. Reversing a covered edge in a triangle can move a
        collider whose parents are adjacent, which catches a version that counts such colliders as
        immoralities.

        The two DAGs in each pair differ in a single edge, so the test probes the boundary of a
        class, where mistakes are most likely.
        """,
        mistakes=[
            Mistake(
                without_lines(solution, "assert not same_class"),
                "Your two DAGs always have the same skeleton. Try pairs whose skeletons differ.",
            )
        ],
    )
