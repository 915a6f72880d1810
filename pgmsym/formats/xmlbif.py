"""XMLBIF 0.3. A table lists its rows one after another, and the last GIVEN changes fastest."""

import re
from dataclasses import replace
from html import escape
from pathlib import Path

from pgmsym.formats.decimals import Writing
from pgmsym.formats.declarations import DeclaredCPD, DeclaredVariable, Loaded, Numbers, network_of
from pgmsym.formats.elements import Element, read_xml
from pgmsym.formats.plain import Written, plain_bayesian, require_writable
from pgmsym.logic.names import brief, spell
from pgmsym.models.core.states import MAX_CELLS

INSIDE = {
    "": ("BIF",),
    "BIF": ("NETWORK",),
    "NETWORK": ("NAME", "PROPERTY", "VARIABLE", "DEFINITION"),
    "VARIABLE": ("NAME", "OUTCOME", "PROPERTY", "OBSERVED"),
    "DEFINITION": ("FOR", "GIVEN", "TABLE", "PROPERTY"),
}
_UNWRITABLE = re.compile(r"^\s|\s$|[\0-\x1f\ufffe\uffff]")


def read_xmlbif(path: Path) -> Loaded:
    variables, probabilities = [], []
    network = read_xml(path, "XMLBIF 0.3", INSIDE).one("NETWORK")
    for each in network.all("VARIABLE"):
        name, kind = each.one("NAME").text, each.attributes.get("TYPE", "nature")
        if kind.lower() not in ("nature", "chance", "discrete"):
            raise each.error(f"{name} is of the type {kind[:40]!r}, not a chance node.")
        variables.append(DeclaredVariable(name, [x.text for x in each.all("OUTCOME")], each.line))
    for each in network.all("DEFINITION"):
        child, table = each.one("FOR").text, each.one("TABLE")
        numbers = Numbers("rows", [], table.text.split(None, MAX_CELLS), table.line)
        parents = [x.text for x in each.all("GIVEN")]
        probabilities.append(DeclaredCPD(child, parents, each.line, [numbers]))
    cpd = next((each for each in probabilities if len(each.parents) > 1), None)
    if cpd and _is_from_old_agrum(network):
        raise network.error(
            "Early releases of aGrUM wrote files like this one, and listed the GIVENs of "
            f"{spell(cpd.child)} in another order than its table has them. Load the network's BIF "
            "file. Or put the GIVENs in order, and give the <NETWORK> a <NAME>.",
            cpd.at,
        )
    observed = [each for each in network.all("VARIABLE") if each.all("OBSERVED")]
    names = brief([spell(each.one("NAME").text) for each in observed])
    note = f"The network is loaded without the evidence on {names}. Put that after a claim's bar."
    loaded = network_of(variables, probabilities, network.error)
    return replace(loaded, notes=[note] * bool(observed))


def _is_from_old_agrum(network: Element) -> bool:
    """Recognize such a file: it has no name, and a property before each variable's outcomes."""
    tags = ([x.tag for x in each.children[1:3]] for each in network.all("VARIABLE"))
    return not network.all("NAME") and all(own == ["PROPERTY", "OUTCOME"] for own in tags)


def write_xmlbif(model: object) -> Written:
    (network, lost), writing = plain_bayesian(model, "XMLBIF"), Writing()
    require_writable(network, "XMLBIF", _UNWRITABLE)

    def tagged(tag: str, *texts: object) -> list[str]:
        return [f"  <{tag}>{escape(str(text), quote=False)}</{tag}>" for text in texts]

    lines = ['<?xml version="1.0" encoding="UTF-8"?>', '<BIF VERSION="0.3">', "<NETWORK>"]
    lines.append("<NAME>unknown</NAME>")
    for name, states in network.states.items():
        inside = tagged("NAME", name) + tagged("OUTCOME", *states)
        lines += ['<VARIABLE TYPE="nature">', *inside, "</VARIABLE>"]
    for name, cpd in network.cpds.items():
        table = " ".join(x for row in cpd.rows.values() for x in writing.row(tuple(row)))
        inside = tagged("FOR", name) + tagged("GIVEN", *cpd.parents) + tagged("TABLE", table)
        lines += ["<DEFINITION>", *inside, "</DEFINITION>"]
    return "\n".join([*lines, "</NETWORK>", "</BIF>", ""]), lost + writing.losses("rows")
