"""Plates, which may overlap. Graphviz cannot draw those, so they are laid out here.

Each plate takes a run of columns, or a run of rows. A node sits in the column and the row of its
own plates, so it is inside just those.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from html import escape
from itertools import groupby, islice, permutations, product
from math import hypot

from pgmsym.display.picture import Edge, Node, Picture
from pgmsym.display.text import printable
from pgmsym.errors import InputError

Group = frozenset[str]
Point = tuple[float, float]
Box = tuple[float, float, float, float]  # Left, top, right, bottom.
MOST_PLATES, MOST_ORDERS = 6, 720
LETTER, RADIUS, GAP, MARGIN, TITLE = 7.6, 18, 26, 10, 16
STYLE = 'font-family="Helvetica,Arial,sans-serif" font-size="13"'


@dataclass(frozen=True, repr=False)
class Plates(Picture):
    inside: tuple[Group, ...] = ()  # For each node, the titles of its plates.

    @staticmethod
    def of(plates: Mapping[str, Group], arrows: Sequence[tuple[str, str]]) -> Plates:
        at = {name: i for i, name in enumerate(plates)}
        joined = {name for arrow in arrows for name in arrow}
        outline = [f"{a} -> {b}" for a, b in arrows] + [v for v in plates if v not in joined]
        titles = sorted(Group().union(*plates.values()))
        legend = (f"Plate {t}: {', '.join(v for v in plates if t in plates[v])}." for t in titles)
        edges = tuple(Edge(at[a], at[b], arrow=True) for a, b in arrows)
        nodes = tuple(map(Node, plates))
        return Plates(nodes, edges, "; ".join(outline), tuple(legend), tuple(plates.values()))

    @cached_property
    def layout(self) -> tuple[list[Point], dict[str, Box]]:
        """The centre of each node, and the box of each plate."""
        titles = sorted(Group().union(*self.inside))
        sides = product((True, False), repeat=len(titles)) if len(titles) <= MOST_PLATES else ()
        options = []
        for each in sides:
            across = frozenset(title for title, side in zip(titles, each, strict=True) if side)
            columns = list(islice(_orders([x & across for x in self.inside]), 6))
            rows = list(islice(_orders([x - across for x in self.inside]), 6))
            options += [self._placed(across, *pair) for pair in product(columns, rows)]
        if self.too_large or not options:
            raise InputError(self.too_large or "These plates cannot all be drawn as rectangles.")
        return min(options, key=self._cost)

    def _placed(
        self, across: Group, columns: Sequence[Group], rows: Sequence[Group]
    ) -> tuple[list[Point], dict[str, Box]]:
        depth = [0] * len(self.nodes)
        for _ in self.nodes:
            for edge in self.edges:
                depth[edge.head] = min(max(depth[edge.head], depth[edge.tail] + 1), len(depth))
        levels = [(rows.index(x - across), d) for x, d in zip(self.inside, depth, strict=True)]
        cells = [(columns.index(x & across), y) for x, y in zip(self.inside, levels, strict=True)]
        slots = [(cell[0], cells[:i].count(cell)) for i, cell in enumerate(cells)]
        # A plate that holds more has a wider margin, so that no two borders coincide.
        titles = Group().union(*self.inside)
        ranked = sorted(titles, key=lambda t: (sum(t in x for x in self.inside), t))
        halves = map(self._half, range(len(self.nodes)))
        half = max([*halves, *(LETTER * len(t) / 2 for t in titles)])
        most = len(ranked)
        xs = _spread(slots, 2 * half + GAP, 2 * MARGIN * most)
        ys = _spread(levels, 2 * RADIUS + GAP + MARGIN, (2 * MARGIN + TITLE) * most - MARGIN)
        boxes = {}
        for rank, title in enumerate(ranked, 1):
            own = [i for i, x in enumerate(self.inside) if title in x]
            us, vs = [xs[i] for i in own], [ys[i] for i in own]
            side, up = half + MARGIN * rank, RADIUS + MARGIN * rank
            boxes[title] = min(us) - side, min(vs) - up, max(us) + side, max(vs) + up + TITLE * rank
        return list(zip(xs, ys, strict=True)), boxes

    def _half(self, node: int) -> float:
        return max(RADIUS, LETTER * len(self.nodes[node].label) / 2 + 10)

    def _cost(self, option: tuple[list[Point], dict[str, Box]]) -> tuple[float, ...]:
        at = option[0]
        ends = [(at[edge.tail], at[edge.head]) for edge in self.edges]
        blocked = sum(self._is_blocked(edge, at) for edge in self.edges)
        length = sum(hypot(a[0] - b[0], a[1] - b[1]) for a, b in ends)
        return sum(a[1] >= b[1] for a, b in ends), blocked, length

    def _is_blocked(self, edge: Edge, at: Sequence[Point]) -> bool:
        (x0, y0), (x1, y1) = at[edge.tail], at[edge.head]
        path = [(x0 + (x1 - x0) * k / 24, y0 + (y1 - y0) * k / 24) for k in range(25)]
        others = (i for i in range(len(at)) if i not in (edge.tail, edge.head))
        offsets = ((i, x - at[i][0], y - at[i][1]) for i in others for x, y in path)
        return any(hypot(dx / self._half(i), dy / RADIUS) < 1.1 for i, dx, dy in offsets)

    @cached_property
    def svg(self) -> str:
        """One ``<svg>`` element, for a file or a page."""
        at, boxes = self.layout
        shapes, corners = [], [(x, y) for box in boxes.values() for x, y in (box[:2], box[2:])]
        for title, (left, top, right, bottom) in boxes.items():
            size = f'width="{right - left:.0f}" height="{bottom - top:.0f}"'
            place = f'x="{left:.0f}" y="{top:.0f}"'
            shapes.append(f'<rect {place} {size} rx="6" fill="none" stroke="#555555"/>')
            # The title goes in the lower corner that fewer plates cover.
            ends = [((right - 6, bottom - 7), "end"), ((left + 6, bottom - 7), "start")]
            shapes.append(_text(title, *min(ends, key=lambda end: _covering(boxes, end[0]))))
        for edge in self.edges:
            shape, bend = self._arrow(edge, at)
            shapes.append(shape)
            corners.append(bend)
        for i, (x, y) in enumerate(at):
            size = f'cx="{x:.0f}" cy="{y:.0f}" rx="{self._half(i):.0f}" ry="{RADIUS}"'
            shapes.append(f'<ellipse {size} fill="white" stroke="#333333"/>')
            shapes.append(_text(self.nodes[i].label, (x, y + 4), "middle"))
            corners += [(x - self._half(i), y - RADIUS), (x + self._half(i), y + RADIUS)]
        left, top = (min(each) - MARGIN for each in zip(*corners, strict=True))
        right, bottom = (max(each) + MARGIN for each in zip(*corners, strict=True))
        size = f'width="{right - left:.0f}" height="{bottom - top:.0f}"'
        view = f"{left:.0f} {top:.0f} {right - left:.0f} {bottom - top:.0f}"
        paper = f'<rect x="{left:.0f}" y="{top:.0f}" {size} fill="white"/>'
        head = f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="{view}" {STYLE}>'
        return "\n".join([head, paper, *shapes, "</svg>"])

    def _arrow(self, edge: Edge, at: Sequence[Point]) -> tuple[str, Point]:
        """It bends if a node is in its way. The point is its middle."""
        (x0, y0), (x1, y1) = at[edge.tail], at[edge.head]
        length = hypot(x1 - x0, y1 - y0) or 1
        widest = max(map(self._half, range(len(at))))
        bend = 2.6 * widest / length * self._is_blocked(edge, at)
        cx, cy = (x0 + x1) / 2 + bend * (y1 - y0), (y0 + y1) / 2 - bend * (x1 - x0)

        def rim(node: int) -> Point:
            x, y = at[node]
            scale = hypot((cx - x) / self._half(node), (cy - y) / RADIUS) or 1
            return x + (cx - x) / scale, y + (cy - y) / scale

        (ax, ay), (bx, by) = rim(edge.tail), rim(edge.head)
        reach = hypot(bx - cx, by - cy) or 1
        dx, dy = (bx - cx) / reach, (by - cy) / reach
        tip = [(bx, by), *((bx - 9 * dx + k * dy, by - 9 * dy - k * dx) for k in (3.5, -3.5))]
        path = f"M{ax:.1f},{ay:.1f} Q{cx:.1f},{cy:.1f} {bx - 8 * dx:.1f},{by - 8 * dy:.1f}"
        points = " ".join(f"{x:.1f},{y:.1f}" for x, y in tip)
        shape = f'<path d="{path}" fill="none" stroke="#333333"/>'
        shape += f'<polygon points="{points}" fill="#333333"/>'
        return shape, ((ax + bx) / 4 + cx / 2, (ay + by) / 4 + cy / 2)


def _orders(groups: Sequence[Group]) -> Iterator[tuple[Group, ...]]:
    """The orders of the groups in which those that have any one plate stand together."""
    distinct = sorted(set(groups), key=lambda group: (len(group), sorted(group)))
    titles = Group().union(*distinct)
    for order in islice(permutations(distinct), MOST_ORDERS):
        runs = (sum(key for key, _ in groupby(t in x for x in order)) for t in titles)
        if all(count == 1 for count in runs):
            yield order


def _spread(keys: Sequence[tuple[int, int]], step: float, between: float) -> list[float]:
    """Keys in order, a step apart, with room for borders where their first part changes."""
    order = sorted(set(keys))
    return [order.index(key) * step + key[0] * between for key in keys]


def _covering(boxes: Mapping[str, Box], at: Point) -> int:
    return sum(a < at[0] < c and b < at[1] < d for a, b, c, d in boxes.values())


def _text(text: str, at: Point, anchor: str) -> str:
    safe = escape(printable(text), quote=False)
    return f'<text x="{at[0]:.0f}" y="{at[1]:.0f}" text-anchor="{anchor}">{safe}</text>'
