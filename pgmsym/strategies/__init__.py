"""Strategies for hypothesis. They shrink towards few nodes, few edges and simple fractions."""

from pgmsym.strategies.graphs import dags, independences, undirected_graphs
from pgmsym.strategies.models import bayesian_networks, joints, markov_networks

__all__ = [
    "bayesian_networks",
    "dags",
    "independences",
    "joints",
    "markov_networks",
    "undirected_graphs",
]
