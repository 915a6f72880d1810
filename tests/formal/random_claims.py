"""Honest certificates: those that `pgmsym.check` makes on random claims."""

from contextlib import suppress
from itertools import combinations
from random import Random

from second_checker import in_scope

import pgmsym as pg

NAMES = "ABCDEF"


def independence(left, right, given=(), context=()):
    observed = ", ".join([*given, *(f"{name}=0" for name in context)])
    return f"{', '.join(left)} _|_ {', '.join(right)}" + (f" | {observed}" if observed else "")


def random_claim(random, names):
    x, y, *others = random.sample(names, len(names))
    parts = [[x], [y], [], [], []]
    for name in others:
        random.choices(parts, [1, 1, 4, 3, 4])[0].append(name)
    return independence(*parts[:4])


def random_graph(random, kind):
    """A directed, an undirected or a chain graph. Lines join the nodes of one level."""
    names = random.sample(NAMES, random.randint(3, 6))
    levels = {
        "directed": range(len(names)),
        "undirected": [0] * len(names),
        "chain": sorted(random.choices(range(3), k=len(names))),
    }[kind]
    edges = [
        f"{u} {'--' if i == j else '->'} {v}"
        for (u, i), (v, j) in combinations(zip(names, levels, strict=True), 2)
        if random.random() < 0.35
    ]
    return names, "; ".join(names + edges)


def on_a_model(random):
    kind, network = random.choice(
        [
            ("directed", pg.BayesianNetwork),
            ("undirected", pg.MarkovNetwork),
            ("chain", pg.ChainGraphNetwork),
        ]
    )
    names, graph = random_graph(random, kind)
    model = network(graph, states={name: random.choice([1, 2, 2, 2, 3]) for name in names})
    if random.random() < 0.3:
        names = names[1:]
        model = model.marginal(names)
    return {"claim": random_claim(random, names), "model": model}


def from_an_imap(random):
    names, graph = random_graph(random, random.choice(["directed", "directed", "undirected"]))
    return {"claim": random_claim(random, names), "assuming": f"imap({graph})"}


def by_a_graphoid_rule(random):
    x, y, w, *others = random.sample(NAMES, 6)
    given, context = others[: random.randint(0, 1)], others[1 : random.randint(1, 3)]
    positive = random.random() < 0.5
    return {
        "claim": independence([x], [y, w], given, context),
        "assuming": [
            independence([x], [y], given + [w] * positive, context),
            independence([w], [x], [*given, y], context),
        ],
        "positive": positive,
    }


def honest_certificates(seed, attempts):
    random, found = Random(seed), []
    for _ in range(attempts):
        question = random.choice([on_a_model] * 3 + [from_an_imap, by_a_graphoid_rule])(random)
        with suppress(pg.InputError):
            found.append(pg.check(**question, method="exact", budget=2_000).certificate)
    return [certificate for certificate in found if in_scope(certificate)]
