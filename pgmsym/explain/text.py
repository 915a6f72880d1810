"""A verdict, written out as on a blackboard."""

import re
import textwrap
from collections.abc import Iterator
from itertools import islice, pairwise

from pgmsym.display import indented
from pgmsym.display.parts import Heading, Part, ShownTable, Steps
from pgmsym.explain.derivations import derivation
from pgmsym.explain.format import Item
from pgmsym.explain.proofs import excess_in_words, in_words, parts_at_a_point
from pgmsym.explain.refutations import failure_lines
from pgmsym.explain.subject import Explainable
from pgmsym.explain.witnesses import choices, taken
from pgmsym.graphs.separation import Trail, active_trail
from pgmsym.kernel import Outcome
from pgmsym.logic.certificate import Excess
from pgmsym.logic.formulas import Independence, Not, is_compound
from pgmsym.logic.model import BlockModel
from pgmsym.logic.names import spell
from pgmsym.logic.steps import FailsAt, Witness
from pgmsym.models import BayesianNetwork, MarkovNetwork
from pgmsym.models.core.form import Form
from pgmsym.models.core.showing import display_parts
from pgmsym.models.networks.edges import uses_edge
from pgmsym.models.networks.from_blocks import form_from_blocks
from pgmsym.notation.graph import Graph
from pgmsym.provers.counterexamples.trails import graph_of
from pgmsym.semantics.evaluate import ExactEvaluator
from pgmsym.work import UNLIMITED, Work

WIDTH = 96
MOST_EXPLAINED = 3


def explain(verdict: Explainable) -> str:
    head = [*assumptions(verdict), verdict.scope]
    lines = [f"{verdict.heading}: {verdict.claim}", *map(_wrapped, head)]
    return "\n\n".join(["\n".join(lines), *map(as_text, body(verdict))])


def assumptions(verdict: Explainable) -> list[str]:
    """One line, or none."""
    assumed = [*map(str, verdict.assuming), *(["positivity"] if verdict.positive else [])]
    return [f"assuming {'; '.join(assumed)}"] if assumed else []


def body(verdict: Explainable, *, name_trail: bool = True) -> Iterator[Part]:
    """The notes, then the steps or the counterexample. Every format shows these."""
    yield from verdict.notes
    outcome, own = verdict.outcome, verdict.question.form
    if outcome and (point := outcome.counterexample):
        form = form_from_blocks(point, own.states if own else None)
        if isinstance(excess := outcome.evidence, Excess):
            yield Steps(excess_in_words(verdict.claim, excess, verdict.trace[0], form))
        elif isinstance(outcome.evidence, Witness):
            yield from _refutation(verdict, outcome, outcome.evidence, point, form, name_trail)
    elif outcome:
        steps = derivation(outcome, own) or in_words(verdict.trace[0], own)
        yield from _legend(own, repr(steps))
        yield Steps(steps)


def failing_trail(verdict: Explainable) -> Trail | None:
    """Find an active trail between the variables at which a refuted independence fails."""
    if not (outcome := verdict.outcome) or not isinstance(outcome.evidence, Witness):
        return None
    claim, model, at = outcome.statement.claim, outcome.statement.model, outcome.evidence.proof[0]
    if model is None or not isinstance(claim, Independence) or not isinstance(at, FailsAt):
        return None
    left, right = (tuple(v for v in side if v in at.cell) for side in (claim.left, claim.right))
    ends = left, frozenset(right), claim.observed
    own = getattr(verdict.question.model, "graph", None) if model.hidden else None
    graph, network = own or graph_of(model), verdict.model
    if not isinstance(network, BayesianNetwork | MarkovNetwork):
        return active_trail(graph, *ends) if graph else None
    trail = None
    context = {v: network.states[v][i] for v, i in model.cell(claim.context).items()}
    while graph and (trail := active_trail(graph, *ends)):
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


def as_text(part: Part) -> str:
    match part:
        case ShownTable():
            return indented(str(part))
        case Steps(steps):
            return "\n".join(_numbered(steps))
        case Heading(word):
            return word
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
    verdict: Explainable,
    outcome: Outcome,
    witness: Witness,
    point: BlockModel,
    form: Form,
    name_trail: bool,
) -> Iterator[Part]:
    claim, own = outcome.statement.claim, verdict.question.form
    joints = (f for block in point.blocks.values() if len(block.heads) > 1 for f in block.factors)
    is_one_table = any(len(f.scope) == len(point.states) > 2 for f in joints)
    if name_trail and not is_one_table and (trail := failing_trail(verdict)):
        text = str(trail)
        yield f"The active trail is {text if len(text) < 600 else text[:600] + ' ...'}."
    if outcome.statement.model is None:
        yield from [taken(witness.values)] if witness.values else []
        yield "Take this distribution:"
        yield from display_parts(found) if (found := verdict.counterexample) else ()
    else:
        yield from choices(form, witness)
        if own and own.prefixes and not witness.tables:
            only_inputs = hasattr(verdict.question.model, "inputs") and [*own.prefixes] == [(0, 0)]
            yield "Make the inputs uniform." if only_inputs else "Make every free table uniform."
    if verdict.assuming:
        yield "Each assumption holds there."
    if isinstance(at := witness.proof[0], FailsAt):
        yield " ".join(failure_lines(ExactEvaluator(point, Work(UNLIMITED)), claim, at, form))
    elif is_compound(claim):
        yield "Then the claim fails:"
        yield Steps(list(parts_at_a_point(verdict.trace[0], form)))
    else:
        is_dependence = isinstance(claim, Not) and isinstance(claim.denied, Independence)
        yield "Then the independence holds:" if is_dependence else "Then the claim fails:"
        yield Steps(in_words(verdict.trace[0], form))
