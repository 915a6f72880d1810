"""Compile the Coq library, and make sure that it assumes nothing."""

import re
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from pgmsym.errors import InputError
from pgmsym.theorems.coq.links import COQ_THEOREMS
from pgmsym.theorems.coq.sources import library, project

HOW_TO_GET_IT = """\
The proofs are written for Coq 8.16 with MathComp 1.15. On Debian 12, install those with

    sudo apt-get install coq libcoq-mathcomp-ssreflect libcoq-mathcomp-algebra

Elsewhere, opam has them as coq and coq-mathcomp-algebra. Nothing else in pgmsym needs Coq."""
# coqchk lists the sealed definitions of these libraries as axioms. Print Assumptions does not.
SEALED = ("mathcomp.", "Coq.ssr.")


class CoqError(RuntimeError):
    """A proof does not compile, or rests on something that is not proved."""


def coq_version() -> str:
    """Give the version of Coq, or raise `InputError` with the way to get it and MathComp."""
    for program in ("coqc", "coqchk"):
        if not shutil.which(program):
            raise InputError(f"Coq is not installed: {program} was not found. {HOW_TO_GET_IT}")
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "Probe.v").write_text("From mathcomp Require all_ssreflect all_algebra.\n")
        try:
            _run(folder, "Coq cannot load MathComp", "coqc", "Probe.v")
            return _run(folder, "Coq gives no version", "coqc", "--print-version").split()[0]
        except CoqError as error:
            raise InputError(f"{error}\n\n{HOW_TO_GET_IT}") from None


def compile_library(
    folder: Path,
    source: Path | None = None,
    progress: Callable[[str, int, int], None] | None = None,
) -> str:
    """Compile a copy of the library in this empty folder, audit it, and give Coq's version.

    Raises `InputError` if Coq or MathComp is missing, and `CoqError` if the proofs fail.
    """
    source = source or library()
    options, files = project(source)
    version = coq_version()
    shutil.copy(source / "_CoqProject", folder)
    for done, file in enumerate(files):
        if progress:
            progress(file, done, len(files) + 1)
        shutil.copy(source / file, folder)
        _run(folder, f"{file} does not compile in Coq {version}", "coqc", *options, file)
    if progress:
        progress("Looking for axioms", len(files), len(files) + 1)
    audit_library(folder)
    return version


def audit_library(folder: Path) -> None:
    """Raise `CoqError` unless the compiled library proves each linked statement, with no axiom."""
    options, files = project(folder)
    modules = [f"PGM.{Path(file).stem}" for file in files]
    _refuse_axioms(folder, modules)
    _check_links(folder, options, modules)


def _run(folder: Path, failure: str, *command: str) -> str:
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise CoqError(f"{failure}:\n\n{done.stderr.strip()}")
    return done.stdout + done.stderr


def _refuse_axioms(folder: Path, modules: list[str]) -> None:
    """Coq's own second kernel checks the files again, and lists even the axioms that none uses."""
    only_ours = [word for module in modules for word in ("-norec", module)]
    command = "coqchk", "-silent", "-o", "-Q", ".", "PGM", *only_ours
    listed = re.findall(r"(?m)^ +(\S+)$", _run(folder, "coqchk refuses the library", *command))
    if found := [name for name in listed if not name.startswith(SEALED)]:
        raise CoqError(f"The library assumes what it does not prove: {', '.join(found)}.")


def _check_links(folder: Path, options: list[str], modules: list[str]) -> None:
    """Each theorem must prove exactly its statement, have an instance, and use no axiom."""
    stated = {each.name: f"PGM.Statements.{each.name}" for each in COQ_THEOREMS.values()}
    stated["checker_sound"] = "PGM.Checker.checker_sound"  # It is no entry of the catalogue.
    pairs = [f"({name}_holds : {full}), @{name}_instance" for name, full in stated.items()]
    lines = [
        f"Require Import {' '.join(modules)}.",
        f"Definition everything := ({', '.join(pairs)}, positivity_is_needed).",
        "Print Assumptions everything.",
    ]
    (folder / "Audit.v").write_text("\n".join([*lines, ""]))
    said = _run(
        folder, "A theorem is missing, or proves another thing", "coqc", *options, "Audit.v"
    )
    if said.strip() != "Closed under the global context":
        raise CoqError(f"The theorems rest on something that is not proved:\n\n{said.strip()}")
