"""How the API pages show signatures and numpydoc sections."""

import inspect
import re
from enum import Enum
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx


def _public_signature(
    app: Sphinx, what: str, name: str, value: Any, *_: Any
) -> tuple[str, None] | None:
    """An enumeration is not called, nor is a result with private fields, so neither shows one."""
    if what != "class":
        return None
    if issubclass(value, Enum):
        return "", None
    private = any(each.startswith("_") for each in inspect.signature(value).parameters)
    return ("", None) if private else None


def _dashes(app: Sphinx, doctree: nodes.document) -> None:
    """Sphinx puts two hyphens before what a parameter means. In this book they are an edge."""
    for body in doctree.findall(nodes.field_body):
        for text in list(body.findall(nodes.Text)):
            if isinstance(text.parent, nodes.paragraph) and re.match(r"\)? --\s", text):
                text.parent.replace(text, nodes.Text(text.replace("--", "–", 1)))


def setup(app: Sphinx) -> None:
    app.setup_extension("sphinx.ext.autodoc")
    app.connect("autodoc-process-signature", _public_signature)
    app.connect("doctree-read", _dashes)
