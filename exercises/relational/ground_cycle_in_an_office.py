"""Find the ground variables of a relational model that lie on a directed cycle."""

from itertools import permutations
from random import Random

import networkx as nx

from pgmsym.grading import Mistake, Nodes, Question, exercise

from ..typeset import bullets, math, names
from .skeletons import PEOPLE, typeset_facts


@exercise("A cycle in the template, and on the ground", stars=2)
def ground_cycle_in_an_office(random: Random) -> Question | None:
    pairs = list(permutations(PEOPLE, 2))
    helps, rates = sorted(random.sample(pairs, 4)), sorted(random.sample(pairs, 4))
    arrows = [(f"Work({a})", f"Mood({b})") for a, b in helps]
    arrows += [(f"Mood({a})", f"Work({b})") for a, b in rates]
    if any((b, a) in arrows for a, b in arrows):
        return None
    ground = nx.DiGraph(arrows)
    cycles = list(nx.simple_cycles(ground))
    if len(cycles) != 1 or len(cycles[0]) != 4:
        return None
    start = cycles[0].index(min(cycles[0]))
    cycle = cycles[0][start:] + cycles[0][:start]
    below = {*cycle, *nx.descendants(ground, cycle[0])}
    nodes = [f"{attribute}({x})" for attribute in ("Mood", "Work") for x in PEOPLE]
    both = {name for name in nodes if any(name[4:] == node[4:] for node in cycle)}
    if len({frozenset(each) for each in (cycle, below, both)}) < 3:
        return None
    return Question(
        rf"""
        In a relational model of an office, each person has the attributes $\mathit{{Mood}}$ and
        $\mathit{{Work}}$.

        - $\mathit{{Mood}}(y)$ depends on an aggregate of the variables $\mathit{{Work}}(x)$, under
          the guard $\mathit{{Helps}}(x, y)$.
        - $\mathit{{Work}}(y)$ depends on an aggregate of the variables $\mathit{{Mood}}(x)$, under
          the guard $\mathit{{Briefs}}(x, y)$.

        If no one satisfies the guard, the variable has no parents and follows a prior distribution.
        The template is cyclic, since each attribute depends on the other. For some skeletons the
        ground graph is still acyclic, but not for the skeleton with these facts:

        - {typeset_facts("Helps", helps)};
        - {typeset_facts("Briefs", rates)}.

        Which ground variables lie on a directed cycle of the ground graph? Use names such as
        `Mood(ann)`.
        """,
        Nodes(cycle, nodes),
        hints=[
            "Draw eight nodes, two for each person, and one edge for each fact.",
            "A node with no parents or no children cannot lie on a cycle. Delete such nodes, "
            "and repeat.",
        ],
        solution=", ".join(cycle),
        worked=rf"""
        Each fact gives one edge:

        {bullets(map(math, [f"{a} -> {b}" for a, b in arrows]))}

        Repeatedly delete any node that has no parents or no children. What remains is the cycle
        through {names(cycle)}, in that order.

        So the ground graph does not define a Bayesian network: the product of the CPDs need not sum
        to 1. A ground cycle requires a closed chain of people along which $\mathit{{Helps}}$ and
        $\mathit{{Briefs}}$ alternate. If both relations always pointed down the same hierarchy,
        there would be no such chain, despite the cycle in the template.
        """,
        mistakes=[
            Mistake(below, "A variable that only descends from a cycle does not lie on it."),
            Mistake(
                both,
                "A cycle runs through variables, not people. No arrow joins one person's own two "
                "attributes.",
            ),
        ],
    )
