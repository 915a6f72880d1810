"""Every entry comes out as expected, and a plausible error planted in any of them is refuted."""

import inspect
import json
import pickle
import re
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations, permutations, product

import cloudpickle
import pytest

import pgmsym as pg
from pgmsym import graphs, theorems
from pgmsym.display import formulas, html
from pgmsym.display.parts import ShownTable
from pgmsym.display.picture import Picture
from pgmsym.grading import prose
from pgmsym.graphs.statements import all_statements, elementary_statements
from pgmsym.graphs.structures import semigraphoids
from pgmsym.theorems import (
    CATALOGUE,
    Case,
    Count,
    Fact,
    Fails,
    ForAll,
    Holds,
    Theorem,
    Variable,
    call,
    entry,
    verify,
)
from pgmsym.theorems.engine.families import DAGS
from pgmsym.theorems.engine.formulas import Implication
from pgmsym.theorems.entries.between import chain_graphs
from pgmsym.theorems.entries.determinism import with_any_functions
from pgmsym.theorems.entries.independence import cycle
from pgmsym.theorems.entries.listings import least_subsets, statements_up_to_symmetry
from pgmsym.theorems.entries.vocabulary import G


def main_cases(theorem):
    arguments = [(member,) for member in theorem.family.members(3)] if theorem.family else [()]
    return (case for each in arguments for case in theorem.cases(*each))


def every_case(theorem):
    return [*main_cases(theorem), *theorem.sharpness()]


def claims_of(name, *member):
    return [case for case in CATALOGUE[name].cases(*member) if isinstance(case, Case)]


RECHECK = """
import json, sys, pgmsym
files = sys.stdin.read().splitlines()
verdicts = [pgmsym.recheck(json.loads(open(file, encoding="utf-8").read())) for file in files]
print(len(verdicts), sum(verdict.vacuous for verdict in verdicts))
"""


def recheck_in_a_fresh_process(files):
    """How many were accepted, and how many of those were vacuous."""
    command, listed = [sys.executable, "-c", RECHECK], "\n".join(map(str, files))
    run = subprocess.run(command, input=listed, capture_output=True, text=True, check=True)
    return tuple(map(int, run.stdout.split()))


# Add an entry here only if its cases, all with certificates, are the whole of its statement.
PROVED = {
    *("symmetry", "decomposition", "weak-union", "contraction", "intersection"),
    *("simpson", "intersection-fails", "composition-fails", "gaussian-cancellation"),
    *("ex-xor-extra-independence", "ex-or-context", "ex-or-csi", "ex-xor-csi"),
    *("ex-job-tree-csi", "ex-partial-context", "explaining-away"),
    *("simpson-no-reversal", "data-processing", "evidence-lower-bound", "tetrad-constraints"),
    *("composition-gaussian", "weak-transitivity-gaussian", "front-door"),
}
EXAMPLES = {
    *("ex-lattice-blanket", "ex-factor-reduction", "ex-deterministic-parents", "ex-tree-to-rules"),
    *("ex-rule-cpd", "ex-reduced-rules", "ex-hmm-transition", "ex-grade-signature"),
    *("verma-constraint", "no-perfect-undirected", "no-three-way-interaction"),
    *("csi-separation-incomplete", "kalman-update"),
}
# Their scopes mention binary variables, but what they leave out is not put in terms of states.
NOT_ABOUT_STATES = {
    *("moral-graph-minimal", "dags-not-closed-under-margins", "no-perfect-undirected"),
    *("pairwise-minimal-i-map", "blanket-minimal-i-map", "log-likelihood-concave", "dbn-unrolls"),
    *("minimal-i-map-by-order", "no-perfect-dag", "ex-reduced-rules"),
}


@pytest.mark.slow
def test_every_entry_comes_out_as_expected_on_four_nodes(tmp_path):
    by_id = {report.id: report for report in verify(certificates=tmp_path)}
    assert [name for name, report in by_id.items() if not report.as_expected] == []
    for name, theorem in CATALOGUE.items():
        assert (by_id[name].status == "refuted") != theorem.true
        assert not (theorem.family and by_id[name].status == "proved")
        assert all(by_id[name].sharpness)
        assert len(by_id[name].limits) == len(by_id[name].sharpness)
        assert bool(by_id[name].unchecked) == bool(
            theorem.true and ((theorem.family and theorem.family.beyond) or theorem.unchecked)
        )
        if theorem.true and "binary" in by_id[name].scope and name not in NOT_ABOUT_STATES:
            about_bits = re.search(r"binary|\bbits?\b|0 (and|or) 1", theorem.statement)
            assert about_bits or "states" in by_id[name].unchecked, name
        files = [f for f in (tmp_path / name).iterdir() if not f.name.startswith("sharpness")]
        if by_id[name].status == "proved":
            assert len(files) == len(list(theorem.cases()))
        elif not files and not theorem.true:
            assert "no certificate" in by_id[name].scope
    assert {name for name, report in by_id.items() if report.status == "proved"} == PROVED
    assert {name for name, report in by_id.items() if report.status == "example"} == EXAMPLES
    assert "all 40 DAGs on up to 4 nodes" in by_id["d-separation-sound"].scope
    written = [sorted(folder.iterdir()) for folder in tmp_path.iterdir()]
    some = [file for files in written for file in {*files[::25], *files[-1:]}]
    assert len(some) > 300
    assert recheck_in_a_fresh_process(some) == (len(some), 0)


def test_each_case_is_a_certificate_that_a_fresh_process_accepts(tmp_path):
    names = ["d-separation-sound", "d-separation-complete", "hammersley-clifford", "ex-or-csi"]
    assert all(report.as_expected for report in verify(names, nodes=3, certificates=tmp_path))
    cases = [case for name in names for case in every_case(CATALOGUE[name])]
    count = sum(isinstance(case, Case) for case in cases)
    assert recheck_in_a_fresh_process(tmp_path.glob("*/*.json")) == (count, 0)


def test_five_nodes_go_further():
    (report,) = verify("hammersley-clifford", nodes=5)
    assert (report.status, report.cases) == ("exhaustive", 54)  # 52 graphs, 2 counterexamples.
    assert "all 52 undirected graphs on up to 5 nodes" in report.scope


@pytest.mark.parametrize("name", ["decomposition", "weak-union", "contraction", "intersection"])
def test_a_graphoid_rule_is_proved_through_a_factorization_with_no_graphoid_rule(name):
    (case,) = CATALOGUE[name].cases()
    verdict = case.check()
    assert verdict.model is None and verdict.claim == pg.parse_claim(case.claim)
    assert verdict.assuming == tuple(map(pg.parse_claim, case.assuming))
    rules = "decomposition|weak.union|contraction|intersection|graphoid"
    assert not re.search(rules, verdict.explain().lower())
    assert re.search(rules, replace(case, via="").check().explain().lower())


def test_simpson_cannot_be_given_another_statement_and_stay_proved():
    simpson, words = CATALOGUE["simpson"], "Every two variables are independent."
    other = entry("simpson", words, Holds("A _|_ B"))
    for change in ({"statement": words}, {"formal": other.formal}, {"cases": other.cases}):
        with pytest.raises(pg.InputError, match="belong to its formal statement"):
            replace(simpson, **change)
    assert verify(other)[0].status == "refuted"


def test_words_never_reach_the_statement_that_has_the_status():
    simpson, words = CATALOGUE["simpson"], "Every two variables are independent."
    reworded = entry("simpson", words, *simpson.formal.formulas)
    for report in verify([reworded, Theorem("simpson", words, simpson.cases)]):
        assert report.gloss == words and "independent" not in report.statement
        assert "P(Cure=1 | Treatment=open) < P(Cure=1 | Treatment=keyhole)" in report.statement


def test_every_entry_has_a_formal_statement():
    assert [name for name, each in CATALOGUE.items() if each.formal is None] == []


def test_every_entry_can_be_sent_to_another_process():
    for theorem in CATALOGUE.values():
        assert pickle.loads(cloudpickle.dumps(theorem)).formal.text(3) == theorem.formal.text(3)


@pytest.mark.slow
def test_a_local_function_and_a_lambda_go_to_other_processes():
    def constant():
        return pg.BayesianNetwork("A -> B", cpds=[pg.DeterministicCPD("A", [], lambda: 1)])

    mine = [
        entry("local", "", Holds("A _|_ B", constant)),
        Theorem("mine", "", lambda: [Case("A _|_ B")]),
    ]
    assert verify(mine, jobs=2) == verify(mine)


def test_a_theorem_that_cannot_be_pickled_is_refused_unless_it_stays_in_this_process():
    lock = threading.Lock()

    def guarded():
        with lock:
            return pg.BayesianNetwork("A; B")

    locked = entry("locked", "", Holds("A _|_ B", guarded))
    with pytest.raises(pg.InputError, match=r"cannot be sent .*lock.* one job"):
        verify(["symmetry", locked], jobs=2)
    with ThreadPoolExecutor(1) as threads:
        assert verify(locked, executor=threads)[0].status == verify(locked)[0].status == "proved"


def test_one_step_or_one_limit_needs_no_list():
    one = {"informal": "A step.", "unchecked": "the rest", "sharpness": Fails("A _|_ C")}
    rule = Holds("A _|_ B", assuming="A _|_ B, C")
    listed = entry("rule", "", rule, **{key: [value] for key, value in one.items()})
    bare, same = verify([entry("rule", "", rule, **one), listed])
    assert bare == same and bare.informal == ("A step.",) and len(bare.sharpness) == 1


@pytest.mark.parametrize("nodes", ["ABC", "ABCD"])
def test_each_chain_graph_with_both_kinds_of_edge_has_its_shape_listed_once(nodes):
    def shape(graph):
        orders = (dict(zip(nodes, each, strict=True)) for each in permutations(nodes))
        return min(
            (
                tuple(sorted((to[a], to[b]) for a, b in graph.arrows)),
                tuple(sorted(tuple(sorted((to[a], to[b]))) for a, b in graph.lines)),
            )
            for to in orders
        )

    edges = [
        (f"{a}; {b}", f"{a} -> {b}", f"{a} <- {b}", f"{a} -- {b}")
        for a, b in combinations(nodes, 2)
    ]
    every = (pg.Graph("; ".join(each)) for each in product(*edges))
    shapes = {shape(g) for g in every if g.arrows and g.lines and graphs.is_acyclic(g)}
    assert sorted(map(shape, chain_graphs(len(nodes)))) == sorted(shapes)


def test_the_least_subsets_hold_no_smaller_one():
    assert least_subsets("ABC", lambda each: "C" in each or len(each) > 1) == [{"C"}, {"A", "B"}]


# They are about graphs, lists of statements, or the names and the numbers of variables and entries.
WITH_NO_DISTRIBUTION = {
    *("count-semigraphoids", "count-graphoids", "closure-is-a-union", "any-closed-trail-is-a-loop"),
    *("chain-components-need-not-connect", "one-parent-each-is-a-forest", "ex-lattice-blanket"),
    *("degree-counts-only-parents", "reachability-algorithm", "marking-nodes-suffices"),
    *("ancestral-moral-criterion", "minimal-trail-triangle", "shortcut-by-one-end", "meek-rules"),
    *("one-blanket-node-separates", "v-structures-imply-equivalence", "separator-lemmas"),
    *("immoralities-iff-equivalence", "extra-edge-extra-independence", "covered-edge-reversals"),
    *("equivalent-same-dimension", "separation-monotone", "moral-iff-perfect"),
    *("moral-graph-connected", "minimal-dag-map-is-moral", "nonchordal-no-perfect-dag"),
    *("chordal-is-intersection", "ex-grade-signature"),
}


@pytest.mark.parametrize("name", CATALOGUE)
def test_an_entry_about_distributions_has_a_certificate_that_is_not_circular(name):
    theorem = CATALOGUE[name]
    if name in WITH_NO_DISTRIBUTION:
        assert not re.search(r"distribut|probab|factor|likelihood|I\(P\)", theorem.statement)
        return
    verdicts = (case.check() for case in main_cases(theorem) if isinstance(case, Case))
    assert any(each.certificate and each.claim not in each.assuming for each in verdicts)


@pytest.mark.parametrize(
    "formula",
    [Holds("Y _|_ X | Z", assuming="X _|_ Y | Z"), Holds("P(A, B) = P(A, B)")],
)
def test_a_claim_that_is_its_own_assumption_proves_nothing(formula):
    (report,) = verify(entry("circular", "", formula))
    assert (report.status, report.as_expected) == ("unknown", False)


def test_a_premise_that_fails_refutes_nothing():
    formula = Implication(Holds("A _|_ B"), Holds("A _|_ C"))
    (report,) = verify(entry("idle", "", formula, true=False))
    assert (report.status, report.as_expected, report.counterexample) == ("unknown", False, ())


def test_bad_input_in_a_false_entry_is_an_error_and_no_refutation():
    typo = call(pg.BayesianNetwork, "A -> B -> A")
    with pytest.raises(pg.InputError):
        verify(entry("typo", "", Holds("A _|_ B", typo), true=False))


@pytest.mark.parametrize(
    "build",
    [
        lambda: entry("words", "", "Every two variables are independent."),
        lambda: entry("constant", "", G == G),
        lambda: entry("unnamed", "", call(lambda: True)),
        lambda: entry("early", "", not call(graphs.is_dag, G)),
        lambda: entry("nested", "", ForAll(G, DAGS, ForAll(G, DAGS, Holds("A _|_ B")))),
        lambda: verify(entry("unbound", "", Holds(Variable("s")))),
    ],
)
def test_what_is_no_formal_statement_is_refused(build):
    with pytest.raises(pg.InputError):
        build()


def test_a_loop_does_not_reuse_the_model_of_an_earlier_value():
    models = ForAll(G, ["A; B", "A -> B"], Holds("A _|_ B", call(pg.BayesianNetwork, G)))
    some = entry("some", "", Fails("A _|_ B", call(pg.BayesianNetwork, "A -> B")))
    assert [each.status for each in verify([entry("all", "", models), some])] == [
        "refuted",
        "proved",
    ]


@pytest.mark.parametrize("name", ["verma-constraint", "markov-blanket-dag", "hammersley-clifford"])
def test_positivity_shows_in_the_statement_and_in_the_scope(name):
    by_hand = Theorem(name, "", CATALOGUE[name].cases, CATALOGUE[name].family)
    formal, listed = verify([name, by_hand], nodes=3)
    assert "every positive distribution" in formal.statement
    assert "Hypotheses: positivity" in formal.scope and "Hypotheses: positivity" in listed.scope


@pytest.mark.parametrize("name", ["verma-constraint", "front-door", "simpson-no-reversal"])
def test_an_identity_that_is_stated_for_any_states_is_proved_for_them(name):
    assert "any finite state spaces" in claims_of(name)[0].check().scope


def test_the_certificates_of_the_kalman_filter_catch_a_wrong_prediction(monkeypatch):
    monkeypatch.setattr(pg.LinearDynamicalSystem, "predict", lambda self, belief: belief)
    statuses = [case.check().status for case in claims_of("kalman-update")]
    assert statuses == ["proved"] * 2 + ["refuted"] * 4


def test_each_public_name_documents_its_parameters_and_has_an_example():
    for name in set(theorems.__all__) - {"CATALOGUE"}:
        value = getattr(theorems, name)
        sections = ["Parameters", "Examples", *["Returns"] * inspect.isfunction(value)]
        assert all(f"{each}\n" in value.__doc__ for each in sections), name


def last_hypothesis_dropped(name):
    return lambda *member: [
        replace(case, assuming=case.assuming[:-1]) for case in claims_of(name, *member)
    ]


def conditions_on_every_other_node(dag):
    for node in dag.nodes:
        if others := set(dag.nodes) - dag.parents(node) - {node}:
            yield Case(pg.Independence(node, others, dag.parents(node)), pg.BayesianNetwork(dag))


def ignores_the_descendants_of_colliders(dag):
    for each in all_statements(dag.nodes):
        leaves = {v for v in each.given if len(dag.parents(v)) == 1 and not dag.children(v)}
        if graphs.separated(dag, each.left, each.right, set(each.given) - leaves):
            yield Case(each, pg.BayesianNetwork(dag))


def takes_colliders_to_be_always_open(dag):
    skeleton = pg.Graph(nodes=dag.nodes, lines=dag.arrows)
    for each in all_statements(dag.nodes):
        if not graphs.separated(skeleton, each.left, each.right, each.given):
            yield Case(each, pg.BayesianNetwork(dag), predicted=pg.Status.REFUTED)


def takes_any_missing_edge_for_a_separation(graph):
    for each in graphs.pairwise_independencies(graph):
        yield Case(pg.Independence(each.left, each.right), pg.MarkovNetwork(graph))


def edited(name, old, new):
    return lambda *member: [
        replace(case, claim=str(case.claim).replace(old, new)) for case in claims_of(name, *member)
    ]


def without_positivity(name):
    return lambda *member: [replace(case, positive=False) for case in claims_of(name, *member)]


def one_test_short(shape):
    for case in CATALOGUE["branch-context-independence"].cases(shape):
        yield replace(
            case,
            claim=pg.Independence(
                case.claim.left, case.claim.right, context=case.claim.context[1:]
            ),
        )


def forgets_that_functions_need_all_their_parents(dag):
    for node in (v for v in dag.nodes if len(dag.parents(v)) > 1):
        model, chooser = with_any_functions(dag, frozenset([node])), f"f{node}"
        first, second = sorted(dag.parents(node))[:2]
        yield Case(pg.Independence(node, second, [first, chooser]), model)


def without_the_context(name):
    return lambda *member: [
        replace(
            case,
            claim=pg.Independence(
                case.claim.left, case.claim.right, [*case.claim.given, *dict(case.claim.context)]
            ),
        )
        for case in claims_of(name, *member)
    ]


def marries_only_the_parents_of_a_node(graph):
    married = [pair for v in graph.nodes for pair in combinations(sorted(graph.parents(v)), 2)]
    edges = {tuple(sorted(pair)) for pair in (*graph.arrows, *graph.lines, *married)}
    for each in graphs.pairwise_independencies(pg.Graph(nodes=graph.nodes, lines=edges)):
        yield Case(each, pg.ChainGraphNetwork(graph))


PLANTED = {
    "simpson-no-reversal": last_hypothesis_dropped("simpson-no-reversal"),
    "weak-transitivity-binary": edited("weak-transitivity-binary", " or ", " and "),
    "weak-transitivity-gaussian": last_hypothesis_dropped("weak-transitivity-gaussian"),
    "data-processing": edited("data-processing", "I(X; Z) <=", "I(X; Z) >="),
    "composition-gaussian": last_hypothesis_dropped("composition-gaussian"),
    "precision-zeros": edited("precision-zeros", "k(X1,X3) = 0 <=>", "Cov(X1, X3) = 0 <=>"),
    "tetrad-constraints": edited("tetrad-constraints", "Cov(C, D)", "Cov(B, D)"),
    "evidence-lower-bound": edited("evidence-lower-bound", ">=", "<="),
    "front-door": edited("front-door", "P(x')", "P(x' | m)"),
    "chain-graph-sound": marries_only_the_parents_of_a_node,
    "log-linear-log-probability": edited("log-linear-log-probability", "- log(", "+ log("),
    "log-likelihood-gradient": edited("log-likelihood-gradient", "- (P(", "+ (P("),
    "det-separation-sound": forgets_that_functions_need_all_their_parents,
    "csi-separation-sound": without_the_context("csi-separation-sound"),
    "reduced-rules-csi": without_the_context("reduced-rules-csi"),
    "ex-partial-context": edited("ex-partial-context", "C=1", "C=2"),
    "noisy-or-gates": edited("noisy-or-gates", "(1 - leak)", "leak"),
    "explaining-away": edited("explaining-away", "<=", ">="),
    "gaussian-cancellation": edited("gaussian-cancellation", "X", "Y"),
    "markov-chain-factorization": last_hypothesis_dropped("markov-chain-factorization"),
    "forward-recursion": edited("forward-recursion", "O(0)=0", "O(0)=1"),
    "symmetry": edited("symmetry", "P(Y, Z) P(X, Z)", "P(Y) P(X, Z)"),
    "decomposition": edited("decomposition", " | Z", ""),
    "weak-union": edited("weak-union", "Z, W", "W"),
    "contraction": last_hypothesis_dropped("contraction"),
    "intersection": without_positivity("intersection"),
    "intersection-fails": lambda: [
        replace(c, model=None, positive=True) for c in CATALOGUE["intersection-fails"].cases()
    ],
    "composition-fails": edited("composition-fails", "A _|_ B, C", "B _|_ C"),
    "studeny-cyclic-rule": lambda k: [Case(each, assuming=cycle(k)[0][1:]) for each in cycle(k)[1]],
    "count-semigraphoids": lambda: [
        Count("semigraphoids", lambda: semigraphoids(3, ["intersection"]), 22)
    ],
    "count-graphoids": lambda: [Count("graphoids", lambda: semigraphoids(3), 18)],
    "i-map-implies-factorization": last_hypothesis_dropped("i-map-implies-factorization"),
    "factorization-implies-i-map": conditions_on_every_other_node,
    "d-separation-sound": ignores_the_descendants_of_colliders,
    "d-separation-complete": takes_colliders_to_be_always_open,
    "separation-sound": takes_any_missing_edge_for_a_separation,
    "hammersley-clifford": without_positivity("hammersley-clifford"),
    "ex-naive-markov-logistic": lambda k: (
        edited("ex-naive-markov-logistic", "w0 + w1", "w0 - w1")(k) if k in (1, 3, 9) else []
    ),
    "ex-or-csi": edited("ex-or-csi", "C=0", "C=1"),
    "ex-xor-csi": edited("ex-xor-csi", "B=1, ", ""),
    "ex-job-tree-csi": edited("ex-job-tree-csi", "A=0", "A=1"),
    "branch-context-independence": one_test_short,
    "decomposable-factorization": edited("decomposable-factorization", " / (", " * ("),
    "chain-rule": edited("chain-rule", "C | A, B", "C | B"),
    "faithfulness-generic": lambda dag: [
        Case(f"perfect_map({pg.graphs.skeleton(dag)})", pg.BayesianNetwork(dag))
    ],
    "moral-graph-i-map": lambda dag: [
        Case(f"imap({graphs.skeleton(dag)})", pg.BayesianNetwork(dag))
    ],
    "moral-graph-minimal": edited("moral-graph-minimal", "minimal_imap", "perfect_map"),
    "pairwise-implies-global": without_positivity("pairwise-implies-global"),
    "factorization-iff-i-map": without_positivity("factorization-iff-i-map"),
    "verma-constraint": edited("verma-constraint", "P(B | A=1)", "P(B | A=0)"),
    "meek-rules": lambda dag: [
        Fact(
            "only the immoralities are directed",
            graphs.essential_graph(dag).arrows
            == tuple(sorted({(p, c) for a, c, b in graphs.immoralities(dag) for p in (a, b)})),
        )
    ],
    "simpson": edited("simpson", "<", ">"),
    "joint-parameter-count": edited("joint-parameter-count", "P(A=1", "P(A=0"),
    "reduction-commutes-with-product": edited("reduction-commutes-with-product", "B=1", "B=0"),
    "reduction-is-conditioning": edited("reduction-is-conditioning", "=1)", "=0)"),
    "bn-is-gibbs": edited("bn-is-gibbs", "=1) =", "=0) ="),
    "ex-reduced-rules": edited("ex-reduced-rules", "A=1", "A=0"),
    "naive-bayes-logistic": edited("naive-bayes-logistic", "+ X1*", "- X1*"),
    "rbm-conditionals": edited("rbm-conditionals", "b(H1)", "b(H2)"),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", PLANTED)
def test_a_planted_error_is_refuted(name):
    nodes = 3 if name == "csi-separation-sound" else 4
    (report,) = verify([Theorem(name, "", PLANTED[name], CATALOGUE[name].family)], nodes=nodes)
    assert (report.status, report.as_expected) == ("refuted", False)
    assert report.detail


def test_a_case_that_holds_vacuously_does_not_pass():
    empty = Case("D _|_ B | A=1, C=0", pg.examples.or_gate())
    (report,) = verify([Theorem("empty", "", lambda: [empty])])
    assert (report.status, report.as_expected) == ("unknown", False)


@pytest.mark.parametrize(("method", "status"), [("exact", "example"), ("numeric", "unknown")])
def test_a_verdict_in_a_fact_is_never_made_stronger(method, status):
    verdict = pg.check("A _|_ C | B", pg.BayesianNetwork("A -> B -> C"), method=method)
    (report,) = verify([Theorem("fact", "", lambda: [Fact("it", verdict)])])
    assert (report.status, report.as_expected) == (status, method == "exact")


def test_renaming_the_statements_that_a_sweep_keeps_gives_every_statement():
    def kinds(dag, statements):
        orders = (dict(zip(dag.nodes, each, strict=True)) for each in permutations(dag.nodes))
        return {
            (frozenset((to[a], to[b]) for a, b in dag.arrows), *(
                frozenset(map(to.get, part)) for part in (s.left + s.right, s.given)
            ))
            for to in orders
            for s in statements
        }  # fmt: skip

    for dag in graphs.all_dags(4):
        kept = list(statements_up_to_symmetry(dag))
        assert kinds(dag, kept) == kinds(dag, list(elementary_statements(dag.nodes)))
    assert len(list(statements_up_to_symmetry(pg.Graph(nodes=list("ABCD"))))) == 3


@pytest.mark.parametrize(
    "name, covered, left",
    [
        ("kalman-update", "three observations", "longer runs"),
        ("two-edge-trails", "one more child", "other sets of descendants"),
        ("verma-constraint", "positive network, on any finite", "zeros"),
        ("no-perfect-undirected", "one such distribution", "other distributions"),
        ("factorization-implies-i-map", "with binary variables", "more than two states"),
        ("d-separation-sound", "with binary variables", "larger graphs"),
        ("markov-blanket-dag", "with binary variables", "zeros"),
        ("i-map-implies-factorization", "any finite state spaces", "larger graphs"),
    ],
)
def test_a_general_statement_that_is_checked_on_instances_says_what_is_left(name, covered, left):
    (report,) = verify([name], nodes=3)
    assert report.status == ("example" if name in EXAMPLES else "exhaustive")
    assert covered in report.scope and left in report.unchecked


@pytest.mark.parametrize("change", [{"covers": "It tried one."}, {"unchecked": ("the rest",)}])
def test_an_entry_that_declares_instances_is_never_proved(change):
    whole, part = verify(["symmetry", replace(CATALOGUE["symmetry"], **change)])
    assert (whole.status, whole.unchecked, part.status) == ("proved", "", "example")


def test_the_scope_says_when_larger_graphs_are_asked_less():
    family = CATALOGUE["ancestral-moral-criterion"].family
    small, large = (family.describe(family.members(nodes)) for nodes in (4, 5))
    assert "all sets" in small and "only for single nodes" in large


@pytest.mark.parametrize("name", CATALOGUE)
def test_a_statement_typesets_and_has_no_typed_notation(name):
    statement = CATALOGUE[name].statement
    assert prose.faults(statement) == []
    assert not re.search(r"_\|_|->|<-|--|[<>]=|\*|`|aligned", statement)
    assert not re.search(r"[$\\_^=|]", formulas.FORMULA.sub("", statement))
    assert not re.search(r"[$\\]", formulas.plain(statement))
    for paragraph in statement.split("\n\n"):
        if "$$" in paragraph:
            assert re.fullmatch(r"\$\$[^$]+\$\$", paragraph)
            assert "matrix" in paragraph or len(formulas.plain(paragraph)) <= 48


WITH_NO_GRAPH = {
    *("weak-transitivity", "any-factors-give-a-distribution"),
    *("log-probability-minus-z", "log-likelihood-convex"),
    *("likelihood-has-a-maximum", "likelihood-maximum-unique"),
}


@pytest.mark.parametrize("name", [name for name, each in CATALOGUE.items() if not each.true])
def test_a_false_entry_shows_one_whole_counterexample(name):
    (report,) = verify(name)
    parts = report.counterexample
    assert isinstance(parts[0], str) and len(parts) == len(set(parts)) > 1
    assert any(isinstance(part, Picture) for part in parts) == (name not in WITH_NO_GRAPH)
    assert not any(part.rest for part in parts if isinstance(part, ShownTable))
    assert not re.search(r"_\|_|->|\*\*|\['", report.detail)
    assert len(report.detail.splitlines()) <= 35
    assert pickle.loads(pickle.dumps(report)) in {report}
    assert html.page(parts)


def test_a_moral_is_drawn_only_if_the_case_came_out_that_way():
    case = Case("A _|_ B", pg.BayesianNetwork("A -> B"), moral="So they never are dependent.")
    (report,) = verify([replace(CATALOGUE["symmetry"], sharpness=lambda: [case])])
    assert not report.as_expected and report.limits == ()
    assert "A ⊥ B fails" in report.detail and case.moral not in report.detail


@pytest.mark.slow
def test_the_command_lays_out_a_statement_and_prints_plain_json(run):
    _, output, _ = run("verify", "chain-rule", "intersection")
    assert "the product\n\n        ∏" in output and "did not check more variables" in output
    assert "Where it stops" in output and "Informal steps\n    A set of variables is" in output
    assert "Formal statement\n    For each n, over 2 to 4 variables:" in output
    (found,) = json.loads(run("verify", "weak-transitivity", "--json")[1])
    assert list(found) == [
        *("id", "statement", "status", "scope", "cases", "as_expected"),
        *("detail", "sharpness", "unchecked", "gloss", "informal", "definitions", "coq"),
    ]
