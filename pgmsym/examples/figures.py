"""Graphs that a course draws on the board."""

from types import MappingProxyType

from pgmsym.notation import Graph

_TEXTS = {
    "causal-trail": "X -> Z -> Y",
    "evidential-trail": "X <- Z <- Y",
    "common-cause": "X <- Z -> Y",
    "common-effect": "X -> Z <- Y",
    "skeleton-twin": "V -> W -> X -> Y <- Z",
    "skeleton-twin-reversed": "V <- W <- X -> Y <- Z",
    "triangle": "A -- B -- C -- A",
    "chain-graph": "A -> C -> F; B -> E -> I <- H; D -> G; C -> I; C -- D -- E; F -- G",
}
GRAPHS = MappingProxyType({name: Graph(text) for name, text in _TEXTS.items()})
