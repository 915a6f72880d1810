"""Test a check of conditional independence with a generator that reaches edge cases."""

from textwrap import dedent

from pgmsym.grading import Mistake, PropertyTest, Question, exercise

from .wording import without_lines


@exercise("Generators: the tables that you never drew", stars=2)
def generators_that_reach_zeros() -> Question:
    source = """
        from itertools import product

        def independent(table):
            xs, ys, zs = (sorted({row[i] for row in table}) for i in range(3))
            for z in zs:
                total = sum(table[x, y, z] for x in xs for y in ys)
                if total == 0:
                    continue
                for x, y in product(xs, ys):
                    across = sum(table[x, other, z] for other in ys)
                    down = sum(table[other, y, z] for other in xs)
                    if table[x, y, z] * total != across * down:
                        return False
            return True
        """
    bugs = {
        "What if a state of Z is impossible?": ("continue", "return False"),
        "One equation settles a table of two by two. What of a larger one?": (
            "product(xs, ys)",
            "product(xs[:1], ys[:1])",
        ),
        "What if a variable has only one state?": (
            "xs, ys, zs = (sorted({row[i] for row in table}) for i in range(3))",
            "xs, ys, zs = (range(max(1, *(row[i] for row in table)) + 1) for i in range(3))",
        ),
        "Independence at one state of Z is not enough.": ("for z in zs:", "for z in zs[:1]:"),
    }
    solution = dedent("""
        from fractions import Fraction
        from itertools import product
        from hypothesis import example, given, strategies as st

        @st.composite
        def weights(draw):
            rows = list(product(*(range(draw(st.integers(1, 3))) for _ in "XYZ")))
            found = {row: draw(st.sampled_from([0, 0, 1, 2])) for row in rows}
            return found if any(found.values()) else dict.fromkeys(rows, 1)

        def grid(sizes, *support):
            return {row: int(row in support) for row in product(*map(range, sizes))}

        @given(weights())
        @example(grid((2, 2, 2), (0, 0, 0)))
        @example(grid((3, 2, 1), (1, 0, 0), (2, 1, 0)))
        @example(grid((2, 2, 2), (0, 0, 0), (0, 0, 1), (1, 1, 1)))
        def test_the_definition(w):
            p = {row: Fraction(k, sum(w.values())) for row, k in w.items()}
            expected = all(
                p[x, y, z] * p[u, v, z] == p[x, v, z] * p[u, y, z]
                for (x, y, z), (u, v, other) in product(p, p)
                if z == other
            )
            assert independent(p) == expected
        """)
    tame = without_lines(solution, "@example").replace("st.integers(1, 3)", "st.just(2)")
    return Question(
        r"""
        The function `independent(table)` must return `True` if $X \perp Y \mid Z$ holds, and
        `False` otherwise. The table is a dict that maps every triple of states `(x, y, z)` to the
        probability $P(x, y, z)$, given as a `Fraction`. The entries are nonnegative and sum to 1.
        Each variable has the states $0, \dots, k - 1$ for some $k \ge 1$, which may differ between
        the variables.

        The property to test is easy to state: the independence holds if and only if, for all $x$,
        $y$ and $z$,

        $$P(x, y, z) \, P(z) = P(x, z) \, P(y, z).$$

        However, a colleague tested four wrong versions against this property, using a thousand
        tables over binary variables with random positive entries, and all four passed. Write a test
        whose generator reaches the cases that matter.
        """,
        PropertyTest("independent", source, bugs, barred="check"),
        hints=[
            "What was the correct answer for nearly all of those thousand tables? Which inputs "
            "allowed by the specification were never generated?",
            "Let the number of states of each variable vary, starting from 1. Choose the "
            "weights from a very short list that includes 0, so that exact independence is "
            "common. Use `@example` for a case that must always be tried.",
        ],
        solution=solution,
        worked=r"""
        A random positive table almost never satisfies the independence, and the equation already
        fails in its first cell. So even a function that always returns `False` would have passed. A
        generator must reach both answers, as well as the edge cases of the specification. Small
        tables with weights in $\{0, 1, 2\}$ do this. Four kinds of table matter here:

        - A state of $Z$ has probability 0, and so places no constraint on the table.
        - A variable has only one state, which breaks code that expects at least two.
        - A variable has three states, so the equation can hold in the first cell and fail in
          another.
        - The independence holds at the first state of $Z$ but fails at a later one.

        The rarer cases are included explicitly with `@example`. The test uses an equivalent form of
        the definition that needs no sums: for each $z$, every $2 \times 2$ minor of the matrix with
        entries $P(x, y, z)$ is 0.
        """,
        mistakes=[
            Mistake(
                tame,
                "Zeros are not the only edge case. Some bugs never show with binary variables.",
            )
        ],
    )
