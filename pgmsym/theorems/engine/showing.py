"""A case in words, tables and pictures. Its parts can be hashed and sent between processes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from textwrap import fill

from pgmsym.checking import Status, Verdict
from pgmsym.checking.scope import covered
from pgmsym.display import Picture, indented
from pgmsym.display.parts import Heading, Part, ShownTable
from pgmsym.explain.text import WIDTH, failing_trail
from pgmsym.graphs.drawing import draw
from pgmsym.logic.graph import MixedGraph
from pgmsym.models import BayesianNetwork, Model
from pgmsym.models.core.model import lowered
from pgmsym.models.core.showing import display_parts
from pgmsym.notation import Formula, Graph, Independence, Not, Structure
from pgmsym.theorems.engine.cases import Case, Exhibit, Fact
from pgmsym.theorems.engine.certificates import witness_in_words

Parts = tuple[Part, ...]

SIGNS = {"_|_": "⊥", "->": "→", "<-": "←", " -- ": " — ", ">=": "≥", "<=": "≤", "**2": "²"}
MAPS = {"imap": "an I-map", "minimal_imap": "a minimal I-map", "perfect_map": "a perfect map"}


def in_words(items: Sequence[str], word: str = "and") -> str:
    """
    >>> in_words(["A", "B", "C"], "or")
    'A, B or C'
    """
    return f" {word} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def as_set(names: Iterable[str]) -> str:
    return f"{{{', '.join(sorted(names))}}}"


def of_case(case: Case, verdict: Verdict, *, intended: bool) -> Parts:
    """The moral is drawn only if the case came out as `intended`."""
    if verdict.status not in (Status.PROVED, Status.REFUTED) or verdict.perhaps_vacuous:
        return _frozen([case.note, str(verdict)])
    shown = _exhibits(case.shown) if case.shown else _setting(verdict)
    return _frozen([case.note, *shown, _finding(verdict), case.moral * intended])


def of_fact(fact: Fact, status: Status) -> Parts:
    opening = {Status.EXHAUSTIVE: "Then", Status.REFUTED: "So it is false that"}
    said = f"{opening.get(status, 'It was not decided whether')} {fact.what}."
    return _frozen([fact.note, *_exhibits(fact.shown), said])


def as_text(parts: Parts) -> str:
    """For a terminal, where a picture is put in words."""
    return "\n\n".join(
        indented(str(part))
        if isinstance(part, ShownTable)
        else "\n".join(map(_wrapped, str(part).split("\n")))
        for part in parts
    )


def _wrapped(line: str) -> str:
    """A short probability is not broken across lines."""
    glued = re.sub(r"\([^()]{1,60}\)", lambda found: found[0].replace(" ", "\0"), line)
    return fill(glued, WIDTH, break_long_words=False, break_on_hyphens=False).replace("\0", " ")


def _exhibits(shown: Iterable[Exhibit]) -> Iterator[Part]:
    for each in shown:
        if isinstance(each, Model):
            yield from _tables(each)
        else:
            yield draw(each) if isinstance(each, Graph) else each


def _tables(model: Model) -> Iterator[Part]:
    """List a model's tables, without its heading, its picture, or the line on what is free."""
    has_free = bool(lowered(model, continuous=True).prefixes)
    left_out = (Heading, Picture, str) if has_free else (Heading, Picture)
    return (part for part in display_parts(model) if not isinstance(part, left_out))


def _setting(verdict: Verdict) -> Iterator[Part]:
    """The model's graph and its numbers, and any other graph that the claim is about."""
    claim = verdict.claim.denied if isinstance(verdict.claim, Not) else verdict.claim
    model = verdict.counterexample or verdict.model
    own = verdict.model
    graph = getattr(own, "graph", None)
    if graph and (graph.arrows or graph.lines or isinstance(claim, Structure)):
        given = [*claim.given, *dict(claim.context)] if isinstance(claim, Independence) else []
        functions = own.deterministic_nodes() if isinstance(own, BayesianNetwork) else []
        trail = failing_trail(verdict)
        yield draw(graph, observed=given, deterministic=functions, trail=trail)
    yield from _tables(model) if model else ()
    named = (each.graph for each in (claim, *verdict.assuming) if isinstance(each, Structure))
    if (other := next(named, graph)) and other != graph:
        yield replace(draw(other), legend=("This is the graph in question.",) * bool(graph))


def _said(claim: Formula, holds: bool) -> str:
    match claim:
        case Not():
            return _said(claim.denied, not holds)
        case Structure(kind="factorizes"):
            verb = "factorizes" if holds else "does not factorize"
            return f"the distribution {verb} over {_named(claim.graph)}"
        case Structure():
            return f"{_named(claim.graph)} is {'' if holds else 'not '}{MAPS[claim.kind]}"
        case _:
            return f"{claim} {'holds' if holds else 'fails'}"


def _named(graph: MixedGraph) -> str:
    edges = str(graph).replace(";", ",") if graph.arrows or graph.lines else "with no edges"
    return f"the graph {edges}"


def _finding(verdict: Verdict) -> str:
    holds = verdict.status is Status.PROVED
    said = _said(verdict.claim, holds)
    assumed = in_words([_said(each, True) for each in verdict.assuming])
    if holds:
        fixed = verdict.model is not None and not verdict.model.symbols
        opening = assumed and f"{'Here' if fixed else 'Suppose that'} {assumed}. "
        every = f" for every {covered(verdict.outcome)}" if verdict.outcome and not fixed else ""
        return f"{opening}Then {said}{every}{', but perhaps vacuously' * verdict.perhaps_vacuous}."
    also = any(isinstance(each, Not) for each in verdict.assuming)
    opening = f"Here {assumed}. {'Also' if also else 'But'}" if assumed else "Then"
    values, numbers = witness_in_words(verdict)
    opening = f"{values} {opening}".lstrip()
    return f"{opening} {said}{':' if numbers.startswith('P(') else '.'} {numbers}".rstrip()


def _frozen(parts: Iterable[Part]) -> Parts:
    return tuple(_plain(part) for part in parts if part)


def _plain(part: Part) -> Part:
    """A table's formulas hold functions, which do not pickle."""
    match part:
        case ShownTable(title, header, rows):
            cells = tuple(tuple(map(str, row)) for row in rows)
            return replace(part, title=str(title), header=tuple(map(str, header)), rows=cells)
        case Picture(nodes, edges, outline, legend):
            words = f"Graph: {outline.replace(';', ',')}{'' if edges else ', with no edges'}."
            return Picture(nodes, edges, _signed(words), tuple(map(_signed, legend)))
        case _:
            return _signed(str(part))


def _signed(text: str) -> str:
    for typed, sign in SIGNS.items():
        text = text.replace(typed, sign)
    return text
