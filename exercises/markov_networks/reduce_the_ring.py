"""Reduce a ring of factors to a context, and find a conditional probability."""

from random import Random

from pgmsym import Factor, MarkovNetwork
from pgmsym.grading import Formula, Mistake, Question, exercise

from ..tables import PAIRS
from ..typeset import displayed, latex, math


def _times(*entries: str) -> str:
    return "*".join(each for each in entries if each != "1") or "1"


@exercise("Conditioning cuts the ring", stars=2)
def reduce_the_ring(random: Random) -> Question | None:
    scopes, seen = ["AB", "BC", "CD", "AD"], random.randrange(2)
    tables = [dict.fromkeys(PAIRS, "1") for _ in scopes]
    for table, symbol in zip(tables, "rstu", strict=True):
        table.update(dict.fromkeys(random.sample(PAIRS, 2), symbol))
    if any(f[0, 0] != f[1, 1] and f[0, 1] != f[1, 0] for f in tables):
        return None  # Such a factor ignores one of its variables.
    ab, bc, cd, ad = tables
    network = MarkovNetwork(
        "A -- B -- C -- D -- A",
        factors=[Factor(list(x), f) for x, f in zip(scopes, tables, strict=True)],
    )
    by_b = [" + ".join(_times(ab[a, b], bc[b, seen]) for b in (0, 1)) for a in (0, 1)]
    by_d = [" + ".join(_times(ad[a, d], cd[seen, d]) for d in (0, 1)) for a in (0, 1)]
    zero, one = (f"({x})*({y})" for x, y in zip(by_b, by_d, strict=True))
    target = f"P(A=1 | C={seen})"
    weights = [rf"W_{a} = {x.replace('*', ' ')}" for a, x in enumerate((zero, one))]
    return Question(
        f"""
        The binary variables $A$, $B$, $C$ and $D$ form a ring, with the factors shown. The
        parameters $r$, $s$, $t$ and $u$ are positive. Reduce the factors to the context
        $C = {seen}$, and use the reduced network to find {math(target)}.
        """,
        Formula(target, network, positive=True),
        show=network,
        hints=[
            f"Keep only the entries with $C = {seen}$. What are the reduced factors, and what is "
            "their graph?",
            "For each value of $A$, sum over $B$ and over $D$ separately. Then normalize.",
        ],
        solution=f"{one} / ({zero} + {one})",
        worked=rf"""
        The factors $\phi_1$ and $\phi_4$ do not involve $C$, so they are unchanged. The factor
        $\phi_2$ reduces to a factor on $B$ with entries $({bc[0, seen]}, {bc[1, seen]})$, and
        $\phi_3$ to a factor on $D$ with entries $({cd[seen, 0]}, {cd[seen, 1]})$. The conditional
        distribution is proportional to the product of these four factors, and its graph is the
        chain $B - A - D$.

        Let $W_a$ be the total weight of the assignments with $A = a$. It is the product of a sum
        over $B$ and a sum over $D$:

        {displayed(weights)}

        The partition function of the reduced network is $W_0 + W_1$, so

        $${latex(target)} = \frac{{W_1}}{{W_0 + W_1}}.$$

        The partition function of the original network cancels, so we never need to compute it.
        """,
        mistakes=[
            Mistake(
                "1/2",
                "The factors that hold the observed variable are reduced, not thrown away. They "
                "still weigh on its neighbours.",
            ),
            Mistake(one, "A product of reduced factors is only a weight. It must be normalized."),
            Mistake(
                f"({by_b[1]}) / ({by_b[0]} + {by_b[1]})",
                "The evidence travels round the ring by both routes, not just one.",
            ),
        ],
    )
