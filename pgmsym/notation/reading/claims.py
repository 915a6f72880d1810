"""Read whole claims: values, lists, functions of variables and interventions."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from flint import fmpq

from pgmsym.errors import CertificateError, InputError
from pgmsym.logic.definitions import MOST_UNFOLDED, definition, unfolded_size
from pgmsym.logic.formulas import (
    Formula,
    Independence,
    Relation,
    Structure,
    atoms,
    mentions,
    terms_in,
    with_atoms,
)
from pgmsym.logic.names import as_names, copy_of, quote, spell, spell_all, variable_of
from pgmsym.logic.terms import (
    CONNECTIVES,
    EXTREMES,
    Apply,
    Defined,
    Divergence,
    Event,
    EventProbability,
    Extreme,
    Intervened,
    Is,
    Moment,
    MutualInformation,
    Probability,
    Sum,
    Symbol,
    Term,
    Value,
    apply,
    as_event,
    as_pairs,
    free_variables,
    named_by,
    parts_of,
    substitute,
    subterms,
    with_parts,
)
from pgmsym.notation.copies import renamed
from pgmsym.notation.expressions import probability, words_in
from pgmsym.notation.numbers import DECIMAL_LABEL, read_decimal
from pgmsym.notation.parser import Proportion, bare_in, words_of
from pgmsym.notation.reading.doubts import (
    require_plain_terms,
    require_plain_words,
    require_random_functions,
)
from pgmsym.notation.reading.potentials import as_factorization
from pgmsym.notation.reading.values import held_fixed
from pgmsym.notation.reading.vocabularies import new_letters, vocabulary_of
from pgmsym.notation.reading.words import Meaning, Vocabulary, arithmetic, as_operator, call_of

States = Mapping[str, Sequence[object]]
Indices = Mapping[str, str]  # For a word that a sum has bound, its variable or its copy.


@dataclass(frozen=True)
class Reading:
    """Claims in which each name is a variable, a copy or a symbol, or is unknown."""

    claims: tuple[Formula, ...]
    words: Vocabulary
    functions: Mapping[str, tuple[str, ...]]  # Each new variable such as f(Y), with its arguments.
    constants: tuple[str, ...]  # The symbols that the question adds to a model's own.


def read_claims(
    claims: Sequence[Formula], states: States | None = None, symbols: Collection[str] = ()
) -> Reading:
    """Read claims together, against a model's variables and symbols if there is one.

    >>> from pgmsym.notation import parse_claim
    >>> print(*read_claims([parse_claim("P(X=x) = sum_y p(x | y) P(Y=y)")]).claims)
    P(X) = sum(Y, P(X | Y) P(Y))
    """
    bare, own = set(bare_in(claims)), {name for each in claims for name, _ in mentions(each)}
    exact = {x for each in claims for x in words_of(each)} - bare

    def operator(leaf: Term) -> Term:
        if not isinstance(leaf, Symbol) or leaf.name not in bare or leaf.name in symbols:
            return leaf
        if leaf.name in (own if states is None else states) or not (x := as_operator(leaf.name)):
            return leaf
        bare.update(set(words_in(x)) - exact)
        return substitute(x, operator)

    def with_operators(x: Independence | Relation | Structure) -> Formula:
        if not isinstance(x, Relation):
            return x
        return type(x)(substitute(x.left, operator), x.op, substitute(x.right, operator))

    claims = [with_atoms(each, with_operators) for each in claims]
    bare.update({x for word in bare for x in (call_of(word) or ("", []))[1]} - exact)
    words = (
        vocabulary_of(claims, bare) if states is None else Vocabulary(states, symbols, bare, True)
    )
    constants = () if states is None else new_letters(claims, words)
    words = replace(words, symbols={*symbols, *constants}) if constants else words
    reader = _Reader(words)
    read = tuple(with_atoms(x, reader.atom) for x in claims)
    if reader.arguments:
        require_random_functions([x for x in claims if _has_no_potentials(x, words)], words)
    return Reading(read, words, reader.functions, constants)


def _has_no_potentials(claim: Formula, words: Vocabulary) -> bool:
    return not any(isinstance(x, Relation) and as_factorization(x, words) for x in atoms(claim))


def names_needed(claims: Sequence[Formula]) -> list[str]:
    """List the words that may be variables, for a model in time to unroll itself as far as."""
    words = [name for claim in claims for name, _ in mentions(claim)]
    words += [x.name for claim in claims for x in terms_in(claim) if isinstance(x, Symbol)]
    calls = ((word, call_of(word)) for word in words)
    return [x for word, call in calls for x in (call[1] if call and call[0] == "do" else [word])]


@dataclass
class _Reader:
    words: Vocabulary
    functions: dict[str, tuple[str, ...]] = field(default_factory=dict)
    arguments: dict[str, tuple[str, ...]] = field(default_factory=dict)  # By each function's head.

    def atom(self, claim: Independence | Relation | Structure) -> Formula:
        if isinstance(claim, Independence):
            return self._independence(claim)
        if isinstance(claim, Structure):
            return claim
        if found := as_factorization(claim, self.words):
            return found
        require_plain_words(claim, self.words)
        left, right = (self._arithmetic(side, claim) for side in (claim.left, claim.right))
        indices = self._held_fixed(apply("add", left, right))
        read = Relation(self.term(left, indices), claim.op, self.term(right, indices))
        for word, copy in indices.items():
            if (name := variable_of(copy)) in read.ranging:
                raise InputError(
                    f"Both {name} and {word} stand for a state of {name}. Write {word}."
                )
        require_plain_terms(read, self.words)
        _require_definitions(read)
        return _in_ratios(read) if isinstance(claim, Proportion) else read

    def _arithmetic(self, term: Term, claim: Relation) -> Term:
        words = self.words

        def is_known(word: str) -> bool:
            return bool(words.symbol(word) or words.meaning(word))

        def with_exponentials(x: Term) -> Term:
            """A variable E has the value e, which is the base of e^w unless it is in use."""
            match x := with_parts(x, with_exponentials):
                case Apply("pow", (Symbol("e"), exponent)) if words.value("e"):
                    is_number = all(isinstance(y, fmpq | Apply) for y in subterms(exponent))
                    if is_number or any("e" in pair for pair in mentions(claim)):
                        own = apply("pow", Symbol("E"), exponent)
                        raise InputError(
                            f"In {x}, e may be a value of E. Write exp({exponent}) or {own}."
                        )
                    return apply("exp", exponent)
            return x

        term = arithmetic(term, is_known, lambda word, _: word in words.bare)
        return with_exponentials(term) if words.value("e") else term

    def _independence(self, claim: Independence) -> Independence:
        sides = [self._pairs([(v, None) for v in side], {}) for side in (claim.left, claim.right)]
        given = self._pairs([*((v, None) for v in claim.given), *claim.context], {})
        for name, _ in (pair for side in (*sides, given) for pair in side):
            if name != variable_of(name) or (
                name.startswith("do(") and not self.words.meaning(name)
            ):
                raise InputError(
                    f"An independence cannot hold {spell(name)}. Write its equation, as in "
                    "P(Y | do(X)) = P(Y)."
                )
        left, right = ([name for name, _ in side] for side in sides)
        context = [(name, label) for name, label in given if label is not None]
        found = Independence(left, right, [name for name, label in given if label is None], context)
        return claim if found == claim else found

    # Values

    def _held_fixed(self, whole: Term) -> Indices:
        """Give a copy to each value that would else be averaged over, as x is in P(X <= x)."""
        values = {word: self.words.meaning(word) for word in held_fixed(whole, self.words)}
        primes = max((word.count("'") for word in words_in(whole)), default=0) if values else 0
        return {word: copy_of(x.variable, 1 + primes) for word, x in values.items() if x}

    def _index(self, word: str, indices: Indices) -> str:
        """Find the variable or the copy that a word names. An unknown word stays as it is."""
        if word in indices or word not in self.words.bare:
            return indices.get(word, word)
        if function := self._function(word):
            self.functions[function[0]] = function[1]
            return function[0]
        if not (meaning := self.words.meaning(word)):
            return word
        return copy_of(meaning.variable, meaning.primes) if meaning.primes else meaning.variable

    def _function(self, word: str) -> tuple[str, tuple[str, ...]] | None:
        """Name the function of variables that a word such as f(Y) is, and list its arguments."""
        if not (names := self.words.arguments(word)):
            return None
        head = word.partition("(")[0]
        if (first := self.arguments.setdefault(head, names)) != names:
            raise InputError(
                f"{head} is applied to {spell_all(first)} and to {spell_all(names)}. For any two "
                "functions, give each a name of its own."
            )
        return f"{head}({','.join(names)})", as_names(names, word)

    def _pairs(self, pairs: Sequence[tuple[str, str | None]], indices: Indices) -> Event:
        found: list[tuple[str, str | None]] = []
        for word, label in pairs:
            if label is None:
                found += [(self._index(part, indices), None) for part in self._listed(word)]
                continue
            name = variable_of(self._index(word, indices))
            is_ranging = label in indices or (
                self.words.value(label) and not self.words.is_state(name, label)
            )
            index = self._index(label, indices) if is_ranging else ""
            found.append(
                (index, None) if variable_of(index) == name else (name, self._label(name, label))
            )
        return tuple(found)

    def _listed(self, word: str) -> list[str]:
        """Split a word such as xy. Its parts were not written as words, so are read here."""
        parts = self.words.listed(word)
        meanings = (None if x in self.words.bare else self.words.meaning(x) for x in parts)
        pairs = zip(parts, meanings, strict=True)
        return [own.variable if own and parts[1:] and not own.primes else x for x, own in pairs]

    def _label(self, variable: str, label: str) -> str:
        """The value of a continuous variable is a fraction."""
        if self.words.variables.get(variable) != () or not (
            found := DECIMAL_LABEL.fullmatch(label)
        ):
            return label
        return str(read_decimal(found[2]) * Fraction(f"{found[1]}1"))

    # Terms

    def term(self, x: Term, indices: Indices) -> Term:
        match x:
            case Symbol(word):
                return self._word(word, indices)
            case Apply(op, (Symbol(), _, *_)) if op in EXTREMES and (bound := self._extreme(x)):
                return self.term(bound, indices)
            case Sum() | Extreme():
                return self._binder(x, indices)
            case Probability(event, condition):
                return self.term(EventProbability(as_event(event), as_event(condition)), indices)
            case EventProbability(event, condition):
                do, condition = self._interventions(condition, indices)
                found = probability(self._event(event, indices), self._event(condition, indices))
                _require_apart(found)
                return Intervened(found, do) if do else found
            case Moment(kind, operands, condition):
                do, condition = self._interventions(condition, indices)
                read = tuple(self.term(each, indices) for each in operands)
                found = Moment(kind, read, self._event(condition, indices))
                return Intervened(found, do) if do else found
            case MutualInformation():
                return self._information(x, indices)
            case Divergence(first, second):
                p, q = self.term(first, indices), self.term(second, indices)
                if isinstance(p, Probability) and isinstance(q, Probability):
                    return Divergence(p, q)
                raise InputError(f"In {x}, write each distribution as in P(X | W=0).")
        return with_parts(x, lambda part: self.term(part, indices))

    def _word(self, word: str, indices: Indices) -> Term:
        if (
            word not in indices
            and word not in self.words.variables
            and (symbol := self.words.symbol(word))
        ):
            return Symbol(symbol if word in self.words.bare else word)
        if function := self._function(word):  # Any function of Y is E[F | Y], for some F.
            if self.words.has_model:
                raise InputError(f"With a model, write {word} out as a formula. Or give no model.")
            given = self._pairs([(x, None) for x in (call_of(word) or ("", []))[1]], indices)
            return Moment("E", (Value(function[0]),), as_event(given))
        name, (head, arguments) = self._index(word, indices), call_of(word) or ("", [])
        is_unknown = variable_of(name) not in self.words.variables and word in self.words.bare
        if is_unknown and not self.words.has_model and any(map(self.words.meaning, arguments)):
            raise InputError(
                f"There is no function {head}. For any function, write f or g. For a distribution, "
                "write P, and give a second one a condition, as in P(Z | W=1)."
            )
        return Value(name) if variable_of(name) in self.words.variables else Symbol(word)

    def _extreme(self, x: Apply) -> Extreme | None:
        """Read ``max(X, P(X))``, in which the first operands say what to run over."""
        *first, body = x.operands
        words = [each.name for each in first if isinstance(each, Symbol)]
        meanings = [self.words.meaning(word) for word in words if not self.words.symbol(word)]
        over = {each.variable for each in meanings if each}
        if len(over) < len(first):
            return None
        read = self.term(body, {})
        if not over <= set(map(variable_of, free_variables(read))):
            return None
        if all(isinstance(part, Value) or not named_by(part) for part in subterms(read)):
            raise InputError(
                f"{x} may run over {spell_all(words)}, or compare its arguments. For the first, "
                f"write {x.op}_{{{','.join(words)}}}. For the second, write 1*{words[0]} in it."
            )
        return Extreme(x.op, tuple(words), body)

    def _binder(self, x: Sum | Extreme, indices: Indices) -> Term:
        """An index such as the k of sum(k, P(X=k)) is the variable itself, if that is clear."""
        inner, inside = dict(indices), set(words_in(x.body))
        pairs = {pair for part in subterms(x.body) for pair in named_by(part)}
        has_means = any(isinstance(part, Moment | EventProbability) for part in subterms(x.body))
        over = [part for word in x.over for part in self.words.listed(word)]
        for word in (each for each in over if each not in indices and each in self.words.bare):
            holders = {self._index(v, indices) for v, label in pairs if label == word}
            meaning = self.words.meaning(word)
            is_index = not meaning
            if is_index and len(holders) == 1 and not self.words.is_state(min(holders), word):
                meaning = Meaning(
                    min(holders), True, 1 + len(inner) + max(w.count("'") for w in inside)
                )
            if meaning and meaning.primes:
                ranging = {v if s is None else s for v, s in pairs} | {
                    y.name for y in subterms(x.body) if isinstance(y, Symbol)
                }
                others = {self._index(each, inner) for each in ranging & inside - {word}}
                is_clear = is_index and not has_means and meaning.variable not in others
                inner[word] = (
                    meaning.variable if is_clear else copy_of(meaning.variable, meaning.primes)
                )
        names = as_names([self._index(word, inner) for word in over], "a sum")
        return replace(x, over=names, body=self.term(x.body, inner))

    def _event(self, x: Term, indices: Indices) -> Term:
        if isinstance(x, Is):
            if x.label is not None and self.words.compares(x):
                return apply("=", self._word(x.variable, indices), self._word(x.label, indices))
            pairs = self._pairs([(x.variable, x.label)], indices)
            return as_event(pairs) if pairs[1:] else Is(*pairs[0])
        if not isinstance(x, Apply) or x.op not in CONNECTIVES:
            return self.term(x, indices)
        parts = [self._event(each, indices) for each in x.operands]
        each = (y.operands if x.op == "and" == getattr(y, "op", "") else (y,) for y in parts)  # type: ignore[union-attr]
        return Apply(x.op, tuple(part for own in each for part in own))

    def _is_intervention(self, word: str) -> bool:
        is_own = self.words.has_model and word in self.words.variables
        return word.startswith("do(") and word in self.words.bare and not is_own

    def _interventions(self, condition: Term, indices: Indices) -> tuple[Event, Term]:
        """Take each ``do`` out of a condition."""
        do, rest = list[tuple[str, str | None]](), list[Term]()
        for x in parts_of(condition) if getattr(condition, "op", "") == "and" else [condition]:
            if isinstance(x, Is) and self._is_intervention(x.variable):
                do += [(name, x.label) for name in (call_of(x.variable) or ("", []))[1]]
            else:
                rest.append(x)
        return self._pairs(do, indices), Apply("and", tuple(rest)) if do else condition

    def _information(self, x: MutualInformation, indices: Indices) -> Term:
        """After the bar, Y is averaged over and Y=y is not. Books in lower case average over y."""
        do, condition = self._interventions(
            as_event((*((v, None) for v in x.given), *x.context)), indices
        )
        left, right = (self._pairs([(v, None) for v in side], {}) for side in (x.left, x.right))
        is_lower = all(map(self.words.value, x.left))
        given, context = list[str](), list[tuple[str, str | None]]()
        for word, label in as_pairs(condition) or ():
            if label is None and (is_lower or not self.words.value(word)):
                given += [name for name, _ in self._pairs([(word, None)], {})]
            else:
                context += self._pairs([(word, label)], indices)
        first, second = (tuple(name for name, _ in side) for side in (left, right))
        found = MutualInformation(first, second, tuple(given), tuple(context))
        return Intervened(found, do) if do else found


def _require_definitions(claim: Relation) -> None:
    """Refuse events and moments that cannot be written out as sums of probabilities."""
    defined = [x for x in terms_in(claim) if isinstance(x, Defined)]
    if defined and unfolded_size(claim.written_difference) > MOST_UNFOLDED:
        raise InputError(
            f"Written out, the events and moments of this claim would have over {MOST_UNFOLDED:,} "
            "parts. Each 'or' and each 'not' may double their number."
        )
    for each in defined:
        try:
            definition(each)
        except CertificateError as error:
            raise InputError(f"{each} has no meaning here: {error}.") from None


def _in_ratios(normalized: Relation) -> Relation:
    """Write a proportion at two cells. Its sum would have no value if any one term had none."""
    left, (right, total) = normalized.left, parts_of(normalized.right)
    used = (name for part in subterms(total) for name, _ in named_by(part))
    number = 1 + max(name.count("′") for name in used)
    copies = {name: copy_of(variable_of(name), number) for name, _ in named_by(total)}
    first, second = (renamed(side, copies) for side in (left, right))
    return Relation(apply("mul", left, second), "=", apply("mul", first, right))


def _require_apart(term: Term) -> None:
    """Refuse ``P(x' | x)``, where one variable would be at two states at once."""
    names = [name for name, label in named_by(term) if label is None]
    for name in (x for x in names if x != variable_of(x)):
        if any(other != name and variable_of(other) == variable_of(name) for other in names):
            raise InputError(
                f"In {term}, {spell(name)} would be a second state of {spell(variable_of(name))}. "
                f"For a variable of its own, write {quote(spell(name))}."
            )
