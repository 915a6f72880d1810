"""Prove ``factorizes`` and ``imap``, from a model's factors or from independences."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import combinations, groupby

from flint import fmpq

from pgmsym.graphs.undirected import perfect_orientation
from pgmsym.kernel import Goal
from pgmsym.logic.formulas import Independence, Relation, Structure
from pgmsym.logic.graph import MixedGraph, parents_first
from pgmsym.logic.steps import Combine, Definition, Have, Regroup, Unfold, Use, WriteOut
from pgmsym.notation.graph import Graph
from pgmsym.provers.attempts import (
    Prover,
    Steps,
    by_one_step,
    kernel_accepts,
    try_step,
    with_budget_fraction,
)
from pgmsym.provers.independence.factors import local_steps, sum_out_barren
from pgmsym.provers.independence.premises import states_outright
from pgmsym.provers.polynomial.binomials import potentials_step
from pgmsym.semantics.separation import UNFOLDING, entails, maximal_separations, subsets
from pgmsym.work import Work


def ordered_local(graph: MixedGraph) -> list[Independence]:
    """List the statements that each node is independent of the earlier ones, given its parents."""
    order = parents_first(graph)
    pairs = ((v, set(order[:i]) - graph.parents(v)) for i, v in enumerate(order))
    return [Independence(v, rest, graph.parents(v)) for v, rest in pairs if rest]


def pairwise(graph: MixedGraph) -> list[Independence]:
    """List the statements that two nodes with no edge are independent, given all the others."""
    apart = ((a, b) for a, b in combinations(graph.nodes, 2) if not graph.adjacent(a, b))
    return [Independence(a, b, set(graph.nodes) - {a, b}) for a, b in apart]


def separations_to_try(graph: MixedGraph, work: Work) -> Iterator[Independence]:
    """If all of these hold, so does every separation of the graph. The plainest come first."""
    yield from pairwise(graph) if graph.lines else ordered_local(graph)
    if graph.lines:  # With zeros, the pairwise statements do not give the others.
        yield from maximal_separations(graph, work)


class Lemmas:
    """Independences proved on the way, each with its number among the facts."""

    def __init__(self, goal: Goal, prove: Prover) -> None:
        self.goal, self.prove = goal, prove
        self.steps: Steps = []
        self.facts = list(goal.facts)
        self._by_given = defaultdict[object, list[int]](list)  # Only these can give a lemma.
        for i, fact in enumerate(self.facts):
            self._by_given[fact.given if isinstance(fact, Independence) else None].append(i)

    def number(self, wanted: Independence) -> int | None:
        goal, near = self.goal, sorted(self._by_given[wanted.given] + self._by_given[None])
        goal.work.spend(len(near), "looking through the facts")
        for i in near:
            if states_outright(self.facts[i], wanted, goal.work):
                return i
        # With a model and no assumptions, a lemma is proved from the model, not from other lemmas.
        lemmas = self.facts[len(goal.facts) :] if goal.facts or not goal.statement.model else []
        goal.work.spend(len(lemmas) // 4, "looking through the facts")
        if (proof := self.prove(goal.proving(wanted, *lemmas))) is None:
            return None
        self.steps.append(Have(wanted, tuple(proof)))
        self._by_given[wanted.given].append(len(self.facts))
        self.facts.append(wanted)
        return len(self.facts) - 1

    def uses(self, wanted: Iterable[Independence]) -> tuple[Use, ...] | None:
        found = []
        for each in wanted:
            if (number := self.number(each)) is None:
                return None
            found.append(Use(number, each))
        return tuple(found)


def imap(goal: Goal, prove: Prover) -> Steps | None:
    lemmas, work, cited = Lemmas(goal, prove), goal.work, list[int]()
    for given, group in groupby(maximal_separations(goal.graph_of("imap"), work), _observed):
        work.spend(len(lemmas.facts) // 4, UNFOLDING)
        facts = ((i, x) for i, x in enumerate(lemmas.facts) if isinstance(x, Independence))
        known = [(i, x) for i, x in facts if x.observed <= given <= x.variables]
        for wanted in group:
            work.spend(len(known) // 4, UNFOLDING)
            fact = next((i for i, each in reversed(known) if entails(each, wanted, work)), None)
            if fact is None and (fact := lemmas.number(wanted)) is None:
                return None
            cited.append(fact)
    return [*lemmas.steps, Unfold(tuple(cited))]


def _observed(claim: Independence) -> frozenset[str]:
    return claim.observed


def factorizes(goal: Goal, prove: Prover, by_algebra: bool = True) -> Steps | None:
    graph = goal.graph_of("factorizes")
    if goal.statement.model is not None and (found := _by_regrouping(goal)):
        return found
    for i, fact in enumerate(goal.facts):
        if isinstance(fact, Relation) and kernel_accepts(goal, [Definition(i)]):
            return [Definition(i)]
        if isinstance(fact, Structure) and (found := from_factorization(goal, i)):
            return found
    searches = [_by_moebius_inversion] if goal.statement.positive and not graph.arrows else []
    for search in [*searches, _chordal if graph.lines else _by_chain_rule]:
        if found := with_budget_fraction(goal, 2, partial(search, prove=prove)):
            return found
    applies = by_algebra and goal.statement.model is not None and graph.lines
    return by_one_step(potentials_step, goal) if applies else None


def from_factorization(goal: Goal, fact: int) -> Steps | None:
    """Regroup the factors of a factorization that is already known."""
    if not (free := try_step(goal, WriteOut(fact))):
        return None
    free, summed = sum_out_barren(free)
    return [WriteOut(fact), *summed, Regroup()] if kernel_accepts(free, [Regroup()]) else None


def _by_regrouping(goal: Goal) -> Steps | None:
    goal, first = sum_out_barren(goal)
    if kernel_accepts(goal, [Regroup()]):
        return [*first, Regroup()]
    goal, local = local_steps(goal)
    goal, second = sum_out_barren(goal)
    fits = local and kernel_accepts(goal, [Regroup()])
    return [*first, *local, *second, Regroup()] if fits else None


def _by_chain_rule(goal: Goal, prove: Prover) -> Steps | None:
    """Along the order, each factor of the chain rule loses every condition but the parents."""
    lemmas = Lemmas(goal, prove)
    uses = lemmas.uses(ordered_local(goal.graph_of("factorizes")))
    return None if uses is None else [*lemmas.steps, Combine(uses)]


def _chordal(goal: Goal, prove: Prover) -> Steps | None:
    """The CPDs of a DAG whose families are cliques are potentials, zeros or not."""
    if (dag := perfect_orientation(Graph(goal.graph_of("factorizes")))) is None:
        return None
    lemma = Structure("factorizes", dag)
    proof = _by_chain_rule(goal.proving(lemma), prove)
    return proof and [Have(lemma, tuple(proof)), WriteOut(len(goal.facts)), Regroup()]


def _by_moebius_inversion(goal: Goal, prove: Prover) -> Steps | None:
    """The factor of a set with a missing edge is made of cross-ratios."""
    graph, lemmas = goal.graph_of("factorizes"), Lemmas(goal, prove)
    goal.work.spend(3 ** len(graph.nodes), "Möbius inversion")
    if (pairs := lemmas.uses(pairwise(graph))) is None:
        return None
    powers = [Counter[frozenset[str]]() for _ in pairs]
    ends = [frozenset(use.independence.left + use.independence.right) for use in pairs]
    for subset in subsets(graph.nodes):
        if (i := next((i for i, pair in enumerate(ends) if pair <= subset), None)) is not None:
            rest = subset - ends[i]
            powers[i].update({cell: (-1) ** len(rest - cell) for cell in subsets(rest)})
    uses = (
        Use(use.fact, Independence(use.independence.left, use.independence.right, cell), fmpq(k))
        for use, own in zip(pairs, powers, strict=True)
        for cell, k in own.items()
        if k
    )
    return [*lemmas.steps, Combine(tuple(uses), moebius=True)]
