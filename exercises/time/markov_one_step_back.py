"""Construct a process that looks Markov one step back, but is no Markov chain."""

from pgmsym.grading import Counterexample, Mistake, Question, exercise


@exercise("A test that the Markov assumption passes too easily", stars=2)
def markov_one_step_back() -> Question:
    days = ["X0", "X1", "X2", "X3"]
    return Question(
        r"""
        The variables $X_0$, $X_1$, $X_2$ and $X_3$ indicate whether it rains (1) or not (0) on four
        consecutive days. To test the Markov assumption, a forecaster checks that tomorrow's weather
        is independent of yesterday's given today's:

        $$X_2 \perp X_0 \mid X_1,$$

        $$X_3 \perp X_1 \mid X_2.$$

        Both statements hold, and she concludes that $X_0, X_1, X_2, X_3$ is a Markov chain.

        Show that her conclusion does not follow. Give a joint distribution that satisfies both
        statements and has $P(X_t{=}1) = 1/2$ for every $t$, but in which $X_0, X_1, X_2, X_3$ is
        not a Markov chain. (The transition probabilities of a Markov chain may differ from day to
        day.)
        """,
        Counterexample(
            ["X2 _|_ X0 | X1", "X3 _|_ X1 | X2", *(f"P({day}=1) = 1/2" for day in days)],
            "X3 _|_ X0, X1 | X2",
            most_states=2,
        ),
        hints=[
            "Write out what the Markov assumption says about $X_3$. How much of the past does "
            "it involve?",
            "Each of her statements involves three consecutive days. Try making any three "
            "consecutive days mutually independent.",
        ],
        solution="uniform: " + ", ".join(f"{i:03b}{i >> 2}" for i in range(8)),
        worked=r"""
        Let $X_0$, $X_1$ and $X_2$ be independent tosses of a fair coin, and let $X_3 = X_0$. Any
        three consecutive days are mutually independent, so both of her statements hold. Given $X_2$
        alone, $X_3$ is a fair coin, but given $X_0$ as well, it is determined. So the statement
        $X_3 \perp X_0, X_1 \mid X_2$, which a Markov chain must satisfy, is false.

        The Markov assumption says that, given the present, the future is independent of the entire
        past and not just of the previous day. Here it can be restored by enlarging the state: the
        triples of three consecutive days do form a Markov chain.
        """,
        mistakes=[
            Mistake(
                "uniform: 0000, 1111",
                "The last day depends on the first, but only through the days between. A Markov "
                "chain can have a long memory of that kind.",
            ),
            Mistake(
                "uniform: 0000, 0101, 1010, 1111",
                "A memory of two days is just what her checks detect.",
            ),
        ],
    )
