"""What a claim takes for granted, and what is unclear once claims are joined."""

from collections.abc import Iterator
from itertools import combinations

from flint import fmpq

from pgmsym.errors import InputError
from pgmsym.logic.formulas import And, Formula, Implies, Not, Or, Relation, atoms
from pgmsym.logic.names import spell
from pgmsym.logic.terms import (
    Apply,
    Divergence,
    EventProbability,
    Intervened,
    Moment,
    MutualInformation,
    Probability,
    Term,
    as_event,
    free_variables,
    parts_of,
)
from pgmsym.notation.expressions import probability


def presupposed(fact: Formula) -> list[Relation]:
    """List what must hold for an assumed relation to have a value, if nothing in it ranges.

    Whoever assumes that P(B=1 | A=1) > P(B=1) means that P(A=1) is not 0.
    """
    if not isinstance(fact, Relation) or fact.ranging:
        return []
    return list(dict.fromkeys(_conditions(fact.written_difference)))


def _conditions(term: Term) -> Iterator[Relation]:
    conditions: list[Term] = []
    match term:
        case Probability(condition=given) | MutualInformation(context=given):
            conditions = [as_event(given)]
        case EventProbability(condition=event) | Moment(condition=event):
            conditions = [event]
        case Divergence(first, second):
            conditions = [as_event(first.condition), as_event(second.condition)]
        case Intervened(body, do) if all(label is not None for _, label in do):
            yield from (Relation(Intervened(x.left, do), x.op, x.right) for x in _conditions(body))
        case Apply(op, operands):
            yield from (each for part in operands for each in _conditions(part))
            if op == "div" and not (isinstance(operands[1], fmpq) and operands[1] != 0):
                sign = ">" if isinstance(operands[1], Probability) else "!="
                yield Relation(operands[1], sign, fmpq(0))
    for event in conditions:
        chance = probability(event, as_event(()))
        if parts_of(event) and not free_variables(chance):
            yield Relation(chance, ">", fmpq(0))


def with_presuppositions(claim: Formula, is_assumed: bool = False) -> Formula:
    """Join each relation that is supposed, as a premise is, with what it presupposes."""
    match claim:
        case Not(denied):
            return Not(with_presuppositions(denied, not is_assumed))
        case And(parts) | Or(parts):
            return type(claim)(tuple(with_presuppositions(each, is_assumed) for each in parts))
        case Implies(premise, conclusion):
            return Implies(
                with_presuppositions(premise, True), with_presuppositions(conclusion, is_assumed)
            )
    needed = presupposed(claim) if is_assumed else []
    return And((*needed, claim)) if needed else claim


def require_plain_connectives(claim: Formula) -> None:
    """Refuse ``P(A | B) > P(A) => P(B | A) > P(B)``: it may be of each cell, or of all."""
    match claim:
        case Not(denied):
            parts: tuple[Formula, ...] = (denied,)
        case And(parts) | Or(parts):
            pass
        case Implies(premise, conclusion):
            parts = premise, conclusion
        case _:
            return
    for part in parts:
        require_plain_connectives(part)
    ranging = (
        {v for x in atoms(part) if isinstance(x, Relation) for v in x.ranging} for part in parts
    )
    for first, second in () if isinstance(claim, And) else combinations(ranging, 2):
        if shared := sorted(first & second):
            raise InputError(
                f"In {claim}, {spell(shared[0])} may be at one state throughout, or range in each "
                f"part on its own. For the first, name a state, as in {spell(shared[0])}=1. For "
                "the second, write an independence, or assume the premise."
            )
