"""Find an I-equivalent DAG in which a given arrow is reversed."""

from random import Random

from pgmsym import Graph, graphs
from pgmsym.grading import AnyGraph, Mistake, Question, draws, exercise

from ..typeset import typeset_arrows
from .compelled_edges import immorality_names


@exercise("A rival that no data can refute", stars=1)
def an_equivalent_rival(random: Random) -> Question | None:
    dag = draws.dag(random, nodes=6, edges=5)
    if len(graphs.immoralities(dag)) != 1:
        return None
    rivals = [
        (rival, turned)
        for rival in sorted(graphs.equivalence_class(dag), key=str)
        if len(turned := set(dag.arrows) - set(rival.arrows)) == 2
    ]
    if not rivals:
        return None
    rival, turned = random.choice(rivals)
    a, b = random.choice(sorted(turned - set(graphs.covered_arrows(dag))) or [("", "")])
    if not a:
        return None  # The arrow asked for must not be one that can turn alone.
    ((c, d),) = turned - {(a, b)}
    return Question(
        rf"""
        A report fits the Bayesian network shown to observational data, and concludes from the arrow
        ${a} \to {b}$ that ${a}$ causes ${b}$. Show that the fit does not justify this conclusion:
        find a DAG that implies exactly the same independences but contains the arrow ${b} \to {a}$.
        """,
        AnyGraph(dag, "perfect", has=f"{b} -> {a}"),
        show=dag,
        hints=[
            "Two DAGs are I-equivalent if and only if they have the same skeleton and the same "
            "immoralities.",
            f"Reverse the arrow, and look at the arrows that now point into ${a}$. Which other "
            "arrow must be reversed?",
        ],
        solution=rival,
        worked=rf"""
        We must keep the skeleton and the only immorality, {immorality_names(dag)}, without creating
        another. Reversing ${a} \to {b}$ alone would create the immorality
        ${c} \to {d} \leftarrow {b}$, so we reverse ${c} \to {d}$ as well. The resulting DAG has no
        new immorality. Its arrows are {typeset_arrows(sorted(rival.arrows))}.

        The two graphs are I-equivalent, so the same distributions factorize over both, and no
        amount of observational data can favour one over the other.
        """,
        mistakes=[
            Mistake(graphs.reverse(dag, a, b), "Turning one arrow can make a new immorality."),
            Mistake(
                Graph(arrows=[(v, u) for u, v in dag.arrows]),
                "Turning every arrow keeps chains, but exchanges forks and colliders.",
            ),
        ],
    )
