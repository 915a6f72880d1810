"""The rules that work out a model's probabilities, as polynomials in its entries."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from math import prod

from flint import fmpq

from pgmsym.errors import CertificateError, UndefinedError, require
from pgmsym.kernel.goal import CLOSED, Goal, Reduction
from pgmsym.kernel.rules.factors import require_cut
from pgmsym.kernel.signs import signs_by_identity
from pgmsym.logic.formulas import Independence, Not, Relation
from pgmsym.logic.model import Cell
from pgmsym.logic.names import COPY
from pgmsym.logic.steps import Abstract, FailsAt, Identity, Polynomial, Potentials
from pgmsym.logic.terms import (
    RELATIONS,
    Extreme,
    FactorEntry,
    Intervened,
    Sum,
    Symbol,
    Term,
    Value,
    subterms,
)
from pgmsym.logic.wellformed import require_term
from pgmsym.semantics.abstraction import NamedEntries, NamedEvaluation
from pgmsym.semantics.algebra import NONNEGATIVE, ONE, ZERO, Number
from pgmsym.semantics.definedness import Context
from pgmsym.semantics.differences import Known, assume, goal_differences, signs_asked
from pgmsym.semantics.evaluate import ExactEvaluator
from pgmsym.semantics.failures import require_failure, require_whole
from pgmsym.semantics.functions import power
from pgmsym.semantics.intervals import IntervalEvaluator
from pgmsym.semantics.separation import is_clique
from pgmsym.semantics.tables import all_cells


def _assuming(goal: Goal, using: Iterable[int], root: int = 1) -> tuple[ExactEvaluator, Known]:
    facts = {number: goal.fact(number) for number in using}
    return assume(goal.model, goal.statement.positive, facts, root, goal.work)


def _by_cell(identities: Sequence[Identity]) -> dict[frozenset[tuple[str, str]], Term]:
    terms = {frozenset(each.cell.items()): each.term for each in identities}
    require(len(terms) == len(identities), "a cell has two identities")
    return terms


def polynomial(goal: Goal, step: Polynomial) -> Reduction:
    exact, known = _assuming(goal, step.using, step.root)
    algebra, allowed = exact.algebra, signs_asked(goal.claim)
    if step.side is not None:
        # The other factors, summed, are a function of z that multiplies both sides alike.
        left, right, _ = goal.claim_as(Independence).sets
        require(left | right <= set(step.side), "the side must hold X and Y")
        require_cut(goal, frozenset(step.side))
    terms, is_point = _by_cell(step.identities), goal.model.is_one_distribution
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
    parts = list(subterms(claim.difference))
    require(not any(isinstance(x, Sum | Extreme | Intervened) for x in parts), "a sum has no name")
    require(all(COPY not in name for name in claim.ranging), "a copy has no name")
    exact, terms = ExactEvaluator(goal.model, goal.work), _by_cell(step.identities)
    names, whole, known = NamedEntries(exact, general), frozenset(step.whole), Known()
    for each in step.names:
        require_term(each.term, goal.model.symbols, (FactorEntry, Value))
        require(each.variable in {None, *general}, "only a general variable can range in a name")
        known[Symbol(each.symbol)] = names.declare(each.term, each.variable, {})
    for states in all_cells(claim.ranging, names.domains(dict.fromkeys(general, 0)), goal.work):
        cell = dict(zip(claim.ranging, states, strict=True))
        evaluation = NamedEvaluation(names, whole.__contains__)
        difference = evaluation.value(claim.difference, Context(cell))
        if difference is None or not evaluation.is_defined():
            raise CertificateError("the claim may be undefined")
        signs = exact.algebra.signs(difference)
        labels = goal.model.labels({v: i for v, i in cell.items() if v not in general})
        if (term := terms.pop(frozenset(labels.items()), None)) is not None:
            signs = signs_by_identity(difference, term, exact, known, ())
        require(signs <= RELATIONS[claim.op], "a cell is not shown to satisfy it")
    require(not terms, "an identity belongs to no cell")
    return CLOSED


def fails_at(goal: Goal, step: FailsAt) -> Reduction:
    denied = goal.claim_as(Not).denied
    if step.separation:
        goal.require_meaningful(step.separation)
    require_failure(IntervalEvaluator(_assuming(goal, step.using)[0]), denied, step)
    return CLOSED


def potentials(goal: Goal, step: Potentials) -> Reduction:
    graph, work = goal.graph_of("factorizes"), goal.work
    require(not graph.arrows, "this rule is for an undirected graph")
    require(step.root > 0, "the root is out of range")
    exact = _assuming(goal, ())[0]
    weights: Mapping[Cell, Number] = exact.weights(graph.nodes, {})[0].cells
    exact.note_nonzero(weights.values() if goal.statement.positive else ())
    # For each clique and cell of it, the power of each weight in the entry there.
    tables: dict[tuple[str, ...], dict[Cell, Counter[Cell]]] = {}
    for entry in step.entries:
        at, clique = goal.model.cell(entry.cell), tuple(sorted(entry.cell))
        work.spend(len(at) ** 2 // 8 + len(entry.product), "reading the potentials")
        require(at.keys() <= set(graph.nodes) and is_clique(graph, clique), "that is no clique")
        powers = tables.setdefault(clique, {}).setdefault(tuple(at[v] for v in clique), Counter())
        for each in entry.product:
            require_whole(each.cell, graph)
            cell = tuple(map(goal.model.cell(each.cell).__getitem__, graph.nodes))
            require(0 not in exact.algebra.signs(weights.get(cell, ZERO)), "a cell may vanish")
            powers[cell] += each.power
    for cell in all_cells(graph.nodes, exact.domains({}), work):
        at = dict(zip(graph.nodes, cell, strict=True))
        found = (table.get(tuple(at[v] for v in clique)) for clique, table in tables.items())
        entries = [each for each in found if each is not None]
        work.spend(len(tables) + sum(map(len, entries)), "multiplying the potentials")
        require((len(entries) == len(tables)) == (cell in weights), "the zeros are not the same")
        if cell in weights:
            powers = Counter({cell: -step.root})
            for own in entries:
                powers.update(own)
            factors = (power(exact.algebra, weights[c], k) for c, k in powers.items() if k)
            require(not prod(factors, start=ONE) - ONE, "the potentials do not give that cell")
    return CLOSED
