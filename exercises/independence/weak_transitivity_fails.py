"""Refute weak transitivity with a positive distribution."""

from collections.abc import Sequence
from itertools import product

from pgmsym.grading import Counterexample, Mistake, Question, exercise

from ..tables import Weights, weight_rows


@exercise("Dependent on both, linking neither", stars=3)
def weak_transitivity_fails() -> Question:
    def mixture(first: Sequence[int], second: Sequence[int]) -> Weights:
        """At each state of C, two separate coins with these chances, in quarters."""
        return {
            (a, b, c): (u if a else 4 - u) * (v if b else 4 - v)
            for c, (u, v) in enumerate(zip(first, second, strict=True))
            for a, b in product((0, 1), repeat=2)
        }

    return Question(
        r"""
        Suppose that $A$ and $B$ are independent, and are also independent given $C$. It is tempting
        to conclude that $C$ must be independent of at least one of them. After all, a common cause
        would make $A$ and $B$ dependent, and so would observing a common effect. This supposed rule
        is called weak transitivity.

        The chapter's counterexample has zero probabilities, because there $C$ is a function of $A$
        and $B$. Show that the rule can fail without them. Give a positive distribution in which
        $A \perp B$ and $A \perp B \mid C$ hold, but neither $A \perp C$ nor $B \perp C$ holds.
        """,
        Counterexample(["A _|_ B", "A _|_ B | C"], ["A _|_ C", "B _|_ C"], positive=True),
        hints=[
            """
            The rule is true when $C$ has only two states, so $C$ needs at least three. Both $A$ and
            $B$ can be binary.
            """,
            r"""
            Let $C$ select a pair of biased coins, which are then tossed independently. This ensures
            $A \perp B \mid C$. Can the biases of both coins vary with $C$, and yet be uncorrelated?
            """,
        ],
        solution=weight_rows(mixture((1, 2, 3), (3, 1, 3))),
        worked=r"""
        Let $C$ be 0, 1 or 2, each with probability $1/3$. Given $C$, toss $A$ and $B$
        independently, so that $A \perp B \mid C$. For the three states of $C$, in order, let
        $P(A{=}1 \mid C)$ be $1/4$, $1/2$ and $3/4$, and let $P(B{=}1 \mid C)$ be $3/4$, $1/4$ and
        $3/4$. Then both $A$ and $B$ depend on $C$, and the distribution is positive. Summing out
        $C$ gives

        $$P(A{=}1, B{=}1) = \frac{1}{3} \cdot \frac{3 + 2 + 9}{16} = \frac{7}{24},$$

        $$P(A{=}1)\, P(B{=}1) = \frac{1}{2} \cdot \frac{7}{12} = \frac{7}{24}.$$

        For binary variables, the equality of these two numbers is enough to show that $A \perp B$.

        From $C{=}0$ to $C{=}1$ the two biases move in opposite directions, and from $C{=}1$ to
        $C{=}2$ they move in the same direction. The two effects cancel. If $C$ had only two states,
        there would be only one such step, and nothing to cancel it.
        """,
        mistakes=[
            Mistake(
                "uniform: 000, 010, 101, 112",
                "That breaks the rule, but it has zeros. They are not allowed here.",
            ),
            Mistake(
                weight_rows(mixture((1, 2, 3), (1, 2, 3))),
                "If both chances rise with C, then A and B are dependent when C is unseen.",
            ),
        ],
    )
