"""Explain in words why a DAG that fits the data does not establish causation."""

from pgmsym import Graph
from pgmsym.grading import FreeText, Question, exercise


@exercise("What the data cannot say", stars=2)
def what_the_data_cannot_say() -> Question:
    return Question(
        r"""
        A report analyses a very large survey of exercise ($E$), sleep ($S$) and mood ($M$). It
        finds that $E \perp M \mid S$, and that no other independence holds. The authors show that
        the graph below fits the data perfectly, and conclude that "better sleep improves mood".

        Write a short reply to the authors. What have they shown, and what have they not shown? What
        further evidence would settle the question?
        """,
        FreeText(),
        show=Graph("E -> S -> M"),
        hints=[
            "List the DAGs that have this skeleton and no immorality.",
            r"Which of them contain the arrow $S \to M$? What would each predict about $M$ if we "
            "intervened to set $S$?",
        ],
        solution="M -> S -> E has the same independences and fits as well, and in it sleep does "
        "nothing to mood. The survey cannot tell the two apart. An experiment on sleep can.",
        worked=r"""
        A complete answer makes three points.

        - The finding does rule out some graphs, such as the collider $E \to S \leftarrow M$. On
          these three variables it leaves one equivalence class, consisting of $E \to S \to M$,
          $E \leftarrow S \to M$ and $E \leftarrow S \leftarrow M$.
        - Exactly the same distributions factorize over these three graphs, so no survey of $E$, $S$
          and $M$, however large, can favour one of them. In the last graph, mood affects sleep
          rather than the reverse. A hidden common cause $H$ of sleep and mood can also produce the
          same independence, as in $E \leftarrow S \leftarrow H \to M$.
        - Settling the question requires more than the joint distribution. An experiment in which
          sleep is assigned at random would be enough. So would prior knowledge that the edge
          between $E$ and $S$ is $E \to S$. The arrow $S \to M$ is then forced, since $M \to S$
          would create an immorality.
        """,
    )
