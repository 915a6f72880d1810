"""Each line of an explanation is true, and follows from the lines before it."""

import re
from fractions import Fraction
from itertools import product
from math import prod
from random import Random

import pytest
from kernel.rule_examples import fixture
from trust.campaign import TURNS, setting
from trust.wording import worded

import pgmsym as pg
from pgmsym.examples import student
from pgmsym.explain.text import body


def test_a_proof_reads_like_a_blackboard():
    assert pg.check("D _|_ I", student().generic()).explain() == (
        "proved: D _|_ I\n"
        "It holds for every choice of CPDs, zeros included, on any finite state spaces.\n\n"
        "  1. The joint is P(D) P(I) P(G | D, I) P(L | G) P(S | I).\n"
        "  2. Sum out S, L, G: each is then only in its own CPD, which sums to 1. That leaves "
        "P(D) P(I).\n"
        "  3. Split this into [P(D)] and [P(I)]. The first has no I, the second has no D, and "
        "they share\n"
        "     no variable. A product of that shape is an independence."
    )


def test_a_refutation_shows_the_trail_the_tables_and_two_numbers_that_the_counterexample_has():
    verdict = pg.check("D _|_ I | L", "D -> G <- I -> S; G -> L")
    for part in (
        "D -> G <- I, opened by L",
        "P(G | D, I)",
        "P(D=1 | I=1, L=1) = 3/8, but P(D=1 | L=1) = 1/2",
    ):
        assert part in verdict.explain()
    assert verdict.counterexample.prob("D=1 | I=1, L=1") == Fraction(3, 8)
    assert verdict.counterexample.graph == verdict.model.graph


def test_the_trail_that_is_blamed_is_one_that_the_context_leaves():
    verdict = pg.check("J _|_ L | S=1", pg.examples.job_tree())
    for each in (verdict, pg.recheck(verdict.certificate)):
        assert "The active trail is J <- A -> L." in each.explain()
    gated = pg.Factor.from_expression(["A", "B", "S"], "1 + A*B*(1 - S)")
    links = [pg.Factor.from_expression([v, "C"], f"1 + {v}*C") for v in "AB"]
    network = pg.MarkovNetwork("A -- B -- S -- A -- C -- B", factors=[gated, *links])
    assert "trail is A -- C -- B." in pg.check("A _|_ B | S=1", network).explain()


def words(verdict):
    return " ".join(verdict.explain().split())


@pytest.mark.parametrize(
    ("graph", "model", "said"),
    [
        ("A -- C", "A -> B -> C", "2. Sum out B. A sum"),
        ("A -- B -- C -- A", "A -- B -- C -- D -- A", "2. Sum out D. A sum"),
        ("A -- B -- C", "A -> B -> C", "2. Each of these factors lies within one clique"),
        ("A -> B", "A -> B -> C", "3. Each of these factors lies within one family"),
    ],
)
def test_a_factorization_sums_out_what_the_graph_lacks(graph, model, said):
    assert said in words(pg.check(f"factorizes({graph})", model))


@pytest.mark.parametrize(
    ("claim", "first", "second"),
    [
        ("P(A | C) = sum(B, P(A | B, C) P(B))", "by total probability", "P(B)), by B _|_ C."),
        ("P(B) P(C) = sum(A, P(A, B, C))", "= P(B, C), by B _|_ C.", "by total probability"),
    ],
)
def test_an_independence_is_named_at_the_step_that_rests_on_it(claim, first, second):
    text = words(pg.check(claim, assuming="B _|_ C"))
    assert text.index(first) < text.index(second)


def test_the_potentials_that_are_printed_multiply_to_the_distribution():
    verdict = pg.recheck(fixture("potentials"))
    entries = re.findall(r"phi\((\w)=(\d), (\w)=(\d)\) = ([\d/]+)", verdict.explain())
    assert [a + b for a, _, b, *_ in entries] == sorted(["AB", "AD", "BC", "CD"] * 4)
    ratios = set()
    for states in product("01", repeat=4):
        cell = dict(zip("ABCD", states, strict=True))
        used = (Fraction(x) for a, i, b, j, x in entries if (cell[a], cell[b]) == (i, j))
        ratios.add(verdict.model.prob(", ".join(map("=".join, cell.items()))) / prod(used))
    assert len(ratios) == 1


def test_potentials_that_are_too_large_to_work_out_are_left_out():
    certificate = fixture("potentials")
    entries = certificate["proof"][0]["entries"]
    for clique, power in ("AB", 10**9), ("CD", -(10**9)):  # They cancel in every cell.
        for entry in (each for each in entries if set(each["cell"]) == set(clique)):
            entry.setdefault("product", []).append(
                {"cell": dict.fromkeys("ABCD", "0"), "power": power}
            )
    assert "And 16 more." in pg.recheck(certificate).explain()


def chain_in(verdict):
    """The first side, and each side that follows an equals sign."""
    *_, steps = body(verdict)

    def find(items):
        for text, inner in items:
            if inner and all(line.startswith("= ") for line, _ in inner):
                return [text, *(re.split(", (?:by|summing) ", x[2:])[0] for x, _ in inner)]
            if found := find(inner):
                return found
        return None

    return find(steps.steps)


@pytest.mark.parametrize("positive", [True, False])
@pytest.mark.parametrize(
    ("claim", "model", "reason"),
    [
        (
            "P(y | do(x)) = sum(m, P(m | x) sum(x', P(y | m, x') P(x')))",
            "X -> M -> Y; X <- U -> Y",
            "X _|_ Y | M, U",
        ),
        (
            "sum(B, P(D | A=0, B, C) P(B | A=0)) = sum(B, P(D | A=1, B, C) P(B | A=1))",
            "A -> B -> C -> D; B <- U -> D",
            "by A _|_ U",
        ),
    ],
)
def test_front_door_and_verma_are_chains_of_true_equalities(claim, model, reason, positive):
    verdict = pg.check(claim, model, positive=positive)
    first, *rest = chain_in(verdict)
    assert len(rest) > 3
    assert all(pg.check(f"{first} = {side}", model, positive=True) for side in rest)
    assert reason in words(verdict)
    assert "theta" not in verdict.explain()
    assert ("Zeros do no harm" in verdict.explain()) != positive


def test_an_inequality_names_the_assumption_that_each_term_uses():
    text = words(pg.check("P(T=1) >= 9/50", assuming=["P(D=1) = 1/5", "P(T=1 | D=1) = 9/10"]))
    assert "is 0, by (P(D=1) = 1/5)" in text
    assert "is 0, by (P(T=1 | D=1) = 9/10)" in text


@pytest.mark.slow
def test_a_perfect_map_of_eight_nodes_fits_on_two_pages():
    graph = "A -> C <- B; C -> D -> F; C -> E -> F -> G -> H"
    assert len(pg.check(f"perfect_map({graph})", graph).explain().splitlines()) < 100


@pytest.mark.parametrize(
    ("claim", "options", "said"),
    [
        ("A _|_ B", {"model": "A -> C -- D <- B"}, "Sum out C, D. The factors of each chain"),
        ("P(A) = P(A|B) P(B) + P(A|B^c) P(B^c)", {}, "If P(B!=b) = 0:"),
        ("H(X) = -E[log p(X)]", {}, "each side is H(X)."),
        ("X _|_ Y | Z", {"assuming": "p(x,y,z) = g(x,z) h(y,z)"}, "phi(X, Z) / const."),
    ],
)
def test_a_step_names_all_that_it_speaks_of_in_the_users_terms(claim, options, said):
    assert said in words(pg.check(claim, **options))


def test_a_split_of_a_chain_graph_keeps_each_normalizer():
    text = words(pg.check("A _|_ D | B, C", "A -> C -- D <- B"))
    assert "[P(A) phi(A, C) (1/Z(A, B))] and [P(B) phi(B, D) phi(C, D)]" in text


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(i, marks=pytest.mark.slow) for i in range(1, len(TURNS)))]
)
def test_a_verdict_on_any_family_of_model_can_be_shown(seed):
    random = Random(seed)
    _, model, source = setting(seed, random)
    shown = 0
    for _ in range(8):
        _, statement, _ = source.statement()
        claim, *assuming = worded(statement, random)
        try:
            verdict = pg.check(claim, model, assuming=assuming, budget=30_000)
        except pg.InputError:
            continue
        assert verdict.explain().startswith(verdict.heading)
        assert verdict.explain("latex")
        assert verdict._repr_html_()
        shown += 1
    assert shown


def test_a_refutation_on_a_log_linear_model_names_its_trail():
    assert "The active trail is V1 -- H" in pg.check("V1 _|_ V2 | V3", pg.rbm(3, 2)).explain()
