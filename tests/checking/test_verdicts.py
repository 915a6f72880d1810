"""A verdict says no more than was shown: about nothing, about rounding, or about another model."""

import json
import math
import sys
from fractions import Fraction
from itertools import product

import numpy
import pytest
import sympy

import pgmsym as pg
from pgmsym import checking
from pgmsym.theorems import CATALOGUE, Case

GATE = pg.examples.or_gate()


@pytest.mark.parametrize(
    ("claim", "model", "options"),
    [
        ("A _|_ B", GATE, {"positive": True}),
        ("B _|_ D | A=1, C=0", GATE, {}),
        ("A _|_ B", None, {"assuming": ["A _|_ C, D", "not A _|_ C"]}),
        ("A _|_ B", pg.examples.three_copies(), {"assuming": "A _|_ B"}),
    ],
)
def test_a_claim_about_nothing_is_vacuous_and_passes_for_nothing(claim, model, options):
    verdict = pg.check(claim, model, **options)
    for each in (verdict, pg.recheck(verdict.certificate)):
        assert (each.status, each.vacuous) == ("vacuous", True)
        assert each.explain().startswith("vacuous: ")
        for ask in (bool, lambda x: x.passed):
            with pytest.raises(ValueError, match="vacuous"):
                ask(each)
    assert pg.conjecture(lambda _: verdict, max_nodes=1).status == "unknown"


def test_the_command_exits_3_at_a_vacuous_claim(run):
    code, out, _ = run("check", "A _|_ B", "--model", "or-gate", "--positive")
    assert (code, out.startswith("vacuous: A _|_ B")) == (3, True)


def test_a_vacuous_proof_is_found_out_however_it_is_wrapped():
    certificate = pg.check("B _|_ D | A=1, C=0", GATE).certificate
    lemma = {"rule": "have", "claim": certificate["statement"]["claim"]}
    certificate["proof"] = [
        lemma | {"proof": [{"rule": "impossible"}, *certificate.pop("vacuity")["proof"]]},
        {"rule": "assumption", "fact": 0},
    ]
    assert pg.recheck(certificate).status == "vacuous"
    plain = pg.check("A _|_ B", GATE).certificate
    plain["statement"]["positive"] = True
    assert pg.recheck(plain).status == "vacuous"


def test_the_first_line_says_when_no_case_was_found_and_recheck_says_it_too():
    verdict = pg.check('P("A") = 2', assuming='P("A") = 2')
    for each in (verdict, pg.recheck(verdict.certificate)):
        assert str(each).startswith(
            "proved, but no case was found that meets the assumptions and gives it a value: "
        )


def product_joint(p, q, kind=float):
    a, b = [1 - kind(p), kind(p)], [1 - kind(q), kind(q)]
    return pg.Joint(["A", "B"], {(i, j): a[i] * b[j] for i, j in product((0, 1), repeat=2)})


ROUNDED = product_joint(1 / math.pi, 1 / math.e)


def test_a_product_of_short_floats_is_exact():
    assert pg.check("A _|_ B", product_joint(0.1234, 0.5678)).status == "proved"


@pytest.mark.parametrize(
    ("claim", "options", "status"),
    [
        ("A _|_ B", {}, "tested"),
        ("A _|_ B", {"method": "exact"}, "unknown"),
        ("P(A, B) = P(A) P(B)", {}, "tested"),
        ("imap(A; B)", {}, "tested"),
        ("factorizes(A; B)", {}, "tested"),
        ("not A _|_ B", {}, "unknown"),
        ("P(A=1 | B=1) != P(A=1)", {}, "unknown"),
        ("minimal_imap(A -> B)", {}, "unknown"),
        ("P(A=1) = 0", {"assuming": "A _|_ B"}, "unknown"),
        ("P(A=1) = P(B=1)", {}, "refuted"),
        ("P(A=1) < P(B=1)", {}, "proved"),
    ],
)
def test_no_exact_verdict_turns_on_the_rounding_of_floats(claim, options, status):
    assert pg.check(claim, ROUNDED, **options).status == status


def test_rounding_is_remembered_through_other_forms_and_files(tmp_path):
    cells = {row: float(x) for row, x in ROUNDED.table.items()}
    (tmp_path / "a.csv").write_text(
        "A,B,prob\n" + "".join(f"{a},{b},{x!r}\n" for (a, b), x in cells.items())
    )
    pg.save(ROUNDED, tmp_path / "a.json")
    factor = pg.Factor(["A", "B"], cells)
    single = pg.Factor(["A", "B"], {row: numpy.float32(x) for row, x in cells.items()})
    with pytest.warns(UserWarning, match="divided by its sum"):
        sheet = pg.load(tmp_path / "a.csv")
    for model in (
        ROUNDED.marginal(["A", "B"]),
        pg.load(tmp_path / "a.json"),
        sheet,
        pg.MarkovNetwork("A -- B", factors=[(factor * factor).normalize()]),
        pg.MarkovNetwork("A -- B", factors=[single]),
    ):
        assert pg.check("A _|_ B", model).status in ("tested", "unknown")


def test_cancelling_paths_of_floats_are_not_refuted():
    a, b = math.sqrt(2), math.sqrt(3)
    cpds = [pg.LinearGaussianCPD("Y", "X", [a]), pg.LinearGaussianCPD("Z", ["X", "Y"], [-a * b, b])]
    network = pg.GaussianNetwork("X -> Y -> Z <- X", cpds)
    assert [pg.check(c, network).status for c in ("X _|_ Z", "X _|_ Y")] == ["tested", "refuted"]


def test_a_small_gap_that_is_real_still_refutes():
    tiny, quarter = Fraction(1, 10**18), Fraction(1, 4)
    exact = {(a, b): quarter + (-1) ** (a + b) * tiny for a, b in product((0, 1), repeat=2)}
    assert not pg.check("A _|_ B", pg.Joint(["A", "B"], exact))
    p, q = 1 / math.pi, 1 / math.e
    chain = pg.MarkovChain([[1 - p, p], [1 - q, q]], [0.5, 0.5])
    assert not pg.check("X(0) _|_ X(20)", chain)  # By about 1e-26.
    hidden = {(a, b, c): float(x) / 2 for (a, b), x in ROUNDED.table.items() for c in (0, 1)}
    hidden[0, 0, 1], hidden[0, 1, 1] = hidden[0, 1, 1], hidden[0, 0, 1]
    verdict = pg.check("A _|_ B | C", pg.Joint(["A", "B", "C"], hidden))
    assert verdict.certificate["witness"]["proof"][0]["cell"]["C"] == "1"  # At C=0 it is rounding.


@pytest.mark.parametrize("seed", range(8))
def test_single_precision_hides_no_weak_dependence_and_makes_up_none(seed):
    """Both gaps are near the rounding, and large enough for doubles to judge."""
    random = numpy.random.default_rng(seed)
    a, b, c = (random.uniform(0.2, 1, (2, 2)) for _ in range(3))
    cells = {(i, j, k): numpy.float32(a[i, k] * b[j, k]) for i, j, k in product((0, 1), repeat=3)}
    factor = pg.Factor(["A", "B", "C"], cells)
    apart = pg.check("A _|_ B | C", pg.MarkovNetwork("A -- B -- C -- A", factors=[factor]))
    assert (apart.status, apart.within_rounding) == ("unknown", True)
    p, q = numpy.float32(0.3 + c[0, 0] / 100), numpy.float32(0.5 + c[0, 1] / 100)
    chain = pg.MarkovChain([[1 - p, p], [1 - q, q]], [0.5, 0.5])
    assert pg.check("X(0) _|_ X(10)", chain).status == "refuted"  # By about 1e-8.


@pytest.mark.parametrize("claim", ["A _|_ B", "P(B=1) >= 0", "imap(A; B)", "minimal_imap(A; B)"])
@pytest.mark.parametrize("fact", ["P(B=1 | A=1) = 1/2", "log(P(A=1)) < 0", "1/P(A=1) <= 2"])
def test_an_assumption_that_is_defined_nowhere_is_not_blamed_on_the_claim(claim, fact):
    network = pg.BayesianNetwork("A; B", cpds=[pg.TableCPD("A", [], [1, 0])])
    takes_for_granted = not fact.startswith("log") and not claim.startswith("minimal")
    status = pg.check(claim, network, assuming=fact).status
    assert status == ("vacuous" if takes_for_granted else "proved")


def coin(p, name="A"):
    return pg.BayesianNetwork(pg.Graph(nodes=[name]), cpds=[pg.TableCPD(name, [], [f"1 - {p}", p])])


def test_recheck_shows_the_tables_and_no_raw_control_character(run, tmp_path):
    def shown(claim, model):
        (tmp_path / "c.json").write_text(json.dumps(pg.check(claim, model).certificate))
        return run("recheck", tmp_path / "c.json")[1].partition("The certificate's model")[2]

    assert "0 | 2/3\n  1 | 1/3" in shown("P(A=1) < 1", coin("1/3"))
    assert "0 | 3/4\n  1 | 1/4" in shown("P(A=1) < 1", coin("1/4"))
    assert "The symbol p is real" in shown("P(A=1) = p", coin("p"))
    assert '"A\\u001b[2J\\u000aproved"' in shown("1 = 1", coin("1/2", "A\x1b[2J\nproved"))


def test_a_certificate_that_divides_by_a_symbol_which_is_0_is_refused(run, tmp_path):
    z = sympy.Symbol("z", positive=True)
    model = pg.MarkovNetwork("A", factors=[pg.Factor("A", {0: 1, 1: 1 / z})])
    for claim in ("P(A=1) = P(A=1)", "1/z = 1/z", "factorizes(A)"):
        certificate = pg.check(claim, model).certificate
        certificate["statement"]["model"]["symbols"]["z"] = ["nonnegative", "nonpositive"]
        (tmp_path / "c.json").write_text(json.dumps(certificate))
        code, _, error = run("recheck", tmp_path / "c.json")
        assert (code, "the certificate is refused" in error) == (2, True), claim


def test_a_crash_has_an_exit_code_of_its_own(run, monkeypatch):
    for crash in (ZeroDivisionError(), BrokenPipeError(32, "closed"), EOFError()):

        def fail(*_, crash=crash, **__):
            raise crash

        monkeypatch.setattr(checking, "check", fail)
        monkeypatch.setattr("sys.stdout", sys.stdout)
        monkeypatch.setattr("sys.stderr", sys.stderr)
        assert run("check", "A _|_ B")[0] == (141 if isinstance(crash, OSError) else 70)


def test_a_certificate_replaces_only_a_certificate(run, tmp_path):
    pg.save(coin("1/3"), file := tmp_path / "m.json")
    check = "check", "P(A=1) = 1/3", "--model", file, "--certificate"
    assert (run(*check, file)[0], pg.load(file)) == (2, coin("1/3"))
    assert [run(*check, tmp_path / "c.json")[0] for _ in range(2)] == [0, 0]


def test_a_theorem_that_is_checked_only_with_positivity_says_so():
    for theorem in CATALOGUE.values():
        member = [] if theorem.family is None else theorem.family.members(3)[-1:]
        cases = (each for each in theorem.cases(*member) if isinstance(each, Case))
        if any(each.positive and each.predicted == "proved" for each in cases):
            assert "positiv" in theorem.statement.lower(), theorem.id
