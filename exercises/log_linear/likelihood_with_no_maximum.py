"""Find a direction in which a log-linear model's likelihood rises for ever."""

from itertools import combinations, product
from math import prod
from random import Random

import sympy

from pgmsym import Dataset, LogLinearModel
from pgmsym.grading import Mistake, Question, Values, exercise

from .spelling import assignment, vector


@exercise("A likelihood with no summit", stars=3)
def likelihood_with_no_maximum(random: Random) -> Question:
    cells = list(product((0, 1), repeat=3))
    corner = random.choice(cells[:4])
    missing = [corner, tuple(1 - x for x in corner)]
    seen = [cell for cell in cells if cell not in missing]
    scopes = [scope for size in (1, 2) for scope in combinations(range(3), size)]
    features = ["*".join("ABC"[i] for i in scope) for scope in scopes]
    labels = [each.replace("*", "").lower() for each in features]
    counts = {cell: random.randint(1, 4) for cell in seen}

    # Minus the indicator of the missing cells, as a polynomial. Its cubic terms cancel.
    letters = sympy.symbols("A B C")
    factors = [[v if x else 1 - v for v, x in zip(letters, at, strict=True)] for at in missing]
    penalty = sympy.expand(-sum(map(prod, factors)))
    terms = penalty.as_coefficients_dict()
    weights = [int(terms[prod(letters[i] for i in scope)]) for scope in scopes]
    top = -int(terms[sympy.S.One])
    indicators = ["".join(f"({x})" if x.is_Add else str(x) for x in each) for each in factors]
    first, *rest = (f"P({assignment('ABC', cell)})" for cell in seen)
    conditions = [f"{first} = {each}" for each in rest]
    conditions += [f"{first} > P({assignment('ABC', cell)})" for cell in missing]
    totals = [sum(n for at, n in counts.items() if all(at[i] for i in s)) for s in scopes]
    return Question(
        r"""
        The variables $A$, $B$ and $C$ take the values 0 and 1. We fit the model
        $P(A, B, C) \propto \exp(s(A, B, C))$ to the data shown, where the score $s$ is

        $$w_1 A + w_2 B + w_3 C + w_4 AB + w_5 AC + w_6 BC.$$

        Each pair of variables takes all four of its joint values in the data, so nothing appears to
        be wrong. Yet gradient ascent on the log-likelihood never converges.

        Find a weight vector $w = (w_1, \ldots, w_6)$ such that the log-likelihood at $tw$ is
        strictly increasing in $t$ for all $t > 0$. In your answer, name each weight after its
        feature: type `a` for $w_1$, `b` for $w_2$, `c` for $w_3$, `ab` for $w_4$, `ac` for $w_5$
        and `bc` for $w_6$.
        """,
        Values(LogLinearModel(features, labels), conditions),
        show=Dataset(["A", "B", "C"], counts),
        hints=[
            "Consider the scores of the eight assignments under $w$. As $t$ grows, on which "
            "assignments does the probability concentrate? What happens to the likelihood if an "
            "assignment in the data is not among them?",
            "Every assignment in the data must have the maximum score, and some other assignment "
            "must have a lower score. Either solve these equations, or write the indicator "
            "function of the unobserved assignments as a polynomial in $A$, $B$ and $C$.",
        ],
        solution=dict(zip(labels, weights, strict=True)),
        worked=rf"""
        Compute all scores with the weights $w$. The derivative of the average log-likelihood with
        respect to $t$ is the mean score in the data minus the mean score under the model with
        weights $tw$. As $t$ grows, the model's mean increases towards the maximum score. So the
        derivative is positive for all $t$ if and only if every assignment in the data has the
        maximum score and some other assignment has a lower score. Only the set of observed
        assignments matters, not their counts.

        The unobserved assignments are $(A, B, C) = {missing[0]}$ and ${missing[1]}$. Their
        indicator functions are ${indicators[0]}$ and ${indicators[1]}$. When we add these, the
        terms in $ABC$ cancel, so the model can represent the sum. The negative of the sum is

        $${str(penalty).replace("*", "")}.$$

        A constant term affects only the normalizing constant, so we can read off

        $$w = {vector(weights)}.$$

        Every assignment in the data then has score ${top}$, and the other two have score
        ${top - 1}$. Any positive multiple of $w$ is also a solution.

        As $t \to \infty$, the probability of the unobserved assignments tends to 0, but no finite
        weights make it exactly 0. So the log-likelihood has no maximum, even though it is concave
        and bounded above.
        """,
        mistakes=[
            Mistake(
                {name: -w for name, w in zip(labels, weights, strict=True)},
                "That is the right line in the wrong direction: it favours the cells never seen.",
            ),
            Mistake(
                dict(zip(labels, totals, strict=True)),
                "The totals of the features are what a fit must match. They are not weights.",
            ),
        ],
    )
