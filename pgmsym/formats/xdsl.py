"""GeNIe's XDSL. A table lists its rows one after another, and the last parent changes fastest."""

import re
from pathlib import Path

from pgmsym.formats.blocks import split_names
from pgmsym.formats.declarations import DeclaredCPD, DeclaredVariable, Loaded, Numbers, network_of
from pgmsym.formats.elements import Element, read_xml
from pgmsym.logic.names import spell
from pgmsym.models.core.states import MAX_CELLS

LAST_KNOWN_AGRUM = [3, 3, 1]
_OTHER_NODES = ("NOISYMAX", "NOISYADDER", "DECISION", "UTILITY", "MAU", "EQUATION", "DEMORGAN")
_ABOUT = ("PROPERTY", "OBSCOST")  # Notes, and the costs of observing.
INSIDE = {
    "": ("SMILE",),
    "SMILE": ("NODES", "PROPERTIES", "EXTENSIONS", "CASES", "OBSERVATIONCOST", "DYNAMIC"),
    "NODES": ("CPT", "DETERMINISTIC", *_OTHER_NODES),
    "CPT": ("STATE", "PARENTS", "PROBABILITIES", *_ABOUT),
    "DETERMINISTIC": ("STATE", "PARENTS", "RESULTINGSTATES", *_ABOUT),
    "EXTENSIONS": ("GENIE",),
    **dict.fromkeys(["PROPERTIES", "GENIE", "CASES", "OBSERVATIONCOST", "DYNAMIC"]),
    **dict.fromkeys([*_OTHER_NODES, *_ABOUT]),
}


def read_xdsl(path: Path) -> Loaded:
    """Read a network of general and deterministic chance nodes."""
    top = read_xml(path, "XDSL", INSIDE)
    nodes = top.one("NODES").children
    for each in (*top.all("DYNAMIC"), *(node for node in nodes if "DYNAMIC" in node.attributes)):
        raise each.error("This network is dynamic. Unroll it in GeNIe, and save that.")
    variables = [_variable(node) for node in nodes]
    names, probabilities = [each.name for each in variables], []
    for node, own in zip(nodes, variables, strict=True):
        parents = split_names(" ".join(each.text for each in node.all("PARENTS")), names)
        if len(parents) > 1 and _is_from_agrum(top):
            parents.reverse()
        probabilities.append(DeclaredCPD(own.name, parents, own.at, [_table(node, own)]))
    return network_of(variables, probabilities, top.error)


def _is_from_agrum(top: Element) -> bool:
    """Recognize a file of pyAgrum, which writes its tables with the first parent fastest."""
    for writer in (each for part in top.all("EXTENSIONS") for each in part.all("GENIE")):
        if found := re.fullmatch(r"aGrUM ([0-9.]{1,20}).*", writer.attributes.get("APP", "")):
            if [*map(int, re.findall("[0-9]+", found[1]))] <= LAST_KNOWN_AGRUM:
                return True
            raise writer.error(
                f"aGrUM {found[1]} wrote this file. Earlier releases put the rows of a table in "
                "another order than GeNIe does, and this one may. Save it from there as BIF."
            )
    return False


def _id(element: Element) -> str:
    if not (found := element.attributes.get("ID")):
        raise element.error(f"<{element.tag.lower()}> needs an id.")
    return found


def _variable(node: Element) -> DeclaredVariable:
    name = _id(node)
    if node.tag in _OTHER_NODES:
        mend = " In GeNIe, change its type to Chance - General." * node.tag.startswith("NOISY")
        raise node.error(f"{spell(name)} is a {node.tag.lower()} node, not a table.{mend}")
    return DeclaredVariable(name, [_id(state) for state in node.all("STATE")], node.line)


def _table(node: Element, own: DeclaredVariable) -> Numbers:
    if node.tag == "CPT":
        table = node.one("PROBABILITIES")
        return Numbers("rows", [], table.text.split(None, MAX_CELLS), table.line)
    table = node.one("RESULTINGSTATES")
    results = split_names(table.text, own.states)
    for label in sorted(set(results).difference(own.states)):
        raise table.error(f"{spell(own.name)} has no state {label[:40]!r}.")
    if len(results) * len(own.states) > MAX_CELLS:
        raise table.error(f"This table passes the limit of {MAX_CELLS:,} cells.")
    numbers = [str(int(state == result)) for result in results for state in own.states]
    return Numbers("rows", [], numbers, table.line)
