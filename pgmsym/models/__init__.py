"""Factors, CPDs, networks and joint tables. Their entries are sympy expressions."""

from pgmsym.models.bayesian import BayesianNetwork
from pgmsym.models.cpds import CPD, DeterministicCPD, FreeCPD, TableCPD
from pgmsym.models.factor import Factor
from pgmsym.models.joint import Joint
from pgmsym.models.markov import MarkovNetwork
from pgmsym.models.model import Model
from pgmsym.models.trees import TreeCPD

__all__ = [
    "CPD",
    "BayesianNetwork",
    "DeterministicCPD",
    "Factor",
    "FreeCPD",
    "Joint",
    "MarkovNetwork",
    "Model",
    "TableCPD",
    "TreeCPD",
]
