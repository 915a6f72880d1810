"""Use ancestors and descendants to find the cousins of a node in a DAG."""

from random import Random

from pgmsym import graphs
from pgmsym.grading import Mistake, Nodes, Question, draws, exercise

from ..typeset import bullets, names, node_set


@exercise("Cousins", stars=1)
def cousins_in_a_dag(random: Random) -> Question | None:
    dag = draws.dag(random, nodes=8, edges=9)
    node = random.choice(dag.nodes)
    above, below = graphs.ancestors(dag, node), graphs.descendants(dag, node)
    if above == dag.parents(node) or not below:
        return None
    roots = sorted(v for v in above if not dag.parents(v))
    kin = {v for root in roots for v in graphs.descendants(dag, root)} - {node}
    cousins, aside = kin - above - below, set(dag.nodes) - above - below - {node}
    siblings = {v for parent in dag.parents(node) for v in dag.children(parent)} & cousins
    if len(cousins) < 2 or cousins == aside or not siblings or siblings == cousins:
        return None
    reached = [
        f"The descendants of ${v}$ are {node_set(graphs.descendants(dag, v))}." for v in roots
    ]
    return Question(
        f"""
        If a directed path of one or more arrows leads from $X$ to $Y$, then $X$ is an ancestor of
        $Y$, and $Y$ is a descendant of $X$. Call two distinct nodes cousins if they have a common
        ancestor, but neither is an ancestor of the other. Find all the cousins of ${node}$ in this
        graph.
        """,
        Nodes(cousins, dag.nodes),
        show=dag,
        hints=[
            f"Mark the ancestors of ${node}$, by following arrows backwards as far as you can.",
            f"""
            Find the descendants of each of these ancestors. Then cross out ${node}$, its ancestors
            and its descendants.
            """,
        ],
        solution=cousins,
        worked=f"""
        The ancestors of ${node}$ are {node_set(above)}, and its descendants are {node_set(below)}.
        This leaves the candidates {node_set(aside)}.

        A descendant of an ancestor of ${node}$ is also a descendant of an ancestor that has no
        parents, so we need to check only the ancestors without parents.

        {bullets(reached)}

        The candidates that appear here are the cousins: {node_set(cousins)}. That excludes
        {names(aside - cousins)}. Two nodes can be joined by a trail without having a common
        ancestor.
        """,
        mistakes=[
            Mistake(siblings, "A common ancestor need not be a common parent."),
            Mistake(
                aside, "Being neither above nor below is not enough: an ancestor must be shared."
            ),
            Mistake(cousins | below, "A descendant shares ancestors too, but is not a cousin."),
        ],
    )
