"""The place at which a claim fails, and the two numbers that differ there."""

from contextlib import suppress

from pgmsym.errors import LimitError
from pgmsym.explain.format import (
    EXAMPLE_BUDGET,
    covariance_of,
    digits_of,
    event,
    format_number,
    format_probability,
    product,
)
from pgmsym.logic.formulas import Formula, Independence, Relation, Structure
from pgmsym.logic.graph import parents_first
from pgmsym.logic.steps import FailsAt
from pgmsym.logic.terms import Term, at_cell
from pgmsym.models.core.form import Form
from pgmsym.provers.polynomial.relations import is_irrational
from pgmsym.semantics.algebra import ZERO, Number
from pgmsym.semantics.differences import difference_at
from pgmsym.semantics.evaluate import ExactEvaluator, Positions
from pgmsym.semantics.failures import equation_at
from pgmsym.semantics.intervals import IntervalEvaluator
from pgmsym.work import Work

Side = tuple[str, Number | None]  # The words that lead up to a number, and that number.


def failure_lines(
    exact: ExactEvaluator, claim: Formula, at: FailsAt, form: Form | None
) -> list[str]:
    """Give exact numbers if those are short, and else the balls that the kernel used."""
    if is_irrational(exact.model):
        with suppress(LimitError):
            return _lines(ExactEvaluator(exact.model, Work(EXAMPLE_BUDGET)), claim, at, form)
    return _lines(IntervalEvaluator(exact), claim, at, form)


def _lines(evaluator: ExactEvaluator, claim: Formula, at: FailsAt, form: Form | None) -> list[str]:
    match claim:
        case Independence() if evaluator.model.normals:
            x, y = ([v for v in side if v in at.cell] for side in (claim.left, claim.right))
            value = format_number(equation_at(evaluator, claim, at)[0], form)
            return [f"The {covariance_of(x, y, claim.given)} is {value}, not 0."]
        case Independence():
            return _contrast(*_conditionals(evaluator, claim, at), form)
        case Relation(left, _, right):
            a, b = (value_at(evaluator, at_cell(side, at.cell), {}) for side in (left, right))
            where = f"At {event(at.cell, at.cell)}, the" if at.cell else "The"
            return _contrast((f"{where} left side is", a), ("the right side is", b), form)
        case Structure(kind, graph) if kind != "factorizes" and at.separation:
            said, order = at.separation, parents_first(graph)
            if evaluator.model.normals or graph.lines:
                return [f"The graph says {said}.", *_lines(evaluator, said, at, form)]
            is_later = max(map(order.index, said.right)) > max(map(order.index, said.left))
            first, second = _conditionals(evaluator, said, at, is_later)
            return [f"The graph says {said}.", *_contrast(first, second, form)]
        case Structure(_, graph) if not graph.lines:
            return _directed(evaluator, claim, at, form)
        case Structure(_, graph) if not at.binomial:
            return [
                f"{format_probability(graph.nodes, (), at.cell)} = 0. In a product, one clique's "
                "potential would be 0 there, and so would that clique's marginal. But each "
                "clique's part of this cell has positive probability."
            ]
        case Structure(_, graph):
            sides: tuple[list[str], list[str]] = [], []
            for each in at.binomial:
                text, k = format_probability(graph.nodes, (), each.cell), abs(each.power)
                sides[each.power < 0].append(text if k == 1 else f"{text}**{k}")
            leads = (f"{product(x)} =" for x in sides)
            first, second = zip(leads, equation_at(evaluator, claim, at), strict=True)
            same = "The two products use the same entries of each clique's potential"
            return [*_contrast(first, second, form), f"{same}, so they would be equal."]
    return []


def value_at(evaluator: ExactEvaluator, term: Term, cell: Positions) -> Number | None:
    """Evaluate one side of a relation."""
    return difference_at(evaluator, Relation(term, "=", ZERO), cell).value


def _contrast(first: Side, second: Side, form: Form | None) -> list[str]:
    (before, a), (between, b) = first, second
    if a is None or b is None:
        return []
    x, y = format_number(a, form), format_number(b, form)
    (exact_a, near_a), (exact_b, near_b) = digits_of(a, form), digits_of(b, form)
    close = a - b and (not exact_a or not exact_b or near_a == near_b != "")
    gap = [f"They differ by {format_number(a - b, form)}."] if close else []
    return [f"{before} {x}, {'but' if a - b else 'and'} {between} {y}.", *gap]


def _conditionals(
    evaluator: ExactEvaluator, claim: Independence, at: FailsAt, swap: bool = False
) -> tuple[Side, Side]:
    """Condition the left side on the right, or with `swap`, the right on the left."""
    labels = {**at.cell, **dict(claim.context)}
    x, y = ([v for v in side if v in at.cell] for side in (claim.left, claim.right))
    x, y = (y, x) if swap else (x, y)
    z = [*claim.given, *dict(claim.context)]

    def conditional(given: list[str]) -> Side:
        own, condition = (tuple((v, labels[v]) for v in names) for names in (x, given))
        top, bottom = evaluator.quotient(own, condition, {})
        return f"{format_probability(x, given, labels)} =", top / bottom

    return conditional(y + z), conditional(z)


def _directed(
    evaluator: ExactEvaluator, claim: Structure, at: FailsAt, form: Form | None
) -> list[str]:
    graph, nodes = claim.graph, parents_first(claim.graph)
    cpds = product([format_probability([v], sorted(graph.parents(v)), at.cell) for v in nodes])
    whole, joint = format_probability(nodes, (), at.cell), evaluator.probability(at.cell)
    if not joint:
        return [f"{whole} = 0, but {cpds} is positive."]
    left, right = equation_at(evaluator, claim, at)
    return _contrast((f"{whole} =", joint), (f"{cpds} =", right * joint / left), form)
