"""Text made of blocks, each ``heading { statement; ... }``, as Hugin's and MSBN's files are."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from pgmsym.formats.files import TextFile
from pgmsym.notation.patterns import STRING

_SIGNS = re.compile(rf'{STRING}|[{{}}();"]')


@dataclass(frozen=True)
class Passage:
    text: str
    at: int


@dataclass(frozen=True)
class Section:
    heading: Passage
    body: Passage


class Source(TextFile):
    """A file's text, with spaces in place of its comments, so that each offset stays."""

    def __init__(self, path: Path, comment: str) -> None:
        """Read a file in which this pattern, outside quotes, is a comment."""
        super().__init__(path)
        self.text = re.sub(f"{STRING}|{comment}", _blank, self.text)

    def blocks(self, passage: Passage) -> Iterator[Section]:
        start = opened = 0
        for sign, depth in self._signs(passage, "{}"):
            if sign[0] == "{" and depth == 1:
                opened = sign.start()
            elif sign[0] == "}" and depth == 0:
                heading = _part(passage, start, opened)
                yield Section(heading, _part(passage, opened + 1, sign.start()))
                start = sign.end()
        self._require_nothing(_part(passage, start, len(passage.text)), "a '{'")

    def statements(self, passage: Passage) -> Iterator[Passage]:
        start = 0
        for sign, depth in self._signs(passage, "{}()"):
            if sign[0] == ";" and depth == 0:
                if (found := _part(passage, start, sign.start())).text:
                    yield found
                start = sign.end()
        self._require_nothing(_part(passage, start, len(passage.text)), "a ';'")

    def _signs(self, passage: Passage, brackets: str) -> Iterator[tuple[re.Match[str], int]]:
        """Give each sign outside quotes, and how deep in these brackets the text after it is."""
        opened = list[int]()
        for sign in _SIGNS.finditer(passage.text):
            if sign[0] == '"' or (sign[0] in brackets[1::2] and not opened):
                raise self.error(f"This {sign[0]} has no partner.", passage.at + sign.start())
            if sign[0] in brackets[::2]:
                opened.append(sign.start())
            elif sign[0] in brackets[1::2]:
                opened.pop()
            yield sign, len(opened)
        for at in opened:
            raise self.error(f"This {passage.text[at]} is never closed.", passage.at + at)

    def _require_nothing(self, rest: Passage, wanted: str) -> None:
        if rest.text:
            raise self.error(f"Expected {wanted} after {rest.text[:40]!r}.", rest.at)


def _part(passage: Passage, start: int, end: int) -> Passage:
    text = passage.text[start:end].lstrip("; \t\n\xa0")
    return Passage(text.rstrip(), passage.at + end - len(text))


def _blank(found: re.Match[str]) -> str:
    return found[0] if found[0].startswith('"') else re.sub(".", " ", found[0])


def words(text: str) -> list[str]:
    """List the quoted and the bare items between spaces and commas."""
    found = re.findall(rf'{STRING}|[^\s,"]+', text)
    return [re.sub(r'\\(["\\])', r"\1", x[1:-1]) if x.startswith('"') else x for x in found]


def split_names(text: str, known: Collection[str]) -> list[str]:
    """Split a list of names at commas and spaces, but keep a known name whole that has them."""
    awkward = sorted((name for name in known if re.search(r"[\s,]", name)), key=len, reverse=True)
    whole = "".join(rf"{re.escape(name)}(?![^\s,])|" for name in awkward)
    return [word.strip('"') for word in re.findall(rf'{whole}"[^"]*"|[^\s,]+', text)]
