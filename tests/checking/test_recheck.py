"""What `recheck` makes of a certificate that no prover of ours would write."""

import pytest

import pgmsym as pg

P_A = ["P", [["A", "0"]], []]
A_B = {"kind": "independence", "left": ["A"], "right": ["B"], "given": []}


def block(heads, *factors):
    return {"heads": list(heads), "factors": list(factors)}


def free(scope):
    return {"scope": list(scope), "free": True}


def table(*entries):
    return {"scope": ["A"], "rows": [[i, x] for i, x in enumerate(entries)], "default": "0"}


def model(*blocks, **symbols):
    variables = [{"name": v, "states": [0, 1]} for each in blocks for v in each["heads"]]
    parts = {"variables": variables, "hidden": [], "symbols": symbols, "blocks": list(blocks)}
    return {"kind": "discrete", **parts}


def relation(left, op, right):
    return {"kind": "relation", "left": left, "op": op, "right": right}


def recheck(own, claim, *steps, **more):
    statement = {"model": own, "claim": claim, **more}
    data = {"format": "pgmsym certificate", "version": 2, "statement": statement}
    return pg.recheck(data | {"proof": list(steps)})


def polynomial(*identities):
    return {"rule": "polynomial", "identities": [{"cell": c, "term": x} for c, x in identities]}


@pytest.mark.parametrize(
    "null",
    [["P", [["A", "0"]], [["A", "1"]]], ["P", [["A", "0"], ["A", "1"]], []]],
)
def test_positivity_does_not_make_two_states_of_one_variable_possible(null):
    coin = model(block("A", free("A")))
    with pytest.raises(pg.CertificateError, match="not shown"):
        recheck(coin, relation("0", ">", "0"), polynomial(({}, null)), positive=True)
    assert recheck(coin, relation(P_A, ">", "0"), polynomial(({}, P_A)), positive=True)


@pytest.mark.parametrize(
    ("identities", "message"),
    [([({"A": "1"}, "-7")], "belongs to no cell"), ([({}, "0"), ({}, "0")], "two identities")],
)
def test_an_identity_that_would_not_be_checked_is_refused(identities, message):
    sure = model(block("A", table("1", "0")))
    assert recheck(sure, relation(P_A, "=", "1"), polynomial())
    with pytest.raises(pg.CertificateError, match=message):
        recheck(sure, relation(P_A, "=", "1"), polynomial(*identities))


@pytest.mark.parametrize(
    ("own", "message"),
    [
        (model(block("A", table(["neg", "1"], "2"))), "negative"),
        (model(block("AB", table("0", "0"))), "sum to 0"),
        (model(block("A", free("A")), A=["negative"]), "name of a variable"),
        (model(), "needs a variable"),
    ],
)
def test_a_model_that_no_constructor_allows_is_refused(own, message):
    with pytest.raises(pg.CertificateError, match=message):
        recheck(own, relation("1", "=", "1"), polynomial())


def test_the_scope_says_every_cpd_only_of_cpds_that_are_wholly_free():
    split = {"rule": "split", "side": ["A"]}
    coins = model(block("A", free("A")), block("B", free("B")))
    assert "every choice of CPDs" in recheck(coins, A_B, split).scope
    product = model(block("A", free("A")), block("B", free("A"), free("B")))
    assert "CPDs" not in recheck(product, A_B, polynomial()).scope
    uniform = model(block("A"), block("B", free("AB")))
    assert "every choice" not in recheck(uniform, relation(P_A, "=", "1/2"), polynomial()).scope


def test_a_double_negation_may_be_assumed():
    twice = {"kind": "not", "denied": {"kind": "not", "denied": A_B}}
    assert recheck(None, twice, {"rule": "assumption", "fact": 0}, assuming=[twice])


def power(x, *exponents):
    for k in exponents:
        x = ["pow", x, str(k)]
    return x


P = ["symbol", "p"]
LONG = ["div", power("3", 10000, 100), power("5", 10000, 100)]


@pytest.mark.parametrize(
    ("term", "step"),
    [
        (["div", ["add", power(P, 1000, 10000, 10), "-1"], ["add", P, "-1"]], polynomial()),
        (["log", ["add", power(P, 1000, 5), ["neg", P], "-1"]], polynomial()),
        (["add", LONG, *["1/7"] * 3000], polynomial()),
    ],
)
def test_a_short_certificate_is_charged_for_long_arithmetic(term, step):
    with pytest.raises(pg.CertificateError, match="passed the budget"):
        recheck(model(block("A", free("A")), p=[]), relation(term, ">", "0"), step)
