"""The Bayesian Interchange Format, in the dialects of bnlearn, JavaBayes, pgmpy and aGrUM."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from pgmsym.formats.blocks import split_names
from pgmsym.formats.decimals import Writing
from pgmsym.formats.declarations import DeclaredCPD, DeclaredVariable, Loaded, Numbers, network_of
from pgmsym.formats.files import TextFile
from pgmsym.formats.plain import Written, plain_bayesian, require_writable
from pgmsym.models.core.states import MAX_CELLS, MAX_STATES
from pgmsym.notation.patterns import repeated

_GAP = repeated(r"[\s,]++|//[^\n]*+|/\*.*?\*/")  # Commas are optional everywhere.
# A property means nothing here. One that lacks its semicolon must not take a row with it.
_ROW = r"\b(?:table|default)\s+[\d.]|\n\s*+(?:\([^()\n]*+\)\s*[\d.]|type\s+discrete)"
_REMARK = repeated(rf'"[^"]*+"|\{{[^{{}};]*+\}}|(?!{_ROW})[^;"{{}}]')
_NOTES = repeated(rf'property(?=[\s"]){_REMARK}(?:;|(?=\}})){_GAP}')
_WORD = repeated(r'[^\s,{}()\[\]|;"/]++|/(?![/*])', "+")
_PHRASE = repeated(r'[^{}()\[\]|;"/]++|/(?![/*])', "+")
_TOKEN = re.compile(rf"{_GAP}{_NOTES}({_WORD}|.|\Z)", re.DOTALL)
_WORDS = re.compile(rf'{_GAP}(?:"([^"\n]*+)"|({_PHRASE}))?', re.DOTALL)
_COMMENTS = re.compile(r'("[^"\n]*+")|//[^\n]*+|/\*.*?\*/', re.DOTALL)
_RAW = {
    end: re.compile(repeated(rf"{_COMMENTS.pattern.replace('(', '(?:')}|[^{{}}{end}]"), re.DOTALL)
    for end in "{};"
}
_UNWRITABLE = re.compile('["\n\r\0]')


class _Cursor(TextFile):
    """A cursor in the text. `token` is what comes next, after any comment or property."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._move(0)

    def _move(self, offset: int) -> None:
        self._done, match = offset, _TOKEN.match(self.text, offset)
        self.token, self.at = (match[1], match.start(1)) if match else ("", offset)

    def take(self, *tokens: str, called: str = "") -> str:
        if (taken := self.token) not in tokens:
            found = repr(taken[:40]) if taken else "the end of the file"
            if taken == "property":
                raise self.error("This property does not end with a semicolon.", self.at)
            raise self.error(f"Expected {called or repr(tokens[0])}, but found {found}.", self.at)
        self._move(self.at + len(taken))
        return taken

    def words(self, most: int = MAX_STATES) -> list[str]:
        """The names, labels or numbers up to the next punctuation."""
        found, offset = list[str](), self._done
        while (match := _WORDS.match(self.text, offset)) and match.lastindex:
            found += match[2].replace(",", " ").split(None, most) if match[2] else [match[1]]
            if len(found) > most:
                raise self.error(f"This list passes the limit of {most:,} items.", self.at)
            offset = match.end()
        self._move(offset)
        if self.token in ('"', "/"):
            raise self.error("A quote or a comment is never closed.", self.at)
        return found

    def until(self, end: str) -> str:
        """Take the text up to this character as it stands, less its comments."""
        stop = _RAW[end].match(self.text, self._done)
        text = _COMMENTS.sub(lambda m: m[1] or " ", stop[0] if stop else "")
        self._move(stop.end() if stop else self._done)
        return text.strip()


def read_bif(path: Path) -> Loaded:
    source, variables, probabilities = _Cursor(path), [], []
    awkward = dict[str, Sequence[str]]()  # Variables whose name or labels have spaces or brackets.
    while source.token:
        kinds = "network", "variable", "probability"
        at, kind = source.at, source.take(*kinds, called="network, variable or probability")
        if kind == "variable":
            variables.append(each := _variable(source, at))
            if not all(re.fullmatch(_WORD, word) for word in (each.name, *each.states)):
                awkward[each.name] = each.states
        elif kind == "probability":
            probabilities.append(_probability(source, at, awkward))
        else:
            source.words()
            source.take("{")
            source.take("}")
        if source.token == ";":
            source.take(";")
    return network_of(variables, probabilities, source.error)


def _variable(source: _Cursor, at: int) -> DeclaredVariable:
    name = source.until("{").removeprefix('"').removesuffix('"')
    if not name or re.search('["\n]', name):
        raise source.error("A variable needs one name, and then a '{'.", at)
    for token in ("{", "type", "discrete", "["):
        source.take(token)
    count = source.words()
    source.take("]")
    source.take("{")
    text = source.until("}")
    if len(text.replace(",", " ").split(None, MAX_STATES)) > MAX_STATES:
        raise source.error(f"This list passes the limit of {MAX_STATES:,} items.", at)
    states = _labels(text, count)
    source.take("}")
    if count != [str(len(states))]:
        raise source.error(
            f"{name} declares {' '.join(count)[:40]} states, and lists {len(states)}.", at
        )
    if source.token == ";":
        source.take(";")
    source.take("}")
    return DeclaredVariable(name, states, at)


def _labels(text: str, count: list[str]) -> list[str]:
    """Split labels in the way that gives as many as were declared: commas are optional."""
    by_spaces = [word.strip('"') for word in re.findall(r'"[^"\n]*"|[^\s,"]+', text)]
    if count == [str(len(by_spaces))] and not re.search(r"[(\[]", re.sub('"[^"]*"', "", text)):
        return by_spaces
    # As in (0, 10], or "a, b", a comma may be part of a label.
    label = repeated(r'"[^"\n]*"|[(\[\]][^,(\[\])]*,[^,(\[\])]*[)\]\[]|[^,]', "+")
    for parts in (re.findall(label, text), text.split(",")):
        if count == [str(len(found := [x.strip().strip('"') for x in parts if x.strip()]))]:
            return found
    return by_spaces


def _probability(source: _Cursor, at: int, awkward: Mapping[str, Sequence[str]]) -> DeclaredCPD:
    source.take("(")
    head, closed, rest = source.until("{").rpartition(")")
    child, bar, given = _around_bar(head)
    names = split_names(child, awkward)
    if not closed or rest or not names or (bar and len(names) > 1):
        raise source.error("Expected probability ( child | parents ), and then a '{'.", at)
    source.take("{")
    found = DeclaredCPD(names[0], names[1:] + split_names(given, awkward), at)
    known = [label for name in found.parents for label in awkward.get(name, ())]
    while source.token != "}":
        start, labels = source.at, []
        kind = source.take("(", "table", "default", called="a row, table, default or '}'")
        if kind == "(" and known:
            inside, _, rest = source.until(";").rpartition(")")
            labels, numbers = split_names(inside, known), rest.replace(",", " ").split()
        else:
            if kind == "(":
                labels = source.words()
                source.take(")")
            numbers = source.words(MAX_CELLS)
        found.entries.append(Numbers("row" if kind == "(" else kind, labels, numbers, start))
        source.take(";")
    source.take("}")
    return found


def _around_bar(text: str) -> tuple[str, str, str]:
    """Part text at its first bar outside quotes."""
    bars = (found.start() for found in re.finditer(r'"[^"]*"|\|', text) if found[0] == "|")
    at = next(bars, len(text))
    return text[:at], text[at : at + 1], text[at + 1 :]


def write_bif(model: object) -> Written:
    """In the dialect of bnlearn, with labelled rows, which the other tools read too."""
    (network, lost), writing = plain_bayesian(model, "BIF"), Writing()
    require_writable(network, "BIF", _UNWRITABLE)

    def listed(words: tuple[object, ...]) -> str:
        return ", ".join(w if re.fullmatch(_WORD, w) else f'"{w}"' for w in map(str, words))

    lines = ["network unknown {", "}"]
    for name, states in network.states.items():
        kind = f"  type discrete [ {len(states)} ] {{ {listed(states)} }};"
        lines += [f"variable {listed((name,))} {{", kind, "}"]
    for name, cpd in network.cpds.items():
        given = f" | {listed(cpd.parents)}" if cpd.parents else ""
        lines.append(f"probability ( {listed((name,))}{given} ) {{")
        for labels, row in cpd.rows.items():
            start = f"({listed(labels)})" if labels else "table"
            lines.append(f"  {start} {', '.join(writing.row(tuple(row)))};")
        lines.append("}")
    return "\n".join(lines) + "\n", lost + writing.losses("rows")
