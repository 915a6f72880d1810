"""Whatever is proved holds by brute force, and whatever is refuted fails by brute force."""

import json
from fractions import Fraction
from itertools import product
from math import log

import pytest
from claims import relations, structures, with_contexts
from hypothesis import assume, given
from hypothesis import strategies as st
from oracle import Table, exact, is_counterexample
from trust import terms
from trust.arithmetic import evaluate, number
from trust.normals import gaussian_at
from trust.truth import holds
from trust.worlds import Discrete

import pgmsym as pg
from pgmsym.strategies import bayesian_networks, dags, joints, markov_networks

SIZES = {"min_nodes": 2, "max_nodes": 4, "min_states": 1, "max_states": 3}
numeric_models = st.one_of(bayesian_networks(**SIZES), markov_networks(**SIZES), joints(**SIZES))


def decided(claim, model=None, **options):
    """Every exact verdict must also explain itself, and survive the trip through JSON."""
    verdict = pg.check(claim, model, method="exact", **options)
    if verdict.certificate:
        again = pg.recheck(json.loads(json.dumps(verdict.certificate)))
        assert (again.status, again.claim, again.vacuous) == (
            verdict.status,
            verdict.claim,
            verdict.vacuous,
        )
        assert str(verdict.claim) in again.explain()
    assert verdict.explain().startswith(verdict.status)
    return verdict


@given(numeric_models, st.data())
def test_an_independence_in_one_distribution_is_always_decided_rightly(model, data):
    claim, table = data.draw(with_contexts(model.states)), Table(model)
    verdict = decided(claim, model)
    assert bool(verdict) == table.holds(claim)
    assert verdict.vacuous == (table.p(claim.context) == 0)
    assert bool(decided(f"not {claim}", model)) != table.holds(claim)


@given(numeric_models, st.data())
def test_a_relation_in_one_distribution_is_always_decided_rightly(model, data):
    claim, table = pg.parse_claim(data.draw(relations(list(model.states)))), Table(model)
    if table.sides(claim):
        assert bool(decided(claim, model)) == table.holds(claim)
    else:
        with pytest.raises(pg.InputError, match="defined nowhere"):
            pg.check(claim, model)


@given(numeric_models, st.data())
def test_a_structure_claim_in_one_distribution_is_always_decided_rightly(model, data):
    claim = data.draw(structures(data.draw(st.integers(2, len(model.states)))))
    assert bool(decided(claim, model)) == Table(model).holds(claim)


@given(numeric_models, st.data())
def test_prob_marginal_and_condition_agree_with_the_full_table(model, data):
    table, (a, b, *_) = Table(model), data.draw(st.permutations(list(model.states)))
    x, y = (str(data.draw(st.sampled_from(model.states[v]))) for v in (a, b))
    assert exact(model.marginal([b, a]).prob(f"{a}={x}")) == table.p([(a, x)])
    if table.p([(b, y)]):
        wanted = table.p([(a, x), (b, y)]) / table.p([(b, y)])
        assert exact(model.prob(f"{a}={x} | {b}={y}")) == wanted
        assert exact(model.condition(f"{b}={y}").prob(a)[x]) == wanted
    else:
        with pytest.raises(pg.InputError, match=f"P\\({b}={y}\\) is 0"):
            model.prob(f"{a}={x} | {b}={y}")
        with pytest.raises(pg.InputError, match=f"P\\({b}={y}\\) is 0"):
            model.condition(f"{b}={y}")


FREE = {"min_nodes": 2, "max_nodes": 6, "min_states": 1, "max_states": 3, "symbolic": True}


@given(st.one_of(bayesian_networks(**FREE), markov_networks(**FREE)), st.booleans(), st.data())
def test_on_free_tables_every_independence_is_decided(model, positive, data):
    claim = data.draw(with_contexts(model.states))
    verdict = decided(claim, model, positive=positive)
    varying = {v for v, states in model.states.items() if len(states) > 1}
    arrows, lines = (
        [e for e in edges if varying.issuperset(e)]
        for edges in (model.graph.arrows, model.graph.lines)
    )
    graph = pg.Graph(nodes=model.graph.nodes, arrows=arrows, lines=lines)
    given_too = [*claim.given, *dict(claim.context)]
    assert bool(verdict) == bool(pg.graphs.separated(graph, claim.left, claim.right, given_too))
    assert verdict or is_counterexample(verdict)


ENTRIES = ["p", "q", "1 - p", "p*q", "1/2", "0", "1", "p/2 + 1/4"]
GRID = [Fraction(0), Fraction(2, 7), Fraction(1)]


@st.composite
def networks_with_shared_symbols(draw):
    """Tables, trees and functions, in which p and q are probabilities."""
    dag, entry = draw(dags(min_nodes=3, max_nodes=4, max_parents=3)), st.sampled_from(ENTRIES)

    def row():
        return [f"1 - ({(text := draw(entry))})", text]

    def tree(parents):
        if not parents or draw(st.integers(0, 2)) == 0:
            return row()
        first, *rest = draw(st.permutations(parents))
        return first, {0: tree(rest), 1: tree(rest)}

    cpds = [pg.TableCPD(name, [], [f"1 - {name.lower()}", name.lower()]) for name in "PQ"]
    for node in dag.nodes:
        parents, kind = sorted(dag.parents(node)), draw(st.integers(0, 2))
        cells = list(product((0, 1), repeat=len(parents)))
        if kind == 0:
            cpds.append(pg.TableCPD(node, parents, {cell: row() for cell in cells}))
        elif kind == 1 or not parents:
            cpds.append(pg.TreeCPD(node, parents, tree(parents)))
        else:
            values = {cell: draw(st.integers(0, 1)) for cell in cells}
            cpds.append(
                pg.DeterministicCPD(node, parents, lambda *cell, values=values: values[cell])
            )
    return dag.nodes, pg.BayesianNetwork(pg.Graph(dag, nodes=["P", "Q"]), cpds=cpds)


def quoted(names):
    """In quotes a name ranges over its states. Bare, an assumption might mean it as an event."""
    return [f'"{name}"' for name in names]


def on_the_grid(model):
    return [Table(model.subs({"p": p, "q": q})) for p, q in product(GRID, repeat=2)]


@pytest.mark.slow
@given(networks_with_shared_symbols(), st.data())
def test_an_independence_with_shared_symbols_and_zeros(drawn, data):
    names, model = drawn
    claim = data.draw(with_contexts(dict.fromkeys(names, (0, 1))))
    verdict = decided(claim, model)
    assert (
        all(table.holds(claim) for table in on_the_grid(model))
        if verdict
        else is_counterexample(verdict)
    )


@pytest.mark.slow
@given(networks_with_shared_symbols(), st.data())
def test_any_claim_under_any_assumption_with_shared_symbols(drawn, data):
    names, model = drawn
    independence = with_contexts(dict.fromkeys(names, (0, 1)))
    claims = st.one_of(
        independence,
        independence.map("not {}".format),
        relations(quoted(names[:3]), "01"),
        structures(3),
    )
    claim, assuming = data.draw(claims), data.draw(st.lists(claims, max_size=1))
    try:
        verdict = decided(
            claim,
            model,
            assuming=assuming,
            positive=data.draw(st.integers(0, 5)) == 5,
            budget=100_000,
        )
    except pg.InputError as error:
        assume("defined nowhere" not in str(error))
        raise
    if verdict.status == "proved":
        tables = [
            t
            for t in on_the_grid(model)
            if all(map(t.holds, assuming)) and (t.positive or not verdict.positive)
        ]
        assert all(table.holds(claim) for table in tables)
        assert not (verdict.vacuous and tables and "assumptions" in verdict.scope)
    elif verdict.status == "refuted":
        assert is_counterexample(verdict)


@pytest.fixture(scope="module")
def small_joints():
    """Every support on three bits, and some joints that are not uniform on theirs."""
    cells = list(product((0, 1), repeat=3))
    weights = [[mask >> i & 1 for i in range(8)] for mask in range(1, 256)]
    weights += [
        [a[x] * b[x][y] * c[x][z] for x, y, z in cells]
        for a in [(1, 2)]
        for b in [((1, 3), (1, 1)), ((1, 2), (1, 2))]
        for c in [((1, 0), (2, 3)), ((1, 4), (3, 2))]
    ]
    weights.append([1, 2, 3, 5, 7, 11, 13, 17])
    tables = (
        {cell: Fraction(w, sum(each)) for cell, w in zip(cells, each, strict=True)}
        for each in weights
    )
    return [Table(pg.Joint(["A", "B", "C"], table)) for table in tables]


@pytest.mark.slow
@given(st.data())
def test_a_claim_with_no_model(small_joints, data):
    independence = with_contexts(dict.fromkeys("ABC", (0, 1)))
    claims = st.one_of(
        relations(quoted("ABC"), "01"),
        independence,
        independence.map("not {}".format),
        structures(3),
    )
    claim, assuming = (
        data.draw(claims),
        data.draw(st.lists(st.one_of(independence, claims), max_size=2)),
    )
    verdict = decided(claim, assuming=assuming, positive=data.draw(st.booleans()), budget=60_000)
    if verdict.status == "proved":
        claim, assuming = verdict.claim, verdict.assuming
        tables = [
            t
            for t in small_joints
            if (t.positive or not verdict.positive) and all(map(t.holds, assuming))
        ]
        assert all(table.holds(claim) for table in tables)
    elif verdict.status == "refuted":
        assert is_counterexample(verdict)


def weighted(names, weights):
    states = {v: sorted({cell[i] for cell in weights}) for i, v in enumerate(names)}
    total = sum(weights.values())
    return Discrete(states, {tuple(c): number(f"{w}/{total}") for c, w in weights.items()}, {})


A, B = terms.value("A"), terms.value("B")


@pytest.mark.parametrize(
    ("term", "wanted"),
    [
        (terms.cov(A, B), 1 / 8),
        (terms.var(terms.mean(A, terms.given("B"))), 1 / 16),
        (terms.chance(["or", ["is", "A", "1"], terms.call("<", B, 1)]), 3 / 4),
        (["information", ["A"], ["A"], ["B"], []], log(2) / 2),
        (["divergence", ["P", [["A", None]], [["B", "0"]]], ["P", [["A", None]], []]], log(4 / 3)),
        (["divergence", ["P", [["A", None]], []], ["P", [["A", None]], [["B", "0"]]]], None),
        (terms.mean(A, terms.call(">", B, 1)), None),
        (["root", "1", "2", "-2", "0", "0", "1"], 2 ** (1 / 3)),
    ],
)
def test_the_oracle_gives_the_values_that_are_found_by_hand(term, wanted):
    found = evaluate(term, {}, weighted("AB", {"00": 2, "01": 1, "11": 1}), {})
    assert found is None if wanted is None else float(found) == pytest.approx(wanted)


def test_the_oracle_gives_the_moments_of_a_normal_distribution():
    block = {"heads": ["A", "B"], "inputs": [], "coefficients": [[], []], "intercepts": ["0", "1"]}
    world = gaussian_at({"blocks": [block | {"precision": [["2", "1"], ["1", "1"]]}]}, {})
    given = terms.mean(A, ["is", "B", "3"])
    found = [evaluate(x, {}, world, {}) for x in (terms.cov(A, B), terms.mean(A**6), given)]
    assert list(map(float, found)) == pytest.approx([-1, 15, -1])


def test_the_oracle_asks_of_a_conditional_that_it_be_a_product_once_normalized():
    cells = map("".join, product("01", repeat=4))
    cycle = weighted("ABCD", {c: 2 ** sum(c[i] == c[i - 1] for i in range(4)) for c in cells})
    claim = {
        "kind": "potentials",
        "left": [*"ABCD"],
        "given": [],
        "scopes": ["AB", "BC", "CD", "DA"],
    }
    assert holds(claim, cycle)
    assert not holds(
        claim | {"left": [*"AD"], "given": [*"BC"], "scopes": ["AB", "CD", "DA"]}, cycle
    )
