"""The likelihood of a log-linear model in symbols, and weights fitted to data."""

from pgmsym.learning.fits import Fit
from pgmsym.learning.fitting import fit, max_entropy
from pgmsym.learning.likelihood import (
    empirical_features,
    expected_features,
    feature_covariance,
    gradient,
    hessian,
    log_likelihood,
)

__all__ = [
    "Fit",
    "empirical_features",
    "expected_features",
    "feature_covariance",
    "fit",
    "gradient",
    "hessian",
    "log_likelihood",
    "max_entropy",
]
