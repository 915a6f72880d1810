"""A Sphinx extension: catalogue entries, exercises, and failing the build on a wrong verdict."""

from hashlib import sha256
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

import pgmsym
from pgmsym import exercises as bank
from pgmsym.theorems.coq.sources import library

from . import anchors, api, cells, entries, exercises, explorer, notebooks, options


def _digest() -> str:
    """Tell whether any code has changed that the pages were computed with."""
    folders = (Path(str(each.__file__)).parent for each in (pgmsym, bank, entries))
    files = sorted(file for folder in folders for file in folder.rglob("*.py"))
    files += sorted(library().glob("*.v"))
    return sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:16]


def _once_each(app: Sphinx, name: str, template: str, context: dict[str, Any], _: Any) -> None:
    """Jupyter Book lists the script of Thebe twice, and a browser calls the second an error."""
    scripts = context["script_files"]
    scripts[:] = {x.filename or x.attributes.get("body"): x for x in scripts}.values()


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_config_value("pgmsym_digest", _digest(), "env")
    app.connect("html-page-context", _once_each, priority=900)
    for part in (anchors, api, cells, entries, exercises, explorer, notebooks, options):
        part.setup(app)
    return {"parallel_read_safe": False, "parallel_write_safe": True}
