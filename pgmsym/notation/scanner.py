"""A place in a claim or a formula, and the syntax errors that point to one."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, cached_property

from pgmsym.errors import InputError
from pgmsym.logic.names import BARE_LABEL, NAME_IN_TEXT, QUOTED, read_name
from pgmsym.notation.grammar import QUOTES, located, require_small
from pgmsym.notation.latex import plain
from pgmsym.notation.limits import MAX_DEPTH

NAME, LABEL = NAME_IN_TEXT, f"{QUOTED}|{BARE_LABEL}"
_SPACE = re.compile(r"\s*+")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern)


class Scanner:
    """Reads text from left to right. White space between its parts is passed over."""

    def __init__(self, text: str) -> None:
        self.source, self._plain = text, plain(require_small(text))
        self.text, self.at, self._depth = self._plain.text, 0, 0
        self.move(0)

    def move(self, to: int) -> None:
        """Go to a position, and past any white space there."""
        self.touches = not self.text[to : to + 1].isspace()  # No space came before what is next.
        self.at = (_SPACE.match(self.text, to) or _SPACE.match("")).end()  # type: ignore[union-attr]

    def peek(self, pattern: str, at: int | None = None) -> re.Match[str] | None:
        """Match what comes next, and stay."""
        return _compiled(pattern).match(self.text, self.at if at is None else at)

    def take(self, pattern: str) -> re.Match[str] | None:
        """Match what comes next, and move past it."""
        if found := self.peek(pattern):
            self.move(found.end())
        return found

    def expect(self, pattern: str, what: str) -> str:
        """Take what must come next. `what` is how to ask the user for it."""
        if not (found := self.take(pattern)):
            raise self.missing(what)
        return found[0]

    def name(self, what: str = "A variable") -> str:
        """Take a name, bare or in quotes."""
        return read_name(self.expect(NAME, what))

    def opening(self) -> int | None:
        """Take an opening bracket of any kind, and give its position."""
        found = self.take(r"\\?([(\[{])")
        return found.start(1) if found else None

    def close(self, opening: int) -> None:
        """Take the bracket that closes the one at a position."""
        own, closer = self.text[opening], _CLOSERS[self.text[opening]]
        if self.at == len(self.text):
            raise self.error(f"Syntax error. This '{own}' is never closed.", opening)
        self.expect(rf"\\?\{closer}", f"The '{closer}' that closes the '{own}'")

    def end(self) -> None:
        """Refuse anything more, but for the full stop or the comma of a sentence."""
        if not self.take(r"[.,]?\s*\Z"):
            raise self.missing("")

    @cached_property
    def closing(self) -> dict[int, int]:
        """The position just after the closing bracket, for each opening one that has one."""
        found, stack = {}, []
        for each in re.finditer(rf"{QUOTES.pattern}|([(\[{{])|([)\]}}])", self.text):
            if each[1]:
                stack.append(each.start())
            elif each[2] and stack:
                found[stack.pop()] = each.end()
        return found

    def is_group(self, then: str) -> bool:
        """Say whether a bracket opens here, and its closing one is followed by this."""
        opening = self.peek(r"\\?([(\[{])")
        end = self.closing.get(opening.start(1), len(self.text)) if opening else None
        return end is not None and bool(self.peek(rf"\s*(?:{then})", end))

    @contextmanager
    def nested(self) -> Iterator[None]:
        """Count the nesting, and refuse too much."""
        self._depth += 1
        if self._depth > MAX_DEPTH + 1:
            raise InputError(f"The expression is nested more than {MAX_DEPTH} deep.")
        try:
            yield
        finally:
            self._depth -= 1

    def error(self, message: str, at: int | None = None) -> InputError:
        """Make an error that points at its place in the user's own text."""
        position = self._plain.origin(self.at if at is None else at)
        return located(message, self.source, min(position, len(self.source.rstrip())))

    def missing(self, what: str) -> InputError:
        """Make the error for something that should come next, and does not."""
        rest = self.source[self._plain.origin(self.at) :].strip() if self.peek(r"\S") else ""
        word = re.match(r"\\?\w{1,30}|.", rest)
        if word and word[0].startswith("\\") and self.peek(r"\\[A-Za-z]"):
            return self.error(f"Syntax error. {word[0]} is not a LaTeX command that pgmsym reads.")
        found = f"I did not expect {word[0]!r}" if word else "The text ends too soon"
        hint = f" {what} should come here." if what else ""
        if self.peek(r"[\w(]") and re.search(r"[\w)]\s*\Z", self.text[: self.at][-80:]):
            hint += " To multiply, write *. To list, write a comma."
        return self.error(f"Syntax error. {found}.{hint}")
