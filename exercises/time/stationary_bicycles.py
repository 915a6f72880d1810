"""Find the stationary distribution of a Markov chain."""

from fractions import Fraction
from random import Random

from pgmsym import MarkovChain
from pgmsym.grading import Mistake, Question, Table, exercise

from ..typeset import latex
from .transitions import transition_table


@exercise("Where the bicycles end up", stars=1)
def stationary_bicycles(random: Random) -> Question | None:
    docks = ["Hill", "Market", "Quay"]
    a, b, c, d = (Fraction(random.randint(1, 5), 10) for _ in range(4))
    if b + c >= 1 or a == b or c == d:
        return None
    zero = Fraction(0)
    rows = [[1 - a, a, zero], [b, 1 - b - c, c], [zero, d, 1 - d]]
    law = MarkovChain(rows, states=docks).stationary()
    weights = [b / a, Fraction(1), c / d]
    total = sum(weights)
    one_day = [sum(column) / 3 for column in zip(*rows, strict=True)]
    if one_day == [w / total for w in weights] or total.numerator > 30:
        return None
    return Question(
        f"""
        A rental bicycle spends each night at one of three docks: Hill, Market or Quay. Its location
        from night to night is a Markov chain with the following transition probabilities.

        {transition_table(docks, rows)}

        Find the stationary distribution of the chain, that is, the distribution over the three
        docks that is unchanged by one transition.
        """,
        Table(law),
        hints=[
            "In the stationary distribution, the probability of arriving at a dock equals the "
            "probability of leaving it.",
            "Hill and Quay each exchange bicycles only with Market. Write their probabilities "
            "as multiples of the probability of Market.",
        ],
        solution=law,
        worked=rf"""
        Let $h$, $m$ and $q$ be the stationary probabilities of Hill, Market and Quay. The flow out
        of each dock must equal the flow into it. For Hill and Quay, this gives

        $${latex(a)} h = {latex(b)} m,$$

        $${latex(d)} q = {latex(c)} m.$$

        The equation for Market follows from these two. Hence $h/m = {weights[0]}$ and
        $q/m = {weights[2]}$. Substituting into $h + m + q = 1$ gives ${latex(total)} m = 1$, so

        $$h = {latex(weights[0] / total)}, \quad m = {latex(1 / total)}, \quad q =
        {latex(weights[2] / total)}.$$
        """,
        mistakes=[
            Mistake(
                dict.fromkeys(docks, "1/3"),
                "Every row sums to 1, but that does not make the uniform distribution stationary. "
                "A distribution moves by the columns: add up what flows into a state.",
            ),
            Mistake(
                dict(zip(docks, one_day, strict=True)),
                "That is one step from a uniform start. A second step would change it again.",
            ),
        ],
    )
