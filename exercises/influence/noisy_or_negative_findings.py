"""Find the I-map of the posterior over diseases, given noisy-or findings."""

from collections.abc import Iterable
from itertools import combinations
from random import Random

from pgmsym import Graph
from pgmsym.grading import Figure, Mistake, Question, TheGraph, exercise

from ..typeset import math, names, node_set


def _cliques(groups: Iterable[Iterable[str]]) -> Graph:
    return Graph(nodes=list("ABCDE"), lines={p for x in groups for p in combinations(x, 2)})


@exercise("Negative findings come free", stars=2)
def noisy_or_negative_findings(random: Random) -> Question | None:
    findings, sizes = ["F1", "F2", "F3", "F4", "F5"], random.sample([2, 2, 2, 3, 3], 5)
    causes = {f: sorted(random.sample("ABCDE", k)) for f, k in zip(findings, sizes, strict=True)}
    *seen, unseen = random.sample(findings, 5)
    on, off = sorted(seen[:2]), sorted(seen[2:])
    right, observed, moral = (_cliques(causes[f] for f in x) for x in (on, seen, findings))
    if len(right.lines) != 4 or len({right, observed, moral}) < 3:
        return None
    graph = Graph(arrows=[(v, f) for f in findings for v in causes[f]])
    backwards = _cliques(causes[f] for f in off)
    if len(graph.nodes) < 10 or backwards == observed or set(causes[on[0]]) == set(causes[on[1]]):
        return None
    evidence = names(f"{f}={int(f in on)}" for f in sorted(seen))
    edges = names(f"{u} -- {v}" for u, v in sorted(map(sorted, right.lines)))
    return Question(
        rf"""
        In the network shown, the diseases $A, \dots, E$ are independent a priori, and each of the
        findings $F_1, \dots, F_5$ is a noisy-or of its parents. All variables take the values 0 and
        1, and every prior, strength and leak lies strictly between 0 and 1. A patient has the
        findings {evidence}. The finding {math(unseen)} is not observed.

        Give the minimal undirected I-map of the posterior distribution of the five diseases. That
        is, join two diseases if and only if they are dependent given the evidence and the other
        three diseases.
        """,
        TheGraph(right),
        show=Figure(graph, observed=seen),
        hints=[
            "The posterior is proportional to the product of the priors and one factor for each "
            "observed finding. Write out this factor for a negative finding and for a positive "
            "one.",
            "Which of these factors split into a product with one term for each disease?",
        ],
        solution=str(Graph(lines=right.lines)),
        worked=rf"""
        The posterior is proportional to the product of the priors and the CPD entries of the
        observed findings. For a finding with leak $\lambda_0$, strengths $\lambda_i$ and parent
        values $x_i$, the probability of being negative is

        $$(1 - \lambda_0) \prod_i (1 - \lambda_i)^{{x_i}}.$$

        - The finding {math(unseen)} is not observed, so its CPD sums to 1 and drops out.
        - The findings {names(off)} are negative. Each contributes a product of the form above, with
          one term for each parent. This changes the probabilities of the diseases but does not link
          them.
        - The findings {names(on)} are positive. Each contributes 1 minus such a product, which does
          not factorize: each cause explains away the others. This links every pair in
          {node_set(causes[on[0]])} and every pair in {node_set(causes[on[1]])}.

        So the edges are {edges}. Negative findings add nothing to the cost of inference, even
        though d-separation treats each of them as an open collider.
        """,
        mistakes=[
            Mistake(
                str(observed),
                "That is all that d-separation can say. A noisy-or that is off has more structure.",
            ),
            Mistake(
                str(moral),
                "That joins the parents of every finding, whatever was observed about it.",
            ),
        ],
    )
