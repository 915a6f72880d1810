"""Find a marginal of a chain of factors by variable elimination."""

from fractions import Fraction
from itertools import pairwise
from random import Random

from pgmsym import Factor
from pgmsym.grading import Figure, Mistake, Number, Question, exercise

from ..tables import PAIRS
from ..typeset import added, displayed, latex


@exercise("Thirty-two products, without the work", stars=2)
def pushing_sums_inside(random: Random) -> Question | None:
    scopes = list(pairwise("ABCDE"))
    tables = [{x: random.randint(1, 3) for x in PAIRS} for _ in scopes]
    factors = [Factor(scope, table) for scope, table in zip(scopes, tables, strict=True)]
    carried, steps = [1, 1], []
    for i, ((u, v), table) in enumerate(zip(scopes, tables, strict=True), 1):
        if table[0, 0] * table[1, 1] == table[0, 1] * table[1, 0]:
            return None  # The factors before this one would not matter.
        before, carried = carried, [sum(carried[a] * table[a, b] for a in (0, 1)) for b in (0, 1)]
        summand = rf"t_{i - 1}({u})\, " * (i > 1) + f"f_{i}({u}, {v})"
        sums = []
        for b in (0, 1):
            terms = [rf"{before[a]} \cdot " * (i > 1) + str(table[a, b]) for a in (0, 1)]
            sums += [f"t_{i}({v}{{=}}{b}) = {added(terms)} = {carried[b]}"]
        steps += [rf"Sum out ${u}$ to get $t_{i}({v}) = \sum_{u} {summand}$:", displayed(sums)]
    elimination = "\n\n".join(steps)
    last = (factors[0] * factors[1] * factors[2] * factors[3]).marginal("E")
    answer = last[{"E": 1}] / (last[{"E": 0}] + last[{"E": 1}])
    local = Fraction(tables[-1][0, 1] + tables[-1][1, 1], sum(tables[-1].values()))
    if len({Fraction(carried[1], sum(carried)), local, Fraction(1, 2)}) < 3:
        return None
    return Question(
        r"""
        A distribution over five binary variables is proportional to

        $$f_1(A, B)\, f_2(B, C)\, f_3(C, D)\, f_4(D, E),$$

        where the factors are given below. Find $P(E{=}1)$.

        The product has 32 entries, but you can find the answer without writing down any new table
        of more than two numbers.
        """,
        Number(answer),
        show=[Figure(each, f"The factor f{i}") for i, each in enumerate(factors, 1)],
        hints=[
            "Since $ab + ac = a(b + c)$, a common factor can be moved outside a sum.",
            """
            Only one factor involves $A$. Summing $A$ out of it leaves a small factor over $B$.
            Which factors now involve $B$? Normalize only at the end.
            """,
        ],
        solution=answer,
        worked=f"""
        We must sum the product over $A$, $B$, $C$ and $D$. Each sum can be moved inside, past the
        factors that do not involve its variable, so we can eliminate one variable at a time.

        {elimination}

        The whole product therefore sums to ${added(carried)} = {sum(carried)}$, and normalizing
        gives

        $$P(E{{=}}1) = {latex(Fraction(carried[1], sum(carried)))}.$$

        One more variable would double the size of the full table, but would add only one step to
        this calculation. A product of small factors saves arithmetic as well as space.
        """,
        mistakes=[
            Mistake(local, "One factor is not a marginal. The other factors weight its rows."),
            Mistake(carried[1], "The product is only proportional to P. It must be normalized."),
        ],
    )
