"""A bare A may be a variable that ranges, or an event, as in the first week of a course.

For a claim alone that makes no difference. Where it would, the question is refused, unless
`bare_events` finds that it is plainly about events.
"""

from collections.abc import Iterable, Iterator, Sequence

from flint import fmpq

from pgmsym.errors import InputError
from pgmsym.logic.formulas import Formula, Independence, Relation, atoms, mentions, terms_in
from pgmsym.logic.names import quote, spell
from pgmsym.logic.terms import (
    CONNECTIVES,
    Apply,
    EventProbability,
    Is,
    Probability,
    Sum,
    Term,
    applications,
    apply,
    parts_of,
    subterms,
)
from pgmsym.notation.expressions import words_in
from pgmsym.notation.parser import Proportion, words_of
from pgmsym.notation.reading.potentials import as_factorization
from pgmsym.notation.reading.words import Vocabulary, call_of

Pair = tuple[str, str | None]


def require_plain_assumptions(
    claim: Formula, assuming: Sequence[Formula], words: Vocabulary
) -> None:
    """Refuse to assume of every state what, as it is written, may be assumed of one event."""
    written = claim, *assuming
    denied = _events(_joined_by(written, "not"), words)
    events = joined_as_events(written, words) | _run_together(written, words)
    for fact in (atom for each in assuming for atom in atoms(each)):
        if isinstance(fact, Independence):
            own = _events(((x, None) for x in (*fact.left, *fact.right, *fact.given)), words)
            doubtful = own if events and (fact.given or len(own) > 2) else set()
        elif not isinstance(fact, Relation) or as_factorization(fact, words):
            continue
        elif _is_possibility(fact):
            doubtful = denied & _events(_ranging(fact.written_difference, True), words)
        elif events and not is_product_rule(fact, words):
            doubtful = _events(_ranging(fact.written_difference, True), words)
        else:
            unlike = _unlike_a_variable(fact, words)
            _require_no_shared_value(fact, unlike, claim, words)
            doubtful = _events(unlike, words)
        for name in sorted(doubtful):
            is_letter = name[0].isupper() and len(name) == 1
            raise InputError(
                f"In {fact}, {spell(name)} may be an event, or range over its states. For an "
                f"event, name its state throughout, as in {spell(name)}=1. For every state, write "
                f"{f'{name}={name.lower()}' if is_letter else quote(name)}."
            )


def joined_as_events(written: Sequence[Formula], words: Vocabulary) -> set[str]:
    """Find the variables that stand with no state in a complement, a union or an intersection."""
    joined = ((name, None) for each in written for name in each.intersected)
    return _events([*_joined_by(written, "not", "or"), *joined], words)


def _require_no_shared_value(
    fact: Relation, pairs: Iterable[Pair], claim: Formula, words: Vocabulary
) -> None:
    """Refuse to assume ``P(X=x) = 1/2`` of every x, beside a claim that may be about that one x."""
    shared = words_of(claim).intersection(label for _, label in pairs if label)
    for word in sorted(shared):
        if found := words.value(word):
            raise InputError(
                f"In {fact}, {word} may be the one state that the claim speaks of, or every state. "
                f"For the first, name its state throughout, as in {spell(found.variable)}=1. For "
                f"the second, write {quote(found.variable)} alone."
            )


def _run_together(claims: Sequence[Formula], words: Vocabulary) -> set[str]:
    """Find the A and B of ``P(AB)``. Beside an independence they are plainly variables."""
    if any(isinstance(x, Independence) for each in claims for x in atoms(each)):
        return set()
    own = (x for each in claims for x in terms_in(each) if isinstance(x, Probability))
    pairs = (pair for x in own for pair in x.event)
    return _events((x for x in pairs if x[0].isupper() and words.listed(x[0])[1:]), words)


def _variables(names: Iterable[str], words: Vocabulary) -> set[str]:
    meanings = (words.meaning(part) for name in names for part in words.listed(name))
    return {each.variable for each in meanings if each}


def _events(pairs: Iterable[Pair], words: Vocabulary) -> set[str]:
    """Find the variables that stand with no state and no quotes, and that may be binary."""
    found = _variables((x for x, label in pairs if label is None and x in words.bare), words)
    return {name for name in found if len(words.variables[name] or ()) <= 2}


def _joined_by(claims: Iterable[Formula], *connectives: str) -> Iterator[Pair]:
    wholes = (x for claim in claims for x in terms_in(claim) if isinstance(x, Apply))
    return ((y.variable, y.label) for x in wholes if x.op in connectives for y in _states(x))


def _is_possibility(fact: Relation) -> bool:
    """Say whether a relation is like ``P(A) > 0``."""
    for own, op, other in ((fact.left, ">", fact.right), (fact.right, "<", fact.left)):
        if other == 0 and fact.op in (op, f"{op}=", "!=") and getattr(own, "op", "") != "add":
            return True
    return False


def is_product_rule(fact: Relation, words: Vocabulary) -> bool:
    """Say whether a relation makes two events independent, and so their complements too."""
    for whole, other in ((fact.left, fact.right), (fact.right, fact.left)):
        if fact.op == "=" and isinstance(whole, Probability):
            each = [Probability(((x, s),)) for word, s in whole.event for x in words.listed(word)]
            if len(each) == 2 and not whole.condition:
                return other in (apply("mul", *each), apply("mul", *each[::-1]))
            if len(each) == len(whole.condition) == 1:
                return other == each[0]
    return False


def _unlike_a_variable(fact: Relation, words: Vocabulary) -> list[Pair]:
    """Find the A of ``P(A) = 0.3`` or ``P(A) <= P(B)``, which few would say of every state.

    They would say an identity such as ``P(A, B) = P(A) P(B)``, or a formula in the state.
    """
    sides = _sides(fact)
    pairs = [list(_ranging(side, False)) for side in sides]
    left, right = (
        _variables((label or x for x, label in own if label is None or words.value(label)), words)
        for own in pairs
    )
    if isinstance(fact, Proportion) or (fact.op == "=" and left == right):
        return []
    formulas = (side for side, own in zip(sides, (left, right), strict=True) if not own)
    used = (x for side in formulas for word in words_in(side) for x in (word, *_arguments(word)))
    known = _variables(used, words)
    return [x for own in pairs for x in own if known.isdisjoint(_variables([x[0]], words))]


def _arguments(word: str) -> list[str]:
    return (call_of(word) or ("", []))[1]


def _sides(fact: Relation) -> tuple[Term, Term]:
    """Give the two sides, with ``a - b = 0`` as ``a = b``."""
    for own, other in ((fact.left, fact.right), (fact.right, fact.left)):
        match own, other:
            case Apply("add", (first, Apply("neg", (second,)))), fmpq(p=0):
                return first, second
    return fact.left, fact.right


def _ranging(term: Term, in_conditions: bool) -> Iterator[Pair]:
    """List the words in probabilities, each with its label, that no sum or quotient takes out."""
    match term:
        case Probability(event, condition):
            yield from event + condition * in_conditions
        case EventProbability(event, given):
            parts = [*subterms(event), *(subterms(given) if in_conditions else ())]
            yield from ((x.variable, x.label) for x in parts if isinstance(x, Is))
        case Sum(over, body):
            yield from (x for x in _ranging(body, in_conditions) if (x[1] or x[0]) not in over)
        case Apply("div", (top, bottom)) if not in_conditions:
            yield from {*_ranging(top, False)} - {*_ranging(bottom, False)}
        case Apply():
            yield from (x for part in parts_of(term) for x in _ranging(part, in_conditions))


def require_one_style(claims: Sequence[Formula]) -> None:
    """Refuse ``P(not A)`` beside ``P(A=1)``: there A would range, and A=0 is meant."""
    events = {name for name, label in _joined_by(claims, "not", "or") if label is None}
    for claim in claims if events else ():
        for name, label in (pair for pair in mentions(claim) if pair[0] in events and pair[1]):
            raise InputError(
                f"{spell(name)} stands as an event, and also as {spell(name)}={label}. "
                "Name its state throughout."
            )


def _states(event: Term) -> Iterator[Is]:
    if isinstance(event, Is):
        yield event
    elif isinstance(event, Apply) and event.op in CONNECTIVES:
        yield from (x for part in event.operands for x in _states(part))


def require_plain_complements(claim: Relation, words: Vocabulary) -> None:
    """Refuse ``AB^c``, as written, which may deny B or both."""
    for (denied,) in (x.operands for x in applications(claim.written_difference, "not")):
        if isinstance(denied, Is) and not denied.label:
            first, *rest = words.listed(denied.variable)
            if rest:
                raise InputError(
                    f"It is not clear how much of {denied.variable} is denied. Write a list, as in "
                    f"{first}, not {rest[0]}; or not ({first}, {rest[0]})."
                )
