"""Test the product of factors by its algebraic laws."""

from textwrap import dedent

from pgmsym.grading import Mistake, PropertyTest, Question, exercise

from .wording import without_lines


@exercise("Algebraic laws: the product of factors", stars=2)
def laws_of_the_factor_product() -> Question:
    source = """
        from itertools import product

        def multiply(f, g):
            (left, first), (right, second) = f, g
            scope = tuple(sorted({*left, *right}))
            table = {}
            for row in product((0, 1), repeat=len(scope)):
                at = dict(zip(scope, row))
                a = first[tuple(at[v] for v in left)]
                b = second[tuple(at[v] for v in right)]
                table[row] = a * b
            return scope, table
        """
    bugs = {
        "Must a scope be in alphabetical order?": ("for v in right", "for v in sorted(right)"),
        "Addition is commutative and associative too.": ("a * b", "a + b"),
        "A product of factors need not be a distribution.": (
            "return scope, table",
            "return scope, {k: x / (sum(table.values()) or 1) for k, x in table.items()}",
        ),
    }
    solution = dedent("""
        from itertools import product
        from hypothesis import given, strategies as st

        @st.composite
        def factors(draw):
            scope = tuple(draw(st.permutations("ABC"))[: draw(st.integers(1, 3))])
            rows = product((0, 1), repeat=len(scope))
            return scope, {row: draw(st.integers(0, 9)) for row in rows}

        def cells(f):
            return {frozenset(zip(f[0], row)): x for row, x in f[1].items()}

        @given(factors(), factors())
        def test_laws(f, g):
            ones = f[0], dict.fromkeys(f[1], 1)
            assert multiply(f, g) == multiply(g, f)
            assert cells(multiply(f, ones)) == cells(f)
        """)
    return Question(
        r"""
        In this exercise, a factor over binary variables is a pair `(scope, table)`. The scope is a
        tuple of distinct names, in any order. The table is a dict that maps each tuple of 0s and
        1s, in the order of the scope, to a nonnegative integer. The function `multiply(f, g)` must
        return the factor product $f \cdot g$ in the same form. Its scope must be the union of the
        two scopes, in alphabetical order.

        Test the function using algebraic laws, that is, equations that products of factors satisfy
        just as products of numbers do. You will need to write your own strategy for factors, for
        example with `hypothesis.strategies.composite`.
        """,
        PropertyTest("multiply", source, bugs, barred="Factor"),
        hints=[
            "List the laws of multiplication. Which of them would fail if the entries were "
            "added instead?",
            "Which factor plays the role of the number 1? Generate scopes that overlap and are "
            "shuffled, and compare factors by assignment, not by position.",
        ],
        solution=solution,
        worked=r"""
        Generate a shuffled scope from a small set of names, so that overlaps are common, and then
        generate an entry for each row. Two laws are enough here.

        - The product is commutative: $f \cdot g = g \cdot f$. This fails if the columns of one
          argument are read in the wrong order.
        - A factor of ones on the same scope is an identity: $f \cdot 1 = f$. This fails if the
          entries are added, or if the result is normalized.

        Commutativity alone says little, since many operations are commutative. In general, laws
        give evidence of correctness but need not determine the function. Two more are worth adding,
        because inference relies on them. One is associativity,
        $(f \cdot g) \cdot h = f \cdot (g \cdot h)$. The other is that, if $X$ is not in the scope
        of $f$, then

        $$\sum_x (f \cdot g) = f \cdot \sum_x g.$$
        """,
        mistakes=[
            Mistake(
                without_lines(solution, "ones"),
                "Many operations are commutative. Add a law that ties the result to its inputs.",
            )
        ],
    )
