"""Find the upward closure of a node in a chain graph."""

from itertools import combinations, pairwise
from random import Random

from pgmsym import Graph, graphs
from pgmsym.grading import Mistake, Nodes, Question, draws, exercise

from ..typeset import bullets, node_set


@exercise("Upwards through a chain graph", stars=2)
def upward_closure_by_components(random: Random) -> Question | None:
    letters, sizes = iter(draws.letters(random, 10)), random.sample((1, 2, 2, 2, 3), 5)
    pieces = [[next(letters) for _ in range(size)] for size in sizes]
    links = random.sample(list(combinations(pieces, 2)), 5)
    graph = Graph(
        lines=[pair for piece in pieces for pair in pairwise(piece)],
        arrows=[(random.choice(a), random.choice(b)) for a, b in links],
        nodes=[v for piece in pieces for v in piece],
    )
    node = random.choice(pieces[2] + pieces[3])
    closure = graphs.upward_closure(graph, node)
    by_arrows = graphs.ancestors(Graph(nodes=graph.nodes, arrows=graph.arrows), node) | {node}
    near = graphs.boundary(graph, node) | {node}
    components = graphs.chain_components(graph)
    taken = [x for x in components if node in x]
    own, steps = taken[0], []
    for piece in taken:  # The list grows as we go.
        for a, b in graph.arrows:
            if b in piece and not any(a in x for x in taken):
                taken += [x for x in components if a in x]
                steps += [rf"The arrow ${a} \to {b}$ adds the component {node_set(taken[-1])}."]
    directed = graphs.ancestors(graph, node) | {node}
    if len(taken) != 3 or not graphs.is_connected(graph):
        return None
    if len({closure, by_arrows, near, directed}) < 4 or len(directed - by_arrows) < 2:
        return None
    return Question(
        f"""
        The graph shown is a chain graph: it has both arrows and lines (undirected edges), and no
        cycle. Its chain components are the connected pieces that remain when the arrows are
        deleted.

        The boundary of a node consists of its parents and the nodes joined to it by a line. A set
        of nodes is upward closed if it contains the boundary of each of its members. Find the
        upward closure of ${node}$, that is, the smallest upward closed set that contains ${node}$.
        """,
        Nodes(closure, graph.nodes),
        show=graph,
        hints=[
            "Find the chain components. Can an upward closed set contain only part of one?",
            f"""
            Start with the component of ${node}$. Follow backwards every arrow that enters any of
            its nodes, and repeat with each component that you reach.
            """,
        ],
        solution=set(closure),
        worked=f"""
        The chain components, in an order in which every arrow points forward, are
        {", ".join(map(node_set, components))}.

        An upward closed set that contains one end of a line also contains the other, so it is a
        union of whole components. Start with {node_set(own)}, and follow arrows backwards.

        {bullets(steps)}

        No arrow enters these three components from outside, so the upward closure is
        {node_set(v for piece in taken for v in piece)}. Arrows that leave this set do not matter.
        """,
        mistakes=[
            Mistake(by_arrows, "A boundary has the nodes joined by lines, as well as the parents."),
            Mistake(near, "Each node that you add brings its own boundary with it."),
            Mistake(directed, "Ancestors are not all: the starting component counts too."),
        ],
    )
