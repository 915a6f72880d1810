"""Nodes and edges, laid out by Graphviz."""

import re
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from html import escape

from pgmsym.display import graphviz, html, layout
from pgmsym.display.parts import Part
from pgmsym.display.text import printable
from pgmsym.errors import InputError

MOST_NODES, MOST_EDGES = 250, 350  # A layout cannot be interrupted, and a larger one may be slow.
MOST_ROUTED = 60  # With more lines, steering each around the nodes takes too long.
LONGEST_LABEL = 400  # Characters of the outline, and of the legend, that a screen reader is given.
INCH = 72  # Points.


class Mark(Enum):
    """How an edge is drawn: ``PLAIN``, ``THICK`` or ``DASHED``. No two differ by colour alone.

    Examples
    --------
    >>> Edge(0, 1, arrow=True, mark=Mark.DASHED).mark.name
    'DASHED'
    """

    PLAIN = 'color="#333333"'
    THICK = 'color="#c2410c", penwidth=3.5, arrowsize=0.6'
    DASHED = 'color="#0369a1", penwidth=2.5, arrowsize=0.6, style=dashed'


@dataclass(frozen=True)
class Node:
    """A node of a `Picture`.

    Parameters
    ----------
    label : str
        Its text.
    shaded, doubled, square : bool, optional
        Draw it grey, with two outlines, or as a square. These mark an observed node, a
        deterministic node and a factor.

    Examples
    --------
    >>> Node("Grade", shaded=True)
    Node(label='Grade', shaded=True, doubled=False, square=False)
    """

    label: str
    shaded: bool = False
    doubled: bool = False
    square: bool = False


@dataclass(frozen=True)
class Edge:
    """An edge of a `Picture`.

    Parameters
    ----------
    tail, head : int
        The positions of its ends among the nodes. So two nodes may have one label.
    arrow : bool
        Whether it has an arrowhead.
    mark : Mark, optional
        Plain, thick or dashed.
    label : str, optional
        Text to put beside it.

    Examples
    --------
    >>> Edge(0, 1, arrow=True, label="yes").mark.name
    'PLAIN'
    """

    tail: int
    head: int
    arrow: bool
    mark: Mark = Mark.PLAIN
    label: str = ""


@dataclass(frozen=True, repr=False)
class Picture:
    """A drawing of nodes and edges. In a terminal, or where it cannot be drawn, it gives words.

    To draw a `Graph`, use `pgmsym.graphs.draw`. Build a picture by hand for anything else, such as
    a decision tree.

    Parameters
    ----------
    nodes : tuple of Node
        At most 250 can be drawn.
    edges : tuple of Edge
        At most 350 can be drawn.
    outline : str
        The nodes and edges in words, for a terminal or a screen reader.
    legend : tuple of str, optional
        A sentence for each kind of mark.
    places : tuple of complex, optional
        Where each node stands, as x + iy in points, with y downward. By default they are laid out.
    frame : tuple of complex, optional
        Points that the paper must reach, so that several pictures have one size.

    Examples
    --------
    >>> Picture((Node("Rain?"), Node("Stay in")), (Edge(0, 1, True, label="yes"),), "One test.")
    One test.
    """

    nodes: tuple[Node, ...]
    edges: tuple[Edge, ...]
    outline: str
    legend: tuple[str, ...] = ()
    places: layout.Places = field(default=(), kw_only=True)
    frame: layout.Places = field(default=(), kw_only=True)

    @property
    def too_large(self) -> str:
        """The reason why it is too large to draw, or the empty string if it is not.

        Examples
        --------
        >>> Picture(tuple(Node(f"X{i}") for i in range(1000)), (), "Many nodes.").too_large
        'This graph has 1,000 nodes and 0 edges. A picture has at most 250 nodes and 350 edges.'
        """
        if len(self.nodes) <= MOST_NODES and len(self.edges) <= MOST_EDGES:
            return ""
        return (
            f"This graph has {len(self.nodes):,} nodes and {len(self.edges):,} edges. "
            f"A picture has at most {MOST_NODES} nodes and {MOST_EDGES} edges."
        )

    @cached_property
    def svg(self) -> str:
        """One ``<svg>`` element, for a file or a page. It needs the extra ``draw``.

        Examples
        --------
        >>> svg = Picture((Node("Rain"), Node("Wet")), (Edge(0, 1, True),), "Rain wets.").svg
        >>> svg[:4], "Rain wets." in svg
        ('<svg', True)
        """
        if self.too_large:
            raise InputError(self.too_large)
        return self._described(_bare(_rendered(self, self.places or layout.regular(self), "svg")))

    def laid_out(self) -> layout.Places:
        """Compute where the nodes stand when the picture is drawn.

        Returns
        -------
        tuple of complex
            For each node, x + iy in points, with y downward.

        Examples
        --------
        >>> left, right = Picture((Node("A"), Node("B")), (Edge(0, 1, True),), "A -> B").laid_out()
        >>> left.real < right.real
        True
        """
        if places := self.places or layout.regular(self):
            return places
        found = re.findall(r"^node (\d+) (\S+) (\S+)", _rendered(self, (), "plain"), flags=re.M)
        at = {int(node): complex(float(x), -float(y)) * INCH for node, x, y in found}
        return tuple(at[node] for node in range(len(self.nodes)))

    def _described(self, svg: str) -> str:
        """Give the element its text alternative, unless it has one."""
        if svg.startswith('<svg role="img"'):
            return svg
        said = (printable(x) for x in (self.outline, " ".join(self.legend)) if x)
        cut = (x[:LONGEST_LABEL] + " ..." * (len(x) > LONGEST_LABEL) for x in said)
        sentences = (x if x.endswith(".") else f"{x}." for x in cut)
        label = escape(" ".join(sentences) or "An empty graph.")
        label = label.replace("$", "&#36;").replace("\\", "&#92;")  # A page wraps these in tags.
        return svg.replace("<svg", f'<svg role="img" aria-label="{label}"', 1)

    def _repr_parts_(self) -> list[Part]:
        return [self]

    def _repr_svg_(self) -> str | None:
        try:
            return self._described(self.svg)  # A subclass may draw its own.
        except InputError:
            return None

    def _repr_html_(self) -> str:
        return html.page([self])

    def __str__(self) -> str:
        return "\n".join([self.outline, *self.legend])

    __repr__ = __str__


def _rendered(picture: Picture, places: layout.Places, format: str) -> str:
    layered = not places and any(edge.arrow for edge in picture.edges)
    dot = _dot(picture, places, layered or len(picture.edges) <= MOST_ROUTED)
    return graphviz.render(dot, "dot" if layered else "neato", format)


def _dot(picture: Picture, places: layout.Places, routed: bool) -> str:
    lines = [
        'graph [bgcolor=white, pad=0.1, ranksep=0.4, overlap=scale, sep="+8", mode=sgd]',
        f"graph [splines={'true' if routed else 'line'}, outputorder=edgesfirst]",
        'node [fontname="Helvetica,Arial,sans-serif", fontsize=13, margin=0.04, color="#333333"]',
        "node [width=0.5, height=0.5, style=filled]",
        'edge [arrowsize=0.8, len=0.8, fontname="Helvetica,Arial,sans-serif", fontsize=11]',
    ]
    lines += ["rankdir=LR"] if any(edge.label for edge in picture.edges) else []
    for i, node in enumerate(picture.nodes):
        shape = "square, width=0.3, height=0.3" if node.square else "ellipse"
        fill = "#bdbdbd" if node.shaded else "white"
        look = f'shape={shape}, fillcolor="{fill}", peripheries={1 + node.doubled}'
        lines.append(f'{i} [label="{_label(node.label)}", {look}]')
    lines += ["graph [overlap=true, mode=major, maxiter=0]"] if places else []
    lines += [f"{i} [{_pin(place)}]" for i, place in enumerate(places)]
    for i, corner in enumerate(picture.frame):
        lines.append(f"corner{i} [{_pin(corner)}, shape=point, width=0, height=0, style=invis]")
    rows = [] if places else _rows(picture)
    place = {node: i for row in rows for i, node in enumerate(row)}
    for edge in picture.edges:
        tail, head = edge.tail, edge.head
        if rows and not edge.arrow and place[tail] > place[head]:
            tail, head = head, tail  # On one row, Graphviz puts the tail on the left.
        line = "" if edge.arrow else ", dir=none"
        line += edge.label and f', label=" {_label(edge.label)} "'
        lines.append(f"{tail} -> {head} [{edge.mark.value}{line}]")
    lines += [f"{{rank=same; {'; '.join(map(str, row))}}}" for row in rows]
    return "\n".join(["digraph {", *lines, "}"])


def _pin(place: complex) -> str:
    return f'pos="{place.real / INCH:.4f},{-place.imag / INCH:.4f}!"'


def _rows(picture: Picture) -> list[list[int]]:
    """The components of a small chain graph with arrows and lines. A path is listed end to end."""
    arrows = [(edge.tail, edge.head) for edge in picture.edges if edge.arrow]
    if not 0 < len(arrows) < len(picture.edges) <= MOST_ROUTED:
        return []
    near: list[list[int]] = [[] for _ in picture.nodes]
    for edge in (edge for edge in picture.edges if not edge.arrow):
        near[edge.tail].append(edge.head)
        near[edge.head].append(edge.tail)
    first: dict[int, int] = {}  # For each node, where the walk through its component began.

    def walk(node: int, start: int) -> list[int]:
        first[node] = start
        return [node, *(x for each in near[node] if each not in first for x in walk(each, start))]

    starts = sorted(range(len(near)), key=lambda node: len(near[node]))
    rows = [walk(node, node) for node in starts if node not in first]
    order = TopologicalSorter[int]()
    for tail, head in arrows:
        order.add(first[head], first[tail])
    try:
        order.prepare()
    except CycleError:
        return []
    return [row for row in rows if len(row) > 1]


def _label(text: str) -> str:
    r"""Graphviz reads escapes such as ``\N``, and entities such as ``&lt;``."""
    return printable(text).replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")


def _bare(svg: str) -> str:
    """Drop the prologue, the comments, and the ids and tooltips that only number the nodes."""
    bare = re.sub(r"<!--.*?-->\s*|<title>.*?</title>\s*", "", svg[svg.index("<svg") :], flags=re.S)
    return re.sub(r'<g id="\w+"', "<g", bare)
