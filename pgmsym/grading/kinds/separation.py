"""Answers about the trails of a graph."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import Any

from pgmsym.errors import InputError
from pgmsym.grading.kinds.base import Kind, items, known, read_nodes
from pgmsym.grading.kinds.facts import Facts, as_source, claims, independence, variables_of
from pgmsym.grading.marks import HALF, Mark, averaged, counted, faulty, right
from pgmsym.graphs import judge_trail, separated
from pgmsym.logic.names import BARE_NAME, QUOTED, as_names, read_name, spell, spell_all
from pgmsym.notation import Graph, Independence

_VERDICT = re.compile(
    r"(?i)(?:\(?(?:\d+|[a-z])[.)]\s*)?(?:(yes|true|separated)|no|false|connected)\b[\s:,.]*"
    r"(?:(?:by|via|because|trail)\b:?\s*)*"
)
_PIECE = re.compile(rf"\s*(?:(->|<-|--?|[→←—–,])|({QUOTED}|{BARE_NAME}))")


@dataclass(frozen=True)
class _Said:
    separated: bool
    nodes: tuple[str, ...] = ()
    arrows: tuple[tuple[str, str], ...] = ()  # Those that the student drew.


@dataclass(frozen=True)
class Trails(Kind):
    """An answer that says yes if a graph asserts an independence, or no with any active trail.

    Each statement has its share of the marks. A right *no* without a right trail gets half.

    Parameters
    ----------
    graph : Graph or str
        A DAG or an undirected graph.
    statements : independence or iterable of independences
        The answer has a line for each.

    Examples
    --------
    >>> kind = Trails("A -> C <- B", ["A _|_ B", "A _|_ B | C"])
    >>> kind.mark(kind.read("yes; no: A -> C <- B"))
    Right.
    """

    title = "yes or no, with its trail"
    graph: Any
    statements: Any

    def __post_init__(self) -> None:
        self._set(graph=Graph(self.graph), statements=claims(self.statements))

    @property
    def form(self) -> str:
        each = " on one line for each statement, in order" * (len(self.statements) > 1)
        example = "X -- Z -- Y" if self.graph.lines else "X -> Z <- Y"
        return f"Write{each}: `yes`, or `no` and an active trail, as in `no: {example}`."

    def for_reading(self) -> Kind:
        nodes = self.graph.nodes  # One made-up line keeps the form's example undirected.
        line = " -- ".join(map(spell, nodes[:2])) if self.graph.lines else ""
        return Trails(Graph(line, nodes=nodes), self.statements)

    def read(self, text: str) -> list[_Said]:
        lines = items(text)
        if len(lines) != len(self.statements):
            wanted = counted(len(self.statements), "line")
            raise InputError(f"This needs {wanted}, each with yes or no, and has {len(lines)}.")
        return [self._line(line) for line in lines]

    def _line(self, line: str) -> _Said:
        if not (said := _VERDICT.match(line)):
            raise InputError(f"Start {line[:40]!r} with yes or no.")
        rest = "" if said[1] else re.split(r",?\s*\(?opened by", line[said.end() :])[0].rstrip(".")
        if odd := _PIECE.sub("", rest).strip():
            raise InputError(f"I did not expect {odd[0]!r} in the trail {rest[:60]!r}.")
        nodes, arrows, edge = list[str](), [], ""
        for sign, name in _PIECE.findall(rest):
            if name and nodes and edge in ("->", "→", "<-", "←"):
                pair = nodes[-1], read_name(name)
                arrows.append(pair if edge in ("->", "→") else pair[::-1])
            nodes += [read_name(name)] if name else []
            edge = sign
        known(nodes, self.graph.nodes, "node")
        return _Said(bool(said[1]), tuple(nodes), tuple(arrows))

    def canonical(self, answer: list[_Said]) -> str:
        return str([(each.separated, min(each.nodes, each.nodes[::-1])) for each in answer])

    def mark(self, answer: list[_Said]) -> Mark:
        pairs = zip(map(independence, self.statements), answer, strict=True)
        return averaged([(claim, self._mark(claim, said)) for claim, said in pairs])

    def _mark(self, claim: Independence, said: _Said) -> Mark:
        trail = separated(self.graph, claim.left, claim.right, claim.given).trail
        if said.separated and trail:
            inside = trail.nodes[1:-1]
            where = (
                f"through {spell(inside[len(inside) // 2])}" if inside else "with no middle node"
            )
            fault = "missed an open collider" if trail.openers else "missed an active trail"
            return faulty(fault, f"Not every trail is blocked. Look again at those {where}.")
        if said.separated or not (problem := self._problem(claim, said)):
            return right()
        return faulty(*problem, score=HALF if trail else Fraction(0))

    def _problem(self, claim: Independence, said: _Said) -> tuple[str, str] | None:
        nodes = said.nodes
        if not nodes:
            return "gave no trail", "A no needs an active trail to show it."
        ends = {nodes[0], nodes[-1]}
        misses_a_side = ends.isdisjoint(claim.left) or ends.isdisjoint(claim.right)
        if misses_a_side or len({*nodes}) < len(nodes):
            return "gave no trail", "A trail runs from one side to the other, and repeats no node."
        for a, b in (pair for pair in pairwise(nodes) if not self.graph.adjacent(*pair)):
            return "misread the graph", f"No edge joins {spell(a)} and {spell(b)}."
        for a, b in (arrow for arrow in said.arrows if arrow not in self.graph.arrows):
            return "misread the graph", f"The graph has no arrow {spell(a)} -> {spell(b)}."
        if not (judged := judge_trail(self.graph, nodes, claim.given)).active:
            return "took a blocked trail for active", f"Your trail is {judged}."
        return None

    def guesses(self) -> Iterator[str]:
        yield from (f"{word}\n" * len(self.statements) for word in ("yes", "no"))


@dataclass(frozen=True)
class Separator(Kind):
    """An answer that is any set of nodes given which two sides are independent.

    Parameters
    ----------
    source : Graph, str, Model or list of independences
        Where they must be independent.
    left, right : str or iterable of str
        The two sides. With no ``right``, the answer is a Markov blanket of ``left``.
    minimal : bool, optional
        Whether no node may be spare. A set that works but has a spare node gets half, unless it is
        all the nodes that are allowed.
    most : int, optional
        The largest size allowed.
    barred : str or iterable of str, optional
        Nodes that may not be in the set.
    given : str or iterable of str, optional
        Nodes that are observed in any case.
    connect : bool, optional
        The set must make the two sides dependent instead.

    Examples
    --------
    >>> kind = Separator("A -> B -> C -> D", "A", "D")
    >>> kind.mark(kind.read("B")), kind.mark(kind.read("C"))
    (Right., Right.)
    """

    title = "a set of nodes"
    source: Any
    left: Any
    right: Any = ()
    minimal: bool = True
    most: int | None = None
    barred: Any = ()
    given: Any = ()
    connect: bool = False

    def __post_init__(self) -> None:
        names = {k: as_names(getattr(self, k), k) for k in ("left", "right", "barred", "given")}
        self._set(source=as_source(self.source), **names)

    form = "List the nodes, as in `X, Y`. For the empty set, write `none`."

    @cached_property
    def _facts(self) -> Facts:
        return Facts(self.source)

    @property
    def _allowed(self) -> frozenset[str]:
        taken = (*self.left, *self.right, *self.barred, *self.given)
        return frozenset(variables_of(self.source)).difference(taken)

    def for_reading(self) -> Kind:
        return Separator(Graph(nodes=variables_of(self.source)), self.left, given=self.given)

    def read(self, text: str) -> frozenset[str]:
        return read_nodes(text, variables_of(self.source)).difference(self.given)

    def canonical(self, answer: frozenset[str]) -> str:
        return str(sorted(answer))

    def _statement(self, nodes: frozenset[str]) -> Independence | None:
        rest = self.right or set(variables_of(self.source)).difference(self.left, self.given, nodes)
        return Independence(self.left, rest, nodes.union(self.given)) if rest else None

    def _works(self, nodes: frozenset[str]) -> bool:
        claim = self._statement(nodes)
        return (claim is None or claim in self._facts) != self.connect

    def mark(self, answer: frozenset[str]) -> Mark:
        if barred := sorted(answer - self._allowed):
            return faulty("used a barred node", f"{spell_all(barred)} may not be in the set.")
        if (claim := self._statement(answer)) and not self._works(answer):
            if self.connect:
                return faulty("left them independent", f"With your set, {claim} still holds.")
            why, picture = self._facts.against(claim)
            feedback = f"Your set needs {claim}, but {why}"
            return faulty("left a trail open", feedback, picture=picture)
        share = HALF * (answer != self._allowed)
        for node in sorted(answer) if self.minimal else ():
            if self._works(answer - {node}):
                feedback = f"It works, but it does without {spell(node)} too."
                return faulty("kept a spare node", feedback, share)
        if self.most is not None and len(answer) > self.most:
            feedback = f"It works, but it has more than {counted(self.most, 'node')}."
            return faulty("too large a set", feedback, share)
        return right()

    def guesses(self) -> Iterator[str]:
        yield from ("none", spell_all(sorted(self._allowed)))
