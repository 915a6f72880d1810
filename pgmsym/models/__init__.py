"""Factors, CPDs, networks and templates. Their entries are sympy expressions."""

from pgmsym.models.bayesian import BayesianNetwork
from pgmsym.models.conditional import ConditionalBayesianNetwork
from pgmsym.models.cpds import CPD, DeterministicCPD, FreeCPD, TableCPD
from pgmsym.models.crf import CRF
from pgmsym.models.encapsulated import EncapsulatedCPD
from pgmsym.models.factor import Factor
from pgmsym.models.features import Feature
from pgmsym.models.gaussian import GaussianNetwork
from pgmsym.models.joint import Joint
from pgmsym.models.log_linear import LogLinearModel
from pgmsym.models.logistic import LogisticCPD, SoftmaxCPD
from pgmsym.models.markov import MarkovNetwork
from pgmsym.models.model import Model
from pgmsym.models.multiplexers import MultiplexerCPD
from pgmsym.models.noisy_or import NoisyOrCPD
from pgmsym.models.normals import GaussianCPD, LinearGaussianCPD, Normal
from pgmsym.models.pairwise import hopfield, ising, linear_chain_crf, pairwise_mrf, potts, rbm
from pgmsym.models.rules import Rule, RuleCPD
from pgmsym.models.trees import TreeCPD

__all__ = [
    "CPD",
    "CRF",
    "BayesianNetwork",
    "ConditionalBayesianNetwork",
    "DeterministicCPD",
    "EncapsulatedCPD",
    "Factor",
    "Feature",
    "FreeCPD",
    "GaussianCPD",
    "GaussianNetwork",
    "Joint",
    "LinearGaussianCPD",
    "LogLinearModel",
    "LogisticCPD",
    "MarkovNetwork",
    "Model",
    "MultiplexerCPD",
    "NoisyOrCPD",
    "Normal",
    "Rule",
    "RuleCPD",
    "SoftmaxCPD",
    "TableCPD",
    "TreeCPD",
    "hopfield",
    "ising",
    "linear_chain_crf",
    "pairwise_mrf",
    "potts",
    "rbm",
]
