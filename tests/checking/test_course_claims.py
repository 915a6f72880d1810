"""The theorems that courses set are proved, their tempting neighbours refuted, and both recheck."""

import json

import pytest
import sympy

import pgmsym as pg

NORMAL = pg.GaussianNetwork("A -> B -> C <- A")
NORMAL_4 = pg.GaussianNetwork("A -> B -> C -> D; A -> C; A -> D; B -> D")
ONE_FACTOR = pg.GaussianNetwork("F -> A; F -> B; F -> C; F -> D")
RING = pg.GaussianMarkovNetwork("A -- B -- C -- D -- A")
TEST = ["P(D=1) = 1/5", "P(T=1 | D=1) = 9/10", "P(T=1 | D=0) = 1/5"]
CHANNEL = ["P(X=1) = 1/2", "P(Y=1 | X=1) = 3/4", "P(Y=1 | X=0) = 1/4"]
TRANSITIVE = ["A _|_ B", "A _|_ B | C"]
CONFOUNDED = "X <- Z -> Y; X -> Y"

# A true claim, a false one, and the model and the assumptions of both.
PAIRS = {
    "union": ("P(A=1 or B=1) <= P(A=1) + P(B=1)", "P(A=1 or B=1) = P(A=1) + P(B=1)", None, []),
    "bonferroni": ("P(A,B) >= P(A) + P(B) - 1", "P(A,B) >= P(A) P(B)", None, []),
    "numbers": ("P(T=1) = 0.34", "P(T=1) = 0.35", "D -> T", TEST),
    "third state": ("P(T=1) >= 9/50", "P(T=1) = 0.34", None, TEST),
    "relevance": ("P(A=1|B=1) > P(A=1)", "P(A=1|B=1) > P(B=1)", None, ["P(B=1|A=1) > P(B=1)"]),
    "square": ("P(A=1) P(A!=1) <= 1/4", "P(A=1) P(A!=1) <= 1/5", None, []),
    "between": (
        "P(Y=1) <= max(P(Y=1|X=0), P(Y=1|X=1))",
        "P(Y=1) <= min(P(Y=1|X=0), P(Y=1|X=1))",
        "X -> Y",
        [],
    ),
    "context": (
        "P(A=1,B=1|C=1) <= P(A=1|C=1)/2",
        "P(A=1,B=1) <= P(A=1)/2",
        None,
        ["A _|_ B | C=1", "P(B=1|C=1) = 1/2"],
    ),
    "binary transitivity": ("A _|_ C or B _|_ C", "A _|_ C", "A -> B -> C <- A", TRANSITIVE),
    "connectives": ("A _|_ B, C => A _|_ B", "A _|_ B and A _|_ C => A _|_ B, C", None, []),
    "function": ("f(X) _|_ g(Y) | Z", "X _|_ Y | h(Z)", None, ["X _|_ Y | Z"]),
    "proportion": ("P(X|Y) ∝ P(Y|X) P(X)", "P(X|Y) ∝ P(Y|X)", None, []),
    "potentials": ("P(A,B,C) = f(A,C) g(B,C)", "P(A,B,C) = f(A,B) g(B,C)", None, ["A _|_ B | C"]),
    "maximum": (
        "max(X, sum(Y, P(X,Y))) <= sum(Y, max(X, P(X,Y)))",
        "max(X, sum(Y, P(X,Y))) = sum(Y, max(X, P(X,Y)))",
        None,
        [],
    ),
    "linearity": ("E[aX + bY] = a E[X] + b E[Y]", "E[XY] = E[X] E[Y]", None, []),
    "tower": ("E[E[X|Y,Z] | Z] = E[X|Z]", "E[E[X|Y] | Z] = E[X|Z]", None, []),
    "total variance": ("Var(E[X|Y]) <= Var(X)", "Var(X|Y) <= Var(X)", None, []),
    "uncorrelated": ("Var(X+Y) = Var(X) + Var(Y)", "X _|_ Y", None, ["Cov(X,Y) = 0"]),
    "markov": ("P(X >= 2) <= E[X]/2", "P(X >= 2) <= E[X]/3", None, ["P(X < 0) = 0"]),
    "cauchy-schwarz": ("E[XY]^2 <= E[X^2] E[Y^2]", "E[XY]^2 <= E[X]^2 E[Y]^2", None, []),
    "conditioning": ("H(X|Y) <= H(X)", "H(X|Y=0) <= H(X)", None, []),
    "data processing": ("I(X;Z) <= I(X;Y)", "I(X;Y) <= I(X;Z)", None, ["X _|_ Z | Y"]),
    "no information": ("X _|_ Y | Z", "X _|_ Y", None, ["H(X|Y,Z) = H(X|Z)"]),
    "some information": ("I(X;Y) > 0", "I(X;Y|Z) > 0", None, ["not X _|_ Y"]),
    "gibbs": (
        "KL(P(X|W=0), P(X|W=1)) >= 0",
        "KL(P(X|W=0), P(X|W=1)) = KL(P(X|W=1), P(X|W=0))",
        None,
        [],
    ),
    "lower bound": (
        "log P(X) >= sum(Z, P(Z|W) log(P(X,Z)/P(Z|W)))",
        "log P(X) <= sum(Z, P(Z|W) log(P(X,Z)/P(Z|W)))",
        None,
        [],
    ),
    "capacity": ("I(X;Y) = 3/4*ln(3) - ln(2)", "I(X;Y) = ln(2)", "X -> Y", CHANNEL),
    "certain": ("H(X) = 0", "H(Y) = 0", "X -> Y", ["P(X=1) = 1"]),
    "increasing": ("log P(A,B) <= log P(A)", "abs(log P(A,B)) <= abs(log P(A))", None, []),
    "back door": ("P(Y|do(X)) = sum(Z, P(Y|X,Z) P(Z))", "P(Y|do(X)) = P(Y|X)", CONFOUNDED, []),
    "tetrad": ("Cov(A,B) Cov(C,D) = Cov(A,C) Cov(B,D)", "Cov(A,B) = Cov(C,D)", ONE_FACTOR, []),
    "regression": ("E[B|A] = E[B] + Cov(A,B)/Var(A)*(A - E[A])", "E[B|A] = E[B]", NORMAL, []),
    "composition": ("A _|_ B, C | D", "A _|_ B, C", NORMAL_4, ["A _|_ B | D", "A _|_ C | D"]),
    "intersection": ("A _|_ B, C", "B _|_ C", NORMAL, ["A _|_ B | C", "A _|_ C | B"]),
    "normal transitivity": ("A _|_ C or B _|_ C", "A _|_ C", NORMAL, TRANSITIVE),
    "precision": ("A _|_ C | B, D", "A _|_ C | B", RING, []),
    "zero precision": ("k(A,B) = 0", "Cov(A,B) = 0", RING, ["A _|_ B | C, D"]),
    "chain graph": ("A _|_ D | B, C", "A _|_ B | C, D", "A -> C -- D <- B", []),
}


@pytest.mark.parametrize("name", PAIRS)
def test_the_theorem_is_proved_and_its_neighbour_refuted(name):
    true, false, model, assuming = PAIRS[name]
    for claim, status in ((true, "proved"), (false, "refuted")):
        verdict = pg.check(claim, model, assuming=assuming)
        assert verdict.heading == status
        assert pg.recheck(json.loads(json.dumps(verdict.certificate))).status == status
        assert not any(junk in verdict.explain() for junk in ("P( ", "@", "FactValue", "None"))


def test_a_counterexample_meets_equations_at_a_point_with_no_fractions():
    verdict = pg.check("P(A=1) < 1/2", "A -> B", assuming="P(A=1)^3 + P(A=1) = 1")
    p = verdict.counterexample.prob("A=1")
    assert not p.is_rational
    assert abs(sympy.N(p**3 + p - 1, 40)) < 1e-35
    assert pg.recheck(verdict.certificate).status == "refuted"


def test_weak_transitivity_fails_with_more_states_in_a_table_of_a_few_rows():
    joint = pg.check("A _|_ C or B _|_ C", assuming=TRANSITIVE).counterexample
    assert sum(1 for p in joint.table.values() if p) <= 6
    assert all(pg.check(each, joint) for each in [*TRANSITIVE, "not A _|_ C", "not B _|_ C"])


def test_assumed_numbers_that_no_distribution_has_are_vacuous():
    assert pg.check("P(B=1) = 0", assuming=["P(A=1, B=1) = 0.5", "P(A=1) = 0.4"]).vacuous


def test_an_assumed_conditional_takes_for_granted_that_its_condition_can_occur():
    assert pg.check("P(A=1) > 0", assuming="P(B=1 | A=1) = 1/2")
    assert not pg.check("P(A=1) > 0", assuming="P(A=1) = 0 or P(B=1 | A=1) = 1/2")


@pytest.mark.parametrize("model", [None, "A -> B"])
@pytest.mark.parametrize(
    "claim",
    [
        "P(A | B=0, B=1) = 1",
        "E[A | B=0, B=1] = 7",
        "H(A | B=0, B=1) = 3",
        "P(A=1 | B=1 and not B=1) = 5",
        "1/(P(A=1) + P(A!=1) - 1) = 3",
        "P(A=1 | B=0, B=1) > 2 or A _|_ B",
    ],
)
def test_a_claim_that_is_defined_nowhere_is_not_proved(claim, model):
    with pytest.raises(pg.InputError, match="defined nowhere"):
        pg.check(claim, model)


def test_a_condition_on_values_is_null_or_not_by_the_states_that_there_are():
    with pytest.raises(pg.InputError, match="defined nowhere"):
        pg.check("P(A=1 | B > 7) <= 1", "A -> B")
    assert pg.check("P(A=1 | B > 7) >= 0").heading == "proved"
    assert pg.check("Var(A | B > 7) >= 0", budget=30_000)


def test_a_small_budget_leaves_a_gaussian_claim_undecided_and_not_refused():
    claim = "Cov(A, C | B=1)^2 >= Var(A | B=1) Var(C | B=1)"
    assert pg.check(claim, NORMAL, budget=10, method="exact").status == "unknown"


def test_a_function_of_a_models_variable_casts_no_doubt_on_a_proof():
    model = pg.MarkovNetwork(
        "A -- B; C", factors=[pg.Factor.from_expression(["A", "B"], "e^(w*A*B)")]
    )
    assert pg.check("f(A) _|_ g(C)", model).heading == "proved"


def test_a_proportion_is_refuted_though_one_of_its_cells_has_no_value():
    joint = pg.Joint(["X", "Y"], {(0, 0): "1/3", (1, 0): "1/3", (1, 1): "1/3"}, {"X": 3})
    assert pg.check("P(X|Y) ∝ P(Y|X)", joint).status == "refuted"


@pytest.mark.parametrize(
    ("claim", "table", "is_true"),
    [
        ("Var(X) = 35/12", [f"P(X={k}) = 1/6" for k in range(1, 7)], True),
        ("Var(X) = p(1 - p)", ["P(X=1) = p", "P(X=0) = 1 - p"], True),
        ("H(X) = 1.5 log(2)", ["P(X=1) = 1/2", "P(X=2) = 1/4", "P(X=3) = 1/4"], True),
        ("X _|_ Y", ["Cov(X, Y) = 0", "P(X in {0, 1}) = 1", "P(Y in {0, 1}) = 1"], True),
        ("E[X] = 1", ["P(X=1) = 1/2", "P(X=2) = 1/4"], False),
        ("sum(X, X) = 3", ["P(X=1) = 1/2", "P(X=2) = 1/2"], False),
    ],
)
def test_a_table_that_is_given_fixes_the_states_that_can_occur(claim, table, is_true):
    verdict = pg.check(claim, assuming=table)
    assert bool(verdict) is is_true
    assert ("No other state can occur" in verdict.explain()) is is_true


@pytest.mark.parametrize(
    "claim", ["H(X) >= -log max_x p(x)", "max_x p(x) <= sum_y p(y) max_x p(x | y)"]
)
def test_a_mean_is_bounded_by_a_maximum(claim):
    assert pg.check(claim)
    assert not pg.check(claim.translate(str.maketrans("<>", "><")))


def test_an_assumed_information_may_be_given_one_of_its_own_variables():
    assumed = ["I(A; B, C | A) = 0", "I(A, B; C | A) = 0", "P(A=1)^2 = 1/2"]
    assert pg.check("P(A=1) < 1/2", assuming=assumed).status == "refuted"


@pytest.mark.parametrize("model", [None, "A -> B"])
@pytest.mark.parametrize("fact", ["0 * (P(A=1) / 0) = P(B=1)", "P(A=1) / 0 = 1"])
def test_nothing_meets_an_assumption_that_divides_by_0(fact, model):
    assert pg.check("P(A=1) = 1/2", model, assuming=fact).vacuous
