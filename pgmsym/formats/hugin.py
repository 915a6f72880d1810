"""Hugin's NET language. A table lists its rows in turn, and the last parent changes fastest."""

import re
from itertools import pairwise
from pathlib import Path

from pgmsym.formats.blocks import Passage, Section, Source, split_names, words
from pgmsym.formats.declarations import DeclaredCPD, DeclaredVariable, Loaded, Numbers, network_of
from pgmsym.logic.names import spell

_NODE = re.compile(r"(?:discrete\s+)?node\s+(\S.*)")
_FIRST_NODE = re.compile(r"(?m)^\s*(?:discrete|continuous|node|decision|utility|instance)\s")
_POTENTIAL = re.compile(r"potential\s*\(([^|]+)\|?([^|]*)\)")


def read_hugin(path: Path) -> Loaded:
    """Read a network of discrete chance nodes, as Hugin, SamIam, bnlearn or pgmpy write one."""
    source = Source(path, "%.*")
    blocks = list(source.blocks(Passage(source.text, 0)))
    if len(blocks) == 1 and blocks[0].heading.text.startswith("class"):
        blocks = list(source.blocks(_without_settings(blocks[0].body)))
    variables, potentials = [], []
    for block in blocks:
        if node := _NODE.fullmatch(heading := block.heading.text):
            variables.append(DeclaredVariable(node[1], _states(source, block), block.heading.at))
        elif potential := _POTENTIAL.fullmatch(heading):
            potentials.append((potential, block))
        elif heading != "net":
            message = f"Only discrete chance nodes and potentials are read, not {heading[:40]!r}."
            raise source.error(message, block.heading.at)
    names, probabilities = [each.name for each in variables], []
    for heading_parts, block in potentials:
        child, settings = heading_parts[1].strip(), _settings(source, block)
        if "data" not in settings:
            message = f"The potential of {spell(child)} has no data. In Hugin, generate its table."
            raise source.error(message, block.heading.at)
        data = settings["data"]
        table = Numbers("rows", [], re.findall(r"[^\s(),]+", data.text), data.at)
        parents = split_names(heading_parts[2], names)
        probabilities.append(DeclaredCPD(child, parents, block.heading.at, [table]))
    return network_of(variables, probabilities, source.error)


def _without_settings(body: Passage) -> Passage:
    """Skip the settings with which a class starts, up to its first node."""
    first = _FIRST_NODE.search(body.text)
    return Passage(body.text[first.start() :], body.at + first.start()) if first else body


def _settings(source: Source, block: Section) -> dict[str, Passage]:
    found: dict[str, Passage] = {}
    for statement in source.statements(block.body):
        name, is_set, value = (part.strip() for part in statement.text.partition("="))
        if not is_set or not re.fullmatch(r"[\w.]+", name):
            raise source.error(f"Expected name = value, not {statement.text[:40]!r}.", statement.at)
        if name in found and name in ("data", "states"):
            raise source.error(f"{name} is given twice.", statement.at)
        found[name] = Passage(value, statement.at)
    return found


def _states(source: Source, block: Section) -> list[str]:
    """List a node's labels. A numbered or an interval node has values in their place."""
    settings = _settings(source, block)
    texts = (settings[key].text if key in settings else "" for key in ("states", "state_values"))
    labels, values = (words(each.removeprefix("(").removesuffix(")")) for each in texts)
    if any(labels) or not values:
        return labels if any(labels) else [str(i) for i in range(len(labels))]
    is_interval = "subtype" in settings and settings["subtype"].text == "interval"
    return [f"{low} - {high}" for low, high in pairwise(values)] if is_interval else values
