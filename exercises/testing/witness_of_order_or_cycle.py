"""Test a topological sort by checking the order or the cycle that it returns."""

from textwrap import dedent

from pgmsym.grading import Mistake, PropertyTest, Question, exercise

from .wording import without_lines


@exercise("A witness: check the answer without finding it", stars=2)
def witness_of_order_or_cycle() -> Question:
    source = """
        def order_or_cycle(parents):
            order, path = [], []

            def visit(node):
                if node in path:
                    return path[path.index(node):][::-1]
                if node in order:
                    return None
                path.append(node)
                for parent in parents[node]:
                    if cycle := visit(parent):
                        return cycle
                order.append(path.pop())

            for node in parents:
                if cycle := visit(node):
                    return "cycle", cycle
            return "order", order
        """
    bugs = {
        "Is every node of the cycle really on it?": ("path[path.index(node):]", "path"),
        "Which way round does the cycle run?": ("[::-1]", ""),
        "How often is a node listed?": ("if node in order:", "if node in order and path:"),
        "Does each parent come before its child?": ('"order", order', '"order", order[::-1]'),
    }
    solution = dedent("""
        from itertools import permutations
        from hypothesis import example, given, strategies as st

        @given(st.sets(st.sampled_from(list(permutations("ABCDE", 2))), max_size=8))
        @example({("B", "A"), ("B", "C"), ("C", "D"), ("D", "B")})
        @example({("B", "A")})
        def test_the_witness_is_valid(arrows):
            parents = {v: sorted(a for a, b in arrows if b == v) for v in "ABCDE"}
            kind, nodes = order_or_cycle(parents)
            assert kind in ("order", "cycle") and len(set(nodes)) == len(nodes) > 0
            if kind == "order":
                assert set(nodes) == set(parents)
                assert all(nodes.index(a) < nodes.index(b) for a, b in arrows)
            if kind == "cycle":
                assert all(step in arrows for step in zip(nodes, nodes[1:] + nodes[:1]))
        """)
    return Question(
        """
        Before building a Bayesian network, a library calls `order_or_cycle(parents)`. The argument
        is a dict that maps each node (a string) to the list of its parents. Every parent is also a
        key, and no node is its own parent. The result must have one of two forms:

        - `("order", nodes)`, where the list `nodes` contains every node exactly once, with parents
          before their children.
        - `("cycle", nodes)`, where the list `nodes` contains two or more distinct nodes, each is a
          parent of the next, and the last is a parent of the first.

        An input can have many correct answers, so there is no single value to compare the result
        with. Test the function by checking the witness (the order or the cycle) that it returns.
        """,
        PropertyTest(
            "order_or_cycle", source, bugs, barred=["topological_order", "topological_sort"]
        ),
        hints=[
            "No graph has both a topological order and a directed cycle. Does your test need to "
            "know which one to expect?",
            "Generate an arbitrary set of directed edges on a few nodes, so that both outcomes "
            "occur. Then turn each clause of the specification into an assertion.",
        ],
        solution=solution,
        worked="""
        A valid order proves that there is no cycle, and a valid cycle proves that there is no
        order. So a test that checks whichever witness it receives has also checked the verdict,
        without doing any search of its own.

        For an order, check that each node appears exactly once and that every edge points forward.
        For a cycle, check every step, including the step from the last node back to the first. This
        last step exposes a version that returns its whole search path, including the part that
        leads to the cycle. A cycle listed backwards can be detected only if it has three or more
        nodes. A strategy that generates only DAGs would never reach this half of the function, so
        generate arbitrary edges.
        """,
        mistakes=[
            Mistake(
                without_lines(solution, 'if kind == "cycle"', "step in arrows"),
                "A reported cycle needs to be checked just as carefully as a reported order.",
            )
        ],
    )
