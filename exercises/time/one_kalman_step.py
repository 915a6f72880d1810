"""Carry out one prediction and one update of the Kalman filter."""

from fractions import Fraction
from random import Random

from pgmsym import LinearDynamicalSystem
from pgmsym.grading import Mistake, Question, Table, exercise

from ..typeset import latex


@exercise("One turn of the Kalman filter", stars=2)
def one_kalman_step(random: Random) -> Question | None:
    a, mean, variance = random.choice([2, 3]), random.randint(1, 5), random.randint(1, 2)
    q, r, surprise = random.randint(1, 4), random.randint(2, 6), random.choice([-6, -4, -3, 3, 5])
    seen, spread = a * mean + surprise, a * a * variance + q
    gain = Fraction(spread, spread + r)
    if gain.denominator > 7 or spread == r:
        return None
    system = LinearDynamicalSystem(A=a, Q=q, H=1, R=r, mean=mean, covariance=variance)
    before = system.predict(system.initial)
    after = system.update(before, seen)
    labels = ["mean before", "variance before", "mean after", "variance after"]

    def answer(spread: int, gain: Fraction) -> dict[str, object]:
        found = [a * mean, spread, a * mean + gain * surprise, (1 - gain) * spread]
        return dict(zip(labels, found, strict=True))

    key = [before.mean[0], before.variance, after.mean[0], after.variance]
    slip = a * variance + q
    return Question(
        f"""
        A balanced pole is starting to fall. Its current tilt $X$ is normal with mean {mean} and
        variance {variance}. One time step later, its tilt $X'$ and the reading $O'$ of a sensor are

        $$X' = {a}X + U,$$

        $$O' = X' + W.$$

        The noise terms $U$ and $W$ are normal with mean 0 and variances {q} and {r}, respectively.
        The variables $X$, $U$ and $W$ are mutually independent.

        Find the mean and variance of $X'$ before the sensor is read, and after observing
        $O' = {seen}$.
        """,
        Table(dict(zip(labels, key, strict=True))),
        hints=[
            "First predict $X'$ from the dynamics. What happens to the variance of a variable "
            "when the variable is multiplied by a constant?",
            "Then average the predicted mean and the reading, weighting each by the inverse of "
            "its variance. The sum of these two inverses is the inverse of the new variance.",
        ],
        solution=answer(spread, gain),
        worked=rf"""
        Predict. Before the reading,

        $$\mathrm{{E}}[X'] = {a} \cdot {mean} = {a * mean},$$

        $$\mathrm{{Var}}(X') = {a}^2 \cdot {variance} + {q} = {spread}.$$

        Update. The Kalman gain is

        $$K = \frac{{\mathrm{{Cov}}(X', O')}}{{\mathrm{{Var}}(O')}} = \frac{{{spread}}}{{{spread} +
        {r}}} = {latex(gain)}.$$

        The mean moves this fraction of the way from the prediction to the reading, and becomes

        $${a * mean} + {latex(gain)} ({seen} - {a * mean}) = {latex(a * mean + gain * surprise)}.$$

        The variance becomes

        $$(1 - K) \cdot {spread} = {latex((1 - gain) * spread)}.$$

        This is smaller than both the predicted variance {spread} and the sensor's variance {r}, and
        it does not depend on the reading.
        """,
        mistakes=[
            Mistake(
                answer(slip, Fraction(slip, slip + r)),
                "Multiplying a variable by a constant multiplies its variance by the square.",
            ),
            Mistake(
                answer(spread, 1 - gain),
                "The weights are swapped. The noisier the sensor, the less its reading counts.",
            ),
        ],
    )
