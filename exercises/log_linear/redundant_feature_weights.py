"""Find other weights for the same distribution, when the features are redundant."""

from collections.abc import Iterable
from random import Random

import sympy

from pgmsym import LogLinearModel
from pgmsym.grading import Mistake, Question, Values, exercise

from ..tables import PAIRS
from ..typeset import displayed
from .spelling import assignment, vector

# Each feature in words, as a formula, and at the four cells.
FEATURES = [
    ("$A = 1$", "A", (0, 0, 1, 1)),
    ("$B = 1$", "B", (0, 1, 0, 1)),
    ("$A = B = 1$", "A*B", (0, 0, 0, 1)),
    ("$A = B = 0$", "(1 - A)*(1 - B)", (1, 0, 0, 0)),
    ("$A = B$", "1 - (A - B)**2", (1, 0, 0, 1)),
    ("$A = 1$ and $B = 0$", "A*(1 - B)", (0, 0, 1, 0)),
    ("$A = 0$ and $B = 1$", "(1 - A)*B", (0, 1, 0, 0)),
]


@exercise("A weight whose sign means nothing", stars=2)
def redundant_feature_weights(random: Random) -> Question | None:
    words, formulas, columns = zip(*random.sample(FEATURES, 4), strict=True)

    def scores(weights: Iterable[int]) -> list[int]:
        pairs = list(zip(weights, columns, strict=True))
        return [sum(w * column[i] for w, column in pairs) for i in range(4)]

    def gaps(weights: Iterable[int]) -> list[int]:
        first, *rest = scores(weights)
        return [each - first for each in rest]

    idle = sympy.Matrix([[x - c[0] for x in c[1:]] for c in columns]).T.nullspace()
    if len(idle) != 1 or idle[0][3] != 1 or not all(x.is_Integer for x in idle[0]):
        return None
    step = [int(x) for x in idle[0]]
    constant = scores(step)[0]
    given = [*(random.choice([-2, -1, 1, 2, 3]) for _ in range(3)), -random.randint(1, 3)]
    times = 1 - given[3]
    moved = [w + times * d for w, d in zip(given, step, strict=True)]
    flipped, raised = [*given[:3], -given[3]], [w + times for w in given]
    if constant == 0 or step.count(0) > 1 or gaps(raised) == gaps(given):
        return None
    labels = ["w1", "w2", "w3", "w4"]
    same = [
        f"P({assignment('AB', cell)}) = exp({gap}) * P(A=0, B=0)"
        for cell, gap in zip(PAIRS[1:], gaps(given), strict=True)
    ]
    defined = "\n".join(f"- $f_{i} = 1$ if {x}." for i, x in enumerate(words, 1))
    values = [f"f_{i} = {column}" for i, column in enumerate(columns, 1)]
    fs = sympy.Add(*(d * sympy.Symbol(f"f_{i}") for i, d in enumerate(step, 1)))
    return Question(
        rf"""
        The variables $A$ and $B$ take the values 0 and 1. Consider the log-linear model

        $$P(A, B) \propto \exp(w_1 f_1 + w_2 f_2 + w_3 f_3 + w_4 f_4),$$

        in which each feature is 1 under the condition stated below, and 0 otherwise.

        {defined}

        Fitting the model to data gave the weights

        $$(w_1, w_2, w_3, w_4) = {vector(given)}.$$

        A colleague draws conclusions from the fact that $w_4$ is negative. Show that its sign has
        no meaning, by finding weights that give exactly the same distribution but have $w_4 > 0$.
        Type the weights as `w1`, `w2`, `w3` and `w4`.
        """,
        Values(LogLinearModel(formulas, labels), [*same, "w4 > 0"]),
        hints=[
            "A distribution over four assignments has three free parameters, but this model has "
            "four weights. Tabulate each feature at the four assignments.",
            "Adding the same constant to the exponent of every assignment changes only the "
            "normalizing constant. Find a linear combination of the features that has the same "
            "value at all four assignments.",
        ],
        solution=dict(zip(labels, moved, strict=True)),
        worked=f"""
        List the values of each feature at $(A, B) = (0, 0)$, $(0, 1)$, $(1, 0)$ and $(1, 1)$, in
        that order:

        {displayed(values)}

        We see that ${str(fs).replace("*", " ")} = {constant}$ at every assignment. So adding $t$
        times ${vector(step)}$ to the weight vector changes every exponent by the same amount, which
        cancels when we normalize. Any $t > {-given[3]}$ makes $w_4$ positive. For example,
        $t = {times}$ gives

        $$(w_1, w_2, w_3, w_4) = {vector(moved)}.$$

        As a check, the four exponents change from ${vector(scores(given))}$ to
        ${vector(scores(moved))}$, and their differences are unchanged.

        The likelihood is the same for every value of $t$, so no data can distinguish between these
        weight vectors.
        """,
        mistakes=[
            Mistake(
                dict(zip(labels, flipped, strict=True)),
                "One weight alone cannot move. The others have to make up for it.",
            ),
            Mistake(
                dict(zip(labels, raised, strict=True)),
                "A constant may be added to every cell's exponent, which is not the same as adding "
                "it to every weight.",
            ),
        ],
    )
