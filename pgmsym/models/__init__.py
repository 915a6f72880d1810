"""Factors, CPDs, networks and templates. Their entries are sympy expressions."""

from pgmsym.models.aggregates import AggregateCPD
from pgmsym.models.bayesian import BayesianNetwork
from pgmsym.models.conditional import ConditionalBayesianNetwork
from pgmsym.models.cpds import CPD, DeterministicCPD, FreeCPD, TableCPD
from pgmsym.models.crf import CRF
from pgmsym.models.datasets import Dataset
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
from pgmsym.models.relational.directed import Dependency, Parent, RelationalModel
from pgmsym.models.relational.plates import PlateModel
from pgmsym.models.relational.schema import Attribute, Skeleton
from pgmsym.models.relational.undirected import (
    RelationalMarkovNetwork,
    TemplateFactor,
    TemplateFeature,
)
from pgmsym.models.rules import Rule, RuleCPD
from pgmsym.models.time.chains import HiddenMarkovModel, MarkovChain
from pgmsym.models.time.dynamic import DynamicBayesianNetwork, TwoSliceNetwork
from pgmsym.models.time.filtering import StateObservationModel
from pgmsym.models.time.linear import LinearDynamicalSystem
from pgmsym.models.time.nonlinear import NonlinearSystem
from pgmsym.models.trees import TreeCPD

__all__ = [
    "CPD",
    "CRF",
    "AggregateCPD",
    "Attribute",
    "BayesianNetwork",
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
