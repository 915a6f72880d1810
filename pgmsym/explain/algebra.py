"""The words for the steps that work out a model's probabilities."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from math import prod

from pgmsym.errors import LimitError
from pgmsym.explain.format import (
    EXAMPLE_BUDGET,
    Item,
    covariance_of,
    defining_equation,
    event,
    format_number,
    listed,
    using,
)
from pgmsym.explain.identities import shown
from pgmsym.explain.refutations import failure_lines, value_at
from pgmsym.kernel import Goal
from pgmsym.logic.formulas import Independence, Not, Relation
from pgmsym.logic.steps import Abstract, FailsAt, Identity, Polynomial, Potentials
from pgmsym.logic.terms import (
    Apply,
    FactValue,
    Probability,
    Term,
    subterms,
)
from pgmsym.models.core.form import Form
from pgmsym.provers.attempts import evaluator_for
from pgmsym.semantics.algebra import ONE
from pgmsym.semantics.differences import EVALUATORS
from pgmsym.semantics.evaluate import ExactEvaluator
from pgmsym.semantics.functions import power
from pgmsym.semantics.tables import all_cells
from pgmsym.work import Work

CANCEL = (
    "A conditional probability is a ratio. Each factor that is joined to its event only through "
    "its condition is the same above and below, and cancels."
)
MOST_POTENTIALS = 24


def words(
    goal: Goal, step: Polynomial | Abstract | FailsAt | Potentials, form: Form | None
) -> str | list[Item]:
    """Say what a step worked out."""
    match step, claim := goal.claim:
        case Polynomial() as own, Relation() as relation:
            return _compare(goal, relation, own, form)
        case Polynomial() as own, Independence() as independence if goal.model.normals:
            named = covariance_of(independence.left, independence.right, independence.given)
            return (
                f"Work out the {named}{using(goal, own.using)}: every term cancels. Normal "
                "variables are independent just when their covariance is 0."
            )
        case Polynomial() as own, Independence() as independence:
            return _expand(goal, independence, own, form)
        case Polynomial(identities=(Identity(_, Probability() as null),)), _:
            return f"{null} = 0, so the model is never positive."
        case Polynomial(identities=identities), _:
            terms = " and ".join(shown(goal, each.term, form) for each in identities)
            return f"Multiplied out, {terms} is 0. By the signs of its parts it cannot be."
        case Abstract(general), Relation() as relation:
            return _abstract(relation, general)
        case FailsAt() as at, _ if isinstance(claim, Not):
            evaluator = evaluator_for(goal, at.using)[0]
            lines = failure_lines(evaluator, claim.denied, at, form)
            said = "That is so" if goal.model.normals else "These differ"
            always = f"{said} at every admissible value{using(goal, at.using)}."
            return " ".join([*lines, *[always] * bool(evaluator.algebra.atoms)])
    return _potentials(goal, step, form) if isinstance(step, Potentials) else []


def _potentials(goal: Goal, step: Potentials, form: Form | None) -> list[Item]:
    exact, lines = ExactEvaluator(goal.model, Work(100 * EXAMPLE_BUDGET)), list[Item]()
    with suppress(LimitError):  # The kernel cancels powers first, so it may have done less.
        for entry in sorted(step.entries, key=lambda each: sorted(each.cell))[:MOST_POTENTIALS]:
            weights = ((exact.weight((*x.cell.items(),), {})[0], x.power) for x in entry.product)
            text = format_number(prod((power(exact.algebra, *x) for x in weights), start=ONE), form)
            text = text if step.root == 1 else f"({text})**(1/{step.root})"
            lines.append((f"phi({event(entry.cell, entry.cell)}) = {text}", []))
    if more := len(step.entries) - len(lines):
        lines.append((f"And {more:,} more.", []))
    take = "Take these potentials on the cliques, with 0 for each entry that is not listed:"
    fits = "In every cell, their product is a constant times its probability."
    return [(take, lines), (fits, [])]


def _expand(goal: Goal, claim: Independence, step: Polynomial, form: Form | None) -> str:
    equation, cited = defining_equation(claim), using(goal, step.using)
    text = f"Multiply out {equation}{cited}. In every cell the two sides are equal."
    with suppress(LimitError):
        evaluator = ExactEvaluator(goal.model, Work(EXAMPLE_BUDGET))
        names = claim.left + claim.right + claim.given
        cell = {v: goal.model.states[v][-1] for v in names} | dict(claim.context)
        given = {v: cell[v] for v in claim.observed}
        value = evaluator.probability(cell) * evaluator.probability(given)
        has_names = goal.model.values or goal.model.is_one_distribution or _is_users(goal, form)
        if has_names and not step.using and len(both := format_number(value, form)) < 90:
            text += f" At {event(names, cell)}, for one, both are {both}."
    return text


def _is_users(goal: Goal, form: Form | None) -> bool:
    """CPDs that a step put in have no names."""
    return form is not None and goal.model.blocks == form.exact.blocks


def _compare(goal: Goal, claim: Relation, step: Polynomial, form: Form | None) -> list[Item]:
    count = prod(len(goal.model.states_of(v)) for v in claim.ranging)
    where = f" in each of the {count:,} cells of {listed(claim.ranging)}" if count > 1 else ""
    result = "They are equal" if claim.op == "=" else "Their difference has the right sign"
    worked: list[Item] = []
    with suppress(LimitError):
        worked.extend((line, []) for line in _worked(goal, claim, step, form))
    where += using(goal, step.using)
    text = f"Work out both sides{where}. {result} wherever they are defined."
    found: list[Item] = [*[(CANCEL, [])] * (step.evaluation == "local"), (text, worked)]
    for each in step.identities[:4]:
        cited = (goal.facts[x.fact] for x in subterms(each.term) if isinstance(x, FactValue))
        if not all(isinstance(fact, Relation) for fact in cited):  # Its equations are long.
            said = "Their difference is a sum of multiples of what the assumptions make 0."
            return [*found, (said, [])]
        at = f"At {event(each.cell, each.cell)}, the" if each.cell else "The"
        sides = "right - left" if claim.op in ("<", "<=") else "left - right"
        is_zero = _is_zero(goal, each.term)
        sign = ", up to sign," * (claim.op == "!=" or (is_zero and claim.op != "="))
        why = "which the assumptions make 0" if is_zero else "in which no part is negative"
        term = shown(goal, each.term, form)
        found.append((f"{at} difference {sides} is{sign} {term}, {why}.", []))
    return found


def _is_zero(goal: Goal, term: Term) -> bool:
    """Say whether each addend is a multiple of an equation that is assumed."""
    if isinstance(term, Apply) and term.op in ("add", "mul", "neg"):
        return (any if term.op == "mul" else all)(_is_zero(goal, x) for x in term.operands)
    return isinstance(term, FactValue) and getattr(goal.facts[term.fact], "op", "=") == "="


def _worked(goal: Goal, claim: Relation, step: Polynomial, form: Form | None) -> Iterator[str]:
    if not _is_users(goal, form):
        return
    exact, _ = evaluator_for(replace(goal, work=Work(10 * EXAMPLE_BUDGET)), (), step.root)
    evaluator = EVALUATORS[step.evaluation](exact)
    names = [] if goal.model.normals else claim.ranging
    for states in islice(all_cells(names, exact.domains({}), exact.work), 4):
        cell = dict(zip(names, states, strict=True))
        left, right = (value_at(evaluator, x, cell) for x in (claim.left, claim.right))
        if left is None or right is None:
            continue
        if sum(len(f) for x in (left, right) for f in exact.algebra.split(x)) > 40:
            continue
        labels = goal.model.labels(cell)
        a, b = format_number(left, form), format_number(right, form)
        at = f"At {event(labels, labels)}, " if cell else ""
        text = f"{at}both are {a}." if a == b else f"{at}the left is {a}, and the right is {b}."
        if len(text) < 240:
            yield text[0].upper() + text[1:]


def _abstract(claim: Relation, general: tuple[str, ...]) -> list[Item]:
    others = [name for name in claim.ranging if name not in general]
    named = "Keep each entry that is left whole, under a name of its own."
    if general:
        named = (
            f"Each factor that is left holds at most one of {listed(general, 6)}. Name each "
            "entry, at whichever state that variable has. Then one equation covers them all."
        )
    where = f" for each state of {listed(others)}" if others else ""
    result = "they are equal" if claim.op == "=" else "their difference has the right sign"
    return [(CANCEL, []), (named, []), (f"Write both sides in those names{where}: {result}.", [])]
