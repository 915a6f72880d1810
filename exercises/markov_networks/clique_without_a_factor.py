"""Find the maximal clique that is the scope of no factor in a factor graph."""

from itertools import combinations
from random import Random

from pgmsym import Graph, graphs
from pgmsym.grading import Figure, Mistake, Nodes, Question, draws, exercise

from ..typeset import math, names, node_set
from .gibbs import typeset_gibbs


@exercise("The clique that no factor made", stars=2)
def clique_without_a_factor(random: Random) -> Question | None:
    nodes = list(draws.LETTERS[:7])
    scopes = [tuple(sorted(random.sample(nodes, n))) for n in random.sample([3, 3, 2, 2, 2], 5)]
    lines = [pair for scope in scopes for pair in combinations(scope, 2)]
    graph = Graph(nodes=nodes, lines=lines)
    if len(graph.lines) < len(lines) or not graphs.is_connected(graph):
        return None
    new = [x for x in (tuple(sorted(c)) for c in graphs.maximal_cliques(graph)) if x not in scopes]
    if len(new) != 1:
        return None
    (clique,) = new
    factors = {f"f{i}": scope for i, scope in enumerate(scopes, 1)}
    owner = {pair: f for f, scope in factors.items() for pair in combinations(scope, 2)}
    sources = ", ".join(f"${a} - {b}$ from {math(owner[a, b])}" for a, b in combinations(clique, 2))
    touched = {v for pair in combinations(clique, 2) for v in factors[owner[pair]]}
    if touched == {*clique}:
        return None
    return Question(
        r"""
        In the factor graph shown, each of the factors $f_1, \ldots, f_5$ is joined to the variables
        in its scope. Construct the corresponding Markov network: the undirected graph on the
        variables, with as few edges as possible, over which every product of such factors
        factorizes.

        Exactly one maximal clique of this network is not the scope of any factor, so the network
        allows a potential that the model does not have. Which variables form this clique?
        """,
        Nodes(clique, among=nodes),
        show=Figure(
            Graph(lines=[(f, v) for f, scope in factors.items() for v in scope]), "Factor graph"
        ),
        hints=[
            "Join two variables if they appear together in some factor.",
            "List the maximal cliques. The edges of a clique may come from different factors.",
        ],
        solution=set(clique),
        worked=f"""
        The factor graph represents the product

        {typeset_gibbs(scopes)}

        The scope of each factor must be a clique, so the Markov network has the edges
        {names(f"{a} -- {b}" for a, b in graph.lines)}.

        The set {node_set(clique)} is a clique whose edges come from different factors: {sources}.
        It is maximal, since no other variable is adjacent to all its members, and it is not the
        scope of any factor. The Markov network does not distinguish this model from one with a
        single factor on the whole clique. The factor graph does, although the two graphs imply the
        same independences.
        """,
        mistakes=[
            Mistake(
                touched,
                "The factors that close a loop may hold other variables too. In a clique, every "
                "two variables share a factor.",
            ),
            Mistake(
                set(next(x for x in scopes if len(x) == 3 and not {*x} <= {*clique})),
                "That is a clique, but a single factor accounts for it.",
            ),
        ],
    )
