"""Whether a claim is proved does not depend on how its assumptions are spelled or ordered."""

from itertools import pairwise, permutations, product

import pytest

import pgmsym as pg

COINS = pg.BayesianNetwork(
    "A; B; C; D",
    cpds=[pg.TableCPD(v, [], [f"1 - {s}", s]) for v, s in zip("ABCD", "abcd", strict=True)],
)
SPELLINGS = ["{0} = {1}", "{1} = {0}", "{0} - {1} = 0", "2*{1} = 2*{0}", "1 - {0} = 1 - {1}"]


@pytest.mark.parametrize(("first", "second"), [*product(SPELLINGS[:2], repeat=2), SPELLINGS[2:4]])
def test_things_equal_to_one_thing_are_equal(first, second):
    for assuming in permutations([first.format("a", "b"), second.format("a", "c")]):
        assert pg.check("b = c", COINS, assuming=assuming)


@pytest.mark.slow
@pytest.mark.parametrize("claim", ["c = b", "P(B=1) = P(C=1)", "b <= c", "b**2 = c*a"])
def test_so_does_what_follows_from_that(claim):
    for first, second in pairwise(SPELLINGS):
        assert pg.check(claim, COINS, assuming=[first.format("a", "b"), second.format("a", "c")])


@pytest.mark.slow
def test_a_chain_of_equations_is_followed_in_any_order():
    for assuming in permutations(["a = b*c", "a = d", "b*c = 1/4"]):
        assert pg.check("d = 1/4", COINS, assuming=assuming)
    assert not pg.check("d = 1/2", COINS, assuming=assuming)


def test_an_independence_follows_from_equations_in_any_spelling():
    rows = {0: ["1 - b", "b"], 1: ["1 - c", "c"]}
    cpds = [pg.TableCPD("A", [], ["1 - a", "a"]), pg.TableCPD("B", "A", rows)]
    network = pg.BayesianNetwork("A -> B", cpds=cpds)
    for assuming in (["a = b", "a = c"], ["b = a", "c = a"], ["c = a", "a = b"]):
        assert pg.check("A _|_ B", network, assuming=assuming)


def test_the_certificate_holds_the_multipliers_and_the_kernel_finds_none_of_its_own():
    verdict = pg.check("b = c", COINS, assuming=["a = b", "a = c"])
    assert "(a - c)" in verdict.explain()
    certificate = verdict.certificate
    assert pg.recheck(certificate)
    del certificate["proof"][0]["identities"]
    with pytest.raises(pg.CertificateError, match="differ as polynomials"):
        pg.recheck(certificate)
