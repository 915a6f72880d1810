"""Bayesian, Markov, conditional and Gaussian networks, and joint tables."""
