"""Build the moralized ancestral graph that decides a d-separation."""

from random import Random

from pgmsym import Graph, Independence, graphs
from pgmsym.grading import Figure, Mistake, Question, TheGraph, draws, exercise

from ..typeset import math, names, node_set, typeset_lines
from .conversions import moral_edges, upward_subgraph


@exercise("Prune first, then marry", stars=2)
def ancestral_moral_graph(random: Random) -> Question | None:
    dag = draws.dag(random, nodes=8, edges=9)
    whole = graphs.moralize(dag)
    for _ in range(30):
        x, y, z = random.sample(dag.nodes, 3)
        kept = upward_subgraph(dag, [x, y, z])
        if dag.adjacent(x, y) or len(kept.nodes) != 6 or not moral_edges(kept):
            continue
        moral = graphs.moralize(kept)
        late, narrow = graphs.induced_subgraph(whole, kept.nodes), upward_subgraph(dag, [x, y])
        if late == moral or z in narrow.nodes or not (narrow.arrows and dag.parents(z)):
            continue
        shortcuts = late, Graph(graphs.moralize(narrow), nodes=[z])
        if len({bool(graphs.separated(each, x, y, z)) for each in (moral, *shortcuts)}) > 1:
            break  # A shortcut gives the wrong verdict, and not just the wrong graph.
    else:
        return None
    claim, trail = Independence(x, y, z), graphs.separated(moral, x, y, z).trail
    verdict = (
        f"The path {math(trail)} avoids ${z}$, so the DAG does not imply {math(claim)}"
        if trail
        else f"No path from ${x}$ to ${y}$ is left in this graph, so the DAG implies {math(claim)}"
    )
    return Question(
        f"""
        The ancestral moral criterion reduces a question about d-separation in a DAG to ordinary
        separation in an undirected graph, which depends on the question. Construct this undirected
        graph for the statement {math(claim)} and the DAG shown. Give the graph in which separation
        is to be tested, without deleting ${z}$ or its edges.
        """,
        TheGraph(Graph(moral, nodes=dag.nodes)),
        show=Figure(dag, observed=z),
        hints=[
            "If a node has no children and does not appear in the statement, it can be summed out, "
            "and its CPD disappears.",
            "First keep only the nodes in the statement and their ancestors. Then moralize.",
        ],
        solution=Graph(lines=moral.lines),
        worked=f"""
        The three nodes in the statement, together with their ancestors, form the set
        {node_set(kept.nodes)}. We remove {names({*dag.nodes} - {*kept.nodes})}, whose CPDs
        disappear when we sum these variables out, children first. Moralizing the remaining graph
        adds {typeset_lines(moral_edges(kept))}, so the undirected graph has the edges
        {typeset_lines(moral.lines)}.

        {verdict}.

        Moralizing before pruning would also have added
        {typeset_lines(pair for pair in late.lines if pair not in moral.lines)}, because of a
        collider that is not observed and has no observed descendant.
        """,
        mistakes=[
            Mistake(
                whole,
                "The moral graph of the whole DAG hides some independences. Not every node stays.",
            ),
            Mistake(late, "The order matters. A child that is pruned away marries nobody."),
            Mistake(
                graphs.moralize(narrow),
                "The observed node and its ancestors stay too. That is how a collider is opened.",
            ),
        ],
    )
