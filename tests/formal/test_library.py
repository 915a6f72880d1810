"""The library compiles with no axiom, and fails as it should when it is tampered with."""

import json
import re
import shutil
import subprocess

import pytest

from pgmsym.theorems.coq.compiling import CoqError, audit_library, compile_library
from pgmsym.theorems.coq.links import COQ_THEOREMS
from pgmsym.theorems.coq.sources import library, project


def replace(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert text.count(old) == 1
    file.write_text(text.replace(old, new), encoding="utf-8")


def test_the_command_compiles_the_library_and_says_so(run):
    code, output, _ = run("verify", "--formal", "--json", "hammersley-clifford", "simpson")
    linked, other = json.loads(output)
    assert (code, linked["status"], other["coq"]) == (0, "exhaustive", None)
    assert re.fullmatch(r"\d+\.\d+\S*", linked["coq"]["compiled_by"])


@pytest.mark.parametrize(
    ("old", "new", "file"),
    [
        (
            "positive P -> pairwise_markov H P ->\n  factorizes H P",
            "pairwise_markov H P ->\n  factorizes H P",
            "MarkovProperties.v",
        ),
        ("then v \\in ancestors G Z else", "then v \\in Z else", "Trails.v"),
    ],
    ids=["Hammersley-Clifford without positivity", "d-separation without descendants"],
)
def test_a_false_statement_does_not_compile(tmp_path, old, new, file):
    """Instances.v shows that each is false, so no other proof would compile either."""
    source = shutil.copytree(library(), tmp_path / "source")
    replace(source / "Statements.v", old, new)
    (folder := tmp_path / "built").mkdir()
    with pytest.raises(CoqError, match=f"^{file} does not compile"):
        compile_library(folder, source)


@pytest.mark.parametrize(
    ("addition", "message"),
    [
        ("Axiom unused : False.", "assumes what it does not prove: PGM.Last.unused"),
        ("Lemma unused : False. Admitted.", "assumes what it does not prove: PGM.Last.unused"),
        (
            "Unset Guard Checking. Fixpoint endless (n : nat) : False := endless n.",
            "assumes what it does not prove: PGM.Last.endless",
        ),
        ("Require Import Classical.", "assumes what it does not prove: .*classic"),
        (
            "From mathcomp Require Import Extra. "
            "Definition symmetry_holds : symmetry := match wishful with end.",
            r"not proved:\s+Axioms:\s+Extra.wishful",
        ),
        (
            "Definition symmetry := True. Definition symmetry_holds : symmetry := I.",
            "proves another thing",
        ),
        (
            "Definition symmetry_holds (_ : False) := Graphoids.symmetry_holds.",
            "proves another thing",
        ),
    ],
    ids=["axiom", "admitted", "endless", "Coq's", "MathComp's", "other statement", "hypothesis"],
)
def test_the_audit_refuses_what_compiles_and_proves_nothing(
    compiled, tmp_path, monkeypatch, addition, message
):
    (extra := tmp_path / "path" / "mathcomp").mkdir(parents=True)
    (extra / "Extra.v").write_text("Axiom wishful : False.\n")
    subprocess.run(["coqc", "-Q", ".", "mathcomp", "Extra.v"], cwd=extra, check=True)
    monkeypatch.setenv("COQPATH", str(extra.parent))
    folder = shutil.copytree(compiled, tmp_path / "built")
    (folder / "Last.v").write_text(f"From PGM Require Import Statements Graphoids.\n{addition}\n")
    with (folder / "_CoqProject").open("a") as listed:
        listed.write("Last.v\n")
    subprocess.run(["coqc", *project(folder)[0], "Last.v"], cwd=folder, check=True)
    with pytest.raises(CoqError, match=message):
        audit_library(folder)


def test_each_instance_applies_its_theorem(compiled, tmp_path):
    names = [each.name for each in COQ_THEOREMS.values()] + ["checker_sound"]
    modules = " ".join(file.removesuffix(".v") for file in project(compiled)[1])
    prints = (f'Redirect "{name}" Print {name}_instance.' for name in names)
    (tmp_path / "Show.v").write_text("\n".join([f"From PGM Require Import {modules}.", *prints]))
    subprocess.run(["coqc", "-Q", compiled, "PGM", "Show.v"], cwd=tmp_path, check=True)
    for name in names:
        assert re.search(rf"\b{name}_holds\b", (tmp_path / f"{name}.out").read_text()), name
