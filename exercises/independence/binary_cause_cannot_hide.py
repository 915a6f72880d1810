"""Find how a binary common cause shows in its effects, which is weak transitivity in numbers."""

from fractions import Fraction
from random import Random

from pgmsym.grading import Mistake, Question, Table, exercise

from ..typeset import latex


@exercise("A binary cause cannot hide", stars=2)
def binary_cause_cannot_hide(random: Random) -> Question:
    q = Fraction(random.randint(1, 3), 4)
    u0, u1, v0 = (Fraction(n, 5) for n in random.sample(range(1, 5), 3))
    slope = q * (1 - q) * (u1 - u0)

    def answer(factor: Fraction, root: Fraction) -> str:
        return f"gap = ({factor}) * (v - {v0}); root = {root}"

    return Question(
        rf"""
        A machine is sound ($Z{{=}}0$) or worn ($Z{{=}}1$), and $P(Z{{=}}1) = {q}$. Two binary
        alarms $X$ and $Y$ watch it, with $X \perp Y \mid Z$. The first rings with probability
        ${u0}$ if the machine is sound, and ${u1}$ if it is worn. The second rings with probability
        ${v0}$ if it is sound, and $v$ if it is worn. We write 1 for ringing.

        Find the `gap`

        $$P(X{{=}}1, Y{{=}}1) - P(X{{=}}1)\, P(Y{{=}}1)$$

        as a function of $v$. Then find its `root`, the value of $v$ for which $X \perp Y$. What
        does the second alarm say about the machine at that value?
        """,
        Table({"gap": f"({slope}) * (v - {v0})", "root": v0}, symbols="v"),
        hints=[
            "Sum out $Z$ in each of the three probabilities. Given $Z$, the alarms multiply.",
            "The gap is linear in $v$. Try to write it as a product.",
        ],
        solution=answer(slope, v0),
        worked=rf"""
        Write $q = P(Z{{=}}1)$, and let $u_z$ and $v_z$ be the chances that $X$ and $Y$ ring given
        $Z = z$. Summing out $Z$ gives

        $$P(X{{=}}1, Y{{=}}1) = (1 - q)\, u_0 v_0 + q\, u_1 v_1.$$

        Subtract the product of $(1 - q)\, u_0 + q\, u_1$ and $(1 - q)\, v_0 + q\, v_1$. What is
        left factors as

        $$q\, (1 - q)\, (u_1 - u_0)\, (v_1 - v_0).$$

        With our numbers, the gap is

        $${latex(slope)} \left(v - {latex(v0)}\right).$$

        Two binary variables are independent just when this gap is 0, so the root is $v = {v0}$.
        The second alarm then rings equally often for a sound machine and a worn one: $Y \perp Z$.
        This is weak transitivity. A binary cause that matters to both alarms makes them dependent.
        """,
        mistakes=[
            Mistake(
                answer(u1 - u0, v0),
                "The gap also depends on how uncertain Z is. It would be 0 if Z were constant.",
            ),
            Mistake(
                answer(-slope, v0),
                "Check the sign. Alarms that both ring more often for a worn machine go together.",
            ),
        ],
    )
