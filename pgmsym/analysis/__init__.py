"""From a model to its independences, its graphs and its other forms; and sweeps of conjectures."""

from pgmsym.analysis.conjectures import Finding, conjecture
from pgmsym.analysis.forms import (
    FactorGraph,
    canonical_factors,
    factor_graph,
    parameter_count,
    partition_function,
    reduced,
    to_bayesian,
    to_markov,
)
from pgmsym.analysis.independences import independencies, markov_blankets
from pgmsym.analysis.maps import PerfectMap, minimal_imap, perfect_map, undirected_imap
from pgmsym.analysis.vanishing import Vanishing, when_independent

__all__ = [
    "FactorGraph",
    "Finding",
    "PerfectMap",
    "Vanishing",
    "canonical_factors",
    "conjecture",
    "factor_graph",
    "independencies",
    "markov_blankets",
    "minimal_imap",
    "parameter_count",
    "partition_function",
    "perfect_map",
    "reduced",
    "to_bayesian",
    "to_markov",
    "undirected_imap",
    "when_independent",
]
