"""The text of a BIF file, as declarations. What they mean is left to `bif`."""

import re
from dataclasses import dataclass, field

from pgmsym.errors import InputError

_TOKEN = re.compile(
    r"""
      (?:\s|,|//[^\n]*|/\*.*?\*/)*+        # Commas are optional everywhere.
      ( property\s(?:"[^"]*"|[^;"{}])*+(?:;|(?=\}))  # A note, which means nothing here.
      | "[^"\n]*"
      | [{}()\[\]|;]
      | (?:[^\s,{}()\[\]|;"/]|/(?![/*]))++
      | .
      | \Z )
    """,
    re.VERBOSE | re.DOTALL,
)
PUNCTUATION = frozenset("{}()[]|;")


@dataclass(frozen=True)
class Variable:
    name: str
    states: list[str]
    at: int  # An offset in the text.


@dataclass(frozen=True)
class Entry:
    kind: str  # "row", "table" or "default".
    labels: list[str]
    numbers: list[str]
    at: int


@dataclass(frozen=True)
class Probability:
    child: str
    parents: list[str]
    at: int
    entries: list[Entry] = field(default_factory=list)


class Source:
    """A cursor over the tokens."""

    def __init__(self, text: str, name: str) -> None:
        self.text, self.name = text, name
        self._tokens = _TOKEN.finditer(text)
        self.token, self.at = "", 0
        self.advance()

    def error(self, message: str, at: int | None = None) -> InputError:
        line = self.text.count("\n", 0, self.at if at is None else at) + 1
        return InputError(f"{self.name}, line {line}: {message}")

    def advance(self) -> str:
        taken = self.token
        for match in self._tokens:
            self.token, self.at = match[1], match.start(1)
            if not (self.token.startswith("property") and self.token[8:9].isspace()):
                break
        if "\ufffd" in self.token:
            raise self.error(f"{self.token[:40]!r} is not UTF-8 text. Save the file as UTF-8.")
        return taken

    def unexpected(self, wanted: str) -> InputError:
        found = repr(self.token[:40]) if self.token else "the end of the file"
        return self.error(f"Expected {wanted}, but found {found}.")

    def expect(self, token: str) -> None:
        if self.token != token:
            raise self.unexpected(repr(token))
        self.advance()

    def words(self) -> list[str]:
        found = []
        while self.token and self.token not in PUNCTUATION:
            if self.token in ('"', "/"):
                raise self.error("A quote or a comment is never closed.")
            found.append(self.advance().strip('"'))
        return found


def declarations(source: Source) -> tuple[list[Variable], list[Probability]]:
    variables, probabilities = [], []
    while source.token:
        if source.token not in ("network", "variable", "probability"):
            raise source.unexpected("network, variable or probability")
        at, kind = source.at, source.advance()
        if kind == "variable":
            variables.append(_variable(source, at))
        elif kind == "probability":
            probabilities.append(_probability(source, at))
        else:
            source.words()
            source.expect("{")
            source.expect("}")
    return variables, probabilities


def _variable(source: Source, at: int) -> Variable:
    names = source.words()
    if len(names) != 1:
        raise source.error("A variable needs one name. Put a name with spaces in quotes.", at)
    for token in ("{", "type", "discrete", "["):
        source.expect(token)
    count = source.words()
    source.expect("]")
    source.expect("{")
    states = source.words()
    source.expect("}")
    if count != [str(len(states))]:
        raise source.error(
            f"{names[0]} declares {' '.join(count)[:40]} states, and lists {len(states)}.", at
        )
    if source.token == ";":
        source.advance()
    source.expect("}")
    return Variable(names[0], states, at)


def _probability(source: Source, at: int) -> Probability:
    source.expect("(")
    names = source.words()
    if source.token == "|" and len(names) == 1:
        source.advance()
        names += source.words()
    if not names:
        raise source.unexpected("a variable")
    source.expect(")")
    source.expect("{")
    found = Probability(names[0], names[1:], at)
    while source.token != "}":
        if source.token not in ("(", "table", "default"):
            raise source.unexpected("a row, table, default or '}'")
        start, kind, labels = source.at, source.advance(), []
        if kind == "(":
            kind, labels = "row", source.words()
            source.expect(")")
        found.entries.append(Entry(kind, labels, source.words(), start))
        source.expect(";")
    source.advance()
    return found
