"""Derive weights: those of a logistic conditional, and those of a whole positive network."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import sympy

from pgmsym.analysis.forms import to_markov
from pgmsym.analysis.independences import model_of, variables_in
from pgmsym.errors import InputError
from pgmsym.graphs import maximal_cliques
from pgmsym.logic.names import Names, spell, spell_event
from pgmsym.logic.terms import NUMBER
from pgmsym.models import Feature, LogisticCPD, LogLinearModel, MarkovNetwork, Model, SoftmaxCPD
from pgmsym.models.core.entries import ZERO, Entry
from pgmsym.models.core.factor import number_of
from pgmsym.models.core.form import Form
from pgmsym.models.core.inference import CELLS, to_sympy, too_large
from pgmsym.models.core.model import lowered
from pgmsym.models.core.states import Row
from pgmsym.models.cpds.contexts import equal
from pgmsym.models.networks.pairwise import indicators
from pgmsym.notation.graph import GraphLike
from pgmsym.semantics.algebra import ONE, Number
from pgmsym.semantics.evaluate import ExactEvaluator
from pgmsym.semantics.local import LocalConditionals
from pgmsym.semantics.separation import subsets
from pgmsym.semantics.tables import Table, all_cells
from pgmsym.work import Work

Term = tuple[int, str | None, int]  # A state of the child, and a parent in a state, or the bias.


def logistic_form(
    model: "Model | GraphLike", child: str, parents: Names | None = None
) -> LogisticCPD | SoftmaxCPD:
    """Derive the weights of P(child | parents) as a logistic or a softmax CPD.

    Parameters
    ----------
    model : Model, Graph or str
        A graph stands for the network on it in which every table is free.
    child : str
        The variable to predict.
    parents : list of str, optional
        The variables to condition on, by default all the others.

    Returns
    -------
    LogisticCPD or SoftmaxCPD
        The first for a binary child. It is exact wherever the entries are positive.

    Raises
    ------
    InputError
        If the log odds are not a sum over the parents. The message says where.

    Examples
    --------
    >>> from pgmsym import rbm
    >>> logistic_form(rbm(2, 2), "H1", ["V1", "V2"])
    LogisticCPD('H1', ['V1', 'V2'], ['W(V1,H1)', 'W(V2,H1)'], bias='b(H1)')
    """
    own = model_of(model)
    form, (name,) = lowered(own), variables_in(own, child)
    given = variables_in(own, parents)
    if parents is not None and name in given:
        raise InputError(f"{spell(name)} cannot be its own parent.")
    given = tuple(v for v in given if v != name)
    if name in getattr(own, "inputs", ()):
        raise InputError(f"{spell(name)} is an input, whose distribution this model leaves open.")
    terms: dict[Term, list[Entry]] = defaultdict(list)
    with too_large(f"The conditional of {spell(name)} is too large to work out."):
        evaluator = LocalConditionals(ExactEvaluator(form.exact, Work(CELLS // 10)))
        for table in _tables(evaluator, name, given):
            for term, odds in _odds(table, name, evaluator, form):
                terms[term].append(logarithm(to_sympy(odds, form)))

    biases, weights = {}, {}
    for y, label in enumerate(form.states[name][1:], 1):
        sums = {v: [sympy.Add(*terms[y, v, i]) for i in evaluator.domains({})(v)] for v in given}
        each = [_weight(v, form.states[v], sums[v]) for v in given]
        biases[label] = sympy.Add(*terms[y, None, 0], *(shift for _, shift in each))
        weights[label] = [weight for weight, _ in each]
    cpd: Any = SoftmaxCPD(name, given, weights, biases)
    if len(weights) == 1:
        (label,) = weights
        cpd = LogisticCPD(name, given, weights[label], biases[label], on=label)
    placed: LogisticCPD | SoftmaxCPD = cpd.within(form.states, {})
    return placed


def _tables(evaluator: LocalConditionals, child: str, given: tuple[str, ...]) -> list[Table]:
    """Their product is the conditional, up to a function of the parents."""
    near, pieces = evaluator.near(frozenset({child}), frozenset(given))
    domains = evaluator.domains({})
    tables = [evaluator.table(block, f, domains) for block, f in pieces if f is not None]
    tables += [t for block, f in pieces if f is None for t in evaluator.divisors(block, domains)]
    if near == {child} and all(len(table.scope) <= 2 for table in tables):
        return [table for table in tables if child in table.scope]
    touched = sorted({v for table in tables for v in table.scope}.intersection(given))
    return [evaluator.contract(tables, near, [*touched, child], domains)]


def _odds(
    table: Table, child: str, evaluator: ExactEvaluator, form: Form
) -> Iterator[tuple[Term, Number]]:
    """The odds with each parent in its first state, and what changing one multiplies them by."""
    others = [v for v in table.scope if v != child]
    first, domains = dict.fromkeys(others, 0), evaluator.domains({})

    def named(at: dict[str, int]) -> str:
        return spell_event((v, str(form.states[v][i])) for v, i in at.items())

    def entry(at: dict[str, int]) -> Number:
        if (cell := tuple(at[v] for v in table.scope)) not in table.cells:
            raise InputError(f"{named(at)} has probability 0, so no finite weights can give it.")
        weight: Number = table.cells[cell]
        return weight

    def odds(y: int, at: dict[str, int]) -> Number:
        return entry({**at, child: y}) / entry({**at, child: 0})

    for y in range(1, len(form.states[child])):
        base = odds(y, first)
        changes = {(v, i): odds(y, {**first, v: i}) / base for v in others for i in domains(v)}
        for cell in all_cells(others, domains, evaluator.work):
            at, rest = dict(zip(others, cell, strict=True)), base
            for pair in at.items():
                rest = rest * changes[pair]
            # The algebra does not see that exp(w/2) squared is exp(w), and sympy does.
            gap = odds(y, at) - rest
            if gap and sympy.expand(to_sympy(gap, form).as_numer_denom()[0]) != ZERO:
                raise InputError(
                    f"The log odds of {spell(child)} are not a sum with one term for each parent: "
                    f"the parents interact at {named(at)}."
                )
        yield (y, None, 0), base
        yield from (((y, v, i), x) for (v, i), x in changes.items() if x - ONE)


def _weight(name: str, states: Row, terms: list[Entry]) -> tuple[Any, Entry]:
    """One weight and a shift of the bias, if the terms are linear in the labels. Else by state."""
    if len(states) > 1 and all(NUMBER.fullmatch(str(state)) for state in states):
        labels = [number_of(name, state) for state in states]
        slope = terms[1] / (labels[1] - labels[0])
        if all(equal(x, slope * (k - labels[0])) for x, k in zip(terms, labels, strict=True)):
            return slope, -slope * labels[0]
    return {state: x for state, x in zip(states, terms, strict=True) if x != ZERO}, ZERO


def logarithm(entry: Entry) -> Entry:
    """Of a positive entry. What is in an exponential comes out of it."""
    factors = sympy.Mul.make_args(entry)
    exponents = (x.args[0] for x in factors if isinstance(x, sympy.exp))
    rest = sympy.Mul(*(x for x in factors if not isinstance(x, sympy.exp)))
    return sympy.Add(*exponents, sympy.log(rest))


def to_log_linear(model: "Model | GraphLike") -> LogLinearModel:
    """Convert a positive network to a log-linear model.

    Parameters
    ----------
    model : BayesianNetwork, MarkovNetwork, Graph or str
        A graph stands for the network on it in which every table is free.

    Returns
    -------
    LogLinearModel
        An indicator for each entry, weighted by the entry's logarithm. Free potentials instead
        become one free weight for each dimension of the positive family.

    Raises
    ------
    InputError
        If an entry is 0.

    Examples
    --------
    >>> to_log_linear("A -- B").weights
    (w(A,1), w(B,1), w(A,1,B,1))
    """
    network = to_markov(model)
    if isinstance(network, LogLinearModel):
        return network
    if lowered(network).prefixes:
        return indicators(_cliques(network), network.states)
    features, weights = [], []
    for factor in network.factors:
        for row, entry in factor.table.items():
            if entry == ZERO:
                cell = spell_event(zip(factor.scope, map(str, row), strict=True))
                raise InputError(f"A factor is 0 at {cell}, and no finite weight can give that.")
            features.append(Feature(factor.scope, {row: 1}))
            weights.append(logarithm(entry))
    return LogLinearModel(features, weights, network.states)


def _cliques(network: MarkovNetwork) -> Iterable[tuple[str, ...]]:
    found = {part for clique in maximal_cliques(network.graph) for part in subsets(clique) if part}
    return sorted((tuple(sorted(part)) for part in found), key=lambda part: (len(part), part))
