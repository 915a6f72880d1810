"""Express a decomposable distribution in the marginals of its cliques."""

from collections.abc import Iterable
from itertools import combinations
from random import Random

from pgmsym import Graph
from pgmsym.grading import Formula, Mistake, Question, draws, exercise
from pgmsym.logic.names import spell_all

from ..typeset import names, node_set


def _marginals(scopes: Iterable[Iterable[str]]) -> str:
    return " ".join(f"P({','.join(sorted(scope))})" for scope in scopes)


@exercise("A joint from its cliques' marginals", stars=2)
def decomposable_joint(random: Random) -> Question | None:
    a, b, c, d, e = draws.letters(random, 5)
    shapes = [[{a, b, c}, {c, d}, {c, e}], [{a, b, c}, {b, c, d}, {b, c, e}]]
    cliques = random.choice(shapes)  # Each meets those before it within one of them.
    graph = Graph(lines=[pair for each in cliques for pair in combinations(each, 2)])
    overlaps = [each & set().union(*cliques[:i]) for i, each in enumerate(cliques) if i]
    once = sorted({tuple(sorted(each)) for each in overlaps})
    every = [x & y for x, y in combinations(cliques, 2) if x & y]
    using = {_marginals([part]) for x in cliques for n in (1, 2, 3) for part in combinations(x, n)}
    top, target = _marginals(cliques), _marginals([graph.nodes])
    listed = "\n".join(
        f"- The clique {node_set(x)} adds {names(x - s)}, which is separated from the other "
        rf"earlier variables by {node_set(s)}. So we multiply by $P({spell_all(x - s)} \mid "
        f"{spell_all(sorted(s))}) = {_marginals([x])} / {_marginals([s])}$."
        for x, s in zip(cliques[1:], overlaps, strict=True)
    )
    above, below = (_marginals(each).replace(" ", r" \, ") for each in (cliques, overlaps))
    return Question(
        f"""
        A positive distribution factorizes over the chordal graph shown. You do not know the
        potentials or the partition function, but you do know the marginal distribution of every
        clique, whether or not it is maximal. Express the joint distribution ${target}$ in terms of
        these marginals alone.
        """,
        Formula(target, graph, using=sorted(using), positive=True),
        show=graph,
        hints=[
            "Try the chain $X - Y - Z$ first. Apply the chain rule, and write each conditional "
            "probability as a ratio of marginals.",
            """
            Order the maximal cliques so that the variables that each shares with the earlier
            cliques all lie in a single earlier clique. Apply the chain rule in this order, and
            simplify using separation.
            """,
        ],
        solution=f"{top} / ({_marginals(overlaps)})",
        worked=rf"""
        Start with ${_marginals(cliques[:1])}$, and apply the chain rule one clique at a time.

        {listed}

        The joint distribution is therefore

        $$\frac{{{above}}}{{{below}}}.$$

        The sets in the denominator are the separators on the two edges of a clique tree. Here the
        two separators are the same set, so we divide by its marginal twice. No partition function
        is needed, because the expression is a product of CPDs.
        """,
        mistakes=[
            Mistake(top, "Marginals are not potentials. What cliques share is counted repeatedly."),
            Mistake(
                f"{top} / ({_marginals(once)})",
                "A separator must be divided out each time that it attaches a clique.",
            ),
            Mistake(
                f"{top} / ({_marginals(every)})",
                "Not every two cliques that overlap give a divisor: only neighbours in a tree do.",
            ),
        ],
    )
