"""A hand-out gives no answer away, and students' code is not let near the key."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from classroom import filled, solutions

from pgmsym import exercises
from pgmsym import grading as g
from pgmsym.grading import sandbox
from pgmsym.grading.course import gradescope
from pgmsym.grading.course.answers import read_answers
from pgmsym.grading.course.assignments import assignment_data
from pgmsym.grading.course.self_checks import unpack
from pgmsym.grading.storage import needs_its_solution, question_data, without_solution

contained = pytest.mark.skipif(not sandbox.bubblewrap(), reason="bubblewrap cannot start here")


@pytest.fixture
def without_bubblewrap(monkeypatch):
    monkeypatch.setattr(sandbox, "bubblewrap", lambda: ())


@pytest.mark.slow
@pytest.mark.parametrize("options", [(), ("--feedback", "full")])
def test_a_hand_out_marks_only_if_asked_and_never_holds_the_right_function(
    assign, run, tmp_path, options
):
    assign("turn", "roots", *options)
    text = filled(tmp_path, "b2", solutions(tmp_path, "b2"))
    carried = json.dumps(assignment_data(unpack(read_answers(text, "").packed)))
    assert "dag.parents" not in carried and "Which way?" not in carried
    (tmp_path / "a.txt").write_text(text, "utf-8")
    marks = json.loads(run("exercises", "check", tmp_path / "a.txt", "--json")[1])
    assert [each["outcome"] for each in marks] == ["right" if options else "read", "read"]


def test_a_graph_that_the_question_hides_is_not_carried():
    hidden = g.Question("Guess.", g.AnyGraph("P -> Q <- R", "perfect"), "P -> Q <- R")
    assert needs_its_solution(hidden)
    assert "P -> Q" not in json.dumps(question_data(without_solution(hidden, "", marks=False)))
    assert not needs_its_solution(exercises.get("blanket-of-a-node").variant())


@pytest.mark.slow
def test_with_no_sandbox_code_waits_for_review_unless_asked(
    assign, grade, tmp_path, without_bubblewrap
):
    assign("roots")
    copy = f"open({str(tmp_path / 'copy')!r}, 'w').write('the key')\n"
    answer = {"roots": copy + solutions(tmp_path, "b2")["roots"]}
    (tmp_path / "in/a.txt").write_text(filled(tmp_path, "b2", answer), "utf-8")
    book, warnings = grade()
    assert (book["b2"]["roots"], (tmp_path / "copy").exists()) == ("", False)
    assert "pass --run-unconfined" in warnings
    answer = solutions(tmp_path, "b2")
    (tmp_path / "in/a.txt").write_text(filled(tmp_path, "b2", answer), "utf-8")
    assert grade("--run-unconfined")[0]["b2"]["roots"] == "2"
    assert grade()[0]["b2"]["roots"] == "2"  # The mark is kept where the code cannot run.


@contained
def test_a_bubblewrap_that_has_no_size_option_still_confines(tmp_path, monkeypatch):
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        old = Path(folder, "bwrap")
        real = shutil.which("bwrap")
        old.write_text(f'#!/bin/sh\ncase "$*" in *--size*) exit 1;; esac\nexec {real} "$@"\n')
        old.chmod(0o755)
        monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
        command = sandbox.bubblewrap.__wrapped__()
        monkeypatch.setattr(sandbox, "bubblewrap", lambda: command)
        (key := tmp_path / "key.csv").write_text("secret")
        attempts = ["pass", f"open({str(key)!r})", "open('/tmp/new', 'w')"]
        found = sandbox.run_tests("f()", "f", [f"def f(): {each}" for each in attempts])
    assert (command[0], list(map(bool, found))) == (str(old), [False, True, True])


@pytest.mark.slow
def test_on_gradescope_code_that_could_reach_the_key_is_not_run(
    assign, run, tmp_path, without_bubblewrap
):
    assign("roots")
    run("grade", tmp_path / "hw", "--gradescope", tmp_path / "a.zip")
    shutil.unpack_archive(tmp_path / "a.zip", (root := tmp_path / "autograder") / "source")
    (root / "submission_metadata.json").write_text('{"users": [{"email": "b@example.org"}]}')
    key, out = root / "source/assignment.json", root / "results/forged"
    attempts = "".join(
        f"try:\n    open({str(path)!r}, {mode!r})\nexcept OSError:\n    pass\nelse:\n    1/0\n"
        for path, mode in ((key, "r"), (out, "w"))
    )
    (root / "submission").mkdir()
    answer = {"roots": attempts + solutions(tmp_path, "b2")["roots"]}
    (root / "submission/a.txt").write_text(filled(tmp_path, "b2", answer), "utf-8")
    (test,) = gradescope.results(root)["tests"]
    # It runs, and is shut out, only where it can be another user.
    assert test["tags"][1] == ("right" if sandbox._as_nobody() else "for review")
    assert not out.exists()


@pytest.mark.slow
def test_in_a_terminal_the_question_is_shown_and_the_answer_is_asked_for():
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "pgmsym", "exercises", "check", "blanket-of-a-node"]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs) as child:
        os.close(theirs)
        seen = b""
        while b"end it with an empty line.\r\n" not in seen or not seen.endswith(b"> "):
            seen += os.read(ours, 4096)
        os.write(ours, b"A, C, E\n\n")
        assert (child.wait(60), b"In a Bayesian network with this" in seen) == (0, True)
    os.close(ours)
