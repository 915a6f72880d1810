"""Each family of model: from a random source, the package's value and the oracle's own account.

The two are written side by side and never from each other, so the lowering is under test too.
"""

from functools import partial
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory

import pgmsym as pg
from trust import cpds
from trust.claims import graph_text, random_graph, text
from trust.drafts import Draft, symbols_in, written
from trust.truth import maximal_cliques

MOSTLY_BINARY = (1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3)


def _directed(d, kinds, inputs=()):
    names = list(d.states)
    graph = random_graph(names, d.random, True, 0.6)
    graph["arrows"] = [edge for edge in graph["arrows"] if edge[1] not in inputs]
    made = [
        d.random.choice(kinds)(d, v, [a for a, b in graph["arrows"] if b == v])
        for v in names
        if v not in inputs
    ]
    return graph_text(graph), {v: d.states[v] for v in names}, list(filter(None, made))


def bayesian(kinds, random):
    d = Draft(random, MOSTLY_BINARY) if cpds.noisy_or in kinds else Draft(random)
    return pg.BayesianNetwork(*_directed(d, kinds)), d.model()


def conditional(random):
    d = Draft(random, count=4)
    inputs = list("AB"[: random.randint(1, 2)])
    d.block(inputs, d.free(inputs))
    graph, states, made = _directed(d, [cpds.free, cpds.table, cpds.tree], inputs)
    return pg.ConditionalBayesianNetwork(graph, inputs, states, made), d.model()


def derived(random):
    d = Draft(random, count=random.choice([4, 5]))
    kinds = [cpds.table, cpds.table, cpds.tree, cpds.noisy_or]
    model = pg.BayesianNetwork(*_directed(d, kinds)) if random.random() < 0.6 else _markov(d)
    seen, gone, *kept = random.sample(list(d.states), len(d.states))
    state = random.choice(d.states[seen])
    how = random.choice(["marginal", "condition", "both"])
    if how == "marginal":
        return model.marginal([seen, *kept]), d.model(hidden=[gone])
    model = model.condition(f"{seen}={state}")
    evidence = {seen: str(state)}
    if how == "both":
        return model.marginal(kept), d.model(hidden=[gone], evidence=evidence)
    return model, d.model(evidence=evidence)


def _scopes(d):
    names = list(d.states)
    sizes = (min(d.random.choice([1, 2, 2, 2, 3]), len(names)) for _ in names)
    return [d.random.sample(names, size) for size in sizes]


def _markov(d):
    scopes = _scopes(d)
    tables = [(scope, {cell: d.weight() for cell in d.cells(scope)}) for scope in scopes]
    d.block(d.states, *(d.factor(scope, lambda *c, t=t: t[c]) for scope, t in tables))
    lines = {tuple(sorted(pair)) for scope in scopes for pair in combinations(scope, 2)}
    factors = [pg.Factor(scope, {c: text(x) for c, x in t.items()}) for scope, t in tables]
    return pg.MarkovNetwork(pg.Graph(nodes=list(d.states), lines=sorted(lines)), d.states, factors)


def markov(random):
    d = Draft(random)
    return _markov(d), d.model()


def free_markov(random):
    d = Draft(random)
    graph = random_graph(d.states, random, False)
    cliques = maximal_cliques(list(d.states), graph["lines"])
    d.block(d.states, *(d.free(sorted(clique)) for clique in cliques))
    return pg.MarkovNetwork(graph_text(graph), d.states), d.model()


def chain_graph(random):
    """Each component, given its parents, has factors on the cliques that it forms with them."""
    d, is_free = Draft(random, count=random.choice([3, 4, 4, 5])), random.random() < 0.5
    graph, made, done = {"nodes": list(d.states), "arrows": [], "lines": []}, [], []
    while todo := [v for v in d.states if v not in done]:
        heads = todo[: random.choice([1, 1, 2, 2, 3])]
        lines = [
            e for e in combinations(heads, 2) if e != tuple(heads[::2]) or random.random() < 0.4
        ]
        arrows = [(a, b) for a in done for b in heads if random.random() < 0.45]
        parents = sorted({a for a, _ in arrows})
        cliques = maximal_cliques(parents + heads, [*lines, *arrows, *combinations(parents, 2)])
        factors = [d.free(sorted(clique)) for clique in cliques if clique.intersection(heads)]
        for i, scope in enumerate([] if is_free else [each["scope"] for each in factors]):
            table = {cell: d.weight() for cell in d.cells(scope)}
            factors[i] = d.factor(scope, lambda *c, t=table: t[c])
            made.append(pg.Factor(scope, {c: text(x) for c, x in table.items()}))
        d.block(heads, *factors)
        graph["arrows"] += arrows
        graph["lines"] += lines
        done += heads
    return pg.ChainGraphNetwork(graph_text(graph), d.states, None if is_free else made), d.model()


def joint(random):
    d = Draft(random, count=random.choice([2, 3, 3, 4]))
    cells = d.cells(d.states)
    table = dict(zip(cells, d.row(len(cells)), strict=True))
    d.block(d.states, d.factor(d.states, lambda *cell: table[cell]))
    return pg.Joint(list(d.states), {c: text(x) for c, x in table.items()}, d.states), d.model()


def _term(d, scope, weight, feature):
    return d.factor(scope, lambda *cell: ["exp", ["mul", weight, str(int(feature(*cell)))]])


def _log_linear(d):
    scopes = _scopes(d)
    tables = [{cell: d.random.choice([0, 0, 1, 1, 2]) for cell in d.cells(s)} for s in scopes]
    weights = [d.real() for _ in scopes]
    listed = list(zip(scopes, weights, tables, strict=True))
    features = [pg.Feature(scope, table) for scope, _, table in listed]
    terms = [_term(d, scope, w, lambda *c, t=t: t[c]) for scope, w, t in listed]
    return pg.LogLinearModel(features, list(map(text, weights)), d.states), terms


def log_linear(random):
    d = Draft(random, count=random.choice([2, 3, 4]))
    model, terms = _log_linear(d)
    d.block(d.states, *terms)
    return model, d.model()


def crf(random):
    d = Draft(random, count=random.choice([3, 4]))
    model, terms = _log_linear(d)
    cut, names = random.randint(1, 2), list(d.states)
    d.block(names[:cut], d.free(names[:cut]))
    d.block(names[cut:], *terms)
    return pg.CRF(model, names[:cut]), d.model()


def pairwise(random):
    kind = random.choice(["ising", "potts", "rbm"])
    d = Draft(random, [3 if kind == "potts" else 2], random.choice([3, 3, 4]))
    graph = random_graph(d.states, random, False, 0.6)
    if kind == "ising":
        d.states = {v: [-1, 1] for v in d.states}
    if kind == "rbm":
        graph["lines"] = [[a, b] for a in "AB" for b in list(d.states)[2:]]
    couplings = {tuple(edge): d.real() for edge in graph["lines"]}
    fields = {} if kind == "potts" else {v: d.real() for v in d.states}
    feature = (lambda a, b: a == b) if kind == "potts" else (lambda a, b: a * b)
    d.block(
        d.states,
        *(_term(d, edge, w, feature) for edge, w in couplings.items()),
        *(_term(d, [v], w, int) for v, w in fields.items()),
    )
    edges, nodes = ({key: text(w) for key, w in each.items()} for each in (couplings, fields))
    if kind == "rbm":
        return pg.rbm(["A", "B"], list(d.states)[2:], edges, nodes), d.model()
    own = graph_text(graph)
    return pg.ising(own, edges, nodes) if kind == "ising" else pg.potts(own, 3, edges), d.model()


def gaussian(random):
    d, blocks, made, names = Draft(random), [], [], []
    while todo := [v for v in d.states if v not in names]:
        heads = todo[: random.choice([1, 1, 1, 2])]
        inputs = [v for v in names if random.random() < 0.6]
        slopes = [[d.real() for _ in inputs] for _ in heads]
        own, shared = random.choice(["0", "1", "1", "2", d.symbol("pq")]), random.choice("01")
        noise = [[own]] if len(heads) == 1 else [["1", shared], [shared, ["add", shared, own]]]
        definite = own != "0" and random.random() < 0.5
        means = [d.real() for _ in heads]
        blocks.append(
            {"heads": heads, "inputs": inputs, "coefficients": slopes, "covariance": noise}
            | {"intercepts": means, "definite": definite}
        )
        k, spread = ([list(map(text, row)) for row in each] for each in (slopes, noise))
        made.append(
            pg.GaussianCPD(heads, inputs, k, list(map(text, means)), spread, definite=definite)
        )
        names += heads
    arrows = [(a, b) for each in blocks for a in each["inputs"] for b in each["heads"]]
    entries = [x for b in blocks for row in b["coefficients"] + b["covariance"] for x in row]
    entries += [x for b in blocks for x in b["intercepts"]]
    model = {"kind": "gaussian", "symbols": symbols_in(entries), "blocks": blocks}
    return pg.GaussianNetwork(pg.Graph(nodes=names, arrows=arrows), made), model


def gaussian_markov(random):
    names = list("ABCD"[: random.choice([2, 3, 3, 4])])
    graph = random_graph(names, random, False)

    def entry(a, b):
        pair = sorted({a, b})
        return ["symbol", f"k({','.join(pair)})"] if a == b or pair in graph["lines"] else "0"

    precision = [[entry(a, b) for b in names] for a in names]
    means = [["symbol", f"m({v})"] for v in names]
    block = {"heads": names, "inputs": [], "coefficients": [[] for _ in names]}
    block |= {"intercepts": means, "precision": precision, "definite": True}
    symbols = symbols_in([x for row in (*precision, means) for x in row])
    model = {"kind": "gaussian", "symbols": symbols, "blocks": [block]}
    return pg.GaussianMarkovNetwork(graph_text(graph)), model


def _copies(d, families, rows):
    """One table for each of these families, as a template makes them."""
    for child, parents in families:
        d.cpd(child, parents, rows)


def hidden_markov(random):
    d, size = Draft(random), random.choice([2, 2, 3])
    hidden, seen = ["X(0)", "X(1)", "X(2)"], ["O(0)", "O(1)", "O(2)"]
    d.states = {v: list(range(size)) for v in hidden}
    start, moves = d.row(size), d.rows("X(1)", ["X(0)"])
    d.cpd("X(0)", [], {(): start})
    _copies(d, [("X(1)", ["X(0)"]), ("X(2)", ["X(1)"])], moves)
    matrix, first = list(written(moves).values()), list(map(text, start))
    if random.random() < 0.3:
        return pg.MarkovChain(matrix, first).unroll(2), d.model()
    d.states |= {v: [0, 1] for v in seen}
    emits = d.rows("O(0)", ["X(0)"])
    _copies(d, [(o, [x]) for o, x in zip(seen, hidden, strict=True)], emits)
    model = pg.HiddenMarkovModel(matrix, list(written(emits).values()), first)
    return model.unroll(2), d.model()


def dynamic(random):
    d = Draft(random)
    d.states = {f"{v}({t})": [0, 1] for t in range(3) for v in "AB"}
    start = [("A", []), ("B", ["A"])]
    step = [
        (child, [v for v in pool if random.random() < 0.6])
        for child, pool in (("A'", ["A", "B"]), ("B'", ["A", "B", "A'"]))
    ]

    def at(name, t):
        return f"{name[0]}({t + name.endswith(chr(39))})"

    tables = {v: d.rows(at(v, 0), [at(u, 0) for u in parents]) for v, parents in start + step}
    for families, t in ((start, 0), (step, 0), (step, 1)):
        for v, parents in families:
            d.cpd(at(v, t), [at(u, t) for u in parents], tables[v])
    first, then = ([pg.TableCPD(v, p, written(tables[v])) for v, p in x] for x in (start, step))
    graph = pg.Graph(nodes=["A", "B", "A'", "B'"], arrows=[(u, v) for v, p in step for u in p])
    model = pg.DynamicBayesianNetwork(
        pg.BayesianNetwork("A -> B", cpds=first), pg.TwoSliceNetwork(graph, cpds=then)
    )
    return model.unroll(2), d.model()


def plates(random):
    d = Draft(random)
    d.states = {v: [0, 1] for v in ("D(c)", "I(a)", "I(b)", "G(a,c)", "G(b,c)")}
    course, student = d.rows("D(c)", []), d.rows("I(a)", [])
    grade = d.rows("G(a,c)", ["D(c)", "I(a)"])
    d.cpd("D(c)", [], course)
    _copies(d, [("I(a)", []), ("I(b)", [])], student)
    _copies(d, [(f"G({s},c)", ["D(c)", f"I({s})"]) for s in "ab"], grade)
    made = [
        pg.TableCPD("D(k)", [], written(course)),
        pg.TableCPD("I(s)", [], written(student)),
        pg.TableCPD("G(s,k)", ["D(k)", "I(s)"], written(grade)),
    ]
    school = pg.PlateModel("D(k) -> G(s,k) <- I(s)", [pg.Attribute("G", ["S", "K"])], made)
    return school.ground({"S": ["a", "b"], "K": ["c"]}), d.model()


def _people(d, attributes):
    d.states = {f"{name}({who})": [0, 1] for name in attributes for who in "abc"}
    pairs = [(x, y) for x in "abc" for y in "abc" if x != y]
    knows = d.random.sample(pairs, d.random.randint(2, 5))
    declared = [pg.Attribute(name, "Person") for name in attributes]
    return declared, knows, pg.Skeleton({"Person": list("abc")}, {"Knows": knows})


def relational(random):
    d = Draft(random)
    attributes, knows, skeleton = _people(d, "ST")
    kind = random.choice(["max", "min", "mode", "count"])
    summary = {
        "min": all,
        "mode": lambda values: 2 * sum(values) > len(values),
    }.get(kind, any)
    prior, given = d.rows("S(a)", []), d.rows("T(a)", ["S(a)"])
    _copies(d, [(f"S({x})", []) for x in "abc"], prior)
    for y in "abc":
        parents = [f"S({x})" for x, other in knows if other == y]
        d.cpd(f"T({y})", parents, {c: given[int(summary(c)),] for c in d.cells(parents)})
    d.limits += [x for row in given.values() for x in row]
    parent = pg.Parent("S(x)", "Knows(x,y)", kind, 2 if kind == "count" else None)
    dependencies = [
        pg.Dependency("S(x)", cpd=pg.TableCPD("S(x)", [], written(prior))),
        pg.Dependency("T(y)", parent, pg.TableCPD("T(y)", "S(x)", written(given))),
    ]
    return pg.RelationalModel(attributes, dependencies).ground(skeleton), d.model()


def relational_markov(random):
    d = Draft(random)
    attributes, knows, skeleton = _people(d, "S")
    weight, own = d.real(), [d.weight(), "1"]
    d.block(
        d.states,
        *(_term(d, [f"S({x})", f"S({y})"], weight, lambda a, b: a * b) for x, y in knows),
        *(d.factor([v], own.__getitem__) for v in d.states),
    )
    templates = [
        pg.TemplateFeature("S(x)*S(y)", text(weight), guard="Knows(x,y)"),
        pg.Factor("S(x)", dict(enumerate(map(text, own)))),
    ]
    return pg.RelationalMarkovNetwork(attributes, templates).ground(skeleton), d.model()


def from_a_file(random):
    d = Draft(random, (2, 2, 2, 3))
    lines = ["network made { }"]
    for v, states in d.states.items():
        labels = ", ".join(map(str, states))
        lines.append(f"variable {v} {{ type discrete [ {len(states)} ] {{ {labels} }}; }}")
    for i, (v, states) in enumerate(d.states.items()):
        parents = [u for u in list(d.states)[:i] if random.random() < 0.6]
        pool = [["0.5", "0.5"], ["1", "0"], ["0.25", "0.75"], ["0.1", "0.9"]]
        pool = [row + ["0"] * (len(states) - 2) for row in pool]
        rows = {c: random.sample(random.choice(pool), len(states)) for c in d.cells(parents)}
        d.cpd(v, parents, rows)
        said = [
            f"{'(' + ', '.join(map(str, c)) + ')' if c else 'table'} {', '.join(row)};"
            for c, row in random.sample(sorted(rows.items()), len(rows))
        ]
        given = " | " * bool(parents) + ", ".join(parents)
        lines.append(f"probability ( {v}{given} ) {{ {' '.join(said)} }}")
    with TemporaryDirectory() as folder:
        (path := Path(folder, "made.bif")).write_text("\n".join(lines), encoding="utf-8")
        return pg.load(path), d.model()


def no_model(random):
    return None, None


RECIPES = {
    "free network": partial(bayesian, [cpds.free]),
    **{
        kind.__name__.replace("_", "-"): partial(bayesian, [kind] * 3 + [cpds.free, cpds.table])
        for kind in cpds.KINDS[1:]
    },
    "mixed network": partial(bayesian, cpds.KINDS),
    **{
        recipe.__name__.replace("_", " "): recipe
        for recipe in (
            *(conditional, derived, markov, free_markov, joint, log_linear, crf, pairwise),
            *(gaussian, hidden_markov, dynamic, plates, relational, relational_markov),
            *(from_a_file, no_model, chain_graph, gaussian_markov),
        )
    },
}
