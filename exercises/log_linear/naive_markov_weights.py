"""Rewrite a naive Markov model as a logistic regression."""

from fractions import Fraction
from random import Random

from pgmsym import Factor
from pgmsym.grading import Mistake, Question, Table, exercise

from ..tables import PAIRS
from ..typeset import latex
from .spelling import log_weights


@exercise("Logistic regression in disguise", stars=2)
def naive_markov_weights(random: Random) -> Question | None:
    alone = random.sample(range(1, 5), 2)
    f, g = ({cell: random.randint(1, 6) for cell in PAIRS} for _ in range(2))
    prior = Fraction(alone[1], alone[0])
    (f0, f1), (g0, g1) = ([Fraction(t[x, 1], t[x, 0]) for x in (0, 1)] for t in (f, g))
    ratios = [prior * f0 * g0, f1 / f0, g1 / g0]
    if 1 in (f0, g0, f0 * g0) or len({1, *ratios}) < 4:
        return None
    labels = ["w0", "w1", "w2"]
    key = log_weights(labels, ratios)
    factors = [
        Factor("Y", dict(enumerate(alone))),
        Factor(["X1", "Y"], f),
        Factor(["X2", "Y"], g),
    ]
    bias = r" \cdot ".join(map(latex, (prior, f0, g0)))
    return Question(
        r"""
        A spam filter uses a naive Markov model: a CRF in which $P(Y \mid X_1, X_2)$ is the product
        of the three factors shown, normalized over $Y$. All variables take the values 0 and 1. Show
        that this model is a logistic regression, by finding weights $w_0$, $w_1$ and $w_2$ such
        that

        $$P(Y{=}1 \mid X_1, X_2) = \sigma(w_0 + w_1 X_1 + w_2 X_2)$$

        for all four inputs, where $\sigma(t) = 1/(1 + e^{-t})$ is the sigmoid function. The weights
        are labelled `w0`, `w1` and `w2` in your answer. Type `log` for the natural logarithm.
        """,
        Table(key),
        show=["X1 -- Y -- X2", *factors],
        hints=[
            "The argument of the sigmoid is the logarithm of the odds of $Y = 1$ against $Y = 0$.",
            "The odds are a product of three ratios, one from each factor. Find the odds when "
            "$X_1 = X_2 = 0$. By what factor do they change when one input changes to 1?",
        ],
        solution=key,
        worked=rf"""
        The weights must satisfy

        $$\frac{{P(Y{{=}}1 \mid X_1, X_2)}}{{P(Y{{=}}0 \mid X_1, X_2)}}
        = \exp(w_0 + w_1 X_1 + w_2 X_2).$$

        The normalizing constant cancels from these odds, and each factor contributes the ratio of
        its entry at $Y = 1$ to its entry at $Y = 0$.

        - The factor on $Y$ alone contributes ${prior}$.
        - The factor on $X_1$ and $Y$ contributes ${f0}$ if $X_1 = 0$, and ${f1}$ if $X_1 = 1$.
        - The factor on $X_2$ and $Y$ contributes ${g0}$ if $X_2 = 0$, and ${g1}$ if $X_2 = 1$.

        When $X_1 = X_2 = 0$, the odds are

        $$\exp(w_0) = {bias} = {latex(ratios[0])}.$$

        Changing one input from 0 to 1 replaces one ratio by another, whatever the value of the
        other input. So

        $$\exp(w_1) = \frac{{{f1}}}{{{f0}}} = {latex(ratios[1])},$$

        $$\exp(w_2) = \frac{{{g1}}}{{{g0}}} = {latex(ratios[2])}.$$

        Hence $w_0 = \log({ratios[0]})$, $w_1 = \log({ratios[1]})$ and $w_2 = \log({ratios[2]})$.
        The conditional distribution depends on the ten factor entries only through these three
        numbers.
        """,
        mistakes=[
            Mistake(
                log_weights(labels, [prior, *ratios[1:]]),
                "An input that is 0 still has its factor, which tilts the odds and so the bias.",
            ),
            Mistake(
                log_weights(labels, [prior, f1, g1]),
                "The entries where an input is 0 count too: they need not treat both labels alike.",
            ),
        ],
    )
