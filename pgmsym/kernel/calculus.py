"""The rules of probability: the definition of a conditional, summing out, and independence."""

from dataclasses import replace

from flint import fmpq

from pgmsym.errors import CertificateError
from pgmsym.kernel.data import Json, fields, typed
from pgmsym.kernel.goal import Goal
from pgmsym.kernel.marginals import Marginal, Marginals, Powers, Term, combine, ratio, renumbered
from pgmsym.kernel.monomials import established
from pgmsym.kernel.statement import Claim, Factorizes, Independence, Relation
from pgmsym.kernel.syntax import parts
from pgmsym.kernel.work import require


def rewrite(goal: Goal, step: Json) -> None:
    """Written in marginals, the two sides cancel, or what is left has the sign that is claimed."""
    claim = goal.claim(Relation)
    uses = typed(fields(step, "a step", "rule", "uses")[1], list, "uses")
    known = [established(goal, *fields(use, "a use", "fact", "independence")) for use in uses]
    marginals = Marginals(known, goal.statement.positive, goal.work)
    terms, sure = marginals.read(claim.difference, {})
    left = marginals.collect(
        renumbered(marginals.reduce(replace(t, support=t.support | sure))) for t in terms
    )
    require(claim.op in ("=", "<=", ">="), "this rule shows no strict relation")
    sign = {"=": 0, "<=": -1, ">=": 1}[claim.op]
    helping = [term for term in left if term.number * sign > 0]
    for term in (term for term in left if term.number * sign <= 0):
        larger = next((each for each in helping if _outweighs(marginals, each, term)), None)
        require(larger, "a term is left over")
        helping = [each for each in helping if each is not larger]


def _outweighs(marginals: Marginals, large: Term, small: Term) -> bool:
    """The small term is the large one times a conditional probability."""
    gap = combine([(small.powers, 1), (large.powers, -1)])
    top, bottom = ([m for m, k in gap.items() if k == sign] or [frozenset()] for sign in (1, -1))
    spare = combine([({top[0]: fmpq(1)}, 1), ({bottom[0]: fmpq(1)}, -1)])
    fits = bottom[0] <= top[0] and abs(small.number) <= abs(large.number)
    return fits and marginals.at_most(small, large, spare)


def definition(goal: Goal, step: Json) -> None:
    """The fact is the claim's defining equation, in any arrangement.

    It is then defined, and so true, at each cell of positive probability. Both sides of the
    defining equation have the same sum, so they agree on the other cells too.
    """
    fact = goal.fact(fields(step, "a step", "rule", "fact")[1])
    if not isinstance(fact, Relation) or fact.op != "=":
        raise CertificateError("the fact must be an identity")
    operations = {part[0] for part in parts(fact.left)} | {part[0] for part in parts(fact.right)}
    require(operations <= {"P", "mul", "div"}, "the fact must be made of products and quotients")
    marginals = Marginals([], False, goal.work)
    sides = [marginals.read(side, {})[0] for side in (fact.left, fact.right)]
    require(all(len(terms) == 1 for terms in sides), "a side of the fact is 0")
    (a,), (b,) = sides
    cell, wanted = _defining(goal.statement.claim)
    require(
        a.number == b.number and all(m <= cell for m in a.support | b.support), "the fact says more"
    )
    found = combine([(a.powers, 1), (b.powers, -1)])
    require(wanted in (found, combine([(found, -1)])), "the fact is not the defining equation")


def _defining(claim: Claim) -> tuple[Marginal, Powers]:
    def ranging(names: frozenset[str]) -> Marginal:
        return frozenset((name, None) for name in names)

    if isinstance(claim, Independence) and claim.left and claim.right:
        x, y, z = (
            ranging(claim.left),
            ranging(claim.right),
            ranging(claim.given).union(claim.context.items()),
        )
        return x | y | z, ratio(x, y, z)
    if isinstance(claim, Factorizes) and claim.graph.directed:
        cell = ranging(frozenset(claim.graph.nodes))
        cpds = (
            {ranging(each | {v}): fmpq(1), ranging(each): fmpq(-1)}
            for v, each in claim.graph.parents.items()
        )
        return cell, combine([({cell: fmpq(1)}, -1), *((cpd, 1) for cpd in cpds)])
    raise CertificateError("this claim has no defining equation")
