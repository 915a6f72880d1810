"""Construct a case of equality in the data-processing inequality."""

from pgmsym.grading import Counterexample, Mistake, Question, exercise


@exercise("A summary that loses nothing", stars=3)
def summary_that_loses_nothing() -> Question:
    return Question(
        r"""
        A measurement $Y$ is taken to learn about $X$, and only a summary $Z$ of it is kept, so that
        $X \perp Z \mid Y$. By the data-processing inequality, $I(X; Z) \le I(X; Y)$. It is tempting
        to think that information about $X$ must be lost unless $Y$ can be recovered from $Z$.

        Show that this is false. Give a distribution of $X$, $Y$ and $Z$ with $X \perp Z \mid Y$, in
        which $Y$ cannot be recovered, so that $H(Y \mid Z) > 0$, and yet

        $$I(X; Z) = I(X; Y) > 0.$$
        """,
        Counterexample(["X _|_ Z | Y", "H(Y | Z) > 0", "I(X; Z) = I(X; Y)", "I(X; Y) > 0"]),
        hints=[
            r"Equality holds just when $X \perp Y \mid Z$. You need not compute any logarithm.",
            "Let $Y$ have two parts, of which one has nothing to do with $X$.",
        ],
        solution="uniform: 000, 010, 121, 131",
        worked=r"""
        Let $X$ and $N$ be independent fair coins. Let $Y = 2X + N$ record both, and let the summary
        $Z$ be 1 if $Y \ge 2$, and 0 otherwise. The assignments 000, 010, 121 and 131 of $X$, $Y$
        and $Z$ are then equally likely.

        As $Z$ is a function of $Y$, we have $X \perp Z \mid Y$. Each of $Y$ and $Z$ determines $X$,
        so $I(X; Z) = I(X; Y) = \log 2$. But $Z$ says nothing about $N$, so $H(Y \mid Z) = \log 2$.

        The summary throws away only noise. A summary with $X \perp Y \mid Z$ is called sufficient.
        The number of heads in several tosses of a bent coin is another example: it says all that
        the tosses do about the bias, and forgets their order.
        """,
        mistakes=[
            Mistake(
                "uniform: 000, 111",
                "A copy loses nothing, but then Y can be recovered from Z.",
            ),
            Mistake(
                "uniform: 000, 011, 120, 131",
                "This summary keeps the noise, and throws away the part of Y that tells about X.",
            ),
        ],
    )
