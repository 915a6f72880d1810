"""List the independences of a joint table that has zeros."""

from fractions import Fraction
from itertools import combinations
from random import Random

from pgmsym import Joint
from pgmsym.grading import Independences, Mistake, Question, exercise

from ..tables import TRIPLES, Weights
from ..typeset import bullets, math


def _diagonals(weights: Weights, i: int, j: int, given: int | None) -> tuple[int, int, int, int]:
    """The two-by-two table of two of three bits, at one state of the third or summed over it."""
    kept = [(x, n) for x, n in weights.items() if given in (None, x[3 - i - j])]
    a, b, c, d = (
        sum(n for x, n in kept if (x[i], x[j]) == pair) for pair in ((0, 0), (1, 1), (0, 1), (1, 0))
    )
    return a, b, c, d


@exercise("Independence among the zeros", stars=1)
def independences_among_zeros(random: Random) -> Question | None:
    first, second = ([random.choice((0, 1, 1, 2, 3)) for _ in range(4)] for _ in range(2))
    order = random.sample(range(3), 3)
    weights: Weights = {}
    fork = random.randrange(2)
    for x in TRIPLES:  # Either two bits are independent given the third, or they are outright.
        u, v, w = (x[i] for i in order)
        chance = first[2 * u + v] if w else 3 - first[2 * u + v]
        weights[x] = (
            first[2 * w + u] * second[2 * w + v] if fork else second[u] * second[2 + v] * chance
        )
    total = sum(weights.values())
    if not 2 <= [*weights.values()].count(0) <= 3 or total > 24:
        return None
    true, false, lines = [], [], []
    for i, j in combinations(range(3), 2):
        third = "ABC"[3 - i - j]
        for states in ((None,), (0, 1)):
            claim = f"{'ABC'[i]} _|_ {'ABC'[j]}" + f" | {third}" * (len(states) - 1)
            tables = [_diagonals(weights, i, j, state) for state in states]
            equal = [a * b == c * d for a, b, c, d in tables]
            tests = [
                math(f"{a}*{b} {'=' if same else '!='} {c}*{d}")
                + f" for ${third}{{=}}{s}$" * (s is not None)
                for (a, b, c, d), same, s in zip(tables, equal, states, strict=True)
            ]
            verdict = "holds" if all(equal) else "fails"
            lines += [f"{math(claim)} {verdict}: {', and '.join(tests)}."]
            true += [claim] * all(equal)
            false += [claim] * (any(equal) and not all(equal))
    if len(true) != 1 or not false:
        return None
    return Question(
        r"""
        Recall that $X \perp Y \mid Z$ means that

        $$P(x, y, z)\, P(z) = P(x, z)\, P(y, z)$$

        for all states $x$, $y$ and $z$. This form involves no division, so it makes sense even when
        some probabilities are 0. Likewise, $X \perp Y$ means that $P(x, y) = P(x)\, P(y)$.

        The table gives the distribution of three binary variables $A$, $B$ and $C$. A joint state
        that is not listed has probability 0. Each pair of variables may be independent marginally,
        or given the third variable, which makes six statements in all. List every one that holds.
        """,
        Independences(
            Joint(list("ABC"), {x: Fraction(n, total) for x, n in weights.items() if n}),
            "elementary",
        ),
        show=Joint(list("ABC"), {x: Fraction(n, total) for x, n in weights.items() if n}),
        hints=[
            r"""
            Clear the denominators. For each statement, write out one or two $2 \times 2$ tables.
            """,
            r"""
            Two binary variables are independent exactly when the products along the two diagonals
            of their $2 \times 2$ table are equal. For a conditional independence, this must hold
            for each state of the third variable.
            """,
        ],
        solution=true,
        worked=rf"""
        Multiply every entry by {total} to obtain whole numbers. For two binary variables with
        weights $n_{{00}}$, $n_{{01}}$, $n_{{10}}$ and $n_{{11}}$, the definition reduces to

        $$n_{{00}}\, n_{{11}} = n_{{01}}\, n_{{10}}.$$

        For each pair, apply this test first with the third variable summed out, and then for each
        state of the third variable.

        {bullets(lines)}

        So only {math(true[0])} holds. Zeros do not in themselves prevent independence: a table in
        which one variable is constant passes the test. But a conditional independence must pass it
        for every state of the conditioning variable.
        """,
        mistakes=[
            Mistake(
                true + false,
                "A conditional independence must hold at every state of what is given.",
            ),
            Mistake("none", "Zeros do not rule out independence. Use the form with no division."),
        ],
    )
