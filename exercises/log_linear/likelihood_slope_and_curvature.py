"""Find derivatives of a log-likelihood from the moments of the features."""

from fractions import Fraction
from random import Random

from pgmsym import Dataset
from pgmsym.grading import Mistake, Question, Table, draws, exercise

from ..tables import PAIRS
from ..typeset import added, latex


@exercise("Slope and curvature from moments", stars=2)
def likelihood_slope_and_curvature(random: Random) -> Question | None:
    a, b = random.choice([(2, 2), (2, 3), (2, 4), (3, 2), (3, 3), (1, 2), (1, 3), (1, 5)])
    counts = [int(10 * p) for p in draws.row(random, 4, 10)]
    weights = [a ** (x + y) * b ** (x * y) for x, y in PAIRS]
    z, size = sum(weights), sum(counts)
    one, both = Fraction(weights[1] + weights[2], z), Fraction(weights[3], z)
    mean, square = one + 2 * both, one + 4 * both
    seen = counts[1] + counts[2] + 2 * counts[3]
    slopes = [seen - size * mean, counts[3] - size * both]
    bend = -size * (square - mean**2)
    if 0 in slopes:
        return None
    labels = ["dL/dh", "dL/dJ", "d2L/dh2"]
    key = dict(zip(labels, [*slopes, bend], strict=True))
    apart = -2 * size * (mean / 2) * (1 - mean / 2)
    h, j = (rf"\log {x}" if x > 1 else "0" for x in (a, b))
    return Question(
        rf"""
        The variables $A$ and $B$ take the values 0 and 1, and

        $$P(A, B) = \frac{{1}}{{Z}} \exp(h(A + B) + JAB),$$

        where the partition function $Z$ depends on $h$ and $J$. Let $L$ be the log-likelihood of
        the {size} independent samples shown, that is, the sum (not the average) of the natural
        logarithms of their probabilities.

        Gradient ascent has reached the point $h = {h}$, $J = {j}$. At this point, find
        $\partial L / \partial h$, $\partial L / \partial J$ and $\partial^2 L / \partial h^2$.
        These are labelled `dL/dh`, `dL/dJ` and `d2L/dh2` in your answer.
        """,
        Table(key),
        show=Dataset(["A", "B"], dict(zip(PAIRS, counts, strict=True))),
        hints=[
            r"Differentiate $\log Z$ with respect to a weight. The result is the expectation of "
            "which quantity?",
            "Each first derivative of $L$ is the total of a feature in the data minus its expected "
            "total under the model. The second derivative involves the variance of that feature "
            "under the model.",
        ],
        solution=key,
        worked=rf"""
        Over the data, $A + B$ sums to {seen} and $AB$ sums to {counts[3]}, so

        $$L = {seen} \cdot h + {counts[3]} \cdot J - {size} \log Z.$$

        The derivative of $\log Z$ with respect to a weight is the mean of the corresponding feature
        under the model, and the second derivative is the variance of that feature.

        At the given point, summing over $(A, B) = (0, 0)$, $(0, 1)$, $(1, 0)$ and $(1, 1)$ gives
        $Z = {added(weights)} = {z}$. So $A + B$ equals 1 with probability ${one}$, and 2 with
        probability ${both}$. It follows that $E[A + B] = {mean}$, $E[(A + B)^2] = {square}$ and
        $E[AB] = {both}$. Therefore

        $$\frac{{\partial L}}{{\partial h}} = {seen} - {size} \cdot {latex(mean)}
        = {latex(slopes[0])},$$

        $$\frac{{\partial L}}{{\partial J}} = {counts[3]} - {size} \cdot {latex(both)}
        = {latex(slopes[1])},$$

        $$\frac{{\partial^2 L}}{{\partial h^2}}
        = -{size} \left({latex(square)} - {latex(mean**2)}\right) = {latex(bend)}.$$

        The gradient is zero if and only if the means of the features under the model equal their
        means in the data. Along any line in the space of weights, the second derivative of $L$ is
        again a negative multiple of a variance. So $L$ is concave, and every local maximum is a
        global maximum.
        """,
        mistakes=[
            Mistake(
                key | {labels[2]: -bend},
                "It is log Z that is convex, and it enters the log-likelihood with a minus sign.",
            ),
            Mistake(
                key | {labels[2]: apart},
                "The variables are dependent, so the variance of their sum has a covariance in it.",
            ),
            Mistake(
                dict(zip(labels, [seen, counts[3], 0], strict=True)),
                "Z is constant over the cells, but not over the weights. Differentiate it too.",
            ),
        ],
    )
