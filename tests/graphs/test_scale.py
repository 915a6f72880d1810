"""Sweeps over many graphs, and over many workers."""

import json
import os
import signal
import subprocess
import sys
from random import Random

import pytest

import pgmsym as pg
from pgmsym import graphs, theorems
from pgmsym.graphs import bitsliced
from pgmsym.graphs.statements import elementary_statements
from pgmsym.theorems import CATALOGUE, Fact, Family, Theorem, verify

SOME = ["d-separation-sound", "d-separation-naive-complete", "immoralities-iff-equivalence"]
NUMBERS = Family(lambda nodes: range(8), lambda members: f"all {len(members)} numbers")


@pytest.mark.parametrize(("n", "dags", "classes"), [(2, 3, 2), (4, 543, 185), (5, 29_281, 8_782)])
def test_the_bit_sweep_finds_the_published_counts(n, dags, classes):
    every = bitsliced.labelled_dags(n)
    labels = bitsliced.classes(every, (bits for _, bits in bitsliced.separations(every)))
    assert (every.count, labels.max() + 1) == (dags, classes)


def test_the_bit_sweep_agrees_with_the_search_in_one_graph():
    every = bitsliced.labelled_dags(5)
    found = dict(bitsliced.separations(every))
    assert found.keys() == set(elementary_statements(every.nodes))
    for number in Random(0).sample(range(every.count), 60):
        held = {each for each, bits in found.items() if bitsliced.bit(bits, number)}
        assert held == set(graphs.global_independencies(every.graph(number), elementary=True))


def test_the_bit_sweep_sees_that_a_skeleton_does_not_settle_a_class():
    every = bitsliced.labelled_dags(3)
    models = bitsliced.classes(every, (bits for _, bits in bitsliced.separations(every)))
    skeletons = bitsliced.classes(every, bitsliced.skeletons(every).values())
    assert bitsliced.settles(models, skeletons) and not bitsliced.settles(skeletons, models)


@pytest.mark.slow
def test_soundness_and_completeness_leave_out_no_statement_on_six_nodes():
    both = CATALOGUE["d-separation-sound"], CATALOGUE["d-separation-complete"]
    assert not any(each.family.costly for each in both)
    dags = [dag for dag in both[0].family.members(6) if len(dag.nodes) == 6]
    assert len(dags) == 5_984
    for dag in Random(0).sample(dags, 3):
        claims = {case.claim for each in both for case in each.cases(dag)}
        assert len(claims.intersection(elementary_statements(dag.nodes))) == 240


@pytest.mark.slow
def test_the_costliest_case_on_six_nodes_is_within_its_budget():
    (case,) = CATALOGUE["pairwise-implies-global"].cases(pg.Graph("A; B; C; D; E; F"))
    assert case.check().status == "proved"


def dying(number):
    if number == 5:
        os._exit(1)
    return [Fact("true", True)]


@pytest.mark.slow
def test_a_lost_process_is_never_a_pass():
    doomed = Theorem("doomed", "A worker dies on it.", dying, NUMBERS)
    reports = verify([doomed, "weak-union"], jobs=2)
    assert [(each.status, each.as_expected) for each in reports] == [("unknown", False)] * 2
    assert all(each.scope.startswith("A worker was lost") for each in reports)


@pytest.mark.slow
def test_an_error_in_a_worker_is_not_taken_for_a_lost_one():
    broken = Theorem("broken", "It cannot be read.", lambda: [theorems.Case("A _|_")])
    with pytest.raises(pg.InputError):
        verify([broken], jobs=2)


def test_an_interruption_keeps_what_was_found():
    def interrupt(name, done, total):
        if done == 5:
            raise KeyboardInterrupt

    true = Theorem("true", "It holds.", lambda k: [Fact("true", True)], NUMBERS)
    false = Theorem("false", "It fails.", lambda k: [Fact("not 1", k != 1)], NUMBERS)
    for theorem, status in ((true, "unknown"), (false, "refuted")):
        with pytest.raises(theorems.Interrupted) as stopped:
            verify(["weak-union", theorem, "symmetry"], progress=interrupt)
        first, second, third = stopped.value.reports
        assert (first.status, second.status, third.status) == ("proved", status, "unknown")
        assert "after the first 3 of 8" in second.scope and not second.as_expected
        assert third.scope == "It was interrupted before this was begun."


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="It signals a group of processes.")
def test_ctrl_c_stops_the_command_and_its_workers():
    command = [sys.executable, "-m", "pgmsym", "verify", "symmetry", "d-separation-complete"]
    with subprocess.Popen(
        [*command, "--nodes", "6", "--jobs", "2"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A job that a script put in the background ignores Ctrl-C, and its children inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        next(line for line in process.stderr if "d-separation-complete" in line)
        os.killpg(process.pid, signal.SIGINT)
        out, errors = process.communicate(timeout=60)  # The workers hold these pipes too.
    assert process.returncode == 130 and "Traceback" not in errors
    assert "proved      symmetry" in out and "unknown     d-separation-complete" in out
    assert "interrupted after the first" in out and "1 of 2 came out" in out


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")
def test_a_dask_cluster_gives_the_same_reports_and_a_lost_piece_is_no_pass(run):
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    scheduler = {"allowed_failures": 0, "dashboard_address": "127.0.0.1:0", "dashboard": False}
    with distributed.LocalCluster(n_workers=2, scheduler_kwargs=scheduler, **options) as cluster:
        address = cluster.scheduler_address
        code, out, _ = run("verify", *SOME, "--json", "--scheduler", address)
        assert (code, out) == run("verify", *SOME, "--json", "--jobs", 1)[:2]
        assert code == 0 and len(json.loads(out)) == len(SOME)

        def die_on_five(number):
            return os._exit(1) if number == 5 else [Fact("true", True)]

        with pg.parallel.cluster(address) as executor:
            (report,) = verify([Theorem("doomed", "", die_on_five, NUMBERS)], executor=executor)
        assert report.status == "unknown" and "A worker was lost" in report.scope


def test_a_scheduler_that_is_no_address_is_refused(run):
    pytest.importorskip("distributed")
    code, _, errors = run("verify", "symmetry", "--scheduler", "nonsense://")
    assert code == 2 and "No Dask scheduler answers at nonsense://" in errors
