"""Find the minimal undirected I-map of a joint table."""

from itertools import combinations, product
from math import prod
from random import Random

from pgmsym import Factor, Graph
from pgmsym.grading import AnyGraph, Mistake, Question, exercise

from ..tables import Weights, normalized
from ..typeset import names


def _square(weights: Weights, i: int, j: int, rest: tuple[int, ...]) -> list[int]:
    """The four weights over two variables, with the others at these states."""
    return [
        w
        for cell, w in sorted(weights.items())
        if tuple(s for k, s in enumerate(cell) if k not in (i, j)) == rest
    ]


@exercise("Read the graph off the table", stars=2)
def undirected_map_of_a_table(random: Random) -> Question | None:
    nodes, (a, b, c, d) = "ABCD", random.sample(range(4), 4)
    # The pair a, b interacts only when c is 1, and d hangs on one node of that triangle.
    scopes = [(a, b, c), (a, c), (random.choice([a, b, c]), d), (random.randrange(4),)]
    boosts = {scope: random.choice([2, 3]) for scope in scopes}
    weights = {
        cell: prod(k for scope, k in boosts.items() if all(cell[i] for i in scope))
        for cell in product((0, 1), repeat=4)
    }
    joint, edges, at_zero, notes = normalized(nodes, weights), [], [], []
    for i, j in combinations(range(4), 2):
        x, y, others = nodes[i], nodes[j], [v for k, v in enumerate(nodes) if k not in (i, j)]
        squares = {rest: _square(weights, i, j, rest) for rest in product((0, 1), repeat=2)}
        uneven = [rest for rest, (p, q, r, s) in squares.items() if p * s != q * r]
        if uneven:
            p, q, r, s = squares[uneven[0]]
            where = " and ".join(f"${v} = {k}$" for v, k in zip(others, uneven[0], strict=True))
            notes.append(
                rf"- ${x}$ and ${y}$ are joined, since ${p} \cdot {s} \ne {q} \cdot {r}$ when "
                f"{where}."
            )
            edges.append((x, y))
            at_zero += [(x, y)] * (uneven[0] == (0, 0))
        else:
            checks = (rf"${p} \cdot {s} = {q} \cdot {r}$" for p, q, r, s in squares.values())
            notes.append(
                f"- ${x}$ and ${y}$ are not joined, since the products are equal in all four "
                f"cases: {', '.join(checks)}."
            )
    verdicts = "\n".join(notes)
    return Question(
        f"""
        The table defines a distribution over four binary variables: the probability of each
        assignment is its value in the table divided by {sum(weights.values())}. Find the minimal
        undirected I-map of this distribution.
        """,
        AnyGraph(joint, directed=False),
        show=Factor(list(nodes), weights),
        hints=[
            """
            The distribution is positive, so it is enough to check the pairwise Markov property. An
            edge can be omitted if and only if its ends are independent given the other two
            variables.
            """,
            r"""
            Fixing the values of the other two variables leaves a $2 \times 2$ table. The pair is
            independent in this table if and only if its two diagonals have the same product. There
            are four such tables for each pair.
            """,
        ],
        solution=Graph(lines=edges),
        worked=rf"""
        If two variables are dependent given all the others, every undirected I-map must join them.
        For a positive distribution these edges are also sufficient, because the pairwise Markov
        property implies the global one. They therefore form the unique minimal I-map.

        For each pair, fix the values of the other two variables, and write $w(x, y)$ for the four
        entries that remain. The pair is independent given those values if and only if

        $$w(0, 0) \, w(1, 1) = w(0, 1) \, w(1, 0).$$

        If this fails in even one of the four cases, the edge is needed.

        {verdicts}

        The minimal I-map has the edges {names(f"{x} -- {y}" for x, y in edges)}.
        """,
        mistakes=[
            Mistake(
                Graph(lines=at_zero),
                "Independence at one setting of the other variables is not enough. Try them all.",
            ),
            Mistake(
                Graph(lines=combinations(nodes, 2)),
                "Dependence alone does not call for an edge. It may pass through other variables.",
            ),
        ],
    )
