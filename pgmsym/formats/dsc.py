"""Microsoft's DSC format, as bnlearn and GeNIe write it. A row names its parents' positions."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from pgmsym.formats.blocks import Passage, Section, Source, split_names, words
from pgmsym.formats.declarations import DeclaredCPD, DeclaredVariable, Loaded, Numbers, network_of
from pgmsym.logic.names import spell
from pgmsym.notation.patterns import STRING

_OPENING = re.compile(rf"\s*belief\s+network\s+(?:{STRING}|\w+)")
_NODE = re.compile(r"node\s+(\S.*)")
_PROBABILITY = re.compile(r"probability\s*\(([^|]+)\|?([^|]*)\)")
_TYPE = re.compile(r"(?s)type\s*[:=]\s*discrete\s*\[\s*([0-9]{1,9})\s*\]\s*=?\s*\{(.*)\}")
_ROW = re.compile(r"(?s)(?:(?:\(([^()]*)\)|(default))\s*[:=]?)?([-+\s0-9.,eE]+)")


def read_dsc(path: Path) -> Loaded:
    source = Source(path, r"//.*|/\*[\s\S]*?\*/")
    if not (opening := _OPENING.match(source.text)):
        raise source.error('A DSC file starts with belief network "name".', 0)
    variables, tables = [], []
    for block in source.blocks(Passage(source.text[opening.end() :], opening.end())):
        if node := _NODE.fullmatch(heading := block.heading.text):
            variables.append(_variable(source, node[1].strip('"'), block))
        elif table := _PROBABILITY.fullmatch(heading):
            tables.append((table, block))
        elif heading not in ("", "properties"):
            message = f"Expected node or probability, but found {heading[:40]!r}."
            raise source.error(message, block.heading.at)
    states, probabilities = {each.name: each.states for each in variables}, []
    for names, block in tables:
        parents = split_names(names[2], states)
        rows = [_row(source, each, parents, states) for each in source.statements(block.body)]
        child = names[1].strip().strip('"')
        probabilities.append(DeclaredCPD(child, parents, block.heading.at, rows))
    return network_of(variables, probabilities, source.error)


def _variable(source: Source, name: str, block: Section) -> DeclaredVariable:
    for statement in source.statements(block.body):
        if found := _TYPE.fullmatch(statement.text):
            if len(labels := words(found[2])) != int(found[1]):
                message = f"{spell(name)} declares {found[1]} states, and lists {len(labels)}."
                raise source.error(message, statement.at)
            return DeclaredVariable(name, labels, block.heading.at)
    message = f'{spell(name)} needs a line such as type : discrete [ 2 ] = {{ "no", "yes" }};'
    raise source.error(message, block.heading.at)


def _row(
    source: Source, row: Passage, parents: Sequence[str], states: Mapping[str, Sequence[str]]
) -> Numbers:
    if not (found := _ROW.fullmatch(row.text)):
        raise source.error(f"Only rows of numbers are read, not {row.text[:40]!r}.", row.at)
    labels = words(found[1] or "")
    for i, (name, position) in enumerate(zip(parents, labels, strict=False)):
        if name in states:  # Else the parent is refused later, by its name.
            if not re.fullmatch("[0-9]{1,9}", position) or int(position) >= len(states[name]):
                message = f"{spell(name)} has no state at position {position[:40]!r}."
                raise source.error(message, row.at)
            labels[i] = states[name][int(position)]
    return Numbers("default" if found[2] else "row", labels, words(found[3]), row.at)
