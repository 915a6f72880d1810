"""Compute the partition function of a conditional random field at two inputs."""

from fractions import Fraction
from random import Random

from pgmsym import CRF, Factor, MarkovNetwork
from pgmsym.grading import Figure, Mistake, Question, Table, exercise

from ..tables import PAIRS
from ..typeset import added, latex
from .spelling import assignment


@exercise("A normalizer for each input", stars=1)
def crf_normalizer_per_input(random: Random) -> Question | None:
    plain, capital, name = random.randint(2, 5), random.randint(2, 5), random.randint(2, 4)
    if plain == capital:
        return None
    look = {(0, 0): plain, (0, 1): 1, (1, 0): 1, (1, 1): capital}
    link = {(0, 0): 1, (0, 1): 1, (1, 0): 1, (1, 1): name}
    factors = [Factor(["X1", "Y1"], look), Factor(["X2", "Y2"], look), Factor(["Y1", "Y2"], link)]
    network = MarkovNetwork("X1 -- Y1 -- Y2 -- X2", factors=factors)
    crf = CRF(network, ["X1", "X2"])
    terms = {x: [look[x[0], y[0]] * look[x[1], y[1]] * link[y] for y in PAIRS] for x in PAIRS}
    x, other = random.choice(PAIRS[1:3]), random.choice([PAIRS[0], PAIRS[3]])
    seen, second = assignment(["X1", "X2"], x), assignment(["X1", "X2"], other)
    z, top = sum(terms[x]), terms[x][-1]
    query = f"P(Y1=1, Y2=1 | {seen})"
    key = {f"Z({at})": crf.partition_function(at) for at in (seen, second)}
    key[query] = top / key[f"Z({seen})"]
    everything = sum(map(sum, terms.values()))
    return Question(
        rf"""
        A conditional random field (CRF) labels a phrase of two words. The input $X_i$ is 1 if word
        $i$ starts with a capital letter, and 0 otherwise. The label $Y_i$ is 1 if word $i$ is part
        of a name, and 0 otherwise. The model defines $P(Y_1, Y_2 \mid X_1, X_2)$ to be

        $$\frac{{f(X_1, Y_1) \, f(X_2, Y_2) \, g(Y_1, Y_2)}}{{Z(X_1, X_2)}},$$

        where $f(0, 0) = {plain}$, $f(1, 1) = {capital}$, $g(1, 1) = {name}$, and all other entries
        of $f$ and $g$ are 1.

        Find the normalizing constants $Z{x}$ and $Z{other}$. Then find the probability that both
        words are part of a name, given the input $(X_1, X_2) = {x}$. The labels in your answer use
        `X1` for $X_1$, and so on.
        """,
        Table(key),
        show=Figure(network.graph, observed=["X1", "X2"]),
        hints=[
            "For a fixed input, which probabilities must sum to 1?",
            "Fix the input, and sum the product of the three factors over the four assignments to "
            "$(Y_1, Y_2)$.",
        ],
        solution=key,
        worked=f"""
        The normalizing constant of a CRF is a sum over the labels only. Multiplying the three
        factors for $(Y_1, Y_2) = (0, 0)$, $(0, 1)$, $(1, 0)$ and $(1, 1)$ in turn gives

        $$Z{x} = {added(terms[x])} = {z},$$

        $$Z{other} = {added(terms[other])} = {sum(terms[other])}.$$

        The required probability is the last term of the first sum divided by $Z{x}$:

        $${latex(query)} = {latex(Fraction(top, z))}.$$

        The normalizing constant depends on the input, so training must compute it separately for
        each input in the data. In return, the model makes no assumptions about the distribution of
        the inputs.
        """,
        mistakes=[
            Mistake(
                dict(zip(key, [everything, everything, Fraction(top, everything)], strict=True)),
                "Summing over the inputs too gives a joint Markov network, not a conditional one.",
            )
        ],
    )
