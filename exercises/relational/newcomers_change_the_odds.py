"""Compute how unobserved objects change a marginal of a relational Markov network."""

from fractions import Fraction
from random import Random

from pgmsym import Attribute, Factor, RelationalMarkovNetwork, Skeleton, TemplateFactor
from pgmsym.grading import Figure, Mistake, Question, Table, exercise

from ..typeset import latex
from .skeletons import PEOPLE, typeset_facts


@exercise("Newcomers whom nobody has seen", stars=3)
def newcomers_change_the_odds(random: Random) -> Question:
    both, neither = random.sample([2, 3, 4], 2)
    newcomers = random.choice(
        [
            [("bob", "cy"), ("bob", "dee")],
            [("bob", "cy"), ("cy", "dee")],
            [("ann", "cy"), ("bob", "dee")],
        ]
    )
    cells = {(0, 0): neither, (0, 1): 1, (1, 0): 1, (1, 1): both}
    factor = Factor(["Smokes(x)", "Smokes(y)"], cells)
    model = RelationalMarkovNetwork(
        [Attribute("Smokes", "Person")], [TemplateFactor(factor, "Friends(x,y)")]
    )
    friends = [("ann", "bob"), *newcomers]
    small = model.ground(Skeleton({"Person": PEOPLE[:2]}, {"Friends": friends[:1]}))
    large = model.ground(Skeleton({"Person": PEOPLE}, {"Friends": friends}))
    before, after = (each.prob("Smokes(ann)=1") for each in (small, large))
    weights, steps = {name: [1, 1] for name in PEOPLE}, []
    for near, far in reversed(friends):
        no, yes = weights[far]
        sums = [neither * no + yes, no + both * yes]
        weights[near] = [w * s for w, s in zip(weights[near], sums, strict=True)]
        steps.append(
            f"- Summing out {far.title()} gives "
            rf"${neither} \cdot {no} + 1 \cdot {yes} = {sums[0]}$ "
            rf"and $1 \cdot {no} + {both} \cdot {yes} = {sums[1]}$, so {near.title()}'s pair "
            f"becomes ${tuple(weights[near])}$."
        )
    listed, (no, yes) = "\n".join(steps), weights["ann"]
    return Question(
        rf"""
        A relational Markov network has a single attribute, $\mathit{{Smokes}}$, which takes the
        values 0 and 1. Its only template factor is the one shown. The ground network has one copy
        of this factor for each fact $\mathit{{Friends}}(x, y)$ listed in the skeleton.

        At first the skeleton contains only Ann and Bob, with the single fact
        $\mathit{{Friends}}(\mathit{{ann}}, \mathit{{bob}})$. Then Cy and Dee are added, with the
        facts {typeset_facts("Friends", newcomers)}. No variable is observed.

        Find $P(\mathit{{Smokes}}(\mathit{{ann}}){{=}}1)$ before and after Cy and Dee are added.
        """,
        Table({"before": before, "after": after}),
        show=Figure(factor),
        hints=[
            "Each skeleton gives its own product of factors and its own partition function.",
            "The friendships form a tree. Sum out one person at a time, working from the leaves "
            "towards Ann. Does summing out a leaf give a constant?",
        ],
        solution={
            "before": Fraction(both + 1, both + neither + 2),
            "after": Fraction(yes, no + yes),
        },
        worked=rf"""
        Before Cy and Dee are added, there is one factor. Summing out Bob leaves the weight
        ${neither} + 1$ if Ann does not smoke, and $1 + {both}$ if she does. So the probability is
        ${before}$.

        Afterwards there are three factors. For each person, keep a pair of weights, one for not
        smoking and one for smoking, starting from $(1, 1)$. Summing out a person gives two numbers,
        which multiply the pair of that person's remaining friend.

        {listed}

        So the probability is

        $$\frac{{{yes}}}{{{no} + {yes}}} = {latex(Fraction(yes, no + yes))}.$$

        In a Bayesian network, adding unobserved descendants changes nothing, because their CPDs sum
        to 1. The rows of this factor have unequal sums, so the mere presence of more friends
        changes the probability. Weights that were fitted on a small skeleton may therefore behave
        differently on a large one.
        """,
        mistakes=[
            Mistake(
                {"before": before, "after": before},
                "An unobserved leaf drops out of a Bayesian network because a CPD sums to 1. A "
                "factor need not sum to a constant.",
            )
        ],
    )
