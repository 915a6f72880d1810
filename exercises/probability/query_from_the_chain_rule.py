"""Express a conditional probability in the tables of the chain rule."""

from random import Random

from pgmsym.grading import Formula, Mistake, Question, draws, exercise

from ..typeset import latex, math


@exercise("Against the grain of the chain rule", stars=2)
def query_from_the_chain_rule(random: Random) -> Question | None:
    x, y, z = draws.letters(random, 3)
    terms = [f"P({x})", f"P({y} | {x})", f"P({z} | {x}, {y})"]
    joint = " ".join(terms)
    asked, other = random.sample([x, y], 2)
    if random.randrange(2):
        target, given = f"P({asked} | {z})", z
        top, upper = f"sum({other}, {joint})", f"P({asked}, {z})"
        bottom = f"sum({asked}, {top})"
        numerator = rf"\sum_{other} {latex(joint)}"
        how = f"The numerator is the joint distribution summed over ${other}$."
        slip = Mistake(
            f"{joint} / {bottom}", "A variable that is not in the query must be summed out."
        )
    else:
        given = f"{other}, {z}"
        target, top, upper = f"P({asked} | {given})", joint, f"P({x}, {y}, {z})"
        bottom = f"sum({asked}, {top})"
        numerator = latex(joint)
        how = "The numerator is the joint distribution itself."
        slip = Mistake(
            f"{joint} / sum({other}, {bottom})",
            "A variable that is given keeps its value in the denominator. It is not summed out.",
        )
    return Question(
        f"""
        Let $A$, $B$ and $C$ be binary variables, and suppose that every joint state has positive
        probability. You are given only the three tables {math(terms[0])}, {math(terms[1])} and
        {math(terms[2])}. Express {math(target)} in terms of these tables.
        """,
        Formula(target, f"{x} -> {y} -> {z}; {x} -> {z}", using=terms, positive=True),
        hints=[
            "The three tables determine the whole joint distribution.",
            """
            A conditional probability is a ratio of two marginals. Obtain each from the joint
            distribution by summing out variables.
            """,
        ],
        solution=f"{top} / {bottom}",
        worked=rf"""
        By the chain rule, which assumes no independence,

        $$P({x}, {y}, {z}) = {latex(joint)}.$$

        By the definition of conditional probability,

        $${latex(target)} = \frac{{{upper}}}{{P({given})}}.$$

        {how} The denominator is the numerator summed over ${asked}$. Hence
        {math(target)} equals

        $$\frac{{{numerator}}}{{\sum_{asked} {numerator}}}.$$

        Every query can be answered by the same three steps: multiply, sum out, and normalize.
        """,
        mistakes=[
            Mistake(top, "That is a joint probability. Divide by the chance of what is given."),
            slip,
        ],
    )
