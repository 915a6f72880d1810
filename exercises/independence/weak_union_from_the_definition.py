"""Prove weak union from the definition of conditional independence."""

from pgmsym.grading import Mistake, Proof, Question, exercise

from ..typeset import math, numbered


@exercise("Why weak union is true", stars=3)
def weak_union_from_the_definition() -> Question:
    given, goal = "A _|_ B, C", "A _|_ B | C"
    steps = [
        f"{given}  given",
        "P(A,B,C) = P(A) P(B,C)  by definition from 1",
        "P(A,C) = sum(B, P(A,B,C))  by summing out B\n"
        "   = sum(B, P(A) P(B,C))  by 2\n"
        "   = P(A) P(C)",
        "P(A,B,C) P(C) = P(A) P(B,C) P(C)  by 2\n   = P(A,C) P(B,C)  by 3",
        f"{goal}  by definition from 4",
    ]
    return Question(
        rf"""
        The rules of independence are theorems about probabilities. Prove the simplest case of weak
        union: if {math(given)}, then {math(goal)}.

        Work from the definitions: $X \perp Y$ means $P(X, Y) = P(X)\, P(Y)$, and $X \perp Y \mid Z$
        means

        $$P(X, Y, Z)\, P(Z) = P(X, Z)\, P(Y, Z).$$

        Do not cite decomposition, weak union, contraction or intersection, and do not assume that
        the distribution is positive. Type `sum(X, ...)` for a sum over the states of $X$. When you
        substitute an earlier equation, give its line number as the reason, as in `by 2`.
        """,
        Proof(goal, given, barred=["decomposition", "weak union", "contraction", "intersection"]),
        hints=[
            """
            Write the assumption and the goal as equations. Which term of the goal involves $A$
            but does not appear in the assumption?
            """,
            """
            Obtain that term by summing a variable out of the assumption. Then start from one side
            of the goal's equation, and substitute until you reach the other.
            """,
        ],
        solution=numbered(steps),
        worked=r"""
        We must show that

        $$P(A, B, C)\, P(C) = P(A, C)\, P(B, C).$$

        The assumption says that $P(A, B, C) = P(A)\, P(B, C)$. Summing out $B$ gives

        $$P(A, C) = \sum_B P(A)\, P(B, C) = P(A)\, P(C).$$

        After these two substitutions, both sides of the first equation equal
        $P(A)\, P(B, C)\, P(C)$.

        Along the way, line 3 proves a case of decomposition. We never divided, so the proof remains
        valid when some probabilities are 0.
        """,
        mistakes=[
            Mistake(
                numbered([steps[0], f"{goal}  by weak union from 1"]),
                "That is the rule to be proved, so citing it is circular.",
            ),
            Mistake(
                numbered([*steps[:2], f"{goal}  by definition from 2"]),
                "The goal has its own defining equation, which must be reached first.",
            ),
        ],
    )
