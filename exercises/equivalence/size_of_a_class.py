"""Count the DAGs in an I-equivalence class."""

from collections import Counter
from random import Random

from pgmsym import Graph, graphs
from pgmsym.grading import Mistake, Number, Question, draws, exercise

from ..typeset import bullets, node_set
from .compelled_edges import immorality_names


@exercise("How many DAGs say the same?", stars=3)
def size_of_a_class(random: Random) -> Question | None:
    a, b, c, d, e, f, g, sink = draws.letters(random, 8)
    arrows = [(a, b), (a, c), (b, c)]
    arrows += random.choice([[(b, d), (c, d)], [(random.choice([a, b, c]), d)]])
    fifth = random.choice([[(d, e)], [(a, e)], [(f, e)], [(g, e)], [(f, e), (g, e)]])
    dag = Graph(arrows=[*arrows, *fifth, (f, g), (random.choice([c, d]), sink), (g, sink)])
    essential = graphs.essential_graph(dag)
    size = sum(1 for _ in graphs.equivalence_class(dag))
    pieces = [x for x in graphs.chain_components(essential) if len(x) > 1]
    rows, counts = [], []
    for piece in pieces:
        members = graphs.equivalence_class(graphs.induced_subgraph(dag, piece))
        roots = Counter(graphs.topological_order(each)[0] for each in members)
        counts.append(roots.total())
        by_source = ", ".join(f"{roots[v]} with source ${v}$" for v in piece)
        rows.append(f"{node_set(piece)} can be directed in {roots.total()} ways: {by_source}.")
    if len({size, sum(counts), 2 ** len(essential.lines)}) < 3:
        return None
    multiplied = r" \times ".join(map(str, counts))
    return Question(
        """
        How many DAGs are I-equivalent to the DAG shown? Include the DAG itself in your count.
        """,
        Number(size),
        show=dag,
        hints=[
            "Find the essential graph, and split its undirected edges into connected components.",
            "Each component must be directed without creating an immorality or a directed cycle. "
            "It then has exactly one source, that is, one node with no parent.",
            "Try each node as the source. Find the arrows that this forces, and count the choices "
            "that remain.",
        ],
        solution=size,
        worked=f"""
        The only immorality, {immorality_names(dag)}, fixes two arrows and forces no others. The
        remaining edges form two connected components. Each component can be directed, independently
        of the other, in any way that creates no directed cycle and no immorality.

        A component directed in this way has exactly one source (a node with no parent), because a
        shortest trail between two sources would contain an immorality. Once the source is chosen,
        every edge whose ends are at different distances from the source must point away from it.
        Only edges whose ends are at the same distance may still be free, and these too must be
        directed without creating an immorality or a cycle.

        {bullets(rows)}

        The number of I-equivalent DAGs is therefore ${multiplied} = {size}$.
        """,
        mistakes=[
            Mistake(
                2 ** len(essential.lines),
                "The lines cannot be directed independently: some choices make an immorality or a "
                "cycle.",
            ),
            Mistake(sum(counts), "Choices in separate pieces multiply. They do not add."),
        ],
    )
