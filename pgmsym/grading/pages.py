"""Questions as text for a terminal, and as pages of HTML that print well and need no network."""

from collections.abc import Iterable
from html import escape

from pgmsym.display import html, indented
from pgmsym.display.text import printable
from pgmsym.grading import prose
from pgmsym.grading.questions import Question

STYLE = """
body { font: 11pt/1.45 Georgia, serif; max-width: 46em; margin: 2em auto; padding: 0 1em; }
h1, h2, h3, table, code, pre { font-family: system-ui, sans-serif; }
h1 { font-size: 1.5em; } h2 { font-size: 1.15em; border-top: 1px solid #999; padding-top: .8em; }
code, pre { font: .9em/1.35 ui-monospace, Menlo, Consolas, monospace; }
pre { white-space: pre-wrap; overflow-wrap: anywhere; background: #f3f3f3; padding: .5em .8em; }
svg, img { max-width: 100%; height: auto; } table { font-size: .9em; }
.room { height: 9em; border: 1px solid #bbb; } section { break-inside: avoid; }
@media print { body { margin: 0; max-width: none; } }
"""


def _hints(question: Question, count: int) -> list[str]:
    return [f"Hint {i}: {hint}" for i, hint in enumerate(question.hints[: max(0, count)], 1)]


def as_text(question: Question, hints: int = 0, solved: bool = False) -> str:
    parts = [str(question), *map(prose.as_text, _hints(question, hints))]
    if solved:
        parts += ["Solution:", indented(question.solution, 4), prose.as_text(question.worked)]
    return "\n\n".join(parts)


def solution(question: Question, typeset: prose.Typeset = prose.mathml) -> str:
    return html.block(question.solution) + prose.as_html(question.worked, typeset)


def folded_hints(question: Question, typeset: prose.Typeset) -> str:
    """Fold each hint inside the one before, so that they open one at a time."""
    hints = ""
    for i, hint in reversed(list(enumerate(question.hints, 1))):
        summary = f"<summary>Hint {i} of {len(question.hints)}</summary>"
        hints = f"<details>{summary}{prose.as_html(hint, typeset)}{hints}</details>"
    return hints


def for_practice(question: Question) -> str:
    """Write a question for a page that has MathJax, with its hints and its solution folded."""
    worked = f"<details><summary>Solution</summary>{solution(question, prose.mathjax)}</details>"
    return (
        f'<div class="question">{question._repr_html_(prose.mathjax)}</div>'
        f'<div class="help">{folded_hints(question, prose.mathjax)}{worked}</div>'
    )


def section(heading: str, question: Question, hints: int, solved: bool) -> str:
    parts = [f"<h2>{html.text(heading)}</h2>", question._repr_html_()]
    parts += map(prose.as_html, _hints(question, hints))
    parts += ["<h3>Solution</h3>", solution(question)] if solved else []
    return "\n".join(["<section>", *parts, "</section>"])


def document(title: str, parts: Iterable[str]) -> str:
    """The parts are HTML."""
    start = '<!DOCTYPE html>\n<html lang="en"><meta charset="utf-8">'
    head = '<meta name="viewport" content="width=device-width, initial-scale=1">'
    named = f"<title>{escape(printable(title))}</title><style>{STYLE}</style>"
    return "\n".join([start, head, named, f"<h1>{html.text(title)}</h1>", *parts, "</html>\n"])
