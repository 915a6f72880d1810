"""Factors, CPDs, networks and templates. Their entries are sympy expressions."""

from pgmsym.models.core.datasets import Dataset
from pgmsym.models.core.factor import Factor
from pgmsym.models.core.features import Feature
from pgmsym.models.core.model import Joint, Model
from pgmsym.models.cpds.aggregates import AggregateCPD
from pgmsym.models.cpds.base import CPD
from pgmsym.models.cpds.logistic import LogisticCPD, SoftmaxCPD
from pgmsym.models.cpds.multiplexers import MultiplexerCPD
from pgmsym.models.cpds.noisy_or import NoisyOrCPD
from pgmsym.models.cpds.normals import GaussianCPD, LinearGaussianCPD, Normal
from pgmsym.models.cpds.rules import Rule, RuleCPD
from pgmsym.models.cpds.tables import DeterministicCPD, FreeCPD, TableCPD
from pgmsym.models.cpds.trees import TreeCPD
from pgmsym.models.networks.bayesian import BayesianNetwork
from pgmsym.models.networks.chain_graphs import ChainGraphNetwork
from pgmsym.models.networks.conditional import ConditionalBayesianNetwork
from pgmsym.models.networks.crf import CRF
from pgmsym.models.networks.encapsulated import EncapsulatedCPD
from pgmsym.models.networks.gaussian import GaussianNetwork
from pgmsym.models.networks.gaussian_markov import GaussianMarkovNetwork
from pgmsym.models.networks.log_linear import LogLinearModel
from pgmsym.models.networks.markov import MarkovNetwork
from pgmsym.models.networks.pairwise import (
    hopfield,
    ising,
    linear_chain_crf,
    pairwise_mrf,
    potts,
    rbm,
)
from pgmsym.models.relational.directed import Dependency, Parent, RelationalModel
from pgmsym.models.relational.plates import PlateModel
from pgmsym.models.relational.schema import Attribute, Skeleton
from pgmsym.models.relational.undirected import (
    RelationalMarkovNetwork,
    TemplateFactor,
    TemplateFeature,
)
from pgmsym.models.time.chains import HiddenMarkovModel, MarkovChain
from pgmsym.models.time.dynamic import DynamicBayesianNetwork, TwoSliceNetwork
from pgmsym.models.time.filtering import StateObservationModel
from pgmsym.models.time.linear import LinearDynamicalSystem
from pgmsym.models.time.nonlinear import NonlinearSystem

__all__ = [
    "CPD",
    "CRF",
    "AggregateCPD",
    "Attribute",
    "BayesianNetwork",
    "ChainGraphNetwork",
    "ConditionalBayesianNetwork",
    "Dataset",
    "Dependency",
    "DeterministicCPD",
    "DynamicBayesianNetwork",
    "EncapsulatedCPD",
    "Factor",
    "Feature",
    "FreeCPD",
    "GaussianCPD",
    "GaussianMarkovNetwork",
    "GaussianNetwork",
    "HiddenMarkovModel",
    "Joint",
    "LinearDynamicalSystem",
    "LinearGaussianCPD",
    "LogLinearModel",
    "LogisticCPD",
    "MarkovChain",
    "MarkovNetwork",
    "Model",
    "MultiplexerCPD",
    "NoisyOrCPD",
    "NonlinearSystem",
    "Normal",
    "Parent",
    "PlateModel",
    "RelationalMarkovNetwork",
    "RelationalModel",
    "Rule",
    "RuleCPD",
    "Skeleton",
    "SoftmaxCPD",
    "StateObservationModel",
    "TableCPD",
    "TemplateFactor",
    "TemplateFeature",
    "TreeCPD",
    "TwoSliceNetwork",
    "hopfield",
    "ising",
    "linear_chain_crf",
    "pairwise_mrf",
    "potts",
    "rbm",
]
