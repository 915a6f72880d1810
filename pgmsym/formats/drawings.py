"""Graphs for other programs to draw: DOT for Graphviz, and TikZ for LaTeX."""

from __future__ import annotations

import cmath
import math
import re
from collections import defaultdict
from collections.abc import Mapping

from pgmsym.display import tex
from pgmsym.errors import InputError
from pgmsym.graphs.drawing import marked_nodes
from pgmsym.graphs.order import is_acyclic, topological_order
from pgmsym.logic.names import Names
from pgmsym.models import Model
from pgmsym.models.core.model import kind_of
from pgmsym.models.core.templates import Template
from pgmsym.notation.graph import Graph, GraphLike, as_graph

Point = tuple[float, float]
CLEAR = 0.36  # Of the distance between neighbouring nodes.


def _graph(value: Model | GraphLike, observed: Names) -> tuple[Graph, frozenset[str]]:
    if isinstance(value, Model | Template) and not hasattr(value, "graph"):
        raise InputError(f"There is no graph in {kind_of(value)}.")
    graph = value.graph if isinstance(value, Model | Template) else as_graph(value)  # type: ignore[union-attr]
    return graph, marked_nodes(graph, observed, "the observed nodes")


def to_dot(graph: Model | GraphLike, *, observed: Names = ()) -> str:
    """Write a graph in Graphviz's DOT language.

    Parameters
    ----------
    graph : Graph, str or network
        The graph, or a model that has one.
    observed : str or list of str, optional
        The nodes to shade.

    Returns
    -------
    str

    Examples
    --------
    >>> print(to_dot("A -> B -- C", observed="B"))
    digraph {
      "A"
      "B" [style=filled]
      "C"
      "A" -> "B"
      "B" -> "C" [dir=none]
    }
    """
    own, shaded = _graph(graph, observed)

    labelled = any("&" in name for name in own.nodes)

    def quoted(name: str) -> str:
        return '"' + name.replace("\\", "\\\\").replace('"', '\\"') + '"'

    def node(name: str) -> str:  # Graphviz reads entities, such as &lt;, in a label.
        marks = [f"label={quoted(name.replace('&', '&amp;'))}"] * labelled
        marks += ["style=filled"] * (name in shaded) + ["latent=true"] * (name in own.latent)
        return quoted(name) + f" [{', '.join(marks)}]" * bool(marks)

    plain = own.lines and not own.arrows
    line = "{} -- {}" if plain else "{} -> {} [dir=none]"
    body = [*map(node, own.nodes), *(f"{quoted(a)} -> {quoted(b)}" for a, b in own.arrows)]
    body += [line.format(quoted(a), quoted(b)) for a, b in own.lines]
    return "\n".join(["graph {" if plain else "digraph {", *(f"  {x}" for x in body), "}"])


def to_tikz(graph: Model | GraphLike, *, observed: Names = ()) -> str:
    r"""Write a graph as a TikZ picture.

    A DAG is laid out in layers, and any other graph by springs. An edge bends around a node.

    Parameters
    ----------
    graph : Graph, str or network
        The graph, or a model that has one.
    observed : str or list of str, optional
        The nodes to shade.

    Returns
    -------
    str
        A ``tikzpicture``, which needs ``\usepackage{tikz}`` and no library.

    Examples
    --------
    >>> print(to_tikz("A -> B", observed="B"))
    \begin{tikzpicture}[>=stealth, every node/.style={draw, circle, ...}]
      \node (n0) at (0, 0) {$A$};
      \node[fill=black!20] (n1) at (0, -1.5) {$B$};
      \draw[->] (n0) to (n1);
    \end{tikzpicture}
    """
    own, shaded = _graph(graph, observed)
    longest = max(map(len, own.nodes), default=1)
    width = 0.8 if longest <= 3 else 0.19 * longest + 0.3
    shape = "rounded corners=3mm, minimum height=7mm, inner sep=4pt"
    if longest <= 3:
        shape = "circle, minimum size=8mm, inner sep=1pt"
    layered = own.arrows and not own.lines and is_acyclic(own)
    grid = _layers(own) if layered else _springs(own)
    at = {v: (x * (width + 0.7), y * 1.5) for v, (x, y) in grid.items()}
    ids = {name: f"n{i}" for i, name in enumerate(own.nodes)}
    lines = [rf"\begin{{tikzpicture}}[>=stealth, every node/.style={{draw, {shape}}}]"]
    for name in own.nodes:
        x, y = (round(each, 2) + 0.0 for each in at[name])
        fill = "[fill=black!20]" * (name in shaded)
        lines.append(rf"  \node{fill} ({ids[name]}) at ({x:g}, {y:g}) {{${_label(name)}$}};")
    for tip, edges in (("[->]", own.arrows), ("", own.lines)):
        lines += [rf"  \draw{tip} ({ids[a]}) to{_bend(a, b, grid)} ({ids[b]});" for a, b in edges]
    return "\n".join([*lines, r"\end{tikzpicture}"])


def _label(name: str) -> str:
    found = re.fullmatch(r"([A-Za-z])_?([0-9]*)('*)", name)
    return f"{found[1]}{found[2] and f'_{{{found[2]}}}'}{found[3]}" if found else tex.name(name)


def _layers(dag: Graph) -> dict[str, Point]:
    """Each node is below its parents, and as near to them as its row allows."""
    depth, order = dict[str, int](), topological_order(dag)
    for name in order:
        depth[name] = 1 + max((depth[p] for p in dag.parents(name)), default=-1)
    rows: dict[int, list[str]] = defaultdict(list)
    for name in order:  # A root goes just above its first child.
        below = [depth[child] for child in dag.children(name)]
        rows[min(below) - 1 if below and not dag.parents(name) else depth[name]].append(name)
    at: dict[str, Point] = {}
    for _ in range(3):
        for level, row in sorted(rows.items()):
            near = {v: [at[u][0] for u in dag.parents(v) | dag.children(v) if u in at] for v in row}
            row.sort(key=lambda v, near=near: (math.fsum(near[v]) / max(1, len(near[v])), v))  # type: ignore[misc]
            at |= {name: (i - (len(row) - 1) / 2, -level) for i, name in enumerate(row)}
    return at


def _springs(graph: Graph) -> dict[str, Point]:
    import networkx

    plain: networkx.Graph[str] = networkx.Graph()
    plain.add_nodes_from(graph.nodes)
    plain.add_edges_from(graph.arrows + graph.lines)
    at, left = dict[str, Point](), 0.0
    for part in sorted(map(sorted, networkx.connected_components(plain))):
        own: networkx.Graph[str] = networkx.Graph()
        own.add_nodes_from(part)
        own.add_edges_from(plain.edges(part))
        lay = networkx.kamada_kawai_layout if len(part) <= 200 else networkx.circular_layout
        found = {v: (float(x), float(y)) for v, (x, y) in lay(own).items()}
        unit = min((math.dist(found[a], found[b]) for a, b in own.edges), default=1) or 1
        shift = left - min(x for x, _ in found.values()) / unit
        at |= {v: (x / unit + shift, y / unit) for v, (x, y) in found.items()}
        left = max(at[v][0] for v in part) + 1
    return at


def _bend(a: str, b: str, at: Mapping[str, Point]) -> str:
    """The gentlest curve that keeps clear of the other nodes, or else the clearest."""
    start, end = complex(*at[a]), complex(*at[b])
    others = (complex(*place) for name, place in at.items() if name not in (a, b))
    near = [z for z in others if abs(z - (start + end) / 2) < abs(end - start) / 2 + CLEAR]

    def room(angle: int) -> float:
        arm = cmath.rect(0.39, math.radians(angle))  # TikZ puts its control points so.
        one, two = start + (end - start) * arm, end - (end - start) * arm.conjugate()
        curve = [
            (1 - t) ** 3 * start + 3 * t * (1 - t) * ((1 - t) * one + t * two) + t**3 * end
            for t in (i / 16 for i in range(1, 16))
        ]
        return min([CLEAR, *(abs(z - point) for z in near for point in curve)])

    outward = 1 if (start + end).real >= 0 else -1
    if room(0) == CLEAR:
        return ""
    angle = max((side * x for x in (20, 30, 40, 55, 70) for side in (outward, -outward)), key=room)
    return f"[bend {'left' if angle > 0 else 'right'}={abs(angle)}]"
