"""The rules that work out a model's probabilities, as polynomials in its entries."""

from collections.abc import Iterable
from math import prod

from flint import fmpq, fmpz_mat

from pgmsym.errors import CertificateError, UndefinedError, require
from pgmsym.kernel.goal import CLOSED, Goal, Reduction
from pgmsym.kernel.rules.factors import require_cut
from pgmsym.kernel.signs import signs_by_identity
from pgmsym.logic.formulas import RELATIONS, Independence, Not, Relation
from pgmsym.logic.steps import Abstract, FailsAt, Polynomial, Toric
from pgmsym.logic.terms import Sum, probabilities_in, subterms
from pgmsym.semantics.abstraction import NamedEntries, NamedEvaluation
from pgmsym.semantics.algebra import NONNEGATIVE, ONE, ZERO, Number
from pgmsym.semantics.definedness import Context
from pgmsym.semantics.differences import (
    Known,
    assume,
    goal_differences,
    signs_asked,
)
from pgmsym.semantics.evaluate import ExactEvaluator
from pgmsym.semantics.failures import clique_margins, require_balanced, require_failure
from pgmsym.semantics.functions import power
from pgmsym.semantics.intervals import IntervalEvaluator
from pgmsym.semantics.separation import maximal_cliques
from pgmsym.semantics.tables import all_cells


def _assuming(goal: Goal, using: Iterable[int], root: int = 1) -> tuple[ExactEvaluator, Known]:
    facts = {number: goal.fact(number) for number in using}
    return assume(goal.model, goal.statement.positive, facts, root, goal.work)


def polynomial(goal: Goal, step: Polynomial) -> Reduction:
    exact, known = _assuming(goal, step.using, step.root)
    algebra, allowed = exact.algebra, signs_asked(goal.claim)
    if step.side is not None:
        # The other factors, summed, are a function of z that multiplies both sides alike.
        left, right, _ = goal.claim_as(Independence).sets
        require(left | right <= set(step.side), "the side must hold X and Y")
        require_cut(goal, frozenset(step.side))
    terms = {frozenset(each.cell.items()): each.term for each in step.identities}
    require(len(terms) == len(step.identities), "a cell has two identities")
    is_point = goal.model.is_one_distribution
    has_cell = has_value = by_continuity = False
    for each in goal_differences(exact, goal.claim, goal.blocks.values(), step):
        nonzero = each.evaluation.divisors if each.evaluation else []
        for x in each.evaluation.shielded if each.evaluation else ():
            require(0 not in algebra.signs(x, nonzero), "a divisor may be 0 beside a zero factor")
        for x in each.evaluation.bounded if each.evaluation else ():
            by_continuity |= 0 in algebra.signs(x, nonzero)
        if each.value is None:
            continue
        has_cell, has_value = True, has_value or (is_point and each.is_always_defined)
        term = terms.pop(frozenset(goal.model.labels(each.cell).items()), None) if terms else None
        if term is not None:
            signs = signs_by_identity(each.value, term, exact, known, nonzero)
        else:
            require(allowed != {0} or not each.value, "the two sides differ as polynomials")
            signs = algebra.signs(each.value, nonzero)
        require(signs <= allowed, "a cell is not shown to satisfy the claim")
    require(not terms, "an identity belongs to no cell")
    if by_continuity:
        require(
            allowed == {0} and not step.identities,
            "a condition may be impossible beside a zero factor",
        )
        _require_interior_point(exact, step)
    if isinstance(goal.claim, Relation) and not has_cell:
        raise UndefinedError("the claim is defined nowhere")
    return Reduction(has_value=has_value and step.evaluation != "local")


def _require_interior_point(exact: ExactEvaluator, step: Polynomial) -> None:
    """Show that every admissible point is a limit of points at which no condition is null.

    A conditional probability stays between 0 and 1 on the way, so its product with a factor that
    tends to 0 tends to 0, which is the value that the convention gives. It is enough that the
    entries cut out a convex set with an interior: the step names a point inside.
    """
    algebra = exact.algebra

    def at_point(i: int) -> fmpq:
        atom = algebra.atoms[i]
        value = step.inside.get(atom.origin[1]) if atom.origin[0] == "symbol" else None
        if not value or not algebra.signs(value) <= atom.signs:
            raise CertificateError("the point inside does not suit an entry's symbol")
        return value

    for entry in exact.entries.symbolic:
        top, bottom = algebra.split(entry)
        if not algebra.signs(entry) <= NONNEGATIVE:
            require(bottom.is_one() and top.total_degree() <= 1, "an entry is not linear")
            terms = (c * at_point(atoms[0][0]) if atoms else c for c, atoms in algebra.terms(top))
            require(sum(terms, ZERO) > 0, "an entry is not positive at the point inside")


def abstract(goal: Goal, step: Abstract) -> Reduction:
    goal.require_discrete()
    claim, general = goal.claim_as(Relation), frozenset(step.general)
    require(general <= set(claim.ranging), "a general variable must range")
    require(not any(isinstance(x, Sum) for x in subterms(claim.difference)), "a sum has no name")
    names = NamedEntries(ExactEvaluator(goal.model, goal.work), general)
    for states in all_cells(claim.ranging, names.domains(dict.fromkeys(general, 0)), goal.work):
        evaluation = NamedEvaluation(names)
        context = Context(dict(zip(claim.ranging, states, strict=True)))
        for part in probabilities_in(claim.difference):  # Name the entries first.
            evaluation.value(part, context)
        difference = evaluation.value(claim.difference, context)
        if difference is None or not evaluation.is_defined():
            raise CertificateError("the claim may be undefined")
        require(names.signs(difference) <= RELATIONS[claim.op], "a cell is not shown to satisfy it")
    return CLOSED


def fails_at(goal: Goal, step: FailsAt) -> Reduction:
    denied = goal.claim_as(Not).denied
    if step.separation:
        goal.require_meaningful(step.separation)
    require_failure(IntervalEvaluator(_assuming(goal, step.using)[0]), denied, step)
    return CLOSED


def toric(goal: Goal, step: Toric) -> Reduction:
    """Zeros can be put in the potentials, and on the other cells log p is a sum over cliques.

    The second holds just when log p is orthogonal to each vector whose clique margins are 0.
    """
    graph, work = goal.graph_of("factorizes"), goal.work
    require(not graph.arrows, "this rule is for an undirected graph")
    exact = _assuming(goal, ())[0]
    weights: dict[tuple[int, ...], Number] = dict(exact.weights(graph.nodes, {})[0].cells)
    require(all(0 not in exact.algebra.signs(x) for x in weights.values()), "a cell may vanish")
    cliques = list(maximal_cliques(graph, work))
    columns = [clique_margins(cell, graph, cliques, work) for cell in weights]
    rows = set[object]().union(*columns)
    for cell in all_cells(graph.nodes, exact.domains({}), work):
        held = cell in weights or not clique_margins(cell, graph, cliques, work) <= rows
        require(held, "no potential can hold a zero cell")
    vectors = []
    for binomial in step.binomials:
        require_balanced(binomial, graph, cliques, work)
        work.spend(len(weights), "checking binomials")
        vector = dict.fromkeys(weights, 0)
        for each in binomial:
            cell = tuple(goal.model.cell(each.cell)[v] for v in graph.nodes)
            require(cell in weights, "a binomial holds a cell of probability 0")
            vector[cell] += each.power
        powers = (power(exact.algebra, weights[cell], k) for cell, k in vector.items() if k)
        require(not prod(powers, start=ONE) - ONE, "a binomial does not hold")
        vectors.append(list(vector.values()))
    work.spend(len(columns) * len(rows) * (1 + len(rows) // 64), "checking binomials")
    rank = fmpz_mat([[int(row in column) for column in columns] for row in rows]).rank()
    require(rank + fmpz_mat(vectors).rank() == len(weights), "the binomials do not span them all")
    return CLOSED
