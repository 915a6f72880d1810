"""A relation between random variables, such as ``Y = 2X``, holds with probability 1.

Read at every pair of states, it would speak of pairs that never occur together.
"""

from collections.abc import Iterator

from flint import fmpq

from pgmsym.errors import InputError
from pgmsym.logic.formulas import (
    And,
    Formula,
    Implies,
    Independence,
    Not,
    Or,
    Relation,
    Structure,
    atoms,
    with_atoms,
)
from pgmsym.logic.names import spell, variable_of
from pgmsym.logic.terms import (
    SURE,
    Apply,
    EventProbability,
    Moment,
    Term,
    Value,
    apply,
    free_variables,
)
from pgmsym.notation.parser import words_of
from pgmsym.notation.reading.words import Vocabulary


def almost_surely(written: Formula, read: Formula, words: Vocabulary, positive: bool) -> Formula:
    """Write each such relation of a claim as ``P(Y = 2*X) = 1``. In quotes, a name still ranges."""
    originals = dict(zip(map(id, atoms(read)), atoms(written), strict=True))
    is_normal = () in words.variables.values()

    def atom(x: Independence | Relation | Structure) -> Formula:
        if not isinstance(x, Relation) or not _is_between_variables(x):
            return x
        own, ranging = originals[id(x)], set(map(variable_of, x.ranging))
        has_value = any(isinstance(y, Value) for y in _random_parts(x.written_difference))
        for word in sorted(words_of(own)):
            if (found := words.value(word)) and found.variable in ranging:
                if not has_value:
                    return x
                raise InputError(
                    f"In {own}, {word} may be one number, or the random variable. For the first, "
                    f"write a constant such as a. For the second, write {spell(found.variable)}."
                )
        is_bare = any(name in words.bare for name in ranging)
        if is_bare and is_normal and has_value:
            raise InputError(
                f"{own} is an event, which a Gaussian model gives no probability. Write moments, "
                "as in Var(Y - 2*X) = 0."
            )
        if not is_bare or is_normal or positive:  # With positive, no cell is impossible.
            return x
        whole = apply("and", apply(x.op, x.left, x.right))
        return Relation(EventProbability(whole, SURE), "=", fmpq(1))

    return with_atoms(read, atom)


def require_no_joined_events(claim: Formula, words: Vocabulary) -> None:
    """Refuse ``X = 1 => Y = 1``, which may be one event, or two claims that are joined."""

    def is_event(part: Formula) -> bool:
        own = (x for x in atoms(part) if isinstance(x, Relation) and _is_between_variables(x))
        return any(name in words.bare for x in own for name in x.ranging)

    match claim:
        case Not(denied):
            parts, most = [denied], 0
        case And(own) | Or(own):
            parts, most = [*own], len(own) if isinstance(claim, And) else 1
        case Implies(premise, conclusion):
            parts, most = [premise, conclusion], 1
        case _:
            return
    if sum(map(is_event, parts)) > most:
        raise InputError(
            f"{claim} may be one event, or joined claims. Write the probabilities, as in "
            "P(X=0 or Y=1) = 1, or P(X=0) = 1 or P(Y=1) = 1."
        )
    for part in parts:
        require_no_joined_events(part, words)


def _is_between_variables(claim: Relation) -> bool:
    """Say whether all that ranges is a value or a moment, and no one condition has it all."""
    parts, ranging = list(_random_parts(claim.written_difference)), set(claim.ranging)
    return (
        bool(ranging)
        and all(isinstance(x, Value | Moment) for x in parts)
        and not any(isinstance(x, Moment) and free_variables(x.condition) >= ranging for x in parts)
    )


def _random_parts(term: Term) -> Iterator[Term]:
    if isinstance(term, Apply):
        yield from (x for part in term.operands for x in _random_parts(part))
    elif free_variables(term):
        yield term
