"""XML, as a tree of the elements that a format allows."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from xml.parsers import expat

from pgmsym.errors import InputError
from pgmsym.formats.files import at_line, decoded, read_bytes

# An editor that saves in one of the usual encodings leaves the declaration as it was.
_OTHER_ENCODING = re.compile(
    rb"""(?i)<\?xml[^>]*encoding=["'](?!utf|(?:us-)?ascii|iso-8859-1["']|windows-1252)"""
)


@dataclass
class Element:
    file: str
    tag: str
    line: int
    attributes: dict[str, str]
    pieces: list[str] = field(default_factory=list)
    children: list["Element"] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(self.pieces).strip()

    def all(self, tag: str) -> list["Element"]:
        return [each for each in self.children if each.tag == tag]

    def error(self, message: str, line: int | None = None) -> InputError:
        return at_line(self.file, line or self.line, message)

    def one(self, tag: str) -> "Element":
        if len(found := self.all(tag)) != 1:
            raise self.error(f"<{self.tag}> needs one <{tag}>, and has {len(found)}.")
        return found[0]


def read_xml(path: Path, language: str, inside: Mapping[str, Collection[str] | None]) -> Element:
    """Read a file's top element. Tags and attributes are in upper case.

    `inside` lists what each element may hold, or has None where that is to be skipped. So the
    nesting is shallow, and nothing unknown is dropped in silence.
    """
    file, raw = str(path), read_bytes(path)
    data = raw if _OTHER_ENCODING.match(raw) else decoded(raw, file).lstrip()
    parser, stack = expat.ParserCreate(), [Element(file, "", 1, {})]

    def start(name: str, attributes: dict[str, str]) -> None:
        tag, line, parent = name.upper(), parser.CurrentLineNumber, stack[-1]
        if (allowed := inside.get(parent.tag, ())) is None:
            stack.append(Element(file, parent.tag, line, {}))
            return
        if tag not in allowed:
            top = f"at the top, where <{min(allowed, default='')}> belongs"
            where = f"inside <{parent.tag}>" if parent.tag else top
            raise at_line(file, line, f"{language} has no <{name[:40]}> {where}.")
        stack.append(Element(file, tag, line, {k.upper(): x for k, x in attributes.items()}))
        parent.children.append(stack[-1])

    def refuse(name: str, *_: object) -> None:
        message = f"The XML entity {name[:40]!r} is refused, since entities can swell without end."
        raise at_line(file, parser.CurrentLineNumber, message)

    parser.specified_attributes = parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, lambda _: stack.pop()
    parser.CharacterDataHandler = lambda text: stack[-1].pieces.append(text)
    parser.EntityDeclHandler = parser.SkippedEntityHandler = refuse
    try:
        parser.Parse(data, True)
    except InputError:
        raise
    except (expat.ExpatError, ValueError, LookupError) as error:
        cause = str(error).partition(": line")[0]
        message = f"This is not well-formed XML: {cause}."
        raise at_line(file, parser.ErrorLineNumber, message) from None
    return stack[0].children[0]
