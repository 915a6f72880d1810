"""What a chapter computes: the verdicts of its cells, and the values that its text quotes."""

import json
import os
import re
import shutil
import weakref
from collections.abc import Callable
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

import nbformat
import zmq
from docutils import nodes
from myst_nb.core.execute import inline
from myst_nb.sphinx_ import SphinxNbRenderer
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.docutils import SphinxRole

from .writing import BookError

_EVAL = re.compile(r"\{eval\}`([^`]+)`")
_MATH = ("math_inline", "math_inline_double", "math_block", "math_block_label", "amsmath")
_NOISE = re.compile(r"(?m)^(?:Fontconfig|Matplotlib is building).*\n?")


def _in_kernel(file: str, function: str) -> str:
    """Write an expression by which the kernel gets a function from a file of this folder."""
    return f"__import__('runpy').run_path({str(Path(__file__).with_name(file))!r})[{function!r}]"


def _value(renderer: Any, expression: str, *, in_math: bool) -> str:
    """Work out an expression in the chapter's kernel, as the cells above have left it."""
    client, where = renderer.nb_client, renderer.sphinx_env.docname
    _stop_at_error(where, client.notebook)
    written = _in_kernel("inline.py", "written")
    code = f"print(__import__('json').dumps({written}(({expression}), {in_math})))"
    outputs = client.eval_variable(code)
    for error in (each for each in outputs if each.output_type == "error"):
        raise BookError(f"{where}: {expression} fails. {error.ename}: {error.evalue}")
    printed = "".join(each.text for each in outputs if each.get("name") == "stdout")
    return str(json.loads(printed.splitlines()[-1]))


class Eval(SphinxRole):
    """MyST-NB's ``{eval}``, but with fractions, sets and sympy's values as a book writes them."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        document = self.inliner.document
        if "nb_renderer" not in document:
            raise BookError(f"{self.get_location()}: {{eval}} needs a page that is a notebook.")
        text = _value(document["nb_renderer"].renderer, self.text, in_math=False)
        found, messages = self.inliner.parse(text, self.lineno, None, self.inliner.parent)
        return found, messages


def _with_values(render: Callable[[Any, Any], None]) -> Callable[[Any, Any], None]:
    """MyST-NB looks for no role inside a formula, and has no hook there."""

    def render_math(renderer: Any, node: Any) -> None:
        node.token.content = _EVAL.sub(
            lambda found: _value(renderer, found[1], in_math=True), node.content
        )
        render(renderer, node)

    return render_math


def _after_the_cells_above(render: Callable[[Any, Any], None]) -> Callable[[Any, Any], None]:
    """MyST-NB runs a removed cell only when it comes to a cell that is shown."""

    def render_text(renderer: Any, node: Any) -> None:
        renderer.nb_client.code_cell_outputs(node.meta["index"])
        render(renderer, node)

    return render_text


def _after_every_cell(finish: Callable[[Any], None]) -> Callable[[Any], None]:
    def finish_all(client: Any) -> None:
        if cells := client.notebook.cells:
            client.code_cell_outputs(len(cells) - 1)
        finish(client)

    return finish_all


def _stop_at_error(docname: str, notebook: Any) -> None:
    for cell in notebook.cells:
        for error in (x for x in cell.get("outputs", ()) if x.output_type == "error"):
            if "raises-exception" not in cell.metadata.get("tags", ()):
                said = f"{error.ename}: {error.evalue}"
                raise BookError(f"{docname}: this cell fails.\n{cell.source}\n{said}")


def verdicts_shown(cell: Any) -> list[str]:
    """List the statuses that a cell showed or printed when it ran, as its kernel reported them."""
    return list(cell.metadata.get("verdicts_shown", ()))


def _keep_verdicts(cell: Any, execute_reply: Any, **_: Any) -> None:
    payloads = execute_reply["content"].get("payload", ())
    cell.metadata["verdicts_shown"] = [x for each in payloads for x in each.get("statuses", ())]


def executed(app: Sphinx, docname: str) -> Any:
    """The page's notebook with its outputs, or None if the page is no notebook."""
    env: Any = app.env
    file = Path(env.mystnb_config.output_folder, f"{docname}.ipynb")
    ran = env.nb_metadata.get(docname, {}).get("exec_data")
    return nbformat.read(file, as_version=4) if ran else None


def _vet(app: Sphinx, doctree: nodes.document) -> None:
    """A cell says which verdicts it will show, so that the text around it cannot go stale."""
    if (notebook := executed(app, docname := app.env.docname)) is None:
        return
    _stop_at_error(docname, notebook)
    for formula in (x for x in doctree.findall(nodes.math_block) if _EVAL.search(x.astext())):
        raise BookError(f"{docname}: {{eval}} needs dollars around this.\n{formula.astext()}")
    for cell in (each for each in notebook.cells if each.cell_type == "code"):
        shown = verdicts_shown(cell)
        declared = cell.metadata.get("verdicts", shown)
        if shown != (declared.split() if isinstance(declared, str) else declared):
            said = f"this cell's verdicts are {shown}, and it says {declared}"
            raise BookError(f"{docname}: {said}.\n{cell.source}")
        errors = "".join(each.text for each in cell.outputs if each.get("name") == "stderr")
        if warned := _NOISE.sub("", errors):
            log = logging.getLogger(__name__)
            log.warning("This cell warns.\n%s\n%s", cell.source, warned, location=docname)


class Client(inline.ModifiedNotebookClient):  # type: ignore[misc]
    """Runs a chapter in a kernel that reports the verdicts of each cell."""

    def start_new_kernel_client(self) -> Any:
        connection = super().start_new_kernel_client()
        self.eval_expression(f"{_in_kernel('statuses.py', 'install')}(get_ipython())")
        self.on_cell_executed = _keep_verdicts
        return connection

    def create_kernel_manager(self) -> Any:
        """The kernel opens no port, where a socket file will do."""
        self.coalesce_streams = True  # What a cell prints is one block, however it was flushed.
        manager = super().create_kernel_manager()
        if os.name == "posix" and zmq.has("ipc"):
            weakref.finalize(self, shutil.rmtree, private := mkdtemp(), ignore_errors=True)
            manager.transport, manager.ip = "ipc", f"{private}/kernel"
        return manager


def setup(app: Sphinx) -> None:
    app.add_role("eval", Eval(), override=True)
    app.connect("doctree-read", _vet)
    vars(inline).update(ModifiedNotebookClient=Client)
    changes: list[tuple[type, str, Callable[[Any], Any]]] = [
        (SphinxNbRenderer, "render_nb_cell_markdown", _after_the_cells_above),
        (inline.NotebookClientInline, "finalise_client", _after_every_cell),
        *((SphinxNbRenderer, f"render_{each}", _with_values) for each in _MATH),
    ]
    for owner, name, change in changes:
        setattr(owner, name, change(getattr(owner, name)))
