"""One layout for related pictures, so that the eye finds just what differs between them."""

from cmath import rect
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product
from math import inf, pi

from pgmsym.display import layout
from pgmsym.display.layout import Pair, Places, blocks
from pgmsym.display.parts import Part
from pgmsym.display.picture import MOST_ROUTED, Edge, Node, Picture
from pgmsym.errors import InputError

MOST_MOVED = 32  # With more nodes and edges together, one of Graphviz's layouts is taken as it is.
BLOCKED, CROSSED, RISING, LEVEL = 400, 24, 7, 2  # Costs. An edge also costs its length squared.
MOVES = sorted((complex(x / 2, y) for x, y in product(range(-4, 5), range(-2, 3))), key=abs)


def shared(pages: Sequence[Sequence[Part]]) -> list[list[Part]]:
    """The same parts, but related pictures have one frame, and each node one place in it."""
    pictures = [*dict.fromkeys(x for page in pages for x in page if type(x) is Picture)]
    groups: list[list[Picture]] = []
    for picture in filter(_movable, pictures):
        near = [group for group in groups if any(_related(picture, x) for x in group)]
        groups = [group for group in groups if group not in near]
        groups.append(sorted([picture, *(x for group in near for x in group)], key=pictures.index))
    placed: dict[Picture, Picture] = {}
    for group in (group for group in groups if len(group) > 1):
        with suppress(InputError):  # Without Graphviz, each is given in words.
            placed |= zip(group, _placed(group), strict=True)
    return [[placed.get(x, x) if isinstance(x, Picture) else x for x in page] for page in pages]


def _names(picture: Picture) -> list[str]:
    return [node.label for node in picture.nodes]


def _skeleton(picture: Picture) -> set[frozenset[str]]:
    names = _names(picture)
    return {frozenset((names[edge.tail], names[edge.head])) for edge in picture.edges}


def _movable(picture: Picture) -> bool:
    """Whether it is small, and its nodes are told apart by name, and its edges are bare."""
    fits = 0 < len(set(_names(picture))) == len(picture.nodes) <= MOST_ROUTED
    is_plain = not any(edge.label or edge.tail == edge.head for edge in picture.edges)
    return fits and is_plain and len(picture.edges) <= MOST_ROUTED


def _related(one: Picture, other: Picture) -> bool:
    """Whether one has all the nodes of the other, and one has most of the edges of the other."""
    fewer, more = sorted((set(_names(one)), set(_names(other))), key=len)
    sparse, dense = sorted((_skeleton(one), _skeleton(other)), key=len)
    factors = {node.label for node in (*one.nodes, *other.nodes) if node.square}
    if any(ends & factors for ends in sparse - dense):
        return False  # Factors with one name and two scopes are two factors.
    return fewer <= more and (not sparse or 2 * len(sparse & dense) > len(sparse))


@dataclass(frozen=True)
class _Union:
    """The edges of a group, by which a layout in columns and rows is judged."""

    rivals: dict[Pair, list[Pair]]  # For each edge, those that it could be seen to cross.
    others: dict[Pair, set[int]]  # For each edge, the nodes that could be seen in its way.
    arrows: frozenset[Pair]  # The edges that should point down.

    def blocked(self, at: Sequence[complex], a: int, b: int) -> int:
        return sum(blocks(at[v], at[a], at[b]) for v in self.others[a, b])

    def flaws(self, at: Sequence[complex]) -> float:
        """The cost of the nodes that are in the way, and of the crossings."""
        return sum(
            BLOCKED * self.blocked(at, a, b)
            + CROSSED * sum(_cross(at[a], at[b], at[c], at[d]) for c, d in rivals) / 2
            for (a, b), rivals in self.rivals.items()
        )

    def strain(self, at: Sequence[complex], edges: Sequence[Pair]) -> float:
        """The cost of long edges, and of arrows that do not point down."""
        total = 0.0
        for a, b in edges:
            way = at[b] - at[a]
            total += way.real**2 + way.imag**2
            if way.imag <= 0 and (a, b) in self.arrows:
                total += LEVEL if way.imag == 0 else RISING
        return total

    def cost(self, at: Sequence[complex]) -> float:
        return self.flaws(at) + self.strain(at, [*self.rivals])

    def share(self, at: Sequence[complex], v: int, own: Sequence[Pair], bound: float) -> float:
        """The part of the cost that depends on one node. The count stops at the bound."""
        total = self.strain(at, own)
        if total >= bound or sum(abs(p - at[v]) < 1 for p in at) > 1:
            return inf
        for (a, b), rivals in self.rivals.items():
            p, q = at[a], at[b]
            if v in self.others[a, b]:
                total += BLOCKED * blocks(at[v], p, q)
            elif v in (a, b):
                total += BLOCKED * self.blocked(at, a, b)
                total += CROSSED * sum(_cross(p, q, at[c], at[d]) for c, d in rivals)
            if total >= bound:
                break
        return total

    def settled(self, start: Places) -> Places:
        """Put the nodes on a grid, and move one at a time for as long as that lowers the cost."""
        at: list[complex] = []
        for p in (p - start[0] for p in start):
            spot = complex(round(2 * p.real + 0.01) / 2, round(p.imag + 0.01))
            while any(abs(spot - q) < 1 for q in at):
                spot += 0.5
            at.append(spot)
        before = None
        while before != at:
            before = [*at]
            for v, best in enumerate(before):
                own = [edge for edge in self.rivals if v in edge]
                least = self.share(at, v, own, inf)
                for at[v] in (before[v] + move for move in MOVES):
                    if (cost := self.share(at, v, own, least)) < least:
                        best, least = at[v], cost
                at[v] = best
        return tuple(at)


def _cross(p: complex, q: complex, r: complex, s: complex) -> bool:
    one, other = (q - p).conjugate(), (s - r).conjugate()
    straddles = (one * (r - p)).imag * (one * (s - p)).imag < 0
    return straddles and (other * (p - r)).imag * (other * (q - r)).imag < 0


def _placed(group: list[Picture]) -> list[Picture]:
    """Lay out the union of the pictures, and give each its part."""
    every = sorted((node for x in group for node in x.nodes), key=lambda v: layout.size(v).real)
    largest = {node.label: node for node in every}
    nodes = tuple(largest[name] for name in dict.fromkeys(v for x in group for v in _names(x)))
    number = {node.label: i for i, node in enumerate(nodes)}
    numbers = [[number[name] for name in _names(x)] for x in group]
    members = [
        Picture(nodes, tuple(Edge(own[e.tail], own[e.head], e.arrow) for e in x.edges), "")
        for x, own in zip(group, numbers, strict=True)
    ]
    at = _best(nodes, members, numbers)
    ends = [p + layout.size(v) * k for p, v in zip(at, nodes, strict=True) for k in (-0.5, 0.5)]
    frame = tuple(complex(f(p.real for p in ends), f(p.imag for p in ends)) for f in (min, max))
    places = (tuple(at[v] for v in own) for own in numbers)
    return [replace(x, places=own, frame=frame) for x, own in zip(group, places, strict=True)]


def _best(nodes: tuple[Node, ...], members: list[Picture], shown: list[list[int]]) -> Places:
    """The first usual layout that serves every member, or else the best that can be made of one."""
    edges: dict[frozenset[int], Edge] = {}  # An edge points as it does where it is first an arrow.
    for edge in sorted((e for x in members for e in x.edges), key=lambda e: not e.arrow):
        edges.setdefault(frozenset((edge.tail, edge.head)), edge)
    whole = Picture(nodes, tuple(edges.values()), "")
    pairs = {ends: (edge.tail, edge.head) for ends, edge in edges.items()}
    arrows = frozenset(pairs[ends] for ends, edge in edges.items() if edge.arrow)
    union = _Union({x: [] for x in pairs.values()}, {x: set() for x in pairs.values()}, arrows)
    for member, own in zip(members, shown, strict=True):
        drawn = [pairs[frozenset((edge.tail, edge.head))] for edge in member.edges]
        for e in drawn:
            union.others[e].update({*own} - {*e})
            union.rivals[e] += [f for f in drawn if len({*e, *f}) == 4 and f not in union.rivals[e]]
    step, tried = layout.spacing(nodes), []
    shrink = complex(1 / step.real, 1 / step.imag)
    for picture in _usual(whole, members):
        tried.append(at := layout.stretched(places := picture.laid_out(), shrink))
        if not union.flaws(at):
            return places
        holds_all = picture in members and all({*x.edges} <= {*picture.edges} for x in members)
        if union.arrows and holds_all and not any(union.blocked(at, *e) for e in union.rivals):
            return places  # Beside its subgraphs, a graph keeps its layers and their crossings.
    loose = layout.stretched(_undirected(whole).laid_out(), shrink)
    if len(nodes) + len(edges) > MOST_MOVED:
        return layout.stretched(min([*tried, loose], key=union.flaws), step)
    turns = (tuple(p * rect(1, k * pi / 6) for p in loose) for k in range(12))
    tried = [*sorted(tried, key=union.cost)[:2], *sorted(turns, key=union.cost)[:2]]
    tried = [union.settled(tuple(k * p for p in at)) for at in tried for k in (1, 1.7)]
    return layout.stretched(min(tried, key=union.cost), step)


def _undirected(picture: Picture) -> Picture:
    return replace(picture, edges=tuple(replace(edge, arrow=False) for edge in picture.edges))


def _usual(whole: Picture, members: list[Picture]) -> Iterator[Picture]:
    """The pictures whose own layouts are worth trying, the most telling first."""
    turned = any(edge.arrow and edge not in whole.edges for x in members for edge in x.edges)
    if turned and len(whole.edges) < len(whole.nodes) and layout.regular(_undirected(whole)):
        yield _undirected(whole)  # A chain, a fork and a collider favour no direction.

    def joined(picture: Picture) -> set[int]:
        return {v for edge in picture.edges for v in (edge.tail, edge.head)}

    full = [x for x in dict.fromkeys([*members, whole]) if joined(x) == joined(whole)]
    yield from sorted(full, key=lambda x: not (any(e.arrow for e in x.edges) or layout.regular(x)))
