"""A verdict, written out as on a blackboard."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, pairwise

from pgmsym.checking.counterexamples import witness_form
from pgmsym.checking.prose import board
from pgmsym.checking.prose.proofs import excess, items
from pgmsym.checking.prose.refutations import failure_lines
from pgmsym.checking.prose.scene import Item, Scene
from pgmsym.checking.prose.witnesses import choices
from pgmsym.checking.verdict import Verdict
from pgmsym.display import indented
from pgmsym.display.parts import Part, Steps, Table
from pgmsym.graphs.separation import Trail
from pgmsym.kernel import Model
from pgmsym.kernel.data import Json
from pgmsym.kernel.goal import Goal
from pgmsym.kernel.law import Law
from pgmsym.kernel.statement import Dependence, Independence, Map, Statement
from pgmsym.kernel.work import Work
from pgmsym.models import BayesianNetwork, MarkovNetwork
from pgmsym.models.core.form import Form
from pgmsym.models.core.showing import display_parts
from pgmsym.models.networks.edges import uses_edge
from pgmsym.notation.graph import Graph
from pgmsym.notation.names import spell
from pgmsym.provers.trails import graph_of, trail_for

WIDTH = 96
MOST_EXPLAINED = 3
UNLIMITED = 10**12  # The kernel has already done this work once.


def explain(verdict: Verdict) -> str:
    head = [*assumptions(verdict), verdict.scope]
    lines = [f"{verdict.heading}: {verdict.claim}", *map(_wrapped, head)]
    return "\n\n".join(["\n".join(lines), *map(_as_text, body(verdict))])


def assumptions(verdict: Verdict) -> list[str]:
    """One line, or none."""
    assumed = [*map(str, verdict.assuming), *(["positivity"] if verdict.positive else [])]
    return [f"assuming {'; '.join(assumed)}"] if assumed else []


def body(verdict: Verdict, *, name_trail: bool = True) -> Iterator[Part]:
    """The notes, then the steps or the counterexample. Every format shows these."""
    yield from verdict._notes
    outcome, certificate, form = verdict._outcome, verdict._certificate, witness_form(verdict)
    if outcome and certificate and outcome.counterexample and form:
        model, witness = outcome.counterexample, certificate["witness"]
        yield from _refutation(verdict, outcome.statement, model, witness, form, name_trail)
    elif outcome and certificate:
        scene = Scene(
            Goal.start(outcome.statement, Work(UNLIMITED)), verdict._question.form, verdict.assuming
        )
        steps = items(scene, certificate["proof"])
        yield from _legend(verdict._question.form, repr(steps))
        yield Steps(steps)


def failing_trail(verdict: Verdict) -> Trail | None:
    """An active trail between the variables at which a refuted independence fails."""
    outcome, certificate = verdict._outcome, verdict._certificate
    if not (outcome and certificate and outcome.counterexample):
        return None
    claim, model = outcome.statement.claim, outcome.statement.model
    if model is None or not isinstance(claim, Independence):
        return None
    cell = set(certificate["witness"]["failure"]["cell"])
    pair = replace(claim, left=claim.left & cell, right=claim.right & cell)
    own = getattr(verdict._model, "graph", None) if model.hidden else None
    graph, network = own or graph_of(model), verdict.model
    if not isinstance(network, BayesianNetwork | MarkovNetwork):
        return trail_for(graph, pair)
    context = {v: network.states[v][i] for v, i in model.cell(claim.context).items()}
    while (trail := trail_for(graph, pair)) and graph:
        # An edge that the model does not use in the context carries no dependence.
        steps = zip(pairwise(trail.nodes), trail.edges, strict=True)
        edges = [(b, a) if edge == "<-" else (a, b) for (a, b), edge in steps]
        edges += [edge for path in trail.openers for edge in pairwise(path)]
        if not (cut := {edge for edge in edges if not uses_edge(network, *edge, context)}):
            break
        lines = set(graph.lines) - cut - {(b, a) for a, b in cut}
        graph = Graph(nodes=graph.nodes, arrows=set(graph.arrows) - cut, lines=lines)
    return trail


def _legend(form: Form | None, text: str) -> Iterator[str]:
    """What the hidden variables are that the steps name."""
    legend = form.legend if form else {}
    named = (v for v in legend if re.search(rf"(?<![\w.]){re.escape(v)}(?!\w)", text))
    if said := [f"{spell(v)} {legend[v]}." for v in islice(named, MOST_EXPLAINED + 1)]:
        yield " ".join(said[:MOST_EXPLAINED] + ["And so on."] * (len(said) > MOST_EXPLAINED))


def _as_text(part: Part) -> str:
    match part:
        case Table():
            return indented(str(part))
        case Steps(steps):
            return "\n".join(_numbered(steps))
        case _:
            return _wrapped(str(part))


def _wrapped(text: str, first: str = "") -> str:
    """A probability is not broken across lines, unless it is long."""
    glued, depth, start = list(text), 0, 0
    for i, letter in enumerate(text):
        start = i if letter == "(" and not depth else start
        depth = max(0, depth + (letter == "(") - (letter == ")"))
        if letter == ")" and not depth and i - start < 60:
            glued[start:i] = text[start:i].replace(" ", "\0")
    wrapper = textwrap.TextWrapper(
        WIDTH, first, " " * len(first), break_long_words=False, break_on_hyphens=False
    )
    lines = wrapper.fill("".join(glued))
    return lines.replace("\0", " ")


def _numbered(steps: list[Item], prefix: str = "", margin: int = 2) -> Iterator[str]:
    for i, (text, inner) in enumerate(steps, 1):
        label = f"{prefix}{i}."
        yield _wrapped(text, f"{' ' * margin}{label} ")
        yield from _numbered(inner, label, margin + len(label) + 1)


def _refutation(
    verdict: Verdict,
    statement: Statement,
    model: Model,
    witness: Json,
    form: Form,
    name_trail: bool,
) -> Iterator[Part]:
    claim, failure, work = statement.claim, witness["failure"], Work(UNLIMITED)
    if isinstance(claim, Map) and "proof" in failure:
        yield Steps(excess(Scene(Goal.start(statement, work), form, verdict.assuming), failure))
        return
    if name_trail and statement.model is not None and isinstance(claim, Independence):
        one_table = any(
            len(f.scope) == len(model.states) > 2 and len(b.heads) > 1
            for b in model.blocks.values()
            for f in b.factors
        )
        if not one_table and (trail := failing_trail(verdict)):
            text = str(trail)
            yield f"The active trail is {text if len(text) < 600 else text[:600] + ' ...'}."
    if statement.model is None:
        yield "Take this distribution:"
        found = verdict.counterexample
        yield from display_parts(found) if found else ()
    else:
        own = verdict._question.form
        yield from choices(form, witness)
        if own and own.prefixes and "tables" not in witness:
            only_inputs = hasattr(verdict._model, "inputs") and [*own.prefixes] == [(0, 0)]
            yield "Make the inputs uniform." if only_inputs else "Make every free table uniform."
    if verdict.assuming:
        yield "Each assumption holds there."
    if isinstance(claim, Dependence):
        scene = Scene(Goal.start(Statement(model, claim.denied, (), False), work), form, ())
        yield "Then the independence holds:"
        yield Steps(items(scene, failure["proof"]))
    else:
        yield " ".join(
            failure_lines(Law(model, work), claim, failure, lambda x: board.number(x, form))
        )
