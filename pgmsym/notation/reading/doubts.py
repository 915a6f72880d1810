"""Forms that books use in two ways. They are refused once the question's names are known."""

import re
from collections.abc import Iterator, Sequence

from flint import fmpq

from pgmsym.errors import InputError
from pgmsym.logic.formulas import Formula, Relation, atoms, mentions, terms_in
from pgmsym.logic.names import quote, spell, variable_of
from pgmsym.logic.terms import (
    Apply,
    Divergence,
    EventProbability,
    Extreme,
    Is,
    Moment,
    MutualInformation,
    Probability,
    Sum,
    Symbol,
    Term,
    Value,
    applications,
    apply,
    free_variables,
    named_by,
    parts_of,
    probabilities_in,
    subterms,
    symbols_in,
)
from pgmsym.notation.ambiguity.names import SMALL
from pgmsym.notation.expressions import words_in
from pgmsym.notation.reading.events import require_plain_complements
from pgmsym.notation.reading.words import Vocabulary, call_of, run_of

_BIT = apply("log", fmpq(2))
_MOMENTS = ("mu", "μ", "sigma", "σ", "rho", "ρ")


def require_plain_words(claim: Relation, words: Vocabulary) -> None:
    """Refuse what has two readings in a relation, as it was written."""
    require_plain_complements(claim, words)
    for part in terms_in(claim):
        if isinstance(part, MutualInformation):
            _require_one_case(part, words)
        elif isinstance(part, Sum | Extreme):
            _require_no_state_as_index(part, words)
        elif isinstance(part, Probability | Is):
            _require_no_state_as_value(part, words)


def _require_one_case(term: MutualInformation, words: Vocabulary) -> None:
    """Refuse ``I(X; z)``, and with no model the x of ``H(Y | x)``: each may be a value."""
    if not any(word[0].isupper() for word in term.left + term.right):
        return
    for word in (x for x in term.left + term.right + term.given if x in words.bare):
        meaning = words.meaning(word)
        is_new = not words.has_model and word in words.variables and SMALL.fullmatch(word)
        if is_new or (meaning and meaning.is_value and word not in term.given):
            name = word[0].upper() + word[1:]
            raise InputError(
                f"In {term}, {word} may be a variable or one of its values. For the first, write "
                f"{name}. For the second, write {name}={word} after the bar."
            )


def _require_no_state_as_index(term: Sum | Extreme, words: Vocabulary) -> None:
    for name, label in (pair for part in subterms(term.body) for pair in named_by(part)):
        meaning = words.meaning(name)
        is_index = label in term.over and label in words.bare and label not in words.variables
        if meaning and label and is_index and words.is_state(meaning.variable, label):
            raise InputError(
                f"{label} is a state of {spell(name)}, and is also summed over. Write "
                f"sum({spell(name)}, ...), with {spell(name)} alone inside it."
            )


def _require_no_state_as_value(term: Probability | Is, words: Vocabulary) -> None:
    for word in (name for name, label in named_by(term) if label is None):
        if (meaning := words.value(word)) and words.is_state(name := meaning.variable, word):
            raise InputError(
                f"{word} may be that state of {spell(name)}, or any state. Write "
                f"{spell(name)}={word} for the first, or {spell(name)} for the second."
            )


def _require_one_unit(claim: Relation) -> None:
    """Refuse an entropy beside a logarithm to base 2, unless it is turned into bits."""
    in_bits = [x for x in applications(claim.written_difference, "div") if x.operands[1] == _BIT]
    converted = {part for x in in_bits for part in subterms(x)}
    own = (x for x in terms_in(claim) if isinstance(x, MutualInformation | Divergence))
    if any(getattr(x.operands[0], "op", "") == "log" for x in in_bits):
        for term in (x for x in own if x not in converted):
            raise InputError(
                f"{term} is in nats, beside a logarithm to base 2. For bits, write {term}/log(2)."
            )


def require_plain_terms(claim: Relation, words: Vocabulary) -> None:
    """Refuse what has two readings in a relation whose names have been read."""
    _require_one_role(claim.written_difference, frozenset(claim.ranging))
    _require_one_unit(claim)
    for part in terms_in(claim):
        match part:
            case Apply("div", (_, Value("Z"))) if "Z" in claim.ranging and "Z" in words.bare:
                raise InputError(
                    "Z may be a normalizer, or the variable. For the first, write ∝ and leave it "
                    'out. For the second, write "Z".'
                )
            case Apply("pow", (Value(name), _)) if not words.has_model and name in words.bare:
                if re.fullmatch("[A-Z]{2,3}", name):
                    raise InputError(
                        f"{name} may be a product. For that, write {'*'.join(name)}. For a "
                        f"variable of its own, write {quote(name)}."
                    )
            case Moment() if not words.has_model:
                _require_something_random(part, words)


def _require_one_role(term: Term, outside: frozenset[str]) -> None:
    """Refuse ``P(X) = E[P(X | Y)]``, where the second X may be random, or at the first's state."""
    if isinstance(term, Moment):
        own = apply("add", *term.operands)
        random = {x for x in free_variables(own) - free_variables(term) if x == variable_of(x)}
        inside = {name for x in probabilities_in(own) for name in free_variables(x)}
        for name in sorted(random & inside & outside) if random - outside else ():
            capital = spell(name[0].upper() + name[1:])
            raise InputError(
                f"In {term}, {spell(name)} may be random, or at the state that it has outside. For "
                f"one state, write {capital}={capital.lower()} throughout."
            )
    bound = term.over if isinstance(term, Sum | Extreme) else ()
    for part in parts_of(term):
        _require_one_role(part, outside.union(bound))


def _require_something_random(term: Moment, words: Vocabulary) -> None:
    """Refuse ``E[t | x]``, where t would be a constant. Only the c of ``Var(c)`` plainly is."""
    has_capitals = all(name[0].isupper() for name in words.variables)
    for operand in term.operands:
        parts = list(subterms(operand))
        names = sorted({x.name for x in parts if isinstance(x, Symbol) and x.name in words.symbols})
        is_plain = names == ["c"] and has_capitals and not parts_of(term.condition)
        if "t" in names and not has_capitals:  # Books with no capitals call a target t.
            names, parts = ["t"], []
        if names and not is_plain and not any(map(named_by, parts)):
            raise InputError(
                f"In {term}, {names[0]} may be a constant or a variable. For a variable, write a "
                f"capital, or {quote(names[0])}. A constant's own mean needs no E."
            )


def require_random_functions(claims: Sequence[Formula], words: Vocabulary) -> None:
    """Refuse an f(x) that only stands in arithmetic, where it may be a density."""
    heads = {call[0] for x in claims for word in _random_words(x) if (call := call_of(word))}
    symbols = (x.name for claim in claims for x in terms_in(claim) if isinstance(x, Symbol))
    for word in (x for x in symbols if words.arguments(x) and x.partition("(")[0] not in heads):
        raise InputError(
            f"{word} may be a distribution, or any function. For the first, write P(...), and give "
            "a second distribution a condition, as in P(X | W=1). The second must also stand in a "
            "moment, an event, an entropy or an independence."
        )


def _random_words(claim: Formula) -> Iterator[str]:
    yield from (name for name, _ in mentions(claim))
    for part in terms_in(claim):
        yield from words_in(part) if isinstance(part, Moment | EventProbability) else ()


def require_known_letters(claims: Sequence[Formula], words: Vocabulary) -> None:
    """With no model, refuse an index or a constant that on paper is tied to the variables."""
    parts = [x for claim in claims for x in terms_in(claim)]
    own = (x for x in parts if isinstance(x, Probability | Is | MutualInformation))
    listed = {variable_of(name) for x in own for name, _ in named_by(x)}
    for name in (v for x in parts if isinstance(x, Sum | Extreme) for v in x.over):
        is_index = name in words.bare and SMALL.fullmatch(name) and name not in listed
        if is_index and any(isinstance(x, EventProbability) for x in parts):
            raise InputError(
                f"{name} would be a variable of its own, with no tie to the others. Sum over the "
                "states of a variable, as in sum(X, P(X))."
            )
    for name in sorted({x.variable for x in parts if isinstance(x, Value)}):
        _require_no_product(name, words)
        _require_no_indicator(name, words)
    relations = [x for claim in claims for x in atoms(claim) if isinstance(x, Relation)]
    for name in words.symbols:
        stem, _, index = name.partition("_")
        is_moment = stem in _MOMENTS or any(v in words.variables for v in (index, *index))
        if is_moment and sum(name in symbols_in(x.written_difference) for x in relations) < 2:
            raise InputError(
                f"{name} may be a mean or a spread, or any number. For the first, say which in an "
                f"assumption, such as {name} = E[X]. For the second, write c."
            )


def _require_no_product(name: str, words: Vocabulary) -> None:
    """Refuse a new variable Xa beside X or a."""

    def is_known(word: str) -> bool:
        return word in words.symbols or bool(words.meaning(word))

    if name in words.bare:
        is_pair = len(name) == 2 and name.isalpha() and any(map(is_known, name))
        if parts := [*name] if is_pair and not name.islower() else run_of(name, is_known):
            raise InputError(
                f"{name} may be a product. For that, write {'*'.join(parts)}. For a variable of "
                f"its own, write {quote(name)}."
            )


def _require_no_indicator(name: str, words: Vocabulary) -> None:
    """Refuse a new variable I_A, or X_A beside A."""
    stem, _, index = name.partition("_")
    if name in words.bare and index.isupper() and (stem == "I" or index in words.variables):
        raise InputError(
            f"{name} may be the indicator of an event. For that, write it in square brackets, as "
            f"in E[[A = 1]]. For a variable of its own, write {quote(name)}."
        )
