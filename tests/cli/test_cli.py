"""The command, from its arguments to its output and exit code."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

GARDEN = str(Path(__file__).parents[1] / "fixtures" / "garden.bif")


def launch(*arguments, **environment):
    command = [sys.executable, "-m", "pgmsym", *map(str, arguments)]
    done = subprocess.run(
        command, capture_output=True, env={**os.environ, "PYTHONIOENCODING": "utf-8", **environment}
    )
    output, errors = (
        stream.decode(environment.get("PYTHONIOENCODING", "utf-8"))
        for stream in (done.stdout, done.stderr)
    )
    assert "Traceback" not in errors
    return done.returncode, output, errors


@pytest.mark.parametrize(
    ("arguments", "code", "text"),
    [
        (["D _|_ I", "--model", "student"], 0, "Sum out"),
        (["Rain _|_ Hours | Lawn", "--model", GARDEN, "--generic"], 1, "opened by Lawn"),
        (
            ["A _|_ B, C", "--assuming", "A _|_ B | C", "--assuming", "A _|_ C | B", "--positive"],
            0,
            "intersection",
        ),
        (["A _|_ C | B", "--model", "A -> B -> C", "--method", "numeric"], 3, "tested"),
    ],
)
def test_the_exit_code_is_the_verdict(run, arguments, code, text):
    found, output, errors = run("check", *arguments)
    assert (found, errors) == (code, "")
    assert text in output


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["check", "A _|_ B", "--model", "A -> B -> C -> A"], "is a cycle"),
        (["check", "A _|_ B", "--model", "alarm.bif"], "There is no file alarm.bif"),
        (["check", "A _|_ B", "--model", "studnet"], "Did you mean 'student'?"),
        (["check", "P(A=1) = 9**9**9**9"], "exponent is above the limit"),
        (["recheck", GARDEN], "not valid JSON"),
        (["verify", "hammersley"], "Did you mean 'hammersley-clifford'?"),
    ],
)
def test_bad_input_is_one_message_and_exit_code_2(run, arguments, message):
    code, output, errors = run(*arguments)
    assert (code, output) == (2, "")
    assert errors.startswith("error: ")
    assert message in errors


def test_a_certificate_goes_from_check_to_recheck_and_a_forged_one_does_not(run, tmp_path):
    file = tmp_path / "claim.json"
    code, output, _ = run(
        "check", "A _|_ C | B", "--model", "A -> B -> C", "--certificate", file, "--json"
    )
    assert (code, json.loads(output)["status"]) == (0, "proved")
    code, output, _ = run("recheck", file)
    assert code == 0
    assert "The certificate's model: A -> B; B -> C" in output
    file.write_text(file.read_text().replace('"given": ["B"]', '"given": []'))
    assert run("recheck", file)[0] == 2


def test_output_survives_a_console_that_lacks_its_letters():
    code, output, _ = launch("check", "α ⊥ é", "--model", "α → é", PYTHONIOENCODING="cp1252")
    assert code == 1
    assert "é _|_ \\u03b1" in output
    assert launch("check", "α ⊥ β", "--model", "α → é", PYTHONIOENCODING="cp1252")[0] == 2


@pytest.mark.slow
def test_verify_prints_json_and_can_use_two_processes():
    code, output, _ = launch(
        "verify", "ex-or-csi", "d-separation-naive-complete", "--json", "--jobs", 2
    )
    found = [(each["id"], each["status"], each["cases"]) for each in json.loads(output)]
    assert (code, found) == (
        0,
        [("ex-or-csi", "proved", 5), ("d-separation-naive-complete", "refuted", 2)],
    )


def test_check_proof_reads_a_file_saved_on_windows(run, tmp_path):
    file = tmp_path / "proof.txt"
    file.write_bytes("1. A ⊥ B, C\tgiven\r\n2. A ⊥ B | C\tweak union, 1\r\n".encode("utf-8-sig"))
    assert run("check-proof", file, "--claim", "A _|_ B | C", "--assuming", "A _|_ B, C")[0] == 0
    code, output, _ = run("check-proof", file, "--assuming", "A _|_ B", "--json")
    assert (code, json.loads(output)["line"], json.loads(output)["fault"]) == (1, "1", "false")


def test_importing_the_package_and_asking_for_help_load_nothing_heavy():
    code, output, errors = launch("--help", PYTHONPROFILEIMPORTTIME="1")
    imported = {line.split("|")[-1].strip() for line in errors.splitlines()}
    assert code == 0
    assert "verify" in output
    assert "typer" in imported
    assert not imported & {"sympy", "numpy", "scipy", "networkx", "hypothesis", "flint", "lark"}
