"""Read a marginal and two conditional probabilities from a joint table."""

from fractions import Fraction
from itertools import product
from random import Random

from pgmsym import Joint
from pgmsym.grading import Mistake, Question, Table, draws, exercise

from ..typeset import added, latex


@exercise("Three questions for one table", stars=1)
def reading_a_joint_table(random: Random) -> Question | None:
    cells = list(product((0, 1), (0, 1, 2)))
    days = {x: int(20 * p) for x, p in zip(cells, draws.row(random, 6, 20), strict=True)}
    joint = Joint(["L", "W"], {x: Fraction(n, 20) for x, n in days.items()})
    w = random.randrange(3)
    late, weather = [days[1, x] for x in range(3)], [days[x, w] for x in range(2)]
    both = days[1, w]
    if len({sum(late), sum(weather), 10}) < 3:
        return None
    labels = ["P(L=1)", f"P(L=1 | W={w})", f"P(W={w} | L=1)"]
    key = {label: joint.prob(label) for label in labels}
    margin, forward, backward = key.values()
    kind = ("dry", "rainy", "snowy")[w]
    return Question(
        f"""
        The morning bus is either late ($L{{=}}1$) or on time ($L{{=}}0$), and the day is dry
        ($W{{=}}0$), rainy ($W{{=}}1$) or snowy ($W{{=}}2$). The table gives the joint distribution
        of $L$ and $W$. Find the probability that

        - the bus is late;
        - the bus is late, given that the day is {kind};
        - the day is {kind}, given that the bus is late.
        """,
        Table(key),
        show=joint,
        hints=[
            "Write the entries over a common denominator, and think of them as counts of days.",
            """
            For a marginal probability, add entries. For a conditional probability, keep only the
            entries that agree with the condition, and divide by their total.
            """,
        ],
        solution=key,
        worked=f"""
        Think of the entries as counts out of 20 days. The bus is late on
        ${added(late)} = {sum(late)}$ of these days, so

        $${latex(labels[0])} = {latex(Fraction(sum(late), 20))}.$$

        There are ${added(weather)} = {sum(weather)}$ {kind} days, and the bus is late on {both} of
        them, so

        $${latex(labels[1])} = {latex(Fraction(both, sum(weather)))}.$$

        Of the {sum(late)} days on which the bus is late, the weather is {kind} on {both}, so

        $${latex(labels[2])} = {latex(Fraction(both, sum(late)))}.$$

        Both conditional probabilities count the {kind} days on which the bus is late. They differ
        only in the total by which that count is divided.
        """,
        mistakes=[
            Mistake(
                [margin, backward, forward],
                "Divide by the probability of what stands after the bar, not before it.",
            ),
            Mistake(
                [margin, Fraction(both, 20), Fraction(both, 20)],
                "A cell is the chance of two things together. A conditional must be renormalized.",
            ),
        ],
    )
