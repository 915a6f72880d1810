"""Write the general Gibbs distribution over a graph as a product of clique potentials."""

from collections.abc import Sequence
from random import Random

from pgmsym import graphs
from pgmsym.grading import Factorization, Mistake, Question, draws, exercise
from pgmsym.logic.names import spell_all

from ..typeset import names, node_set
from .gibbs import typeset_gibbs


def _potentials(scopes: Sequence[tuple[str, ...]]) -> str:
    return "1/Z " + " ".join(f"f{i}({spell_all(scope)})" for i, scope in enumerate(scopes, 1))


@exercise("One potential for each clique", stars=1)
def potentials_on_cliques(random: Random) -> Question | None:
    graph = draws.undirected(random, nodes=5, edges=6)
    cliques = sorted(tuple(sorted(each)) for each in graphs.maximal_cliques(graph))
    triangles = [each for each in cliques if len(each) == 3]
    if graphs.is_chordal(graph) or not triangles:
        return None  # It needs a triangle, and a longer loop that looks like a clique but is none.
    filled = [tuple(sorted(x)) for x in graphs.maximal_cliques(graphs.triangulate(graph))]
    edges = names(" -- ".join(x) for x in cliques if len(x) == 2)
    return Question(
        """
        Write down the general form of a Gibbs distribution over the graph shown. Your product of
        potentials must be able to represent every distribution that factorizes over the graph, and
        no other distribution.
        """,
        Factorization(graph, potentials=True),
        show=graph,
        hints=[
            "Variables may appear in the same potential only if every two of them are adjacent.",
            "Extend each edge to a maximal clique. Some edges are already maximal cliques.",
        ],
        solution=_potentials(cliques),
        worked=f"""
        A potential on a clique can be absorbed into a potential on any larger clique that contains
        it, so one potential for each maximal clique is enough. The triangle
        {node_set(triangles[0])} is a maximal clique, since no fourth node is adjacent to all three
        of its nodes. The edges that lie in no triangle, {edges}, are also maximal cliques. The
        general form is therefore

        {typeset_gibbs(cliques)}

        The graph also has a longer loop with no chord. The nodes of that loop do not form a clique,
        so no potential contains them all.
        """,
        mistakes=[
            Mistake(
                _potentials(graph.lines),
                "Potentials on edges alone cannot express every interaction within a triangle.",
            ),
            Mistake(
                _potentials(triangles),
                "Maximal does not mean largest: a clique is maximal if no node can be added to it.",
            ),
            Mistake(
                _potentials(filled),
                "Lying on one loop does not make nodes a clique. Every two must be joined.",
            ),
        ],
    )
