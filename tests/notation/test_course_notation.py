"""What sheets and students write is read as it is meant, and prints as text that reads the same."""

import re

import pytest
import sympy

import pgmsym as pg
from pgmsym.checking.statements import as_model, build_question

FULL = "X -> Y -> Z <- X"


def read(text, model=None, assuming=()):
    assumed = tuple(map(pg.parse_claim, assuming))
    return build_question(pg.parse_claim(text), as_model(model), assumed, False)


@pytest.mark.parametrize(
    ("text", "model", "plain"),
    [
        ("P(X=x) = sum(y, P(X=x, Y=y))", None, "P(X) = sum(Y, P(X, Y))"),
        ("p(x) = Σ_y p(x,y)", FULL, "P(X) = sum(Y, P(X, Y))"),
        (r"$p(x) = \sum_{y,z} p(x,y,z)$", FULL, "P(X) = sum(Y, Z, P(X, Y, Z))"),
        ("sum(k, P(X=k)) = 1", None, "sum(X, P(X)) = 1"),
        ("P(y|x) = P(y|x')", FULL, "P(Y | X) = P(Y | X=x')"),
        (r"P(x \mid y) = \frac{P(x, y)}{P(y)}", FULL, "P(X | Y) = P(X, Y)/P(Y)"),
        (r"X \perp\!\!\!\perp Y \mid Z", None, "X _|_ Y | Z"),
        (r"X \not\perp Y", None, "not X _|_ Y"),
        (r"X_1 \perp X_{2}", "X1; X2", "X1 _|_ X2"),
        ("X _|_ YZ", FULL, "X _|_ Y, Z"),
        ("P(XY) = P(X) P(Y|X)", None, "P(X, Y) = P(X) P(Y | X)"),
        ("X=1 _|_ Y=0", None, "P(X=1, Y=0) = P(X=1) P(Y=0)"),
        (r"P(X=1 \cup Y=1) \le 1", None, "P(X=1 or Y=1) <= 1"),
        (r"P(X=1 \cap \neg Y=1) \ge 0", None, "P(X=1, Y!=1) >= 0"),
        ("P(X in {1, 2}) <= 1", None, "P(X=1 or X=2) <= 1"),
        ("P(X=Y) <= 1", FULL, "P(X = Y) <= 1"),
        ("0 <= P(X) <= 1", None, "0 <= P(X) and P(X) <= 1"),
        ("P(X=1) = 30%", None, "P(X=1) = 3/10"),
        ("H(X) <= ln 2", FULL, "H(X) <= log(2)"),
        ("E[X²] >= E(X)^2", None, "E[X**2] >= E[X]**2"),
        ("E[aX + b] = aE[X] + b", None, "E[a*X + b] = a*E[X] + b"),
        ("E[XY] = 0", FULL, "E[X*Y] = 0"),
        ("E[e^X] > 0", None, "E[exp(X)] > 0"),
        (r"E[e^{XY}] > E[\frac{1}{XY^2}]", FULL, "E[exp(X*Y)] > E[1/(X*Y**2)]"),
        (r"P((X=1 \cup Y=1)^c) <= 1", None, "P(not (X=1 or Y=1)) <= 1"),
        ("Y <= 2X", FULL, "P(Y <= 2*X) = 1"),
        ("imap(X - Y – Z)", "X -> Y - Z", "imap(X -- Y -- Z)"),
        (r"\mathbb{E}\left[\operatorname{Var}(X \mid Y)\right] \geq 0", None, "E[Var(X | Y)] >= 0"),
        ("I(X:Y|Z) >= 0", None, "I(X; Y | Z) >= 0"),
        (r"D_{KL}(P(X|Y=0) \| P(X|Y=1)) \ge 0", None, "KL(P(X | Y=0), P(X | Y=1)) >= 0"),
        ("max_{x,y} p(x,y) <= 1", FULL, "max(X, Y, P(X, Y)) <= 1"),
        ("P(y | do(x)) = P(y | x)", FULL, "P(Y | do(X)) = P(Y | X)"),
        ("P(X,Y,Z) = f(X,Z) g(Y,Z)", None, "factorizes(X -- Z; Y -- Z)"),
        (r"p(x,y,z) = \frac{1}{Z} \phi(x,y) \psi(z)", "X; Y; Z", "factorizes(X -- Y; Z)"),
        ("P(X, Z | Y) ∝ f(X,Y) g(Y,Z)", None, "factorizes(X -- Y -- Z)"),
        ("P(xy) = P(X) P(Y|X)", None, "P(X, Y) = P(X) P(Y | X)"),
        (r"P(X) + P(\bar{X}) = P(Y^c) + P(Y)", None, "P(X) + P(not X) = P(not Y) + P(Y)"),
        (r"\sum_{x \in \mathcal{X}} p(x) = ½ + ½", FULL, "sum(X, P(X)) = 1/2 + 1/2"),
        (r"P(X=1) = \sqrt[3]{8}", None, "P(X=1) = 8**(1/3)"),
        ("P(E=1) = e^{-H}", "E; H", "P(E=1) = exp(-H)"),
        ("E[x] = sum_x x p(x)", FULL, "E[X] = sum(X, X*P(X))"),
        ("E[x - E[x|y]] = 0", FULL, "E[X - E[X | Y]] = 0"),
        ("E[xy] = sum_x x p(x) E[y|x]", FULL, "E[X*Y] = sum(X, X*P(X) E[Y | X])"),
        ("p(x) = E[p(x|y)]", FULL, "P(X=x') = E[P(X=x' | Y)]"),
        ("P(Y=x) = P(X=x)", FULL, "P(Y = x') = P(X=x')"),
        ("E[(XY)^2] = E[XY^2]", FULL, "E[(X*Y)**2] = E[X*Y**2]"),
        ("E[g(X)] = sum_x g(x) P(X=x)", None, "E[g(X)] = sum(X, g(X) P(X))"),
        ("X _|_ Y and not X _|_ Z => Y _|_ Z", None, "(X _|_ Y and not X _|_ Z) => Y _|_ Z"),
    ],
)
def test_a_claim_is_read_as_its_plain_spelling(text, model, plain):
    question = read(text, model)
    assert question.statement.claim == read(plain, model).statement.claim
    assert read(str(question.claim), model).statement.claim == question.statement.claim


@pytest.mark.parametrize(
    ("claim", "assuming"),
    [
        ("P(A=1) = sum(b, P(A=1, B))", []),
        ("X _|_ Y | Z=z", ["X _|_ Y | Z"]),
        ("p(x,y) = p(x) p(y)", ["X _|_ Y"]),
        ("X _|_ f(Y)", ["X _|_ Y"]),
        ("X _|_ g(y)", ["X _|_ Y"]),
        ("A _|_ BD | C", ["A _|_ B | C", "A _|_ D | BC"]),
        ("P(X=Y) = P(Y=X)", []),
        ("p(x|y) = p(y|x) p(x) / sum(x', p(y|x') p(x'))", []),
        ("P(A=1) = e^log(P(A=1))", []),
        ("P(X=x, Y=x) = P(X=x) P(Y=x)", ["X _|_ Y"]),
        ("E[P(X=x | Y)] = P(X=x)", []),
        ("E[log p(x)] = -H(X)", []),
        (r"P(A_1 \cup A_2) \le P(A_1) + P(A_2)", []),
        ("Var(X + c) = Var(X) + Var(c)", []),
        ("P(X <= x, Y <= y) = P(X <= x) P(Y <= y)", ["X _|_ Y"]),
        ("P(X > 0, Y=1) >= P(X > 0) + P(Y=1) - 1", []),
        ("P(A=1 | X > 0) > P(A=1 | not X > 0)", ["P(A=1 | X > 0) > P(A=1)"]),
    ],
)
def test_with_no_model_a_true_law_is_proved_as_it_is_spelled(claim, assuming):
    assert pg.check(claim, assuming=assuming)


@pytest.mark.parametrize(
    ("claim", "model"),
    [
        ("P(E=1) = E[E]", "E -> H"),
        ("H(H | E) <= H(H)", "E -> H"),
        ("P(or=1 or and=1) >= P(or=1)", "or -> and"),
        ("not (not or _|_ and)", "or; and"),
        ("AB _|_ A", "AB; A -> B"),
        ("x _|_ X", "x; X"),
        ("I(ann) _|_ X(0)", "I(ann); X(0)"),
    ],
)
def test_a_name_that_the_model_has_wins_over_the_notation(claim, model):
    assert pg.check(claim, model)


@pytest.mark.parametrize(
    ("text", "model", "said"),
    [
        ("P(B|A) > P(B) => P(A|B) > P(A)", None, "name a state"),
        ("P(X,Y,Z) = f(X,Y) g(Y,Z) h(X,Z)", None, "no factor holds them all"),
        ("P(X,Y,Z) = f(X,Y) f(Y,Z)", None, "one function stands twice"),
        ("P(X | Y, Z) = f(X,Y) g(X,Z)", None, "To allow a normalizer, write ∝"),
        ("P(X=Y) = 1", None, "may compare two variables"),
        ("E(E+1) = 0", "E; X", "a moment or a product"),
        ("sum_x P(x) + P(x, y) = 1", FULL, "Put brackets around what is summed"),
        ("P(X=1, Y=1 or Z=1) = 0", None, "a, b or c is ambiguous"),
        ("log P(X) P(Y) = 0", None, "how far log reaches"),
        ("X _|_ Y | Z=0 or Z=1", FULL, "part of the condition"),
        ("X _|_ Y => Y _|_ Z => X _|_ Z", None, "With two arrows"),
        ("P(Y | do(X)) = P(Y)", "X -- Y", "needs a directed model"),
        ("E[X] = 0", pg.BayesianNetwork("X", {"X": ["no", "yes"]}), "not a whole number"),
        (r"E[\theta | D] = E[\theta]", None, "a constant or a variable"),
        ("Cov(a, b) = 0", None, "a constant or a variable"),
        ("H(Y | x) <= H(Y)", None, "a variable or one of its values"),
        ("I(X; z) = H(X) - H(X | z)", FULL, "a variable or one of its values"),
        ("p(x) = E[p(x|y)]", None, "may be random, or at the state that it has outside"),
        ("sum_x P(Y=x) (x - E[x]) = 0", FULL, "one value in one place, and random in another"),
        (r"\log p(x) \ge \sum_z q(z) \log \frac{p(x,z)}{q(z)}", None, "There is no function q"),
        ("p(x) = q(x)", None, "There is no function q"),
        ("SD(X)^2 = Var(X)", None, "There is no function SD"),
        ("sum_x f(x) = 1", None, "may be a distribution, or any function"),
        ("H(P(X)) = H(X)", None, "may be a function of X"),
        ("P(X=1 or 2) = 1", None, "2 may be a state"),
        ("H(2X) = H(X)", None, "may be a multiple of X"),
        ("P(X=1/2) = P(X=0.5)", None, "would be two states of X"),
        ("Var(X) = E(X - E(X))^2", None, "inside the expectation, or outside"),
        (r"p(z|x) = \frac{1}{Z} p(x|z) p(z)", FULL, "may be a normalizer"),
        ("sum_y P(Y=y) = 1", pg.BayesianNetwork("Y", {"Y": ["n", "y"]}), "is also summed over"),
        ("e^2 > 1", "E; H", "e may be a value of E"),
        ("P(H=1) e^(-1/2) < 1", "E; H", "e may be a value of E"),
        ("sum_e e^H P(e) <= 1", "E; H", "e may be a value of E"),
        ("P(E=e) <= e^H", "E; H", "e may be a value of E"),
        ("e^-2t > 0", None, "how far the exponent reaches"),
        (r"1\frac{1}{2} = 3/2", None, "a mixed number or a product"),
        (r"\mathbb{E}_{q}[X] = 0", None, "An expectation takes no subscript"),
        (" and ".join(["P(X=1) > 0"] * 501), None, "at most 500 parts"),
        ("P(X) = P(XY) + P(XY^c)", FULL, "how much of XY is denied"),
        ("E[X_{t-1}^2] >= 0", None, "A subscript is one word or one number"),
        (r"P(\neg X) = 1 - P(X=1)", FULL, "Name its state throughout"),
        ("P(X=1) = e/(2e+1)", None, "a power of 10, or Euler's number"),
        ("P(X=1) = 1.0e−3", None, "a power of 10, or Euler's number"),
        (r"Var(X) = E[(X - \mu_X)^2]", None, "may be a mean or a spread"),
        (r"\sigma^2 = Var(X)", None, "may be a mean or a spread"),
        ("sum_k P(X + Y = k) = 1", None, "no tie to the others"),
        ("P(a) = 1", pg.BayesianNetwork("A", {"A": ["a", "na"]}), "that state of A, or any state"),
        ("E[XY^2] >= 0", None, "may be a product"),
        (r"H(X) = -\sum_x p(x) \log_2 p(x)", None, "is in nats"),
        ("Var(y - t) = Var(y)", None, "a constant or a variable"),
        ("P(Y=1 or 1/X > 0 | X != 0) = 5", None, "has no meaning here"),
        (f"P({' or '.join(f'A{i}=1' for i in range(30))}) >= 0", None, "over 100,000 parts"),
    ],
)
def test_what_has_two_readings_or_none_is_refused(text, model, said):
    with pytest.raises(pg.InputError, match=re.escape(said)):
        read(text, model)


@pytest.mark.parametrize(
    ("text", "said", "column"),
    [
        ("P(A=1 or ) > 0", "A variable", 10),
        ("E[X + Y > 0", "']'", 9),
        ("Cov[X] = 0", "two arguments", 1),
        (r"$P(A) = \frac{1} $", r"\frac", 19),
        (r"P(A \mid B) = \prod_i P(A)", r"\prod", 15),
    ],
)
def test_a_syntax_error_points_into_the_text_as_it_was_typed(text, said, column):
    with pytest.raises(pg.InputError) as raised:
        pg.parse_claim(text)
    assert said in str(raised.value)
    assert f"At column {column}:\n  {text}\n" in str(raised.value)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("e^(w*A*B)", "exp(w)"),
        ("exp(w*AB)", "exp(w)"),
        ("2(w - 1) + A", "2*w - 1"),
        ("r + s + rs*B", "r + s + r*s"),
        (r"\frac{A}{1 + \theta^2}", "1/(1 + theta**2)"),
        ("30% A + w²", "3/10 + w**2"),
        ("A ln 2", "log(2)"),
    ],
)
def test_an_entry_is_read_in_the_same_notation(text, value):
    entry = pg.Factor.from_expression(["A", "B"], text)[1, 1]
    assert sympy.simplify(sympy.sympify(str(entry)) - sympy.sympify(value)) == 0


@pytest.mark.parametrize("text", ["A xor B", r"\sigma(wA)", "1½"])
def test_what_is_unfamiliar_in_an_entry_does_not_become_a_symbol(text):
    with pytest.raises(pg.InputError):
        pg.Factor.from_expression(["A", "B"], text)


@pytest.mark.parametrize("model", ["A -> B", None])
@pytest.mark.parametrize(
    "fact",
    [
        *("P(A) = 0.3", "P(A) = 1/2", "P(A) >= 0.3", "P(A) = P(B)", "P(B|A) >= P(B)"),
        *("P(B|A) = 0", "P(A) + P(B) = 1.2", "P(A) = P(B=1)"),
        *("P(A) - P(B) > 0", "P(b|a) = 0.5", "P(a) <= P(b)", "P(AB) = 1/4"),
    ],
)
def test_what_may_be_about_events_is_not_assumed_of_every_state(fact, model):
    with pytest.raises(pg.InputError, match="name its state throughout"):
        pg.check("P(A) = P(B)", model, assuming=fact)


@pytest.mark.parametrize("model", ["A -> B -> C <- A", None])
@pytest.mark.parametrize(
    ("claim", "facts", "is_true"),
    [
        (r"\frac{1}{12} \le P(A \cap B) \le \frac{1}{3}", "P(A) = 3/4; P(B) = 1/3", True),
        ("P(A ∪ B) = 0.7", "P(A) = 0.4; P(B) = 0.3", False),
        ("P(A ∪ B) = 0.58", "P(A) = 0.4; P(B) = 0.3; A _|_ B", True),
        ("P(A ∪ B) = P(A) + P(B)", "P(A ∩ B) = 0", True),
        ("P(A | B) = 1/12", "P(A) = 1%; P(B | A) = 0.9; P(B | A^c) = 0.1", True),
        ("A _|_ B", "P(A) = 0.4; P(B) = 0.5; P(AB) = 0.2", True),
        ("P(B | A) > P(B)", "P(A | B) > P(A)", True),
        ("P(A | C) > P(A)", "P(A | B) > P(A); P(B | C) > P(B)", False),
        ("P(A ∩ B) = P(A) P(B)", "P(A ∩ B ∩ C) = P(A) P(B) P(C)", False),
        ("P(A^c) > 0", "P(A) > 0", False),
    ],
)
def test_a_first_week_problem_is_about_events(claim, facts, is_true, model):
    verdict = pg.check(claim, model, assuming=facts.split("; "))
    assert bool(verdict) is is_true
    assert "A=1" in f"{verdict.claim} {verdict.assuming}"


@pytest.mark.parametrize(
    ("claim", "facts", "model"),
    [
        ("P(A) = 0.3", "P(A | X) = 0.3", None),  # It is true if X ranges, and false of an event.
        ("P(A | B) > P(A)", "P(A | B, X) > P(A | X)", None),
        ("P(A ∩ B) = 0.1", "P(A) = 0.2; P(B) = 0.5; P(C) = 0.7; A _|_ B | C", None),
        ("P(A) = 0.3", "P(A | X) = 0.3; P(X) >= 0.01", None),
        ("A _|_ X", "P(A | X) = 0.3; P(X) < 0.9", "X -> A"),
        ("P(Win) = 0.3", "P(Win | Die) = 0.3; P(Die) = 1/6", None),
        ("P(A^c) = 0.7", "P(A) = 0.3", pg.BayesianNetwork("A", states={"A": [False, True]})),
        ("E[A] = 0.3", "P(A) = 0.3", None),
        ("P(A^c) = 1 - a", "P(A) = a", None),
        ("P(A^c) = 0.7", "P(A) = 0.3", pg.BayesianNetwork("A", states={"A": ["hot", "cold"]})),
    ],
)
def test_a_name_is_no_event_where_it_may_be_a_variable(claim, facts, model):
    with pytest.raises(pg.InputError, match="name its state throughout"):
        pg.check(claim, model, assuming=facts.split("; "))


def test_the_cases_of_a_total_probability_are_not_left_to_overlap():
    table = "P(M1) = 0.6; P(M2) = 0.4; P(D | M1) = 0.02; P(D | M2) = 0.05"
    with pytest.raises(pg.InputError, match="M1 and M2 may be cases"):
        pg.check("P(D) = 0.032", assuming=table.split("; "))
    assert pg.check("P(D) = 0.032", assuming=[*table.split("; "), "P(M1 ∩ M2) = 0"])
    assert pg.check(
        "P(D=1) = 0.032", assuming=table.replace("M", "M=").replace("D", "D=1").split("; ")
    )


@pytest.mark.parametrize("second", ["P(B ∩ A2) = 0.14", "P(B | A2) = 0.2"])
def test_cases_may_be_given_by_their_intersections(second):
    table = ["P(A1) = 0.3", "P(A2) = 0.7", "P(B ∩ A1) = 0.27", second]
    with pytest.raises(pg.InputError, match="A1 and A2 may be cases"):
        pg.check("P(B) = 0.41", assuming=table)
    assert pg.check("P(B) = 0.41", assuming=[*table, "P(A1 ∩ A2) = 0"])


@pytest.mark.parametrize("both", ["AnB", "AuB", "AandB", "AorB", "A_and_B", "AnBc", "AuBuC"])
def test_a_connective_that_is_spelled_in_letters_makes_no_new_event(both):
    with pytest.raises(pg.InputError, match="may be a union or an intersection"):
        pg.check("P(A | B) = 0.25", assuming=["P(A) = 0.3", "P(B) = 0.4", f"P({both}) = 0.1"])


@pytest.mark.parametrize(
    "claim", ["P(A ∩ Ω) = P(A)", "P(Ω) = 1", "P(A ∩ Ω) = 0.3", "P(A | Omega) = P(A)"]
)
def test_the_sample_space_is_no_new_event(claim):
    with pytest.raises(pg.InputError, match="may be the whole sample space"):
        pg.check(claim, assuming="P(A) = 0.3" if "0.3" in claim else [])


def test_a_word_that_only_holds_the_letter_of_a_connective_is_a_name():
    assert pg.check("P(OpenDoor, Door) <= P(Door)")


def test_an_assumption_may_give_a_letter_to_an_entry_of_a_model():
    table = ["P(K=1) = p", "P(C=1 | K=1) = 1", "P(C=1 | K=0) = 1/m"]
    proved = pg.check("P(K=1 | C=1) = mp / (1 + (m - 1)p)", "K -> C", assuming=table)
    refuted = pg.check("P(K=1 | C=1) = m p", "K -> C", assuming=table)
    assert (proved.status, refuted.status) == ("proved", "refuted")
    assert [pg.recheck(x.certificate).status for x in (proved, refuted)] == ["proved", "refuted"]
    assert refuted.counterexample.prob("C=1 | K=1") == 1
    with pytest.raises(pg.InputError, match="No variable or symbol 'p'"):
        pg.check("P(K=1) = q", "K -> C", assuming="P(K=1) = p")


@pytest.mark.parametrize(
    "claim",
    [
        r"H\left(X, Y\right) = H\left(X\right) + H\left(Y \mid X\right)",
        r"I(X;Y) = D_{\mathrm{KL}}\bigl(P(X,Y) \,\|\, P(X) P(Y)\bigr)",
        r"\operatorname{Var}\left(a\left(X + 1\right)\right) = a^2 \mathrm{Cov}\left(X, X\right)",
    ],
)
def test_a_sized_bracket_still_belongs_to_its_operator(claim):
    assert pg.check(claim)


@pytest.mark.parametrize(
    ("claim", "fact"),
    [
        ("P(A, B | C^c) = P(A | C^c) P(B | C^c)", "P(A, B | C) = P(A | C) P(B | C)"),
        ("P(A, B | C^c) = P(A | C^c) P(B | C^c)", "A _|_ B | C"),
        ("P(B=1 | ¬a) = 1/2", "P(B=1 | a) = 1/2"),
        ("P(AB) = P(A) P(B)", "P(ABC) = P(A) P(B) P(C)"),
        ("P(A ∩ B) = P(A) P(B)", "A _|_ B | C and A _|_ C"),
    ],
)
def test_what_is_assumed_of_events_is_not_assumed_of_their_complements(claim, fact):
    """Each is false of events, and true if the assumption holds at every state."""
    with pytest.raises(pg.InputError, match="name its state throughout"):
        pg.check(claim, "A -> B -> C <- A", assuming=fact)


@pytest.mark.parametrize(
    ("claim", "fact", "model", "is_true"),
    [
        ("E[Y | X=1] = E[Y | X=0]", "Y = 2X", None, False),
        ("E[X | Z=1] <= E[Y | Z=0]", "X <= Y", None, False),
        ("X _|_ Y", "Y = X", "X -> Y", False),
        ("E[X] <= E[Y]", "X <= Y", None, True),
        ("X = E[X]", "Var(X) = 0", "X", True),
        ("E[X | Y] = X", "P(X=Y) = 1", "X -> Y", True),
    ],
)
def test_a_relation_between_random_variables_holds_with_probability_1(claim, fact, model, is_true):
    verdict = pg.check(claim, model, assuming=fact)
    assert bool(verdict) is is_true
    assert not verdict.perhaps_vacuous


@pytest.mark.parametrize(
    ("claim", "fact", "model", "said"),
    [
        ("P(X >= x) <= E[X]/x", "x > 0", None, "one number, or the random variable"),
        ("P(X >= x') <= E[X]/x'", "x' > 0", None, "one number, or the random variable"),
        ("E[Y | X=x] = 0", "x > 0", pg.GaussianNetwork("X -> Y"), "one number"),
        ("Var(Y) = 4 Var(X)", "Y = 2X", pg.GaussianNetwork("X -> Y"), "Write moments"),
        ("E[X] = E[Y]", "P(X <= x) = P(Y <= x)", None, "or at every real number"),
        ("E[X] = E[Y]", "P(X <= t) = P(Y <= t)", None, "or for every t"),
        ("E[X] = E[Y]", "E[e^{t X}] = E[e^{t Y}]", None, "or for every t"),
        ("P(X=x | Y=y) = 1/2", "P(X=x) = 1/2", None, "the one state that the claim speaks of"),
        ("E[I_A] = P(A)", "P(A) > 0", None, "indicator"),
    ],
)
def test_a_letter_that_may_be_one_number_or_every_number_is_refused(claim, fact, model, said):
    with pytest.raises(pg.InputError, match=said):
        read(claim, model, [fact])


@pytest.mark.parametrize("fact", ["y = 2x", "X=1 => Y=1", "X > 0 or Y > 0", "not X = Y"])
def test_a_relation_between_variables_that_has_two_readings_is_refused(fact):
    with pytest.raises(pg.InputError, match=r"or the random variable|may be one event"):
        read("X _|_ Y", "X -> Y", [fact])


@pytest.mark.parametrize(
    "left",
    ["Xa", "Xb + c", "e^XY", "X^aY", "e^tX", "e^-aX", "e^XY^2", "1/XY", "1/XY^2", r"\sqrt XY"],
)
def test_letters_that_are_run_together_are_no_new_variable_and_no_one_factor(left):
    with pytest.raises(pg.InputError, match=r"may be a product|brackets"):
        read(f"E[{left}] = a t E[X] + E[Y]")


def test_a_counterexample_may_need_values_that_are_no_whole_numbers():
    assert not pg.check("E[X^2] >= E[X]")


def test_a_negative_state_can_stand_beside_arithmetic():
    assert not pg.check("E[X] = 0", assuming=["P(X=-1) = 1/4", "P(X=1) = 3/4"])


@pytest.mark.parametrize(
    ("claim", "fact"),
    [
        ("P(A=1) = 1/2", "P(A=a) = 1/2"),
        ("P(A=1) = 1/2", 'P("A") = 1/2'),
        ("P(A=1) > 0", "P(A) > 0"),
        ("A _|_ B", "P(A | B) = P(A)"),
        ("A _|_ B", "P(A, B)/P(B) = P(A)"),
        ("P(B=1) >= 1/2", "P(B=1 | A) >= 1/2"),
        ("A _|_ B", "p(a, b) - p(a) p(b) = 0"),
        ("P(A^c ∩ B) = P(A^c) P(B)", "P(A ∩ B) = P(A) P(B)"),
        ("P(A | B) = P(A)", "P(AB) = P(A) P(B)"),
        ("P(A=1) = P(B=1)", "P(A <= a) = P(B <= a)"),
        ("P(A^c | B) = 1 - P(A | B)", "P(B) > 0"),
    ],
)
def test_what_is_plainly_about_every_state_is_assumed(claim, fact):
    assert pg.check(claim, "A -> B", assuming=fact)


def test_a_variable_with_three_states_is_no_event():
    assert pg.check("P(A=2) = 1/3", pg.BayesianNetwork("A", {"A": 3}), assuming="P(A) = 1/3")


def test_a_mean_or_a_unit_that_is_spelled_out_is_read():
    assert pg.check(r"Var(X) = E[(X - \mu)^2]", assuming=r"\mu = E[X]")
    assert pg.check(r"H(X)/log(2) = -\sum_x p(x) \log_2 p(x)")


def test_a_value_of_one_variable_can_be_given_to_another():
    claim = r"P(X=Y) = \sum_x P(X=x) P(Y=x)"
    assert [bool(pg.check(claim, model)) for model in ("X; Y", "X -> Y")] == [True, False]


COINS = pg.BayesianNetwork(
    "A -> B",
    cpds=[pg.TableCPD("A", [], ["3/4", "1/4"]), pg.TableCPD("B", "A", {0: [1, 0], 1: [0.5, 0.5]})],
)


@pytest.mark.parametrize(
    ("query", "value"),
    [
        ("A=0 or B=1", "7/8"),
        ("A + B >= 1", "1/4"),
        ("not B=1 | A != 0", "1/2"),
        ("A=1 | do(B=1)", "1/4"),
        ("E[A + 2B]", "1/2"),
        ("Cov(A, B)", "3/32"),
        ("H(B | A)", "log(2)/4"),
        (r"\max_{a} P(a \mid B=0)", "6/7"),
        ("E[P(B=b | A)]", "{(0,): 7/8, (1,): 1/8}"),
        ("E[B | A]", "{(0,): 0, (1,): 1/2}"),
    ],
)
def test_prob_takes_the_same_notation(query, value):
    assert str(COINS.prob(query)) == value


def test_the_command_takes_the_same_notation(run):
    claim = r"$\mathbb{E}[y \mid do(X=1)] = E[Y \mid X=1]$"
    assert run("check", claim, "--model", r"X \to Y")[0] == 0
    assert run("check", claim, "--model", "X <- U -> Y")[0] == 1
