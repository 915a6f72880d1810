"""Trusted parts that the provers call directly, and what no small certificate can show."""

from importlib import import_module
from itertools import combinations, product

import pytest

from pgmsym.errors import CertificateError, LimitError
from pgmsym.work import Work
from trust import corpus, truth
from trust.networks import APART, BIASED, COINS, FAIR, joint
from trust.shorthand import (
    at,
    by_identity,
    cite,
    claim,
    gaussian,
    graph,
    have,
    model,
    normal,
    polynomial,
    proof,
    split,
    step,
    vacuity,
    witness,
)


def trusted(name):
    """A mutant may have been loaded since this module was."""
    return import_module(f"pgmsym.{name}")


def work(limit=corpus.WORK):
    return Work(limit)


def read(data):
    return trusted("logic.codec").read_model(data)


def formula(text):
    return trusted("logic.codec").read_formula(claim(text))


def evaluator_of(data, **options):
    return trusted("semantics.evaluate").ExactEvaluator(read(data), work(), **options)


def undirected_graphs():
    pairs = list(map("".join, combinations("ABCD", 2)))
    for kept in product((0, 1), repeat=len(pairs)):
        lines = [pair for pair, keep in zip(pairs, kept, strict=True) if keep]
        data = graph(" ".join([*"ABCD", *lines]), "imap")
        yield data["graph"], formula(data).graph


def check_the_budget_can_be_spent_to_the_last_unit():
    budget = work(5)
    budget.spend(5, "this")
    with pytest.raises(LimitError):
        budget.spend(1, "that")


def check_each_maximal_clique_is_listed_once():
    sets = [set(each) for size in range(1, 5) for each in combinations("ABCD", size)]
    for data, read_graph in undirected_graphs():
        whole = [s for s in sets if all([*e] in data["lines"] for e in combinations(sorted(s), 2))]
        found = trusted("semantics.separation").maximal_cliques(read_graph, work())
        wanted = (s for s in whole if not any(s < other for other in whole))
        assert sorted(map(sorted, found)) == sorted(map(sorted, wanted))


def check_each_maximal_separation_is_listed_once():
    for data, read_graph in undirected_graphs():
        every = [tuple(map(frozenset, each)) for each in truth.separations(truth.frozen(data))]
        both = every + [(y, x, z) for x, y, z in every]
        wanted = [
            (x, y, z)
            for x, y, z in every
            if sum(x <= a and y <= b and z == c for a, b, c in both) == 1
        ]
        found = [
            each.sets
            for each in trusted("semantics.separation").maximal_separations(read_graph, work())
        ]
        assert len(found) == len(wanted) and set(found) == set(wanted)


def check_only_symbols_are_listed_as_symbols():
    term = trusted("logic.codec").read_term(["mul", ["symbol", "p"], ["value", "A"], "2"])
    assert trusted("logic.terms").symbols_in(term) == {"p"}


def check_one_distribution_has_nothing_free():
    models = COINS, BIASED, APART, model(FAIR, "B")
    assert [read(each).is_one_distribution for each in models] == [True, False, False, False]


def check_one_cell_among_millions_is_worked_out_alone():
    names = "ABCDEFGHIJKLMNOQRSTUVW"
    cell = at(", ".join(f"{v}=0" for v in names))
    forged = witness(f"P({', '.join(names)}) = 1", model(*names), cell)
    assert corpus.outcome_of(forged) == "refuted"


def check_a_model_must_be_plain_data():
    assert "plain data" in corpus.outcome_of(proof("1 = 1", COINS | {"hidden": [object()]}))


def check_a_gaussian_model_has_no_entries():
    evaluator = evaluator_of(gaussian(normal("A", "1")))
    first = evaluator.model.blocks[0]
    with pytest.raises(CertificateError, match="no tables"):
        evaluator.at(first, first.factors[0], (0,))


def check_only_a_relation_that_was_itself_evaluated_is_said_to_have_a_value():
    def has_value(certificate):
        return trusted("kernel").replay(certificate, corpus.WORK).has_value

    half, absurd = "P(A=0 | B=0) = 1/2", by_identity("fact(0)")
    corners = by_identity("fact(0)", *(f"A={a} B={b}" for a in "01" for b in "01"))
    others = [
        proof(half, COINS, polynomial(evaluation="local")),
        proof("P(A=1) >= 0", APART, "polynomial"),
        proof("0/(sqrt(2)*sqrt(3) - sqrt(6)) = 0", COINS, "polynomial"),
        proof(half, COINS, cite(0), assuming=half),
        proof("P(A=0) = 1/2", COINS, step("generalize", variables=["B"]), "polynomial"),
        proof(half, COINS, "suppose", absurd, assuming="0 > 0"),
        vacuity("assumptions", half, COINS, absurd, assuming="0 > 0"),
        proof("A _|_ B", joint("AB", "1,1,1,2"), corners, assuming="1 = 0"),
    ]
    assert has_value(proof(half, COINS, "polynomial")) is True
    assert has_value(proof("0/(sqrt(2)**2 - 2*A) = 0", COINS, "polynomial")) is True
    assert [has_value(each) for each in others] == [False] * len(others)


def check_a_trace_has_each_step_with_its_goals():
    lemma = have("A _|_ B", split("A"))
    certificate = proof("imap(A B)", APART, lemma, {"rule": "unfold", "facts": [0]})
    ((first, last),) = trusted("kernel").trace(certificate, corpus.WORK)
    ((inner,),) = first.premises
    assert (inner.step.side, inner.goal.claim, inner.rest) == (("A",), formula("A _|_ B"), None)
    assert first.rest is last.goal and last.goal.facts == (formula("A _|_ B"),)
