"""Find the posterior of one input of a multiplexer CPD, given its output."""

from random import Random

import sympy

from pgmsym import BayesianNetwork, MultiplexerCPD, TableCPD
from pgmsym.grading import Figure, Formula, Mistake, Question, exercise

from ..tables import coin
from ..typeset import latex, math


@exercise("Which sensor was on the line?", stars=2)
def multiplexer_read_backwards(random: Random) -> Question:
    which, reading, wanted = (random.randrange(2) for _ in range(3))
    s, a, b = sympy.symbols("s a b")
    cpds = [TableCPD(v, [], coin(p)) for v, p in zip("SAB", (s, a, b), strict=True)]
    network = BayesianNetwork(
        "S -> Y; A -> Y <- B", cpds=[*cpds, MultiplexerCPD("Y", ["S", "A", "B"])]
    )
    name, other = "AB"[which], "BA"[which]
    own, rival = coin((a, b)[which]), coin((b, a)[which])
    picked, passed = coin(s)[which], coin(s)[1 - which]
    direct, aside = picked * own[reading], passed * rival[reading]
    copied = direct if wanted == reading else 0
    top, bottom = copied + aside * own[wanted], direct + aside
    target = f"P({name}={wanted} | Y={reading})"
    above = " + ".join(latex(term) for term in (copied, aside * own[wanted]) if term)
    return Question(
        f"""
        Two sensors, $A$ and $B$, share one line $Y$ through a multiplexer with selector $S$. That
        is, $Y = A$ if $S = 0$, and $Y = B$ if $S = 1$. The variables $S$, $A$ and $B$ are mutually
        independent and take the values 0 and 1, with $P(S{{=}}1) = s$, $P(A{{=}}1) = a$ and
        $P(B{{=}}1) = b$. All three probabilities lie strictly between 0 and 1.

        You observe $Y = {reading}$, but you cannot see the selector. Find {math(target)} in terms
        of $s$, $a$ and $b$.
        """,
        Formula(target, network),
        show=Figure(network.graph, observed="Y", deterministic="Y"),
        hints=[
            "Consider the two values of $S$ separately. In each case, $Y$ depends on only one "
            "sensor.",
            f"Compute {math(f'P(Y={reading})')} and {math(f'P({name}={wanted}, Y={reading})')} "
            f"by cases. What do you know about ${name}$ when the line carries ${other}$?",
        ],
        solution=f"({top}) / ({bottom})",
        worked=rf"""
        The reading $Y = {reading}$ can arise in two ways.

        - The line carries ${name}$, and ${name} = {reading}$. This has probability {math(direct)}.
          In this case ${name} = {wanted}$ is {"certain" if wanted == reading else "impossible"}.
        - The line carries ${other}$, and ${other} = {reading}$. This has probability {math(aside)}.
          In this context the edge ${name} \to Y$ is spurious, so ${name} = {wanted}$ keeps its
          prior probability, {math(own[wanted])}.

        Weight the two cases by their probabilities, and divide by the total. This gives
        {math(target)} as

        $$\frac{{{above}}}{{{latex(direct)} + {latex(aside)}}}.$$

        Note that the weights are not the prior probabilities of the selector, because the reading
        is also evidence about $S$.
        """,
        mistakes=[
            Mistake(
                str(picked * int(wanted == reading) + passed * own[wanted]),
                "The reading is evidence about the selector too, so its prior is the wrong weight.",
            ),
            Mistake(
                f"({copied}) / ({bottom})" if copied else "0",
                "A sensor still has a value when the line is carrying the other one.",
            ),
        ],
    )
