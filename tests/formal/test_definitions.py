"""The definitions that Coq reasons about, evaluated, agree with pgmsym's."""

import subprocess
from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod
from random import Random

import pytest

import pgmsym as pg
from pgmsym.graphs import all_dags, all_undirected_graphs, separated
from pgmsym.graphs.statements import all_statements

NAMES = "ABCD"
D_SEPARATED, SEPARATED, INDEPENDENT, IN_CONTEXT, SPURIOUS = range(5)  # As in Evaluate.v.
STATEMENTS = list(all_statements(NAMES))


def numbered(names):
    return [NAMES.index(name) for name in names]


def line(*lists):
    return ";".join(" ".join(map(str, each)) for each in lists)


def question(kind, sizes, statement, *rest):
    sets = map(numbered, (statement.left, statement.right, statement.given))
    return line(sizes, [kind], *sets, *rest)


def ends(edges):
    return [numbered(edge[end] for edge in edges) for end in (0, 1)]


def context_lists(context):
    return numbered(context), [context.get(name, 0) for name in NAMES]


@pytest.fixture
def agreed(program):
    """Put these questions to Coq, hold it to pgmsym's answers, and count those answers."""

    def compare(answers):
        asked = "\n".join(answers)
        done = subprocess.run([program("Evaluate")], input=asked, capture_output=True, text=True)
        assert not done.returncode, done.stderr
        by_coq = dict(zip(answers, (x == "true" for x in done.stdout.split()), strict=True))
        assert [each for each in answers if answers[each] != by_coq[each]] == []
        print(counts := Counter(answers.values()))
        return counts

    return compare


def test_d_separation_agrees_on_every_dag_of_four_nodes(agreed):
    counts = agreed(
        {
            question(D_SEPARATED, [2] * 4, s, *ends(sorted(dag.arrows))): bool(
                separated(dag, s.left, s.right, s.given)
            )
            for dag in all_dags(4, labelled=True)
            for s in STATEMENTS
        }
    )
    assert counts.total() == 543 * 55 and min(counts[True], counts[False]) > 3000


def test_separation_agrees_on_every_undirected_graph_of_four_nodes(agreed):
    counts = agreed(
        {
            question(SEPARATED, [2] * 4, s, *ends(both_ways)): bool(
                separated(graph, s.left, s.right, s.given)
            )
            for graph in all_undirected_graphs(4, labelled=True)
            for both_ways in [[edge for u, v in graph.lines for edge in ((u, v), (v, u))]]
            for s in STATEMENTS
        }
    )
    assert counts.total() == 64 * 55 and min(counts[True], counts[False]) > 500


def cells(sizes):
    return list(product(*map(range, sizes)))


def random_weights(random, sizes):
    """A product of small factors with zeros and ties, so that many independences hold."""
    scopes = [random.sample(range(4), random.randint(1, 3)) for _ in range(random.randint(1, 4))]
    while True:
        tables = [
            {cell: random.choice((0, 1, 1, 2, 3)) for cell in cells(sizes[v] for v in scope)}
            for scope in scopes
        ]
        weights = [
            prod(t[tuple(cell[v] for v in scope)] for scope, t in zip(scopes, tables, strict=True))
            for cell in cells(sizes)
        ]
        if any(weights):
            return weights


def random_context(random, sizes, statement):
    unused = [v for v in NAMES if v not in (*statement.left, *statement.right, *statement.given)]
    return {v: random.randrange(sizes[NAMES.index(v)]) for v in unused if random.random() < 0.8}


def holds(statement, joint):
    status = pg.check(statement, joint).status
    assert status in ("proved", "vacuous", "refuted")
    return status != "refuted"


def test_independence_agrees_on_random_tables(agreed):
    plain, in_context = {}, {}
    for random in map(Random, range(40)):
        sizes = [random.choice((1, 2, 2, 2, 3, 3)) for _ in NAMES]
        weights = random_weights(random, sizes)
        shares = (Fraction(weight, sum(weights)) for weight in weights)
        joint = pg.Joint(list(NAMES), dict(zip(cells(sizes), shares, strict=True)))
        for s in STATEMENTS:
            plain[question(INDEPENDENT, sizes, s, weights)] = holds(s, joint)
            if context := random_context(random, sizes, s):
                asked = question(IN_CONTEXT, sizes, s, weights, *context_lists(context))
                in_context[asked] = holds(pg.Independence(s.left, s.right, s.given, context), joint)
    for answers, least in ((plain, 400), (in_context, 100)):
        counts = agreed(answers)
        assert min(counts[True], counts[False]) > least


def test_spurious_edges_agree_on_random_networks(agreed):
    answers, dags = {}, all_dags(4, labelled=True)
    for random in map(Random, range(200)):
        dag, sizes, cpds, entries = random.choice(dags), [2, 2, 2, 3], [], []
        random.shuffle(sizes)
        for v, name in enumerate(NAMES):
            parents = sorted(dag.parents(name))
            two_rows = ([1, 3], [4, 0]) if sizes[v] == 2 else ([1, 1, 2], [1, 3, 0])
            places = numbered(parents)
            rows = {cell: random.choice(two_rows) for cell in cells(sizes[u] for u in places)}
            quarters = {cell: [Fraction(x, 4) for x in row] for cell, row in rows.items()}
            cpds.append(pg.TableCPD(name, parents, quarters))
            entries.append([rows[tuple(x[u] for u in places)][x[v]] for x in cells(sizes)])
        network = pg.BayesianNetwork(dag, dict(zip(NAMES, sizes, strict=True)), cpds=cpds)
        context = {v: random.randrange(2) for v in random.sample(NAMES, random.randint(0, 2))}
        spurious = pg.analysis.spurious_edges(network, context)
        for edge in dag.arrows:
            lists = *ends(sorted(dag.arrows)), *context_lists(context), entries[numbered(edge)[1]]
            answers[line(sizes, [SPURIOUS], numbered(edge), *lists)] = edge in spurious
    counts = agreed(answers)
    assert min(counts[True], counts[False]) > 100
