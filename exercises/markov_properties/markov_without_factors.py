"""Construct a distribution that is Markov to a ring but does not factorize over it."""

from pgmsym import Graph
from pgmsym.grading import Counterexample, Mistake, Question, exercise


@exercise("Every independence, and no factorization", stars=3)
def markov_without_factors() -> Question:
    ring = "A -- B -- C -- D -- A"
    thirds = ["P(A=0, B=0, C=0, D=0) = 1/3", "P(A=1, B=1, C=0, D=1) = 1/3"]
    return Question(
        r"""
        Moussouris's counterexample gives positive probability to eight assignments, but three are
        enough. Find a distribution over four binary variables that satisfies both independences of
        the ring shown, $A \perp C \mid B, D$ and $B \perp D \mid A, C$, but cannot be written as a
        product of nonnegative factors

        $$f_1(A, B) \, f_2(B, C) \, f_3(C, D) \, f_4(A, D).$$

        The assignments $(A, B, C, D) = (0, 0, 0, 0)$ and $(1, 1, 0, 1)$ must each have probability
        $1/3$. You may place the remaining probability as you wish.
        """,
        Counterexample(
            ["A _|_ C | B, D", "B _|_ D | A, C", *thirds], f"factorizes({ring})", most_states=2
        ),
        show=Graph(ring),
        hints=[
            """
            In such a product, an assignment has probability 0 only if one of its four factor
            entries is 0. Every other assignment that uses this entry then has probability 0 too.
            """,
            """
            Look for an impossible assignment whose pair of values on each of the four edges also
            occurs in some possible assignment. To satisfy the independences, choose the possible
            assignments so that $(B, D)$ determines the whole assignment, and so does $(A, C)$.
            """,
        ],
        solution="uniform: 0000, 0011, 1101",
        worked=r"""
        Write an assignment as a string of digits in the order $A, B, C, D$, and give probability
        $1/3$ to each of 0000, 0011 and 1101. In these three assignments, $(B, D)$ takes the
        distinct values $(0, 0)$, $(0, 1)$ and $(1, 1)$. So $A$ and $C$ are constant given $B$ and
        $D$, and $A \perp C \mid B, D$ holds. Similarly, $(A, C)$ takes the distinct values
        $(0, 0)$, $(0, 1)$ and $(1, 0)$, so $B \perp D \mid A, C$ holds.

        Now suppose that the distribution were a product of the stated form.

        - Since 0000 is possible, $f_1(0, 0) > 0$ and $f_2(0, 0) > 0$.
        - Since 1101 is possible, $f_3(0, 1) > 0$.
        - Since 0011 is possible, $f_4(0, 1) > 0$.

        The assignment 0001 would then have probability

        $$f_1(0, 0) \, f_2(0, 0) \, f_3(0, 1) \, f_4(0, 1) > 0.$$

        But its probability is 0, which is a contradiction. So for a distribution that is not
        positive, even the global Markov property does not imply factorization.
        """,
        mistakes=[
            Mistake(
                "uniform: 0000, 1101, 1111",
                "Factors may have zeros too. Here every impossible cell shows, on some edge, a "
                "pattern that no possible cell has. So that edge can veto it.",
            ),
            Mistake(
                "uniform: 0000, 1101, 1010",
                "The independences must hold. Given B=0 and D=0, your A and C are equal.",
            ),
        ],
    )
