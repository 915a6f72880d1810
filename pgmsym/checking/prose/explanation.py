"""A verdict, written out as on a blackboard."""

import textwrap
from collections.abc import Iterator
from dataclasses import replace

from pgmsym.checking.counterexamples import witness_form
from pgmsym.checking.prose import board
from pgmsym.checking.prose.proofs import items
from pgmsym.checking.prose.refutations import chosen_tables, failure_lines
from pgmsym.checking.prose.scene import Item, Scene
from pgmsym.checking.verdict import Verdict
from pgmsym.display import indented
from pgmsym.kernel import Model
from pgmsym.kernel.data import Json
from pgmsym.kernel.goal import Goal
from pgmsym.kernel.law import Law
from pgmsym.kernel.statement import Dependence, Independence, Statement
from pgmsym.kernel.work import Work
from pgmsym.models.form import Form
from pgmsym.provers.trails import graph_of, trail_for

WIDTH = 96
UNLIMITED = 10**12  # The kernel has already done this work once.


def explain(verdict: Verdict) -> str:
    head = [f"{verdict.status}: {verdict.claim}"]
    assumed = [*map(str, verdict.assuming), *(["positivity"] if verdict.positive else [])]
    head += [_wrapped(f"assuming {'; '.join(assumed)}")] if assumed else []
    parts = ["\n".join([*head, _wrapped(verdict.scope)]), *map(_wrapped, verdict._notes)]
    outcome, certificate, form = verdict._outcome, verdict._certificate, witness_form(verdict)
    if outcome and certificate and outcome.counterexample and form:
        lines = _refutation(
            verdict, outcome.statement, outcome.counterexample, certificate["witness"], form
        )
        parts += [line if line.startswith(" ") else _wrapped(line) for line in lines]
    elif outcome and certificate:
        scene = Scene(
            Goal.start(outcome.statement, Work(UNLIMITED)), verdict._question.form, verdict.assuming
        )
        parts.append("\n".join(_numbered(items(scene, certificate["proof"]))))
    return "\n\n".join(parts)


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
    verdict: Verdict, statement: Statement, model: Model, witness: Json, form: Form
) -> Iterator[str]:
    claim, failure, work = statement.claim, witness["failure"], Work(UNLIMITED)
    if statement.model is not None and isinstance(claim, Independence):
        cell = failure["cell"].keys()
        pair = replace(claim, left=claim.left & cell, right=claim.right & cell)
        one_table = any(
            len(f.scope) == len(model.states) > 2 and len(b.heads) > 1
            for b in model.blocks.values()
            for f in b.factors
        )
        if not one_table and (trail := trail_for(graph_of(statement.model), pair)):
            text = str(trail)
            yield f"The active trail is {text if len(text) < 600 else text[:600] + ' ...'}."
    if statement.model is None:
        yield "Take this distribution:"
        yield indented(str(verdict.counterexample))
    else:
        chosen = list(chosen_tables(form, witness))
        own = verdict._question.form
        yield from chosen
        if own and own.prefixes and "tables" not in witness:
            yield "Make every free table uniform."
    if verdict.assuming:
        yield "Each assumption holds there."
    if isinstance(claim, Dependence):
        scene = Scene(Goal.start(Statement(model, claim.denied, (), False), work), form, ())
        yield "Then the independence holds:"
        yield "\n".join(_numbered(items(scene, failure["proof"])))
    else:
        yield " ".join(
            failure_lines(Law(model, work), claim, failure, lambda x: board.number(x, form))
        )
