"""Bayesian, Markov, conditional and Gaussian networks."""
