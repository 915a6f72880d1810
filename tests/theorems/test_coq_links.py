"""What the catalogue and the command say of the Coq library. tests/formal compiles it."""

import json
import os
from dataclasses import replace

import pytest

from pgmsym.theorems import CATALOGUE, Holds, entry, verify
from pgmsym.theorems.coq.links import COQ_THEOREMS
from pgmsym.theorems.coq.sources import library, project, statements


def test_the_catalogue_links_each_statement_once_and_to_the_entry_of_its_name():
    assert sorted(each.name for each in COQ_THEOREMS.values()) == sorted(statements())
    for id, theorem in COQ_THEOREMS.items():
        assert CATALOGUE[id].true and theorem.name == id.removeprefix("ex-").replace("-", "_")
        assert f"Theorem {theorem.name}_holds : {theorem.name}." in (
            library() / theorem.file
        ).read_text(encoding="utf-8")
        assert ("two_states_each" in theorem.statement) == ("two states" in theorem.scope)


def test_a_statement_is_shown_whole():
    paragraphs = (library() / "Statements.v").read_text(encoding="utf-8").strip().split("\n\n")
    assert all(each in paragraphs for each in statements().values())


def test_every_file_of_the_library_is_compiled():
    assert sorted(project(library())[1]) == sorted(x.name for x in library().glob("*.v"))


def test_a_theorem_that_borrows_an_id_does_not_borrow_its_proof():
    mine = entry("symmetry", "Every two variables are independent.", Holds("A _|_ B"))
    changed = replace(CATALOGUE["weak-union"], true=False)
    assert [each.coq for each in verify([mine, changed])] == [None, None]
    assert verify(CATALOGUE["weak-union"])[0].coq.name == "weak_union"


def test_the_command_keeps_the_run_apart_from_the_proof(run):
    code, output, _ = run("verify", "separation-sound", "--nodes", "3")
    assert code == 0 and output.startswith("exhaustive  separation-sound")
    check, proof = output.split("For all sizes, in Coq")
    assert "on up to 3 nodes" in check and "Definition separation_sound" not in check
    assert COQ_THEOREMS["separation-sound"].statement.splitlines()[-1] in proof
    assert "This run did not compile the Coq proofs" in proof
    assert "Coq" not in run("verify", "ex-or-csi")[1]
    (report,) = json.loads(run("verify", "symmetry", "--json")[1])
    assert (report["coq"]["name"], report["coq"]["compiled_by"]) == ("symmetry", None)


def test_without_coq_the_command_says_how_to_get_it(run, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    code, output, errors = run("verify", "--formal", "symmetry")
    assert (code, output) == (2, "") and "apt-get install coq" in errors


def test_ctrl_c_while_compiling_keeps_what_the_run_checked(run, monkeypatch):
    def interrupted(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr("pgmsym.theorems.coq.compiling.coq_version", lambda: "8.16.1")
    monkeypatch.setattr("pgmsym.theorems.coq.compiling.compile_library", interrupted)
    code, output, errors = run("verify", "--formal", "symmetry")
    assert code == 130 and output.startswith("proved      symmetry")
    assert "This run did not compile the Coq proofs" in output and "Interrupted" in errors


@pytest.mark.skipif(os.name != "posix", reason="Its stand-in for Coq is a shell script.")
@pytest.mark.parametrize(
    ("fails_on", "code", "said"),
    [("Probe.v", 2, "cannot load MathComp"), ("Trails.v", 1, "Trails.v does not compile in Coq 9")],
)
def test_a_coq_that_fails_leaves_no_claim(run, monkeypatch, tmp_path, fails_on, code, said):
    for name in ("coqc", "coqchk"):
        script = f'#!/bin/sh\ncase "$*" in *{fails_on}) echo Trouble >&2; exit 1;; esac\necho 9.0\n'
        (tmp_path / name).write_text(script)
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    found, output, errors = run("verify", "--formal", "symmetry")
    assert (found, output) == (code, "")
    assert said in errors and "Trouble" in errors and "Coq 8.16" in errors
