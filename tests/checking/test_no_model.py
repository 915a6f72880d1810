"""Claims about every distribution at once."""

import random
from itertools import combinations, permutations

import pytest
from claims import rules_in
from hypothesis import given, settings
from hypothesis import strategies as st
from oracle import Table, is_counterexample

import pgmsym as pg
from pgmsym.graphs import graphoid_closure, local_independencies, semigraphoid_closure
from pgmsym.graphs.semigraphoids import close
from pgmsym.graphs.structures import every_elementary, semigraphoids
from pgmsym.provers.counterexamples.known import stored_distributions
from pgmsym.strategies import dags, independences
from pgmsym.theorems.entries.independence import cycle

NAMED = {"have", "assumption", "graphoid"}


def elementary(names):
    return [
        pg.Independence(a, b, given)
        for a, b in combinations(names, 2)
        for size in range(len(names) - 1)
        for given in combinations(sorted(set(names) - {a, b}), size)
    ]


@pytest.mark.parametrize("positive", [False, True])
def test_every_implication_on_three_variables_is_decided(positive):
    statements = elementary("ABC")
    for assuming in (each for size in range(7) for each in combinations(statements, size)):
        closure = (graphoid_closure if positive else semigraphoid_closure)(assuming)
        for claim in statements:
            verdict = pg.check(claim, assuming=assuming, positive=positive)
            assert bool(verdict) == (claim in closure)
            assert verdict or (
                isinstance(verdict.counterexample, pg.Joint) and is_counterexample(verdict)
            )


@pytest.fixture(scope="module")
def stored_structures():
    """The independences of each stored distribution, by brute force, under each renaming."""
    found = set()
    for weights in stored_distributions(positive=False):
        total = sum(weights.values())
        for names in permutations("ABCD"):
            table = Table(pg.Joint(names, {cell: f"{w}/{total}" for cell, w in weights.items()}))
            found.add(frozenset(filter(table.holds, elementary("ABCD"))))
    return found


def test_the_stored_counterexamples_give_all_18478_structures_on_four_variables(stored_structures):
    bit = {statement: 1 << i for i, statement in enumerate(elementary("ABCD"))}
    found = {2**24 - 1}
    for structure in stored_structures:
        mask = sum(map(bit.get, structure))
        found |= {mask & each for each in found}
    assert len(found) == 18_478


def test_on_four_variables_every_false_implication_is_refuted_and_no_true_one(stored_structures):
    chance, statements, undecided = random.Random(1), elementary("ABCD"), 0
    for _ in range(400):
        claim, *assuming = chance.sample(statements, chance.randint(3, 7))
        false = any(each.issuperset(assuming) and claim not in each for each in stored_structures)
        verdict = pg.check(claim, assuming=assuming, budget=100_000)
        assert (verdict.status == "refuted") == false
        undecided += verdict.status == "unknown"
    assert undecided <= 2


@pytest.mark.parametrize(
    ("rules", "counts"), [((), (22, 26_424)), (("intersection",), (18, 6_482))]
)
def test_the_listed_semigraphoids_are_the_sets_that_closure_leaves_alone(rules, counts):
    assert (len(semigraphoids(3, rules)), len(semigraphoids(4, rules))) == counts
    statements, listed, chance = every_elementary(4), set(semigraphoids(4, rules)), random.Random(2)
    for mask in [
        *chance.sample(sorted(listed), 300),
        *(chance.getrandbits(24) & chance.getrandbits(24) for _ in range(300)),
    ]:
        given = [each for i, each in enumerate(statements) if mask >> i & 1]
        assert (len(close(given, 4, bool(rules))) == len(given)) == (mask in listed)


@pytest.mark.parametrize("k", [3, 4, 5])
def test_the_cyclic_rule_is_proved_where_the_named_rules_cannot_derive_it(k):
    premises, conclusions = cycle(k)
    assert set(semigraphoid_closure(premises)) == set(premises)
    for claim in conclusions:
        assert rules_in(pg.check(claim, assuming=premises)) == ["combine"]


@settings(max_examples=30)
@given(dags(min_nodes=3, max_nodes=9, max_parents=3), st.data())
def test_from_the_local_independences_come_the_d_separations_and_nothing_else(dag, data):
    claim = data.draw(independences(dag.nodes))
    verdict = pg.check(claim, assuming=local_independencies(dag))
    assert bool(verdict) == bool(pg.graphs.separated(dag, claim.left, claim.right, claim.given))
    assert not verdict or set(rules_in(verdict)) <= NAMED


def test_a_derivation_is_short_and_names_its_rules():
    verdict = pg.check("A _|_ D", assuming=["A _|_ B", "A _|_ C, D | B"])
    assert verdict.explain().endswith(
        "  1. A _|_ B, C, D. By contraction from (A _|_ B) and (A _|_ C, D | B).\n"
        "  2. A _|_ D. By decomposition from (A _|_ B, C, D)."
    )


def test_past_twelve_variables_the_answer_is_unknown_and_names_the_limit():
    assuming = [f"X{i} _|_ X{i + 2} | X{i + 1}" for i in range(30)]
    verdict = pg.check("X0 _|_ X31 | X9", assuming=assuming)
    assert verdict.status == "unknown"
    assert "limited to 12 variables, and this has 32" in verdict.scope


@pytest.mark.parametrize(
    ("claim", "assuming", "status"),
    [
        ("P(A,B,C) = P(A) P(B|A) P(C|B)", ["A _|_ C | B"], "proved"),
        ("P(A,B,C) = P(A) P(B|A) P(C|B)", ["A _|_ C"], "refuted"),
        ("P(A,B,C,D) = P(A) P(B|A) P(C|A,B) P(D|A,B,C)", [], "proved"),
        ("P(A|B) = P(B|A) P(A) / P(B)", [], "proved"),
        ("P(A=1|B=1) = P(B=1|A=1) P(A=1) / sum(A, P(B=1|A) P(A))", [], "proved"),
        ("P(A|B) = P(B|A)", [], "refuted"),
        ("p(a) = sum(b, p(a,b))", [], "proved"),
        ("sum(a, b, p(a,b|c)) = 1", [], "proved"),
        ("P(A) = sum(B, P(A|B))", [], "refuted"),
        ("P(A=0) + P(A=1) = 1", [], "refuted"),
        ("P(A=yes|B=no) = P(A=yes)", [], "refuted"),
        ("P(A,B) <= P(A)", [], "proved"),
        ("P(A|B) <= P(A)", [], "refuted"),
        ("P(A|B) = P(A|C)", ["A _|_ B | C", "A _|_ C | B"], "refuted"),
        ("P(C|A) = sum(B, P(C|B) P(B|A))", ["factorizes(A <- B -> C)"], "proved"),
        ("A _|_ D | B=1", ["imap(A -- B -- C -- D)"], "proved"),
        ("A _|_ B", ["A _|_ B | C=0", "A _|_ B | C=1"], "refuted"),
        ("A _|_ B | C", ["A _|_ B | C=0", "A _|_ B | C=1"], "refuted"),
        ("A _|_ C | B", ["P(A,B,C) = P(A) P(B|A) P(C|B)"], "proved"),
        ("A _|_ D | B", ["P(A,B,C,D) = P(A) P(B|A) P(C|B) P(D|C)"], "proved"),
        ("imap(A <- B <- C)", ["factorizes(A -> B -> C)"], "proved"),
        ("imap(A -> B <- C)", ["factorizes(A -> B -> C)"], "refuted"),
        ("factorizes(A -- B -- C -- D)", ["imap(A -- B -- C -- D)"], "proved"),
        ("factorizes(A -- B -- C -- D -- A)", ["imap(A -- B -- C -- D -- A)"], "refuted"),
        ("not A _|_ B, C", ["not A _|_ B"], "proved"),
        ("not A _|_ B", ["not A _|_ B, C"], "refuted"),
    ],
)
def test_identities_and_structure(claim, assuming, status):
    verdict = pg.check(claim, assuming=assuming)
    assert pg.recheck(verdict.certificate).status == status
    assert verdict.explain()


ADJUSTMENT = "P(B | D) = sum(A, P(B | A, D) * P(A))"


@pytest.mark.parametrize("seed", range(5))
def test_a_plain_point_is_tried_before_any_parameter_is_solved_for(seed):
    verdict = pg.check(ADJUSTMENT, assuming="B, C _|_ D | A", budget=30_000, seed=seed)
    assert verdict.status == "refuted"


def test_a_counterexample_is_kept_when_the_work_runs_out_in_tidying_it():
    budgets = range(6_000, 12_000, 500)
    verdicts = [pg.check(ADJUSTMENT, assuming="B, C _|_ D | A", budget=b, seed=1) for b in budgets]
    assert {verdict.status for verdict in verdicts} == {"refuted"}
    assert {type(verdict.counterexample) for verdict in verdicts} == {pg.Joint, pg.BayesianNetwork}
