"""Find the variables and the constants that a question brings in, from how its words are used."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from pgmsym.logic.formulas import Formula, Relation, atoms, mentions, terms_in
from pgmsym.logic.terms import (
    Apply,
    EventProbability,
    Extreme,
    Moment,
    Probability,
    Sum,
    Symbol,
    Term,
    named_by,
    parts_of,
    symbols_in,
)
from pgmsym.notation.ambiguity.names import SMALL
from pgmsym.notation.expressions import SUPERSCRIPT
from pgmsym.notation.latex import GREEK
from pgmsym.notation.reading.words import Vocabulary, call_of, run_of

_CAPITAL = re.compile(r"[A-Z](?:_\w+|\d*)'*")
_RANDOM = re.compile(r"[u-z](?:_\w+|\d*)")  # Some books write these for variables.
# Inside an expectation, any other small letter may be a noise.
_CONSTANT = re.compile(r"(?:[a-dkmtαβλμθ]|alpha|beta|lambda|mu|theta)(?:_\w+|\d*)")


def vocabulary_of(claims: Sequence[Formula], bare: Collection[str]) -> Vocabulary:
    """Take each word for a variable, unless it is a value or a list of others."""
    random = {_stem(x) for claim in claims for part in _random(claim) for x in symbols_in(part)}
    words = {name for claim in claims for name, _ in mentions(claim)}
    words -= _indices(claims).intersection(bare)
    words |= {x for x in random if x not in bare or (x[0].isupper() and not _is_call(x))}
    words |= {x for name in random for x in _CAPITAL.findall(name) if SMALL.match(name)}
    if not any(name[0].isupper() for name in words):
        words |= set(filter(_RANDOM.fullmatch, random))
    calls = (call_of(name) for name in words | random if name in bare)
    words |= {x for call in calls if call for x in call[1] if _CAPITAL.fullmatch(x)}
    bare = {*bare, *(words - {x for claim in claims for x in _written(claim)})}
    together = [{name for name, _ in p.event + p.condition} for p in _probabilities(claims)]
    together += [
        set(dict(mentions(x))) for c in claims for x in atoms(c) if not isinstance(x, Relation)
    ]
    found = Vocabulary({}, (), bare, False)
    for word in sorted(words, key=lambda word: (len(word), word)):
        is_own = word.endswith("'") and any({word, word.rstrip("'")} <= each for each in together)
        if word not in bare or is_own or not (found.meaning(word) or found.listed(word)[1:]):
            found = replace(found, variables={**found.variables, word: None})
    return replace(found, symbols=_constants(claims, random, found))


def new_letters(claims: Sequence[Formula], words: Vocabulary) -> tuple[str, ...]:
    """Find the p of an assumed ``P(K=1) = p``, which a model lacks. The claim comes first."""
    own = (x for each in claims[1:] for x in atoms(each) if isinstance(x, Relation))
    assumed = set[str]().union(*(_outside(x.written_difference) for x in own))
    if not assumed:
        return ()
    taken = {"e", "pi", "π", *(word for x in claims for pair in mentions(x) for word in pair)}
    letters = (assumed - taken) & _constants(claims, set(), words)
    return tuple(sorted(x for x in letters if not words.symbol(x)))


def _is_call(word: str) -> bool:
    """Say whether a word is like SD(X), and not like Grade(ann)."""
    return any(map(_CAPITAL.fullmatch, (call_of(word) or ("", []))[1]))


def _indices(claims: Sequence[Formula]) -> set[str]:
    """Find the words that are summed over, and stand only as states, as in sum(k, P(X=k))."""
    parts = [x for claim in claims for x in terms_in(claim)]
    bound = {name for x in parts if isinstance(x, Sum | Extreme) for name in x.over}
    pairs = [pair for x in parts if not isinstance(x, Sum | Extreme) for pair in named_by(x)]
    return bound.intersection(label for _, label in pairs).difference(name for name, _ in pairs)


def _stem(word: str) -> str:
    return re.sub(f"(?<=.){SUPERSCRIPT}$", "", word)


def _written(claim: Formula) -> set[str]:
    symbols = {part.name for part in terms_in(claim) if isinstance(part, Symbol)}
    return symbols.union(name for name, _ in mentions(claim))


def _probabilities(claims: Sequence[Formula]) -> Iterator[Probability]:
    return (part for claim in claims for part in terms_in(claim) if isinstance(part, Probability))


def _random(claim: Formula) -> Iterator[Term]:
    """List the terms in which a name is averaged over."""
    return (x for x in terms_in(claim) if isinstance(x, Moment | EventProbability))


def _outside(term: Term) -> set[str]:
    if isinstance(term, Symbol):
        return {_stem(term.name)}
    return set[str]().union(*map(_outside, () if isinstance(term, Moment) else parts_of(term)))


def _constants(claims: Sequence[Formula], random: set[str], found: Vocabulary) -> frozenset[str]:
    """A small letter is any real number, if it stands in two relations or beside a moment."""
    relations = [x for claim in claims for x in atoms(claim) if isinstance(x, Relation)]
    uses = Counter(word for each in relations for word in _outside(each.written_difference))
    words = {word for word, count in uses.items() if count > 1 or random}
    words |= set(filter(_CONSTANT.fullmatch, random))
    words |= {word[0] for word in random if _CONSTANT.match(word) and _CAPITAL.fullmatch(word[1:])}
    bases = (
        x.operands[0] for c in claims for x in terms_in(c) if isinstance(x, Apply) and x.op == "pow"
    )
    words -= {"e"} if Symbol("e") in bases else set()
    short = {word for word in words if SMALL.fullmatch(word) or word.split("_")[0] in GREEK}
    own = {word for word in short if word in found.bare and not found.meaning(word)}
    return frozenset(word for word in own if not run_of(word, own.__contains__))
