"""Multiply two factors, reduce the product to a context, and sum out a variable."""

from random import Random

from pgmsym import Factor
from pgmsym.grading import Figure, Mistake, Question, Table, exercise

from ..tables import PAIRS
from ..typeset import added, displayed


@exercise("Multiply, reduce, sum out", stars=1)
def three_factor_operations(random: Random) -> Question | None:
    f, g = (dict(zip(PAIRS, random.sample(range(1, 10), 4), strict=True)) for _ in range(2))
    first, second, c = Factor(["A", "B"], f), Factor(["C", "B"], g), random.randrange(2)
    reduced = (first * second).reduce({"C": c})
    key = {f"r(A={a}, B={b})": reduced[{"A": a, "B": b}] for a, b in PAIRS}
    key |= {f"m(A={a})": reduced.marginal("A")[{"A": a}] for a in (0, 1)}

    def filled(weights: list[int]) -> list[int]:
        cells = [f[a, b] * weights[b] for a, b in PAIRS]
        return [*cells, sum(cells[:2]), sum(cells[2:])]

    own = filled([g[c, 0], g[c, 1]])
    products = [
        rf"r(A{{=}}{a}, B{{=}}{b}) = {f[a, b]} \cdot {g[c, b]} = {n}"
        for (a, b), n in zip(PAIRS, own, strict=False)
    ]
    sums = [f"m(A{{=}}{a}) = {added(own[2 * a : 2 * a + 2])} = {own[4 + a]}" for a in (0, 1)]
    return Question(
        f"""
        The tables give two factors, $f(A, B)$ and $g(C, B)$. Let $r(A, B)$ be their product,
        reduced to the context $C{{=}}{c}$, and let $m(A)$ be the result of summing $B$ out of $r$.
        Find every entry of $r$ and of $m$. Do not normalize.
        """,
        Table(key),
        show=[Figure(first, "The factor f"), Figure(second, "The factor g")],
        hints=[
            """
            To multiply factors, pair the rows that agree on the shared variable. Match variables by
            name, not by the position of their columns.
            """,
            f"""
            You can reduce before you multiply: first cross out the rows of $g$ that disagree with
            $C{{=}}{c}$.
            """,
        ],
        solution=key,
        worked=rf"""
        Reduction only selects rows, so we can do it first. It leaves $f$ unchanged, and keeps the
        two rows of $g$ with $C{{=}}{c}$. Thus $r(A, B) = f(A, B)\, g(C{{=}}{c}, B)$, with entries

        {displayed(products)}

        To sum out $B$, add the entries that agree on $A$:

        {displayed(sums)}

        A factor need not sum to 1, and none of the three operations rescales it.
        """,
        mistakes=[
            Mistake(
                filled([g[0, c], g[1, c]]),
                "Rows are matched by the names of the variables, not by the places of the columns.",
            ),
            Mistake(
                filled([g[0, b] + g[1, b] for b in (0, 1)]),
                "Reducing keeps the rows that agree with the context. It adds nothing up.",
            ),
        ],
    )
