"""Pick out the covered edges of a DAG, whose reversal keeps it I-equivalent."""

from collections.abc import Iterable
from random import Random

from pgmsym import graphs
from pgmsym.grading import Choice, Mistake, Question, block, draws, exercise
from pgmsym.logic.names import spell_all

from ..typeset import typeset_arrows
from .compelled_edges import immoral_arrows


def _listed(names: Iterable[str]) -> str:
    return spell_all(sorted(names)) or "none"


@exercise("Which arrow can turn alone?", stars=1)
def arrows_that_turn_alone(random: Random) -> Question | None:
    dag = draws.dag(random, nodes=5, edges=7)
    covered, fixed = graphs.covered_arrows(dag), immoral_arrows(graphs.immoralities(dag))
    reversible = [x for x in dag.arrows if x not in graphs.essential_graph(dag).arrows]
    if len(covered) != 2 or not fixed or len(reversible) == 2:
        return None
    option = {(a, b): rf"${a} \to {b}$" for a, b in dag.arrows}
    kind = Choice(list(option.values()), [option[x] for x in covered])
    rows = [
        f"{a} -> {b}  {_listed(dag.parents(a)):17}{_listed(dag.parents(b) - {a}):23}"
        f"{'covered' * ((a, b) in covered)}".rstrip()
        for a, b in dag.arrows
    ]
    return Question(
        """
        A search over network structures reverses one arrow at a time, and can skip any reversal
        that gives an equivalent graph. Which arrows of the DAG shown can be reversed, with all the
        other arrows unchanged, to give an I-equivalent DAG?
        """,
        kind,
        show=dag,
        hints=[
            "The reversal must not create a directed cycle, and it must neither create nor destroy "
            "an immorality.",
            "Compare the parents of the two ends of the arrow. What goes wrong if some other node "
            "is a parent of one end only?",
        ],
        solution=kind.letters([option[x] for x in covered]),
        worked=rf"""
        Consider reversing an arrow $X \to Y$, and let $Z$ be a third node.

        - If $Z$ is a parent of $X$ but not of $Y$, the reversal creates the immorality
          $Z \to X \leftarrow Y$.
        - If $Z$ is a parent of $Y$ but not of $X$, there are two cases. If $Z$ and $X$ are not
          adjacent, the reversal destroys the immorality $X \to Y \leftarrow Z$. If they are
          adjacent, then $X \to Z \to Y$, and the reversal creates a directed cycle.

        If there is no such $Z$, the arrow is said to be covered, and it can be reversed. So for
        each arrow we compare the parents of its tail $X$ with the other parents of its head $Y$:

        {block(["arrow   parents of tail  other parents of head", *rows])}

        The covered arrows are {typeset_arrows(sorted(covered))}.
        """,
        mistakes=[
            Mistake(
                kind.letters([option[x] for x in dag.arrows if x not in fixed]),
                "It is not enough to destroy no immorality. A reversal can make one, or a cycle.",
            ),
            Mistake(
                kind.letters([option[x] for x in reversible]),
                "Some arrows can be reversed only together with others.",
            ),
        ][: 1 + (set(dag.arrows) - fixed != set(reversible))],
    )
