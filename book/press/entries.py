"""Entries of the catalogue. Statements come from the package, and verdicts from checking them."""

import os
import pickle
from collections.abc import Iterable, Mapping
from functools import cache
from html import escape
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from pgmsym import Status
from pgmsym.display import html
from pgmsym.logic.names import unknown
from pgmsym.theorems import CATALOGUE, CoqTheorem, Report, verify
from pgmsym.theorems.coq.sources import library
from pgmsym.theorems.engine.showing import Parts, as_text

from .anchors import Listing
from .writing import BookError, escaped, fenced, parsed, raw

ALL_SIZES = "For all sizes, in Coq"
COQ_PAGE = "manual/coq"


@cache
def _reports(file: Path) -> dict[str, Report]:
    """The checks of this code that are done. A later build reads them from the file."""
    return pickle.loads(file.read_bytes()) if file.exists() else {}


def checked(directive: SphinxDirective, ids: Iterable[str]) -> Mapping[str, Report]:
    """Check these entries. One that does not come out as the catalogue says fails the build."""
    file = Path(directive.env.doctreedir, f"checks-{directive.config.pgmsym_digest}.pickle")
    reports, wanted = _reports(file), list(ids)
    for id in (each for each in wanted if each not in CATALOGUE):
        raise BookError(
            f"{directive.get_location()}: {unknown('entry', id, CATALOGUE, 'the catalogue')}"
        )
    if new := [id for id in wanted if id not in reports]:
        reports.update((each.id, each) for each in verify(new))
        file.write_bytes(pickle.dumps(reports))
    for each in (reports[id] for id in wanted if not reports[id].as_expected):
        raise BookError(f"{each.id} came out {each.status}, which is wrong.\n{each.detail}")
    return {id: reports[id] for id in wanted}


def _verdict(report: Report) -> str:
    return f"**{report.status.capitalize()}.** {escaped(report.scope)}"


def _typed(text: str, kind: str) -> str:
    style = "white-space: pre-wrap; overflow-wrap: anywhere"
    return f'<pre class="{kind}" style="{style}">{escape(text)}</pre>'


def _formal(report: Report) -> str:
    """The statement that the status is about, its own terms, and the steps from it to the words."""
    terms = _typed("\n".join(report.definitions), "terms") if report.definitions else ""
    parts = [
        raw(_typed(report.statement, "formal")),
        terms and raw(f'<details class="terms"><summary>Its terms</summary>{terms}</details>'),
        *(f"**Informal step.** {escaped(each)}" for each in report.informal),
    ]
    return "\n\n".join(filter(None, parts))


def _judged(report: Report) -> str:
    return f"{_verdict(report)} The formal statement is:\n\n{_formal(report)}"


def _download(directive: SphinxDirective, name: str) -> str:
    """Link to a file of the installed library, which an edition need not hold."""
    path = Path(os.path.relpath(library() / name, directive.env.srcdir)).as_posix()
    return f"{{download}}`{name} </{path}>`"


def _not_compiled(directive: SphinxDirective) -> str:
    terms = _download(directive, "Statements.v")
    if COQ_PAGE in directive.env.found_docs:
        terms = f"{{doc}}`Statements.v </{COQ_PAGE}>`"
    return f"{terms} defines the terms. This build ran no Coq: `pgmsym verify --formal` does."


def _in_coq(directive: SphinxDirective, id: str, theorem: CoqTheorem) -> str:
    """What is proved for all sizes. The build does not compile it, so it is kept apart."""
    file = _download(directive, theorem.file)
    words = f"{file} proves {{prf:ref}}`{id}` {theorem.scope}."
    folded = f"<summary>Its statement in Coq</summary>{_typed(theorem.statement, 'coq')}"
    return f"{words}\n\n{raw(f'<details>{folded}</details>')}"


def _fold(title: str, pages: Iterable[Parts]) -> str:
    """Fold these pages. Theorems may share one, which is then shown once."""
    body = "<hr>".join(map(html.page, {as_text(each): each for each in pages}.values()))
    return body and raw(f"<details><summary>{title}</summary>{body}</details>")


class Entry(SphinxDirective):
    """``{theorem} ID Title`` states a true entry, and ``{tempting} ID Title`` a false one."""

    required_arguments = optional_arguments = 1
    final_argument_whitespace = has_content = True

    def run(self) -> list[nodes.Node]:
        id, title = self.arguments[0], "".join(self.arguments[1:])
        report, entry = checked(self, [id])[id], CATALOGUE[id]
        if entry.true != (self.name == "theorem"):
            raise BookError(f"{id} is {entry.true}, so does not belong in a {self.name} box.")
        if id in getattr(self.env, "proof_list", ()):
            raise BookError(f"{self.get_location()}: {id} is stated twice.")
        statement = fenced("div", "statement", entry.statement)
        parts = [statement, "\n".join(self.content)]
        kind = "example" if id.startswith("ex-") else "theorem"
        if not entry.true:
            kind = "conjecture"
            parts += [_judged(report), _fold("Its counterexample", [report.counterexample])]
        found = parsed(self, fenced(f"prf:{kind}", title, "\n\n".join(parts), label=id))
        if not entry.true and isinstance(box := found[0], nodes.Element):
            box["realtype"] = self.env.proof_list[id]["realtype"] = "false claim"  # type: ignore[attr-defined]
        return found


class Checked(SphinxDirective):
    """``{checked} ID ...`` says what the build checked of some theorems, and what it did not.

    A second box says which of them are proved for all sizes in Coq.
    """

    required_arguments = 1
    final_argument_whitespace = has_content = True

    def run(self) -> list[nodes.Node]:
        reports = checked(self, self.arguments[0].split())
        lines = [
            f"{{prf:ref}}`{id}`: {_judged(each)}\n\n{escaped(each.unchecked)}"
            for id, each in reports.items()
        ]
        limits = _fold("Where it stops", [x for each in reports.values() for x in each.limits])
        again = f"To repeat it: `pgmsym verify {' '.join(reports)}`"
        body = "\n\n".join([*lines, "\n".join(self.content), limits, again])
        boxes = [fenced("admonition", "The machine's check", body, class_="checked")]
        if proved := [_in_coq(self, id, each.coq) for id, each in reports.items() if each.coq]:
            body = "\n\n".join([*proved, _not_compiled(self)])
            boxes.append(fenced("admonition", ALL_SIZES, body, class_="in-coq"))
        return parsed(self, "\n\n".join(boxes))


class Catalogue(Listing):
    """``{catalogue}`` lists the entries that the book states, chapter by chapter."""

    def markdown(self, docname: str) -> str:
        stated = getattr(self.env, "proof_list", {})
        ids = [id for id, each in stated.items() if each["docname"] == docname and id in CATALOGUE]
        return "\n\n".join(_listed(self, each) for each in checked(self, ids).values())


def _listed(directive: SphinxDirective, report: Report) -> str:
    is_false = report.status is Status.REFUTED
    parts = [
        f"**{{prf:ref}}`{report.id}`** `{report.id}`{' *(false on purpose)*' * is_false}",
        CATALOGUE[report.id].statement,
        _judged(report),
        report.unchecked and f"**Not checked.** {escaped(report.unchecked)}",
        f"**{ALL_SIZES}.** {_in_coq(directive, report.id, report.coq)}" if report.coq else "",
    ]
    return fenced("div", f"entry{' false' * is_false}", "\n\n".join(parts))


def setup(app: Sphinx) -> None:
    app.add_directive("theorem", Entry)
    app.add_directive("tempting", Entry)
    app.add_directive("checked", Checked)
    app.add_directive("catalogue", Catalogue)
