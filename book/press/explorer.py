"""The d-separation explorer. Every answer that it can give is worked out here, by the package."""

import json
from itertools import combinations
from typing import Any

import pygraphviz
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from pgmsym import Graph, examples, graphs
from pgmsym.graphs.trail import spell_trail
from pgmsym.graphs.walking import JudgedTrail
from pgmsym.theorems.entries.listings import subsets

from .writing import SIGNS

GRAPHS = {
    "The student": (examples.student().graph, "D", "S"),
    "A diamond with a tail": (Graph("A -> B -> D <- C <- A; D -> E"), "B", "C"),
    "An M with a shortcut": (Graph("X <- U -> M <- V -> Y; X -> W -> Y; M -> K"), "X", "Y"),
    "The longer student": (examples.extended_student().graph, "D", "S"),
}


def _svg(graph: Graph, number: int) -> str:
    drawing = pygraphviz.AGraph(
        directed=True, bgcolor="transparent", ranksep=0.35, id=f"graph{number}"
    )
    for name in graph.nodes:
        drawing.add_node(
            name, id=f"node{number}-{name}", shape="circle", fontname="Helvetica", width=0.55
        )
    for a, b in graph.arrows:
        drawing.add_edge(a, b, id=f"edge{number}-{min(a, b)}-{max(a, b)}", arrowsize=0.8)
    svg: str = drawing.draw(format="svg", prog="dot").decode()
    return svg[svg.index("<svg") :]


def _signs(text: str) -> str:
    return text.replace("->", SIGNS["->"]).replace("<-", SIGNS["<-"])


def _reason(trail: JudgedTrail) -> tuple[bool, str]:
    """Give whether a trail is active, and its words without the trail that they begin with."""
    return trail.active, str(trail).removeprefix(f"{spell_trail(trail.nodes, trail.edges)}: ")


def answers(graph: Graph) -> dict[str, Any]:
    """For each pair, its trails. For each set of the rest: separated or not, and each reason."""
    found, reasons = {}, dict[tuple[bool, str], int]()
    for x, y in combinations(graph.nodes, 2):
        cases = {}
        for given in subsets([v for v in graph.nodes if v not in (x, y)]):
            trails = sorted(
                graphs.trails(graph, x, y, given), key=lambda t: (len(t.nodes), t.nodes)
            )
            said = [reasons.setdefault(_reason(t), len(reasons)) for t in trails]
            cases[",".join(sorted(given))] = [bool(graphs.separated(graph, x, y, given)), said]
        listed = [{"nodes": t.nodes, "text": _signs(spell_trail(t.nodes, t.edges))} for t in trails]
        found[f"{x},{y}"] = {"trails": listed, "cases": cases}
    return {"nodes": graph.nodes, "pairs": found, "reasons": list(reasons)}


def explorer() -> str:
    data = [
        {"title": title, "svg": _svg(graph, i), "start": start, **answers(graph)}
        for i, (title, (graph, *start)) in enumerate(GRAPHS.items())
    ]
    text = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    return (
        '<div class="explorer tex2jax_ignore"><noscript>The explorer needs JavaScript.</noscript>'
        f'<script type="application/json">{text}</script></div>'
    )


class Explorer(SphinxDirective):
    """``{explorer}`` lets the reader observe nodes, and see which trails are active."""

    def run(self) -> list[nodes.Node]:
        return [nodes.raw("", explorer(), format="html")]


def setup(app: Sphinx) -> None:
    app.add_directive("explorer", Explorer)
