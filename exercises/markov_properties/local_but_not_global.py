"""Construct a distribution that has the local Markov property but not the global one."""

from pgmsym import Graph
from pgmsym.grading import Counterexample, Mistake, Question, exercise

from ..typeset import bullets, math


@exercise("Local, but not global", stars=2)
def local_but_not_global() -> Question:
    graph = Graph("A -- B -- C -- D -- E")
    local = [
        "A _|_ C, D, E | B",
        "B _|_ D, E | A, C",
        "C _|_ A, E | B, D",
        "D _|_ A, B | C, E",
        "E _|_ A, B, C | D",
    ]
    return Question(
        rf"""
        For the path shown, the local Markov property consists of five statements:

        {bullets(map(math, local))}

        The global Markov property also asserts that $B \perp D \mid C$. Find a distribution in
        which the five local statements hold but $B \perp D \mid C$ does not. Your distribution must
        also satisfy $B \perp D$, which rules out simply using copies of a single coin.
        """,
        Counterexample([*local, "B _|_ D"], "B _|_ D | C"),
        show=graph,
        hints=[
            "The two properties are equivalent for positive distributions, so some assignments "
            "must have probability 0.",
            """
            A constant is independent of everything, so try making each variable a function of its
            neighbours. If $B$ and $D$ are independent coins, what choice of $C$ makes them
            dependent given $C$?
            """,
        ],
        solution="uniform: 00000, 00011, 11000, 11111",
        worked=r"""
        Let $B$ and $D$ be independent fair coins. Let $A = B$ and $E = D$, and let $C = 1$ if
        $B = D = 1$ and $C = 0$ otherwise. Given its neighbours, each variable is constant, and
        hence independent of all the others. So the five local statements hold. However,

        $$P(B{=}1 \mid C{=}0, D{=}1) = 0,$$

        $$P(B{=}1 \mid C{=}0) = \frac{1}{3},$$

        so $B$ and $D$ are dependent given $C$.

        For a positive distribution, we could use intersection to combine $A \perp D, E \mid B, C$
        and $B \perp D, E \mid A, C$ into $A, B \perp D, E \mid C$. That step fails here because $A$
        and $B$ carry the same information, so that each is redundant once the other is known.
        """,
        mistakes=[
            Mistake(
                "uniform: 00000, 00011, 11000, 11011",
                "Zeros alone are not enough. If C is constant, seeing it links nothing.",
            ),
            Mistake(
                "uniform: 00000, 00010, 01000, 01110",
                "Given C, B now tells you about D. Its other neighbour must make that news old.",
            ),
        ],
    )
