"""Strategies for hypothesis. They shrink towards few nodes, few edges and simple fractions."""

from pgmsym.strategies.families import (
    crfs,
    gaussian_markov_networks,
    gaussian_networks,
    log_linear_models,
)
from pgmsym.strategies.graphs import chain_graphs, dags, independences, undirected_graphs
from pgmsym.strategies.local import conditional_networks, cpds, structured_networks
from pgmsym.strategies.models import (
    bayesian_networks,
    chain_graph_networks,
    joints,
    markov_networks,
)
from pgmsym.strategies.statements import claims, events
from pgmsym.strategies.templates import (
    dynamic_networks,
    hidden_markov_models,
    linear_systems,
    markov_chains,
    nonlinear_systems,
    plate_models,
    relational_markov_networks,
    relational_models,
    skeletons,
)

__all__ = [
    "bayesian_networks",
    "chain_graph_networks",
    "chain_graphs",
    "claims",
    "conditional_networks",
    "cpds",
    "crfs",
    "dags",
    "dynamic_networks",
    "events",
    "gaussian_markov_networks",
    "gaussian_networks",
    "hidden_markov_models",
    "independences",
    "joints",
    "linear_systems",
    "log_linear_models",
    "markov_chains",
    "markov_networks",
    "nonlinear_systems",
    "plate_models",
    "relational_markov_networks",
    "relational_models",
    "skeletons",
    "structured_networks",
    "undirected_graphs",
]
