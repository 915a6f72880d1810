"""Algorithms on graphs. Each takes a `Graph`, its text, or a networkx graph."""

from pgmsym.graphs.enumeration import all_dags, all_undirected_graphs
from pgmsym.graphs.order import ancestors, descendants, is_acyclic, topological_order
from pgmsym.graphs.semigraphoids import graphoid_closure, semigraphoid_closure
from pgmsym.graphs.separation import Separation, Trail, separated
from pgmsym.graphs.statements import (
    global_independencies,
    local_independencies,
    pairwise_independencies,
)
from pgmsym.graphs.undirected import maximal_cliques

__all__ = [
    "Separation",
    "Trail",
    "all_dags",
    "all_undirected_graphs",
    "ancestors",
    "descendants",
    "global_independencies",
    "graphoid_closure",
    "is_acyclic",
    "local_independencies",
    "maximal_cliques",
    "pairwise_independencies",
    "semigraphoid_closure",
    "separated",
    "topological_order",
]
