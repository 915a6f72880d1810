"""The compiled Coq library, and programs extracted from it. Without Coq, these tests fail."""

import shutil
import subprocess
from functools import cache
from pathlib import Path

import pytest

from pgmsym.theorems.coq.compiling import compile_library

HERE = Path(__file__).parent


@pytest.fixture(scope="session")
def compiled(tmp_path_factory):
    """The folder in which the library was compiled and audited."""
    compile_library(folder := tmp_path_factory.mktemp("coq"))
    return folder


@pytest.fixture(scope="session")
def program(compiled, tmp_path_factory):
    """Build the OCaml that Name.v extracts, followed by name.ml, and give the executable."""

    @cache
    def build(name):
        folder = tmp_path_factory.mktemp(name)
        shutil.copy(HERE / f"{name}.v", folder)
        extract = ["coqc", "-Q", compiled, "PGM", "-w", "none", f"{name}.v"]
        subprocess.run(extract, cwd=folder, check=True)
        parts = folder / "extracted.ml", HERE / f"{name.lower()}.ml"
        (folder / "main.ml").write_bytes(b"\n".join(part.read_bytes() for part in parts))
        (folder / "main.mli").touch()  # Some of MathComp's types cannot be exported.
        link = ["ocamlfind", "ocamlopt", "-w", "-a", "main.mli", "main.ml", "-o", "main"]
        subprocess.run(link, cwd=folder, check=True)
        return folder / "main"

    return build
