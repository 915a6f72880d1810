"""Find the partition function of a Potts model on a ring."""

from random import Random

from pgmsym import Graph
from pgmsym.grading import Mistake, Number, Question, draws, exercise


@exercise("The partition function of a necklace", stars=3)
def necklace_partition_function(random: Random) -> Question | None:
    n, q = random.randint(7, 12), random.randint(3, 5)
    beads = draws.LETTERS[:n]
    total = f"(w + {q - 1})"
    z = f"{total}**{n} + {q - 1}*(w - 1)**{n}"
    closed = rf"(w + {q - 1})^{{{n}}} + {q - 1}(w - 1)^{{{n}}}"
    return Question(
        f"""
        A necklace has {n} beads in fixed, labelled positions, and each bead takes one of {q}
        colours. Each of the {n} edges of the ring has a factor that equals $w$ if its two beads
        have the same colour, and 1 otherwise, where $w > 0$. There are no other factors.

        Find the partition function $Z$ as a function of $w$. (There are {q**n:,} colourings, so do
        not try to list them.)
        """,
        Number(z),
        show=Graph(lines=zip(beads, beads[1:] + beads[0], strict=True)),
        hints=[
            """
            Cut the ring open to form a chain, and fix the colour of the first bead. After $k$
            edges, all that matters about the last bead is whether it has the same colour as the
            first.
            """,
            """
            Among the chains with $k$ edges, let $s_k$ be the total weight of those that end in the
            first colour, and $d_k$ the total weight of those that end in one particular other
            colour. Find recurrences for $s_k$ and $d_k$. Then find two linear combinations of them
            that are simply multiplied by a constant at each step.
            """,
        ],
        solution=z,
        worked=rf"""
        Fix the colour of $A$, and move round the ring. Among the chains with $k$ edges, let $s_k$
        be the total weight of those that end in the colour of $A$, and $d_k$ the total weight of
        those that end in one particular other colour. Then $s_0 = 1$, $d_0 = 0$, and

        $$s_{{k+1}} = w s_k + {q - 1} d_k,$$

        $$d_{{k+1}} = s_k + (w + {q - 2}) d_k.$$

        Each step multiplies $s_k + {q - 1} d_k$ by $w + {q - 1}$, and multiplies $s_k - d_k$ by
        $w - 1$. Both combinations equal 1 at $k = 0$, so

        $$s_k + {q - 1} d_k = (w + {q - 1})^k,$$

        $$s_k - d_k = (w - 1)^k.$$

        Eliminating $d_k$ gives

        $${q} s_k = (w + {q - 1})^k + {q - 1}(w - 1)^k.$$

        After {n} edges we are back at $A$, so the chain must end in the colour of $A$. There are
        {q} choices for that colour, so

        $$Z = {q} s_{{{n}}} = {closed}.$$

        As a check, when $w = 1$ every colouring has weight 1, and the formula gives
        $Z = {q}^{{{n}}}$.
        """,
        mistakes=[
            Mistake(
                f"{q}*{total}**{n - 1}",
                "That is the open chain. The edge that closes the ring has a factor too.",
            ),
            Mistake(
                f"{total}**{n}",
                "Round a loop the edges are not free of each other: the last bead must face both "
                "of its neighbours at once.",
            ),
            Mistake(
                f"({q}*{total})**{n}",
                "Factors that share variables cannot be summed one by one. Multiply, then sum.",
            ),
        ],
    )
