"""Proofs for every distribution at once, as identities between products of probabilities.

Each probability is a formal symbol, named by a set of variables, and a product is its vector of
exponents. No state is ever named, so these proofs hold on all finite state spaces.
"""

from collections import Counter

from pgmsym.kernel.data import Json, fields, names, typed
from pgmsym.kernel.goal import Goal, gives
from pgmsym.kernel.statement import Factorizes, Independence, read_independence
from pgmsym.kernel.structure import takes_potentials
from pgmsym.kernel.work import require

Exponents = Counter[frozenset[str]]


def established(goal: Goal, fact: Json, data: Json) -> Independence:
    wanted = read_independence(data)
    require(gives(goal.fact(fact), wanted, goal.work), "the fact does not give that independence")
    return wanted


def _established(goal: Goal, fact: Json, data: Json) -> Independence:
    wanted = established(goal, fact, data)
    require(not wanted.context, "this rule takes no context")
    return wanted


def _add_ratio(
    total: Exponents, a: frozenset[str], b: frozenset[str], c: frozenset[str], k: int
) -> None:
    """Multiply by the k-th power of [abc] [c] / ([ac] [bc])."""
    for cell, sign in ((a | b | c, 1), (c, 1), (a | c, -1), (b | c, -1)):
        total[cell] += sign * k


def multiply(goal: Goal, step: Json) -> None:
    """p(x) = ∏ p(x_i | parents) is a product of independences. The symbol [S] is p(x_S).

    Zeros are allowed. Where p(x) > 0 every marginal is positive, so the identity holds there.
    Both sides sum to 1, so where p(x) = 0 the right side has nothing left, and is 0 too.
    """
    graph = goal.claim(Factorizes).graph
    require(graph.directed, "this rule is for a DAG")
    total: Exponents = Counter({frozenset(graph.nodes): -1})
    for node, parents in graph.parents.items():
        total[parents | {node}] += 1
        total[parents] -= 1
    for use in typed(fields(step, "a step", "rule", "uses")[1], list, "uses"):
        fact, data, k = fields(use, "a use", "fact", "independence", power=1)
        each = _established(goal, fact, data)
        _add_ratio(total, each.left, each.right, each.given, typed(k, int, "a power"))
    del total[frozenset()]  # The empty marginal is 1.
    require(not any(total.values()), "the independences do not multiply to the factorization")


def canonical(goal: Goal, step: Json) -> None:
    """p(x) is a product of clique potentials and of cross-ratios that equal 1.

    Fix a reference cell. The symbol [S] is p at the cell that follows x on S and the reference
    elsewhere, so it is a function of x_S. This divides, so every cell must be positive.
    """
    graph = goal.claim(Factorizes).graph
    require(takes_potentials(graph), "this rule is for an undirected graph")
    require(goal.statement.positive, "this rule divides, so it needs positivity")
    _, potentials, ratios = fields(step, "a step", "rule", "potentials", "ratios")
    nodes = frozenset(graph.nodes)
    total: Exponents = Counter({nodes: -1})
    for potential in typed(potentials, list, "potentials"):
        clique, cells = fields(potential, "a potential", "clique", "cells")
        scope = frozenset(names(clique, "a clique"))
        require(scope <= nodes and graph.is_clique(scope), "a potential is not on a clique")
        for each in typed(cells, list, "cells"):
            cell, k = fields(each, "a cell", "cell", "power")
            require(scope.issuperset(names(cell, "a cell")), "a potential looks outside its clique")
            total[frozenset(cell)] += typed(k, int, "a power")
    for ratio in typed(ratios, list, "ratios"):
        fact, data, cells = fields(ratio, "a cross-ratio", "fact", "independence", "cells")
        pair = _established(goal, fact, data)
        require(pair.variables == nodes, "a cross-ratio needs all the other variables given")
        for each in typed(cells, list, "cells"):
            cell, k = fields(each, "a cell", "cell", "power")
            require(
                pair.given.issuperset(names(cell, "a cell")), "a cross-ratio leaves its context"
            )
            _add_ratio(total, pair.left, pair.right, frozenset(cell), typed(k, int, "a power"))
    require(not any(total.values()), "the potentials and cross-ratios do not multiply to the joint")
