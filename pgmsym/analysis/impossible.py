"""States of probability 0. Only the places of a model's zeros matter."""

from collections.abc import Iterator
from math import prod

import numpy

from pgmsym.checking import Status, check
from pgmsym.errors import LimitError
from pgmsym.graphs import ancestors
from pgmsym.logic.names import spell_event
from pgmsym.models import BayesianNetwork, Model
from pgmsym.models.core.inference import support
from pgmsym.models.core.model import lowered
from pgmsym.models.core.states import MAX_CELLS
from pgmsym.models.networks.assembly import graph_of
from pgmsym.numeric.sampling import dense
from pgmsym.semantics.evaluate import ExactEvaluator
from pgmsym.work import Work

WORK = 3_000_000  # For one variable.
SAMPLES = 20_000


def zero_states(model: Model) -> Iterator[tuple[str, str, bool]]:
    """Each variable and state that is impossible (True), or that was not decided (False)."""
    zeros, seen = support(lowered(model).exact), _seen(model)
    for name in model.states:
        labels = zeros.states[name]
        if not (unseen := [i for i in range(len(labels)) if (name, i) not in seen]):
            continue
        try:
            possible = ExactEvaluator(zeros, Work(WORK)).weights([name], {})[0].cells
        except LimitError:
            yield from ((name, labels[i], False) for i in unseen)
            continue
        if never := [labels[i] for i in unseen if (i,) not in possible]:
            claim = " + ".join(f"P({spell_event([(name, label)])})" for label in never) + " = 0"
            verdict = check(claim, _ancestors(model, name), method="exact")
            yield from ((name, label, verdict.status is Status.PROVED) for label in never)


def _ancestors(model: Model, name: str) -> Model:
    if not isinstance(model, BayesianNetwork):
        return model
    cpds = [model.cpds[v] for v in (name, *ancestors(model.graph, name))]
    return BayesianNetwork(graph_of(cpds), {c.child: model.states[c.child] for c in cpds}, cpds)


def _seen(model: Model) -> set[tuple[str, int]]:
    """States that are surely possible, from draws in which every nonzero entry is as likely."""
    exact, random = lowered(model).exact, numpy.random.default_rng(0)
    count = min(SAMPLES, 1 + 10**7 // max(len(exact.states), *map(len, exact.states.values())))
    draws: dict[str, numpy.ndarray] = {}
    for block in support(exact).blocks.values():
        sizes = (prod(len(exact.states[v]) for v in f.scope) for f in block.factors)
        if any(len(block.heads) > 1 or size > MAX_CELLS for size in sizes):
            break
        for head in block.heads:
            every = numpy.arange(len(exact.states[head]))
            allowed = numpy.ones((count, len(every)), bool)
            for factor in block.tables:
                at = tuple(every if v == head else draws[v][:, None] for v in factor.scope)
                allowed &= dense(factor, exact.states, bool)[at]
            draws[head] = (random.random(allowed.shape, numpy.float32) + allowed).argmax(1)
    return {(name, int(i)) for name, column in draws.items() for i in numpy.unique(column)}
