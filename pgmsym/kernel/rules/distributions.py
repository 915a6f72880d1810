"""The rules that hold in every distribution, on any finite state spaces.

In a context, each is about the distribution given that, or is trivial if that is impossible.
"""

from itertools import product

from flint import fmpq

from pgmsym.errors import CertificateError, require
from pgmsym.jsondata import position
from pgmsym.kernel.goal import CLOSED, Goal, Reduction
from pgmsym.logic.formulas import Independence, Relation, no_information
from pgmsym.logic.graph import MixedGraph
from pgmsym.logic.steps import Combine, Definition, Graphoid, Rewrite, Token
from pgmsym.logic.terms import Apply, Probability, subterms
from pgmsym.semantics.algebra import ONE
from pgmsym.semantics.marginals import Imset, MarginalAlgebra, add_up, cross_ratio, over, parents_in
from pgmsym.semantics.separation import is_clique


def graphoid(goal: Goal, step: Graphoid) -> Reduction:
    is_intersection = step.axiom == "intersection"
    require(goal.statement.positive or not is_intersection, "intersection needs positivity")
    claim = goal.claim_as(Independence)
    readings = []  # Of each statement, with its sides in either order. That is symmetry.
    for each in (claim, *map(goal.fact, step.facts)):
        if not isinstance(each, Independence) or each.context != claim.context:
            raise CertificateError("this rule needs two independences, in the claim's context")
        x, y, z = each.sets
        readings.append([(x, y, z), (y, x, z)])
    fits = (
        x == a == b and yw == y | w and c == (z | w if is_intersection else z) and d == z | y
        for (x, yw, z), (a, y, c), (b, w, d) in product(*readings)
    )
    require(any(fits), f"that is not {step.axiom}")
    return CLOSED


def _factorization(graph: MixedGraph) -> Imset[str]:
    """Give the exponents of p(x) / ∏ p(x_i | parents)."""
    cpds = (over(graph.parents(v) | {v}, graph.parents(v)) for v in graph.nodes)
    return add_up([({frozenset(graph.nodes): ONE}, 1), *((cpd, -1) for cpd in cpds)])


def combine(goal: Goal, step: Combine) -> Reduction:
    goal.require_discrete()
    claim = goal.claim
    graph = None if isinstance(claim, Independence) else goal.graph_of("factorizes")
    weighted = [(cross_ratio(*use.independence.sets), -use.weight) for use in step.uses]
    for each in step.informations:
        require(graph is None and each.weight >= 0, "that information cannot be added")
        sets = map(frozenset, (each.left, each.right, each.given))
        weighted.append((cross_ratio(*sets), each.weight))
    goal.work.spend(sum(1 + k.height_bits() // 64 for _, k in weighted), "adding imsets")
    for use in step.uses:
        wanted = use.independence
        require(wanted.context == getattr(claim, "context", ()), "the contexts differ")
        if graph and step.moebius:
            require(wanted.variables <= set(graph.nodes), "a cross-ratio leaves the graph")
            rest = set(graph.nodes).difference(wanted.left, wanted.right)
            wanted = Independence(wanted.left, wanted.right, rest)
        goal.require_entailed(use.fact, wanted)
    if graph is None:
        # No mutual information is negative, and one is 0 just when its independence holds.
        left = add_up([(cross_ratio(*goal.claim_as(Independence).sets), 1), *weighted])
        require(not left, "the informations do not add up")
    elif step.moebius:
        # [S] is p at the cell that follows x on S, and a reference cell elsewhere. This divides.
        require(goal.statement.positive, "Möbius inversion needs positivity")
        require(not graph.arrows, "Möbius inversion is for an undirected graph")
        left = add_up([({frozenset(graph.nodes): ONE}, 1), *weighted])
        require(all(is_clique(graph, each) for each in left), "what is left is not on cliques")
    else:
        # [S] is p(x_S). Where p(x) > 0 every marginal is positive, so the identity holds there.
        # Both sides sum to 1, so where p(x) = 0 the right side has nothing left, and is 0 too.
        require(not graph.lines, "the chain rule is for a DAG")
        left = add_up([(_factorization(graph), 1), *weighted])
        require(not left, "the independences do not multiply to the factorization")
    return CLOSED


def rewrite(goal: Goal, step: Rewrite) -> Reduction:
    goal.require_discrete()
    claim = goal.claim_as(Relation)
    require(claim.op in ("=", "<=", ">="), "this rule shows no strict relation")
    for use in step.uses:
        goal.require_meaningful(use.independence)
        goal.require_entailed(use.fact, use.independence)
    known = [use.independence for use in step.uses]
    plan, parents = iter(step.monomials), parents_in(goal.statement.model)
    algebra = MarginalAlgebra(known, goal.statement.positive, goal.work, plan, parents)
    left = algebra.collect(algebra.monomials(claim.difference))
    sign = {"=": 0, "<=": -1, ">=": 1}[claim.op]
    helping = {i for i, x in enumerate(left) if x.number * sign > 0 and x.has_sign}
    against = set(range(len(left))) - helping
    for small, large in step.bounds:
        require(large in helping, "a bound needs a term of the right sign, and of its own")
        smaller = left[position(small, len(left), "a term")]
        require(algebra.outweighs(left[large], smaller), "a term is not shown to be the smaller")
        helping.remove(large)
        against.discard(small)
    require(not against, "a term is left over")
    return CLOSED


def definition(goal: Goal, step: Definition) -> Reduction:
    """The fact is defined, and so true, at each cell of positive probability.

    Both sides of the defining equation have the same sum, so they agree on the other cells too.
    """
    goal.require_discrete()
    fact = goal.fact(step.fact)
    for one, other in ((fact, goal.claim), (goal.claim, fact)):
        if isinstance(one, Independence) and no_information(one) == other:
            return CLOSED
    if not isinstance(fact, Relation) or fact.op != "=":
        raise CertificateError("the fact must be an identity")
    for part in (*subterms(fact.left), *subterms(fact.right)):
        is_product = isinstance(part, Apply) and part.op in ("mul", "div")
        require(is_product or isinstance(part, Probability | fmpq), "the fact is no product")
    algebra = MarginalAlgebra([], False, goal.work)
    sides = [algebra.expand(side, {})[0] for side in (fact.left, fact.right)]
    require(all(len(each) == 1 for each in sides), "a side of the fact is 0")
    (a,), (b,) = sides
    cell, wanted = _defining_equation(goal)
    inside = all(marginal <= cell for marginal in a.support | b.support)
    require(a.number == b.number and inside, "the fact says something else")
    found = (add_up([(a.powers, k), (b.powers, -k)]) for k in (1, -1))
    require(wanted in found, "the fact is not the defining equation")
    return CLOSED


def _defining_equation(goal: Goal) -> tuple[frozenset[Token], Imset[Token]]:
    def ranging(names: frozenset[str]) -> frozenset[Token]:
        return frozenset((name, None) for name in names)

    if isinstance(goal.claim, Independence):
        x, y, z = map(ranging, goal.claim.sets)
        z = z.union(goal.claim.context)
        return x | y | z, cross_ratio(x, y, z)
    graph = goal.graph_of("factorizes")
    require(not graph.lines, "this claim has no defining equation")
    powers = {ranging(names): k for names, k in _factorization(graph).items()}
    return ranging(frozenset(graph.nodes)), powers
