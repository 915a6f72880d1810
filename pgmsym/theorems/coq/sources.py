"""Read the Coq library, which needs no Coq."""

import re
import shlex
from functools import cache
from importlib import import_module
from pathlib import Path


def library() -> Path:
    """The folder that holds the Coq sources."""
    return Path(import_module("pgmsym.formal").__path__[0])


def project(folder: Path) -> tuple[list[str], list[str]]:
    """The options of the compiler, and the files in the order in which they are compiled."""
    words = shlex.split((folder / "_CoqProject").read_text(encoding="utf-8"))
    files = [word for word in words if word.endswith(".v")]
    return [word for word in words if word != "-arg" and word not in files], files


@cache
def statements() -> dict[str, str]:
    """Map the name of each theorem in Statements.v to its text."""
    text = (library() / "Statements.v").read_text(encoding="utf-8")
    theorems = text[text.index("(** * The theorems *)") :]
    found = re.finditer(r"^Definition (\w+) .*?\.$", theorems, re.MULTILINE | re.DOTALL)
    return {each[1]: each[0] for each in found}


@cache
def proof_files() -> dict[str, str]:
    """Map the name of each statement that is proved to the file that proves it."""
    return {
        name: file
        for file in project(library())[1]
        for text in [(library() / file).read_text(encoding="utf-8")]
        for name in re.findall(r"^Theorem (\w+)_holds\b", text, re.MULTILINE)
    }
