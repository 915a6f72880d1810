"""Test a function that recovers a noisy-or's parameters, by a round trip."""

from textwrap import dedent

from pgmsym.grading import Mistake, PropertyTest, Question, exercise


@exercise("A round trip: there and back with a noisy-or", stars=1)
def round_trip_of_a_noisy_or() -> Question:
    source = """
        def recover(table):
            size = len(next(iter(table)))
            leak = table[(0,) * size]
            strengths = []
            for i in range(size):
                alone = table[tuple(int(j == i) for j in range(size))]
                strengths.append(1 - (1 - alone) / (1 - leak))
            return leak, strengths
        """
    bugs = {
        "Is a cause ever really alone?": ("1 - (1 - alone) / (1 - leak)", "alone"),
        "Do the leak and a cause add up?": ("1 - (1 - alone) / (1 - leak)", "alone - leak"),
        "Which strength belongs to which cause?": ("j == i", "j == size - 1 - i"),
    }
    solution = dedent("""
        from fractions import Fraction
        from itertools import product
        from math import prod
        from hypothesis import given, strategies as st

        chances = st.integers(0, 9).map(lambda k: Fraction(k, 10))

        @given(chances, st.lists(chances, min_size=1, max_size=4))
        def test_the_parameters_come_back(leak, strengths):
            table = {
                row: 1 - (1 - leak) * prod(1 - s for s, on in zip(strengths, row) if on)
                for row in product((0, 1), repeat=len(strengths))
            }
            assert recover(table) == (leak, strengths)
        """)
    return Question(
        r"""
        In a noisy-or with leak $\lambda_0$ and strengths $\lambda_1, \dots, \lambda_k$, the effect
        $Y$ depends on the causes $x_1, \dots, x_k \in \{0, 1\}$ through

        $$P(Y{=}0 \mid x) = (1 - \lambda_0) \prod_i (1 - \lambda_i)^{x_i}.$$

        The function `recover(table)` recovers the parameters from the table of a noisy-or with
        $k \ge 1$ and $\lambda_0 < 1$. The table is a dict that maps each tuple
        $x = (x_1, \dots, x_k)$ to the probability $P(Y{=}1 \mid x)$ that the effect is on, given as
        a `Fraction`. The result must be the pair `(leak, strengths)`, where `leak` is $\lambda_0$
        and `strengths` is the list $[\lambda_1, \dots, \lambda_k]$.

        Test the function with a round trip, so that your test never has to solve for a strength.
        """,
        PropertyTest("recover", source, bugs),
        hints=[
            "A random table is rarely a noisy-or. Generate the answer first, and build the "
            "input from it.",
            "Generate a leak and a list of strengths as exact fractions. Build the table from "
            "the formula, and check what `recover` returns.",
        ],
        solution=solution,
        worked=r"""
        Going from the parameters to the table is easy. So generate the parameters, build the table,
        and assert that `recover` returns the parameters you started with. Every input is then
        valid, and the correct answer is known. Exact fractions can be compared with `==`.

        If $\lambda_0 = 0$, then $\lambda_i$ is simply the entry of the table in which only cause
        $i$ is on. One wrong version returns this entry whatever the leak is. A second subtracts the
        leak from it, although it is the probabilities of failure that multiply. A third reverses
        the order of the causes, which is detectable only when their strengths differ.

        The round trip also illustrates a fact about the model: if $\lambda_0 < 1$, the table
        determines the parameters.
        """,
        mistakes=[
            Mistake(
                solution.replace("@given(chances,", "@given(st.just(Fraction(0)),"),
                "A round trip tests only the parameters that you let vary.",
            )
        ],
    )
