"""Which edges of a network still carry influence once a context is fixed."""

from collections.abc import Mapping

from pgmsym.models.core.entries import Entry
from pgmsym.models.core.factor import Factor
from pgmsym.models.core.states import State
from pgmsym.models.networks.bayesian import BayesianNetwork
from pgmsym.models.networks.markov import MarkovNetwork, given_factors


def uses_edge(
    network: BayesianNetwork | MarkovNetwork, a: str, b: str, context: Mapping[str, State]
) -> bool:
    """Say whether the CPD of b varies with a, or a factor with both, where the context holds."""
    if isinstance(network, BayesianNetwork):
        cpd = network.cpds[b]
        return cpd.depends_on(a, {v: context[v] for v in cpd.parents if v in context})
    if (factors := given_factors(network)) is None:
        return True
    holding = (f for f in factors if {a, b} <= set(f.scope))
    reduced = (f.reduce({v: context[v] for v in f.scope if v in context}) for f in holding)
    return any(_varies(f, a) and _varies(f, b) for f in reduced)


def _varies(factor: Factor, name: str) -> bool:
    at, seen = factor.scope.index(name), dict[object, Entry]()
    return any(seen.setdefault(row[:at] + row[at + 1 :], x) != x for row, x in factor.table.items())
