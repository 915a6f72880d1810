"""Derive the formula that rules out Simpson's paradox in a randomized trial."""

from pgmsym.grading import Formula, Mistake, Question, exercise

GAIN = "(P(R=1 | T=1, S) - P(R=1 | T=0, S))"


@exercise("A coin rules out the paradox", stars=2)
def gain_in_a_randomized_trial() -> Question:
    return Question(
        r"""
        In a trial, a coin that may be biased decides whether a patient receives the old drug
        ($T{=}0$) or the new one ($T{=}1$). So $P(S \mid T) = P(S)$, where $S$ is the stage of the
        patient's disease. There may be any number of stages. The patient recovers ($R{=}1$) or does
        not ($R{=}0$), and all probabilities are positive.

        Express the overall gain

        $$P(R{=}1 \mid T{=}1) - P(R{=}1 \mid T{=}0)$$

        in terms of $P(S)$ and $P(R \mid T, S)$ alone. Your formula should show why the new drug
        cannot be better at every stage and worse overall. Write a sum over the stages as
        `sum(S, ...)`.
        """,
        Formula(
            "P(R=1 | T=1) - P(R=1 | T=0)",
            using=["P(S)", "P(R | T, S)"],
            assuming=["S _|_ T", "P(R=0 | T, S) + P(R=1 | T, S) = 1"],
            positive=True,
        ),
        hints=[
            "Apply the law of total probability to the patients on each drug.",
            "What weight does a stage get in each of the two sums?",
        ],
        solution=f"sum(S, P(S) * {GAIN})",
        worked=r"""
        By the law of total probability among the patients on drug $t$,

        $$P(R{=}1 \mid t) = \sum_s p(s \mid t)\, P(R{=}1 \mid t, s).$$

        The coin makes $p(s \mid t) = p(s)$, so both drugs have the same weights. Write
        $d(s) = P(R{=}1 \mid T{=}1, s) - P(R{=}1 \mid T{=}0, s)$ for the gain at stage $s$.
        Subtracting the two sums shows that the overall gain is

        $$\sum_s p(s)\, d(s).$$

        This is a weighted average, so it lies between the least and the greatest of the $d(s)$. If
        they are all positive, so is the overall gain. The bias of the coin plays no part.
        """,
        mistakes=[
            Mistake(f"sum(S, {GAIN})", "Each stage must be weighted by its share of the patients."),
            Mistake(
                "sum(S, P(S) * P(R=1 | T=1, S))",
                "That is the recovery rate with the new drug. Subtract the rate with the old one.",
            ),
        ],
    )
