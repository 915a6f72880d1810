"""The readings of one word."""

import re
from collections.abc import Callable, Collection, Container, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from pgmsym.errors import InputError
from pgmsym.logic.names import NAME_IN_TEXT, read_name, spell_all
from pgmsym.logic.terms import Apply, Is, Symbol, Term, apply, with_parts
from pgmsym.notation.ambiguity.names import folded
from pgmsym.notation.expressions import (
    OPERATOR,
    SUPERSCRIPT,
    Expressions,
    exponent_of,
    leading_word,
)
from pgmsym.notation.latex import GREEK

_VALUE = re.compile(r"[a-zα-ω](?:_\w+|\d*|\(.*\))")
_CALL = re.compile(r"([^\W\d]\w*)\((.+)\)")
# Other names, such as q(Z), F(x) and SD(X), stand for some one function.
_FUNCTION = re.compile(r"(?:[fghrstuvTφψ]|phi|psi)(?:_\w+|\d*)")
LONGEST = 24  # A longer word is no run of names.


@dataclass(frozen=True)
class Meaning:
    """A variable, and how a word speaks of it."""

    variable: str
    is_value: bool = False  # It is in lower case, so stands for a state.
    primes: int = 0


def _key(name: str) -> str:
    head, under, rest = name.partition("_")
    return folded(GREEK.get(head, head) + under + rest)


def respelled(word: str, names: Collection[str]) -> str | None:
    """Find the one name that differs from a word only as X_1 does from X1, or theta from θ."""
    alike = [x for x in names if _key(x) == _key(word) and x.islower() == word.islower()]
    found = [x for x in alike if re.sub("[^A-Z]", "", x) == re.sub("[^A-Z]", "", word)]
    return found[0] if len(found) == 1 else None


@dataclass(frozen=True)
class Vocabulary:
    """The variables, each with its states if those are known, and the symbols."""

    variables: Mapping[str, Sequence[object] | None]
    symbols: Collection[str]
    bare: Container[str]  # The words that may have another reading.
    has_model: bool

    @cached_property
    def _by_key(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for name in self.variables:
            found.setdefault(_key(name), []).append(name)
        return found

    def meaning(self, word: str) -> Meaning | None:
        """Find the variable that a word is, or is a value of."""
        if word in self.variables:
            return Meaning(word)
        stem = word.rstrip("'")
        alike, primes = self._by_key.get(_key(stem), []), len(word) - len(stem)
        if not primes and self.has_model and (name := respelled(word, alike)):
            return Meaning(name)
        own = [v for v in alike if v == stem or v[0].isupper()]
        own = [v for v in own if self.has_model or v in self.bare]
        return Meaning(own[0], True, primes) if len(own) == 1 and _VALUE.fullmatch(stem) else None

    def reading(self, word: str) -> Meaning | None:
        """Find the meaning of a word where a symbol could stand too. In quotes it is no value."""
        found = self.meaning(word)
        is_other = found and found.is_value and (word not in self.bare or self.symbol(word))
        return None if is_other else found

    def value(self, word: str) -> Meaning | None:
        """Find the variable of which a word is a value."""
        return found if (found := self.reading(word)) and found.is_value else None

    def compares(self, event: Is) -> bool:
        """Say whether ``X=Y`` or ``X=y`` sets one variable beside another."""
        own, label = self.meaning(event.variable), event.label
        if not own or label is None or self.is_state(own.variable, label):
            return False
        other = self.meaning(label)
        is_word = (label.islower() and not self.value(label)) or label[0].isdigit()
        return bool(other and other.variable != own.variable and not is_word)

    def arguments(self, word: str) -> tuple[str, ...]:
        """List the variables of which a word such as f(Y) is any function, if it is one."""
        head, written = call_of(word) or ("", [])
        meanings = [self.meaning(x) for x in written]
        names = tuple(each.variable for each in meanings if each and not each.primes)
        is_own = self.has_model and (self.meaning(word) or self.symbol(word))
        is_function = _FUNCTION.fullmatch(head) and word in self.bare and not is_own
        return names if is_function and len(names) == len(written) else ()

    def symbol(self, word: str) -> str | None:
        """Find the symbol that a word is."""
        if word in self.symbols:
            return word
        return respelled(word, self.symbols) if len(self.symbols) < 2000 else None

    def is_state(self, variable: str, label: str) -> bool:
        """Say whether a label is to be taken as it stands."""
        return label not in self.bare or label in map(str, self.variables.get(variable) or ())

    def listed(self, word: str) -> list[str]:
        """Split a word such as BD into the variables that it lists. Any other stands alone."""
        if word not in self.bare or self.meaning(word):
            return [word]
        parts = run_of(word, lambda part: self.meaning(part) is not None)
        return parts if parts and len(set(parts)) == len(parts) else [word]


def run_of(word: str, is_known: Callable[[str], bool]) -> list[str]:
    """Find the known names that spell a word when run together. Two such runs are an error."""
    ways: dict[int, list[list[str]]] = {0: [[]]}
    for end in range(1, len(word) + 1) if len(word) <= LONGEST and word not in GREEK else ():
        for start in list(ways):
            if (part := word[start:end]) != word and is_known(part):
                ways[end] = [*ways.get(end, []), *([*way, part] for way in ways[start])][:2]
    first, *other = ways.get(len(word), [[]])
    if other:
        raise InputError(f"{word} may be {spell_all(first)}, or {spell_all(other[0])}. Write one.")
    return first


def call_of(word: str) -> tuple[str, list[str]] | None:
    """Split a word such as f(X,Y) into its head and its arguments."""
    found = _CALL.fullmatch(word)
    return found and (found[1], [read_name(x) for x in re.findall(NAME_IN_TEXT, found[2])])


def as_operator(word: str) -> Term | None:
    """Read a word such as Var(X), H(X,Y) or aE(X), which could have been a name."""
    found = re.fullmatch(rf"([a-zα-ω]{{0,2}}?)((?:P|{OPERATOR})\(.*\))", word)
    if not found or re.fullmatch(r"I\([^,]*\)", found[2]):
        return None
    reader = Expressions(found[2])
    term = reader.expression() if found[2].startswith("P") else reader.operator()
    reader.end()
    return apply("mul", Symbol(found[1]), term) if found[1] else term


def arithmetic(
    term: Term, is_known: Callable[[str], bool], may_split: Callable[[str, list[str]], bool]
) -> Term:
    """Read ``rs``, ``x²``, ``ln2``, ``e^w`` and ``w(X)``, where the word itself is not known."""

    def read(x: Term) -> Term:
        match x:
            case Apply("pow" | "div", (_, last)) if parts := factors(leading_word(last)):
                raise InputError(
                    f"In {x}, the {'exponent' if x.op == 'pow' else 'divisor'} may be {parts[0]} "
                    f"alone, or all of {last}. Put brackets around it."
                )
            case Apply("pow", (Symbol("e"), exponent)) if not is_known("e") and may_split("e", []):
                return apply("exp", read(exponent))
            case Apply("pow", (Symbol(word), exponent)) if parts := factors(word):
                return apply("mul", *parts[:-1], apply("pow", parts[-1], read(exponent)))
            case Apply("mul", (bracketed,)):
                return read(bracketed)
            case Symbol(word) if not is_known(word) and may_split(word, []):
                if raised := re.fullmatch(rf"(.+?)({SUPERSCRIPT})(\w*)", word):
                    power = read(apply("pow", Symbol(raised[1]), exponent_of(raised[2])))
                    return apply("mul", power, read(Symbol(raised[3]))) if raised[3] else power
                if number := re.fullmatch("ln([1-9][0-9]{0,8})", word):
                    return apply("log", exponent_of(number[1]))
                return Apply("mul", parts) if (parts := factors(word)) else x
        return with_parts(x, read)

    def factors(word: str) -> tuple[Term, ...]:
        if is_known(word):
            return ()
        head, arguments = call_of(word) or ("", [])
        is_product = len(arguments) == 1 and is_known(head) and is_known(arguments[0])
        parts = [head, *arguments] if is_product else run_of(word, is_known)
        return tuple(map(Symbol, parts)) if parts and may_split(word, parts) else ()

    return read(term)
