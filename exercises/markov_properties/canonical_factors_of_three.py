"""Compute the canonical factors of the Hammersley-Clifford theorem."""

from fractions import Fraction
from itertools import product
from random import Random

from pgmsym import Factor, analysis
from pgmsym.grading import Mistake, Question, Table, exercise

from ..tables import normalized
from ..typeset import latex


@exercise("Canonical factors, and what pairs cannot do", stars=2)
def canonical_factors_of_three(random: Random) -> Question | None:
    weights = {cell: random.choice([1, 2, 3, 4, 6]) for cell in product((0, 1), repeat=3)}
    o, c, b, bc, a, ac, ab, abc = weights.values()
    one, two = Fraction(a, o), Fraction(ab * o, a * b)
    three = Fraction(abc * a * b * c, ab * ac * bc * o)
    needed = abc / three
    if o == 1 or 1 in (one, two, three, b / o) or needed.denominator > 1 or needed > 24:
        return None
    naive = Fraction(abc * o * o, a * b * c)
    if naive == three or Fraction(ab, o) == two:
        return None
    found = analysis.canonical_factors(normalized("ABC", weights))
    key = [found["A",][1], found["A", "B"][1, 1], found["A", "B", "C"][1, 1, 1], needed]
    labels = ["gA", "gAB", "gABC", "new weight"]

    def filled(*values: object) -> dict[str, object]:
        return dict(zip(labels, values, strict=True))

    singles = [f"g_{v} = {latex(Fraction(w, o))}" for v, w in zip("ABC", (a, b, c), strict=True)]
    pairs = [two, Fraction(ac * o, a * c), Fraction(bc * o, b * c)]
    doubles = [f"g_{{{x}}} = {latex(g)}" for x, g in zip(("AB", "AC", "BC"), pairs, strict=True)]
    rows = [r", \quad ".join(each) for each in (singles, doubles)]
    return Question(
        r"""
        The distribution $P(A, B, C)$ is proportional to the weights $w(A, B, C)$ in the table. The
        proof of the Hammersley-Clifford theorem writes a positive distribution as
        $P(A{=}0, B{=}0, C{=}0)$ times a product of canonical factors, one for each nonempty set of
        variables. With 0 as the reference state, the canonical factor of a set equals 1 unless all
        the variables in the set are 1. Denote its value in that case by $g_A$ for the set $\{A\}$,
        by $g_{AB}$ for the set $\{A, B\}$, and so on.

        1. Find $g_A$, $g_{AB}$ and $g_{ABC}$, labelled `gA`, `gAB` and `gABC` in your answer.
        2. Suppose that $w(1, 1, 1)$ is replaced by a new weight, and the other seven weights are
           unchanged. For which new weight is the distribution a product of factors that each
           involve at most two variables?
        """,
        Table(filled(*key)),
        show=Factor(list("ABC"), weights),
        hints=[
            "Express $w(1, 0, 0) / w(0, 0, 0)$ in terms of the canonical factors. Then do the same "
            "for $w(1, 1, 0) / w(0, 0, 0)$, and continue to larger sets.",
            """
            Write $g_{ABC}$ as a ratio of products of the eight weights. What does a factor that
            involves only two of the variables contribute to this ratio?
            """,
        ],
        solution=filled(one, two, three, needed),
        worked=rf"""
        The weight of an assignment is $w(0, 0, 0) = {o}$ times the product of $g_S$ over all
        nonempty sets $S$ whose variables are all 1. We solve for the smallest sets first. From
        $w(1, 0, 0) = {a} = {o} \, g_A$ and the corresponding equations for $B$ and $C$,

        $${rows[0]}.$$

        From $w(1, 1, 0) = {ab} = {o} \, g_A \, g_B \, g_{{AB}}$ and the corresponding equations for
        the other two pairs,

        $${rows[1]}.$$

        Finally,

        $$w(1, 1, 1) = {o} \, g_A \, g_B \, g_C \, g_{{AB}} \, g_{{AC}} \, g_{{BC}} \, g_{{ABC}},$$

        which gives ${abc} = {needed} \cdot g_{{ABC}}$, so $g_{{ABC}} = {three}$.

        In terms of the weights, $g_{{ABC}}$ is the product of the four weights with an odd number
        of 1s, divided by the product of the four with an even number. A factor that omits a
        variable contributes the same entries to the numerator and the denominator, so it cancels.
        Hence every pairwise model has $g_{{ABC}} = 1$. Conversely, if $g_{{ABC}} = 1$, the
        canonical factorization is itself pairwise. The new weight must therefore be
        $w(1, 1, 1) = {needed}$.

        Like every distribution over three variables, the original one factorizes over the triangle.
        But it is not a product of factors on the triangle's edges.
        """,
        mistakes=[
            Mistake(
                filled(one, Fraction(ab, o), Fraction(abc, o), o),
                "A canonical factor holds only what is left once the factors of all the smaller "
                "sets are divided out.",
            ),
            Mistake(
                filled(one, two, naive, abc / naive),
                "The factors of the pairs must be divided out of the triple too, not just those of "
                "single variables.",
            ),
        ],
    )
