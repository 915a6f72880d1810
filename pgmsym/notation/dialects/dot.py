"""Graphviz's DOT. pydot parses it, and an edge means what Graphviz would draw for it."""

import html
import re
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import product
from typing import Any

from pgmsym.errors import InputError
from pgmsym.logic.names import spell
from pgmsym.notation.dialects.parts import Link, Parts, parts_of, require_few_edges
from pgmsym.notation.grammar import located
from pgmsym.notation.patterns import STRING

MAX_LENGTH = 200_000
MAX_DEPTH = 8  # pydot reads a subgraph twice for each one that it is in.
Marks = Mapping[str, str]
_ARROW = re.compile(r"[lr]?(?:vee|open|halfopen)|o?[lr]?normal|empty")
_SERIAL = re.compile(r"(?i)(?:n|node|v)?_?[0-9]+")  # An id that a program made up.
_KINDS = {(False, True): "->", (True, False): "<-", (True, True): "<->", (False, False): "--"}


class DotSyntaxError(InputError):
    """The text is not DOT."""


@dataclass
class _Drawing:
    """Nodes and edges by their ids, each with its own marks and the defaults that it met."""

    nodes: dict[str, dict[str, str]] = field(default_factory=dict)
    edges: list[tuple[str, str, Marks]] = field(default_factory=list)

    def read(self, graph: Mapping[str, Any], defaults: Mapping[str, Marks]) -> list[str]:
        """Take the statements of a graph or a subgraph in order, and list its nodes."""
        kinds = (graph[kind].values() for kind in ("nodes", "edges", "subgraphs"))
        statements = [each for kind in kinds for group in kind for each in group]
        defaults, inside = dict(defaults), list[str]()
        for each in sorted(statements, key=lambda statement: statement["sequence"]):
            marks = {_text(key): _text(x or "true") for key, x in each["attributes"].items()}
            if each["type"] == "edge":
                tails, heads = (self._end(end, defaults) for end in each["points"])
                require_few_edges(len(self.edges) + len(tails) * len(heads))
                marks = {**defaults["edge"], **marks}
                self.edges += [(a, b, marks) for a, b in product(tails, heads)]
                inside += tails + heads
            elif each["type"] != "node":
                inside += self.read(each, defaults)
            elif (word := each["name"].lower()) in defaults:
                defaults[word] = {**defaults[word], **marks}
            else:
                inside += self._end(each["name"], defaults)
                self.nodes[inside[-1]].update(marks)
        return list(dict.fromkeys(inside))

    def _end(self, end: Any, defaults: Mapping[str, Marks]) -> list[str]:
        if not isinstance(end, str):
            return self.read(end, defaults)
        name = _text(re.findall(rf"{STRING}|<[\s\S]*>|[^:]+", end)[0])  # Less its port.
        self.nodes.setdefault(name, dict(defaults["node"]))
        return [name]


def _text(token: str) -> str:
    """Take the quotes, or the HTML, off an id or a value."""
    if token.startswith("<"):
        return re.sub(r"<[^<>]*>", "", token[1:-1]).strip()
    return re.sub(r'\\(["\\])', r"\1", token[1:-1]) if token.startswith('"') else token


def read_dot(text: str, depth: int) -> Parts:
    """Read one graph, whose braces nest `depth` deep. An invisible edge or node is left out."""
    if len(text) > MAX_LENGTH or depth > MAX_DEPTH:
        raise InputError(
            f"DOT is read up to a limit of {MAX_LENGTH:,} characters, nested {MAX_DEPTH} deep."
        )
    graph, drawing = _parsed(text), _Drawing()
    drawing.read(graph, {"graph": {}, "node": {}, "edge": {}})
    directed, edges = graph["type"] == "digraph", drawing.edges
    if graph["strict"]:  # A second mention of an edge only changes its marks.
        merged: dict[object, tuple[str, str, Marks]] = {}
        for a, b, marks in edges:
            key = (a, b) if directed else frozenset((a, b))
            a, b, before = merged.get(key, (a, b, {}))
            merged[key] = a, b, {**before, **marks}
        edges = list(merged.values())
    shown = {node: marks for node, marks in drawing.nodes.items() if not _is_invisible(marks)}
    names, links = _names(shown), list[Link]()
    for a, b, marks in (edge for edge in edges if not _is_invisible(edge[2])):
        for node in (end for end in (a, b) if end not in shown):
            raise InputError(f"{spell(node)} is invisible, and has an edge that is not.")
        edge = f"the edge from {spell(names[a])} to {spell(names[b])}"
        links.append((names[a], kind_of_edge(marks, directed, edge), names[b]))
    latent = [names[node] for node, marks in shown.items() if marks.get("latent") == "true"]
    return parts_of(list(names.values()), links, latent)


def _parsed(text: str) -> Mapping[str, Any]:
    with warnings.catch_warnings(action="ignore"):  # pydot uses pyparsing's older names.
        from pydot.dot_parser import GraphParser
        from pyparsing import ParseBaseException

        try:
            graphs = GraphParser.parser.parse_string(text, parse_all=True)
        except ParseBaseException as error:
            message = f"Syntax error in a DOT graph. {error.msg}."
            raise DotSyntaxError(*located(message, text, error.loc).args) from None
        except (TypeError, RecursionError):
            raise DotSyntaxError("This DOT graph has a mark that cannot be read.") from None
    if len(graphs) > 1:
        raise InputError(f"The text has {len(graphs)} graphs. Keep one.")
    found: Mapping[str, Any] = graphs[0].obj_dict
    return found


def _is_invisible(marks: Marks) -> bool:
    return "invis" in marks.get("style", "")


def kind_of_edge(marks: Marks, directed: bool, edge: str) -> str:
    """Tell from an edge's marks which of its ends have arrowheads. Other shapes are refused."""
    way = marks.get("dir") or ("forward" if directed else "none")
    if way not in ("forward", "back", "both", "none"):
        raise InputError(f"dir={way[:40]!r}, on {edge}, is no direction of DOT.")
    heads = []
    for mark, side in (("arrowtail", "back"), ("arrowhead", "forward")):
        shape = (marks.get(mark) or "normal") if way in (side, "both") else "none"
        if shape != "none" and not _ARROW.fullmatch(shape):
            pag = " A circle belongs to a PAG." * ("dot" in shape)
            raise InputError(f"{mark}={shape[:40]!r}, on {edge}, is no arrowhead.{pag}")
        heads.append(shape != "none")
    kind, style = _KINDS[heads[0], heads[1]], marks.get("style", "")
    if directed and kind == "--" and ("dashed" in style or "dotted" in style):
        raise InputError(
            f"A broken line, such as {edge}, may be a hidden common cause. For that, write "
            "dir=both. For an undirected edge, make it solid."
        )
    if _is_invisible(marks) or marks.get("color") in ("transparent", "none", "invis"):
        raise InputError(f"Nobody can see {edge}. Delete it, or make it visible.")
    return kind


def _names(nodes: Mapping[str, Marks]) -> dict[str, str]:
    """Name each node by its id or, if the ids are only serial numbers, by its label."""
    labels = {
        node: html.unescape(" ".join(re.sub(r"\\[nlr]", " ", label).split()))
        for node, marks in nodes.items()
        if (label := marks.get("label", "").replace("\\N", node).strip())
    }
    labels = {node: label for node, label in labels.items() if label != node}
    if not all(map(_SERIAL.fullmatch, labels)):
        for node, label in (pair for pair in labels.items() if pair[1] in nodes):
            raise InputError(
                f"{spell(node)} has the label {spell(label)}, which is the id of another node. "
                "Make the two agree, so that each node has one name."
            )
        labels = {}
    names, owners = {node: labels.get(node, node) for node in nodes}, dict[str, str]()
    for node, name in names.items():
        if (first := owners.setdefault(name, node)) != node:
            raise InputError(f"The nodes {first} and {node} are both labelled {spell(name)}.")
    return names
