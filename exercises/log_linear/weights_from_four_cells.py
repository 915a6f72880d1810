"""Find the weights of the log-linear model that equals a two-by-two table."""

from random import Random

from pgmsym import Joint
from pgmsym.grading import Mistake, Question, Table, draws, exercise

from ..tables import PAIRS
from ..typeset import latex
from .spelling import log_weights


@exercise("From a table to its weights", stars=1)
def weights_from_four_cells(random: Random) -> Question | None:
    total = random.choice([12, 16, 20])
    p00, p01, p10, p11 = cells = draws.row(random, 4, total)
    a, b, c = ratios = p10 / p00, p01 / p00, p11 * p00 / (p10 * p01)
    if len({*cells}) < 4 or len({1, *ratios}) < 4 or p11 / p00 == c:
        return None
    key = log_weights("abc", ratios)
    return Question(
        r"""
        The variables $A$ and $B$ take the values 0 and 1, and have the joint distribution shown.
        Write this distribution as a log-linear model with the features $A$, $B$ and $AB$. That is,
        find weights $a$, $b$ and $c$ such that

        $$P(A, B) = \frac{1}{Z} \exp(aA + bB + cAB)$$

        for all four assignments, where $Z$ is the normalizing constant. Type `log` for the natural
        logarithm.
        """,
        Table(key),
        show=Joint(["A", "B"], dict(zip(PAIRS, cells, strict=True))),
        hints=[
            "For which assignment are all three features 0? What does its probability tell you "
            "about $Z$?",
            "Divide each of the other probabilities by that one. Start with the assignments in "
            "which only one feature is 1.",
        ],
        solution=key,
        worked=rf"""
        When $A = B = 0$, all three features are 0, so $1/Z = {p00}$. Dividing the other
        probabilities by this one eliminates $Z$:

        $$e^a = \frac{{P(A{{=}}1, B{{=}}0)}}{{P(A{{=}}0, B{{=}}0)}} = {latex(a)},$$

        $$e^b = \frac{{P(A{{=}}0, B{{=}}1)}}{{P(A{{=}}0, B{{=}}0)}} = {latex(b)},$$

        $$e^{{a + b + c}} = \frac{{P(A{{=}}1, B{{=}}1)}}{{P(A{{=}}0, B{{=}}0)}}
        = {latex(p11 / p00)}.$$

        Dividing the last equation by $e^a e^b = {a * b}$ gives $e^c = {c}$. Hence $a = \log({a})$,
        $b = \log({b})$ and $c = \log({c})$.

        The weight $c$ is the logarithm of the odds ratio of the table. It is 0 if and only if $A$
        and $B$ are independent.
        """,
        mistakes=[
            Mistake(
                log_weights("abc", [a, b, p11 / p00]),
                "Where both variables are 1, all three features are on, not just the product.",
            ),
            Mistake(
                log_weights("abc", [p10, p01, p11]),
                "A weight is not the logarithm of a cell: every cell also holds the factor 1/Z.",
            ),
        ],
    )
