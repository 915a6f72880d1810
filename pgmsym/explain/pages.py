"""A verdict as a page: HTML with a picture for a notebook, and LaTeX for a paper."""

from collections.abc import Iterable, Iterator

from pgmsym.display import latex
from pgmsym.display.parts import Heading, Part
from pgmsym.display.picture import Picture
from pgmsym.explain.subject import Explainable
from pgmsym.explain.text import assumptions, body, failing_trail
from pgmsym.graphs.drawing import draw
from pgmsym.logic.formulas import Formula, Independence, Not, mentions
from pgmsym.logic.names import spell
from pgmsym.models import BayesianNetwork
from pgmsym.models.core.typesetting import typesetter
from pgmsym.notation.graph import Graph


def parts(verdict: Explainable, *, pictured: bool) -> Iterator[Part]:
    yield Heading(verdict.heading, str(verdict.claim))
    yield "\n".join([*assumptions(verdict), verdict.scope])
    if picture := _picture(verdict) if pictured else None:
        yield picture
    yield from body(verdict, name_trail=not picture)  # A picture's legend names it.


def _picture(verdict: Explainable) -> Picture | None:
    claim = verdict.claim.denied if isinstance(verdict.claim, Not) else verdict.claim
    if not isinstance(claim, Independence):
        return None
    model = verdict.model
    if not isinstance(graph := getattr(model, "graph", None), Graph):
        return None
    return draw(
        graph,
        observed=[*claim.given, *dict(claim.context)],
        deterministic=model.deterministic_nodes() if isinstance(model, BayesianNetwork) else (),
        trail=failing_trail(verdict),
    )


def as_latex(
    shown: Iterable[Part], claims: Iterable[Formula], verdicts: Iterable[Explainable]
) -> str:
    """The claims and the verdicts say which words are variables or symbols."""
    every, variables, symbols = list(claims), set[str](), set[str]()
    for verdict in verdicts:
        every += [verdict.claim, *verdict.assuming]
        if form := verdict.question.form:
            variables.update(form.states)
            symbols.update(form.symbols)
    variables.update(name for claim in every for name, _ in mentions(claim))
    typeset = typesetter({*map(spell, variables)}, {*map(spell, symbols)})
    return latex.fragment(shown, typeset)
