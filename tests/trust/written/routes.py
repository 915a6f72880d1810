"""Which of two sound routes the kernel takes. A stored certificate replays only on the same one.

The refusals here are of true claims: they mark how far a rule reaches.
"""

from dataclasses import replace
from itertools import pairwise
from string import ascii_uppercase

from flint import fmpq
from sympy import primerange

from trust import corpus
from trust.networks import COINS, ONE, PAIR, joint, numbers
from trust.shorthand import (
    at,
    block,
    by_identity,
    cell,
    contradiction,
    cpd,
    expression,
    gaussian,
    model,
    normal,
    polynomial,
    proof,
    step,
    table,
    witness,
)
from trust.written.parts import evaluator_of, formula, read, trusted, work

HALVES = "exp(p/2) * exp(p/2) - exp(p)"  # It is 0, which shows only with the root 2.
# A and B are tied just at C = 1, which a factor beyond the cut makes impossible.
TIED = table("CAB", "1,1,1,1,2,1,1,2")
BY_A_BLOCK = model(cpd("C", "1,0"), block("AB", TIED))
BY_A_FACTOR = model(block("ABCD", TIED, table("CD", "1,1,0,0")))
BESIDE = polynomial(side=["A", "B"])
# Once the table of B has been read, z is known to be positive, and z**q is written another way.
LATE = model(cpd("A", "1,z**q"), cpd("B", "1,1/z"), z="nonnegative")
# B is surely 0, so at B = 0 neither its table nor its sum holds C.
SURE = model(block("C"), cpd("CB", "1,0,1,0"), block("AD", table("AD", "1,1,1,1+p")))
DOUBLED = joint("AB", "1,exp(p/2),exp(p/2),2*exp(p)")

CASES = [
    ("proved", proof("A _|_ B | C", BY_A_BLOCK, "polynomial")),
    ("proved", proof("A _|_ B | C", BY_A_FACTOR, "polynomial")),
    ("differ as polynomials", proof("A _|_ B | C", BY_A_BLOCK, BESIDE)),
    ("differ as polynomials", proof("A _|_ B | C", BY_A_FACTOR, BESIDE)),
    (
        "differ as polynomials",
        proof(
            "A _|_ B | C=1", model("A", "B", cpd("C", f"1,{HALVES}")), "impossible", "polynomial"
        ),
    ),
    (
        "differ as polynomials",
        proof("A _|_ B", gaussian(normal("A", "1"), normal("B", "1", "A", HALVES)), "polynomial"),
    ),
    ("not shown to differ", proof("not A _|_ B", DOUBLED, at("A=0, B=0"))),
    (
        "not shown to differ",
        proof(
            "1 = 0",
            DOUBLED,
            contradiction(0, at("A=0, B=0")),
            assuming="A _|_ B",
        ),
    ),
    (
        "do not fit",
        proof(
            "factorizes(AD B)",
            None,
            step("write_out", fact=0),
            "regroup",
            assuming="factorizes(A>C B>C D)",
        ),
    ),
    ("do not fit", proof("factorizes(A>B)", model(block("AB", "A", "B")), "regroup")),
    # A value stays as it was first written.
    ("proved", proof("P(A=0) + P(B=0) + P(A=1) = 1 + P(B=0)", LATE, "polynomial")),
    ("proved", proof("exp(log(z)) + P(B=0) = P(B=0) + exp(log(z))", LATE, "polynomial")),
    ("not shown to satisfy", proof("z**q > 0", LATE, by_identity("z**q + 0 * P(B=0)"))),
    # A partition function is not worked out for a probability that is plainly 0.
    ("not shown to satisfy", proof("P(A=0) + p*p > 0", joint("A", "0,p"), "polynomial")),
    # Positivity is known only of the entries that have been read.
    ("proved", proof("P(A) != 1", ONE, "polynomial", positive=True)),
    ("not shown to satisfy", proof("P(A=1) != 1", ONE, "polynomial", positive=True)),
    ("not shown to satisfy", proof("P(A=1, B=1) != P(A=1)", PAIR, "polynomial", positive=True)),
    (
        "proved",
        proof(
            "A _|_ D | C, B=0",
            SURE,
            by_identity("fact(0)", *(f"A={a} D={d}" for a in "01" for d in "01")),
            assuming="p = 0",
        ),
    ),
    # An identity does not notice that a fact is absurd once it has one sign for a part.
    ("not shown to satisfy", proof("1 < 0", COINS, by_identity("fact(0)"), assuming="1 = 0")),
    ("not shown to satisfy", proof("0 > 0", COINS, by_identity("0 * fact(0)"), assuming="1 >= 0")),
]


def term(text):
    return trusted("logic.codec").read_term(expression(text))


def first_table(data, domains=None):
    evaluator = evaluator_of(data)
    first = evaluator.model.blocks[0]
    found = evaluator.table(first, first.factors[0], domains or evaluator.domains({}))
    return found.scope, dict(found.cells), evaluator.entries.symbolic


def check_a_sign_that_balls_show_needs_no_polynomial():
    names, primes = ascii_uppercase[:15], iter(primerange(300))
    links = [
        table(ab, ",".join(f"log({next(primes)})" for _ in range(4))) for ab in pairwise(names)
    ]
    assert corpus.outcome_of(witness("P(A=0) > 1", model(block(names, *links)), at())) == "refuted"


def check_only_a_small_table_of_fractions_gives_the_sides_unnormalized():
    def sides(rows, columns, last="1"):
        entries = ",".join(["1"] * (rows * columns - 1) + [last])
        states = {"A": list(range(rows)), "B": list(range(columns))}
        evaluator = evaluator_of(
            model(block("AB", table("AB", entries, A=rows, B=columns)), states=states)
        )
        place = trusted("logic.steps").FailsAt(cell("A=0, B=0"))
        return evaluator, trusted("semantics.failures").equation_at(
            evaluator, formula("A _|_ B"), place
        )

    assert sides(2, 2, "2")[1] == (5, 4)
    assert sides(4, 4, "2")[1] == (17, 16)
    assert sides(3, 6, "2")[1] == (fmpq(1, 19), fmpq(18, 19**2))
    evaluator, (both, _) = sides(2, 2, "p")
    assert not both * (evaluator.symbol("p") + fmpq(3)) - fmpq(1)


def check_a_definite_variance_is_noted_only_while_it_has_symbols():
    def noted(variance, **values):
        data = read(gaussian(normal("A", variance), normal("B", variance)))
        evaluator = trusted("semantics.evaluate").ExactEvaluator(
            replace(data, values=values), work()
        )
        trusted("semantics.gaussian").partial_covariances(evaluator, formula("A _|_ B"))
        return len(evaluator.algebra.nonzero)

    assert [noted("p"), noted("p", p=term("sqrt(2)")), noted("sqrt(2)")] == [2, 0, 0]


def check_an_exponential_is_not_halved_unless_a_step_asks():
    evaluator = evaluator_of(numbers())
    assert evaluator.entry(term(HALVES))


def check_all_cells_are_worked_out_at_once_up_to_the_limit():
    def together(size):
        names = ascii_uppercase[:size]
        evaluator = evaluator_of(model(*(cpd(v, "1,0") for v in names)))
        event = tuple((v, None) for v in names)
        evaluator.quotient(event, (), dict.fromkeys(names, 0))
        spent = evaluator.work.spent
        evaluator.quotient(event, (), dict.fromkeys(names, 1))
        return evaluator.work.spent == spent

    assert [together(16), together(17)] == [True, False]


def check_a_table_has_no_variable_or_cell_that_it_can_do_without():
    assert first_table(joint("AB", "1,1,1,1")) == ((), {(): 1}, [])
    assert first_table(joint("A", "1,2")) == (("A",), {(0,): 1, (1,): 2}, [])
    constant = model(block("A", {"scope": ["A"], "rows": [], "default": "2"}))
    assert first_table(constant) == ((), {(): 2}, [])
    assert first_table(constant, lambda _: ()) == (("A",), {}, [])


def check_only_the_cells_that_are_listed_are_read():
    names = ascii_uppercase[:22]
    one = {"scope": list(names), "rows": [[*[0] * 22, "2"]], "default": "0"}
    assert first_table(model(block(names, one)))[1] == {(0,) * 22: 2}


def check_a_state_that_a_factor_rules_out_is_dropped():
    evaluator = evaluator_of(model(cpd("A", "0,1"), "AB"))
    assert list(evaluator.narrowed(evaluator.model.blocks.values(), {})("A")) == [1]


def check_only_a_condition_that_may_be_impossible_is_a_divisor():
    def divisors(data, condition, **options):
        evaluation = evaluator_of(data, **options).evaluation()
        evaluation.value(
            term(f"P(B=0 | {condition})"), trusted("semantics.definedness").Context({})
        )
        return len(evaluation.divisors)

    given = "A=0"
    assert divisors(PAIR, given) == 1
    assert divisors(PAIR, given, positive=True) == 0
    assert divisors(COINS, given) == 0
    assert divisors(joint("B", "p,q"), "") == 0
