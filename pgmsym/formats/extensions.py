"""`load` and `save`. A file's extension tells its format."""

import warnings
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from pgmsym.errors import InputError
from pgmsym.formats.bif import read_bif, write_bif
from pgmsym.formats.decimals import rounding_note
from pgmsym.formats.declarations import Loaded
from pgmsym.formats.drawings import to_dot, to_tikz
from pgmsym.formats.dsc import read_dsc
from pgmsym.formats.files import PathLike, as_path, is_packed, read_text, within, write_text
from pgmsym.formats.hugin import read_hugin
from pgmsym.formats.plain import Written
from pgmsym.formats.stored import read_stored, write_stored
from pgmsym.formats.tables import read_table, write_table
from pgmsym.formats.uai import read_uai, write_uai
from pgmsym.formats.xdsl import read_xdsl
from pgmsym.formats.xmlbif import read_xmlbif, write_xmlbif
from pgmsym.models.core.templates import building
from pgmsym.notation.graph import Graph


def _read_graph(path: Path) -> Loaded:
    text = read_text(path)
    with within(path):
        graph = Graph(text)
    if not graph.nodes:
        raise InputError(f"{path} holds no graph.")
    return Loaded(graph)


def _drawn(draw: Callable[[Any], str]) -> Callable[[Any], Written]:
    return lambda x: (draw(x) + "\n", ["Only the graph is kept."] * hasattr(x, "states"))


_XML = ".xmlbif", ".bifxml", ".xbif", ".xml"
READERS: Mapping[str, Callable[[Path], Loaded]] = {
    ".bif": read_bif,
    **dict.fromkeys(_XML, read_xmlbif),
    ".net": read_hugin,
    ".xdsl": read_xdsl,
    ".dsc": read_dsc,
    ".uai": read_uai,
    ".json": read_stored,
    **dict.fromkeys([".csv", ".tsv"], read_table),
    **dict.fromkeys([".dagitty", ".dag", ".dot", ".gv", ".txt"], _read_graph),
}
WRITERS: Mapping[str, Callable[[Any], Written]] = {
    ".json": write_stored,
    ".bif": write_bif,
    **dict.fromkeys(_XML, write_xmlbif),
    ".uai": write_uai,
    ".csv": write_table,
    **dict.fromkeys([".dot", ".gv"], _drawn(to_dot)),
    **dict.fromkeys([".tex", ".tikz"], _drawn(to_tikz)),
}


def extension(path: Path) -> str:
    return Path(path.stem if is_packed(path) else path.name).suffix.lower()


def _require_known(path: Path, known: Mapping[str, object], done: str) -> str:
    if extension(path) not in known:
        raise InputError(
            f"{path} is not a kind of file that can be {done}. Those are {', '.join(known)}, "
            "each also with .gz."
        )
    return extension(path)


@building()
def read_file(path: Path, weights: str | bool | None = None, exact_labels: bool = False) -> Loaded:
    reader = READERS[_require_known(path, READERS, "read")]
    if weights is not None and reader is not read_table:
        raise InputError(f"weights names a column of a CSV file, and {path} is not one.")
    return read_table(path, weights, exact_labels) if reader is read_table else reader(path)


def load(path: PathLike, *, weights: str | bool | None = None, exact_labels: bool = False) -> Any:
    """Read a model, a graph or a data set from a file. Decimals are taken exactly.

    A row within 0.001 of 1 is divided by its sum, with one warning for the whole file.

    Parameters
    ----------
    path : str or path
        Its extension tells the format: BIF, XMLBIF, NET, XDSL, DSC, UAI, JSON, CSV, TSV, dagitty or
        DOT. It may end in ``.gz`` too.
    weights : str or False, optional
        For CSV, the column that holds probabilities or counts, or False if each is a variable. It
        is needed only where neither the header nor the table's shape tells.
    exact_labels : bool
        For CSV, take as states both ``Aa`` and ``aa``, and a last label that may be a total.

    Returns
    -------
    object
        The model, graph or data set that the file holds.

    Raises
    ------
    InputError
        If the file cannot be read, or is malformed.

    Examples
    --------
    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     _ = Path(folder, "rain.dot").write_text("digraph { Rain -> Wet }")
    ...     print(load(f"{folder}/rain.dot"))
    Rain -> Wet
    """
    loaded = read_file(file := as_path(path, "load"), weights, exact_labels)
    if notes := [*([rounding_note(loaded.rounded)] if loaded.rounded else []), *loaded.notes]:
        warnings.warn(f"{file}: {' '.join(notes)}", stacklevel=2)
    return loaded.value


def save(model: Any, path: PathLike) -> None:
    """Write a model, a graph or a data set to a file.

    Only ``.json`` holds each of pgmsym's families exactly. One warning says what a file loses. If
    saving fails, the old file stays whole.

    Parameters
    ----------
    model : object
        The model, graph or data set. A CPD of your own family is written as its table.
    path : str or path
        Its extension tells the format: JSON, BIF, XMLBIF, UAI, CSV, DOT or TikZ. It may end in
        ``.gz`` too.

    Raises
    ------
    InputError
        If the format cannot hold the model, or the file cannot be written.

    Examples
    --------
    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     save(Graph("Rain -> Wet"), f"{folder}/rain.json")
    ...     print(load(f"{folder}/rain.json"))
    Rain -> Wet
    """
    file = as_path(path, "After the model, save")
    text, lost = WRITERS[_require_known(file, WRITERS, "written")](model)
    if lost:  # First, so that where warnings are errors nothing is written.
        warnings.warn(f"{file}: {' '.join(lost)}", stacklevel=2)
    write_text(file, text)
