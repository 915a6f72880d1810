"""In a first-week problem, such as one that gives ``P(A) = 0.3``, each name is an event.

The event A is read as ``A=1``, if nothing in the question may speak of a variable's states.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations

from flint import fmpq

from pgmsym.errors import InputError
from pgmsym.logic.formulas import (
    Formula,
    Independence,
    Relation,
    Structure,
    atoms,
    instance,
    mentions,
    ranging_in,
    terms_in,
    with_atoms,
)
from pgmsym.logic.terms import (
    RELATIONS,
    Apply,
    EventProbability,
    Is,
    Probability,
    Symbol,
    Term,
    as_event,
    free_variables,
)
from pgmsym.notation.reading.events import is_product_rule, joined_as_events
from pgmsym.notation.reading.words import Vocabulary

OCCURS = "1"


def is_about_events(written: Sequence[Formula], read: Sequence[Formula], words: Vocabulary) -> bool:
    """Say whether each name of a question is plainly an event. The claim comes first.

    Some name must be unable to range: it is joined to others, as in ``A ∪ B``, or an assumption
    could not hold of all its states. Any other must at least be given a number, and
    be no condition of an assumption: the Die of ``P(Win | Die) = 0.3`` may range, even if fair.
    """
    spelled = {pair for each in written for pair in mentions(each)}
    if not all(x[0].isupper() and x in words.bare and not label for x, label in spelled):
        return False
    if not all(_is_simple(atom) for each in read for atom in atoms(each)):
        return False
    names = {name for each in read for name, _ in mentions(each)}
    states = (words.variables.get(name, ()) for name in names)
    if any(own is not None and {*map(str, own)} != {"0", OCCURS} for own in states):
        return False
    facts = [x for each in read[1:] for x in atoms(each) if isinstance(x, Relation)]
    certain = joined_as_events(written, words).union(*(_unable_to_range(x, words) for x in facts))
    numbered = (own for fact in facts for own, x in _numbers(fact) if fact.op == "=" or 0 < x < 1)
    given = {name for fact in facts for x in terms_in(fact) for name in _given(x)}
    return bool(certain) and names <= certain.union(*numbered) and given <= certain


def require_no_partition(read: Sequence[Formula]) -> None:
    """Refuse ``P(D | M1) = 0.02`` beside ``P(D | M2) = 0.05``, if nothing ties M1 to M2."""
    parts = [x for each in read for x in terms_in(each) if _event(x) is not None]
    tied = [free_variables(x) for x in parts]
    tied += [{*x.variables} for each in read for x in atoms(each) if isinstance(x, Independence)]
    cases: dict[frozenset[str], set[str]] = {}
    for event, name in (x for each in read[1:] for part in terms_in(each) for x in _cases(part)):
        cases.setdefault(event, set()).add(name)
    for first, second in (x for names in cases.values() for x in combinations(sorted(names), 2)):
        if not any({first, second} <= names for names in tied):
            raise InputError(
                f"{first} and {second} may be cases of which just one occurs, or events that "
                "overlap. For cases, write states of one variable, as in Case=1 and Case=2. For "
                f"events, name each one's state throughout, as in {first}=1 and {second}=1."
            )


def _cases(term: Term) -> Iterator[tuple[frozenset[str], str]]:
    """Pair an event's names with a name that may split it, as M does in P(D | M) or P(D, M)."""
    if (event := _event(term)) is not None:
        names, given = frozenset(free_variables(event)), _given(term)
        if len(given) == 1:
            yield names, min(given)
        elif not given and len(names) == 2:
            yield from ((names - {name}, name) for name in sorted(names))


def as_events(claim: Formula) -> Formula:
    """Read each name in a claim as the event that it is 1."""

    def atom(x: Independence | Relation | Structure) -> Formula:
        return x if isinstance(x, Structure) else instance(x, dict.fromkeys(ranging_in(x), OCCURS))

    return with_atoms(claim, atom)


def _is_simple(atom: Independence | Relation | Structure) -> bool:
    """Allow arithmetic on probabilities, and the independence of two events given nothing."""
    if isinstance(atom, Independence):
        return len(atom.variables) == 2
    kinds = fmpq | Symbol | Apply | Is | Probability | EventProbability
    parts = (isinstance(x, kinds) and getattr(x, "op", "") not in RELATIONS for x in terms_in(atom))
    return isinstance(atom, Relation) and all(parts)


def _unable_to_range(fact: Relation, words: Vocabulary) -> set[str]:
    """No variable has probability 0.3 at each state, or is made likelier at each by a condition."""
    if fact.op == "=":
        return set[str]().union(*(own for own, number in _numbers(fact) if number.p != 1))
    if fact.op not in ("<", ">"):
        return set()
    if is_product_rule(Relation(fact.left, "=", fact.right), words):
        return {*fact.ranging}
    event = _event(fact.left)
    return free_variables(event) if event is not None and event == _event(fact.right) else set()


def _numbers(fact: Relation) -> Iterator[tuple[set[str], fmpq]]:
    """If a probability is set beside a number, give the names left of its bar, and the number."""
    for own, number in ((fact.left, fact.right), (fact.right, fact.left)):
        if isinstance(number, fmpq) and (event := _event(own)) is not None:
            yield free_variables(event), number


def _event(term: Term) -> Term | None:
    if isinstance(term, Probability):
        return as_event(term.event)
    return term.event if isinstance(term, EventProbability) else None


def _given(term: Term) -> set[str]:
    """Find the names right of the bar, if a term is a probability."""
    if isinstance(term, Probability):
        return {name for name, _ in term.condition}
    return free_variables(term.condition) if isinstance(term, EventProbability) else set()
