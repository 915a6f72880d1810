"""Choose a transition probability at which a function of a Markov chain looks Markov."""

from fractions import Fraction
from random import Random

from pgmsym import HiddenMarkovModel
from pgmsym.grading import Mistake, Question, Values, draws, exercise

from ..typeset import latex
from .transitions import transition_table


@exercise("A chain seen through a lamp", stars=3)
def lumped_chain(random: Random) -> Question | None:
    leave = Fraction(random.choice([4, 6, 8, 9]), 10)
    slow, fast = draws.row(random, 3), draws.row(random, 3)
    to_slow, to_fast = slow[1] + fast[1], slow[2] + fast[2]
    share = to_slow / (to_slow + to_fast)
    p, naive = leave * share, leave * slow[1] / (slow[1] + slow[2])
    if slow[0] == fast[0] or p.denominator > 25 or len({p, leave / 2, naive, Fraction(1, 2)}) < 4:
        return None
    rows = [[str(1 - leave), "p", f"{leave} - p"], [*map(str, slow)], [*map(str, fast)]]
    model = HiddenMarkovModel(rows, [[1, 0], [0, 1], [0, 1]], ["1/3"] * 3)
    return Question(
        rf"""
        At time 0 a fan is off, slow or fast, each with probability $1/3$. Its state then follows a
        Markov chain with these transition probabilities, where $p$ is a parameter.

        {transition_table(["off", "slow", "fast"], rows)}

        You observe only an indicator lamp: $O(t) = 0$ if the fan is off at time $t$, and $O(t) = 1$
        otherwise. A function of a Markov chain need not be a Markov chain, and for most values of
        $p$ the lamp's past helps to predict its future. Find a value of $p$ for which,
        nevertheless,

        $$O(2) \perp O(0) \mid O(1).$$
        """,
        Values(model, "O(2) _|_ O(0) | O(1)"),
        hints=[
            "One value of $O(1)$ determines the state of the fan. What does the other value "
            "leave uncertain?",
            "Suppose that $O(1) = 1$. Find the probability that the fan is slow at time 1, "
            "first given $O(0) = 0$ and then given $O(0) = 1$. When do the two cases give the "
            "same prediction for $O(2)$?",
        ],
        solution={"p": p},
        worked=rf"""
        If $O(1) = 0$, the state of the fan at time 1 is known, so $O(0)$ gives no further
        information. Suppose that $O(1) = 1$, and let $s$ be the probability that the fan is slow at
        time 1, given $O(0)$ and $O(1)$. The probability that $O(2) = 0$ is then

        $${latex(slow[0])} s + {latex(fast[0])} (1 - s).$$

        Since ${slow[0]} \ne {fast[0]}$, this is the same for both values of $O(0)$ if and only if
        $s$ is.

        If $O(0) = 0$, the fan was off at time 0, so

        $$s = \frac{{p}}{{{leave}}}.$$

        If $O(0) = 1$, the fan was equally likely to be slow or fast at time 0. The probabilities of
        slow and fast at time 1 are then proportional to ${slow[1]} + {fast[1]} = {to_slow}$ and
        ${slow[2]} + {fast[2]} = {to_fast}$, so $s = {share}$. Equating the two values of $s$ gives

        $$p = {latex(leave)} \cdot {latex(share)} = {latex(p)}.$$

        For any other $p$, the earlier observation carries information about the hidden state. This
        is why the observations of a hidden Markov model rarely form a Markov chain themselves. Even
        this value of $p$ depends on the initial distribution.
        """,
        mistakes=[
            Mistake(
                {"p": leave / 2},
                "The two running states need not be equally likely. Their odds must be the same "
                "whatever the lamp showed before.",
            ),
            Mistake(
                {"p": naive},
                "A lit lamp at time 0 can hide either running state. Both rows contribute.",
            ),
        ],
    )
