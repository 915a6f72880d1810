"""How the API pages show signatures and numpydoc sections."""

import inspect
import re
from enum import Enum
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.inspect import stringify_signature


def _public_signature(
    app: Sphinx, what: str, name: str, value: Any, *_: Any
) -> tuple[str, None] | None:
    """Show no signature for a class that users do not call, and no private field in another."""
    if what != "class":
        return None
    is_base = value.__init__ is object.__init__ and not issubclass(value, tuple)
    if is_base or issubclass(value, Enum | BaseException):
        return "", None
    whole = inspect.signature(value)
    public = [each for each in whole.parameters.values() if not each.name.startswith("_")]
    return stringify_signature(inspect.Signature(public), show_annotation=False), None


def _dashes(app: Sphinx, doctree: nodes.document) -> None:
    """Sphinx puts two hyphens before what a parameter means. In this book they are an edge."""
    for body in doctree.findall(nodes.field_body):
        for text in list(body.findall(nodes.Text)):
            if not isinstance(text.parent, nodes.literal) and re.match(r"\)? --\s", text):
                text.parent.replace(text, nodes.Text(text.replace("--", "–", 1)))


def setup(app: Sphinx) -> None:
    app.setup_extension("sphinx.ext.autodoc")
    app.connect("autodoc-process-signature", _public_signature)
    app.connect("doctree-read", _dashes)
